// Searches the rule index, and puts the rules that fail to sleep.
#include "runtime/machine.h"

// ---- Sleep ----

// The list of those who wait for a slot to take one value, given by its bits. Lists are shared by
// hash, so some wake for nothing. A flag has no other value to take, so the slot's own list serves.
static inline uint32_t index_list(const State *state, uint32_t slot, uint64_t value) {
    uint32_t hashed = state->sizes.beds;
    if (value <= number_to_bits(1)) {
        return hashed + slot;
    }
    return (uint32_t)(((value + slot) * 0x9e3779b97f4a7c15U >> 32) * hashed >> 32);
}

// Until the test could come out otherwise.
static void index_sleep(State *state, const IndexSearch *search, uint32_t bed,
                        const IndexTest *test) {
    Dormitory *dormitory = &state->dormitories[bed / 64];
    uint64_t bit = (uint64_t)1 << bed % 64;
    Bed *own = &state->beds[bed];
    if (dormitory->personal & bit) {
        *(own->previous & BED_FIRST ? &state->sleepers[own->previous - BED_FIRST]
                                    : &state->beds[own->previous].next) = own->next;
        state->beds[own->next].previous = own->previous;
        dormitory->personal &= ~bit;
    }
    uint32_t slot = test->place + (test->base == INDEX_SENDER ? search->sender_slots : 0);
    uint32_t list = index_list(state, slot, test->span ? 0 : test->low);
    own->next = state->sleepers[list];
    own->previous = BED_FIRST + list;
    state->beds[own->next].previous = state->sleepers[list] = bed;
    dormitory->asleep |= bit;
    dormitory->personal |= test->base == INDEX_SENDER ? bit : 0;
}

static inline void index_wake_list(State *state, uint32_t list) {
    for (uint32_t bed = state->sleepers[list]; bed; bed = state->beds[bed].next) {
        uint64_t others = ~((uint64_t)1 << bed % 64);
        state->dormitories[bed / 64].asleep &= others;
        state->dormitories[bed / 64].personal &= others;
    }
    state->sleepers[list] = 0;
}

void index_wake_sleepers(State *state, uint32_t slot) {
    uint32_t any = index_list(state, slot, 0);
    uint32_t exact = index_list(state, slot, number_to_bits(state->values[slot]));
    if (state->sleepers[any] | state->sleepers[exact]) {
        index_wake_list(state, any);
        index_wake_list(state, exact);
    }
}

// ---- Searching ----

static inline uint64_t index_read(const IndexSearch *search, const IndexTest *test) {
    return number_to_bits(search->bases[test->base][test->place]);
}

static inline const IndexBucket *index_part(const RuleIndex *index, const IndexBucket *split,
                                            uint64_t value) {
    const IndexBucket *parts = index->buckets + split->first;
    uint32_t last = (1U << split->bits) - 1;
    for (uint32_t at = index_hash(split, (uint32_t)(value >> 32));; at = (at + 1) & last) {
        if ((uint64_t)parts[at].key << 32 == value) {
            return &parts[at];
        }
        if (parts[at].key == INDEX_NO_KEY) {
            return &parts[last + 1];
        }
    }
}

void index_start(const World *world, const Occasion *occasion, IndexSearch *search) {
    const RuleIndex *index = &world->pack->index;
    const Scope *scope = &occasion->scope;
    const double *values = world->state.values;
    search->event[INDEX_EVENT_SENDER] = search->sender = scope->sender;
    search->event[INDEX_EVENT_TARGET] = scope->target;
    for (uint32_t at = 0; at < occasion->argument_count; at++) {
        search->event[INDEX_EVENT_ARGUMENTS + at] = number_tidy(occasion->locals[at].value);
    }
    search->sender_slots = field_slot(world, scope->sender, 0);
    search->bases[INDEX_WORLD] = values;
    search->bases[INDEX_SENDER] = values + search->sender_slots;
    search->bases[INDEX_TARGET] = values + field_slot(world, scope->target, 0);
    search->bases[INDEX_EVENT] = search->event;
    const IndexBucket *bucket = &index->buckets[occasion->event];
    while (bucket->bits) {
        bucket = index_part(index, bucket, index_read(search, &index->tests[bucket->row]));
    }
    MEMORY_PREFETCH(index->entries + bucket->first);
    search->bucket = bucket;
    search->next = 0;
}

// The first test that fails, or NULL.
static inline const IndexTest *index_try(const RuleIndex *index, const IndexSearch *search,
                                         const IndexEntry *entry) {
    for (;; entry = &index->extras[entry->extra]) {
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#pragma GCC unroll 8
#endif
        for (int at = 0; at < INDEX_WIDTH; at++) {
            const IndexTest *test = &index->tests[entry->tests[at]];
            if (index_read(search, test) - test->low > test->span) {
                return test;
            }
        }
        if (!entry->extra) {
            return NULL;
        }
    }
}

// Wakes those who sleep on the last sender's facts, if this is another. Returns the last base that
// is worth sleeping on: where senders take turns, theirs is not.
static inline uint32_t index_greet(Dormitory *dormitories, const IndexSearch *search) {
    if (dormitories->sender_slots == search->sender_slots) {
        return INDEX_SENDER;
    }
    dormitories->sender_slots = search->sender_slots;
    for (uint32_t at = 0; at * 64 < search->bucket->count; at++) {
        dormitories[at].asleep &= ~dormitories[at].personal;
    }
    return INDEX_WORLD;
}

uint32_t index_next(World *world, IndexSearch *search, uint32_t *found) {
    const RuleIndex *index = &world->pack->index;
    const IndexBucket *bucket = search->bucket;
    const IndexEntry *entries = index->entries + bucket->first;
    uint32_t wing = search->sender & ((1U << bucket->wings) - 1);
    uint32_t row = bucket->row + wing * ((bucket->count + 63) / 64);
    Dormitory *dormitories = world->state.dormitories + row;
    uint32_t sleepless = bucket->row ? index_greet(dormitories, search) + 1 : 0;
    uint32_t count = 0;
    uint32_t end = bucket->count;
    uint32_t first = search->next / 64 * 64;
    const Dormitory *dormitory = dormitories + first / 64;
    for (uint64_t skipped = ~(UINT64_MAX << search->next % 64); first < end;
         first += 64, dormitory++, skipped = 0) {
        while (dormitory->asleep == UINT64_MAX && first + 64 < end) {
            first += 64;
            dormitory++;
            skipped = 0;
        }
        uint64_t awake = ~(dormitory->asleep | skipped);
        for (uint32_t at; awake && (at = first + bits_lowest(awake)) < end; awake &= awake - 1) {
            const IndexTest *failed = index_try(index, search, &entries[at]);
            if (!failed) {
                found[count++] = bucket->first + at;
                end = entries[at].end;
            } else if (failed->base < sleepless) {
                index_sleep(&world->state, search, row * 64 + at, failed);
            }
        }
    }
    search->next = end;
    return count;
}
