// Builds the rule index: a bucket for each event, its entries, and the tests that they share.
#include "runtime/index_builder.h"

void *index_extend(IndexBuilder *builder, IndexArray *array, size_t count, size_t size) {
    const wilco_pack *pack = builder->pack;
    uint64_t most = (uint64_t)pack->size * INDEX_BYTES_PER_BYTE;
    uint64_t needed = ((uint64_t)array->count + count) * size;
    if (needed > most || needed > INT32_MAX / 8) {
        return NULL;
    }
    if (needed >= array->capacity) {
        size_t capacity = (size_t)needed * 2 + size;
        void *items = memory_allocate(&pack->allocator, capacity);
        if (!items) {
            builder->out_of_memory = true;
            return NULL;
        }
        if (array->items) {
            memcpy(items, array->items, array->count * size);
            memory_release(&pack->allocator, array->items, array->capacity);
        }
        array->items = items;
        array->capacity = capacity;
    }
    array->count += count;
    return memset((char *)array->items + (array->count - count) * size, 0, count * size);
}

// ---- Tests ----

static bool index_same_test(const IndexTest *a, const IndexTest *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

uint16_t index_share(IndexBuilder *builder, const IndexTest *test) {
    size_t last = builder->known.count - 1;
    size_t at = (size_t)hash_mix(hash_mix(test->low) + test->span + test->place) & last;
    uint16_t *known = index_known(builder);
    while (known[at] && !index_same_test(&index_tests(builder)[known[at]], test)) {
        at = (at + 1) & last;
    }
    size_t row = builder->tests.count;
    if (!known[at] && row <= last / 2 && index_add_tests(builder, 1)) {
        index_tests(builder)[row] = *test;
        known[at] = (uint16_t)row;
    }
    return known[at];
}

bool index_is_settled(const IndexBuilder *builder, const IndexTerm *term) {
    bool settled = false;
    for (uint32_t at = 0; at < builder->depth; at++) {
        settled = settled || index_same_test(&builder->path[at], &term->test);
    }
    return settled;
}

// ---- Buckets ----

// Gives an entry the tests that its splits leave, the best to fail on first.
static bool index_fill_entry(IndexBuilder *builder, const IndexDraft *draft, IndexEntry *entry) {
    IndexEntry *filled = entry;
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < INDEX_RANKS; rank++) {
        EACH_TERM(builder, draft, term) {
            if (term->rank != rank || index_is_settled(builder, term)) {
                continue;
            }
            if (count == INDEX_WIDTH) {
                filled->extra = (uint32_t)builder->extras.count;
                filled = index_add_extras(builder, 1);
                count = 0;
            }
            if (!filled) {
                return false;
            }
            filled->tests[count] = index_share(builder, &term->test);
            if (filled->tests[count++] == 0) {
                entry->settled = false;
            }
        }
    }
    return true;
}

// A crowd that takes turns at many rules about the sender needs somewhere for each to have them
// sleep. A split on the sender, or on one of its facts, has mostly parted the crowd already.
static uint32_t index_count_wings(const IndexBuilder *builder, IndexMembers members) {
    for (const IndexTest *split = builder->path; split < builder->path + builder->depth; split++) {
        if (split->base == INDEX_SENDER ||
            (split->base == INDEX_EVENT && split->place == INDEX_EVENT_SENDER)) {
            return 0;
        }
    }
    uint32_t personal = 0;
    for (uint32_t at = 0; at < members.count; at++) {
        EACH_TERM(builder, index_member(builder, members.first + at), term) {
            personal += term->test.base == INDEX_SENDER;
        }
    }
    uint32_t wings = personal >= INDEX_LEAST_FOR_WINGS ? INDEX_MAX_WING_BITS : 0;
    while (wings > 0 && members.count > (uint32_t)INDEX_MAX_WING_BEDS >> wings) {
        wings--;
    }
    return wings;
}

static bool index_make_entries(IndexBuilder *builder, IndexMembers members, IndexBucket *bucket) {
    const PackRule *rules = builder->pack->rules;
    bucket->first = (uint32_t)builder->entries.count;
    bucket->count = members.count;
    if (members.count >= INDEX_LEAST_TO_SLEEP) {
        bucket->row = builder->dormitories & 0xffffff;
        bucket->wings = index_count_wings(builder, members) & 7;
        builder->dormitories += (members.count + 63) / 64 << bucket->wings;
    }
    IndexEntry *entries = index_add_entries(builder, members.count);
    for (uint32_t at = members.count, end = at; entries && at-- > 0;) {
        const IndexDraft *draft = index_member(builder, members.first + at);
        entries[at] = draft->entry;
        if (at + 1 < end &&
            pack_score(&rules[entries[at + 1].rule]) < pack_score(&rules[entries[at].rule])) {
            end = at + 1;
        }
        entries[at].end = end;
        if (!index_fill_entry(builder, draft, &entries[at])) {
            return false;
        }
    }
    return entries != NULL;
}

bool index_make_bucket(IndexBuilder *builder, IndexMembers members, IndexBucket *bucket) {
    memset(bucket, 0, sizeof *bucket);
    if (builder->depth < INDEX_MAX_SPLITS && members.count >= INDEX_LEAST_TO_SPLIT &&
        !index_try_split(builder, members, bucket)) {
        return false;
    }
    return bucket->bits || index_make_entries(builder, members, bucket);
}

// ---- The whole ----

static bool index_make_event(IndexBuilder *builder, uint32_t event) {
    RowList rules = pack_list(builder->pack, builder->pack->events[event].rules);
    builder->drafts.count = builder->terms.count = builder->members.count = 0;
    uint64_t *listed = index_add_members(builder, rules.count);
    for (uint32_t at = 0; listed && at < rules.count; at++) {
        listed[at] = at;
        if (!index_draft_rule(builder, event, rules.items[at])) {
            return false;
        }
    }
    IndexMembers members = {0, rules.count};
    IndexBucket bucket;
    if (!listed || !index_make_bucket(builder, members, &bucket)) {
        return false;
    }
    index_buckets(builder)[event] = bucket;
    return true;
}

static bool index_make_all(IndexBuilder *builder) {
    const wilco_pack *pack = builder->pack;
    // Half of this is the most tests that there can be. Terms past that are left to `evaluate`.
    size_t known = 16;
    while (known / 4 < pack->counts[TABLE_EXPRESSIONS] && known / 2 <= UINT16_MAX) {
        known *= 2;
    }
    bool made = index_find_twins(builder) && index_add_known(builder, known) &&
                index_add_votes(builder, (size_t)pack->counts[TABLE_EXPRESSIONS] + 2) &&
                index_add_buckets(builder, pack->counts[TABLE_EVENTS]) &&
                index_add_extras(builder, 1) && index_add_tests(builder, 1);
    if (made) {
        index_tests(builder)->span = UINT64_MAX;
    }
    builder->dormitories = 1;
    for (uint32_t event = 0; made && event < pack->counts[TABLE_EVENTS]; event++) {
        made = index_make_event(builder, event);
    }
    return made && !builder->out_of_memory;
}

static const void *index_move(char **next, const IndexArray *array, size_t size) {
    const void *moved = memcpy(*next, array->items, array->count * size);
    *next += array->count * size;
    return moved;
}

// Moves the tables into one block, with no room to spare.
static bool index_finish(const IndexBuilder *builder, RuleIndex *index) {
    enum { CACHE_LINE = 64 };
    index->size = CACHE_LINE;
#define X(type, name) index->size += builder->name.count * sizeof(type);
    INDEX_TABLES(X)
#undef X
    index->memory = memory_allocate(&builder->pack->allocator, index->size);
    if (!index->memory) {
        return false;
    }
    index->dormitories = builder->dormitories;
    char *next = (char *)index->memory + CACHE_LINE - (uintptr_t)index->memory % CACHE_LINE;
#define X(type, name) index->name = (const type *)index_move(&next, &builder->name, sizeof(type));
    INDEX_TABLES(X)
#undef X
    return true;
}

bool index_build(RuleIndex *index, const wilco_pack *pack) {
    IndexBuilder builder;
    memset(&builder, 0, sizeof builder);
    memset(index, 0, sizeof *index);
    builder.pack = pack;
    bool enough = index_make_all(&builder) ? index_finish(&builder, index) : !builder.out_of_memory;
#define X(type, name) memory_release(&pack->allocator, builder.name.items, builder.name.capacity);
    INDEX_TABLES(X)
    INDEX_SCRATCH(X)
#undef X
    return enough;
}
