// Reads a PO file line by line, so that one broken entry costs only itself.
#include "base/unicode.h"
#include "catalog/charset.h"
#include "catalog/po.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// The parts of an entry, in the order in which they must come.
typedef enum Part { PART_COMMENTS, PART_CONTEXT, PART_SOURCE, PART_PLURAL, PART_TEXT } Part;

typedef struct Reader {
    PoReading *reading;
    const Source *source;
    PoEntry entry;
    Part part;
    Str first_line;
    Str *field;    // where the strings being read belong
    Str discarded; // the field of the plural forms that are not kept
    Buffer joined; // the field so far, once it is more than a slice of the file
    bool broken;   // the current entry
    bool sound;    // the whole file
} Reader;

static void report(Reader *reader, Str place, const char *message, const char *fix) {
    if (!reader->broken) {
        Diagnostics *diagnostics = reader->reading->diagnostics;
        Diagnostic *added = diagnostics_add(diagnostics, reader->reading->broken,
                                            span_of(reader->source, place), "%s", message);
        diagnostics_set_fix(diagnostics, added, "%s", fix);
    }
    reader->broken = true;
    reader->sound = false;
}

static void end_field(Reader *reader) {
    if (reader->joined.length > 0) {
        *reader->field = str_copy(reader->reading->texts, buffer_str(&reader->joined));
        buffer_truncate(&reader->joined, 0);
        if (!unicode_is_valid(*reader->field)) {
            report(reader, reader->first_line, "the escapes in this entry do not spell UTF-8",
                   "type the letters themselves");
        }
    }
    reader->field = NULL;
}

static void end_entry(Reader *reader) {
    end_field(reader);
    if (reader->part != PART_COMMENTS && reader->part != PART_TEXT) {
        report(reader, reader->first_line, "this entry has no `msgstr`",
               "add one, or restore the file if it was cut short");
    }
    PoEntry *entry = &reader->entry;
    bool lost_letters = reader->source->damaged && str_contains(entry->text, STR("\uFFFD"));
    if (reader->part == PART_TEXT && !reader->broken && !lost_letters &&
        !(po_is_header(entry) && entry->obsolete)) {
        reader->reading->visit(reader->reading->context, entry);
    }
    *entry = (PoEntry){0};
    reader->part = PART_COMMENTS;
    reader->broken = false;
}

// Reads `\x41` or `\101` from just after its backslash.
static bool take_numeric_escape(Str *rest, Buffer *out) {
    bool hex = str_take_prefix(rest, STR("x"));
    char digits[4] = {0};
    size_t count = 0;
    while (count < (hex ? 2U : 3U) && count < rest->length &&
           (hex ? isxdigit((unsigned char)rest->data[count])
                : rest->data[count] >= '0' && rest->data[count] <= '7')) {
        digits[count] = rest->data[count];
        count++;
    }
    long value = strtol(digits, NULL, hex ? 16 : 8);
    *rest = str_skip(*rest, count);
    buffer_add_char(out, (char)value);
    return value > 0 && value <= UINT8_MAX;
}

static bool take_escape(Str *rest, Buffer *out) {
    static const char letters[] = "ntr\"\\abfv'?";
    static const char meanings[] = "\n\t\r\"\\\a\b\f\v'?";
    const char *found =
        rest->length > 0 ? memchr(letters, rest->data[0], sizeof letters - 1) : NULL;
    if (!found) {
        return take_numeric_escape(rest, out);
    }
    buffer_add_char(out, meanings[found - letters]);
    *rest = str_skip(*rest, 1);
    return true;
}

static size_t plain_length(Str text) {
    return str_span_until(text, "\"\\");
}

// Adds one quoted string, which fills the rest of its line, to the current field.
static void read_string(Reader *reader, Str quoted) {
    Str rest = quoted;
    if (!reader->field || !str_take_prefix(&rest, STR("\""))) {
        report(reader, quoted, "this is not part of a PO entry",
               "write `msgstr \"text\"`, with straight quotes");
        return;
    }
    size_t plain = plain_length(rest);
    bool first = reader->field->length == 0 && reader->joined.length == 0;
    if (first && str_is(str_skip(rest, plain), "\"")) {
        *reader->field = str_slice(rest, 0, plain);
        return;
    }
    buffer_add(&reader->joined, *reader->field);
    *reader->field = (Str){0};
    for (;; plain = plain_length(rest)) {
        buffer_add(&reader->joined, str_slice(rest, 0, plain));
        rest = str_skip(rest, plain);
        if (!str_take_prefix(&rest, STR("\\"))) {
            break;
        }
        if (!take_escape(&rest, &reader->joined)) {
            report(reader, quoted, "this text has a backslash that PO files do not allow",
                   "write each backslash twice: `\\\\`");
        }
    }
    if (rest.length == 0) {
        report(reader, quoted, "this text has no closing quote", "end the line with `\"`");
    } else if (!str_is(rest, "\"")) {
        report(reader, rest, "this quote ends the text early", "write a quote in text as `\\\"`");
    }
}

static void read_comment(Reader *reader, Str line) {
    if (reader->part != PART_COMMENTS) {
        end_entry(reader);
    }
    Str *comments = &reader->entry.comments;
    if (!comments->data) {
        comments->data = line.data;
    }
    comments->length = (size_t)(line.data + line.length - comments->data);
    Str flag;
    for (bool flags = str_take_prefix(&line, STR("#,"));
         flags && str_next_field(&line, ',', &flag);) {
        reader->entry.fuzzy |= str_is(str_trim(flag), "fuzzy");
    }
}

static void begin_part(Reader *reader, Part part, Str line) {
    end_field(reader);
    if (part <= PART_SOURCE && reader->part >= part) {
        end_entry(reader);
    }
    if (reader->part == PART_COMMENTS) {
        reader->first_line = line;
    }
    if (part > PART_SOURCE && reader->part < PART_SOURCE) {
        report(reader, line, "this entry has no `msgid`", "put the source text above this line");
    } else if (reader->part == PART_TEXT && !reader->entry.plural) {
        report(reader, line, "this entry has two translations", "delete one of them");
    }
    reader->part = part;
}

static void read_keyword(Reader *reader, Str line, bool obsolete) {
    size_t quote = str_find_char(line, '"');
    Str keyword = str_trim(str_slice(line, 0, quote));
    PoEntry *entry = &reader->entry;
    if (str_is(keyword, "msgctxt")) {
        begin_part(reader, PART_CONTEXT, line);
        entry->has_context = true;
        reader->field = &entry->context;
    } else if (str_is(keyword, "msgid")) {
        begin_part(reader, PART_SOURCE, line);
        reader->field = &entry->source;
    } else if (str_is(keyword, "msgstr") || str_is(keyword, "msgstr[0]")) {
        begin_part(reader, PART_TEXT, line);
        entry->span = span_of(reader->source, line);
        reader->field = &entry->text;
    } else if (str_is(keyword, "msgid_plural") || str_starts_with(keyword, STR("msgstr["))) {
        begin_part(reader, str_is(keyword, "msgid_plural") ? PART_PLURAL : PART_TEXT, line);
        entry->plural = true;
        reader->field = &reader->discarded;
    } else if (keyword.length > 0) {
        end_field(reader);
        quote = 0;
    }
    entry->obsolete = obsolete;
    read_string(reader, str_skip(line, quote));
}

// Neither side of an unfinished merge can be trusted, nor the entry that it cuts into.
static void skip_conflict(Reader *reader, Str line, Str *rest) {
    report(reader, line, "a merge conflict is still marked here",
           "keep one side, and delete the lines with `<<<<<<<`, `=======` and `>>>>>>>`");
    while (!str_starts_with(line, STR(">>>>>>>")) && str_next_line(rest, &line)) {
    }
}

static void read_line(Reader *reader, Str line, Str *rest) {
    bool obsolete = !str_starts_with(line, STR("#~|")) && str_take_prefix(&line, STR("#~"));
    line = str_trim(line);
    if (line.length == 0) {
        if (reader->broken || (reader->part == PART_TEXT && !obsolete)) {
            end_entry(reader);
        }
    } else if (line.data[0] == '#') {
        read_comment(reader, line);
    } else if (str_starts_with(line, STR("<<<<<<<"))) {
        skip_conflict(reader, line, rest);
    } else {
        read_keyword(reader, line, obsolete);
    }
}

bool po_read(PoReading *reading, const char *path, Str bytes) {
    Str error = {0};
    const Source *source = charset_decode(reading->arena, path, bytes, "charset=", &error);
    reading->source = source;
    if (!source) {
        diagnostics_add_for_file(reading->diagnostics, reading->broken, path, STR_FMT,
                                 STR_ARG(error));
        return false;
    }
    Reader reader = {reading, source, .joined = {.arena = reading->arena}, .sound = true};
    if (source->damaged) {
        size_t at = source->damage_offset;
        report(&reader, str_slice(source->text, at, at), "these bytes are not text",
               "save it as UTF-8");
        reader.broken = false;
    }
    for (Str rest = source->text, line; str_next_line(&rest, &line);) {
        read_line(&reader, str_trim_start(line), &rest);
    }
    reading->last_comments = reader.part == PART_COMMENTS ? reader.entry.comments : (Str){0};
    end_entry(&reader);
    return reader.sound;
}

Str po_header_field(Str header, const char *name) {
    for (Str line, key, value; str_next_line(&header, &line);) {
        if (str_cut(line, ':', &key, &value) && str_equal_ignoring_case(key, str_from(name))) {
            return str_trim(value);
        }
    }
    return (Str){0};
}

char po_comment_mark(Str line) {
    bool marked = line.length > 1 && strchr(".,:|~", line.data[1]);
    return (char)(marked ? line.data[1] : ' ');
}

Str po_comments(Arena *arena, Str comments, char mark) {
    Str first = {0};
    Buffer joined = {.arena = arena};
    for (Str line; str_next_line(&comments, &line);) {
        line = str_trim(line);
        if (line.length == 0 || po_comment_mark(line) != mark) {
            continue;
        }
        Str text = str_skip(line, mark == ' ' ? 1 : 2);
        str_take_prefix(&text, STR(" "));
        if (!first.data) {
            first = text;
            continue;
        }
        buffer_add(&joined, joined.length == 0 ? first : (Str){0});
        buffer_add_char(&joined, '\n');
        buffer_add(&joined, text);
    }
    return joined.length > 0 ? buffer_str(&joined) : first;
}
