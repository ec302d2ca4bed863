// What sheet.c and the files for each format ask of each other.
#ifndef WILCO_LINES_SHEET_FORMATS_H
#define WILCO_LINES_SHEET_FORMATS_H

#include "lines/sheet.h"

extern const DiagnosticKind sheet_unreadable;
extern const DiagnosticKind sheet_unwritable;

// Adds a copy of the row and its list of cells, unless all of them are blank.
void sheet_keep_row(Sheet *sheet, SheetRow row);

// Whether, past any apostrophes, the text starts as a formula does. Such text is written with one
// more apostrophe, which sheet_cell takes off again.
bool sheet_looks_like_formula(Str text);

Sheet *csv_read(Arena *arena, const char *path, Str bytes, Diagnostics *diagnostics);
void csv_write(const Sheet *sheet, bool for_people, Buffer *out);

Sheet *xlsx_read(Arena *arena, const char *path, Str bytes, Diagnostics *diagnostics);
bool xlsx_write(const Sheet *sheet, Buffer *out, Diagnostics *diagnostics);

#endif
