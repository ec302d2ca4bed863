// Reading a request's parts and filling in its reply.
#include "studio/http/request.h"

#include "base/buffer.h"
#include "studio/state.h"

#include <ctype.h>
#include <microhttpd.h>

Str request_header(const Request *request, const char *name) {
    return str_from(MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name));
}

Str request_text(const Request *request, const char *name) {
    return json_to_str(json_object_get(request->parameters, name));
}

int64_t request_number(const Request *request, const char *name, int64_t otherwise) {
    json_t *value = json_object_get(request->parameters, name);
    int64_t number = json_integer_value(value);
    return json_is_integer(value) || str_to_int(json_to_str(value), &number) ? number : otherwise;
}

bool request_flag(const Request *request, const char *name) {
    return json_is_true(json_object_get(request->parameters, name));
}

Str request_field(const Request *request, const char *name) {
    return json_to_str(json_object_get(request->body, name));
}

bool request_has(const Request *request, const char *name) {
    return json_object_get(request->body, name) != NULL;
}

StrList request_list(const Request *request, const char *name) {
    const json_t *list =
        json_object_get(request_has(request, name) ? request->body : request->parameters, name);
    StrList texts = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        LIST_PUSH(request->arena, &texts, json_to_str(json_array_get(list, i)));
    }
    return texts;
}

Database *request_database(Request *request) {
    if (request->database == NULL) {
        request->database = database_take(request->studio->databases);
    }
    return request->database;
}

static void reply_with(Request *request, unsigned status, const char *content_type, Str bytes) {
    request->reply = (Reply){.status = status,
                             .content_type = content_type,
                             .headers = {request->reply.headers.items, request->reply.headers.count,
                                         request->reply.headers.capacity},
                             .bytes = bytes};
}

void reply_json(Request *request, unsigned status, json_t *value) {
    reply_with(request, status, "application/json",
               json_to_text(request->arena, value, JSON_COMPACT));
    json_decref(value);
}

void reply_bytes(Request *request, const char *content_type, Str bytes) {
    reply_with(request, MHD_HTTP_OK, content_type, bytes);
}

void reply_download(Request *request, const char *content_type, Str file_name, Str bytes) {
    // RFC 8187: every byte that could end the header or name a folder is encoded or replaced.
    Buffer header = {.arena = request->arena};
    buffer_add_c(&header, "attachment; filename*=UTF-8''");
    for (size_t i = 0; i < file_name.length; i++) {
        unsigned char byte = (unsigned char)file_name.data[i];
        if (byte >= 0x80) {
            buffer_printf(&header, "%%%02X", byte);
        } else {
            buffer_add_char(&header, (char)(isalnum(byte) || byte == '.' ? byte : '-'));
        }
    }
    reply_header(request, "Content-Disposition", buffer_str(&header));
    reply_bytes(request, content_type, bytes);
}

void reply_file(Request *request, const char *content_type, const char *path) {
    reply_bytes(request, content_type, STR(""));
    request->reply.path = path;
}

void reply_nothing(Request *request) {
    reply_with(request, MHD_HTTP_NO_CONTENT, NULL, STR(""));
}

void reply_header(Request *request, const char *name, Str value) {
    LIST_PUSH(request->arena, &request->reply.headers,
              (Header){name, str_copy(request->arena, value)});
}

bool reply_if_unchanged(Request *request, Str tag) {
    Str quoted = str_format(request->arena, "\"" STR_FMT "\"", STR_ARG(tag));
    reply_header(request, "ETag", quoted);
    reply_header(request, "Cache-Control", STR("private, no-cache"));
    if (!str_contains(request_header(request, "If-None-Match"), quoted)) {
        return false;
    }
    reply_with(request, MHD_HTTP_NOT_MODIFIED, NULL, STR(""));
    return true;
}

static void reply_with_error(Request *request, unsigned status, const char *code, json_t *error,
                             Str message) {
    value_set_text(error, "code", str_from(code));
    value_set_text(error, "message", message);
    reply_json(request, status, json_pack("{s:o}", "error", error));
}

bool reply_error(Request *request, unsigned status, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str message = str_format_list(request->arena, format, arguments);
    va_end(arguments);
    reply_with_error(request, status, code, json_object(), message);
    return false;
}

bool reply_error_with(Request *request, unsigned status, const char *code, json_t *details,
                      const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str message = str_format_list(request->arena, format, arguments);
    va_end(arguments);
    reply_with_error(request, status, code, details, message);
    return false;
}

json_t *value_from_words(Str text) {
    json_t *words = json_array();
    for (Str word; str_next_field(&text, ' ', &word);) {
        json_array_append_new(words, json_from_str(word));
    }
    return words;
}

void value_set_text(json_t *object, const char *name, Str text) {
    json_object_set_new_nocheck(object, name, json_from_str(text));
}

void value_set_number(json_t *object, const char *name, int64_t number) {
    json_object_set_new_nocheck(object, name, json_integer(number));
}
