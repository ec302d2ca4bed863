// The steps of loading that come before any script is read. Private to src/project.
#ifndef WILCO_PROJECT_SURVEY_H
#define WILCO_PROJECT_SURVEY_H

#include "project/project.h"

// What a story's folder holds, found without reading any of it.
typedef struct Survey {
    PathList sources;     // Sorted.
    uint64_t fingerprint; // Of these, the settings, the ledger, translations and takes.
} Survey;

// Needs the project's paths and config. `diagnostics` may be NULL.
Survey survey_take(Arena *arena, const Project *project, Diagnostics *diagnostics);
// A file's share of a fingerprint. Shares are added, so their order does not matter.
uint64_t survey_fingerprint(const char *path);
// The share of the files that foreign files refer to.
uint64_t survey_side_files(const Project *project);

// Fills project->config from `source`, which may be NULL.
void config_read(Project *project, const Source *source);

#endif
