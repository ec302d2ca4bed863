// Finds what nothing leads to, and choices that lead to nothing.
#include "analysis/checks/checker.h"

// A conversation may be there only to keep lines for `reuse`.
static bool has_reached_line(const Checker *checker, const Node *top) {
    for (const Node *row = top; row; row = node_walk_rows(row, top)) {
        if (row->kind == NODE_LINE && reach_includes(checker->reach, row)) {
            return true;
        }
    }
    return false;
}

static const char *how_to_reach(const Node *row) {
    switch (row->kind) {
    case NODE_CONVERSATION:
        return "start it from a rule with `goto`, or remove it";
    case NODE_NODE:
        return "lead here with `goto` or `call`; a talk never runs on into the next node";
    case NODE_TASK:
        return "run it with `call`, or remove it";
    case NODE_ACTION:
        return "start it with `act`, or remove it";
    case NODE_STORY:
        // One that waits for an event is `never-raised`.
        return node_option(row, OPTION_ASIDE) ? "lead here with `goto`, or take away `[aside]`"
                                              : NULL;
    default:
        return NULL;
    }
}

// Reports only the first of a stretch that cannot be reached.
static void check_reached(Checker *checker, const Node *row) {
    const Node *parent = row->parent;
    if (reach_includes(checker->reach, row) || (row->flags & NODE_IMPLIED) ||
        (parent->kind != NODE_FILE && !reach_includes(checker->reach, parent))) {
        return;
    }
    const Node *before = node_before(row);
    if (how_to_reach(row)) {
        if (!has_reached_line(checker, row)) {
            checker_report(checker, FINDING_UNREACHABLE, row, how_to_reach(row),
                           "nothing leads to the %s `" STR_FMT "`", node_keyword(row->kind),
                           STR_ARG(row->symbol->full_name));
        }
    } else if (!node_is_statement(row) || parent->kind == NODE_THEN) {
        return;
    } else if (!before || !node_is_statement(before)) {
        if (parent->kind == NODE_CONVERSATION) {
            checker_report(checker, FINDING_UNREACHABLE, row,
                           "jump to the conversation itself, or remove this",
                           "this never runs: `" STR_FMT "` is entered only at its nodes",
                           STR_ARG(node_name(parent)));
        }
    } else if (reach_includes(checker->reach, before) && before->kind != NODE_LINE &&
               !checker_is_foreign(row)) {
        Diagnostic *finding = checker_report(checker, FINDING_UNREACHABLE, row,
                                             "move it above the jump, or remove it",
                                             "this never runs: the talk has always left by now");
        checker_relate(checker, finding, before, "it leaves here");
    }
}

// Whether the talk goes on once `row` is done. `called` holds the declarations that have a caller.
static bool has_sequel(const Node *row, const IntMap *called) {
    for (; row->parent->kind != NODE_FILE; row = row->parent) {
        NodeKind around = row->parent->kind;
        if (row->next && node_is_statement(row) && node_is_statement(row->next) &&
            around != NODE_PICK) {
            return true;
        }
        if (around == NODE_WHILE || around == NODE_RESUMED) {
            return true;
        }
    }
    return row->symbol && int_map_find(called, (uintptr_t)row->symbol);
}

static IntMap find_called(const Checker *checker) {
    IntMap called = {.arena = checker->arena};
    for (size_t i = 0; i < checker->rows.count; i++) {
        const Node *row = checker->rows.items[i];
        if (row->kind == NODE_CALL || row->kind == NODE_NEEDS || row->kind == NODE_OFFER) {
            const Symbol *callee = row->symbol;
            int_map_insert(&called,
                           (uintptr_t)(callee->sort == SYMBOL_NODE ? callee->owner : callee), NULL);
        }
    }
    return called;
}

void flow_check(Checker *checker) {
    IntMap called = find_called(checker);
    for (size_t i = 0; i < checker->rows.count; i++) {
        const Node *row = checker->rows.items[i];
        check_reached(checker, row);
        // Nobody chooses an `after` choice, so nobody waits for its answer.
        if (row->kind == NODE_CHOICE && !row->body && !node_option(row, OPTION_AFTER) &&
            !has_sequel(row->parent, &called)) {
            checker_report(checker, FINDING_DEAD_END, row,
                           "indent an answer under it, or `end` if that is meant",
                           "nothing happens after this choice");
        }
    }
}
