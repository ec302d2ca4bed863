// Takes each request from its headers, through its body, to its handler.
#include "studio/http/server.h"

#include "base/buffer.h"
#include "base/files.h"
#include "studio/http/guard.h"
#include "studio/http/pages.h"
#include "studio/http/routes.h"
#include "studio/http/shape.h"
#include "studio/state.h"

#include <arpa/inet.h>
#include <errno.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <string.h>

// The parser and the binder recurse as deep as a script may nest.
enum { THREAD_STACK_BYTES = 8 << 20 };

typedef struct Exchange {
    Request request;
    size_t limit;
    size_t received;
    Buffer json;
    FILE *upload;
} Exchange;

static void refuse_size(Exchange *exchange) {
    reply_error(&exchange->request, 413, "too-large", "the body may have at most %zu KiB",
                exchange->limit >> 10);
}

static void refuse_upload(Request *request) {
    reply_error(request, 507, "cannot-write", "cannot keep the upload: %s", strerror(errno));
}

static void expect_body(Exchange *exchange) {
    Request *request = &exchange->request;
    const Route *route = request->route;
    exchange->limit = routes_limit(route);
    int64_t promised = 0;
    if (str_to_int(request_header(request, "Content-Length"), &promised) &&
        (uint64_t)promised > exchange->limit) {
        refuse_size(exchange);
    } else if (route->upload_limit > 0) {
        request->upload = path_join(request->arena, request->studio->uploads,
                                    accounts_random_secret(request->arena, 12).data);
        exchange->upload = fopen(request->upload, "wbx");
        if (exchange->upload == NULL) {
            refuse_upload(request);
        }
    }
}

static Exchange *begin(Studio *studio, struct MHD_Connection *connection, const char *path,
                       const char *method) {
    Arena *arena = arena_create();
    Exchange *exchange = ARENA_NEW(arena, Exchange);
    exchange->json.arena = arena;
    Request *request = &exchange->request;
    *request = (Request){.studio = studio,
                         .arena = arena,
                         .connection = connection,
                         .method = str_from(method),
                         .path = str_from(path)};
    if (!guard_admit(request)) {
        return exchange;
    }
    if (!str_starts_with(request->path, STR("/api/"))) {
        pages_serve(request);
    } else if (routes_resolve(request)) {
        expect_body(exchange);
    }
    return exchange;
}

// A reply cannot be sent in the middle of a body, so the rest of a refused one is dropped. False
// once it is clear that it will not end.
static bool receive(Exchange *exchange, const char *bytes, size_t size) {
    exchange->received += size;
    if (exchange->request.reply.status != 0) {
        return exchange->received / 2 <= exchange->limit + ROUTES_JSON_LIMIT;
    }
    if (exchange->received > exchange->limit) {
        refuse_size(exchange);
    } else if (exchange->upload == NULL) {
        buffer_add_bytes(&exchange->json, bytes, size);
    } else if (fwrite(bytes, 1, size, exchange->upload) != size) {
        refuse_upload(&exchange->request);
    }
    return true;
}

static bool read_json(Request *request, Str text) {
    json_error_t error;
    str_take_prefix(&text, STR("\xEF\xBB\xBF"));
    request->body = json_keep(request->arena,
                              json_loadb(text.data, text.length, JSON_REJECT_DUPLICATES, &error));
    if (request->body == NULL) {
        return reply_error(request, 400, "bad-body", "the body is not JSON: %s, at line %d",
                           error.text, error.line);
    }
    Str problem = shape_check(request->arena, str_from(request->route->body), request->body);
    return problem.length == 0 || reply_error(request, 400, "bad-body", "%s", problem.data);
}

static void handle(Exchange *exchange) {
    Request *request = &exchange->request;
    if (exchange->upload != NULL && fflush(exchange->upload) != 0) {
        refuse_upload(request);
    } else if (request->route->body == NULL || read_json(request, buffer_str(&exchange->json))) {
        request->route->handle(request);
    }
}

static void release_database(Request *request) {
    if (request->database == NULL) {
        return;
    }
    const char *failure = database_failure(request->database);
    if (failure != NULL) {
        request->reply = (Reply){0};
        reply_error(request, 500, "database", "the studio's database failed: %s", failure);
    }
    database_give_back(request->database);
    request->database = NULL;
}

// Answering before the body closes the connection, which pays only if the body is large or has
// not been sent yet.
static bool is_worth_answering_early(const Request *request) {
    int64_t length = 0;
    return request_header(request, "Expect").length > 0 ||
           (str_to_int(request_header(request, "Content-Length"), &length) &&
            length > 2 * (int64_t)ROUTES_JSON_LIMIT);
}

static enum MHD_Result advance(void *studio, struct MHD_Connection *connection, const char *path,
                               const char *method, const char *version, const char *bytes,
                               size_t *size, void **slot) {
    (void)version;
    Exchange *exchange = *slot;
    if (exchange == NULL) {
        *slot = exchange = begin(studio, connection, path, method);
        release_database(&exchange->request);
        if (exchange->request.reply.status == 0 || !is_worth_answering_early(&exchange->request)) {
            return MHD_YES;
        }
    } else if (*size > 0) {
        bool going_on = receive(exchange, bytes, *size);
        *size = 0;
        return going_on ? MHD_YES : MHD_NO;
    } else if (exchange->request.reply.status == 0) {
        handle(exchange);
        release_database(&exchange->request);
    }
    return server_send(&exchange->request) ? MHD_YES : MHD_NO;
}

static void finish(void *studio, struct MHD_Connection *connection, void **slot,
                   enum MHD_RequestTerminationCode reason) {
    (void)studio;
    (void)connection;
    (void)reason;
    Exchange *exchange = *slot;
    if (exchange == NULL) {
        return;
    }
    if (exchange->upload != NULL) {
        (void)fclose(exchange->upload);
        files_remove(exchange->request.arena, exchange->request.upload, NULL);
    }
    arena_destroy(exchange->request.arena);
    *slot = NULL;
}

struct MHD_Daemon *server_start(Studio *studio, const char *address, uint16_t *port, Str *error) {
    struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = htons(*port)};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6, .sin6_port = htons(*port)};
    bool is_six = inet_pton(AF_INET6, address, &six.sin6_addr) == 1;
    if (!is_six && inet_pton(AF_INET, address, &four.sin_addr) != 1) {
        *error = str_format(studio->arena,
                            "cannot listen on `%s`: give an address such as 127.0.0.1 or 0.0.0.0",
                            address);
        return NULL;
    }
    unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD |
                     MHD_USE_AUTO | MHD_USE_ITC | (is_six ? MHD_USE_DUAL_STACK : 0);
    struct MHD_Daemon *daemon =
        MHD_start_daemon(flags, *port, NULL, NULL, advance, studio,                     //
                         MHD_OPTION_SOCK_ADDR, is_six ? (void *)&six : (void *)&four,   //
                         MHD_OPTION_NOTIFY_COMPLETED, finish, studio,                   //
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)SERVER_MAX_CONNECTIONS, //
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SERVER_IDLE_SECONDS,  //
                         MHD_OPTION_THREAD_STACK_SIZE, (size_t)THREAD_STACK_BYTES, MHD_OPTION_END);
    if (daemon == NULL) {
        *error = str_format(studio->arena, "cannot listen on %s, port %u: %s; try another --port",
                            address, *port, strerror(errno));
        return NULL;
    }
    *port = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return daemon;
}

void server_stop(struct MHD_Daemon *daemon) {
    MHD_stop_daemon(daemon);
}
