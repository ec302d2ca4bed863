// Copies a world's state out and back. Unlike a save, this allocates nothing in the world, sends no
// outputs and takes a fraction of a microsecond.
#include "analysis/explore/driver.h"

#include <stdlib.h>

typedef struct Region {
    void *memory;
    size_t size;
} Region;

enum { REGION_LIMIT = 24 };

// The counts come first, since the size of every other region follows from them.
static Region counts_of(State *state) {
    return (Region){&state->agenda_count, sizeof *state - offsetof(State, agenda_count)};
}

static Region pools_of(State *state) {
    return (Region){&state->entities_pool, offsetof(State, sizes) - offsetof(State, entities_pool)};
}

// Those of a fixed size come first, so that they line up with those of any other snapshot.
static size_t regions_of(World *world, Region regions[REGION_LIMIT]) {
    State *state = &world->state;
    uint32_t entities = state->entities_pool.used;
    size_t slots = field_slot(world, entities, 0);
    size_t count = 0;
#define ROWS(name, rows) regions[count++] = (Region){state->name, (rows) * sizeof *state->name}
    ROWS(values, slots);
    ROWS(slots, slots);
    ROWS(marks, (size_t)(marks_of(world, MARKS_ENTITY, entities) - state->marks));
    ROWS(heard, state->sizes.heard);
#define X(type, name) ROWS(name, state->name##_pool.used);
    STATE_POOLS(X)
#undef X
    ROWS(frame_locals, (size_t)state->frames_pool.used * state->local_room);
    ROWS(pending_locals, (size_t)state->pendings_pool.used * state->local_room);
    ROWS(agenda, state->agenda_count + 1);
    ROWS(timers, state->timer_count + 1);
    ROWS(text_bytes, state->text_used);
#undef ROWS
    return count;
}

static size_t words_for(size_t size) {
    return (size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

static void put(Arena *arena, Snapshot *snapshot, Region region) {
    size_t end = snapshot->count + words_for(region.size);
    LIST_RESERVE(arena, snapshot, end);
    if (region.size > 0) {
        snapshot->items[end - 1] = 0;
        memcpy(snapshot->items + snapshot->count, region.memory, region.size);
    }
    snapshot->count = end;
}

void snapshot_take(Arena *arena, Snapshot *snapshot, World *world) {
    Region regions[REGION_LIMIT];
    size_t count = regions_of(world, regions);
    snapshot->count = 0;
    put(arena, snapshot, counts_of(&world->state));
    put(arena, snapshot, pools_of(&world->state));
    put(arena, snapshot, (Region){&world->serial, sizeof world->serial});
    for (size_t i = 0; i < count; i++) {
        put(arena, snapshot, regions[i]);
    }
}

static const uint64_t *get(const uint64_t *words, Region region) {
    memcpy(region.memory, words, region.size);
    return words + words_for(region.size);
}

void snapshot_restore(const Snapshot *snapshot, World *world) {
    Region regions[REGION_LIMIT];
    const uint64_t *words = get(snapshot->items, counts_of(&world->state));
    words = get(words, pools_of(&world->state));
    words = get(words, (Region){&world->serial, sizeof world->serial});
    size_t count = regions_of(world, regions);
    for (size_t i = 0; i < count; i++) {
        words = get(words, regions[i]);
    }
    state_wake_rules(&world->state);
}

// ---- Packing ----
//
// Each word that differs is a count of the words passed over, a byte with a bit for each of its
// bytes that differs, and those bytes.

enum { LONGEST_SKIP = 255, LONGEST_PACKED_WORD = 10 };

static uint64_t base_word(const Snapshot *base, size_t index) {
    return index < base->count ? base->items[index] : 0;
}

Packed *snapshot_pack(const Snapshot *snapshot, const Snapshot *base) {
    Packed *roomy = malloc(sizeof *roomy + snapshot->count * LONGEST_PACKED_WORD);
    if (!roomy) {
        arena_out_of_memory();
    }
    uint8_t *out = roomy->bytes;
    uint8_t skipped = 0;
    for (size_t i = 0; i < snapshot->count; i++) {
        uint64_t change = snapshot->items[i] ^ base_word(base, i);
        if (!change && skipped < LONGEST_SKIP) {
            skipped++;
            continue;
        }
        *out++ = skipped;
        uint8_t *mask = out++;
        *mask = skipped = 0;
        for (unsigned bit = 1; change; change >>= 8, bit <<= 1) {
            if (change & 0xff) {
                *mask |= (uint8_t)bit;
                *out++ = (uint8_t)change;
            }
        }
    }
    roomy->count = snapshot->count;
    roomy->size = (size_t)(out - (uint8_t *)roomy);
    Packed *packed = malloc(roomy->size);
    if (!packed) {
        arena_out_of_memory();
    }
    memcpy(packed, roomy, roomy->size);
    free(roomy);
    return packed;
}

void snapshot_unpack(Arena *arena, Snapshot *snapshot, const Packed *packed, const Snapshot *base) {
    LIST_RESERVE(arena, snapshot, packed->count);
    snapshot->count = packed->count;
    for (size_t i = 0; i < packed->count; i++) {
        snapshot->items[i] = base_word(base, i);
    }
    uint64_t *word = snapshot->items;
    for (const uint8_t *in = packed->bytes; in < (const uint8_t *)packed + packed->size; word++) {
        word += *in++;
        for (unsigned mask = *in++, shift = 0; mask; mask >>= 1, shift += 8) {
            *word ^= mask & 1 ? (uint64_t)*in++ << shift : 0;
        }
    }
}
