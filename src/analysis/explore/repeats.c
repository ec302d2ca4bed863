// Finds effects that happen once in any undisturbed playthrough, and twice if a talk is cut.
#include "analysis/explore/search.h"

// A search over pairs: a state, twice over, and 1 if the effect has happened on the way to it.
typedef struct Tracker {
    const Search *search;
    uint32_t effect;
    uint32_t *came_from; // By pair: the pair before it, and 1.
    uint32_t *queue;
} Tracker;

static uint32_t times_on(const Tracker *tracker, const Edge *edge) {
    const uint32_t *list = tracker->search->lists.items + edge->effects;
    uint32_t times = 0;
    for (uint32_t at = 1; at <= list[0]; at++) {
        times += list[at] == tracker->effect;
    }
    return times;
}

// The edge with the effect's second time, or NULL; `*from` is the pair that it starts at.
static const Edge *find_second(Tracker *tracker, bool through_drops, uint32_t *from) {
    const Search *search = tracker->search;
    size_t queued = 1;
    memset(tracker->came_from, 0, search->states.count * 2 * sizeof(uint32_t));
    tracker->queue[0] = 0;
    for (size_t i = 0; i < queued; i++) {
        *from = tracker->queue[i];
        uint32_t end = search_edges_end(search, *from >> 1);
        for (uint32_t at = search->states.items[*from >> 1].first_edge; at < end; at++) {
            const Edge *edge = &search->edges.items[at];
            uint32_t before = *from & 1;
            uint32_t times = before + times_on(tracker, edge);
            if (edge->dropped && !through_drops) {
                // Which of the two came first in this input is not known.
                times = times - before > 1 ? 2 : 0;
            }
            uint32_t pair = edge->to << 1 | times;
            if (times > 1) {
                return edge;
            }
            if (!tracker->came_from[pair]) {
                tracker->came_from[pair] = *from + 1;
                tracker->queue[queued++] = pair;
            }
        }
    }
    return NULL;
}

Legs repeats_find(Arena *arena, const Search *search, uint32_t effect) {
    Arena *scratch = arena_create();
    Tracker tracker = {search, effect, ARENA_ARRAY(scratch, uint32_t, search->states.count * 2),
                       ARENA_ARRAY(scratch, uint32_t, search->states.count * 2)};
    uint32_t last;
    const Edge *second =
        find_second(&tracker, false, &last) ? NULL : find_second(&tracker, true, &last);
    Legs path = {0};
    if (second) {
        for (uint32_t pair = last; pair; pair = tracker.came_from[pair] - 1) {
            path.count++;
        }
        path.items = ARENA_ARRAY(arena, Leg, ++path.count);
        Leg *leg = &LIST_LAST(&path);
        *leg = (Leg){second->to, effect};
        for (uint32_t pair = last; pair; pair = tracker.came_from[pair] - 1) {
            *--leg = (Leg){pair >> 1, (pair ^ (tracker.came_from[pair] - 1)) & 1 ? effect : 0};
        }
    }
    arena_destroy(scratch);
    return path;
}

Rows repeats_candidates(Arena *arena, const Search *search) {
    bool *listed = ARENA_ARRAY(arena, bool, search->model->pack->counts[TABLE_NODES]);
    const uint32_t *lists = search->lists.items;
    Rows effects = {0};
    for (size_t head = 1; head < search->lists.count; head += lists[head] + 1) {
        for (size_t at = head + 1; at <= head + lists[head]; at++) {
            if (!listed[lists[at]]) {
                listed[lists[at]] = true;
                LIST_PUSH(arena, &effects, lists[at]);
            }
        }
    }
    return effects;
}
