// Which lines, choices and rules a set of tests never reaches.
#ifndef WILCO_ANALYSIS_COVERAGE_H
#define WILCO_ANALYSIS_COVERAGE_H

#include "player/stage.h"

typedef struct Coverage Coverage;

Coverage *coverage_create(Arena *arena);

// Makes the player that is about to be created with `options` count towards the coverage of the
// stage's story. It takes their listener. One player runs at a time.
void coverage_attach(Coverage *coverage, const Stage *stage, PlayerOptions *options);

// For each story, a line for all that was not reached, then the totals.
Str coverage_report(const Coverage *coverage);

#endif
