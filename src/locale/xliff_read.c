// Reads XLIFF 1.2 and 2.0 as translation tools return it: cut into segments, with inline codes.
#include "catalog/charset.h"
#include "lines/xml_stream.h"
#include "locale/exchange.h"

#include <stdlib.h>

enum { MAX_DEPTH = 200 };

// Where an inline element's text stands: for one that wraps text, there are two such places.
typedef enum Side { SIDE_START, SIDE_END, SIDE_COUNT } Side;

typedef struct Element {
    Buffer *sink; // where its text goes; NULL if nowhere
    bool preserves_space;
    bool skipped;
    // Of an inline code, which is settled when it closes:
    bool is_code;
    bool wraps; // what is inside it is text, not the code itself
    Side side;
    Str id;
    Str closing;  // the code that the end of one that wraps stands for
    size_t start; // in the sink
} Element;

typedef struct Reader {
    Intake *intake;
    Arena *arena; // for this unit
    const Source *source;
    Element open[MAX_DEPTH];
    size_t depth;
    size_t unit_depth; // 0 outside a unit
    Str language;

    Incoming unit;
    Buffer source_text, target_text, comment, remarks, revision, data;
    Str data_id;
    Map codes;                    // this unit's original data, by id
    Map source_codes[SIDE_COUNT]; // what the inline elements of its source stand for, by id
    size_t source_start;          // of this segment
    size_t target_start;
    bool unfinished; // a segment has no translation, or a state that says so
    bool untouched;  // its state is still "new"
    bool indenting;  // only white space has come since a line break
} Reader;

// `names` are parted by spaces.
static bool is_any(Str name, const char *names) {
    for (size_t at = 0;; names++) {
        if (*names > ' ') {
            at = at < name.length && name.data[at] == *names ? at + 1 : SIZE_MAX;
        } else if (at == name.length || *names == '\0') {
            return at == name.length;
        } else {
            at = 0;
        }
    }
}

static void note_state(Reader *reader, Str state) {
    if (is_any(state, "new needs-translation")) {
        reader->untouched = true;
    } else if (is_any(state, "translated reviewed signed-off final")) {
        reader->unit.verdict = VERDICT_APPROVED;
    } else if (state.length > 0) {
        reader->unfinished = true;
    }
}

static void open_unit(XmlStream *xml, const char **attributes) {
    Reader *reader = xml->context;
    // Some tools number the units afresh, and keep the real id as the name.
    Str name = xml_stream_attribute(attributes, "resname");
    uint32_t offset = (uint32_t)xml->offset;
    reader->unit = (Incoming){
        .language = reader->language,
        .id = str_copy(reader->arena,
                       name.length > 0 ? name : xml_stream_attribute(attributes, "id")),
        .span = {reader->source, offset, offset + 1},
    };
    reader->unit_depth = reader->depth;
    reader->data_id = (Str){0}; // the last unit's is gone with its arena
    reader->codes = (Map){.arena = reader->arena};
    reader->source_codes[SIDE_START] = reader->source_codes[SIDE_END] = reader->codes;
    reader->unfinished = reader->untouched = false;
    if (str_is(xml_stream_attribute(attributes, "approved"), "yes")) {
        reader->unit.verdict = VERDICT_APPROVED;
    }
}

static Str take(Reader *reader, Buffer *buffer) {
    Str text = buffer->length > 0 ? str_copy(reader->arena, buffer_str(buffer)) : (Str){0};
    buffer_truncate(buffer, 0);
    return text;
}

static void close_unit(Reader *reader) {
    Incoming *unit = &reader->unit;
    unit->source = take(reader, &reader->source_text);
    unit->text = take(reader, &reader->target_text);
    unit->revision = revision_read(take(reader, &reader->revision));
    // Where our own notes have kept their labels, any others were added by people.
    Str remarks = take(reader, &reader->remarks);
    buffer_add(&reader->comment, unit->revision.known ? remarks : (Str){0});
    unit->comment = str_trim(take(reader, &reader->comment));
    if (reader->untouched && str_equal(unit->text, unit->source)) {
        unit->text = (Str){0}; // filled with the source, to be typed over
    }
    if (reader->unfinished) {
        unit->verdict = VERDICT_DRAFT;
    }
    reader->intake->receive(reader->intake, unit);
    reader->unit_depth = 0;
}

// The text that an inline code stands for: its original data, or else what a tool would show.
static Str code_text(Reader *reader, const char **attributes, const char *const names[3]) {
    const Str *data = map_get(&reader->codes, xml_stream_attribute(attributes, names[0]));
    Str shown = xml_stream_attribute(attributes, names[1]);
    return data ? *data
                : str_copy(reader->arena,
                           shown.data ? shown : xml_stream_attribute(attributes, names[2]));
}

// Tools may write a target's code as a bare element, which stands for the source's of that id.
static void settle_code(Reader *reader, const Element *element, Side side, size_t start) {
    Str text = str_skip(buffer_str(element->sink), start);
    Map *known = &reader->source_codes[side];
    if (element->sink == &reader->source_text && text.length > 0) {
        text = str_copy(reader->arena, text);
        map_put(known, element->id, arena_copy(reader->arena, &text, sizeof text));
    } else if (element->sink == &reader->target_text && text.length == 0) {
        const Str *original = map_get(known, element->id);
        buffer_add(element->sink, original ? *original : (Str){0});
        reader->unit.lost_code |= !original;
    }
}

static void open_code(Reader *reader, Element *element, Str name, const char **attributes) {
    Str id = xml_stream_attribute(attributes, "startRef");
    element->is_code = true;
    element->wraps = is_any(name, "pc g");
    element->side = is_any(name, "ept ex ec") ? SIDE_END : SIDE_START;
    element->id = str_copy(reader->arena, id.data ? id : xml_stream_attribute(attributes, "id"));
    element->start = element->sink->length;
    if (element->wraps) {
        buffer_add(element->sink,
                   code_text(reader, attributes,
                             (const char *[]){"dataRefStart", "dispStart", "equivStart"}));
        element->closing =
            code_text(reader, attributes, (const char *[]){"dataRefEnd", "dispEnd", "equivEnd"});
        settle_code(reader, element, SIDE_START, element->start);
    } else if (is_any(name, "ph sc ec")) {
        buffer_add(element->sink,
                   code_text(reader, attributes, (const char *[]){"dataRef", "disp", "equiv"}));
    } else if (is_any(name, "x bx ex")) {
        buffer_add(element->sink, xml_stream_attribute(attributes, "equiv-text"));
    }
}

static void close_code(Reader *reader, const Element *element) {
    size_t start = element->wraps ? element->sink->length : element->start;
    buffer_add(element->sink, element->closing);
    settle_code(reader, element, element->wraps ? SIDE_END : element->side, start);
}

static void open_inline(Reader *reader, Element *element, Str name, const char **attributes) {
    enum { LAST_CODE_POINT = 0x10FFFF, FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF };
    if (is_any(name, "ph bpt ept pc g x bx ex sc ec it")) {
        open_code(reader, element, name, attributes);
    } else if (str_is(name, "cp")) {
        unsigned long value =
            strtoul(str_to_c(reader->arena, xml_stream_attribute(attributes, "hex")), NULL, 16);
        if (value > 0 && value <= LAST_CODE_POINT &&
            (value < FIRST_SURROGATE || value > LAST_SURROGATE)) {
            buffer_add_code_point(element->sink, (uint32_t)value);
        }
    }
}

static void open_note(Reader *reader, Element *element, const char **attributes) {
    Str label = xml_stream_attribute(attributes, "category");
    label = label.data ? label : xml_stream_attribute(attributes, "from");
    if (str_is(label, "revision")) {
        element->sink = &reader->revision;
    } else if (!str_is(label, "context")) {
        element->sink = str_is(label, "translator") ? &reader->comment : &reader->remarks;
        buffer_add_char(element->sink, '\n');
    }
}

static void open_in_unit(Reader *reader, Element *element, Str name, const char **attributes) {
    if (str_is(name, "source")) {
        element->sink = &reader->source_text;
    } else if (str_is(name, "target")) {
        element->sink = &reader->target_text;
        note_state(reader, xml_stream_attribute(attributes, "state"));
    } else if (str_is(name, "note")) {
        open_note(reader, element, attributes);
    } else if (is_any(name, "segment ignorable")) {
        reader->source_start = reader->source_text.length;
        reader->target_start = reader->target_text.length;
        note_state(reader, xml_stream_attribute(attributes, "state"));
    } else if (str_is(name, "data")) {
        element->sink = &reader->data;
        reader->data_id = str_copy(reader->arena, xml_stream_attribute(attributes, "id"));
    } else {
        // Suggestions from a translation memory hold sources and targets of their own.
        element->skipped = !is_any(name, "notes originalData");
    }
}

static void open_element(XmlStream *xml, Str name, const char **attributes) {
    Reader *reader = xml->context;
    if (reader->depth == 0 && !str_is(name, "xliff")) {
        xml_stream_stop(xml, "it is XML of another kind");
        return;
    }
    if (reader->depth + 1 == MAX_DEPTH) {
        xml_stream_stop(xml, "its elements nest too deeply");
        return;
    }
    Element *element = &reader->open[++reader->depth];
    *element = (Element){element[-1].sink, element[-1].preserves_space, element[-1].skipped};
    reader->indenting = false;
    Str space = xml_stream_attribute(attributes, "space");
    element->preserves_space = space.data ? str_is(space, "preserve") : element->preserves_space;
    if (element->skipped) {
        return;
    }
    if (element->sink) {
        open_inline(reader, element, name, attributes);
    } else if (reader->unit_depth > 0) {
        open_in_unit(reader, element, name, attributes);
    } else if (is_any(name, "trans-unit unit")) {
        open_unit(xml, attributes);
    } else {
        Str language =
            xml_stream_attribute(attributes, reader->depth == 1 ? "trgLang" : "target-language");
        reader->language =
            language.data ? str_copy(reader->intake->arena, language) : reader->language;
    }
}

static void close_element(XmlStream *xml, Str name) {
    Reader *reader = xml->context;
    const Element *element = &reader->open[reader->depth];
    bool untranslated = reader->target_text.length == reader->target_start;
    reader->indenting = false;
    if (reader->depth-- == reader->unit_depth) {
        close_unit(reader);
    } else if (element->skipped || reader->unit_depth == 0) {
        return;
    } else if (element->is_code) {
        close_code(reader, element);
    } else if (str_is(name, "data")) {
        Str text = take(reader, &reader->data);
        map_put(&reader->codes, reader->data_id, arena_copy(reader->arena, &text, sizeof text));
    } else if (str_is(name, "segment") && untranslated) {
        reader->unfinished = true;
    } else if (str_is(name, "ignorable") && untranslated) {
        buffer_add(&reader->target_text,
                   str_skip(buffer_str(&reader->source_text), reader->source_start));
    }
}

// Unless space is preserved, a line break and the indentation after it are the file's layout.
static void add_text(XmlStream *xml, Str text) {
    Reader *reader = xml->context;
    const Element *element = &reader->open[reader->depth];
    Buffer *sink = element->sink;
    if (!sink) {
        return;
    }
    if (!element->preserves_space && str_is(text, "\n")) {
        buffer_truncate(sink, str_trim_end(buffer_str(sink)).length);
        buffer_add_repeated(sink, ' ', sink->length > 0);
        reader->indenting = true;
        return;
    }
    text = reader->indenting ? str_trim_start(text) : text;
    reader->indenting &= text.length == 0;
    buffer_add(sink, text);
}

void exchange_read_xliff(Intake *intake, Str bytes) {
    Arena *arena = intake->arena;
    const char *path = intake->path;
    Diagnostics *diagnostics = intake->diagnostics;
    Str error = {0};
    const Source *source = charset_decode(arena, path, bytes, "encoding=", &error);
    if (!source) {
        diagnostics_add_for_file(diagnostics, &exchange_unreadable, path, STR_FMT, STR_ARG(error));
        return;
    }
    if (!diagnostics_check_source(diagnostics, source)) {
        return;
    }
    const Buffer empty = {.arena = arena};
    Reader reader = {.intake = intake,
                     .arena = intake->scratch,
                     .source = source,
                     .remarks = empty,
                     .source_text = empty,
                     .target_text = empty,
                     .comment = empty,
                     .revision = empty,
                     .data = empty};
    XmlStream xml = {
        .open = open_element, .close = close_element, .text = add_text, .context = &reader};
    xml_stream_begin(&xml, arena, true);
    if (!xml_stream_feed(&xml, source->text) || !xml_stream_feed(&xml, STR(""))) {
        uint32_t offset = (uint32_t)xml.offset;
        diagnostics_add(diagnostics, &exchange_unreadable, (Span){source, offset, offset},
                        "this cannot be read as XLIFF: %s", xml.fault);
    }
}
