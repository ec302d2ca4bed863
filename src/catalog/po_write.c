// Writes PO entries so that they merge well: no dates, no wrapping, no line numbers.
#include "catalog/po.h"

void po_write_comment(Buffer *out, char mark, Str text) {
    for (Str line; str_next_line(&text, &line);) {
        buffer_add_char(out, '#');
        if (mark != ' ') {
            buffer_add_char(out, mark);
        }
        if (line.length > 0) {
            buffer_add_char(out, ' ');
        }
        buffer_add(out, line);
        buffer_add_char(out, '\n');
    }
}

static void write_escaped(Buffer *out, Str text) {
    size_t start = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte >= ' ' && byte != '"' && byte != '\\') {
            continue;
        }
        buffer_add(out, str_slice(text, start, i));
        start = i + 1;
        if (byte == '\n' || byte == '\t') {
            buffer_add_c(out, byte == '\n' ? "\\n" : "\\t");
        } else if (byte < ' ') {
            buffer_printf(out, "\\%03o", byte);
        } else {
            buffer_add_char(out, '\\');
            start = i;
        }
    }
    buffer_add(out, str_skip(text, start));
}

void po_write_string(Buffer *out, const char *keyword, Str text) {
    buffer_add_c(out, keyword);
    buffer_add_c(out, " \"");
    write_escaped(out, text);
    buffer_add_c(out, "\"\n");
}

static void write_flags(Buffer *out, const PoEntry *entry) {
    size_t start = out->length;
    if (entry->fuzzy) {
        buffer_add_c(out, "#, fuzzy");
    }
    Str flags = po_comments(out->arena, entry->comments, ',');
    for (Str line, flag; str_next_line(&flags, &line);) {
        while (str_next_field(&line, ',', &flag)) {
            flag = str_trim(flag);
            if (flag.length > 0 && !str_is(flag, "fuzzy")) {
                buffer_add_c(out, out->length == start ? "#, " : ", ");
                buffer_add(out, flag);
            }
        }
    }
    if (out->length > start) {
        buffer_add_char(out, '\n');
    }
}

void po_write_entry(Buffer *out, const PoEntry *entry) {
    write_flags(out, entry);
    if (entry->previous_source.length > 0) {
        po_write_string(out, "#| msgid", entry->previous_source);
    } else if (entry->fuzzy && !entry->obsolete) {
        po_write_comment(out, '|', po_comments(out->arena, entry->comments, '|'));
    }
    if (entry->has_context) {
        po_write_string(out, entry->obsolete ? "#~ msgctxt" : "msgctxt", entry->context);
    }
    po_write_string(out, entry->obsolete ? "#~ msgid" : "msgid", entry->source);
    po_write_string(out, entry->obsolete ? "#~ msgstr" : "msgstr", entry->text);
    buffer_add_char(out, '\n');
}

static void write_field(Buffer *out, Str name, Str value) {
    buffer_add_char(out, '"');
    write_escaped(out, name);
    buffer_add_c(out, ": ");
    write_escaped(out, value);
    buffer_add_c(out, "\\n\"\n");
}

void po_write_header(Buffer *out, Str language, Str previous) {
    // `msgfmt --check` wants all of these, though it lets them be empty. Those with no value here
    // keep the one they had.
    const struct {
        const char *name;
        Str value;
    } fields[] = {
        {"Project-Id-Version", {0}},
        {"POT-Creation-Date", STR_INIT("")},
        {"PO-Revision-Date", STR_INIT("")},
        {"Last-Translator", {0}},
        {"Language-Team", {0}},
        {"Language", str_replace(out->arena, language, STR("-"), STR("_"))},
        {"MIME-Version", STR_INIT("1.0")},
        {"Content-Type", STR_INIT("text/plain; charset=UTF-8")},
        {"Content-Transfer-Encoding", STR_INIT("8bit")},
        {PO_FORMAT_FIELD, str_format(out->arena, "%d", PO_FORMAT_VERSION)},
    };
    buffer_add_c(out, "msgid \"\"\nmsgstr \"\"\n");
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        Str value = fields[i].value;
        write_field(out, str_from(fields[i].name),
                    value.data ? value : po_header_field(previous, fields[i].name));
    }
    for (Str line, name, value; str_next_line(&previous, &line);) {
        bool other = str_cut(line, ':', &name, &value);
        for (size_t i = 0; other && i < COUNT_OF(fields); i++) {
            other = !str_equal_ignoring_case(name, str_from(fields[i].name));
        }
        if (other) {
            write_field(out, name, str_trim(value));
        }
    }
    buffer_add_char(out, '\n');
}
