// One passage on its way into a node. narration.c adds the menu to what telling.c writes.
#ifndef WILCO_READERS_TWEE_TELLING_H
#define WILCO_READERS_TWEE_TELLING_H

#include "readers/twee/narration.h"

typedef struct Telling {
    const Shelf *shelf;
    Passage *passage;
    Reader *reader;
    Arena *arena;
    StrList comments; // For the next statement.
} Telling;

// Appends the items, but for the choices that their links make.
void telling_write(Telling *telling, Node *parent, const Item *item);
// Appends a statement, with the comments that were waiting for one.
Node *telling_append(Telling *telling, Node *parent, NodeKind kind, Span span);
void telling_set(Telling *telling, Node *parent, const Node *target, const Node *value, Span span);
// A copy of an expression, with its variables declared.
Node *telling_use(Telling *telling, const Node *expression);
// Never empty.
Node *telling_caption(Telling *telling, const Item *link);

#endif
