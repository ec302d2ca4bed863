// Arenas: memory that is handed out piece by piece and freed all at once.
//
// An arena belongs to one thread at a time. Allocation never fails: when memory runs out the
// program says so and aborts.
#ifndef WILCO_BASE_ARENA_H
#define WILCO_BASE_ARENA_H

#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_create(void);
// An arena that is destroyed with its parent, and no sooner. Another thread may use it.
Arena *arena_create_child(Arena *parent);
// Frees the arena and everything in it. NULL is allowed.
void arena_destroy(Arena *arena);
// Frees everything in the arena, which stays usable.
void arena_reset(Arena *arena);
// Calls `release(object)` when the arena is reset or destroyed, latest first. This ties the life
// of something that another library allocated to the arena's.
void arena_defer(Arena *arena, void (*release)(void *object), void *object);
// The bytes that the arena has taken from the system.
size_t arena_size(const Arena *arena);

// Zeroed memory for `count` items, aligned for any type of their size, and to at least 8 bytes.
// Never NULL, even for no items.
void *arena_allocate(Arena *arena, size_t count, size_t item_size);
void *arena_copy(Arena *arena, const void *data, size_t size);
// Returns an array that has room for `needed` items and starts with the contents of `items`,
// which may be NULL. Updates `capacity`.
void *arena_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size);

_Noreturn void arena_out_of_memory(void);

#define ARENA_NEW(arena, Type) ((Type *)arena_allocate((arena), 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate((arena), (count), sizeof(Type)))

// A hint that this memory will soon be read. The address need not be valid.
#if defined(__GNUC__)
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

// The length of an array whose size the compiler knows.
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// A growable list in an arena; zeroed, it is empty. Growing moves the items, so hold indexes, or
// make it a list of pointers. The macros evaluate `list` more than once.
//
//     typedef LIST(Rule *) RuleList;
//     RuleList rules = {0};
//     LIST_PUSH(arena, &rules, rule);
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

#define LIST_RESERVE(arena, list, needed)                                                          \
    ((needed) > (list)->capacity                                                                   \
         ? (void)((list)->items = arena_grow((arena), (list)->items, &(list)->capacity, (needed),  \
                                             sizeof *(list)->items))                               \
         : (void)0)

// The value may be a compound literal. Computing it must not push to the same list.
#define LIST_PUSH(arena, list, ...)                                                                \
    (LIST_RESERVE(arena, list, (list)->count + 1), (list)->items[(list)->count] = (__VA_ARGS__),   \
     (void)(list)->count++)

#define LIST_LAST(list) ((list)->items[(list)->count - 1])

// Sorts with a qsort comparison. Unlike qsort it is stable, and accepts an empty list.
#define LIST_SORT(list, compare)                                                                   \
    arena_sort((list)->items, (list)->count, sizeof *(list)->items, (compare))
void arena_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *));

#endif
