// Strings as pointer and length.
//
// A Str does not own its bytes and need not end in a NUL; zeroed, it is the empty string. Every
// function that takes an arena returns bytes that do end in a NUL, so `.data` is a C string.
#ifndef WILCO_BASE_STR_H
#define WILCO_BASE_STR_H

#include "base/arena.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct Str {
    const char *data;
    size_t length;
} Str;

typedef LIST(Str) StrList;

// A Str from a literal: STR in expressions, STR_INIT in static tables.
#define STR(literal) ((Str){"" literal, sizeof(literal) - 1})
#define STR_INIT(literal)                                                                          \
    { "" literal, sizeof(literal) - 1 }

// printf("no fact named " STR_FMT, STR_ARG(name));
#define STR_FMT "%.*s"
#define STR_ARG(text) (int)(text).length, ((text).data ? (text).data : "")

#if defined(__GNUC__)
#define PRINTF_LIKE(format_index, first_index)                                                     \
    __attribute__((format(printf, format_index, first_index)))
#else
#define PRINTF_LIKE(format_index, first_index)
#endif

#define STR_NOT_FOUND SIZE_MAX

// NULL gives the empty string.
static inline Str str_from(const char *text) {
    return text ? (Str){text, strlen(text)} : STR("");
}

// The bytes from `start` up to `end`; both are clamped to the string.
static inline Str str_slice(Str text, size_t start, size_t end) {
    if (!text.data) {
        return STR("");
    }
    end = end < text.length ? end : text.length;
    start = start < end ? start : end;
    return (Str){text.data + start, end - start};
}

// All but the first `count` bytes.
static inline Str str_skip(Str text, size_t count) {
    return str_slice(text, count, text.length);
}

static inline bool str_equal(Str a, Str b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool str_is(Str a, const char *b) {
    return str_equal(a, str_from(b));
}

// Ignores the case of ASCII letters only; see unicode_fold_case for the rest.
bool str_equal_ignoring_case(Str a, Str b);
// Byte order, as strcmp.
int str_compare(Str a, Str b);
// The same for sorting an array of Str.
int str_compare_items(const void *a, const void *b);
static inline bool str_starts_with(Str text, Str prefix) {
    return str_equal(str_slice(text, 0, prefix.length), prefix);
}

bool str_ends_with(Str text, Str suffix);
bool str_contains(Str text, Str part);
// The offset of a match, or STR_NOT_FOUND.
size_t str_find(Str text, Str part);
size_t str_find_char(Str text, char wanted);
size_t str_find_last_char(Str text, char wanted);

// How many bytes come before the first of `stops`, as strcspn. It passes over eight at a time, and
// is inline so that the loop over a literal `stops` unrolls.
static inline size_t str_span_until(Str text, const char *stops) {
    const uint64_t ones = 0x0101010101010101U;
    size_t stop_count = strlen(stops);
    size_t at = 0;
    for (uint64_t word = 0; text.length >= sizeof word && at < text.length; at += sizeof word) {
        // The last word may go over some bytes again.
        at = at + sizeof word < text.length ? at : text.length - sizeof word;
        memcpy(&word, text.data + at, sizeof word);
        uint64_t found = 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < stop_count; i++) {
            uint64_t differences = word ^ ones * (unsigned char)stops[i];
            found |= (differences - ones) & ~differences;
        }
        if (found & ones << 7) {
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
            return at + (size_t)__builtin_ctzll(found & ones << 7) / 8;
#else
            break;
#endif
        }
    }
    for (; at < text.length; at++) {
#pragma GCC unroll 8
        for (size_t i = 0; i < stop_count; i++) {
            if (text.data[at] == stops[i]) {
                return at;
            }
        }
    }
    return at;
}

// Trimming removes ASCII spaces, tabs and line ends.
Str str_trim(Str text);
Str str_trim_start(Str text);
Str str_trim_end(Str text);
// Removes `prefix` from `text` if it is there, and says whether it was.
static inline bool str_take_prefix(Str *text, Str prefix) {
    if (!str_starts_with(*text, prefix)) {
        return false;
    }
    *text = str_skip(*text, prefix.length);
    return true;
}

// Splits at the first `separator`. Without one: false, all in `before`, nothing in `after`.
bool str_cut(Str text, char separator, Str *before, Str *after);
// Takes the next field from `rest`; false when `rest` is empty. "a,,b," gives "a", "" and "b".
bool str_next_field(Str *rest, char separator, Str *field);
// Takes the next line from `rest`, without its LF, CRLF or CR; false when `rest` is empty.
bool str_next_line(Str *rest, Str *line);

// The whole string must be a decimal number that fits. Neither depends on the C locale.
bool str_to_int(Str text, int64_t *value);
bool str_to_double(Str text, double *value);

// 64-bit FNV-1a. It is the same on every platform and in every release, so it may be stored.
uint64_t str_hash(Str text);
// The hash of a text that goes on with `more`, from that of its start.
uint64_t str_hash_more(uint64_t hash, Str more);

Str str_copy(Arena *arena, Str text);
const char *str_to_c(Arena *arena, Str text);
Str str_concat(Arena *arena, Str a, Str b);
Str str_join(Arena *arena, const Str *parts, size_t count, Str separator);
Str str_replace(Arena *arena, Str text, Str from, Str to);
Str str_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
Str str_format_list(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

#endif
