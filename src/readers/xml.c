// Builds a tree of elements from expat's events.
#include "readers/xml.h"

#include <expat.h>

static const DiagnosticKind bad_xml = {"bad-xml", SEVERITY_ERROR,
                                       "A chart is not well-formed XML, or declares entities."};

typedef struct OpenElement {
    XmlElement *element;
    XmlElement **tail;
    size_t text_start; // In the parse's `text`.
} OpenElement;

typedef struct XmlParse {
    Arena *arena;
    const Source *source;
    XML_Parser expat;
    size_t skipped; // The white space before the XML declaration, which expat would refuse.
    Buffer text;    // The text of the open elements, outermost first.
    OpenElement open[XML_DEPTH_LIMIT + 1];
    size_t depth;
    const char *refusal;
} XmlParse;

static Span current_span(const XmlParse *parse) {
    XML_Index index = XML_GetCurrentByteIndex(parse->expat);
    size_t start = parse->skipped + (index > 0 ? (size_t)index : 0);
    size_t end = start + (size_t)XML_GetCurrentByteCount(parse->expat);
    return span_of(parse->source, str_slice(parse->source->text, start, end));
}

static Str local_name(Arena *arena, const char *qualified) {
    Str name = str_from(qualified);
    size_t colon = str_find_last_char(name, ':');
    return str_copy(arena, colon == STR_NOT_FOUND ? name : str_skip(name, colon + 1));
}

static void refuse(XmlParse *parse, const char *reason) {
    parse->refusal = reason;
    XML_StopParser(parse->expat, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes) {
    XmlParse *parse = context;
    if (parse->depth == XML_DEPTH_LIMIT) {
        refuse(parse, "its elements are nested too deeply");
        return;
    }
    XmlElement *element = ARENA_NEW(parse->arena, XmlElement);
    element->name = local_name(parse->arena, name);
    element->span = current_span(parse);
    element->text_span = element->span;
    while (attributes[2 * element->attribute_count]) {
        element->attribute_count++;
    }
    element->attributes = ARENA_ARRAY(parse->arena, Str, 2 * element->attribute_count);
    for (size_t i = 0; i < 2 * element->attribute_count; i += 2) {
        element->attributes[i] = local_name(parse->arena, attributes[i]);
        element->attributes[i + 1] = str_copy(parse->arena, str_from(attributes[i + 1]));
    }
    OpenElement *parent = &parse->open[parse->depth++];
    *parent->tail = element;
    parent->tail = &element->next;
    parse->open[parse->depth] = (OpenElement){element, &element->children, parse->text.length};
}

static void on_text(void *context, const char *data, int length) {
    XmlParse *parse = context;
    XmlElement *element = parse->open[parse->depth].element;
    Str text = {data, (size_t)length};
    buffer_add(&parse->text, text);
    if (element && str_trim(text).length > 0) {
        bool first = element->text_span.start == element->span.start;
        Span span = current_span(parse);
        element->text_span = first ? span : span_join(element->text_span, span);
    }
}

static void on_end(void *context, const char *name) {
    (void)name;
    XmlParse *parse = context;
    if (parse->refusal) {
        return;
    }
    OpenElement *open = &parse->open[parse->depth--];
    Str text = str_skip(buffer_str(&parse->text), open->text_start);
    if (str_trim(text).length > 0) {
        open->element->text = str_copy(parse->arena, text);
    }
    buffer_truncate(&parse->text, open->text_start);
}

// Entities can reach other files and grow without bound, and no chart editor writes them.
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations) {
        refuse(context, "its DOCTYPE has declarations of its own, which are never expanded");
    }
}

XmlElement *xml_parse(Arena *arena, const Source *source, Diagnostics *diagnostics) {
    Str text = str_trim_start(source->text);
    XmlElement *root = NULL;
    // The source is already decoded, whatever encoding its first line still claims.
    XmlParse parse = {.arena = arena,
                      .source = source,
                      .expat = XML_ParserCreate("UTF-8"),
                      .skipped = source->text.length - text.length,
                      .text = {.arena = arena},
                      .open = {{.tail = &root}}};
    if (!parse.expat) {
        arena_out_of_memory();
    }
    XML_SetUserData(parse.expat, &parse);
    XML_SetElementHandler(parse.expat, on_start, on_end);
    XML_SetCharacterDataHandler(parse.expat, on_text);
    XML_SetStartDoctypeDeclHandler(parse.expat, on_doctype);
    if (XML_Parse(parse.expat, text.data, (int)text.length, XML_TRUE) != XML_STATUS_OK) {
        const char *reason =
            parse.refusal ? parse.refusal : XML_ErrorString(XML_GetErrorCode(parse.expat));
        Diagnostic *added = diagnostics_add(diagnostics, &bad_xml, current_span(&parse),
                                            "this file cannot be read as XML: %s", reason);
        diagnostics_set_fix(diagnostics, added, "save it again from the program that made it");
        root = NULL;
    }
    XML_ParserFree(parse.expat);
    return root;
}

Str xml_attribute(const XmlElement *element, const char *name) {
    for (size_t i = 0; element && i < element->attribute_count; i++) {
        if (str_is(element->attributes[2 * i], name)) {
            return element->attributes[2 * i + 1];
        }
    }
    return (Str){0};
}

const XmlElement *xml_child(const XmlElement *element, const char *name) {
    const XmlElement *child = element ? element->children : NULL;
    while (child && !str_is(child->name, name)) {
        child = child->next;
    }
    return child;
}

const XmlElement *xml_find(const XmlElement *element, const char *name) {
    for (const XmlElement *child = element ? element->children : NULL; child; child = child->next) {
        const XmlElement *found = str_is(child->name, name) ? child : xml_find(child, name);
        if (found) {
            return found;
        }
    }
    return NULL;
}
