// Checks the types of expressions, and keeps them within the limits that the runtime relies on.
//
// TYPE_UNKNOWN always stands for a mistake that has been reported, and so fits anywhere.
#include "story/binder.h"

#include "script/print.h"

static const DiagnosticKind circular_define = {"circular-define", SEVERITY_ERROR,
                                               "A define is made of itself."};

static const Typed a_bool = {TYPE_BOOL, NULL};
static const Typed a_number = {TYPE_NUMBER, NULL};

Typed expression_type(const Node *node) {
    return (Typed){node->type, story_enumeration(node)};
}

bool expression_same_values(const Symbol *a, const Symbol *b) {
    if (a == b || a->members.count != b->members.count) {
        return a == b;
    }
    for (size_t i = 0; i < a->members.count; i++) {
        if (!str_equal(a->members.items[i]->name, b->members.items[i]->name)) {
            return false;
        }
    }
    return true;
}

static const char *describe(Binder *binder, Typed typed) {
    static const char *const nouns[] = {"", "true or false", "a number", "text", "an entity"};
    if (typed.type != TYPE_ENUM) {
        return nouns[typed.type];
    }
    return str_format(binder->arena, "a value of `" STR_FMT "`", STR_ARG(typed.enumeration->name))
        .data;
}

static const char *fix_for_mismatch(const Node *node, Typed wanted) {
    if (wanted.type == TYPE_BOOL) {
        return node->type == TYPE_NUMBER ? "compare it with something, as in `cans > 0`"
                                         : "compare it with something, using `==` or `!=`";
    }
    if (node->type == TYPE_TEXT && node->parent && node->parent->kind == NODE_BINARY &&
        node->parent->form == OPERATOR_ADD) {
        return "to join texts, put them in a line, as in `{first} {last}`";
    }
    if (node->kind == NODE_STRING) {
        return "write it without the quotes";
    }
    return wanted.type == TYPE_TEXT ? "text goes in double quotes"
                                    : "use a value of that type, or change the declaration";
}

static void check_type(Binder *binder, const Node *node, Typed wanted) {
    Typed found = expression_type(node);
    if (wanted.type == TYPE_UNKNOWN || found.type == TYPE_UNKNOWN ||
        (wanted.type == found.type &&
         (found.type != TYPE_ENUM ||
          expression_same_values(wanted.enumeration, found.enumeration)))) {
        return;
    }
    bool is_short = node->kind <= NODE_NAME;
    Str what = is_short ? script_print_inline(binder->arena, node, 0) : STR("this");
    binder_report(binder, &binder_wrong_type, node, fix_for_mismatch(node, wanted),
                  "%s" STR_FMT "%s is %s, but %s is needed here", is_short ? "`" : "",
                  STR_ARG(what), is_short ? "`" : "", describe(binder, found),
                  describe(binder, wanted));
}

Type expression_expect(Binder *binder, Node *node, Typed wanted) {
    expression_infer(binder, node, wanted);
    check_type(binder, node, wanted);
    return node->type;
}

// Whether only the other operand can tell what this means, as in `calm == mood`.
static bool needs_hint(const Binder *binder, const Node *node) {
    return node->kind == NODE_NONE ||
           (node->kind == NODE_NAME && names_find(binder->story, SPACE_ENUM_VALUES, node->text) &&
            !scope_find_local(binder->story, &binder->scope, node->text) &&
            !names_find(binder->story, SPACE_VALUES, node->text));
}

static void bind_comparison(Binder *binder, Node *node) {
    Node *first = node_part(node, PART_LEFT);
    Node *second = node_part(node, PART_RIGHT);
    if (needs_hint(binder, first) && !needs_hint(binder, second)) {
        first = second;
        second = node_part(node, PART_LEFT);
    }
    Type type = expression_infer(binder, first, (Typed){0});
    expression_expect(binder, second, expression_type(first));
    bool has_order = type == TYPE_NUMBER || type == TYPE_ENUM || type == TYPE_UNKNOWN;
    if (node->form >= OPERATOR_LESS && !has_order) {
        binder_report(binder, &binder_wrong_type, node, "use `==` or `!=`",
                      "only numbers and enums have an order, and this compares %s",
                      describe(binder, expression_type(first)));
    }
}

static void bind_membership(Binder *binder, Node *node) {
    Node *left = node_part(node, PART_LEFT);
    size_t size_before = binder->bulk.size;
    expression_infer(binder, left, (Typed){0});
    size_t left_size = binder->bulk.size - size_before;
    if (!node_part(node, PART_ITEM)) {
        binder_report(binder, &binder_wrong_type, node, "list some values, as in `in (a, b)`",
                      "this list is empty");
    }
    for (Node *item = node_part(node, PART_ITEM); item; item = node_next_part(item)) {
        expression_expect(binder, item, expression_type(left));
        // It is compiled to one comparison for each item.
        binder->bulk.size += binder->bulk.size <= SCRIPT_MAX_EXPRESSION_SIZE ? left_size : 0;
    }
}

static Type bind_operands(Binder *binder, Node *node, Typed operand) {
    for (Node *part = node->parts; part; part = part->next) {
        if (expression_expect(binder, part, operand) == TYPE_TEXT && part->part == PART_LEFT) {
            expression_infer(binder, part->next, (Typed){0}); // `"a" + "b"` is one mistake
            return TYPE_UNKNOWN;
        }
    }
    return operand.type;
}

static Type bind_kind_of_node(Binder *binder, Node *node, Typed hint) {
    switch (node->kind) {
    case NODE_NUMBER:
        return TYPE_NUMBER;
    case NODE_STRING:
        return TYPE_TEXT;
    case NODE_BOOL:
        return TYPE_BOOL;
    case NODE_NONE:
        if (!names_find_member(binder->story, hint.enumeration, STR("none"))) {
            return TYPE_ENTITY;
        }
        node->kind = NODE_NAME;
        node->text = STR("none");
        return reference_bind_name(binder, node, hint);
    case NODE_NAME:
        return reference_bind_name(binder, node, hint);
    case NODE_MEMBER:
        return reference_bind_member(binder, node);
    case NODE_APPLY:
        return reference_bind_apply(binder, node);
    case NODE_UNARY:
        return bind_operands(binder, node, node->form == OPERATOR_NOT ? a_bool : a_number);
    case NODE_AND:
    case NODE_OR:
        return bind_operands(binder, node, a_bool);
    case NODE_BINARY:
        if (node->form < OPERATOR_EQUAL) {
            return bind_operands(binder, node, a_number);
        }
        bind_comparison(binder, node);
        return TYPE_BOOL;
    case NODE_IN:
        bind_membership(binder, node);
        return TYPE_BOOL;
    case NODE_IS:
        expression_expect(binder, node_part(node, PART_LEFT), (Typed){TYPE_ENTITY, NULL});
        suggest_require(binder, node_part(node, PART_TYPE), SYMBOL_KIND);
        return TYPE_BOOL;
    default:
        return TYPE_UNKNOWN;
    }
}

static void add_bulk(Binder *binder, Bulk more, const Node *use) {
    Bulk *bulk = &binder->bulk;
    int depth = binder->depth + more.depth;
    bulk->depth = depth > bulk->depth ? depth : bulk->depth;
    bulk->size += bulk->size <= SCRIPT_MAX_EXPRESSION_SIZE ? more.size : 0;
    bulk->roll = more.roll ? use : bulk->roll;
}

Type expression_infer(Binder *binder, Node *node, Typed hint) {
    add_bulk(binder, (Bulk){.depth = 1, .size = 1}, node);
    if (binder->depth < SCRIPT_MAX_EXPRESSION_DEPTH) {
        binder->depth++;
        node->type = (uint8_t)bind_kind_of_node(binder, node, hint);
        binder->depth--;
    }
    if (node->kind == NODE_NAME && node->symbol && node->symbol->sort == SYMBOL_DEFINE) {
        add_bulk(binder, binder->story->index->defines[node->symbol->index].bulk, node);
    }
    return node->type;
}

Type expression_bind(Binder *binder, Node *node, Typed wanted) {
    binder->bulk = (Bulk){0};
    expression_expect(binder, node, wanted);
    if (binder->bulk.depth > SCRIPT_MAX_EXPRESSION_DEPTH) {
        binder_report(binder, &binder_past_limit, node, "work out part of it first, into a fact",
                      "with its defines, an expression may be at most %d levels deep",
                      SCRIPT_MAX_EXPRESSION_DEPTH);
        node->type = TYPE_UNKNOWN;
    } else if (binder->bulk.size > SCRIPT_MAX_EXPRESSION_SIZE) {
        binder_report(binder, &binder_past_limit, node, "work out part of it first, into a fact",
                      "with its defines, an expression may have at most %d values and operators",
                      SCRIPT_MAX_EXPRESSION_SIZE);
        node->type = TYPE_UNKNOWN;
    }
    return node->type;
}

void expression_bind_define(Binder *binder, Symbol *define, const Node *use) {
    DefineState *state = &binder->story->index->defines[define->index];
    if (state->progress == DEFINE_OPEN) {
        binder_report(binder, &circular_define, use, "write the expression without it",
                      "`" STR_FMT "` is defined in terms of itself", STR_ARG(define->name));
    }
    if (state->progress != DEFINE_UNSEEN || binder_is_broken(define->declaration)) {
        return;
    }
    if (binder->open_defines >= SCRIPT_MAX_EXPRESSION_DEPTH) {
        binder_report(binder, &binder_past_limit, use, "work out part of it first, into a fact",
                      "defines may be at most %d deep", SCRIPT_MAX_EXPRESSION_DEPTH);
        return;
    }
    Binder outer = *binder;
    size_t errors = binder->diagnostics->error_count;
    Node *value = node_part(define->declaration, PART_VALUE);
    binder->scope = scope_of(define->declaration);
    binder->depth = 0;
    binder->open_defines++;
    state->progress = DEFINE_OPEN;
    expression_bind(binder, value, (Typed){0});
    state->progress = DEFINE_BOUND;
    if (binder->diagnostics->error_count == errors) {
        define->type = value->type;
        define->enumeration = story_enumeration(value);
        define->flags |= binder->bulk.roll ? SYMBOL_RANDOM : 0;
        state->bulk = binder->bulk;
        // A define that only renames another is still a level for whatever expands it.
        state->bulk.depth += value->kind == NODE_NAME && value->symbol->sort == SYMBOL_DEFINE;
    }
    binder->open_defines--;
    binder->scope = outer.scope;
    binder->depth = outer.depth;
    binder->bulk = outer.bulk;
}
