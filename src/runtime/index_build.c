// Builds the rule index: splits each event into buckets, and gathers the tables.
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

// ---- Splits ----

static bool index_make_bucket(IndexBuilder *builder, size_t row, size_t members, uint32_t count,
                              uint32_t depth);

// The part of a split that a draft belongs in, or 0 if it belongs in them all.
static uint32_t index_part_of(const IndexBuilder *builder, const IndexColumn *column,
                              uint32_t subject, uint32_t row) {
    const IndexEntry *draft = &index_drafts(builder)[row];
    const IndexTest *test = index_drafted(builder) + draft->checks;
    const double *constants = index_constants(builder) + column->constants;
    for (const IndexTest *end = test + draft->check_count; test < end; test++) {
        if (test->subject == subject && test->check.accepts == INDEX_EQUAL) {
            uint32_t rank = index_rank(constants, column->count, test->check.constant);
            return constants[rank] == test->check.constant ? rank + 1 : 0;
        }
    }
    return 0;
}

// Counts the members of each part, or if `store` is set also lists them from the part's `first`.
static void index_deal(IndexBuilder *builder, const IndexBucket *split, uint32_t subject,
                       size_t members, bool store) {
    const IndexColumn *column = &index_columns(builder)[split->columns];
    IndexBucket *parts = index_buckets(builder) + split->first;
    for (uint32_t entry = 0; entry < split->count; entry++) {
        uint32_t draft = index_members(builder)[members + entry];
        uint32_t own = index_part_of(builder, column, subject, draft);
        for (uint32_t part = own; part <= (own ? own : column->count); part++) {
            if (store) {
                index_members(builder)[parts[part].first + parts[part].count] = draft;
            }
            parts[part].count++;
        }
    }
}

static bool index_make_parts(IndexBuilder *builder, IndexBucket *split, const IndexTest *chosen,
                             size_t members, uint32_t depth) {
    IndexColumn column = index_columns(builder)[split->columns];
    size_t open_members = builder->members.count;
    split->first = (uint32_t)builder->buckets.count;
    IndexBucket *parts = index_add_buckets(builder, (size_t)column.count + 1);
    if (!parts) {
        return false;
    }
    index_deal(builder, split, chosen->subject, members, false);
    for (uint32_t part = 0; part <= column.count; part++) {
        parts[part].first = (uint32_t)builder->members.count;
        if (!index_add_members(builder, parts[part].count)) {
            return false;
        }
        parts[part].count = 0;
    }
    index_deal(builder, split, chosen->subject, members, true);
    for (uint32_t part = 0; part <= column.count; part++) {
        IndexBucket dealt = index_buckets(builder)[split->first + part];
        IndexTest *known = &builder->path[depth];
        *known = *chosen;
        known->check.accepts = part ? INDEX_EQUAL : 0;
        known->check.constant = part ? index_constants(builder)[column.constants + part - 1] : 0;
        if (!index_make_bucket(builder, split->first + part, dealt.first, dealt.count, depth + 1)) {
            return false;
        }
    }
    builder->members.count = open_members;
    return true;
}

// Starts a split if one is worth making. False only if there is no room.
static bool index_try_split(IndexBuilder *builder, IndexBucket *bucket, IndexTest *chosen) {
    float wanting = 0;
    *chosen = index_best_subject(builder, true, &wanting);
    if (wanting * 2 <= (float)bucket->count) {
        return true;
    }
    bucket->columns = (uint32_t)builder->columns.count;
    const IndexColumn *column = index_start_column(builder, chosen, true);
    if (!column) {
        return false;
    }
    float copies = ((float)bucket->count - wanting) * (float)column->count;
    bucket->is_split = column->count > 1 && copies <= (float)bucket->count * INDEX_SPLIT_GROWTH;
    if (!bucket->is_split) {
        builder->constants.count = column->constants;
        builder->columns.count--;
    }
    return true;
}

// Fills in a bucket for the `count` drafts that are listed from `members`.
static bool index_make_bucket(IndexBuilder *builder, size_t row, size_t members, uint32_t count,
                              uint32_t depth) {
    IndexBucket bucket = {0, count, 0, 0, 0, false};
    IndexTest chosen;
    bool may_split = depth < INDEX_MAX_SPLITS && count >= INDEX_LEAST_TO_SPLIT;
    if (!index_gather(builder, members, count, depth) ||
        (may_split && !index_try_split(builder, &bucket, &chosen))) {
        return false;
    }
    bool made = bucket.is_split ? index_make_parts(builder, &bucket, &chosen, members, depth)
                                : index_make_columns(builder, &bucket) &&
                                      index_make_entries(builder, &bucket, members);
    index_buckets(builder)[row] = bucket;
    return made;
}

// ---- The whole ----

static bool index_make_event(IndexBuilder *builder, uint32_t event) {
    RowList rules = pack_list(builder->pack, builder->pack->events[event].rules);
    builder->drafts.count = builder->drafted.count = builder->members.count = 0;
    uint32_t *members = index_add_members(builder, rules.count);
    for (uint32_t at = 0; members && at < rules.count; at++) {
        members[at] = at;
        if (!index_draft_rule(builder, event, rules.items[at])) {
            return false;
        }
    }
    return members && index_make_bucket(builder, event, 0, rules.count, 0);
}

static bool index_make_all(IndexBuilder *builder) {
    const wilco_pack *pack = builder->pack;
    bool made = index_find_twins(builder) &&
                index_add_buckets(builder, pack->counts[TABLE_EVENTS]) &&
                index_add_gains(builder, (size_t)pack->counts[TABLE_EXPRESSIONS] + 2) &&
                index_add_masks(builder, 0) && index_add_constants(builder, 0) &&
                index_add_columns(builder, 0) && index_add_tests(builder, 0);
    for (uint32_t event = 0; made && event < pack->counts[TABLE_EVENTS]; event++) {
        made = index_make_event(builder, event);
    }
    return made;
}

// Moves the tables into one block, with no room to spare.
static bool index_finish(const IndexBuilder *builder, RuleIndex *index) {
#define X(type, name) index->size += builder->name.count * sizeof(type);
    INDEX_TABLES(X)
#undef X
    index->memory = memory_allocate(&builder->pack->allocator, index->size);
    char *next = (char *)index->memory;
    if (!next) {
        return false;
    }
#define X(type, name)                                                                              \
    index->name =                                                                                  \
        (const type *)memcpy(next, builder->name.items, builder->name.count * sizeof(type));       \
    next += builder->name.count * sizeof(type);
    INDEX_TABLES(X)
#undef X
    return next != NULL;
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
