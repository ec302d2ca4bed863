// Keeps an export from replacing a file that holds work which was never imported.
//
// An engine's table has no revisions, so one that differs from the story may be edited or merely
// old. A receipt in the story's cache says how each file stood when it last held nothing new.
#include "cli/locale/commands.h"

#include <inttypes.h>

static Str hash_of(Arena *arena, Str bytes) {
    return str_format(arena, "%016" PRIx64, str_hash(bytes));
}

// NULL if a link leads it out of the story's folder.
static const char *receipt_path(Arena *arena, const OpenStory *story, const char *path) {
    Str name = hash_of(arena, str_from(path_resolve(arena, path)));
    return path_inside(arena, story->project->root,
                       str_concat(arena, STR(".wilco/exchanged/"), name));
}

// Without a receipt the guard only asks more often, so a failure here is not worth a word.
void locale_command_leave_receipt(const OpenStory *story, const char *path, Str bytes) {
    Arena *scratch = arena_create();
    const char *receipt = receipt_path(scratch, story, path);
    const char *ignored = path_inside(scratch, story->project->root, STR(".wilco/.gitignore"));
    if (receipt && ignored && files_replace(scratch, receipt, hash_of(scratch, bytes), NULL) &&
        !files_exists(ignored)) {
        files_replace(scratch, ignored, STR("*\n"), NULL);
    }
    arena_destroy(scratch);
}

static bool has_receipt(Arena *scratch, const OpenStory *story, const char *path, Str bytes) {
    enum { RECEIPT_LIMIT = 64 };
    const char *receipt = receipt_path(scratch, story, path);
    Str hash;
    return receipt && files_read(scratch, receipt, RECEIPT_LIMIT, &hash, NULL) &&
           str_equal(hash, hash_of(scratch, bytes));
}

// Why the file should stay, or NULL.
static const char *find_objection(Arena *scratch, const OpenStory *story, const char *path,
                                  bool is_exchanged) {
    Str bytes;
    if (files_info(path).kind != FILE_REGULAR ||
        !files_view(scratch, path, SOURCE_SIZE_LIMIT, &bytes, NULL) ||
        str_trim(bytes).length == 0 || has_receipt(scratch, story, path, bytes)) {
        return NULL;
    }
    Diagnostics faults = {.arena = scratch};
    Import import =
        locale_plan_import(scratch, story->table, path, bytes, &(ImportOptions){0}, &faults);
    if (import.changes.count > import.counts[CHANGE_KEPT]) {
        return "holds translations or comments that the story does not have; import it first";
    }
    return is_exchanged && (import.refused || import.is_partial)
               ? "may hold somebody's work, but cannot be read; `wilco locale import "
                 "--dry-run` says why. Mend it"
               : NULL;
}

bool locale_command_spares_work(const OpenStory *story, const char *path, bool is_exchanged) {
    Arena *scratch = arena_create();
    const char *objection = find_objection(scratch, story, path, is_exchanged);
    if (objection) {
        cli_fail("%s %s, write to another file, or replace it with `--force`", path, objection);
    }
    arena_destroy(scratch);
    return !objection;
}
