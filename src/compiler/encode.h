// Writes the runtime's binary forms into growing buffers.
#ifndef WILCO_COMPILER_ENCODE_H
#define WILCO_COMPILER_ENCODE_H

#include "base/buffer.h"

void encode_varint(Buffer *out, uint64_t value);
// A varint length and the bytes.
void encode_block(Buffer *out, Str bytes);
// A block and a zero.
void encode_string(Buffer *out, Str text);

typedef struct Section {
    uint32_t tag;
    uint32_t version;
    const void *data;
    size_t size;   // In bytes.
    bool is_words; // The data is 32-bit words in this machine's order.
} Section;

// A whole file. Empty if it would pass the 4 GB that a container can hold.
Str encode_container(Arena *arena, const char magic[8], uint32_t format, const Section *sections,
                     size_t count);

// The size of an open hash table for that many keys: a power of two, at most two thirds full.
uint32_t encode_table_size(size_t keys);

#endif
