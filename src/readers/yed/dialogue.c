// Makes a conversation of each group, with a node for each box that is jumped to.
#include "readers/yed/drawing.h"

#include "readers/prose.h"

enum { WORDS_IN_A_NODE_NAME = 4, LONGEST_NODE_NAME = 40 };

typedef struct Dialogue {
    BoxList targets; // Those given a node, in that order.
    size_t written;  // How many of them have been filled.
    Map names;       // Of nodes, with their conversations' before them.
} Dialogue;

// "What_colour_is_it", from the first words of the box.
static Str name_from_label(Arena *arena, Str label) {
    Str name;
    Str direction;
    Str words;
    Str rest = syntax_legal_name(
        arena, prose_split_speech(label, &name, &direction, &words) ? words : label);
    Buffer out = {.arena = arena};
    int count = 0;
    for (Str word; count < WORDS_IN_A_NODE_NAME && str_next_field(&rest, '_', &word);) {
        if (word.length > 0 && out.length + word.length <= LONGEST_NODE_NAME) {
            buffer_add_c(&out, count++ > 0 ? "_" : "");
            buffer_add(&out, word);
        }
    }
    return syntax_legal_name(arena, count > 0 ? buffer_str(&out) : STR("next"));
}

static void give_node(Drawing *drawing, Dialogue *dialogue, Box *box) {
    Str owner = node_name(box->group->home);
    Str name = name_from_label(drawing->arena, box->label);
    name = str_equal(name, owner) ? str_concat(drawing->arena, name, STR("_")) : name;
    Str full = reader_unique(
        drawing->reader, &dialogue->names,
        str_format(drawing->arena, STR_FMT "." STR_FMT, STR_ARG(owner), STR_ARG(name)));
    box->node = node_new(drawing->arena, NODE_NODE, box->span);
    node_add_name(drawing->arena, box->node, PART_NAME, str_skip(full, owner.length + 1));
    LIST_PUSH(drawing->arena, &dialogue->targets, box);
}

// A group that holds only groups stands for the first of them.
static Box *first_script(Box *group) {
    for (size_t i = 0; !group->home && i < group->members.count; i++) {
        Box *found =
            group->members.items[i]->is_group ? first_script(group->members.items[i]) : NULL;
        if (found) {
            return found;
        }
    }
    return group->home ? group : NULL;
}

static void jump(Flow *flow, Node *parent, Box *box, Span span) {
    Drawing *drawing = flow->drawing;
    Box *script = box->is_group ? first_script(box) : box->group;
    if (!script || !script->home || script->home->kind != NODE_CONVERSATION) {
        reader_report(drawing->reader, &reader_broken_link, span,
                      "this arrow leads out of the dialogue, so the talk ends here");
        node_append(drawing->arena, parent, NODE_END, span);
        return;
    }
    Str target = node_name(script->home);
    if (!box->is_group) {
        if (!box->node) {
            give_node(drawing, flow->context, box);
        }
        Str name = node_name(box->node);
        target = script == flow->group ? name
                                       : str_format(drawing->arena, STR_FMT "." STR_FMT,
                                                    STR_ARG(target), STR_ARG(name));
    }
    reader_goto(drawing->reader, parent, target, span);
}

static void write_nodes(Flow *flow, Dialogue *dialogue) {
    while (dialogue->written < dialogue->targets.count) {
        Box *box = dialogue->targets.items[dialogue->written++];
        flow->group = box->group;
        flow_write(flow, node_add(box->group->home, PART_BODY, box->node), box);
    }
}

// What play never comes to is kept, for a script to jump to. Where such a run starts is taken
// first.
static void keep_strays(Flow *flow, Dialogue *dialogue, const Box *group, bool only_openings) {
    Reader *reader = flow->drawing->reader;
    for (size_t i = 0; i < group->members.count; i++) {
        Box *box = group->members.items[i];
        if (!box->is_group && box->meaning != BOX_NOTE && !box->written &&
            !(only_openings && box->arrivals > 0) &&
            (box->label.length > 0 || box->arrows.count > 0)) {
            give_node(flow->drawing, dialogue, box);
            if (box->meaning == BOX_CHOICE) {
                reader_note(reader, box->node, box->label);
            }
            reader_report(reader, &reader_broken_link, box->span,
                          "no arrow leads here from the start of `" STR_FMT
                          "`; it is kept as the node `" STR_FMT "`",
                          STR_ARG(node_name(group->home)), STR_ARG(node_name(box->node)));
            write_nodes(flow, dialogue);
        }
    }
}

void dialogue_build(Drawing *drawing, const BoxList *groups) {
    Dialogue dialogue = {.names = {.arena = drawing->arena}};
    Flow flow = {.drawing = drawing, .jump = jump, .context = &dialogue};
    for (size_t i = 0; i < groups->count; i++) {
        Box *group = groups->items[i];
        Str title = prose_unwrap(drawing->arena, group->label);
        group->home = reader_conversation(drawing->reader,
                                          title.length > 0 ? title : STR("Untitled"), group->span);
        reader_comment(drawing->reader, group->home, group->description);
        flow_prepare(drawing, group);
    }
    for (size_t i = 0; i < groups->count; i++) {
        flow.group = groups->items[i];
        flow_write(&flow, flow.group->home, flow.group);
    }
    write_nodes(&flow, &dialogue);
    for (size_t i = 0; i < 2 * groups->count; i++) {
        keep_strays(&flow, &dialogue, groups->items[i % groups->count], i < groups->count);
    }
}
