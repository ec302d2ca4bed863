// Sets Wilco and the baseline to match the same events against the same rules.
#ifndef WILCO_BENCH_CONTEST_H
#define WILCO_BENCH_CONTEST_H

#include "rule_set.h"

// Draws `count` events in proportion to their rules, and changes three facts before each. Checks
// that both always pick the same rule, then reports the mean and the 99th percentile of a match.
void contest_run(const RuleSet *set, size_t count, const char *what, double times_as_fast);

#endif
