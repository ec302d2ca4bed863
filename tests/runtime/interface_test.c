// What only a game sees: handles, errors, pacing, watches, pools and explanations.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "game.h"

static const char SHOP[] = "cast Pat [player]\n"
                           "cast Ann \"Ann Lee\"\n"
                           "kind Robot\n"
                           "thing Till\n"
                           "fact coins = 0\n"
                           "fact note = \"\"\n"
                           "fact mood: calm | tense\n"
                           "fact any.owner = none\n"
                           "phrase motto = \"No refunds\"\n"
                           "event Pay(amount: number, why: text)\n"
                           "event Ask\n"
                           "command ring(amount: number, why: text)\n"
                           "query open(who: entity): bool\n"
                           "on Pay\n"
                           "    set coins += amount\n"
                           "    do ring(amount, why)\n"
                           "on Ask if open(sender)\n"
                           "    Ann (warmly): Come in, {sender}. #glad #max:20 #id:welcome\n"
                           "    * Pay {coins} #id:pay\n"
                           "    * [enabled if coins > 9] Buy the shop\n";

static wilco_name fact(const Game *game, const char *name) {
    return wilco_find(game->world, WILCO_FACT, name);
}

static void answer_yes(void *context, const wilco_world *world, wilco_name query,
                       const wilco_value *arguments, uint32_t count, wilco_value *answer) {
    assert_string_equal(wilco_describe(world, query)->name, "open");
    assert_int_equal(count, 1);
    assert_int_equal(wilco_update((wilco_world *)world, 1), WILCO_INVALID);
    answer->number = strcmp(arguments[0].name, "Pat") == 0;
    answer->type = context ? WILCO_NUMBER : answer->type;
}

static Game *open_shop(void) {
    Built built = game_build(SHOP);
    return game_create(&built, (wilco_options){.pace = WILCO_PACE_UNTIMED, .query = answer_yes});
}

static void wrong_names_types_and_values_are_errors(void **state) {
    (void)state;
    Game *game = open_shop();
    wilco_world *world = game->world;
    wilco_entity ann = wilco_find_entity(world, "Ann");
    const struct {
        wilco_name name;
        wilco_result result;
        wilco_entity entity;
        wilco_value value;
    } tries[] = {
        {0, WILCO_UNKNOWN, 0, {.type = WILCO_NUMBER}},
        {9999, WILCO_UNKNOWN, 0, {.type = WILCO_NUMBER}},
        {wilco_find(world, WILCO_EVENT, "Pay"), WILCO_UNKNOWN, 0, {.type = WILCO_NUMBER}},
        {fact(game, "coins"), WILCO_UNKNOWN, ann, {.type = WILCO_NUMBER}},
        {fact(game, "coins"), WILCO_WRONG_TYPE, 0, {.type = WILCO_BOOL}},
        {fact(game, "coins"), WILCO_WRONG_TYPE, 0, {.type = 77}},
        {fact(game, "coins"), WILCO_INVALID, 0, {.type = WILCO_NUMBER, .number = INFINITY}},
        {fact(game, "note"), WILCO_INVALID, 0, {.type = WILCO_TEXT, .text = "\xff"}},
        {fact(game, "note"), WILCO_UNKNOWN, 0, {.type = WILCO_TEXT, .phrase = "slogan"}},
        {fact(game, "mood"), WILCO_WRONG_TYPE, 0, {.type = WILCO_ENUM, .number = 2}},
        {fact(game, "mood"), WILCO_WRONG_TYPE, 0, {.type = WILCO_ENUM, .name = "cal"}},
        {wilco_find(world, WILCO_ENTITY_FACT, "owner"),
         WILCO_STALE,
         ann + 1,
         {.type = WILCO_ENTITY}},
        {wilco_find(world, WILCO_ENTITY_FACT, "owner"),
         WILCO_STALE,
         ann,
         {.type = WILCO_ENTITY, .entity = 5}},
    };
    Str before = game_save(game);
    for (size_t at = 0; at < COUNT_OF(tries); at++) {
        assert_int_equal(wilco_set(world, tries[at].name, tries[at].entity, &tries[at].value),
                         tries[at].result);
        assert_true(*wilco_error(world));
    }
    assert_int_equal(wilco_find(world, WILCO_EVENT, "coins"), 0);
    assert_int_equal(wilco_arrive(world, "R1", 0, NULL), WILCO_UNKNOWN);
    assert_int_equal(wilco_arrive(world, "", 0, NULL), WILCO_INVALID);
    assert_int_equal(wilco_arrive(world, "Ann", wilco_find(world, WILCO_KIND, "Robot"), NULL),
                     WILCO_WRONG_TYPE);
    assert_int_equal(wilco_forget(world, ann), WILCO_REFUSED);
    assert_int_equal(wilco_leave(world, wilco_find_entity(world, "Narrator")), WILCO_REFUSED);
    assert_int_equal(wilco_leave(world, 0), WILCO_INVALID);
    assert_int_equal(wilco_watch(world, wilco_find(world, WILCO_KIND, "Robot"), 1), WILCO_UNKNOWN);
    assert_true(str_equal(before, game_save(game)));
    assert_int_equal(wilco_update(world, -1), WILCO_INVALID);
    assert_int_equal(wilco_update(world, INT64_MAX), WILCO_INVALID);
}

static void a_null_world_is_an_error(void **state) {
    (void)state;
    wilco_value value = {0};
    wilco_event event = {0};
    const char *caption;
    uint32_t count;
    size_t size;
    const wilco_result results[] = {wilco_raise(NULL, &event),
                                    wilco_update(NULL, 0),
                                    wilco_finish(NULL, 1),
                                    wilco_cue(NULL, 1, ""),
                                    wilco_choose(NULL, 1, 0, 0),
                                    wilco_interrupt(NULL, 1),
                                    wilco_action_done(NULL, 1),
                                    wilco_set(NULL, 1, 0, &value),
                                    wilco_get(NULL, 1, 0, &value),
                                    wilco_peek(NULL, &event, &caption),
                                    wilco_save(NULL, NULL, 0, &size),
                                    wilco_load(NULL, "", 0),
                                    wilco_arrive(NULL, "", 0, NULL),
                                    wilco_why(NULL, &event, NULL, 0, &count),
                                    wilco_seed(NULL, 1),
                                    wilco_explain(NULL, 1, NULL, 0, &count),
                                    wilco_trace(NULL, 1),
                                    wilco_evaluate(NULL, "1", &value),
                                    wilco_record(NULL, NULL, 0),
                                    wilco_create(NULL, NULL, NULL)};
    for (size_t at = 0; at < COUNT_OF(results); at++) {
        assert_int_equal(results[at], WILCO_INVALID);
    }
    assert_null(wilco_poll(NULL));
    assert_null(wilco_describe(NULL, 1));
}

static void a_line_carries_all_that_a_game_shows(void **state) {
    (void)state;
    Game *game = open_shop();
    assert_ok(wilco_set_user(game->world, wilco_find_entity(game->world, "Ann"), 42));
    game_raise(game, "Ask", "Pat");
    assert_int_equal(wilco_poll(game->world)->count, 2);
    const wilco_output *line = wilco_poll(game->world);
    // It outlives the next input.
    assert_ok(wilco_finish(game->world, line->line));
    assert_int_equal(wilco_finish(game->world, line->line), WILCO_STALE);
    assert_int_equal(wilco_choose(game->world, line->line, 0, 0), WILCO_STALE);
    assert_string_equal(line->id, "welcome");
    assert_string_equal(line->label, "Ann Lee");
    assert_string_equal(line->text, "Come in, Pat.");
    assert_string_equal(line->tags, "glad max:20");
    assert_string_equal(line->direction, "warmly");
    assert_string_equal(line->file, "story.wilco");
    assert_int_equal(line->file_line, 18);
    assert_int_equal(line->user, 42);
}

static void only_the_chooser_takes_an_enabled_choice(void **state) {
    (void)state;
    Game *game = open_shop();
    game_raise(game, "Ask", "Pat");
    game_finish_line(game);
    game_poll(game);
    wilco_menu menu = game_live(game, WILCO_MENU_OPENED, 0)->handle;
    assert_int_equal(wilco_choose(game->world, menu, 0, wilco_find_entity(game->world, "Ann")),
                     WILCO_REFUSED);
    assert_int_equal(wilco_choose(game->world, menu, 1, 0), WILCO_REFUSED);
    assert_int_equal(wilco_choose(game->world, menu, 2, 0), WILCO_INVALID);
    assert_ok(wilco_choose(game->world, menu, 0, wilco_find_entity(game->world, "Pat")));
    assert_int_equal(wilco_choose(game->world, menu, 0, 0), WILCO_STALE);
}

static void an_answer_of_the_wrong_type_is_a_problem(void **state) {
    Built built = game_build(SHOP);
    Game *game = game_create(&built, (wilco_options){.query = answer_yes, .query_context = state});
    game_raise(game, "Ask", "Pat");
    assert_said(game, "?\n");
    assert_int_equal(game->problems[WILCO_PROBLEM_QUERY], 1);
}

static void names_describe_themselves(void **state) {
    (void)state;
    Game *game = open_shop();
    wilco_name pay = wilco_find(game->world, WILCO_EVENT, "Pay");
    assert_int_equal(wilco_describe(game->world, pay)->part_count, 2);
    assert_int_equal(wilco_describe(game->world, pay)->flags, WILCO_IS_GAME);
    assert_string_equal(wilco_describe_part(game->world, pay, 1)->name, "why");
    assert_int_equal(wilco_describe_part(game->world, pay, 1)->type, WILCO_TEXT);
    assert_null(wilco_describe_part(game->world, pay, 2));
    assert_string_equal(wilco_describe_part(game->world, fact(game, "mood"), 1)->name, "tense");
    assert_null(wilco_describe(game->world, wilco_name_count(game->world) + 1));
}

static void handles_and_unpolled_outputs_outlive_a_reload(void **state) {
    (void)state;
    Game *game = open_shop();
    wilco_world *world = game->world;
    wilco_name coins = fact(game, "coins");
    wilco_name note = fact(game, "note");
    wilco_entity robot;
    assert_ok(wilco_arrive(world, "R1", wilco_find(world, WILCO_KIND, "Robot"), &robot));
    assert_ok(wilco_set_user(world, robot, 7));
    wilco_value arguments[] = {{.type = WILCO_NUMBER, .number = 3},
                               {.type = WILCO_TEXT, .text = "tea"}};
    wilco_event pay = {wilco_find(world, WILCO_EVENT, "Pay"), 2, 0, 0, arguments};
    assert_ok(wilco_raise(world, &pay));

    Built edited = game_build("cast A\ncast B\ncast C\ncast D\nkind Robot\nfact fresh = 1\n"
                              "fact money = 0 [was coins]\n");
    assert_ok(wilco_reload(world, edited.pack, &edited.languages));
    assert_said(game, "! ring(3, tea)\n");
    wilco_value value;
    assert_ok(wilco_get(world, coins, 0, &value));
    assert_true(value.number == 3);
    assert_int_equal(fact(game, "money"), coins);
    assert_int_equal(wilco_get(world, note, 0, &value), WILCO_UNKNOWN);
    assert_int_equal(wilco_describe_entity(world, robot)->user, 7);

    Built again = game_build(SHOP);
    assert_ok(wilco_reload(world, again.pack, &again.languages));
    assert_ok(wilco_get(world, note, 0, &value));
}

static void a_forgotten_member_leaves_nothing_behind(void **state) {
    (void)state;
    Game *game = open_shop();
    wilco_world *world = game->world;
    wilco_name robot = wilco_find(world, WILCO_KIND, "Robot");
    wilco_name owner = wilco_find(world, WILCO_ENTITY_FACT, "owner");
    wilco_value first = {.type = WILCO_ENTITY};
    assert_ok(wilco_arrive(world, "R1", robot, &first.entity));
    assert_ok(wilco_set(world, owner, wilco_find_entity(world, "Till"), &first));
    assert_ok(wilco_set(world, owner, first.entity, &first));
    assert_ok(wilco_forget(world, first.entity));
    assert_ok(wilco_arrive(world, "R2", robot, NULL));
    assert_true(game_number(game, "Till.owner == none and R2.owner == none"));
    assert_int_equal(wilco_leave(world, first.entity), WILCO_STALE);
}

static void watched_facts_and_events_are_told_of_loads_too(void **state) {
    (void)state;
    Game *game = open_shop();
    Str start = game_save(game);
    wilco_value five = {.type = WILCO_NUMBER, .number = 5};
    wilco_event pay = {wilco_find(game->world, WILCO_EVENT, "Pay"), 1, 0, 0, &five};
    assert_ok(wilco_watch(game->world, fact(game, "coins"), 1));
    assert_ok(wilco_watch(game->world, fact(game, "mood"), 1));
    assert_ok(wilco_watch(game->world, pay.name, 1));
    assert_ok(wilco_raise(game->world, &pay));
    assert_said(game, "heard Pay(5, )\nchanged coins(5)\n! ring(5, )\n");
    assert_ok(wilco_load(game->world, start.data, start.length));
    assert_said(game, "changed coins(0)\n");
}

// ---- Pacing ----

static const char TIMED[] = "cast Ann\nevent Go\ncommand wave(n: number)\n"
                            "on Go\n"
                            "    Ann [delay 1s]: Thirty characters of text, yes\n"
                            "        at 50%\n            do wave(1)\n"
                            "        at 0.5s\n            do wave(2)\n"
                            "        at 9s\n            do wave(3)\n"
                            "    Ann: Bye.\n";

static void expect_after(Game *game, wilco_time milliseconds, const char *said) {
    assert_ok(wilco_update(game->world, milliseconds * 1000 - 1));
    assert_said(game, "");
    assert_ok(wilco_update(game->world, 1));
    assert_said(game, said);
}

static void lines_and_cues_follow_the_clock(void **state) {
    (void)state;
    Built built = game_build(TIMED);
    for (int pace = WILCO_PACE_TIMED; pace <= WILCO_PACE_GAME; pace++) {
        Game *game = game_create(&built, (wilco_options){.pace = pace});
        game_raise(game, "Go", "Ann");
        expect_after(game, 1000, "Ann: Thirty characters of text, yes\n");
        expect_after(game, 500, "! wave(2)\n");
        expect_after(game, 900, "! wave(1)\n");
        if (pace == WILCO_PACE_TIMED) {
            expect_after(game, 1400, "! wave(3)\nAnn: Bye.\n");
        } else {
            expect_after(game, 7600, "! wave(3)\n");
            assert_int_equal(wilco_next_timer(game->world), -1);
        }
    }
}

static void answer_from_context(void *context, const wilco_world *world, wilco_name query,
                                const wilco_value *arguments, uint32_t count, wilco_value *answer) {
    (void)world, (void)query, (void)arguments, (void)count;
    answer->number = *(const bool *)context;
}

static void a_watched_query_is_sampled_by_updates(void **state) {
    (void)state;
    static bool dark;
    Built built =
        game_build("cast Ann\nquery dark(): bool\nevent Go\nwhen dark()\n    Ann: Dusk.\n");
    Game *game =
        game_create(&built, (wilco_options){.query = answer_from_context, .query_context = &dark});
    assert_said(game, "");
    dark = true;
    game_raise(game, "Go", "Ann");
    assert_said(game, "");
    assert_ok(wilco_update(game->world, 0));
    assert_said(game, "Ann: Dusk.\n");
}

static void nothing_reacts_until_the_story_starts(void **state) {
    (void)state;
    Game *game = game_of("cast Ann\nfact met = false\nwhen not met\n    Ann: Who are you?\n");
    wilco_value yes = {.type = WILCO_BOOL, .number = 1};
    assert_ok(wilco_set(game->world, fact(game, "met"), 0, &yes));
    assert_said(game, "");
}

// ---- Pools ----

static void no_command_is_lost_however_many_there_are(void **state) {
    (void)state;
    Game *game = game_of("fact n = 0\nevent Go\ncommand tick()\n"
                         "on Go\n    while n < 20000\n        set n += 1\n        do tick()\n");
    size_t size;
    game_raise(game, "Go", "");
    assert_int_equal(wilco_update(game->world, 0), WILCO_FULL);
    assert_int_equal(wilco_save(game->world, NULL, 0, &size), WILCO_FULL);
    assert_int_equal(strlen(game_said(game)), 20000 * strlen("! tick()\n"));
    assert_ok(wilco_update(game->world, 0));
}

static void a_full_pool_refuses_until_more_is_reserved(void **state) {
    (void)state;
    Built built = game_build("kind Robot\nevent Beep\nevent Later\nfact any.hot = false\n"
                             "on Beep\n    set sender.hot = true for 1s\n"
                             "    raise Later after 1s\n    sender: Beep.\n");
    wilco_capacity one = {.entities = 1, .talks = 1, .events = 1, .timers = 1};
    Game *game = game_create(&built, (wilco_options){.pace = WILCO_PACE_UNTIMED, .capacity = one});
    wilco_name robot = wilco_find(game->world, WILCO_KIND, "Robot");
    assert_ok(wilco_arrive(game->world, "R1", robot, NULL));
    game_raise(game, "Beep", "R1");
    assert_int_equal(wilco_arrive(game->world, "R2", robot, NULL), WILCO_FULL);
    assert_ok(wilco_reserve(game->world, &(wilco_capacity){.entities = 2}));
    assert_ok(wilco_arrive(game->world, "R2", robot, NULL));
    game_raise(game, "Beep", "R2");
    assert_said(game, "R1: Beep.\n?\n");
    assert_ok(wilco_reserve(game->world, &(wilco_capacity){.talks = 2}));
    game_raise(game, "Beep", "R2");
    assert_said(game, "?\n?\nR2: Beep.\n");
    assert_int_equal(game->problems[WILCO_PROBLEM_FULL], 3);
    game_finish_line(game);
}

static void texts_that_nothing_holds_make_room(void **state) {
    (void)state;
    Game *game = open_shop();
    char text[WILCO_MAX_TEXT + 2] = "";
    wilco_value value = {.type = WILCO_TEXT, .text = "kept all along"};
    wilco_name name = wilco_find(game->world, WILCO_ENTITY_FACT, "name");
    assert_ok(wilco_set(game->world, name, wilco_find_entity(game->world, "Pat"), &value));
    value.text = text;
    for (int round = 0; round < 5000; round++) {
        (void)snprintf(text, sizeof text, "%*d", round % WILCO_MAX_TEXT + 1, round);
        assert_ok(wilco_set(game->world, fact(game, "note"), 0, &value));
    }
    assert_true(game_number(game, "Pat.name == \"kept all along\""));
    memset(text, 'x', WILCO_MAX_TEXT + 1);
    assert_int_equal(wilco_set(game->world, fact(game, "note"), 0, &value), WILCO_INVALID);
}

// ---- Looking ----

static void expressions_are_worked_out_by_name(void **state) {
    (void)state;
    Game *game = open_shop();
    static const char *const truths[] = {
        "1 + 2 * 3 == 7",
        "-7 % 3 == 2 and round(-2.5) == -3",
        "500ms + 1m == 60.5s",
        "mood in (tense, calm) and mood < tense",
        "not coins > 0 or false",
        "min(abs(-4), floor(3.9)) == max(1, 3)",
        "open(Pat) and not open(Ann)",
        "Ann.name == \"Ann Lee\" and motto == \"No refunds\"",
        "Till.owner.owner == none",
        "present(Ann) and not busy(Ann) and silence == Ann.silence"};
    for (size_t at = 0; at < COUNT_OF(truths); at++) {
        assert_true(game_number(game, truths[at]));
    }
    static const char *const mistakes[] = {"",          "1 +",          "(1",        "1 2",
                                           "nothing",   "Ann.height",   "1 + true",  "\"open",
                                           "heard(no)", "Ann is Plant", "shut(Pat)", "3x"};
    wilco_value value;
    for (size_t at = 0; at < COUNT_OF(mistakes); at++) {
        assert_int_not_equal(wilco_evaluate(game->world, mistakes[at], &value), WILCO_OK);
    }
    char deep[5000] = "";
    memset(deep, '(', sizeof deep - 1);
    assert_int_equal(wilco_evaluate(game->world, deep, &value), WILCO_INVALID);
}

static void why_gives_each_rule_its_cause(void **state) {
    (void)state;
    Game *game = game_of("cast Ann\ncast Bob\ncast Cy [absent]\nkind Dog\nfact n = 2\nevent Go\n"
                         "event Sing\non Sing\n    Bob: La.\n"
                         "on Go [pad 9, once]\n    set n += 1\n"
                         "on Go from Bob [pad 7]\n    Ann: A.\n"
                         "on Go if n > 1 and (n > 5 or sender == Bob) [pad 5]\n    Ann: B.\n"
                         "on Go [pad 6]\n    Bob: C.\n"
                         "on Go [pad 5]\n    Cy: D.\n"
                         "on Go [pad 4]\n    role pet: Dog\n    Ann: E.\n"
                         "on Go [pad 3]\n    Ann: F.\n"
                         "on Go\n    Ann: G.\n"
                         "on Go [also]\n    set n += 0\n");
    static const struct {
        int32_t kind;
        const char *text;
    } expected[] = {{WILCO_WON, ""},
                    {WILCO_SPENT, "'once'"},
                    {WILCO_TEST_FAILED, "from Bob, not Ann"},
                    {WILCO_TEST_FAILED, "does not hold; n is 3, sender is Ann"},
                    {WILCO_NO_CAST, "Bob is busy in a rule (story.wilco:8), at priority 0"},
                    {WILCO_NO_CAST, "Cy is absent"},
                    {WILCO_NO_CAST, "no present, free Dog fits the role 'pet'"},
                    {WILCO_OUTSCORED, "the winner scores 3"},
                    {WILCO_RAN_ALSO, ""}};
    game_raise(game, "Go", "Ann");
    game_raise(game, "Sing", "Ann");
    wilco_event event = game_event(game, "Go", "Ann");
    wilco_note notes[16];
    uint32_t count;
    assert_ok(wilco_why(game->world, &event, notes, COUNT_OF(notes), &count));
    assert_int_equal(count, COUNT_OF(expected));
    for (uint32_t at = 0; at < COUNT_OF(expected); at++) {
        assert_int_equal(notes[at].kind, expected[at].kind);
        assert_str_contains(str_from(notes[at].text), expected[at].text);
    }
    assert_int_equal(notes[0].file_line, 23);
    assert_true(notes[0].score == 3);
}

static void a_line_renders_without_its_world(void **state) {
    (void)state;
    Built built = game_build(SHOP);
    Game *game = game_create(&built, (wilco_options){.query = answer_yes});
    game_raise(game, "Ask", "Pat");
    game_finish_line(game);
    game_poll(game);
    wilco_talk talk = game_live(game, WILCO_TALK_STARTED, 0)->handle;
    wilco_placeholder values[2];
    uint32_t count;
    char text[64];
    size_t length;
    assert_ok(
        wilco_placeholders(game->world, talk, built.languages.text, "pay", values, 2, &count));
    assert_ok(wilco_render(built.languages.text, "pay", values, count, text, sizeof text, &length));
    assert_string_equal(text, "Pay 0");
    assert_int_equal(
        wilco_placeholders(game->world, talk, built.languages.text, "no", values, 2, &count),
        WILCO_UNKNOWN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(wrong_names_types_and_values_are_errors),
        TEST(a_null_world_is_an_error),
        TEST(a_line_carries_all_that_a_game_shows),
        TEST(only_the_chooser_takes_an_enabled_choice),
        TEST(an_answer_of_the_wrong_type_is_a_problem),
        TEST(names_describe_themselves),
        TEST(handles_and_unpolled_outputs_outlive_a_reload),
        TEST(a_forgotten_member_leaves_nothing_behind),
        TEST(watched_facts_and_events_are_told_of_loads_too),
        TEST(lines_and_cues_follow_the_clock),
        TEST(a_watched_query_is_sampled_by_updates),
        TEST(nothing_reacts_until_the_story_starts),
        TEST(no_command_is_lost_however_many_there_are),
        TEST(a_full_pool_refuses_until_more_is_reserved),
        TEST(texts_that_nothing_holds_make_room),
        TEST(expressions_are_worked_out_by_name),
        TEST(why_gives_each_rule_its_cause),
        TEST(a_line_renders_without_its_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
