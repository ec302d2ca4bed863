// Finds the states from which an unrest can never end, by working backwards from wherever it does.
// A state that has not been expanded counts as a way out, so a trap in part of a graph is real.
#include "analysis/explore/search.h"

typedef struct Trapper {
    const Search *search;
    uint32_t *first_source; // By state, into `sources`.
    uint32_t *sources;      // The state that each edge comes from, twice over, and 1 if forced.
    uint32_t *troubled;     // By state: the node whose unrest it is not yet known to get out of.
    uint32_t *queue;
} Trapper;

static void reverse_edges(Arena *arena, Trapper *trapper) {
    const Search *search = trapper->search;
    uint32_t *first = ARENA_ARRAY(arena, uint32_t, search->states.count + 1);
    trapper->first_source = first;
    trapper->sources = ARENA_ARRAY(arena, uint32_t, search->edges.count);
    for (size_t i = 0; i < search->edges.count; i++) {
        first[search->edges.items[i].to]++;
    }
    for (size_t state = 0; state < search->states.count; state++) {
        first[state + 1] += first[state];
    }
    for (uint32_t state = 0; state < search->expanded; state++) {
        uint32_t end = search_edges_end(search, state);
        for (uint32_t at = search->states.items[state].first_edge; at < end; at++) {
            const Edge *edge = &search->edges.items[at];
            trapper->sources[--first[edge->to]] = state << 1 | edge->forced;
        }
    }
}

static bool has_way_out(const Trapper *trapper, Unrest unrest, bool by_force) {
    const Search *search = trapper->search;
    uint32_t end = search_edges_end(search, unrest.state);
    for (uint32_t at = search->states.items[unrest.state].first_edge; at < end; at++) {
        const Edge *edge = &search->edges.items[at];
        if (trapper->troubled[edge->to] != unrest.node && (by_force || !edge->forced)) {
            return true;
        }
    }
    return false;
}

// `states` are all those with that node's unrest, in order.
static uint32_t first_trap(Trapper *trapper, uint32_t node, const uint32_t *states, size_t count) {
    // The game can break into any talk, but a talk that needs that is stuck all the same.
    bool by_force = trapper->search->model->pack->nodes[node].op == PACK_PROMISE;
    size_t queued = 0;
    for (size_t i = 0; i < count; i++) {
        trapper->troubled[states[i]] = node;
    }
    for (size_t i = 0; i < count; i++) {
        if (trapper->troubled[states[i]] &&
            has_way_out(trapper, (Unrest){node, states[i]}, by_force)) {
            trapper->troubled[states[i]] = 0;
            trapper->queue[queued++] = states[i];
        }
    }
    for (size_t i = 0; i < queued; i++) {
        const uint32_t *first = &trapper->first_source[trapper->queue[i]];
        for (uint32_t at = first[0]; at < first[1]; at++) {
            uint32_t source = trapper->sources[at] >> 1;
            if (trapper->troubled[source] == node && (by_force || !(trapper->sources[at] & 1))) {
                trapper->troubled[source] = 0;
                trapper->queue[queued++] = source;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (trapper->troubled[states[i]]) {
            return states[i];
        }
    }
    return NO_STATE;
}

Unrests traps_find(Arena *arena, Search *search) {
    Arena *scratch = arena_create();
    uint32_t nodes = search->model->pack->counts[TABLE_NODES];
    Trapper trapper = {.search = search,
                       .troubled = ARENA_ARRAY(scratch, uint32_t, search->states.count),
                       .queue = ARENA_ARRAY(scratch, uint32_t, search->states.count)};
    reverse_edges(scratch, &trapper);
    size_t *first = ARENA_ARRAY(scratch, size_t, nodes + 1);
    uint32_t *states = ARENA_ARRAY(scratch, uint32_t, search->unrests.count);
    for (size_t i = 0; i < search->unrests.count; i++) {
        first[search->unrests.items[i].node]++;
    }
    for (uint32_t node = 0; node < nodes; node++) {
        first[node + 1] += first[node];
    }
    for (size_t i = search->unrests.count; i-- > 0;) {
        states[--first[search->unrests.items[i].node]] = search->unrests.items[i].state;
    }
    Unrests traps = {0};
    for (uint32_t node = 1; node < nodes; node++) {
        uint32_t state =
            first_trap(&trapper, node, states + first[node], first[node + 1] - first[node]);
        if (state != NO_STATE) {
            LIST_PUSH(arena, &traps, (Unrest){node, state});
        }
    }
    arena_destroy(scratch);
    return traps;
}
