// Writes and checks the envelope of Wilco's binary files.
#include "runtime/container.h"

#include <stdlib.h>

void *memory_allocate(const wilco_allocator *allocator, size_t size) {
    if (allocator && allocator->allocate) {
        return allocator->allocate(allocator->context, size);
    }
    return malloc(size);
}

void memory_release(const wilco_allocator *allocator, void *memory, size_t size) {
    if (!allocator || !allocator->allocate) {
        free(memory);
    } else if (memory && allocator->release) {
        allocator->release(allocator->context, memory, size);
    }
}

void writer_bytes(Writer *writer, const void *bytes, size_t length) {
    if (length > 0 && writer_has_room(writer, length)) {
        memcpy(writer->bytes + writer->length, bytes, length);
    }
    writer->length += length;
}

void writer_u32(Writer *writer, uint32_t value) {
    if (writer_has_room(writer, 4)) {
        bytes_store32(writer->bytes + writer->length, value);
    }
    writer->length += 4;
}

void writer_u64(Writer *writer, uint64_t value) {
    if (writer_has_room(writer, 8)) {
        bytes_store64(writer->bytes + writer->length, value);
    }
    writer->length += 8;
}

void writer_varint(Writer *writer, uint64_t value) {
    uint8_t spare[VARINT_MAX_BYTES];
    if (writer_has_room(writer, sizeof spare)) {
        writer->length =
            (size_t)(bytes_store_varint(writer->bytes + writer->length, value) - writer->bytes);
    } else {
        writer_bytes(writer, spare, (size_t)(bytes_store_varint(spare, value) - spare));
    }
}

void writer_string(Writer *writer, const char *text) {
    size_t length = strlen(text);
    writer_varint(writer, length);
    writer_bytes(writer, text, length + 1);
}

uint64_t reader_u64(Reader *reader) {
    if (reader->end - reader->at < 8) {
        reader->failed = true;
        return 0;
    }
    reader->at += 8;
    return bytes_load64(reader->at - 8);
}

WILCO_HOT uint64_t reader_varint(Reader *reader) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && reader->at < reader->end; shift += 7) {
        uint8_t byte = *reader->at++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    reader->failed = true;
    return 0;
}

WILCO_HOT uint32_t reader_count(Reader *reader) {
    uint64_t count = reader_varint(reader);
    if (count > (uint64_t)(reader->end - reader->at)) {
        reader->failed = true;
        return 0;
    }
    return (uint32_t)count;
}

WILCO_HOT const char *reader_string(Reader *reader) {
    uint32_t length = reader_count(reader);
    if (reader->failed || reader->at + length == reader->end || reader->at[length] != 0) {
        reader->failed = true;
        return "";
    }
    const char *text = (const char *)reader->at;
    reader->at += length + 1;
    return text;
}

// One to one in both arguments.
static uint64_t checksum_step(uint64_t lane, uint64_t word) {
    lane = (lane ^ word) * 0x9e3779b97f4a7c15U;
    return lane << 31 | lane >> 33;
}

// Sums a lane, and sums those sums with a turn between them, so that it matters where a word is.
static inline void checksum_add(uint64_t *sum, uint64_t *sums, const uint8_t *word) {
    *sum += bytes_load64(word);
    *sums = (*sums << 23 | *sums >> 41) + *sum;
}

// Multiplying would be half the cost of a save, so from format 2 on only the last few bytes do.
uint64_t container_checksum(const uint8_t *file, size_t size) {
    const uint8_t *bytes = file + CONTAINER_HEADER;
    size_t length = size - CONTAINER_HEADER;
    uint64_t a = 1, b = 2, c = 3, d = 4;
    size_t at = 0;
    if (bytes_load32(file + 8) >= 2) {
        uint64_t e = 0, f = 0, g = 0, h = 0;
        for (; length - at >= 32; at += 32) {
            checksum_add(&a, &e, bytes + at);
            checksum_add(&b, &f, bytes + at + 8);
            checksum_add(&c, &g, bytes + at + 16);
            checksum_add(&d, &h, bytes + at + 24);
        }
        a ^= hash_mix(hash_mix(hash_mix(hash_mix(e) ^ f) ^ g) ^ h);
    }
    for (; length - at >= 32; at += 32) {
        a = checksum_step(a, bytes_load64(bytes + at));
        b = checksum_step(b, bytes_load64(bytes + at + 8));
        c = checksum_step(c, bytes_load64(bytes + at + 16));
        d = checksum_step(d, bytes_load64(bytes + at + 24));
    }
    for (; at < length; at++) {
        a = checksum_step(a, bytes[at]);
    }
    return hash_mix(hash_mix(hash_mix(hash_mix(a ^ length) ^ b) ^ c) ^ d);
}

void container_begin(Writer *writer, const char magic[8], uint32_t format) {
    writer_bytes(writer, magic, 8);
    writer_u32(writer, format);
    writer_u32(writer, 0);
    writer_u64(writer, 0);
}

void container_begin_section(Writer *writer, uint32_t tag, uint32_t version) {
    writer->section = writer->length;
    writer_u32(writer, tag);
    writer_u32(writer, version);
    writer_u64(writer, 0);
}

void container_end_section(Writer *writer) {
    size_t length = writer->length - writer->section - SECTION_HEADER;
    if (writer->length <= writer->capacity) {
        bytes_store32(writer->bytes + writer->section + 8, (uint32_t)length);
    }
    writer_bytes(writer, "\0\0\0", (4 - length % 4) % 4);
}

void container_end(Writer *writer) {
    if (writer->length <= writer->capacity) {
        bytes_store32(writer->bytes + 12, (uint32_t)writer->length);
        bytes_store64(writer->bytes + 16, container_checksum(writer->bytes, writer->length));
    }
}

static uint64_t section_size(const uint8_t *section) {
    return SECTION_HEADER + ((uint64_t)bytes_load32(section + 8) + 3) / 4 * 4;
}

wilco_result container_check(const void *bytes, size_t size, const char magic[8], uint32_t format) {
    const uint8_t *file = (const uint8_t *)bytes;
    if (size < CONTAINER_HEADER || memcmp(file, magic, 8) != 0 || bytes_load32(file + 8) == 0) {
        return WILCO_DAMAGED;
    }
    if (bytes_load32(file + 8) > format) {
        return WILCO_TOO_NEW;
    }
    if (bytes_load32(file + 12) != size ||
        bytes_load64(file + 16) != container_checksum(file, size)) {
        return WILCO_DAMAGED;
    }
    for (size_t at = CONTAINER_HEADER; at < size; at += (size_t)section_size(file + at)) {
        if (size - at < SECTION_HEADER || section_size(file + at) > size - at) {
            return WILCO_DAMAGED;
        }
    }
    return WILCO_OK;
}

static Reader reader_between(const uint8_t *start, const uint8_t *end) {
    Reader reader = {start, end, false};
    return reader;
}

uint32_t container_section(const void *bytes, uint32_t tag, Reader *section) {
    const uint8_t *file = (const uint8_t *)bytes;
    const uint8_t *end = file + bytes_load32(file + 12);
    for (const uint8_t *at = file + CONTAINER_HEADER; at < end; at += section_size(at)) {
        if (bytes_load32(at) == tag) {
            const uint8_t *start = at + SECTION_HEADER;
            *section = reader_between(start, start + bytes_load32(at + 8));
            return bytes_load32(at + 4);
        }
    }
    *section = reader_between(end, end);
    return 0;
}
