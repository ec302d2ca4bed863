// Which parameters and roles are in sight at each place in a story.
#include "story/binder.h"

Scope scope_of(const Node *node) {
    Scope scope = {0};
    bool has_host = false;
    for (; node && node->kind != NODE_FILE; node = node->parent) {
        if (!has_host &&
            (node->kind == NODE_RULE || node->kind == NODE_STORY || node->kind == NODE_REACTION)) {
            const Node *event = node_part(node, PART_EVENT);
            scope.event = event ? event->symbol : NULL;
            has_host = true;
        } else if (node->kind == NODE_TASK || node->kind == NODE_ACTION) {
            scope.routine = node->symbol;
        }
        scope.declaration = node;
    }
    return scope;
}

static bool is_in(const Scope *scope, NodeKind kind) {
    return scope->declaration && scope->declaration->kind == kind;
}

bool scope_is_behaviour(const Scope *scope) {
    return is_in(scope, NODE_GOAL) || is_in(scope, NODE_TASK);
}

bool scope_has_self(const Scope *scope) {
    return !is_in(scope, NODE_RULE) && !is_in(scope, NODE_WHEN) && !is_in(scope, NODE_PROMISE);
}

static bool rule_has_role(const Scope *scope, const Symbol *role) {
    const Node *row = scope->last_role == scope->declaration ? NULL : scope->declaration->body;
    for (int seen = 0; row && seen <= SCRIPT_MAX_ROLES; row = row->next, seen++) {
        if (row->kind == NODE_ROLE && row->symbol == role) {
            return true;
        }
        if (row == scope->last_role) {
            break;
        }
    }
    return false;
}

Symbol *scope_find_local(const Story *story, const Scope *scope, Str name) {
    Symbol *local = names_find_member(story, scope->event, name);
    local = local ? local : names_find_member(story, scope->routine, name);
    if (local || scope_is_behaviour(scope) || is_in(scope, NODE_ACTION) ||
        is_in(scope, NODE_PROMISE)) {
        return local;
    }
    Symbol *role = names_find(story, SPACE_ROLES, name);
    bool in_rule = is_in(scope, NODE_RULE) || is_in(scope, NODE_WHEN);
    return role && (!in_rule || rule_has_role(scope, role)) ? role : NULL;
}
