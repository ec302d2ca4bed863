// Reads a sheet of either format, and finds the table in it.
#include "base/unicode.h"
#include "lines/sheet_formats.h"

static Sheet *open_file(Arena *arena, const char *path, Str bytes, Diagnostics *diagnostics) {
    if (str_starts_with(bytes, STR("PK\3\4"))) {
        return xlsx_open(arena, path, bytes, diagnostics);
    }
    if (str_starts_with(bytes, STR("\xD0\xCF\x11\xE0"))) {
        Diagnostic *added =
            diagnostics_add_for_file(diagnostics, &sheet_unreadable, path,
                                     "this is an old .xls workbook, or has a password");
        diagnostics_set_fix(diagnostics, added, "save it as .xlsx, with no password");
        return NULL;
    }
    return csv_open(arena, path, bytes, diagnostics);
}

static bool is_blank_from(const SheetRow *row, size_t position) {
    while (position < row->count && str_trim(row->cells[position]).length == 0) {
        position++;
    }
    return position >= row->count;
}

static bool keep_row(void *context, const SheetRow *row) {
    Sheet *sheet = context;
    if (!is_blank_from(row, 0)) {
        SheetRow kept = *row;
        kept.cells = ARENA_ARRAY(sheet->arena, Str, row->count);
        for (size_t i = 0; i < row->count; i++) {
            kept.cells[i] = row->cells[i].length ? str_copy(sheet->arena, row->cells[i]) : STR("");
        }
        sheet_push_row(sheet, kept);
    }
    return true;
}

// As far down as the header may be, and one row of the table.
static bool keep_top_row(void *sheet, const SheetRow *row) {
    return keep_row(sheet, row) && ((Sheet *)sheet)->count <= SHEET_MAX_TITLE_ROWS + 1;
}

static Sheet *read_tabs(Sheet *first, SheetVisitor *keep, Diagnostics *diagnostics) {
    for (Sheet *tab = first; tab; tab = tab->next) {
        if (!tab->scanner->scan(tab, keep, tab, diagnostics)) {
            return NULL;
        }
    }
    return first;
}

Sheet *sheet_read(Arena *arena, const char *path, Str bytes, Diagnostics *diagnostics) {
    return read_tabs(open_file(arena, path, bytes, diagnostics), keep_row, diagnostics);
}

Sheet *sheet_read_top(Arena *arena, const char *path, Str bytes, Diagnostics *diagnostics) {
    return read_tabs(open_file(arena, path, bytes, diagnostics), keep_top_row, diagnostics);
}

// ---- Headers

// The next letter or digit in lower case, or 0 at the end.
static uint32_t next_letter(Str text, size_t *at) {
    while (*at < text.length) {
        uint32_t code_point = unicode_next(text, at);
        if (unicode_is_letter(code_point) || unicode_is_digit(code_point)) {
            return unicode_to_lower(code_point);
        }
    }
    return 0;
}

static bool same_heading(Str a, Str b) {
    size_t in_a = 0;
    size_t in_b = 0;
    uint32_t letter = 0;
    do {
        letter = next_letter(a, &in_a);
        if (letter != next_letter(b, &in_b)) {
            return false;
        }
    } while (letter != 0);
    return true;
}

static int find_heading(const SheetRow *row, Str name, int from) {
    for (int i = from; i < (int)row->count; i++) {
        if (same_heading(row->cells[i], name)) {
            return i;
        }
    }
    return SHEET_NO_COLUMN;
}

// Its own name wins over an alias, and an earlier alias over a later one.
static int find_column(const SheetRow *row, const SheetColumn *column) {
    int position = find_heading(row, str_from(column->name), 0);
    Str aliases = str_from(column->aliases);
    for (Str alias; position == SHEET_NO_COLUMN && str_next_field(&aliases, '|', &alias);) {
        position = find_heading(row, alias, 0);
    }
    return position;
}

// Spreadsheets pad a CSV header to the widest row, so a wider row was split by mistake.
static bool check_width(const SheetTable *table, const SheetRow *row, Diagnostics *diagnostics) {
    if (!table->sheet->source || is_blank_from(row, table->header->count)) {
        return true;
    }
    size_t used = row->count;
    while (str_trim(row->cells[used - 1]).length == 0) {
        used--;
    }
    Diagnostic *added =
        sheet_report(table->sheet, row, diagnostics, &sheet_unreadable,
                     "it has %zu cells, and the header has %u", used, table->header->count);
    diagnostics_set_fix(diagnostics, added,
                        "put text that holds the separator in \"double quotes\"");
    return false;
}

static bool check_table(const SheetTable *table, size_t column_count, Diagnostics *diagnostics) {
    const SheetRow *header = table->header;
    size_t errors = diagnostics->error_count;
    for (size_t i = 0; i < column_count; i++) {
        int position = table->positions[i];
        Str name = sheet_cell(header, position);
        if (position >= 0 && find_heading(header, name, position + 1) != SHEET_NO_COLUMN) {
            Diagnostic *added = sheet_report(table->sheet, header, diagnostics, &sheet_unreadable,
                                             "two columns are named `" STR_FMT "`", STR_ARG(name));
            diagnostics_set_fix(diagnostics, added, "rename the one that should not be read");
        }
    }
    for (size_t i = 0; i < table->count; i++) {
        check_width(table, &table->rows[i], diagnostics);
    }
    return diagnostics->error_count == errors;
}

// How many of the columns a row names, counting the required ones above all others.
static size_t score_header(const SheetRow *row, const SheetColumn *columns, size_t column_count) {
    size_t score = 0;
    for (size_t i = 0; i < column_count; i++) {
        if (find_column(row, &columns[i]) != SHEET_NO_COLUMN) {
            score += columns[i].required ? column_count : 1;
        }
    }
    return score;
}

bool sheet_find_table(const Sheet *sheet, const SheetColumn *columns, size_t column_count,
                      SheetTable *table, Diagnostics *diagnostics) {
    *table =
        (SheetTable){.sheet = sheet, .positions = ARENA_ARRAY(sheet->arena, int, column_count)};
    size_t best = 0;
    for (const Sheet *tab = sheet; tab; tab = tab->next) {
        for (size_t i = 0; i < tab->count && i <= SHEET_MAX_TITLE_ROWS; i++) {
            size_t score = score_header(&tab->rows[i], columns, column_count);
            if (score > best) {
                best = score;
                *table = (SheetTable){tab, &tab->rows[i], &tab->rows[i + 1], tab->count - i - 1,
                                      table->positions};
            }
        }
    }
    if (!table->header) {
        Diagnostic *added = diagnostics_add_for_file(
            diagnostics, &sheet_unreadable, sheet->path,
            sheet->count > 0 ? "no row near the top names the columns" : "the sheet is empty");
        diagnostics_set_fix(diagnostics, added, "it needs a header row, with a column named `%s`",
                            columns[0].name);
        return false;
    }
    for (size_t i = 0; i < column_count; i++) {
        table->positions[i] = find_column(table->header, &columns[i]);
        if (columns[i].required && table->positions[i] == SHEET_NO_COLUMN) {
            sheet_report(table->sheet, table->header, diagnostics, &sheet_unreadable,
                         "the header has no column named `%s`", columns[i].name);
            return false;
        }
    }
    return check_table(table, column_count, diagnostics);
}

// ---- Rows, one at a time

typedef struct Tour {
    const SheetTable *table;
    SheetVisitor *visit;
    void *context;
    Diagnostics *diagnostics;
} Tour;

static bool visit_table_row(void *context, const SheetRow *row) {
    const Tour *tour = context;
    if (row->number <= tour->table->header->number || is_blank_from(row, 0) ||
        !check_width(tour->table, row, tour->diagnostics)) {
        return true;
    }
    return tour->visit(tour->context, row);
}

bool sheet_visit_rows(const SheetTable *table, SheetVisitor *visit, void *context,
                      Diagnostics *diagnostics) {
    size_t errors = diagnostics->error_count;
    Tour tour = {table, visit, context, diagnostics};
    table->sheet->scanner->scan(table->sheet, visit_table_row, &tour, diagnostics);
    return diagnostics->error_count == errors;
}
