// Conversions to and from jansson's values.
#include "base/json.h"

#include "base/unicode.h"

static const DiagnosticKind bad_json = {"bad-json", SEVERITY_ERROR, "A file is not valid JSON."};

json_t *json_from_str(Str text) {
    json_t *value = json_stringn(text.data ? text.data : "", text.length);
    if (!value) {
        Buffer mended = {.arena = arena_create()};
        for (size_t offset = 0; offset < text.length;) {
            buffer_add_code_point(&mended, unicode_next(text, &offset));
        }
        value = json_stringn(mended.data, mended.length);
        arena_destroy(mended.arena);
    }
    return value;
}

Str json_to_str(const json_t *value) {
    return json_is_string(value) ? (Str){json_string_value(value), json_string_length(value)}
                                 : STR("");
}

static void release(void *value) {
    json_decref(value);
}

json_t *json_keep(Arena *arena, json_t *value) {
    arena_defer(arena, release, value);
    return value;
}

static int add_piece(const char *bytes, size_t size, void *buffer) {
    buffer_add_bytes(buffer, bytes, size);
    return 0;
}

Str json_to_text(Arena *arena, const json_t *value, size_t flags) {
    Buffer out = {.arena = arena};
    json_dump_callback(value, add_piece, &out, flags | JSON_ENCODE_ANY);
    return buffer_str(&out);
}

json_t *json_parse_source(Arena *arena, const Source *source, Diagnostics *diagnostics) {
    json_error_t error;
    json_t *value = json_loadb(source->text.data, source->text.length,
                               JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    if (!value) {
        // jansson stops just past the text that it cannot take.
        size_t end = error.position > 0 ? (size_t)error.position : 0;
        Span place = span_of(source, str_slice(source->text, end ? end - 1 : 0, end));
        Diagnostic *added =
            diagnostics_add(diagnostics, &bad_json, place, "this is not JSON: %s", error.text);
        diagnostics_set_fix(diagnostics, added,
                            "put names and text in \"straight double quotes\", with a comma "
                            "between items and none after the last");
    }
    return json_keep(arena, value);
}
