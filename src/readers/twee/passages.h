// A Twine story's passages, whichever kind of file they came from.
#ifndef WILCO_READERS_TWEE_PASSAGES_H
#define WILCO_READERS_TWEE_PASSAGES_H

#include "readers/reader.h"

// From this offset of a passage's text onward, the file holds the same bytes from `in_file`.
typedef struct Landmark {
    uint32_t in_text;
    uint32_t in_file;
} Landmark;

typedef struct Passage {
    Str name;
    Span span; // Its header.
    StrList tags;
    struct json_t *metadata; // An object, or NULL.
    Str position;            // "x,y", or empty.
    Str text;                // With LF line ends, and none of the file's escapes.
    LIST(Landmark) landmarks;

    // Filled in while the story is built.
    struct Tale *tale;
    struct Item *items;
    Node *node;
    bool has_links;
    bool has_timer;
} Passage;

// One story. A Twee file holds one, or part of one; a Twine archive may hold several.
typedef struct Tale {
    Reader *reader;
    Span span;
    Str title;
    Str format; // "Harlowe", "SugarCube"… or empty.
    Str start;  // The name of the first passage, or empty.
    LIST(Passage *) passages;

    // Filled in while the story is built.
    Map by_name;
    Map node_names; // For reader_unique.
    Node *conversation;
} Tale;

typedef LIST(Tale *) TaleList;

// The place in the file of `part`, which points into the passage's text.
Span passage_span(const Passage *passage, Str part);
bool passage_has_tag(const Passage *passage, const char *tag);

#endif
