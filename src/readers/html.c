// Scans HTML tags and decodes entities.
#include "readers/html.h"

#include "base/unicode.h"

#include <ctype.h>

#define LONGEST_ENTITY 10

static const struct {
    const char *name;
    uint32_t code_point;
} entities[] = {
    {"amp", '&'},       {"lt", '<'},       {"gt", '>'},       {"quot", '"'},     {"apos", '\''},
    {"lsquo", 0x2018},  {"rsquo", 0x2019}, {"ldquo", 0x201C}, {"rdquo", 0x201D}, {"ndash", 0x2013},
    {"mdash", 0x2014},  {"bull", 0x2022},  {"euro", 0x20AC},  {"trade", 0x2122}, {"larr", 0x2190},
    {"hellip", 0x2026}, {"rarr", 0x2192},  {"ensp", 0x2002},  {"emsp", 0x2003},  {"oelig", 0x153},
};

// The names of U+00A0 to U+00FF, in order.
static const char latin_entities[] =
    "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn "
    "sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave "
    "Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml "
    "ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN "
    "szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave "
    "iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute "
    "ucirc uuml yacute thorn yuml";

static uint32_t numbered_character(Str digits) {
    bool hexadecimal = str_take_prefix(&digits, STR("x")) || str_take_prefix(&digits, STR("X"));
    uint32_t value = 0;
    for (size_t i = 0; i < digits.length; i++) {
        int digit = tolower((unsigned char)digits.data[i]);
        if (!(hexadecimal ? isxdigit(digit) : isdigit(digit))) {
            return 0;
        }
        value = value * (hexadecimal ? 16 : 10) +
                (uint32_t)(isdigit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    bool surrogate = value >= 0xD800 && value <= 0xDFFF;
    return value > 0x10FFFF || surrogate ? 0 : value;
}

static uint32_t named_character(Str name) {
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        if (str_is(name, entities[i].name)) {
            return entities[i].code_point;
        }
    }
    Str rest = str_from(latin_entities);
    Str known;
    for (uint32_t code_point = 0xA0; str_next_field(&rest, ' ', &known); code_point++) {
        if (str_equal(known, name)) {
            return code_point;
        }
    }
    return 0;
}

size_t html_entity(Str text, Buffer *out) {
    Str name;
    Str after;
    if (!str_take_prefix(&text, STR("&")) ||
        !str_cut(str_slice(text, 0, LONGEST_ENTITY), ';', &name, &after)) {
        return 0;
    }
    uint32_t code_point = str_starts_with(name, STR("#")) ? numbered_character(str_skip(name, 1))
                                                          : named_character(name);
    if (code_point == 0) {
        return 0;
    }
    buffer_add_code_point(out, code_point);
    return name.length + 2;
}

// Adds the entity or byte that `text` starts with, and returns its length.
static size_t decode_next(Str text, Buffer *out) {
    size_t length = html_entity(text, out);
    if (length == 0) {
        buffer_add_char(out, text.data[0]);
    }
    return length ? length : 1;
}

Str html_decode(Arena *arena, Str text) {
    Buffer out = {.arena = arena};
    while (text.length > 0) {
        text = str_skip(text, decode_next(text, &out));
    }
    return str_copy(arena, buffer_str(&out));
}

static size_t name_length(Str text) {
    size_t length = 0;
    while (length < text.length && (isalnum((unsigned char)text.data[length]) ||
                                    text.data[length] == '-' || text.data[length] == '_')) {
        length++;
    }
    return length;
}

bool html_tag(Str text, HtmlTag *tag) {
    Str rest = text;
    if (!str_take_prefix(&rest, STR("<"))) {
        return false;
    }
    tag->closing = str_take_prefix(&rest, STR("/"));
    tag->name = str_slice(rest, 0, name_length(rest));
    rest = str_skip(rest, tag->name.length);
    if (tag->name.length == 0 || !isalpha((unsigned char)tag->name.data[0]) || rest.length == 0 ||
        !(isspace((unsigned char)rest.data[0]) || rest.data[0] == '>' || rest.data[0] == '/')) {
        return false;
    }
    char quote = 0;
    // Stopping at any `<` keeps a text full of unclosed tags from being scanned over and over.
    for (size_t i = 0; i < rest.length && rest.data[i] != '<'; i++) {
        char next = rest.data[i];
        if (quote) {
            quote = (char)(next == quote ? 0 : quote);
        } else if ((next == '"' || next == '\'') && i > 0 && rest.data[i - 1] == '=') {
            quote = next;
        } else if (next == '>') {
            tag->attributes = str_slice(rest, 0, i);
            tag->whole = str_slice(text, 0, text.length - rest.length + i + 1);
            return true;
        }
    }
    return false;
}

bool html_tag_is(const HtmlTag *tag, const char *name) {
    return str_equal_ignoring_case(tag->name, str_from(name));
}

bool html_tag_breaks_line(const HtmlTag *tag) {
    static const char *const names[] = {"br", "p",  "div", "li", "tr", "hr",     "h1",
                                        "h2", "h3", "h4",  "h5", "h6", "center", "blockquote"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (html_tag_is(tag, names[i])) {
            return true;
        }
    }
    return false;
}

static Str take_attribute_value(Str *rest) {
    Str value = {0};
    *rest = str_trim_start(*rest);
    if (str_starts_with(*rest, STR("\"")) || str_starts_with(*rest, STR("'"))) {
        str_cut(str_skip(*rest, 1), rest->data[0], &value, rest);
    } else {
        str_cut(*rest, ' ', &value, rest);
    }
    return value;
}

Str html_attribute(Arena *arena, const HtmlTag *tag, const char *name) {
    for (Str rest = str_trim(tag->attributes); rest.length > 0; rest = str_trim_start(rest)) {
        Str key = str_slice(rest, 0, name_length(rest));
        rest = str_trim_start(str_skip(rest, key.length ? key.length : 1));
        Str value = str_take_prefix(&rest, STR("=")) ? take_attribute_value(&rest) : STR("");
        if (str_equal_ignoring_case(key, str_from(name))) {
            return html_decode(arena, value);
        }
    }
    return (Str){0};
}

size_t html_find_closing(Str text, Str name) {
    for (size_t i = 0; i + 1 < text.length; i++) {
        if (text.data[i] == '<' && text.data[i + 1] == '/' &&
            str_equal_ignoring_case(str_slice(text, i + 2, i + 2 + name.length), name)) {
            return i;
        }
    }
    return text.length;
}

Str html_to_text(Arena *arena, Str html) {
    Buffer out = {.arena = arena};
    while (html.length > 0) {
        HtmlTag tag;
        size_t length = 1;
        if (str_starts_with(html, STR("<!--"))) {
            size_t end = str_find(html, STR("-->"));
            length = end == STR_NOT_FOUND ? html.length : end + 3;
        } else if (html_tag(html, &tag)) {
            bool hidden = !tag.closing && (html_tag_is(&tag, "style") || html_tag_is(&tag, "head"));
            length = hidden ? html_find_closing(html, tag.name) : tag.whole.length;
            if (html_tag_breaks_line(&tag)) {
                buffer_add_char(&out, '\n');
            } else if (html_tag_is(&tag, "td")) {
                buffer_add_char(&out, ' ');
            }
        } else if (!isspace((unsigned char)html.data[0])) {
            length = decode_next(html, &out);
        } else if (out.length > 0 && !isspace((unsigned char)out.data[out.length - 1])) {
            buffer_add_char(&out, ' ');
        }
        html = str_skip(html, length);
    }
    return str_trim(buffer_str(&out));
}
