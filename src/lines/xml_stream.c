// The little that XLSX and XLIFF need around expat.
#include "lines/xml_stream.h"

#include <expat.h>
#include <string.h>

static Str local_name(const char *name) {
    const char *colon = strchr(name, ':');
    return str_from(colon ? colon + 1 : name);
}

static void on_open(void *context, const char *name, const char **attributes) {
    XmlStream *reader = context;
    if (!reader->fault) {
        reader->offset = (size_t)XML_GetCurrentByteIndex(reader->parser);
        reader->open(reader, local_name(name), attributes);
    }
}

static void on_close(void *context, const char *name) {
    XmlStream *reader = context;
    if (!reader->fault && reader->close) {
        reader->close(reader, local_name(name));
    }
}

static void on_text(void *context, const char *text, int length) {
    XmlStream *reader = context;
    if (!reader->fault && reader->text) {
        reader->text(reader, (Str){text, (size_t)length});
    }
}

static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_declarations) {
        xml_stream_stop(context, "it declares its own entities, which are not read");
    }
}

static void free_parser(void *parser) {
    XML_ParserFree(parser);
}

void xml_stream_begin(XmlStream *reader, Arena *arena, bool is_utf8) {
    reader->parser = XML_ParserCreate(is_utf8 ? "UTF-8" : NULL);
    if (!reader->parser) {
        arena_out_of_memory();
    }
    arena_defer(arena, free_parser, reader->parser);
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_open, on_close);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader->parser, on_doctype);
}

bool xml_stream_feed(XmlStream *reader, Str bytes) {
    enum { PIECE_SIZE = 1 << 16 }; // expat copies what it is given
    do {
        Str piece = str_slice(bytes, 0, PIECE_SIZE);
        bytes = str_skip(bytes, PIECE_SIZE);
        if (!XML_Parse(reader->parser, piece.data, (int)piece.length, piece.length == 0) &&
            !reader->fault) {
            reader->fault = XML_ErrorString(XML_GetErrorCode(reader->parser));
            XML_Index offset = XML_GetCurrentByteIndex(reader->parser);
            reader->offset = offset < 0 ? reader->offset : (size_t)offset;
        }
    } while (bytes.length > 0 && !reader->fault);
    return !reader->fault;
}

void xml_stream_stop(XmlStream *reader, const char *fault) {
    reader->fault = fault;
    XML_StopParser(reader->parser, XML_FALSE);
}

Str xml_stream_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (str_is(local_name(attributes[0]), name)) {
            return (Str){attributes[1], strlen(attributes[1])};
        }
    }
    return (Str){0};
}
