// Declares the speakers, facts, events, commands and actions that a chart's code uses.
#include "readers/inference.h"
#include "readers/prose.h"
#include "readers/yed/yed.h"

#include "base/unicode.h"

typedef struct Declaring {
    Inference inference;
    Reader *reader;
    Map tasks; // Those that the charts draw.
} Declaring;

static bool is_parameter_of(const Node *declaration, Str name) {
    for (const Node *part = node_part(declaration, PART_PARAMETER); part;
         part = node_next_part(part)) {
        if (str_equal(node_name(part), name)) {
            return true;
        }
    }
    return false;
}

// Whether a name is a parameter of the task it stands in, or of the event that is being answered.
static bool is_local(const Reader *reader, const Node *name) {
    for (const Node *node = name; node; node = node->parent) {
        const Node *event = node_part(node, PART_EVENT);
        if (is_parameter_of(node, name->text) ||
            (event && is_parameter_of(reader_find(reader, NODE_EVENT, event->text), name->text))) {
            return true;
        }
    }
    return false;
}

// Whether a name or a member is read or written as a value, and is not the name of something else.
static bool is_value(const Node *node) {
    if (node->kind != NODE_NAME && node->kind != NODE_MEMBER) {
        return false;
    }
    const Node *parent = node->parent;
    switch (node->part) {
    case PART_TARGET:
        return parent->kind == NODE_SET || parent->kind == NODE_HOLD;
    case PART_ARGUMENT:
        return parent->kind != NODE_APPLY || !prose_is_one_of(node_name(parent), "heard visits");
    case PART_OWNER:
        return parent->kind == NODE_MEMBER && is_value(parent);
    case PART_NAME:
    case PART_TYPE:
    case PART_EVENT:
    case PART_SPEAKER:
        return false;
    default:
        return true;
    }
}

// Nothing says what a bare `FrontDoor` is but its capital letter, or its place.
static bool names_entity(const Declaring *all, const Node *name) {
    size_t offset = 0;
    bool written = name->part == PART_TARGET;
    bool passed =
        name->part == PART_ARGUMENT || name->part == PART_RIGHT || name->part == PART_VALUE;
    return name->kind == NODE_NAME && !written &&
           inference_type(&all->inference, all->reader, name) == TYPE_UNKNOWN &&
           (name->part == PART_OWNER || name->part == PART_FROM || name->part == PART_TO ||
            (passed && unicode_is_upper(unicode_next(name->text, &offset))));
}

static void declare_speakers(Declaring *all, Node *node) {
    Reader *reader = all->reader;
    bool speaks =
        node->part == PART_SPEAKER || (node->part == PART_OWNER && node->parent->kind == NODE_GOAL);
    const Node *known = speaks ? reader_find(reader, NODE_CAST, node->text) : NULL;
    if (speaks && (!known || known->kind == NODE_CAST) && !is_local(reader, node) &&
        !prose_is_one_of(node->text, "self sender target")) {
        node->text = reader_speaker(reader, node->text, node->span);
    }
    if (node->kind == NODE_TASK) {
        map_put(&all->tasks, node_name(node), node);
    }
}

static void learn(Declaring *all, Node *node) {
    if (node->kind == NODE_SET) {
        const Node *target = node_part(node, PART_TARGET);
        inference_pair(&all->inference, all->reader, target, node_part(node, PART_VALUE));
        inference_expect(&all->inference, all->reader, target,
                         node->form == OPERATOR_ASSIGN ? TYPE_UNKNOWN : TYPE_NUMBER);
    } else if (node_is_expression(node) && !node_is_expression(node->parent)) {
        inference_expect(&all->inference, all->reader, node,
                         node->part == PART_TIME ? TYPE_NUMBER : TYPE_UNKNOWN);
    }
}

static void declare_things(Declaring *all, Node *node) {
    if (is_value(node) && !is_local(all->reader, node) && names_entity(all, node) &&
        !reader_find(all->reader, NODE_THING, node->text)) {
        reader_declare(all->reader, NODE_THING, node->text, node->span);
    }
}

// The parameters take their types from the first use.
static void declare_callee(Declaring *all, NodeKind kind, Str name, const Node *use) {
    Arena *arena = all->reader->arena;
    Node *declaration = reader_declare(all->reader, kind, name, use->span);
    unsigned number = 0;
    for (const Node *argument = node_part(use, PART_ARGUMENT); declaration && argument;
         argument = node_next_part(argument)) {
        bool named = argument->kind == NODE_ARGUMENT;
        Type type = inference_type(&all->inference, all->reader,
                                   named ? node_part(argument, PART_VALUE) : argument);
        Node *parameter =
            node_add(declaration, PART_PARAMETER, node_new(arena, NODE_PARAMETER, use->span));
        node_add_name(arena, parameter, PART_NAME,
                      named ? node_name(argument) : str_format(arena, "value%u", ++number));
        node_add_name(arena, parameter, PART_TYPE,
                      str_from(syntax_type_word(
                          type == TYPE_UNKNOWN || type == TYPE_ENUM ? TYPE_BOOL : type)));
    }
    if (declaration && kind == NODE_QUERY) {
        node_add_name(arena, declaration, PART_TYPE, STR("bool"));
    }
}

static void declare_rest(Declaring *all, Node *node) {
    const Node *target = node_part(node, PART_TARGET);
    if (is_value(node) && !(node->kind == NODE_NAME && is_local(all->reader, node))) {
        inference_declare(&all->inference, all->reader, node);
    } else if (node->part == PART_EVENT) {
        declare_callee(all, NODE_EVENT, node->text, node->parent);
    } else if (node->kind == NODE_DO && target) {
        declare_callee(all, NODE_COMMAND, target->text, node);
    } else if (node->kind == NODE_APPLY &&
               inference_type(&all->inference, all->reader, node) == TYPE_UNKNOWN) {
        declare_callee(all, NODE_QUERY, node_name(node), node);
    } else if (node->kind == NODE_ACT && target) {
        const Node *known = reader_find(all->reader, NODE_TASK, target->text);
        if (map_get(&all->tasks, target->text) || (known && known->kind != NODE_ACTION)) {
            node->kind = NODE_CALL;
        } else {
            declare_callee(all, NODE_ACTION, target->text, node);
        }
    }
}

void yed_finish(Reader *const *readers, size_t count) {
    static void (*const passes[])(Declaring *, Node *) = {declare_speakers, learn, learn,
                                                          declare_things,   learn, declare_rest};
    Arena *arena = readers[0]->arena;
    Declaring all = {.inference = {.types = {.arena = arena}}, .tasks = {.arena = arena}};
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++) {
        for (size_t i = 0; i < count; i++) {
            all.reader = readers[i];
            Node *file = readers[i]->file;
            for (Node *node = file->body; node; node = node_walk(node, file)) {
                passes[pass](&all, node);
            }
        }
    }
}
