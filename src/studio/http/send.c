// Turns a Reply into libmicrohttpd's response: bytes, a range of a file, or an endless stream.
#include "studio/http/server.h"

#include "base/files.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK_BYTES = 32 << 10 };

// Pages load only what the studio serves, and no other site may frame them or load its replies.
static const char *const standing_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; "
     "img-src 'self' data: blob:; media-src 'self' blob:; connect-src 'self' blob:; "
     "worker-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'; "
     "frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "same-origin"},
};

typedef struct Stream {
    const Reply *reply;
    Str unsent;
} Stream;

static ssize_t read_stream(void *context, uint64_t position, char *out, size_t room) {
    (void)position;
    Stream *stream = context;
    if (stream->unsent.length == 0) {
        stream->unsent = stream->reply->stream(stream->reply->stream_context);
    }
    Str piece = str_slice(stream->unsent, 0, room);
    if (piece.length == 0) {
        return MHD_CONTENT_READER_END_OF_STREAM;
    }
    memcpy(out, piece.data, piece.length);
    stream->unsent = str_skip(stream->unsent, piece.length);
    return (ssize_t)piece.length;
}

static ssize_t read_file(void *file, uint64_t position, char *out, size_t room) {
    (void)position;
    size_t count = fread(out, 1, room, file);
    return count > 0 ? (ssize_t)count : MHD_CONTENT_READER_END_WITH_ERROR;
}

static void close_file(void *file) {
    (void)fclose(file);
}

// Reads "bytes=FIRST-LAST", where either may be missing. False for what the RFC lets us ignore.
static bool parse_range(Str header, int64_t size, int64_t *start, int64_t *end) {
    Str first;
    Str last;
    int64_t from = 0;
    int64_t to = INT64_MAX;
    if (!str_take_prefix(&header, STR("bytes=")) || !str_cut(header, '-', &first, &last) ||
        (first.length > 0 && !str_to_int(first, &from)) ||
        ((last.length > 0 || first.length == 0) && !str_to_int(last, &to)) || to < from) {
        return false;
    }
    *start = first.length > 0 ? from : size - (to < size ? to : size);
    *end = first.length > 0 && to < size ? to + 1 : size;
    return true;
}

// NULL after replacing the reply with an error.
static struct MHD_Response *respond_with_file(Request *request) {
    FileInfo info = files_info(request->reply.path);
    int64_t size = (int64_t)info.size;
    int64_t start = 0;
    int64_t end = size;
    bool partial = parse_range(request_header(request, "Range"), size, &start, &end);
    if (partial && start >= end) {
        reply_header(request, "Content-Range",
                     str_format(request->arena, "bytes */%" PRId64, size));
        reply_error(request, 416, "bad-range", "the range lies past the end of the file");
        return NULL;
    }
    FILE *file = info.kind == FILE_REGULAR ? fopen(request->reply.path, "rb") : NULL;
    if (file == NULL) {
        reply_error(request, 404, "not-found", "%s is missing", path_name(request->reply.path));
        return NULL;
    }
    (void)fseek(file, (long)start, SEEK_SET);
    reply_header(request, "Accept-Ranges", STR("bytes"));
    if (partial) {
        request->reply.status = MHD_HTTP_PARTIAL_CONTENT;
        reply_header(request, "Content-Range",
                     str_format(request->arena, "bytes %" PRId64 "-%" PRId64 "/%" PRId64, start,
                                end - 1, size));
    }
    return MHD_create_response_from_callback((uint64_t)(end - start), BLOCK_BYTES, read_file, file,
                                             close_file);
}

static struct MHD_Response *respond(Request *request) {
    const Reply *reply = &request->reply;
    if (reply->stream != NULL) {
        Stream *stream = ARENA_NEW(request->arena, Stream);
        stream->reply = reply;
        return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, read_stream, stream,
                                                 NULL);
    }
    struct MHD_Response *response = reply->path != NULL ? respond_with_file(request) : NULL;
    return response != NULL
               ? response
               : MHD_create_response_from_buffer(reply->bytes.length, (void *)reply->bytes.data,
                                                 MHD_RESPMEM_PERSISTENT);
}

bool server_send(Request *request) {
    const Reply *reply = &request->reply;
    struct MHD_Response *response = respond(request);
    if (response == NULL) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(standing_headers); i++) {
        MHD_add_response_header(response, standing_headers[i][0], standing_headers[i][1]);
    }
    for (size_t i = 0; i < reply->headers.count; i++) {
        const Header *header = &reply->headers.items[i];
        MHD_add_response_header(response, header->name, header->value.data);
    }
    if (reply->content_type != NULL) {
        MHD_add_response_header(response, "Content-Type", reply->content_type);
    }
    if (MHD_get_response_header(response, "Cache-Control") == NULL) {
        MHD_add_response_header(response, "Cache-Control", "no-store");
    }
    bool queued = MHD_queue_response(request->connection, reply->status, response) == MHD_YES;
    MHD_destroy_response(response);
    return queued;
}
