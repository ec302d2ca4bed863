// Keeps a renamed speaker with their recordings.
#ifndef WILCO_PROJECT_VOICES_H
#define WILCO_PROJECT_VOICES_H

#include "project/project.h"

// A speaker with no `voice` option has their takes filed under their name. Where `[was OLD]` has
// left those under an old name, makes that name the speaker's voice.
void voices_follow_renames(Project *project);

#endif
