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

int main(void) {
    Arena *arena = arena_create();
    RuleSet set = pool_rules(arena, 10000);
    contest_run(&set, 20000, "One event with 10,000 rules", 20);
    set = pool_rules(arena, 100000);
    contest_run(&set, 10000, "One event with 100,000 rules", 20);
    arena_destroy(arena);
    return 0;
}
