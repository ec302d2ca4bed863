// The rule index: finds the rules of an event whose tests can hold, without trying them all.
//
// Most terms compare one value, their subject, with a constant. For those the index has three
// devices, from coarse to fine:
//
//   splits   Where nearly all rules want a subject to equal something (`from Abel`), its value
//            picks a smaller bucket of rules.
//   columns  For a subject that many rules in a bucket test, the constants cut the numbers into
//            spans, and each span has a bit for each rule that it lets through. One `and` for each
//            column then tries 64 rules.
//   checks   Whatever comparisons are left are tried for each rule that survives.
//
// It is built when a pack is opened and never changes. Setting a fact costs it nothing, and a world
// holds no part of it.
#ifndef WILCO_RUNTIME_INDEX_H
#define WILCO_RUNTIME_INDEX_H

#include "runtime/format.h"

enum { INDEX_MAX_COLUMNS = 32 };

// A subject is a place in one of these arrays of values.
typedef enum IndexBase {
    INDEX_FACTS,    // By row.
    INDEX_SENDER,   // Its fields, by row.
    INDEX_TARGET,   // Likewise.
    INDEX_ENTITIES, // Every entity's fields, end to end.
    INDEX_EVENT,    // The sender, the target, then the arguments.
    INDEX_BASES
} IndexBase;

enum { INDEX_EVENT_SENDER, INDEX_EVENT_TARGET, INDEX_EVENT_ARGUMENTS };

// A subject is stored as its base, then a flag, then its place.
enum {
    INDEX_BASE_MASK = 7,
    INDEX_BY_WORDS = 8, // It is text, and a phrase in it counts as the plain text of its words.
    INDEX_PLACE_SHIFT = 4
};

// How a value can stand to a constant.
enum { INDEX_LESS = 1, INDEX_EQUAL = 2, INDEX_MORE = 4, INDEX_ANY = 7 };

typedef struct IndexCheck {
    double constant;
    uint32_t subject;
    uint32_t accepts;
} IndexCheck;

// A subject and constants in rising order, the last of which is repeated. With n of them there are
// 2n + 1 spans: below the first, at it, between it and the second, and so on.
typedef struct IndexColumn {
    uint32_t subject;
    uint32_t constants, count;
    uint32_t masks; // For each span, a word for every 64 entries.
} IndexColumn;

typedef struct IndexEntry {
    double score;
    uint32_t rule;
    uint32_t checks;
    uint32_t cast;
    uint16_t check_count;
    bool settled; // The index tries its `from`, its `to` and all of its terms.
    bool simple;  // It has no roles, and is never spent.
} IndexEntry;

// Bucket N is the whole of event N. One that is split has a single column, without masks, and its
// `first` is a run of buckets: one for any other value, then one for each constant.
typedef struct IndexBucket {
    uint32_t first, count; // Of entries, in the event's order.
    uint32_t checks;       // Those of its first entry.
    uint32_t columns;
    uint16_t column_count;
    bool is_split;
} IndexBucket;

// X(row type, name), with the strictest alignment first.
#define INDEX_TABLES(X)                                                                            \
    X(uint64_t, masks)                                                                             \
    X(double, constants)                                                                           \
    X(IndexCheck, checks)                                                                          \
    X(IndexEntry, entries)                                                                         \
    X(IndexColumn, columns)                                                                        \
    X(IndexBucket, buckets)

typedef struct RuleIndex {
#define X(type, name) const type *name;
    INDEX_TABLES(X)
#undef X
    void *memory; // NULL if there is no index.
    size_t size;
} RuleIndex;

// A pack that would need an index out of
// all proportion to its size gets none. False if the allocator fails.
bool index_build(RuleIndex *index, const wilco_pack *pack);

// How many of the constants are less than the value.
static inline uint32_t index_rank(const double *constants, uint32_t count, double value) {
    uint32_t low = 0;
    for (; count > 1; count -= count / 2) {
        low += (uint32_t)(constants[low + count / 2] < value) * (count / 2);
    }
    return low + (constants[low] < value);
}

typedef struct IndexSearch {
    const double *bases[INDEX_BASES]; // These two are filled in by the caller.
    double event[INDEX_EVENT_ARGUMENTS + PACK_MAX_PARAMETERS];
    const wilco_pack *pack;
    const IndexCheck *checks;
    const IndexEntry *entries;
    uint32_t count;
    uint32_t tried; // Entries that the columns have been over: a multiple of 64.
    uint64_t alive; // Those of the last 64 that got through, and have not been checked.
    uint32_t column_count;
    const uint64_t *masks[INDEX_MAX_COLUMNS];
} IndexSearch;

void index_start(IndexSearch *search, const wilco_pack *pack, uint32_t event);

// The next rule, in the event's order, that passes all that the index tries. NULL once there is
// none that scores at least `least`.
const IndexEntry *index_next(IndexSearch *search, double least);

#endif
