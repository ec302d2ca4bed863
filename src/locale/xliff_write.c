// Writes XLIFF 1.2 and 2.0, the formats of translation agencies' tools.
#include "base/unicode.h"
#include "locale/exchange.h"

// XML has no way to write most control characters. XLIFF 2.0 has one for them, in text.
static void add_escaped(Buffer *out, Str text, bool has_code_points) {
    enum { NOT_A_CHARACTER = 0xFFFE, END_OF_PLANE = 0xFFFF };
    size_t start = 0;
    for (size_t at = 0; at < text.length;) {
        size_t here = at;
        uint32_t code_point = unicode_next(text, &at);
        bool forbidden =
            (code_point < ' ' && code_point != '\t' && code_point != '\n' && code_point != '\r') ||
            code_point == NOT_A_CHARACTER || code_point == END_OF_PLANE;
        const char *entity = code_point == '<'   ? "&lt;"
                             : code_point == '>' ? "&gt;"
                             : code_point == '&' ? "&amp;"
                                                 : NULL;
        if (!entity && !forbidden) {
            continue;
        }
        buffer_add(out, str_slice(text, start, here));
        start = at;
        if (forbidden && has_code_points) {
            buffer_printf(out, "<cp hex=\"%04X\"/>", code_point);
        } else {
            buffer_add_c(out, entity ? entity : "\uFFFD");
        }
    }
    buffer_add(out, str_skip(text, start));
}

static void add_element(Buffer *out, const char *open, Str text, const char *close,
                        bool has_code_points) {
    buffer_add_c(out, open);
    add_escaped(out, text, has_code_points);
    buffer_add_c(out, close);
}

static void add_note(Buffer *out, const char *open, const char *name, Str text) {
    if (text.length > 0) {
        buffer_add_c(out, open);
        buffer_add_c(out, name);
        add_element(out, "\">", text, "</note>\n", false);
    }
}

// Many tools show a note without its label, so the label is repeated in the text.
static void add_notes(const Export *export, const char *open, const Outgoing *unit) {
    Buffer context = {.arena = export->arena};
    exchange_print_context(&context, "", unit->context, CONTEXT_REVISION);
    add_note(export->out, open, "context", str_trim(buffer_str(&context)));
    add_note(export->out, open, "translator", unit->comment);
    add_note(export->out, open, "revision", unit->context[CONTEXT_REVISION]);
}

static void add_unit_1_2(const Export *export, const Outgoing *unit) {
    static const char *const states[] = {"needs-translation", "needs-review-translation",
                                         "needs-review-translation", "translated"};
    Buffer *out = export->out;
    const Line *line = unit->line;
    Str limit;
    int64_t most = 0;
    buffer_printf(
        out, "      <trans-unit id=\"" STR_FMT "\" resname=\"" STR_FMT "\" xml:space=\"preserve\"",
        STR_ARG(line->id), STR_ARG(line->id));
    if (lines_tag(line, STR("max"), &limit) && str_to_int(limit, &most) && most > 0) {
        buffer_printf(out, " maxwidth=\"%lld\" size-unit=\"char\"", (long long)most);
    }
    add_element(out, ">\n        <source>", line->text, "</source>\n", false);
    buffer_printf(out, "        <target state=\"%s\"", states[unit->state]);
    add_element(out, ">", unit->text, "</target>\n", false);
    add_notes(export, "        <note from=\"", unit);
    buffer_add_c(out, "      </trans-unit>\n");
}

static void add_unit_2_0(const Export *export, const Outgoing *unit) {
    static const char *const states[] = {"", " state=\"initial\"", " state=\"initial\"",
                                         " state=\"translated\""};
    Buffer *out = export->out;
    buffer_printf(out, "    <unit id=\"" STR_FMT "\" xml:space=\"preserve\">\n      <notes>\n",
                  STR_ARG(unit->line->id));
    add_notes(export, "        <note category=\"", unit);
    buffer_printf(out, "      </notes>\n      <segment%s>\n", states[unit->state]);
    add_element(out, "        <source>", unit->line->text, "</source>\n", true);
    add_element(out, "        <target>", unit->text, "</target>\n", true);
    buffer_add_c(out, "      </segment>\n    </unit>\n");
}

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

bool exchange_write_xliff_1_2(const Export *export) {
    buffer_printf(export->out,
                  XML_DECLARATION
                  "<xliff version=\"1.2\" xmlns=\"urn:oasis:names:tc:xliff:document:1.2\">\n"
                  "  <file original=\"story\" datatype=\"plaintext\" source-language=\"" STR_FMT
                  "\" target-language=\"" STR_FMT "\">\n    <body>\n",
                  STR_ARG(export->table->source_language), STR_ARG(export->locales[0]->language));
    exchange_each(export, add_unit_1_2);
    buffer_add_c(export->out, "    </body>\n  </file>\n</xliff>\n");
    return true;
}

bool exchange_write_xliff_2_0(const Export *export) {
    buffer_printf(export->out,
                  XML_DECLARATION
                  "<xliff version=\"2.0\" xmlns=\"urn:oasis:names:tc:xliff:document:2.0\" "
                  "srcLang=\"" STR_FMT "\" trgLang=\"" STR_FMT "\">\n  <file id=\"story\">\n",
                  STR_ARG(export->table->source_language), STR_ARG(export->locales[0]->language));
    exchange_each(export, add_unit_2_0);
    if (export->lines->count == 0) {
        buffer_add_c(export->out, "    <group id=\"none\"/>\n"); // a file may not be empty
    }
    buffer_add_c(export->out, "  </file>\n</xliff>\n");
    return true;
}
