// Adds up the table.
#include "studio/live/progress.h"

typedef struct Summer {
    Arena *arena;
    const LineTable *table;
    size_t recorded_column;
    size_t first_translated_column;
} Summer;

static void count(Tally *tally, const Row *row) {
    tally->lines++;
    tally->words += row->line.words;
}

static void add(const Summer *summer, ProgressRow *sum, const Row *row) {
    count(&sum->written, row);
    if (row->states[COLUMN_WIRED]) {
        count(&sum->wired, row);
    }
    if (row->states[summer->recorded_column] != STATE_UNSPOKEN) {
        count(&sum->recorded[row->states[summer->recorded_column]], row);
    }
    for (size_t i = 0; i < summer->table->catalog->locale_count; i++) {
        count(&sum->translated[i].states[row->states[summer->first_translated_column + i]], row);
    }
}

static ProgressRow new_sum(const Summer *summer, Str name) {
    size_t languages = summer->table->catalog->locale_count;
    return (ProgressRow){.name = name,
                         .translated = ARENA_ARRAY(summer->arena, TranslationTally, languages)};
}

static void add_under(const Summer *summer, ProgressRows *sums, Map *places, Str name,
                      const Row *row) {
    if (name.length == 0) {
        return;
    }
    bool added = false;
    MapEntry *place = map_insert(places, name, &added);
    if (added) {
        place->number = sums->count;
        LIST_PUSH(summer->arena, sums, new_sum(summer, name));
    }
    add(summer, &sums->items[place->number], row);
}

static Str print(Arena *arena, const Snapshot *snapshot, Bits rows, const Locale *locale,
                 bool in_detail) {
    const LineTable *table = &snapshot->table;
    Summer summer = {arena, table, snapshot_recorded_column(table, locale),
                     snapshot_column_count(table) - table->catalog->locale_count};
    Progress progress = {.total = new_sum(&summer, STR(""))};
    Map sections = {.arena = arena};
    Map speakers = {.arena = arena};
    for (size_t i = bits_next(rows, 0); i != BITS_END; i = bits_next(rows, i + 1)) {
        const Row *row = snapshot_row(snapshot, i);
        add(&summer, &progress.total, row);
        if (in_detail) {
            add_under(&summer, &progress.sections, &sections, lines_top_section(&row->line), row);
            add_under(&summer, &progress.speakers, &speakers, row->line.speaker, row);
        }
    }
    Buffer out = {.arena = arena};
    lines_write_progress_json(table, &progress, &out);
    return buffer_str(&out);
}

Str progress_print(Arena *arena, const Snapshot *snapshot, Bits rows, const Locale *locale) {
    return print(arena, snapshot, rows, locale, true);
}

void progress_record_day(Arena *arena, Database *database, const Snapshot *snapshot) {
    // A story with errors may seem to have lost its wiring, and the chart would dip for good.
    if (snapshot->build->project->diagnostics.error_count == 0) {
        Str totals =
            print(arena, snapshot, bits_all(arena, snapshot->build->rows.count), NULL, false);
        database_run(database,
                     SQL("REPLACE INTO progress VALUES (date('now'), json_extract(?, '$.total'))",
                         {sql_text(totals)}));
    }
}
