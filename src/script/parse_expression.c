// Parses expressions, with one function for each level of precedence, from the tightest.
#include "script/parser.h"

// Goes one level deeper. The limit also bounds the recursion of everything that reads the tree.
static bool descend(Parser *parser) {
    if (++parser->depth > SCRIPT_MAX_EXPRESSION_DEPTH) {
        parser_fail(parser, &parser_past_limit, "work out part of it first, into a fact",
                    "an expression may be at most %d levels deep", SCRIPT_MAX_EXPRESSION_DEPTH);
    }
    return !parser->failed;
}

static Node *or_error(Parser *parser, Node *node) {
    return node ? node : parser_open(parser, NODE_ERROR);
}

// A node whose first part has been read already.
static Node *open_around(Parser *parser, NodeKind kind, Part part, Node *first) {
    Node *node = node_new(parser->arena, kind, first->span);
    node_add(node, part, first);
    return node;
}

void parser_arguments(Parser *parser, Node *parent, Part part) {
    parser_expect(parser, "(");
    if (parser_take(parser, ")")) {
        return;
    }
    do {
        node_add(parent, part, parser_expression(parser));
    } while (parser_take(parser, ","));
    parser_expect(parser, ")");
}

static Node *parse_apply(Parser *parser, Node *name) {
    Node *node = open_around(parser, NODE_APPLY, PART_NAME, name);
    bool heard = str_is(name->text, "heard");
    if (heard || str_is(name->text, "visits")) {
        parser_expect(parser, "(");
        node_add(node, PART_ARGUMENT,
                 heard ? parser_id(parser, "a line's id")
                       : parser_place(parser, "a conversation's name"));
        parser_expect(parser, ")");
    } else {
        parser_arguments(parser, node, PART_ARGUMENT);
    }
    return parser_close(parser, node);
}

static Node *parse_word(Parser *parser) {
    Str word = parser_peek_word(parser);
    if (words_is_operator(word)) {
        parser_expected(parser, "a value");
    }
    Node *node = parser_name(parser, "a value");
    if (!node) {
        return NULL;
    }
    if (str_is(word, "true") || str_is(word, "false")) {
        node->kind = NODE_BOOL;
        node->number = word.data[0] == 't';
    } else if (str_is(word, "none")) {
        node->kind = NODE_NONE;
    } else if (parser_peek(parser) == '(') {
        return parse_apply(parser, node);
    }
    return node;
}

static bool is_at_number(const Parser *parser) {
    Str rest = parser_rest(parser);
    size_t at = parser_peek(parser) == '-';
    return at < rest.length && rest.data[at] >= '0' && rest.data[at] <= '9';
}

static Node *parse_primary(Parser *parser) {
    size_t start = parser->at;
    if (parser_take(parser, "(")) {
        Node *node = parser_expression(parser);
        parser_expect(parser, ")");
        node->flags |= NODE_PARENTHESISED;
        // A name keeps its own span, which is what a rename replaces.
        if (node->kind != NODE_NAME) {
            node->span = parser_span(parser, start, parser->taken_end);
        }
        return node;
    }
    if (parser_peek(parser) == '"') {
        return parser_string(parser);
    }
    return is_at_number(parser) ? parser_number(parser, "a number") : parse_word(parser);
}

Node *parser_operand(Parser *parser) {
    int depth = parser->depth;
    Node *node = or_error(parser, parse_primary(parser));
    while (parser_take(parser, ".") && descend(parser)) {
        node = open_around(parser, NODE_MEMBER, PART_OWNER, node);
        node_add(node, PART_NAME, parser_name(parser, "a fact's name"));
        parser_close(parser, node);
    }
    parser->depth = depth;
    return node;
}

static Node *parse_prefixed(Parser *parser, Operator form, Node *(*parse_value)(Parser *)) {
    Node *node = parser_open(parser, NODE_UNARY);
    node->form = (uint8_t)form;
    parser_advance(parser, str_from(syntax_operator_word(form)).length);
    node_add(node, PART_VALUE, descend(parser) ? parse_value(parser) : or_error(parser, NULL));
    parser->depth--;
    return parser_close(parser, node);
}

static Node *parse_negation(Parser *parser) {
    if (parser_peek(parser) == '-' && !is_at_number(parser)) {
        return parse_prefixed(parser, OPERATOR_NEGATE, parse_negation);
    }
    return parser_operand(parser);
}

// Takes one of the operators from `first` to `last`. It tries them backwards, `<=` before `<`.
static bool take_operator(Parser *parser, Operator first, Operator last, Operator *form) {
    for (*form = last; parser_peek(parser) && *form >= first; (*form)--) {
        if (parser_take(parser, syntax_operator_word(*form))) {
            return true;
        }
    }
    return false;
}

static Node *parse_arithmetic(Parser *parser, Operator first, Operator last,
                              Node *(*parse_side)(Parser *)) {
    int depth = parser->depth;
    Node *node = parse_side(parser);
    for (Operator form; take_operator(parser, first, last, &form) && descend(parser);) {
        node = parser_close(parser, node_new_binary(parser->arena, form, node, parse_side(parser)));
    }
    parser->depth = depth;
    return node;
}

static Node *parse_product(Parser *parser) {
    return parse_arithmetic(parser, OPERATOR_MULTIPLY, OPERATOR_REMAINDER, parse_negation);
}

static Node *parse_sum(Parser *parser) {
    return parse_arithmetic(parser, OPERATOR_ADD, OPERATOR_SUBTRACT, parse_product);
}

static Node *parse_comparison(Parser *parser) {
    Node *node = parse_sum(parser);
    Operator form;
    if (take_operator(parser, OPERATOR_EQUAL, OPERATOR_GREATER_EQUAL, &form)) {
        node = node_new_binary(parser->arena, form, node, parse_sum(parser));
    } else if (parser_take_words(parser, "in")) {
        node = open_around(parser, NODE_IN, PART_LEFT, node);
        parser_arguments(parser, node, PART_ITEM);
    } else if (parser_take_words(parser, "is")) {
        node = open_around(parser, NODE_IS, PART_LEFT, node);
        node_add(node, PART_TYPE, parser_name(parser, "a kind's name"));
    } else {
        return node;
    }
    Parser ahead = *parser;
    if (take_operator(&ahead, OPERATOR_EQUAL, OPERATOR_GREATER_EQUAL, &form)) {
        parser_fail(parser, &parser_syntax_error, "join them with `and`: `1 < x and x < 5`",
                    "comparisons cannot be chained");
    }
    return parser_close(parser, node);
}

static Node *parse_not(Parser *parser) {
    if (parser_peek(parser) == 'n' && str_is(parser_peek_word(parser), "not")) {
        return parse_prefixed(parser, OPERATOR_NOT, parse_not);
    }
    return parse_comparison(parser);
}

static Node *parse_chain(Parser *parser, NodeKind kind, Node *(*parse_item)(Parser *)) {
    Node *node = parse_item(parser);
    while (parser_take_words(parser, node_keyword(kind))) {
        node = node_join(parser->arena, kind, node, parse_item(parser));
    }
    return node;
}

static Node *parse_and(Parser *parser) {
    return parse_chain(parser, NODE_AND, parse_not);
}

Node *parser_expression(Parser *parser) {
    Node *node = descend(parser) ? parse_chain(parser, NODE_OR, parse_and) : NULL;
    parser->depth--;
    return or_error(parser, node);
}
