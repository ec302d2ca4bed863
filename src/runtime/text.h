// Builds a string in a buffer of fixed size, the same in every C locale.
#ifndef WILCO_RUNTIME_TEXT_H
#define WILCO_RUNTIME_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

// Always zero-terminated. What does not fit is cut between characters and still counts in `wanted`.
typedef struct TextBuffer {
    char *data;
    size_t capacity;
    size_t length;
    size_t wanted;
} TextBuffer;

TextBuffer text_buffer(char *data, size_t capacity);
void text_append(TextBuffer *text, const char *bytes, size_t length);
void text_add(TextBuffer *text, const char *string);

// At most six decimals, trimmed, after `decimal_mark`.
void text_number(TextBuffer *text, double number, const char *decimal_mark);

// Knows only %s, and %g for a double printed by text_number.
#ifdef __GNUC__
#define TEXT_FORMAT(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define TEXT_FORMAT(at)
#endif
TEXT_FORMAT(2) void text_format(TextBuffer *text, const char *format, ...);
void text_vformat(TextBuffer *text, const char *format, va_list arguments);

bool text_is_utf8(const char *string, size_t length);

#endif
