// Splits a Twee file, or a page that Twine wrote, into passages.
#include "readers/twee/passages.h"

#include "readers/html.h"
#include "readers/prose.h"
#include "readers/twee/twee.h"

#include <jansson.h>
#include <string.h>

static uint32_t offset_in_file(const Passage *passage, size_t offset) {
    size_t low = 0;
    size_t high = passage->landmarks.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(passage->landmarks.items[middle].in_text <= offset ? &low : &high) = middle;
    }
    Landmark landmark = passage->landmarks.items[low];
    return landmark.in_file + (uint32_t)offset - landmark.in_text;
}

Span passage_span(const Passage *passage, Str part) {
    size_t start = (size_t)(part.data - passage->text.data);
    return (Span){passage->span.source, offset_in_file(passage, start),
                  offset_in_file(passage, start + part.length)};
}

bool passage_has_tag(const Passage *passage, const char *tag) {
    for (size_t i = 0; i < passage->tags.count; i++) {
        if (str_is(passage->tags.items[i], tag)) {
            return true;
        }
    }
    return false;
}

// Undoes one of the file's escapes or line ends at the start of `raw`; returns the bytes used, or
// 0.
static size_t unescape(Str raw, bool html, Buffer *text) {
    if (raw.data[0] == '\r') {
        buffer_add_char(text, '\n');
        return str_starts_with(raw, STR("\r\n")) ? 2 : 1;
    }
    if (html) {
        return html_entity(raw, text);
    }
    bool starts_line = text->length == 0 || text->data[text->length - 1] == '\n';
    return starts_line && str_starts_with(raw, STR("\\::")) ? 1 : 0;
}

static void set_text(Reader *reader, Passage *passage, Str raw, bool html) {
    Buffer text = {.arena = reader->arena};
    raw = str_trim_end(raw);
    for (size_t used = 1; used > 0 || raw.length > 0;) {
        if (used > 0) {
            Landmark here = {(uint32_t)text.length,
                             (uint32_t)(raw.data - reader->source->text.data)};
            LIST_PUSH(reader->arena, &passage->landmarks, here);
        }
        used = raw.length > 0 ? unescape(raw, html, &text) : 0;
        if (used == 0) {
            buffer_add(&text, str_slice(raw, 0, 1));
        }
        raw = str_skip(raw, used > 0 ? used : 1);
    }
    passage->text = str_copy(reader->arena, buffer_str(&text));
}

static Tale *add_tale(Reader *reader, Span span) {
    if (!reader->state) {
        reader->state = ARENA_NEW(reader->arena, TaleList);
    }
    TaleList *tales = reader->state;
    Tale *tale = ARENA_NEW(reader->arena, Tale);
    *tale = (Tale){.reader = reader, .span = span, .by_name = {.arena = reader->arena}};
    LIST_PUSH(reader->arena, tales, tale);
    reader_tally(reader, "stories", 1);
    return tale;
}

static void release_json(void *json) {
    json_decref(json);
}

static json_t *read_object(Reader *reader, Str text, Span span, const char *what) {
    json_error_t error;
    json_t *object = json_loadb(text.data, text.length, 0, &error);
    if (!object) {
        text = prose_as_code(reader->arena, text);
        object = json_loadb(text.data, text.length, 0, NULL);
    }
    arena_defer(reader->arena, release_json, object);
    if (!json_is_object(object)) {
        reader_report(reader, &reader_malformed, span,
                      "%s is not a JSON object, so it is ignored%s%s", what, object ? "" : ": ",
                      object ? "" : error.text);
        return NULL;
    }
    return object;
}

static Str text_member(const json_t *object, const char *key) {
    return str_from(json_string_value(json_object_get(object, key)));
}

// Takes the text before the first of `stops` that has no backslash before it.
static Str take_escaped(Arena *arena, Str *rest, const char *stops) {
    Buffer out = {.arena = arena};
    while (rest->length > 0 && !strchr(stops, rest->data[0])) {
        size_t escaped = rest->data[0] == '\\' && rest->length > 1;
        buffer_add_char(&out, rest->data[escaped]);
        *rest = str_skip(*rest, escaped + 1);
    }
    return prose_trim(buffer_str(&out));
}

static bool read_tags(Arena *arena, Passage *passage, Str *rest) {
    while ((*rest = str_trim_start(*rest)).length > 0 && !strchr("[]{}", rest->data[0])) {
        LIST_PUSH(arena, &passage->tags, take_escaped(arena, rest, " \t[]{}"));
    }
    return str_take_prefix(rest, STR("]"));
}

static Passage *read_header(Reader *reader, Str line) {
    Passage *passage = ARENA_NEW(reader->arena, Passage);
    Str rest = str_skip(line, 2);
    passage->span = span_of(reader->source, line);
    passage->name = take_escaped(reader->arena, &rest, "[{");
    bool sound = !str_take_prefix(&rest, STR("[")) || read_tags(reader->arena, passage, &rest);
    rest = prose_trim(rest);
    reader_tally(reader, "headers", 1);
    if (sound && str_starts_with(rest, STR("{"))) {
        reader_tally(reader, "headers with metadata", 1);
        passage->metadata =
            read_object(reader, rest, span_of(reader->source, rest), "this passage's metadata");
        passage->position = text_member(passage->metadata, "position");
    } else if (!sound || rest.length > 0 || passage->name.length == 0) {
        Diagnostic *added = reader_report(reader, &reader_malformed, passage->span,
                                          "this header is read only as far as `" STR_FMT "`",
                                          STR_ARG(passage->name));
        diagnostics_set_fix(reader->diagnostics, added,
                            "write `:: name [tags] {metadata}`, with a backslash before any "
                            "bracket or brace in a name or a tag");
    }
    return passage;
}

static void report_code(Reader *reader, Span span, bool is_script) {
    Diagnostic *added =
        reader_report(reader, &reader_not_carried, span, "the story's %s is not carried over",
                      is_script ? "JavaScript" : "stylesheet");
    diagnostics_set_fix(reader->diagnostics, added, "how the story %s is up to the game",
                        is_script ? "behaves beyond its passages" : "looks");
}

static void add_passage(Tale *tale, Passage *passage) {
    Reader *reader = tale->reader;
    passage->tale = tale;
    if (str_is(passage->name, "StoryTitle")) {
        tale->title = prose_unwrap(reader->arena, passage->text);
    } else if (str_is(passage->name, "StoryData")) {
        json_t *data = read_object(reader, passage->text, passage->span, "StoryData");
        tale->format = text_member(data, "format");
        tale->start = text_member(data, "start");
        tale->span = passage->span;
    } else if (passage_has_tag(passage, "script") || passage_has_tag(passage, "stylesheet")) {
        if (str_trim(passage->text).length > 0) {
            report_code(reader, passage->span, passage_has_tag(passage, "script"));
        }
    } else {
        LIST_PUSH(reader->arena, &tale->passages, passage);
        reader_tally(reader, "passages", 1);
    }
}

// Takes everything before the next header.
static Str take_body(Str *rest) {
    Str body = *rest;
    for (Str line; !str_starts_with(*rest, STR("::")) && str_next_line(rest, &line);) {
    }
    return str_slice(body, 0, body.length - rest->length);
}

void twee_read(Reader *reader) {
    Tale *tale = add_tale(reader, (Span){reader->source, 0, 0});
    Str rest = reader->source->text;
    Str preamble = prose_trim(take_body(&rest));
    if (html_to_text(reader->arena, preamble).length > 0) {
        Diagnostic *added =
            reader_report(reader, &reader_not_carried, span_of(reader->source, preamble),
                          "this text is in no passage, so it is left out");
        diagnostics_set_fix(reader->diagnostics, added, "put a line `:: name` above it");
    }
    for (Str header; str_next_line(&rest, &header);) {
        Passage *passage = read_header(reader, header);
        Str body = take_body(&rest);
        set_text(reader, passage, body.length > 0 ? body : str_skip(header, header.length), false);
        add_passage(tale, passage);
    }
    if (preamble.length == 0 && reading_count(reader->reading, "headers") == 0) {
        reader_report(reader, &reader_not_carried, tale->span, "this file has no passages");
    }
}

bool twee_recognise(Str text) {
    for (Str line; str_next_line(&text, &line);) {
        if (str_starts_with(line, STR("::")) && prose_has_words(line) &&
            !str_starts_with(line, STR(":::"))) {
            return true;
        }
    }
    return false;
}

// Finds the next opening tag. For those that hold only text, also takes that text.
static bool next_element(Str *rest, HtmlTag *tag, Str *content) {
    for (size_t start; (start = str_find_char(*rest, '<')) != STR_NOT_FOUND;) {
        bool found = html_tag(str_skip(*rest, start), tag);
        *rest = str_skip(*rest, start + (found ? tag->whole.length : 1));
        if (found && !tag->closing) {
            bool raw = prose_is_one_of(tag->name, "script style tw-passagedata");
            *content = str_slice(*rest, 0, raw ? html_find_closing(*rest, tag->name) : 0);
            *rest = str_skip(*rest, content->length);
            return true;
        }
    }
    return false;
}

static Passage *read_element(Reader *reader, const HtmlTag *tag, Str content) {
    Passage *passage = ARENA_NEW(reader->arena, Passage);
    passage->span = span_of(reader->source, tag->whole);
    passage->name = prose_trim(html_attribute(reader->arena, tag, "name"));
    passage->position = html_attribute(reader->arena, tag, "position");
    Str tags = html_attribute(reader->arena, tag, "tags");
    for (Str name; str_next_field(&tags, ' ', &name);) {
        if (name.length > 0) {
            LIST_PUSH(reader->arena, &passage->tags, name);
        }
    }
    set_text(reader, passage, content, true);
    return passage;
}

void twee_read_html(Reader *reader) {
    Arena *arena = reader->arena;
    Str rest = reader->source->text;
    Tale *tale = NULL;
    Str start_number = {0};
    HtmlTag tag;
    for (Str content; next_element(&rest, &tag, &content);) {
        Span span = span_of(reader->source, tag.whole);
        if (html_tag_is(&tag, "tw-storydata")) {
            tale = add_tale(reader, span);
            tale->title = html_attribute(arena, &tag, "name");
            tale->format = html_attribute(arena, &tag, "format");
            start_number = html_attribute(arena, &tag, "startnode");
        } else if (tale && html_tag_is(&tag, "tw-passagedata")) {
            Passage *passage = read_element(reader, &tag, content);
            if (start_number.length > 0 &&
                str_equal(html_attribute(arena, &tag, "pid"), start_number)) {
                tale->start = passage->name;
            }
            add_passage(tale, passage);
        } else if (tale && str_trim(content).length > 0 &&
                   str_starts_with(html_attribute(arena, &tag, "type"), STR("text/twine-"))) {
            report_code(reader, span, html_tag_is(&tag, "script"));
        }
    }
}

bool twee_recognise_html(Str text) {
    HtmlTag tag;
    for (Str content; next_element(&text, &tag, &content);) {
        if (html_tag_is(&tag, "tw-storydata")) {
            return true;
        }
    }
    return false;
}
