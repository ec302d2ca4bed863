// What has happened lately, for every open event stream to read at its own pace.
#ifndef WILCO_STUDIO_LIVE_EVENTS_H
#define WILCO_STUDIO_LIVE_EVENTS_H

#include "base/buffer.h"

#include <jansson.h>

// A reader that falls further behind than this is told to start afresh.
enum { EVENTS_KEPT = 512 };

typedef struct Events Events;

Events *events_create(void);
// Ends every stream, and makes new ones end at once.
void events_close(Events *events);
void events_destroy(Events *events);

// Tells everyone. Takes over the reference to `data`. Safe from any thread.
void events_publish(Events *events, const char *name, json_t *data);

// The number of the newest event. Numbers are not used again, even after a restart.
int64_t events_latest(Events *events);
// Waits a while for events after number `*seen`, adds them to `out` as server-sent events, and
// moves `*seen` on. False once the events are closed.
bool events_read(Events *events, int64_t *seen, uint32_t timeout_ms, Buffer *out);

#endif
