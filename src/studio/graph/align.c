// A longest common subsequence, cut down to size by the items that both sides have just once.
#include "studio/graph/align.h"

#include "base/map.h"

enum {
    MOST_PAIRS = 1 << 20, // The largest table that is filled.
    MOST_DEPTH = 8,
    SKETCH_WORDS = 8,
    SAME = 100, // Likeness, in per cent.
    ALIKE = 50,
};

// Which runs of three bytes a line has.
typedef struct Sketch {
    uint64_t bits[SKETCH_WORDS];
    uint32_t count; // Of the bits that are set.
} Sketch;

typedef struct Aligner {
    Arena *arena;
    const Str *old;
    const Str *now;
    HunkList hunks;
    // While rewordings are sought: those of the lines of `sketched`, the old and then the new.
    Sketch *sketches;
    Hunk sketched;
} Aligner;

typedef struct Pair {
    size_t old;
    size_t now;
} Pair;

typedef LIST(Pair) PairList;

static void add_hunk(Aligner *aligner, Hunk hunk) {
    if (stretch_length(hunk.old) + stretch_length(hunk.now) > 0) {
        LIST_PUSH(aligner->arena, &aligner->hunks, hunk);
    }
}

// Takes from `rest` what comes before a pair, and the pair.
static Hunk take_before(Hunk *rest, Pair pair) {
    Hunk before = {{rest->old.start, pair.old}, {rest->now.start, pair.now}};
    rest->old.start = pair.old + 1;
    rest->now.start = pair.now + 1;
    return before;
}

// ---- The best pairs

static Sketch sketch(Str line) {
    Sketch result = {0};
    line = str_trim(line);
    for (size_t i = 0; i + 3 <= line.length; i++) {
        uint64_t bit = (str_hash(str_slice(line, i, i + 3)) >> 8) % ((uint64_t)SKETCH_WORDS * 64);
        result.count += !(result.bits[bit / 64] >> bit % 64 & 1);
        result.bits[bit / 64] |= (uint64_t)1 << bit % 64;
    }
    return result;
}

static uint32_t count_bits(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (uint32_t)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

static uint32_t likeness(const Aligner *aligner, size_t old, size_t now) {
    if (aligner->sketches == NULL) {
        return str_equal(aligner->old[old], aligner->now[now]) ? SAME : 0;
    }
    Hunk all = aligner->sketched;
    const Sketch *a = &aligner->sketches[old - all.old.start];
    const Sketch *b = &aligner->sketches[stretch_length(all.old) + now - all.now.start];
    uint32_t shared = 0;
    for (size_t i = 0; i < SKETCH_WORDS; i++) {
        shared += count_bits(a->bits[i] & b->bits[i]);
    }
    uint32_t share = 2 * SAME * shared / (a->count + b->count + 1);
    return share >= ALIKE ? share : 0;
}

// The pairs, in order on both sides, whose likenesses add up to the most.
static PairList best_pairs(const Aligner *aligner, Hunk part) {
    size_t height = stretch_length(part.old) + 1;
    size_t width = stretch_length(part.now) + 1;
    PairList pairs = {0};
    if (height == 1 || width == 1 || height > MOST_PAIRS / width) {
        return pairs;
    }
    // best[i * width + j] is that sum for the items from i and from j on.
    Arena *scratch = arena_create();
    uint32_t *best = ARENA_ARRAY(scratch, uint32_t, height * width);
    for (size_t i = height - 1; i-- > 0;) {
        for (size_t j = width - 1; j-- > 0;) {
            uint32_t *cell = &best[i * width + j];
            uint32_t skipping = cell[width] > cell[1] ? cell[width] : cell[1];
            uint32_t pairing =
                cell[width + 1] + likeness(aligner, part.old.start + i, part.now.start + j);
            *cell = pairing > skipping ? pairing : skipping;
        }
    }
    for (size_t i = 0, j = 0; i + 1 < height && j + 1 < width;) {
        const uint32_t *cell = &best[i * width + j];
        uint32_t gain = likeness(aligner, part.old.start + i, part.now.start + j);
        if (gain > 0 && *cell == cell[width + 1] + gain) {
            LIST_PUSH(aligner->arena, &pairs, (Pair){part.old.start + i++, part.now.start + j++});
        } else if (cell[width] >= cell[1]) {
            i++;
        } else {
            j++;
        }
    }
    arena_destroy(scratch);
    return pairs;
}

// ---- Items that occur once

typedef struct Tally {
    Pair at;
    size_t in_old;
    size_t in_now;
} Tally;

static PairList unique_pairs(const Aligner *aligner, Hunk part) {
    Map seen = {.arena = aligner->arena};
    for (size_t i = part.old.start; i < part.old.end; i++) {
        MapEntry *entry = map_insert(&seen, aligner->old[i], NULL);
        entry->value = entry->value != NULL ? entry->value : ARENA_NEW(aligner->arena, Tally);
        Tally *tally = entry->value;
        tally->at.old = i;
        tally->in_old++;
    }
    for (size_t i = part.now.start; i < part.now.end; i++) {
        Tally *tally = map_get(&seen, aligner->now[i]);
        if (tally != NULL) {
            tally->at.now = i;
            tally->in_now++;
        }
    }
    PairList pairs = {0};
    for (size_t i = 0; i < seen.count; i++) {
        const Tally *tally = seen.entries[i].value;
        if (tally->in_old == 1 && tally->in_now == 1 && str_trim(seen.entries[i].key).length > 0) {
            LIST_PUSH(aligner->arena, &pairs, tally->at);
        }
    }
    return pairs;
}

// The most of these pairs that are in order on the new side too, by patience sorting.
static PairList longest_rising(Arena *arena, PairList pairs) {
    size_t *tops = ARENA_ARRAY(arena, size_t, pairs.count);
    size_t *earlier = ARENA_ARRAY(arena, size_t, pairs.count);
    size_t piles = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        size_t low = 0;
        for (size_t high = piles; low < high;) {
            size_t middle = low + (high - low) / 2;
            if (pairs.items[tops[middle]].now < pairs.items[i].now) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        earlier[i] = low > 0 ? tops[low - 1] : 0;
        tops[low] = i;
        piles += low == piles;
    }
    PairList rising = {ARENA_ARRAY(arena, Pair, piles), piles, piles};
    for (size_t at = piles > 0 ? tops[piles - 1] : 0; piles-- > 0; at = earlier[at]) {
        rising.items[piles] = pairs.items[at];
    }
    return rising;
}

// ---- Hunks

static Hunk without_shared_ends(const Aligner *aligner, Hunk part) {
    while (stretch_length(part.old) > 0 && stretch_length(part.now) > 0) {
        if (str_equal(aligner->old[part.old.start], aligner->now[part.now.start])) {
            part.old.start++;
            part.now.start++;
        } else if (str_equal(aligner->old[part.old.end - 1], aligner->now[part.now.end - 1])) {
            part.old.end--;
            part.now.end--;
        } else {
            break;
        }
    }
    return part;
}

// `depth` is how many more times the part may be cut at its unique items.
static void align_part(Aligner *aligner, Hunk part, int depth) {
    part = without_shared_ends(aligner, part);
    if (depth > 0 && stretch_length(part.old) > 0 && stretch_length(part.now) > 0) {
        PairList anchors = longest_rising(aligner->arena, unique_pairs(aligner, part));
        for (size_t i = 0; i < anchors.count; i++) {
            align_part(aligner, take_before(&part, anchors.items[i]), depth - 1);
        }
        align_part(aligner, part, anchors.count > 0 ? depth - 1 : 0);
        return;
    }
    PairList pairs = best_pairs(aligner, part);
    for (size_t i = 0; i < pairs.count; i++) {
        add_hunk(aligner, take_before(&part, pairs.items[i]));
    }
    add_hunk(aligner, part);
}

static Aligner align(Arena *arena, StrList old, StrList now, int depth) {
    Aligner aligner = {arena, old.items, now.items};
    align_part(&aligner, (Hunk){{0, old.count}, {0, now.count}}, depth);
    return aligner;
}

HunkList align_words(Arena *arena, StrList old, StrList now) {
    return align(arena, old, now, 0).hunks;
}

// As many lines as there were are taken to stand for them one by one.
static void add_line_by_line(Aligner *aligner, Hunk hunk) {
    while (stretch_length(hunk.old) > 0 && stretch_length(hunk.old) == stretch_length(hunk.now)) {
        size_t old = hunk.old.start++;
        size_t now = hunk.now.start++;
        add_hunk(aligner, (Hunk){{old, old + 1}, {now, now + 1}});
    }
    add_hunk(aligner, hunk);
}

static void add_rewordings(Aligner *aligner, Hunk hunk) {
    size_t removed = stretch_length(hunk.old);
    size_t count = removed + stretch_length(hunk.now);
    aligner->sketched = hunk;
    aligner->sketches = ARENA_ARRAY(aligner->arena, Sketch, count);
    for (size_t i = 0; i < count; i++) {
        aligner->sketches[i] = sketch(i < removed ? aligner->old[hunk.old.start + i]
                                                  : aligner->now[hunk.now.start + i - removed]);
    }
    PairList pairs = best_pairs(aligner, hunk);
    for (size_t i = 0; i < pairs.count; i++) {
        Pair pair = pairs.items[i];
        add_line_by_line(aligner, take_before(&hunk, pair));
        add_hunk(aligner, (Hunk){{pair.old, pair.old + 1}, {pair.now, pair.now + 1}});
    }
    add_line_by_line(aligner, hunk);
}

HunkList align_lines(Arena *arena, StrList old, StrList now) {
    Aligner aligner = align(arena, old, now, MOST_DEPTH);
    HunkList coarse = aligner.hunks;
    aligner.hunks = (HunkList){0};
    for (size_t i = 0; i < coarse.count; i++) {
        add_rewordings(&aligner, coarse.items[i]);
    }
    return aligner.hunks;
}
