// A flowchart's boxes, groups and arrows, whichever yEd drew it.
#ifndef WILCO_READERS_YED_CHART_H
#define WILCO_READERS_YED_CHART_H

#include "readers/reader.h"

typedef enum Shape { SHAPE_PLAIN, SHAPE_DIAMOND, SHAPE_TERMINAL } Shape;

// What the legend makes of a box.
typedef enum Meaning { BOX_SPEECH, BOX_CHOICE, BOX_CODE, BOX_TRIGGER, BOX_NOTE } Meaning;

typedef struct Box Box;
typedef LIST(Box *) BoxList;

typedef struct Arrow {
    Box *from;
    Box *to;
    Str label;
    Span span;
} Arrow;

typedef LIST(Arrow *) ArrowList;

struct Box {
    Str label; // Several labels are joined by line breaks.
    Span span; // Of the label, if there is one.
    Str description;
    Str fill; // As colour_normalize gives it.
    Shape shape;
    double x, y, width, height;
    bool is_group;
    Box *group;       // NULL only for the chart's sheet.
    BoxList members;  // Top to bottom, then left to right.
    ArrowList arrows; // Those that leave it, left to right.

    // Filled in while the story is built.
    Meaning meaning;
    Str speaker;     // As the legend spells it, or empty.
    size_t arrivals; // The arrows that play can come by.
    bool written;
    Node *node; // The conversation, story or node that starts here.
    Node *home; // For a group of dialogue, its conversation; of behaviour, what its boxes go into.
};

// The sheet, a group that holds all else; or NULL after an error.
Box *chart_parse(Reader *reader);
Arrow *chart_connect(Arena *arena, Box *from, Box *to);

#endif
