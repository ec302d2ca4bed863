// An arena that several threads hold at once, and that is freed when the last lets go.
#ifndef WILCO_STUDIO_LIVE_SHARED_H
#define WILCO_STUDIO_LIVE_SHARED_H

#include "base/os.h"

#include <stdatomic.h>

typedef struct Shared {
    Arena *arena;
    atomic_size_t holders;
} Shared;

// A new arena, which `holder` holds until it is itself destroyed.
Shared *shared_create(Arena *holder);
// Keeps `shared` for as long as `holder` lives.
void shared_hold(Shared *shared, Arena *holder);

// For what is added later to something shared: an arena and a mutex that live as long as `owner`.
Arena *shared_child_arena(Arena *owner);
Mutex *shared_mutex(Arena *owner);

#endif
