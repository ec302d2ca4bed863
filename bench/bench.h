// What a workload uses to measure itself and report. Run them all with scripts/bench.
//
// To add one, put NAME.c in bench/workloads, with a `main` that checks its answers and reports at
// least one row. It becomes the program bench_NAME, linked with every library of the project. A
// NAME.mjs there is run by Node instead, and prints the same rows: a line of JSON each.
#ifndef WILCO_BENCH_BENCH_H
#define WILCO_BENCH_BENCH_H

#include "base/str.h"
#include "wilco.h"

// ---- Measuring ----

// The processor time that this process has used, in seconds. Other programs disturb it far less
// than they do the clock on the wall.
double bench_clock(void);

// Something to time: `run` is called with `context`.
typedef struct Contender {
    void (*run)(void *context);
    void *context;
    double seconds; // Set by bench_race.
} Contender;

// Runs the contenders in turn, `rounds` times over, and keeps the best time of each.
void bench_race(Contender *contenders, size_t count, int rounds);

// Ends the workload with a message unless its answer is right.
void bench_check(bool is_right, const char *format, ...) PRINTF_LIKE(2, 3);

// The next number below `bound` in the sequence that `seed` is at.
uint32_t bench_random(uint64_t *seed, uint32_t bound);

// ---- Reporting ----

typedef struct Row {
    const char *what;
    double value; // A cost, so less is better.
    const char *unit;
    const char *beside; // What it is compared with, if anything,
    double other;       // and that one's cost.
    // The target, if it has one: at least this many times as fast as the other, at most this many
    // times its cost, or a value under this limit.
    double times_as_fast;
    double times_the_cost;
    double limit;
} Row;

void bench_report(Row row);

// ---- Stories ----

typedef struct Built {
    Str pack;
    Str text_pack;
} Built;

// Does all that `wilco build` does for one file, but in memory. The extension of `path` gives the
// format. Only the result is left in `arena`.
Built bench_build(Arena *arena, const char *path, Str text);

// A world that lasts as long as the arena. `options` may be NULL; its languages are filled in.
wilco_world *bench_world(Arena *arena, Built built, const wilco_options *options);

// Reports the size of the packs, the time to open them and the memory that a world takes.
void bench_report_packs(Arena *arena, Built built);

// Polls until there is no more, and returns how many outputs were of that kind. A problem ends the
// workload.
size_t bench_drain(wilco_world *world, int32_t kind);

// These end the workload if the story has no such name, or refuses the value.
wilco_name bench_find(const wilco_world *world, int32_t sort, const char *name);
void bench_set_number(wilco_world *world, wilco_name fact, wilco_entity entity, double number);
double bench_evaluate(const wilco_world *world, const char *expression);

#endif
