// Previewing a screenplay as the script that it would become, and adding that to the story.
//
// Both load the whole story with the screenplay laid over it, so that its speakers are the story's
// own, and whatever would clash is found before anything is written.
#include "studio/api/view.h"

#include "base/files.h"
#include "base/unicode.h"
#include "script/print.h"
#include "studio/live/rewrite.h"

enum { MOST_NAME_BYTES = 80, MOST_PREVIEWED_LINES = 5000 };

typedef struct Import {
    Request *request;
    Str file; // The new script's name.
    Str script;
    const Project *project; // The story with that script in it.
    const Node *tree;
    Diagnostics problems;
} Import;

// Only letters and digits of the given name reach the disk, so it cannot name another folder.
static Str free_file_name(Request *request) {
    Arena *arena = request->arena;
    Str given = path_stem(request_text(request, "name").data);
    Buffer stem = {.arena = arena};
    bool gap = false;
    for (size_t offset = 0; offset < given.length && stem.length < MOST_NAME_BYTES;) {
        uint32_t next = unicode_next(given, &offset);
        bool keep = unicode_is_letter(next) || unicode_is_digit(next) || unicode_is_mark(next);
        if (keep) {
            buffer_add_repeated(&stem, '-', gap && stem.length > 0);
            buffer_add_code_point(&stem, unicode_to_lower(next));
        }
        gap = !keep;
    }
    const char *base = stem.length > 0 ? stem.data : "screenplay";
    Str name = str_format(arena, "%s.wilco", base);
    for (int copy = 2; files_exists(path_join(arena, request->studio->root, name.data)); copy++) {
        name = str_format(arena, "%s-%d.wilco", base, copy);
    }
    return name;
}

static bool has_player(const Project *project) {
    const SymbolList *entities = &project->story->symbols[SYMBOL_ENTITY];
    for (size_t i = 0; i < entities->count; i++) {
        if (entities->items[i]->flags & SYMBOL_PLAYER) {
            return true;
        }
    }
    return false;
}

static void convert(Import *import, Str bytes) {
    Request *request = import->request;
    Arena *arena = request->arena;
    const Source *source =
        source_from_bytes(arena, path_with_extension(arena, import->file.data, ".txt"), bytes);
    if (!diagnostics_check_source(&import->problems, source)) {
        return;
    }
    const Project *project = workspace_snapshot(request->studio->workspace, arena)->build->project;
    ReadersOptions options = {.root = project->root, .config = project->config.json};
    Readers *readers = readers_create(arena, &import->problems, &options);
    for (size_t i = 0; i < project->files.count; i++) {
        if (project->files.items[i].reading == NULL) {
            readers_add_script(readers, project->files.items[i].tree);
        }
    }
    const Reading *reading = readers_read(readers, readers_format_of_path("a.fountain"), source);
    readers_finish(readers);
    for (Node *node = reading->tree->body; node != NULL && has_player(project); node = node->next) {
        if ((node->flags & NODE_SPARE_PLAYER) && node_option(node, OPTION_PLAYER) != NULL) {
            node_remove(node_option(node, OPTION_PLAYER));
        }
    }
    import->script = script_print(arena, reading->tree, 0, 0);
}

static void destroy_project(void *project) {
    project_destroy(project);
}

static void try_in_story(Import *import) {
    Request *request = import->request;
    const char *path = path_join(request->arena, request->studio->root, import->file.data);
    ProjectOptions options = {&(ProjectOverlay){path, import->script}, 1, .skip_catalog = true};
    Project *project = project_load(request->studio->root, &options);
    arena_defer(request->arena, destroy_project, project);
    import->project = project;
    import->tree = project_find_file(project, path)->tree;
    for (size_t i = 0; i < project->diagnostics.count; i++) {
        Diagnostic *found = project->diagnostics.items[i];
        const Source *own = import->tree->span.source;
        if (found->severity == SEVERITY_ERROR &&
            (found->span.source == own || found->related.source == own)) {
            diagnostics_append(&import->problems,
                               &(Diagnostics){.items = &found, .count = 1, .error_count = 1});
        }
    }
    // Stamped at once, so that translating and recording can begin.
    if (import->problems.error_count == 0) {
        import->script = script_print(request->arena, import->tree, 0, PRINT_IDS);
    }
}

static json_t *line_to_json(Arena *arena, const Piece *piece) {
    Content content = rewrite_read(arena, piece->node);
    int64_t depth = 0;
    for (const Node *above = piece->node->parent; above != NULL; above = above->parent) {
        depth += above->kind == NODE_CHOICE;
    }
    json_t *json = json_object();
    value_set_text(json, "kind", str_from(story_piece_word(piece->kind)));
    value_set_text(json, "section", piece->section);
    value_set_text(json, "speaker", piece->speaker != NULL ? piece->speaker->name : STR(""));
    value_set_text(json, "text", content.text);
    value_set_text(json, "direction", content.direction);
    value_set_text(json, "notes", content.notes);
    value_set_number(json, "depth", depth);
    return json;
}

static json_t *names_of(const Node *tree, NodeKind kind) {
    json_t *names = json_array();
    for (const Node *node = tree != NULL ? tree->body : NULL; node != NULL; node = node->next) {
        if (node->kind == kind) {
            json_array_append_new(names, json_from_str(node_name(node)));
        }
    }
    return names;
}

static json_t *describe(const Import *import) {
    Request *request = import->request;
    json_t *lines = json_array();
    for (size_t i = 0; import->tree != NULL && i < import->project->story->pieces.count; i++) {
        const Piece *piece = &import->project->story->pieces.items[i];
        if (piece->kind <= PIECE_CHOICE && piece->node->span.source == import->tree->span.source &&
            json_array_size(lines) < MOST_PREVIEWED_LINES) {
            json_array_append_new(lines, line_to_json(request->arena, piece));
        }
    }
    return json_pack("{s:o,s:o,s:o,s:o,s:o,s:o}", "file", json_from_str(import->file), "script",
                     json_from_str(import->script), "sections",
                     names_of(import->tree, NODE_CONVERSATION), "new_speakers",
                     names_of(import->tree, NODE_CAST), "lines", lines, "problems",
                     view_problems(request, import->problems.items, import->problems.count));
}

static Import prepare(Request *request) {
    static const DiagnosticKind no_lines = {"no-lines", SEVERITY_ERROR, "A screenplay is empty."};
    Import import = {request, free_file_name(request), .problems.arena = request->arena};
    Str bytes = {0};
    files_read(request->arena, request->upload, ROUTES_SCREENPLAY_LIMIT, &bytes, NULL);
    convert(&import, bytes);
    if (import.problems.error_count == 0) {
        try_in_story(&import);
    }
    if (import.problems.error_count == 0 && !str_contains(import.script, STR("#id:"))) {
        diagnostics_add_for_file(&import.problems, &no_lines, NULL,
                                 "no speech was found; put a name in capitals on a line of its "
                                 "own, with the words below it");
    }
    return import;
}

void api_preview_screenplay(Request *request) {
    Import import = prepare(request);
    reply_json(request, 200, describe(&import));
}

void api_import_screenplay(Request *request) {
    Import import = prepare(request);
    Diagnostics failures = {.arena = request->arena};
    if (import.problems.error_count > 0) {
        view_reply_problems(request, 422, "invalid", &import.problems);
    } else if (!workspace_write_script(request->studio->workspace, import.file, NULL, import.script,
                                       (Author){.name = request->account.name}, &failures)) {
        view_reply_problems(request, 507, "cannot-write", &failures);
    } else {
        reply_json(request, 201, describe(&import));
    }
}
