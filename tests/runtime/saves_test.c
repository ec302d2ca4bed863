// Saves and packs as files: released ones still open, damaged ones are refused, and running out of
// memory leaves the world as it was.
#include <stdlib.h>
#include <string.h>

#include "game.h"

static Str fixture(const char *name) {
    return support_read(support_source_path("tests/runtime/format1"), name);
}

static Built quay(void) {
    return game_build(str_to_c(support_arena(), fixture("quay.wilco")));
}

// Plays up to the moment at which format1/quay.save was made.
static Game *quay_in_play(const Built *built, wilco_options options) {
    options.pace = WILCO_PACE_UNTIMED;
    Game *game = game_create(built, options);
    wilco_world *world = game->world;
    wilco_value word = {.type = WILCO_TEXT, .text = "brine"};
    assert_ok(wilco_arrive(world, "Scraps", wilco_find(world, WILCO_KIND, "Gull"), NULL));
    assert_ok(wilco_set(world, wilco_find(world, WILCO_FACT, "password"), 0, &word));
    game_raise(game, "Hail", "Mara");
    game_finish_line(game);
    game_raise(game, "Gossip", "Mara");
    game_raise(game, "Toll", "Mara");
    game_raise(game, "Squall", "Mara");
    game_poll(game);
    assert_ok(wilco_cue(world, game_live(game, WILCO_LINE_STARTED, 0)->handle, "swing"));
    assert_ok(wilco_leave(world, wilco_find_entity(world, "Bell")));
    assert_ok(wilco_update(world, 4 * WILCO_SECOND));
    game_said(game);
    return game;
}

static void expect_quay_to_go_on(Game *game) {
    wilco_world *world = game->world;
    assert_true(game_number(game,
                            "tide.height == 3 and mood == cross and wind == 2.25 and framed and "
                            "password == \"brine\" and errand == mend_net and heard(ahoy) and "
                            "Tam.friend == Mara and Scraps is Gull and visits(Haggle) == 1"));
    assert_int_equal(wilco_next_timer(world), 5 * WILCO_SECOND);
    assert_ok(wilco_choose(world, game_live(game, WILCO_MENU_OPENED, 0)->handle, 0, 0));
    game_finish_line(game);
    game_finish_line(game);
    assert_said(game, "Tam Orr: Done.\nTam Orr: They say the bell rings by itself.\n");
    assert_ok(wilco_arrive(world, "Bell", 0, NULL));
    game_finish_line(game);
    game_finish_line(game);
    assert_said(game, "Bell: Where was I?\nBell: Dong.\n");
    game_report(game, game_live(game, WILCO_ACTION_STARTED, 0)->handle, true);
    assert_ok(wilco_update(world, 26 * WILCO_SECOND));
    game_raise(game, "Hail", "Mara");
    assert_said(game, "@ Eat()\n! splash(40)\nTam Orr: We're done.\n");
    assert_true(game_number(game, "mood == calm and not framed"));
}

static void load_and_go_on(const Built *built, Str save) {
    Game *game = game_create(built, (wilco_options){.pace = WILCO_PACE_UNTIMED});
    assert_ok(wilco_load(game->world, save.data, save.length));
    assert_said(game, "* Two coins\n@ Walk(Bell)\n");
    expect_quay_to_go_on(game);
}

// These files are never made again: every later version must read them as they are.
static void format_1_still_opens(void **state) {
    (void)state;
    Built released = {.pack = stories_open_pack(fixture("quay.pack")),
                      .languages.text = stories_open_language(fixture("quay.text"))};
    Built today = quay();
    load_and_go_on(&released, fixture("quay.save"));
    load_and_go_on(&today, fixture("quay.save"));
    expect_quay_to_go_on(quay_in_play(&released, (wilco_options){0}));
}

// The same moment of the same story. Only saves have a format 2.
static void format_2_still_opens(void **state) {
    (void)state;
    Built released = {.pack = stories_open_pack(fixture("quay.pack")),
                      .languages.text = stories_open_language(fixture("quay.text"))};
    Built today = quay();
    Str save = support_read(support_source_path("tests/runtime/format2"), "quay.save");
    assert_int_equal(save.data[8], 2);
    load_and_go_on(&released, save);
    load_and_go_on(&today, save);
}

static void a_save_holds_no_story_text(void **state) {
    (void)state;
    Built built = quay();
    Str save = game_save(quay_in_play(&built, (wilco_options){0}));
    assert_true(str_contains(save, STR("mend_net")));
    assert_false(str_contains(save, STR("Mend the net")) || str_contains(save, STR("Two coins")) ||
                 str_contains(save, STR("Dong")) || str_contains(save, STR("Tam Orr")));
}

static size_t save_size_beside(int scenes) {
    Buffer script = {.arena = support_arena()};
    buffer_add_c(&script, "cast Ann\nevent Go\non Go\n    Ann: One.\n    Ann: Two.\n");
    for (int scene = 0; scene < scenes; scene++) {
        buffer_printf(&script,
                      "cast C%d\nfact f%d = 1\nwhen time > 99s and f%d == 1\n    goto S%d\n"
                      "conversation S%d\n    C%d [once]: Hello.\n",
                      scene, scene, scene, scene, scene, scene);
    }
    Game *game = game_of(buffer_str(&script).data);
    game_raise(game, "Go", "Ann");
    return game_save(game).length;
}

static void a_save_does_not_grow_with_the_story(void **state) {
    (void)state;
    assert_int_equal(save_size_beside(1), save_size_beside(300));
}

static void any_cut_or_altered_save_is_refused(void **state) {
    (void)state;
    Built built = quay();
    Game *game = quay_in_play(&built, (wilco_options){0});
    Str save = game_save(game);
    char *copy = arena_copy(support_arena(), save.data, save.length);
    for (size_t at = 0; at < save.length; at++) {
        assert_int_equal(wilco_load(game->world, copy, at), WILCO_DAMAGED);
        copy[at] ^= 1 << at % 8;
        assert_int_not_equal(wilco_load(game->world, copy, save.length), WILCO_OK);
        copy[at] = save.data[at];
    }
    assert_int_equal(wilco_load(game->world, built.bytes.data, built.bytes.length), WILCO_DAMAGED);
    copy[8] = 7;
    assert_int_equal(wilco_load(game->world, copy, save.length), WILCO_TOO_NEW);
    assert_str_contains(str_from(wilco_error(game->world)), "newer format (7)");
    assert_said(game, "");
    expect_quay_to_go_on(game);
}

// A checksum of plain sums would miss these.
static void a_save_with_two_words_changed_or_swapped_is_refused(void **state) {
    (void)state;
    Built built = quay();
    Game *game = quay_in_play(&built, (wilco_options){0});
    Str save = game_save(game);
    char *copy = arena_copy(support_arena(), save.data, save.length);
    for (size_t a = 24; a + 8 <= save.length; a += 8) {
        for (size_t b = a + 8; b + 8 <= save.length; b += 8) {
            copy[a + 7] ^= (char)0x80;
            copy[b + 7] ^= (char)0x80;
            assert_int_equal(wilco_load(game->world, copy, save.length), WILCO_DAMAGED);
            memcpy(copy + a, save.data + b, 8);
            memcpy(copy + b, save.data + a, 8);
            if (memcmp(copy + a, copy + b, 8) != 0) {
                assert_int_equal(wilco_load(game->world, copy, save.length), WILCO_DAMAGED);
            }
            memcpy(copy, save.data, save.length);
        }
    }
}

static void any_cut_or_altered_pack_is_refused(void **state) {
    (void)state;
    Str bytes = quay().bytes;
    char *copy = arena_copy(support_arena(), bytes.data, bytes.length);
    wilco_pack *pack;
    for (size_t at = 0; at < bytes.length; at += 7) {
        assert_int_equal(wilco_pack_open(copy, at, NULL, &pack), WILCO_DAMAGED);
        copy[at] ^= 1 << at % 8;
        assert_int_not_equal(wilco_pack_open(copy, bytes.length, NULL, &pack), WILCO_OK);
        assert_null(pack);
        copy[at] = bytes.data[at];
    }
    copy[8] = 2;
    assert_int_equal(wilco_pack_open(copy, bytes.length, NULL, &pack), WILCO_TOO_NEW);
}

static void a_pack_opens_at_any_address(void **state) {
    (void)state;
    Built built = quay();
    char *odd = ARENA_ARRAY(support_arena(), char, built.bytes.length + 1) + 1;
    memcpy(odd, built.bytes.data, built.bytes.length);
    built.pack = stories_open_pack((Str){odd, built.bytes.length});
    expect_quay_to_go_on(quay_in_play(&built, (wilco_options){0}));
}

static void a_load_grows_the_pools_that_the_save_needs(void **state) {
    (void)state;
    Built built = quay();
    Str save = game_save(quay_in_play(&built, (wilco_options){0}));
    wilco_capacity tiny = {.entities = 1, .talks = 1, .events = 1, .timers = 1, .text_bytes = 1};
    Game *game = game_create(&built, (wilco_options){.pace = WILCO_PACE_UNTIMED, .capacity = tiny});
    assert_ok(wilco_load(game->world, save.data, save.length));
    assert_said(game, "* Two coins\n@ Walk(Bell)\n");
    expect_quay_to_go_on(game);
}

// ---- Running out of memory ----

typedef struct Heap {
    int until_failure; // Negative for never.
    size_t live_bytes;
} Heap;

static void *heap_allocate(void *context, size_t size) {
    Heap *heap = context;
    if (heap->until_failure-- == 0) {
        return NULL;
    }
    heap->live_bytes += size;
    return malloc(size);
}

static void heap_release(void *context, void *memory, size_t size) {
    ((Heap *)context)->live_bytes -= size;
    free(memory);
}

static void each_allocation_of_opening_and_creating_can_fail(void **state) {
    (void)state;
    Str bytes = quay().bytes;
    wilco_result result = WILCO_NO_MEMORY;
    int failures = 0;
    for (; result == WILCO_NO_MEMORY; failures++) {
        Heap heap = {failures, 0};
        wilco_options options = {.size = sizeof options,
                                 .allocator = {heap_allocate, heap_release, &heap}};
        wilco_pack *pack = NULL;
        wilco_world *world = NULL;
        result = wilco_pack_open(bytes.data, bytes.length, &options.allocator, &pack);
        result = result ? result : wilco_create(pack, &options, &world);
        assert_int_equal(world != NULL, result == WILCO_OK);
        wilco_destroy(world);
        wilco_pack_close(pack);
        assert_int_equal(heap.live_bytes, 0);
    }
    assert_ok(result);
    assert_true(failures > 5);
}

static wilco_result try_change(Game *game, int change, const Built *edited, Str save) {
    wilco_capacity more = {.entities = 500};
    switch (change) {
    case 0:
        return wilco_load(game->world, save.data, save.length);
    case 1:
        return wilco_reload(game->world, edited->pack, &edited->languages);
    default:
        return wilco_reserve(game->world, &more);
    }
}

static void each_allocation_of_load_reload_and_reserve_can_fail(void **state) {
    static Heap heap; // The world is destroyed after the test has returned.
    for (int change = 0; change < 3; change++) {
        Built built = quay();
        Built edited = game_build("cast Mara [player]\nfact wind = false\n");
        wilco_result result = WILCO_NO_MEMORY;
        int failures = 0;
        for (; result == WILCO_NO_MEMORY; failures++) {
            heap.until_failure = -1;
            Game *game = quay_in_play(
                &built, (wilco_options){.allocator = {heap_allocate, heap_release, &heap}});
            Str save = game_save(game);
            size_t before = heap.live_bytes;
            heap.until_failure = failures;
            result = try_change(game, change, &edited, save);
            if (result) {
                assert_int_equal(heap.live_bytes, before);
                assert_said(game, "");
                expect_quay_to_go_on(game);
            }
        }
        assert_ok(result);
        assert_true(failures > 2);
        support_clean_up(state);
        assert_int_equal(heap.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(format_1_still_opens),
        TEST(format_2_still_opens),
        TEST(a_save_holds_no_story_text),
        TEST(a_save_does_not_grow_with_the_story),
        TEST(any_cut_or_altered_save_is_refused),
        TEST(a_save_with_two_words_changed_or_swapped_is_refused),
        TEST(any_cut_or_altered_pack_is_refused),
        TEST(a_pack_opens_at_any_address),
        TEST(a_load_grows_the_pools_that_the_save_needs),
        TEST(each_allocation_of_opening_and_creating_can_fail),
        TEST(each_allocation_of_load_reload_and_reserve_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
