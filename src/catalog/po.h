// Reads and writes gettext's PO format. It knows nothing of stories; catalog.h gives it meaning.
#ifndef WILCO_CATALOG_PO_H
#define WILCO_CATALOG_PO_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/diagnostics.h"
#include "base/str.h"

// The version of what Wilco keeps in a PO file, written in its header.
#define PO_FORMAT_FIELD "X-Wilco-Format"
enum { PO_FORMAT_VERSION = 1 };

typedef struct PoEntry {
    Str context;         // msgctxt
    Str source;          // msgid
    Str text;            // msgstr, or msgstr[0]
    Str comments;        // every comment line above it as written
    Str previous_source; // written as `#| msgid`, for editors to show what changed; never read
    Span span;           // of its msgstr
    bool has_context;
    bool plural; // it has gettext's plural forms, of which only the first is kept
    bool fuzzy;
    bool obsolete; // written behind `#~`
} PoEntry;

typedef struct PoReading {
    Arena *arena;
    Arena *texts; // for strings that are not slices of the file; `visit` may reset it
    const DiagnosticKind *broken;
    Diagnostics *diagnostics;
    // Is given each entry, the header among them: that has neither context nor source, and its
    // text holds the "Name: value" lines.
    void (*visit)(void *context, const PoEntry *entry);
    void *context;
    // Set by po_read:
    const Source *source; // NULL if the file is not text
    Str last_comments;    // those that no entry follows
} PoReading;

// Reads a file's bytes, in the charset that its header names. They must outlive the entries. A
// broken entry is reported and left out, and the rest are read; the result says if there was none.
bool po_read(PoReading *reading, const char *path, Str bytes);

static inline bool po_is_header(const PoEntry *entry) {
    return !entry->has_context && entry->source.length == 0;
}

// The value of a header field such as "Language", or empty.
Str po_header_field(Str header, const char *name);

// The comments that start with `#` and `mark` ('.' for the tool's, ' ' for the translator's),
// without those marks, joined by newlines.
Str po_comments(Arena *arena, Str comments, char mark);

// What kind of comment a line is: one of ".,:|~", or ' ' for a translator's.
char po_comment_mark(Str line);

// Appends each line of `text` as a comment with that mark.
void po_write_comment(Buffer *out, char mark, Str text);

// Appends `keyword "text"`, escaped and never wrapped.
void po_write_string(Buffer *out, const char *keyword, Str text);

// Appends the entry's flags, context, source and text, then a blank line. Its comments are the
// caller's to write first, but for flags other than fuzzy and a fuzzy entry's `#|` lines, which are
// carried over from them.
void po_write_entry(Buffer *out, const PoEntry *entry);

// Appends a header for UTF-8 text in that language, with no dates. Other fields, such as who
// translated it, are carried over from `previous`, the text of an earlier header.
void po_write_header(Buffer *out, Str language, Str previous);

#endif
