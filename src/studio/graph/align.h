// Finds what two sequences of words or lines have in common.
#ifndef WILCO_STUDIO_GRAPH_ALIGN_H
#define WILCO_STUDIO_GRAPH_ALIGN_H

#include "base/str.h"

// The items from `start` up to `end`.
typedef struct Stretch {
    size_t start;
    size_t end;
} Stretch;

// A stretch of the old sequence, and what stands in its place in the new. Either may be empty.
typedef struct Hunk {
    Stretch old;
    Stretch now;
} Hunk;

typedef LIST(Hunk) HunkList;

static inline size_t stretch_length(Stretch stretch) {
    return stretch.end - stretch.start;
}

// Both give the differences in order. Where a part is too large and too repetitive to compare
// quickly, it is taken as replaced whole.

// What is left of a longest common subsequence.
HunkList align_words(Arena *arena, StrList old, StrList now);
// Lines that occur once are matched first. Each reworded line is a hunk of its own, so hunks may
// touch.
HunkList align_lines(Arena *arena, StrList old, StrList now);

#endif
