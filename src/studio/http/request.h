// What a route's handler is given, and the ways it can answer.
//
// By the time a handler runs, the caller's role has been checked, and the query and the JSON body
// fit the shapes in its row of api/routes.def. Each request has its own thread, so it may block.
#ifndef WILCO_STUDIO_HTTP_REQUEST_H
#define WILCO_STUDIO_HTTP_REQUEST_H

#include "base/json.h"
#include "studio/store/accounts.h"

typedef struct Studio Studio;

typedef struct Header {
    const char *name;
    Str value;
} Header;

typedef struct Reply {
    unsigned status; // 0 until the request is answered.
    const char *content_type;
    LIST(Header) headers;
    Str bytes;        // Must last as long as the request's arena.
    const char *path; // Or: a file to send, in the ranges that are asked for.
    // Or: called for each piece of an endless reply. It may block; it returns empty to end it.
    Str (*stream)(void *context);
    void *stream_context;
} Reply;

typedef struct Request {
    Studio *studio;
    Arena *arena; // Lasts until the reply has been sent.
    struct MHD_Connection *connection;
    const struct Route *route;
    Str method;
    Str path;
    Account account;
    Str secret;         // The session or token that the account was known by.
    json_t *parameters; // The {parts} of the path and the query, typed as the route declares.
    json_t *body;       // The JSON body.
    const char *upload; // Or the file that holds the body; it is removed after the request.
    Database *database;
    Reply reply;
} Request;

// ---- Asking

Str request_header(const Request *request, const char *name);
// A part of the path, or a query parameter. Empty, or `otherwise`, if it was not given.
Str request_text(const Request *request, const char *name);
int64_t request_number(const Request *request, const char *name, int64_t otherwise);
bool request_flag(const Request *request, const char *name);
// A text field of the body; empty if it is absent.
Str request_field(const Request *request, const char *name);
bool request_has(const Request *request, const char *name);
// A list of texts, from the body or else the query.
StrList request_list(const Request *request, const char *name);
// The request's own connection. If anything fails on it, the reply becomes a 500.
Database *request_database(Request *request);

// ---- Answering

// Takes over the reference to `value`.
void reply_json(Request *request, unsigned status, json_t *value);
void reply_bytes(Request *request, const char *content_type, Str bytes);
// The same, to be saved as `file_name`, which may be any text.
void reply_download(Request *request, const char *content_type, Str file_name, Str bytes);
void reply_file(Request *request, const char *content_type, const char *path);
void reply_nothing(Request *request);
void reply_header(Request *request, const char *name, Str value);
// Sets the ETag. True, having answered 304, if the client already has that version.
bool reply_if_unchanged(Request *request, Str tag);

// Answers {"error": {"code", "message"}}. Codes never change; messages are written for a writer.
// Both return false, for a caller that reports failure to pass on.
bool reply_error(Request *request, unsigned status, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);
// The fields of `details`, whose reference it takes over, join the error's.
bool reply_error_with(Request *request, unsigned status, const char *code, json_t *details,
                      const char *format, ...) PRINTF_LIKE(5, 6);

// ---- Building JSON

// A new array of the words in `text`, which spaces separate.
json_t *value_from_words(Str text);
void value_set_text(json_t *object, const char *name, Str text);
void value_set_number(json_t *object, const char *name, int64_t number);

#endif
