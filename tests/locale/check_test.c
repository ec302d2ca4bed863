// What `wilco locale check` finds in a translation, and what it lets pass.
#include "locale/story.h"

typedef struct Case {
    const char *source; // a line's text and tags
    const char *language;
    const char *translation;
    const char *codes;
} Case;

#define CANS "{n, plural, one {# can} other {# cans}}"

static const Case cases[] = {
    {"Hello, {A}.", "de", "Hallo, { A }.", ""},
    {"Hello, {A}.", "de", "Hallo.", "lost-placeholder"},
    {"Hello.", "de", "Hallo, {n}.", "extra-placeholder"},
    {"Hello, {A}.", "de", "Hallo, {B}.", "unusable-translation"},
    {"Hello, {A}.", "de", "Hallo, {A.", "unusable-translation"},
    {"Ready.", "ru", "{speaker.she, select, true {Готова} other {Готов}}.", ""},
    {"{n} left.", "de", "{n, plural, one {# Dose} other {# Dosen}}", ""},
    {CANS, "ja", "{n}缶", ""},
    {CANS, "de", "{n, plural, one {Dose} other {Dosen}}", "lost-placeholder"},
    {CANS, "de", "{n, plural, =1 {eine Dose} other {# Dosen}}", ""},
    {CANS, "fr", "{n, plural, =1 {une boîte} other {# boîtes}}", "missing-plural-form"},
    {CANS, "ru", "{n, plural, one {# банка} other {# банки}}", "missing-plural-form"},
    {CANS, "ru", "{n, plural, one {# банка} few {# банки} many {# банок} other {# банки}}", ""},
    {CANS, "de", "{n, plural, one {# Dose} few {# Dosen} other {# Dosen}}", "unused-plural-form"},
    {"No. {n}", "en-GB", "{n, selectordinal, one {#st} other {#th}}", "missing-plural-form"},
    {"<i>Go</i> [b]now[/b].", "de", "[b]Jetzt[/b] <i>los</i>.", ""},
    {"<i>Go</i>.", "de", "<i>Los.", "changed-markup"},
    {"<i>Go</i>.", "de", "</i>Los<i>.", "changed-markup"},
    {"Go.", "de", "Los<br>.", "changed-markup"},
    {"[Lie] 1 < 2 > 0 <cough cough>", "de", "[Lügen] 1 < 2 <hust hust>", ""},
    {"Go. #max:5", "de", "<i></i>", "changed-markup changed-markup"},
    {"<i>Go.</i> #max:5", "de", "<i>Lo\u0308sch</i>", ""},
    {"Go. #max:5", "de", "Lösche", "too-long"},
    {"Go on.", "de", "Go on.", "untranslated-copy"},
    {"Go on.", "en-GB", "Go on.", ""},
    {"A? {n}...", "de", "A? {n}...", ""},
};

static LineTable *story_with(const char *text) {
    return table_of(
        str_format(support_arena(),
                   "cast A\nfact n = 0\nfact any.she = false\nevent Go\non Go\n    A: %s #id:x\n",
                   text)
            .data,
        NULL);
}

static Str check(const LineTable *table, const Locale *locale) {
    Diagnostics diagnostics = {.arena = support_arena()};
    locale_check(table, locale, 0, &diagnostics);
    return codes_of(&diagnostics);
}

static Str check_translation(LineTable *table, const char *language, const char *text) {
    Locale *locale = catalog_add_locale(table->catalog, str_from(language));
    locale_set(locale, line_of(table, "x"), str_from(text), false);
    return check(table, locale);
}

static void each_mistake_has_its_code(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str codes =
            check_translation(story_with(cases[i].source), cases[i].language, cases[i].translation);
        if (!str_is(codes, cases[i].codes)) {
            fail_msg("\"%s\" gave \"%s\"", cases[i].translation, codes.data);
        }
    }
}

static void reading_speed_is_measured_against_the_recording(void **state) {
    (void)state;
    LineTable *table = story_with("Go.");
    const char *fifty = "12345678901234567890123456789012345678901234567890";
    assert_str(check_translation(table, "de", fifty), "");
    Take take = {.id = STR("x"), .file = STR("x.flac"), .milliseconds = 1999, .chosen = true};
    catalog_put_take(catalog_add_voice(table->catalog, STR("en"), STR("A")), take);
    assert_str(check_translation(table, "de", fifty), "too-fast");
    take.milliseconds = 2000;
    catalog_put_take(catalog_add_voice(table->catalog, STR("de"), STR("A")), take);
    assert_str(check_translation(table, "de", fifty), "");
}

static void a_choice_must_be_read_before_its_menu_closes(void **state) {
    (void)state;
    LineTable *table = table_of(
        "cast A [player]\nevent Go\non Go\n    * Run. #id:x\n    * [after 1s]\n        end\n",
        NULL);
    assert_str(check_translation(table, "de", "Lauf, so schnell du nur kannst."), "too-fast");
}

static void the_source_is_held_to_its_own_limits(void **state) {
    (void)state;
    assert_str(check(story_with("Too long. #max:5"), NULL), "too-long");
    assert_str(check(story_with("Fine. #max:five"), NULL), "bad-max-tag");
}

static void a_rewritten_source_is_stale_and_a_comment_allows_a_copy(void **state) {
    (void)state;
    LineTable *table = story_with("Taxi!");
    Locale *locale = catalog_add_locale(table->catalog, STR("de"));
    Translation *translation = locale_set(locale, line_of(table, "x"), STR("Taxi!"), false);
    translation->comments = STR("# allow: untranslated-copy");
    assert_str(check(table, locale), "");
    translation->source = STR("Cab!");
    assert_str(check(table, locale), "stale-source");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_mistake_has_its_code),
        TEST(reading_speed_is_measured_against_the_recording),
        TEST(a_choice_must_be_read_before_its_menu_closes),
        TEST(the_source_is_held_to_its_own_limits),
        TEST(a_rewritten_source_is_stale_and_a_comment_allows_a_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
