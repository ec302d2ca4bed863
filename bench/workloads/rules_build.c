// Builds a 5 MB set of response rules, then opens its pack and makes a world of it.
#include "bench.h"
#include "rule_set.h"

#include <stdlib.h>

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

static void open_packs(void *context) {
    const Built *built = context;
    wilco_pack *pack = NULL;
    wilco_language *language = NULL;
    wilco_pack_open(built->pack.data, built->pack.length, NULL, &pack);
    wilco_language_open(built->text_pack.data, built->text_pack.length, NULL, &language);
    bench_check(pack && language, "the packs do not open");
    wilco_language_close(language);
    wilco_pack_close(pack);
}

static void *allocate(void *held, size_t size) {
    *(size_t *)held += size;
    return malloc(size);
}

static void release(void *held, void *memory, size_t size) {
    *(size_t *)held -= size;
    free(memory);
}

int main(void) {
    Arena *arena = arena_create();
    RuleSet set = rule_set_generate(arena, 1, 1);
    Work work = {.arena = arena_create(), .text = set.text};
    Contender steps[] = {{build, &work}, {open_packs, &work.built}};
    bench_race(steps, COUNT_OF(steps), 5);

    size_t held = 0;
    wilco_options options = {.allocator = {allocate, release, &held}};
    wilco_world *world = bench_world(arena, work.built, &options);
    for (size_t i = 0; i < set.events.count; i++) {
        bench_find(world, WILCO_EVENT, set.events.items[i].data);
    }
    double size = (double)(work.built.pack.length + work.built.text_pack.length);
    bench_report(
        (Row){"Build 5 MB of response rules", steps[0].seconds * 1e3, "ms", .limit = 1000});
    bench_report((Row){"Their pack and text pack", size / 1e6, "MB"});
    bench_report((Row){"Open both", steps[1].seconds * 1e3, "ms"});
    bench_report((Row){"Memory for a world of them", (double)held / 1e6, "MB"});
    arena_destroy(arena);
    arena_destroy(work.arena);
    return 0;
}
