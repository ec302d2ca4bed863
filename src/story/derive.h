// The ids that nobody wrote. Saves, translations and recordings hold them, so they are frozen.
#ifndef WILCO_STORY_DERIVE_H
#define WILCO_STORY_DERIVE_H

#include "base/buffer.h"
#include "story/binder.h"

typedef struct Deriver {
    Story *story;
    Buffer content;      // scratch
    IntMap twins;        // the next counter to try, by hash
    IntMap former_twins; // the same, under old names
} Deriver;

// The symbol whose name is a node's container; NULL in a `when` and at the top of a file.
const Symbol *derive_container(const Node *node);

// The first id for the node that is neither in the story nor in the ledger, which it enters.
Str derive_id(Deriver *deriver, Node *node);

// Fills the `former` of the node's identity.
void derive_former_ids(Deriver *deriver, const Node *node);

// Whether a node was read from a file of another format.
bool derive_is_foreign(const Node *node);

// What identifies a node, given how it prints. A foreign line is the same line whichever word
// processor saved it last.
Str derive_wording(Arena *arena, const Node *node, Str printed);

// ledger_describe without the sketch, which only stamping needs.
struct LedgerEntry ledger_describe_exactly(Arena *arena, const Node *node);

#endif
