// Binds what stands on one line of a rule, a conversation or a goal.
#include "story/binder.h"

static const DiagnosticKind random_watch = {"random-watch", SEVERITY_ERROR,
                                            "A test that is watched all the time rolls dice."};
static const DiagnosticKind read_only = {"read-only", SEVERITY_ERROR,
                                         "A script writes what only the game or nobody may."};

static const Typed an_entity = {TYPE_ENTITY, NULL};

static bool is_builtin(const Symbol *symbol, Builtin first, Builtin last) {
    return symbol && symbol->sort == SYMBOL_BUILTIN && symbol->index >= first &&
           symbol->index <= last;
}

// A role, or sender, target or self, typed in another case.
static Symbol *find_local_speaker(Binder *binder, Str name) {
    const Story *story = binder->story;
    Str folded = names_fold(binder->arena, name);
    Symbol *builtin = names_find(story, SPACE_BUILTINS, folded);
    if (is_builtin(builtin, BUILTIN_SENDER, BUILTIN_SELF)) {
        return builtin;
    }
    return scope_find_local(story, &binder->scope, folded);
}

static Symbol *find_speaker(Binder *binder, Str name) {
    const Story *story = binder->story;
    Symbol *symbol = scope_find_local(story, &binder->scope, name);
    if (symbol) {
        return symbol;
    }
    symbol = names_find(story, SPACE_BUILTINS, name);
    if (is_builtin(symbol, BUILTIN_SENDER, BUILTIN_SELF)) {
        return symbol;
    }
    symbol = names_find_entity(story, name);
    return symbol ? symbol : find_local_speaker(binder, name);
}

static void bind_speaker(Binder *binder, Node *line) {
    Node *name = node_part(line, PART_SPEAKER);
    Symbol *symbol = line->symbol = name->symbol = find_speaker(binder, name->text);
    name->type = TYPE_ENTITY;
    if (!symbol) {
        suggest_unknown(binder, name, "speaker", SORT_BIT(SYMBOL_ENTITY) | SORT_BIT(SYMBOL_ROLE),
                        NULL);
    } else if (symbol->sort == SYMBOL_ENTITY && !(symbol->flags & SYMBOL_SPEAKS)) {
        binder_report(binder, &binder_wrong_type, name, "declare it with `cast` instead",
                      "`" STR_FMT "` is a thing, and things do not speak", STR_ARG(symbol->name));
    } else if (symbol->sort == SYMBOL_PARAMETER &&
               (symbol->type != TYPE_ENTITY || symbol->owner->sort != SYMBOL_TASK)) {
        binder_report(binder, &binder_wrong_type, name,
                      "make the speaker the event's sender or target",
                      "of all parameters, only a task's entities can speak");
    } else if (is_builtin(symbol, BUILTIN_SELF, BUILTIN_SELF) && !scope_has_self(&binder->scope)) {
        binder_report(binder, &binder_unknown_name, name, "in a rule, use `sender` or `target`",
                      "`self` is the actor of a goal, and there is none here");
    }
}

static bool bind_entity_or_kind(Binder *binder, Node *name) {
    Symbol *symbol =
        name->kind == NODE_NAME ? names_find(binder->story, SPACE_VALUES, name->text) : NULL;
    if (!symbol || (symbol->sort != SYMBOL_ENTITY && symbol->sort != SYMBOL_KIND)) {
        return false;
    }
    name->symbol = symbol;
    name->type = (uint8_t)symbol->type;
    return true;
}

static void report_not_entity_or_kind(Binder *binder, const Node *name) {
    if (name->kind == NODE_NAME && !names_find(binder->story, SPACE_BUILTINS, name->text)) {
        suggest_unknown(binder, name, "entity or kind",
                        SORT_BIT(SYMBOL_ENTITY) | SORT_BIT(SYMBOL_KIND), NULL);
    } else {
        binder_report(binder, &binder_wrong_type, name,
                      "test anything else with `if`, as in `if sender == leader`",
                      "only the name of an entity or a kind can stand here");
    }
}

// The `from` or `to` of what an event is matched against.
static void bind_party(Binder *binder, Node *party) {
    if (!party) {
        return;
    }
    NodeKind kind = party->parent->kind;
    bool is_name = party->kind == NODE_NAME;
    bool is_local = kind == NODE_WAIT_FOR && is_name &&
                    scope_find_local(binder->story, &binder->scope, party->text);
    if (!is_local && bind_entity_or_kind(binder, party)) {
        return;
    }
    if (kind == NODE_WAIT_FOR || (kind != NODE_RULE && is_name && str_is(party->text, "self"))) {
        expression_bind(binder, party, an_entity);
    } else {
        report_not_entity_or_kind(binder, party);
    }
}

static void bind_if_present(Binder *binder, Node *node, Type type) {
    if (node) {
        expression_bind(binder, node, (Typed){type, NULL});
    }
}

static bool is_watched(const Node *row) {
    switch (row->kind) {
    case NODE_WHEN:
    case NODE_WAIT_UNTIL:
    case NODE_UNTIL:
    case NODE_NEEDS:
    case NODE_GOAL:
    case NODE_PROMISE:
        return true;
    default:
        return row->kind == NODE_REACTION && !node_part(row, PART_EVENT);
    }
}

static void bind_test(Binder *binder, Node *test) {
    const Node *row = test->parent;
    bool is_heading = row->kind == NODE_ROLE || row->kind == NODE_RULE || row->kind == NODE_WHEN;
    binder->scope.last_role = is_heading ? row : NULL;
    bind_if_present(binder, test, TYPE_BOOL);
    if (binder->bulk.roll && is_watched(row)) {
        binder_report(binder, &random_watch, binder->bulk.roll,
                      "`set` a fact to the roll, and test that fact",
                      "this `%s` is watched all the time, so it cannot roll dice",
                      node_keyword(row->kind));
    }
}

static void bind_assignment(Binder *binder, Node *row) {
    Node *target = node_part(row, PART_TARGET);
    Type type = expression_bind(binder, target, (Typed){0});
    Symbol *fact = row->symbol = target->symbol;
    Typed wanted = expression_type(target);
    bool is_fact = fact && (fact->sort == SYMBOL_FACT || fact->sort == SYMBOL_ENTITY_FACT);
    if (type != TYPE_UNKNOWN && !is_fact) {
        binder_report(binder, &read_only, target, "declare a `fact` to keep the value in",
                      "only a fact can be given a value, and this is not one");
        wanted = (Typed){0};
    } else if (is_fact && (fact->flags & SYMBOL_GAME)) {
        binder_report(binder, &read_only, target, "ask the game with a command, or remove `[game]`",
                      "only the game writes `" STR_FMT "`", STR_ARG(fact->full_name));
    } else if (row->form != OPERATOR_ASSIGN && type != TYPE_NUMBER && type != TYPE_UNKNOWN) {
        binder_report(binder, &binder_wrong_type, target, "give it a whole new value with `=`",
                      "only a number can be added to or subtracted from");
        wanted = (Typed){0};
    }
    expression_bind(binder, node_part(row, PART_VALUE), wanted);
}

static void bind_reset(Binder *binder, Node *row) {
    Node *target = node_part(row, PART_TARGET);
    if (!target) {
        return;
    }
    if (target->kind == NODE_NAME) {
        target->symbol = story_find(binder->story, SYMBOL_BOARD, target->text);
    }
    Type type = target->symbol ? TYPE_UNKNOWN : expression_bind(binder, target, (Typed){0});
    if (type != TYPE_UNKNOWN && type != TYPE_ENTITY) {
        binder_report(binder, &binder_wrong_type, target, "use `set` for a single fact",
                      "`reset` takes a board, an entity or `world`");
    }
    row->symbol = target->symbol;
}

static void bind_raise(Binder *binder, Node *row) {
    const Symbol *event = row->symbol;
    uint32_t given = 0;
    for (Node *each = node_part(row, PART_ARGUMENT); each; each = node_next_part(each)) {
        Node *name = node_part(each, PART_NAME);
        Symbol *parameter = names_find_member(binder->story, event, name->text);
        uint32_t bit = parameter ? 1U << (parameter->position % 32) : 0;
        if (event && !parameter && !binder_is_broken(event->declaration)) {
            suggest_unknown(binder, name, "argument", 0, event);
        } else if (given & bit) {
            binder_report(binder, &binder_duplicate_name, name, "keep one of them",
                          "`" STR_FMT "` is given twice", STR_ARG(name->text));
        }
        given |= bit;
        each->symbol = name->symbol = parameter;
        bind_if_present(binder, node_part(each, PART_VALUE),
                        parameter ? parameter->type : TYPE_UNKNOWN);
    }
    bind_if_present(binder, node_part(row, PART_FROM), TYPE_ENTITY);
    bind_if_present(binder, node_part(row, PART_TO), TYPE_ENTITY);
}

// In a goal or task: one of the goal's stories, or else a conversation.
static Symbol *bind_goto_story(Binder *binder, Node *target) {
    const Node *top = binder->scope.declaration;
    if (top->kind != NODE_TASK && target->kind == NODE_NAME &&
        (target->symbol = names_find_member(binder->story, top->symbol, target->text))) {
        return target->symbol;
    }
    if (target->kind != NODE_NAME || names_find(binder->story, SPACE_ROUTINES, target->text)) {
        return reference_bind_place(binder, target, false);
    }
    if (top->kind == NODE_TASK) {
        binder_report(binder, &binder_misplaced, target->parent,
                      "`return`, and let the story that called it go on",
                      "a task can `goto` only a conversation");
    } else if (top->symbol) {
        suggest_unknown(binder, target, "story", 0, top->symbol);
    }
    return NULL;
}

static Symbol *bind_callee(Binder *binder, const Node *row, Node *target) {
    if (row->kind == NODE_CALL) {
        return reference_bind_place(binder, target, true);
    }
    if (row->kind == NODE_NEEDS &&
        (target->symbol = story_find(binder->story, SYMBOL_TASK, target->text))) {
        return target->symbol;
    }
    return suggest_require(binder, target, row->kind == NODE_DO ? SYMBOL_COMMAND : SYMBOL_ACTION);
}

static void bind_invocation(Binder *binder, Node *row) {
    const Symbol *callee = row->symbol = bind_callee(binder, row, node_part(row, PART_TARGET));
    bool needs_actor =
        row->kind == NODE_ACT || (row->kind == NODE_CALL && callee && callee->sort == SYMBOL_TASK);
    if (needs_actor && !scope_is_behaviour(&binder->scope) &&
        binder->scope.declaration->kind != NODE_ERROR) {
        binder_report(binder, &binder_misplaced, row,
                      "`raise` an event here, and give the actor's goal a `reaction` to it",
                      "only a story, a reaction or a task can %s",
                      row->kind == NODE_ACT ? "`act`" : "call a task");
    }
    reference_bind_arguments(binder, row, callee);
}

static void bind_own_parts(Binder *binder, Node *row) {
    Node *target = node_part(row, PART_TARGET);
    switch (row->kind) {
    case NODE_LINE:
        bind_speaker(binder, row);
        break;
    case NODE_REUSE:
        LIST_PUSH(binder->arena, &binder->id_uses, target);
        break;
    case NODE_SET:
    case NODE_HOLD:
        bind_assignment(binder, row);
        break;
    case NODE_RESET:
        bind_reset(binder, row);
        break;
    case NODE_RAISE:
        bind_raise(binder, row);
        break;
    case NODE_GOTO:
    case NODE_START_AT:
        row->symbol = row->kind == NODE_GOTO && scope_is_behaviour(&binder->scope)
                          ? bind_goto_story(binder, target)
                          : reference_bind_place(binder, target, false);
        break;
    case NODE_DO:
    case NODE_CALL:
    case NODE_ACT:
    case NODE_NEEDS:
        bind_invocation(binder, row);
        break;
    case NODE_ROLE:
        suggest_require(binder, node_part(row, PART_TYPE), SYMBOL_KIND);
        break;
    case NODE_GOAL:
        if (!bind_entity_or_kind(binder, node_part(row, PART_OWNER))) {
            report_not_entity_or_kind(binder, node_part(row, PART_OWNER));
        }
        break;
    default:
        bind_party(binder, node_part(row, PART_FROM));
        bind_party(binder, node_part(row, PART_TO));
        break;
    }
}

static void bind_common_parts(Binder *binder, Node *row) {
    for (Node *part = row->parts; part; part = part->next) {
        if (part->part == PART_TEST) {
            bind_test(binder, part);
        } else if (part->part == PART_TIME) {
            bind_if_present(binder, part, TYPE_NUMBER);
        } else if (part->part == PART_TEXT) {
            text_bind(binder, part);
        } else if (part->part == PART_OPTION && part->form != OPTION_KIND) {
            bind_if_present(binder, part->parts, TYPE_BOOL);
        }
    }
}

static void enlist(Binder *binder, Node *row) {
    Story *story = binder->story;
    if (row->kind == NODE_RULE && row->symbol) {
        LIST_PUSH(binder->arena, &row->symbol->rules, (Rule){row, story_score(row)});
    } else if (row->kind == NODE_WHEN) {
        LIST_PUSH(binder->arena, &story->whens, (Rule){row, story_score(row)});
    } else if (row->kind == NODE_PROMISE) {
        LIST_PUSH(binder->arena, &story->promises, row);
    }
}

void statement_bind(Binder *binder, Node *row) {
    // Even a broken heading's event is bound, so that its arguments are known in the body.
    Symbol *event = suggest_require(binder, node_part(row, PART_EVENT), SYMBOL_EVENT);
    if (event && row->kind != NODE_STORY && row->kind != NODE_REACTION) {
        row->symbol = event;
    }
    if (binder_is_broken(row) || row->kind < NODE_PROMISE) {
        return;
    }
    binder->scope = scope_of(row);
    bind_own_parts(binder, row);
    bind_common_parts(binder, row);
    enlist(binder, row);
}
