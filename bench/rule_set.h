// Makes up a set of response rules with the shape of the largest one known to have shipped.
//
// At scale 1 it is 5 MB of text: 9,000 rules for 1,760 events, over 920 facts, with 21,700 lines.
// Most events have one rule and the busiest has 1,566. A rule makes 9 tests at the median and 19
// at most, counting its event and its speaker. Every test is required and weighs 1.
//
// The rules are also given as data, so that a benchmark can set up the facts that a rule wants and
// check the answer that it gets.
#ifndef WILCO_BENCH_RULE_SET_H
#define WILCO_BENCH_RULE_SET_H

#include "base/str.h"

// The names are as a story has them. A text fact starts empty, and a number fact at 0.
typedef struct RuleSetFact {
    Str name;
    bool is_global; // Otherwise it is the sender's.
    bool is_text;
} RuleSetFact;

// The first two facts. Each value of `who` is also a speaker in the story's cast, who starts with
// that value. The story rolls `randomnum` again after each event that tests it.
enum { RULE_SET_FACT_WHO, RULE_SET_FACT_RANDOM };

typedef enum RuleSetComparison {
    RULE_SET_EQUAL,
    RULE_SET_UNEQUAL,
    RULE_SET_BELOW,
    RULE_SET_ABOVE,
} RuleSetComparison;

typedef struct RuleSetTest {
    Str name;
    size_t fact;
    RuleSetComparison comparison;
    Str text;   // What a text fact is compared with.
    int number; // What a number fact is compared with. Never 0.
} RuleSetTest;

typedef struct RuleSetRule {
    Str name; // Its id in the story.
    size_t event;
    // Each is of a different fact, and the first is of `who`. The score is their count plus 1.
    LIST(const RuleSetTest *) tests;
} RuleSetRule;

typedef struct RuleSet {
    Str text; // The contents of a talker script.
    StrList events;
    LIST(RuleSetFact) facts;
    LIST(RuleSetRule) rules;
} RuleSet;

// The same seed gives the same set on every platform. `scale`, at least 1, multiplies the rules,
// events, facts and lines.
RuleSet rule_set_generate(Arena *arena, uint64_t seed, size_t scale);

#endif
