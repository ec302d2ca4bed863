// Matches events against 9,000 rules with the shape of a shipped game's, beside the baseline.
#include "contest.h"

int main(void) {
    Arena *arena = arena_create();
    RuleSet set = rule_set_generate(arena, 1, 1);
    contest_run(&set, 100000, "Match among 9,000 rules", 3);
    arena_destroy(arena);
    return 0;
}
