// A change to a run of whole lines, with a line of context on each side. It is how an edit is
// undone, and how typed text is merged into a file that has changed meanwhile.
#ifndef WILCO_STUDIO_GRAPH_PATCH_H
#define WILCO_STUDIO_GRAPH_PATCH_H

#include "script/edit.h"

typedef struct Patch {
    uint32_t line; // Where `before` starts, in the text that it was made for.
    Str before;
    Str removed;
    Str added;
    Str after;
} Patch;

// The smallest that turns one text into the other. It points into both.
Patch patch_between(Str from, Str to);

// Finds the patch's place: its own line, or else the only other where it fits, whatever the line
// ends. False if there is none.
bool patch_locate(const Patch *patch, const Source *source, Edit *edit);

#endif
