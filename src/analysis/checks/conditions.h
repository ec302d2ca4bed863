// Tests as lists of simple conditions, from which it can be seen that one is impossible, or that
// one follows from another.
//
// A subject is any expression that is compared with constants, known by a hash of its structure.
// Every value is a number: an enum's is its position, and a text's or an entity's is a hash. What
// is not understood, such as an `or`, is a subject of its own that must be true. So each answer is
// either "certainly" or "cannot tell".
#ifndef WILCO_ANALYSIS_CHECKS_CONDITIONS_H
#define WILCO_ANALYSIS_CHECKS_CONDITIONS_H

#include "story/story.h"

typedef LIST(double) ValueList;

// The subject lies in [low, high], is one of `only` if `is_listed`, and is none of `except`.
typedef struct Condition {
    uint64_t subject;
    double low, high;
    bool is_whole; // Only whole numbers are possible.
    bool is_listed;
    ValueList only;
    ValueList except;
    const Node *term; // Where the test says so; for a merged condition, the latest such place.
} Condition;

typedef struct Conditions {
    Arena *arena;
    LIST(Condition) list; // One for each subject.
    bool is_partial;      // A term was left out: it rolls dice, or there are too many.
    // Set once they cannot all hold: the term that made it so, and an earlier one on its subject.
    const Node *clash;
    const Node *clashes_with;
} Conditions;

void conditions_add_test(Conditions *conditions, const Node *test);
// Adds the `from`, `to` and test of a rule, a reaction or a story.
void conditions_add_rule(Conditions *conditions, const Story *story, const Node *rule);

// Whether `then` holds whenever `given` does.
bool conditions_imply(const Conditions *given, const Conditions *then);

// The same for all conditions that leave their subject one and the same value; else the subject.
uint64_t condition_key(const Condition *condition);

#endif
