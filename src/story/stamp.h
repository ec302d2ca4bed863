// Works out what `wilco stamp` would change: the ids to write into scripts, and the new ledger.
#ifndef WILCO_STORY_STAMP_H
#define WILCO_STORY_STAMP_H

#include "script/edit.h"
#include "story/ledger.h"

// A reworded line of a foreign file, and the id that it had.
typedef struct StampMatch {
    Node *node;
    Str id;
    double likeness;
    bool is_new; // it never had one: it gives up that of a twin. Not among a Stamp's `matched`
} StampMatch;

typedef LIST(StampMatch) StampMatches;

typedef struct Stamp {
    LIST(Edit) edits;     // of all scripts, in source order
    NodeList added;       // what gains its id, in scripts and foreign files alike
    NodeList mended;      // copies that gave up an id and get a new one
    NodeList unrecorded;  // what has an id written on it that the ledger lacked
    StampMatches matched; // foreign lines that keep an id though their words changed
    Ledger *ledger;
} Stamp;

// The story's only errors may be duplicate ids; each one that can be mended is in `mended`.
Stamp stamp_plan(Arena *arena, const Story *story);

#endif
