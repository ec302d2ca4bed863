// Sheets: the many ways that one table is saved, and that every text comes back from both formats.
#include "lines/sheet.h"
#include "support/support.h"

#include "base/files.h"
#include "base/unicode.h"

#include <zip.h>

static const SheetColumn columns[] = {{"id", "key", .required = true}, {"text", .required = true}};
static Diagnostics diagnostics;

// "id=text" for each row, parted by bars; or the first error.
static Str read_table(Str bytes) {
    Arena *arena = support_arena();
    diagnostics = (Diagnostics){.arena = arena};
    const Sheet *sheet = sheet_read(arena, "sheet", bytes, &diagnostics);
    SheetTable table;
    if (!sheet || !sheet_find_table(sheet, columns, COUNT_OF(columns), &table, &diagnostics)) {
        return diagnostics.items[0]->message;
    }
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < table.count; i++) {
        buffer_printf(&out, "%s" STR_FMT "=" STR_FMT, i ? "|" : "",
                      STR_ARG(sheet_cell(&table.rows[i], table.positions[0])),
                      STR_ARG(sheet_cell(&table.rows[i], table.positions[1])));
    }
    return buffer_str(&out);
}

static Str in_utf16(const char *text) {
    Buffer out = {.arena = support_arena()};
    buffer_add_u16(&out, 0xFEFF);
    for (size_t at = 0; text[at];) {
        buffer_add_u16(&out, (uint16_t)unicode_next(str_from(text), &at));
    }
    return buffer_str(&out);
}

static void a_table_reads_the_same_however_it_was_saved(void **state) {
    (void)state;
    static const char *const files[] = {
        "id,text\na,\"Ja, schön; so\"\nb,Nein\n",
        "\xEF\xBB\xBFid,text\r\na,\"Ja, schön; so\"\r\nb,Nein",
        "id,text\ra,\"Ja, sch\xF6n; so\"\rb,Nein\r",
        "id;text\na;\"Ja, schön; so\"\nb;Nein\n",
        "sep=;\nid;text\na;\"Ja, schön; so\"\nb;Nein\n",
        "id\ttext\na\tJa, schön; so\nb\tNein\n",
        "Lookout, second pass;\n;\nid;text\na;\"Ja, schön; so\"\n;\n\nb;Nein\n;\n",
        "Text\nid,text\na,\"Ja, schön; so\"\nb,Nein\n",
        "Done,TEXT , Id:\nx,\"Ja, schön; so\",a\n,Nein,b\n",
        "\"key\", \"text\"\n\"a\", \"Ja, schön; so\"\n\"b\", \"Nein\",,\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_str(read_table(str_from(files[i])), "a=Ja, schön; so|b=Nein");
    }
    assert_str(read_table(in_utf16(files[5])), "a=Ja, schön; so|b=Nein");
    assert_str(read_table(STR("id\ttext\na\t\"Run,\" she said\n")), "a=\"Run,\" she said");
}

static void a_table_that_cannot_be_read_names_the_row_and_cause(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"", "the sheet is empty"},
        {"a,Ja\n", "no row near the top names the columns"},
        {"Title\nid,words\n", "row 2: the header has no column named `text`"},
        {"id,text,Text\n", "row 1: two columns are named `text`"},
        {"id,text\na,\"x\ny\"\nb,Ja, gut\n", "row 3: it has 3 cells, and the header has 2"},
        {"id,text\na,\"Ja\nb,\"Nein\"\n",
         "row 2: a cell opens with a double quote that is not closed at its end"},
        {"\xD0\xCF\x11\xE0", "this is an old .xls workbook, or has a password"},
        {"PK\3\4 and no more",
         "this cannot be read as an XLSX workbook: it is damaged or cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_str(read_table(str_from(files[i][0])), files[i][1]);
    }
}

static void the_header_may_be_only_so_far_down(void **state) {
    (void)state;
    Buffer file = {.arena = support_arena()};
    for (int i = 0; i < SHEET_MAX_TITLE_ROWS; i++) {
        buffer_add_c(&file, "note,\n");
    }
    buffer_add_c(&file, "id,text\na,Ja\n");
    assert_str(read_table(buffer_str(&file)), "a=Ja");
    assert_str_contains(read_table(str_concat(file.arena, STR("note,\n"), buffer_str(&file))),
                        "no row");
}

static Str write_rows(const Str *texts, size_t count, SheetFormat format) {
    Sheet *sheet = sheet_new(support_arena(), STR("Tab"), columns, COUNT_OF(columns));
    for (size_t i = 0; i < count; i++) {
        Str *cells = sheet_add_row(sheet);
        cells[0] = STR("a");
        cells[1] = texts[i];
    }
    Buffer out = {.arena = support_arena()};
    diagnostics = (Diagnostics){.arena = support_arena()};
    return sheet_write(sheet, format, &out, &diagnostics) ? buffer_str(&out)
                                                          : diagnostics.items[0]->message;
}

static void no_cell_of_a_csv_file_starts_a_formula(void **state) {
    (void)state;
    const Str texts[] = {STR("=1+1"), STR("+1"), STR("- Ja"), STR("@you"), STR("'=1"), STR("'tis")};
    assert_str(
        write_rows(texts, COUNT_OF(texts), SHEET_CSV),
        "\xEF\xBB\xBFid,text\r\na,'=1+1\r\na,'+1\r\na,'- Ja\r\na,'@you\r\na,''=1\r\na,'tis\r\n");
    assert_str(write_rows(texts, 1, SHEET_CSV_ENGINE), "id,text\na,=1+1\n");
    assert_str(read_table(STR("id, text\na, '=1\n")), "a==1");
}

static void any_text_comes_back_from_both_formats(void **state) {
    (void)state;
    static const char *const parts[] = {"=",    "-",  "'",   "\"",      ",",      ";",  "\t",
                                        "\n",   "\r", " ",   "_x0041_", "_x005F", "_",  "<r>",
                                        "</r>", "&",  "007", "ж",       "😀",      "\1", "TRUE"};
    uint64_t seed = 7;
    Str texts[600];
    Buffer expected = {.arena = support_arena()};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Buffer text = {.arena = support_arena()};
        for (uint32_t count = support_random(&seed, 5); count > 0; count--) {
            buffer_add_c(&text, parts[support_random(&seed, COUNT_OF(parts))]);
        }
        texts[i] = i == 0 ? STR("<r>rich</r>") : buffer_str(&text);
        buffer_printf(&expected, "%sa=%s", i ? "|" : "", texts[i].data);
    }
    assert_str(read_table(write_rows(texts, COUNT_OF(texts), SHEET_CSV)), expected.data);
    assert_str(read_table(write_rows(texts, COUNT_OF(texts), SHEET_XLSX)), expected.data);
}

static void a_cell_too_long_for_a_workbook_is_refused(void **state) {
    (void)state;
    Buffer text = {.arena = support_arena()};
    for (int i = 0; i < SHEET_MAX_CELL_LENGTH; i++) {
        buffer_add_c(&text, "ж");
    }
    Str cell = buffer_str(&text);
    assert_int_equal(read_table(write_rows(&cell, 1, SHEET_XLSX)).length, cell.length + 2);
    cell = str_concat(text.arena, cell, STR("!"));
    assert_str_contains(write_rows(&cell, 1, SHEET_XLSX),
                        "row 2 has over 32767 characters under `text`");
}

// A workbook as Excel lays one out, with a cover before the tab that has these rows.
static Str workbook(const char *rows) {
    const char *const parts[][2] = {
        {"xl/workbook.xml", "<workbook><sheets><sheet name='Cover' r:id='r1'/><sheet name='Lines' "
                            "r:id='r2'/></sheets></workbook>"},
        {"xl/_rels/workbook.xml.rels",
         "<Relationships><Relationship Id='r2' Type='/worksheet' Target='/xl/b.xml'/>"
         "<Relationship Id='r1' Type='/worksheet' Target='a.xml'/><Relationship "
         "Type='/sharedStrings' Target='s.xml'/></Relationships>"},
        {"xl/s.xml",
         "<sst><si><t>id</t></si><si><t>text</t></si>"
         "<si><r><t>火</t></r><r><rPr><b/></rPr><t>事</t></r><rPh><t>カジ</t></rPh></si></sst>"},
        {"xl/a.xml",
         "<worksheet><row><c t='inlineStr'><is><t>Read me</t></is></c></row></worksheet>"},
        {"xl/b.xml", str_format(support_arena(),
                                "<x:worksheet><x:row r='3'><x:c r='B3' t='s'><x:v>0</x:v></x:c>"
                                "<x:c r='D3' t='s'><x:v>1</x:v></x:c></x:row>%s</x:worksheet>",
                                rows)
                         .data},
    };
    const char *folder = support_folder();
    zip_t *zip = zip_open(path_join(support_arena(), folder, "book"), ZIP_CREATE, NULL);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        zip_file_add(zip, parts[i][0],
                     zip_source_buffer(zip, parts[i][1], str_from(parts[i][1]).length, 0), 0);
    }
    assert_int_equal(zip_close(zip), 0);
    return support_read(folder, "book");
}

static void a_workbook_gives_what_its_cells_show(void **state) {
    (void)state;
    assert_str(read_table(workbook(
                   "<row><c r='B4'><v>1.1000000000000001</v></c><c r='D4' t='s'><v>2</v></c></row>"
                   "<row><c r='B5' t='b'><v>1</v></c><c r='D5' "
                   "t='str'><f>A1</f><v>a_x000D_</v></c></row>")),
               "1.1=火事|TRUE=a\r");
    assert_str(read_table(workbook("<row><c r='D4'><f>Wo?</f><v/></c></row>")), "==Wo?");
    assert_str_contains(read_table(workbook("<row><c t='s'><v>3</v></c></row>")), "does not have");
    assert_str_contains(read_table(workbook("<row><c r='XFE4'><v>1</v></c></row>")), "last column");
    assert_str(read_table(workbook("<row><c r='XFD4'><v>1</v></c></row>")), "=");
    assert_str_contains(read_table(workbook("<row>")), "mismatched tag");
}

static void numbers_have_one_key_however_they_are_shown(void **state) {
    (void)state;
    static const char *const same[] = {"2743",    "02743",     "2743.0",  "2743,00",
                                       "2.743E3", "2,743E+03", "27430e-1"};
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        assert_str(sheet_number_key(support_arena(), str_from(same[i])), "2743e0");
    }
    static const char *const others[] = {"",      "e5",  "12e",
                                         "1.2.3", "27a", "1e999999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_str(sheet_number_key(support_arena(), str_from(others[i])), "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_table_reads_the_same_however_it_was_saved),
        TEST(a_table_that_cannot_be_read_names_the_row_and_cause),
        TEST(the_header_may_be_only_so_far_down),
        TEST(no_cell_of_a_csv_file_starts_a_formula),
        TEST(any_text_comes_back_from_both_formats),
        TEST(a_cell_too_long_for_a_workbook_is_refused),
        TEST(a_workbook_gives_what_its_cells_show),
        TEST(numbers_have_one_key_however_they_are_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
