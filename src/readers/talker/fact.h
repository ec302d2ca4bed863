// How a key, which the engine keeps as untyped text that may be missing, becomes typed facts.
#ifndef WILCO_READERS_TALKER_FACT_H
#define WILCO_READERS_TALKER_FACT_H

#include "readers/talker/build.h"

// A missing key counts as 0 in every test but `== 0`. Where that test is made, the fact starts at
// this value instead, and the other tests against 0 allow for it.
#define TALKER_UNSET 0.000001

struct TalkerFact {
    Str key;
    Span span;      // Its first use.
    bool is_tested; // By a criterion that some rule uses.
    size_t text_comparisons;
    size_t number_comparisons;
    bool is_compared_with_zero;
    bool needs_arithmetic; // It has a use that no comparison of texts can stand in for.
    bool is_given_text;

    bool is_global;
    bool starts_unset;
    // At least one is set. A key that is truly used both ways has both, and its commoner use has
    // the plain name.
    Str number_name;
    Str text_name;
};

// Whether a context's value changes the old one: "++1", "--1" or "!".
bool talker_is_change(Str value);

#endif
