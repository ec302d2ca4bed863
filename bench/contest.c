// The index is timed at the baseline's job: finding the best rules whose tests hold. wilco_peek is
// timed too; it goes on to check their speakers, break the tie and look up a caption. What is taken
// off each time is that of setting the facts in a world with no index, so its upkeep is counted.
#include "contest.h"

#include "base/buffer.h"
#include "base/os.h"
#include "baseline.h"
#include "bench.h"
#include "runtime/machine.h"

enum { CHANGES = 3, TEXT_VALUES = 12, ROUNDS = 7 };

typedef struct Change {
    uint32_t fact, speaker, value;
} Change;

typedef struct Turn {
    Change changes[CHANGES];
    uint32_t event, speaker;
} Turn;

typedef struct Contest {
    Arena *arena;
    const RuleSet *set;
    uint64_t seed;
    uint32_t *ranges; // For each fact, the greatest number that it is compared with.
    LIST(Change) start;
    LIST(Turn) turns;
    Baseline *baseline;
    wilco_world *world, *plain_world;
    wilco_name *facts, *events;
    wilco_entity speakers[BASELINE_SPEAKERS];
    const char *texts[TEXT_VALUES + 1];
} Contest;

typedef struct Side {
    Contest *contest;
    void (*change)(Contest *contest, Change change);
    void (*match)(Contest *contest, const Turn *turn); // NULL to time the changes alone.
} Side;

// ---- The story ----

static void write_test(Buffer *out, const RuleSet *set, const RuleSetTest *test) {
    static const char *const signs[] = {"==", "!=", "<", ">"};
    const RuleSetFact *fact = &set->facts.items[test->fact];
    buffer_printf(out, "%s%s %s ", fact->is_global ? "" : "sender.", fact->name.data,
                  signs[test->comparison]);
    if (fact->is_text) {
        buffer_printf(out, "\"%s\"", test->text.data);
    } else {
        buffer_printf(out, "%d", test->number);
    }
}

// Each rule's caption is its number, which is how the winner is known.
static Str write_script(Arena *arena, const RuleSet *set) {
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < set->facts.count; i++) {
        const RuleSetFact *fact = &set->facts.items[i];
        buffer_printf(&out, "fact %s%s = %s\n", fact->is_global ? "" : "any.", fact->name.data,
                      fact->is_text ? "\"\"" : "0");
    }
    for (int i = 0; i < BASELINE_SPEAKERS; i++) {
        buffer_printf(&out, "cast hero%d\nfact hero%d.who = \"hero%d\"\n", i, i, i);
    }
    for (size_t i = 0; i < set->events.count; i++) {
        buffer_printf(&out, "event %s\n", set->events.items[i].data);
    }
    for (size_t i = 0; i < set->rules.count; i++) {
        const RuleSetRule *rule = &set->rules.items[i];
        buffer_printf(&out, "on %s", set->events.items[rule->event].data);
        for (size_t at = 0; at < rule->tests.count; at++) {
            buffer_add_c(&out, at == 0 ? " if " : " and ");
            write_test(&out, set, rule->tests.items[at]);
        }
        buffer_printf(&out, "\n    caption %zu\n    sender: Line %zu.\n", i, i);
    }
    return buffer_str(&out);
}

static void create_world(Contest *contest) {
    Arena *arena = contest->arena;
    const RuleSet *set = contest->set;
    Built built = bench_build(arena, "rules.wilco", write_script(arena, set));
    wilco_world *world = contest->world = bench_world(arena, built, NULL);
    contest->facts = ARENA_ARRAY(arena, wilco_name, set->facts.count);
    for (size_t i = 0; i < set->facts.count; i++) {
        const RuleSetFact *fact = &set->facts.items[i];
        contest->facts[i] =
            bench_find(world, fact->is_global ? WILCO_FACT : WILCO_ENTITY_FACT, fact->name.data);
    }
    contest->events = ARENA_ARRAY(arena, wilco_name, set->events.count);
    for (size_t i = 0; i < set->events.count; i++) {
        contest->events[i] = bench_find(world, WILCO_EVENT, set->events.items[i].data);
    }
    for (int i = 0; i < BASELINE_SPEAKERS; i++) {
        contest->speakers[i] = wilco_find_entity(world, str_format(arena, "hero%d", i).data);
    }
    for (int i = 0; i <= TEXT_VALUES; i++) {
        contest->texts[i] = i == 0 ? "" : str_format(arena, "v%d", i).data;
    }
    bench_drain(world, 0);
    contest->plain_world = bench_world(arena, built, NULL);
    contest->plain_world->state.sizes.dormitories = 1; // So that it never looks for sleepers.
    bench_drain(contest->plain_world, 0);
}

// ---- What happens ----

// A text takes any of its values, a flag is set one time in five, and a measure falls anywhere in
// the range that is tested, or a little beyond.
static Change draw_change(Contest *contest, uint32_t fact, uint32_t speaker) {
    uint32_t range = contest->ranges[fact];
    if (contest->set->facts.items[fact].is_text) {
        return (Change){fact, speaker, bench_random(&contest->seed, TEXT_VALUES + 1)};
    }
    return (Change){fact, speaker,
                    range <= 1 ? bench_random(&contest->seed, 5) == 0
                               : bench_random(&contest->seed, range + range / 5)};
}

static Turn draw_turn(Contest *contest) {
    const RuleSet *set = contest->set;
    const RuleSetRule *rule =
        &set->rules.items[bench_random(&contest->seed, (uint32_t)set->rules.count)];
    Turn turn = {.event = (uint32_t)rule->event, .speaker = (uint32_t)rule->tests.items[0]->number};
    for (int i = 0; i < CHANGES; i++) {
        uint32_t fact = 1 + bench_random(&contest->seed, (uint32_t)set->facts.count - 1);
        turn.changes[i] =
            draw_change(contest, fact, bench_random(&contest->seed, BASELINE_SPEAKERS));
    }
    // What the event is about changes with it.
    const RuleSetTest *last = LIST_LAST(&rule->tests);
    if (str_is(set->facts.items[last->fact].name, "thing")) {
        turn.changes[0] = (Change){(uint32_t)last->fact, 0, (uint32_t)last->number};
    }
    return turn;
}

static void draw_turns(Contest *contest, size_t count) {
    const RuleSet *set = contest->set;
    contest->ranges = ARENA_ARRAY(contest->arena, uint32_t, set->facts.count);
    for (size_t i = 0; i < set->rules.count; i++) {
        for (size_t at = 0; at < set->rules.items[i].tests.count; at++) {
            const RuleSetTest *test = set->rules.items[i].tests.items[at];
            if ((uint32_t)test->number > contest->ranges[test->fact]) {
                contest->ranges[test->fact] = (uint32_t)test->number;
            }
        }
    }
    for (uint32_t fact = RULE_SET_FACT_WHO + 1; fact < set->facts.count; fact++) {
        for (uint32_t speaker = 0; speaker < BASELINE_SPEAKERS; speaker++) {
            LIST_PUSH(contest->arena, &contest->start, draw_change(contest, fact, speaker));
        }
    }
    while (contest->turns.count < count) {
        LIST_PUSH(contest->arena, &contest->turns, draw_turn(contest));
    }
}

// ---- The two sides ----

// Worlds of one story give out the same handles.
static inline void change_world(Contest *contest, wilco_world *world, Change change) {
    const RuleSetFact *fact = &contest->set->facts.items[change.fact];
    wilco_value value = {.type = WILCO_NUMBER, .number = change.value};
    if (fact->is_text) {
        value = (wilco_value){.type = WILCO_TEXT, .text = contest->texts[change.value]};
    }
    wilco_result result =
        wilco_set(world, contest->facts[change.fact],
                  fact->is_global ? 0 : contest->speakers[change.speaker], &value);
    if (result != WILCO_OK) {
        bench_check(false, "%s", wilco_error(world));
    }
}

static void change_wilco(Contest *contest, Change change) {
    change_world(contest, contest->world, change);
}

static void change_plain(Contest *contest, Change change) {
    change_world(contest, contest->plain_world, change);
}

static const char *peek(Contest *contest, const Turn *turn) {
    wilco_event event = {contest->events[turn->event], .sender = contest->speakers[turn->speaker]};
    const char *caption = NULL;
    wilco_peek(contest->world, &event, &caption);
    return caption;
}

static void match_wilco(Contest *contest, const Turn *turn) {
    peek(contest, turn);
}

// Returns how many rules tie.
static uint32_t search(Contest *contest, const Turn *turn) {
    Occasion occasion;
    occasion.event = turn->event + 1;
    occasion.argument_count = 0;
    occasion.scope.sender = (uint32_t)(contest->speakers[turn->speaker] & MAX_ROWS);
    occasion.scope.target = 0;
    IndexSearch found;
    index_start(contest->world, &occasion, &found);
    return index_next(contest->world, &found, contest->world->state.scratch_rules);
}

static void match_index(Contest *contest, const Turn *turn) {
    search(contest, turn);
}

static void change_baseline(Contest *contest, Change change) {
    baseline_set(contest->baseline, change.fact, change.speaker, (float)change.value);
}

static void match_baseline(Contest *contest, const Turn *turn) {
    uint32_t ties = 0;
    baseline_match(contest->baseline, turn->event, turn->speaker, &ties);
}

static void apply(const Side *side, const Change *changes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        side->change(side->contest, changes[i]);
    }
}

static void play(void *context) {
    const Side *side = context;
    Contest *contest = side->contest;
    apply(side, contest->start.items, contest->start.count);
    for (size_t i = 0; i < contest->turns.count; i++) {
        apply(side, contest->turns.items[i].changes, CHANGES);
        if (side->match) {
            side->match(contest, &contest->turns.items[i]);
        }
    }
}

static void change_both(Contest *contest, Change change) {
    change_wilco(contest, change);
    change_baseline(contest, change);
}

static void match_both(Contest *contest, const Turn *turn) {
    uint32_t ties = 0;
    int64_t expected = baseline_match(contest->baseline, turn->event, turn->speaker, &ties);
    int64_t found = BASELINE_NO_RULE;
    str_to_int(str_from(peek(contest, turn)), &found);
    bench_check(found == expected, "rule %d won, not %d", (int)found, (int)expected);
    bench_check(search(contest, turn) == ties, "the index found other ties");
}

// ---- Timing ----

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// One match is too short for the processor's clock. Each is timed by the wall's in every round,
// and counts at its best, which leaves out whatever interrupted it.
static double percentile_99(const Side *side) {
    Contest *contest = side->contest;
    size_t count = contest->turns.count;
    double *times = ARENA_ARRAY(contest->arena, double, count);
    for (int round = 0; round < ROUNDS; round++) {
        apply(side, contest->start.items, contest->start.count);
        for (size_t i = 0; i < count; i++) {
            apply(side, contest->turns.items[i].changes, CHANGES);
            double start = os_clock();
            side->match(contest, &contest->turns.items[i]);
            double time = os_clock() - start;
            times[i] = round == 0 || time < times[i] ? time : times[i];
        }
    }
    arena_sort(times, count, sizeof *times, compare_times);
    return times[count * 99 / 100];
}

void contest_run(const RuleSet *set, size_t count, const char *what, double times_as_fast) {
    Contest contest = {.arena = arena_create(), .set = set, .seed = 1};
    contest.baseline = baseline_create(contest.arena, set);
    create_world(&contest);
    draw_turns(&contest, count);
    play(&(Side){&contest, change_both, match_both});

    enum { INDEX, PEEK, CHANGES_ALONE, BASELINE, BASELINE_CHANGES, SIDES };
    Side sides[] = {{&contest, change_wilco, match_index},
                    {&contest, change_wilco, match_wilco},
                    {&contest, change_plain, NULL},
                    {&contest, change_baseline, match_baseline},
                    {&contest, change_baseline, NULL}};
    Contender race[SIDES];
    for (int i = 0; i < SIDES; i++) {
        race[i] = (Contender){play, &sides[i]};
    }
    bench_race(race, SIDES, ROUNDS);
    double each = 1e9 / (double)count;
    double baseline = (race[BASELINE].seconds - race[BASELINE_CHANGES].seconds) * each;
    bench_report((Row){str_format(contest.arena, "%s: mean", what).data,
                       (race[INDEX].seconds - race[CHANGES_ALONE].seconds) * each, "ns", "baseline",
                       baseline, times_as_fast});
    bench_report((Row){"… 99th percentile", percentile_99(&sides[INDEX]) * 1e9, "ns", "baseline",
                       percentile_99(&sides[BASELINE]) * 1e9});
    bench_report((Row){"… all of `wilco_peek`, mean",
                       (race[PEEK].seconds - race[CHANGES_ALONE].seconds) * each, "ns", "baseline",
                       baseline});
    arena_destroy(contest.arena);
}
