// Binds the names in expressions: facts, entities, locals, functions and places.
#include "story/binder.h"

static const struct {
    const char *name;
    Type result;
    Type parameter;
    size_t count;
} builtins[BUILTIN_COUNT] = {
    [BUILTIN_SENDER] = {"sender", TYPE_ENTITY},
    [BUILTIN_TARGET] = {"target", TYPE_ENTITY},
    [BUILTIN_SELF] = {"self", TYPE_ENTITY},
    [BUILTIN_SPEAKER] = {"speaker", TYPE_ENTITY},
    [BUILTIN_TIME] = {"time", TYPE_NUMBER},
    [BUILTIN_SILENCE] = {"silence", TYPE_NUMBER},
    [BUILTIN_PRESENT] = {"present", TYPE_BOOL, TYPE_ENTITY, 1},
    [BUILTIN_BUSY] = {"busy", TYPE_BOOL, TYPE_ENTITY, 1},
    [BUILTIN_HERE] = {"here", TYPE_BOOL, TYPE_ENTITY, 1},
    [BUILTIN_HEARD] = {"heard", TYPE_BOOL, TYPE_UNKNOWN, 1},
    [BUILTIN_VISITS] = {"visits", TYPE_NUMBER, TYPE_UNKNOWN, 1},
    [BUILTIN_CHANCE] = {"chance", TYPE_BOOL, TYPE_NUMBER, 1},
    [BUILTIN_RANDOM] = {"random", TYPE_NUMBER, TYPE_NUMBER, 2},
    [BUILTIN_MIN] = {"min", TYPE_NUMBER, TYPE_NUMBER, 2},
    [BUILTIN_MAX] = {"max", TYPE_NUMBER, TYPE_NUMBER, 2},
    [BUILTIN_ABS] = {"abs", TYPE_NUMBER, TYPE_NUMBER, 1},
    [BUILTIN_FLOOR] = {"floor", TYPE_NUMBER, TYPE_NUMBER, 1},
    [BUILTIN_ROUND] = {"round", TYPE_NUMBER, TYPE_NUMBER, 1},
};

void reference_add_builtins(Binder *binder) {
    for (int i = 0; i < BUILTIN_COUNT; i++) {
        names_add(binder, SYMBOL_BUILTIN, str_from(builtins[i].name), NULL, NULL)->type =
            builtins[i].result;
    }
}

static Symbol *find_value(const Binder *binder, Str name, Typed hint) {
    const Story *story = binder->story;
    Symbol *symbol = names_find_member(story, hint.enumeration, name);
    symbol = symbol ? symbol : scope_find_local(story, &binder->scope, name);
    symbol = symbol ? symbol : names_find(story, SPACE_VALUES, name);
    if (symbol) {
        return symbol->sort == SYMBOL_KIND || symbol->sort == SYMBOL_BOARD ? NULL : symbol;
    }
    symbol = names_find(story, SPACE_BUILTINS, name);
    if (symbol && symbol->index <= BUILTIN_SILENCE &&
        (symbol->index != BUILTIN_SPEAKER || binder->scope.is_translation)) {
        return symbol;
    }
    return names_find(story, SPACE_ENUM_VALUES, name);
}

Type reference_bind_name(Binder *binder, Node *name, Typed hint) {
    Symbol *symbol = name->symbol = find_value(binder, name->text, hint);
    if (!symbol) {
        unsigned sorts = SORT_BIT(SYMBOL_ENTITY) | SORT_BIT(SYMBOL_PARAMETER) |
                         SORT_BIT(SYMBOL_ROLE) | SORT_BIT(SYMBOL_BUILTIN) |
                         SORT_BIT(SYMBOL_DEFINE) | SORT_BIT(SYMBOL_PHRASE) | SORT_BIT(SYMBOL_FACT);
        sorts |= name->part == PART_OWNER ? SORT_BIT(SYMBOL_BOARD) : 0;
        suggest_unknown(binder, name, hint.enumeration ? "value" : "fact or entity", sorts,
                        hint.enumeration);
        return TYPE_UNKNOWN;
    }
    if (symbol->sort == SYMBOL_DEFINE) {
        expression_bind_define(binder, symbol, name);
    } else if (symbol->sort == SYMBOL_BUILTIN && symbol->index == BUILTIN_SELF &&
               !scope_has_self(&binder->scope)) {
        binder_report(binder, &binder_unknown_name, name, "in a rule, use `sender` or `target`",
                      "`self` is the actor of a goal, and there is none here");
    }
    return symbol->type;
}

Type reference_bind_member(Binder *binder, Node *member) {
    const Story *story = binder->story;
    Node *owner = node_part(member, PART_OWNER);
    Node *name = node_part(member, PART_NAME);
    Symbol *board = owner->kind == NODE_NAME ? names_find(story, SPACE_VALUES, owner->text) : NULL;
    if (board && board->sort == SYMBOL_BOARD &&
        !scope_find_local(story, &binder->scope, owner->text)) {
        owner->symbol = board;
        name->symbol = names_find_member(story, board, name->text);
        if (!name->symbol) {
            suggest_unknown(binder, name, "fact on this board", 0, board);
        }
    } else if (expression_expect(binder, owner, (Typed){TYPE_ENTITY, NULL}) != TYPE_ENTITY) {
        return TYPE_UNKNOWN;
    } else if (str_is(name->text, "silence")) {
        name->symbol = story->symbols[SYMBOL_BUILTIN].items[BUILTIN_SILENCE];
    } else {
        suggest_require(binder, name, SYMBOL_ENTITY_FACT);
    }
    member->symbol = name->symbol;
    name->type = (uint8_t)(name->symbol ? name->symbol->type : TYPE_UNKNOWN);
    return name->type;
}

static Symbol *bind_node_of(Binder *binder, Node *member) {
    Node *name = node_part(member, PART_NAME);
    const Symbol *conversation =
        suggest_require(binder, node_part(member, PART_OWNER), SYMBOL_CONVERSATION);
    name->symbol = names_find_member(binder->story, conversation, name->text);
    if (conversation && !name->symbol) {
        suggest_unknown(binder, name, "node", 0, conversation);
    }
    return name->symbol;
}

Symbol *reference_bind_place(Binder *binder, Node *place, bool may_be_task) {
    if (place->kind == NODE_MEMBER) {
        return place->symbol = bind_node_of(binder, place);
    }
    const Node *top = binder->scope.declaration;
    bool in_conversation = top && top->kind == NODE_CONVERSATION;
    const Symbol *own = in_conversation ? top->symbol : NULL;
    Symbol *symbol = names_find_member(binder->story, own, place->text);
    symbol = symbol ? symbol : names_find(binder->story, SPACE_ROUTINES, place->text);
    if (symbol && symbol->sort != SYMBOL_ACTION && (symbol->sort != SYMBOL_TASK || may_be_task)) {
        return place->symbol = symbol;
    }
    // The nodes of a conversation whose own name was refused are not known.
    if (own || !in_conversation) {
        suggest_unknown(binder, place, own ? "node or conversation" : "conversation",
                        SORT_BIT(SYMBOL_CONVERSATION) | (may_be_task ? SORT_BIT(SYMBOL_TASK) : 0),
                        own);
    }
    return NULL;
}

static void check_argument_count(Binder *binder, const Node *node, const Symbol *callee,
                                 size_t wanted) {
    size_t given = node_count_parts(node, PART_ARGUMENT);
    if (given == wanted || (callee->declaration && binder_is_broken(callee->declaration))) {
        return;
    }
    Diagnostic *error = binder_report(binder, &binder_wrong_type, node,
                                      given < wanted ? "add the rest" : "leave out the rest",
                                      "`" STR_FMT "` takes %zu value%s, but is given %zu",
                                      STR_ARG(callee->name), wanted, wanted == 1 ? "" : "s", given);
    if (callee->declaration) {
        diagnostics_set_related(binder->diagnostics, error, callee->declaration->span,
                                "it is declared here");
    }
}

void reference_bind_arguments(Binder *binder, Node *node, const Symbol *callee) {
    bool has_parameters = callee && callee->sort != SYMBOL_CONVERSATION;
    size_t count = has_parameters ? callee->members.count : 0;
    if (callee) {
        check_argument_count(binder, node, callee,
                             has_parameters ? node_count_parts(callee->declaration, PART_PARAMETER)
                                            : 0);
    }
    size_t position = 0;
    for (Node *each = node_part(node, PART_ARGUMENT); each; each = node_next_part(each)) {
        Typed wanted = {position < count ? callee->members.items[position++]->type : TYPE_UNKNOWN};
        (node->kind == NODE_APPLY ? expression_expect : expression_bind)(binder, each, wanted);
    }
}

static void bind_builtin_arguments(Binder *binder, Node *apply, Builtin builtin) {
    check_argument_count(binder, apply, apply->symbol, builtins[builtin].count);
    for (Node *each = node_part(apply, PART_ARGUMENT); each; each = node_next_part(each)) {
        if (builtin == BUILTIN_HEARD) {
            LIST_PUSH(binder->arena, &binder->id_uses, each);
        } else if (builtin == BUILTIN_VISITS) {
            reference_bind_place(binder, each, false);
        } else {
            expression_expect(binder, each, (Typed){builtins[builtin].parameter, NULL});
        }
    }
    if (builtin == BUILTIN_CHANCE || builtin == BUILTIN_RANDOM) {
        binder->bulk.roll = apply;
    }
}

Type reference_bind_apply(Binder *binder, Node *apply) {
    Node *name = node_part(apply, PART_NAME);
    Symbol *callee = names_find(binder->story, SPACE_BUILTINS, name->text);
    if (callee && callee->index >= BUILTIN_PRESENT) {
        apply->symbol = name->symbol = callee;
        bind_builtin_arguments(binder, apply, callee->index);
        return callee->type;
    }
    callee = apply->symbol = name->symbol = names_find(binder->story, SPACE_QUERIES, name->text);
    if (!callee) {
        suggest_unknown(binder, name, "query", SORT_BIT(SYMBOL_QUERY) | SORT_BIT(SYMBOL_BUILTIN),
                        NULL);
    }
    reference_bind_arguments(binder, apply, callee);
    return callee ? callee->type : TYPE_UNKNOWN;
}
