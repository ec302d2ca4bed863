// Counts the holders of an arena.
#include "studio/live/shared.h"

static void release(void *object) {
    Shared *shared = object;
    if (atomic_fetch_sub(&shared->holders, 1) == 1) {
        arena_destroy(shared->arena);
    }
}

Shared *shared_create(Arena *holder) {
    Arena *arena = arena_create();
    Shared *shared = ARENA_NEW(arena, Shared);
    shared->arena = arena;
    atomic_init(&shared->holders, 0);
    shared_hold(shared, holder);
    return shared;
}

void shared_hold(Shared *shared, Arena *holder) {
    atomic_fetch_add(&shared->holders, 1);
    arena_defer(holder, release, shared);
}

Arena *shared_child_arena(Arena *owner) {
    return shared_create(owner)->arena;
}

static void destroy_mutex(void *mutex) {
    os_mutex_destroy(mutex);
}

Mutex *shared_mutex(Arena *owner) {
    Mutex *mutex = os_mutex_create();
    arena_defer(owner, destroy_mutex, mutex);
    return mutex;
}
