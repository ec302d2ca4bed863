// Reads script text into the tree of script/syntax.h.
//
// Every function reports all the mistakes it finds and still returns a tree, in which what could
// not be read is NODE_ERROR or marked NODE_BROKEN. The tree points into the text it was read from.
#ifndef WILCO_SCRIPT_PARSE_H
#define WILCO_SCRIPT_PARSE_H

#include "base/diagnostics.h"
#include "script/syntax.h"

// A whole script, as a NODE_FILE.
Node *script_parse(Arena *arena, const Source *source, Diagnostics *diagnostics);

// The rest read a piece of script that stands somewhere else: in a flowchart's box, a translation
// or a command. `where` is the piece's place. If `text` is exactly the bytes at `where`, nodes and
// diagnostics get their own spans; otherwise they all get `where`.

Node *script_parse_expression(Arena *arena, Str text, Span where, Diagnostics *diagnostics);

// Text with escapes and placeholders, as a NODE_TEXT. It has no tags: a final #word is text.
Node *script_parse_text(Arena *arena, Str text, Span where, Diagnostics *diagnostics);

// Indented lines, appended to the body of `parent`: declarations if that is a file, and otherwise
// statements or whatever else may stand there.
void script_parse_block(Arena *arena, Node *parent, Str text, Span where, Diagnostics *diagnostics);

#endif
