// Sums the lines in each state, with their words, by section and by speaker.
#include "lines/lines.h"

static void count(Tally *tally, const Line *line) {
    tally->lines++;
    tally->words += line->words;
}

static ProgressRow new_row(Arena *arena, const LineTable *table, Str name) {
    return (ProgressRow){.name = name,
                         .translated =
                             ARENA_ARRAY(arena, TranslationTally, table->catalog->locale_count)};
}

// NULL if there is no name. The row lasts until the list next grows.
static ProgressRow *find_row(Arena *arena, const LineTable *table, ProgressRows *rows, Map *index,
                             Str name) {
    if (name.length == 0) {
        return NULL;
    }
    bool added = false;
    MapEntry *entry = map_insert(index, name, &added);
    if (added) {
        entry->number = rows->count;
        LIST_PUSH(arena, rows, new_row(arena, table, name));
    }
    return &rows->items[entry->number];
}

Str lines_top_section(const Line *line) {
    Str section = line->piece->section;
    if (section.length == 0) {
        return line->piece->kind == PIECE_NAME ? STR("(names)") : STR("(phrases)");
    }
    return str_slice(section, 0, str_find_char(section, '.'));
}

static void add_line(const LineTable *table, const Line *line, Str voice_language,
                     ProgressRow *const *rows, size_t row_count) {
    RecordingState recorded = lines_recording_state(table, line, voice_language);
    for (size_t i = 0; i < row_count; i++) {
        count(&rows[i]->written, line);
        if (line->wired) {
            count(&rows[i]->wired, line);
        }
        if (line->voices->count > 0) {
            count(&rows[i]->recorded[recorded], line);
        }
    }
    for (size_t language = 0; language < table->catalog->locale_count; language++) {
        TranslationState state = lines_translation_state(line, table->catalog->locales[language]);
        for (size_t i = 0; i < row_count; i++) {
            count(&rows[i]->translated[language].states[state], line);
        }
    }
}

Progress lines_progress(Arena *arena, const LineTable *table, const LineList *lines,
                        Str voice_language) {
    Progress progress = {.total = new_row(arena, table, STR("total"))};
    Map sections = {.arena = arena};
    Map speakers = {.arena = arena};
    for (size_t i = 0; i < lines->count; i++) {
        const Line *line = lines->items[i];
        ProgressRow *section =
            find_row(arena, table, &progress.sections, &sections, lines_top_section(line));
        ProgressRow *speaker = find_row(arena, table, &progress.speakers, &speakers, line->speaker);
        add_line(table, line, voice_language, (ProgressRow *[]){&progress.total, section, speaker},
                 speaker ? 3 : 2);
    }
    return progress;
}
