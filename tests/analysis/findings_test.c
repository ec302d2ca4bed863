// Each finding has stories that set it off, and near misses that do not.
#include "analysis/checks.h"
#include "support/support.h"

#include "base/files.h"

// Everything here is used, so that a case has only the findings of its own.
#define WORLD                                                                                      \
    "cast Ann [player]\ncast Bo\ncast Cy [kind Crew]\nkind Crew\n"                                 \
    "fact n = 0 [game] // allow: never-read\n"                                                     \
    "fact lit = false [game] // allow: never-read\n"                                               \
    "fact mood: calm | tense | angry [game] // allow: never-read\n"                                \
    "fact done = false // allow: never-read, never-set\n"                                          \
    "event Go // allow: unanswered\n"

typedef struct Case {
    const char *script;
    const char *expected; // Each finding, as "code:line", separated by spaces.
    const char *settings;
} Case;

static const Case never_raised[] = {
    {"on Ping\n  raise Ping after 1s\n", "never-raised:1"},
    {"on Go\n  raise Ping\non Ping\n  Bo: Hi.\n", ""},
    {"on Go\n  end\n  raise Ping\non Ping\n  Bo: Hi.\n", "unreachable:3 never-raised:4"},
    {"on Go\n  raise Ping from Ann\non Ping from Bo\n  Bo: Hi.\n", "never-raised:3"},
    {"on Go\n  raise Ping to Bo\non Ping to Crew\n  Bo: Hi.\n", "never-raised:3"},
    {"on Go\n  raise Ping to Cy\non Ping to Crew\n  Bo: Hi.\n", ""},
    {"on Go\n  raise Ping\non Ping from Bo\n  Bo: Hi.\n", ""},
    {"on Go\n  raise Ping from anyone\non Ping from Bo\n  Bo: Hi.\n", ""},
    {"on Go\n  wait for Ping\n  end\n  raise Ping\n", "never-raised:2 unreachable:4"},
};

static const Case unanswered[] = {
    {"on Go\n  raise Ping\n", "unanswered:2"},
    {"event Ping\non Go\n  raise Ping\n", "unanswered:1"},
    {"on Go\n  raise Ping after 1s\n  wait for Ping\n", ""},
    {"event Ping\ngoal G for Bo\n  reaction R on Ping\n    Bo: Oh.\n", ""},
    {"on Go\n  offer Ask\non Ask\n  Bo: No.\n", "unanswered:2"},
    {"on Go\n  offer Ask\non Ask\n  caption Well?\n  Bo: No.\n", ""},
};

static const Case unreachable[] = {
    {"conversation C\n  Bo: One.\n  Bo: Two.\n  node a\n    Bo: Three.\n", "unreachable:1"},
    {"on Go\n  goto C\nconversation C\n  Bo: One.\n  node a\n    Bo: Two.\n", "unreachable:5"},
    {"on Go\n  goto C\nconversation C\n  start at a\n  node a\n    Bo: Two.\n", ""},
    {"on Go\n  goto C.a\nconversation C\n  Bo: One.\n  node a\n    Bo: Two.\n", "unreachable:4"},
    {"on Go\n  if lit\n    end\n  else\n    return\n  Bo: One.\n  Bo: Two.\n", "unreachable:6"},
    {"on Go\n  if lit\n    end\n  Bo: One.\n", ""},
    {"on Go\n  * A\n    end\n  Bo: One.\n", "unreachable:4"},
    {"on Go\n  * [once] A\n    end\n  Bo: One.\n", ""},
    {"on Go\n  reuse hi\nconversation Bank\n  Bo: Oh.\n  Bo: Hi. #id:hi\n  Bo: Ah.\n", ""},
    {"goal G for Bo\n  story A\n    Bo: One.\n  story B [aside]\n    Bo: Two.\n", "unreachable:4"},
    {"goal G for Bo\n  story A\n    goto B\n  story B [aside]\n    Bo: Two.\n", ""},
    {"task T\n  wait 1s\naction Hop\n", "unreachable:1 unreachable:3"},
};

static const Case dead_end[] = {
    {"on Go\n  * A\n    Bo: Yes.\n  * B\n", "dead-end:4"},
    {"on Go\n  * A\n    Bo: Yes.\n  * B\n  Bo: Anyway.\n", ""},
    {"on Go\n  if lit\n    * A\n  Bo: Anyway.\n", ""},
    {"on Go\n  * A\n    * B\n  * C\n    end\n", "dead-end:3"},
    {"on Go\n  while lit\n    * A\n", ""},
    {"on Go\n  * A\n    end\n  * [after 2s]\n", ""},
    {"on Go\n  call C\n  Bo: Back.\nconversation C\n  * A\n", ""},
    {"on Go\n  goto C\nconversation C\n  * A\n  * B\n    goto a\n  node a\n    Bo: Hi.\n",
     "dead-end:4"},
};

#define RIVALS(first, second) "on Go " first "\n  Bo: One.\non Go " second "\n  Bo: Two.\n"

static const Case shadowed[] = {
    {RIVALS("[pad 2]", "if lit"), "shadowed:3"},
    {RIVALS("[pad 1]", "if lit"), ""},
    {RIVALS("if n > 5", "if n > 0 and n > 1"), "shadowed:1"},
    {RIVALS("if n > 0", "if n > 0 and n > 1"), ""},
    {RIVALS("if mood == angry", "if mood in (tense, angry) [pad 1]"), "shadowed:1"},
    {RIVALS("if mood != calm", "if mood >= tense [pad 1]"), "shadowed:1"},
    {RIVALS("if mood != tense", "if mood >= tense [pad 1]"), ""},
    {RIVALS("from Cy", "from Crew [pad 1]"), "shadowed:1"},
    {RIVALS("from Crew", "from Cy [pad 1]"), ""},
    {RIVALS("[pad 2, cooldown 5s]", "if lit"), ""},
    {RIVALS("[pad 2, once]", "if lit"), ""},
    {RIVALS("if chance(0.5) [pad 2]", "if chance(0.5)"), ""},
    {RIVALS("[pad 2]", "if lit [priority 1]"), ""},
    {RIVALS("[pad 2]", "if lit [queue]"), ""},
    {"on Go [pad 2]\n  Bo: One.\non Go\n  Cy: If Bo is busy.\n", ""},
    {"on Go [pad 2]\n  sender: One.\non Go from Bo\n  Bo: Two.\n", "shadowed:3"},
    {"on Go [pad 2]\n  Bo: One.\non Go [also]\n  set done = true\n", ""},
    {"event E [ties first]\non E\n  Bo: One.\non E\n  Bo: Two.\n", "shadowed:4"},
    {"event E [ties first]\non E from Crew\n  Bo: One.\non E from Cy\n  Bo: Two.\n", ""},
    {"on Go\n  offer E\non E [pad 1]\n  Bo: One.\non E\n  caption Hm\n  Bo: Two.\n", ""},
};

#define TEST_OF(test) "on Go if " test "\n  Bo: Hi.\n"

static const Case impossible[] = {
    {TEST_OF("lit and not lit"), "impossible:1"},
    {TEST_OF("lit or not lit"), ""},
    {TEST_OF("n > 5 and 5 > n"), "impossible:1"},
    {TEST_OF("n > 5 and n <= 5"), "impossible:1"},
    {TEST_OF("n >= 5 and n <= 5"), ""},
    {TEST_OF("n > 1 and n < 2"), ""},
    {TEST_OF("n in (1, -2) and n != 1 and n != -2"), "impossible:1"},
    {TEST_OF("mood > angry"), "impossible:1"},
    {TEST_OF("mood > calm and mood < angry and mood != tense"), "impossible:1"},
    {TEST_OF("not (lit or n > 1) and n == 2"), "impossible:1"},
    {TEST_OF("not (lit and n > 1) and n == 2"), ""},
    {TEST_OF("lit or (n == 1 and n == 2)"), "impossible:1"},
    {TEST_OF("Bo.name == \"a\" and Bo.name == \"b\""), "impossible:1"},
    {TEST_OF("Bo.name == \"a\" and Cy.name == \"b\""), ""},
    {TEST_OF("chance(0.5) and not chance(0.5)"), ""},
    {TEST_OF("random(1, 6) == 1 and random(1, 6) == 2"), ""},
    {TEST_OF("false"), ""},
    {"on Go\n  if n > 5\n    Bo: A.\n  elif n > 10\n    Bo: B.\n", "impossible:4"},
    {"on Go\n  if n > 10\n    Bo: A.\n  elif n > 5\n    Bo: B.\n  else\n    Bo: C.\n", ""},
    {"on Go\n  if lit and chance(0.5)\n    Bo: A.\n  elif lit\n    Bo: B.\n", ""},
    {"on Go from Bo if sender == Cy\n  Bo: Hi.\n", "impossible:1"},
    {"define late = n > 20\n" TEST_OF("late and n == 3"), "impossible:2"},
    {"define night = n > 20 and n < 6\n" TEST_OF("night"), "impossible:1"},
    {"on Go\n  * [enabled if time < 0] A\n    end\n", "impossible:2"},
};

static const Case facts[] = {
    {"fact x = 0\n" TEST_OF("x > 1"), "never-set:1"},
    {"fact x = 0 [game]\n" TEST_OF("x > 1"), ""},
    {"fact any.x = 0\n" TEST_OF("Bo.x > 1"), "never-set:1"},
    {"fact Bo.x = 2\n" TEST_OF("sender.x > 1"), ""},
    {"fact x = 0\non Go\n  set x += 1\n", "never-read:1"},
    {"fact x = 0\n", "never-read:1"},
    {"fact x = 0\non Go\n  set x += 1\n  Bo: {x}\n", ""},
    {"fact x = 0\non Go\n  goto C\nconversation C\n  hold x = 1\n  Bo: Hi.\n", ""},
    {"board day\nfact day.x = 0\non Go\n  set day.x = 1\n", "never-read:2"},
    {"fact x = 0\n", "", "{\"allow\": [\"never-read\"]}"},
    {"fact x = 0\n", "bad-setting:1 never-read:1", "{\"allow\": [\"never-red\"]}"},
};

#define HUB "on Go\n  goto C\nconversation C\n  * A\n    goto a\n"

static const Case endless_loop[] = {
    {HUB "  node a\n    Bo: Hi.\n    goto C\n", "endless-loop:8"},
    {HUB "  * B\n    end\n  node a\n    Bo: Hi.\n    goto C\n", ""},
    {HUB "  node a\n    if lit\n      goto C\n", ""},
    {HUB "  node a\n    start at b\n    goto C\n  node b\n    Bo: Bye.\n", ""},
    {HUB "  node a\n    call b\n    goto C\n  node b\n    end\n", ""},
    {"on Go\n  while true\n    Bo: Hi.\n", "endless-loop:2"},
    {"on Go\n  while true\n    if lit\n      end\n    Bo: Hi.\n", ""},
    {"on Go\n  while lit\n    set done = true\n", "endless-loop:2"},
    {"on Go\n  while lit\n    wait 1s\n", ""},
    {"on Go\n  while not done\n    set done = true\n", ""},
    {"on Go\n  raise Ping\non Ping\n  raise Go\n", "endless-loop:4"},
    {"on Go\n  raise Ping\non Ping\n  raise Go after 5s\n", ""},
    {"goal G for Bo\n  story A\n    goto B\n  story B [aside]\n    goto A\n", "endless-loop:5"},
    {"goal G for Bo\n  story A\n    while true\n      wait 5s\n", ""},
};

static const Case may_be_missed[] = {
    {"on Go [once]\n  Bo: Hi.\n  set done = true\n", "may-be-missed:1"},
    {"on Go [once]\n  goto C\nconversation C\n  Bo: Hi.\n  set done = true\n", "may-be-missed:1"},
    {"on Go [once, queue]\n  Bo: Hi.\n  set done = true\n", ""},
    {"on Go [once]\n  Narrator: Hi.\n  set done = true\n", ""},
    {"on Go [once]\n  Bo: Hi.\n", ""},
    {"when lit [once]\n  Bo: Hi.\n  set done = true\n", ""},
};

#define LEVEL "{\"entities\": [\"bo\", \"Cy\", \"gate_relay\"]}"
#define FIRE(name) "command fire(what: text)\non Go\n  do fire(\"" name "\")\n"

static const Case unknown_entity[] = {
    {"thing Gate\n", "unknown-entity:1", LEVEL},
    {"thing Gate\n", ""},
    {"cast Di [absent]\n", "", LEVEL},
    {FIRE("gate_rely"), "unknown-entity:3", LEVEL},
    {FIRE("Gate_Relay"), "", LEVEL},
    {FIRE("!player"), "", LEVEL},
    {"on Go\n  Bo: Look. #target1:gate\n", "unknown-entity:2", LEVEL},
    {"thing Gate\nthing Door\n", "unknown-entity:2", "{\"entities\": \"level.list\"}"},
    {"", "bad-setting:1", "{\"entities\": [7]}"},
};

static const Case comments[] = {
    {"on Go\n  Bo: Hi. // too cold?\n", "comment-in-text:2"},
    {"on Go\n  Bo: See https://example.com//x\n", ""},
    {"on Go\n  // allow: comment-in-text\n  Bo: This // that.\n", ""},
    {"// allow: dead-end (for now), unanswered\non Go\n  raise Ping\n  * A\n", ""},
    {"// allow: dead-end\non Go\n  raise Ping\n  * A\n", "unanswered:3"},
};

static Str findings_of(const char *path) {
    Project *project = project_load(path, NULL);
    checks_run(project, &project->diagnostics);
    diagnostics_sort(&project->diagnostics);
    Buffer out = {.arena = support_arena()};
    for (size_t i = 0; i < project->diagnostics.count; i++) {
        const Diagnostic *found = project->diagnostics.items[i];
        assert_true(found->fix.length > 0);
        buffer_printf(&out, "%s%s:%u", i > 0 ? " " : "", found->code,
                      (unsigned)source_line_number(found->span.source, found->span.start));
    }
    project_destroy(project);
    return buffer_str(&out);
}

static void check_cases(const Case *cases, size_t count) {
    const char *folder = support_folder();
    size_t wrong = 0;
    support_write(folder, "world.wilco", WORLD);
    support_write(folder, "level.list",
                  "\xEF\xBB\xBF"
                  "Bo\r\n\r\n// Door\r\n  gate \r\nCy");
    for (size_t i = 0; i < count; i++) {
        support_write(folder, "wilco.json", cases[i].settings ? cases[i].settings : "{}");
        support_write(folder, "wilco_case.wilco", cases[i].script);
        Str found = findings_of(folder);
        if (!str_is(found, cases[i].expected)) {
            print_error("%sgave \"" STR_FMT "\", not \"%s\"\n\n", cases[i].script, STR_ARG(found),
                        cases[i].expected);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

#define CASES(table)                                                                               \
    static void table##_cases(void **state) {                                                      \
        (void)state;                                                                               \
        check_cases(table, COUNT_OF(table));                                                       \
    }

CASES(never_raised)
CASES(unanswered)
CASES(unreachable)
CASES(dead_end)
CASES(shadowed)
CASES(impossible)
CASES(facts)
CASES(endless_loop)
CASES(may_be_missed)
CASES(unknown_entity)
CASES(comments)

static void a_translation_can_be_the_reader_of_a_fact(void **state) {
    (void)state;
    const char *folder = support_folder();
    support_write(folder, "a.wilco",
                  "fact sex: m | f [game]\nevent Go\non Go\n  Narrator: Tired. #id:t\n");
    assert_str(findings_of(folder), "never-read:1");
    support_write(
        folder, "locale/fr.po",
        "msgctxt \"t\"\nmsgid \"Tired.\"\nmsgstr \"Las{sex, select, f {se} other {}}.\"\n");
    assert_str(findings_of(folder), "");
}

static void the_examples_have_no_findings(void **state) {
    (void)state;
    PathList names = {0};
    const char *examples = support_source_path("examples");
    assert_true(files_list(support_arena(), examples, &names, NULL));
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(support_arena(), examples, names.items[i]);
        Project *project = project_load(path, NULL);
        checks_run(project, &project->diagnostics);
        // A game that plays another folder's story has no scripts of its own.
        size_t count = project->files.count > 0 ? project->diagnostics.count : 0;
        if (count > 0) {
            diagnostics_print(&project->diagnostics, stderr);
        }
        project_destroy(project);
        assert_int_equal(count, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(never_raised_cases),
        TEST(unanswered_cases),
        TEST(unreachable_cases),
        TEST(dead_end_cases),
        TEST(shadowed_cases),
        TEST(impossible_cases),
        TEST(facts_cases),
        TEST(endless_loop_cases),
        TEST(may_be_missed_cases),
        TEST(unknown_entity_cases),
        TEST(comments_cases),
        TEST(a_translation_can_be_the_reader_of_a_fact),
        TEST(the_examples_have_no_findings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
