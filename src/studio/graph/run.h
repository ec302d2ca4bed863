// The debugger's runs: each is a player on a stage of its own, which follows the files.
#ifndef WILCO_STUDIO_GRAPH_RUN_H
#define WILCO_STUDIO_GRAPH_RUN_H

#include "base/json.h"
#include "base/os.h"
#include "lines/lines.h"
#include "player/stage.h"

// When there are more, the one that was used longest ago is closed.
enum { RUNS_KEPT = 16, RUN_MAX_COMMANDS = 20000 };

typedef struct Run {
    Stage *stage;
    PlayerHost host; // The stage's own.
    Player *player;
    json_t *entries;        // What the command under way has led to.
    const LineTable *table; // Meanwhile, where its takes and its rules' words are found.
} Run;

// NULL, with an `error` in the arena, if the story cannot be played. A run never reads or writes a
// file that a command names.
Run *run_open(Arena *arena, const char *root, Str *error);
// NULL is allowed.
void run_close(Run *run);
PlayerOptions run_options(Run *run);

// Carries out a command, or for NULL starts the story. A new object of the shape RunStep.
json_t *run_step(Run *run, const LineTable *table, const char *command);
// A new object of the shape RunState.
json_t *run_state(Arena *arena, Run *run);
// Adds to `runs` an object of the shape RunToOpen for each in a file. NULL, or what is wrong.
const char *run_read_file(Arena *arena, Run *run, Str bytes, json_t *runs);

// ---- The runs of a studio

typedef struct Runs Runs;

// They are closed with the arena.
Runs *runs_create(Arena *arena);
// Takes over the run, and returns its number.
int64_t runs_add(Runs *runs, Run *run, Str owner);
// Lends a run to one thread. NULL if it is gone, lent already, or someone else's.
Run *runs_borrow(Runs *runs, int64_t number, Str owner);
// With a NULL run, which the caller has closed, forgets it.
void runs_give_back(Runs *runs, int64_t number, Run *run);

#endif
