// Reads the text of an XLSX workbook's cells: a zip of XML parts, streamed through expat.
#include "base/map.h"
#include "lines/sheet_formats.h"
#include "lines/xml_stream.h"

#include <ctype.h>
#include <stdlib.h>
#include <zip.h>

enum { READ_SIZE = 1 << 16, CODE_LENGTH = sizeof "_x000D_" - 1, LETTERS = 26 };

typedef struct Tab {
    Str name;
    Str relation;
} Tab;

typedef struct Workbook {
    Arena *arena;
    zip_t *zip;
    size_t spent; // bytes unpacked, and bytes of cells made
    const char *fault;
    LIST(Tab) tabs;
    Map targets; // from a relation's id to its part's name
    const char *strings_part;
    StrList strings;

    SheetVisitor *visit; // NULL but while a tab is read
    void *context;
    Arena *texts; // of the cells
    StrList cells;
    uint32_t row;
    size_t column;
    char type; // of the cell: 's' shared, 'b' bool, 'n' number, or 't' for any other
    Buffer value;
    Buffer formula;
    Buffer *sink;      // where the text being read goes; NULL if nowhere
    bool in_phonetics; // the reading aid above Japanese text, which is not part of it
} Workbook;

typedef struct TabScanner {
    SheetScanner scanner;
    Workbook *book;
    const char *part;
} TabScanner;

static const char seen_enough[] = ""; // a reason to stop that is no fault
static const char too_large[] = "it unpacks to more than 1 GiB";

// XLSX spells some characters as `_x000D_`.
static bool starts_with_code(Str text, uint32_t *code_point) {
    if (text.length < CODE_LENGTH || text.data[0] != '_' || text.data[1] != 'x' ||
        text.data[CODE_LENGTH - 1] != '_') {
        return false;
    }
    for (size_t i = 2; i < CODE_LENGTH - 1; i++) {
        if (!isxdigit((unsigned char)text.data[i])) {
            return false;
        }
    }
    *code_point = (uint32_t)strtoul(text.data + 2, NULL, 16);
    return true;
}

static Str take_text(Workbook *book, Arena *arena) {
    Str text = buffer_str(&book->value);
    if (!str_contains(text, STR("_x"))) {
        return text.length > 0 ? str_copy(arena, text) : (Str){0};
    }
    Buffer out = {.arena = arena};
    while (text.length > 0) {
        uint32_t code_point = 0;
        bool coded = starts_with_code(text, &code_point) && code_point != 0;
        if (coded) {
            buffer_add_code_point(&out, code_point);
        } else {
            buffer_add_char(&out, text.data[0]);
        }
        text = str_skip(text, coded ? CODE_LENGTH : 1);
    }
    return buffer_str(&out);
}

// ---- The list of tabs

static void open_workbook_element(XmlStream *xml, Str name, const char **attributes) {
    Workbook *book = xml->context;
    Arena *arena = book->arena;
    if (str_is(name, "sheet")) {
        LIST_PUSH(arena, &book->tabs,
                  (Tab){str_copy(arena, xml_stream_attribute(attributes, "name")),
                        str_copy(arena, xml_stream_attribute(attributes, "id"))});
    } else if (str_is(name, "Relationship")) {
        Str target = xml_stream_attribute(attributes, "Target");
        Str type = xml_stream_attribute(attributes, "Type");
        const char *part = str_take_prefix(&target, STR("/"))
                               ? str_to_c(arena, target)
                               : str_concat(arena, STR("xl/"), target).data;
        if (str_ends_with(type, STR("/sharedStrings"))) {
            book->strings_part = part;
        } else if (str_ends_with(type, STR("/worksheet"))) {
            map_put(&book->targets, str_copy(arena, xml_stream_attribute(attributes, "Id")), part);
        }
    }
}

// ---- Shared strings and cells

static void open_cell(XmlStream *xml, const char **attributes) {
    Workbook *book = xml->context;
    Str place = xml_stream_attribute(attributes, "r");
    Str type = xml_stream_attribute(attributes, "t");
    size_t column = 0;
    for (size_t i = 0;
         i < place.length && column <= SHEET_MAX_COLUMNS && isupper((unsigned char)place.data[i]);
         i++) {
        column = column * LETTERS + (size_t)(place.data[i] - 'A' + 1);
    }
    book->column = column > 0 ? column : book->column + 1;
    book->type = (char)(type.length == 1 ? type.data[0] : type.length == 0 ? 'n' : 't');
    if (book->column > SHEET_MAX_COLUMNS) {
        xml_stream_stop(xml, "a cell lies past the last column");
    }
}

static void open_element(XmlStream *xml, Str name, const char **attributes) {
    Workbook *book = xml->context;
    bool is_cell = str_is(name, "c");
    if (is_cell || str_is(name, "si")) {
        buffer_truncate(&book->value, 0);
        buffer_truncate(&book->formula, 0);
    }
    if (is_cell) {
        open_cell(xml, attributes);
    } else if (str_is(name, "v") || str_is(name, "t")) {
        book->sink = book->in_phonetics ? NULL : &book->value;
    } else if (str_is(name, "f")) {
        book->sink = &book->formula;
    } else if (str_is(name, "rPh")) {
        book->in_phonetics = true;
    } else if (str_is(name, "row")) {
        int64_t number = 0;
        bool numbered = str_to_int(xml_stream_attribute(attributes, "r"), &number);
        book->row = numbered ? (uint32_t)number : book->row + 1;
        book->cells.count = 0;
        book->column = 0;
    }
}

static void add_text(XmlStream *xml, Str text) {
    Workbook *book = xml->context;
    if (book->sink) {
        buffer_add(book->sink, text);
    }
}

static Str cell_text(XmlStream *xml) {
    enum { SHOWN_DIGITS = 15 };
    Workbook *book = xml->context;
    Str value = buffer_str(&book->value);
    int64_t index = 0;
    double number = 0;
    if (book->type == 's') {
        if (!str_to_int(value, &index) || index < 0 || (size_t)index >= book->strings.count) {
            xml_stream_stop(xml, "a cell refers to text that the workbook does not have");
            return (Str){0};
        }
        book->spent += book->strings.items[index].length;
        return book->strings.items[index];
    }
    if (book->type == 'b') {
        return str_is(value, "0") ? STR("FALSE") : STR("TRUE");
    }
    // Excel stores 1.1 as 1.1000000000000001, and shows fifteen digits of it.
    if (book->type == 'n' && value.length > SHOWN_DIGITS && str_to_double(value, &number)) {
        return str_format(book->texts, "%.15G", number);
    }
    return take_text(book, book->texts);
}

static void close_cell(XmlStream *xml) {
    Workbook *book = xml->context;
    // A formula that was never worked out is text that a program took for one.
    if (book->value.length == 0 && book->formula.length > 0 && book->type != 't') {
        buffer_printf(&book->value, "=%s", book->formula.data);
        book->type = 't';
    }
    if (book->value.length == 0 || book->column == 0) {
        return;
    }
    while (book->cells.count < book->column) {
        LIST_PUSH(book->arena, &book->cells, (Str){0});
        book->spent += sizeof(Str);
    }
    book->cells.items[book->column - 1] = cell_text(xml);
    if (book->spent > SHEET_MAX_UNPACKED_BYTES) {
        xml_stream_stop(xml, too_large);
    }
}

static void close_row(XmlStream *xml) {
    enum { SCRATCH_SIZE = 64 << 10 };
    Workbook *book = xml->context;
    SheetRow row = {book->cells.items, (uint32_t)book->cells.count, book->row};
    if (!book->visit(book->context, &row)) {
        xml_stream_stop(xml, seen_enough);
    }
    book->cells.count = 0;
    if (arena_size(book->texts) > SCRATCH_SIZE) {
        arena_reset(book->texts);
    }
}

static void close_element(XmlStream *xml, Str name) {
    Workbook *book = xml->context;
    book->sink = NULL;
    if (str_is(name, "c")) {
        close_cell(xml);
    } else if (str_is(name, "si")) {
        Str text = take_text(book, book->arena);
        LIST_PUSH(book->arena, &book->strings, text);
    } else if (str_is(name, "rPh")) {
        book->in_phonetics = false;
    } else if (str_is(name, "row") && book->visit) {
        close_row(xml);
    }
}

// ---- The zip

static void stream_part(Workbook *book, zip_file_t *file, XmlStream *xml) {
    Arena *scratch = arena_create();
    char *bytes = ARENA_ARRAY(scratch, char, READ_SIZE);
    xml_stream_begin(xml, scratch, false);
    for (zip_int64_t size = 1; size > 0 && !book->fault;) {
        size = zip_fread(file, bytes, READ_SIZE);
        if (size < 0) {
            book->fault = "its packed data is damaged";
        } else if ((book->spent += (size_t)size) > SHEET_MAX_UNPACKED_BYTES) {
            book->fault = too_large;
        } else if (!xml_stream_feed(xml, (Str){bytes, (size_t)size})) {
            book->fault = xml->fault;
        }
    }
    arena_destroy(scratch);
}

static void read_part(Workbook *book, const char *name, XmlStream xml) {
    zip_stat_t stat;
    if (book->fault) {
        return;
    }
    if (zip_stat(book->zip, name, ZIP_FL_NOCASE, &stat) == 0 &&
        stat.size > SHEET_MAX_UNPACKED_BYTES) {
        book->fault = too_large;
        return;
    }
    zip_file_t *file = zip_fopen(book->zip, name, ZIP_FL_NOCASE);
    if (!file) {
        book->fault = str_format(book->arena, "it has no `%s`", name).data;
        return;
    }
    xml.context = book;
    stream_part(book, file, &xml);
    zip_fclose(file);
}

static const XmlStream cell_reader = {
    .open = open_element, .close = close_element, .text = add_text};

static void report(const char *path, const char *fault, Diagnostics *diagnostics) {
    Diagnostic *added = diagnostics_add_for_file(
        diagnostics, &sheet_unreadable, path, "this cannot be read as an XLSX workbook: %s", fault);
    diagnostics_set_fix(diagnostics, added, "save it again as .xlsx or .csv");
}

static bool scan(const Sheet *sheet, SheetVisitor *visit, void *context, Diagnostics *diagnostics) {
    const TabScanner *tab = (const TabScanner *)sheet->scanner;
    Workbook *book = tab->book;
    book->visit = visit;
    book->context = context;
    book->row = 0;
    book->cells.count = 0;
    read_part(book, tab->part, cell_reader);
    book->fault = book->fault == seen_enough ? NULL : book->fault;
    if (book->fault) {
        report(sheet->path, book->fault, diagnostics);
    }
    return !book->fault;
}

static Sheet *list_tabs(Workbook *book, const char *path) {
    Arena *arena = book->arena;
    const XmlStream list = {.open = open_workbook_element};
    read_part(book, "xl/workbook.xml", list);
    read_part(book, "xl/_rels/workbook.xml.rels", list);
    if (book->strings_part) {
        read_part(book, book->strings_part, cell_reader);
    }
    Sheet *first = NULL;
    Sheet **link = &first;
    for (size_t i = 0; i < book->tabs.count; i++) {
        TabScanner tab = {{scan}, book, map_get(&book->targets, book->tabs.items[i].relation)};
        if (tab.part) {
            *link = ARENA_NEW(arena, Sheet);
            **link = (Sheet){.arena = arena,
                             .path = path,
                             .name = book->tabs.items[i].name,
                             .has_siblings = book->tabs.count > 1,
                             .scanner = arena_copy(arena, &tab, sizeof tab)};
            link = &(*link)->next;
        }
    }
    return first;
}

static void close_zip(void *zip) {
    zip_discard(zip);
}

Sheet *xlsx_open(Arena *arena, const char *path, Str bytes, Diagnostics *diagnostics) {
    zip_source_t *source = zip_source_buffer_create(bytes.data, bytes.length, 0, NULL);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!zip) {
        zip_source_free(source);
        report(path, "it is damaged or cut short", diagnostics);
        return NULL;
    }
    arena_defer(arena, close_zip, zip);
    Workbook *book = ARENA_NEW(arena, Workbook);
    *book = (Workbook){.arena = arena,
                       .zip = zip,
                       .texts = arena_create_child(arena),
                       .targets.arena = arena,
                       .value.arena = arena,
                       .formula.arena = arena};
    Sheet *sheet = list_tabs(book, path);
    if (book->fault || !sheet) {
        report(path, book->fault ? book->fault : "it has no tab of cells", diagnostics);
        return NULL;
    }
    return sheet;
}
