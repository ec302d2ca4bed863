// Hash maps: entries in a plain array, found through an index with linear probing.
#include "base/map.h"

#include <string.h>

typedef struct MapSlot {
    uint32_t hash;
    uint32_t entry; // The entry's index plus one; zero in an empty slot.
} MapSlot;

static uint64_t mix(uint64_t value) {
    value = (value ^ (value >> 32)) * 0x9E3779B97F4A7C15U;
    value = (value ^ (value >> 29)) * 0xBF58476D1CE4E5B9U;
    return value ^ (value >> 32);
}

// Takes eight bytes at a time, so unlike str_hash it depends on the platform's byte order.
static uint32_t hash_text(Str text) {
    uint64_t hash = text.length;
    size_t offset = 0;
    for (; text.length >= 8 && offset < text.length; offset += 8) {
        uint64_t word = 0;
        memcpy(&word, text.data + (offset + 8 < text.length ? offset : text.length - 8), 8);
        hash = mix(hash ^ word);
    }
    for (; offset < text.length; offset++) {
        hash = (hash << 8 | hash >> 56) ^ (unsigned char)text.data[offset];
    }
    return (uint32_t)mix(hash);
}

static void index_place(MapIndex *index, MapSlot slot) {
    size_t position = slot.hash & (index->size - 1);
    while (index->slots[position].entry != 0) {
        position = (position + 1) & (index->size - 1);
    }
    index->slots[position] = slot;
}

// Keeps at least half of the slots empty when there are `count` entries.
static void index_reserve(MapIndex *index, Arena *arena, size_t count) {
    if (count * 2 <= index->size) {
        return;
    }
    MapIndex old = *index;
    index->size = 8;
    while (count * 2 > index->size) {
        index->size *= 2;
    }
    index->slots = ARENA_ARRAY(arena, MapSlot, index->size);
    for (size_t i = 0; i < old.size; i++) {
        if (old.slots[i].entry != 0) {
            index_place(index, old.slots[i]);
        }
    }
}

// Records the newest of `count` entries.
static void index_add(MapIndex *index, Arena *arena, uint32_t hash, size_t count) {
    index_reserve(index, arena, count);
    index_place(index, (MapSlot){hash, (uint32_t)count});
}

// The next entry with this hash, plus one, or zero if there are no more. `step` starts at zero.
static size_t index_next(const MapIndex *index, uint32_t hash, size_t *step) {
    while (index->size > 0) {
        MapSlot slot = index->slots[(hash + (*step)++) & (index->size - 1)];
        if (slot.entry == 0 || slot.hash == hash) {
            return slot.entry;
        }
    }
    return 0;
}

static MapEntry *find_hashed(const Map *map, Str key, uint32_t hash) {
    size_t step = 0;
    for (size_t entry = 0; (entry = index_next(&map->index, hash, &step)) != 0;) {
        if (str_equal(map->entries[entry - 1].key, key)) {
            return &map->entries[entry - 1];
        }
    }
    return NULL;
}

MapEntry *map_find(const Map *map, Str key) {
    return find_hashed(map, key, hash_text(key));
}

MapEntry *map_insert(Map *map, Str key, bool *added) {
    uint32_t hash = hash_text(key);
    MapEntry *entry = find_hashed(map, key, hash);
    if (added) {
        *added = !entry;
    }
    if (!entry) {
        map->entries =
            arena_grow(map->arena, map->entries, &map->capacity, map->count + 1, sizeof *entry);
        entry = &map->entries[map->count++];
        entry->key = key;
        index_add(&map->index, map->arena, hash, map->count);
    }
    return entry;
}

Map map_copy(Arena *arena, const Map *map) {
    return (Map){.arena = arena,
                 .entries = arena_copy(arena, map->entries, map->count * sizeof(MapEntry)),
                 .count = map->count,
                 .capacity = map->count,
                 .index = {arena_copy(arena, map->index.slots, map->index.size * sizeof(MapSlot)),
                           map->index.size}};
}

void map_prefetch(const Map *map, Str key) {
    if (map->index.size > 0) {
        PREFETCH(&map->index.slots[hash_text(key) & (map->index.size - 1)]);
    }
}

void map_reserve(Map *map, size_t count) {
    map->entries = arena_grow(map->arena, map->entries, &map->capacity, count, sizeof(MapEntry));
    index_reserve(&map->index, map->arena, count);
}

void *map_get(const Map *map, Str key) {
    const MapEntry *entry = map_find(map, key);
    return entry ? entry->value : NULL;
}

enum { BATCH_SIZE = 32 };

// Each pass asks for the memory that the next will read: slots, then entries, then their keys.
static void get_batch(const Map *map, const Str *keys, size_t count, void **values) {
    uint32_t hashes[BATCH_SIZE];
    const MapEntry *likely[BATCH_SIZE];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_text(keys[i]);
        PREFETCH(&map->index.slots[hashes[i] & (map->index.size - 1)]);
    }
    for (size_t i = 0; i < count; i++) {
        size_t entry = index_next(&map->index, hashes[i], &(size_t){0});
        likely[i] = &map->entries[entry > 0 ? entry - 1 : 0];
        PREFETCH(likely[i]);
    }
    for (size_t i = 0; i < count; i++) {
        PREFETCH(likely[i]->key.data);
    }
    for (size_t i = 0; i < count; i++) {
        const MapEntry *entry = find_hashed(map, keys[i], hashes[i]);
        values[i] = entry ? entry->value : NULL;
    }
}

void map_get_all(const Map *map, const Str *keys, size_t count, void **values) {
    for (size_t i = 0; i < count && map->count == 0; i++) {
        values[i] = NULL;
    }
    for (size_t i = 0; i < count && map->count > 0; i += BATCH_SIZE) {
        get_batch(map, keys + i, count - i < BATCH_SIZE ? count - i : BATCH_SIZE, values + i);
    }
}

void map_put(Map *map, Str key, const void *value) {
    map_insert(map, key, NULL)->value = (void *)value;
}

IntMapEntry *int_map_find(const IntMap *map, uint64_t key) {
    uint32_t hash = (uint32_t)mix(key);
    size_t step = 0;
    for (size_t entry = 0; (entry = index_next(&map->index, hash, &step)) != 0;) {
        if (map->entries[entry - 1].key == key) {
            return &map->entries[entry - 1];
        }
    }
    return NULL;
}

IntMapEntry *int_map_insert(IntMap *map, uint64_t key, bool *added) {
    IntMapEntry *entry = int_map_find(map, key);
    if (added) {
        *added = !entry;
    }
    if (!entry) {
        map->entries =
            arena_grow(map->arena, map->entries, &map->capacity, map->count + 1, sizeof *entry);
        entry = &map->entries[map->count++];
        entry->key = key;
        index_add(&map->index, map->arena, (uint32_t)mix(key), map->count);
    }
    return entry;
}

void *int_map_get(const IntMap *map, uint64_t key) {
    const IntMapEntry *entry = int_map_find(map, key);
    return entry ? entry->value : NULL;
}

void int_map_put(IntMap *map, uint64_t key, const void *value) {
    int_map_insert(map, key, NULL)->value = (void *)value;
}
