// Matches an event whose rules test the sender's facts, while a crowd takes turns to send it.
#include "base/buffer.h"
#include "bench.h"
#include "runtime/machine.h"

enum { RULES = 300, FACTS = 60, VALUES = 3, MOST_SENDERS = 100, TURNS = 10000 };

typedef struct Crowd {
    wilco_world *world;
    uint32_t size;
    wilco_name event, facts[2][FACTS]; // The world's, then the sender's.
    wilco_entity senders[MOST_SENDERS];
    uint64_t answers; // A hash of the last pass's.
} Crowd;

// Half of the tests are of the sender, and two in three are `!=`.
static Str write_script(Arena *arena) {
    Buffer out = {.arena = arena};
    uint64_t seed = 1;
    buffer_add_c(&out, "event Go\n");
    for (int i = 0; i < MOST_SENDERS; i++) {
        buffer_printf(&out, "cast guard%d\n", i);
    }
    for (int i = 0; i < FACTS; i++) {
        buffer_printf(&out, "fact shared%d = 0\nfact any.own%d = 0\n", i, i);
    }
    for (int rule = 0; rule < RULES; rule++) {
        buffer_add_c(&out, "on Go");
        for (uint32_t i = 0, count = 3 + bench_random(&seed, 13); i < count; i++) {
            const char *stem = bench_random(&seed, 2) ? "sender.own" : "shared";
            uint32_t fact = i * 4 + bench_random(&seed, 4);
            const char *sign = bench_random(&seed, 3) ? "!=" : "==";
            buffer_printf(&out, " %s %s%u %s %u", i ? "and" : "if", stem, fact, sign,
                          bench_random(&seed, VALUES));
        }
        buffer_printf(&out, "\n    caption %d\n    sender: Line %d.\n", rule, rule);
    }
    return buffer_str(&out);
}

static void set_fact(Crowd *crowd, uint64_t *seed) {
    uint32_t is_own = bench_random(seed, 2);
    wilco_entity sender = crowd->senders[bench_random(seed, crowd->size)];
    wilco_value value = {.type = WILCO_NUMBER, .number = bench_random(seed, VALUES)};
    wilco_set(crowd->world, crowd->facts[is_own][bench_random(seed, FACTS)], is_own ? sender : 0,
              &value);
}

static void play(void *context) {
    Crowd *crowd = context;
    uint64_t seed = 2;
    crowd->answers = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        set_fact(crowd, &seed);
        wilco_event event = {crowd->event,
                             .sender = crowd->senders[bench_random(&seed, crowd->size)]};
        const char *caption = NULL;
        wilco_peek(crowd->world, &event, &caption);
        crowd->answers = str_hash_more(crowd->answers, str_from(caption ? caption : "-"));
    }
}

static Crowd gather(Arena *arena, Built built, uint32_t size) {
    wilco_world *world = bench_world(arena, built, NULL);
    Crowd crowd = {world, size, bench_find(world, WILCO_EVENT, "Go")};
    for (int i = 0; i < FACTS; i++) {
        crowd.facts[0][i] = bench_find(world, WILCO_FACT, str_format(arena, "shared%d", i).data);
        crowd.facts[1][i] =
            bench_find(world, WILCO_ENTITY_FACT, str_format(arena, "own%d", i).data);
    }
    for (uint32_t i = 0; i < size; i++) {
        crowd.senders[i] = wilco_find_entity(world, str_format(arena, "guard%u", i).data);
    }
    uint64_t seed = 3;
    for (uint32_t i = 0; i < size * FACTS * 8; i++) {
        set_fact(&crowd, &seed);
    }
    return crowd;
}

int main(void) {
    static const uint32_t sizes[] = {1, 8, MOST_SENDERS};
    Arena *arena = arena_create();
    Built built = bench_build(arena, "crowd.wilco", write_script(arena));
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Crowd indexed = gather(arena, built, sizes[i]);
        Crowd scanned = gather(arena, built, sizes[i]);
        wilco_pack *plain = arena_copy(arena, scanned.world->pack, sizeof *plain);
        plain->index.memory = NULL;
        scanned.world->pack = plain;
        Contender race[] = {{play, &indexed}, {play, &scanned}};
        bench_race(race, COUNT_OF(race), 7);
        bench_check(indexed.answers == scanned.answers, "the index and the scan differ");
        bench_report((Row){
            str_format(arena, "A set and a peek at 300 rules, senders: %u", sizes[i]).data,
            race[0].seconds / TURNS * 1e9, "ns", "the plain scan", race[1].seconds / TURNS * 1e9});
    }
    arena_destroy(arena);
    return 0;
}
