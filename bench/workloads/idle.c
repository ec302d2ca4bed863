// What a frame costs while thousands of `when` rules, timers and actors wait, beside ten of each.
#include "base/buffer.h"
#include "bench.h"

enum { FEW = 10, REPEATS = 200000, ROUNDS = 9, FRAME = 16 };

typedef struct Crowd {
    wilco_world *world;
    wilco_name fact;
} Crowd;

static void update(void *context) {
    const Crowd *crowd = context;
    for (int i = 0; i < REPEATS; i++) {
        wilco_update(crowd->world, FRAME);
        bench_drain(crowd->world, 0);
    }
}

static void set_fact(void *context) {
    const Crowd *crowd = context;
    for (int i = 0; i < REPEATS; i++) {
        bench_set_number(crowd->world, crowd->fact, 0, i % 100);
        bench_drain(crowd->world, 0);
    }
}

static void raise_event(wilco_world *world, const char *name) {
    wilco_raise(world, &(wilco_event){.name = bench_find(world, WILCO_EVENT, name)});
    bench_drain(world, 0);
}

static bool would_answer(const wilco_world *world) {
    const char *caption = NULL;
    wilco_peek(world, &(wilco_event){.name = bench_find(world, WILCO_EVENT, "Ask")}, &caption);
    return caption != NULL;
}

// Each `when` rule watches a fact of its own, and each timer will set one off in an hour or two. A
// rule of an event sleeps on each fact too, so that setting one has to look for rules to wake.
static Crowd watchers(Arena *arena, int count) {
    Buffer script = {.arena = arena};
    buffer_add_c(&script, "event Begin\nevent Ask\nfact fired = 0\nfact level = 0\n"
                          "when level > 100\n    set fired += 1\n"
                          "when level < 0\n    set fired += 1\n");
    for (int i = 0; i < count; i++) {
        buffer_printf(&script, "fact f%d = 1\nwhen f%d == 1 and time > 1s\n    set fired += 1\n", i,
                      i);
        buffer_printf(&script, "on Ask if f%d == 1\n    set fired += 1\n", i);
    }
    buffer_add_c(&script, "on Begin\n");
    for (int i = 0; i < count; i++) {
        buffer_printf(&script, "    set f%d = 0 for %ds\n", i, 3600 + i % 3600);
    }
    Crowd crowd = {bench_world(arena, bench_build(arena, "idle.wilco", buffer_str(&script)), NULL)};
    crowd.fact = bench_find(crowd.world, WILCO_FACT, "level");
    raise_event(crowd.world, "Begin");
    bench_check(!would_answer(crowd.world), "a rule answered early");
    return crowd;
}

// A third each wait for a time, for a fact and for an event, with a reaction live throughout.
static Crowd actors(Arena *arena, int count) {
    static const char script[] = "kind Guard\nevent Alarm\nevent Noise\n"
                                 "fact any.post = 0\nfact fired = 0\nfact level = 0\n"
                                 "goal Watch for Guard\n"
                                 "    story Stand\n"
                                 "        if self.post == 0\n            wait 60m\n"
                                 "        elif self.post == 1\n            wait until level > 100\n"
                                 "        else\n            wait for Alarm\n"
                                 "        set fired += 1\n"
                                 "    reaction Look on Noise\n        wait 1s\n";
    wilco_options options = {.capacity = {.entities = (uint32_t)count}};
    Crowd crowd = {
        bench_world(arena, bench_build(arena, "idle.wilco", str_from(script)), &options)};
    crowd.fact = bench_find(crowd.world, WILCO_FACT, "level");
    for (int i = 0; i < count; i++) {
        wilco_entity guard = 0;
        wilco_arrive(crowd.world, str_format(arena, "guard%d", i).data,
                     bench_find(crowd.world, WILCO_KIND, "Guard"), &guard);
        bench_set_number(crowd.world, bench_find(crowd.world, WILCO_ENTITY_FACT, "post"), guard,
                         i % 3);
    }
    return crowd;
}

static void compare(const char *what, void (*run)(void *), Crowd *many, Crowd *few) {
    Contender both[] = {{run, many}, {run, few}};
    bench_race(both, COUNT_OF(both), ROUNDS);
    bench_report((Row){what, both[0].seconds / REPEATS * 1e9, "ns", "10",
                       both[1].seconds / REPEATS * 1e9, .times_the_cost = 2});
}

// Shows that they were all waiting, by letting them go.
static void release(const Crowd *crowd, int expected) {
    bench_check(bench_evaluate(crowd->world, "fired") == 0, "something fired early");
    bench_set_number(crowd->world, crowd->fact, 0, 101);
    wilco_update(crowd->world, 7200 * WILCO_SECOND);
    bench_drain(crowd->world, 0);
    double fired = bench_evaluate(crowd->world, "fired");
    bench_check(fired == expected, "%g fired, not %d", fired, expected);
}

int main(void) {
    Arena *arena = arena_create();
    Crowd many = watchers(arena, 10000);
    Crowd few = watchers(arena, FEW);
    compare("An update with 10,000 `when` rules and timers", update, &many, &few);
    compare("Setting a fact that two of them watch", set_fact, &many, &few);
    release(&many, 10000 + 1);
    bench_check(would_answer(many.world), "no rule woke");

    many = actors(arena, 1000);
    few = actors(arena, FEW);
    compare("An update with 1,000 waiting actors", update, &many, &few);
    release(&many, 667);
    raise_event(many.world, "Alarm");
    bench_check(bench_evaluate(many.world, "fired") == 1000, "an actor missed its event");
    arena_destroy(arena);
    return 0;
}
