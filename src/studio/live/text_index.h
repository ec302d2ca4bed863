// Finds which of many texts hold a string, of any length and in any script.
//
// For each run of one, two or three bytes there is a set of the texts that may hold it. Runs share
// sets by a hash, so the texts that are in all of a string's sets are then checked.
#ifndef WILCO_STUDIO_LIVE_TEXT_INDEX_H
#define WILCO_STUDIO_LIVE_TEXT_INDEX_H

#include "base/str.h"
#include "studio/live/bits.h"

typedef struct TextIndex {
    const Str *texts;
    size_t count;
    uint64_t *sets;
    size_t words_per_set;
} TextIndex;

// Text as it is searched: without case, accents or curled apostrophes.
Str text_index_fold(Arena *arena, Str text);

// The texts must outlive the index.
TextIndex text_index_build(Arena *arena, const Str *texts, size_t count);
// Removes from `found` the texts that lack any of the terms.
void text_index_narrow(const TextIndex *index, const StrList *terms, Bits found);
// The same test, for one text.
bool text_index_matches(Str text, const StrList *terms);

#endif
