// Appending text and bytes to a buffer.
#include "base/buffer.h"

#include "base/unicode.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

Str buffer_str(const Buffer *buffer) {
    return (Str){buffer->data ? buffer->data : "", buffer->length};
}

void buffer_truncate(Buffer *buffer, size_t length) {
    if (length < buffer->length) {
        buffer->length = length;
        buffer->data[length] = '\0';
    }
}

void buffer_drain(Buffer *buffer) {
    enum { WORTH_A_WRITE = 64 << 10 };
    if (buffer->drain && buffer->length >= WORTH_A_WRITE) {
        buffer->drain->take(buffer->drain, buffer_str(buffer));
        buffer_truncate(buffer, 0);
    }
}

// Adds `size` bytes that the caller must fill.
static inline char *make_room(Buffer *buffer, size_t size) {
    size_t start = buffer->length;
    if (size >= SIZE_MAX - start) {
        arena_out_of_memory();
    }
    buffer->length += size;
    if (buffer->length >= buffer->capacity) {
        size_t needed = buffer->length < 16 ? 16 : buffer->length + 1;
        buffer->data = arena_grow(buffer->arena, buffer->data, &buffer->capacity, needed, 1);
    }
    buffer->data[buffer->length] = '\0';
    return buffer->data + start;
}

void buffer_reserve(Buffer *buffer, size_t size) {
    buffer->data =
        arena_grow(buffer->arena, buffer->data, &buffer->capacity, buffer->length + size + 1, 1);
}

char *buffer_extend(Buffer *buffer, size_t size) {
    return memset(make_room(buffer, size), 0, size);
}

void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t size) {
    if (size > 0) {
        memcpy(make_room(buffer, size), bytes, size);
    }
}

void buffer_add(Buffer *buffer, Str text) {
    buffer_add_bytes(buffer, text.data, text.length);
}

void buffer_add_char(Buffer *buffer, char character) {
    *make_room(buffer, 1) = character;
}

void buffer_add_repeated(Buffer *buffer, char character, size_t count) {
    memset(make_room(buffer, count), character, count);
}

void buffer_add_code_point(Buffer *buffer, uint32_t code_point) {
    char bytes[4];
    buffer_add_bytes(buffer, bytes, unicode_encode(code_point, bytes));
}

void buffer_add_json_string(Buffer *buffer, Str text) {
    buffer_add_char(buffer, '"');
    for (size_t offset = 0; offset < text.length;) {
        uint32_t code_point = unicode_next(text, &offset);
        if (code_point == '"' || code_point == '\\') {
            buffer_add_char(buffer, '\\');
            buffer_add_char(buffer, (char)code_point);
        } else if (code_point == '\n') {
            buffer_add(buffer, STR("\\n"));
        } else if (code_point < ' ') {
            buffer_printf(buffer, "\\u%04x", (unsigned)code_point);
        } else {
            buffer_add_code_point(buffer, code_point);
        }
    }
    buffer_add_char(buffer, '"');
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_printf_list(buffer, format, arguments);
    va_end(arguments);
}

void buffer_printf_list(Buffer *buffer, const char *format, va_list arguments) {
    char short_text[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(short_text, sizeof short_text, format, arguments);
    if (length >= (int)sizeof short_text) {
        vsnprintf(make_room(buffer, (size_t)length), (size_t)length + 1, format, again);
    } else if (length > 0) {
        buffer_add_bytes(buffer, short_text, (size_t)length);
    }
    va_end(again);
}

static void store_little_endian(char *bytes, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (char)(value >> (8 * i));
    }
}

void buffer_add_u16(Buffer *buffer, uint16_t value) {
    store_little_endian(make_room(buffer, 2), value, 2);
}

void buffer_add_u32(Buffer *buffer, uint32_t value) {
    store_little_endian(make_room(buffer, 4), value, 4);
}

void buffer_add_u64(Buffer *buffer, uint64_t value) {
    store_little_endian(make_room(buffer, 8), value, 8);
}

void buffer_set_u32(Buffer *buffer, size_t offset, uint32_t value) {
    assert(offset + 4 <= buffer->length);
    store_little_endian(buffer->data + offset, value, 4);
}

void buffer_align(Buffer *buffer, size_t alignment) {
    buffer_extend(buffer, (alignment - buffer->length % alignment) % alignment);
}
