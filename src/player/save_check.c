// Loads real saves into today's story, and turns the load reports into diagnostics.
#include "player/save_check.h"

#include "story/ledger.h"
#include "wilco.h"

#define LARGEST_SAVE ((size_t)1 << 30)

static const DiagnosticKind save_loses = {"save-loses", SEVERITY_WARNING,
                                          "A save holds something that the story no longer has."};
static const DiagnosticKind save_refused = {"save-refused", SEVERITY_ERROR,
                                            "A file cannot be loaded as a save."};
static const DiagnosticKind no_saves = {"no-saves", SEVERITY_ERROR,
                                        "The folder of saves is missing or empty."};

// A save has only the id of what is gone, which tells a writer nothing; the ledger knows more.
static Str whereabouts(Arena *arena, const Ledger *ledger, const char *id) {
    const LedgerEntry *entry = ledger_find(ledger, str_from(id));
    if (!entry || entry->container.length == 0) {
        return STR("");
    }
    return str_format(arena, " (it was " STR_FMT "%s `" STR_FMT "` in " STR_FMT ")",
                      STR_ARG(entry->speaker), entry->speaker.length > 0 ? "'s" : "the",
                      STR_ARG(entry->kind), STR_ARG(entry->container));
}

static void report_losses(wilco_world *world, const Ledger *ledger, const char *path,
                          SaveTally *tally, Diagnostics *diagnostics) {
    bool whole = true;
    for (const wilco_output *output; (output = wilco_poll(world)) != NULL;) {
        if (output->kind == WILCO_PROBLEM && output->reason != WILCO_PROBLEM_TEXT) {
            Str where = whereabouts(diagnostics->arena, ledger, output->id);
            diagnostics_add_for_file(diagnostics, &save_loses, path, "%s" STR_FMT, output->text,
                                     STR_ARG(where));
            whole = false;
        }
    }
    tally->whole += whole;
    tally->losing += !whole;
}

static void check_save(const wilco_pack *pack, const Ledger *ledger, const char *path,
                       SaveTally *tally, Diagnostics *diagnostics) {
    Arena *scratch = arena_create();
    wilco_world *world = NULL;
    Str save = {0};
    Str error = {0};
    wilco_result result = wilco_create(pack, NULL, &world);
    if (result != WILCO_OK) {
        error = str_from(wilco_result_text(result));
    } else if (files_read(scratch, path, LARGEST_SAVE, &save, &error)) {
        result = wilco_load(world, save.data, save.length);
        error = str_from(result == WILCO_OK ? "" : wilco_error(world));
    }
    if (error.length > 0 || result != WILCO_OK) {
        diagnostics_add_for_file(diagnostics, &save_refused, path, STR_FMT, STR_ARG(error));
        tally->refused++;
    } else {
        report_losses(world, ledger, path, tally, diagnostics);
    }
    wilco_destroy(world);
    arena_destroy(scratch);
}

SaveTally save_check(const Project *project, const char *folder, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    SaveTally tally = {0};
    PathList paths = {0};
    Str error = STR("there are no saves here");
    if (files_info(folder).kind == FILE_REGULAR) {
        LIST_PUSH(arena, &paths, folder);
    } else if (!files_walk(arena, folder, NULL, NULL, &paths, &error) || paths.count == 0) {
        diagnostics_add_for_file(diagnostics, &no_saves, folder, STR_FMT, STR_ARG(error));
        return tally;
    }
    Str bytes = project_pack(arena, project, diagnostics);
    wilco_pack *pack = NULL;
    if (bytes.length == 0) {
        return tally;
    }
    wilco_result result = wilco_pack_open(bytes.data, bytes.length, NULL, &pack);
    if (result != WILCO_OK) {
        diagnostics_add_for_file(diagnostics, &save_refused, folder, "%s",
                                 wilco_result_text(result));
        return tally;
    }
    for (size_t i = 0; i < paths.count; i++) {
        check_save(pack, project->story->ledger, paths.items[i], &tally, diagnostics);
    }
    wilco_pack_close(pack);
    return tally;
}
