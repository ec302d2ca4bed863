// The envelope shared by packs, text packs, saves and recordings, and the bytes inside it.
//
//   magic[8]  format:u32  length:u32  checksum:u64   then sections, each
//   tag:u32  version:u32  length:u32  zero:u32  bytes, padded with zeros to a multiple of 4
//
// All is little-endian. `length` in the header covers the file, and the checksum all after itself.
#ifndef WILCO_RUNTIME_CONTAINER_H
#define WILCO_RUNTIME_CONTAINER_H

#include <stdbool.h>
#include <string.h>

#include "wilco.h"

enum { CONTAINER_HEADER = 24, SECTION_HEADER = 16 };

#define SECTION_TAG(a, b, c, d)                                                                    \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

static inline uint32_t bytes_load32(const uint8_t *bytes) {
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
           (uint32_t)bytes[3] << 24;
}

static inline uint64_t bytes_load64(const uint8_t *bytes) {
    return bytes_load32(bytes) | (uint64_t)bytes_load32(bytes + 4) << 32;
}

static inline void bytes_store32(uint8_t *bytes, uint32_t value) {
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
    bytes[2] = (uint8_t)(value >> 16);
    bytes[3] = (uint8_t)(value >> 24);
}

static inline void bytes_store64(uint8_t *bytes, uint64_t value) {
    bytes_store32(bytes, (uint32_t)value);
    bytes_store32(bytes + 4, (uint32_t)(value >> 32));
}

enum { VARINT_MAX_BYTES = 10 };

// Seven bits a byte, lowest first. Returns where it ends.
static inline uint8_t *bytes_store_varint(uint8_t *bytes, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        *bytes++ = (uint8_t)(value | 0x80);
    }
    *bytes = (uint8_t)value;
    return bytes + 1;
}

static inline uint64_t number_to_bits(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline double number_from_bits(uint64_t bits) {
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// Makes 0 of -0, by its bits so that no compiler option can leave it out.
static inline double number_tidy(double number) {
    return number_to_bits(number) << 1 ? number : 0;
}

// The low bits of a number, rounded to a whole one. Unlike a cast, it is safe for any value.
static inline uint32_t number_low_bits(double number) {
    return (uint32_t)number_to_bits(number + 4503599627370496.0);
}

// The position of the lowest bit that is set. There must be one.
static inline uint32_t bits_lowest(uint64_t bits) {
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t bit = 0;
    for (uint32_t width = 32; width > 0; width /= 2) {
        bit += bits >> bit & (((uint64_t)1 << width) - 1) ? 0 : width;
    }
    return bit;
#endif
}

// Marks a function that every line passes through. It is inlined once the files are joined.
#if defined(WILCO_INTERNAL) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define WILCO_HOT inline __attribute__((always_inline))
#elif defined(WILCO_INTERNAL)
#define WILCO_HOT inline
#else
#define WILCO_HOT
#endif

// Asks for memory that will soon be read. It need not be there.
#ifdef __GNUC__
#define MEMORY_PREFETCH(address) __builtin_prefetch((const void *)(address))
#else
#define MEMORY_PREFETCH(address) ((void)0)
#endif

// Scrambles 64 bits, one to one. Frozen: keys, rolls and checksums are made from it.
static inline uint64_t hash_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

// Counts on past `capacity` without writing, so one pass measures what it could not hold.
typedef struct Writer {
    uint8_t *bytes;
    size_t capacity;
    size_t length;
    size_t section; // Where the open section's header is.
} Writer;

static inline bool writer_has_room(const Writer *writer, size_t length) {
    return writer->length <= writer->capacity && length <= writer->capacity - writer->length;
}

void writer_bytes(Writer *writer, const void *bytes, size_t length);
void writer_u32(Writer *writer, uint32_t value);
void writer_u64(Writer *writer, uint64_t value);
void writer_varint(Writer *writer, uint64_t value);
void writer_string(Writer *writer, const char *text); // A varint length, the bytes and a zero.

void container_begin(Writer *writer, const char magic[8], uint32_t format);
void container_begin_section(Writer *writer, uint32_t tag, uint32_t version);
void container_end_section(Writer *writer);
void container_end(Writer *writer); // Writes the length and checksum, if everything fitted.

// Reading past the end gives zeros and sets `failed`, so a caller checks once, afterwards.
typedef struct Reader {
    const uint8_t *at;
    const uint8_t *end;
    bool failed;
} Reader;

uint64_t reader_u64(Reader *reader);
uint64_t reader_varint(Reader *reader);
uint32_t reader_count(Reader *reader);     // A varint no larger than the bytes that are left.
const char *reader_string(Reader *reader); // Points into the input. Never NULL.

static inline bool reader_more(const Reader *reader) {
    return !reader->failed && reader->at < reader->end;
}

// Checks the magic, length, checksum and framing. WILCO_TOO_NEW if the format is above `format`.
wilco_result container_check(const void *bytes, size_t size, const char magic[8], uint32_t format);

// Finds a section in a checked container and returns its version, or 0 with an empty reader.
uint32_t container_section(const void *bytes, uint32_t tag, Reader *section);

// Of all that follows the header of a file, which must have one.
uint64_t container_checksum(const uint8_t *file, size_t size);

// Through the game's allocator, or malloc and free if it gives none.
void *memory_allocate(const wilco_allocator *allocator, size_t size);
void memory_release(const wilco_allocator *allocator, void *memory, size_t size);

#endif
