// Arenas as chains of blocks, each larger than the last.
#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Under AddressSanitizer the gaps between allocations are poisoned, so that it sees an overrun
// inside a block.
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_POISONS
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(ARENA_POISONS)
#include <sanitizer/asan_interface.h>
enum { GAP_SIZE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
enum { GAP_SIZE = 0 };
#endif

enum {
    ALIGNMENT = alignof(max_align_t),
    FIRST_BLOCK_SIZE = 4 << 10,
    LARGEST_BLOCK_SIZE = 1 << 20,
    // From this size an allocation has a block to itself.
    LARGE_SIZE = 64 << 10,
};

typedef struct Block {
    struct Block *next;
    alignas(max_align_t) char bytes[];
} Block;

typedef struct Deferred {
    struct Deferred *next;
    void (*release)(void *object);
    void *object;
} Deferred;

struct Arena {
    Block *blocks;
    char *free_start;
    size_t free_size;
    size_t total_size;
    Deferred *deferred;
};

_Noreturn void arena_out_of_memory(void) {
    fputs("wilco: out of memory\n", stderr);
    abort();
}

Arena *arena_create(void) {
    Arena *arena = calloc(1, sizeof *arena);
    if (!arena) {
        arena_out_of_memory();
    }
    return arena;
}

void arena_reset(Arena *arena) {
    for (Deferred *deferred = arena->deferred; deferred; deferred = deferred->next) {
        deferred->release(deferred->object);
    }
    for (Block *block = arena->blocks; block;) {
        Block *next = block->next;
        free(block);
        block = next;
    }
    *arena = (Arena){0};
}

void arena_destroy(Arena *arena) {
    if (arena) {
        arena_reset(arena);
        free(arena);
    }
}

void arena_defer(Arena *arena, void (*release)(void *object), void *object) {
    Deferred *deferred = ARENA_NEW(arena, Deferred);
    *deferred = (Deferred){arena->deferred, release, object};
    arena->deferred = deferred;
}

static void destroy_child(void *child) {
    arena_destroy(child);
}

Arena *arena_create_child(Arena *parent) {
    Arena *child = arena_create();
    arena_defer(parent, destroy_child, child);
    return child;
}

size_t arena_size(const Arena *arena) {
    return arena->total_size;
}

static char *add_block(Arena *arena, size_t size) {
    Block *block = calloc(1, sizeof(Block) + size);
    if (!block) {
        arena_out_of_memory();
    }
    block->next = arena->blocks;
    arena->blocks = block;
    arena->total_size += size;
    return block->bytes;
}

static size_t checked_size(size_t count, size_t item_size) {
    if (item_size != 0 && count > SIZE_MAX / 4 / item_size) {
        arena_out_of_memory();
    }
    return count * item_size;
}

void *arena_allocate(Arena *arena, size_t count, size_t item_size) {
    size_t size = checked_size(count, item_size);
    if (size >= LARGE_SIZE) {
        return add_block(arena, size);
    }
    size_t padded = ((size ? size : 1) + GAP_SIZE + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (padded > arena->free_size) {
        size_t wanted = FIRST_BLOCK_SIZE + arena->total_size + padded;
        arena->free_size = wanted < LARGEST_BLOCK_SIZE ? wanted : LARGEST_BLOCK_SIZE;
        arena->free_start = add_block(arena, arena->free_size);
        ASAN_POISON_MEMORY_REGION(arena->free_start, arena->free_size);
    }
    char *memory = arena->free_start;
    arena->free_start += padded;
    arena->free_size -= padded;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_allocate(arena, size, 1);
    if (size > 0) {
        memcpy(copy, data, size);
    }
    return copy;
}

void *arena_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (items && needed <= *capacity) {
        return items;
    }
    size_t larger = *capacity < 2 ? 4 : *capacity * 2;
    if (larger < needed) {
        larger = needed;
    }
    void *grown = arena_allocate(arena, larger, item_size);
    if (items) {
        memcpy(grown, items, *capacity * item_size);
    }
    *capacity = larger;
    return grown;
}

typedef struct Sorting {
    size_t item_size;
    int (*compare)(const void *, const void *);
    char *spare;
} Sorting;

static void merge_sort(const Sorting *sorting, char *items, size_t count) {
    if (count < 2) {
        return;
    }
    size_t size = sorting->item_size;
    char *right = items + count / 2 * size;
    const char *right_end = items + count * size;
    merge_sort(sorting, items, count / 2);
    merge_sort(sorting, right, count - count / 2);
    if (sorting->compare(right - size, right) <= 0) {
        return;
    }
    char *left = memcpy(sorting->spare, items, count / 2 * size);
    const char *left_end = left + count / 2 * size;
    for (char *out = items; left < left_end; out += size) {
        char **from = right < right_end && sorting->compare(left, right) > 0 ? &right : &left;
        memcpy(out, *from, size);
        *from += size;
    }
}

void arena_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *)) {
    if (count < 2) {
        return;
    }
    Sorting sorting = {item_size, compare, calloc(count / 2, item_size)};
    if (!sorting.spare) {
        arena_out_of_memory();
    }
    merge_sort(&sorting, items, count);
    free(sorting.spare);
}
