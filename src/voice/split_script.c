// Reads a recording script that has been filled in.
#include "voice/split.h"

#include "base/unicode.h"

static const DiagnosticKind bad_row = {"bad-script-row", SEVERITY_ERROR,
                                       "A row of a recording script cannot be understood."};
static const DiagnosticKind reworded = {
    "reworded-line", SEVERITY_WARNING,
    "A recording script has other words than the line now has, so its takes are stale."};

typedef struct ScriptReader {
    Arena *arena;
    const LineTable *table;
    SheetTable cells;
    LineFinder finder;
    Diagnostics *diagnostics;
    Str language, voice;
} ScriptReader;

static Str cell_of(const ScriptReader *reader, const SheetRow *row, int column) {
    return str_trim(sheet_cell(row, reader->cells.positions[column]));
}

// A spreadsheet may have made "2.0", "2,00" or "2.00E+00" of a 2.
static bool read_count(Arena *arena, Str cell, uint32_t least, uint32_t most, uint32_t *count) {
    double value = 0;
    if (!str_to_double(str_replace(arena, cell, STR(","), STR(".")), &value) ||
        !(value >= least && value <= most) || value != (uint32_t)value) {
        return false;
    }
    *count = (uint32_t)value;
    return true;
}

static bool read_counts(const ScriptReader *reader, SplitRow *row) {
    Str take = cell_of(reader, row->row, RECORDING_COLUMN_TAKE);
    Str chosen = cell_of(reader, row->row, RECORDING_COLUMN_CHOSEN);
    row->reads = 1;
    if (take.length > 0 && !read_count(reader->arena, take, 0, SPLIT_MOST_READS, &row->reads)) {
        sheet_report(row->sheet, row->row, reader->diagnostics, &bad_row,
                     "`take` is `" STR_FMT "`; write how many times the line was read, 0 to %d",
                     STR_ARG(take), SPLIT_MOST_READS);
        return false;
    }
    row->chosen = row->reads;
    if (chosen.length > 0 && !str_equal_ignoring_case(chosen, STR("last")) &&
        !read_count(reader->arena, chosen, 1, row->reads, &row->chosen)) {
        sheet_report(row->sheet, row->row, reader->diagnostics, &bad_row,
                     "`chosen` is `" STR_FMT "`, but `take` counts %u; write the number of one of "
                     "those reads, or `last`",
                     STR_ARG(chosen), row->reads);
        return false;
    }
    return true;
}

// Editors change quotes, dashes, spaces and the form of accents, but not what is said.
static Str as_said(Arena *arena, Str text) {
    return str_trim(unicode_fold_typography(arena, text));
}

static bool is_same_text(Arena *arena, Str cell, Str words) {
    return str_equal(as_said(arena, cell), as_said(arena, words));
}

// The language in which the line has these words; empty if there is none.
static Str language_of(const ScriptReader *reader, const Line *line, Str text) {
    const Catalog *catalog = reader->table->catalog;
    for (size_t i = 0; i <= catalog->locale_count; i++) {
        Str language = i == 0 ? reader->table->source_language : catalog->locales[i - 1]->language;
        if (is_same_text(reader->arena, text, lines_words(reader->table, line, language))) {
            return language;
        }
    }
    return STR("");
}

// The actor read what the script showed, whatever the line says by now.
static void read_words(const ScriptReader *reader, SplitRow *row, Str text) {
    Utterance *utterance = &row->utterance;
    if (text.length == 0 || sheet_is_formula_error(text) ||
        is_same_text(reader->arena, text, utterance->words)) {
        return;
    }
    Str language = language_of(reader, utterance->line, text);
    if (language.length > 0) {
        sheet_report(row->sheet, row->row, reader->diagnostics, &bad_row,
                     "this is the text in " STR_FMT "; add `--lang " STR_FMT "`", STR_ARG(language),
                     STR_ARG(language));
    } else if (utterance->words.length > 0) {
        sheet_report(row->sheet, row->row, reader->diagnostics, &reworded,
                     "the line now says \"" STR_FMT "\", so these takes will be stale",
                     STR_ARG(utterance->words));
        utterance->words = text;
    }
}

// False for a row that was skipped, is another voice's, or has a mistake.
static bool read_row(ScriptReader *reader, SplitRow *row) {
    Str id = cell_of(reader, row->row, RECORDING_COLUMN_ID);
    Str text = cell_of(reader, row->row, RECORDING_COLUMN_TEXT);
    Str voice = voice_after_renames(reader->table->story,
                                    cell_of(reader, row->row, RECORDING_COLUMN_VOICE));
    bool is_others = voice.length > 0 && reader->voice.length > 0 &&
                     !str_equal_ignoring_case(voice, reader->voice);
    bool is_remark = id.length == 0 && text.length == 0 &&
                     cell_of(reader, row->row, RECORDING_COLUMN_TAKE).length == 0;
    if (is_others || is_remark || !read_counts(reader, row) || row->reads == 0) {
        return false;
    }
    Str cause = {0};
    const Line *line = lines_find_mangled(&reader->finder, id, text, &cause);
    if (!line || !voice_cast(reader->arena, reader->table, line, reader->language,
                             voice.length > 0 ? voice : reader->voice, &row->utterance, &cause)) {
        sheet_report(row->sheet, row->row, reader->diagnostics, &bad_row, STR_FMT, STR_ARG(cause));
        return false;
    }
    read_words(reader, row, text);
    return true;
}

SplitRows split_read_script(Arena *arena, const LineTable *table, const char *path, Str language,
                            Str voice, Diagnostics *diagnostics) {
    ScriptReader reader = {arena,       table,    .finder = {.arena = arena, .table = table},
                           diagnostics, language, voice};
    SplitRows rows = {0};
    Str bytes;
    Str error = {0};
    if (!files_read(arena, path, SOURCE_SIZE_LIMIT, &bytes, &error)) {
        diagnostics_add_for_file(diagnostics, &bad_row, NULL, "%s", error.data);
        return rows;
    }
    const Sheet *sheet = sheet_read(arena, path, bytes, diagnostics);
    if (!sheet || !sheet_find_table(sheet, voice_script_columns, RECORDING_COLUMN_COUNT,
                                    &reader.cells, diagnostics)) {
        return rows;
    }
    for (size_t i = 0; i < reader.cells.count; i++) {
        SplitRow row = {.sheet = reader.cells.sheet, .row = &reader.cells.rows[i]};
        if (read_row(&reader, &row)) {
            LIST_PUSH(arena, &rows, row);
        }
    }
    if (rows.count == 0 && diagnostics->error_count == 0) {
        diagnostics_add_for_file(diagnostics, &bad_row, path, "no row here was read%s" STR_FMT,
                                 voice.length > 0 ? " by " : "", STR_ARG(voice));
    }
    return rows;
}
