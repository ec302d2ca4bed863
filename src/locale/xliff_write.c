// Writes XLIFF 1.2 and 2.0, the formats of translation agencies' tools.
#include "base/unicode.h"
#include "locale/codes.h"
#include "locale/exchange.h"

// XML has no way to write most control characters. XLIFF 2.0 has one for them, in text.
static void add_escaped(Buffer *out, Str text, bool has_code_points) {
    enum { NOT_A_CHARACTER = 0xFFFE, END_OF_PLANE = 0xFFFF, THEIR_FIRST_BYTE = 0xEF };
    size_t start = 0;
    for (size_t at = 0; at < text.length;) {
        unsigned char byte = (unsigned char)text.data[at];
        if (byte >= ' ' && byte != '<' && byte != '>' && byte != '&' && byte != THEIR_FIRST_BYTE) {
            at++;
            continue;
        }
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
static void add_notes(Buffer *out, Arena *scratch, const char *open, const Outgoing *unit) {
    enum { USUAL_SIZE = 400 };
    Buffer context = {.arena = scratch};
    buffer_reserve(&context, USUAL_SIZE);
    exchange_print_context(&context, "", unit->context, CONTEXT_REVISION);
    add_note(out, open, "context", str_trim(buffer_str(&context)));
    add_note(out, open, "translator", unit->comment);
    add_note(out, open, "revision", unit->context[CONTEXT_REVISION]);
}

// ---- Placeholders and markup, as inline elements that a tool protects

// In 1.2 an element holds what it stands for.
static void add_code_1_2(Buffer *out, const Code *code) {
    static const char *const names[] = {"ph", "bpt", "ept"};
    const Code *first = code->role == CODE_CLOSES ? code->partner : code;
    buffer_printf(out, "<%s id=\"%u\">", names[code->role], first->number);
    add_element(out, "", code->text, "</", false);
    buffer_add_c(out, names[code->role]);
    buffer_add_char(out, '>');
}

// In 2.0 it refers to the unit's original data.
static void add_code_2_0(Buffer *out, const Code *code) {
    unsigned number = code->number;
    if (code->role == CODE_ALONE) {
        buffer_printf(out, "<ph id=\"%u\" dataRef=\"d%u\"/>", number, number);
    } else if (code->role == CODE_OPENS) {
        buffer_printf(out, "<pc id=\"%u\" dataRefStart=\"d%u\" dataRefEnd=\"d%u\">", number, number,
                      code->partner->number);
    } else {
        buffer_add_c(out, "</pc>");
    }
}

static void add_data(Buffer *out, const CodeList *codes, size_t known) {
    for (size_t i = 0; i < codes->count; i++) {
        if (codes->items[i].number > known) {
            buffer_printf(out, "<data id=\"d%u\">", codes->items[i].number);
            add_element(out, "", codes->items[i].text, "</data>", true);
        }
    }
}

static void add_content(Buffer *out, Str text, const CodeList *codes, LocaleFormat format) {
    bool is_2_0 = format == LOCALE_XLIFF_2_0;
    for (size_t i = 0; i < codes->count; i++) {
        const Code *code = &codes->items[i];
        size_t start = (size_t)(code->text.data - text.data);
        add_escaped(out, str_slice(text, 0, start), is_2_0);
        (is_2_0 ? add_code_2_0 : add_code_1_2)(out, code);
        text = str_skip(text, start + code->text.length);
    }
    add_escaped(out, text, is_2_0);
}

// ---- Units

static void add_unit_1_2(Buffer *out, Arena *scratch, const Outgoing *unit) {
    static const char *const states[] = {"needs-translation", "needs-review-translation",
                                         "needs-review-translation", "translated"};
    const Line *line = unit->line;
    CodeList source = codes_find(scratch, line->text, NULL);
    CodeList target = codes_find(scratch, unit->text, &source);
    Str limit;
    int64_t most = 0;
    add_element(out, "      <trans-unit id=\"", line->id, "\"", false);
    add_element(out, " resname=\"", line->id, "\" xml:space=\"preserve\"", false);
    if (lines_tag(line, STR("max"), &limit) && str_to_int(limit, &most) && most > 0) {
        buffer_printf(out, " maxwidth=\"%lld\" size-unit=\"char\"", (long long)most);
    }
    buffer_add_c(out, ">\n        <source>");
    add_content(out, line->text, &source, LOCALE_XLIFF_1_2);
    add_element(out, "</source>\n        <target state=\"", str_from(states[unit->state]), "\">",
                false);
    add_content(out, unit->text, &target, LOCALE_XLIFF_1_2);
    buffer_add_c(out, "</target>\n");
    add_notes(out, scratch, "        <note from=\"", unit);
    buffer_add_c(out, "      </trans-unit>\n");
}

static void add_unit_2_0(Buffer *out, Arena *scratch, const Outgoing *unit) {
    static const char *const states[] = {"", " state=\"initial\"", " state=\"initial\"",
                                         " state=\"translated\""};
    const Line *line = unit->line;
    CodeList source = codes_find(scratch, line->text, NULL);
    CodeList target = codes_find(scratch, unit->text, &source);
    add_element(out, "    <unit id=\"", line->id, "\" xml:space=\"preserve\">\n      <notes>\n",
                false);
    add_notes(out, scratch, "        <note category=\"", unit);
    buffer_add_c(out, "      </notes>\n");
    if (source.count + target.count > 0) {
        buffer_add_c(out, "      <originalData>");
        add_data(out, &source, 0);
        add_data(out, &target, source.count);
        buffer_add_c(out, "</originalData>\n");
    }
    add_element(out, "      <segment", str_from(states[unit->state]), ">\n        <source>", false);
    add_content(out, line->text, &source, LOCALE_XLIFF_2_0);
    buffer_add_c(out, "</source>\n        <target>");
    add_content(out, unit->text, &target, LOCALE_XLIFF_2_0);
    buffer_add_c(out, "</target>\n      </segment>\n    </unit>\n");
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
