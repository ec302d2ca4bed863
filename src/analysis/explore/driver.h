// A driver plays one world as the game would. It can put the world back as it was, list the inputs
// that are possible, and give each with every outcome of the rolls and queries that it meets.
#ifndef WILCO_ANALYSIS_EXPLORE_DRIVER_H
#define WILCO_ANALYSIS_EXPLORE_DRIVER_H

#include "analysis/explore/model.h"

enum {
    MAX_WAYS = 256,      // Outcomes of one roll.
    MAX_FORKS = 32,      // Rolls and queries in one input.
    MAX_OUTCOMES = 4096, // Of one input.
};

// ---- fingerprint.c ----

// Equal for worlds that will behave alike, whatever the game does next.
typedef struct Fingerprint {
    uint64_t low, high;
} Fingerprint;

Fingerprint fingerprint_of(const Model *model, World *world);

// Whether a timer's firing can change what any test sees.
bool fingerprint_counts_timer(const Model *model, const Ticket *timer);

static inline bool fingerprint_equal(Fingerprint a, Fingerprint b) {
    return a.low == b.low && a.high == b.high;
}

// ---- snapshot.c ----

// All the state of a world at rest, which any world of the same model can take on.
typedef LIST(uint64_t) Snapshot;

void snapshot_take(Arena *arena, Snapshot *snapshot, World *world);
void snapshot_restore(const Snapshot *snapshot, World *world);

// A small form for keeping, as its differences from `base`. Free it with free().
typedef struct Packed {
    size_t size; // Of all this, in bytes.
    size_t count;
    uint8_t bytes[];
} Packed;

Packed *snapshot_pack(const Snapshot *snapshot, const Snapshot *base);
void snapshot_unpack(Arena *arena, Snapshot *snapshot, const Packed *packed, const Snapshot *base);

// ---- driver.c ----

// A roll or a query that an input has met.
typedef struct Fork {
    uint64_t key;
    uint32_t way, ways;
    Roll roll;            // Its place is 0 for a query.
    double value;         // Of a roll.
    const char *question; // "sees(Abel, Nora)", if the driver keeps them,
    const char *answer;   // and the answer.
} Fork;

// The ways that those come out. Any beyond `count` take their first.
typedef struct Forks {
    Fork items[MAX_FORKS];
    uint32_t count;
} Forks;

typedef struct Problem {
    ExplorePlace place;
    const char *text; // NULL for no problem.
} Problem;

// What the last input led to.
typedef struct Outcome {
    Forks forks;
    Rows effects; // Commands and `+=` that would do harm if repeated.
    Rows ended_waits;
    Rows ties;       // Pairs of rules that the model does not yet know to tie.
    uint32_t heard;  // The line that it finished.
    bool dropped;    // A talk was cut for good.
    bool forced;     // The game itself broke into a talk.
    bool spoke;      // It has something to show in a transcript.
    Problem problem; // The first.
} Outcome;

typedef LIST(Move) Moves;

typedef struct Driver {
    Arena *arena;
    const Model *model;
    World *world;
    Snapshot origin; // The world before it started.
    Snapshot here;   // What `moves` are listed for.
    Moves moves;
    Outcome outcome;
    const Forks *plan;
    uint32_t next_move, outcomes;
    uint32_t excess; // Of copies, here.
    uint64_t inputs;
    uint64_t *dice;  // If set, forks that are not planned are chosen at random, from this seed.
    bool real_rolls; // The world's own dice decide.
    bool keeps_questions;
    bool overflowed; // Some outcome was left out, for being past a limit.
    bool held_back;  // Some event was not raised, since it would have made too many copies.
    char problem_text[400];
} Driver;

Driver *driver_create(Arena *arena, const Model *model);

// Takes the world as it now is, or puts it as `here` says, and lists the moves from there.
void driver_stay(Driver *driver);
void driver_return(Driver *driver);
void driver_restart(Driver *driver);

// Plays the next outcome of the next move from `here`. NULL when there are no more.
const Move *driver_next(Driver *driver);

// Plays one move on the world as it is. `plan` may be NULL.
void driver_play(Driver *driver, Move move, const Forks *plan);

// The same from `here`. False, with the world put back, if the game is assumed not to go that far.
bool driver_try(Driver *driver, Move move, const Forks *plan);

// The thread that a move is about.
Thread *driver_thread(const World *world, Move move);
uint32_t driver_random(uint64_t *seed, uint32_t bound);

// Whether a promise's test is true of a world.
bool driver_keeps(World *world, uint32_t promise);

#endif
