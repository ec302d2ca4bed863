// Small questions about the text that writers type, which several formats ask.
#ifndef WILCO_READERS_PROSE_H
#define WILCO_READERS_PROSE_H

#include "base/str.h"

// Trims every kind of space, the no-break and zero-width ones of word processors included.
Str prose_trim(Str text);
// The text on one line: trimmed, with a single space for each line break.
Str prose_unwrap(Arena *arena, Str text);
// Code or JSON as it was meant, after a word processor has curled its quotes or glued its spaces.
Str prose_as_code(Arena *arena, Str text);
// Whether the text holds a letter or a digit.
bool prose_has_words(Str text);
// Whether `word` is one of the space-separated `words`, ignoring case.
bool prose_is_one_of(Str word, const char *words);
// The run of ASCII letters, digits and `_` that the text starts with.
Str prose_first_word(Str text);
// Whether the text could be what a character is called: a few words, and no sentence.
bool prose_is_name(Str text);
// Splits "Nora (flatly): No." at its colon and parentheses. False if it is not of that shape.
bool prose_split_speech(Str text, Str *name, Str *direction, Str *words);
// Takes "(flatly)" from the start of `text`, and gives "flatly".
bool prose_take_direction(Str *text, Str *direction);

#endif
