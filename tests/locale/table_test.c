// The line table: what is wired, who may speak a line, its neighbours, its words and its states.
#include "locale/story.h"

// The ids of the lines that a filter chooses; or its error, with the fix.
static Str select_ids(const LineTable *table, LineFilter filter) {
    Arena *arena = support_arena();
    Diagnostics diagnostics = {.arena = arena};
    LineList lines = {0};
    if (!lines_select(arena, table, &filter, &lines, &diagnostics)) {
        return str_join(arena, (Str[]){diagnostics.items[0]->message, diagnostics.items[0]->fix}, 2,
                        STR("; "));
    }
    Buffer ids = {.arena = arena};
    for (size_t i = 0; i < lines.count; i++) {
        if (lines.items[i]->piece->kind != PIECE_NAME) {
            buffer_printf(&ids, "%s" STR_FMT, ids.length > 0 ? " " : "",
                          STR_ARG(lines.items[i]->id));
        }
    }
    return buffer_str(&ids);
}

static Str in_state(const LineTable *table, const char *states) {
    return select_ids(table, (LineFilter){.states = str_from(states)});
}

static void a_line_is_wired_if_an_event_of_the_game_leads_to_it(void **state) {
    (void)state;
    const LineTable *table = table_of(
        "cast A [player]\nfact f = false\nevent Go\n"
        "on Go\n    raise Inner\n    call Called\n    if f\n        goto Talk.middle\n    else\n   "
        "     end\n    A: a #id:past_both\n"
        "on Inner\n    reuse reused\n    * a #id:choice\n        end\n    A: a #id:past_menu\n"
        "when f\n    A: a #id:watched\n"
        "conversation Called\n    * [once] a #id:spendable\n        return\n    A: a "
        "#id:past_spent\n"
        "conversation Talk [resume]\n    resumed\n        A: a #id:hook\n    A: a #id:top\n"
        "    node middle\n        A: a #id:middle\n    node apart\n        A: a #id:apart\n"
        "conversation Orphan\n    A: a #id:reused\n    A: a #id:orphan\n    raise Never\n"
        "on Never\n    A: a #id:never\n"
        "goal Day for A\n    story First\n        A: a #id:story\n    story Spare [aside]\n        "
        "A: a #id:aside\n"
        "    reaction Jump on Never\n        A: a #id:deaf\n    reaction Turn on Inner\n        A: "
        "a #id:reaction\n",
        NULL);
    assert_str(in_state(table, "wired"),
               "choice watched spendable past_spent hook middle reused story reaction");
    assert_str(in_state(table, "unwired"), "past_both past_menu top apart orphan never aside deaf");
}

static Str voices_of(const LineTable *table, const char *id) {
    const StrList *voices = line_of(table, id)->voices;
    return str_join(support_arena(), voices->items, voices->count, STR(" "));
}

static void a_line_has_a_voice_for_each_who_can_say_it(void **state) {
    (void)state;
    const LineTable *table =
        table_of("cast Nora [player]\ncast Abel [voice gruff]\nkind Robot\n"
                 "kind Tin [kind Robot, voice tin]\nkind Brass [kind Robot, voice brass]\nevent "
                 "Go\nevent Hit\n"
                 "on Go from Robot\n    role pal: Tin\n    sender: a #id:robots\n    pal: a "
                 "#id:role\n    Abel: a #id:cast\n"
                 "on Go if sender is Brass\n    sender: a #id:tested\n    goto Shared\n"
                 "on Go from Abel\n    raise Echo\n"
                 "on Echo\n    sender: a #id:raised\n    goto Shared\n"
                 "on Hit\n    sender: a #id:anyone\n    * [say] a #id:said\n    * b #id:shown\n"
                 "conversation Shared\n    sender: a #id:shared\n",
                 NULL);
    static const char *const expected[][2] = {{"robots", "tin brass"},
                                              {"role", "tin"},
                                              {"cast", "gruff"},
                                              {"tested", "brass"},
                                              {"raised", "gruff"},
                                              {"shared", "brass gruff"},
                                              {"anyone", "Nora gruff tin brass"},
                                              {"said", "Nora"},
                                              {"shown", ""}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_str(voices_of(table, expected[i][0]), expected[i][1]);
    }
}

static void neighbours_follow_the_flow_of_the_script(void **state) {
    (void)state;
    const LineTable *table = table_of("cast A [player]\nevent Go\nfact n = 0\n"
                                      "on Go\n    A: a #id:ask\n    set n = 1\n    * a #id:yes\n   "
                                      "     A: a #id:glad\n    * b #id:no\n        goto Bye\n"
                                      "    pick\n        A: a #id:one\n        A: b #id:two\n"
                                      "conversation Bye\n    A: a #id:bye\n",
                                      NULL);
    static const char *const expected[][3] = {{"", "ask", "yes"},     {"ask", "yes", "glad"},
                                              {"yes", "glad", "one"}, {"ask", "no", "bye"},
                                              {"no", "two", ""},      {"", "bye", ""}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const Line *line = line_of(table, expected[i][1]);
        assert_str(line->before ? line->before->id : STR(""), expected[i][0]);
        assert_str(line->after ? line->after->id : STR(""), expected[i][2]);
    }
}

static void words_are_counted_without_markup_and_in_one_case_only(void **state) {
    (void)state;
    const LineTable *table =
        table_of("cast A\nfact n = 0\nevent Go\non Go\n"
                 "    A: Don't <color=red> go </color> - wait—now. #id:a\n"
                 "    A: [Lie] {n, plural, one {# can} other {# old cans}} #id:b\n"
                 "    A: 火事だ OK #id:c\n",
                 NULL);
    assert_int_equal(line_of(table, "a")->words, 4);
    assert_int_equal(line_of(table, "b")->words, 4);
    assert_int_equal(line_of(table, "c")->words, 4);
}

static void record(LineTable *table, const char *voice, const char *id, const char *words,
                   bool scratch) {
    catalog_put_take(catalog_add_voice(table->catalog, STR("en"), str_from(voice)),
                     (Take){.id = str_from(id),
                            .file = STR("x.flac"),
                            .words = str_from(words),
                            .chosen = true,
                            .scratch = scratch});
}

static LineTable *half_done_story(void) {
    LineTable *table = table_of(
        "cast Abel\ncast Nora\nevent Go\non Go\n    call Smoke\n    sender: Both say it. #id:both\n"
        "conversation Smoke\n    Abel (dry): Café is shut. #id:a #mood:low\n    /// About the "
        "fire.\n    Nora: Two words #id:b\n"
        "    node late\n        Abel: Three words here. #id:c #mood:high\n",
        NULL);
    Locale *de = catalog_add_locale(table->catalog, STR("de"));
    locale_set(de, line_of(table, "a"), STR("Geschlossen."), false);
    locale_set(de, line_of(table, "b"), STR("Zwei"), true);
    locale_set(de, line_of(table, "c"), STR("Drei"), false)->source = STR("Three.");
    record(table, "Abel", "a", "Café is open.", false);
    record(table, "Nora", "b", "Two words", true);
    record(table, "Abel", "c", "Three words here.", false);
    record(table, "Abel", "both", "Both say it.", false);
    return table;
}

static void filters_choose_by_state(void **state) {
    (void)state;
    const LineTable *table = half_done_story();
    static const char *const expected[][2] = {
        {"written", "both a b c"},
        {"recorded", "a b c"},
        {"unrecorded", "both"},
        {"scratch", "b"},
        {"final", "c"},
        {"pickup", "both a b"},
        {"stale", "a c"},
        {"voice:stale", "a"},
        {"de:stale", "c"},
        {"missing", "both"},
        {"draft", "b"},
        {"approved", "a"},
        {"translated", "a c"},
        {"de:todo", "both b c"},
        {"todo, recorded", "b c"},
        {"wird", "there is no state `wird`; did you mean `wired`?"}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_str(in_state(table, expected[i][0]), expected[i][1]);
    }
    assert_str_contains(in_state(table, "fr:stale"), "no translation into `fr`");
}

static void filters_choose_by_text_speaker_section_and_tag(void **state) {
    (void)state;
    const LineTable *table = half_done_story();
    assert_str(select_ids(table, (LineFilter){.text = STR("CAFE")}), "a");
    assert_str(select_ids(table, (LineFilter){.text = STR("fire")}), "b");
    assert_str(select_ids(table, (LineFilter){.text = STR("drei")}), "c");
    assert_str(select_ids(table, (LineFilter){.speaker = STR("nora")}), "both b");
    assert_str(select_ids(table, (LineFilter){.section = STR("Smoke")}), "a b c");
    assert_str(
        select_ids(table, (LineFilter){.section = STR("Smoke.late"), .speaker = STR("Nora")}), "");
    assert_str(select_ids(table, (LineFilter){.tag = STR("mood")}), "a c");
    assert_str(select_ids(table, (LineFilter){.tag = STR("#mood:low")}), "a");
    assert_str(select_ids(table, (LineFilter){.section = STR("Smok")}),
               "there is no section `Smok`; did you mean `Smoke`?");
}

static void progress_sums_lines_and_words(void **state) {
    (void)state;
    const LineTable *table = half_done_story();
    LineList lines = {0};
    lines_select(support_arena(), table, &(LineFilter){.kind = STR("line")}, &lines, NULL);
    Progress progress = lines_progress(support_arena(), table, &lines, STR("en"));
    assert_int_equal(progress.total.written.words, 11);
    assert_int_equal(progress.sections.count, 2);
    const ProgressRow *smoke = &progress.sections.items[1];
    assert_str(smoke->name, "Smoke");
    assert_int_equal(smoke->written.lines, 3);
    assert_int_equal(smoke->wired.words, 5);
    assert_int_equal(smoke->recorded[RECORDING_SCRATCH].words, 2);
    const ProgressRow *abel = &progress.speakers.items[1];
    assert_str(abel->name, "Abel");
    assert_int_equal(abel->translated[0].states[TRANSLATION_STALE].words, 3);
}

static void ids_are_found_after_a_spreadsheet_made_numbers_of_them(void **state) {
    (void)state;
    const LineTable *table = table_of(
        "cast A\nevent Go\non Go\n    A: a #id:2743\n    A: b #id:0042\n    A: c #id:12e3\n"
        "    A: d #id:1.1\n    A: e #id:1.10\n    A: f #id:Mixed\n",
        NULL);
    LineFinder finder = {.arena = support_arena(), .table = table};
    static const char *const cases[][3] = {
        {"2743.0", "", "2743"},
        {"2.743E3", "", "2743"},
        {"2,743", "", "2743"},
        {" '2743 ", "", "2743"},
        {"42", "", "0042"},
        {"=\"0042\"", "", "0042"},
        {"1.20E+04", "", "12e3"},
        {"12000", "", "12e3"},
        {"1.1", "d", "1.1"},
        {"1.1", "e", "1.10"},
        {"MIXED", "", "Mixed"},
        {"1,1", "", "the id `1,1` was turned into a number, and could be `1.1` or `1.10`"},
        {"2.74E+03", "",
         "no line has the id `2.74E+03`; a spreadsheet may have rounded it, so format the column "
         "as text"},
        {"", "", "it has no id"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str cause = {0};
        const Line *line =
            lines_find_mangled(&finder, str_from(cases[i][0]), str_from(cases[i][1]), &cause);
        assert_str(line ? line->id : cause, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_line_is_wired_if_an_event_of_the_game_leads_to_it),
        TEST(a_line_has_a_voice_for_each_who_can_say_it),
        TEST(neighbours_follow_the_flow_of_the_script),
        TEST(words_are_counted_without_markup_and_in_one_case_only),
        TEST(filters_choose_by_state),
        TEST(filters_choose_by_text_speaker_section_and_tag),
        TEST(progress_sums_lines_and_words),
        TEST(ids_are_found_after_a_spreadsheet_made_numbers_of_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
