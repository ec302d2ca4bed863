// Decides whether a request may be heard at all, and who made it.
#ifndef WILCO_STUDIO_HTTP_GUARD_H
#define WILCO_STUDIO_HTTP_GUARD_H

#include "studio/http/request.h"

#define GUARD_COOKIE "wilco_session"

// Checks Host and Origin, then sets the request's account. False, having answered, if the request
// comes from another site.
bool guard_admit(Request *request);
// The client's address as text; behind a reverse proxy on this machine, the one that it reports.
Str guard_client_address(Request *request);
// Whether a host name or address, without brackets or a port, means this machine alone.
bool guard_is_loopback(Str host);

#endif
