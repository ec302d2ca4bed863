// Decides what one returning unit does to the translation that the story has.
#ifndef WILCO_LOCALE_MERGE_H
#define WILCO_LOCALE_MERGE_H

#include "locale/exchange.h"

// The unit's text, source and comment as they would be stored.
Change merge_propose(Arena *arena, const Line *line, const Incoming *unit, const Translation *ours);

// Sets the change's kind, comparing three ways: as it was exported, as it came back, and as it is
// now. `ours` may be NULL. False if there is nothing to do or to say about the text and its state.
bool merge_decide(Arena *arena, Change *change, const Incoming *unit, const Translation *ours);

#endif
