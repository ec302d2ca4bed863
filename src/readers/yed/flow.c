// Turns boxes and arrows into nested blocks. Branches that meet again go on below the menu or the
// test that parted them; only what is left over needs a jump.
#include "readers/yed/drawing.h"

#include "readers/prose.h"

// Blocks nest no deeper than this, for whoever reads the converted script.
enum { DEEPEST_BLOCK = 6 };

typedef enum Outcome {
    ARRIVED, // At a box that other arrows lead to as well.
    ENDED,   // The arrows ran out.
    LEFT,    // By a jump.
    STEPPED, // By a jump that only works if nothing is written after it.
} Outcome;

typedef struct Stop {
    Outcome outcome;
    Box *box;
    size_t arrivals;
    Node *block; // Where the writing stopped.
    Span span;
} Stop;

bool flow_includes(const Box *box) {
    return !box->is_group && box->meaning != BOX_NOTE &&
           (box->meaning != BOX_TRIGGER || box->arrivals > 0);
}

static bool is_opening(const Box *box) {
    return flow_includes(box) && box->arrivals == 0;
}

static bool has_drawn_arrows(const Box *group) {
    for (size_t i = 0; i < group->members.count; i++) {
        const Box *box = group->members.items[i];
        for (size_t j = 0; flow_includes(box) && j < box->arrows.count; j++) {
            if (box->arrows.items[j]->to->group == group) {
                return true;
            }
        }
    }
    return false;
}

static void lead_to(Drawing *drawing, Box *from, Box *to) {
    chart_connect(drawing->arena, from, to);
    to->arrivals++;
}

static int compare_across(const void *a, const void *b) {
    const Box *first = (*(Arrow *const *)a)->to;
    const Box *second = (*(Arrow *const *)b)->to;
    bool same_row = first->y < second->y + second->height && second->y < first->y + first->height;
    return same_row ? (first->x > second->x) - (first->x < second->x) : 0;
}

// Neighbouring choices are one menu. A box with an arrow of its own keeps to that.
static void connect_down_the_page(Drawing *drawing, Box *group) {
    Box *above = group;
    BoxList choices = {0};
    for (size_t i = 0; i < group->members.count; i++) {
        Box *box = group->members.items[i];
        if (!flow_includes(box) || box->written) {
            continue;
        }
        if (above && (box->meaning == BOX_CHOICE || choices.count == 0)) {
            lead_to(drawing, above, box);
        }
        if (box->meaning == BOX_CHOICE) {
            LIST_PUSH(drawing->arena, &choices, box);
            continue;
        }
        for (size_t j = 0; j < choices.count; j++) {
            if (choices.items[j]->arrows.count == 0) {
                lead_to(drawing, choices.items[j], box);
            }
        }
        if (above) {
            LIST_SORT(&above->arrows, compare_across);
        }
        choices.count = 0;
        above = box->arrows.count == 0 ? box : NULL;
    }
    if (above) {
        LIST_SORT(&above->arrows, compare_across);
    }
}

// The higher, the likelier that play starts at a box.
static int claim_to_start(const Box *box, const IntMap *reached_inside) {
    bool unreached = !int_map_find(reached_inside, (uintptr_t)box);
    if (!flow_includes(box) || box->written) {
        return 0;
    }
    if (box->arrows.count == 0) {
        return 1;
    }
    return 2 + unreached + (unreached && box->arrivals == 0) +
           2 * (unreached && box->shape == SHAPE_TERMINAL);
}

static void connect_start(Drawing *drawing, Box *group) {
    IntMap reached_inside = {.arena = drawing->arena};
    for (size_t i = 0; i < group->members.count; i++) {
        const Box *box = group->members.items[i];
        for (size_t j = 0; flow_includes(box) && j < box->arrows.count; j++) {
            int_map_put(&reached_inside, (uintptr_t)box->arrows.items[j]->to, box);
        }
    }
    Box *start = NULL;
    int best = 0;
    for (size_t i = 0; i < group->members.count; i++) {
        int claim = claim_to_start(group->members.items[i], &reached_inside);
        start = claim > best ? group->members.items[i] : start;
        best = claim > best ? claim : best;
    }
    bool opens_with_menu = start && start->meaning == BOX_CHOICE && is_opening(start);
    for (size_t i = 0; i < group->members.count; i++) {
        Box *box = group->members.items[i];
        if (opens_with_menu ? box->meaning == BOX_CHOICE && is_opening(box) : box == start) {
            lead_to(drawing, group, box);
        }
    }
    LIST_SORT(&group->arrows, compare_across);
}

void flow_prepare(Drawing *drawing, Box *group) {
    ArrowList onward = group->arrows;
    group->arrows = (ArrowList){0};
    if (has_drawn_arrows(group)) {
        connect_start(drawing, group);
    } else {
        connect_down_the_page(drawing, group);
    }
    if (onward.count == 0) {
        return;
    }
    Box *exit = ARENA_NEW(drawing->arena, Box);
    *exit = (Box){.span = group->span, .group = group, .arrows = onward};
    for (size_t i = 0; i < group->members.count; i++) {
        Box *box = group->members.items[i];
        if (flow_includes(box) && !box->written && box->arrows.count == 0) {
            lead_to(drawing, box, exit);
        }
    }
    if (group->arrows.count == 0) {
        lead_to(drawing, group, exit);
    }
}

static Stop jump(Flow *flow, Stop stop) {
    flow->jump(flow, stop.block, stop.box, stop.span);
    const Node *last = node_last(stop.block->body);
    return (Stop){.outcome = last && last->kind != NODE_GOTO ? STEPPED : LEFT};
}

// Decides how play goes on after the arms of a menu or a test.
static Stop join(Flow *flow, Node *parent, const Stop *arms, size_t count) {
    Stop joined = {.outcome = LEFT, .block = parent};
    size_t arms_arrived = 0;
    bool meet = true;
    for (size_t i = 0; i < count; i++) {
        meet = meet && arms[i].outcome != STEPPED;
        if (arms[i].outcome == ARRIVED) {
            meet = meet && (!joined.box || joined.box == arms[i].box);
            joined = (Stop){ARRIVED, arms[i].box, joined.arrivals + arms[i].arrivals, parent,
                            arms[i].span};
            arms_arrived++;
        }
    }
    // A lone arm that loops back reads best with its own jump.
    meet = meet && arms_arrived > 0 && (arms_arrived > 1 || count == 1 || !joined.box->written);
    joined.outcome = meet ? ARRIVED : LEFT;
    for (size_t i = 0; i < count; i++) {
        Outcome outcome = arms[i].outcome;
        if (meet && outcome == ENDED) {
            node_append(flow->drawing->arena, arms[i].block, NODE_RETURN, arms[i].span);
        } else if (!meet) {
            outcome = outcome == ARRIVED ? jump(flow, arms[i]).outcome : outcome;
            bool stronger = outcome == STEPPED || (outcome == ENDED && joined.outcome == LEFT);
            joined.outcome = stronger ? outcome : joined.outcome;
        }
    }
    joined.span = arms[0].span;
    return joined;
}

static Stop follow(Flow *flow, Stop at, bool entering, int depth);

static Stop follow_arrow(Flow *flow, Node *block, const Arrow *arrow, int depth) {
    Stop at = {ARRIVED, arrow->to, 1, block, arrow->span};
    return depth > DEEPEST_BLOCK && arrow->to->arrows.count > 0 ? jump(flow, at)
                                                                : follow(flow, at, false, depth);
}

static Node *case_of(Flow *flow, const Node *subject, const Arrow *arrow) {
    Arena *arena = flow->drawing->arena;
    Node *value = boxes_expression(flow->drawing, arrow->label, arrow->span);
    value = value ? value : node_new_string(arena, prose_unwrap(arena, arrow->label), arrow->span);
    return node_new_binary(arena, OPERATOR_EQUAL, node_copy(arena, subject), value);
}

// Unlabelled arrows take the answers that are left, yes first.
static void sort_answers(Flow *flow, const Box *box, const Arrow *answers[2], ArrowList *cases) {
    for (int labelled = 1; labelled >= 0; labelled--) {
        for (size_t i = 0; i < box->arrows.count; i++) {
            Arrow *arrow = box->arrows.items[i];
            int answer = labelled ? boxes_answer(arrow) : !answers[1] && cases->count == 0;
            if ((arrow->label.length > 0) != labelled) {
                continue;
            }
            if (answer < 0) {
                LIST_PUSH(flow->drawing->arena, cases, arrow);
            } else if (!answers[answer]) {
                answers[answer] = arrow;
            } else {
                reader_report(
                    flow->drawing->reader, &reader_not_carried, arrow->span,
                    "another arrow gives the same answer to this test, so this one is never taken");
            }
        }
    }
}

static Stop write_test(Flow *flow, Node *parent, const Box *box, Node *test, int depth) {
    Arena *arena = flow->drawing->arena;
    const Arrow *answers[2] = {NULL, NULL};
    ArrowList cases = {0};
    sort_answers(flow, box, answers, &cases);
    size_t tested = cases.count > 0 ? cases.count : 1;
    Stop *arms = ARENA_ARRAY(arena, Stop, tested + 1);
    Node *first = node_append(arena, parent, NODE_IF, box->span);
    for (size_t i = 0; i <= tested; i++) {
        Node *arm = i == 0
                        ? first
                        : node_add(first, PART_BRANCH,
                                   node_new(arena, i < tested ? NODE_ELIF : NODE_ELSE, box->span));
        const Arrow *arrow = i < cases.count ? cases.items[i] : answers[i < tested];
        if (i < tested) {
            node_add(arm, PART_TEST, cases.count > 0 ? case_of(flow, test, arrow) : test);
        }
        arms[i] = arrow ? follow_arrow(flow, arm, arrow, depth + 1)
                        : (Stop){.outcome = ENDED, .block = arm, .span = box->span};
    }
    Stop stop = join(flow, parent, arms, tested + 1);
    reader_tidy_if(flow->drawing->reader, first);
    return stop;
}

static Node *add_choice(Flow *flow, Node *parent, const Arrow *arrow) {
    Reader *reader = flow->drawing->reader;
    const Box *to = arrow->to;
    bool boxed = to->meaning == BOX_CHOICE && to->label.length > 0;
    if (!boxed && arrow->label.length == 0 && !flow->drawing->plain) {
        Diagnostic *added = reader_report(
            reader, &reader_malformed, to->span,
            "several arrows leave the box before this one, and this one has no label");
        diagnostics_set_fix(
            reader->diagnostics, added,
            "label it with what the player picks; until then the box's own text is offered");
    }
    bool own = boxed || arrow->label.length == 0;
    Str caption = prose_unwrap(reader->arena, own ? to->label : arrow->label);
    Node *choice = reader_choice(reader, parent, caption.length > 0 ? caption : STR("…"),
                                 own ? to->span : arrow->span);
    if (boxed) {
        Str label = arrow->label;
        Node *test = str_take_prefix(&label, STR("if "))
                         ? boxes_expression(flow->drawing, label, arrow->span)
                         : NULL;
        node_add(choice, PART_TEST, test);
        reader_note(reader, choice, test ? (Str){0} : arrow->label);
        reader_note(reader, choice, to->description);
    }
    return choice;
}

static void add_position(Flow *flow, const Box *box, const Node *node) {
    Reader *reader = flow->drawing->reader;
    Str container =
        reader_node_path(reader, node_declaration(node), node_enclosing(node, NODE_NODE));
    ReaderPosition position = {container, node, box->x, box->y};
    if (!flow->is_behaviour) {
        LIST_PUSH(reader->arena, &reader->reading->positions, position);
    }
}

static Stop write_menu(Flow *flow, Node *parent, const Box *box, int depth) {
    Arena *arena = flow->drawing->arena;
    Stop *arms = ARENA_ARRAY(arena, Stop, box->arrows.count);
    flow->drawing->has_menu = true;
    node_append(arena, parent, NODE_MENU, box->arrows.items[0]->span);
    for (size_t i = 0; i < box->arrows.count; i++) {
        const Arrow *arrow = box->arrows.items[i];
        Node *choice = add_choice(flow, parent, arrow);
        if (arrow->to->meaning == BOX_CHOICE) {
            add_position(flow, arrow->to, choice);
        }
        arms[i] = follow_arrow(flow, choice, arrow, depth + 1);
    }
    return join(flow, parent, arms, box->arrows.count);
}

// Writes one box, and takes one step along its arrows.
static Stop write_box(Flow *flow, Node *parent, Box *box, int depth) {
    Node *test = box->is_group ? NULL : boxes_test(flow, box);
    box->written = true;
    if (test) {
        return write_test(flow, parent, box, test, depth);
    }
    Node *before = node_last(parent->body);
    boxes_write(flow, parent, box);
    Node *first = before ? before->next : parent->body;
    if (first) {
        reader_note(flow->drawing->reader, first, box->description);
        add_position(flow, box, first);
    }
    if (box->arrows.count == 0) {
        return (Stop){.outcome = ENDED, .block = parent, .span = box->span};
    }
    const Arrow *arrow = box->arrows.items[0];
    if (box->arrows.count > 1 || arrow->label.length > 0 || arrow->to->meaning == BOX_CHOICE) {
        return write_menu(flow, parent, box, depth);
    }
    return (Stop){ARRIVED, arrow->to, 1, parent, arrow->span};
}

static Stop follow(Flow *flow, Stop at, bool entering, int depth) {
    for (; at.outcome == ARRIVED; entering = false) {
        Box *box = at.box;
        if (!entering && (box->is_group || box->group != flow->group)) {
            return jump(flow, at);
        }
        if (!entering && (at.arrivals < box->arrivals || box->node)) {
            break;
        }
        if (flow->drawing->boxes_left == 0) {
            return (Stop){.outcome = ENDED, .block = at.block, .span = at.span};
        }
        flow->drawing->boxes_left--;
        at = write_box(flow, at.block, box, depth);
    }
    return at;
}

void flow_write(Flow *flow, Node *parent, Box *box) {
    Stop stop = follow(flow, (Stop){ARRIVED, box, 1, parent, box->span}, true, 0);
    if (stop.outcome == ARRIVED) {
        jump(flow, stop);
    }
    if (!parent->body) {
        node_append(flow->drawing->arena, parent, NODE_RETURN, box->span);
    }
}
