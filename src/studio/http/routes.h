// The table of routes, which api/routes.def fills, and the declarations of their handlers.
#ifndef WILCO_STUDIO_HTTP_ROUTES_H
#define WILCO_STUDIO_HTTP_ROUTES_H

#include "studio/http/request.h"

#define ROUTES_PREFIX "/api/v1"

// The most bytes in a body. JSON is held in memory; uploads stream to disk.
enum {
    ROUTES_STRANGER_LIMIT = 8 << 10,
    ROUTES_JSON_LIMIT = 4 << 20,
    ROUTES_SCREENPLAY_LIMIT = 16 << 20,
    ROUTES_EDIT_LIMIT = 64 << 20, // A script that is typed in comes whole, before and after.
    ROUTES_AUDIO_LIMIT = 128 << 20,
};

// Who may use a route.
enum {
    ADMINS = ROLE_ADMIN,
    WRITERS = ADMINS | ROLE_WRITER,
    TRANSLATORS = ADMINS | ROLE_TRANSLATOR,
    VOICES = ADMINS | ROLE_VOICE,
    CONTRIBUTORS = WRITERS | TRANSLATORS | VOICES,
    MEMBERS = CONTRIBUTORS | ROLE_VIEWER,
    ANYONE = MEMBERS | ROLE_STRANGER,
};

typedef struct Route {
    void (*handle)(Request *request);
    const char *name; // The handler's.
    const char *method;
    const char *path; // Below ROUTES_PREFIX. A {part} matches one segment.
    unsigned roles;
    const char *summary;
    const char *query;   // A shape; a field of type string[] may be given many times.
    const char *body;    // The shape of its JSON body.
    size_t body_limit;   // Where that may be larger than usual.
    size_t upload_limit; // Or: the body is any bytes, up to this many.
    const char *reply;   // A shape or a media type. NULL: it answers 204.
    bool creates;        // It answers 201.
} Route;

#define ROUTE(handler, ...) void handler(Request *request);
#include "studio/api/routes.def"
#undef ROUTE

extern const Route routes[];
extern const size_t route_count;

// The most bytes that its body may have.
size_t routes_limit(const Route *route);
// Whether a path below ROUTES_PREFIX is the route's. Fills `parameters` with its {parts}.
bool routes_match(const Route *route, Str path, json_t *parameters);
// Sets the request's route and parameters from its method, path and query. False, having answered,
// if there is no such route, the caller may not use it, or the query does not fit.
bool routes_resolve(Request *request);
// The description of the API, in OpenAPI 3.1.
json_t *routes_describe(Arena *arena);

#endif
