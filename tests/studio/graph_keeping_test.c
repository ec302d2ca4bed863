// Edits in the graph neither lose nor misplace anyone's work.
#include "client.h"

#include "base/files.h"
#include "studio/http/routes.h"

#define HEAD "cast Abel\nfact cans = 0\n\nconversation Smoke\n"
#define ASK "    Abel: What colour? #id:colour\n"
#define WHITE "    * White. #id:white\n"
#define JUMP "        goto camp\n"
#define CAMP "\n    node camp\n        Abel: Campers.\n"
#define SCRIPT HEAD ASK WHITE JUMP CAMP

static Answer post(int status, const char *path, const char *fields) {
    return expect(status, "POST", path, format("{`file`:`story.wilco`,%s}", fields));
}

static Answer change(int status, const char *fields) {
    return post(status, "/graph/edits", fields);
}

static const char *quoted(const char *text) {
    Buffer out = {.arena = support_arena()};
    buffer_add_json_string(&out, str_from(text));
    return out.data;
}

static Answer undo(int status, const char *file, Answer edited) {
    return expect(status, "POST", "/graph/edits",
                  format("{`action`:`patch`,`file`:`%s`,`patches`:%s}", file, at(edited, "undo")));
}

// The key of the first box's row at that index.
static const char *key_at(int index) {
    return at(get("/graph/conversations/Smoke"), format("boxes.0.row.rows.%d.key", index));
}

static Answer type(int status, const char *was, const char *script, const char *keep) {
    return change(status, format("`action`:`type`,`was`:%s,`script`:%s,`keep`:{%s}", quoted(was),
                                 quoted(script), keep));
}

static void conflicts_in_the_text_are_settled_one_by_one(void **state) {
    (void)state;
    const char *was = "cast A\ncast B\ncast C\ncast D\n";
    const char *mine = "cast A1\ncast B\ncast C1\ncast D1\n";
    client_start("cast A2\ncast B2\ncast C2\ncast D\n");
    Answer refused = type(409, was, mine, "");
    assert_string_equal(each(refused, "error.text_conflicts", "mine"), "cast A1\n|cast C1\n");
    assert_string_equal(each(refused, "error.text_conflicts", "theirs"), "cast A2\n|cast C2\n");
    const char *first = format("`%s`:`mine`", at(refused, "error.text_conflicts.0.id"));
    const char *all = format("%s,`%s`:`both`", first, at(refused, "error.text_conflicts.1.id"));
    assert_string_equal(each(type(409, was, mine, first), "error.text_conflicts", "line"), "3");

    // A choice does not cover what they wrote after it was made.
    change_on_disk("story.wilco", "cast A3\ncast B2\ncast C2\ncast D\n");
    assert_at(type(409, was, mine, all), "error.text_conflicts.0.theirs", "cast A3\n");
    change_on_disk("story.wilco", "cast A2\ncast B2\ncast C2\ncast D\n");
    type(200, was, mine, all);
    assert_file("story.wilco", "cast A1\ncast B2\ncast C2\ncast C1\ncast D1\n");
}

static void keeping_both_leaves_one_line_with_the_id(void **state) {
    (void)state;
    const char *mine = HEAD "    Abel: Mine. #id:colour\n";
    client_start(HEAD "    Abel: Theirs. #id:colour\n");
    type(200, HEAD ASK, mine,
         format("`%s`:`both`", at(type(409, HEAD ASK, mine, ""), "error.text_conflicts.0.id")));
    assert_file("story.wilco", HEAD "    Abel: Theirs. #id:colour\n    Abel: Mine.\n");
}

static void text_that_does_not_parse_comes_back_merged(void **state) {
    (void)state;
    client_start("cast Z\ncast A\ncast B\n");
    Answer refused = type(422, "cast A\ncast B\n", "cast A\ncast\n", "");
    assert_at(refused, "error.merged.script", "cast Z\ncast A\ncast\n");
    assert_at(refused, "error.problems.0.line", "3");
}

static void undoing_a_new_file_removes_it_unless_others_wrote_there(void **state) {
    (void)state;
    client_start(SCRIPT);
    Answer made = expect(200, "POST", "/graph/edits",
                         "{`action`:`insert`,`file`:`new.wilco`,`script`:`cast B`}");
    Answer undone = undo(200, "new.wilco", made);
    assert_false(files_exists(path_join(support_arena(), client.options.story, "new.wilco")));
    assert_string_equal(each(get("/graph"), "files", "name"), "story.wilco");
    made = undo(200, "new.wilco", undone);
    assert_file("new.wilco", "cast B\n");
    change_on_disk("new.wilco", "cast B\ncast C\n");
    undo(200, "new.wilco", made);
    assert_file("new.wilco", "cast C\n");
}

// ---- Twins, and rows that others have changed

#define YES "    Abel: Yes.\n"
#define NO "    Abel: No.\n"

static Answer trace(int status, const char *rows, int index) {
    return post(status, "/graph/traces",
                format("`box`:`Smoke`,`lines`:[`conversation Smoke`,%s],`index`:%d", rows, index));
}

static void an_edit_never_lands_on_a_twin(void **state) {
    (void)state;
    const char *seen = "`\\tAbel: Yes.`,`\\tAbel: No.`,`\\tAbel: Yes.`";
    client_start(HEAD YES NO YES);
    const char *first = format("`action`:`remove`,`keys`:[`%s`]", key_at(0));
    change_on_disk("story.wilco", HEAD NO YES);
    change(409, first);
    assert_at(trace(200, seen, 1), "place", "before");
    assert_at(trace(200, seen, 3), "row.key", key_at(1));
    assert_at(trace(200, seen, 3), "certain", "true");

    const char *only = format("`action`:`remove`,`keys`:[`%s`]", key_at(1));
    change_on_disk("story.wilco", HEAD YES NO YES);
    change(409, only);
    assert_at(trace(200, "`\\tAbel: No.`,`\\tAbel: Yes.`", 2), "row.key", key_at(2));

    change_on_disk("story.wilco", HEAD YES);
    assert_at(trace(200, "`\\tAbel: Yes.`,`\\tAbel: Yes.`", 1), "certain", "false");
}

static void a_row_is_traced_to_the_one_that_took_its_place(void **state) {
    (void)state;
    client_start(HEAD "    wait 1s\n    Abel: Halt!\n" NO);
    const char *seen = "`\\twait 1s`,`\\tAbel: Who is there?`,`\\tAbel: No.`";
    assert_at(trace(200, seen, 2), "row.script", "Abel: Halt!");
    assert_string_equal(each(trace(200, seen, 2), "newcomers", "script"), "Abel: Halt!");
    change_on_disk("story.wilco", "conversation Renamed\n    wait 1s\n" NO);
    Answer traced = trace(200, seen, 2);
    assert_at(traced, "box", "Renamed");
    assert_at(traced, "place", "after");
    assert_at(traced, "row.script", "wait 1s");
    change_on_disk("story.wilco", "conversation Other\n" NO);
    trace(404, seen, 2);
    trace(422, seen, 4);
}

static void changes_to_different_fields_of_a_line_merge(void **state) {
    (void)state;
    client_start(HEAD "    Abel [once]: Old. #id:a\n");
    change(200, "`action`:`change`,`key`:`#a`,`was`:`Abel: Old. #id:a`,`fields`:{`text`:`New.`}");
    assert_file("story.wilco", HEAD "    Abel [once]: New. #id:a\n");
    change(409, "`action`:`change`,`key`:`#a`,`was`:`Abel: Old. #id:a`,`fields`:{`text`:`Mine.`}");
}

// ---- What is typed

static void words_stay_words(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"So #blessed", "So \\#blessed"}, {"Mine #id:other", "Mine \\#id:other"},
        {"[once] more", "\\[once] more"}, {"C:\\new\\", "C:\\\\new\\"},
        {"Two\nlines", "Two\\nlines"},    {"{cans} \\{cans\\} #1", "{cans} \\{cans\\} #1"},
    };
    client_start(SCRIPT);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        change(200, format("`action`:`change`,`key`:`#white`,`fields`:{`text`:%s}",
                           quoted(cases[i][0])));
        assert_file("story.wilco", format(HEAD ASK "    * %s #id:white\n" JUMP CAMP, cases[i][1]));
        assert_at(get("/graph/conversations/Smoke"), "boxes.0.row.rows.1.fields.text", cases[i][0]);
    }
    const char *const refused[] = {"`direction`:`:)`", "`tags`:`id:x`", "`speaker`:`Abel (sad)`",
                                   "`test`:`cans > 1]: no`", "`text`:``"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        change(422, format("`action`:`change`,`key`:`#colour`,`fields`:{%s}", refused[i]));
    }
}

static void a_name_is_taken_as_typed_or_refused_with_one_that_would_do(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"Abel's fire, again?", "Abels_fire_again"}, {"2nd", "_2nd"}, {"time", "_time"}};
    client_start(SCRIPT "        goto Other\n\nconversation Other\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Answer refused =
            change(422, format("`action`:`rename`,`key`:`Smoke.camp`,`name`:`%s`", cases[i][0]));
        assert_at(refused, "error.suggestion", cases[i][1]);
    }
    change(422, "`action`:`rename`,`key`:`Smoke.camp`,`name`:`Other`");
    change(422, "`action`:`rename`,`key`:`Other`,`name`:`camp`");
    change(422, "`action`:`add_node`,`key`:`Smoke`,`name`:`camp`");
    change(422, "`action`:`link`,`key`:`#white`,`to`:`k3x9m2pq`");
    assert_at(
        change(200, "`action`:`rename`,`key`:`Smoke.camp`,`name`:` große  Zelte`,`trial`:true"),
        "keys.0", "Smoke.große_Zelte");
}

static void a_changed_heading_keeps_translations_and_uses(void **state) {
    (void)state;
    client_start("cast Abel\nevent A\nevent B\non A\n    Abel: Rain.\n    call Walk\ntask Walk\n");
    const char *id = id_of("Rain");
    expect(201, "POST", "/languages", "{`language`:`de`}");
    translate(200, id, "Regen.", "approved");
    change(200, format("`action`:`change`,`key`:`%s`,`script`:`on B`",
                       at(get("/graph/rules?event=A"), "rules.0.row.key")));
    change(200, "`action`:`change`,`key`:`Walk`,`script`:`task Stroll`");
    assert_file("story.wilco", format("cast Abel\nevent A\nevent B\non B\n    Abel: Rain. #id:%s\n"
                                      "    call Stroll\ntask Stroll\n",
                                      id));
}

static void a_heading_keeps_its_id_and_its_uses_whatever_is_typed(void **state) {
    (void)state;
    client_start(SCRIPT "on Ring [once, id ring]\n    goto Smoke\n");
    change(200, "`action`:`change`,`key`:`#ring`,`script`:`on Ring if cans > 0`");
    change(422, "`action`:`change`,`key`:`Smoke`,`script`:`conversation Fire [resume]`");
    assert_file("story.wilco", SCRIPT "on Ring if cans > 0 [id ring]\n    goto Smoke\n");
}

static void rows_go_only_where_they_can_stand(void **state) {
    (void)state;
    client_start(SCRIPT);
    change(200, "`action`:`insert`,`key`:`Smoke`,`script`:`exit`");
    change(200, "`action`:`insert`,`key`:`Smoke`,`script`:`hold cans = 1`");
    change(200, "`action`:`insert`,`key`:`Smoke`,`script`:`resumed`");
    change(422, format("`action`:`move`,`keys`:[`#colour`],`to`:`%s`,`place`:`before`", key_at(0)));
    change(422, "`action`:`move`,`keys`:[`#white`],`to`:`#colour`");
    change(422, "`action`:`link`,`key`:`#colour`,`to`:`Smoke.camp`");
    change(422, "`action`:`paste`,`key`:`Smoke.camp`,`script`:`conversation Fire`");
    change(422, "`action`:`insert`,`script`:`conversation Smoke`");
    assert_file("story.wilco",
                HEAD "    hold cans = 1\n    exit\n    resumed\n" ASK WHITE JUMP CAMP);
}

static void the_parts_of_an_action_keep_their_order(void **state) {
    (void)state;
    client_start("action Walk\n    then\n");
    const char *key = at(get("/graph/behaviour"), "actions.0.row.key");
    change(200, format("`action`:`insert`,`key`:`%s`,`script`:`until true`", key));
    assert_file("story.wilco", "action Walk\n    until true\n    then\n");
}

static void a_script_is_not_made_where_the_story_would_not_read_it(void **state) {
    (void)state;
    client_prepare(SCRIPT);
    support_write(client.options.story, "sequel/wilco.json", "{}");
    client_serve();
    expect(422, "POST", "/graph/edits",
           "{`file`:`sequel/a.wilco`,`action`:`insert`,`script`:`cast B`}");
    expect(200, "POST", "/graph/edits",
           "{`file`:`act/a.wilco`,`action`:`insert`,`script`:`cast B`}");
}

static void a_deleted_node_takes_its_links_but_not_the_comments_above_them(void **state) {
    (void)state;
    client_start(HEAD WHITE "        // Ask Bo about this.\n" JUMP CAMP);
    change(200, "`action`:`remove`,`keys`:[`Smoke.camp`]");
    assert_file("story.wilco", HEAD WHITE "        // Ask Bo about this.\n");
}

// ---- Carrying rows

static void rows_move_into_other_boxes_and_files(void **state) {
    (void)state;
    client_start(SCRIPT);
    change_on_disk("other.wilco", "conversation Other\n\tAbel: Well.\n");
    Answer moved = change(200, "`action`:`move`,`keys`:[`#colour`],`to`:`#white`");
    assert_file("story.wilco", HEAD WHITE "    " ASK JUMP CAMP);
    undo(200, "story.wilco", moved);
    moved = change(200, "`action`:`move`,`keys`:[`#white`,`#colour`],`to`:`Other`,"
                        "`to_file`:`other.wilco`");
    assert_at(moved, "keys.1", "#white");
    assert_file("other.wilco",
                "conversation Other\n\tAbel: Well.\n\tAbel: What colour? #id:colour\n"
                "\t* White. #id:white\n\t\tgoto Smoke.camp\n");
    undo(200, "story.wilco", moved);
    assert_file("story.wilco", SCRIPT);
    change(422, "`action`:`move`,`keys`:[`#white`],`to`:`#white`");
}

static void a_row_that_is_cut_and_pasted_keeps_its_translation_and_its_links(void **state) {
    (void)state;
    client_start(HEAD "    * White.\n" JUMP CAMP);
    const char *id = id_of("White");
    expect(201, "POST", "/languages", "{`language`:`de`}");
    translate(200, id, "Weiß.", "approved");
    const char *keys = format("`keys`:[`%s`]", key_at(0));
    const char *script = at(post(200, "/graph/copies", keys), "script");
    assert_string_equal(script, format("* White. #id:%s\n    goto Smoke.camp\n", id));
    change(200, format("`action`:`remove`,%s", keys));
    post(409, "/graph/copies", keys);
    change(200, format("`action`:`paste`,`key`:`Smoke.camp`,`script`:%s", quoted(script)));
    change(200, format("`action`:`paste`,`key`:`Smoke`,`script`:%s", quoted(script)));
    assert_file("story.wilco",
                format(HEAD "    * White.\n" JUMP CAMP "        * White. #id:%s\n    " JUMP, id));
}

static void a_row_is_not_deleted_with_more_than_was_seen(void **state) {
    (void)state;
    client_start(SCRIPT);
    Answer seen = get("/graph/conversations/Smoke");
    const char *const rows[] = {"boxes.0.row", "boxes.0.row.rows.1", "boxes.1.row"};
    const char *wishes[COUNT_OF(rows)];
    const char *theirs = HEAD ASK WHITE "        // Theirs.\n" JUMP CAMP "        Abel: Many.\n";
    change_on_disk("story.wilco", theirs);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *key = at(seen, format("%s.key", rows[i]));
        wishes[i] = format("`action`:`remove`,`keys`:[`%s`],`versions`:{`%s`:`%s`}", key, key,
                           at(seen, format("%s.version", rows[i])));
        change(409, wishes[i]);
    }
    assert_file("story.wilco", theirs);

    // What they change elsewhere is no obstacle.
    change_on_disk("story.wilco", HEAD WHITE JUMP "    * Black.\n" CAMP);
    change(200, wishes[1]);
    change(200, wishes[2]);
    assert_file("story.wilco", HEAD "    * Black.\n");
}

static void a_script_larger_than_other_bodies_can_be_typed_in(void **state) {
    (void)state;
    const char *was = format("// %0*d\n" SCRIPT, ROUTES_JSON_LIMIT / 2, 0);
    const char *mine = format("%s        Abel: Many.\n", was);
    client_start(was);
    type(200, was, mine, "");
    assert_file("story.wilco", mine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(conflicts_in_the_text_are_settled_one_by_one),
        STUDIO_TEST(keeping_both_leaves_one_line_with_the_id),
        STUDIO_TEST(text_that_does_not_parse_comes_back_merged),
        STUDIO_TEST(undoing_a_new_file_removes_it_unless_others_wrote_there),
        STUDIO_TEST(an_edit_never_lands_on_a_twin),
        STUDIO_TEST(a_row_is_traced_to_the_one_that_took_its_place),
        STUDIO_TEST(changes_to_different_fields_of_a_line_merge),
        STUDIO_TEST(a_row_is_not_deleted_with_more_than_was_seen),
        STUDIO_TEST(a_script_larger_than_other_bodies_can_be_typed_in),
        STUDIO_TEST(words_stay_words),
        STUDIO_TEST(a_name_is_taken_as_typed_or_refused_with_one_that_would_do),
        STUDIO_TEST(a_changed_heading_keeps_translations_and_uses),
        STUDIO_TEST(a_heading_keeps_its_id_and_its_uses_whatever_is_typed),
        STUDIO_TEST(rows_go_only_where_they_can_stand),
        STUDIO_TEST(the_parts_of_an_action_keep_their_order),
        STUDIO_TEST(a_script_is_not_made_where_the_story_would_not_read_it),
        STUDIO_TEST(a_deleted_node_takes_its_links_but_not_the_comments_above_them),
        STUDIO_TEST(rows_move_into_other_boxes_and_files),
        STUDIO_TEST(a_row_that_is_cut_and_pasted_keeps_its_translation_and_its_links),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
