// Finds out what has become of a row whose key is gone, by comparing its box then and now.
#ifndef WILCO_STUDIO_GRAPH_TRACE_H
#define WILCO_STUDIO_GRAPH_TRACE_H

#include "story/story.h"
#include "studio/graph/keys.h"

// A box as someone saw it: its own line and then each row's, after a tab for each level.
typedef struct Sighting {
    Str box; // Its key.
    StrList lines;
    size_t index; // Of the row that is sought.
} Sighting;

typedef struct Trace {
    const Node *box; // NULL if nothing in the file is like it.
    // The same row, or the one that has taken its place; else the one that it would go beside.
    const Node *row;
    const char *place;  // NULL, or if it is gone: "before", "after" or "inside" `row`.
    bool is_certain;    // No other row has as good a claim.
    NodeList newcomers; // The rows that were not seen.
} Trace;

Trace trace_row(Arena *arena, const Keys *keys, const Sighting *seen);

#endif
