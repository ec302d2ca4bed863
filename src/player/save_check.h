// Before a patch ships: what would players' saves lose in today's story?
#ifndef WILCO_PLAYER_SAVE_CHECK_H
#define WILCO_PLAYER_SAVE_CHECK_H

#include "project/project.h"

typedef struct SaveTally {
    size_t whole;
    size_t losing;
    size_t refused;
} SaveTally;

// Loads every file under `folder`, or that one file, into a project that has no errors. Each thing
// lost is a `save-loses` warning, and each file that does not load a `save-refused` error.
SaveTally save_check(const Project *project, const char *folder, Diagnostics *diagnostics);

#endif
