// Sheets in memory: building one, and seeing through what spreadsheets do to its cells.
#include "lines/sheet_formats.h"

#include <ctype.h>

const DiagnosticKind sheet_unreadable = {"unreadable-sheet", SEVERITY_ERROR,
                                         "A CSV or XLSX file cannot be read as a table."};
const DiagnosticKind sheet_unwritable = {"unwritable-sheet", SEVERITY_ERROR,
                                         "A table cannot be written in the format asked for."};

void sheet_push_row(Sheet *sheet, SheetRow row) {
    sheet->rows =
        arena_grow(sheet->arena, sheet->rows, &sheet->capacity, sheet->count + 1, sizeof row);
    sheet->rows[sheet->count++] = row;
}

Str *sheet_add_row(Sheet *sheet) {
    Str *cells = ARENA_ARRAY(sheet->arena, Str, sheet->column_count);
    sheet_push_row(sheet, (SheetRow){.cells = cells,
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

const Str *sheet_cells_to_write(const Sheet *sheet, Arena *scratch, size_t index) {
    if (index < sheet->count) {
        return sheet->rows[index].cells;
    }
    if (index % SHEET_ROWS_BETWEEN_RESETS == 0) {
        arena_reset(scratch);
    }
    Str *cells = ARENA_ARRAY(scratch, Str, sheet->column_count);
    sheet->fill(sheet->context, scratch, index - sheet->count, cells);
    return cells;
}

bool sheet_write(const Sheet *sheet, SheetFormat format, Buffer *out, Diagnostics *diagnostics) {
    if (format == SHEET_XLSX) {
        return xlsx_write(sheet, out, diagnostics);
    }
    csv_write(sheet, format == SHEET_CSV, out);
    return true;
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
    Str tab = sheet->has_siblings
                  ? str_format(diagnostics->arena, "tab `" STR_FMT "`, ", STR_ARG(sheet->name))
                  : STR("");
    return diagnostics_add_for_file(diagnostics, kind, sheet->path, "%srow %u: %s", tab.data,
                                    row->number, message.data);
}

// ---- Cells

bool sheet_looks_like_formula(Str text) {
    do {
        text = str_trim_start(text);
    } while (str_take_prefix(&text, STR("'")));
    return text.length > 0 && str_find_char(STR("=+-@"), text.data[0]) != STR_NOT_FOUND;
}

Str sheet_cell(const SheetRow *row, int position) {
    if (position < 0 || (uint32_t)position >= row->count) {
        return (Str){0};
    }
    Str cell = row->cells[position];
    Str guarded = str_trim_start(cell);
    return str_take_prefix(&guarded, STR("'")) && sheet_looks_like_formula(guarded) ? guarded
                                                                                    : cell;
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
