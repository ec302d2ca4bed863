// Hash maps in an arena, keyed by string or by integer.
//
// Entries lie in `entries[0..count)` in the order they were added, so walking a map is
// deterministic. A value is a pointer or a number, as the caller chooses; do not mix the two.
//
//     Map facts = {.arena = arena};
//     map_put(&facts, fact->name, fact);
//     Fact *found = map_get(&facts, name);
#ifndef WILCO_BASE_MAP_H
#define WILCO_BASE_MAP_H

#include "base/arena.h"
#include "base/str.h"

typedef struct MapEntry {
    Str key; // Not copied: the bytes must live as long as the map.
    union {
        void *value;
        uint64_t number;
    };
} MapEntry;

// The hash table that leads to a map's entries. Private.
typedef struct MapIndex {
    struct MapSlot *slots;
    size_t size;
} MapIndex;

typedef struct Map {
    Arena *arena;
    MapEntry *entries;
    size_t count;
    size_t capacity;
    MapIndex index;
} Map;

// NULL when the key is absent.
void *map_get(const Map *map, Str key);
// The same for many keys. In a map that has outgrown the cache this is several times faster, since
// their waits for memory overlap.
void map_get_all(const Map *map, const Str *keys, size_t count, void **values);
// Adds the key, or replaces its value.
void map_put(Map *map, Str key, const void *value);
// The key's entry or NULL. An entry pointer is valid until the next key is added.
MapEntry *map_find(const Map *map, Str key);
// The key's entry, added with a zero value if it was absent. `added` may be NULL.
MapEntry *map_insert(Map *map, Str key, bool *added);
// A map with the same keys and values, which can change without changing the first.
Map map_copy(Arena *arena, const Map *map);
// A hint that this key will soon be looked for or added.
void map_prefetch(const Map *map, Str key);
// Makes room for that many keys in all, so that adding them moves nothing.
void map_reserve(Map *map, size_t count);

typedef struct IntMapEntry {
    uint64_t key; // Any value, zero included.
    union {
        void *value;
        uint64_t number;
    };
} IntMapEntry;

typedef struct IntMap {
    Arena *arena;
    IntMapEntry *entries;
    size_t count;
    size_t capacity;
    MapIndex index;
} IntMap;

void *int_map_get(const IntMap *map, uint64_t key);
void int_map_put(IntMap *map, uint64_t key, const void *value);
IntMapEntry *int_map_find(const IntMap *map, uint64_t key);
IntMapEntry *int_map_insert(IntMap *map, uint64_t key, bool *added);

#endif
