// The graph's routes: boxes, edits, merging, layouts and the other views.
#include "client.h"

#include "wilco.h"

#define HEAD                                                                                       \
    "cast Nora [player]\ncast Abel\nfact cans = 0\nevent Radio\n\non Radio\n    goto Smoke\n\n"
#define TOP "conversation Smoke\n    Abel:  What colour?  #id:colour\n"
#define MENU "    * White. #id:white\n        goto camp\n    * Black. #id:black\n"
#define CAMP "\n    node camp\n        Abel: Campers. #id:campers\n"
#define SCRIPT HEAD TOP MENU CAMP

static Answer change(int status, const char *fields) {
    return expect(status, "POST", "/graph/edits", format("{`file`:`story.wilco`,%s}", fields));
}

static Answer undo(int status, Answer edited) {
    json_t *body = json_keep(support_arena(),
                             json_pack("{s:s,s:s,s:O}", "action", "patch", "file", "story.wilco",
                                       "patches", json_object_get(edited.json, "undo")));
    Answer answer = ask_with_bytes("POST", "/graph/edits", json_to_text(support_arena(), body, 0));
    assert_int_equal(answer.status, status);
    return answer;
}

// The edit gives this script, and its undo the first again.
static void assert_edit(const char *fields, const char *script) {
    Answer edited = change(200, fields);
    assert_file("story.wilco", script);
    undo(200, edited);
    assert_file("story.wilco", SCRIPT);
}

static void each_action_writes_what_a_person_would(void **state) {
    (void)state;
    client_start(SCRIPT);
    assert_edit("`action`:`change`,`key`:`#colour`,`fields`:{`text`:`Where?`}",
                HEAD "conversation Smoke\n    Abel:  Where?  #id:colour\n" MENU CAMP);
    assert_edit("`action`:`insert`,`key`:`Smoke`,`fields`:{`text`:`Red.`,`test`:`cans > 1`,"
                "`options`:`say`,`tags`:`odd`}",
                HEAD TOP MENU "    * [if cans > 1, say] Red. #odd\n" CAMP);
    assert_edit("`action`:`insert`,`key`:`Smoke`,`fields`:{`speaker`:`Abel`,`text`:`Well?`}",
                HEAD TOP "    Abel: Well?\n" MENU CAMP);
    assert_edit("`action`:`link`,`key`:`#black`,`to`:`Smoke.camp`",
                HEAD TOP MENU "        goto camp\n" CAMP);
    assert_edit("`action`:`add_node`,`key`:`#black`,`name`:`big fire`,`linked`:true",
                HEAD TOP MENU "        goto big_fire\n" CAMP "\n    node big_fire\n");
    assert_edit("`action`:`remove`,`keys`:[`Smoke.camp`]",
                HEAD TOP "    * White. #id:white\n    * Black. #id:black\n");
    assert_edit("`action`:`move`,`keys`:[`#black`],`to`:`#white`,`place`:`before`", HEAD TOP
                "    * Black. #id:black\n    * White. #id:white\n        goto camp\n" CAMP);
    assert_edit("`action`:`insert`,`key`:`Smoke`,`script`:`node camp\\n    Abel: Hi. #id:campers\\n"
                "    goto camp`",
                SCRIPT "\n    node camp_2\n        Abel: Hi.\n        goto camp_2\n");
}

static void what_would_not_parse_is_refused(void **state) {
    (void)state;
    client_start(SCRIPT);
    change(422, "`action`:`change`,`key`:`#colour`,`fields`:{`text`:`{cans`}");
    change(422, "`action`:`change`,`key`:`#colour`,`fields`:{`tags`:`9lives`}");
    change(422, "`action`:`insert`,`key`:`Smoke`,`script`:`just prose`");
    change(422, "`action`:`type`,`was`:`cast Abel\\n`,`script`:`cast\\n`");
    expect(422, "POST", "/graph/edits",
           "{`action`:`insert`,`file`:`../a.wilco`,`script`:`cast A`}");
    expect(422, "POST", "/graph/edits", "{`action`:`insert`,`file`:`a.txt`,`script`:`cast A`}");
    Answer trial =
        change(200, "`action`:`insert`,`key`:`Smoke`,`script`:`set n += 1`,`trial`:true");
    assert_at(trial, "findings.0.remedies.0", "fact n = 0");
    assert_file("story.wilco", SCRIPT);
}

static void changes_from_elsewhere_merge_or_conflict(void **state) {
    (void)state;
    client_start(SCRIPT);
    Answer edited = change(200, "`action`:`link`,`key`:`#black`,`to`:`Smoke.camp`");
    support_write(client.options.story, "story.wilco",
                  "// New.\n" HEAD TOP MENU "        goto camp\n" CAMP);
    undo(200, edited);
    assert_file("story.wilco", "// New.\n" SCRIPT);
    change_on_disk("story.wilco", HEAD TOP MENU "        goto Smoke\n" CAMP);
    undo(409, edited);
    change(409, "`action`:`change`,`key`:`#white`,`was`:`* Grey. #id:white`,`script`:`* Red.`");
    change(409, "`action`:`remove`,`keys`:[`Smoke.gone`]");

    change_on_disk("story.wilco", "// Theirs.\r\ncast A\r\ncast B\r\n");
    change(200,
           "`action`:`type`,`was`:`cast A\\ncast B\\n`,`script`:`cast A\\ncast C\\ncast B\\n`");
    assert_file("story.wilco", "// Theirs.\r\ncast A\r\ncast C\r\ncast B\r\n");
    change(409,
           "`action`:`type`,`was`:`cast A\\ncast B\\n`,`script`:`cast A\\ncast D\\ncast B\\n`");
}

static void a_rename_reaches_other_files_positions_and_translations(void **state) {
    (void)state;
    client_start(HEAD TOP MENU "\n    node camp\n        Abel: Campers.\n");
    change_on_disk("other.wilco", "conversation Other\n    goto Smoke.camp\n");
    const char *id = id_of("Campers");
    expect(201, "POST", "/languages", "{`language`:`de`}");
    translate(200, id, "Zelter.", "approved");
    expect(204, "PATCH", "/graph/layout",
           "{`file`:`story.wilco`,`boxes`:[{`id`:`Smoke.camp`,`x`:40,`y`:-8,`collapsed`:true}]}");
    assert_file("story.layout", "wilco layout 1\nSmoke.camp 40 -8 collapsed\n");

    change(200, "`action`:`rename`,`key`:`Smoke.camp`,`name`:`tents`");
    assert_file("other.wilco", "conversation Other\n    goto Smoke.tents\n");
    assert_str_contains(support_read(client.options.story, "story.wilco"),
                        format("node tents [was camp]\n        Abel: Campers. #id:%s\n", id));
    assert_at(get("/graph/conversations/Smoke"), "boxes.1.x", "40");
    change(422, "`action`:`rename`,`key`:`Smoke`,`name`:`Other`");
}

static void a_layout_reads_however_it_was_saved(void **state) {
    (void)state;
    client_start(SCRIPT);
    support_write(client.options.story, "story.layout",
                  "\xEF\xBB\xBFwilco layout 1\r\n<<<<<<< ours\r\n  Smoke.camp\t7  9 \r\n");
    assert_at(get("/graph/conversations/Smoke"), "boxes.1.y", "9");
    support_write(client.options.story, "story.layout", "wilco layout 2\nSmoke 1 1\n");
    expect(507, "PATCH", "/graph/layout", "{`file`:`story.wilco`,`boxes`:[]}");
    assert_file("story.layout", "wilco layout 2\nSmoke 1 1\n");
}

static void findings_mark_their_row_and_their_place_in_the_tree(void **state) {
    (void)state;
    client_start(SCRIPT "\n    node lost\n        Abel: Hello?\n");
    Answer tree = get("/graph");
    assert_at(tree, "files.0.branches.0.branches.1.warnings", "1");
    Answer boxes = get("/graph/conversations/Smoke");
    assert_at(boxes, "boxes.0.row.rows.1.rows.0.target", "Smoke.camp");
    assert_at(boxes, "boxes.2.row.findings.0.severity", "warning");
    assert_at(boxes, "boxes.3.row.event", "Radio");
    assert_at(get("/graph/text?file=story.wilco"), "conversations.0.first", "9");
}

static void rules_come_in_the_order_that_they_win(void **state) {
    (void)state;
    client_start(SCRIPT "on Radio from Nora if cans > 1\n    raise Radio after 1s\n"
                        "on Radio [also]\n    set cans += 1\n"
                        "goal Day for Abel\n    story Wake\n        Abel: Morning.\n");
    Answer rules = get("/graph/rules?event=Radio");
    assert_string_equal(each(rules, "rules", "row.script"),
                        "on Radio [also]|on Radio from Nora if cans > 1|on Radio");
    assert_at(rules, "raised.0.script", "raise Radio after 1s");
    Answer fact = get("/graph/facts/cans");
    assert_string_equal(each(fact, "set", "script"), "set cans += 1");
    assert_string_equal(each(fact, "read", "script"), "on Radio from Nora if cans > 1");
    assert_at(get("/graph/behaviour"), "goals.0.row.rows.0.name", "Wake");
    Answer overview = get("/graph/overview");
    assert_at(overview, "links.0.from", "event:Radio");
    assert_at(overview, "links.0.to", "conversation:Smoke");
}

static void a_foreign_file_is_read_only_until_it_is_converted(void **state) {
    (void)state;
    client_start("");
    change_on_disk("tale.twee",
                   ":: Start {\"position\":\"10,20\"}\nRain.\n[[On]]\n\n:: On\nSun.\n");
    Answer tree = get("/graph");
    assert_at(tree, "files.1.locked", "foreign");
    const char *remove =
        format("`action`:`remove`,`keys`:[`%s`]", at(tree, "files.1.branches.0.name"));
    expect(422, "POST", "/graph/edits", format("{`file`:`tale.twee`,%s}", remove));
    expect(201, "POST", "/graph/conversions", "{`file`:`tale.twee`}");
    assert_string_equal(each(get("/graph"), "files", "name"), "story.wilco|tale.wilco");
    assert_str_contains(support_read(client.options.story, "tale.twee.converted"), ":: On");
    assert_str_contains(support_read(client.options.story, "tale.layout"), " 30 60\n");
}

// ---- The debugger

static void a_run_explains_itself_and_follows_edits(void **state) {
    (void)state;
    client_start(SCRIPT);
    Answer run = expect(201, "POST", "/runs", "{`commands`:[`raise Radio from Nora`]}");
    assert_str_contains(str_from(each(run, "steps.1.entries", "kind")), "event|verdict");
    assert_at(run, "steps.1.entries.1.script", "on Radio");
    assert_string_equal(each(run, "state.menus.0.choices", "text"), "White.|Black.");
    const char *commands = format("/runs/%s/commands", at(run, "id"));

    change(200, "`action`:`change`,`key`:`#campers`,`fields`:{`text`:`Tents.`}");
    Answer more = expect(200, "POST", commands, "{`commands`:[`choose 1`,`set cans = 3`]}");
    assert_at(more, "steps.0.command", "reload");
    assert_at(more, "steps.1.entries.0.text", "Tents.");
    assert_at(more, "state.facts.0.value", "3");

    more = expect(200, "POST", commands, "{`commands`:[`save file x`,`reload story.wilco`]}");
    assert_string_equal(each(more, "steps", "entries.0.kind"), "problem|problem");
    expect(204, "DELETE", format("/runs/%s", at(run, "id")), NULL);
    expect(404, "POST", commands, "{`commands`:[]}");
}

static void a_run_is_kept_as_a_test_and_opened_again(void **state) {
    (void)state;
    client_start(SCRIPT);
    const char *body = "{`name`:`white`,`commands`:[`raise Radio`,`choose 1`]}";
    expect(201, "POST", "/transcripts", body);
    assert_file("tests/white.play", "> raise Radio\nAbel: What colour?\n  1. White.\n  2. Black.\n"
                                    "> choose 1\nAbel: Campers.\n");
    expect(409, "POST", "/transcripts", body);
    expect(422, "POST", "/transcripts", "{`name`:`../white`,`commands`:[]}");
    expect(409, "POST", "/transcripts", "{`name`:`white.play`,`commands`:[]}");
    Str test = support_read(client.options.story, "tests/white.play");
    assert_at(ask_with_bytes("POST", "/transcripts/read", test), "runs.0.commands.1", "choose 1");
    const Str others[] = {STR("\0\1\2"), STR("Dear Sir"), STR("{\"diagnostics\": [\n> wait 1s"),
                          STR("{\"diagnostics\": []}"),
                          STR("> raise Radio\n\n> raise Radio\n\nAssuming that the game\n")};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_int_equal(ask_with_bytes("POST", "/transcripts/read", others[i]).status, 422);
    }
}

static void a_game_s_recording_opens_as_commands(void **state) {
    (void)state;
    client_start(SCRIPT);
    Answer built = get("/pack");
    wilco_pack *pack = NULL;
    wilco_world *world = NULL;
    void *bytes = arena_copy(support_arena(), built.body.data, built.body.length);
    assert_int_equal(wilco_pack_open(bytes, built.body.length, NULL, &pack), WILCO_OK);
    assert_int_equal(wilco_create(pack, NULL, &world), WILCO_OK);
    char recording[8192];
    assert_int_equal(wilco_record(world, recording, sizeof recording), WILCO_OK);
    wilco_raise(world, &(wilco_event){.name = wilco_find(world, WILCO_EVENT, "Radio")});
    Answer read =
        ask_with_bytes("POST", "/transcripts/read", (Str){recording, wilco_recorded(world)});
    Answer run = ask_with_bytes("POST", "/runs", str_from(at(read, "runs.0")));
    assert_at(run, "state.lines.0.id", "colour");

    change(200, "`action`:`insert`,`script`:`fact more = 0`");
    read = ask_with_bytes("POST", "/transcripts/read", (Str){recording, wilco_recorded(world) - 1});
    assert_str_contains(str_from(at(read, "runs.0.message")), "the story has changed");
    assert_str_contains(str_from(at(read, "runs.0.message")), "cut off");
    wilco_destroy(world);
    wilco_pack_close(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(each_action_writes_what_a_person_would),
        STUDIO_TEST(what_would_not_parse_is_refused),
        STUDIO_TEST(changes_from_elsewhere_merge_or_conflict),
        STUDIO_TEST(a_rename_reaches_other_files_positions_and_translations),
        STUDIO_TEST(a_layout_reads_however_it_was_saved),
        STUDIO_TEST(findings_mark_their_row_and_their_place_in_the_tree),
        STUDIO_TEST(rules_come_in_the_order_that_they_win),
        STUDIO_TEST(a_foreign_file_is_read_only_until_it_is_converted),
        STUDIO_TEST(a_run_explains_itself_and_follows_edits),
        STUDIO_TEST(a_run_is_kept_as_a_test_and_opened_again),
        STUDIO_TEST(a_game_s_recording_opens_as_commands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
