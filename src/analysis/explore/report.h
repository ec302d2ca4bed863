// Explores a project, and turns what is found into diagnostics at their places in its scripts.
#ifndef WILCO_ANALYSIS_EXPLORE_REPORT_H
#define WILCO_ANALYSIS_EXPLORE_REPORT_H

#include "analysis/explore/explore.h"
#include "player/stage.h"

typedef struct ExploreReport {
    Exploration exploration;
    Diagnostics diagnostics;     // In order, without those that an `// allow:` comment covers.
    StrList transcripts;         // One for each diagnostic. It may be empty.
    LIST(const Node *) promises; // One for each of the exploration's.
} ExploreReport;

// The stage must have a project, and outlive the report. Of `options`, the story, the settings,
// the context and `promise_test` are filled in here.
ExploreReport explore_report(Arena *arena, Stage *stage, ExploreOptions options);

#endif
