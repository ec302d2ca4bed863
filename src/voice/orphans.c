// Finds takes that no line would play, and says how each might be brought home.
#include "voice/jobs.h"

#include "story/ledger.h"

static const double least_likeness = 0.4; // of a line that may be a take's, reworded

// A line that nobody has recorded in the voice.
typedef struct Vacancy {
    const Line *line;
    Sketch sketch;
} Vacancy;

typedef struct Search {
    Arena *arena;
    const LineTable *table;
    const VoiceIndex *index;
    LIST(Vacancy) vacancies;
    bool is_surveyed;
    bool is_spoken; // some line has this voice; known once it is surveyed
} Search;

static bool has_voice(const Line *line, Str voice) {
    for (size_t i = 0; i < line->voices->count; i++) {
        if (str_equal(line->voices->items[i], voice)) {
            return true;
        }
    }
    return false;
}

static bool is_orphan(const LineTable *table, const VoiceIndex *index, const Take *take) {
    const Line *line = lines_find(table, take->id);
    return !line || !has_voice(line, index->voice);
}

static void survey(Search *search) {
    const LineTable *table = search->table;
    for (const Line *line = table->lines; line < table->lines + table->count; line++) {
        if (has_voice(line, search->index->voice)) {
            const Take *take = catalog_chosen_take(search->index, line->id);
            search->is_spoken = true;
            if (!take || voice_is_speech(take)) {
                Sketch sketch = ledger_sketch(lines_words(table, line, search->index->language));
                LIST_PUSH(search->arena, &search->vacancies, (Vacancy){line, sketch});
            }
        }
    }
    search->is_surveyed = true;
}

// NULL if no line is much like the take's words.
static const Line *likeliest_line(const Search *search, const Take *take) {
    Sketch sketch = ledger_sketch(take->words);
    const Line *best = NULL;
    double most = least_likeness;
    for (size_t i = 0; i < search->vacancies.count; i++) {
        double likeness = ledger_likeness(&sketch, &search->vacancies.items[i].sketch);
        if (likeness > most) {
            most = likeness;
            best = search->vacancies.items[i].line;
        }
    }
    return best;
}

static Str fix_for(Search *search, const Take *take) {
    if (voice_is_speech(take)) {
        return STR("`wilco voice synth --prune` removes scratch speech that has no line");
    }
    if (!search->is_surveyed) {
        survey(search);
    }
    Str voice = search->index->voice;
    if (!search->is_spoken) {
        return str_format(search->arena,
                          "if " STR_FMT " was renamed, add `[was " STR_FMT "]` to the new name",
                          STR_ARG(voice), STR_ARG(voice));
    }
    const Line *line = lines_find(search->table, take->id) ? NULL : likeliest_line(search, take);
    if (!line) {
        return STR("");
    }
    return str_format(search->arena,
                      "if \"" STR_FMT "\" became \"" STR_FMT "\", give that line `#id:" STR_FMT "`",
                      STR_ARG(take->words),
                      STR_ARG(lines_words(search->table, line, search->index->language)),
                      STR_ARG(take->id));
}

static void find_orphans_in(Search *search, VoiceFindings *findings) {
    Arena *arena = search->arena;
    const VoiceIndex *index = search->index;
    Map named = {.arena = arena};
    for (size_t i = 0; i < index->count; i++) {
        for (const Take *take = index->lines[i]; take; take = take->next) {
            map_insert(&named, take->file, NULL);
            if (is_orphan(search->table, index, take)) {
                LIST_PUSH(arena, findings,
                          (VoiceFinding){VOICE_ORPHANED, index->voice, take->id, take->file,
                                         fix_for(search, take)});
            }
        }
    }
    PathList paths = {0};
    files_walk(arena, index->folder, NULL, NULL, &paths, NULL);
    for (size_t i = 0; i < paths.count; i++) {
        Str file = str_from(path_relative(arena, index->folder, paths.items[i]));
        if (voice_is_recording(paths.items[i]) && !map_find(&named, file) &&
            !str_starts_with(file, STR("masters/"))) {
            LIST_PUSH(arena, findings,
                      (VoiceFinding){VOICE_ORPHANED, index->voice, STR(""), file,
                                     STR("a file becomes a take through `wilco voice import`")});
        }
    }
}

static bool is_wanted(const VoiceIndex *index, Str language, Str voice) {
    return str_equal_ignoring_case(index->language, language) &&
           (voice.length == 0 || str_equal_ignoring_case(index->voice, voice));
}

void voice_find_orphans(Arena *arena, const LineTable *table, Str language, Str voice,
                        VoiceFindings *findings) {
    for (size_t i = 0; i < table->catalog->voice_count; i++) {
        if (is_wanted(table->catalog->voices[i], language, voice)) {
            find_orphans_in(&(Search){arena, table, table->catalog->voices[i]}, findings);
        }
    }
}

static size_t prune(Arena *arena, const LineTable *table, VoiceIndex *index,
                    Diagnostics *diagnostics) {
    PathList paths = {0};
    for (size_t i = 0; i < index->count; i++) {
        for (const Take *take = index->lines[i]; take; take = take->next) {
            const char *path = voice_is_speech(take) && is_orphan(table, index, take)
                                   ? voice_take_path(arena, index, take)
                                   : NULL;
            if (path) {
                LIST_PUSH(arena, &paths, path);
                catalog_remove_take(index, take->id, take->number);
            }
        }
    }
    if (paths.count == 0 || !catalog_save_voice(index, diagnostics)) {
        return 0;
    }
    for (size_t i = 0; i < paths.count; i++) {
        files_remove(arena, paths.items[i], NULL);
    }
    return paths.count;
}

size_t voice_prune_speech(Arena *arena, const LineTable *table, Str language, Str voice,
                          Diagnostics *diagnostics) {
    size_t count = 0;
    for (size_t i = 0; i < table->catalog->voice_count; i++) {
        if (is_wanted(table->catalog->voices[i], language, voice)) {
            count += prune(arena, table, table->catalog->voices[i], diagnostics);
        }
    }
    return count;
}
