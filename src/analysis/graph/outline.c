// The views of events and of goals, in which a whole rule, conversation or story is one box.
#include "analysis/graph/drawing.h"

typedef struct Outline {
    Drawing *drawing;
    IntMap drawn; // Arrows, so that ten jumps to one place make one.
} Outline;

// What a row is drawn as part of; or NULL.
static const Node *unit_of(const Node *row) {
    for (; row; row = row->parent) {
        if ((row->kind >= NODE_RULE && row->kind <= NODE_GOAL) || row->kind == NODE_STORY ||
            row->kind == NODE_REACTION) {
            return row;
        }
    }
    return NULL;
}

static void connect_once(Outline *outline, Arrow arrow) {
    bool added = false;
    uint64_t key = ((uint64_t)arrow.from << 30 | arrow.to) * ARROW_KIND_COUNT + arrow.kind;
    int_map_insert(&outline->drawn, key, &added);
    if (added) {
        drawing_connect(outline->drawing, arrow);
    }
}

static void draw_ties(Outline *outline, const Node *row, const Node *unit) {
    Drawing *drawing = outline->drawing;
    const Node *target = unit_of(drawing_target_of(row));
    bool is_inner_jump = target == unit && unit->kind == NODE_CONVERSATION;
    bool is_shown = drawing->graph->view == GRAPH_GOALS || (target && target->kind != NODE_ACTION);
    Arrow arrow;
    if (drawing_event_of(row)) {
        drawing_event_arrow(drawing, drawing_box(drawing, unit), row, &arrow);
        connect_once(outline, arrow);
    } else if (target && is_shown && !is_inner_jump) {
        uint32_t from = drawing_box(drawing, unit);
        uint32_t to = drawing_box(drawing, target);
        connect_once(outline, (Arrow){from, to, drawing_jump_kind(row), .node = row});
    }
}

// Stories follow one another, but for those set aside; the rest hang from what they are in.
static void draw_in_goal(Outline *outline, const Node *unit) {
    Drawing *drawing = outline->drawing;
    uint32_t box = drawing_box(drawing, unit);
    const Node *around = unit_of(unit->parent);
    const Node *before = NULL;
    if (unit->kind == NODE_STORY && !node_option(unit, OPTION_ASIDE)) {
        before = node_before(unit);
        while (before && (before->kind != NODE_STORY || node_option(before, OPTION_ASIDE))) {
            before = node_before(before);
        }
    }
    if (before || around) {
        uint32_t from = drawing_box(drawing, before ? before : around);
        connect_once(outline, (Arrow){from, box, before ? ARROW_NEXT : ARROW_HAS});
    }
}

static void draw_declaration(Outline *outline, const Node *top) {
    bool of_goals = outline->drawing->graph->view == GRAPH_GOALS;
    if (!unit_of(top) || (of_goals && top->kind < NODE_ACTION)) {
        return;
    }
    if (top->kind < NODE_ACTION || top == outline->drawing->options->only) {
        drawing_box(outline->drawing, top);
    }
    for (const Node *row = top; row; row = node_walk_rows(row, top)) {
        const Node *unit = unit_of(row);
        if (of_goals && unit == row) {
            draw_in_goal(outline, unit);
        }
        draw_ties(outline, row, unit);
    }
}

void outline_draw(Drawing *drawing) {
    Outline outline = {drawing, {drawing->arena}};
    const Story *story = drawing->story;
    const SymbolList *events = &story->symbols[SYMBOL_EVENT];
    for (size_t i = 0; i < events->count && drawing->graph->view == GRAPH_EVENTS; i++) {
        drawing_event_box(drawing, events->items[i]);
    }
    for (size_t i = 0; i < story->files.count; i++) {
        for (const Node *top = story->files.items[i]->body; top; top = top->next) {
            draw_declaration(&outline, top);
        }
    }
}

// ---- One part ----

typedef LIST(uint32_t) Indexes;

static bool is_asked_for(const GraphOptions *options, const Box *box) {
    if (box->kind == BOX_EVENT) {
        return options->only_event && str_equal(box->label, options->only_event->name);
    }
    return node_declaration(box->node) == options->only;
}

// Marks what the part leads to, or what leads to it.
static bool *flood(const Drawing *drawing, bool forwards) {
    const Graph *graph = drawing->graph;
    Arena *arena = drawing->arena;
    bool *reached = ARENA_ARRAY(arena, bool, graph->boxes.count);
    Indexes *neighbours = ARENA_ARRAY(arena, Indexes, graph->boxes.count);
    Indexes waiting = {0};
    for (size_t i = 0; i < graph->arrows.count; i++) {
        const Arrow *arrow = &graph->arrows.items[i];
        Indexes *list = &neighbours[forwards ? arrow->from : arrow->to];
        LIST_PUSH(arena, list, forwards ? arrow->to : arrow->from);
    }
    for (uint32_t i = 0; i < graph->boxes.count; i++) {
        if (is_asked_for(drawing->options, &graph->boxes.items[i])) {
            LIST_PUSH(arena, &waiting, i);
        }
    }
    while (waiting.count > 0) {
        uint32_t box = waiting.items[--waiting.count];
        for (size_t i = 0; !reached[box] && i < neighbours[box].count; i++) {
            LIST_PUSH(arena, &waiting, neighbours[box].items[i]);
        }
        reached[box] = true;
    }
    return reached;
}

void outline_prune(Drawing *drawing) {
    Graph *graph = drawing->graph;
    const bool *after = flood(drawing, true);
    bool *kept = flood(drawing, false);
    for (size_t i = 0; i < graph->arrows.count; i++) {
        const Arrow *arrow = &graph->arrows.items[i];
        kept[arrow->from] |= arrow->kind == ARROW_TRIGGER && after[arrow->to];
    }
    uint32_t *moved_to = ARENA_ARRAY(drawing->arena, uint32_t, graph->boxes.count);
    size_t count = 0;
    for (size_t i = 0; i < graph->boxes.count; i++) {
        kept[i] |= after[i];
        if (kept[i]) {
            moved_to[i] = (uint32_t)count;
            graph->boxes.items[count++] = graph->boxes.items[i];
        }
    }
    graph->boxes.count = count;
    count = 0;
    for (size_t i = 0; i < graph->arrows.count; i++) {
        Arrow arrow = graph->arrows.items[i];
        if (kept[arrow.from] && kept[arrow.to]) {
            arrow.from = moved_to[arrow.from];
            arrow.to = moved_to[arrow.to];
            graph->arrows.items[count++] = arrow;
        }
    }
    graph->arrows.count = count;
}
