// The graph of a story's states, the questions that are put to it, and the transcripts that show
// the answers.
#ifndef WILCO_ANALYSIS_EXPLORE_SEARCH_H
#define WILCO_ANALYSIS_EXPLORE_SEARCH_H

#include "analysis/explore/driver.h"

#define NO_STATE UINT32_MAX

// States are numbered as they are found, which is by their distance from state 0.
typedef struct Vertex {
    Fingerprint print;
    uint32_t parent;
    uint32_t first_edge; // Once it is expanded. They end where those of the next state begin.
} Vertex;

typedef struct Edge {
    uint32_t to;
    uint32_t effects : 30; // In the search's lists: their count, and then each. 0 for none.
    uint32_t dropped : 1;
    uint32_t forced : 1;
} Edge;

// A state that play ought to be able to get out of: one in which a `promise possible` is false, a
// talk has its speakers, or a thread is at a statement that no single input gets it past.
typedef struct Unrest {
    uint32_t node;
    uint32_t state;
} Unrest;

typedef LIST(Unrest) Unrests;

typedef struct Fault {
    Problem problem;
    uint32_t state; // From which one input causes it.
} Fault;

typedef struct Search {
    Arena *arena; // Holds the graph, and is reset if the search must begin again.
    Model *model;
    const ExploreOptions *options;
    Rows promises;  // Those that depend on the state alone.
    double started; // By os_clock.
    double reported;
    ExploreCounts counts;

    LIST(Vertex) states;
    uint32_t expanded; // States below this have their edges, and their unrests.
    LIST(Edge) edges;
    Rows lists;
    Unrests unrests;
    LIST(Fault) faults;
    uint32_t *broken_at; // By node: the first state in which a `promise always` is false, or 0.
    bool *heard;         // By node.
    bool overflowed, held_back; // As for a driver.
    bool out_of_memory;
} Search;

// ---- search.c ----

// Goes on, breadth first, until there is no new state or no more budget.
void search_run(Search *search, double deadline);
void search_report_progress(Search *search);

// Whether the deadline has passed, or the user has asked to stop.
bool search_is_late(double deadline);

static inline uint32_t search_edges_end(const Search *search, uint32_t state) {
    return state + 1 < search->expanded ? search->states.items[state + 1].first_edge
                                        : (uint32_t)search->edges.count;
}

// ---- traps.c ----

// For each node that has one, the nearest state from which its unrest can never end.
Unrests traps_find(Arena *arena, Search *search);

// ---- repeats.c ----

// One edge of a path.
typedef struct Leg {
    uint32_t to;
    uint32_t effect; // That it must have, or 0.
} Leg;

typedef LIST(Leg) Legs;

// The effects that are on any edge.
Rows repeats_candidates(Arena *arena, const Search *search);

// A shortest path that has the effect twice, if no path does so without a talk being dropped
// between. The search must be exhausted.
Legs repeats_find(Arena *arena, const Search *search, uint32_t effect);

// ---- witness.c ----

typedef struct Step {
    Move move;
    Forks forks;
} Step;

typedef LIST(Step) Steps;

// What a transcript is to show. At most one is set; with none, it only has to reach its state.
typedef struct Claimed {
    uint32_t promise; // Is false at the end.
    uint32_t effect;  // Happens twice.
    const Problem *problem;
} Claimed;

Legs witness_path(Arena *arena, const Search *search, uint32_t state);

// Finds the inputs that go along a path and, if `problem` is given, one more that causes it. Empty
// if there are none. The driver is left at the end.
Steps witness_steps(Driver *driver, const Search *search, Legs path, const Problem *problem);

// Writes steps as commands and has a player run them. Empty unless that shows what is claimed.
Str witness_transcript(Driver *driver, const ExploreOptions *options, Steps steps, Claimed claimed);

bool witness_same_problem(const Problem *a, const Problem *b);

// ---- wander.c ----

typedef struct Sighting {
    uint32_t promise; // Or 0 for a problem.
    Problem problem;
    Steps steps;
} Sighting;

typedef LIST(Sighting) Sightings;

// Plays at random, for broken promises and problems that the search has not found.
Sightings wander(Arena *arena, Search *search, double deadline);

#endif
