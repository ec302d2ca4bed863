// The rule index while it is being built. A function that returns false or NULL has run out of
// room.
#ifndef WILCO_RUNTIME_INDEX_BUILDER_H
#define WILCO_RUNTIME_INDEX_BUILDER_H

#include "runtime/pack.h"

enum {
    INDEX_MAX_SPLITS = 3,      // One within another.
    INDEX_LEAST_TO_SPLIT = 4,  // Rules.
    INDEX_SPLIT_GROWTH = 2,    // Rules that fit every part of a split are copied into each.
    INDEX_MAX_CONSTANTS = 32,  // In a column.
    INDEX_BYTES_PER_BYTE = 64, // Of the pack: the most that any one array may take.
};

typedef struct IndexArray {
    void *items;
    size_t count, capacity;
} IndexArray;

// A check, while the index is being built.
typedef struct IndexTest {
    IndexCheck check;
    uint32_t subject; // An expression, or one of the two rows after them for `from` and `to`.
    uint32_t entry;   // In its bucket.
} IndexTest;

// X(row type, name): what is worked on. An event's rules are drafted, as entries whose checks are
// in `drafted`. `members` lists the drafts of each bucket that is open, and `tests` the checks of
// the innermost that no split or column has taken.
#define INDEX_SCRATCH(X)                                                                           \
    X(IndexEntry, drafts)                                                                          \
    X(IndexTest, drafted)                                                                          \
    X(uint32_t, members)                                                                           \
    X(IndexTest, tests)                                                                            \
    X(float, gains)    /* By subject. All 0 between uses. */                                       \
    X(float, survival) /* By entry: its chance of getting through the columns so far. */           \
    X(bool, aliased)   /* By text: a phrase has its words. */                                      \
    X(bool, by_words)  /* By subject: it is compared with such a text. */

typedef struct IndexBuilder {
    const wilco_pack *pack;
    bool out_of_memory;
#define X(type, name) IndexArray name;
    INDEX_TABLES(X)
    INDEX_SCRATCH(X)
#undef X
    IndexTest path[INDEX_MAX_SPLITS]; // What the splits above the open bucket have established.
} IndexBuilder;

// Adds zeroed items, and returns the first. NULL if there is no room for them.
void *index_extend(IndexBuilder *builder, IndexArray *array, size_t count, size_t size);

// For each array, index_NAME(builder) gives its items and index_add_NAME(builder, count) adds some.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in parentheses.
#define X(type, name)                                                                              \
    static inline type *index_##name(const IndexBuilder *builder) {                                \
        return (type *)builder->name.items;                                                        \
    }                                                                                              \
    static inline type *index_add_##name(IndexBuilder *builder, size_t count) {                    \
        return (type *)index_extend(builder, &builder->name, count, sizeof(type));                 \
    }
INDEX_TABLES(X)
INDEX_SCRATCH(X)
#undef X
// NOLINTEND(bugprone-macro-parentheses)

// ---- index_terms.c ----

// A phrase equals the plain text of its words. Few texts have such a twin, so few subjects need
// more than their value compared.
bool index_find_twins(IndexBuilder *builder);

bool index_draft_rule(IndexBuilder *builder, uint32_t event, uint32_t row);

// ---- index_columns.c ----

// Copies the checks of a bucket's members to `tests`, but for those that its splits have settled.
bool index_gather(IndexBuilder *builder, size_t members, uint32_t count, uint32_t depth);

// A test of the subject that would turn away the most rules, and in `gain` how many. For a split,
// that is the subject that the most rules want to be equal to something.
IndexTest index_best_subject(IndexBuilder *builder, bool for_split, float *gain);

// Adds a column for the subject of `chosen`, with the constants that it is compared with.
IndexColumn *index_start_column(IndexBuilder *builder, const IndexTest *chosen, bool for_split);

// Adds columns for as long as one costs less than the rules that it would turn away.
bool index_make_columns(IndexBuilder *builder, IndexBucket *bucket);

// Gives each entry the tests that are left, the strictest first.
bool index_make_entries(IndexBuilder *builder, IndexBucket *bucket, size_t members);

#endif
