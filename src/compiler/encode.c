// Writes varints, strings and containers, through the runtime's own writer.
#include "compiler/encode.h"

#include "runtime/container.h"

void encode_varint(Buffer *out, uint64_t value) {
    uint8_t bytes[10];
    Writer writer = {.bytes = bytes, .capacity = sizeof bytes};
    writer_varint(&writer, value);
    buffer_add_bytes(out, bytes, writer.length);
}

void encode_block(Buffer *out, Str bytes) {
    encode_varint(out, bytes.length);
    buffer_add(out, bytes);
}

void encode_string(Buffer *out, Str text) {
    encode_block(out, text);
    buffer_add_char(out, 0);
}

static bool is_little_endian(void) {
    const uint32_t one = 1;
    return *(const uint8_t *)&one == 1;
}

static void write_section(Writer *writer, const Section *section) {
    container_begin_section(writer, section->tag, section->version);
    if (section->is_words && !is_little_endian()) {
        const uint32_t *words = section->data;
        for (size_t i = 0; i < section->size / 4; i++) {
            writer_u32(writer, words[i]);
        }
    } else {
        writer_bytes(writer, section->data, section->size);
    }
    container_end_section(writer);
}

Str encode_container(Arena *arena, const char magic[8], uint32_t format, const Section *sections,
                     size_t count) {
    uint64_t size = CONTAINER_HEADER;
    for (size_t i = 0; i < count; i++) {
        size += SECTION_HEADER + ((uint64_t)sections[i].size + 3) / 4 * 4;
    }
    if (size > UINT32_MAX) {
        return (Str){0};
    }
    Writer writer = {.bytes = arena_allocate(arena, (size_t)size, 1), .capacity = (size_t)size};
    container_begin(&writer, magic, format);
    for (size_t i = 0; i < count; i++) {
        write_section(&writer, &sections[i]);
    }
    container_end(&writer);
    return (Str){(const char *)writer.bytes, writer.length};
}

uint32_t encode_table_size(size_t keys) {
    uint32_t size = 1;
    while (size <= keys + keys / 2) {
        size *= 2;
    }
    return size;
}
