// Rows on their way from one place to another: what they must take along, and what they give up.
#include "studio/graph/plan.h"

#include "script/print.h"

Node *plan_jump_target(const Node *row) {
    bool jumps = row->kind == NODE_GOTO || row->kind == NODE_CALL || row->kind == NODE_START_AT;
    return jumps ? node_part(row, PART_TARGET) : NULL;
}

bool plan_is_within(const IntMap *rows, const Node *row) {
    while (row != NULL && int_map_find(rows, (uintptr_t)row) == NULL) {
        row = row->parent;
    }
    return row != NULL;
}

const Node *plan_node_named(const Node *conversation, Str name) {
    for (const Node *row = conversation ? conversation->body : NULL; row; row = row->next) {
        if (row->kind == NODE_NODE && str_equal(node_name(row), name)) {
            return row;
        }
    }
    return NULL;
}

bool plan_find_all(Plan *plan, IntMap *rows) {
    const json_t *keys = json_object_get(plan->wish, "keys");
    const json_t *versions = json_object_get(plan->wish, "versions");
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const Node *found = plan_find(plan, json_to_str(json_array_get(keys, i)));
        if (found == NULL || found->kind == NODE_FILE) {
            return found != NULL && plan_refuse(plan, "`keys` are those of rows, not of a file");
        }
        Str seen =
            json_to_str(json_object_get(versions, json_string_value(json_array_get(keys, i))));
        if (seen.length > 0 && !str_equal(seen, keys_version(plan->arena, found))) {
            return plan_refuse_as_conflict(plan, plan->file->name);
        }
        int_map_put(rows, (uintptr_t)found, NULL);
    }
    return true;
}

NodeList plan_outermost(Arena *arena, const Node *tree, const IntMap *rows) {
    NodeList outermost = {0};
    for (Node *at = node_walk_rows(tree, tree); at != NULL;) {
        bool is_wanted = int_map_find(rows, (uintptr_t)at) != NULL;
        if (is_wanted) {
            LIST_PUSH(arena, &outermost, at);
        }
        at = is_wanted ? node_walk_past(at, tree) : node_walk_rows(at, tree);
    }
    return outermost;
}

// A copy with the ids that translations and takes depend on. Unless it stays in its conversation,
// its jumps to the nodes that it leaves behind say where those are.
static Node *pack(const Plan *plan, const IntMap *rows, const Node *top, const Node *destination) {
    Node *packed = node_copy(plan->arena, top);
    Node *copy = packed;
    for (const Node *row = top; row; row = node_walk_rows(row, top)) {
        if (plan_would_lose_id(plan, row)) {
            node_add_option(plan->arena, copy, OPTION_ID)->text = row->identity->id;
        }
        Node *target = plan_jump_target(copy);
        const Symbol *symbol = target != NULL && target->kind == NODE_NAME ? row->symbol : NULL;
        if (symbol != NULL && symbol->sort == SYMBOL_NODE &&
            node_declaration(symbol->declaration) != destination &&
            !plan_is_within(rows, symbol->declaration)) {
            target->text = symbol->full_name;
        }
        copy = node_walk_rows(copy, packed);
    }
    return packed;
}

Str plan_excerpt(const Plan *plan, const IntMap *rows, const Node *destination) {
    NodeList tops = plan_outermost(plan->arena, plan->file->tree, rows);
    Buffer text = {.arena = plan->arena};
    for (size_t i = 0; i < tops.count; i++) {
        Node *packed = pack(plan, rows, tops.items[i], destination);
        if (destination != node_enclosing(tops.items[i], NODE_CONVERSATION)) {
            plan_shorten_jumps(packed, destination);
        }
        buffer_add_c(&text, i > 0 && plan_is_block(packed) ? "\n" : "");
        buffer_add(&text, str_trim_start(script_print(plan->arena, packed, 0, 0)));
    }
    return buffer_str(&text);
}

bool plan_shorten_jumps(Node *copy, const Node *conversation) {
    bool has_changed = false;
    for (Node *row = copy; row && conversation; row = node_walk_rows(row, copy)) {
        Node *target = plan_jump_target(row);
        const Node *owner = node_part(target, PART_OWNER);
        if (owner != NULL && str_equal(owner->text, node_name(conversation))) {
            target->text = node_name(target);
            target->kind = NODE_NAME;
            target->parts = NULL;
            has_changed = true;
        }
    }
    return has_changed;
}

Str plan_free_name(Arena *arena, const Node *conversation, Map *taken, Str wanted) {
    Str name = wanted;
    for (unsigned number = 2; map_find(taken, name) || plan_node_named(conversation, name);
         number++) {
        name = str_format(arena, STR_FMT "_%u", STR_ARG(wanted), number);
    }
    map_insert(taken, name, NULL);
    return name;
}

bool plan_make_unlike(const Plan *plan, Node *copy, const Node *conversation) {
    Arena *arena = plan->arena;
    Map taken = {.arena = arena};
    Map renamed = {.arena = arena};
    bool has_changed = false;
    for (Node *row = copy; row; row = node_walk_rows(row, copy)) {
        Node *id = node_option(row, OPTION_ID);
        if (id != NULL && story_find_id(plan->project->story, id->text) != NULL) {
            node_remove(id);
            has_changed = true;
        }
        Node *name = row->kind == NODE_NODE ? node_part(row, PART_NAME) : NULL;
        Str free = name != NULL ? plan_free_name(arena, conversation, &taken, name->text) : STR("");
        if (name != NULL && !str_equal(free, name->text)) {
            map_put(&renamed, name->text, name);
            name->text = free;
            has_changed = true;
            while (node_option(row, OPTION_WAS) != NULL) {
                node_remove(node_option(row, OPTION_WAS));
            }
        }
    }
    for (Node *row = copy; row; row = node_walk_rows(row, copy)) {
        Node *target = plan_jump_target(row);
        const Node *name = target != NULL ? map_get(&renamed, target->text) : NULL;
        if (name != NULL) {
            target->text = name->text;
        }
    }
    return has_changed;
}
