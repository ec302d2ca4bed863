// What the graph shows: every finding of `check` in its place, comments, and ways to a row.
#include "client.h"
#include "stories.h"

#include "analysis/checks.h"

#define ENTRY(id, source, text) "msgctxt \"" id "\"\nmsgid \"" source "\"\nmsgstr \"" text "\"\n\n"

static void start_with_translations(void) {
    client_prepare(STORY "phrase quest = \"Find the fire\"\n");
    support_write(
        client.options.story, "locale/de.po",
        GERMAN_HEAD ENTRY("colour", "Which colour?", "Welche Farbe?")
            ENTRY("white", "White.", "Weiß, {dosen}.") ENTRY("smoke", "Smoke.", "Rauch: {cans}.")
                ENTRY("quest", "Find the fire", "Finde {cans}") ENTRY("gone", "Gone.", "{weg"));
    support_write(client.options.story, "locale/fr.po",
                  GERMAN_HEAD ENTRY("colour", "Which colour?", "Quelle couleur ?")
                      ENTRY("white", "White.",
                            "Blanc \\\\{ } #1") "#, fuzzy\n" ENTRY("smoke", "Smoke.", "{fumée"));
    const char *const odd_ones[] = {"locale/pt-BR.po", "locale/pt_BR.po", "locale/my notes.po",
                                    "voice/old takes/Abel/takes.tsv", "voice/DE/Abel/takes.tsv"};
    for (size_t i = 0; i < COUNT_OF(odd_ones); i++) {
        support_write(client.options.story, odd_ones[i], "not what it should hold\n");
    }
    client_serve();
}

static void the_problems_are_those_that_compiling_finds(void **state) {
    (void)state;
    start_with_translations();
    Project *project = project_load(client.options.story, NULL);
    Packs packs;
    checks_run(project, &project->diagnostics);
    project_build(project->arena, project, &packs, &project->diagnostics);
    Answer problems = get("/problems");
    Str messages = str_from(each(problems, "problems", "message"));
    assert_at(problems, "total", format("%zu", project->diagnostics.count));
    for (size_t i = 0; i < project->diagnostics.count; i++) {
        assert_str_contains(messages,
                            format(STR_FMT, STR_ARG(project->diagnostics.items[i]->message)));
    }
    assert_str_contains(messages, "is the same language, and is used instead");
    assert_str_contains(messages, "`old takes` is not a language");
    assert_str_contains(str_from(each(problems, "problems", "file")), "voice/DE/Abel/takes.tsv");
    project_destroy(project);
    const char *last =
        format("problems.%zu", json_array_size(json_object_get(problems.json, "problems")) - 1);
    assert_at(problems, format("%s.file", last), "locale/fr.po");
    assert_at(problems, format("%s.related_file", last), "story.wilco");
    assert_at(problems, format("%s.related_line", last), "11");
}

static void what_is_found_in_a_translation_marks_its_line(void **state) {
    (void)state;
    start_with_translations();
    Answer boxes = get("/graph/conversations/Smoke");
    assert_string_equal(each(boxes, "boxes.0.row.rows.1.findings", "message"),
                        "this has been rewritten since it was translated into de, fr");
    assert_string_equal(each(boxes, "boxes.0.row.rows.2.findings", "code"), "broken-translation");
    assert_at(get("/graph"), "files.0.branches.0.warnings", "3");
    assert_str_contains(str_from(each(get("/graph/text?file=story.wilco"), "findings", "message")),
                        "into de is not used: a phrase or a name cannot have placeholders");

    expect(200, "POST", "/graph/edits",
           "{`file`:`story.wilco`,`action`:`change`,`key`:`#colour`,"
           "`fields`:{`text`:`Which colour?`}}");
    assert_at(get("/graph"), "files.0.branches.0.warnings", "2");
}

static void events_and_facts_count_their_findings(void **state) {
    (void)state;
    client_start("cast Abel\nfact idle = 0\nevent Lonely\nevent Hit\n\n"
                 "on Hit\n    end\n    Abel: No.\n\n"
                 "when true\n    end\n    Abel: Go.\n");
    Answer tree = get("/graph");
    assert_string_equal(each(tree, "events", "warnings"), "1|1");
    assert_at(tree, "whens.warnings", "1");
    assert_at(get("/graph/rules?event=Lonely"), "declaration.row.findings.0.code", "unanswered");
    assert_str_contains(str_from(each(tree, "names", "warnings")), "1");
}

static void an_event_lists_what_else_listens(void **state) {
    (void)state;
    client_start(STORY "goal Day for Abel\n    story Wait on Radio\n        wait for Radio\n"
                       "        raise Radio\n    reaction Jump on Radio\n        Abel: Oh!\n");
    assert_string_equal(each(get("/graph/rules?event=Radio"), "heard", "script"),
                        "story Wait on Radio|wait for Radio|reaction Jump on Radio");
}

static void comments_keep_apart(void **state) {
    (void)state;
    client_start("// Of the file.\n\n// Of this,\n// in two lines.\n/// A note.\n"
                 "conversation Smoke // allow: unreachable\n    Narrator: Hm.\n");
    Answer boxes = get("/graph/conversations/Smoke");
    assert_at(boxes, "boxes.0.row.comments.0", "Of the file.");
    assert_at(boxes, "boxes.0.row.comments.1", "Of this, in two lines.");
    assert_at(boxes, "boxes.0.row.comments.2", "A note.");
    assert_at(boxes, "boxes.0.row.remarks.0", "allow: unreachable");
}

static void a_row_is_found_by_its_words_or_its_line(void **state) {
    (void)state;
    client_start(STORY "\n    node more\n        Abel: More cafes.\n\non Radio from Abel\n"
                       "    Abel: CAFE!\nboard day\nfact day.seen = false\n");
    Answer found = get("/graph/search?q=cafe");
    assert_string_equal(each(found, "found", "name"), "Smoke|Unused.more|Radio");
    assert_at(found, "found.0.text", "Campers at the Café, probably.");
    assert_at(get("/graph/search?q=teashop"), "total", "0");
    assert_at(get("/graph/location?file=story.wilco&line=20"), "name", "Unused.more");
    assert_at(get("/graph/location?file=story.wilco&line=22"), "within", "on");
    assert_at(get("/graph/location?file=story.wilco&line=4000000000"), "name", "day.seen");
    expect(404, "GET", "/graph/location?file=story.wilco&line=0", NULL);
    expect(404, "GET", "/graph/location?file=other.wilco&line=1", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(the_problems_are_those_that_compiling_finds),
        STUDIO_TEST(what_is_found_in_a_translation_marks_its_line),
        STUDIO_TEST(events_and_facts_count_their_findings),
        STUDIO_TEST(an_event_lists_what_else_listens),
        STUDIO_TEST(comments_keep_apart),
        STUDIO_TEST(a_row_is_found_by_its_words_or_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
