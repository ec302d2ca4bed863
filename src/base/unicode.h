// UTF-8, the classes of characters, and folding text for comparison.
#ifndef WILCO_BASE_UNICODE_H
#define WILCO_BASE_UNICODE_H

#include "base/arena.h"
#include "base/str.h"

#define UNICODE_REPLACEMENT 0xFFFDU

// Returns the code point at `*offset`, which must be inside the text, and moves past it. A byte
// that is not UTF-8 gives UNICODE_REPLACEMENT and moves by one.
uint32_t unicode_next(Str text, size_t *offset);
// Whether a byte of UTF-8 continues a character, so that text must not be cut before it.
static inline bool unicode_is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}
// Writes one to four bytes and returns how many.
size_t unicode_encode(uint32_t code_point, char bytes[4]);
// The length of the longest prefix that is valid UTF-8.
size_t unicode_valid_length(Str text);
bool unicode_is_valid(Str text);

// Lengths: in code points, in UTF-16 units, in characters as a reader sees them, and in the cells
// of a terminal.
size_t unicode_count(Str text);
size_t unicode_count_utf16(Str text);
size_t unicode_count_graphemes(Str text);
size_t unicode_width(Str text);

bool unicode_is_letter(uint32_t code_point);
bool unicode_is_upper(uint32_t code_point);
bool unicode_is_lower(uint32_t code_point);
bool unicode_is_digit(uint32_t code_point);
// A combining mark, such as an accent or a vowel sign.
bool unicode_is_mark(uint32_t code_point);
bool unicode_is_space(uint32_t code_point);
bool unicode_is_punctuation(uint32_t code_point);
uint32_t unicode_to_upper(uint32_t code_point);
uint32_t unicode_to_lower(uint32_t code_point);

// Composed form (NFC), in which an accented letter is the same however it was typed.
Str unicode_normalize(Arena *arena, Str text);
// Composed, with the quotes, dashes, dots and spaces that were typed before a word processor
// improved them. Stored ids are derived from this form, so it is frozen.
Str unicode_fold_typography(Arena *arena, Str text);
// Composed and without case: "Straße" gives "strasse".
Str unicode_fold_case(Arena *arena, Str text);
// Without case, accents or compatibility forms, for searching: "Café" gives "cafe".
Str unicode_fold_accents(Arena *arena, Str text);

#endif
