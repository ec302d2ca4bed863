// Splits a bucket of the rule index by the value that most of its rules want to equal something.
#include "runtime/index_builder.h"

enum { INDEX_MAX_REACH = 128 }; // From a part's hash to its place.

// The term that would be settled in the most members, if that is most of them. One pass counts the
// votes, and a second puts them back to 0.
static const IndexTerm *index_elect(IndexBuilder *builder, IndexMembers members) {
    uint32_t *votes = index_votes(builder);
    uint32_t most = members.count / 2;
    const IndexTerm *best = NULL;
    for (uint32_t counting = 2; counting-- > 0;) {
        for (uint32_t at = 0; at < members.count; at++) {
            EACH_TERM(builder, index_member(builder, members.first + at), term) {
                uint32_t *own = &votes[term->subject];
                *own = counting ? *own + (term->keys && !index_is_settled(builder, term)) : 0;
                if (*own > most) {
                    most = *own;
                    best = term;
                }
            }
        }
    }
    return best;
}

// The first of a member's terms that a split on that subject can take, or NULL.
static const IndexTerm *index_wish(const IndexBuilder *builder, size_t member, uint32_t subject) {
    EACH_TERM(builder, index_member(builder, member), term) {
        if (term->subject == subject && term->keys) {
            return term;
        }
    }
    return NULL;
}

static uint32_t index_key(const IndexBuilder *builder, size_t member) {
    return (uint32_t)(index_members(builder)[member] >> 32);
}

// Shell's sort, because the C library's may allocate.
static void index_sort(uint64_t *members, uint32_t count) {
    for (uint32_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : (uint32_t)((uint64_t)gap * 5 / 11);
        for (uint32_t at = gap; at < count; at++) {
            uint64_t member = members[at];
            uint32_t place = at;
            for (; place >= gap && members[place - gap] > member; place -= gap) {
                members[place] = members[place - gap];
            }
            members[place] = member;
        }
    }
}

// A split's members, in the order of the keys that they want.
typedef struct IndexDeal {
    uint32_t subject;
    size_t first, anywhere, end; // Those from `anywhere` fit every part.
} IndexDeal;

static bool index_deal(IndexBuilder *builder, IndexMembers members, IndexDeal *deal) {
    deal->anywhere = deal->first = builder->members.count;
    deal->end = deal->first + members.count;
    uint64_t *dealt = index_add_members(builder, members.count);
    for (uint32_t at = 0; dealt && at < members.count; at++) {
        const IndexTerm *wish = index_wish(builder, members.first + at, deal->subject);
        dealt[at] = pack_join((uint32_t)index_members(builder)[members.first + at],
                              wish ? (uint32_t)(wish->test.low >> 32) : INDEX_NO_KEY);
        deal->anywhere += wish != NULL;
    }
    if (dealt) {
        index_sort(dealt, members.count);
    }
    return dealt != NULL;
}

// Past the members that want the same as this one.
static size_t index_skip(const IndexBuilder *builder, const IndexDeal *deal, size_t member) {
    size_t next = member;
    while (next < deal->anywhere && index_key(builder, next) == index_key(builder, member)) {
        next++;
    }
    return next;
}

// Makes the part for the members from `first` to `end`, and those that fit anywhere.
static bool index_make_part(IndexBuilder *builder, const IndexDeal *deal, size_t first, size_t end,
                            IndexBucket *part) {
    IndexMembers members = {builder->members.count,
                            (uint32_t)(end - first + deal->end - deal->anywhere)};
    uint64_t *merged = index_add_members(builder, members.count);
    if (!merged) {
        return false;
    }
    builder->path[builder->depth++] =
        first < end ? index_wish(builder, first, deal->subject)->test : *index_tests(builder);
    const uint64_t *dealt = index_members(builder);
    for (size_t other = deal->anywhere; first < end || other < deal->end;) {
        bool own =
            other == deal->end || (first < end && (uint32_t)dealt[first] < (uint32_t)dealt[other]);
        *merged++ = dealt[own ? first++ : other++];
    }
    bool made = index_make_bucket(builder, members, part);
    builder->members.count = members.first;
    builder->depth--;
    return made;
}

// Hashes the parts from `made` into the table after them. Returns how far the farthest had to go.
static uint32_t index_place_parts(IndexBucket *split, const IndexBucket *made, uint32_t count,
                                  IndexBucket *table) {
    uint32_t last = (1U << split->bits) - 1;
    uint32_t reach = 0;
    for (uint32_t at = 0; at <= last; at++) {
        table[at].key = INDEX_NO_KEY;
    }
    for (const IndexBucket *part = made; part < made + count; part++) {
        uint32_t hash = index_hash(split, part->key);
        uint32_t step = 0;
        while (table[(hash + step) & last].key != INDEX_NO_KEY && step <= INDEX_MAX_REACH) {
            step++;
        }
        table[(hash + step) & last] = *part;
        reach = step > reach ? step : reach;
    }
    return reach;
}

// A few tries mostly find a hash under which no two parts of a small table collide.
static bool index_make_table(IndexBuilder *builder, size_t made, IndexBucket *split) {
    uint32_t count = (uint32_t)(builder->parts.count - made - 1);
    do {
        split->bits++;
    } while (1U << split->bits < count + count / 2);
    split->first = (uint32_t)builder->buckets.count;
    IndexBucket *table = index_add_buckets(builder, ((size_t)1 << split->bits) + 1);
    const IndexBucket *parts = index_parts(builder) + made;
    if (!table) {
        return false;
    }
    uint32_t best = 0;
    uint32_t reach = UINT32_MAX;
    for (uint32_t tries = 4 + 512 / count; tries > 0 && reach > 0; tries--) {
        split->count = (uint32_t)hash_mix(tries) | 1;
        uint32_t own = index_place_parts(split, parts, count, table);
        best = own < reach ? split->count : best;
        reach = own < reach ? own : reach;
    }
    split->count = best;
    index_place_parts(split, parts, count, table);
    table[(size_t)1 << split->bits] = parts[count];
    builder->parts.count = made;
    return reach <= INDEX_MAX_REACH;
}

// A part for each key that is wanted, and last, from an empty run, the one for any other value.
static bool index_make_parts(IndexBuilder *builder, const IndexDeal *deal, IndexBucket *split) {
    size_t made = builder->parts.count;
    for (size_t first = deal->first, end; first <= deal->anywhere; first = end + (first == end)) {
        end = index_skip(builder, deal, first);
        IndexBucket part;
        if (!index_make_part(builder, deal, first, end, &part)) {
            return false;
        }
        const IndexTerm *wish = first < end ? index_wish(builder, first, deal->subject) : NULL;
        // A phrase finds the same part as its plain text.
        for (uint32_t twin = 0; twin < (wish ? wish->keys : 1U); twin++) {
            IndexBucket *copy = index_add_parts(builder, 1);
            if (!copy) {
                return false;
            }
            *copy = part;
            copy->key =
                wish ? (uint32_t)(number_to_bits(number_from_bits(wish->test.low) + twin) >> 32)
                     : 0;
        }
    }
    return index_make_table(builder, made, split);
}

bool index_try_split(IndexBuilder *builder, IndexMembers members, IndexBucket *bucket) {
    const IndexTerm *chosen = index_elect(builder, members);
    if (!chosen) {
        return true;
    }
    IndexDeal deal = {chosen->subject, 0, 0, 0};
    if (!index_deal(builder, members, &deal)) {
        return false;
    }
    uint64_t parts = 0;
    for (size_t at = deal.first; at < deal.anywhere; at = index_skip(builder, &deal, at)) {
        parts++;
    }
    // Any test of the subject will do to read it, and this one is the same for every split.
    IndexTest reader = {0, 0, chosen->test.base, chosen->test.place};
    bool made = true;
    if (parts > 1 && (deal.end - deal.anywhere) * parts <= members.count * INDEX_SPLIT_GROWTH &&
        (bucket->row = index_share(builder, &reader)) != 0) {
        made = index_make_parts(builder, &deal, bucket);
    }
    builder->members.count = deal.first;
    return made;
}
