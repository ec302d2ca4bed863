// Streams XML through expat to three callbacks, with namespace prefixes taken off the names.
#ifndef WILCO_LINES_XML_H
#define WILCO_LINES_XML_H

#include "base/str.h"

typedef struct XmlReader {
    void (*open)(struct XmlReader *reader, Str name, const char **attributes);
    void (*close)(struct XmlReader *reader, Str name);
    void (*text)(struct XmlReader *reader, Str text);
    void *context;
    const char *fault; // set by xml_stop, or when the XML is not well formed
    size_t offset;     // of the element being opened, or of the fault
    struct XML_ParserStruct *parser;
} XmlReader;

// Call before the first xml_feed; the parser is freed with the arena. If `is_utf8`, the text's own
// word on its encoding is ignored. A text that declares entities is refused.
void xml_begin(XmlReader *reader, Arena *arena, bool is_utf8);

// Reads the next piece; the last one is empty. False after a fault.
bool xml_feed(XmlReader *reader, Str bytes);

// From a callback: gives up, for that reason.
void xml_stop(XmlReader *reader, const char *fault);

// Its `data` is NULL if there is none. It lasts until the callback returns.
Str xml_attribute(const char **attributes, const char *name);

#endif
