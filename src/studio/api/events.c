// The event stream.
#include "studio/live/events.h"
#include "studio/http/routes.h"
#include "studio/state.h"

#include <inttypes.h>

// A write is the only way to learn that a client has gone, and keeps proxies from hanging up.
enum { HEARTBEAT_MS = 5000 };

typedef struct Listener {
    Request *request;
    Buffer out;
    int64_t seen;
    bool greeted;
} Listener;

// A stream must not outlive the session or the token that opened it.
static bool is_still_welcome(const Request *request) {
    if (!request->studio->needs_accounts) {
        return true;
    }
    Arena *arena = arena_create();
    Database *database = database_take(request->studio->databases);
    Account account;
    bool welcome = accounts_find_by_secret(database, arena, request->secret, &account);
    database_give_back(database);
    arena_destroy(arena);
    return welcome;
}

static Str next_piece(void *context) {
    Listener *listener = context;
    buffer_truncate(&listener->out, 0);
    if (!listener->greeted) {
        listener->greeted = true;
        buffer_printf(&listener->out, "retry: 1000\nid: %" PRId64 "\nevent: hello\ndata: {}\n\n",
                      listener->seen);
    } else if (!events_read(listener->request->studio->events, &listener->seen, HEARTBEAT_MS,
                            &listener->out) ||
               !is_still_welcome(listener->request)) {
        return STR("");
    }
    return listener->out.length > 0 ? buffer_str(&listener->out) : STR(":\n\n");
}

void api_stream_events(Request *request) {
    Listener *listener = ARENA_NEW(request->arena, Listener);
    *listener = (Listener){.request = request, .out = {.arena = request->arena}};
    if (!str_to_int(request_header(request, "Last-Event-ID"), &listener->seen)) {
        listener->seen = request_number(request, "after", events_latest(request->studio->events));
    }
    reply_header(request, "X-Accel-Buffering", STR("no"));
    reply_bytes(request, "text/event-stream", STR(""));
    request->reply.stream = next_piece;
    request->reply.stream_context = listener;
}
