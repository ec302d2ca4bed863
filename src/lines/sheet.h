// A spreadsheet as rows of text, read from and written to CSV and XLSX.
//
// Reading forgives what Excel, LibreOffice and Google Sheets do to a file: other separators and
// encodings, title rows, moved and added columns, empty rows, and ids turned into numbers. Writing
// keeps text as text: no cell becomes a formula, and each comes back as it was written.
#ifndef WILCO_LINES_SHEET_H
#define WILCO_LINES_SHEET_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/diagnostics.h"
#include "base/str.h"

enum {
    SHEET_MAX_ROWS = 1048576, // the limits of the XLSX format
    SHEET_MAX_COLUMNS = 16384,
    SHEET_MAX_CELL_LENGTH = 32767, // in characters
    SHEET_MAX_TITLE_ROWS = 50,     // how far down the header may be
    SHEET_MAX_UNPACKED_BYTES = 1 << 30,
    SHEET_NO_COLUMN = -1,
};

typedef enum SheetFormat {
    SHEET_CSV,        // for people: UTF-8 with a byte order mark, and `'` before `=`, `+`, `-`, `@`
    SHEET_CSV_ENGINE, // for programs: plain UTF-8, and every cell exactly as it is
    SHEET_XLSX,
} SheetFormat;

typedef struct SheetRow {
    Str *cells;
    uint32_t count;
    uint32_t number; // as a spreadsheet shows it, from 1
    Span span;       // in a CSV file; otherwise nowhere
} SheetRow;

// A column to write, or to look for.
typedef struct SheetColumn {
    const char *name;    // headers match whatever their case, spaces and punctuation
    const char *aliases; // other names that it is read by, as "key|line id", or NULL
    int width;           // in characters; 0 is the default
    bool required;       // a row is the header only if it has every required column
    bool editable;       // tinted, as the place to type
    bool numbers;        // written as numbers, to be summed; all else is text
} SheetColumn;

// Fills in the empty cells of a row. What it takes from `scratch` lasts until the row is written.
typedef void SheetFiller(const void *context, Arena *scratch, size_t index, Str *cells);

// Is shown a row that lasts only for the call. False stops the reading.
typedef bool SheetVisitor(void *context, const SheetRow *row);

typedef struct Sheet {
    Arena *arena;
    const char *path;
    Str name;           // of the tab
    struct Sheet *next; // the workbook's next tab
    SheetRow *rows;     // empty rows are left out
    size_t count, capacity;

    // Of a sheet being written:
    const SheetColumn *columns;
    size_t column_count;
    size_t promised; // rows after `rows`, which `fill` makes one at a time as they are written
    SheetFiller *fill;
    const void *context;

    // Of a sheet that was read:
    const Source *source; // of a CSV file; otherwise NULL
    bool has_siblings;    // so a message has to name its tab
    const struct SheetScanner *scanner;
} Sheet;

// ---- Writing

// A sheet whose first row is the columns' names. `columns` must outlive it.
Sheet *sheet_new(Arena *arena, Str name, const SheetColumn *columns, size_t column_count);

// Adds a row of empty cells, one for each column, to fill in. They must outlive the sheet.
Str *sheet_add_row(Sheet *sheet);

// Appends the file's bytes, and lets `out` drain. False, with an error, if the sheet is past the
// format's limits.
bool sheet_write(const Sheet *sheet, SheetFormat format, Buffer *out, Diagnostics *diagnostics);

// ---- Reading

// Reads CSV or XLSX, told apart by content, and gives the first tab.
// The bytes must outlive it. NULL, with an error, if it is neither.
Sheet *sheet_read(Arena *arena, const char *path, Str bytes, Diagnostics *diagnostics);

// The same, but it keeps only enough of each tab for sheet_find_table. See sheet_visit_rows.
Sheet *sheet_read_top(Arena *arena, const char *path, Str bytes, Diagnostics *diagnostics);

// The rows below a header.
typedef struct SheetTable {
    const Sheet *sheet;
    const SheetRow *header;
    const SheetRow *rows;
    size_t count;
    int *positions; // for each wanted column, where it is, or SHEET_NO_COLUMN
} SheetTable;

// Finds the row that names the most columns, near the top of any tab. False, with an error, if
// a required column is missing, one is there twice, or a row of a CSV file is split wrongly.
bool sheet_find_table(const Sheet *sheet, const SheetColumn *columns, size_t column_count,
                      SheetTable *table, Diagnostics *diagnostics);

// Reads all of a table's rows from its file, one at a time. False after an error.
bool sheet_visit_rows(const SheetTable *table, SheetVisitor *visit, void *context,
                      Diagnostics *diagnostics);

// The cell at that position, without the `'` that kept it from being a formula. Empty past the
// row's end or at SHEET_NO_COLUMN.
Str sheet_cell(const SheetRow *row, int position);

// Whether a cell shows a failed formula, such as `#NAME?`, in place of what was typed.
bool sheet_is_formula_error(Str cell);

// Reports something about a row, in a message that starts "row 12: ", or names its tab first.
Diagnostic *sheet_report(const Sheet *sheet, const SheetRow *row, Diagnostics *diagnostics,
                         const DiagnosticKind *kind, const char *format, ...) PRINTF_LIKE(5, 6);

// One spelling for a cell that holds a number, so that "02743", "2743.0", "2743,0" and "2.743E3"
// can be seen to be the same. Empty if it is not a number. lines_find_mangled uses it for ids.
Str sheet_number_key(Arena *arena, Str cell);

#endif
