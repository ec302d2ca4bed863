// Gives every node, rule and line its row, so that later passes can refer to what lies ahead.
#include "compiler/builder.h"

// Where a child stands among its parent's, if it has a row of its own.
typedef enum Rank { RANK_NONE, RANK_PART, RANK_STATEMENT, RANK_NODE } Rank;

static const uint8_t ops[NODE_KIND_COUNT] = {
    [NODE_PROMISE] = PACK_PROMISE,
    [NODE_RULE] = PACK_RULE,
    [NODE_WHEN] = PACK_WHEN,
    [NODE_CONVERSATION] = PACK_CONVERSATION,
    [NODE_ACTION] = PACK_ACTION,
    [NODE_TASK] = PACK_TASK,
    [NODE_GOAL] = PACK_GOAL,
    [NODE_ROLE] = PACK_ROLE,
    [NODE_HOLD] = PACK_HOLD,
    [NODE_ENTER] = PACK_ENTER,
    [NODE_EXIT] = PACK_EXIT,
    [NODE_INTERRUPTED] = PACK_INTERRUPTED,
    [NODE_RESUMED] = PACK_RESUMED,
    [NODE_NODE] = PACK_NODE,
    [NODE_NEEDS] = PACK_NEEDS,
    [NODE_THEN] = PACK_THEN,
    [NODE_STORY] = PACK_STORY,
    [NODE_REACTION] = PACK_REACTION,
    [NODE_LINE] = PACK_LINE,
    [NODE_REUSE] = PACK_LINE,
    [NODE_MENU] = PACK_MENU,
    [NODE_SET] = PACK_SET,
    [NODE_RESET] = PACK_RESET_WORLD, // Until its target is looked at.
    [NODE_DO] = PACK_DO,
    [NODE_RAISE] = PACK_RAISE,
    [NODE_IF] = PACK_IF,
    [NODE_WHILE] = PACK_WHILE,
    [NODE_ONCE] = PACK_ONCE,
    [NODE_PICK] = PACK_PICK,
    [NODE_WAIT] = PACK_WAIT,
    [NODE_WAIT_UNTIL] = PACK_WAIT_UNTIL,
    [NODE_WAIT_FOR] = PACK_WAIT_FOR,
    [NODE_GOTO] = PACK_GOTO,
    [NODE_CALL] = PACK_CALL,
    [NODE_RETURN] = PACK_RETURN,
    [NODE_END] = PACK_END,
    [NODE_START_AT] = PACK_START_AT,
    [NODE_ACT] = PACK_ACT,
    [NODE_CHOICE] = PACK_CHOICE,
    [NODE_OFFER] = PACK_OFFER,
    [NODE_CUE] = PACK_CUE,
    [NODE_GROUP] = PACK_GROUP,
    [NODE_ELIF] = PACK_IF,
    [NODE_ELSE] = PACK_ELSE,
};

static Rank rank_of(const Node *node) {
    if (ops[node->kind] == PACK_NONE) {
        return RANK_NONE;
    }
    if (node->kind == NODE_NODE) {
        return RANK_NODE;
    }
    return ops[node->kind] < PACK_PARTS_END ? RANK_PART : RANK_STATEMENT;
}

static const Symbol *declared_by(const Node *node) {
    bool declares = node && node->kind != NODE_ROLE && !node_is_statement(node) && node->symbol &&
                    node->symbol->declaration == node && node_part(node, PART_NAME);
    return declares ? node->symbol : NULL;
}

static uint32_t open_row(Builder *builder, uint32_t op, uint32_t parent, Origin origin) {
    uint32_t row = (uint32_t)builder->nodes.count;
    LIST_PUSH(builder->arena, &builder->nodes,
              (PackNode){.op = op, .parent = parent, .end = row + 1});
    LIST_PUSH(builder->arena, &builder->origins, origin);
    if (origin.symbol && op != PACK_EVENT) {
        builder->symbol_rows[origin.symbol->sort][origin.symbol->index] = row;
    }
    return row;
}

// Returns the parent.
static uint32_t close_row(Builder *builder, uint32_t row) {
    builder->nodes.items[row].end = (uint32_t)builder->nodes.count;
    return builder->nodes.items[row].parent;
}

static void lay_node(Builder *builder, const Node *node, uint32_t parent);

static void lay_body(Builder *builder, const Node *node, uint32_t row) {
    for (Rank rank = RANK_PART; rank <= RANK_NODE; rank++) {
        for (const Node *child = node->body; child; child = child->next) {
            if (rank_of(child) == rank) {
                lay_node(builder, child, row);
            }
        }
    }
}

// Each `elif` lies within the one before it, and a chain of them may be too long to recurse on.
static void lay_branches(Builder *builder, const Node *node, uint32_t row) {
    for (const Node *branch = node->branches; branch; branch = branch->next) {
        row = open_row(builder, PACK_ELSE, row, (Origin){.node = branch});
        if (branch->kind == NODE_ELIF) {
            row = open_row(builder, PACK_IF, row, (Origin){.node = branch});
        }
    }
    for (const Node *branch = node_last(node->branches); branch; branch = node_before(branch)) {
        lay_body(builder, branch, row);
        row = close_row(builder, row);
        if (branch->kind == NODE_ELIF) {
            row = close_row(builder, row);
        }
    }
}

static void lay_node(Builder *builder, const Node *node, uint32_t parent) {
    Origin origin = {.node = node, .symbol = declared_by(node)};
    uint32_t row = open_row(builder, ops[node->kind], parent, origin);
    if (node->branches) {
        lay_branches(builder, node, row);
    }
    lay_body(builder, node, row);
    close_row(builder, row);
}

static bool has_heading(const PackNode *node) {
    return node->op == PACK_RULE || node->op == PACK_WHEN || node->op == PACK_STORY ||
           node->op == PACK_REACTION || node->op == PACK_WAIT_FOR;
}

static uint32_t event_of(const Node *heading) {
    const Node *event = node_part(heading, PART_EVENT);
    return event ? event->symbol->index + 1 : 0;
}

// Sorts the headings by event, keeping source order within each.
static void lay_rules(Builder *builder) {
    size_t events = builder->story->symbols[SYMBOL_EVENT].count + 1;
    uint32_t *next = ARENA_ARRAY(builder->arena, uint32_t, events + 1);
    next[0] = 1;
    for (size_t row = 1; row < builder->nodes.count; row++) {
        if (has_heading(&builder->nodes.items[row])) {
            next[event_of(builder->origins.items[row].node) + 1]++;
        }
    }
    for (size_t event = 0; event < events; event++) {
        next[event + 1] += next[event];
    }
    builder->rules.count = builder->rules.capacity = next[events];
    builder->rules.items = ARENA_ARRAY(builder->arena, PackRule, builder->rules.count);
    for (uint32_t row = 1; row < builder->nodes.count; row++) {
        if (has_heading(&builder->nodes.items[row])) {
            Origin *origin = &builder->origins.items[row];
            uint32_t event = event_of(origin->node);
            origin->rule = next[event]++;
            builder->rules.items[origin->rule] = (PackRule){.node = row, .event = event};
        }
    }
}

static void lay_lines(Builder *builder) {
    const Story *story = builder->story;
    LIST_RESERVE(builder->arena, &builder->lines, story->pieces.count + 1);
    for (size_t i = 0; i < story->pieces.count; i++) {
        const Piece *piece = &story->pieces.items[i];
        if (piece->kind != PIECE_PHRASE && piece->kind != PIECE_NAME) {
            builder->line_rows[piece->node->identity->index] = (uint32_t)builder->lines.count;
            LIST_PUSH(builder->arena, &builder->lines, (PackLine){0});
        }
    }
}

// A reader's implied declaration gives way to a script's, and is then left out.
static bool has_yielded(const Node *declaration) {
    return (declaration->flags & NODE_IMPLIED) && node_part(declaration, PART_NAME) &&
           !declared_by(declaration);
}

void layout_story(Builder *builder) {
    const Story *story = builder->story;
    const SymbolList *events = &story->symbols[SYMBOL_EVENT];
    size_t likely_rows = story->places.count + story->places.count / 4 + events->count;
    LIST_RESERVE(builder->arena, &builder->nodes, likely_rows);
    LIST_RESERVE(builder->arena, &builder->origins, likely_rows);
    LIST_RESERVE(builder->arena, &builder->keys, likely_rows + story->pieces.count);
    // Events come first, so that an event's row is also that of its node.
    for (size_t i = 0; i < events->count; i++) {
        open_row(builder, PACK_EVENT, 0, (Origin){.symbol = events->items[i]});
    }
    for (size_t i = 0; i < story->files.count; i++) {
        for (const Node *node = story->files.items[i]->body; node; node = node->next) {
            if (rank_of(node) != RANK_NONE && !has_yielded(node)) {
                lay_node(builder, node, 0);
            }
        }
    }
    lay_rules(builder);
    lay_lines(builder);
}
