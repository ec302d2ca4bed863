// What sheet.c and the files for each format ask of each other.
#ifndef WILCO_LINES_SHEET_FORMATS_H
#define WILCO_LINES_SHEET_FORMATS_H

#include "lines/sheet.h"

enum { SHEET_ROWS_BETWEEN_RESETS = 64 }; // of the scratch arena that their text is in

extern const DiagnosticKind sheet_unreadable;
extern const DiagnosticKind sheet_unwritable;

// How a tab's rows are read. Each format's own state starts with one of these.
typedef struct SheetScanner {
    // Shows each row from the top, blank ones too. False after an error.
    bool (*scan)(const Sheet *sheet, SheetVisitor *visit, void *context, Diagnostics *diagnostics);
} SheetScanner;

void sheet_push_row(Sheet *sheet, SheetRow row);

// The cells of a row that is being written, promised or not. They last until the next call.
const Str *sheet_cells_to_write(const Sheet *sheet, Arena *scratch, size_t index);

// Whether, past any apostrophes and spaces, the text starts as a formula does. Such text is written
// with one more apostrophe, which sheet_cell takes off again.
bool sheet_looks_like_formula(Str text);

// Opening gives tabs that have a scanner, and no rows yet.
Sheet *csv_open(Arena *arena, const char *path, Str bytes, Diagnostics *diagnostics);
void csv_write(const Sheet *sheet, bool for_people, Buffer *out);

Sheet *xlsx_open(Arena *arena, const char *path, Str bytes, Diagnostics *diagnostics);
bool xlsx_write(const Sheet *sheet, Buffer *out, Diagnostics *diagnostics);
// Whether a workbook that xlsx_write made has all of each part, and that many rows with cells.
bool xlsx_is_whole(const char *path, size_t rows);

#endif
