// Changes to a script as replacements of byte ranges, which leave every other byte as it was.
#ifndef WILCO_SCRIPT_EDIT_H
#define WILCO_SCRIPT_EDIT_H

#include "script/syntax.h"

// Replaces the bytes of `span` in its source's text; an empty span inserts.
typedef struct Edit {
    Span span;
    Str text;
} Edit;

// The text of `source` with those of the edits that are in it. Insertions at one place keep their
// order. False if two edits overlap.
bool edit_apply(Arena *arena, const Source *source, const Edit *edits, size_t count, Str *result);

// The rest take nodes that script_parse made, and follow the file's own indentation and line ends.

// The whole lines of a node: the comments directly above it, its body and its branches.
Span edit_extent(const Node *node);

Edit edit_remove(const Node *node);

// Writes `id` on a node that has none: `#id:X` after text, and `[id X]` among its options
// elsewhere.
Edit edit_add_id(Arena *arena, const Node *node, Str id);

// Adds an option, given as it is typed: "once", "was Old".
Edit edit_add_option(Arena *arena, const Node *node, Str option);

// These insert `lines`, which are script text indented from the margin as script_print gives it,
// as the neighbour of `node`, or at the end of its body.
Edit edit_insert_before(Arena *arena, const Node *node, Str lines);
Edit edit_insert_after(Arena *arena, const Node *node, Str lines);
Edit edit_append(Arena *arena, const Node *node, Str lines);

#endif
