// Diagnostics as text for people, and as JSON for programs.
#include "base/diagnostics.h"

#include "base/json.h"
#include "base/os.h"
#include "base/unicode.h"

// Bytes of a long line that are quoted before the caret, and from it.
enum { QUOTE_BEFORE = 100, QUOTE_AFTER = 160 };

#define BOLD "\033[1m"
#define GREEN "\033[32m"
#define PLAIN "\033[0m"

static const char *const severity_colours[] = {
    [SEVERITY_ERROR] = "\033[1;31m",
    [SEVERITY_WARNING] = "\033[1;35m",
    [SEVERITY_NOTE] = "\033[1;36m",
};

// Adds a user's text so that it cannot steer the terminal, and returns the cells that it takes.
static size_t add_printable(Buffer *out, Str text) {
    size_t start = out->length;
    for (size_t offset = 0; offset < text.length;) {
        uint32_t code_point = unicode_next(text, &offset);
        if (code_point == '\t') {
            buffer_add_repeated(out, ' ', 4);
        } else if (code_point == '\n' || code_point == '\r') {
            buffer_add_char(out, ' ');
        } else {
            bool control = code_point < ' ' || (code_point >= 0x7F && code_point < 0xA0);
            buffer_add_code_point(out, control ? UNICODE_REPLACEMENT : code_point);
        }
    }
    return unicode_width(str_skip(buffer_str(out), start));
}

static void add_place(Buffer *out, const char *path, Span span) {
    add_printable(out, str_from(path ? path : "wilco"));
    if (span.source) {
        Position position = source_position(span.source, span.start);
        buffer_printf(out, ":%u:%u", (unsigned)position.line, (unsigned)position.column);
    }
    buffer_add(out, STR(": "));
}

static size_t character_start(Str text, size_t offset) {
    offset = offset < text.length ? offset : text.length;
    while (offset > 0 && offset < text.length && unicode_is_continuation(text.data[offset])) {
        offset--;
    }
    return offset;
}

static void add_quote(Buffer *out, Span span, bool colour) {
    uint32_t number = source_line_number(span.source, span.start);
    Str line = source_line(span.source, number);
    size_t line_start = span.source->line_starts[number - 1];
    size_t start = character_start(line, span.start - line_start);
    size_t first = character_start(line, start > QUOTE_BEFORE ? start - QUOTE_BEFORE : 0);
    size_t last = character_start(line, start + QUOTE_AFTER);
    size_t end = character_start(line, span.end > span.start ? span.end - line_start : start);
    end = end < last ? end : last;

    size_t margin = out->length;
    buffer_printf(out, "%5u ", (unsigned)number);
    margin = out->length - margin;
    buffer_add(out, STR("| "));
    size_t indent = add_printable(out, first > 0 ? STR("...") : STR(""));
    indent += add_printable(out, str_slice(line, first, start));
    size_t width = add_printable(out, str_slice(line, start, end));
    add_printable(out, str_slice(line, end, last));
    buffer_add(out, last < line.length ? STR("...\n") : STR("\n"));

    buffer_printf(out, "%*s| %*s%s^", (int)margin, "", (int)indent, "", colour ? GREEN : "");
    buffer_add_repeated(out, '~', width > 0 ? width - 1 : 0);
    buffer_add_c(out, colour ? PLAIN "\n" : "\n");
}

void diagnostics_format(Buffer *out, const Diagnostic *diagnostic, bool colour) {
    buffer_add_c(out, colour ? BOLD : "");
    add_place(out, diagnostic->path, diagnostic->span);
    buffer_printf(out, "%s%s:%s ", colour ? severity_colours[diagnostic->severity] : "",
                  diagnostics_severity_name(diagnostic->severity), colour ? PLAIN : "");
    add_printable(out, diagnostic->message);
    buffer_printf(out, " [%s]\n", diagnostic->code);
    if (diagnostic->span.source) {
        add_quote(out, diagnostic->span, colour);
    }
    if (diagnostic->related.source) {
        buffer_add(out, STR("  see: "));
        add_place(out, diagnostic->related.source->path, diagnostic->related);
        add_printable(out, diagnostic->related_message);
        buffer_add_char(out, '\n');
    }
    if (diagnostic->fix.length > 0) {
        buffer_add(out, STR("  fix: "));
        add_printable(out, diagnostic->fix);
        buffer_add_char(out, '\n');
    }
}

void diagnostics_print(const Diagnostics *list, FILE *stream) {
    Buffer out = {.arena = arena_create()};
    bool colour = os_wants_colour(stream);
    for (size_t i = 0; i < list->count; i++) {
        buffer_truncate(&out, 0);
        diagnostics_format(&out, list->items[i], colour);
        fwrite(out.data, 1, out.length, stream);
    }
    arena_destroy(out.arena);
}

static json_t *place_to_json(const char *path, Span span) {
    Position start = span.source ? source_position(span.source, span.start) : (Position){0};
    Position end = span.source ? source_position(span.source, span.end) : (Position){0};
    return json_pack("{so si si si si}", "file", json_from_str(str_from(path)), "line",
                     (int)start.line, "column", (int)start.column, "end_line", (int)end.line,
                     "end_column", (int)end.column);
}

json_t *diagnostics_to_json(const Diagnostics *list) {
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++) {
        const Diagnostic *diagnostic = list->items[i];
        json_t *object = place_to_json(diagnostic->path, diagnostic->span);
        json_object_set_new(object, "severity",
                            json_string(diagnostics_severity_name(diagnostic->severity)));
        json_object_set_new(object, "code", json_string(diagnostic->code));
        json_object_set_new(object, "message", json_from_str(diagnostic->message));
        json_object_set_new(object, "fix", json_from_str(diagnostic->fix));
        if (diagnostic->related.source) {
            json_t *related = place_to_json(diagnostic->related.source->path, diagnostic->related);
            json_object_set_new(related, "message", json_from_str(diagnostic->related_message));
            json_object_set_new(object, "related", related);
        }
        json_array_append_new(array, object);
    }
    return array;
}
