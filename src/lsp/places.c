// Converts between the protocol's URIs and positions, and paths and spans.
#include "lsp/session.h"

#include "base/unicode.h"

#include <ctype.h>
#include <stdlib.h>

const char *places_path(Arena *arena, Str uri) {
    Str rest = uri;
    if (!str_take_prefix(&rest, STR("file:"))) {
        // Text that was never saved is a story by itself, in a folder that does not exist.
        return str_format(arena, "/(unsaved)/%016llx.wilco", (unsigned long long)str_hash(uri))
            .data;
    }
    if (str_take_prefix(&rest, STR("//"))) {
        rest = str_skip(rest, str_span_until(rest, "/"));
    }
    Buffer path = {.arena = arena};
    for (size_t at = 0; at < rest.length; at++) {
        char character = rest.data[at];
        if (character == '%' && at + 2 < rest.length &&
            isxdigit((unsigned char)rest.data[at + 1]) &&
            isxdigit((unsigned char)rest.data[at + 2])) {
            char digits[] = {rest.data[at + 1], rest.data[at + 2], '\0'};
            character = (char)strtol(digits, NULL, 16);
            at += 2;
        }
        buffer_add_char(&path, character);
    }
    return path_resolve(arena, buffer_str(&path).data);
}

const char *places_uri(Arena *arena, const Session *session, const char *path) {
    for (const Document *each = session->documents; each; each = each->next) {
        if (strcmp(each->source->path, path) == 0) {
            return each->uri;
        }
    }
    Buffer uri = {.arena = arena};
    buffer_add_c(&uri, "file://");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        if ((*at < 128 && isalnum(*at)) || strchr("/-._~", *at)) {
            buffer_add_char(&uri, (char)*at);
        } else {
            buffer_printf(&uri, "%%%02X", *at);
        }
    }
    return uri.data;
}

uint32_t places_offset(const Source *source, const json_t *position) {
    json_int_t line = json_integer_value(json_object_get(position, "line"));
    json_int_t units = json_integer_value(json_object_get(position, "character"));
    if (line < 0 || line >= source->line_count) {
        return line < 0 ? 0 : (uint32_t)source->text.length;
    }
    Str text = source_line(source, (uint32_t)line + 1);
    size_t at = 0;
    while (units > 0 && at < text.length) {
        units -= unicode_next(text, &at) > 0xFFFF ? 2 : 1;
    }
    return source->line_starts[line] + (uint32_t)at;
}

static json_t *position_of(const Source *source, uint32_t offset) {
    uint32_t line = source ? source_line_number(source, offset) - 1 : 0;
    Str before = source ? str_slice(source->text, source->line_starts[line], offset) : STR("");
    return json_pack("{sIsI}", "line", (json_int_t)line, "character",
                     (json_int_t)unicode_count_utf16(before));
}

json_t *places_range(Span span) {
    return json_pack("{soso}", "start", position_of(span.source, span.start), "end",
                     position_of(span.source, span.end));
}

json_t *places_location(Arena *arena, const Session *session, Span span) {
    return json_pack("{ssso}", "uri", places_uri(arena, session, span.source->path), "range",
                     places_range(span));
}

json_t *places_edits(const Request *request, const Edit *edits, size_t count) {
    json_t *changes = json_object();
    for (size_t i = 0; i < count; i++) {
        const char *uri = places_uri(request->arena, request->session, edits[i].span.source->path);
        if (!json_object_get(changes, uri)) {
            json_object_set_new(changes, uri, json_array());
        }
        json_array_append_new(json_object_get(changes, uri),
                              json_pack("{soso}", "range", places_range(edits[i].span), "newText",
                                        json_from_str(edits[i].text)));
    }
    return json_pack("{so}", "changes", changes);
}
