// A bit-sliced signature file over runs of bytes.
#include "studio/live/text_index.h"

#include "base/unicode.h"

#include <string.h>

enum {
    LETTERS = 26,
    HASH_BITS = 10,
    FIRST_PAIR_SET = 256,
    FIRST_SHARED_SET = FIRST_PAIR_SET + LETTERS * LETTERS,
    SET_COUNT = FIRST_SHARED_SET + (1 << HASH_BITS),
};

static const uint64_t every_byte = 0x0101010101010101;

Str text_index_fold(Arena *arena, Str text) {
    text = unicode_fold_accents(arena, text);
    // Phones and word processors curl the apostrophe that a keyboard types straight.
    return str_contains(text, STR("’")) ? str_replace(arena, text, STR("’"), STR("'")) : text;
}

// `run` holds the latest bytes, the newest lowest. The first keys of a search match most texts, so
// a byte and a pair of plain letters have sets to themselves, and need no checking.
static size_t set_of(uint32_t run, size_t length) {
    uint32_t last = (run & 0xFFU) - 'a';
    uint32_t before = (run >> 8 & 0xFFU) - 'a';
    if (length == 1) {
        return run & 0xFFU;
    }
    if (length == 2 && last < LETTERS && before < LETTERS) {
        return FIRST_PAIR_SET + before * LETTERS + last;
    }
    run &= length == 2 ? 0xFFFFU : 0xFFFFFFU;
    return FIRST_SHARED_SET + ((run * 0x9E3779B1U) >> (32 - HASH_BITS));
}

TextIndex text_index_build(Arena *arena, const Str *texts, size_t count) {
    size_t width = (count + 63) / 64;
    TextIndex index = {texts, count, ARENA_ARRAY(arena, uint64_t, SET_COUNT * width), width};
    for (size_t word = 0; word < width; word++) {
        uint64_t column[SET_COUNT] = {0};
        for (size_t i = word * 64; i < count && i < (word + 1) * 64; i++) {
            uint64_t bit = UINT64_C(1) << (i % 64);
            uint32_t run = 0;
            for (size_t at = 0; at < texts[i].length; at++) {
                run = run << 8 | (unsigned char)texts[i].data[at];
                column[set_of(run, 1)] |= bit;
                column[set_of(run, 2)] |= bit;
                column[set_of(run, 3)] |= bit;
            }
        }
        for (size_t set = 0; set < SET_COUNT; set++) {
            index.sets[set * width + word] = column[set];
        }
    }
    return index;
}

bool text_index_matches(Str text, const StrList *terms) {
    for (size_t i = 0; i < terms->count; i++) {
        if (!str_contains(text, terms->items[i])) {
            return false;
        }
    }
    return true;
}

// Returns whether the texts that are left are sure to hold the term.
static bool narrow_by_runs(const TextIndex *index, Str term, Bits found) {
    uint32_t run = 0;
    for (size_t at = 0; at < term.length; at++) {
        run = run << 8 | (unsigned char)term.data[at];
        for (size_t length = 1; length <= 3 && length <= at + 1; length++) {
            uint64_t *set = index->sets + set_of(run, length) * index->words_per_set;
            bits_keep(found, (Bits){set, index->words_per_set});
        }
    }
    return term.length < 2 || (term.length == 2 && set_of(run, 2) < FIRST_SHARED_SET);
}

// Zero bytes where the eight bytes at `text` are `wanted`.
static uint64_t differences(const char *text, char wanted) {
    uint64_t bytes = 0;
    memcpy(&bytes, text, sizeof bytes);
    return bytes ^ (every_byte * (unsigned char)wanted);
}

// As str_contains, but it rules out eight places at a time by three of the term's bytes. A common
// word is looked for in most of the story, and searching for its first letter stops too often.
static bool holds(Str text, Str term) {
    size_t last = term.length - 1;
    size_t at = 0;
    for (; at + last + 8 <= text.length; at += 8) {
        uint64_t unlike = differences(text.data + at, term.data[0]) |
                          differences(text.data + at + last / 2, term.data[last / 2]) |
                          differences(text.data + at + last, term.data[last]);
        bool has_zero_byte = ((unlike - every_byte) & ~unlike & every_byte << 7) != 0;
        if (has_zero_byte &&
            (term.length <= 3 || str_contains((Str){text.data + at, last + 8}, term))) {
            return true;
        }
    }
    return str_contains(str_skip(text, at), term);
}

static void check_each(const TextIndex *index, Str term, Bits found) {
    for (size_t i = bits_next(found, 0); i != BITS_END; i = bits_next(found, i + 1)) {
        bits_set(found, i, holds(index->texts[i], term));
    }
}

void text_index_narrow(const TextIndex *index, const StrList *terms, Bits found) {
    // All the sets first, so that as few texts as possible are looked at.
    for (size_t i = 1; i < terms->count; i++) {
        narrow_by_runs(index, terms->items[i], found);
    }
    for (size_t i = 0; i < terms->count; i++) {
        if (!narrow_by_runs(index, terms->items[i], found)) {
            check_each(index, terms->items[i], found);
        }
    }
}
