// Renames a thing everywhere, and leaves `[was OLD]` on it so that saves and ids carry over.
#include "lsp/session.h"

static const Node *find_renamable(Request *request) {
    const Node *name = navigate_name(request);
    if (!name || name->symbol->sort == SYMBOL_LINE) {
        request->refusal = name ? STR("An id stays as it is: translations and recordings go by it.")
                                : STR("There is no declared name here.");
    } else if (!name->symbol->declaration ||
               (name->symbol->sort == SYMBOL_ENTITY_FACT && name->symbol->index == 0)) {
        request->refusal = STR("This name is built in.");
    }
    for (size_t i = 0; request->refusal.length == 0 && i < request->project->files.count; i++) {
        const ProjectFile *file = &request->project->files.items[i];
        if (file->has_syntax_errors) {
            request->refusal = str_format(
                request->arena, "Mend %s first: a line that cannot be read may use this name.",
                file->name);
        }
    }
    return request->refusal.length == 0 ? name : NULL;
}

json_t *rename_prepare(Request *request) {
    const Node *name = find_renamable(request);
    return name ? places_range(name->span) : NULL;
}

bool rename_is_case_of(const Node *node, const Symbol *symbol) {
    if (node->kind != NODE_CASE || symbol->sort != SYMBOL_VALUE ||
        !str_equal(node->text, symbol->name)) {
        return false;
    }
    const Node *subject = node->parent->parts;
    return subject->type == TYPE_ENUM && story_enumeration(subject) == symbol->owner;
}

// The cases of a `select` name an enum's values too.
static void rename_cases(const Request *request, const Symbol *symbol, Str new_name,
                         EditList *edits) {
    const NodeList *files = &request->project->story->files;
    for (size_t i = 0; i < files->count; i++) {
        for (const Node *node = files->items[i]; node; node = node_walk(node, files->items[i])) {
            if (rename_is_case_of(node, symbol) && !(files->items[i]->flags & NODE_FOREIGN)) {
                Span span = node->span;
                span.end = span.start + (uint32_t)node->text.length;
                LIST_PUSH(request->arena, edits, (Edit){span, new_name});
            }
        }
    }
}

// A speaker with no `voice` option has their recordings filed under their name.
static bool names_recordings(const Catalog *catalog, const Symbol *symbol) {
    if (!str_equal(symbol->voice, symbol->name) || node_option(symbol->declaration, OPTION_VOICE)) {
        return false;
    }
    for (size_t i = 0; i < catalog->voice_count; i++) {
        if (str_equal(catalog->voices[i]->voice, symbol->name)) {
            return true;
        }
    }
    return false;
}

// False if the declaration has no room for `was`.
static bool remember_name(const Request *request, EditList *edits, const Symbol *symbol,
                          Str new_name) {
    Arena *arena = request->arena;
    const Node *declaration = symbol->declaration;
    if ((symbol->flags & SYMBOL_UNDECLARED) || !syntax_option_fits(OPTION_WAS, declaration->kind)) {
        return false;
    }
    Str was = str_concat(arena, STR("was "), symbol->name);
    if (syntax_option_fits(OPTION_VOICE, declaration->kind) &&
        names_recordings(request->project->catalog, symbol)) {
        was = str_format(arena, STR_FMT ", voice " STR_FMT, STR_ARG(was), STR_ARG(symbol->name));
    }
    for (const Node *option = node_part(declaration, PART_OPTION); option;
         option = node_next_part(option)) {
        if (option->form == OPTION_WAS && str_equal(option->text, new_name)) {
            LIST_PUSH(arena, edits, (Edit){option->span, was});
            return true;
        }
    }
    LIST_PUSH(arena, edits, edit_add_option(arena, declaration, was));
    return true;
}

// Differs if any name in the story has come to mean something else.
static uint64_t meaning_of(const Story *story) {
    uint64_t hash = 0;
    for (size_t i = 0; i < story->files.count; i++) {
        const Node *file = story->files.items[i];
        for (const Node *node = file; node; node = node_walk(node, file)) {
            if (node->kind == NODE_NAME && node->symbol) {
                hash = (hash + node->symbol->index * 32ULL + node->symbol->sort) * 0x100000001B3U;
            }
        }
    }
    return hash;
}

// Loads the story as it would be, which finds every clash that the language knows of.
static Str try_out(const Request *request, EditList edits) {
    const Project *before = request->project;
    ProjectOverlay *overlays = ARENA_ARRAY(request->arena, ProjectOverlay, before->files.count);
    for (size_t i = 0; i < before->files.count; i++) {
        const Source *source = before->files.items[i].source;
        overlays[i].path = source->path;
        edit_apply(request->arena, source, edits.items, edits.count, &overlays[i].text);
    }
    Project *after =
        documents_load(request->session, request->document->story, overlays, before->files.count);
    Str refusal = {0};
    for (size_t i = 0; after->diagnostics.error_count > before->diagnostics.error_count; i++) {
        if (after->diagnostics.items[i]->severity == SEVERITY_ERROR) {
            refusal = str_format(request->arena, "That name would break the story: " STR_FMT ".",
                                 STR_ARG(after->diagnostics.items[i]->message));
            break;
        }
    }
    if (refusal.length == 0 && before->diagnostics.error_count == 0 &&
        meaning_of(after->story) != meaning_of(before->story)) {
        refusal = STR("That name already means something else where this one is used.");
    }
    project_destroy(after);
    return refusal;
}

static void warn_of_saves(const Request *request, const Symbol *symbol) {
    enum { MESSAGE_WARNING = 2 };
    Str message =
        str_format(request->arena,
                   "This %s cannot say `was`, so saves and unstamped lines that go by the "
                   "name " STR_FMT " will not carry over.",
                   story_sort_word(symbol->sort), STR_ARG(symbol->name));
    channel_notify(request->session->channel, "window/showMessage",
                   json_pack("{siso}", "type", MESSAGE_WARNING, "message", json_from_str(message)));
}

json_t *rename_symbol(Request *request) {
    const Node *name = find_renamable(request);
    Str new_name = json_to_str(json_object_get(request->parameters, "newName"));
    if (!name || str_equal(new_name, name->symbol->name)) {
        return NULL;
    }
    if (!syntax_is_name(new_name)) {
        request->refusal =
            STR("A name is made of letters, digits and _, and starts with no digit.");
        return NULL;
    }
    NodeList uses = navigate_uses(request, name->symbol);
    EditList edits = {0};
    for (size_t i = 0; i < uses.count; i++) {
        if (node_enclosing(uses.items[i], NODE_FILE)->flags & NODE_FOREIGN) {
            request->refusal = str_format(request->arena,
                                          "%s uses this name, and is not a script. Rename it there "
                                          "yourself, or run `wilco convert` on it.",
                                          path_name(uses.items[i]->span.source->path));
            return NULL;
        }
        LIST_PUSH(request->arena, &edits, (Edit){uses.items[i]->span, new_name});
    }
    rename_cases(request, name->symbol, new_name, &edits);
    bool is_remembered = remember_name(request, &edits, name->symbol, new_name);
    request->refusal = try_out(request, edits);
    rename_translations(request, name->symbol, new_name, &edits);
    if (request->refusal.length > 0) {
        return NULL;
    }
    if (!is_remembered) {
        warn_of_saves(request, name->symbol);
    }
    return places_edits(request, edits.items, edits.count);
}
