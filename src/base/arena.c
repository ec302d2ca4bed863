// Arenas as chains of blocks, each larger than the last.
#include "base/arena.h"

#include "base/os.h"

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
    WORD_SIZE = 8,
    FIRST_BLOCK_SIZE = 4 << 10,
    // An arena that has grown this large takes its blocks in large pages.
    GROWN_SIZE = 512 << 10,
};

typedef struct Block {
    struct Block *next;
    size_t mapped_size; // 0 if it came from calloc.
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
        if (block->mapped_size > 0) {
            os_unmap_large_pages(block, block->mapped_size);
        } else {
            free(block);
        }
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

// Adds a block of at least `*size` bytes, and sets that to how many it has. Both of its ends
// are aligned for any type.
static char *add_block(Arena *arena, size_t *size) {
    size_t whole = sizeof(Block) + (*size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    // The sanitizers know only about memory from the C library.
    bool is_mapped = GAP_SIZE == 0 && arena->total_size + *size >= GROWN_SIZE;
    if (is_mapped) {
        whole = (whole + OS_LARGE_PAGE - 1) / OS_LARGE_PAGE * OS_LARGE_PAGE;
    } else {
        whole +=
            FIRST_BLOCK_SIZE + (arena->total_size < GROWN_SIZE ? arena->total_size : GROWN_SIZE);
    }
    Block *block = is_mapped ? os_map_large_pages(whole) : calloc(1, whole);
    if (!block) {
        arena_out_of_memory();
    }
    block->next = arena->blocks;
    block->mapped_size = is_mapped ? whole : 0;
    arena->blocks = block;
    *size = whole - sizeof(Block);
    arena->total_size += *size;
    ASAN_POISON_MEMORY_REGION(block->bytes, *size);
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
    size_t padded = ((size ? size : 1) + GAP_SIZE + WORD_SIZE - 1) / WORD_SIZE * WORD_SIZE;
    // A type's size is a multiple of its alignment, so most sizes cannot need the strictest.
    size_t skipped = size % ALIGNMENT == 0 ? arena->free_size % ALIGNMENT : 0;
    if (skipped > 0) {
        arena->free_start += skipped;
        arena->free_size -= skipped;
    }
    char *memory = arena->free_start;
    size_t room = arena->free_size;
    if (padded > room) {
        room = padded;
        memory = add_block(arena, &room);
    }
    // After a new block, go on in whichever has more room left.
    if (memory == arena->free_start || room - padded > arena->free_size) {
        arena->free_start = memory + padded;
        arena->free_size = room - padded;
    }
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
