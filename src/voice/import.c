// Matches a folder of recordings to lines, by their names.
#include "voice/jobs.h"

static const DiagnosticKind unmatched = {
    "unmatched-recording", SEVERITY_ERROR,
    "A recording's name does not say which line it is, or in which voice."};

typedef struct Delivery {
    const char *path;
    Utterance utterance;
    int64_t number;
} Delivery;

// The last six cannot always be read, but should be named rather than passed over.
bool voice_is_recording(const char *path) {
    static const char *const extensions[] = {".wav",  ".flac", ".ogg", ".oga",  ".aif",  ".aiff",
                                             ".bwf",  ".caf",  ".w64", ".rf64", ".aifc", ".mp3",
                                             ".opus", ".m4a",  ".aac", ".webm", ".wma"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

// "ID", or "ID.2" for a numbered take. NULL after an error.
static const Line *line_named(const TakeBatch *batch, Delivery *delivery) {
    const LineTable *table = batch->table;
    Str name = str_trim(path_stem(delivery->path));
    const Line *line = lines_find(table, name);
    size_t dot = str_find_last_char(name, '.');
    if (!line && dot != STR_NOT_FOUND && str_to_int(str_skip(name, dot + 1), &delivery->number)) {
        line = lines_find(table, str_slice(name, 0, dot));
    }
    if (!line) {
        Diagnostic *added =
            diagnostics_add_for_file(batch->diagnostics, &unmatched, delivery->path,
                                     "no line has the id `" STR_FMT "`", STR_ARG(name));
        diagnostics_set_fix(batch->diagnostics, added,
                            "name it ID.wav or ID.2.wav, or move it out of the folder");
    }
    return line;
}

static bool match(const TakeBatch *batch, Delivery *delivery, Str language, Str voice,
                  const Map *voices) {
    Arena *arena = batch->arena;
    const Line *line = line_named(batch, delivery);
    if (!line) {
        return false;
    }
    Str folder = voice_after_renames(batch->table->story,
                                     str_from(path_name(path_folder(arena, delivery->path))));
    for (size_t i = 0; i < voices->count; i++) {
        voice = str_equal_ignoring_case(folder, voices->entries[i].key) ? folder : voice;
    }
    Str error = {0};
    if (!voice_cast(arena, batch->table, line, language, voice, &delivery->utterance, &error)) {
        diagnostics_add_for_file(batch->diagnostics, &unmatched, delivery->path, "%s", error.data);
    }
    return error.length == 0;
}

static int compare_numbers(const void *a, const void *b) {
    int64_t first = ((const Delivery *)a)->number;
    int64_t second = ((const Delivery *)b)->number;
    return (first > second) - (first < second);
}

void voice_plan_import(TakeBatch *batch, const char *folder, Str language, Str voice) {
    PathList paths = {0};
    Str error = {0};
    if (files_info(folder).kind == FILE_REGULAR) {
        LIST_PUSH(batch->arena, &paths, folder);
    } else if (!files_walk(batch->arena, folder, NULL, NULL, &paths, &error)) {
        diagnostics_add_for_file(batch->diagnostics, &unmatched, NULL, "%s", error.data);
    }
    Map voices = voice_all_voices(batch->arena, batch->table);
    LIST(Delivery) deliveries = {0};
    for (size_t i = 0; i < paths.count; i++) {
        // The one with no number comes last, and so is the one that is chosen.
        Delivery delivery = {.path = paths.items[i], .number = INT64_MAX};
        if (voice_is_recording(delivery.path) &&
            match(batch, &delivery, language, voice, &voices)) {
            LIST_PUSH(batch->arena, &deliveries, delivery);
        }
    }
    LIST_SORT(&deliveries, compare_numbers);
    for (size_t i = 0; i < deliveries.count; i++) {
        TakeJob *job = voice_plan_take(batch, &deliveries.items[i].utterance);
        if (job) {
            job->source.path = deliveries.items[i].path;
        }
    }
}
