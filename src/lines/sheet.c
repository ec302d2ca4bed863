// Sheets in memory: building one, finding its header, and seeing through what spreadsheets do.
#include "base/unicode.h"
#include "lines/sheet_formats.h"

#include <ctype.h>

const DiagnosticKind sheet_unreadable = {"unreadable-sheet", SEVERITY_ERROR,
                                         "A CSV or XLSX file cannot be read as a table."};
const DiagnosticKind sheet_unwritable = {"unwritable-sheet", SEVERITY_ERROR,
                                         "A table cannot be written in the format asked for."};

static void push_row(Sheet *sheet, SheetRow row) {
    sheet->rows =
        arena_grow(sheet->arena, sheet->rows, &sheet->capacity, sheet->count + 1, sizeof row);
    sheet->rows[sheet->count++] = row;
}

void sheet_keep_row(Sheet *sheet, SheetRow row) {
    for (size_t i = 0; i < row.count; i++) {
        if (str_trim(row.cells[i]).length > 0) {
            row.cells = arena_copy(sheet->arena, row.cells, row.count * sizeof(Str));
            push_row(sheet, row);
            return;
        }
    }
}

Str *sheet_add_row(Sheet *sheet) {
    Str *cells = ARENA_ARRAY(sheet->arena, Str, sheet->column_count);
    push_row(sheet, (SheetRow){.cells = cells,
                               .count = (uint32_t)sheet->column_count,
                               .number = (uint32_t)sheet->count + 1});
    return cells;
}

Sheet *sheet_new(Arena *arena, Str name, const SheetColumn *columns, size_t column_count) {
    Sheet *sheet = ARENA_NEW(arena, Sheet);
    *sheet =
        (Sheet){.arena = arena, .name = name, .columns = columns, .column_count = column_count};
    Str *header = sheet_add_row(sheet);
    for (size_t i = 0; i < column_count; i++) {
        header[i] = str_from(columns[i].name);
    }
    return sheet;
}

bool sheet_write(const Sheet *sheet, SheetFormat format, Buffer *out, Diagnostics *diagnostics) {
    if (format == SHEET_XLSX) {
        return xlsx_write(sheet, out, diagnostics);
    }
    csv_write(sheet, format == SHEET_CSV, out);
    return true;
}

Sheet *sheet_read(Arena *arena, const char *path, Str bytes, Diagnostics *diagnostics) {
    if (str_starts_with(bytes, STR("PK\3\4"))) {
        return xlsx_read(arena, path, bytes, diagnostics);
    }
    if (str_starts_with(bytes, STR("\xD0\xCF\x11\xE0"))) {
        Diagnostic *added =
            diagnostics_add_for_file(diagnostics, &sheet_unreadable, path,
                                     "this is an old .xls workbook, or has a password");
        diagnostics_set_fix(diagnostics, added, "save it as .xlsx, with no password");
        return NULL;
    }
    return csv_read(arena, path, bytes, diagnostics);
}

Diagnostic *sheet_report(const Sheet *sheet, const SheetRow *row, Diagnostics *diagnostics,
                         const DiagnosticKind *kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str message = str_format_list(diagnostics->arena, format, arguments);
    va_end(arguments);
    if (row->span.source) {
        return diagnostics_add(diagnostics, kind, row->span, "row %u: %s", row->number,
                               message.data);
    }
    return diagnostics_add_for_file(diagnostics, kind, sheet->path, "row %u: %s", row->number,
                                    message.data);
}

// ---- Cells

bool sheet_looks_like_formula(Str text) {
    while (str_take_prefix(&text, STR("'"))) {
    }
    text = str_trim_start(text);
    return text.length > 0 && str_find_char(STR("=+-@"), text.data[0]) != STR_NOT_FOUND;
}

Str sheet_cell(const SheetRow *row, int position) {
    if (position < 0 || (uint32_t)position >= row->count) {
        return (Str){0};
    }
    Str cell = row->cells[position];
    if (sheet_looks_like_formula(cell)) {
        str_take_prefix(&cell, STR("'"));
    }
    return cell;
}

bool sheet_is_formula_error(Str cell) {
    static const char *const errors[] = {"#NAME?", "#VALUE!",   "#REF!",   "#N/A",    "#DIV/0!",
                                         "#NUM!",  "#NULL!",    "#ERROR!", "#SPILL!", "#WERT!",
                                         "#NOM?",  "#¿NOMBRE?", "#NOME?",  "#ИМЯ?"};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        if (str_is(cell, errors[i])) {
            return true;
        }
    }
    int64_t code = 0;
    return str_take_prefix(&cell, STR("Err:")) && str_to_int(cell, &code);
}

// The key is the significant digits and a power of ten, so that no digit is lost to rounding.
Str sheet_number_key(Arena *arena, Str cell) {
    enum { MOST_DIGITS = 64, LARGEST_POWER = 100000 };
    char digits[MOST_DIGITS];
    int count = 0;
    int64_t power = 0;
    bool negative = str_take_prefix(&cell, STR("-"));
    bool fraction = false;
    bool any = false;
    size_t at = 0;
    for (; at < cell.length && count < MOST_DIGITS; at++) {
        char byte = cell.data[at];
        if (isdigit((unsigned char)byte)) {
            digits[count] = byte;
            count += count > 0 || byte != '0';
            power -= fraction;
            any = true;
        } else if ((byte == '.' || byte == ',') && !fraction) {
            fraction = true;
        } else {
            break;
        }
    }
    Str rest = str_skip(cell, at);
    int64_t exponent = 0;
    if (str_take_prefix(&rest, STR("E")) || str_take_prefix(&rest, STR("e"))) {
        str_take_prefix(&rest, STR("+"));
        any &= str_to_int(rest, &exponent) && exponent < LARGEST_POWER && exponent > -LARGEST_POWER;
    } else {
        any &= rest.length == 0;
    }
    for (; count > 0 && digits[count - 1] == '0'; count--) {
        power++;
    }
    if (!any || count == 0) {
        return any ? STR("0") : (Str){0};
    }
    return str_format(arena, "%s%.*se%lld", negative ? "-" : "", count, digits,
                      (long long)power + exponent);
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
    // Spreadsheets pad a CSV header to the widest row, so a wider row was split by mistake.
    for (size_t i = 0; header->span.source && i < table->count; i++) {
        const SheetRow *row = &table->rows[i];
        size_t used = row->count;
        while (used > header->count && str_trim(row->cells[used - 1]).length == 0) {
            used--;
        }
        if (used > header->count) {
            Diagnostic *added =
                sheet_report(table->sheet, row, diagnostics, &sheet_unreadable,
                             "it has %zu cells, and the header has %u", used, header->count);
            diagnostics_set_fix(diagnostics, added,
                                "put text that holds the separator in \"double quotes\"");
        }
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
