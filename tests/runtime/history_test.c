// A property test: what has been heard and visited comes back from a save, into the same story and
// into one whose scenes have been shuffled and thinned.
#include "game.h"

enum { MOST_SCENES = 200 };

typedef struct History {
    uint64_t seed;
    uint32_t count;
    uint32_t order[MOST_SCENES];
    uint32_t visits[MOST_SCENES];
} History;

// Each scene has one line, so the last bit of a word of `heard` is met in every way. `Tick` is
// visited without a line, and so can be visited often.
static Built build(const History *history) {
    Buffer out = {.arena = support_arena()};
    buffer_add_c(&out, "cast Ann\nfact left = 0\n");
    for (uint32_t at = 0; at < history->count; at++) {
        uint32_t n = history->order[at];
        buffer_printf(&out,
                      "event Go%u(times: number)\non Go%u [id go%u]\n    set left = times\n"
                      "    while left > 0\n        set left -= 1\n        call Tick%u\n"
                      "    Ann%s: Hello. #id:line%u\nconversation Tick%u\n    return\n",
                      n, n, n, n, n % 7 ? "" : " [once]", n, n);
    }
    return game_build(out.data);
}

// Scenes are played in runs, and counts take one, two or three bytes in a save.
static void play(Game *game, History *history) {
    bool plays = false;
    for (uint32_t n = 0; n < history->count; n++) {
        plays ^= support_random(&history->seed, plays ? 40 : 8) == 0;
        if (!plays && n + 1 < history->count) {
            continue;
        }
        history->visits[n] = n == 30 ? 16384 : 1 + support_random(&history->seed, 200);
        wilco_value times = {.type = WILCO_NUMBER, .number = history->visits[n]};
        wilco_event event = game_event(game, str_format(support_arena(), "Go%u", n).data, "Ann");
        event.arguments = &times;
        event.argument_count = 1;
        assert_ok(wilco_raise(game->world, &event));
        game_poll(game);
        game_finish_line(game);
    }
}

static void expect_history(const History *history, Str save) {
    Built built = build(history);
    Game *game = game_create(&built, (wilco_options){.pace = WILCO_PACE_UNTIMED});
    assert_ok(wilco_load(game->world, save.data, save.length));
    for (uint32_t at = 0; at < history->count; at++) {
        uint32_t n = history->order[at];
        Arena *arena = support_arena();
        assert_int_equal(game_number(game, str_format(arena, "visits(Tick%u)", n).data),
                         history->visits[n]);
        assert_int_equal(game_number(game, str_format(arena, "heard(line%u)", n).data),
                         history->visits[n] > 0);
    }
}

static void history_outlives_a_save_and_an_edit(void **state) {
    static const uint32_t sizes[] = {1, 62, 63, 64, 127, 128, MOST_SCENES};
    for (uint32_t story = 0; story < 2 * COUNT_OF(sizes); story++) {
        History history = {story, sizes[story / 2]};
        for (uint32_t n = 0; n < history.count; n++) {
            history.order[n] = n;
        }
        Built built = build(&history);
        Game *game = game_create(&built, (wilco_options){.pace = WILCO_PACE_UNTIMED});
        play(game, &history);
        Str save = game_save(game);
        expect_history(&history, save);

        for (uint32_t swaps = history.count / 8; swaps > 0; swaps--) {
            uint32_t *a = &history.order[support_random(&history.seed, history.count)];
            uint32_t *b = &history.order[support_random(&history.seed, history.count)];
            uint32_t kept = *a;
            *a = *b;
            *b = kept;
        }
        history.count -= history.count / 10;
        expect_history(&history, save);
        support_clean_up(state);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(history_outlives_a_save_and_an_edit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
