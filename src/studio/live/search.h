// Finds the rows of a snapshot that fit a filter, through the build's indexes.
#ifndef WILCO_STUDIO_LIVE_SEARCH_H
#define WILCO_STUDIO_LIVE_SEARCH_H

#include "studio/live/snapshot.h"

// Every part that is set must match.
typedef struct Search {
    Str text;
    const Locale
        *locale; // Whose translations `text` also looks through, and whose recordings count.
    Str facets[FACET_COUNT];
    Str file;
    LIST(LineStateTest) states;
    LIST(StrList) id_sets; // The row's id must be in each.
} Search;

// Indexes of rows, none of them deleted.
Bits search_rows(Arena *arena, const Snapshot *snapshot, const Search *search);

#endif
