// A growing run of text or bytes, kept in an arena.
//
//     Buffer out = {.arena = arena};
//     buffer_printf(&out, "%d lines", count);
//     Str text = buffer_str(&out);
#ifndef WILCO_BASE_BUFFER_H
#define WILCO_BASE_BUFFER_H

#include "base/arena.h"
#include "base/str.h"

// Where a buffer's bytes can go while more are still being added, such as a file.
typedef struct Drain {
    void (*take)(struct Drain *drain, Str bytes);
} Drain;

typedef struct Buffer {
    Arena *arena;
    char *data; // NULL until something is added; then followed by a NUL. Moves as it grows.
    size_t length;
    size_t capacity;
    Drain *drain; // Usually NULL. See buffer_drain.
} Buffer;

// The contents, followed by a NUL. Valid until the buffer next changes.
Str buffer_str(const Buffer *buffer);
// Keeps the first `length` bytes.
void buffer_truncate(Buffer *buffer, size_t length);
// Says that what has been added is final. A buffer that has a drain may then empty itself into it,
// so a long output never has to be in memory whole.
void buffer_drain(Buffer *buffer);
// Makes room for `size` more bytes, so that a large text is not copied again and again as it grows.
void buffer_reserve(Buffer *buffer, size_t size);
// Adds `size` zero bytes and returns them, to be filled before the buffer next changes.
char *buffer_extend(Buffer *buffer, size_t size);

void buffer_add(Buffer *buffer, Str text);
static inline void buffer_add_c(Buffer *buffer, const char *text) {
    buffer_add(buffer, str_from(text));
}

void buffer_add_char(Buffer *buffer, char character);
void buffer_add_repeated(Buffer *buffer, char character, size_t count);
void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t size);
// Adds a code point as UTF-8.
void buffer_add_code_point(Buffer *buffer, uint32_t code_point);
// Adds text as a JSON string, quotes included. Bytes that are not UTF-8 become U+FFFD.
void buffer_add_json_string(Buffer *buffer, Str text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_printf_list(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// Little-endian integers.
void buffer_add_u16(Buffer *buffer, uint16_t value);
void buffer_add_u32(Buffer *buffer, uint32_t value);
void buffer_add_u64(Buffer *buffer, uint64_t value);
// Overwrites four bytes that were added earlier.
void buffer_set_u32(Buffer *buffer, size_t offset, uint32_t value);
// Adds zero bytes until the length is a multiple of `alignment`.
void buffer_align(Buffer *buffer, size_t alignment);

#endif
