// The view of conversations: a box for each statement, and arrows in the order that they run.
#include "analysis/graph/drawing.h"

#include "script/print.h"

// An arrow that has its tail, and waits for whatever runs next.
typedef struct End {
    uint32_t box;
    Str label;
} End;

typedef LIST(End) Ends;

static Ends end_at(Drawing *drawing, uint32_t box, Str label) {
    Ends ends = {0};
    LIST_PUSH(drawing->arena, &ends, (End){box, label});
    return ends;
}

static void gather(Drawing *drawing, Ends *ends, Ends more) {
    for (size_t i = 0; i < more.count; i++) {
        LIST_PUSH(drawing->arena, ends, more.items[i]);
    }
}

// `jump` is the `goto` that leads there, or NULL.
static void lead(Drawing *drawing, Ends ends, uint32_t to, const Node *jump) {
    for (size_t i = 0; i < ends.count; i++) {
        drawing_connect(drawing, (Arrow){ends.items[i].box, to, jump ? ARROW_GOTO : ARROW_NEXT,
                                         ends.items[i].label, jump});
    }
}

// Adds a row's box, with its arrows to and from elsewhere.
static uint32_t place(Drawing *drawing, const Node *row) {
    uint32_t box = drawing_box(drawing, row);
    const Node *target = drawing_target_of(row);
    Arrow arrow;
    if (drawing_event_arrow(drawing, box, row, &arrow)) {
        drawing_connect(drawing, arrow);
    } else if (target) {
        uint32_t to = drawing_box(drawing, target);
        drawing_connect(drawing, (Arrow){box, to, drawing_jump_kind(row), .node = row});
    }
    return box;
}

static Ends draw_statement(Drawing *drawing, const Node *row, Ends ends);
static void draw_routine(Drawing *drawing, const Node *row);

static Ends draw_block(Drawing *drawing, const Node *owner, Ends ends) {
    for (const Node *row = owner->body; row; row = row->next) {
        if (node_is_statement(row) || row->kind == NODE_ERROR || row->kind == NODE_CAPTION) {
            ends = draw_statement(drawing, row, ends);
            continue;
        }
        draw_routine(drawing, row);
        if (row->kind != NODE_NODE) {
            drawing_connect(drawing, (Arrow){drawing_box(drawing, owner), drawing_box(drawing, row),
                                             ARROW_HAS});
        }
    }
    return ends;
}

static void draw_routine(Drawing *drawing, const Node *row) {
    draw_block(drawing, row, end_at(drawing, place(drawing, row), STR("")));
}

static Str branch_label(const Drawing *drawing, const Node *branch) {
    const Node *test = node_part(branch, PART_TEST);
    if (!test || (branch->flags & NODE_BROKEN)) {
        return branch->kind == NODE_ELSE ? STR("else") : STR("");
    }
    return str_format(drawing->arena, "%s %s", branch->kind == NODE_ELIF ? "elif" : "if",
                      script_print_inline(drawing->arena, test, 0).data);
}

static Ends draw_branch(Drawing *drawing, uint32_t box, const Node *branch) {
    return draw_block(drawing, branch, end_at(drawing, box, branch_label(drawing, branch)));
}

static Ends draw_alternatives(Drawing *drawing, const Node *row, Ends ends) {
    // A menu needs a box only to spare an arrow from every end to every choice.
    if (row->kind == NODE_PICK || ends.count > 1) {
        uint32_t box = place(drawing, row);
        lead(drawing, ends, box, NULL);
        ends = end_at(drawing, box, STR(""));
    }
    Ends after = {0};
    for (const Node *child = row->body; child; child = child->next) {
        bool is_group = child->kind == NODE_GROUP && ends.count > 0;
        gather(drawing, &after,
               is_group ? draw_branch(drawing, ends.items[0].box, child)
                        : draw_statement(drawing, child, ends));
    }
    return after;
}

static Ends draw_statement(Drawing *drawing, const Node *row, Ends ends) {
    if (row->kind == NODE_MENU || row->kind == NODE_PICK) {
        return draw_alternatives(drawing, row, ends);
    }
    if (row->kind == NODE_GOTO && drawing_target_of(row) && ends.count > 0) {
        lead(drawing, ends, drawing_box(drawing, drawing_target_of(row)), row);
        int_map_insert(&drawing->boxes, (uintptr_t)row, NULL)->number = ends.items[0].box;
        return (Ends){0};
    }
    uint32_t box = place(drawing, row);
    lead(drawing, ends, box, NULL);
    bool branches = row->kind == NODE_IF || row->kind == NODE_ONCE || row->kind == NODE_WHILE;
    Str taken = row->kind == NODE_ONCE ? STR("first time") : STR("yes");
    Ends after = draw_block(drawing, row, end_at(drawing, box, branches ? taken : STR("")));
    if (row->kind == NODE_WHILE) {
        lead(drawing, after, box, NULL);
    }
    if (row->kind == NODE_WHILE || row->kind == NODE_END || row->kind == NODE_RETURN ||
        row->kind == NODE_GOTO) {
        after = (Ends){0};
    }
    for (const Node *branch = row->branches; branch; branch = branch->next) {
        gather(drawing, &after, draw_branch(drawing, box, branch));
    }
    if (branches && !node_else(row)) {
        gather(drawing, &after, end_at(drawing, box, STR("else")));
    }
    return after;
}

void statements_draw(Drawing *drawing, const Node *top) {
    if (top->kind >= NODE_RULE && top->kind <= NODE_GOAL) {
        draw_routine(drawing, top);
    }
}
