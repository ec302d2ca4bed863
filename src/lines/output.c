// The line table and its progress, as JSON and as sheets.
//
// The JSON is streamed into a buffer: a tree of a quarter of a million lines would not be small.
#include "base/files.h"
#include "lines/lines.h"

static const char *file_of(Arena *arena, const LineTable *table, const Line *line) {
    return line->span.source ? path_relative(arena, table->catalog->root, line->span.source->path)
                             : "";
}

static uint32_t line_number_of(const Line *line) {
    return line->span.source ? source_line_number(line->span.source, line->span.start) : 0;
}

// ---- JSON

static void add_key(Buffer *out, Str key) {
    buffer_add_repeated(out, ',', out->data[out->length - 1] != '{');
    buffer_add_json_string(out, key);
    buffer_add_char(out, ':');
}

static void add_string(Buffer *out, const char *key, Str value) {
    add_key(out, str_from(key));
    buffer_add_json_string(out, value);
}

static void add_item(Buffer *out, Str value) {
    buffer_add_repeated(out, ',', out->data[out->length - 1] != '[');
    buffer_add_json_string(out, value);
}

static void add_translations(Buffer *out, const Catalog *catalog, const Line *line) {
    buffer_add_c(out, ",\"translations\":{");
    for (size_t i = 0; i < catalog->locale_count; i++) {
        const Translation *translation = catalog_translation(catalog->locales[i], line->id);
        TranslationState state = catalog_translation_state(translation, line->text);
        add_key(out, catalog->locales[i]->language);
        buffer_add_char(out, '{');
        add_string(out, "state", str_from(catalog_translation_state_name(state)));
        add_string(out, "text", translation ? translation->text : (Str){0});
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, '}');
}

static void add_line(Buffer *out, const LineTable *table, const Line *line, Str voice_language,
                     const char *file) {
    buffer_add_char(out, '{');
    add_string(out, "id", line->id);
    add_string(out, "kind", str_from(story_piece_word(line->piece->kind)));
    add_string(out, "section", line->piece->section);
    add_string(out, "speaker", line->speaker);
    add_string(out, "text", line->text);
    add_string(out, "direction", line->direction);
    add_string(out, "notes", line->notes);
    buffer_add_c(out, ",\"tags\":[");
    for (const Node *tag = node_part(line->piece->node, PART_TAG); tag; tag = node_next_part(tag)) {
        add_item(out, tag->text);
    }
    buffer_add_c(out, "],\"voices\":[");
    for (size_t i = 0; i < line->voices->count; i++) {
        add_item(out, line->voices->items[i]);
    }
    buffer_add_char(out, ']');
    add_string(out, "file", str_from(file));
    buffer_printf(out, ",\"line\":%u,\"words\":%u,\"uses\":%zu,\"stamped\":%s,\"wired\":%s",
                  line_number_of(line), line->words, line->reuses->count + 1,
                  line->stamped ? "true" : "false", line->wired ? "true" : "false");
    if (line->voices->count > 0) {
        RecordingState state = lines_recording_state(table, line, voice_language);
        add_string(out, "recorded", str_from(catalog_recording_state_name(state)));
    } else {
        buffer_add_c(out, ",\"recorded\":null");
    }
    add_translations(out, table->catalog, line);
    buffer_add_char(out, '}');
}

// Whether a line is the first of a run from one file.
static bool starts_file(const LineList *lines, size_t i) {
    return i == 0 || lines->items[i]->span.source != lines->items[i - 1]->span.source;
}

void lines_write_json(const LineTable *table, const LineList *lines, Str voice_language,
                      Buffer *out) {
    const char *file = "";
    buffer_add_c(out, "{\"version\":1,\"lines\":[");
    for (size_t i = 0; i < lines->count; i++) {
        file = starts_file(lines, i) ? file_of(out->arena, table, lines->items[i]) : file;
        buffer_add_c(out, i > 0 ? ",\n" : "\n");
        add_line(out, table, lines->items[i], voice_language, file);
    }
    buffer_add_c(out, "\n]}\n");
}

static void add_tally(Buffer *out, const char *key, Tally tally) {
    add_key(out, str_from(key));
    buffer_printf(out, "{\"lines\":%zu,\"words\":%zu}", tally.lines, tally.words);
}

static void add_progress_row(Buffer *out, const Catalog *catalog, const ProgressRow *row) {
    buffer_add_char(out, '{');
    add_string(out, "name", row->name);
    add_tally(out, "written", row->written);
    add_tally(out, "wired", row->wired);
    buffer_add_c(out, ",\"recorded\":{");
    for (RecordingState state = 0; state < RECORDING_STATE_COUNT; state++) {
        add_tally(out, catalog_recording_state_name(state), row->recorded[state]);
    }
    buffer_add_c(out, "},\"translated\":{");
    for (size_t i = 0; i < catalog->locale_count; i++) {
        add_key(out, catalog->locales[i]->language);
        buffer_add_char(out, '{');
        for (TranslationState state = 0; state < TRANSLATION_STATE_COUNT; state++) {
            add_tally(out, catalog_translation_state_name(state), row->translated[i].states[state]);
        }
        buffer_add_char(out, '}');
    }
    buffer_add_c(out, "}}");
}

static void add_progress_rows(Buffer *out, const Catalog *catalog, const char *key,
                              const ProgressRows *rows) {
    buffer_printf(out, ",\n\"%s\":[", key);
    for (size_t i = 0; i < rows->count; i++) {
        buffer_add_c(out, i > 0 ? ",\n" : "\n");
        add_progress_row(out, catalog, &rows->items[i]);
    }
    buffer_add_char(out, ']');
}

void lines_write_progress_json(const LineTable *table, const Progress *progress, Buffer *out) {
    buffer_add_c(out, "{\"version\":1,\"total\":");
    add_progress_row(out, table->catalog, &progress->total);
    add_progress_rows(out, table->catalog, "sections", &progress->sections);
    add_progress_rows(out, table->catalog, "speakers", &progress->speakers);
    buffer_add_c(out, "}\n");
}

// ---- Sheets

typedef LIST(SheetColumn) SheetColumns;

static const SheetColumn line_columns[] = {
    {.name = "id"},
    {.name = "kind", .width = 9},
    {.name = "section", .width = 20},
    {.name = "speaker"},
    {.name = "text", .width = 60},
    {.name = "direction", .width = 20},
    {.name = "notes", .width = 30},
    {.name = "tags"},
    {.name = "file", .width = 20},
    {.name = "line", .width = 8, .numbers = true},
    {.name = "words", .width = 9, .numbers = true},
    {.name = "wired", .width = 9},
    {.name = "recorded", .width = 11},
};

static Str *fill_line(Arena *arena, Str *cell, const Line *line, const char *file) {
    *cell++ = line->id;
    *cell++ = str_from(story_piece_word(line->piece->kind));
    *cell++ = line->piece->section;
    *cell++ = line->speaker;
    *cell++ = line->text;
    *cell++ = line->direction;
    *cell++ = line->notes;
    *cell++ = line->tags;
    *cell++ = str_from(file);
    *cell++ = line->span.source ? str_format(arena, "%u", line_number_of(line)) : (Str){0};
    *cell++ = str_format(arena, "%u", line->words);
    *cell++ = line->wired ? STR("yes") : STR("no");
    return cell;
}

Sheet *lines_sheet(Arena *arena, const LineTable *table, const LineList *lines,
                   Str voice_language) {
    const Catalog *catalog = table->catalog;
    SheetColumns columns = {0};
    for (size_t i = 0; i < COUNT_OF(line_columns); i++) {
        LIST_PUSH(arena, &columns, line_columns[i]);
    }
    for (size_t i = 0; i < catalog->locale_count; i++) {
        Str name = str_concat(arena, catalog->locales[i]->language, STR(" state"));
        LIST_PUSH(arena, &columns, (SheetColumn){.name = name.data});
    }
    Sheet *sheet = sheet_new(arena, STR("Lines"), columns.items, columns.count);
    const char *file = "";
    for (size_t i = 0; i < lines->count; i++) {
        const Line *line = lines->items[i];
        file = starts_file(lines, i) ? file_of(arena, table, line) : file;
        Str *cell = fill_line(arena, sheet_add_row(sheet), line, file);
        RecordingState recorded = lines_recording_state(table, line, voice_language);
        *cell++ = str_from(line->voices->count > 0 ? catalog_recording_state_name(recorded) : "");
        for (size_t j = 0; j < catalog->locale_count; j++) {
            *cell++ = str_from(
                catalog_translation_state_name(lines_translation_state(line, catalog->locales[j])));
        }
    }
    return sheet;
}

static void add_tally_columns(Arena *arena, SheetColumns *columns, Str subject, const char *state) {
    for (int words = 0; words <= 1; words++) {
        Str name = str_format(arena, STR_FMT "%s%s %s", STR_ARG(subject), state[0] ? " " : "",
                              state, words ? "words" : "lines");
        LIST_PUSH(arena, columns, (SheetColumn){.name = name.data, .numbers = true});
    }
}

static Str *fill_tallies(Arena *arena, Str *cell, const Tally *tallies, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *cell++ = str_format(arena, "%zu", tallies[i].lines);
        *cell++ = str_format(arena, "%zu", tallies[i].words);
    }
    return cell;
}

static void fill_progress(Sheet *sheet, const Catalog *catalog, const char *by,
                          const ProgressRow *rows, size_t count) {
    for (const ProgressRow *row = rows; count-- > 0; row++) {
        Str *cell = sheet_add_row(sheet);
        *cell++ = str_from(by);
        *cell++ = row->name;
        cell = fill_tallies(sheet->arena, cell, (Tally[]){row->written, row->wired}, 2);
        cell = fill_tallies(sheet->arena, cell, row->recorded, RECORDING_STATE_COUNT);
        for (size_t i = 0; i < catalog->locale_count; i++) {
            cell = fill_tallies(sheet->arena, cell, row->translated[i].states,
                                TRANSLATION_STATE_COUNT);
        }
    }
}

Sheet *lines_progress_sheet(Arena *arena, const LineTable *table, const Progress *progress) {
    const Catalog *catalog = table->catalog;
    SheetColumns columns = {0};
    LIST_PUSH(arena, &columns, (SheetColumn){.name = "by"});
    LIST_PUSH(arena, &columns, (SheetColumn){.name = "name", .width = 24});
    add_tally_columns(arena, &columns, STR("written"), "");
    add_tally_columns(arena, &columns, STR("wired"), "");
    for (RecordingState state = 0; state < RECORDING_STATE_COUNT; state++) {
        add_tally_columns(arena, &columns, STR("voice"), catalog_recording_state_name(state));
    }
    for (size_t i = 0; i < catalog->locale_count; i++) {
        for (TranslationState state = 0; state < TRANSLATION_STATE_COUNT; state++) {
            add_tally_columns(arena, &columns, catalog->locales[i]->language,
                              catalog_translation_state_name(state));
        }
    }
    Sheet *sheet = sheet_new(arena, STR("Progress"), columns.items, columns.count);
    fill_progress(sheet, catalog, "story", &progress->total, 1);
    fill_progress(sheet, catalog, "section", progress->sections.items, progress->sections.count);
    fill_progress(sheet, catalog, "speaker", progress->speakers.items, progress->speakers.count);
    return sheet;
}
