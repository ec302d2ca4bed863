// Sending lines out and bringing them back, in every format, while the story moves on.
#include "base/files.h"
#include "locale/codes.h"
#include "locale/exchange.h"
#include "locale/story.h"

#include <iconv.h>
#include <stdlib.h>
#include <zip.h>

#define HEAD "cast A [player]\nevent Go\non Go\n"
#define SCRIPT HEAD "    A: One. #id:a\n    A: Two. #id:b\n"

static Diagnostics diagnostics;
static LineTable *table;
static Locale *de;

static void start(const char *script) {
    table = table_of(script, NULL);
    de = catalog_add_locale(table->catalog, STR("de"));
}

static void edit_story(const char *script) {
    table = table_of(script, table->catalog);
}

static Translation *set(const char *id, const char *text, bool draft) {
    return locale_set(de, line_of(table, id), str_from(text), draft);
}

static Str export(LocaleFormat format) {
    diagnostics = (Diagnostics){.arena = support_arena()};
    LineList lines = {0};
    Buffer out = {.arena = support_arena()};
    assert_true(lines_select(out.arena, table, &(LineFilter){0}, &lines, &diagnostics));
    assert_true(locale_export(table, &lines, &de, 1, format, &out, &diagnostics));
    return buffer_str(&out);
}

static Str edit(Str file, const char *from, const char *to) {
    assert_str_contains(file, from);
    return str_replace(support_arena(), file, str_from(from), str_from(to));
}

// Each change as "kind id", after "refused" if it was.
static Str import_with(Str file, ImportOptions options) {
    diagnostics = (Diagnostics){.arena = support_arena()};
    Import import =
        locale_plan_import(support_arena(), table, "returned", file, &options, &diagnostics);
    Buffer out = {.arena = support_arena()};
    buffer_add_c(&out, locale_apply_import(table, &import, &diagnostics) ? "" : "refused");
    for (size_t i = 0; i < import.changes.count; i++) {
        const Change *change = &import.changes.items[i];
        buffer_printf(&out, "%s%s " STR_FMT, out.length ? ", " : "",
                      locale_change_name(change->kind), STR_ARG(change->id));
    }
    return buffer_str(&out);
}

static Str import(Str file) {
    return import_with(file, (ImportOptions){0});
}

// "state text", as the PO file on disk has it.
static Str saved(const char *id) {
    const Locale *locale = catalog_locale(
        catalog_load(support_arena(), table->catalog->root, &diagnostics), STR("de"));
    const Line *line = line_of(table, id);
    const Translation *translation = catalog_translation(locale, line->id);
    return str_format(support_arena(), "%s " STR_FMT,
                      catalog_translation_state_name(lines_translation_state(line, locale)),
                      STR_ARG(translation ? translation->text : STR("")));
}

static const LocaleFormat text_formats[] = {LOCALE_PO, LOCALE_XLIFF_1_2, LOCALE_XLIFF_2_0,
                                            LOCALE_CSV};

static void every_kind_of_text_comes_back_from_every_format(void **state) {
    (void)state;
    const char *script =
        "phrase label = \"Score: \"\n" HEAD "    caption Talk #id:caption\n    A: =1+1 #id:007\n"
        "    * - \"No\"; <b>no</b> & no #id:choice\n";
    static const char *const texts[][2] = {{"label", "Punkte: "},
                                           {"caption", "@Reden"},
                                           {"007", "=2\\n\\{x\\}"},
                                           {"choice", "- „Nein“;\t<b>\"nein\"</b>, & _x0041_"},
                                           {"A.name", "+Ä"}};
    for (LocaleFormat format = 0; format < LOCALE_FORMAT_COUNT; format++) {
        start(script);
        for (size_t i = 0; i < COUNT_OF(texts); i++) {
            set(texts[i][0], texts[i][1], false);
        }
        Str file = export(format);
        assert_str(import(file), "");
        start(script);
        assert_str(import(file),
                   "added label, added caption, added 007, added choice, added A.name");
        for (size_t i = 0; i < COUNT_OF(texts); i++) {
            assert_str(saved(texts[i][0]),
                       str_format(support_arena(), "approved %s", texts[i][1]).data);
        }
    }
}

static void newer_work_is_kept_and_a_clash_is_refused(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(text_formats); i++) {
        start(SCRIPT);
        set("a", "Eins.", false);
        set("b", "Zwei.", false);
        Str file = edit(export(text_formats[i]), "Eins.", "Ihre Eins.");
        set("b", "Unsere Zwei.", false);
        assert_str(import(file), "reworded a, kept b");
        assert_str(saved("b"), "approved Unsere Zwei.");

        file = edit(edit(export(text_formats[i]), "Ihre Eins.", "Neue Eins."), "Unsere Zwei.",
                    "Ihre Zwei.");
        set("b", "Neuere Zwei.", false);
        assert_str(import(file), "refused, reworded a, conflict b");
        assert_str(catalog_translation(de, STR("a"))->text, "Ihre Eins.");
        assert_str(saved("a"), "approved Ihre Eins.");
        assert_str(import_with(file, (ImportOptions){.on_conflict = CONFLICT_KEEP}),
                   "reworded a, kept b");
        assert_str(import_with(file, (ImportOptions){.on_conflict = CONFLICT_OVERWRITE}),
                   "overwritten b");
        assert_str(saved("b"), "approved Ihre Zwei.");
    }
}

static void a_file_that_comes_back_untouched_changes_no_state(void **state) {
    (void)state;
    for (LocaleFormat format = 0; format <= LOCALE_XLSX; format++) {
        start(SCRIPT);
        set("a", "Eins.", true);
        set("b", "Zwei.", false)->source = STR("Too.");
        Str file = export(format);
        assert_str(import(file), "");
        set("a", "Eins.", false);
        set("b", "Zwei.", false);
        assert_str(import(file), "");
    }
}

static void a_translator_can_approve_what_is_stale_without_changing_it(void **state) {
    (void)state;
    static const char *const edits[][2] = {{"#, fuzzy\n", ""},
                                           {"needs-review-translation", "final"},
                                           {"initial", "final"},
                                           {",stale,", ",Approved,"}};
    for (size_t i = 0; i < COUNT_OF(text_formats); i++) {
        start(SCRIPT);
        set("b", "Zwei.", false)->source = STR("Too.");
        Str file = export(text_formats[i]);
        assert_str_contains(file, "Too.");
        assert_str(import(edit(file, edits[i][0], edits[i][1])), "state b");
        assert_str(saved("b"), "approved Zwei.");
    }
}

static void the_story_may_be_edited_while_a_file_is_out(void **state) {
    (void)state;
    start(SCRIPT);
    Str file = edit(edit(export(LOCALE_CSV), "One.,,", "One.,Eins.,"), "Two.,,missing",
                    "Two.,Zwei.,missing");
    edit_story(HEAD "    A: One! #id:a\n");
    assert_str(import(edit(file, "A: One.,Eins.,", "A: One.,,")), "added a, retired b");
    assert_str(codes_of(&diagnostics), "imported-as-stale skipped-translation");
    assert_str(saved("a"), "stale Eins.");
    edit_story(SCRIPT);
    assert_int_equal(locale_update(table, de, true).revived, 1);
    assert_str(saved("b"), "approved Zwei.");
}

static void with_no_revision_a_different_text_is_a_conflict(void **state) {
    (void)state;
    start(SCRIPT);
    set("a", "Eins.", false);
    assert_str(import(STR("keys,en,de\na,One.,Uno.\nb,Two.,Zwei.\n")),
               "refused, conflict a, added b");
    assert_str(import(STR("Key,Id,English(en),German(de)\na,17,One.,\nb,18,Two.,Zwei.\n")),
               "added b");
    assert_str(saved("a"), "approved Eins.");
}

static void a_bad_row_is_named_and_nothing_is_imported(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"c,Drei.,,", "row 3: no line has the id `c`"},
        {",Drei.,,", "row 3: it has no id"},
        {"a,Uno.,,", "row 3: `a` has another translation in row 2"},
        {"b,#NAME?,,",
         "row 3: the translation shows `#NAME?`: the spreadsheet took it for a formula"},
        {"b,Zwei.,okay,", "row 3: `okay` is not a state"},
        {"b,Zwei.,,r000000000000000000000000m", "row 3: this was not exported with the id `b`"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        start(SCRIPT);
        Str file = str_format(support_arena(), "id,de,state,revision\na,Eins.,,\n%s\n", rows[i][0]);
        assert_str(import(file), "refused, added a");
        assert_str(diagnostics.items[0]->message, rows[i][1]);
        assert_int_equal(de->count, 0);
        assert_false(files_exists(de->path));
    }
    assert_str(
        import_with(STR("id,de\na,Eins.\nc,Drei.\n"), (ImportOptions){.ignore_unknown = true}),
        "added a");
}

static void letters_lost_to_a_code_page_are_refused(void **state) {
    (void)state;
    start(SCRIPT);
    assert_str(import(STR("keys;pl\na;Dzi?kuj?.\n")), "refused");
    assert_str(import(STR("keys;ru\na;????.\n")), "refused");
    assert_str_contains(diagnostics.items[0]->message, "row 2: the letters");
    assert_str(import(STR("keys;de\na;Sch\xF6n.\nb;Wie??\n")), "added a, added b");
    assert_str(saved("a"), "approved Schön.");
}

static Str sheet_in(const char *code_page, const char *language, const char *text) {
    Str sheet =
        str_format(support_arena(), "id;translation;language\r\na;%s;%s\r\n", text, language);
    char *in = (char *)sheet.data;
    size_t room = sheet.length * 2;
    char *bytes = ARENA_ARRAY(support_arena(), char, room);
    char *out = bytes;
    iconv_t converter = iconv_open(code_page, "UTF-8");
    assert_int_equal(iconv(converter, &in, &sheet.length, &out, &room), 0);
    iconv_close(converter);
    return (Str){bytes, (size_t)(out - bytes)};
}

static void a_sheet_is_read_in_its_languages_code_page(void **state) {
    (void)state;
    static const char *const sheets[][3] = {
        {"Windows-1251", "ru", "Ещё дым — над хребтом.\\nСлышишь?"},
        {"Windows-1251", "sr", "Видим дим изнад гребена."},
        {"Windows-1250", "sr-Latn", "Čuješ li? Dim je još tu."},
        {"Windows-1250", "pl", "Dziękuję, widzę łódź."},
        {"Windows-1250", "cs", "Příští týden bude těžší."},
        {"Windows-1253", "el", "Βλέπω καπνό."},
        {"Windows-1254", "tr", "Sırtta duman gördüğüm doğru."},
        {"Windows-1255", "he", "אני רואה עשן"},
        {"Windows-1256", "ar", "أرى دخانا، هل تسمعني؟"},
        {"Windows-1257", "lt", "Ačiū, matau dūmus."},
        {"Windows-874", "th", "ฉันเห็นควัน"},
        {"CP932", "ja", "ポストの表に煙が見える。人々は？"}, // trail bytes that are `|` and `\`
        {"GBK", "zh-Hans", "我看见山脊上有烟。"},
        {"CP950", "zh-Hant-TW", "我看見山脊上有煙，許多。"},
        {"CP949", "ko", "능선에 연기가 보여요."},
        {"Macintosh", "de", "Schön, ich höre Geräusche."},
    };
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        start(SCRIPT);
        assert_str(import(sheet_in(sheets[i][0], sheets[i][1], sheets[i][2])), "added a");
        assert_str(lines_words(table, line_of(table, "a"), str_from(sheets[i][1])), sheets[i][2]);
        assert_str(codes_of(&diagnostics), "guessed-code-page");
        assert_str_contains(diagnostics.items[0]->message, sheets[i][0]);
    }
}

static void a_sheet_in_an_unusual_code_page_is_refused_until_it_is_named(void **state) {
    (void)state;
    static const char *const sheets[][3] = {
        {"KOI8-R", "ru", "Вижу дым над восточным хребтом, и он густеет."},
        {"CP866", "ru", "Вижу дым над хребтом."},
        {"MacCyrillic", "ru", "Я вижу дым. Где ты?"},
        {"EUC-JP", "ja", "あそこに煙が見える。"},
        {"GBK", "ja", "あそこに煙が見える。"},
        {"CP950", "zh", "我看見山上有一個人。"},
        {"Windows-1251", "de", "Вижу дым."},
    };
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        start(SCRIPT);
        Str file = sheet_in(sheets[i][0], sheets[i][1], sheets[i][2]);
        assert_str(import(file), "refused");
        assert_str_contains(diagnostics.items[0]->fix, "--encoding");
        assert_str(import_with(file, (ImportOptions){.encoding = str_from(sheets[i][0])}),
                   "added a");
        assert_str(lines_words(table, line_of(table, "a"), str_from(sheets[i][1])), sheets[i][2]);
    }
}

static void an_emptied_translation_stays_empty(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(text_formats); i++) {
        start(SCRIPT);
        set("b", "Zwei.", false);
        Translation *a = set("a", "Eins.", false);
        Str file = export(text_formats[i]);
        a->text = (Str){0}; // as in a PO editor
        assert_str(import(file), "kept a");
        assert_str(import(edit(file, "Eins.", "Uno.")), "refused, conflict a");
        assert_int_equal(a->text.length, 0);
        assert_str(import_with(file, (ImportOptions){.on_conflict = CONFLICT_OVERWRITE}),
                   "overwritten a");
        assert_str(saved("a"), "approved Eins.");

        start(SCRIPT);
        assert_str(import(file), "added a, added b");
        assert_str(codes_of(&diagnostics), "restored-translations");
    }
}

static void a_text_that_wilco_cleared_is_known_without_a_revision(void **state) {
    (void)state;
    start(SCRIPT);
    set("a", "Eins.", false);
    Str file = export(LOCALE_GODOT);
    set("a", "", false);
    locale_update(table, de, true);
    assert_str(import(file), "kept a");
    assert_str(import(edit(file, "Eins.", "Uno.")), "added a");
    assert_false(str_contains(support_read(table->catalog->root, "locale/de.po"), STR("emptied")));
}

static void what_people_wrote_in_a_po_file_outlasts_every_change(void **state) {
    (void)state;
    static const char *const kept[] = {
        "# Von Ute\n#   und Jan\n",
        "\"Plural-Forms: nplurals=2; plural=(n != 1);\\n\"\n",
        "# Du?\n#\n#   Oder Sie?\n#. section: Go\n",
        "#. TRANSLATORS: mine\n#: notes.txt:4\n#, no-wrap, read-only\n",
        "#, fuzzy\n#| msgid \"Too.\"\nmsgctxt \"b\"",
        "# Was war das?\n#~ msgctxt \"gone\"",
        "\n# Bis hier.\n"};
    start(SCRIPT);
    support_write(
        table->catalog->root, "locale/de.po",
        "# Von Ute\n#   und Jan\nmsgid \"\"\n"
        "msgstr \"Plural-Forms: nplurals=2; plural=(n != 1);\\n\"\n\n"
        "# Du?\n#\n#   Oder Sie?\n#. speaker: Old\n#. TRANSLATORS: mine\n#: notes.txt:4\n"
        "#, no-wrap\n#, read-only\nmsgctxt \"a\"\nmsgid \"One.\"\nmsgstr \"Eins.\"\n\n"
        "#, fuzzy\n#| msgid \"Too.\"\nmsgctxt \"b\"\nmsgid \"Two.\"\nmsgstr \"Zwo.\"\n\n"
        "# Was war das?\nmsgctxt \"gone\"\nmsgid \"Gone.\"\nmsgstr \"\"\n\n# Bis hier.\n");
    for (int change = 0; change < 3; change++) {
        table->catalog = catalog_load(support_arena(), table->catalog->root, &diagnostics);
        de = table->catalog->locales[0];
        if (change == 0) {
            locale_update(table, de, true);
        } else if (change == 1) {
            assert_str(import(edit(export(LOCALE_CSV), "Eins.", "Uno.")), "reworded a");
        } else {
            set("a", "Eins!", false);
        }
        assert_true(catalog_save_locale(de, &diagnostics));
        Str file = support_read(table->catalog->root, "locale/de.po");
        for (size_t i = 0; i < COUNT_OF(kept); i++) {
            assert_str_contains(file, kept[i]);
        }
        assert_false(str_contains(file, STR("Old")));
    }
}

static void a_returning_po_file_brings_its_flags_and_credits(void **state) {
    (void)state;
    start(SCRIPT);
    de->header = STR("Last-Translator: Ute\nLanguage-Team: Ours\n");
    set("a", "Eins.", false)->comments = STR("#, no-wrap");
    set("b", "Zwei.", false);
    Str file = edit(export(LOCALE_PO), "#, no-wrap\n", "#, no-wrap, checked\n");
    file = edit(edit(file, "Ute", "Jan"), "Ours", "Theirs\\nX-Tool: Any");
    file = str_concat(support_arena(), STR("# Von Jan\n"),
                      edit(file, "msgctxt \"b\"", "# Sicher?\nmsgctxt \"b\""));
    set("b", "Zwo.", false);
    assert_str(import(file), "comment a, kept b, comment b");
    assert_str(saved("b"), "approved Zwo.");
    file = support_read(table->catalog->root, "locale/de.po");
    assert_str_contains(file, "# Von Jan\nmsgid");
    assert_str_contains(file, "Last-Translator: Jan\\n\"\n\"Language-Team: Ours\\n");
    assert_str_contains(file, "\"X-Tool: Any\\n\"");
    assert_str_contains(file, "#, no-wrap, checked\n");
    assert_str_contains(file, "# Sicher?\n");
}

// A tab's XML, from rows such as "id,de;a,Eins.".
static Str tab_of(const char *rows) {
    Arena *arena = support_arena();
    Str cells = str_replace(arena, str_from(rows), STR(","), STR("</v></c><c t='str'><v>"));
    cells = str_replace(arena, cells, STR(";"), STR("</v></c></row><row><c t='str'><v>"));
    return str_format(arena, "<worksheet><row><c t='str'><v>%s</v></c></row></worksheet>",
                      cells.data);
}

static Str workbook_of(const char *first, const char *second) {
    const Str parts[][2] = {
        {STR("xl/workbook.xml"), STR("<w><sheet name='A' id='a'/><sheet name='B' id='b'/></w>")},
        {STR("xl/_rels/workbook.xml.rels"),
         STR("<r><Relationship Id='a' Type='/worksheet' Target='a'/>"
             "<Relationship Id='b' Type='/worksheet' Target='b'/></r>")},
        {STR("xl/a"), tab_of(first)},
        {STR("xl/b"), tab_of(second)}};
    const char *folder = support_folder();
    zip_t *zip = zip_open(path_join(support_arena(), folder, "book"), ZIP_CREATE, NULL);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        zip_file_add(zip, parts[i][0].data,
                     zip_source_buffer(zip, parts[i][1].data, parts[i][1].length, 0), 0);
    }
    assert_int_equal(zip_close(zip), 0);
    return support_read(folder, "book");
}

static void no_tab_of_translations_is_passed_over_in_silence(void **state) {
    (void)state;
    start(SCRIPT);
    assert_str(import(workbook_of("id,de,revision;a,Eins.", "id,de,revision;c,Drei.")),
               "refused, added a");
    assert_str(diagnostics.items[0]->message, "tab `B`, row 2: no line has the id `c`");
    assert_str(import(workbook_of("id,de,revision;a,Eins.", "id,de;b,Zwei.")), "added a");
    assert_str(codes_of(&diagnostics), "unread-tab");
    assert_str(import(workbook_of("id,de,revision;a,Eins.", "revision,de,id;,Zwei.,b")), "added b");
    assert_str(import(workbook_of("Read me", "id,de;a,Eins.")), "");
    assert_int_equal(diagnostics.count, 0);
}

static void a_long_sheet_is_read_past_its_top(void **state) {
    (void)state;
    Buffer script = {.arena = support_arena()};
    buffer_add_c(&script, HEAD);
    for (int i = 0; i < 300; i++) {
        buffer_printf(&script, "    A: \"Line\" %d. #id:k%d\n", i, i);
    }
    for (LocaleFormat format = 0; format < LOCALE_FORMAT_COUNT; format++) {
        start(script.data);
        for (size_t i = 0; i < table->count; i++) {
            locale_set(de, &table->lines[i], table->lines[i].text, false);
        }
        assert_true(catalog_save_locale(de, &diagnostics));
        Str before = support_read(table->catalog->root, "locale/de.po");
        Str file = export(format);
        start(script.data);
        import(file);
        assert_str(support_read(table->catalog->root, "locale/de.po"), before.data);
        if (format == LOCALE_GODOT) {
            assert_str(import(edit(file, "k299,", "k299,x,")), "refused");
            assert_str(diagnostics.items[0]->message,
                       "row 301: it has 4 cells, and the header has 3");
        }
    }
}

static void a_rename_carries_its_translations(void **state) {
    (void)state;
    start("phrase old = \"Text\"\ncast B\n" SCRIPT);
    set("old", "Alt", false);
    set("B.name", "Be", false);
    set("a", "Eins.", false);
    edit_story("phrase new = \"Text\" [was old]\ncast C \"B\" [was B]\n" HEAD
               "    A: One. #id:A\n");
    assert_int_equal(locale_update(table, de, true).retired, 0);
    assert_true(catalog_save_locale(de, &diagnostics));
    assert_str(saved("new"), "approved Alt");
    assert_str(saved("C.name"), "approved Be");
    assert_str(saved("A"), "approved Eins.");
}

static void a_failed_save_leaves_every_language_as_it_was(void **state) {
    (void)state;
    start(SCRIPT);
    catalog_add_locale(table->catalog, STR("ru"))->damaged = true;
    assert_str(import(STR("keys,de,ru\na,Eins.,Один.\n")), "refused, added a, added a");
    assert_int_equal(lines_translation_state(line_of(table, "a"), de), TRANSLATION_MISSING);
    assert_false(files_exists(de->path));
}

static void a_broken_translation_comes_in_as_a_draft(void **state) {
    (void)state;
    start(SCRIPT);
    Str file = STR("id,de\na,Eins {nobody}.\nb,\"Zwei\r\nZeilen. \"\n");
    assert_str(import(file), "added a, added b");
    assert_str(codes_of(&diagnostics), "imported-as-draft");
    assert_str(saved("a"), "draft Eins {nobody}.");
    assert_str(saved("b"), "approved Zwei\\nZeilen.");
    assert_str(import(file), "");
}

static void a_file_in_another_language_is_refused(void **state) {
    (void)state;
    start(SCRIPT);
    set("a", "Eins.", false);
    Str file = export(LOCALE_XLIFF_1_2);
    assert_str(import_with(file, (ImportOptions){.language = STR("ru")}), "refused");
    assert_str(import(edit(edit(file, "\"de\"", "\"de-DE\""), "Eins.", "Uno.")), "reworded a");
    assert_int_equal(table->catalog->locale_count, 1);
    assert_str(import(STR("id,translation\nb,Zwei.\n")), "refused");
    assert_str_contains(diagnostics.items[0]->message, "which language");
}

static void a_translators_comments_go_out_and_come_back(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(text_formats); i++) {
        start(SCRIPT);
        set("a", "Eins.", false)->comments = STR("# Du or Sie?");
        assert_str(import(edit(export(text_formats[i]), "Du or Sie?", "Du or Sie? Du.")),
                   "comment a");
        assert_str_contains(support_read(table->catalog->root, "locale/de.po"),
                            "\n# Du or Sie? Du.\n#. ");
    }
}

static void xliff_is_read_through_segments_and_inline_codes(void **state) {
    (void)state;
    start(SCRIPT);
    assert_str(
        import(STR(
            "<xliff version='1.2'><file target-language='de'><body><group>"
            "<trans-unit id='1' "
            "resname='a'><source>One.</source><seg-source><mrk>One.</mrk></seg-source><target>\n"
            "   <mrk mtype='seg'><bpt>&lt;i></bpt>Eins<ept>&lt;/i></ept>, <x "
            "equiv-text='{A}'/>.</mrk>\n  </target>"
            "<alt-trans><target>Uno.</target></alt-trans></trans-unit>"
            "<trans-unit id='b'><source>Two.</source><target state='new'>Two.</target></trans-unit>"
            "</group></body></file></xliff>")),
        "added a");
    assert_str(saved("a"), "approved <i>Eins</i>, {A}.");
    assert_str(import(STR("<xliff version='2.0' trgLang='de'><file><unit id='b'>"
                          "<originalData><data id='d'>{A}</data></originalData>"
                          "<segment><source>Tw</source><target><pc dispStart='[b]' "
                          "dispEnd='[/b]'>Zwei</pc></target></segment>"
                          "<ignorable><source>o</source></ignorable>"
                          "<segment state='initial'><source>.</source><target><ph dataRef='d'/><cp "
                          "hex='21'/></target></segment>"
                          "</unit></file></xliff>")),
               "added b");
    assert_str(saved("b"), "draft [b]Zwei[/b]o{A}!");
    assert_str(import(STR("<?xml version='1.0'?><!DOCTYPE x [<!ENTITY a 'b'>]><xliff/>")),
               "refused");
    assert_str_contains(diagnostics.items[0]->message, "entities");
}

#define MARKED                                                                                     \
    "fact n = 0\n" HEAD "    A: <i>{n}</i> \\{x\\} [Lie] {n, plural, other {# of {A}}}<br> "       \
    "#id:a\n"

static void xliff_protects_placeholders_and_markup(void **state) {
    (void)state;
    start(MARKED);
    set("a", "{A} <b><i>{n}</i>", false);
    Str file = export(LOCALE_XLIFF_1_2);
    assert_str_contains(file,
                        "<source><bpt id=\"1\">&lt;i&gt;</bpt><ph id=\"2\">{n}</ph>"
                        "<ept id=\"1\">&lt;/i&gt;</ept> \\{x\\} [Lie] {n, plural, other {# of "
                        "<ph id=\"4\">{A}</ph>}}<ph id=\"5\">&lt;br&gt;</ph></source>");
    assert_str_contains(file, "><ph id=\"4\">{A}</ph> <ph id=\"7\">&lt;b&gt;</ph><bpt id=\"1\">");
    file = export(LOCALE_XLIFF_2_0);
    assert_str_contains(file,
                        "<data id=\"d5\">&lt;br&gt;</data><data id=\"d7\">&lt;b&gt;</data></");
    assert_str_contains(file, "<target><ph id=\"4\" dataRef=\"d4\"/> <ph id=\"7\" dataRef=\"d7\"/>"
                              "<pc id=\"1\" dataRefStart=\"d1\" dataRefEnd=\"d3\">"
                              "<ph id=\"2\" dataRef=\"d2\"/></pc></target>");
}

static void a_bare_inline_element_stands_for_the_sources(void **state) {
    (void)state;
    static const char *const targets[] = {
        "<g id='1'><x id='2'/></g>", "<bx id='1'/><ph id='2'/><ex id='1'/>",
        "<pc id='1'><ph id='2'/></pc>", "<sc id='1'/>{n}<ec startRef='1'/>", "&lt;i>{n}&lt;/i>"};
    for (size_t i = 0; i < 2 * COUNT_OF(targets); i++) {
        start(MARKED);
        Str file = export(i % 2 ? LOCALE_XLIFF_2_0 : LOCALE_XLIFF_1_2);
        size_t end = str_find(file, STR("</target>"));
        file = str_format(support_arena(), "%.*s%s%s", (int)end, file.data, targets[i / 2],
                          file.data + end);
        assert_str(import(edit(file, targets[i / 2], "Da <x id='9'/>")), "added a");
        assert_str(saved("a"), "draft Da");
        assert_str_contains(diagnostics.items[0]->message, "inline tag");
        start(MARKED);
        assert_str(import(file), "added a");
        assert_str(saved("a"), "approved <i>{n}</i>");
    }
}

static void any_text_comes_back_through_inline_elements(void **state) {
    (void)state;
    static const char *const parts[] = {
        "{n}",  "{",  "}",  "<i>",          "</i>", "<b>", "</b>", "</>", "[", "[b]",
        "[/b]", "\\", "\"", "{n, plural, ", "ж",    "&",   "a {#", "(",   "<", "<color={n}>"};
    uint64_t seed = 3;
    start(MARKED);
    for (int i = 0; i < 400; i++) {
        Buffer text = {.arena = support_arena()};
        for (uint32_t count = 1 + support_random(&seed, i ? 9 : 2000); count > 0; count--) {
            buffer_add_c(&text, parts[support_random(&seed, COUNT_OF(parts))]);
        }
        set("a", text.data, false);
        assert_str(import(export(i % 2 ? LOCALE_XLIFF_2_0 : LOCALE_XLIFF_1_2)), "");
    }
}

static void a_note_added_in_a_tool_becomes_a_comment(void **state) {
    (void)state;
    start(SCRIPT);
    Str file = edit(export(LOCALE_XLIFF_1_2), "One.</source>", "One.</source><note>Du?</note>");
    assert_str(import(file), "comment a");
    assert_str_contains(catalog_translation(de, STR("a"))->comments, "# Du?\n#. ");
}

typedef LIST(Incoming) IncomingList;

typedef struct Collector {
    Intake intake;
    IncomingList *units;
} Collector;

static void collect(Intake *intake, const Incoming *unit) {
    LIST_PUSH(intake->arena, ((Collector *)intake)->units, *unit);
}

// Units, then those with a translation and those approved.
static Str count_public_file(const char *name, IncomingList *units) {
    diagnostics = (Diagnostics){.arena = support_arena()};
    *units = (IncomingList){0};
    Collector collector = {{support_arena(), support_arena(), name, &diagnostics, collect}, units};
    exchange_read_xliff(&collector.intake, support_read(getenv("WILCO_OUTSIDE"), name));
    assert_int_equal(diagnostics.count, 0);
    size_t translated = 0;
    size_t approved = 0;
    for (size_t i = 0; i < units->count; i++) {
        translated += units->items[i].text.length > 0;
        approved += units->items[i].verdict == VERDICT_APPROVED;
    }
    return str_format(support_arena(), "%zu %zu %zu", units->count, translated, approved);
}

static size_t count_codes(const IncomingList *units) {
    size_t count = 0;
    for (size_t i = 0; i < units->count; i++) {
        const Incoming *unit = &units->items[i];
        assert_false(unit->lost_code);
        count += codes_find(support_arena(), unit->source, NULL).count +
                 codes_find(support_arena(), unit->text, NULL).count;
    }
    return count;
}

static void public_xliff_files_give_their_counts(void **state) {
    (void)state;
    if (!getenv("WILCO_OUTSIDE")) {
        skip();
    }
    IncomingList units;
    assert_str(count_public_file("xliff12/dotnet-resources.de.xlf", &units), "36 17 17");
    // Eight of its fifteen targets are empty.
    assert_str(count_public_file("xliff12/trados-states.sdlxliff", &units), "31 7 0");
    assert_str(count_public_file("xliff20/angular-translated.xlf", &units), "25 25 25");
    // Each of its 20 `ph` stands for one code, and each of its 10 `pc` for two.
    assert_int_equal(count_codes(&units), 20 + 2 * 10);
    assert_str(count_public_file("xliff20/matecat-segmented.xlf", &units), "1 1 0");
    assert_int_equal(lines_count_words(units.items[0].text), 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_kind_of_text_comes_back_from_every_format),
        TEST(newer_work_is_kept_and_a_clash_is_refused),
        TEST(a_file_that_comes_back_untouched_changes_no_state),
        TEST(a_translator_can_approve_what_is_stale_without_changing_it),
        TEST(the_story_may_be_edited_while_a_file_is_out),
        TEST(with_no_revision_a_different_text_is_a_conflict),
        TEST(a_bad_row_is_named_and_nothing_is_imported),
        TEST(letters_lost_to_a_code_page_are_refused),
        TEST(a_sheet_is_read_in_its_languages_code_page),
        TEST(a_sheet_in_an_unusual_code_page_is_refused_until_it_is_named),
        TEST(an_emptied_translation_stays_empty),
        TEST(a_text_that_wilco_cleared_is_known_without_a_revision),
        TEST(what_people_wrote_in_a_po_file_outlasts_every_change),
        TEST(a_returning_po_file_brings_its_flags_and_credits),
        TEST(xliff_protects_placeholders_and_markup),
        TEST(a_bare_inline_element_stands_for_the_sources),
        TEST(any_text_comes_back_through_inline_elements),
        TEST(a_note_added_in_a_tool_becomes_a_comment),
        TEST(no_tab_of_translations_is_passed_over_in_silence),
        TEST(a_long_sheet_is_read_past_its_top),
        TEST(a_rename_carries_its_translations),
        TEST(a_failed_save_leaves_every_language_as_it_was),
        TEST(a_broken_translation_comes_in_as_a_draft),
        TEST(a_file_in_another_language_is_refused),
        TEST(a_translators_comments_go_out_and_come_back),
        TEST(xliff_is_read_through_segments_and_inline_codes),
        TEST(public_xliff_files_give_their_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
