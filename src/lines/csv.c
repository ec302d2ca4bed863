// Reads CSV as spreadsheets save it and people type it, and writes it as RFC 4180 has it.
#include "lines/sheet_formats.h"

enum { SAMPLE_ROWS = 100, SAMPLE_BYTES = 1 << 20 };

typedef struct CsvFile {
    SheetScanner scanner;
    Str rows;
    char separator;
} CsvFile;

typedef struct Scanner {
    Arena *arena;
    Str rest;
    char separator;
    StrList cells;
    const char *fault; // of the last row
} Scanner;

static bool ends_cell(const Scanner *scanner, char byte) {
    return byte == scanner->separator || byte == '\n' || byte == '\r';
}

static size_t bare_length(const Scanner *scanner, Str text) {
    size_t length = 0;
    while (length < text.length && !ends_cell(scanner, text.data[length])) {
        length++;
    }
    return length;
}

static Str skip_spaces(Str text) {
    while (str_take_prefix(&text, STR(" "))) {
    }
    return text;
}

// The offset of the quote that ends a cell's text, or STR_NOT_FOUND.
static size_t closing_quote(Str text, bool *doubled) {
    for (size_t at = 0;; at += 2) {
        size_t distance = str_find_char(str_skip(text, at), '"');
        if (distance == STR_NOT_FOUND) {
            return STR_NOT_FOUND;
        }
        at += distance;
        if (at + 1 == text.length || text.data[at + 1] != '"') {
            return at;
        }
        *doubled = true;
    }
}

static Str undouble_quotes(Arena *arena, Str text) {
    char *letters = ARENA_ARRAY(arena, char, text.length);
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        letters[length++] = text.data[i];
        i += text.data[i] == '"';
    }
    return (Str){letters, length};
}

static Str take_cell(Scanner *scanner) {
    Str inside = skip_spaces(scanner->rest);
    if (str_take_prefix(&inside, STR("\""))) {
        bool doubled = false;
        size_t end = closing_quote(inside, &doubled);
        Str text = str_slice(inside, 0, end);
        Str after = end == STR_NOT_FOUND ? inside : skip_spaces(str_skip(inside, end + 1));
        if (end != STR_NOT_FOUND && (after.length == 0 || ends_cell(scanner, after.data[0]))) {
            scanner->rest = after;
            return doubled ? undouble_quotes(scanner->arena, text) : text;
        }
        // `"Run," she said` stands as it is, so long as its quotes do not reach into another cell.
        if (end == STR_NOT_FOUND || bare_length(scanner, text) < text.length) {
            scanner->fault = "a cell opens with a double quote that is not closed at its end";
        }
    }
    Str cell = str_slice(scanner->rest, 0, bare_length(scanner, scanner->rest));
    scanner->rest = str_skip(scanner->rest, cell.length);
    return cell;
}

static void take_row(Scanner *scanner) {
    scanner->cells.count = 0;
    scanner->fault = NULL;
    do {
        Str cell = take_cell(scanner);
        LIST_PUSH(scanner->arena, &scanner->cells, cell);
        if (scanner->cells.count > SHEET_MAX_COLUMNS) {
            scanner->fault = "it has more cells than any spreadsheet allows";
        }
    } while (!scanner->fault && str_take_prefix(&scanner->rest, (Str){&scanner->separator, 1}));
    str_take_prefix(&scanner->rest, STR("\r"));
    str_take_prefix(&scanner->rest, STR("\n"));
}

// The right separator cuts the most rows into the same number of cells; of two that tie, the one
// that makes more cells.
static size_t score_separator(Arena *arena, Str text, char separator) {
    Scanner scanner = {
        .arena = arena, .rest = str_slice(text, 0, SAMPLE_BYTES), .separator = separator};
    size_t widths[SAMPLE_ROWS];
    size_t best = 0;
    for (size_t row = 0; row < SAMPLE_ROWS && scanner.rest.length > 0; row++) {
        take_row(&scanner);
        widths[row] = scanner.fault ? 0 : scanner.cells.count;
        size_t alike = 0;
        for (size_t i = 0; i <= row; i++) {
            alike += widths[i] == widths[row];
        }
        size_t score = alike * (SHEET_MAX_COLUMNS + 1) + widths[row];
        if (widths[row] > 1 && score > best) {
            best = score;
        }
    }
    return best;
}

// Excel's `sep=;` line, if there is one, is taken off the text.
static char take_separator(Arena *arena, Str *text) {
    Str rest = *text;
    Str line = {0};
    if (str_next_line(&rest, &line) && line.length == sizeof "sep=" &&
        str_equal_ignoring_case(str_slice(line, 0, line.length - 1), STR("sep="))) {
        *text = rest;
        return line.data[line.length - 1];
    }
    char chosen = ',';
    size_t best = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        size_t score = score_separator(arena, *text, *separator);
        if (score > best) {
            best = score;
            chosen = *separator;
        }
    }
    return chosen;
}

static bool scan(const Sheet *sheet, SheetVisitor *visit, void *context, Diagnostics *diagnostics) {
    const CsvFile *file = (const CsvFile *)sheet->scanner;
    Scanner scanner = {.arena = arena_create(), .rest = file->rows, .separator = file->separator};
    bool goes_on = true;
    for (uint32_t number = 1; goes_on && scanner.rest.length > 0; number++) {
        if (number % SHEET_ROWS_BETWEEN_RESETS == 0) {
            arena_reset(scanner.arena);
            scanner.cells = (StrList){0};
        }
        Str first_cell = str_slice(scanner.rest, 0, bare_length(&scanner, scanner.rest));
        take_row(&scanner);
        SheetRow row = {scanner.cells.items, (uint32_t)scanner.cells.count, number,
                        span_of(sheet->source, first_cell)};
        if (scanner.fault) {
            sheet_report(sheet, &row, diagnostics, &sheet_unreadable, "%s", scanner.fault);
        }
        goes_on = !scanner.fault && visit(context, &row);
    }
    arena_destroy(scanner.arena);
    return !scanner.fault;
}

Sheet *csv_open(Arena *arena, const char *path, Str bytes, Diagnostics *diagnostics) {
    if (bytes.length > SOURCE_SIZE_LIMIT) {
        diagnostics_add_for_file(diagnostics, &sheet_unreadable, path, "the file is over %zu MiB",
                                 SOURCE_SIZE_LIMIT >> 20);
        return NULL;
    }
    const Source *source = source_around(arena, path, bytes);
    source = source ? source : source_from_bytes(arena, path, bytes);
    if (!diagnostics_check_source(diagnostics, source)) {
        return NULL;
    }
    CsvFile *file = ARENA_NEW(arena, CsvFile);
    *file = (CsvFile){{scan}, source->text};
    file->separator = take_separator(arena, &file->rows);
    Sheet *sheet = ARENA_NEW(arena, Sheet);
    *sheet =
        (Sheet){.arena = arena, .path = source->path, .source = source, .scanner = &file->scanner};
    return sheet;
}

// Semicolons and tabs are quoted too, for the spreadsheets that split at them unasked.
static bool needs_quotes(Str text) {
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.data[i];
        if (byte == '"' || byte == ',' || byte == ';' || (unsigned char)byte < ' ') {
            return true;
        }
    }
    return str_trim(text).length < text.length;
}

static void write_cell(Buffer *out, Str text, bool guarded) {
    bool quoted = needs_quotes(text);
    buffer_add_repeated(out, '"', quoted);
    buffer_add_repeated(out, '\'', guarded);
    Str part;
    while (str_cut(text, '"', &part, &text)) {
        buffer_add(out, part);
        buffer_add_c(out, "\"\"");
    }
    buffer_add(out, part);
    buffer_add_repeated(out, '"', quoted);
}

void csv_write(const Sheet *sheet, bool for_people, Buffer *out) {
    // Without the mark, Excel reads UTF-8 as the local code page. Godot refuses a file that has it.
    if (for_people) {
        buffer_add_c(out, "\xEF\xBB\xBF");
    }
    Arena *scratch = arena_create();
    for (size_t i = 0; i < sheet->count + sheet->promised; i++) {
        const Str *cells = sheet_cells_to_write(sheet, scratch, i);
        for (size_t j = 0; j < sheet->column_count; j++) {
            if (j > 0) {
                buffer_add_char(out, ',');
            }
            if (cells[j].length > 0) {
                write_cell(out, cells[j], for_people && sheet_looks_like_formula(cells[j]));
            }
        }
        buffer_add_c(out, for_people ? "\r\n" : "\n");
        buffer_drain(out);
    }
    arena_destroy(scratch);
}
