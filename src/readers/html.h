// As much of HTML as Twine's files and yEd's labels need: tags, attributes and entities.
#ifndef WILCO_READERS_HTML_H
#define WILCO_READERS_HTML_H

#include "base/buffer.h"

typedef struct HtmlTag {
    Str whole; // From `<` to `>`.
    Str name;
    Str attributes;
    bool closing;
} HtmlTag;

// Reads the tag that `text` starts with. False if its `<` is only a character.
bool html_tag(Str text, HtmlTag *tag);
bool html_tag_is(const HtmlTag *tag, const char *name);
// Whether the tag starts a new line on a page, as `<br>` and `<p>` do.
bool html_tag_breaks_line(const HtmlTag *tag);
// Decoded. `.data` is NULL if the tag has no such attribute.
Str html_attribute(Arena *arena, const HtmlTag *tag, const char *name);
// The offset in `text` of the next tag that closes `name`, or the length of the text.
size_t html_find_closing(Str text, Str name);

// If `text` starts with an entity, adds its character to `out` and returns its length; else 0.
size_t html_entity(Str text, Buffer *out);
Str html_decode(Arena *arena, Str text);
// The words that a page shows, with a line end for each break.
Str html_to_text(Arena *arena, Str html);

#endif
