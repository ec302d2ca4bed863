// The rule index: finds the rules of an event whose tests hold, without trying them all.
//
// Most terms compare one value with a constant. For those the index has three devices:
//
//   splits   Where most rules want a value to equal something (`from Abel`), the value is hashed to
//            a smaller bucket of rules.
//   tests    Each distinct comparison is stored once, as a range of bits. A rule lists its own,
//            the likeliest to fail first.
//   sleep    A rule that fails on a fact sleeps until that fact changes, and a bit for each rule of
//            a bucket says which are awake. Facts change far less often than they are read, so a
//            search mostly tries two or three rules, however many there are.
//
// The tables are built when a pack is opened, and never change. Who sleeps is up to each world; it
// follows from the facts, so it is never saved.
#ifndef WILCO_RUNTIME_INDEX_H
#define WILCO_RUNTIME_INDEX_H

#include "runtime/format.h"

// ---- In a pack ----

// What a test reads is a place in one of these arrays of values.
typedef enum IndexBase {
    INDEX_WORLD,  // The world's slots.
    INDEX_SENDER, // Its fields, by row.
    INDEX_TARGET, // Likewise.
    INDEX_EVENT,  // The sender, the target, then the arguments.
    INDEX_BASES
} IndexBase;

enum { INDEX_EVENT_SENDER, INDEX_EVENT_TARGET, INDEX_EVENT_ARGUMENTS };

// Taken as integers that wrap round, the bits of doubles run from 0 up to infinity, and then from
// -0 down to its negative. No value is -0, so the numbers that pass any comparison are one stretch
// of that circle: from `low` to `low + span`. Test 0 always holds.
typedef struct IndexTest {
    uint64_t low, span;
    uint32_t base, place;
} IndexTest;

enum { INDEX_WIDTH = 8 };

// A rule with its strictest tests. Any others go on in a row of `extras`.
typedef struct IndexEntry {
    uint16_t tests[INDEX_WIDTH];
    uint32_t extra;
    uint32_t end; // In its bucket: the first entry with a lower score.
    uint32_t rule;
    unsigned cast : 30;
    unsigned settled : 1; // The index tries its `from`, its `to` and all of its terms.
    unsigned simple : 1;  // It has no roles, and is never spent.
} IndexEntry;

// The high word of a NaN, which no value is.
#define INDEX_NO_KEY UINT32_MAX

// Bucket N is the whole of event N. The parts of one that is split are a hash table of buckets,
// followed by one for any other value.
typedef struct IndexBucket {
    uint32_t key;       // Of a part: the high word of its value, whose low word is 0.
    uint32_t first;     // Its first entry, or its first part.
    uint32_t count;     // Of entries. For a split, the number that hashes a key.
    unsigned row : 24;  // Its first dormitory, or 0 if it is small. For a split, a test to read by.
    unsigned bits : 5;  // 0 unless it is split, into a table of 2^bits parts.
    unsigned wings : 3; // It has 2^wings runs of dormitories, which senders share out by row.
} IndexBucket;

// X(row type, name), with the longest rows first, so that no entry straddles a cache line.
#define INDEX_TABLES(X)                                                                            \
    X(IndexEntry, entries)                                                                         \
    X(IndexEntry, extras)                                                                          \
    X(IndexBucket, buckets)                                                                        \
    X(IndexTest, tests)

typedef struct RuleIndex {
#define X(type, name) const type *name;
    INDEX_TABLES(X)
#undef X
    uint32_t dormitories; // That a world needs.
    void *memory;         // NULL if there is no index.
    size_t size;
} RuleIndex;

// A pack that would need an index out of all proportion to its size gets none. False if the
// allocator fails.
bool index_build(RuleIndex *index, const wilco_pack *pack);

static inline uint32_t index_hash(const IndexBucket *split, uint32_t key) {
    return key * split->count >> (32 - split->bits);
}

// ---- In a world ----

// Has a bed for each of 64 entries of a bucket. Nobody sleeps in dormitory 0.
typedef struct Dormitory {
    uint64_t asleep;
    uint64_t personal;     // Those in the list of a sender's fact, even if they have been woken.
    uint32_t sender_slots; // In a bucket's first: those of its last search.
} Dormitory;

// A link in a list of sleepers. The first of each list is in a world's `sleepers`.
typedef struct Bed {
    uint32_t next;
    uint32_t previous; // A bed, or BED_FIRST plus the list.
} Bed;

#define BED_FIRST 0x80000000U

typedef struct IndexSearch {
    const double *bases[INDEX_BASES];
    double event[INDEX_EVENT_ARGUMENTS + PACK_MAX_PARAMETERS];
    uint32_t sender_slots; // The first.
    uint32_t sender;
    const IndexBucket *bucket;
    uint32_t next; // In the bucket: the first entry that has not been looked at.
} IndexSearch;

#endif
