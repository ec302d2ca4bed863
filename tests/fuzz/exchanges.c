// Fuzzes the files that come back from translators and studios: PO, XLIFF, CSV and XLSX.
#include <string.h>
#include <zip.h>

#include "catalog/po.h"
#include "fuzz.h"
#include "lines/sheet.h"
#include "locale/codes.h"
#include "locale/exchange.h"

static StrList seeds_of(const char *first, const char *second) {
    StrList seeds = {0};
    LIST_PUSH(support_arena(), &seeds, str_from(first));
    LIST_PUSH(support_arena(), &seeds, str_from(second));
    return seeds;
}

StrList fuzz_prepare_po(const FuzzTarget *target) {
    (void)target;
    return seeds_of(
        "msgid \"\"\nmsgstr \"Language: de\\nContent-Type: text/plain; charset=UTF-8\\n\"\n\n"
        "#. speaker: Ann\n#, fuzzy\n#| msgid \"Hi\"\nmsgctxt \"a1\"\nmsgid \"Hello \"\n"
        "\"there\"\nmsgstr \"Hallo\\t\\x41\\101\"\n\n#~ msgid \"Old\"\n#~ msgstr \"Alt\"\n",
        "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=ISO-8859-1\\n\"\n\n"
        "msgid \"cat\"\nmsgid_plural \"cats\"\nmsgstr[0] \"K\xe4tzchen\"\nmsgstr[1] \"\"\n");
}

static void forget(Intake *intake, const Incoming *unit) {
    codes_find(intake->scratch, unit->text, NULL);
    arena_reset(intake->scratch);
}

bool fuzz_po(Arena *arena, Str input) {
    Diagnostics diagnostics = {.arena = arena};
    Buffer printed = {.arena = arena};
    exchange_read_po(&(Intake){arena, arena_create_child(arena), "de.po", &diagnostics, forget},
                     input);
    const Locale *locale = catalog_read_locale(arena, STR("de"), "de.po", input, &diagnostics);
    if (locale) {
        catalog_print_locale(locale, &printed);
    }
    return diagnostics.error_count == 0;
}

StrList fuzz_prepare_xliff(const FuzzTarget *target) {
    (void)target;
    return seeds_of(
        "<xliff version=\"1.2\"><file target-language=\"de\"><body><trans-unit id=\"a1\">"
        "<source>Hi <x id=\"1\" equiv-text=\"{n}\"/></source><target state=\"final\">Hallo "
        "<g id=\"2\">du</g></target><note>Warm</note></trans-unit></body></file></xliff>",
        "<xliff version=\"2.0\" trgLang=\"de\"><file id=\"f\"><unit id=\"a1\"><originalData>"
        "<data id=\"d\">{n}</data></originalData><segment "
        "state=\"final\"><source>Hi</source><target>"
        "<ph id=\"1\" dataRef=\"d\"/><pc id=\"2\">du</pc><cp hex=\"1\"/></target></segment></unit>"
        "</file></xliff>");
}

bool fuzz_xliff(Arena *arena, Str input) {
    Diagnostics diagnostics = {.arena = arena};
    exchange_read_xliff(&(Intake){arena, arena_create_child(arena), "de.xlf", &diagnostics, forget},
                        input);
    return diagnostics.error_count == 0;
}

StrList fuzz_prepare_csv(const FuzzTarget *target) {
    (void)target;
    return seeds_of("\xef\xbb\xbfid,text\r\na1,\"One, \"\"two\"\"\nthree\"\r\n2.743E3,'=x\r\n",
                    "sep=;\nMy lines\n\nText;ID\nHallo;2743,0\n");
}

bool fuzz_sheet(Arena *arena, Str input) {
    static const SheetColumn columns[] = {{.name = "id", .required = true}, {.name = "text"}};
    Diagnostics diagnostics = {.arena = arena};
    SheetTable table;
    const Sheet *sheet = sheet_read(arena, "lines", input, &diagnostics);
    if (!sheet || !sheet_find_table(sheet, columns, COUNT_OF(columns), &table, &diagnostics)) {
        return false;
    }
    for (size_t at = 0; at < table.count; at++) {
        sheet_number_key(arena, sheet_cell(&table.rows[at], table.positions[0]));
    }
    return true;
}

// A zip's own checksums would turn away nearly every input, so an input is the workbook's parts,
// separated by form feeds, and is zipped here.
StrList fuzz_prepare_xlsx(const FuzzTarget *target) {
    (void)target;
    static const char workbook[] =
        "<workbook xmlns:r=\"r\"><sheets><sheet name=\"A\" r:id=\"r1\"/></sheets></workbook>\f"
        "<Relationships><Relationship Id=\"r1\" Type=\"/worksheet\" "
        "Target=\"worksheets/sheet1.xml\"/>"
        "<Relationship Type=\"/sharedStrings\" Target=\"sharedStrings.xml\"/></Relationships>\f"
        "<sst><si><t>id</t></si><si><r><t>a_x0041_</t></r><rPh><t>x</t></rPh></si></sst>\f"
        "<worksheet><sheetData><row r=\"1\"><c r=\"A1\" t=\"s\"><v>0</v></c><c r=\"C1\" "
        "t=\"inlineStr\"><is><t>text</t></is></c></row><row><c><v>2.743E3</v></c><c "
        "t=\"s\"><v>1</v>"
        "</c><c t=\"b\"><f>1</f><v>1</v></c></row></sheetData></worksheet>";
    return seeds_of(workbook, workbook);
}

bool fuzz_xlsx(Arena *arena, Str input) {
    static const char *const parts[] = {"xl/workbook.xml", "xl/_rels/workbook.xml.rels",
                                        "xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"};
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *archive = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    zip_source_keep(memory);
    for (size_t at = 0; at < COUNT_OF(parts); at++) {
        Str part = STR("");
        str_next_field(&input, '\f', &part);
        zip_int64_t index = zip_file_add(archive, parts[at],
                                         zip_source_buffer(archive, part.data, part.length, 0), 0);
        zip_set_file_compression(archive, (zip_uint64_t)index, ZIP_CM_STORE, 0);
    }
    assert_int_equal(zip_close(archive), 0);
    zip_stat_t status;
    zip_source_stat(memory, &status);
    char *bytes = ARENA_ARRAY(arena, char, status.size);
    zip_source_open(memory);
    zip_source_read(memory, bytes, status.size);
    zip_source_close(memory);
    zip_source_free(memory);
    return fuzz_sheet(arena, (Str){bytes, status.size});
}
