// Unicode through utf8proc, with short cuts for ASCII.
#include "base/unicode.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <utf8proc.h>

// The length of the UTF-8 sequence at `offset`, or zero if there is none.
static size_t decode(Str text, size_t offset, uint32_t *code_point) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text.data + offset;
    if (bytes[0] < 0x80) {
        *code_point = bytes[0];
        return 1;
    }
    utf8proc_int32_t value = 0;
    utf8proc_ssize_t length =
        utf8proc_iterate(bytes, (utf8proc_ssize_t)(text.length - offset), &value);
    *code_point = length > 0 ? (uint32_t)value : UNICODE_REPLACEMENT;
    return length > 0 ? (size_t)length : 0;
}

uint32_t unicode_next(Str text, size_t *offset) {
    uint32_t code_point = 0;
    size_t length = decode(text, *offset, &code_point);
    *offset += length ? length : 1;
    return code_point;
}

size_t unicode_encode(uint32_t code_point, char bytes[4]) {
    if (!utf8proc_codepoint_valid((utf8proc_int32_t)code_point)) {
        code_point = UNICODE_REPLACEMENT;
    }
    return (size_t)utf8proc_encode_char((utf8proc_int32_t)code_point, (utf8proc_uint8_t *)bytes);
}

// Passes over leading ASCII eight bytes at a time, and so may stop short of its end.
static size_t skip_ascii(Str text, size_t offset) {
    for (uint64_t word = 0; offset + sizeof word <= text.length; offset += sizeof word) {
        memcpy(&word, text.data + offset, sizeof word);
        if (word & 0x8080808080808080U) {
            break;
        }
    }
    return offset;
}

size_t unicode_valid_length(Str text) {
    size_t offset = skip_ascii(text, 0);
    while (offset < text.length) {
        uint32_t code_point = 0;
        size_t length = decode(text, offset, &code_point);
        if (length == 0) {
            break;
        }
        offset = skip_ascii(text, offset + length);
    }
    return offset;
}

bool unicode_is_valid(Str text) {
    return unicode_valid_length(text) == text.length;
}

size_t unicode_count(Str text) {
    size_t count = skip_ascii(text, 0);
    for (size_t offset = count; offset < text.length; count++) {
        unicode_next(text, &offset);
    }
    return count;
}

size_t unicode_count_utf16(Str text) {
    size_t count = 0;
    for (size_t offset = 0; offset < text.length;) {
        count += unicode_next(text, &offset) > 0xFFFF ? 2 : 1;
    }
    return count;
}

size_t unicode_count_graphemes(Str text) {
    size_t count = 0;
    utf8proc_int32_t state = 0;
    utf8proc_int32_t previous = -1;
    for (size_t offset = 0; offset < text.length;) {
        utf8proc_int32_t current = (utf8proc_int32_t)unicode_next(text, &offset);
        count += previous < 0 || utf8proc_grapheme_break_stateful(previous, current, &state);
        previous = current;
    }
    return count;
}

size_t unicode_width(Str text) {
    size_t width = 0;
    for (size_t offset = 0; offset < text.length;) {
        width += (size_t)utf8proc_charwidth((utf8proc_int32_t)unicode_next(text, &offset));
    }
    return width;
}

static bool in_categories(uint32_t code_point, utf8proc_category_t first,
                          utf8proc_category_t last) {
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code_point);
    return category >= first && category <= last;
}

bool unicode_is_letter(uint32_t code_point) {
    if (code_point < 0x80) {
        return (code_point | 0x20) - 'a' < 26;
    }
    return in_categories(code_point, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}

bool unicode_is_upper(uint32_t code_point) {
    return in_categories(code_point, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LU);
}

bool unicode_is_lower(uint32_t code_point) {
    return in_categories(code_point, UTF8PROC_CATEGORY_LL, UTF8PROC_CATEGORY_LL);
}

bool unicode_is_digit(uint32_t code_point) {
    if (code_point < 0x80) {
        return code_point - '0' < 10;
    }
    return in_categories(code_point, UTF8PROC_CATEGORY_ND, UTF8PROC_CATEGORY_ND);
}

bool unicode_is_mark(uint32_t code_point) {
    return in_categories(code_point, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME);
}

bool unicode_is_space(uint32_t code_point) {
    if (code_point < 0x80) {
        return code_point == ' ' || (code_point >= '\t' && code_point <= '\r');
    }
    return in_categories(code_point, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

bool unicode_is_punctuation(uint32_t code_point) {
    return in_categories(code_point, UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_PO);
}

uint32_t unicode_to_upper(uint32_t code_point) {
    return (uint32_t)utf8proc_toupper((utf8proc_int32_t)code_point);
}

uint32_t unicode_to_lower(uint32_t code_point) {
    return (uint32_t)utf8proc_tolower((utf8proc_int32_t)code_point);
}

static bool is_ascii(Str text) {
    for (size_t i = 0; i < text.length; i++) {
        if ((unsigned char)text.data[i] >= 0x80) {
            return false;
        }
    }
    return true;
}

static Str transform(Arena *arena, Str text, int options) {
    if (is_ascii(text)) {
        Str copy = str_copy(arena, text);
        char *letters = (char *)copy.data;
        for (size_t i = 0; (options & UTF8PROC_CASEFOLD) && i < copy.length; i++) {
            if (letters[i] >= 'A' && letters[i] <= 'Z') {
                letters[i] += 'a' - 'A';
            }
        }
        return copy;
    }
    utf8proc_uint8_t *mapped = NULL;
    utf8proc_ssize_t length =
        utf8proc_map((const utf8proc_uint8_t *)text.data, (utf8proc_ssize_t)text.length, &mapped,
                     (utf8proc_option_t)(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
    // Text that is not UTF-8 stays as it is.
    Str result = str_copy(arena, length < 0 ? text : (Str){(char *)mapped, (size_t)length});
    free(mapped);
    return result;
}

Str unicode_normalize(Arena *arena, Str text) {
    return transform(arena, text, 0);
}

// NULL for a character that stays as it is.
static const char *as_typed(uint32_t code_point) {
    static const struct {
        uint32_t first, last;
        const char *typed;
    } rows[] = {{0x00A0, 0x00A0, " "}, {0x2013, 0x2013, "-"},  {0x2014, 0x2014, "--"},
                {0x2018, 0x201B, "'"}, {0x201C, 0x201F, "\""}, {0x2026, 0x2026, "..."},
                {0x202F, 0x202F, " "}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (code_point >= rows[i].first && code_point <= rows[i].last) {
            return rows[i].typed;
        }
    }
    return NULL;
}

Str unicode_fold_typography(Arena *arena, Str text) {
    if (unicode_count(text) == text.length) {
        return text;
    }
    text = unicode_normalize(arena, text);
    Buffer out = {.arena = arena};
    for (size_t offset = 0; offset < text.length;) {
        size_t start = offset;
        const char *typed = as_typed(unicode_next(text, &offset));
        buffer_add(&out, typed ? str_from(typed) : str_slice(text, start, offset));
    }
    return buffer_str(&out);
}

Str unicode_fold_case(Arena *arena, Str text) {
    return transform(arena, text, UTF8PROC_CASEFOLD);
}

// Only the marks that Latin, Greek and Cyrillic letters carry are accents. In Japanese, Thai or
// Hindi a mark makes another word.
static bool is_accent(uint32_t code_point) {
    return code_point >= 0x300 && code_point <= 0x36F;
}

Str unicode_fold_accents(Arena *arena, Str text) {
    if (is_ascii(text)) {
        return unicode_fold_case(arena, text);
    }
    Buffer bare = {.arena = arena};
    for (size_t offset = 0; offset < text.length;) {
        utf8proc_int32_t parts[32]; // The longest decomposition has 18.
        int boundary = 0;
        utf8proc_ssize_t count = utf8proc_decompose_char(
            (utf8proc_int32_t)unicode_next(text, &offset), parts, COUNT_OF(parts),
            UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD, &boundary);
        for (utf8proc_ssize_t i = 0; i < count; i++) {
            if (!is_accent((uint32_t)parts[i])) {
                buffer_add_code_point(&bare, (uint32_t)parts[i]);
            }
        }
    }
    return unicode_normalize(arena, buffer_str(&bare));
}
