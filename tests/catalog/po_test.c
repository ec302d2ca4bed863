// PO files: what is read from them, what a broken one costs, and that nothing is lost in writing.
#include "base/files.h"
#include "catalog/catalog.h"
#include "catalog/po.h"
#include "support/support.h"

#include <stdlib.h>

static Diagnostics diagnostics;

static Locale *read_bytes(Str bytes) {
    diagnostics = (Diagnostics){.arena = support_arena()};
    return catalog_read_locale(support_arena(), STR("de"), "de.po", bytes, &diagnostics);
}

static Locale *read_text(const char *text) {
    return read_bytes(str_from(text));
}

static Str text_of(const Locale *locale, const char *id) {
    const Translation *translation = catalog_translation(locale, str_from(id));
    return translation ? translation->text : STR("(none)");
}

static Str print(const Locale *locale) {
    Buffer out = {.arena = support_arena()};
    catalog_print_locale(locale, &out);
    return buffer_str(&out);
}

#define ENTRY(id, text) "msgctxt \"" id "\"\nmsgid \"Source\"\nmsgstr \"" text "\"\n"

static void wrapped_strings_and_escapes_are_joined(void **state) {
    (void)state;
    const Locale *locale =
        read_text("msgctxt \"a\"\r\nmsgid \"\"\r\n  \"One \"\r\n\"two\"\r\n"
                  "msgstr \"\\\"Eins\\\"\\t\"\r\n\"\\303\\244\\x41\\\\n\"\r\n" ENTRY("b", "Zwei"));
    assert_int_equal(diagnostics.count, 0);
    assert_str(catalog_translation(locale, STR("a"))->source, "One two");
    assert_str(text_of(locale, "a"), "\"Eins\"\täA\\n");
    assert_str(text_of(locale, "b"), "Zwei");
}

static void states_follow_the_source_and_the_fuzzy_flag(void **state) {
    (void)state;
    const Locale *locale =
        read_text(ENTRY("a", "Text") "#, c-format, fuzzy\n" ENTRY("b", "Text") ENTRY("c", ""));
    const Translation *a = catalog_translation(locale, STR("a"));
    assert_int_equal(catalog_translation_state(a, STR("Source")), TRANSLATION_APPROVED);
    assert_int_equal(catalog_translation_state(a, STR("Source!")), TRANSLATION_STALE);
    assert_int_equal(
        catalog_translation_state(catalog_translation(locale, STR("b")), STR("Source")),
        TRANSLATION_DRAFT);
    assert_int_equal(
        catalog_translation_state(catalog_translation(locale, STR("c")), STR("Source")),
        TRANSLATION_MISSING);
    assert_int_equal(catalog_translation_state(NULL, STR("Source")), TRANSLATION_MISSING);
}

static void a_broken_entry_costs_only_itself(void **state) {
    (void)state;
    static const char *const broken[][2] = {
        {ENTRY("x", "Er sagte \"nein\""), "ends the text early"},
        {"msgctxt \"x\"\nmsgid \"Source\"\nmsgstr \"offen\n", "no closing quote"},
        {"msgctxt \"x\"\nmsgid \"Source\"\n", "no `msgstr`"},
        {"msgctxt \"x\"\nmsgstr \"Text\"\n", "no `msgid`"},
        {ENTRY("x", "\\{"), "backslash"},
        {ENTRY("x", "\\377"), "UTF-8"},
        {ENTRY("x", "Eins") "msgstr \"Zwei\"\n", "two translations"},
        {"msgctxt \"x\"\nmsgid \"Source\"\nmsgstr „Text“\n", "straight quotes"},
        {"msgctxt \"x\"\nmsgid \"S\"\n<<<<<<< ours\nmsgstr \"A\"\n=======\nmsgstr \"B\"\n>>>>>>> "
         "theirs\n",
         "merge conflict"},
        {"msgid \"x\"\nmsgstr \"Text\"\n", "no `msgctxt`"},
        {"msgctxt \"x\"\nmsgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"c\"\nmsgstr[1] \"d\"\n",
         "plural forms"},
    };
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        Locale *locale =
            read_text(str_format(support_arena(), ENTRY("a", "Eins") "\n%s\n" ENTRY("b", "Zwei"),
                                 broken[i][0])
                          .data);
        assert_int_equal(diagnostics.warning_count, 1);
        assert_str_contains(
            str_concat(support_arena(), diagnostics.items[0]->message, diagnostics.items[0]->fix),
            broken[i][1]);
        assert_str(text_of(locale, "a"), "Eins");
        assert_str(text_of(locale, "x"), "(none)");
        assert_str(text_of(locale, "b"), "Zwei");
        locale->path = path_join(support_arena(), support_folder(), "de.po");
        assert_false(catalog_save_locale(locale, &diagnostics));
        assert_false(files_exists(locale->path));
    }
}

static void an_id_left_twice_by_a_merge_matters_only_if_the_two_differ(void **state) {
    (void)state;
    const Locale *locale =
        read_text(ENTRY("a", "") ENTRY("a", "Eins") ENTRY("a", "Eins") ENTRY("a", ""));
    assert_false(locale->damaged);
    assert_str(text_of(locale, "a"), "Eins");
    assert_true(read_text(ENTRY("a", "Eins") ENTRY("a", "Zwei"))->damaged);
}

static void the_charset_in_the_header_is_believed_unless_the_file_is_utf8(void **state) {
    (void)state;
#define LATIN_2 "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=ISO-8859-2\\n\"\n"
    assert_str(text_of(read_text(LATIN_2 ENTRY("a", "\xB3\xF3\x64\xBC")), "a"), "łódź");
    assert_str(text_of(read_text(LATIN_2 ENTRY("a", "łódź")), "a"), "łódź");
    assert_true(
        read_text("msgid \"\"\nmsgstr \"Content-Type: charset=nonesuch\"\n" ENTRY("a", "\xB3"))
            ->damaged);
}

static void a_newer_format_is_read_but_not_rewritten(void **state) {
    (void)state;
    const Locale *locale =
        read_text("msgid \"\"\nmsgstr \"X-Wilco-Format: 2\\n\"\n" ENTRY("a", "Eins"));
    assert_true(locale->damaged);
    assert_str(text_of(locale, "a"), "Eins");
}

static void writing_sorts_by_id_and_keeps_peoples_notes_but_no_dates(void **state) {
    (void)state;
    Str printed =
        print(read_text("# By Ute\nmsgid \"\"\nmsgstr \"PO-Revision-Date: 2020\\nLast-Translator: "
                        "Ute\\nX-Team: A\\n\"\n\n"
                        "#~ msgctxt \"a\"\n#~ msgid \"Old\"\n#~ msgstr \"Alt\"\n\n"
                        "# Du or Sie?\n#, no-wrap, fuzzy\n" ENTRY("c", "Drei") ENTRY("b", "Zwei")));
    assert_str_contains(printed, "# By Ute\nmsgid \"\"\n");
    assert_str_contains(printed, "\"PO-Revision-Date: \\n\"\n\"Last-Translator: Ute\\n\"\n");
    assert_str_contains(
        printed,
        "\"X-Team: A\\n\"\n\n" ENTRY("b", "Zwei") "\n# Du or Sie?\n#, fuzzy, no-wrap\n" ENTRY(
            "c", "Drei") "\n#~ msgctxt \"a\"\n#~ msgid \"Old\"\n#~ msgstr \"Alt\"\n");
    assert_str(print(read_bytes(printed)), printed.data);
}

static void any_text_comes_back_as_it_was_written(void **state) {
    (void)state;
    static const char *const parts[] = {"\"", "\\", "\n", "\r", "\t", "\1",
                                        "7",  "n",  "#",  " ",  "ж",  "msgid "};
    uint64_t seed = 1;
    Locale *locale = read_text("");
    for (int i = 0; i < 500; i++) {
        Buffer text = {.arena = support_arena()};
        for (uint32_t count = 1 + support_random(&seed, 8); count > 0; count--) {
            buffer_add_c(&text, parts[support_random(&seed, COUNT_OF(parts))]);
        }
        Translation *translation =
            catalog_add_translation(locale, str_format(support_arena(), "id%d", i));
        translation->source = translation->text = buffer_str(&text);
        translation->draft = i % 2;
        translation->obsolete = i % 3 == 0;
    }
    const Locale *again = read_bytes(print(locale));
    assert_int_equal(again->count, locale->count);
    for (size_t i = 0; i < locale->count; i++) {
        const Translation *before = locale->translations[i];
        const Translation *after = catalog_translation(again, before->id);
        assert_str(after->source, before->source.data);
        assert_str(after->text, before->text.data);
        assert_true(after->draft == before->draft && after->obsolete == before->obsolete);
    }
}

static void language_tags_have_one_spelling_and_cannot_be_paths(void **state) {
    (void)state;
    static const char *const tags[][2] = {
        {"DE", "de"},         {"pt_br", "pt-BR"}, {"zh-hant-tw", "zh-Hant-TW"},
        {"es-419", "es-419"}, {"", ""},           {"german", ""},
        {"../de", ""},        {"de-", ""},        {"de/x", ""}};
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        assert_str(catalog_language_tag(support_arena(), str_from(tags[i][0])), tags[i][1]);
    }
}

// Entries, then those with a context, with plurals, fuzzy, empty and obsolete.
static void count_entry(void *context, const PoEntry *entry) {
    int *counts = context;
    const bool is[] = {true, entry->has_context, entry->plural, entry->fuzzy,
                       entry->text.length == 0};
    for (size_t i = 0; i < COUNT_OF(is); i++) {
        counts[i] += is[i] && !entry->obsolete && !po_is_header(entry);
    }
    counts[COUNT_OF(is)] += entry->obsolete;
}

static Str count_public_file(const char *name) {
    static const DiagnosticKind kind = {"broken", SEVERITY_ERROR, ""};
    diagnostics = (Diagnostics){.arena = support_arena()};
    int counts[6] = {0};
    PoReading reading = {support_arena(), support_arena(), &kind,
                         &diagnostics,    count_entry,     counts};
    assert_true(po_read(&reading, name, support_read(getenv("WILCO_OUTSIDE"), name)));
    return str_format(support_arena(), "%d %d %d %d %d %d", counts[0], counts[1], counts[2],
                      counts[3], counts[4], counts[5]);
}

static void public_files_give_the_counts_that_gettext_does(void **state) {
    (void)state;
    if (!getenv("WILCO_OUTSIDE")) {
        skip();
    }
    assert_str(count_public_file("po/poedit-pl.po"), "731 19 15 0 0 0");
    assert_str(count_public_file("po/flex-ko-euckr.po"), "162 0 0 20 33 47");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(wrapped_strings_and_escapes_are_joined),
        TEST(states_follow_the_source_and_the_fuzzy_flag),
        TEST(a_broken_entry_costs_only_itself),
        TEST(an_id_left_twice_by_a_merge_matters_only_if_the_two_differ),
        TEST(the_charset_in_the_header_is_believed_unless_the_file_is_utf8),
        TEST(a_newer_format_is_read_but_not_rewritten),
        TEST(writing_sorts_by_id_and_keeps_peoples_notes_but_no_dates),
        TEST(any_text_comes_back_as_it_was_written),
        TEST(language_tags_have_one_spelling_and_cannot_be_paths),
        TEST(public_files_give_the_counts_that_gettext_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
