// Matches one event that has 10,000 rules, and one that has 100,000, beside the baseline.
#include "contest.h"

// Sets from different seeds have the same facts and tests, so their rules can be pooled.
static RuleSet pool_rules(Arena *arena, size_t count) {
    RuleSet pooled = rule_set_generate(arena, 1, 1);
    for (uint64_t seed = 2; pooled.rules.count < count; seed++) {
        RuleSet more = rule_set_generate(arena, seed, 1);
        for (size_t i = 0; i < more.rules.count && pooled.rules.count < count; i++) {
            LIST_PUSH(arena, &pooled.rules, more.rules.items[i]);
        }
    }
    pooled.events.count = 1;
    for (size_t i = 0; i < count; i++) {
        pooled.rules.items[i].event = 0;
    }
    return pooled;
}

// The other way that one event gets so many rules: each is about one of many things, ten to a
// thing, and has its other tests as before.
static void key_rules(Arena *arena, RuleSet *set) {
    size_t things = set->rules.count / 10;
    RuleSetTest *tests = ARENA_ARRAY(arena, RuleSetTest, things);
    for (size_t i = 0; i < things; i++) {
        tests[i] = (RuleSetTest){.fact = set->facts.count, .number = (int)i + 1};
    }
    LIST_PUSH(arena, &set->facts, (RuleSetFact){STR("thing"), .is_global = true});
    for (size_t i = 0; i < set->rules.count; i++) {
        LIST_PUSH(arena, &set->rules.items[i].tests, &tests[i % things]);
    }
}

static void compare(size_t rules, size_t events, const char *what) {
    Arena *arena = arena_create();
    RuleSet set = pool_rules(arena, rules);
    contest_run(&set, events, what, 20);
    key_rules(arena, &set);
    contest_run(&set, events / 4, "The same, each about one thing", 20);
    arena_destroy(arena);
}

int main(void) {
    compare(10000, 80000, "One event with 10,000 rules");
    compare(100000, 40000, "One event with 100,000 rules");
    return 0;
}
