// An XML file as a tree of elements that remember their places.
#ifndef WILCO_READERS_XML_H
#define WILCO_READERS_XML_H

#include "base/diagnostics.h"

#define XML_DEPTH_LIMIT 256

// Names have lost their namespace prefixes.
typedef struct XmlElement XmlElement;
struct XmlElement {
    Str name;
    Span span;       // The start tag.
    Span text_span;  // The element's own text; the start tag if it has none.
    Str text;        // Its own text, without its children's. Empty if it is all white space.
    Str *attributes; // Name, value, name, value…
    size_t attribute_count;
    XmlElement *children;
    XmlElement *next;
};

// The root element, or NULL after reporting `bad-xml`. A file that declares entities is refused.
XmlElement *xml_parse(Arena *arena, const Source *source, Diagnostics *diagnostics);

// These accept a NULL element, and give an empty string or NULL for what is not there.
Str xml_attribute(const XmlElement *element, const char *name);
const XmlElement *xml_child(const XmlElement *element, const char *name);
// The first element of that name at any depth below.
const XmlElement *xml_find(const XmlElement *element, const char *name);

#endif
