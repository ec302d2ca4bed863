// What the parts of the yEd reader share while they turn one chart into a story.
#ifndef WILCO_READERS_YED_DRAWING_H
#define WILCO_READERS_YED_DRAWING_H

#include "readers/yed/chart.h"

typedef struct Drawing {
    Reader *reader;
    Arena *arena;
    bool plain; // No groups and no legend: narration with choices.
    bool has_menu;
    size_t
        boxes_left; // How many more may be written. Reactions can share boxes, but not endlessly.
} Drawing;

// One run of boxes and arrows on its way into a block of statements.
typedef struct Flow Flow;
struct Flow {
    Drawing *drawing;
    Box *group;
    bool is_behaviour;
    // Appends the statements that take play to `box`, which is written elsewhere.
    void (*jump)(Flow *flow, Node *parent, Box *box, Span span);
    void *context;
};

// flow.c
//
// Gives a group the arrows that its boxes imply: from the group itself to where play starts, and
// down the page if none are drawn. The group's own arrows move to the boxes where play ends.
void flow_prepare(Drawing *drawing, Box *group);
// Writes `box` and what follows from it, as far as that can be reached in no other way.
void flow_write(Flow *flow, Node *parent, Box *box);
// Whether play can come to a member of a group: it is no subgroup, note or lone trigger.
bool flow_includes(const Box *box);

// boxes.c
//
// Appends what one box says or does.
void boxes_write(Flow *flow, Node *parent, const Box *box);
// The test that a box holds, if its arrows answer one; else NULL.
Node *boxes_test(Flow *flow, const Box *box);
// 1 for an arrow labelled yes or true, 0 for no, false or else, and -1 for any other.
int boxes_answer(const Arrow *arrow);
// Parses script text in a box, appending it to `parent`. False after errors, which are reported
// only if `loudly`; a quiet failure appends nothing.
bool boxes_parse(Drawing *drawing, Node *parent, Str text, Span span, bool loudly);
// An expression, or NULL in silence.
Node *boxes_expression(Drawing *drawing, Str text, Span span);

// Each takes the groups that are its own.
void dialogue_build(Drawing *drawing, const BoxList *groups);
bool behaviour_is_group(const Box *box);
// Opens a goal or a task with nothing in it yet, so that arrows from other groups can find it.
void behaviour_open(Drawing *drawing, Box *group);
void behaviour_build(Drawing *drawing, Box *group);

#endif
