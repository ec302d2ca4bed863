// Reading and writing sources, and finding lines and columns in them.
#include "base/source.h"

#include "base/files.h"
#include "base/unicode.h"

#include <assert.h>

// Where the line after the one that holds `offset` starts; 0 if there is none.
static size_t next_line_start(Str text, size_t offset, bool has_returns) {
    Str rest = str_skip(text, offset);
    size_t end = has_returns ? str_span_until(rest, "\r\n") : str_find_char(rest, '\n');
    if (end >= rest.length) {
        return 0;
    }
    return offset + end + 1 + str_starts_with(str_skip(rest, end), STR("\r\n"));
}

static void index_lines(Arena *arena, Source *source) {
    Str text = source->text;
    bool has_returns = str_find_char(text, '\r') != STR_NOT_FOUND;
    uint32_t count = 1;
    for (size_t at = 0; (at = next_line_start(text, at, has_returns)) > 0;) {
        count++;
    }
    uint32_t *starts = ARENA_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 1; i < count; i++) {
        starts[i] = (uint32_t)next_line_start(text, starts[i - 1], has_returns);
    }
    source->line_starts = starts;
    source->line_count = count;
    source->newline = STR("\n");
    if (count > 1) {
        Str end = str_slice(text, source_line(source, 1).length, starts[1]);
        source->newline = str_copy(arena, end);
    }
}

// Columns are counted from the nearest milestone, so a file on one long line is no slower.
enum { MILESTONE_BYTES = 1024 };

static uint32_t count_code_points(Str text) {
    uint32_t count = 0;
    for (size_t i = 0; i < text.length; i++) {
        count += !unicode_is_continuation(text.data[i]);
    }
    return count;
}

static void index_milestones(Arena *arena, Source *source) {
    size_t count = source->text.length / MILESTONE_BYTES + 1;
    uint32_t *milestones = ARENA_ARRAY(arena, uint32_t, count);
    for (size_t i = 1; i < count; i++) {
        // Its length is a constant, which lets the compiler count many bytes at once.
        Str stretch = {source->text.data + (i - 1) * MILESTONE_BYTES, MILESTONE_BYTES};
        milestones[i] = milestones[i - 1] + count_code_points(stretch);
    }
    source->milestones = milestones;
}

static uint32_t code_points_before(const Source *source, size_t offset) {
    size_t index = (offset < source->text.length ? offset : source->text.length) / MILESTONE_BYTES;
    return source->milestones[index] +
           count_code_points(str_slice(source->text, index * MILESTONE_BYTES, offset));
}

static Source *new_source(Arena *arena, const char *path, Str text, Encoding encoding) {
    Source *source = ARENA_NEW(arena, Source);
    source->path = str_to_c(arena, str_from(path));
    source->encoding = encoding;
    source->text = text;
    index_lines(arena, source);
    index_milestones(arena, source);
    return source;
}

static Source *decode(Arena *arena, const char *path, Str bytes, Encoding encoding) {
    assert(bytes.length <= SOURCE_SIZE_LIMIT);
    size_t damage = 0;
    Source *source =
        new_source(arena, path, encoding_decode(arena, encoding, bytes, &damage), encoding);
    source->damaged = damage != STR_NOT_FOUND;
    source->damage_offset = source->damaged ? (uint32_t)damage : 0;
    return source;
}

Source *source_around(Arena *arena, const char *path, Str bytes) {
    assert(bytes.length <= SOURCE_SIZE_LIMIT);
    if (!bytes.data || !encoding_is_clean_utf8(bytes)) {
        return NULL;
    }
    Encoding encoding = {ENCODING_UTF8, str_take_prefix(&bytes, STR(UTF8_BYTE_ORDER_MARK))};
    return new_source(arena, path, bytes, encoding);
}

Source *source_from_bytes(Arena *arena, const char *path, Str bytes) {
    return decode(arena, path, bytes, encoding_detect(bytes));
}

Source *source_from_text(Arena *arena, const char *path, Str text) {
    Encoding encoding = {ENCODING_UTF8, str_starts_with(text, STR(UTF8_BYTE_ORDER_MARK))};
    return decode(arena, path, text, encoding);
}

Source *source_read(Arena *arena, const char *path, Str *error) {
    Str bytes = {0};
    if (!files_read(arena, path, SOURCE_SIZE_LIMIT, &bytes, error)) {
        return NULL;
    }
    Source *source = source_around(arena, path, bytes);
    return source ? source : source_from_bytes(arena, path, bytes);
}

Str source_encode(Arena *arena, const Source *original, Str text) {
    return encoding_encode(arena, original->encoding, text);
}

bool source_write(Arena *arena, const Source *source, Str text, Str *error) {
    if (source->damaged) {
        if (error) {
            *error = str_format(arena, "cannot rewrite %s: part of it is not text", source->path);
        }
        return false;
    }
    return files_replace(arena, source->path, source_encode(arena, source, text), error);
}

const char *source_encoding_name(Encoding encoding) {
    static const char *const names[] = {
        [ENCODING_UTF8] = "UTF-8",
        [ENCODING_UTF16_LE] = "UTF-16LE",
        [ENCODING_UTF16_BE] = "UTF-16BE",
        [ENCODING_WINDOWS_1252] = "Windows-1252",
    };
    return names[encoding.form];
}

uint32_t source_line_number(const Source *source, uint32_t offset) {
    uint32_t low = 0;
    uint32_t high = source->line_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (source->line_starts[middle] <= offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low + 1;
}

Position source_position(const Source *source, uint32_t offset) {
    uint32_t line = source_line_number(source, offset);
    uint32_t start = source->line_starts[line - 1];
    uint32_t before = offset - start < MILESTONE_BYTES
                          ? count_code_points(str_slice(source->text, start, offset))
                          : code_points_before(source, offset) - code_points_before(source, start);
    return (Position){line, before + 1};
}

uint32_t source_offset(const Source *source, Position position) {
    Str line = source_line(source, position.line ? position.line : 1);
    size_t offset = 0;
    for (uint32_t column = 1; column < position.column && offset < line.length; column++) {
        unicode_next(line, &offset);
    }
    return span_of(source, line).start + (uint32_t)offset;
}

Str source_line(const Source *source, uint32_t line) {
    if (line == 0 || line > source->line_count) {
        return str_skip(source->text, source->text.length);
    }
    size_t end = line < source->line_count ? source->line_starts[line] : source->text.length;
    Str text = str_slice(source->text, source->line_starts[line - 1], end);
    text.length -= str_ends_with(text, STR("\n"));
    text.length -= str_ends_with(text, STR("\r"));
    return text;
}

Str span_text(Span span) {
    return span.source ? str_slice(span.source->text, span.start, span.end) : STR("");
}

Span span_of(const Source *source, Str part) {
    uint32_t start = (uint32_t)(part.data - source->text.data);
    assert(start + part.length <= source->text.length);
    return (Span){source, start, start + (uint32_t)part.length};
}

Span span_join(Span first, Span last) {
    if (!first.source) {
        return last;
    }
    if (first.source == last.source && last.end > first.end) {
        first.end = last.end;
    }
    return first;
}
