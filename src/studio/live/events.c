// A ring of the latest events, already printed.
#include "studio/live/events.h"

#include "base/os.h"

#include <inttypes.h>
#include <stdlib.h>

struct Events {
    Mutex *mutex;
    Condition *changed;
    bool closed;
    int64_t first; // The number that `latest` began at.
    int64_t latest;
    struct Event {
        const char *name;
        char *data;
    } ring[EVENTS_KEPT];
};

Events *events_create(void) {
    Events *events = calloc(1, sizeof *events);
    if (events == NULL) {
        arena_out_of_memory();
    }
    events->mutex = os_mutex_create();
    events->changed = os_condition_create();
    events->first = events->latest = os_time_ms() * 1000;
    return events;
}

void events_close(Events *events) {
    os_mutex_lock(events->mutex);
    events->closed = true;
    os_condition_wake_all(events->changed);
    os_mutex_unlock(events->mutex);
}

void events_destroy(Events *events) {
    for (size_t i = 0; i < EVENTS_KEPT; i++) {
        free(events->ring[i].data);
    }
    os_condition_destroy(events->changed);
    os_mutex_destroy(events->mutex);
    free(events);
}

void events_publish(Events *events, const char *name, json_t *data) {
    char *printed = json_dumps(data, JSON_COMPACT);
    json_decref(data);
    if (printed == NULL) {
        arena_out_of_memory();
    }
    os_mutex_lock(events->mutex);
    struct Event *event = &events->ring[++events->latest % EVENTS_KEPT];
    free(event->data);
    *event = (struct Event){name, printed};
    os_condition_wake_all(events->changed);
    os_mutex_unlock(events->mutex);
}

int64_t events_latest(Events *events) {
    os_mutex_lock(events->mutex);
    int64_t latest = events->latest;
    os_mutex_unlock(events->mutex);
    return latest;
}

static void print_event(Buffer *out, int64_t number, const char *name, const char *data) {
    buffer_printf(out, "id: %" PRId64 "\nevent: %s\ndata: %s\n\n", number, name, data);
}

bool events_read(Events *events, int64_t *seen, uint32_t timeout_ms, Buffer *out) {
    os_mutex_lock(events->mutex);
    if (*seen == events->latest && !events->closed) {
        os_condition_wait(events->changed, events->mutex, timeout_ms);
    }
    if (*seen < events->first || *seen > events->latest || events->latest - *seen > EVENTS_KEPT) {
        *seen = events->latest;
        print_event(out, *seen, "reset", "{}");
    }
    while (*seen < events->latest) {
        const struct Event *event = &events->ring[++*seen % EVENTS_KEPT];
        print_event(out, *seen, event->name, event->data);
    }
    bool open = !events->closed;
    os_mutex_unlock(events->mutex);
    return open;
}
