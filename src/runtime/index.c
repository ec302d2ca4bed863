// Searches the rule index.
#include "runtime/index.h"
#include "runtime/pack.h"

#ifdef __GNUC__
#define INDEX_PREFETCH(address) __builtin_prefetch(address)
#else
#define INDEX_PREFETCH(address) ((void)0)
#endif

static inline double index_value(const IndexSearch *search, uint32_t subject) {
    double value = search->bases[subject & INDEX_BASE_MASK][subject >> INDEX_PLACE_SHIFT];
    if ((subject & INDEX_BY_WORDS) && value >= 0 && value < search->pack->counts[TABLE_TEXTS]) {
        return search->pack->texts[(uint32_t)value].plain;
    }
    return value;
}

static inline uint32_t index_span(const IndexSearch *search, const RuleIndex *index,
                                  const IndexColumn *column) {
    const double *constants = index->constants + column->constants;
    double value = index_value(search, column->subject);
    uint32_t rank = index_rank(constants, column->count, value);
    return 2 * rank + (constants[rank] == value);
}

void index_start(IndexSearch *search, const wilco_pack *pack, uint32_t event) {
    const RuleIndex *index = &pack->index;
    search->pack = pack;
    const IndexBucket *bucket = &index->buckets[event];
    while (bucket->is_split) {
        uint32_t span = index_span(search, index, &index->columns[bucket->columns]);
        bucket = &index->buckets[bucket->first + (span % 2 ? span / 2 + 1 : 0)];
    }
    INDEX_PREFETCH(index->entries + bucket->first);
    INDEX_PREFETCH(index->checks + bucket->checks);
    search->checks = index->checks;
    search->entries = index->entries + bucket->first;
    search->count = bucket->count;
    search->tried = 0;
    search->alive = 0;
    search->column_count = bucket->column_count;
    size_t words = (bucket->count + 63) / 64;
    for (uint32_t i = 0; i < bucket->column_count; i++) {
        const IndexColumn *column = &index->columns[bucket->columns + i];
        search->masks[i] = index->masks + column->masks + index_span(search, index, column) * words;
    }
}

static uint64_t index_try_columns(const IndexSearch *search) {
    uint32_t left = search->count - search->tried;
    uint64_t alive = left < 64 ? ((uint64_t)1 << left) - 1 : UINT64_MAX;
    for (uint32_t i = 0; i < search->column_count; i++) {
        alive &= search->masks[i][search->tried / 64];
    }
    return alive;
}

static bool index_try_checks(const IndexSearch *search, const IndexEntry *entry) {
    const IndexCheck *check = search->checks + entry->checks;
    for (const IndexCheck *end = check + entry->check_count; check < end; check++) {
        double value = index_value(search, check->subject);
        if (!(check->accepts >> ((value >= check->constant) + (value > check->constant)) & 1)) {
            return false;
        }
    }
    return true;
}

static uint32_t index_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t bit = 0;
    for (uint32_t width = 32; width > 0; width /= 2) {
        bit += bits >> bit & (((uint64_t)1 << width) - 1) ? 0 : width;
    }
    return bit;
#endif
}

const IndexEntry *index_next(IndexSearch *search, double least) {
    for (;;) {
        while (search->alive) {
            const IndexEntry *entry =
                &search->entries[search->tried - 64 + index_lowest_bit(search->alive)];
            if (entry->score < least) {
                return NULL;
            }
            search->alive &= search->alive - 1;
            if (index_try_checks(search, entry)) {
                return entry;
            }
        }
        if (search->tried >= search->count || search->entries[search->tried].score < least) {
            return NULL;
        }
        search->alive = index_try_columns(search);
        search->tried += 64;
    }
}
