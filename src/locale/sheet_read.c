// Reads translations from a sheet: a translator's, or one with a column for each language.
#include "catalog/charset.h"
#include "compiler/plural.h"
#include "locale/code_page.h"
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

static const DiagnosticKind guessed_code_page = {
    "guessed-code-page", SEVERITY_WARNING,
    "A CSV file is not Unicode, and is read in the code page that is usual for its language."};

static const DiagnosticKind unread_tab = {"unread-tab", SEVERITY_WARNING,
                                          "A workbook has translations in a tab that is not read."};

// A column of translations. Without a language, each row may state its own.
typedef struct Column {
    int position;
    Str language;
} Column;

typedef struct Reader {
    Intake *intake;
    Arena *arena;
    Diagnostics *diagnostics;
    SheetTable table;
    LIST(Column) columns;
    StrList languages; // all that the sheet seems to hold, wanted or not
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

static void read_cell(Reader *reader, const SheetRow *row, int position, Str language) {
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
                     .sheet = reader->table.sheet,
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
        reader->intake->receive(reader->intake, &unit);
    }
}

static bool read_row(void *context, const SheetRow *row) {
    Reader *reader = context;
    for (size_t i = 0; i < reader->columns.count; i++) {
        const Column *column = &reader->columns.items[i];
        read_cell(reader, row, column->position, column->language);
    }
    return true;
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

static void find_language_columns(Reader *reader, const LineTable *table, Str wanted) {
    for (int i = 0; i < (int)reader->table.header->count; i++) {
        Str language = heading_language(reader, table, i, wanted);
        if (str_equal(language, table->source_language)) {
            reader->table.positions[SOURCE] = i;
        } else if (language.length > 0) {
            LIST_PUSH(reader->arena, &reader->languages, language);
            if (wanted.length == 0 || str_equal(language, wanted)) {
                LIST_PUSH(reader->arena, &reader->columns, (Column){i, language});
            }
        }
    }
}

// Of a sheet with one column of translations.
static Str likely_language(const Reader *reader, const LineTable *table) {
    for (size_t i = 0; i < reader->table.count; i++) {
        Str stated =
            str_trim(sheet_cell(&reader->table.rows[i], reader->table.positions[LANGUAGE]));
        if (stated.length > 0) {
            return stated;
        }
    }
    return exchange_language_in_name(table->catalog, reader->intake->path);
}

// Finds the table in a tab or those after it, and its columns of translations. False after an
// error.
static bool find_columns(Reader *reader, const Sheet *sheet, const LineTable *table, Str language) {
    Diagnostics *diagnostics = reader->diagnostics;
    if (!sheet_find_table(sheet, columns, COLUMN_COUNT, &reader->table, diagnostics)) {
        return false;
    }
    int *at = reader->table.positions;
    at[ID] = at[KEY] != SHEET_NO_COLUMN && at[TRANSLATION] == SHEET_NO_COLUMN ? at[KEY] : at[ID];
    if (at[TRANSLATION] != SHEET_NO_COLUMN) {
        LIST_PUSH(reader->arena, &reader->columns, (Column){at[TRANSLATION]});
        LIST_PUSH(reader->arena, &reader->languages,
                  language.length > 0 ? language : likely_language(reader, table));
    } else {
        find_language_columns(reader, table, catalog_language_tag(reader->arena, language));
    }
    if (reader->columns.count == 0) {
        Diagnostic *added = sheet_report(reader->table.sheet, reader->table.header, diagnostics,
                                         &exchange_unreadable, "no column holds a translation");
        diagnostics_set_fix(diagnostics, added,
                            "name it `translation`, or for its language, such as `" STR_FMT "`",
                            STR_ARG(language.length > 0 ? language : STR("de")));
    }
    return reader->columns.count > 0;
}

static const Sheet *open_table(Reader *reader, Intake *intake, Str bytes, const LineTable *table,
                               Str language) {
    *reader = (Reader){intake, intake->arena, intake->diagnostics};
    const Sheet *first = sheet_read_top(intake->arena, intake->path, bytes, intake->diagnostics);
    return first && find_columns(reader, first, table, language) ? first : NULL;
}

// Work is often split over tabs, by scene or by language. A tab that is not one of an export's may
// be anything, such as a glossary.
static void read_other_tab(Intake *intake, Sheet tab, const LineTable *table, Str language) {
    Reader reader = {intake, intake->arena, &(Diagnostics){.arena = intake->arena}};
    tab.next = NULL;
    if (!find_columns(&reader, &tab, table, language)) {
        return;
    }
    reader.diagnostics = intake->diagnostics;
    if (reader.table.positions[REVISION] != SHEET_NO_COLUMN) {
        sheet_visit_rows(&reader.table, read_row, &reader, reader.diagnostics);
        return;
    }
    Diagnostic *added = sheet_report(&tab, reader.table.header, reader.diagnostics, &unread_tab,
                                     "this tab seems to hold translations too, and is not read");
    diagnostics_set_fix(reader.diagnostics, added, "save it as a file of its own, and import that");
    intake->is_partly_read = true;
}

// ---- Code pages

// For a person to judge the reading by.
static Span first_foreign_letters(const Source *source) {
    Str text = source->text;
    size_t start = 0;
    while (start < text.length && (unsigned char)text.data[start] < 0x80) {
        start++;
    }
    size_t end = start;
    while (end < text.length && (unsigned char)text.data[end] >= 0x80) {
        end++;
    }
    return span_of(source, str_slice(text, start, end));
}

// The header is ASCII in every code page, so the first reading has told the languages.
static bool reopen_in_code_page(Reader *reader, Str bytes, const LineTable *table, Str language) {
    Diagnostics *diagnostics = reader->diagnostics;
    const char *name = code_page_guess(bytes, &reader->languages, table->source_language);
    Str text;
    Str error;
    if (!name || !charset_convert(reader->arena, bytes, str_from(name), &text, &error)) {
        Str languages =
            str_join(reader->arena, reader->languages.items, reader->languages.count, STR("`, `"));
        Diagnostic *added = diagnostics_add(
            diagnostics, &exchange_unreadable, first_foreign_letters(reader->table.sheet->source),
            "this file is not UTF-8, and its code page cannot be told from its language (`" STR_FMT
            "`)",
            STR_ARG(languages.length > 0 ? languages : table->source_language));
        diagnostics_set_fix(
            diagnostics, added,
            "save the original as .xlsx or \"CSV UTF-8\", or name the code page, as "
            "in `--encoding KOI8-R`");
        return false;
    }
    if (str_is(str_from(name), CODE_PAGE_WESTERN)) {
        return true;
    }
    if (!open_table(reader, reader->intake, text, table, language)) {
        return false;
    }
    Diagnostic *added = diagnostics_add(diagnostics, &guessed_code_page,
                                        first_foreign_letters(reader->table.sheet->source),
                                        "this file is not UTF-8, so it is read as %s", name);
    diagnostics_set_fix(diagnostics, added,
                        "if these letters are wrong, name the code page with `--encoding`");
    return true;
}

void exchange_read_sheet(Intake *intake, Str bytes, const LineTable *table, Str language) {
    Reader reader;
    const Sheet *first = open_table(&reader, intake, bytes, table, language);
    if (!first) {
        return;
    }
    const Source *source = reader.table.sheet->source;
    bool is_legacy = source && source->encoding.form == ENCODING_WINDOWS_1252;
    intake->is_narrow |= is_legacy || (source && !source->encoding.byte_order_mark &&
                                       first_foreign_letters(source).start == source->text.length);
    if (!is_legacy || reopen_in_code_page(&reader, bytes, table, language)) {
        sheet_visit_rows(&reader.table, read_row, &reader, intake->diagnostics);
    }
    for (const Sheet *tab = first; first->has_siblings && tab; tab = tab->next) {
        if (tab != reader.table.sheet) {
            read_other_tab(intake, *tab, table, language);
        }
    }
}
