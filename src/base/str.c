// Comparing, searching, splitting and building strings.
#include "base/str.h"

#include "base/buffer.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_LENGTH_LIMIT = 400 };

static int ascii_lower(char character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

bool str_equal_ignoring_case(Str a, Str b) {
    if (a.length != b.length) {
        return false;
    }
    for (size_t i = 0; i < a.length; i++) {
        if (ascii_lower(a.data[i]) != ascii_lower(b.data[i])) {
            return false;
        }
    }
    return true;
}

int str_compare(Str a, Str b) {
    size_t shared = a.length < b.length ? a.length : b.length;
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

int str_compare_items(const void *a, const void *b) {
    return str_compare(*(const Str *)a, *(const Str *)b);
}

bool str_ends_with(Str text, Str suffix) {
    return text.length >= suffix.length &&
           str_equal(str_skip(text, text.length - suffix.length), suffix);
}

bool str_contains(Str text, Str part) {
    return str_find(text, part) != STR_NOT_FOUND;
}

size_t str_find(Str text, Str part) {
    if (part.length == 0) {
        return 0;
    }
    for (size_t offset = 0; offset + part.length <= text.length; offset++) {
        const char *first =
            memchr(text.data + offset, part.data[0], text.length - part.length - offset + 1);
        if (!first) {
            break;
        }
        offset = (size_t)(first - text.data);
        if (memcmp(first, part.data, part.length) == 0) {
            return offset;
        }
    }
    return STR_NOT_FOUND;
}

size_t str_find_char(Str text, char wanted) {
    const char *found = text.length ? memchr(text.data, wanted, text.length) : NULL;
    return found ? (size_t)(found - text.data) : STR_NOT_FOUND;
}

size_t str_find_last_char(Str text, char wanted) {
    for (size_t i = text.length; i > 0; i--) {
        if (text.data[i - 1] == wanted) {
            return i - 1;
        }
    }
    return STR_NOT_FOUND;
}

static bool is_blank(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

Str str_trim_start(Str text) {
    size_t start = 0;
    while (start < text.length && is_blank(text.data[start])) {
        start++;
    }
    return str_skip(text, start);
}

Str str_trim_end(Str text) {
    while (text.length > 0 && is_blank(text.data[text.length - 1])) {
        text.length--;
    }
    return text;
}

Str str_trim(Str text) {
    return str_trim_end(str_trim_start(text));
}

bool str_cut(Str text, char separator, Str *before, Str *after) {
    size_t offset = str_find_char(text, separator);
    bool found = offset != STR_NOT_FOUND;
    *before = str_slice(text, 0, offset);
    *after = str_skip(text, found ? offset + 1 : text.length);
    return found;
}

bool str_next_field(Str *rest, char separator, Str *field) {
    if (rest->length == 0) {
        return false;
    }
    str_cut(*rest, separator, field, rest);
    return true;
}

bool str_next_line(Str *rest, Str *line) {
    if (rest->length == 0) {
        return false;
    }
    size_t end = str_span_until(*rest, "\r\n");
    *line = str_slice(*rest, 0, end);
    *rest = str_skip(*rest, end);
    str_take_prefix(rest, STR("\r"));
    str_take_prefix(rest, STR("\n"));
    return true;
}

bool str_to_int(Str text, int64_t *value) {
    bool negative = str_take_prefix(&text, STR("-"));
    if (!negative) {
        str_take_prefix(&text, STR("+"));
    }
    // Summed below zero, where there is room for INT64_MIN.
    int64_t sum = 0;
    for (size_t i = 0; i < text.length; i++) {
        int digit = text.data[i] - '0';
        if (!is_digit(text.data[i]) || sum < (INT64_MIN + digit) / 10) {
            return false;
        }
        sum = sum * 10 - digit;
    }
    if (text.length == 0 || (!negative && sum == INT64_MIN)) {
        return false;
    }
    *value = negative ? sum : -sum;
    return true;
}

bool str_to_double(Str text, double *value) {
    int64_t whole = 0;
    if (text.length <= 15 && str_to_int(text, &whole) && text.data[0] != '-') {
        *value = (double)whole;
        return true;
    }
    char digits[NUMBER_LENGTH_LIMIT + 1] = {0};
    if (text.length == 0 || text.length > NUMBER_LENGTH_LIMIT) {
        return false;
    }
    for (size_t i = 0; i < text.length; i++) {
        digits[i] = text.data[i];
        if (digits[i] == '.') {
            digits[i] = localeconv()->decimal_point[0];
        } else if (digits[i] == '\0' || !strchr("0123456789+-eE", digits[i])) {
            return false;
        }
    }
    char *end = NULL;
    double number = strtod(digits, &end);
    if (*end != '\0' || !isfinite(number)) {
        return false;
    }
    *value = number;
    return true;
}

uint64_t str_hash_more(uint64_t hash, Str more) {
    for (size_t i = 0; i < more.length; i++) {
        hash = (hash ^ (unsigned char)more.data[i]) * 0x100000001B3U;
    }
    return hash;
}

uint64_t str_hash(Str text) {
    return str_hash_more(0xCBF29CE484222325U, text);
}

Str str_copy(Arena *arena, Str text) {
    return str_concat(arena, text, STR(""));
}

const char *str_to_c(Arena *arena, Str text) {
    return str_copy(arena, text).data;
}

Str str_concat(Arena *arena, Str a, Str b) {
    char *data = ARENA_ARRAY(arena, char, a.length + b.length + 1);
    if (a.length > 0) {
        memcpy(data, a.data, a.length);
    }
    if (b.length > 0) {
        memcpy(data + a.length, b.data, b.length);
    }
    return (Str){data, a.length + b.length};
}

Str str_join(Arena *arena, const Str *parts, size_t count, Str separator) {
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        if (i > 0) {
            buffer_add(&out, separator);
        }
        buffer_add(&out, parts[i]);
    }
    return buffer_str(&out);
}

Str str_replace(Arena *arena, Str text, Str from, Str to) {
    Buffer out = {.arena = arena};
    while (from.length > 0) {
        size_t offset = str_find(text, from);
        if (offset == STR_NOT_FOUND) {
            break;
        }
        buffer_add(&out, str_slice(text, 0, offset));
        buffer_add(&out, to);
        text = str_skip(text, offset + from.length);
    }
    buffer_add(&out, text);
    return buffer_str(&out);
}

Str str_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str text = str_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

Str str_format_list(Arena *arena, const char *format, va_list arguments) {
    Buffer out = {.arena = arena};
    buffer_printf_list(&out, format, arguments);
    return buffer_str(&out);
}
