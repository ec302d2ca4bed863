// How to turn one text of a file into another, even after others have changed it elsewhere. It is
// how an edit is undone. A patch is JSON, of the shape GraphPatch, since the browser keeps it.
#ifndef WILCO_STUDIO_GRAPH_PATCH_H
#define WILCO_STUDIO_GRAPH_PATCH_H

#include "base/json.h"
#include "base/source.h"

// A new object, without the name of the file.
json_t *patch_between(Arena *arena, const Source *from, const Source *to);

// On the text that the patch was made for, this gives the other byte for byte. On any other it
// merges; false if the patch's place is gone, or someone else has changed the same lines.
bool patch_apply(Arena *arena, const json_t *patch, const Source *source, Str *text);

#endif
