// Writes a passage's items as statements: lines of narration, then one menu of its links.
#ifndef WILCO_READERS_TWEE_NARRATION_H
#define WILCO_READERS_TWEE_NARRATION_H

#include "readers/inference.h"
#include "readers/twee/markup.h"

// What the stories of all files share.
typedef struct Shelf {
    Map passages; // The first of each name.
    Inference inference;
} Shelf;

// Fills `passage->node`. Every passage must have its node by then.
void narration_write(const Shelf *shelf, Passage *passage);
// Appends a NODE_GOTO or a NODE_CALL that leads from the story `from` to a passage.
void narration_jump(const Tale *from, Node *parent, NodeKind kind, const Passage *to, Span span);

#endif
