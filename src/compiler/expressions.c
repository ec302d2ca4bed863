// Compiles expressions, with their defines expanded.
//
// C leaves the order of a call's arguments open, so no call here has two that add rows: packs would
// then depend on which C compiler built the tool.
#include "compiler/builder.h"

#include "script/print.h"

static const uint8_t operator_ops[] = {
    [OPERATOR_ADD] = OP_ADD,
    [OPERATOR_SUBTRACT] = OP_SUBTRACT,
    [OPERATOR_MULTIPLY] = OP_MULTIPLY,
    [OPERATOR_DIVIDE] = OP_DIVIDE,
    [OPERATOR_REMAINDER] = OP_REMAINDER,
    [OPERATOR_EQUAL] = OP_EQUAL,
    [OPERATOR_NOT_EQUAL] = OP_UNEQUAL,
    [OPERATOR_LESS] = OP_LESS,
    [OPERATOR_LESS_EQUAL] = OP_AT_MOST,
    [OPERATOR_GREATER] = OP_MORE,
    [OPERATOR_GREATER_EQUAL] = OP_AT_LEAST,
    [OPERATOR_NOT] = OP_NOT,
    [OPERATOR_NEGATE] = OP_NEGATE,
};

static const uint8_t builtin_ops[BUILTIN_COUNT] = {
    [BUILTIN_SENDER] = OP_SENDER,   [BUILTIN_TARGET] = OP_TARGET, [BUILTIN_SELF] = OP_SELF,
    [BUILTIN_SPEAKER] = OP_SPEAKER, [BUILTIN_TIME] = OP_TIME,     [BUILTIN_SILENCE] = OP_SILENCE,
    [BUILTIN_PRESENT] = OP_PRESENT, [BUILTIN_BUSY] = OP_BUSY,     [BUILTIN_HERE] = OP_HERE,
    [BUILTIN_HEARD] = OP_HEARD,     [BUILTIN_VISITS] = OP_VISITS, [BUILTIN_CHANCE] = OP_CHANCE,
    [BUILTIN_RANDOM] = OP_RANDOM,   [BUILTIN_MIN] = OP_MIN,       [BUILTIN_MAX] = OP_MAX,
    [BUILTIN_ABS] = OP_ABS,         [BUILTIN_FLOOR] = OP_FLOOR,   [BUILTIN_ROUND] = OP_ROUND,
};

static uint32_t unary(Builder *builder, uint32_t op, uint32_t operand) {
    return builder_expression(builder, op, operand, 0, 0);
}

static uint32_t constant(Builder *builder, double value, uint32_t type) {
    uint64_t bits = number_to_bits(value);
    return builder_expression(builder, OP_CONSTANT, (uint32_t)bits, (uint32_t)(bits >> 32), type);
}

uint32_t expressions_number(Builder *builder, double number) {
    return constant(builder, number, WILCO_NUMBER);
}

uint32_t expressions_constant(Builder *builder, const Symbol *fact, Constant value) {
    double number = value.number;
    if (fact->type == TYPE_TEXT && !value.symbol) {
        number = builder_plain_text(builder, value.text);
    } else if (fact->type == TYPE_TEXT || fact->type == TYPE_ENTITY) {
        number = builder_row(builder, value.symbol);
    }
    return constant(builder, number, builder_type(builder, fact->type, fact->enumeration));
}

// A define that rolls dice is compiled afresh for each use, since each use has rolls of its own.
static uint32_t compile_define(Builder *builder, const Symbol *define) {
    uint32_t *known = &builder->symbol_rows[SYMBOL_DEFINE][define->index];
    if (*known == 0 || (define->flags & SYMBOL_RANDOM)) {
        *known = expressions_compile(builder, node_part(define->declaration, PART_VALUE));
    }
    return *known;
}

// Every line names its speaker, so these are remembered.
static uint32_t compile_entity(Builder *builder, uint32_t row) {
    uint32_t *known = &builder->entity_constants[row];
    if (*known == 0) {
        *known = constant(builder, row, WILCO_ENTITY);
    }
    return *known;
}

static uint32_t compile_name(Builder *builder, const Node *node) {
    const Symbol *symbol = node->symbol;
    const Node *owner = node_part(node, PART_OWNER);
    switch (symbol->sort) {
    case SYMBOL_ENTITY:
        return compile_entity(builder, builder_row(builder, symbol));
    case SYMBOL_PHRASE:
        return constant(builder, builder_row(builder, symbol), WILCO_TEXT);
    case SYMBOL_VALUE:
        return constant(builder, symbol->position, builder_type(builder, TYPE_ENUM, symbol->owner));
    case SYMBOL_FACT:
        return unary(builder, OP_FACT, builder_row(builder, symbol));
    case SYMBOL_ENTITY_FACT:
        return builder_expression(builder, OP_FIELD, builder_row(builder, symbol),
                                  expressions_compile(builder, owner), 0);
    case SYMBOL_DEFINE:
        return compile_define(builder, symbol);
    case SYMBOL_BUILTIN:
        return owner ? unary(builder, OP_SILENCE_OF, expressions_compile(builder, owner))
                     : unary(builder, builtin_ops[symbol->index], 0);
    default:
        return unary(builder, OP_LOCAL, builder_local(builder, symbol));
    }
}

uint32_t expressions_arguments(Builder *builder, const Node *call, const Symbol *callee) {
    uint32_t arguments[PACK_MAX_PARAMETERS] = {0};
    size_t count = 0;
    for (const Node *given = node_part(call, PART_ARGUMENT); given; given = node_next_part(given)) {
        bool is_named = given->kind == NODE_ARGUMENT;
        arguments[is_named ? given->symbol->position : count++] =
            expressions_compile(builder, is_named ? node_part(given, PART_VALUE) : given);
    }
    size_t start = builder->stack.count;
    for (size_t i = 0; i < callee->members.count; i++) {
        builder_push(builder, arguments[i]);
    }
    return builder_end_list(builder, start);
}

static uint32_t compile_apply(Builder *builder, const Node *node) {
    const Symbol *callee = node->symbol;
    if (callee->sort == SYMBOL_QUERY) {
        return builder_expression(builder, OP_QUERY, builder_name_row(builder, callee),
                                  expressions_arguments(builder, node, callee), 0);
    }
    uint32_t op = builtin_ops[callee->index];
    const Node *argument = node_part(node, PART_ARGUMENT);
    if (op == OP_HEARD) {
        return unary(builder, op, builder_line_row(builder, argument->symbol->declaration));
    }
    if (op == OP_VISITS) {
        return unary(builder, op, builder_row(builder, argument->symbol));
    }
    uint32_t roll = op == OP_CHANCE || op == OP_RANDOM ? builder->rolls++ : 0;
    uint32_t first = expressions_compile(builder, argument);
    uint32_t second = expressions_compile(builder, node_next_part(argument));
    return builder_expression(builder, op, first, second, roll);
}

static uint32_t compile_binary(Builder *builder, uint32_t op, uint32_t left, const Node *right) {
    uint32_t other = expressions_compile(builder, right);
    if (right->type != TYPE_TEXT || (op != OP_EQUAL && op != OP_UNEQUAL)) {
        return builder_expression(builder, op, left, other, 0);
    }
    uint32_t same = builder_expression(builder, OP_SAME_TEXT, left, other, 0);
    return op == OP_EQUAL ? same : unary(builder, OP_NOT, same);
}

// `and`, `or`, or `in`, which compares its left side with each item.
static uint32_t compile_chain(Builder *builder, const Node *node) {
    uint32_t left = expressions_compile(builder, node_part(node, PART_LEFT));
    size_t start = builder->stack.count;
    for (const Node *item = node_part(node, PART_ITEM); item; item = node_next_part(item)) {
        builder_push(builder, left ? compile_binary(builder, OP_EQUAL, left, item)
                                   : expressions_compile(builder, item));
    }
    return unary(builder, node->kind == NODE_AND ? OP_AND : OP_OR,
                 builder_end_list(builder, start));
}

static uint32_t compile_unary(Builder *builder, const Node *node) {
    const Node *value = node_part(node, PART_VALUE);
    if (node->form == OPERATOR_NEGATE && value->kind == NODE_NUMBER) {
        return expressions_number(builder, -value->number);
    }
    return unary(builder, operator_ops[node->form], expressions_compile(builder, value));
}

uint32_t expressions_compile(Builder *builder, const Node *expression) {
    if (!expression) {
        return 0;
    }
    switch (expression->kind) {
    case NODE_NUMBER:
        return expressions_number(builder, expression->number);
    case NODE_STRING:
        return constant(builder, builder_plain_text(builder, expression->text), WILCO_TEXT);
    case NODE_BOOL:
        return constant(builder, expression->number, WILCO_BOOL);
    case NODE_NONE:
        return constant(builder, 0, WILCO_ENTITY);
    case NODE_NAME:
    case NODE_MEMBER:
        return compile_name(builder, expression);
    case NODE_APPLY:
        return compile_apply(builder, expression);
    case NODE_UNARY:
        return compile_unary(builder, expression);
    case NODE_BINARY:
        return compile_binary(builder, operator_ops[expression->form],
                              expressions_compile(builder, node_part(expression, PART_LEFT)),
                              node_part(expression, PART_RIGHT));
    case NODE_IS:
        return builder_expression(
            builder, OP_IS, expressions_compile(builder, node_part(expression, PART_LEFT)),
            builder_row(builder, node_part(expression, PART_TYPE)->symbol), 0);
    default:
        return compile_chain(builder, expression);
    }
}

// ---- Terms ----

static uint32_t compile_term(Builder *builder, const Node *expression, Str printed) {
    PackTerm term = {.text = builder_string(builder, printed)};
    term.expression = expressions_compile(builder, expression);
    term.type = builder_type(builder, expression->type,
                             expression->type == TYPE_ENUM ? story_enumeration(expression) : NULL);
    return builder_term(builder, term);
}

static uint32_t compile_rule_term(Builder *builder, const Node *expression) {
    const IntMapEntry *known = int_map_find(&builder->terms_by_node, (uintptr_t)expression);
    if (known) {
        return (uint32_t)known->number;
    }
    uint32_t rolls = builder->rolls;
    Str printed = script_print_inline(builder->arena, expression, 0);
    uint32_t row = compile_term(builder, expression, printed);
    if (builder->rolls == rolls && node_enclosing(expression, NODE_DEFINE)) {
        int_map_insert(&builder->terms_by_node, (uintptr_t)expression, NULL)->number = row;
    }
    return row;
}

uint32_t expressions_terms(Builder *builder, Node *test) {
    if (!test) {
        return 0;
    }
    NodeList *terms = &builder->term_nodes;
    terms->count = 0;
    story_terms(builder->arena, test, terms);
    size_t start = builder->stack.count;
    for (size_t i = 0; i < terms->count; i++) {
        builder_push(builder, compile_rule_term(builder, terms->items[i]));
    }
    return builder_end_list(builder, start);
}

static bool is_listed(const Builder *builder, size_t start, uint32_t text) {
    for (size_t i = start; i < builder->stack.count; i++) {
        if (builder->terms.items[builder->stack.items[i]].text == text) {
            return true;
        }
    }
    return false;
}

uint32_t expressions_placeholders(Builder *builder, const Node *text) {
    size_t start = builder->stack.count;
    for (const Node *node = text; node; node = node_walk(node, text)) {
        if (node->kind != NODE_PLACEHOLDER) {
            continue;
        }
        Str key = script_placeholder_key(builder->arena, node);
        if (!is_listed(builder, start, builder_string(builder, key))) {
            builder_push(builder, compile_term(builder, node_part(node, PART_VALUE), key));
        }
    }
    return builder_end_list(builder, start);
}
