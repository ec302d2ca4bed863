// Builds a story of 250,000 lines, beside one of 25,000. Each build is a process of its own, since
// a small one would otherwise be given memory that is already mapped, and a large one would not.
#include "base/os.h"
#include "bench.h"
#include "saga.h"

#include <stdio.h>

typedef struct Cost {
    double seconds;
    double bytes;
} Cost;

static void build(Arena *arena, const char *size) {
    int64_t lines = 0;
    bench_check(str_to_int(str_from(size), &lines), "%s is not a number of lines", size);
    Str script = saga_generate(arena, SAGA_WILCO, (uint32_t)(lines / SAGA_LINES_PER_SCENE));
    double start = bench_clock();
    Built built = bench_build(arena, "saga.wilco", script);
    printf("%.6f %zu", bench_clock() - start, os_peak_memory());
    wilco_world *world = bench_world(arena, built, NULL);
    wilco_raise(world, &(wilco_event){.name = bench_find(world, WILCO_EVENT, "Begin")});
    bench_check(bench_drain(world, WILCO_LINE_STARTED) == 1, "the story does not play");
}

static void keep_best(Arena *arena, const char *program, const char *size, Cost *best) {
    ProcessResult result = {0};
    Str error;
    Str seconds;
    Str bytes;
    Cost cost = {0};
    bench_check(os_run(arena, (const char *[]){program, size, NULL}, STR(""), &result, &error) &&
                    result.status == 0 && str_cut(result.output, ' ', &seconds, &bytes) &&
                    str_to_double(seconds, &cost.seconds) && str_to_double(bytes, &cost.bytes),
                "the build of %s lines failed", size);
    if (best->seconds == 0 || cost.seconds < best->seconds) {
        *best = cost;
    }
}

static void compare(Arena *arena, const char *program) {
    Cost small = {0};
    Cost large = {0};
    for (int round = 0; round < 7; round++) {
        keep_best(arena, program, "25000", &small);
        keep_best(arena, program, "250000", &large);
    }
    bench_report((Row){"Build 250,000 lines", large.seconds * 1e3, "ms", "25,000",
                       small.seconds * 1e3, .times_the_cost = 12});
    bench_report((Row){"… peak memory", large.bytes / 1e6, "MB", "25,000", small.bytes / 1e6,
                       .times_the_cost = 12});
    bench_report((Row){"… peak memory, in all", large.bytes / 1e6, "MB", .limit = 500});
}

int main(int count, char **arguments) {
    Arena *arena = arena_create();
    if (count > 1) {
        build(arena, arguments[1]);
    } else {
        compare(arena, arguments[0]);
    }
    arena_destroy(arena);
    return 0;
}
