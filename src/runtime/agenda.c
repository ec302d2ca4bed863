// Decides what happens next: a heap of jobs, a heap of timers, and the links by which a change to a
// fact wakes only the jobs whose tests read it. Whatever waits therefore costs nothing.
#include <math.h>

#include "runtime/world.h"

typedef struct TicketHeap {
    Ticket *tickets;
    uint32_t *places;
    uint32_t *count;
} TicketHeap;

static TicketHeap heap_of_jobs(World *world) {
    TicketHeap heap = {world->state.tickets, world->state.agenda, &world->state.agenda_count};
    return heap;
}

static TicketHeap heap_of_timers(World *world) {
    TicketHeap heap = {world->state.tickets, world->state.timers, &world->state.timer_count};
    return heap;
}

static bool heap_before(TicketHeap heap, uint32_t a, uint32_t b) {
    const Ticket *first = &heap.tickets[a];
    const Ticket *second = &heap.tickets[b];
    return first->rank != second->rank ? first->rank < second->rank : first->order < second->order;
}

static void heap_put(TicketHeap heap, uint32_t place, uint32_t ticket) {
    heap.places[place] = ticket;
    heap.tickets[ticket].place = place;
}

// Moves a ticket from an empty place to where it belongs.
static void heap_sift(TicketHeap heap, uint32_t place, uint32_t ticket) {
    for (; place > 1 && heap_before(heap, ticket, heap.places[place / 2]); place /= 2) {
        heap_put(heap, place, heap.places[place / 2]);
    }
    for (uint32_t child; (child = place * 2) <= *heap.count; place = child) {
        child +=
            child < *heap.count && heap_before(heap, heap.places[child + 1], heap.places[child]);
        if (!heap_before(heap, heap.places[child], ticket)) {
            break;
        }
        heap_put(heap, place, heap.places[child]);
    }
    heap_put(heap, place, ticket);
}

static void heap_remove(TicketHeap heap, uint32_t ticket) {
    uint32_t place = heap.tickets[ticket].place;
    if (place) {
        uint32_t last = heap.places[(*heap.count)--];
        heap.tickets[ticket].place = 0;
        if (last != ticket) {
            heap_sift(heap, place, last);
        }
    }
}

// ---- Timers ----

wilco_time timer_from_seconds(double seconds) {
    double microseconds = round(seconds * 1e6);
    if (!(microseconds > 0)) {
        return 0;
    }
    return microseconds < (double)MAX_TIME ? (wilco_time)microseconds : MAX_TIME;
}

void timer_stop(World *world, uint32_t *timer) {
    if (*timer) {
        heap_remove(heap_of_timers(world), *timer);
        POOL_GIVE(&world->state, tickets, *timer);
        *timer = 0;
    }
}

void timer_restore(World *world, uint32_t *timer, TicketKind kind, uint32_t subject, wilco_time due,
                   uint64_t order) {
    timer_stop(world, timer);
    *timer = job_create(world, kind, subject);
    world->state.tickets[*timer].rank = due;
    world->state.tickets[*timer].order = order;
    heap_sift(heap_of_timers(world), ++world->state.timer_count, *timer);
}

void timer_start(World *world, uint32_t *timer, TicketKind kind, uint32_t subject,
                 wilco_time delay) {
    timer_restore(world, timer, kind, subject, world->state.now + delay, world_stamp(world));
}

// ---- Links ----

static void links_remove(State *state, uint32_t job) {
    for (uint32_t row = state->tickets[job].links; row;) {
        Link link = state->links[row];
        if (link.previous) {
            state->links[link.previous].next = link.next;
        } else {
            state->slots[link.slot].watchers = link.next;
        }
        if (link.next) {
            state->links[link.next].previous = link.previous;
        }
        POOL_GIVE(state, links, row);
        row = link.next_of_job;
    }
    state->tickets[job].links = 0;
}

void watch_add(World *world, uint32_t slot) {
    State *state = &world->state;
    // One link is kept back for every job there could be, so that none can miss a change.
    if (POOL_ROOM(state, links) <= state->sizes.agenda) {
        slot = SLOT_ANYTHING;
    }
    uint32_t first = state->slots[slot].watchers;
    if (first && state->links[first].job == world->watcher) {
        return;
    }
    uint32_t row = POOL_TAKE(state, links);
    Link link = {state->tickets[world->watcher].links, world->watcher, slot, 0, first};
    state->links[row] = link;
    state->tickets[world->watcher].links = row;
    state->slots[slot].watchers = row;
    if (first) {
        state->links[first].previous = row;
    }
}

void watch_begin(World *world, uint32_t job) {
    world->first_test = !world->state.tickets[job].links;
    links_remove(&world->state, job);
    world->watcher = job;
    world->deadline = 0;
}

void watch_end(World *world) {
    State *state = &world->state;
    uint32_t job = world->watcher;
    Ticket *ticket = &state->tickets[job];
    world->watcher = 0;
    if (!world->deadline) {
        timer_stop(world, &ticket->deadline);
    } else if (!ticket->deadline || state->tickets[ticket->deadline].rank != world->deadline) {
        // What `when` rules ask for at the start of time follows from the story, and is not saved.
        bool given = ticket->kind == JOB_WHEN && (state->now == state->epoch || world->first_test);
        timer_restore(world, &ticket->deadline, TIMER_DEADLINE, job, world->deadline,
                      given ? job : world_stamp(world));
    }
}

void watch_only(World *world, uint32_t job, uint32_t slot) {
    watch_begin(world, job);
    watch_add(world, slot);
    watch_end(world);
}

static void watch_wake_list(World *world, uint32_t slot) {
    const State *state = &world->state;
    for (uint32_t row = state->slots[slot].watchers; row; row = state->links[row].next) {
        job_wake(world, state->links[row].job);
    }
}

void watch_wake_all(World *world, uint32_t slot) {
    watch_wake_list(world, slot);
    watch_wake_list(world, SLOT_ANYTHING);
}

// ---- Jobs ----

uint32_t job_create(World *world, TicketKind kind, uint32_t subject) {
    uint32_t job = POOL_TAKE(&world->state, tickets);
    world->state.tickets[job].kind = kind;
    world->state.tickets[job].subject = subject;
    return job;
}

void job_cancel(World *world, uint32_t job) {
    heap_remove(heap_of_jobs(world), job);
    links_remove(&world->state, job);
    timer_stop(world, &world->state.tickets[job].deadline);
}

void job_destroy(World *world, uint32_t job) {
    job_cancel(world, job);
    POOL_GIVE(&world->state, tickets, job);
}

void job_rank(World *world, uint32_t job, Phase phase, int32_t priority, uint64_t order) {
    heap_remove(heap_of_jobs(world), job);
    world->state.tickets[job].rank = job_rank_of(phase, priority);
    world->state.tickets[job].order = order;
}

void job_wake(World *world, uint32_t job) {
    if (job && !world->state.tickets[job].place) {
        heap_sift(heap_of_jobs(world), ++world->state.agenda_count, job);
    }
}

uint32_t job_next(World *world) {
    uint32_t job = world->state.agenda[1];
    heap_remove(heap_of_jobs(world), job);
    return job;
}
