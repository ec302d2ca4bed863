// Keeps an export from replacing a file that holds work which was never imported.
//
// An engine's table has no revisions, so one that differs from the story may be edited or merely
// old. A receipt in the story's cache says how each file stood when it last held nothing new.
#include "cli/locale/commands.h"

#include <inttypes.h>

static const char *const receipt_words[] = {
    [RECEIPT_EXPORTED] = "exported", [RECEIPT_IMPORTED] = "imported"};

// NULL if a link leads it out of the story's folder.
static const char *receipt_path(Arena *arena, const OpenStory *story, const char *path) {
    uint64_t name = str_hash(str_from(path_resolve(arena, path)));
    return path_inside(arena, story->project->root,
                       str_format(arena, ".wilco/exchanged/%016" PRIx64, name));
}

// One that reads otherwise, as a later version's may, counts as none.
static Str print_receipt(Arena *arena, ReceiptKind kind, uint64_t hash) {
    return str_format(arena, "wilco receipt 1 %s %016" PRIx64 "\n", receipt_words[kind], hash);
}

// Without a receipt the guard only asks more often, so a failure here is not worth a word.
void locale_command_leave_receipt(const OpenStory *story, const char *path, ReceiptKind kind,
                                  const Str *bytes) {
    Arena *scratch = arena_create();
    uint64_t hash = bytes ? str_hash(*bytes) : 0;
    const char *receipt = receipt_path(scratch, story, path);
    const char *ignored = path_inside(scratch, story->project->root, STR(".wilco/.gitignore"));
    if (receipt && ignored && (bytes || files_hash(scratch, path, &hash)) &&
        files_replace(scratch, receipt, print_receipt(scratch, kind, hash), NULL) &&
        !files_exists(ignored)) {
        files_replace(scratch, ignored, STR("*\n"), NULL);
    }
    arena_destroy(scratch);
}

static ReceiptKind find_receipt(Arena *scratch, const OpenStory *story, const char *path) {
    enum { RECEIPT_LIMIT = 64 };
    const char *receipt = receipt_path(scratch, story, path);
    Str text;
    uint64_t hash = 0;
    if (receipt && files_read(scratch, receipt, RECEIPT_LIMIT, &text, NULL) &&
        files_hash(scratch, path, &hash)) {
        for (ReceiptKind kind = RECEIPT_EXPORTED; kind <= RECEIPT_IMPORTED; kind++) {
            if (str_equal(text, print_receipt(scratch, kind, hash))) {
                return kind;
            }
        }
    }
    return RECEIPT_NONE;
}

// Why the file should stay, or NULL.
static const char *find_objection(Arena *scratch, const OpenStory *story, const char *path,
                                  bool is_exchanged) {
    static const char unreadable[] = "may hold somebody's work, but cannot be read; `wilco locale "
                                     "import --dry-run` says why. Mend it";
    ReceiptKind receipt = find_receipt(scratch, story, path);
    if (files_info(path).kind != FILE_REGULAR || receipt == RECEIPT_EXPORTED) {
        return NULL;
    }
    Str bytes;
    if (!files_read(scratch, path, SOURCE_SIZE_LIMIT, &bytes, NULL)) {
        return is_exchanged ? unreadable : NULL;
    }
    if (str_trim(bytes).length == 0) {
        return NULL;
    }
    Diagnostics faults = {.arena = scratch};
    Import import =
        locale_plan_import(scratch, story->table, path, bytes, &(ImportOptions){0}, &faults);
    // The story may have moved on since an import. But it may also have gone back, to another
    // branch, and then the file is the only copy.
    size_t wanted = receipt == RECEIPT_IMPORTED
                        ? import.counts[CHANGE_ADDED] + import.counts[CHANGE_REWORDED]
                        : import.changes.count - import.counts[CHANGE_KEPT];
    if (wanted > 0) {
        return "holds translations or comments that the story does not have; import it first";
    }
    return receipt == RECEIPT_NONE && is_exchanged && (import.refused || import.is_partial)
               ? unreadable
               : NULL;
}

const char *locale_command_objection(const OpenStory *story, const char *path, bool is_exchanged) {
    Arena *scratch = arena_create();
    const char *objection = find_objection(scratch, story, path, is_exchanged);
    arena_destroy(scratch);
    return objection;
}

bool locale_command_spares_work(const OpenStory *story, const char *path, bool is_exchanged) {
    const char *objection = locale_command_objection(story, path, is_exchanged);
    if (objection) {
        cli_fail("%s %s, write to another file, or replace it with `--force`", path, objection);
    }
    return !objection;
}
