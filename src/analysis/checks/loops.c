// Finds loops with no way out: rings of jumps, rings of events, and `while`s that cannot end.
//
// Rings are found in one graph of places and events. A place can be left if any one of its jumps
// leads to a place that can; an event dies down only if all that it is sure to raise do.
#include "analysis/checks/checker.h"

typedef struct Vertex Vertex;

typedef struct Edge {
    Vertex *to;
    const Node *statement;
} Edge;

struct Vertex {
    LIST(Edge) edges;
    LIST(Vertex *) sources;
    size_t waiting; // How many more of its edges must lead out, before it does. Zero once it does.
    size_t search;  // Which search for a ring came by first.
};

typedef struct Loops {
    Checker *checker;
    IntMap vertices; // By symbol.
    IntMap escapes;  // The conversations that, if called, may not come back.
    IntMap moved;    // Those whose start is moved by a `start at`.
} Loops;

static Vertex *vertex_of(Loops *loops, const Symbol *symbol) {
    IntMapEntry *entry = int_map_insert(&loops->vertices, (uintptr_t)symbol, NULL);
    if (!entry->value) {
        entry->value = ARENA_NEW(loops->checker->arena, Vertex);
    }
    return entry->value;
}

static void connect_to_target(Loops *loops, Vertex *from, const Node *statement) {
    Vertex *to = vertex_of(loops, statement->symbol);
    LIST_PUSH(loops->checker->arena, &from->edges, (Edge){to, statement});
    LIST_PUSH(loops->checker->arena, &to->sources, from);
}

static bool is_always_true(const Node *test) {
    return test->kind == NODE_BOOL && test->number != 0;
}

static bool is_optional(const Node *child) {
    return child->kind == NODE_OFFER || node_part(child, PART_TEST) ||
           node_option(child, OPTION_ONCE) || node_option(child, OPTION_ENABLED_IF);
}

static bool block_can_finish(const Node *owner);

static bool can_finish(const Node *row) {
    bool any = false;
    bool certain = false;
    switch (row->kind) {
    case NODE_GOTO:
    case NODE_RETURN:
    case NODE_END:
        return false;
    case NODE_WHILE:
        return !is_always_true(node_part(row, PART_TEST));
    case NODE_CHOICE:
    case NODE_GROUP:
        return block_can_finish(row);
    case NODE_MENU:
    case NODE_PICK:
        for (const Node *child = row->body; child; child = child->next) {
            any = any || can_finish(child);
            certain = certain || !is_optional(child);
        }
        return any || !certain;
    case NODE_IF:
    case NODE_ONCE:
        for (const Node *branch = row->branches; branch; branch = branch->next) {
            any = any || block_can_finish(branch);
        }
        return any || !node_else(row) || block_can_finish(row);
    default:
        return true;
    }
}

static bool block_can_finish(const Node *owner) {
    for (const Node *row = owner->body; row; row = row->next) {
        if (node_is_statement(row) && !can_finish(row)) {
            return false;
        }
    }
    return true;
}

static bool escapes(const Loops *loops, const Symbol *symbol) {
    return int_map_find(&loops->escapes, (uintptr_t)symbol) != NULL;
}

// An actor may go round for ever, as long as each round takes time.
static bool is_way_out(const Loops *loops, const Node *row, bool in_behaviour) {
    switch (row->kind) {
    case NODE_RETURN:
    case NODE_END:
    case NODE_OFFER:
        return true;
    case NODE_RESET:
        return !node_part(row, PART_TARGET);
    case NODE_CALL:
        return in_behaviour ||
               escapes(loops, row->symbol->sort == SYMBOL_NODE ? row->symbol->owner : row->symbol);
    case NODE_LINE:
    case NODE_REUSE:
    case NODE_MENU:
    case NODE_WAIT:
    case NODE_WAIT_UNTIL:
    case NODE_WAIT_FOR:
    case NODE_ACT:
        return in_behaviour;
    default:
        return false;
    }
}

static bool is_in_behaviour(const Node *row) {
    NodeKind top = node_declaration(row)->kind;
    return top == NODE_GOAL || top == NODE_TASK;
}

// The next row of a place, passing over the nodes, hooks and reactions written in it.
static const Node *next_own_row(const Node *row, const Node *place) {
    row = node_walk_rows(row, place);
    while (row && row->parent == place && row->part == PART_BODY && !node_is_statement(row)) {
        row = row->next;
    }
    return row;
}

static void add_place(Loops *loops, const Node *place) {
    Vertex *vertex = vertex_of(loops, place->symbol);
    bool in_behaviour = is_in_behaviour(place);
    bool has_way_out = block_can_finish(place);
    for (const Node *row = next_own_row(place, place); row && !has_way_out;
         row = next_own_row(row, place)) {
        if (!reach_includes(loops->checker->reach, row)) {
            continue;
        }
        has_way_out = is_way_out(loops, row, in_behaviour);
        if (row->kind == NODE_GOTO) {
            has_way_out = int_map_find(&loops->moved, (uintptr_t)row->symbol) != NULL;
            connect_to_target(loops, vertex, row);
        }
    }
    vertex->waiting = !has_way_out && vertex->edges.count > 0;
}

// An event whose only rule always answers is sure to raise what that rule begins by raising.
static void add_event(Loops *loops, const Symbol *event) {
    const Node *rule = event->rules.count == 1 ? event->rules.items[0].node : NULL;
    if (!rule || node_part(rule, PART_TEST) || node_part(rule, PART_FROM) ||
        node_part(rule, PART_TO) || node_option(rule, OPTION_ONCE) ||
        node_option(rule, OPTION_COOLDOWN) || !reach_includes(loops->checker->reach, rule)) {
        return;
    }
    Vertex *vertex = vertex_of(loops, event);
    for (const Node *row = rule->body; row; row = row->next) {
        if (!story_is_instant(row) && row->kind != NODE_LINE) {
            break;
        }
        if (row->kind == NODE_RAISE && !node_part(row, PART_TIME) && row->form == RAISE_PLAIN) {
            connect_to_target(loops, vertex, row);
            vertex->waiting++;
        }
    }
}

static void spread_ways_out(Loops *loops) {
    LIST(Vertex *) free_ones = {0};
    for (size_t i = 0; i < loops->vertices.count; i++) {
        Vertex *vertex = loops->vertices.entries[i].value;
        if (vertex->waiting == 0) {
            LIST_PUSH(loops->checker->arena, &free_ones, vertex);
        }
    }
    while (free_ones.count > 0) {
        const Vertex *vertex = free_ones.items[--free_ones.count];
        for (size_t i = 0; i < vertex->sources.count; i++) {
            Vertex *source = vertex->sources.items[i];
            if (source->waiting > 0 && --source->waiting == 0) {
                LIST_PUSH(loops->checker->arena, &free_ones, source);
            }
        }
    }
}

// Follows trapped edges from `vertex`, and reports the one that closes a new ring.
static void report_ring(Loops *loops, Vertex *vertex, size_t search) {
    const Edge *edge = NULL;
    for (; vertex->search == 0; vertex = edge->to) {
        vertex->search = search;
        for (edge = vertex->edges.items; edge->to->waiting == 0; edge++) {
        }
    }
    if (!edge || vertex->search != search) {
        return;
    }
    bool is_jump = edge->statement->kind == NODE_GOTO;
    checker_report(loops->checker, FINDING_ENDLESS_LOOP, edge->statement,
                   is_jump ? "add a choice or an `if` that leads to `end` or `return`"
                           : "give one of the rules a test, or raise it `after` a while",
                   "this always leads back to `" STR_FMT "`, with no way out",
                   STR_ARG(edge->statement->symbol->full_name));
}

// Whether a test can come out differently once `written`, a fact, has been set. With NULL: whether
// it can by itself.
static bool depends_on(const Node *test, const Symbol *written) {
    for (const Node *node = test; node; node = node_walk(node, test)) {
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        if (!symbol) {
            continue;
        }
        bool rolls = symbol->sort == SYMBOL_BUILTIN &&
                     (symbol->index == BUILTIN_CHANCE || symbol->index == BUILTIN_RANDOM);
        if (symbol == written || rolls || symbol->sort == SYMBOL_QUERY ||
            (symbol->sort == SYMBOL_DEFINE &&
             depends_on(node_part(symbol->declaration, PART_VALUE), written))) {
            return true;
        }
    }
    return false;
}

static void check_while(Loops *loops, const Node *loop) {
    const Node *test = node_part(loop, PART_TEST);
    bool in_behaviour = is_in_behaviour(loop);
    bool takes_time = false;
    if (depends_on(test, NULL) || (test->kind == NODE_BOOL && !is_always_true(test))) {
        return;
    }
    for (const Node *row = loop->body; row; row = node_walk_rows(row, loop)) {
        if (row->kind == NODE_GOTO || row->kind == NODE_RESET ||
            is_way_out(loops, row, in_behaviour) ||
            (row->kind == NODE_SET && depends_on(test, node_part(row, PART_TARGET)->symbol))) {
            return;
        }
        takes_time = takes_time || row->kind == NODE_CALL || is_way_out(loops, row, true);
    }
    if (is_always_true(test)) {
        checker_report(loops->checker, FINDING_ENDLESS_LOOP, loop,
                       "give it a test, or put `goto`, `return` or `end` in it",
                       "nothing ever leaves this loop");
    } else if (!takes_time) {
        checker_report(loops->checker, FINDING_ENDLESS_LOOP, loop,
                       "set the fact inside the loop, or use `wait until`",
                       "once this loop starts, nothing in it changes its test");
    }
}

static void note_escape(Loops *loops, const Node *row) {
    if (row->kind == NODE_START_AT && row->symbol->sort == SYMBOL_NODE) {
        int_map_insert(&loops->moved, (uintptr_t)row->symbol->owner, NULL);
    } else if (row->kind == NODE_GOTO || row->kind == NODE_CALL || row->kind == NODE_END ||
               row->kind == NODE_OFFER || row->kind == NODE_RESET) {
        int_map_insert(&loops->escapes, (uintptr_t)node_declaration(row)->symbol, NULL);
    }
}

void loops_check(Checker *checker) {
    Loops loops = {checker, {checker->arena}, {checker->arena}, {checker->arena}};
    for (size_t i = 0; i < checker->rows.count; i++) {
        note_escape(&loops, checker->rows.items[i]);
    }
    for (size_t i = 0; i < checker->rows.count; i++) {
        const Node *row = checker->rows.items[i];
        if (row->kind == NODE_WHILE) {
            check_while(&loops, row);
        } else if (row->symbol && (row->kind == NODE_CONVERSATION || row->kind == NODE_NODE ||
                                   row->kind == NODE_STORY)) {
            add_place(&loops, row);
        }
    }
    const SymbolList *events = &checker->story->symbols[SYMBOL_EVENT];
    for (size_t i = 0; i < events->count; i++) {
        add_event(&loops, events->items[i]);
    }
    spread_ways_out(&loops);
    for (size_t i = 0; i < loops.vertices.count; i++) {
        Vertex *vertex = loops.vertices.entries[i].value;
        if (vertex->waiting > 0) {
            report_ring(&loops, vertex, i + 1);
        }
    }
}
