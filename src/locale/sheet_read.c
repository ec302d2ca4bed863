// Reads translations from a sheet: a translator's, or one with a column for each language.
#include "compiler/plural.h"
#include "locale/exchange.h"

enum { ID, KEY, SOURCE, TRANSLATION, STATE, COMMENT, LANGUAGE, REVISION, COLUMN_COUNT };

static const SheetColumn columns[COLUMN_COUNT] = {
    [ID] = {"id", "key|keys|line id|string id", .required = true},
    [KEY] = {"key", "keys"}, // an engine's name for our id; Unity has an Id of its own too
    [SOURCE] = {"source", "source text|original"},
    [TRANSLATION] = {"translation", "target|translated text|target text"},
    [STATE] = {"state"},
    [COMMENT] = {"comment"},
    [LANGUAGE] = {"language"},
    [REVISION] = {"revision"},
};

typedef struct Reader {
    Arena *arena;
    SheetTable table;
    IncomingList *units;
    Diagnostics *diagnostics;
} Reader;

static bool read_verdict(Str state, Verdict *verdict) {
    static const struct {
        const char *word;
        Verdict verdict;
    } words[] = {{"", VERDICT_NONE},
                 {"missing", VERDICT_NONE},
                 {"stale", VERDICT_NONE},
                 {"draft", VERDICT_DRAFT},
                 {"fuzzy", VERDICT_DRAFT},
                 {"approved", VERDICT_APPROVED},
                 {"translated", VERDICT_APPROVED},
                 {"final", VERDICT_APPROVED},
                 {"done", VERDICT_APPROVED}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (str_equal_ignoring_case(state, str_from(words[i].word))) {
            *verdict = words[i].verdict;
            return true;
        }
    }
    return false;
}

static void read_row(Reader *reader, const SheetRow *row, int position, Str language) {
    const int *at = reader->table.positions;
    Str stated = str_trim(sheet_cell(row, at[LANGUAGE]));
    Str state = str_trim(sheet_cell(row, at[STATE]));
    Incoming unit = {.language = language.length > 0 ? language : stated,
                     .id = str_trim(sheet_cell(row, at[ID])),
                     .source = sheet_cell(row, at[SOURCE]),
                     .text = sheet_cell(row, position),
                     .comment = str_trim(sheet_cell(row, at[COMMENT])),
                     .revision = revision_read(sheet_cell(row, at[REVISION])),
                     .span = row->span,
                     .row = row->number};
    bool heading = unit.id.length == 0 && str_trim(unit.text).length == 0;
    if (heading || str_equal(unit.id, str_trim(sheet_cell(reader->table.header, at[ID])))) {
        return; // a note between the lines, or the header again where two sheets were joined
    }
    Diagnostic *added = NULL;
    if (sheet_is_formula_error(unit.text)) {
        added = sheet_report(reader->table.sheet, row, reader->diagnostics, &exchange_unreadable,
                             "the translation shows `" STR_FMT
                             "`: the spreadsheet took it for a formula",
                             STR_ARG(unit.text));
        diagnostics_set_fix(reader->diagnostics, added, "type it again, after an apostrophe");
    } else if (!read_verdict(state, &unit.verdict)) {
        added = sheet_report(reader->table.sheet, row, reader->diagnostics, &exchange_unreadable,
                             "`" STR_FMT "` is not a state", STR_ARG(state));
        diagnostics_set_fix(reader->diagnostics, added,
                            "write `draft` or `approved`, or leave it empty");
    } else {
        LIST_PUSH(reader->arena, reader->units, unit);
    }
}

static void read_column(Reader *reader, int position, Str language) {
    LIST_RESERVE(reader->arena, reader->units, reader->units->count + reader->table.count);
    for (size_t i = 0; i < reader->table.count; i++) {
        read_row(reader, &reader->table.rows[i], position, language);
    }
}

// The language of a column headed "de", "pt_BR" or "German(de)"; else empty. Many short words are
// also language tags, so a bare one counts only where a language is expected.
static Str heading_language(const Reader *reader, const LineTable *table, int position,
                            Str wanted) {
    const SheetRow *header = reader->table.header;
    Str heading = str_trim(sheet_cell(header, position));
    size_t bracket = str_find_last_char(heading, '(');
    bool bracketed = bracket != STR_NOT_FOUND && str_ends_with(heading, STR(")"));
    Str tag = catalog_language_tag(
        reader->arena, bracketed ? str_slice(heading, bracket + 1, heading.length - 1) : heading);
    Str key = str_trim(sheet_cell(header, reader->table.positions[ID]));
    bool of_godot = str_equal_ignoring_case(key, STR("keys"));
    if (position == reader->table.positions[ID] || (!bracketed && !of_godot && str_is(tag, "id"))) {
        return (Str){0};
    }
    bool expected = catalog_locale(table->catalog, tag) || str_equal(tag, table->source_language) ||
                    str_equal(tag, wanted) ||
                    ((bracketed || of_godot) && plural_knows_language(tag));
    return expected ? tag : (Str){0};
}

static bool read_language_columns(Reader *reader, const LineTable *table, Str wanted) {
    int count = (int)reader->table.header->count;
    Str *languages = ARENA_ARRAY(reader->arena, Str, (size_t)count);
    for (int i = 0; i < count; i++) {
        languages[i] = heading_language(reader, table, i, wanted);
        if (str_equal(languages[i], table->source_language)) {
            reader->table.positions[SOURCE] = i;
            languages[i] = (Str){0};
        }
    }
    bool any = false;
    for (int i = 0; i < count; i++) {
        if (languages[i].length > 0 && (wanted.length == 0 || str_equal(languages[i], wanted))) {
            read_column(reader, i, languages[i]);
            any = true;
        }
    }
    return any;
}

void exchange_read_sheet(Arena *arena, const LineTable *table, const Sheet *sheet, Str language,
                         IncomingList *units, Diagnostics *diagnostics) {
    Reader reader = {.arena = arena, .units = units, .diagnostics = diagnostics};
    if (!sheet_find_table(sheet, columns, COLUMN_COUNT, &reader.table, diagnostics)) {
        return;
    }
    int *at = reader.table.positions;
    at[ID] = at[KEY] != SHEET_NO_COLUMN && at[TRANSLATION] == SHEET_NO_COLUMN ? at[KEY] : at[ID];
    if (at[TRANSLATION] != SHEET_NO_COLUMN) {
        read_column(&reader, at[TRANSLATION], (Str){0});
    } else if (!read_language_columns(&reader, table, catalog_language_tag(arena, language))) {
        Diagnostic *added = sheet_report(reader.table.sheet, reader.table.header, diagnostics,
                                         &exchange_unreadable, "no column holds a translation");
        diagnostics_set_fix(diagnostics, added,
                            "name it `translation`, or for its language, such as `" STR_FMT "`",
                            STR_ARG(language.length > 0 ? language : STR("de")));
    }
}
