// Names for the rows of a script that outlast edits elsewhere in it, so that a change which was
// asked for against an older text still finds its row.
//
// A named thing's key is its full name ("Ferry.paid"), a stamped row's is "#" and its id, and any
// other's is a hash of its own line and of its parent's key. The file's own key is empty.
//
// A key never passes to another row. So those of twins also depend on what tells them apart, and
// are gone when that changes; trace.h then finds the row.
#ifndef WILCO_STUDIO_GRAPH_KEYS_H
#define WILCO_STUDIO_GRAPH_KEYS_H

#include "base/map.h"
#include "script/syntax.h"

typedef struct Keys {
    Map rows;    // Node by key, in source order.
    IntMap keys; // Str by node.
} Keys;

Keys keys_make(Arena *arena, const Node *file);
Str keys_of(const Keys *keys, const Node *row);

// Changes with anything that deleting the row would take. Only for a row of a script.
Str keys_version(Arena *arena, const Node *row);

// Whether its key is its full name.
bool keys_is_named(const Node *row);
// The row that a row is indented under.
const Node *keys_parent(const Node *row);
// A row's own line: as it was typed, or for a file of another format as a script would say it.
Str keys_script(Arena *arena, const Node *row);

#endif
