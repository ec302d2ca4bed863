// Hears of each rule that fires and each choice that is taken. A world's outputs do not tell of
// them all: an `also` rule, an offered one and an `after` choice may leave no trace.
#ifndef WILCO_ANALYSIS_COVERAGE_TAKEN_H
#define WILCO_ANALYSIS_COVERAGE_TAKEN_H

#include "wilco.h"

typedef struct TakenWatch {
    void (*hear)(void *context, const char *id);
    void *context;
    wilco_world *world;
} TakenWatch;

// The watch must outlive its world.
void taken_watch(TakenWatch *watch);

#endif
