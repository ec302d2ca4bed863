// Decides what one returning unit does to the translation that the story has.
#ifndef WILCO_LOCALE_MERGE_H
#define WILCO_LOCALE_MERGE_H

#include "locale/exchange.h"

// The unit's text, source and comment as they would be stored.
Change merge_propose(Arena *arena, const Line *line, const Incoming *unit, Translation *ours);

// Sets the change's kind, comparing three ways: as it was exported, as it came back, and as it is
// now. False if there is nothing to do or to say about the text and its state.
bool merge_decide(Arena *arena, Change *change, const Incoming *unit);

// Whether the story has no text for the line, and is known to have had one. Taking it away was
// work too, so the next decides in place of merge_decide.
bool merge_is_emptied(const Change *change, const Incoming *unit);
void merge_decide_emptied(Change *change, const Incoming *unit, bool overwrites);

// A translator's comment that differs is added to the story's, which may be newer.
Str merge_comments(Arena *arena, Str ours, Str theirs);

#endif
