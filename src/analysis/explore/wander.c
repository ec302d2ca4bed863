// Seeded random play, which goes far deeper than a search that has run out of budget. It can break
// a `promise always` or meet a problem, but proves nothing.
#include "analysis/explore/search.h"

#include "base/os.h"

enum { WALK_LENGTH = 1000, WALKS_IN_A_BATCH = 32 };

// How long past the deadline a walk that has found something may still be shortened.
#define GRACE_SECONDS 2.0

typedef struct Wanderer {
    Search *search;
    double deadline;
    Driver **drivers; // By core.
    uint64_t first_walk;
    Sighting batch[WALKS_IN_A_BATCH]; // Without their steps.
    bool found[WALKS_IN_A_BATCH];
} Wanderer;

static bool is_known(const Search *search, const Sighting *sighting) {
    bool known = sighting->promise && search->broken_at[sighting->promise];
    for (size_t i = 0; !sighting->promise && i < search->faults.count; i++) {
        known |= witness_same_problem(&search->faults.items[i].problem, &sighting->problem);
    }
    return known;
}

// Whether the last input has shown something new.
static bool look(const Search *search, Driver *driver, Sighting *sighting) {
    *sighting = (Sighting){.problem = driver->outcome.problem};
    if (sighting->problem.text && !is_known(search, sighting)) {
        return true;
    }
    for (size_t i = 0; i < search->promises.count; i++) {
        sighting->promise = search->promises.items[i];
        if (!(world_node(driver->world, sighting->promise)->flags & FLAG_POSSIBLE) &&
            !is_known(search, sighting) && !driver_keeps(driver->world, sighting->promise)) {
            return true;
        }
    }
    return false;
}

// Some walks are calm and some are wild, since few stories get far if every line is cut. A kind of
// move is chosen first, so that one with many forms does not crowd out the others.
static Move choose_move(const Driver *driver, uint64_t *seed, uint32_t calm) {
    const Moves *moves = &driver->moves;
    MoveKind last = driver_random(seed, calm) > 0 && moves->items[0].kind <= MOVE_DONE ? MOVE_DONE
                    : driver_random(seed, calm) > 0                                    ? MOVE_WAIT
                                                                                       : MOVE_LEAVE;
    uint32_t counts[MOVE_LEAVE + 1] = {0};
    Move chosen[MOVE_LEAVE + 1];
    Move result = moves->items[0];
    for (size_t i = 0; i < moves->count; i++) {
        MoveKind kind = moves->items[i].kind;
        if (driver_random(seed, ++counts[kind]) == 0) {
            chosen[kind] = moves->items[i];
        }
    }
    for (uint32_t kind = 0, kinds = 0; kind <= last; kind++) {
        if (counts[kind] > 0 && driver_random(seed, ++kinds) == 0) {
            result = chosen[kind];
        }
    }
    return result;
}

// Plays until something new shows. `steps` may be NULL.
static bool walk(const Search *search, Driver *driver, uint64_t number, double deadline,
                 Sighting *sighting, Steps *steps) {
    uint64_t seed = hash_mix(search->options->seed) + hash_mix(number + 1);
    uint32_t calm = 1U << (number % 4 * 2);
    bool found = false;
    driver_restart(driver);
    driver->dice = &seed;
    for (int i = 0; i < WALK_LENGTH && !found && driver->moves.count > 0; i++) {
        if (!steps && search_is_late(deadline)) {
            break;
        }
        Move move = choose_move(driver, &seed, calm);
        if (!driver_try(driver, move, NULL)) {
            continue;
        }
        if (steps) {
            LIST_PUSH(driver->arena, steps, (Step){move, driver->outcome.forks});
        }
        found = look(search, driver, sighting);
        driver_stay(driver);
    }
    driver->dice = NULL;
    return found;
}

static void walk_in_batch(void *context, size_t index, int core) {
    Wanderer *wanderer = context;
    wanderer->found[index] =
        walk(wanderer->search, wanderer->drivers[core], wanderer->first_walk + index,
             wanderer->deadline, &wanderer->batch[index], NULL);
}

// ---- Shortening ----

static bool is_offered(const Driver *driver, Move move) {
    for (size_t i = 0; i < driver->moves.count; i++) {
        const Move *offered = &driver->moves.items[i];
        if (offered->kind == move.kind && offered->subject == move.subject &&
            offered->detail == move.detail) {
            return true;
        }
    }
    return false;
}

// Plays the steps but for a run of them, and any that then make no sense. If the same thing still
// shows, those that were played become the sighting's.
static bool try_without(Driver *driver, Sighting *sighting, size_t first, size_t count,
                        Steps *played) {
    played->count = 0;
    driver_restart(driver);
    for (size_t i = 0; i < sighting->steps.count; i++) {
        const Step *step = &sighting->steps.items[i];
        if ((i >= first && i < first + count) || !is_offered(driver, step->move) ||
            !driver_try(driver, step->move, &step->forks)) {
            continue;
        }
        LIST_PUSH(driver->arena, played, (Step){step->move, driver->outcome.forks});
        const Problem *problem = &driver->outcome.problem;
        if (sighting->promise
                ? !driver_keeps(driver->world, sighting->promise)
                : problem->text && witness_same_problem(problem, &sighting->problem)) {
            Steps longer = sighting->steps;
            sighting->steps = *played;
            *played = longer;
            return true;
        }
        driver_stay(driver);
    }
    return false;
}

static void shorten(Driver *driver, Sighting *sighting, double deadline) {
    Steps spare = {0};
    for (size_t run = sighting->steps.count; run > 0; run = run * 2 / 3) {
        for (size_t first = 1; first < sighting->steps.count && os_clock() < deadline;) {
            first += try_without(driver, sighting, first, run, &spare) ? 0 : run;
        }
    }
}

// ---- The whole ----

static void keep_sighting(Wanderer *wanderer, Driver *driver, size_t index, Sightings *sightings) {
    Search *search = wanderer->search;
    Sighting sighting;
    Steps steps = {0};
    if (!walk(search, driver, wanderer->first_walk + index, 0, &sighting, &steps)) {
        return;
    }
    sighting.steps = steps;
    if (sighting.promise) {
        search->broken_at[sighting.promise] = NO_STATE;
    } else {
        sighting.problem.text = str_to_c(driver->arena, str_from(sighting.problem.text));
        LIST_PUSH(search->arena, &search->faults, (Fault){sighting.problem, NO_STATE});
    }
    shorten(driver, &sighting, wanderer->deadline + GRACE_SECONDS);
    LIST_PUSH(driver->arena, sightings, sighting);
}

Sightings wander(Arena *arena, Search *search, double deadline) {
    int cores = os_core_count();
    uint64_t most = search->options->random_inputs ? search->options->random_inputs : UINT64_MAX;
    Wanderer wanderer = {search, deadline, ARENA_ARRAY(arena, Driver *, (size_t)cores)};
    Driver *keeper = driver_create(arena, search->model);
    Sightings sightings = {0};
    for (int core = 0; core < cores; core++) {
        wanderer.drivers[core] = driver_create(arena_create_child(arena), search->model);
    }
    while (search->counts.random_inputs < most && !search_is_late(deadline)) {
        os_parallel_for(WALKS_IN_A_BATCH, walk_in_batch, &wanderer);
        for (size_t i = 0; i < WALKS_IN_A_BATCH; i++) {
            if (wanderer.found[i] && !is_known(search, &wanderer.batch[i])) {
                keep_sighting(&wanderer, keeper, i, &sightings);
            }
        }
        for (int core = 0; core < cores; core++) {
            search->counts.random_inputs += wanderer.drivers[core]->inputs;
            search->held_back |= wanderer.drivers[core]->held_back;
            wanderer.drivers[core]->inputs = 0;
        }
        wanderer.first_walk += WALKS_IN_A_BATCH;
        search_report_progress(search);
    }
    return sightings;
}
