// A set of small numbers, one bit each.
#ifndef WILCO_STUDIO_LIVE_BITS_H
#define WILCO_STUDIO_LIVE_BITS_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Bits {
    uint64_t *words;
    size_t word_count;
} Bits;

#define BITS_END SIZE_MAX

static inline Bits bits_none(Arena *arena, size_t size) {
    size_t word_count = (size + 63) / 64;
    return (Bits){ARENA_ARRAY(arena, uint64_t, word_count), word_count};
}

static inline Bits bits_all(Arena *arena, size_t size) {
    Bits bits = bits_none(arena, size);
    for (size_t i = 0; i < bits.word_count; i++) {
        bits.words[i] = i < size / 64 ? UINT64_MAX : (UINT64_C(1) << (size % 64)) - 1;
    }
    return bits;
}

static inline bool bits_has(Bits bits, size_t number) {
    return (bits.words[number / 64] >> (number % 64) & 1) != 0;
}

static inline void bits_set(Bits bits, size_t number, bool member) {
    uint64_t *word = &bits.words[number / 64];
    *word = (*word & ~(UINT64_C(1) << (number % 64))) | (uint64_t)member << (number % 64);
}

// Removes from `bits` what is not in `other`, which has the same size.
static inline void bits_keep(Bits bits, Bits other) {
    for (size_t i = 0; i < bits.word_count; i++) {
        bits.words[i] &= other.words[i];
    }
}

static inline void bits_add(Bits bits, Bits other) {
    for (size_t i = 0; i < bits.word_count; i++) {
        bits.words[i] |= other.words[i];
    }
}

static inline size_t bits_count(Bits bits) {
    size_t count = 0;
    for (size_t i = 0; i < bits.word_count; i++) {
        count += (size_t)__builtin_popcountll(bits.words[i]);
    }
    return count;
}

// The first member that is at least `from`, or BITS_END.
static inline size_t bits_next(Bits bits, size_t from) {
    for (size_t i = from / 64; i < bits.word_count; i++) {
        uint64_t word = i == from / 64 ? bits.words[i] & UINT64_MAX << (from % 64) : bits.words[i];
        if (word != 0) {
            return i * 64 + (size_t)__builtin_ctzll(word);
        }
    }
    return BITS_END;
}

// The member that has `rank` members before it, or BITS_END.
static inline size_t bits_nth(Bits bits, size_t rank) {
    size_t word = 0;
    for (; word < bits.word_count; word++) {
        size_t count = (size_t)__builtin_popcountll(bits.words[word]);
        if (rank < count) {
            break;
        }
        rank -= count;
    }
    size_t number = bits_next(bits, word * 64);
    for (; number != BITS_END && rank > 0; rank--) {
        number = bits_next(bits, number + 1);
    }
    return number;
}

#endif
