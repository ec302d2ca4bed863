// A story as boxes and arrows, and that picture as DOT, Mermaid and JSON. docs/graphs.md describes
// the views and the JSON.
#ifndef WILCO_ANALYSIS_GRAPH_H
#define WILCO_ANALYSIS_GRAPH_H

#include "story/story.h"

typedef enum GraphView {
    GRAPH_CONVERSATIONS, // Rules and conversations, statement by statement.
    GRAPH_EVENTS,        // Events, the rules that answer them, and what those raise or jump to.
    GRAPH_GOALS,         // Goals with their stories, reactions, tasks, actions and triggers.
    GRAPH_VIEW_COUNT
} GraphView;

typedef enum BoxKind {
    BOX_EVENT,
    BOX_RULE, // `on` or `when`
    BOX_CONVERSATION,
    BOX_NODE,
    BOX_HOOK,   // `enter`, `exit`, `interrupted`, `resumed`
    BOX_LINE,   // or `reuse`
    BOX_CHOICE, // or `offer`
    BOX_BRANCH, // `if`, `while`, `once`, `pick`
    BOX_STEP,   // any other statement but `goto`, which is an arrow
    BOX_END,    // `end`, `return`
    BOX_GOAL,
    BOX_STORY,
    BOX_REACTION,
    BOX_TASK,
    BOX_ACTION,
    BOX_KIND_COUNT
} BoxKind;

typedef enum ArrowKind {
    ARROW_NEXT, // What runs next, or one way on from a branch or to a choice.
    ARROW_GOTO,
    ARROW_CALL,    // `call`, `act`, `needs ... by`
    ARROW_START,   // `start at`
    ARROW_RAISE,   // `raise`, `offer`: to the event
    ARROW_TRIGGER, // From an event to what answers it or waits for it.
    ARROW_HAS,     // To a hook, a story or a reaction, from what it is written in.
    ARROW_KIND_COUNT
} ArrowKind;

typedef struct Box {
    // Unique, and the same from one load to the next: a statement's or a rule's id, or else the
    // kind and the full name, such as "node:Ferry.paid" or "hook:Ferry.exit".
    Str id;
    BoxKind kind;
    Str label;       // A line's or a choice's words; otherwise the script's own line.
    Str detail;      // Of a line or a choice: its test and options, without brackets.
    Str speaker;     // Of a line.
    Str group;       // The id of the box of the declaration that holds it, or its own; or empty.
    bool is_outside; // Not of the part that was asked for: it is there for an arrow to end at.
    const Node
        *node; // What it stands for; for an undeclared event, the first statement to name it.
    LIST(const Diagnostic *) findings;
} Box;

typedef struct Arrow {
    uint32_t from; // Indexes of boxes.
    uint32_t to;
    ArrowKind kind;
    Str label;        // "yes", "else", an `elif`'s test; mostly empty.
    const Node *node; // The `goto`, `call`, `raise`... that makes it; NULL if only order does.
} Arrow;

typedef struct Graph {
    GraphView view;
    LIST(Box) boxes;
    LIST(Arrow) arrows;
} Graph;

// Zero means the whole story's conversations, with nothing marked.
typedef struct GraphOptions {
    GraphView view;
    // Draw only this: a declaration at the top of a file, or in the events view any of them with
    // all that leads to it and follows from it. An event stands for its rules.
    const Node *only;
    const Symbol *only_event;
    const Diagnostics *findings; // Each is put on the box that shows its place.
} GraphOptions;

// The story may have errors. The graph points into it, and into the findings.
Graph *graph_build(Arena *arena, const Story *story, const GraphOptions *options);

Str graph_to_dot(Arena *arena, const Graph *graph);
Str graph_to_mermaid(Arena *arena, const Graph *graph);
// A new jansson object, {view, boxes, arrows}. The caller owns the reference.
struct json_t *graph_to_json(const Graph *graph);

// "conversations"; "line"; "goto".
const char *graph_view_word(GraphView view);
const char *graph_box_word(BoxKind kind);
const char *graph_arrow_word(ArrowKind kind);

// A pale colour, as "#rrggbb", for each speaker in the order of their first line.
const char *graph_speaker_colour(size_t position);

#endif
