// Remembering where a line stands in its script, and putting a deleted one back there.
#ifndef WILCO_STUDIO_LIVE_PLACEMENT_H
#define WILCO_STUDIO_LIVE_PLACEMENT_H

#include "studio/live/snapshot.h"

// Its `script` is empty for what cannot be put back: a name, or a line of a foreign file.
Placement placement_describe(Arena *arena, const Row *row, int64_t position);

typedef struct Restoration {
    Str file;
    const Source *original; // NULL if the file must be made again.
    Str text;
} Restoration;

// The script with a deleted line back in it: where it was, else in its section, else in a
// conversation of its own. Returns NULL, or why it cannot be done. The snapshot has no revisions.
const char *placement_restore(Arena *arena, Database *database, const Snapshot *snapshot, Str id,
                              Restoration *restoration);

#endif
