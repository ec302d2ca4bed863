// Explores the lookout to the end, and checks that all its promises hold.
#include "analysis/explore/report.h"
#include "bench.h"

int main(void) {
    Arena *arena = arena_create();
    Stage *stage = stage_open("examples/lookout", NULL, NULL);
    bench_check(stage != NULL, "run this at the top of the repository");
    double started = bench_clock();
    Exploration found = explore_report(arena, stage, (ExploreOptions){.seconds = 600}).exploration;
    double seconds = bench_clock() - started;
    bench_check(found.promises.count > 0, "the lookout has no promises");
    for (size_t i = 0; i < found.promises.count; i++) {
        bench_check(found.promises.items[i].result == EXPLORE_HOLDS, "a promise does not hold");
    }
    double states = (double)found.counts.states;
    Str what = str_format(arena, "Explore one state (%.0f of them, %.0f a second on each core)",
                          states, states / seconds);
    bench_report((Row){what.data, seconds / states * 1e6, "µs"});
    bench_report((Row){"Prove the lookout's promises", found.counts.seconds, "s", .limit = 60});
    arena_destroy(arena);
    stage_close(stage);
    return 0;
}
