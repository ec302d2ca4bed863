// The HTTP server: libmicrohttpd, with a thread for each connection.
#ifndef WILCO_STUDIO_HTTP_SERVER_H
#define WILCO_STUDIO_HTTP_SERVER_H

#include "studio/http/request.h"

enum { SERVER_MAX_CONNECTIONS = 400, SERVER_IDLE_SECONDS = 60 };

// Listens on a numeric address, and sets `port` to the one in use. NULL, with `error`, on failure.
struct MHD_Daemon *server_start(Studio *studio, const char *address, uint16_t *port, Str *error);
// Waits for the requests that are under way. Endless replies must have been told to end.
void server_stop(struct MHD_Daemon *daemon);

// Queues a request's reply. False if the connection must be closed instead.
bool server_send(Request *request);

#endif
