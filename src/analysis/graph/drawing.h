// A graph that is being built: what the views share.
#ifndef WILCO_ANALYSIS_GRAPH_DRAWING_H
#define WILCO_ANALYSIS_GRAPH_DRAWING_H

#include "analysis/graph.h"
#include "base/map.h"

typedef struct Drawing {
    Arena *arena;
    const Story *story;
    const GraphOptions *options;
    Graph *graph;
    IntMap boxes; // The index of the box that shows each node, or each event's symbol.
} Drawing;

// These find a box, or add it.
uint32_t drawing_box(Drawing *drawing, const Node *row);
uint32_t drawing_event_box(Drawing *drawing, const Symbol *event);

void drawing_connect(Drawing *drawing, Arrow arrow);

// The event that a row raises or listens for, and the declaration that it jumps to or runs; else
// NULL, as also after an error.
const Symbol *drawing_event_of(const Node *row);
const Node *drawing_target_of(const Node *row);

// The arrow between `box` and the event of `row`, if it has one, whichever way that points.
bool drawing_event_arrow(Drawing *drawing, uint32_t box, const Node *row, Arrow *arrow);
ArrowKind drawing_jump_kind(const Node *row);

// Draws a declaration, if it is one that has statements.
void statements_draw(Drawing *drawing, const Node *top);
void outline_draw(Drawing *drawing);
// Drops what has nothing to do with the part that was asked for.
void outline_prune(Drawing *drawing);

#endif
