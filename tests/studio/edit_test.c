// Edits change their own bytes, keep their line's id, and never overwrite anyone's work.
#include "client.h"
#include "stories.h"

#include <string.h>

static Answer delete_line(int status, const char *id) {
    return expect(status, "DELETE", format("/lines/%s?version=%s", id, version_of(id)), NULL);
}

static void an_edit_changes_only_its_own_bytes(void **state) {
    (void)state;
    const char *const head = "\xEF\xBB\xBF"
                             "cast Abel  // odd\r\nevent E\r\non E\r\n\t// keep\r\n\t";
    const char *const tail = "\r\n\r\n\r\n\tAbel:    Untouched.";
    const char *const steps[][2] = {
        {NULL, "abel [ once ]:   Old.   #a  #id:x #b"},
        {"`text`:`New`", "abel [ once ]:   New   #a  #id:x #b"},
        {"`direction`:` dry (very) `", "abel [ once ] (dry (very)):   New   #a  #id:x #b"},
        {"`tags`:[`a`,`#c`,`c`]", "abel [ once ] (dry (very)):   New   #a #c  #id:x"},
        {"`direction`:``,`tags`:[]", "abel [ once ]:   New  #id:x"},
        {"`text`:`Two\\nlines #win`", "abel [ once ]:   Two\\nlines \\#win  #id:x"},
        {"`notes`:`One\\nTwo`,`text`:`X`", "/// One\r\n\t/// Two\r\n\tabel [ once ]:   X  #id:x"},
        {"`notes`:`Three`", "/// Three\r\n\tabel [ once ]:   X  #id:x"},
        {"`notes`:``", "abel [ once ]:   X  #id:x"},
    };
    client_start(format("%s%s%s", head, steps[0][1], tail));
    for (size_t i = 1; i < COUNT_OF(steps); i++) {
        edit(200, "x", steps[i][0]);
        assert_file("story.wilco", format("%s%s%s", head, steps[i][1], tail));
    }
}

static void choices_and_phrases_are_escaped_for_where_they_stand(void **state) {
    (void)state;
    client_start("phrase quest = \"Old\"\n" STORY);
    assert_at(edit(200, "white", "`text`:`[once] more`"), "text", "[once] more");
    assert_at(edit(200, "quest", "`text`:`Say \\`hi\\``"), "text", "Say \"hi\"");
    Str script = support_read(client.options.story, "story.wilco");
    assert_str_contains(script, "* \\[once] more #id:white\n");
    assert_str_contains(script, "phrase quest = \"Say \\\"hi\\\"\"\n");
    edit(422, "quest", "`text`:`{cans}`");
    edit(422, "white", "`direction`:`softly`");
    edit(409, "Abel.name", "`text`:`Cain`");
}

static void what_a_script_cannot_hold_is_refused_with_the_reason(void **state) {
    (void)state;
    client_start(STORY);
    assert_str_contains(edit(422, "smoke", "`text`:`{canz} left`").body, "did you mean `cans`");
    const char *const refused[] = {
        "`text`:`{cans`",      "`text`:` `",     "`text`:`{speaker}`",   "`direction`:`a) b`",
        "`tags`:[`id:other`]", "`tags`:[`1st`]", "`tags`:[`two words`]", "`tags`:[`a\\nend`]"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        edit(422, "smoke", refused[i]);
    }
    edit(400, "smoke", "`txt`:`Typo`");
    edit(400, "smoke", "`text`:7");
    expect(400, "PATCH", "/lines/smoke", "{`text`:`No version`}");
    expect(400, "PATCH", "/lines/smoke", "{`text`");
    edit(422, "smoke", format("`text`:`%016385d`", 1));
    assert_file("story.wilco", STORY);
    edit(200, "smoke", format("`text`:`%016384d`", 1));
}

static void whatever_is_typed_reads_back_the_same_or_is_refused(void **state) {
    (void)state;
    static const char *const bits[] = {
        "a",  " ",      "#tag", "#id:z", "\\\\", "\\n", "[",   "]",       "(",   ")",       ":",
        "//", "{cans}", "}",    "é",     "\\t",  "* ",  "\\r", "\\u00a0", "\\`", "\\u0001", "[if"};
    const char *const ids[] = {"smoke", "white"};
    const char *const fields[] = {"text", "text", "notes", "direction"};
    client_start(STORY);
    uint64_t seed = 4;
    int accepted = 0;
    for (int round = 0; round < 120; round++) {
        const char *typed = "";
        for (uint32_t count = 1 + support_random(&seed, 5); count > 0; count--) {
            typed = format("%s%s", typed, bits[support_random(&seed, COUNT_OF(bits))]);
        }
        const char *id = ids[round % 2];
        Answer answer = ask("PATCH", format("/lines/%s", id),
                            format("{`version`:`%s`,`%s`:`%s`}", version_of(id),
                                   fields[support_random(&seed, COUNT_OF(fields))], typed));
        assert_true(answer.status == 200 || answer.status == 422);
        accepted += answer.status == 200;
        if (answer.status == 200 && round % 3 == 0) {
            get("/pack");
            assert_string_equal(version_of(id), at(answer, "version"));
        }
    }
    assert_in_range(accepted, 80, 120);
    assert_at(get("/story"), "errors", "0");
    assert_str_contains(support_read(client.options.story, "story.wilco"), STORY_COLOUR);
}

static void an_old_version_is_a_conflict_but_another_line_is_not(void **state) {
    (void)state;
    client_start(STORY);
    const char *smoke = version_of("smoke");
    const char *colour = version_of("colour");
    edit(200, "smoke", "`text`:`Smoke in the west.`,`notes`:`Moves the next line down`");
    Answer conflict = expect(409, "PATCH", "/lines/smoke",
                             format("{`version`:`%s`,`text`:`Smoke in the north.`}", smoke));
    assert_at(conflict, "error.current.text", "Smoke in the west.");
    assert_at(conflict, "error.yours.text", "Smoke in the north.");
    assert_string_equal(each(conflict, "error.diff", "text"), "Smoke in the |west|north|.");
    expect(409, "DELETE", format("/lines/smoke?version=%s", smoke), NULL);
    expect(200, "PATCH", "/lines/colour", format("{`version`:`%s`,`text`:`Hue?`}", colour));
}

static void a_change_on_disk_is_never_overwritten_even_before_it_is_noticed(void **state) {
    (void)state;
    client_start(STORY);
    const char *smoke = version_of("smoke");
    const char *colour = version_of("colour");
    const char *outside = STORY_HEAD "    Nora: From vim. #id:smoke\n";
    support_write(client.options.story, "story.wilco", format("%s" STORY_COLOUR, outside));
    expect(200, "PATCH", "/lines/colour",
           format("{`version`:`%s`,`direction`:``,`tags`:[]}", colour));
    expect(409, "PATCH", "/lines/smoke", format("{`version`:`%s`,`text`:`Mine`}", smoke));
    assert_file("story.wilco", format("%s    Abel: What colour? #id:colour\n", outside));
}

static void lines_without_ids_keep_theirs_even_among_twins(void **state) {
    (void)state;
    client_start(STORY_HEAD
                 "    Abel: Ow.\n    Abel: Ow.\n    Abel: Ow.\n    Abel: Ow.\n    Abel: Bye.\n");
    Answer twins = get("/lines?q=ow.");
    const char *bye = id_of("bye");
    edit(200, at(twins, "lines.1.id"), "`text`:`Ouch.`,`notes`:`Louder`");
    edit(200, bye, "`text`:`Farewell.`");
    edit(200, at(twins, "lines.3.id"), "`tags`:[`last`]");
    delete_line(204, at(twins, "lines.0.id"));
    const char *expected = format("%s|%s", strchr(each(twins, "lines", "id"), '|') + 1, bye);
    client_stop();
    client_serve();
    Answer after = get("/lines?kind=line");
    assert_string_equal(each(after, "lines", "id"), expected);
    assert_string_equal(each(after, "lines", "text"), "Ouch.|Ow.|Ow.|Farewell.");
    assert_string_equal(each(after, "lines", "stamped"), "true|false|true|true");
}

static void many_lines_change_together_or_not_at_all(void **state) {
    (void)state;
    client_prepare(STORY);
    const char *other = "conversation Other\n    Abel: Far. #id:far\n    reuse fire\n";
    support_write(client.options.story, "other.wilco", other);
    client_serve();
    const char *both = format("{`id`:`smoke`,`version`:`%s`},{`id`:`far`,`version`:`%s`}",
                              version_of("smoke"), version_of("far"));
    Answer refused =
        expect(409, "PATCH", "/lines",
               format("{`lines`:[%s,{`id`:`white`,`version`:`0`}],`delete`:true}", both));
    assert_string_equal(each(refused, "error.conflicts", "id"), "white");
    delete_line(422, "white");
    delete_line(422, "fire");
    assert_file("story.wilco", STORY);
    assert_file("other.wilco", other);

    const char *retag = format("{`lines`:[%s],`add_tags`:[`cut`],`remove_tags`:[`urgent`]}", both);
    assert_at(expect(200, "PATCH", "/lines", retag), "changed", "2");
    assert_string_equal(each(get("/lines?tag=cut"), "lines", "tags"), "[\"cut\"]|[\"cut\"]");
    expect(200, "PATCH", "/lines",
           format("{`lines`:[{`id`:`campers`,`version`:`%s`},{`id`:`white`,`version`:`%s`}],`"
                  "delete`:true}",
                  version_of("campers"), version_of("white")));
    assert_file(
        "story.wilco", STORY_HEAD
        "    Nora: There's smoke on the east ridge. #cut #id:smoke\n" STORY_COLOUR STORY_TAIL);
}

static void a_screenplay_is_previewed_and_then_imported_beside_the_rest(void **state) {
    (void)state;
    client_start(STORY);
    const char *screenplay = "# Day 3\nABEL\n(flatly)\nHow's the creek?\n\nJUNE\nWet.\n";
    Answer preview = expect(200, "POST", "/screenplays/preview?name=../../Story.md", screenplay);
    assert_at(preview, "file", "story-2.wilco");
    assert_string_equal(each(preview, "lines", "speaker"), "Abel|JUNE");
    assert_at(preview, "new_speakers", "[\"JUNE\"]");
    assert_at(get("/lines?q=creek"), "total", "0");

    expect(201, "POST", "/screenplays?name=../../Story.md", screenplay);
    assert_file("story-2.wilco", at(preview, "script"));
    assert_at(get("/lines?q=creek"), "lines.0.direction", "flatly");
    assert_at(get(format("/history?id=%s", id_of("creek"))), "changes.0.action", "added");
    ask("POST", "/screenplays", screenplay);
    expect(422, "POST", "/screenplays", "");
    assert_at(get("/story"), "errors", "0");
    assert_file("story.wilco", STORY);
}

static void foreign_files_are_listed_but_not_rewritten(void **state) {
    (void)state;
    client_prepare(STORY);
    support_write(client.options.story, "barks.twee",
                  ":: lost {\"type\": \"give_up\"}\nOnly wind.\n");
    client_serve();
    assert_at(get("/lines/lost"), "locked", "foreign");
    edit(409, "lost", "`text`:`Rain.`");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(an_edit_changes_only_its_own_bytes),
        STUDIO_TEST(choices_and_phrases_are_escaped_for_where_they_stand),
        STUDIO_TEST(what_a_script_cannot_hold_is_refused_with_the_reason),
        STUDIO_TEST(whatever_is_typed_reads_back_the_same_or_is_refused),
        STUDIO_TEST(an_old_version_is_a_conflict_but_another_line_is_not),
        STUDIO_TEST(a_change_on_disk_is_never_overwritten_even_before_it_is_noticed),
        STUDIO_TEST(lines_without_ids_keep_theirs_even_among_twins),
        STUDIO_TEST(many_lines_change_together_or_not_at_all),
        STUDIO_TEST(a_screenplay_is_previewed_and_then_imported_beside_the_rest),
        STUDIO_TEST(foreign_files_are_listed_but_not_rewritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
