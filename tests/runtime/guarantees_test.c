// Plays random stories at random, and holds the machine to its guarantees after every input.
#include <stdlib.h>
#include <string.h>

#include "tales.h"

enum { MOVES = 150 };

// WILCO_TALES=5000 makes a longer search.
static uint64_t tale_count(uint64_t usual) {
    const char *asked = getenv("WILCO_TALES");
    return asked ? strtoull(asked, NULL, 10) : usual;
}

typedef struct Tally {
    int inside[TALE_ROUTINES];
    bool spent[1024];
    int entries, suspensions, actions, runaways;
} Tally;

static void tally_output(Game *game, const wilco_output *output) {
    Tally *tally = game->context;
    tally->suspensions += output->kind == WILCO_TALK_ENDED && output->reason == WILCO_SUSPENDED;
    tally->actions += output->kind == WILCO_ACTION_DROPPED;
    if (output->kind != WILCO_DO_COMMAND) {
        return;
    }
    int which = output->count ? (int)output->values[0].number : 0;
    if (strcmp(output->label, "entered") == 0) {
        tally->inside[which]++;
        tally->entries++;
    } else if (strcmp(output->label, "left") == 0) {
        assert_true(tally->inside[which]-- > 0);
    } else if (strcmp(output->label, "spent") == 0) {
        assert_false(tally->spent[which]);
        tally->spent[which] = true;
    } else {
        memset(tally->spent, 0, sizeof tally->spent);
    }
}

static void expect_holds_to_follow_hooks(const Game *game) {
    const Tally *tally = game->context;
    for (int which = 0; which < TALE_ROUTINES; which++) {
        char name[] = {'i', 'n', (char)('0' + which), 0};
        assert_int_equal(game_number(game, name), tally->inside[which] > 0);
    }
}

// A bystander can slip away unannounced, so only the others are held to their talk.
static void expect_one_talk_each(const Game *game) {
    const Live *talk;
    for (size_t index = 0; (talk = game_live(game, WILCO_TALK_STARTED, index)) != NULL; index++) {
        for (uint32_t at = 0; at < talk->count; at++) {
            const wilco_info *who = wilco_describe_entity(game->world, talk->participants[at]);
            assert_non_null(who);
            if (who && strcmp(who->name, "Cy") != 0) {
                assert_int_equal(who->talk, talk->handle);
                assert_true(who->flags & WILCO_IS_PRESENT);
            }
        }
    }
}

// An actor who is present and in no talk is never left with her story suspended, unless it is a
// conversation that waits for somebody else.
static void expect_no_story_lost(const Game *game) {
    for (wilco_entity actor = 0; (actor = wilco_next_entity(game->world, actor)) != 0;) {
        const wilco_info *info = wilco_describe_entity(game->world, actor);
        if (!(info->flags & WILCO_IS_PRESENT) || info->talk) {
            continue;
        }
        wilco_note notes[256];
        uint32_t count;
        assert_ok(wilco_explain(game->world, actor, notes, COUNT_OF(notes), &count));
        assert_in_range(count, 0, COUNT_OF(notes));
        bool any = false;
        bool moving = false;
        for (uint32_t at = 0; at < count; at++) {
            if (notes[at].kind == WILCO_IN_RULE && strstr(notes[at].text, "set off")) {
                break; // Her own stack has ended; this is some rule's talk.
            }
            any = any || notes[at].kind == WILCO_IN_GOAL;
            moving =
                moving || (notes[at].kind != WILCO_IN_GOAL && notes[at].kind != WILCO_WAITING &&
                           (!notes[at].suspended || strstr(notes[at].text, "interrupted")));
        }
        assert_true(moving || !any);
    }
}

static void play_tales(bool with_goals) {
    Tally total = {0};
    for (uint64_t seed = 1; seed <= tale_count(100); seed++) {
        Built built = game_build(tale_write(seed, with_goals));
        Tally tally = {0};
        Game *game = game_create(&built, (wilco_options){.seed = seed, .pace = (int)(seed % 3)});
        game->observe = tally_output;
        game->context = &tally;
        game_poll(game);
        // A story that has run away will mostly do so again, at great length.
        for (uint64_t move = 0; move < MOVES && !game->problems[WILCO_PROBLEM_RUNAWAY]; move++) {
            expect_no_story_lost(game);
            tale_move(game, seed * 1000 + move);
            expect_holds_to_follow_hooks(game);
            expect_one_talk_each(game);
        }
        total.runaways += game->problems[WILCO_PROBLEM_RUNAWAY] > 0;
        total.entries += tally.entries;
        total.suspensions += tally.suspensions;
        total.actions += tally.actions;
        support_clean_up(NULL);
    }
    assert_in_range(total.runaways, 0, tale_count(100) / 2);
    assert_true(total.entries > 200 && total.suspensions > 20);
    assert_true(total.actions > 100 || !with_goals);
}

static void talks_keep_their_guarantees(void **state) {
    (void)state;
    play_tales(false);
}

static void actors_keep_their_guarantees(void **state) {
    (void)state;
    play_tales(true);
}

// One world plays on; its twin is loaded afresh before each input, and has next to no room for
// outputs. Neither may make any difference.
static void play_twins(uint64_t seed) {
    Built built = game_build(tale_write(seed, seed % 2));
    wilco_options options = {.seed = seed, .pace = WILCO_PACE_UNTIMED};
    Game *game = game_create(&built, options);
    options.capacity.output_bytes = 1;
    Game *twin = game_create(&built, options);
    assert_said(twin, game_said(game));
    for (uint64_t move = 0; move < MOVES && !game->problems[WILCO_PROBLEM_RUNAWAY]; move++) {
        Str save = game_save(twin);
        // A load closes the gaps that forgotten members leave, so later ones are listed elsewhere.
        assert_int_equal(save.length, game_save(game).length);
        assert_true(game->has_forgotten || str_equal(save, game_save(game)));
        assert_ok(wilco_load(twin->world, save.data, save.length));
        game_said(twin);
        assert_int_equal(twin->problems[WILCO_PROBLEM_LOST], 0);
        assert_int_equal(twin->live.count, game->live.count);
        tale_move(game, seed * 1000 + move);
        tale_move(twin, seed * 1000 + move);
        assert_said(twin, game_said(game));
    }
}

static void a_load_goes_on_exactly_as_play_would_have(void **state) {
    for (uint64_t seed = 1; seed <= tale_count(40); seed++) {
        play_twins(seed);
        support_clean_up(state);
    }
}

// Two unrelated stories share their names and little else, which is the harshest edit there is.
static void any_save_loads_into_any_edit(void **state) {
    for (uint64_t seed = 1; seed <= tale_count(40); seed++) {
        Built built = game_build(tale_write(seed, true));
        Game *game = game_create(&built, (wilco_options){.seed = seed, .pace = (int)(seed % 3)});
        Tally tally = {0};
        game->observe = tally_output;
        game->context = &tally;
        game_poll(game);
        for (uint64_t move = 1; move < MOVES && !game->problems[WILCO_PROBLEM_RUNAWAY]; move++) {
            if (move % 30 == 0) {
                built = game_build(tale_write(seed * 1000 + move, true));
                memset(tally.spent, 0, sizeof tally.spent);
                assert_ok(wilco_reload(game->world, built.pack, &built.languages));
                game_poll(game);
            }
            tale_move(game, seed * 1000 + move);
            expect_holds_to_follow_hooks(game);
            expect_one_talk_each(game);
        }
        support_clean_up(state);
    }
}

static void peeking_and_asking_why_agree_with_raising(void **state) {
    int answered = 0;
    for (uint64_t seed = 1; seed <= tale_count(30); seed++) {
        Built built = game_build(tale_write(seed, seed % 2));
        Game *game = game_create(&built, (wilco_options){.seed = seed, .pace = WILCO_PACE_UNTIMED});
        game_poll(game);
        for (uint64_t move = 0; move < 50 && !game->problems[WILCO_PROBLEM_RUNAWAY]; move++) {
            tale_move(game, seed * 1000 + move);
            char name[] = {'E', (char)('0' + move % 5), 0};
            wilco_event event = game_event(game, name, "Pat");
            Str before = game_save(game);
            const char *caption;
            wilco_note first = {0};
            uint32_t count;
            assert_ok(wilco_peek(game->world, &event, &caption));
            assert_ok(wilco_why(game->world, &event, &first, 1, &count));
            assert_true(str_equal(before, game_save(game)));
            assert_int_equal(caption != NULL, first.kind == WILCO_WON);
            answered += caption != NULL;

            Game *other = game_create(&built, (wilco_options){.pace = WILCO_PACE_UNTIMED});
            assert_ok(wilco_load(other->world, before.data, before.length));
            game_poll(other);
            event = game_event(other, name, "Pat");
            assert_ok(wilco_watch(other->world, event.name, 1));
            assert_ok(wilco_raise(other->world, &event));
            assert_string_equal(wilco_poll(other->world)->id, caption ? first.id : "");
        }
        support_clean_up(state);
    }
    assert_true(answered > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(talks_keep_their_guarantees),
        TEST(actors_keep_their_guarantees),
        TEST(a_load_goes_on_exactly_as_play_would_have),
        TEST(any_save_loads_into_any_edit),
        TEST(peeking_and_asking_why_agree_with_raising),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
