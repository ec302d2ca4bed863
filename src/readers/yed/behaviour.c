// Makes goals, stories and tasks of the groups that are labelled so, and reactions of triggers.
#include "readers/yed/drawing.h"

#include "base/unicode.h"
#include "readers/prose.h"

// A story has no nodes to jump to. One whose arrows loop keeps its place in a fact instead.
typedef struct Steps {
    Str fact;
    BoxList boxes; // Step 2, step 3…
    IntMap numbers;
} Steps;

static bool is_labelled(const Box *box, const char *keyword) {
    Str word = prose_first_word(box->label);
    return box->is_group && prose_is_one_of(word, keyword) && box->label.length > word.length;
}

bool behaviour_is_group(const Box *box) {
    // "Goal for today" is the title of a dialogue.
    return (is_labelled(box, "goal") &&
            str_contains(str_skip(box->label, sizeof "goal"), STR(" for "))) ||
           (str_starts_with(box->label, STR("task ")) && box->is_group);
}

static bool is_story(const Box *box) {
    return box->home && box->home->kind == NODE_STORY;
}

// Takes the words up to whatever may follow a name in a heading.
static Str take_name(Str *rest, bool before_owner) {
    static const Str endings[] = {STR_INIT(" for "), STR_INIT(" on "), STR_INIT(" if "),
                                  STR_INIT(" ["), STR_INIT("(")};
    size_t end = rest->length;
    for (size_t i = before_owner ? 0 : 1; i < COUNT_OF(endings); i++) {
        size_t at = str_find(*rest, endings[i]);
        end = at < end ? at : end;
    }
    Str name = prose_trim(str_slice(*rest, 0, end));
    *rest = str_skip(*rest, end);
    return name;
}

// A group's label as a script's line, with each name of several words made one.
static Str heading_of(Drawing *drawing, const Box *group) {
    Arena *arena = drawing->arena;
    Str label = prose_unwrap(arena, group->label);
    Str keyword = prose_first_word(label);
    Str rest = str_skip(label, keyword.length);
    bool is_goal = is_labelled(group, "goal");
    Str name = syntax_legal_name(arena, take_name(&rest, is_goal));
    if (is_goal && str_take_prefix(&rest, STR(" for "))) {
        Str owner = take_name(&rest, false);
        owner = syntax_is_name(owner) ? owner : reader_speaker(drawing->reader, owner, group->span);
        rest = str_format(arena, " for " STR_FMT STR_FMT, STR_ARG(owner), STR_ARG(rest));
    }
    return str_format(arena, "%s " STR_FMT STR_FMT, unicode_fold_case(arena, keyword).data,
                      STR_ARG(name), STR_ARG(rest));
}

// Parses a line that opens a block, appends it with an empty body and returns it; or NULL.
static Node *open_block(Drawing *drawing, Node *parent, Str heading, Span span) {
    bool goal = str_starts_with(heading, STR("goal "));
    Str text = str_concat(drawing->arena, heading,
                          goal ? STR("\n  story S\n    return") : STR("\n  return"));
    if (!boxes_parse(drawing, parent, text, span, true)) {
        return NULL;
    }
    Node *block = node_last(parent->body);
    node_remove(block->body);
    return block;
}

// Appends statements that are the reader's own words.
static void add_code(Drawing *drawing, Node *parent, Span span, const char *format, ...)
    PRINTF_LIKE(4, 5);

static void add_code(Drawing *drawing, Node *parent, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    boxes_parse(drawing, parent, str_format_list(drawing->arena, format, arguments), span, true);
    va_end(arguments);
}

static Str own_fact(Drawing *drawing, const Node *block, const char *purpose) {
    const Node *top = node_declaration(block);
    return top == block
               ? str_format(drawing->arena, "self." STR_FMT "_%s", STR_ARG(node_name(top)), purpose)
               : str_format(drawing->arena, "self." STR_FMT "_" STR_FMT "_%s",
                            STR_ARG(node_name(top)), STR_ARG(node_name(block)), purpose);
}

// The story that an arrow starts: it points at the group, or at a box in it from outside.
static Box *story_entered(const Box *from_group, Box *to) {
    Box *group = to->is_group ? to : to->group;
    return is_story(group) && (to->is_group || group != from_group) ? group : NULL;
}

static void jump(Flow *flow, Node *parent, Box *box, Span span) {
    Drawing *drawing = flow->drawing;
    Steps *steps = flow->context;
    const Box *story = story_entered(flow->group, box);
    const Box *group = box->is_group ? box : box->group;
    if (story && node_declaration(story->home) == node_declaration(parent)) {
        reader_goto(drawing->reader, parent, node_name(story->home), span);
    } else if (group != flow->group && group->home &&
               (group->home->kind == NODE_CONVERSATION || group->home->kind == NODE_TASK)) {
        add_code(drawing, parent, span, "call " STR_FMT "\nreturn",
                 STR_ARG(node_name(group->home)));
    } else if (box->is_group || box->group != flow->group) {
        reader_report(drawing->reader, &reader_broken_link, span,
                      "this arrow leads to nothing that can be started from here");
        node_append(drawing->arena, parent, NODE_RETURN, span);
    } else {
        bool added;
        IntMapEntry *entry = int_map_insert(&steps->numbers, (uintptr_t)box, &added);
        if (added) {
            LIST_PUSH(drawing->arena, &steps->boxes, box);
            entry->number = steps->boxes.count + 1;
        }
        add_code(drawing, parent, span, "set " STR_FMT " = %u", STR_ARG(steps->fact),
                 (unsigned)entry->number);
    }
}

static Node *open_step(Drawing *drawing, Node *loop, const Steps *steps, size_t number, Span span) {
    Node *test = node_append(drawing->arena, loop, NODE_IF, span);
    Str text = str_format(drawing->arena, STR_FMT " == %zu", STR_ARG(steps->fact), number);
    node_add(test, PART_TEST, boxes_expression(drawing, text, span));
    add_code(drawing, test, span, "set " STR_FMT " = 0", STR_ARG(steps->fact));
    return test;
}

// Writes the flow that starts at `start` into a story, a task or a reaction.
static void write_body(Drawing *drawing, Node *block, Box *group, Box *start) {
    Steps steps = {.fact = own_fact(drawing, block, "step"), .numbers = {.arena = drawing->arena}};
    Flow flow = {drawing, group, .is_behaviour = true, .jump = jump, .context = &steps};
    Node *before = node_last(block->body);
    Span span = start->span;
    if (start != group && (start->is_group || start->group != group)) {
        jump(&flow, block, start, span);
        return;
    }
    flow_write(&flow, block, start);
    if (steps.boxes.count == 0) {
        return;
    }
    Node *opening = before ? before->next : block->body;
    Node *last = node_last(block->body);
    add_code(drawing, block, span, "set " STR_FMT " = 0", STR_ARG(steps.fact));
    for (Node *moved = NULL; moved != last; node_add(block, PART_BODY, moved)) {
        moved = opening;
        opening = opening->next;
        node_remove(moved);
    }
    Node *loop = node_append(drawing->arena, block, NODE_WHILE, span);
    node_add(loop, PART_TEST,
             boxes_expression(drawing, str_concat(drawing->arena, steps.fact, STR(" > 0")), span));
    for (size_t i = 0; i < steps.boxes.count; i++) {
        Box *box = steps.boxes.items[i];
        flow_write(&flow, open_step(drawing, loop, &steps, i + 2, box->span), box);
    }
}

static bool is_lone_trigger(const Box *box) {
    return box->meaning == BOX_TRIGGER && !box->is_group && !flow_includes(box);
}

// `after 20s` counts from the start of the story or task that holds it, and in a goal from the
// start of the game.
static Str trigger_text(Drawing *drawing, Node *home, const Box *trigger, Str name, Str *due) {
    Str text = prose_unwrap(drawing->arena, trigger->label);
    if (!str_take_prefix(&text, STR("after "))) {
        return text;
    }
    if (home->kind == NODE_GOAL) {
        return str_concat(drawing->arena, STR("when time >= "), text);
    }
    *due = own_fact(drawing, home, str_concat(drawing->arena, name, STR("_due")).data);
    Node *aside = node_new(drawing->arena, NODE_STORY, trigger->span);
    add_code(drawing, aside, trigger->span, "set " STR_FMT " = time + " STR_FMT, STR_ARG(*due),
             STR_ARG(text));
    for (Node *node; (node = home->body); node_add(aside, PART_BODY, node)) {
        node_remove(node);
    }
    for (Node *node; (node = aside->body); node_add(home, PART_BODY, node)) {
        node_remove(node);
    }
    return str_format(drawing->arena, "when " STR_FMT " > 0 and time >= " STR_FMT, STR_ARG(*due),
                      STR_ARG(*due));
}

static void write_reaction(Drawing *drawing, Box *group, const Box *trigger, Map *names) {
    Reader *reader = drawing->reader;
    Str first = prose_first_word(trigger->label);
    if (trigger->arrows.count != 1 || !prose_is_one_of(first, "on when after")) {
        Diagnostic *added =
            reader_report(reader, &reader_not_carried, trigger->span, "this trigger is left out");
        diagnostics_set_fix(reader->diagnostics, added,
                            "label it `on EVENT`, `when TEST` or `after 20s`, and draw one arrow "
                            "from it to what it starts");
        return;
    }
    Str subject = prose_first_word(prose_trim(str_skip(trigger->label, first.length)));
    Str name = reader_unique(
        reader, names,
        str_format(drawing->arena, STR_FMT "_" STR_FMT, STR_ARG(first), STR_ARG(subject)));
    Str due = {0};
    Str text = trigger_text(drawing, group->home, trigger, name, &due);
    Str heading =
        str_format(drawing->arena, "reaction " STR_FMT " " STR_FMT, STR_ARG(name), STR_ARG(text));
    Node *reaction = open_block(drawing, group->home, heading, trigger->span);
    if (reaction && due.length > 0) {
        add_code(drawing, reaction, trigger->span, "set " STR_FMT " = 0", STR_ARG(due));
    }
    if (reaction) {
        write_body(drawing, reaction, group, trigger->arrows.items[0]->to);
    }
}

// Marks as written all that a trigger starts, so that none of it is taken for the story's own
// start.
static void set_aside(Arena *arena, const Box *trigger) {
    BoxList open = {0};
    for (const Box *box = trigger; box; box = open.count > 0 ? open.items[--open.count] : NULL) {
        for (size_t i = 0; i < box->arrows.count; i++) {
            Box *to = box->arrows.items[i]->to;
            if (!to->written && !to->is_group && to->group == trigger->group &&
                (box != trigger || to->arrivals == 0)) {
                to->written = true;
                LIST_PUSH(arena, &open, to);
            }
        }
    }
}

// A story that holds nothing but one trigger's boxes waits for that trigger.
static void prepare_story(Drawing *drawing, Box *group) {
    Box *trigger = NULL;
    size_t triggers = 0;
    for (size_t i = 0; i < group->members.count; i++) {
        if (is_lone_trigger(group->members.items[i])) {
            trigger = group->members.items[i];
            triggers++;
            set_aside(drawing->arena, trigger);
        }
    }
    bool has_own = false;
    for (size_t i = 0; i < group->members.count; i++) {
        has_own = has_own ||
                  (flow_includes(group->members.items[i]) && !group->members.items[i]->written);
    }
    if (!has_own && triggers == 1) {
        chart_connect(drawing->arena, group, trigger);
        trigger->arrivals++;
    } else {
        flow_prepare(drawing, group);
    }
    for (size_t i = 0; i < group->members.count; i++) {
        group->members.items[i]->written = false;
    }
}

static void write_reactions(Drawing *drawing, Box *group, Map *names) {
    for (size_t i = 0; i < group->members.count; i++) {
        if (is_lone_trigger(group->members.items[i])) {
            write_reaction(drawing, group, group->members.items[i], names);
        }
    }
    for (size_t i = 0; i < group->members.count; i++) {
        const Box *box = group->members.items[i];
        if (box->is_group ? !box->home
                          : flow_includes(box) && !box->written && box->label.length > 0) {
            reader_report(
                drawing->reader, &reader_not_carried, box->span, "%s, so it is left out",
                box->is_group
                    ? "this group is not a story in a goal"
                    : "no arrow leads to this box from a trigger or from the start of a story");
        }
    }
}

static void write_story(Drawing *drawing, Box *group, Map *names) {
    prepare_story(drawing, group);
    write_body(drawing, group->home, group, group);
    write_reactions(drawing, group, names);
}

static void note_entries(const Box *from, const Box *from_group, IntMap *entered) {
    for (size_t i = 0; i < from->arrows.count; i++) {
        const Box *story = story_entered(from_group, from->arrows.items[i]->to);
        if (story && story != from_group) {
            int_map_insert(entered, (uintptr_t)story, NULL)->number |= is_lone_trigger(from);
        }
    }
    for (size_t i = 0; i < from->members.count; i++) {
        const Box *member = from->members.items[i];
        note_entries(member, member->is_group ? member : from, entered);
    }
}

// A story that an arrow leads to waits to be started so. If all do, the first that no trigger
// points at starts by itself.
static void set_stories_aside(Drawing *drawing, const Box *goal) {
    IntMap entered = {.arena = drawing->arena};
    note_entries(goal, goal, &entered);
    bool one_starts = false;
    for (size_t i = 0; i < goal->members.count; i++) {
        const Box *box = goal->members.items[i];
        one_starts = one_starts || (is_story(box) && !int_map_find(&entered, (uintptr_t)box));
    }
    for (size_t i = 0; i < goal->members.count; i++) {
        const Box *box = goal->members.items[i];
        const IntMapEntry *entry = int_map_find(&entered, (uintptr_t)box);
        if (entry && !one_starts && entry->number == 0) {
            one_starts = true;
        } else if (entry && !node_option(box->home, OPTION_ASIDE)) {
            node_add_option(drawing->arena, box->home, OPTION_ASIDE);
        }
    }
}

void behaviour_open(Drawing *drawing, Box *group) {
    group->home =
        open_block(drawing, drawing->reader->file, heading_of(drawing, group), group->span);
    for (size_t i = 0; group->home && group->home->kind == NODE_GOAL && i < group->members.count;
         i++) {
        Box *box = group->members.items[i];
        if (is_labelled(box, "story")) {
            box->home = open_block(drawing, group->home, heading_of(drawing, box), box->span);
        }
    }
}

void behaviour_build(Drawing *drawing, Box *group) {
    Map names = {.arena = drawing->arena};
    if (group->home && group->home->kind == NODE_TASK) {
        write_story(drawing, group, &names);
    } else if (group->home) {
        set_stories_aside(drawing, group);
        for (size_t i = 0; i < group->members.count; i++) {
            if (is_story(group->members.items[i])) {
                write_story(drawing, group->members.items[i], &names);
            }
        }
        write_reactions(drawing, group, &names);
    }
}
