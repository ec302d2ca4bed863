// An edit parses only the scripts that it touches, so its time does not grow with the story.
#include "studio/api/save.h"

#include "base/files.h"
#include "script/parse.h"
#include "studio/live/reconcile.h"
#include "studio/live/rewrite.h"

typedef enum Outcome {
    GOING_ON,
    ANSWERED,
    NEEDS_BUILD, // The files are ahead of what the studio knows of them.
} Outcome;

typedef struct Target {
    const Row *row;
    const Node *node; // In the script as it is now.
    Content content;
} Target;

typedef struct Script {
    const StoryFile *file;
    const Source *source;
    Map nodes; // By what key_of gives; NULL where two are alike.
    LIST(Target) targets;
    Str text; // To be written.
} Script;

typedef struct Saver {
    Request *request;
    Arena *arena;
    Save *save;
    View view;
    Map scripts; // By name.
    Diagnostics problems;
} Saver;

// ---- Which lines

static Outcome refuse_locked(const Saver *saver, const Row *row) {
    const char *why = "is in a file that has errors; mend those first";
    if (row->line.piece->kind == PIECE_NAME) {
        why = "is a name; change it where it is declared";
    } else if (row->file->foreign) {
        why = "is in a file that is not a script; edit it there, or convert the file";
    }
    reply_error(saver->request, 409, "locked", "`" STR_FMT "` %s", STR_ARG(row->line.id), why);
    return ANSWERED;
}

static void add_target(Saver *saver, const Row *row) {
    Target target = {.row = row, .content = row_content(row)};
    if (saver->save->change != NULL) {
        Content typed = target.content;
        saver->save->change(saver->request, &typed, saver->save->context);
        Content tidy = rewrite_tidy(saver->arena, saver->view.snapshot->table.story, row, &typed,
                                    &saver->problems);
        if (history_same_content(&tidy, &target.content)) {
            return;
        }
        target.content = tidy;
    }
    MapEntry *entry = map_insert(&saver->scripts, row->file->name, NULL);
    if (entry->value == NULL) {
        Script script = {.file = row->file, .nodes.arena = saver->arena};
        entry->value = arena_copy(saver->arena, &script, sizeof script);
    }
    Script *script = entry->value;
    LIST_PUSH(saver->arena, &script->targets, target);
    saver->save->changed++;
}

static Outcome refuse_conflicts(const Saver *saver, const Row **rows, size_t count) {
    if (request_has(saver->request, "lines")) {
        json_t *lines =
            view_lines(&saver->view, rows, count < VIEW_MAX_PAGE ? count : VIEW_MAX_PAGE);
        reply_error_with(saver->request, 409, "conflict", json_pack("{s:o}", "conflicts", lines),
                         "%zu of these lines changed after you loaded them; nothing was saved",
                         count);
    } else {
        view_reply_conflict(&saver->view, rows[0], rows[0]->line.text);
    }
    return ANSWERED;
}

static Outcome find_targets(Saver *saver) {
    LIST(const Row *) conflicts = {0};
    Map seen = {.arena = saver->arena};
    saver->save->changed = 0;
    for (size_t i = 0; i < saver->save->count; i++) {
        const Wish *wish = &saver->save->wishes[i];
        const Row *row = snapshot_find(saver->view.snapshot, wish->id);
        bool is_first = false;
        map_insert(&seen, wish->id, &is_first);
        if (row == NULL) {
            view_reply_no_line(saver->request, wish->id);
            return ANSWERED;
        }
        if (view_why_locked(row) != NULL) {
            return refuse_locked(saver, row);
        }
        if (!str_equal(wish->version, view_version(saver->arena, row))) {
            LIST_PUSH(saver->arena, &conflicts, row);
        } else if (is_first) {
            add_target(saver, row);
        }
    }
    return conflicts.count > 0 ? refuse_conflicts(saver, conflicts.items, conflicts.count)
                               : GOING_ON;
}

// ---- Where they are

// A line is known by its id if that is written. Otherwise it is known by its place while the file
// is as it was built, and after that by its own bytes, which an edit from here would have stamped.
static Str key_of(Arena *arena, const Node *node, bool as_built) {
    const Node *id = node_option(node, OPTION_ID);
    if (id != NULL || node->kind == NODE_PHRASE) {
        return id != NULL && node->kind != NODE_PHRASE ? id->text : node_name(node);
    }
    return as_built ? str_format(arena, "@%u", node->span.start) : span_text(node->span);
}

static void index_nodes(Arena *arena, const Node *tree, bool as_built, Map *nodes) {
    for (const Node *node = tree; node != NULL; node = node_walk_rows(node, tree)) {
        if (node_part(node, PART_TEXT) != NULL) {
            bool is_first = false;
            MapEntry *entry = map_insert(nodes, key_of(arena, node, as_built), &is_first);
            entry->value = is_first ? (void *)node : NULL;
        }
    }
}

static Outcome find_nodes(Saver *saver, Script *script) {
    Arena *arena = saver->arena;
    const char *path = script->file->source->path;
    if (!view_require_inside(saver->request, path)) {
        return ANSWERED;
    }
    script->source = source_read(arena, path, NULL);
    if (script->source == NULL ||
        !snapshot_knows(saver->view.snapshot, script->file, script->source->text)) {
        return NEEDS_BUILD;
    }
    Diagnostics ignored = {.arena = arena};
    bool as_built = str_hash(script->source->text) == script->file->hash;
    index_nodes(arena, script_parse(arena, script->source, &ignored), as_built, &script->nodes);
    for (size_t i = 0; i < script->targets.count; i++) {
        Target *target = &script->targets.items[i];
        const Line *line = &target->row->line;
        Str key = line->stamped ? line->id : key_of(arena, line->piece->node, as_built);
        target->node = map_get(&script->nodes, key);
        if (target->node == NULL && as_built) {
            reply_error(saver->request, 409, "locked",
                        "two lines have the id `" STR_FMT "`; `wilco stamp` mends that",
                        STR_ARG(key));
            return ANSWERED;
        }
        if (target->node == NULL) {
            return NEEDS_BUILD;
        }
    }
    return GOING_ON;
}

// ---- The new text

static const DiagnosticKind cannot_save = {"cannot-save", SEVERITY_ERROR,
                                           "The script would not be what was meant."};

static void refuse(Saver *saver, const Target *target, const char *why) {
    diagnostics_add_for_file(&saver->problems, &cannot_save, NULL, "“" STR_FMT "” %s",
                             STR_ARG(target->row->line.text), why);
}

static void plan_deletion(Saver *saver, const IntMap *doomed, const Target *target,
                          EditList *edits) {
    const Node *root = target->node;
    if (root->kind == NODE_PHRASE ||
        story_find(saver->view.snapshot->table.story, SYMBOL_LINE, target->row->line.id) != NULL) {
        refuse(saver, target, "may be named elsewhere in the script, so delete it there");
    }
    for (const Node *node = root; node != NULL; node = node_walk_rows(node, root)) {
        if (node_part(node, PART_TEXT) != NULL && int_map_find(doomed, (uintptr_t)node) == NULL) {
            refuse(saver, target, "leads to other lines; select those too, or move them out first");
            break;
        }
    }
    for (const Node *above = root->parent; above != NULL; above = above->parent) {
        if (int_map_find(doomed, (uintptr_t)above) != NULL) {
            return;
        }
    }
    LIST_PUSH(saver->arena, edits, edit_remove(root));
}

// Reads the new text back, so that nothing is written that would not say what was meant.
static void proofread(Saver *saver, const Script *script) {
    Arena *arena = saver->arena;
    size_t errors = saver->problems.error_count;
    Map nodes = {.arena = arena};
    const Source *source = source_from_text(arena, script->source->path, script->text);
    index_nodes(arena, script_parse(arena, source, &saver->problems), false, &nodes);
    bool parses = saver->problems.error_count == errors;
    for (size_t i = 0; parses && saver->save->change != NULL && i < script->targets.count; i++) {
        const Target *target = &script->targets.items[i];
        const Node *node = map_get(&nodes, target->row->line.id);
        Content read = node != NULL ? rewrite_read(arena, node) : (Content){0};
        read.speaker = target->content.speaker;
        if (!history_same_content(&read, &target->content)) {
            refuse(saver, target,
                   "cannot be changed that way: the script would read it differently");
        }
    }
}

static void plan_text(Saver *saver, Script *script) {
    IntMap doomed = {.arena = saver->arena};
    for (size_t i = 0; i < script->targets.count; i++) {
        int_map_insert(&doomed, (uintptr_t)script->targets.items[i].node, NULL);
    }
    EditList edits = {0};
    for (size_t i = 0; i < script->targets.count; i++) {
        const Target *target = &script->targets.items[i];
        if (saver->save->change != NULL) {
            rewrite_line(saver->arena, target->row, target->node, &target->content, &edits);
        } else {
            plan_deletion(saver, &doomed, target, &edits);
        }
    }
    if (edit_apply(saver->arena, script->source, edits.items, edits.count, &script->text)) {
        proofread(saver, script);
    } else {
        refuse(saver, &script->targets.items[0], "cannot be changed together with these others");
    }
}

// ---- Writing

// The ledger must know every id that is deleted, or a twin of the line would inherit it, and with
// it the translations and takes. Returns whether there is anything to write.
static bool plan_ledger(Saver *saver, ProjectRewrite *rewrite) {
    Arena *arena = saver->arena;
    const Project *project = saver->view.snapshot->build->project;
    Ledger *ledger = NULL;
    for (size_t i = 0; saver->save->change == NULL && i < saver->save->count; i++) {
        const Line *line =
            lines_find(saver->view.snapshot->build->table, saver->save->wishes[i].id);
        if (ledger_find(project->ledger, line->id) != NULL) {
            continue;
        }
        if (ledger == NULL) {
            rewrite->path = project->ledger_path;
            rewrite->original = source_read(arena, rewrite->path, NULL);
            ledger = ledger_read(arena, rewrite->original, &saver->problems);
        }
        ledger_put(arena, ledger, ledger_describe(arena, line->piece->node));
    }
    if (ledger != NULL) {
        rewrite->text = str_replace(arena, ledger_print(arena, ledger), STR("\n"),
                                    rewrite->original ? rewrite->original->newline : STR("\n"));
    }
    return ledger != NULL;
}

static void record(Saver *saver) {
    Database *database = request_database(saver->request);
    Author author = {saver->request->account.name, saver->save->restoring};
    bool deleting = saver->save->change == NULL;
    LIST(Revision) revisions = {0};
    database_begin(database);
    for (size_t i = 0; i < saver->scripts.count; i++) {
        const Script *script = saver->scripts.entries[i].value;
        uint64_t hash = str_hash(script->text);
        // The file may come back to what it was, which must not pass for "nothing happened".
        reconcile_forget_file(database, script->file->name);
        for (size_t j = 0; j < script->targets.count; j++) {
            const Target *target = &script->targets.items[j];
            Str id = target->row->line.id;
            if (deleting) {
                history_record_deletion(database, id, author);
            } else {
                history_record_line(database, id, &target->content, NULL, author);
            }
            LIST_PUSH(saver->arena, &revisions,
                      (Revision){deleting ? REVISION_DELETION : REVISION_CONTENT, id,
                                 target->content, script->file->name, hash});
        }
    }
    database_commit(database);
    workspace_revise(saver->request->studio->workspace, revisions.items, revisions.count, NULL,
                     author.name);
}

static Outcome write_files(Saver *saver) {
    ProjectRewrite *rewrites = ARENA_ARRAY(saver->arena, ProjectRewrite, saver->scripts.count + 1);
    size_t count = 0;
    for (; count < saver->scripts.count && saver->problems.error_count == 0; count++) {
        Script *script = saver->scripts.entries[count].value;
        plan_text(saver, script);
        rewrites[count] = (ProjectRewrite){.original = script->source, .text = script->text};
    }
    if (plan_ledger(saver, &rewrites[count]) &&
        !view_require_inside(saver->request, rewrites[count++].path)) {
        return ANSWERED;
    }
    if (saver->problems.error_count > 0) {
        view_reply_problems(saver->request, 422, "invalid", &saver->problems);
        return ANSWERED;
    }
    Diagnostics failures = {.arena = saver->arena};
    if (project_rewrite(rewrites, count, &failures)) {
        return GOING_ON;
    }
    if (view_is_changed_file(&failures)) {
        return NEEDS_BUILD;
    }
    view_reply_problems(saver->request, 507, "cannot-write", &failures);
    return ANSWERED;
}

static Outcome try_saving(Request *request, Save *save) {
    Arena *arena = request->arena;
    Saver saver = {request, arena, save, .scripts.arena = arena, .problems.arena = arena};
    Outcome outcome = view_open(&saver.view, request) ? find_targets(&saver) : ANSWERED;
    for (size_t i = 0; outcome == GOING_ON && i < saver.scripts.count; i++) {
        outcome = find_nodes(&saver, saver.scripts.entries[i].value);
    }
    outcome = outcome == GOING_ON ? write_files(&saver) : outcome;
    if (outcome == GOING_ON && save->changed > 0) {
        record(&saver);
    }
    return outcome;
}

// The script of a change to one line. Otherwise empty, for all of them and the ledger.
static Str script_to_lock(Request *request, const Save *save) {
    const Snapshot *snapshot = workspace_snapshot(request->studio->workspace, request->arena);
    bool is_simple = save->count == 1 && save->change != NULL;
    const Row *row = is_simple ? snapshot_find(snapshot, save->wishes[0].id) : NULL;
    return row != NULL ? row->file->name : STR("");
}

bool save_lines(Request *request, Save *save) {
    Workspace *workspace = request->studio->workspace;
    for (int tries = 0; tries < VIEW_MOST_TRIES; tries++) {
        Str locked = script_to_lock(request, save);
        workspace_lock_script(workspace, locked);
        bool has_moved = !str_equal(locked, script_to_lock(request, save));
        Outcome outcome = has_moved ? NEEDS_BUILD : try_saving(request, save);
        workspace_unlock_script(workspace, locked);
        if (outcome != NEEDS_BUILD) {
            return outcome == GOING_ON;
        }
        workspace_refresh(workspace, request->arena);
    }
    return view_reply_busy(request);
}
