// Works out whom a rule needs and whether it changes anything, and finds `once` rules that matter
// but are passed over when someone is busy.
#include "analysis/checks/checker.h"

bool needs_speaker(const Needs *needs, const Symbol *speaker) {
    for (size_t i = 0; i < needs->speakers.count; i++) {
        if (needs->speakers.items[i] == speaker) {
            return true;
        }
    }
    return false;
}

static void add_speaker(Checker *checker, Needs *needs, Symbol *speaker) {
    bool is_narrator = speaker->sort == SYMBOL_ENTITY && speaker->index == 0;
    if (!is_narrator && !needs_speaker(needs, speaker)) {
        LIST_PUSH(checker->arena, &needs->speakers, speaker);
    }
}

static bool asks_who_is_here(const Node *test) {
    for (const Node *node = test; node; node = node_walk(node, test)) {
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        if (symbol && ((symbol->sort == SYMBOL_BUILTIN && symbol->index == BUILTIN_HERE) ||
                       (symbol->sort == SYMBOL_DEFINE &&
                        asks_who_is_here(node_part(symbol->declaration, PART_VALUE))))) {
            return true;
        }
    }
    return false;
}

static void add_row(Checker *checker, Needs *needs, const Node *row) {
    needs->has_bystanders = needs->has_bystanders || asks_who_is_here(node_part(row, PART_TEST));
    switch (row->kind) {
    case NODE_LINE:
        add_speaker(checker, needs, row->symbol);
        break;
    case NODE_REUSE:
        add_speaker(checker, needs, row->symbol->declaration->symbol);
        break;
    case NODE_MENU:
        needs->has_menu = true;
        break;
    case NODE_SET:
    case NODE_RESET:
    case NODE_DO:
    case NODE_START_AT:
        needs->change = needs->change ? needs->change : row;
        break;
    default:
        break;
    }
}

// Many rules may name one conversation, so each is read once.
static const Needs *needs_of_conversation(Checker *checker, const Node *conversation) {
    Needs *needs = int_map_get(&checker->needs, (uintptr_t)conversation);
    if (!needs) {
        needs = ARENA_NEW(checker->arena, Needs);
        int_map_put(&checker->needs, (uintptr_t)conversation, needs);
        for (const Node *row = conversation; row; row = node_walk_rows(row, conversation)) {
            add_row(checker, needs, row);
        }
    }
    return needs;
}

Needs needs_of(Checker *checker, const Node *rule) {
    Needs needs = {0};
    for (const Node *row = rule->body; row; row = node_walk_rows(row, rule)) {
        add_row(checker, &needs, row);
        const Node *conversation = row->kind == NODE_GOTO || row->kind == NODE_CALL
                                       ? node_enclosing(row->symbol->declaration, NODE_CONVERSATION)
                                       : NULL;
        if (!conversation) {
            continue;
        }
        const Needs *more = needs_of_conversation(checker, conversation);
        for (size_t i = 0; i < more->speakers.count; i++) {
            add_speaker(checker, &needs, more->speakers.items[i]);
        }
        needs.has_menu |= more->has_menu;
        needs.has_bystanders |= more->has_bystanders;
        needs.change = needs.change ? needs.change : more->change;
    }
    return needs;
}

void needs_check(Checker *checker) {
    for (size_t i = 0; i < checker->rows.count; i++) {
        const Node *rule = checker->rows.items[i];
        // A rule with a caption is a prompt or an offer, which the player can simply take later.
        if (rule->kind != NODE_RULE || !node_option(rule, OPTION_ONCE) ||
            node_option(rule, OPTION_QUEUE) || node_child(rule, NODE_CAPTION) ||
            checker_is_foreign(rule)) {
            continue;
        }
        Needs needs = needs_of(checker, rule);
        if (!needs.change || needs.speakers.count == 0) {
            continue;
        }
        Diagnostic *finding = checker_report(
            checker, FINDING_MAY_BE_MISSED, rule, "add `queue`, so that the rule waits its turn",
            "if `" STR_FMT "` is busy or away when `" STR_FMT "` comes, this rule is passed over",
            STR_ARG(needs.speakers.items[0]->name), STR_ARG(rule->symbol->name));
        checker_relate(checker, finding, needs.change, "and then this does not happen");
    }
}
