// UTF-8, UTF-16 and Windows-1252.
#include "base/encoding.h"

#include "base/buffer.h"
#include "base/unicode.h"

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_MASK = 0xFC00,
    FIRST_ASTRAL = 0x10000,
    SAMPLE_SIZE = 4096,
};

// Bytes 0x80 to 0x9F; the others are their own code points. So are the five that the code page
// leaves undefined, which lets every file be written back as it was.
static const uint16_t windows_1252[32] = {
    0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
};

// Whether bytes that are not valid UTF-8 are mostly so, as when a file was cut short. Reading
// such a file as Windows-1252 would silently garble every accent in it.
static bool is_broken_utf8(Str bytes) {
    size_t sound = 0;
    size_t broken = 0;
    for (size_t offset = 0; offset < bytes.length;) {
        size_t start = offset;
        uint32_t code_point = unicode_next(bytes, &offset);
        sound += offset - start > 1;
        broken += offset - start == 1 && code_point == UNICODE_REPLACEMENT;
    }
    return sound > broken;
}

Encoding encoding_detect(Str bytes) {
    if (str_starts_with(bytes, STR(UTF8_BYTE_ORDER_MARK))) {
        return (Encoding){ENCODING_UTF8, true};
    }
    if (str_starts_with(bytes, STR("\xFF\xFE"))) {
        return (Encoding){ENCODING_UTF16_LE, true};
    }
    if (str_starts_with(bytes, STR("\xFE\xFF"))) {
        return (Encoding){ENCODING_UTF16_BE, true};
    }
    // Without a mark, UTF-16 shows by the zero half of its spaces, line ends and ASCII letters.
    Str sample = str_slice(bytes, 0, SAMPLE_SIZE);
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < sample.length; i++) {
        zeros[i % 2] += sample.data[i] == '\0';
    }
    size_t high_half = zeros[1] > zeros[0];
    if (zeros[high_half] > sample.length / 16 && zeros[high_half] > 4 * zeros[!high_half]) {
        return (Encoding){high_half ? ENCODING_UTF16_LE : ENCODING_UTF16_BE, false};
    }
    bool utf8 = unicode_is_valid(bytes) || is_broken_utf8(bytes);
    return (Encoding){utf8 ? ENCODING_UTF8 : ENCODING_WINDOWS_1252, false};
}

bool encoding_is_clean_utf8(Str bytes) {
    return str_find_char(bytes, '\0') == STR_NOT_FOUND && unicode_is_valid(bytes);
}

static uint32_t unit_at(EncodingForm form, Str bytes, size_t offset) {
    uint32_t first = (unsigned char)bytes.data[offset];
    uint32_t second = (unsigned char)bytes.data[offset + 1];
    return form == ENCODING_UTF16_LE ? second << 8 | first : first << 8 | second;
}

static uint32_t next_utf16(EncodingForm form, Str bytes, size_t *offset) {
    *offset += 2;
    if (*offset > bytes.length) {
        return 0;
    }
    uint32_t unit = unit_at(form, bytes, *offset - 2);
    if ((unit & SURROGATE_MASK) != HIGH_SURROGATE) {
        return (unit & SURROGATE_MASK) == LOW_SURROGATE ? 0 : unit;
    }
    uint32_t low = *offset + 2 <= bytes.length ? unit_at(form, bytes, *offset) : 0;
    if ((low & SURROGATE_MASK) != LOW_SURROGATE) {
        return 0;
    }
    *offset += 2;
    return FIRST_ASTRAL + ((unit - HIGH_SURROGATE) << 10) + (low - LOW_SURROGATE);
}

static uint32_t from_windows_1252(uint32_t byte) {
    return byte >= 0x80 && byte < 0xA0 ? windows_1252[byte - 0x80] : byte;
}

// Zero for anything that is not text.
static uint32_t next_code_point(EncodingForm form, Str bytes, size_t *offset) {
    if (form == ENCODING_WINDOWS_1252) {
        return from_windows_1252((unsigned char)bytes.data[(*offset)++]);
    }
    if (form != ENCODING_UTF8) {
        return next_utf16(form, bytes, offset);
    }
    size_t start = *offset;
    uint32_t code_point = unicode_next(bytes, offset);
    return code_point == UNICODE_REPLACEMENT && *offset - start == 1 ? 0 : code_point;
}

Str encoding_decode(Arena *arena, Encoding encoding, Str bytes, size_t *damage) {
    *damage = STR_NOT_FOUND;
    if (encoding.byte_order_mark) {
        bytes = str_skip(bytes, encoding.form == ENCODING_UTF8 ? 3 : 2);
    }
    if (encoding.form == ENCODING_UTF8 && encoding_is_clean_utf8(bytes)) {
        return str_copy(arena, bytes);
    }
    Buffer text = {.arena = arena};
    for (size_t offset = 0; offset < bytes.length;) {
        uint32_t code_point = next_code_point(encoding.form, bytes, &offset);
        if (code_point == 0 && *damage == STR_NOT_FOUND) {
            *damage = text.length;
        }
        buffer_add_code_point(&text, code_point ? code_point : UNICODE_REPLACEMENT);
    }
    return buffer_str(&text);
}

static void add_unit(Buffer *out, EncodingForm form, uint32_t unit) {
    buffer_add_u16(out, (uint16_t)(form == ENCODING_UTF16_LE ? unit : unit << 8 | unit >> 8));
}

static Str encode_utf16(Arena *arena, Encoding encoding, Str text) {
    Buffer out = {.arena = arena};
    if (encoding.byte_order_mark) {
        add_unit(&out, encoding.form, BYTE_ORDER_MARK);
    }
    for (size_t offset = 0; offset < text.length;) {
        uint32_t code_point = unicode_next(text, &offset);
        if (code_point >= FIRST_ASTRAL) {
            add_unit(&out, encoding.form, HIGH_SURROGATE + ((code_point - FIRST_ASTRAL) >> 10));
            code_point = LOW_SURROGATE + (code_point & 0x3FF);
        }
        add_unit(&out, encoding.form, code_point);
    }
    return buffer_str(&out);
}

static bool add_windows_1252(Buffer *out, uint32_t code_point) {
    uint32_t byte = code_point;
    for (uint32_t i = 0; code_point > 0xFF && i < COUNT_OF(windows_1252); i++) {
        byte = windows_1252[i] == code_point ? 0x80 + i : byte;
    }
    buffer_add_char(out, (char)byte);
    return byte <= 0xFF && from_windows_1252(byte) == code_point;
}

Str encoding_encode(Arena *arena, Encoding encoding, Str text) {
    if (encoding.form == ENCODING_UTF8) {
        return str_concat(arena, encoding.byte_order_mark ? STR(UTF8_BYTE_ORDER_MARK) : STR(""),
                          text);
    }
    if (encoding.form != ENCODING_WINDOWS_1252) {
        return encode_utf16(arena, encoding, text);
    }
    Buffer out = {.arena = arena};
    for (size_t offset = 0; offset < text.length;) {
        if (!add_windows_1252(&out, unicode_next(text, &offset))) {
            return str_concat(arena, STR(UTF8_BYTE_ORDER_MARK), text);
        }
    }
    return buffer_str(&out);
}
