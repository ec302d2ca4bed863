// Builds a 5 MB set of response rules, then opens its pack and makes a world of it.
#include "bench.h"
#include "rule_set.h"

typedef struct Work {
    Arena *arena;
    Str text;
    Built built;
} Work;

static void build(void *context) {
    Work *work = context;
    arena_reset(work->arena);
    work->built = bench_build(work->arena, "rules.txt", work->text);
}

int main(void) {
    Arena *arena = arena_create();
    RuleSet set = rule_set_generate(arena, 1, 1);
    Work work = {.arena = arena_create(), .text = set.text};
    Contender builder = {build, &work};
    bench_race(&builder, 1, 5);
    wilco_world *world = bench_world(arena, work.built, NULL);
    for (size_t i = 0; i < set.events.count; i++) {
        bench_find(world, WILCO_EVENT, set.events.items[i].data);
    }
    bench_report((Row){"Build 5 MB of response rules", builder.seconds * 1e3, "ms", .limit = 1000});
    bench_report_packs(arena, work.built);
    arena_destroy(arena);
    arena_destroy(work.arena);
    return 0;
}
