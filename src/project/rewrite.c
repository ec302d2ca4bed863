// Rewrites a story's files without losing a byte of anyone's work.
#include "project/project.h"

static const DiagnosticKind unsaved_file = {"unsaved-file", SEVERITY_ERROR,
                                            "A file was not rewritten, and is as it was."};
static const DiagnosticKind changed_file = {
    "changed-file", SEVERITY_ERROR, "A file was changed by someone else since it was read."};

static bool prepare(Arena *arena, ProjectRewrite rewrite, FileWrite *write,
                    Diagnostics *diagnostics) {
    const char *path = rewrite.original ? rewrite.original->path : rewrite.path;
    const Source *on_disk = rewrite.original ? source_read(arena, path, NULL) : NULL;
    bool is_unchanged = rewrite.original ? on_disk && !on_disk->damaged &&
                                               str_equal(on_disk->text, rewrite.original->text)
                                         : !files_exists(path);
    if (!is_unchanged) {
        Diagnostic *added = diagnostics_add_for_file(
            diagnostics, &changed_file, path,
            "this file has changed since it was read, so nothing was written");
        diagnostics_set_fix(diagnostics, added, "try again");
        return false;
    }
    *write =
        (FileWrite){path, on_disk ? source_encode(arena, on_disk, rewrite.text) : rewrite.text};
    return true;
}

bool project_rewrite(const ProjectRewrite *rewrites, size_t count, Diagnostics *diagnostics) {
    Arena *arena = arena_create();
    FileWrite *writes = ARENA_ARRAY(arena, FileWrite, count);
    bool fine = true;
    for (size_t i = 0; i < count; i++) {
        fine = prepare(arena, rewrites[i], &writes[i], diagnostics) && fine;
    }
    Str error = {0};
    if (fine && !files_replace_all(arena, writes, count, &error)) {
        diagnostics_add_for_file(diagnostics, &unsaved_file, NULL, "%s", error.data);
        fine = false;
    }
    arena_destroy(arena);
    return fine;
}

typedef LIST(Edit) EditList;

// The lists of edits, keyed by the address of their source.
static IntMap group_by_source(Arena *arena, const Edit *edits, size_t count) {
    IntMap groups = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        IntMapEntry *entry = int_map_insert(&groups, (uintptr_t)edits[i].span.source, NULL);
        entry->value = entry->value ? entry->value : ARENA_NEW(arena, EditList);
        EditList *group = entry->value;
        LIST_PUSH(arena, group, edits[i]);
    }
    return groups;
}

bool project_apply_edits(const Project *project, const Edit *edits, size_t count,
                         const Ledger *ledger, Diagnostics *diagnostics) {
    Arena *arena = arena_create();
    LIST(ProjectRewrite) rewrites = {0};
    IntMap groups = group_by_source(arena, edits, count);
    bool fine = true;
    for (size_t i = 0; i < groups.count; i++) {
        const EditList *group = groups.entries[i].value;
        ProjectRewrite rewrite = {.original = group->items[0].span.source};
        if (!edit_apply(arena, rewrite.original, group->items, group->count, &rewrite.text)) {
            diagnostics_add_for_file(diagnostics, &unsaved_file, rewrite.original->path,
                                     "two changes to this file overlap, so nothing was written");
            fine = false;
        }
        LIST_PUSH(arena, &rewrites, rewrite);
    }
    // Last, so that after a kill the ledger never lists an id that its line has yet to get.
    if (ledger) {
        const Source *old = project->ledger_source;
        Str text = str_replace(arena, ledger_print(arena, ledger), STR("\n"),
                               old ? old->newline : STR("\n"));
        LIST_PUSH(arena, &rewrites, (ProjectRewrite){old, project->ledger_path, text});
    }
    fine = fine && project_rewrite(rewrites.items, rewrites.count, diagnostics);
    arena_destroy(arena);
    return fine;
}
