// wilco.ids: every id that was ever stamped, so that none is given twice, and so that the lines of
// files which cannot carry ids find theirs again. docs/ids.md describes the file.
#ifndef WILCO_STORY_LEDGER_H
#define WILCO_STORY_LEDGER_H

#include "story/story.h"

enum { LEDGER_SKETCH_SIZE = 16 };

// A few bytes from which the likeness of two texts can be estimated.
typedef struct Sketch {
    uint8_t bytes[LEDGER_SKETCH_SIZE];
} Sketch;

typedef struct LedgerEntry {
    Str id;
    Str kind; // "line", "choice", "caption", or the keyword of what else was stamped
    Str container;
    Str speaker;    // empty unless it is a line
    uint32_t hash;  // of the text; for what has no text, of its canonical form
    Sketch sketch;  // of the same
    bool foreign;   // it stands in a file that cannot carry ids, and is found by matching
    uint32_t order; // if foreign, its place among the stamped nodes of its container, from 0
    // For an id that `stamp` wrote into a script, a hash of where that was; else 0. It never
    // changes.
    uint32_t origin;
} LedgerEntry;

// A union merge can leave two entries with one id; both are kept until the next stamp.
struct Ledger {
    LedgerEntry *items;
    size_t count, capacity;
    struct LedgerIndex *index;
};

// Reads the file, or with a NULL source makes an empty ledger.
Ledger *ledger_read(Arena *arena, const Source *source, Diagnostics *diagnostics);

// A ledger that can be changed apart from `ledger`, which may be NULL. They share strings.
Ledger *ledger_copy(Arena *arena, const Ledger *ledger);

// The file's text, sorted by id.
Str ledger_print(Arena *arena, const Ledger *ledger);

// The first entry with that id, ignoring case; or NULL. It lasts until the next ledger_put.
const LedgerEntry *ledger_find(const Ledger *ledger, Str id);

// Whether two branches each stamped this id on a thing of their own, and have since been merged.
bool ledger_stamped_twice(const Ledger *ledger, Str id);

// Adds an entry, or replaces all that have its id, keeping the origin of the first.
void ledger_put(Arena *arena, Ledger *ledger, LedgerEntry entry);

// The entry that describes a bound node as it is today, with `order` 0.
LedgerEntry ledger_describe(Arena *arena, const Node *node);

// The `origin` for a node of a script that is being stamped now.
uint32_t ledger_origin(Arena *arena, const Node *node);

// Whether two entries have the same kind, container, speaker and text.
bool ledger_same(const LedgerEntry *a, const LedgerEntry *b);

Sketch ledger_sketch(Str text);

// From 0, for texts with nothing in common, to 1.
double ledger_likeness(const Sketch *a, const Sketch *b);

#endif
