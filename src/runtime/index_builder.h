// The rule index while it is being built. A function that returns false or NULL has run out of
// room.
#ifndef WILCO_RUNTIME_INDEX_BUILDER_H
#define WILCO_RUNTIME_INDEX_BUILDER_H

#include "runtime/state.h"

enum {
    INDEX_MAX_SPLITS = 3,       // One within another.
    INDEX_LEAST_TO_SPLIT = 2,   // Rules.
    INDEX_LEAST_TO_SLEEP = 6,   // Rules.
    INDEX_LEAST_FOR_WINGS = 64, // Terms about the sender, in one bucket.
    INDEX_MAX_WING_BITS = 4,
    INDEX_MAX_WING_BEDS = 1 << 16, // In one bucket.
    INDEX_SPLIT_GROWTH = 2,        // Rules that fit every part of a split are copied into each.
    INDEX_BYTES_PER_BYTE = 64,     // Of the pack: the most that any one array may take.
    INDEX_RANKS = 6
};

typedef struct IndexArray {
    void *items;
    size_t count, capacity;
} IndexArray;

// A comparison that a rule makes.
typedef struct IndexTerm {
    IndexTest test;
    uint32_t subject; // An expression, or one of the two rows after them for `from` and `to`.
    uint8_t rank;     // Below INDEX_RANKS. The lowest are the best to fail on.
    uint8_t keys;     // If a split can take it: how many values pass, each 1 more than the last.
} IndexTerm;

// A rule of the event that is being indexed.
typedef struct IndexDraft {
    IndexEntry entry;
    uint32_t terms, term_count;
} IndexDraft;

// A plain text's twins are the phrases with its words, which compare as equal to it. The compiler
// puts them just after it, unless another phrase has come between.
enum { INDEX_SCATTERED = UINT8_MAX };

// X(row type, name): what is worked on.
#define INDEX_SCRATCH(X)                                                                           \
    X(IndexDraft, drafts)                                                                          \
    X(IndexTerm, terms)                                                                            \
    X(uint64_t, members)  /* Of each open bucket: a draft, below the key that it wants. */         \
    X(IndexBucket, parts) /* Of each open split, before they are hashed. */                        \
    X(uint32_t, votes)    /* By subject. All 0 between uses. */                                    \
    X(uint16_t, known)    /* A hash table of the tests. */                                         \
    X(uint8_t, twins)     /* By text: how many, or INDEX_SCATTERED. */

typedef struct IndexBuilder {
    const wilco_pack *pack;
    bool out_of_memory;
    uint32_t dormitories;
#define X(type, name) IndexArray name;
    INDEX_TABLES(X)
    INDEX_SCRATCH(X)
#undef X
    // What the splits above the open bucket have established, or test 0 in a part for other values.
    IndexTest path[INDEX_MAX_SPLITS];
    uint32_t depth;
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

// A run of `members`, in the event's order.
typedef struct IndexMembers {
    size_t first;
    uint32_t count;
} IndexMembers;

static inline const IndexDraft *index_member(const IndexBuilder *builder, size_t member) {
    return &index_drafts(builder)[(uint32_t)index_members(builder)[member]];
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its last argument.
#define EACH_TERM(builder, draft, term)                                                            \
    for (const IndexTerm *term = index_terms(builder) + (draft)->terms,                            \
                         *term##_end = (term) + (draft)->term_count;                               \
         (term) < term##_end; (term)++)
// NOLINTEND(bugprone-macro-parentheses)

// ---- index_terms.c ----

bool index_find_twins(IndexBuilder *builder);
bool index_draft_rule(IndexBuilder *builder, uint32_t event, uint32_t row);

// ---- index_build.c ----

// The row of a test, which is added if it is new. 0 if there is no room.
uint16_t index_share(IndexBuilder *builder, const IndexTest *test);

// Whether the splits above the open bucket have made sure of it.
bool index_is_settled(const IndexBuilder *builder, const IndexTerm *term);
bool index_make_bucket(IndexBuilder *builder, IndexMembers members, IndexBucket *bucket);

// ---- index_splits.c ----

// Leaves the bucket alone if no split is worth making.
bool index_try_split(IndexBuilder *builder, IndexMembers members, IndexBucket *bucket);

#endif
