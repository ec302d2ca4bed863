// The search is sound only if two worlds with one fingerprint have the same future. This plays
// stories that use the whole language, and checks that whenever it meets a fingerprint again.
#include "packs.h"

#include "analysis/explore/driver.h"
#include "base/json.h"
#include "base/map.h"

#include <stdlib.h>

enum { TALES = 20, WALKS = 24, WALK_LENGTH = 10 };

static int compare_words(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

// A hash of each input, the states that it leads to, and of the effects on the way. Sets `*tied`
// if the model has had to learn of a tie. 0 after a problem: runaway loops are too slow to go on
// with.
static uint64_t future_of(Driver *driver, Model *model, bool *tied) {
    LIST(uint64_t) all = {0};
    for (const Move *move; (move = driver_next(driver)) != NULL;) {
        const Outcome *outcome = &driver->outcome;
        uint64_t word = fingerprint_of(model, driver->world).low + outcome->dropped;
        word = hash_mix(word + move->kind) + pack_join(move->subject, (uint32_t)move->detail);
        if (outcome->problem.text) {
            return 0;
        }
        for (size_t i = 0; i < outcome->effects.count; i++) {
            word = hash_mix(word + outcome->effects.items[i]);
        }
        for (size_t i = 0; i < outcome->ties.count; i += 2) {
            model_tie(model, outcome->ties.items[i], outcome->ties.items[i + 1]);
            *tied = true;
        }
        LIST_PUSH(driver->arena, &all, word);
    }
    LIST_SORT(&all, compare_words);
    uint64_t hash = 1;
    for (size_t i = 0; i < all.count; i++) {
        hash = i > 0 && all.items[i] == all.items[i - 1] ? hash : hash_mix(hash + all.items[i]);
    }
    return hash;
}

// Returns how many times a fingerprint was met again.
static int check_tale(uint64_t seed) {
    Arena *arena = support_arena();
    const char *tale = packs_write_tale(seed);
    ExploreOptions options = {.story.pack = packs_of_script(tale)};
    const char *few = "{\"from\": [\"none\", \"Ann\"], \"to\": [\"none\"]}";
    Str settings =
        str_format(arena, "{\"events\": {\"E0\": %s, \"E1\": %s, \"E2\": %s}}", few, few, few);
    options.settings = json_keep(arena, json_loads(settings.data, 0, NULL));
    Exploration result = {0};
    Model *model = model_create(arena, &options, &result);
    assert_int_equal(result.complaints.count, 0);
    Driver *driver = driver_create(arena, model);
    IntMap futures = {.arena = arena};
    int met = 0;
    for (int step = 0; step < WALKS * WALK_LENGTH; step++) {
        if (step % WALK_LENGTH == 0) {
            driver_restart(driver);
        }
        uint64_t print = fingerprint_of(model, driver->world).low;
        bool tied = false;
        uint64_t future = future_of(driver, model, &tied);
        if (!future) {
            break;
        }
        IntMapEntry *known = int_map_insert(&futures, print, NULL);
        if (tied) {
            futures = (IntMap){.arena = arena};
        } else if (known->number && known->number != future) {
            fail_msg("at step %d, two states that look alike differ, in:\n%s", step, tale);
        } else {
            met += known->number != 0 && driver->world->state.started;
            known->number = future;
        }
        // Going by way of the packed form checks that too.
        Packed *packed = snapshot_pack(&driver->here, &driver->origin);
        snapshot_unpack(arena, &driver->here, packed, &driver->origin);
        free(packed);
        driver_return(driver);
        Move move = driver->moves.items[driver_random(&seed, (uint32_t)driver->moves.count)];
        // Waits are few among the moves, and would otherwise seldom be met.
        for (size_t i = 0; step % 3 == 2 && i < driver->moves.count; i++) {
            move = driver->moves.items[i].kind == MOVE_WAIT ? driver->moves.items[i] : move;
        }
        driver->dice = &seed;
        driver_play(driver, move, NULL);
        driver->dice = NULL;
        driver_stay(driver);
    }
    return met;
}

static void worlds_that_look_alike_behave_alike(void **state) {
    (void)state;
    int met = 0;
    for (uint64_t seed = 1; seed <= TALES; seed++) {
        met += check_tale(seed);
        support_clean_up(NULL);
    }
    print_message("%d states were met again\n", met);
    assert_true(met > TALES * 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(worlds_that_look_alike_behave_alike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
