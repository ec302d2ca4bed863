// The explorer plays a story in every way that a game could, on the real runtime, to decide its
// promises and find what can go wrong. docs/explore.md says what it assumes and what it finds.
#ifndef WILCO_ANALYSIS_EXPLORE_EXPLORE_H
#define WILCO_ANALYSIS_EXPLORE_EXPLORE_H

#include "base/str.h"
#include "player/player.h"

enum { EXPLORE_DEFAULT_SECONDS = 60, EXPLORE_DEFAULT_MEGABYTES = 2048 };

// A line of a script, by its path within the story's folder.
typedef struct ExplorePlace {
    const char *file;
    uint32_t line;
} ExplorePlace;

typedef struct ExploreCounts {
    uint64_t states;        // That differ in some way that matters.
    uint64_t waiting;       // Of those, how many have not been played on from.
    uint64_t inputs;        // Given by the search.
    uint64_t random_inputs; // Given in random play, once the search has run out of budget.
    double seconds;
} ExploreCounts;

// Zero means default.
typedef struct ExploreOptions {
    PlayerOptions story;           // The pack, and a host for its words.
    const struct json_t *settings; // "explore" in wilco.json.
    double seconds;
    size_t memory;          // In bytes.
    uint64_t random_inputs; // The most that random play may give; by default, until time is up.
    uint64_t seed;          // For random play.
    // Called now and then, on the caller's thread.
    void (*progress)(const ExploreCounts *counts);
    // A promise's test as it is written, so that a transcript can end by asking for it.
    const char *(*promise_test)(void *context, ExplorePlace place);
    void *context;
} ExploreOptions;

typedef enum ExploreResult { EXPLORE_UNKNOWN, EXPLORE_HOLDS, EXPLORE_BROKEN } ExploreResult;

typedef struct ExplorePromise {
    ExplorePlace place;
    ExploreResult result;
    Str doubt;      // Why it is unknown.
    Str transcript; // That breaks it.
} ExplorePromise;

typedef enum ExploreFindingKind {
    FOUND_BROKEN_PROMISE,
    FOUND_STUCK,
    FOUND_REPEATS_EFFECT,
    FOUND_PROBLEM,
    FOUND_NEVER_HEARD
} ExploreFindingKind;

typedef struct ExploreFinding {
    ExploreFindingKind kind;
    ExplorePlace place;
    Str message;
    Str transcript; // A player has replayed it. Empty for a line that is never heard.
} ExploreFinding;

// A mistake in the settings.
typedef struct ExploreComplaint {
    Str word; // The key or string that it is about.
    Str message;
    Str fix;
} ExploreComplaint;

typedef struct Exploration {
    LIST(ExploreComplaint) complaints; // If there are any, nothing was explored.
    StrList assumptions;               // Each goes on from "The game".
    StrList gaps;                      // Why the search was not exhaustive. Empty if it was.
    LIST(ExplorePromise) promises;
    LIST(ExploreFinding) findings;
    ExploreCounts counts;
} Exploration;

// Uses every core. Ends early, as if out of time, once os_stop_requested.
Exploration explore(Arena *arena, const ExploreOptions *options);

#endif
