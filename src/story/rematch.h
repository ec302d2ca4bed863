// Finds the ids that the lines of a redelivered screenplay or chart had before it changed.
#ifndef WILCO_STORY_REMATCH_H
#define WILCO_STORY_REMATCH_H

#include "story/stamp.h"

// The foreign lines that should have another id than the one that binding gave them, in source
// order. Binding finds only what is word for word where it was.
StampMatches rematch_find(Arena *arena, const Story *story);

#endif
