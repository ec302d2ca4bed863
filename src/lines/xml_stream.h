// Streams XML through expat to three callbacks, with namespace prefixes taken off the names.
#ifndef WILCO_LINES_XML_STREAM_H
#define WILCO_LINES_XML_STREAM_H

#include "base/str.h"

typedef struct XmlStream {
    void (*open)(struct XmlStream *reader, Str name, const char **attributes);
    void (*close)(struct XmlStream *reader, Str name);
    void (*text)(struct XmlStream *reader, Str text);
    void *context;
    const char *fault; // set by xml_stream_stop, or when the XML is not well formed
    size_t offset;     // of the element being opened, or of the fault
    struct XML_ParserStruct *parser;
} XmlStream;

// Call before the first xml_stream_feed; the parser is freed with the arena. If `is_utf8`, the
// text's own word on its encoding is ignored. A text that declares entities is refused.
void xml_stream_begin(XmlStream *reader, Arena *arena, bool is_utf8);

// Reads the next piece; the last one is empty. False after a fault.
bool xml_stream_feed(XmlStream *reader, Str bytes);

// From a callback: gives up, for that reason.
void xml_stream_stop(XmlStream *reader, const char *fault);

// Its `data` is NULL if there is none. It lasts until the callback returns.
Str xml_stream_attribute(const char **attributes, const char *name);

#endif
