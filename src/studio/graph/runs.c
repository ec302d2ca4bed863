// Keeps the runs between requests.
#include "studio/graph/run.h"

#include "studio/live/shared.h"

#include <time.h>

typedef struct Slot {
    int64_t number;
    uint64_t owner;
    Run *run; // NULL while it is lent.
    double used;
} Slot;

struct Runs {
    Mutex *mutex;
    int64_t last_number;
    Slot slots[RUNS_KEPT];
};

static void close_all(void *context) {
    Runs *runs = context;
    for (size_t i = 0; i < RUNS_KEPT; i++) {
        run_close(runs->slots[i].run);
    }
}

Runs *runs_create(Arena *arena) {
    Runs *runs = ARENA_NEW(arena, Runs);
    runs->mutex = shared_mutex(arena);
    // A page that outlives a restart must not find another's run under its old number.
    runs->last_number = (int64_t)time(NULL) * 1000;
    arena_defer(arena, close_all, runs);
    return runs;
}

int64_t runs_add(Runs *runs, Run *run, Str owner) {
    os_mutex_lock(runs->mutex);
    Slot *oldest = runs->slots;
    for (Slot *slot = runs->slots; slot < runs->slots + RUNS_KEPT; slot++) {
        oldest = slot->used < oldest->used ? slot : oldest;
    }
    Run *evicted = oldest->run;
    int64_t number = ++runs->last_number;
    *oldest = (Slot){number, str_hash(owner), run, os_clock()};
    os_mutex_unlock(runs->mutex);
    run_close(evicted);
    return number;
}

static Slot *find_slot(Runs *runs, int64_t number) {
    for (Slot *slot = runs->slots; slot < runs->slots + RUNS_KEPT; slot++) {
        if (slot->number == number) {
            return slot;
        }
    }
    return NULL;
}

Run *runs_borrow(Runs *runs, int64_t number, Str owner) {
    os_mutex_lock(runs->mutex);
    Slot *slot = find_slot(runs, number);
    Run *run = slot != NULL && slot->owner == str_hash(owner) ? slot->run : NULL;
    if (run != NULL) {
        slot->run = NULL;
        slot->used = os_clock();
    }
    os_mutex_unlock(runs->mutex);
    return run;
}

void runs_give_back(Runs *runs, int64_t number, Run *run) {
    os_mutex_lock(runs->mutex);
    Slot *slot = find_slot(runs, number);
    if (slot != NULL) {
        *slot = run != NULL ? (Slot){number, slot->owner, run, slot->used} : (Slot){0};
    }
    os_mutex_unlock(runs->mutex);
    if (slot == NULL) {
        run_close(run);
    }
}
