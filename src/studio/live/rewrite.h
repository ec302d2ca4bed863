// Works out the edits to a script's bytes that make one of its lines say something else.
#ifndef WILCO_STUDIO_LIVE_REWRITE_H
#define WILCO_STUDIO_LIVE_REWRITE_H

#include "studio/live/snapshot.h"

typedef LIST(Edit) EditList;

enum { REWRITE_MAX_FIELD_BYTES = 16 << 10 };

// Trimmed, and with `\n` for each line break.
Str rewrite_on_one_line(Arena *arena, Str text);

// Puts what was typed into the form that the script will read back: trimmed, with `\n` for line
// breaks in text, and without the # of tags. Reports what a line of this kind cannot hold, and
// names that the story does not have. The speaker changes only to one of the cast.
Content rewrite_tidy(Arena *arena, const Story *story, const Row *row, const Content *typed,
                     Diagnostics *diagnostics);

// Adds the edits that change `node`, which is the row's line in a freshly parsed script, to hold
// the tidied content. They touch only the parts that differ. A line without an id gets the one it
// had been given, which would otherwise change with its text.
void rewrite_line(Arena *arena, const Row *row, const Node *node, const Content *content,
                  EditList *edits);

// What a line of a parsed script holds. Its speaker is left empty.
Content rewrite_read(Arena *arena, const Node *node);

#endif
