// The encodings that text files are really saved in: telling which, and converting both ways.
#ifndef WILCO_BASE_ENCODING_H
#define WILCO_BASE_ENCODING_H

#include "base/arena.h"
#include "base/str.h"

#define UTF8_BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef enum EncodingForm {
    ENCODING_UTF8,
    ENCODING_UTF16_LE,
    ENCODING_UTF16_BE,
    ENCODING_WINDOWS_1252,
} EncodingForm;

// Zeroed, it is plain UTF-8.
typedef struct Encoding {
    EncodingForm form;
    bool byte_order_mark;
} Encoding;

Encoding encoding_detect(Str bytes);
// Valid, and without a NUL.
bool encoding_is_clean_utf8(Str bytes);
// Converts to UTF-8 without a byte order mark. What is not text becomes U+FFFD, and `damage` is
// the offset of the first such in the result, or STR_NOT_FOUND.
Str encoding_decode(Arena *arena, Encoding encoding, Str bytes, size_t *damage);
// The reverse. Text that Windows-1252 cannot hold comes out as UTF-8 with a byte order mark.
Str encoding_encode(Arena *arena, Encoding encoding, Str text);

#endif
