// The text of a user's file, however it was saved, and places in that text.
#ifndef WILCO_BASE_SOURCE_H
#define WILCO_BASE_SOURCE_H

#include "base/arena.h"
#include "base/encoding.h"
#include "base/str.h"

// The largest text file that is read, in bytes.
#define SOURCE_SIZE_LIMIT ((size_t)256 << 20)

// Immutable, so threads may share one.
typedef struct Source {
    const char *path; // As diagnostics show it, and as the file is opened.
    // Always valid UTF-8, followed by a NUL, without the byte order mark. Line ends are as they
    // were saved: LF, CRLF and a lone CR each end a line.
    Str text;
    Encoding encoding;
    Str newline; // The file's first line end ("\n" if it has none): use it for lines you add.
    // The file is not wholly text: it holds a NUL, or bytes that its encoding does not allow. Each
    // became U+FFFD, the first at `damage_offset`. See diagnostics_check_source.
    bool damaged;
    uint32_t damage_offset;
    const uint32_t *line_starts;
    const uint32_t *milestones; // Private: the code points before each kilobyte of the text.
    uint32_t line_count;        // At least 1; a final line end starts an empty last line.
} Source;

// Byte offsets into a source's text, `end` excluded. A zeroed span is nowhere.
typedef struct Span {
    const Source *source;
    uint32_t start;
    uint32_t end;
} Span;

// Both count from 1; the column counts code points.
typedef struct Position {
    uint32_t line;
    uint32_t column;
} Position;

// Decodes a file's bytes, at most SOURCE_SIZE_LIMIT of them: UTF-8 or UTF-16, each with or without
// a byte order mark, or else Windows-1252. The path and the bytes are copied.
Source *source_from_bytes(Arena *arena, const char *path, Str bytes);
// The same for text that is known to be UTF-8, such as an editor's unsaved buffer.
Source *source_from_text(Arena *arena, const char *path, Str text);
// A source whose text is the bytes themselves, which must outlive it and be followed by a NUL, as
// those of files_read are. NULL if they are not clean UTF-8, and so have to be decoded.
Source *source_around(Arena *arena, const char *path, Str bytes);
// Reads and decodes a file. On failure returns NULL, and `error` is a message as in files.h.
Source *source_read(Arena *arena, const char *path, Str *error);

// The bytes of a file that holds `text`, saved the way `original` was, so that unedited parts come
// out byte for byte. Text that Windows-1252 cannot hold is saved as UTF-8 with a byte order mark.
Str source_encode(Arena *arena, const Source *original, Str text);
// Replaces the source's file with `text`, atomically. Refuses if the source is damaged, because
// the damaged bytes would be lost.
bool source_write(Arena *arena, const Source *source, Str text, Str *error);
// "UTF-8", "UTF-16LE", "UTF-16BE" or "Windows-1252".
const char *source_encoding_name(Encoding encoding);

// The line of an offset, in logarithmic time.
uint32_t source_line_number(const Source *source, uint32_t offset);
Position source_position(const Source *source, uint32_t offset);
// The offset of a position, clamped to its line and to the text.
uint32_t source_offset(const Source *source, Position position);
// The text of a line, without its line end. Empty past the last line.
Str source_line(const Source *source, uint32_t line);

Str span_text(Span span);
// The span of `part`, which must point into the source's text.
Span span_of(const Source *source, Str part);
// From the start of `first` to the end of `last`.
Span span_join(Span first, Span last);

#endif
