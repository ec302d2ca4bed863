// Floods a story from the game's events, block by block.
#include "story/reach.h"

#include "base/map.h"

typedef struct EventReach {
    bool raised;
    NodeList listeners; // stories and reactions that are live, and wait only for this
} EventReach;

struct Reach {
    Arena *arena;
    IntMap nodes;
    EventReach *events;
    LIST(const Node *) waiting; // their bodies are still to be followed
};

// Returns whether it is new.
static bool mark(Reach *reach, const Node *node) {
    bool added = false;
    int_map_insert(&reach->nodes, (uintptr_t)node, &added);
    return added;
}

static void enter(Reach *reach, const Node *node) {
    if (node && mark(reach, node)) {
        LIST_PUSH(reach->arena, &reach->waiting, node);
    }
}

static const Symbol *event_of(const Node *node) {
    const Node *name = node_part(node, PART_EVENT);
    return name && name->symbol && name->symbol->sort == SYMBOL_EVENT ? name->symbol : NULL;
}

static void raise_event(Reach *reach, const Symbol *event) {
    if (!event || reach->events[event->index].raised) {
        return;
    }
    EventReach *state = &reach->events[event->index];
    state->raised = true;
    for (size_t i = 0; i < event->rules.count; i++) {
        enter(reach, event->rules.items[i].node);
    }
    for (size_t i = 0; i < state->listeners.count; i++) {
        enter(reach, state->listeners.items[i]);
    }
}

static void listen_for_event(Reach *reach, Node *node) {
    const Symbol *event = event_of(node);
    if (!event || reach->events[event->index].raised) {
        enter(reach, node);
    } else {
        LIST_PUSH(reach->arena, &reach->events[event->index].listeners, node);
    }
}

static bool follow_block(Reach *reach, const Node *owner);

static bool is_hook(const Node *node) {
    return node->kind >= NODE_HOLD && node->kind <= NODE_RESUMED;
}

// Entering at any node runs a conversation's hooks, but only entering at the top runs its body. So
// the conversation is marked for the first, and its name for the second.
static void enter_conversation(Reach *reach, const Node *conversation, bool at_top) {
    if (mark(reach, conversation)) {
        for (const Node *hook = conversation->body; hook && is_hook(hook); hook = hook->next) {
            enter(reach, hook);
        }
    }
    if (at_top && mark(reach, node_part(conversation, PART_NAME))) {
        LIST_PUSH(reach->arena, &reach->waiting, conversation);
    }
}

static void jump(Reach *reach, const Node *statement) {
    const Node *target = statement->symbol ? statement->symbol->declaration : NULL;
    const Node *conversation = node_enclosing(target, NODE_CONVERSATION);
    if (conversation) {
        enter_conversation(reach, conversation, target == conversation);
    }
    if (target != conversation) {
        enter(reach, target);
    }
}

static bool is_conditional(const Node *choice) {
    return choice->kind == NODE_OFFER || node_part(choice, PART_TEST) ||
           node_option(choice, OPTION_ONCE) || node_option(choice, OPTION_ENABLED_IF);
}

static bool follow(Reach *reach, Node *node);

// A menu or a pick runs one child, or none if each can be passed over.
static bool follow_alternatives(Reach *reach, const Node *node) {
    bool goes_on = false;
    bool certain = false;
    for (Node *child = node->body; child; child = child->next) {
        goes_on |= follow(reach, child);
        certain |= !is_conditional(child);
    }
    return goes_on || !certain;
}

static bool follow_branches(Reach *reach, const Node *node) {
    bool goes_on = follow_block(reach, node);
    for (const Node *branch = node->branches; branch; branch = branch->next) {
        mark(reach, branch);
        goes_on |= follow_block(reach, branch);
    }
    return goes_on;
}

// Returns whether the statement after this one can run.
static bool follow(Reach *reach, Node *node) {
    mark(reach, node);
    switch (node->kind) {
    case NODE_RETURN:
    case NODE_END:
        return false;
    case NODE_GOTO:
        jump(reach, node);
        return false;
    case NODE_MENU:
    case NODE_PICK:
        return follow_alternatives(reach, node);
    case NODE_CHOICE:
    case NODE_GROUP:
        return follow_block(reach, node);
    case NODE_IF:
    case NODE_ONCE:
        return follow_branches(reach, node) || !node_else(node);
    case NODE_START_AT:
        if (node->symbol && node->symbol->sort == SYMBOL_NODE) {
            enter(reach, node->symbol->declaration);
        }
        break;
    case NODE_CALL:
    case NODE_ACT:
    case NODE_NEEDS:
        jump(reach, node);
        break;
    case NODE_RAISE:
    case NODE_OFFER:
        raise_event(reach, event_of(node));
        break;
    case NODE_REUSE:
        mark(reach, node->symbol ? node->symbol->declaration : node);
        break;
    default:
        break;
    }
    follow_branches(reach, node);
    return true;
}

// Returns whether the block can run to its end.
static bool follow_block(Reach *reach, const Node *owner) {
    bool goes_on = true;
    for (Node *node = owner->body; node; node = node->next) {
        if (node->kind == NODE_REACTION || node->kind == NODE_STORY) {
            if (!node_option(node, OPTION_ASIDE)) {
                listen_for_event(reach, node);
            }
        } else if (is_hook(node)) {
            enter(reach, node);
        } else if (node->kind != NODE_NODE && goes_on) {
            goes_on = follow(reach, node);
        }
    }
    return goes_on;
}

static bool is_from_game(const Story *story, const Symbol *event) {
    if (event->flags & SYMBOL_UNDECLARED) {
        return false;
    }
    bool implied = event->declaration && (event->declaration->flags & NODE_IMPLIED);
    // A Twine story begins with `Start`, whatever its conversation is called.
    return !implied || str_is(event->name, "Start") ||
           !story_find(story, SYMBOL_CONVERSATION, event->name);
}

static Reach *flood(Arena *arena, const Story *story, bool from_all_declared) {
    const SymbolList *events = &story->symbols[SYMBOL_EVENT];
    const SymbolList *goals = &story->symbols[SYMBOL_GOAL];
    Reach *reach = ARENA_NEW(arena, Reach);
    reach->arena = arena;
    reach->nodes.arena = arena;
    reach->events = ARENA_ARRAY(arena, EventReach, events->count);
    for (size_t i = 0; i < events->count; i++) {
        bool is_declared = !(events->items[i]->flags & SYMBOL_UNDECLARED);
        if (from_all_declared ? is_declared : is_from_game(story, events->items[i])) {
            raise_event(reach, events->items[i]);
        }
    }
    for (size_t i = 0; i < story->whens.count; i++) {
        enter(reach, story->whens.items[i].node);
    }
    for (size_t i = 0; i < goals->count; i++) {
        enter(reach, goals->items[i]->declaration);
    }
    while (reach->waiting.count > 0) {
        follow_block(reach, reach->waiting.items[--reach->waiting.count]);
    }
    return reach;
}

Reach *reach_find(Arena *arena, const Story *story) {
    return flood(arena, story, false);
}

Reach *reach_find_hopefully(Arena *arena, const Story *story) {
    return flood(arena, story, true);
}

bool reach_includes(const Reach *reach, const Node *node) {
    return int_map_find(&reach->nodes, (uintptr_t)node) != NULL;
}

bool reach_includes_event(const Reach *reach, const Symbol *event) {
    return reach->events[event->index].raised;
}
