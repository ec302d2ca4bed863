// The published way to match response rules, written to be fast, for the rule index to be measured
// against. Facts are interned to numbers, rules are kept in a bucket for each event and sender and
// sorted by score, and the scan stops at a rule's first failed test and below the best score.
#ifndef WILCO_BENCH_BASELINE_H
#define WILCO_BENCH_BASELINE_H

#include "rule_set.h"

enum { BASELINE_SPEAKERS = 8, BASELINE_NO_RULE = -1 };

typedef struct Baseline Baseline;

// Every fact starts as 0. Speakers and texts go by the `number` of the tests that name them.
Baseline *baseline_create(Arena *arena, const RuleSet *set);
void baseline_set(Baseline *baseline, size_t fact, uint32_t speaker, float value);

// The first of the best rules, by its place in the set. `ties` is set to how many are as good.
int baseline_match(const Baseline *baseline, size_t event, uint32_t speaker, uint32_t *ties);

#endif
