// Runs a search, and says no more than it has shown.
#include "analysis/explore/search.h"

#include "base/os.h"

// The rest of the time is for random play.
#define SEARCH_SHARE 0.75

typedef struct Explorer {
    Arena *arena;   // The caller's.
    Arena *scratch; // Until the exploration is over.
    Search search;
    Driver *driver;
    Exploration result;
} Explorer;

static ExplorePlace place_of(const wilco_pack *pack, uint32_t node) {
    return (ExplorePlace){pack_string(pack, pack->nodes[node].file), pack->nodes[node].line};
}

static void add_gap(Explorer *explorer, const char *gap) {
    LIST_PUSH(explorer->arena, &explorer->result.gaps, str_from(gap));
}

// Returns the transcript. A finding that a player cannot confirm is not shown.
static Str add_finding(Explorer *explorer, ExploreFinding finding, Steps steps, Claimed claimed) {
    Str transcript = witness_transcript(explorer->driver, explorer->search.options, steps, claimed);
    if (transcript.length == 0) {
        add_gap(explorer, str_format(explorer->arena,
                                     "something was found at %s:%u that could not be replayed",
                                     finding.place.file, (unsigned)finding.place.line)
                              .data);
        return transcript;
    }
    finding.transcript = str_copy(explorer->arena, transcript);
    LIST_PUSH(explorer->arena, &explorer->result.findings, finding);
    return finding.transcript;
}

static Steps steps_to(Explorer *explorer, uint32_t state, const Problem *problem) {
    Legs path = witness_path(explorer->scratch, &explorer->search, state);
    return witness_steps(explorer->driver, &explorer->search, path, problem);
}

// ---- Promises ----

// Whether an expression has no one value in a given state.
static bool is_fickle(const wilco_pack *pack, uint32_t row) {
    const PackExpression *expression = &pack->expressions[row];
    const uint32_t words[] = {expression->a, expression->b, expression->c};
    const char *letters = pack_expression_operands(expression->op);
    bool fickle = expression->op == OP_QUERY || pack->rolls[row];
    for (int operand = 0; operand < 3; operand++) {
        RowList rows = pack_operand_expressions(pack, letters[operand], &words[operand]);
        for (uint32_t at = 0; at < rows.count; at++) {
            fickle = fickle || is_fickle(pack, rows.items[at]);
        }
    }
    return fickle;
}

static void list_promises(Explorer *explorer) {
    const wilco_pack *pack = explorer->search.model->pack;
    for (uint32_t node = 1; node < pack->counts[TABLE_NODES]; node++) {
        if (pack->nodes[node].op != PACK_PROMISE) {
            continue;
        }
        ExplorePromise promise = {.place = place_of(pack, node)};
        if (is_fickle(pack, pack->nodes[node].test)) {
            promise.doubt = STR("it depends on a query or a roll, which are no part of a state");
        } else {
            LIST_PUSH(explorer->scratch, &explorer->search.promises, node);
        }
        LIST_PUSH(explorer->arena, &explorer->result.promises, promise);
    }
}

static ExplorePromise *promise_at(const Explorer *explorer, uint32_t node) {
    ExplorePromise *promise = explorer->result.promises.items;
    for (uint32_t earlier = 1; earlier < node; earlier++) {
        promise += explorer->search.model->pack->nodes[earlier].op == PACK_PROMISE;
    }
    return promise;
}

static void break_promise(Explorer *explorer, uint32_t node, Steps steps) {
    ExplorePromise *promise = promise_at(explorer, node);
    bool is_possible = explorer->search.model->pack->nodes[node].flags & FLAG_POSSIBLE;
    ExploreFinding finding = {FOUND_BROKEN_PROMISE, promise->place,
                              is_possible
                                  ? STR("play can reach a point from which this never comes true")
                                  : STR("play can reach a point at which this is false")};
    promise->transcript = add_finding(explorer, finding, steps, (Claimed){.promise = node});
    promise->result = promise->transcript.length > 0 ? EXPLORE_BROKEN : EXPLORE_UNKNOWN;
}

static void settle_promises(Explorer *explorer) {
    const StrList *gaps = &explorer->result.gaps;
    for (size_t i = 0; i < explorer->result.promises.count; i++) {
        ExplorePromise *promise = &explorer->result.promises.items[i];
        if (promise->result == EXPLORE_UNKNOWN && promise->doubt.length == 0) {
            promise->result = gaps->count == 0 ? EXPLORE_HOLDS : EXPLORE_UNKNOWN;
            promise->doubt = gaps->count == 0 ? STR("") : gaps->items[0];
        }
    }
}

// ---- Other findings ----

static void add_problem(Explorer *explorer, const Problem *problem, Steps steps) {
    ExploreFinding finding = {FOUND_PROBLEM, problem->place,
                              str_copy(explorer->arena, str_from(problem->text))};
    Problem kept = {problem->place, finding.message.data};
    add_finding(explorer, finding, steps, (Claimed){.problem = &kept});
}

static void report_reached(Explorer *explorer) {
    const Search *search = &explorer->search;
    for (size_t i = 0; i < search->promises.count; i++) {
        uint32_t node = search->promises.items[i];
        if (search->broken_at[node]) {
            break_promise(explorer, node, steps_to(explorer, search->broken_at[node], NULL));
        }
    }
    for (size_t i = 0; i < search->faults.count; i++) {
        Fault fault = search->faults.items[i];
        Steps steps = steps_to(explorer, fault.state, &fault.problem);
        fault.problem.text = explorer->driver->problem_text;
        add_problem(explorer, &fault.problem, steps);
    }
}

// A talk that is stuck at a statement is not also reported for never ending.
static void report_stuck(Explorer *explorer, Unrest trap, bool *explained) {
    const World *world = explorer->driver->world;
    bool is_statement = tree_is_statement(world->pack, trap.node) ||
                        world_node(world, trap.node)->op == PACK_CHOICE;
    if (explained[trap.node]) {
        return;
    }
    Steps steps = steps_to(explorer, trap.state, NULL);
    ExploreFinding finding = {
        FOUND_STUCK, place_of(world->pack, trap.node),
        STR("this talk can get to where it never ends, and keep its speakers")};
    EACH_THREAD(world, thread) {
        if (is_statement && thread_frame(world, thread)->at == trap.node) {
            explained[thread->origin] = true;
            finding.message =
                thread->self
                    ? str_format(explorer->arena, "%s's `%s` can be left waiting here for good",
                                 entity_name(world, thread->self),
                                 tree_name(world->pack, thread->origin))
                    : STR("a talk can be left waiting here for good");
        }
    }
    add_finding(explorer, finding, steps, (Claimed){0});
}

static void report_traps(Explorer *explorer) {
    const wilco_pack *pack = explorer->search.model->pack;
    Unrests traps = traps_find(explorer->scratch, &explorer->search);
    bool *explained = ARENA_ARRAY(explorer->scratch, bool, pack->counts[TABLE_NODES]);
    for (int whole_talks = 0; whole_talks <= 1; whole_talks++) {
        for (size_t i = 0; i < traps.count; i++) {
            Unrest trap = traps.items[i];
            if (whole_talks != (pack->info[trap.node].routine == trap.node)) {
                continue;
            }
            if (pack->nodes[trap.node].op == PACK_PROMISE) {
                break_promise(explorer, trap.node, steps_to(explorer, trap.state, NULL));
            } else {
                report_stuck(explorer, trap, explained);
            }
        }
    }
}

static void report_repeats(Explorer *explorer) {
    const Search *search = &explorer->search;
    const wilco_pack *pack = search->model->pack;
    Rows effects = repeats_candidates(explorer->scratch, search);
    for (size_t i = 0; i < effects.count; i++) {
        uint32_t node = effects.items[i];
        Legs path = repeats_find(explorer->scratch, search, node);
        if (path.count > 0) {
            ExploreFinding finding = {
                FOUND_REPEATS_EFFECT, place_of(pack, node),
                STR("this happens only once in undisturbed play, but twice if a "
                    "talk is cut and started again")};
            add_finding(explorer, finding, witness_steps(explorer->driver, search, path, NULL),
                        (Claimed){.effect = node});
        }
    }
}

static bool is_spoken(const PackNode *node) {
    return node->op == PACK_LINE || (node->op == PACK_CHOICE && (node->flags & FLAG_SAY));
}

// The lines of a cosmetic `pick` were searched as one, so one stands for all. A line that is heard
// through `reuse` has been heard, wherever it is kept.
static void report_unheard(Explorer *explorer) {
    const Search *search = &explorer->search;
    const wilco_pack *pack = search->model->pack;
    const bool *cosmetic = search->model->relevance.cosmetic;
    for (uint32_t node = 1; node < pack->counts[TABLE_NODES]; node++) {
        uint32_t parent = pack->nodes[node].parent;
        search->heard[parent] |= cosmetic[parent] && search->heard[node];
    }
    bool *heard = ARENA_ARRAY(explorer->scratch, bool, pack->counts[TABLE_LINES]);
    for (uint32_t node = 1; node < pack->counts[TABLE_NODES]; node++) {
        const PackNode *row = &pack->nodes[node];
        if (is_spoken(row) && search->heard[cosmetic[row->parent] ? row->parent : node]) {
            heard[row->a] = true;
        }
    }
    for (uint32_t node = 1; node < pack->counts[TABLE_NODES]; node++) {
        if (is_spoken(&pack->nodes[node]) && !heard[pack->nodes[node].a]) {
            ExploreFinding finding = {FOUND_NEVER_HEARD, place_of(pack, node),
                                      STR("no way of playing hears this line to its end")};
            LIST_PUSH(explorer->arena, &explorer->result.findings, finding);
        }
    }
}

static void report_sightings(Explorer *explorer, double deadline) {
    Sightings sightings = wander(explorer->scratch, &explorer->search, deadline);
    for (size_t i = 0; i < sightings.count; i++) {
        const Sighting *sighting = &sightings.items[i];
        if (sighting->promise) {
            break_promise(explorer, sighting->promise, sighting->steps);
        } else {
            add_problem(explorer, &sighting->problem, sighting->steps);
        }
    }
}

// ---- The whole ----

static void run(Explorer *explorer) {
    Search *search = &explorer->search;
    double seconds = search->options->seconds;
    explorer->driver = driver_create(explorer->scratch, search->model);
    list_promises(explorer);
    search_run(search, search->started + seconds * SEARCH_SHARE);
    if (search->overflowed) {
        add_gap(explorer, "one input has more outcomes of rolls and queries than are tried");
    }
    // A state is a trap only if every input was tried from it, but other states may be waiting.
    bool tried_every_input = explorer->result.gaps.count == 0;
    bool has_more = search->counts.waiting > 0;
    if (has_more) {
        add_gap(explorer, search->out_of_memory ? "the search ran out of memory"
                          : os_stop_requested() ? "the search was stopped"
                                                : "the search ran out of time");
    }
    report_reached(explorer);
    if (tried_every_input) {
        report_traps(explorer);
    }
    if (has_more) {
        report_sightings(explorer, search->started + seconds);
    } else if (tried_every_input) {
        report_repeats(explorer);
        report_unheard(explorer);
    }
    if (search->held_back) {
        LIST_PUSH(explorer->arena, &explorer->result.assumptions,
                  str_format(explorer->arena,
                             "never has more than %u of one delayed event, or of one talk that "
                             "needs nobody, going at once",
                             (unsigned)search->model->copies));
    }
    settle_promises(explorer);
}

Exploration explore(Arena *arena, const ExploreOptions *options) {
    ExploreOptions chosen = *options;
    chosen.seconds = chosen.seconds > 0 ? chosen.seconds : EXPLORE_DEFAULT_SECONDS;
    chosen.memory = chosen.memory ? chosen.memory : (size_t)EXPLORE_DEFAULT_MEGABYTES << 20;
    Explorer explorer = {arena, arena_create()};
    Search *search = &explorer.search;
    search->arena = arena_create();
    search->options = &chosen;
    search->started = search->reported = os_clock();
    search->model = model_create(arena, &chosen, &explorer.result);
    if (explorer.result.complaints.count == 0) {
        run(&explorer);
    }
    explorer.result.counts = search->counts;
    explorer.result.counts.seconds = os_clock() - search->started;
    arena_destroy(search->arena);
    arena_destroy(explorer.scratch);
    return explorer.result;
}
