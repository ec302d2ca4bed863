// Writes a sheet as an XLSX workbook that is ready to work in, with libxlsxwriter.
#include "base/files.h"
#include "base/unicode.h"
#include "lines/sheet_formats.h"

#include <xlsxwriter.h>

enum {
    DEFAULT_WIDTH = 14,
    HEADER_COLOUR = 0xE3E7EC,
    EDITABLE_COLOUR = 0xFFFBE6,
    CREATED = 946684800, // a fixed date, so that the same sheet gives the same bytes
};

// Every cell has the format "text", so that what is typed into it stays text as well.
static lxw_format *add_format(lxw_workbook *workbook, lxw_color_t colour) {
    lxw_format *format = workbook_add_format(workbook);
    format_set_num_format(format, "@");
    format_set_text_wrap(format);
    format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    if (colour) {
        format_set_bg_color(format, colour);
        format_set_border(format, LXW_BORDER_THIN);
        format_set_border_color(format, HEADER_COLOUR);
    }
    return format;
}

// Spells as a code what would otherwise change: a carriage return, text that looks like a code, and
// a leading `<r>`, which the library would copy into the file as XML.
static const char *spell_cell(Buffer *spelling, Str text) {
    buffer_truncate(spelling, 0);
    if (str_starts_with(str_trim_start(text), STR("'")) && sheet_looks_like_formula(text)) {
        buffer_add_char(spelling, '\'');
    }
    size_t start = 0;
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.data[i];
        if (byte == '\r' || (byte == '_' && str_starts_with(str_skip(text, i), STR("_x"))) ||
            (i == 0 && str_starts_with(text, STR("<r>")))) {
            buffer_add(spelling, str_slice(text, start, i));
            buffer_printf(spelling, "_x%04X_", (unsigned)byte);
            start = i + 1;
        }
    }
    buffer_add(spelling, str_skip(text, start));
    return buffer_str(spelling).data;
}

static lxw_error write_cell(lxw_worksheet *tab, size_t row, size_t column, Str text, bool as_number,
                            lxw_format *format, Buffer *spelling) {
    double number = 0;
    if (as_number && str_to_double(text, &number)) {
        return worksheet_write_number(tab, (lxw_row_t)row, (lxw_col_t)column, number, NULL);
    }
    if (text.length == 0) {
        return LXW_NO_ERROR;
    }
    return worksheet_write_string(tab, (lxw_row_t)row, (lxw_col_t)column,
                                  spell_cell(spelling, text), format);
}

// Each of these returns what went wrong, or nothing.

static Str write_row(lxw_worksheet *tab, const Sheet *sheet, size_t row, const Str *cells,
                     lxw_format *const formats[2], Buffer *spelling) {
    for (size_t i = 0; i < sheet->column_count; i++) {
        const SheetColumn *column = &sheet->columns[i];
        if (cells[i].length > SHEET_MAX_CELL_LENGTH &&
            unicode_count_utf16(cells[i]) > SHEET_MAX_CELL_LENGTH) {
            return str_format(spelling->arena, "row %zu has over %d characters under `%s`", row + 1,
                              SHEET_MAX_CELL_LENGTH, column->name);
        }
        lxw_error error =
            write_cell(tab, row, i, cells[i], column->numbers, formats[column->editable], spelling);
        if (error) {
            return str_from(lxw_strerror(error));
        }
    }
    return (Str){0};
}

static bool has_text(const Sheet *sheet, const Str *cells) {
    for (size_t i = 0; i < sheet->column_count; i++) {
        if (cells[i].length > 0) {
            return true;
        }
    }
    return false;
}

static Str fill(Arena *scratch, lxw_workbook *workbook, const Sheet *sheet, size_t *filled_rows) {
    size_t row_count = sheet->count + sheet->promised;
    const char *name = str_to_c(scratch, sheet->name);
    bool named = name[0] && workbook_validate_sheet_name(workbook, name) == LXW_NO_ERROR;
    lxw_worksheet *tab = workbook_add_worksheet(workbook, named ? name : NULL);
    if (!tab) {
        return str_from(lxw_strerror(LXW_ERROR_CREATING_TMPFILE));
    }
    lxw_format *header = add_format(workbook, HEADER_COLOUR);
    lxw_format *formats[] = {add_format(workbook, 0), add_format(workbook, EDITABLE_COLOUR)};
    format_set_bold(header);
    for (size_t i = 0; i < sheet->column_count; i++) {
        const SheetColumn *column = &sheet->columns[i];
        worksheet_set_column(tab, (lxw_col_t)i, (lxw_col_t)i,
                             column->width ? column->width : DEFAULT_WIDTH,
                             formats[column->editable]);
    }
    worksheet_freeze_panes(tab, 1, 1);
    worksheet_autofilter(tab, 0, 0, (lxw_row_t)row_count - 1, (lxw_col_t)(sheet->column_count - 1));
    Buffer spelling = {.arena = scratch};
    Arena *rows = arena_create_child(scratch);
    Str error = {0};
    for (size_t i = 0; i < row_count && error.length == 0; i++) {
        const Str *cells = sheet_cells_to_write(sheet, rows, i);
        *filled_rows += has_text(sheet, cells);
        error = write_row(tab, sheet, i, cells, i == 0 ? (lxw_format *[]){header, header} : formats,
                          &spelling);
    }
    return error;
}

typedef struct Relay {
    Drain drain;
    Buffer *out;
} Relay;

static void relay(Drain *drain, Str bytes) {
    Buffer *out = ((Relay *)drain)->out;
    buffer_add(out, bytes);
    buffer_drain(out);
}

// The library writes only to a file.
static Str write_through_file(Arena *scratch, const Sheet *sheet, Buffer *out) {
    Str error = {0};
    const char *folder = files_make_temporary_folder(scratch, &error);
    if (!folder) {
        return error;
    }
    const char *path = path_join(scratch, folder, "sheet.xlsx");
    lxw_workbook_options options = {.constant_memory = LXW_TRUE,
                                    .tmpdir =
                                        arena_copy(scratch, folder, str_from(folder).length + 1)};
    lxw_workbook *workbook = workbook_new_opt(path, &options);
    if (!workbook) {
        arena_out_of_memory();
    }
    workbook_set_properties(workbook, &(lxw_doc_properties){.created = CREATED});
    size_t filled_rows = 0;
    error = fill(scratch, workbook, sheet, &filled_rows);
    lxw_error closed = workbook_close(workbook);
    error = error.length == 0 && closed ? str_from(lxw_strerror(closed)) : error;
    if (error.length == 0 && !xlsx_is_whole(path, filled_rows)) {
        error = str_format(scratch, "there is no room for it in %s, where it is put together",
                           path_folder(scratch, folder));
    }
    if (error.length == 0) {
        files_pour(scratch, path, &(Relay){{relay}, out}.drain, &error);
    }
    files_remove(scratch, folder, NULL);
    return error;
}

bool xlsx_write(const Sheet *sheet, Buffer *out, Diagnostics *diagnostics) {
    Arena *scratch = arena_create();
    bool fits = sheet->count + sheet->promised <= SHEET_MAX_ROWS &&
                sheet->column_count <= SHEET_MAX_COLUMNS;
    Str error = fits ? write_through_file(scratch, sheet, out)
                     : str_format(scratch, "it would have over %d rows or %d columns",
                                  SHEET_MAX_ROWS, SHEET_MAX_COLUMNS);
    bool written = error.length == 0;
    if (!written) {
        Diagnostic *added =
            diagnostics_add_for_file(diagnostics, &sheet_unwritable, NULL,
                                     "cannot write the workbook: " STR_FMT, STR_ARG(error));
        diagnostics_set_fix(diagnostics, added, "export it as CSV");
    }
    arena_destroy(scratch);
    return written;
}
