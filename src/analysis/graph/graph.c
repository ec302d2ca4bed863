// Makes the boxes of a graph, and puts the findings on them.
#include "analysis/graph/drawing.h"

#include "script/print.h"

const char *graph_view_word(GraphView view) {
    static const char *const words[GRAPH_VIEW_COUNT] = {"conversations", "events", "goals"};
    return words[view];
}

const char *graph_box_word(BoxKind kind) {
    static const char *const words[BOX_KIND_COUNT] = {
        "event", "rule", "conversation", "node",  "hook",     "line", "choice", "branch",
        "step",  "end",  "goal",         "story", "reaction", "task", "action"};
    return words[kind];
}

const char *graph_arrow_word(ArrowKind kind) {
    static const char *const words[ARROW_KIND_COUNT] = {"next",  "goto",    "call", "start",
                                                        "raise", "trigger", "has"};
    return words[kind];
}

const char *graph_speaker_colour(size_t position) {
    static const char *const colours[] = {"#cfe3fa", "#fde2c2", "#d3eecf", "#e6d7f5", "#fbf3b9",
                                          "#c9eeea", "#f9d5e5", "#e4dccb", "#dde5b6", "#d5d8f2"};
    return colours[position % COUNT_OF(colours)];
}

static BoxKind box_kind(const Node *row) {
    static const struct {
        NodeKind row;
        BoxKind box;
    } kinds[] = {
        {NODE_LINE, BOX_LINE},   {NODE_CHOICE, BOX_CHOICE},
        {NODE_REUSE, BOX_LINE},  {NODE_OFFER, BOX_CHOICE},
        {NODE_IF, BOX_BRANCH},   {NODE_WHILE, BOX_BRANCH},
        {NODE_ONCE, BOX_BRANCH}, {NODE_PICK, BOX_BRANCH},
        {NODE_MENU, BOX_BRANCH}, {NODE_END, BOX_END},
        {NODE_RETURN, BOX_END},  {NODE_RULE, BOX_RULE},
        {NODE_WHEN, BOX_RULE},   {NODE_CONVERSATION, BOX_CONVERSATION},
        {NODE_NODE, BOX_NODE},   {NODE_GOAL, BOX_GOAL},
        {NODE_STORY, BOX_STORY}, {NODE_REACTION, BOX_REACTION},
        {NODE_TASK, BOX_TASK},   {NODE_ACTION, BOX_ACTION},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].row == row->kind) {
            return kinds[i].box;
        }
    }
    return node_is_statement(row) ? BOX_STEP : BOX_HOOK;
}

static Str box_id(Arena *arena, const Node *row) {
    if (row->identity) {
        return row->identity->id;
    }
    if (row->kind == NODE_MENU && row->body && row->body->identity) {
        return str_concat(arena, STR("menu:"), row->body->identity->id);
    }
    BoxKind kind = box_kind(row);
    const Symbol *named = kind == BOX_HOOK ? row->parent->symbol : row->symbol;
    if (!named || node_is_statement(row)) {
        // Only an error leaves a row without an id or a name.
        return str_format(arena, "at:%s:%u", row->span.source ? row->span.source->path : "",
                          (unsigned)row->span.start);
    }
    return str_format(arena, "%s:" STR_FMT "%s%s", graph_box_word(kind), STR_ARG(named->full_name),
                      kind == BOX_HOOK ? "." : "", kind == BOX_HOOK ? node_keyword(row->kind) : "");
}

static bool is_broken(const Node *row) {
    return (row->flags & NODE_BROKEN) || row->kind == NODE_ERROR;
}

// The row as it is written, but for its id.
static Str heading(Arena *arena, const Node *row) {
    if (is_broken(row)) {
        return span_text(row->span);
    }
    Str text = script_print_inline(arena, row, 0);
    const Node *id = node_option(row, OPTION_ID);
    static const char *const forms[][3] = {
        {" [id ", "]", ""}, {", id ", "", ""}, {"[id ", ", ", "["}};
    for (size_t i = 0; id && i < COUNT_OF(forms); i++) {
        Str written =
            str_format(arena, "%s" STR_FMT "%s", forms[i][0], STR_ARG(id->text), forms[i][1]);
        text = str_replace(arena, text, written, str_from(forms[i][2]));
    }
    return text;
}

static Str options_of(Arena *arena, const Node *row) {
    StrList options = {0};
    for (const Node *part = row->parts; part && !is_broken(row); part = part->next) {
        if (part->part == PART_TEST) {
            Str test = script_print_inline(arena, part, 0);
            LIST_PUSH(arena, &options, str_concat(arena, STR("if "), test));
        } else if (part->part == PART_OPTION && part->form != OPTION_ID) {
            Buffer out = {.arena = arena};
            buffer_add_c(&out, syntax_option_word(part->form));
            if (part->parts) {
                buffer_printf(&out, " %s", script_print_inline(arena, part->parts, 0).data);
            } else if (part->number != 0) {
                buffer_printf(&out, " %g%s", part->number, part->form == OPTION_WEIGHT ? "" : "s");
            }
            LIST_PUSH(arena, &options, buffer_str(&out));
        }
    }
    return str_join(arena, options.items, options.count, STR(", "));
}

static void describe(Arena *arena, Box *box, const Node *row) {
    const Node *said = row->kind == NODE_REUSE && row->symbol ? row->symbol->declaration : row;
    const Node *text = node_part(said, PART_TEXT);
    const Node *speaker = node_part(said, PART_SPEAKER);
    if (row->kind == NODE_MENU) {
        box->label = STR("choose");
    } else if (text && !is_broken(said)) {
        box->label = script_plain_text(arena, text);
        box->detail = options_of(arena, row);
    } else if (row->kind == NODE_CHOICE && !is_broken(row)) {
        box->label = options_of(arena, row);
    } else {
        box->label = heading(arena, row);
    }
    if (speaker) {
        box->speaker = speaker->symbol ? speaker->symbol->name : speaker->text;
    }
}

static bool is_asked_for(const GraphOptions *options, const Node *top) {
    if (options->only_event) {
        return top->kind == NODE_RULE && top->symbol == options->only_event;
    }
    return !options->only || top == options->only;
}

uint32_t drawing_box(Drawing *drawing, const Node *row) {
    bool added = false;
    IntMapEntry *entry = int_map_insert(&drawing->boxes, (uintptr_t)row, &added);
    if (added) {
        const Node *top = node_declaration(row);
        Box box = {.id = box_id(drawing->arena, row),
                   .kind = box_kind(row),
                   .group = box_id(drawing->arena, top),
                   .is_outside = drawing->graph->view == GRAPH_CONVERSATIONS &&
                                 !is_asked_for(drawing->options, top),
                   .node = row};
        describe(drawing->arena, &box, row);
        entry->number = drawing->graph->boxes.count;
        LIST_PUSH(drawing->arena, &drawing->graph->boxes, box);
    }
    return (uint32_t)entry->number;
}

uint32_t drawing_event_box(Drawing *drawing, const Symbol *event) {
    bool added = false;
    IntMapEntry *entry = int_map_insert(&drawing->boxes, (uintptr_t)event, &added);
    uint32_t index = (uint32_t)(added ? drawing->graph->boxes.count : entry->number);
    entry->number = index;
    if (added) {
        Box box = {.id = str_concat(drawing->arena, STR("event:"), event->name),
                   .kind = BOX_EVENT,
                   .label = event->name,
                   .node = event->declaration};
        LIST_PUSH(drawing->arena, &drawing->graph->boxes, box);
        if (!(event->flags & SYMBOL_UNDECLARED)) {
            int_map_insert(&drawing->boxes, (uintptr_t)event->declaration, NULL)->number = index;
        }
    }
    return index;
}

void drawing_connect(Drawing *drawing, Arrow arrow) {
    LIST_PUSH(drawing->arena, &drawing->graph->arrows, arrow);
}

const Symbol *drawing_event_of(const Node *row) {
    const Node *name = node_part(row, PART_EVENT);
    return name && name->symbol && name->symbol->sort == SYMBOL_EVENT ? name->symbol : NULL;
}

const Node *drawing_target_of(const Node *row) {
    bool jumps = row->kind == NODE_GOTO || row->kind == NODE_CALL || row->kind == NODE_ACT ||
                 row->kind == NODE_NEEDS || row->kind == NODE_START_AT;
    return jumps && row->symbol ? row->symbol->declaration : NULL;
}

bool drawing_event_arrow(Drawing *drawing, uint32_t box, const Node *row, Arrow *arrow) {
    const Symbol *event = drawing_event_of(row);
    if (!event) {
        return false;
    }
    uint32_t other = drawing_event_box(drawing, event);
    bool raises = row->kind == NODE_RAISE || row->kind == NODE_OFFER;
    *arrow = raises ? (Arrow){box, other, ARROW_RAISE, .node = row}
                    : (Arrow){other, box, ARROW_TRIGGER, .node = row};
    return true;
}

ArrowKind drawing_jump_kind(const Node *row) {
    if (row->kind == NODE_START_AT) {
        return ARROW_START;
    }
    return row->kind == NODE_GOTO ? ARROW_GOTO : ARROW_CALL;
}

// A place by its first byte, or by its line. A flowchart may have many rows on one line.
static uint64_t place_key(Span span, bool exact) {
    uint64_t place =
        exact || !span.source ? span.start : source_line_number(span.source, span.start);
    return (uintptr_t)span.source * 0x9E3779B97F4A7C15U + place * 2 + exact;
}

static IntMap index_rows(const Drawing *drawing) {
    IntMap rows = {.arena = drawing->arena};
    for (size_t i = 0; i < drawing->story->files.count; i++) {
        const Node *file = drawing->story->files.items[i];
        for (const Node *row = file->body; row; row = node_walk_rows(row, file)) {
            int_map_put(&rows, place_key(row->span, true), row);
            int_map_put(&rows, place_key(row->span, false), row);
        }
    }
    return rows;
}

static void mark_findings(Drawing *drawing, const Diagnostics *findings) {
    IntMap rows = index_rows(drawing);
    for (size_t i = 0; i < findings->count; i++) {
        const Diagnostic *finding = findings->items[i];
        const Node *row = int_map_get(&rows, place_key(finding->span, true));
        row = row ? row : int_map_get(&rows, place_key(finding->span, false));
        while (row && !int_map_find(&drawing->boxes, (uintptr_t)row)) {
            row = row->parent;
        }
        if (row && finding->span.source) {
            size_t index = int_map_find(&drawing->boxes, (uintptr_t)row)->number;
            LIST_PUSH(drawing->arena, &drawing->graph->boxes.items[index].findings, finding);
        }
    }
}

Graph *graph_build(Arena *arena, const Story *story, const GraphOptions *options) {
    Graph *graph = ARENA_NEW(arena, Graph);
    graph->view = options->view;
    Drawing drawing = {arena, story, options, graph, {arena}};
    if (options->view == GRAPH_CONVERSATIONS) {
        for (size_t i = 0; i < story->files.count; i++) {
            for (const Node *top = story->files.items[i]->body; top; top = top->next) {
                if (is_asked_for(options, top)) {
                    statements_draw(&drawing, top);
                }
            }
        }
    } else {
        outline_draw(&drawing);
    }
    if (options->findings && options->findings->count > 0) {
        mark_findings(&drawing, options->findings);
    }
    if (options->view != GRAPH_CONVERSATIONS && (options->only || options->only_event)) {
        outline_prune(&drawing);
    }
    return graph;
}
