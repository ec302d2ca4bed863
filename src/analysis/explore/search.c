// The breadth-first search. The cores share out a batch of states and only read the graph; what
// they find is then added in order, so the graph is the same however many there are.
#include "analysis/explore/search.h"

#include "base/os.h"

#include <stdlib.h>

enum { BATCH_SIZE = 2048, SMALLEST_SHARED_BATCH = 64, FIRST_TABLE_SIZE = 1 << 10 };

#define PROGRESS_INTERVAL 0.2

// Where one input has led.
typedef struct Arrival {
    Fingerprint print;
    Packed *packed; // NULL if the state was known already.
    Edge edge;      // Its effects are in the worker's lists.
} Arrival;

// Each core's own. Its lists are emptied for each batch.
typedef struct Worker {
    Driver *driver;
    Snapshot taken;
    LIST(Arrival) arrivals;
    Rows lists;
    Rows unrests, broken;
    Rows ties, heard;
    LIST(Fault) faults;
} Worker;

// What came of one state: ranges in its worker's lists.
typedef struct Expansion {
    Worker *worker; // NULL if time ran out first.
    size_t arrivals, arrivals_end;
    size_t unrests, unrests_end;
    size_t broken, broken_end;
    size_t faults, faults_end;
} Expansion;

typedef struct Searcher {
    Search *search;
    double deadline;
    Worker **workers;
    const Snapshot *base; // That every state is packed against.
    Expansion *batch;
    uint32_t *table; // Each is a state's number and 1, by its fingerprint.
    size_t table_size;
    LIST(Packed *) frontier; // By state, until it is expanded.
    size_t frontier_bytes;
} Searcher;

bool search_is_late(double deadline) {
    return os_clock() > deadline || os_stop_requested();
}

// ---- The table ----

static uint32_t *table_slot(const Searcher *searcher, Fingerprint print) {
    const Vertex *states = searcher->search->states.items;
    for (size_t at = print.high;; at++) {
        uint32_t *slot = &searcher->table[at & (searcher->table_size - 1)];
        if (!*slot || fingerprint_equal(states[*slot - 1].print, print)) {
            return slot;
        }
    }
}

static void table_resize(Searcher *searcher, size_t size) {
    const Search *search = searcher->search;
    free(searcher->table);
    searcher->table = calloc(size, sizeof *searcher->table);
    searcher->table_size = size;
    if (!searcher->table) {
        arena_out_of_memory();
    }
    for (uint32_t state = 0; state < search->states.count; state++) {
        *table_slot(searcher, search->states.items[state].print) = state + 1;
    }
}

// Takes `packed`, and returns the state's number.
static uint32_t add_state(Searcher *searcher, Fingerprint print, Packed *packed, uint32_t parent) {
    Search *search = searcher->search;
    if (search->states.count * 2 >= searcher->table_size) {
        table_resize(searcher, searcher->table_size * 2);
    }
    uint32_t *slot = table_slot(searcher, print);
    if (*slot) {
        free(packed);
        return *slot - 1;
    }
    LIST_PUSH(search->arena, &search->states, (Vertex){print, parent, 0});
    LIST_PUSH(search->arena, &searcher->frontier, packed);
    searcher->frontier_bytes += packed->size;
    *slot = (uint32_t)search->states.count;
    return *slot - 1;
}

// ---- Expanding a state ----

static bool waits_on_purpose(const wilco_pack *pack, const PackNode *node) {
    return node->op == PACK_WAIT_UNTIL && pack->expressions[node->test].op == OP_CONSTANT;
}

static void look_at_state(const Search *search, Worker *worker) {
    World *world = worker->driver->world;
    Arena *arena = worker->driver->arena;
    for (size_t i = 0; i < search->promises.count; i++) {
        uint32_t promise = search->promises.items[i];
        bool is_possible = world_node(world, promise)->flags & FLAG_POSSIBLE;
        if (!driver_keeps(world, promise)) {
            LIST_PUSH(arena, is_possible ? &worker->unrests : &worker->broken, promise);
        }
    }
    EACH_THREAD(world, thread) {
        uint32_t at = thread_frame(world, thread)->at;
        const PackNode *node = world_node(world, at);
        bool waits = node->op == PACK_WAIT_UNTIL || node->op == PACK_WAIT_FOR;
        if (at && !waits_on_purpose(world->pack, node) &&
            (waits || thread->suspended || thread->wait == WAIT_SPEAKERS)) {
            LIST_PUSH(arena, &worker->unrests, at);
        }
        if (thread->talking && thread->members && thread->talk_depth) {
            LIST_PUSH(arena, &worker->unrests, thread->origin);
        }
    }
}

static void keep_outcome(Worker *worker, const Expansion *expansion, uint32_t state) {
    Arena *arena = worker->driver->arena;
    const Outcome *outcome = &worker->driver->outcome;
    for (size_t i = 0; i < outcome->ended_waits.count; i++) {
        for (size_t at = expansion->unrests; at < worker->unrests.count; at++) {
            uint32_t *node = &worker->unrests.items[at];
            *node = *node == outcome->ended_waits.items[i] ? 0 : *node;
        }
    }
    for (size_t i = 0; i < outcome->ties.count; i++) {
        LIST_PUSH(arena, &worker->ties, outcome->ties.items[i]);
    }
    if (outcome->heard) {
        LIST_PUSH(arena, &worker->heard, outcome->heard);
    }
    if (outcome->problem.text) {
        LIST_PUSH(arena, &worker->faults, (Fault){outcome->problem, state});
        LIST_LAST(&worker->faults).problem.text = NULL;
    }
}

// An effect's third time in one input is no news, and a runaway loop has thousands.
static uint32_t list_effects(Worker *worker) {
    Arena *arena = worker->driver->arena;
    const Rows *effects = &worker->driver->outcome.effects;
    Rows *lists = &worker->lists;
    if (effects->count == 0) {
        return 0;
    }
    size_t head = lists->count;
    LIST_PUSH(arena, lists, 0);
    for (size_t i = 0; i < effects->count; i++) {
        int times = 0;
        for (size_t at = head + 1; at < lists->count; at++) {
            times += lists->items[at] == effects->items[i];
        }
        if (times < 2) {
            LIST_PUSH(arena, lists, effects->items[i]);
            lists->items[head]++;
        }
    }
    return (uint32_t)head;
}

static void keep_arrival(const Searcher *searcher, Worker *worker, const Expansion *expansion,
                         uint32_t state) {
    Driver *driver = worker->driver;
    const Outcome *outcome = &driver->outcome;
    Arrival arrival = {fingerprint_of(driver->model, driver->world), NULL,
                       (Edge){0, list_effects(worker), outcome->dropped, outcome->forced}};
    bool is_plain = arrival.edge.effects == 0;
    bool is_packed = false;
    if (is_plain && fingerprint_equal(arrival.print, searcher->search->states.items[state].print)) {
        return;
    }
    for (size_t i = expansion->arrivals; i < worker->arrivals.count; i++) {
        const Arrival *earlier = &worker->arrivals.items[i];
        if (fingerprint_equal(earlier->print, arrival.print)) {
            if (is_plain && memcmp(&earlier->edge, &arrival.edge, sizeof arrival.edge) == 0) {
                return;
            }
            is_packed = true;
        }
    }
    if (!is_packed && !*table_slot(searcher, arrival.print)) {
        snapshot_take(driver->arena, &worker->taken, driver->world);
        arrival.packed = snapshot_pack(&worker->taken, searcher->base);
    }
    LIST_PUSH(driver->arena, &worker->arrivals, arrival);
}

static void expand(void *context, size_t index, int core) {
    const Searcher *searcher = context;
    Worker *worker = searcher->workers[core];
    Driver *driver = worker->driver;
    uint32_t state = searcher->search->expanded + (uint32_t)index;
    Expansion *expansion = &searcher->batch[index];
    *expansion = (Expansion){.arrivals = worker->arrivals.count,
                             .unrests = worker->unrests.count,
                             .broken = worker->broken.count,
                             .faults = worker->faults.count};
    bool is_late = search_is_late(searcher->deadline);
    if (!is_late) {
        snapshot_unpack(driver->arena, &driver->here, searcher->frontier.items[state],
                        searcher->base);
        driver_return(driver);
        look_at_state(searcher->search, worker);
    }
    while (!is_late && driver_next(driver)) {
        keep_outcome(worker, expansion, state);
        keep_arrival(searcher, worker, expansion, state);
        is_late = driver->inputs % 256 == 0 && search_is_late(searcher->deadline);
    }
    expansion->worker = is_late ? NULL : worker;
    expansion->arrivals_end = worker->arrivals.count;
    expansion->unrests_end = worker->unrests.count;
    expansion->broken_end = worker->broken.count;
    expansion->faults_end = worker->faults.count;
}

// ---- Adding to the graph ----

static void merge_fault(Search *search, Fault fault) {
    for (size_t i = 0; i < search->faults.count; i++) {
        if (witness_same_problem(&search->faults.items[i].problem, &fault.problem)) {
            return;
        }
    }
    LIST_PUSH(search->arena, &search->faults, fault);
}

static void merge_edge(Searcher *searcher, const Worker *worker, Arrival *arrival) {
    Search *search = searcher->search;
    Edge edge = arrival->edge;
    edge.to = arrival->packed
                  ? add_state(searcher, arrival->print, arrival->packed, search->expanded)
                  : *table_slot(searcher, arrival->print) - 1;
    arrival->packed = NULL;
    if (edge.effects) {
        const uint32_t *list = worker->lists.items + edge.effects;
        edge.effects = (uint32_t)search->lists.count;
        for (uint32_t at = 0; at <= list[0]; at++) {
            LIST_PUSH(search->arena, &search->lists, list[at]);
        }
    }
    LIST_PUSH(search->arena, &search->edges, edge);
}

static void merge(Searcher *searcher, const Expansion *expansion) {
    Search *search = searcher->search;
    Worker *worker = expansion->worker;
    uint32_t state = search->expanded;
    search->states.items[state].first_edge = (uint32_t)search->edges.count;
    for (size_t i = expansion->arrivals; i < expansion->arrivals_end; i++) {
        merge_edge(searcher, worker, &worker->arrivals.items[i]);
    }
    for (size_t i = expansion->unrests; i < expansion->unrests_end; i++) {
        if (worker->unrests.items[i]) {
            LIST_PUSH(search->arena, &search->unrests, (Unrest){worker->unrests.items[i], state});
        }
    }
    for (size_t i = expansion->broken; i < expansion->broken_end; i++) {
        uint32_t *first = &search->broken_at[worker->broken.items[i]];
        *first = *first ? *first : state;
    }
    for (size_t i = expansion->faults; i < expansion->faults_end; i++) {
        merge_fault(search, worker->faults.items[i]);
    }
    searcher->frontier_bytes -= searcher->frontier.items[state]->size;
    free(searcher->frontier.items[state]);
    search->expanded++;
}

static void empty_worker(Search *search, Worker *worker) {
    for (size_t i = 0; i < worker->arrivals.count; i++) {
        free(worker->arrivals.items[i].packed);
    }
    for (size_t i = 0; i < worker->heard.count; i++) {
        search->heard[worker->heard.items[i]] = true;
    }
    search->held_back |= worker->driver->held_back;
    search->overflowed |= worker->driver->overflowed;
    search->counts.inputs += worker->driver->inputs;
    worker->driver->inputs = 0;
    worker->arrivals.count = worker->unrests.count = worker->broken.count = 0;
    worker->ties.count = worker->heard.count = worker->faults.count = worker->lists.count = 0;
    LIST_PUSH(worker->driver->arena, &worker->lists, 0);
}

// ---- The whole ----

static void free_frontier(Searcher *searcher) {
    for (size_t state = searcher->search->expanded; state < searcher->frontier.count; state++) {
        free(searcher->frontier.items[state]);
    }
}

static void begin(Searcher *searcher) {
    Search *search = searcher->search;
    uint32_t nodes = search->model->pack->counts[TABLE_NODES];
    free_frontier(searcher);
    arena_reset(search->arena);
    *search = (Search){search->arena,   search->model,    search->options, search->promises,
                       search->started, search->reported, search->counts};
    search->broken_at = ARENA_ARRAY(search->arena, uint32_t, nodes);
    search->heard = ARENA_ARRAY(search->arena, bool, nodes);
    LIST_PUSH(search->arena, &search->lists, 0);
    memset(&searcher->frontier, 0, sizeof searcher->frontier);
    searcher->frontier_bytes = 0;
    table_resize(searcher, FIRST_TABLE_SIZE);
    add_state(searcher, fingerprint_of(search->model, search->model->sample),
              snapshot_pack(searcher->base, searcher->base), NO_STATE);
}

// Which rule fired last is left out of a state until two are seen to tie. States that were taken as
// one may then differ, so the search begins again.
static bool learn_ties(Searcher *searcher, int cores) {
    bool learned = false;
    for (int core = 0; core < cores; core++) {
        const Rows *ties = &searcher->workers[core]->ties;
        for (size_t i = 0; i < ties->count; i += 2) {
            model_tie(searcher->search->model, ties->items[i], ties->items[i + 1]);
            learned = true;
        }
    }
    return learned;
}

static void run_batch(Searcher *searcher, int cores) {
    Search *search = searcher->search;
    size_t count = search->states.count - search->expanded;
    count = count < BATCH_SIZE ? count : BATCH_SIZE;
    if (count >= SMALLEST_SHARED_BATCH) {
        os_parallel_for(count, expand, searcher);
    } else {
        for (size_t i = 0; i < count; i++) {
            expand(searcher, i, 0);
        }
    }
    bool must_begin_again = learn_ties(searcher, cores);
    for (size_t i = 0; !must_begin_again && i < count && searcher->batch[i].worker; i++) {
        merge(searcher, &searcher->batch[i]);
    }
    for (int core = 0; core < cores; core++) {
        empty_worker(search, searcher->workers[core]);
    }
    if (must_begin_again) {
        begin(searcher);
    }
    search->counts.states = search->states.count;
    search->counts.waiting = search->states.count - search->expanded;
}

// A list that grows needs its new room beside its old, and the questions need as much again.
static bool is_full(const Searcher *searcher) {
    const Search *search = searcher->search;
    size_t used = arena_size(search->arena) * 2 + searcher->frontier_bytes +
                  searcher->table_size * sizeof *searcher->table;
    return used > search->options->memory || search->edges.count > INT32_MAX ||
           search->lists.count > 1U << 29;
}

void search_report_progress(Search *search) {
    double now = os_clock();
    search->counts.seconds = now - search->started;
    if (search->options->progress && now > search->reported + PROGRESS_INTERVAL) {
        search->reported = now;
        search->options->progress(&search->counts);
    }
}

void search_run(Search *search, double deadline) {
    Arena *arena = arena_create();
    int cores = os_core_count();
    Searcher searcher = {search, deadline, ARENA_ARRAY(arena, Worker *, (size_t)cores), NULL,
                         ARENA_ARRAY(arena, Expansion, BATCH_SIZE)};
    for (int core = 0; core < cores; core++) {
        Arena *own = arena_create_child(arena);
        searcher.workers[core] = ARENA_NEW(own, Worker);
        searcher.workers[core]->driver = driver_create(own, search->model);
        empty_worker(search, searcher.workers[core]);
    }
    searcher.base = &searcher.workers[0]->driver->origin;
    begin(&searcher);
    do {
        run_batch(&searcher, cores);
        search_report_progress(search);
        search->out_of_memory = is_full(&searcher);
    } while (search->counts.waiting > 0 && !search->out_of_memory && !search_is_late(deadline));
    free_frontier(&searcher);
    free(searcher.table);
    arena_destroy(arena);
}
