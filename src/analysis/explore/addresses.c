// Finds who can make a difference as the sender or target of an event, by following it through all
// that it can set off. Entities that pass and fail the same `from` or `to` tests are tried as one.
#include "analysis/explore/model.h"

typedef struct Follower {
    Arena *arena;
    const Model *model;
    bool sender;     // Or else the target.
    bool reads;      // Something depends on exactly who it is.
    uint64_t *sorts; // By entity: a hash of the tests that it passes.
    bool *queued;    // By node.
    bool *seen;      // By expression.
    Rows queue;      // Events and routines.
} Follower;

static void enqueue(Follower *follower, uint32_t node) {
    const PackNode *row = &follower->model->pack->nodes[node];
    node = row->op == PACK_NODE ? row->parent : node;
    if (!follower->queued[node]) {
        follower->queued[node] = true;
        LIST_PUSH(follower->arena, &follower->queue, node);
    }
}

static void follow_expression(Follower *follower, uint32_t row);

static void follow_operands(Follower *follower, const char *letters, const uint32_t words[3]) {
    const wilco_pack *pack = follower->model->pack;
    for (int operand = 0; operand < 3; operand++) {
        RowList rows = pack_operand_expressions(pack, letters[operand], &words[operand]);
        for (uint32_t at = 0; at < rows.count; at++) {
            follow_expression(follower, rows.items[at]);
        }
        if (letters[operand] == 'n') {
            enqueue(follower, words[operand]);
        } else if (letters[operand] == 'v') {
            enqueue(follower, pack->events[words[operand]].node);
        } else if (letters[operand] == 'w') {
            follow_expression(follower, pack->lines[words[operand]].speaker);
        }
    }
}

static void follow_expression(Follower *follower, uint32_t row) {
    const PackExpression *expression = &follower->model->pack->expressions[row];
    const uint32_t words[] = {expression->a, expression->b, expression->c};
    if (row && !follower->seen[row] && expression->op != OP_VISITS && expression->op != OP_HEARD) {
        follower->seen[row] = true;
        follower->reads |= expression->op == (follower->sender ? OP_SENDER : OP_TARGET);
        follow_operands(follower, pack_expression_operands(expression->op), words);
    }
}

static void follow_event(Follower *follower, uint32_t event) {
    const wilco_pack *pack = follower->model->pack;
    World *world = follower->model->sample;
    Scope scope = scope_empty(0);
    for (uint32_t row = 1; row < pack->counts[TABLE_RULES]; row++) {
        const PackRule *rule = &pack->rules[row];
        uint32_t who = follower->sender ? rule->from : rule->to;
        uint32_t kind = follower->sender ? rule->from_kind : rule->to_kind;
        if (rule->event != event) {
            continue;
        }
        follower->reads |= who && pack->expressions[who].op != OP_CONSTANT;
        for (uint32_t entity = 0; !follower->reads && entity < world->state.entities_pool.used;
             entity++) {
            if (match_fits(world, &scope, entity, who, kind)) {
                follower->sorts[entity] = hash_mix(follower->sorts[entity] + row);
            }
        }
        if (pack->nodes[rule->node].op != PACK_WAIT_FOR) {
            enqueue(follower, rule->node);
        }
    }
}

static void follow_node(Follower *follower, const PackNode *node) {
    const wilco_pack *pack = follower->model->pack;
    const char *letters = pack_node_operands(node->op);
    uint32_t flags =
        follower->sender ? FLAG_PER_SENDER : FLAG_PER_TARGET | FLAG_ANYONE | FLAG_EVERYONE;
    follower->reads |= node->op == PACK_ROLE || (node->flags & flags);
    follow_expression(follower, node->test);
    follow_operands(follower, letters, (const uint32_t[]){node->a, node->b, node->c});
    if (letters[0] == 'r') {
        const PackRule *rule = &pack->rules[node->a];
        RowList terms = pack_list(pack, rule->terms);
        follow_operands(follower, "ee-", (const uint32_t[]){rule->from, rule->to, 0});
        follow_operands(follower, "ee-", (const uint32_t[]){rule->cooldown, rule->patience, 0});
        for (uint32_t at = 0; at < terms.count; at++) {
            follow_expression(follower, pack->terms[terms.items[at]].expression);
        }
    }
}

// The sender or target chooses at menus if it is a player, which is no news if there is only one,
// who is always there.
static bool chooses(const Model *model, uint32_t entity) {
    return entity_has(model->sample, entity, WILCO_IS_PLAYER) &&
           (model->players > 1 || model->may_arrive[entity] ||
            !entity_has(model->sample, entity, WILCO_IS_PRESENT));
}

Rows addresses_of(const Model *model, uint32_t event, bool sender) {
    const wilco_pack *pack = model->pack;
    uint32_t entities = model->sample->state.entities_pool.used;
    Arena *scratch = arena_create();
    Follower follower = {
        .arena = scratch,
        .model = model,
        .sender = sender,
        .sorts = ARENA_ARRAY(scratch, uint64_t, entities),
        .queued = ARENA_ARRAY(scratch, bool, pack->counts[TABLE_NODES]),
        .seen = ARENA_ARRAY(scratch, bool, pack->counts[TABLE_EXPRESSIONS]),
    };
    enqueue(&follower, pack->events[event].node);
    for (size_t i = 0; i < follower.queue.count && !follower.reads; i++) {
        uint32_t top = follower.queue.items[i];
        if (pack->nodes[top].op == PACK_EVENT) {
            follow_event(&follower, pack->nodes[top].a);
        }
        for (uint32_t node = top; node < pack->nodes[top].end; node++) {
            follow_node(&follower, &pack->nodes[node]);
        }
    }
    Rows found = {0};
    for (uint32_t entity = 0; entity < entities; entity++) {
        follower.sorts[entity] += follower.reads || chooses(model, entity) ? entity : 0;
        bool is_new = entity != PACK_NARRATOR || !follower.reads;
        for (size_t i = 0; i < found.count && is_new; i++) {
            is_new = follower.sorts[found.items[i]] != follower.sorts[entity];
        }
        if (is_new) {
            LIST_PUSH(model->arena, &found, entity);
        }
    }
    arena_destroy(scratch);
    return found;
}
