// Parses Twine's expressions into the script's.
#include "readers/twee/expression.h"

#include "readers/prose.h"

#include <ctype.h>
#include <string.h>

// It bounds the depth of the tree too, which a script limits.
enum { MOST_OPERANDS = 24 };

typedef struct Parser {
    Reader *reader;
    Str rest;
    Span span;
    const Node *it; // What Harlowe's `it` stands for.
    int operands;
} Parser;

typedef enum Level {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_OPERAND
} Level;

// Longer spellings come before those that they begin with.
static const struct {
    const char *spelling;
    Level level;
    Operator form;
} operators[] = {
    {"or", LEVEL_OR, 0},
    {"||", LEVEL_OR, 0},
    {"and", LEVEL_AND, 0},
    {"&&", LEVEL_AND, 0},
    {"is not", LEVEL_COMPARISON, OPERATOR_NOT_EQUAL},
    {"isnot", LEVEL_COMPARISON, OPERATOR_NOT_EQUAL},
    {"neq", LEVEL_COMPARISON, OPERATOR_NOT_EQUAL},
    {"!==", LEVEL_COMPARISON, OPERATOR_NOT_EQUAL},
    {"!=", LEVEL_COMPARISON, OPERATOR_NOT_EQUAL},
    {"is >=", LEVEL_COMPARISON, OPERATOR_GREATER_EQUAL},
    {"is <=", LEVEL_COMPARISON, OPERATOR_LESS_EQUAL},
    {"is >", LEVEL_COMPARISON, OPERATOR_GREATER},
    {"is <", LEVEL_COMPARISON, OPERATOR_LESS},
    {"is", LEVEL_COMPARISON, OPERATOR_EQUAL},
    {"eq", LEVEL_COMPARISON, OPERATOR_EQUAL},
    {"===", LEVEL_COMPARISON, OPERATOR_EQUAL},
    {"==", LEVEL_COMPARISON, OPERATOR_EQUAL},
    {"gte", LEVEL_COMPARISON, OPERATOR_GREATER_EQUAL},
    {">=", LEVEL_COMPARISON, OPERATOR_GREATER_EQUAL},
    {"lte", LEVEL_COMPARISON, OPERATOR_LESS_EQUAL},
    {"<=", LEVEL_COMPARISON, OPERATOR_LESS_EQUAL},
    {"gt", LEVEL_COMPARISON, OPERATOR_GREATER},
    {">", LEVEL_COMPARISON, OPERATOR_GREATER},
    {"lt", LEVEL_COMPARISON, OPERATOR_LESS},
    {"<", LEVEL_COMPARISON, OPERATOR_LESS},
    {"+", LEVEL_SUM, OPERATOR_ADD},
    {"-", LEVEL_SUM, OPERATOR_SUBTRACT},
    {"*", LEVEL_PRODUCT, OPERATOR_MULTIPLY},
    {"/", LEVEL_PRODUCT, OPERATOR_DIVIDE},
    {"%", LEVEL_PRODUCT, OPERATOR_REMAINDER},
};

// The length of the string that starts at `at`, quotes included; 0 if there is none.
static size_t string_length(Str text, size_t at) {
    char quote = text.data[at];
    bool possessive = quote == '\'' && at > 0 &&
                      (isalnum((unsigned char)text.data[at - 1]) || text.data[at - 1] == ')');
    if ((quote != '"' && quote != '\'') || possessive) {
        return 0;
    }
    for (size_t i = at + 1; i < text.length; i++) {
        if (text.data[i] == quote) {
            return i + 1 - at;
        }
        i += text.data[i] == '\\';
    }
    return text.length - at;
}

size_t expression_extent(Str text, const char *stops) {
    size_t depth = 0;
    for (size_t i = 0; i < text.length; i++) {
        size_t quoted = string_length(text, i);
        if (quoted > 0) {
            i += quoted - 1;
        } else if (depth == 0 && strchr(stops, text.data[i])) {
            return i;
        } else if (strchr("([{", text.data[i])) {
            depth++;
        } else if (strchr(")]}", text.data[i]) && depth > 0) {
            depth--;
        }
    }
    return text.length;
}

bool expression_next_argument(Str *rest, const char *separators, Str *argument) {
    while (rest->length > 0) {
        size_t end = expression_extent(*rest, separators);
        Str part = str_trim(str_slice(*rest, 0, end));
        *rest = str_skip(*rest, end + 1);
        if (part.length > 0) {
            *argument = part;
            return true;
        }
    }
    return false;
}

bool expression_string(Arena *arena, Str text, Str *value) {
    text = prose_as_code(arena, text);
    if (text.length < 2 || string_length(text, 0) != text.length ||
        text.data[text.length - 1] != text.data[0]) {
        return false;
    }
    Buffer out = {.arena = arena};
    for (size_t i = 1; i + 1 < text.length; i++) {
        bool escaped = text.data[i] == '\\';
        i += escaped;
        buffer_add_char(&out, (char)(escaped && text.data[i] == 'n' ? '\n' : text.data[i]));
    }
    *value = buffer_str(&out);
    return true;
}

Node *expression_variable(Reader *reader, Str spelling, Span span) {
    str_take_prefix(&spelling, STR("$"));
    Str name = syntax_legal_name(reader->arena, spelling);
    const Node *other = reader_find(reader, NODE_FACT, name);
    if ((other && other->kind != NODE_FACT && other->kind != NODE_DEFINE) ||
        prose_is_one_of(name, "Narrator Player")) {
        name = str_concat(reader->arena, name, STR("_"));
    }
    return node_new_name(reader->arena, name, span);
}

static bool take(Parser *parser, const char *spelling) {
    Str rest = str_trim_start(parser->rest);
    if (!str_take_prefix(&rest, str_from(spelling)) ||
        (isalpha((unsigned char)rest.data[-1]) && prose_first_word(rest).length > 0)) {
        return false;
    }
    parser->rest = rest;
    return true;
}

static Node *parse_level(Parser *parser, Level level);

static Node *parse_variable(Parser *parser) {
    Str rest = str_trim_start(parser->rest);
    size_t length = 1 + prose_first_word(str_skip(rest, 1)).length;
    if (length == 1 || (rest.data[0] != '$' && rest.data[0] != '_')) {
        return NULL;
    }
    parser->rest = str_skip(rest, length);
    return expression_variable(parser->reader, str_slice(rest, 0, length), parser->span);
}

static Node *parse_random(Parser *parser) {
    Node *low = parse_level(parser, LEVEL_SUM);
    Node *high = low;
    if (low && take(parser, ",")) {
        high = parse_level(parser, LEVEL_SUM);
    } else {
        low = node_new_number(parser->reader->arena, 0, parser->span);
    }
    if (!high || !take(parser, ")")) {
        return NULL;
    }
    Node *call = node_new(parser->reader->arena, NODE_APPLY, parser->span);
    node_add_name(parser->reader->arena, call, PART_NAME, STR("random"));
    node_add(call, PART_ARGUMENT, low);
    node_add(call, PART_ARGUMENT, high);
    return call;
}

static Node *parse_literal(Parser *parser) {
    Arena *arena = parser->reader->arena;
    Str rest = str_trim_start(parser->rest);
    size_t length = rest.length > 0 ? string_length(rest, 0) : 0;
    Str text;
    if (length > 0 && expression_string(arena, str_slice(rest, 0, length), &text)) {
        parser->rest = str_skip(rest, length);
        return node_new_string(arena, text, parser->span);
    }
    for (length = 0; length < rest.length && strchr("0123456789.", rest.data[length]);) {
        length++;
    }
    double number;
    if (str_to_double(str_slice(rest, 0, length), &number)) {
        parser->rest = str_skip(rest, length);
        return node_new_number(arena, number, parser->span);
    }
    bool truth = take(parser, "true");
    return truth || take(parser, "false") ? node_new_bool(arena, truth, parser->span) : NULL;
}

bool expression_counts_visits(const Node *node) {
    return node->kind == NODE_APPLY && str_is(node_name(node), "visits");
}

// The ways of asking about a passage's visits, each up to where the passage's name would come.
static const struct {
    const char *opening;
    const char *closing;
    bool is_count;
    bool is_past; // The visit in hand does not count.
} visit_forms[] = {
    {"visits", NULL, true, false},
    {"visit", NULL, true, false},
    {"visited(", ")", true, false},
    {"hasVisited(", ")", false, false},
    {"(visited:", ")", false, false},
    {"(history:) contains", "", false, true},
    {"(history: ) contains", "", false, true},
};

static Node *parse_visits(Parser *parser, size_t form) {
    Arena *arena = parser->reader->arena;
    const char *closing = visit_forms[form].closing;
    Node *name = closing ? parse_literal(parser) : NULL;
    if ((name ? name->kind != NODE_STRING : !visit_forms[form].is_count) ||
        (closing && closing[0] && !take(parser, closing))) {
        return NULL;
    }
    Node *call = node_new(arena, NODE_APPLY, parser->span);
    node_add_name(arena, call, PART_NAME, STR("visits"));
    call->text = name ? name->text : (Str){0};
    call->number = visit_forms[form].is_past ? EXPRESSION_EARLIER_VISITS : 0;
    return visit_forms[form].is_count ? call
                                      : node_new_binary(arena, OPERATOR_GREATER, call,
                                                        node_new_number(arena, 0, parser->span));
}

static Node *parse_operand(Parser *parser) {
    Arena *arena = parser->reader->arena;
    if (++parser->operands > MOST_OPERANDS) {
        return NULL;
    }
    bool minus = take(parser, "-");
    if (minus || take(parser, "not") || take(parser, "!")) {
        Node *value = parse_operand(parser);
        return value ? node_new_unary(arena, minus ? OPERATOR_NEGATE : OPERATOR_NOT, value) : NULL;
    }
    if (take(parser, "(random:") || take(parser, "random(")) {
        return parse_random(parser);
    }
    for (size_t i = 0; i < COUNT_OF(visit_forms); i++) {
        if (take(parser, visit_forms[i].opening)) {
            return parse_visits(parser, i);
        }
    }
    // Harlowe lets `$a > 2 and < 5` leave out the second `$a`.
    Str rest = str_trim_start(parser->rest);
    if (parser->it && (str_starts_with(rest, STR("<")) || str_starts_with(rest, STR(">")))) {
        return node_copy(arena, parser->it);
    }
    if (take(parser, "(")) {
        Node *inside = parse_level(parser, LEVEL_OR);
        return take(parser, ")") ? inside : NULL;
    }
    if (parser->it && take(parser, "it")) {
        return node_copy(arena, parser->it);
    }
    Node *variable = parse_variable(parser);
    return variable ? variable : parse_literal(parser);
}

static bool take_operator(Parser *parser, Level level, Operator *form) {
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (operators[i].level == level && take(parser, operators[i].spelling)) {
            *form = operators[i].form;
            return true;
        }
    }
    return false;
}

static Node *parse_level(Parser *parser, Level level) {
    Arena *arena = parser->reader->arena;
    if (level == LEVEL_OPERAND) {
        return parse_operand(parser);
    }
    Node *left = parse_level(parser, level + 1);
    for (Operator form; left && take_operator(parser, level, &form);) {
        parser->it = level == LEVEL_COMPARISON ? left : parser->it;
        Node *right = parse_level(parser, level + 1);
        if (!right) {
            return NULL;
        }
        // Harlowe lets `$a is 1 or 2` leave out the second `$a is`.
        if (level <= LEVEL_AND && parser->it &&
            (right->kind == NODE_NUMBER || right->kind == NODE_STRING)) {
            const Node *comparison = parser->it->parent;
            if (comparison && comparison->kind == NODE_BINARY) {
                right =
                    node_new_binary(arena, comparison->form, node_copy(arena, parser->it), right);
            }
        }
        left = level <= LEVEL_AND
                   ? node_join(arena, level == LEVEL_OR ? NODE_OR : NODE_AND, left, right)
                   : node_new_binary(arena, form, left, right);
    }
    return left;
}

static Node *at_end(const Parser *parser, Node *value) {
    return str_trim(parser->rest).length == 0 ? value : NULL;
}

Node *expression_parse(Reader *reader, Str text, Span span) {
    Parser parser = {.reader = reader, .rest = prose_as_code(reader->arena, text), .span = span};
    return at_end(&parser, parse_level(&parser, LEVEL_OR));
}

// `$a += 1` or `$a++`, after the `$a`.
static Node *parse_change(Parser *parser) {
    Arena *arena = parser->reader->arena;
    Node *before = node_copy(arena, parser->it);
    Operator form;
    Node *amount = NULL;
    if (take_operator(parser, LEVEL_SUM, &form) || take_operator(parser, LEVEL_PRODUCT, &form)) {
        if (take(parser, "=")) {
            amount = parse_level(parser, LEVEL_OR);
        } else if (take(parser, form == OPERATOR_ADD ? "+" : "-")) {
            amount = node_new_number(arena, 1, parser->span);
        }
    }
    return amount ? at_end(parser, node_new_binary(arena, form, before, amount)) : NULL;
}

Node *expression_assignment(Reader *reader, Str text, Span span, Node **target) {
    Parser parser = {.reader = reader, .rest = prose_as_code(reader->arena, text), .span = span};
    Parser reversed = parser;
    Node *value = parse_level(&reversed, LEVEL_OR);
    if (value && take(&reversed, "into")) {
        *target = parse_variable(&reversed);
        return *target ? at_end(&reversed, value) : NULL;
    }
    parser.it = *target = parse_variable(&parser);
    if (!*target) {
        return NULL;
    }
    if (take(&parser, "to") || take(&parser, "=")) {
        return at_end(&parser, parse_level(&parser, LEVEL_OR));
    }
    return parse_change(&parser);
}
