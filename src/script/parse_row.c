// The grammar of each kind of line: declarations, statements, spoken lines and choices.
#include "script/parser.h"

static void add_name(Parser *parser, Node *node, Part part, const char *what) {
    node_add(node, part, parser_name(parser, what));
}

static void parse_name(Parser *parser, Node *node) {
    add_name(parser, node, PART_NAME, "a name");
}

static void parse_event_name(Parser *parser, Node *node) {
    add_name(parser, node, PART_EVENT, "an event's name");
}

static void parse_test(Parser *parser, Node *node) {
    node_add(node, PART_TEST, parser_expression(parser));
}

// An expression that follows `word`, if that comes next.
static void parse_clause(Parser *parser, Node *node, const char *word, Part part) {
    if (parser_take_words(parser, word)) {
        node_add(node, part, parser_expression(parser));
    }
}

static void parse_value(Parser *parser, Node *node) {
    parser_expect(parser, "=");
    node_add(node, PART_VALUE, parser_expression(parser));
}

static void parse_entity(Parser *parser, Node *node) {
    parse_name(parser, node);
    if (parser_peek(parser) && parser_peek(parser) != '[') {
        node_add(node, PART_VALUE, parser_string(parser));
    }
}

static void parse_fact(Parser *parser, Node *node) {
    Node *name = parser_name(parser, "the fact's name");
    if (parser_take(parser, ".")) {
        node_add(node, PART_OWNER, name);
        name = parser_name(parser, "the fact's name");
    }
    node_add(node, PART_NAME, name);
    if (parser_take(parser, ":")) {
        do {
            add_name(parser, node, PART_ITEM, "a value's name");
        } while (parser_take(parser, "|"));
    } else if (parser_peek(parser) == '=') {
        parse_value(parser, node);
    } else {
        parser_expected(parser, "a start such as `= 0`, or values such as `: calm | tense`");
    }
}

static void parse_define(Parser *parser, Node *node) {
    parse_name(parser, node);
    parse_value(parser, node);
}

static void parse_phrase(Parser *parser, Node *node) {
    parse_name(parser, node);
    parser_expect(parser, "=");
    const Node *string = parser_string(parser);
    if (string) {
        node_add(node, PART_TEXT, node_new_text(parser->arena, string->text, string->span));
    }
}

static void parse_type(Parser *parser, Node *node) {
    if (!parser_take(parser, ":")) {
        parser_expected(parser, "a type, as in `: number`");
    }
    add_name(parser, node, PART_TYPE, "bool, number, text or entity");
}

// `(name..., name...)`, if it is there.
static void parse_named_list(Parser *parser, Node *node, NodeKind kind, Part part,
                             void (*parse_rest)(Parser *, Node *)) {
    if (!parser_take(parser, "(") || parser_take(parser, ")")) {
        return;
    }
    do {
        Node *item = node_add(node, part, parser_open(parser, kind));
        parse_name(parser, item);
        parse_rest(parser, item);
        parser_close(parser, item);
    } while (parser_take(parser, ","));
    parser_expect(parser, ")");
}

static void parse_signature(Parser *parser, Node *node) {
    parse_name(parser, node);
    parse_named_list(parser, node, NODE_PARAMETER, PART_PARAMETER, parse_type);
    if (node->kind == NODE_QUERY) {
        parse_type(parser, node);
    }
}

static void parse_promise(Parser *parser, Node *node) {
    if (parser_take_words(parser, "possible")) {
        node->form = PROMISE_POSSIBLE;
    } else if (!parser_take_words(parser, "always")) {
        parser_expected(parser, "`always` or `possible`");
    }
    parse_test(parser, node);
}

static void parse_pattern(Parser *parser, Node *node) {
    parse_event_name(parser, node);
    if (parser_take_words(parser, "from")) {
        node_add(node, PART_FROM, parser_operand(parser));
    }
    if (parser_take_words(parser, "to")) {
        node_add(node, PART_TO, parser_operand(parser));
    }
}

static void parse_rule(Parser *parser, Node *node) {
    parse_pattern(parser, node);
    parse_clause(parser, node, "if", PART_TEST);
}

static void parse_goal(Parser *parser, Node *node) {
    parse_name(parser, node);
    parser_expect_words(parser, "for");
    add_name(parser, node, PART_OWNER, "an entity or a kind");
    parse_clause(parser, node, "if", PART_TEST);
}

static void parse_role(Parser *parser, Node *node) {
    parse_name(parser, node);
    parser_expect(parser, ":");
    add_name(parser, node, PART_TYPE, "a kind's name");
    parse_clause(parser, node, "if", PART_TEST);
}

static void parse_hold(Parser *parser, Node *node) {
    node_add(node, PART_TARGET, parser_operand(parser));
    parse_value(parser, node);
}

static void parse_place(Parser *parser, Node *node) {
    node_add(node, PART_TARGET, parser_place(parser, "where to go"));
}

static void parse_invocation(Parser *parser, Node *node) {
    node_add(node, PART_TARGET,
             node->kind == NODE_CALL ? parser_place(parser, "what to call")
                                     : parser_name(parser, "a name"));
    if (parser_peek(parser) == '(') {
        parser_arguments(parser, node, PART_ARGUMENT);
    }
}

static void parse_needs(Parser *parser, Node *node) {
    parse_test(parser, node);
    parser_expect_words(parser, "by");
    parse_invocation(parser, node);
}

static void parse_story(Parser *parser, Node *node) {
    parse_name(parser, node);
    if (parser_take_words(parser, "on")) {
        parse_pattern(parser, node);
    }
    parse_clause(parser, node, "if", PART_TEST);
}

static void parse_reaction(Parser *parser, Node *node) {
    parse_name(parser, node);
    if (parser_take_words(parser, "on")) {
        parse_rule(parser, node);
    } else if (parser_take_words(parser, "when")) {
        parse_test(parser, node);
    } else {
        parser_expected(parser, "`on` and an event, or `when` and a test");
    }
}

static void parse_reuse(Parser *parser, Node *node) {
    node_add(node, PART_TARGET, parser_id(parser, "a line's id"));
}

static void parse_set(Parser *parser, Node *node) {
    node_add(node, PART_TARGET, parser_operand(parser));
    if (parser_take(parser, "+=")) {
        node->form = OPERATOR_ADD;
    } else if (parser_take(parser, "-=")) {
        node->form = OPERATOR_SUBTRACT;
    } else if (str_starts_with(parser_rest(parser), STR("==")) || !parser_take(parser, "=")) {
        parser_expected(parser, "`=`, `+=` or `-=`");
    }
    node_add(node, PART_VALUE, parser_expression(parser));
    parse_clause(parser, node, "for", PART_TIME);
}

static void parse_reset(Parser *parser, Node *node) {
    if (!parser_take_words(parser, "world")) {
        node_add(node, PART_TARGET, parser_operand(parser));
    }
}

static void parse_raise(Parser *parser, Node *node) {
    parse_event_name(parser, node);
    parse_named_list(parser, node, NODE_ARGUMENT, PART_ARGUMENT, parse_value);
    if (parser_take_words(parser, "from anyone")) {
        node->form = RAISE_FROM_ANYONE;
    } else if (parser_take_words(parser, "from everyone")) {
        node->form = RAISE_FROM_EVERYONE;
    } else {
        parse_clause(parser, node, "from", PART_FROM);
    }
    parse_clause(parser, node, "to", PART_TO);
    parse_clause(parser, node, "after", PART_TIME);
}

static void parse_wait(Parser *parser, Node *node) {
    node_add(node, PART_TIME, parser_expression(parser));
}

static void parse_cue(Parser *parser, Node *node) {
    const Node *value = parser_peek(parser) == '"'
                            ? parser_string(parser)
                            : parser_number(parser, "`1.2s`, `50%` or a name in double quotes");
    if (!value) {
        return;
    }
    node->text = value->text;
    node->number = value->number;
    if (value->kind == NODE_STRING) {
        node->form = CUE_NAMED;
    } else if (value->text.data[value->text.length - 1] <= '9' && parser_take(parser, "%")) {
        node->form = CUE_PERCENT;
    }
}

size_t parser_group_length(Str text) {
    char open = text.data[0];
    char close = open == '(' ? ')' : ']';
    size_t depth = 0;
    bool quoted = false;
    for (size_t at = 0; at < text.length; at++) {
        char c = text.data[at];
        if (quoted) {
            at += c == '\\';
            quoted = c != '"';
        } else if (c == '"' && open == '[') {
            quoted = true;
        } else if (c == open) {
            depth++;
        } else if (c == close && --depth == 0) {
            return at + 1;
        }
    }
    return 0;
}

static void parse_direction(Parser *parser, Node *node) {
    Str rest = parser_rest(parser);
    size_t length = parser_peek(parser) == '(' ? parser_group_length(rest) : 0;
    if (length > 0 && !node_part(node, PART_DIRECTION)) {
        Node *direction = node_add(node, PART_DIRECTION, parser_open(parser, NODE_STRING));
        direction->text = words_trim(str_slice(rest, 1, length - 1));
        if (parser_is_pasted(parser, length)) {
            direction->text = parser_unpaste(parser, direction->text);
        }
        parser_advance(parser, length);
        parser_close(parser, direction);
    }
}

static void parse_words(Parser *parser, Node *node) {
    size_t start = parser->at;
    if (!parser_text_and_tags(parser, node) && !parser->failed) {
        parser->at = start;
        parser_fail(parser, &parser_syntax_error,
                    start < parser->end ? "if the # is part of the text, write `\\#`"
                                        : "write the text on this same line",
                    "this %s has no text", node_keyword(node->kind));
    }
}

static void parse_line(Parser *parser, Node *node) {
    add_name(parser, node, PART_SPEAKER, "a speaker");
    parse_direction(parser, node);
    parser_options(parser, node);
    parse_direction(parser, node);
    parser_expect(parser, ":");
    if (parser->at == parser->taken_end && parser->at < parser->end) {
        parser_fail(parser, &parser_not_a_line, "write `Speaker: text`",
                    "a space must follow the colon after a speaker");
    }
    parse_words(parser, node);
}

static void parse_choice(Parser *parser, Node *node) {
    if (words_opens_choice_options(parser_rest(parser))) {
        parser_options(parser, node);
        if (parser->failed) {
            diagnostics_set_fix(parser->diagnostics, parser->error,
                                STR_FMT "%sif the brackets are part of the caption, write `\\[`",
                                STR_ARG(parser->error->fix), parser->error->fix.length ? "; " : "");
        }
    }
    if (!node_option(node, OPTION_AFTER)) {
        parse_words(parser, node);
    } else if (parser_peek(parser) == '#') {
        parser_tags(parser, node);
    } else if (parser_peek(parser)) {
        parser_text_and_tags(parser, node);
    }
}

// What follows the keyword. A kind that is missing here has nothing but options.
static void (*const grammar[NODE_ELSE + 1])(Parser *, Node *) = {
    [NODE_CAST] = parse_entity,       [NODE_THING] = parse_entity,
    [NODE_KIND] = parse_name,         [NODE_BOARD] = parse_name,
    [NODE_FACT] = parse_fact,         [NODE_DEFINE] = parse_define,
    [NODE_PHRASE] = parse_phrase,     [NODE_EVENT] = parse_signature,
    [NODE_COMMAND] = parse_signature, [NODE_QUERY] = parse_signature,
    [NODE_PROMISE] = parse_promise,   [NODE_RULE] = parse_rule,
    [NODE_WHEN] = parse_test,         [NODE_CONVERSATION] = parse_name,
    [NODE_ACTION] = parse_signature,  [NODE_TASK] = parse_signature,
    [NODE_GOAL] = parse_goal,         [NODE_ROLE] = parse_role,
    [NODE_CAPTION] = parse_words,     [NODE_HOLD] = parse_hold,
    [NODE_NODE] = parse_name,         [NODE_UNTIL] = parse_test,
    [NODE_NEEDS] = parse_needs,       [NODE_STORY] = parse_story,
    [NODE_REACTION] = parse_reaction, [NODE_LINE] = parse_line,
    [NODE_REUSE] = parse_reuse,       [NODE_SET] = parse_set,
    [NODE_RESET] = parse_reset,       [NODE_DO] = parse_invocation,
    [NODE_RAISE] = parse_raise,       [NODE_IF] = parse_test,
    [NODE_WHILE] = parse_test,        [NODE_WAIT] = parse_wait,
    [NODE_WAIT_UNTIL] = parse_test,   [NODE_WAIT_FOR] = parse_pattern,
    [NODE_GOTO] = parse_place,        [NODE_CALL] = parse_invocation,
    [NODE_START_AT] = parse_place,    [NODE_ACT] = parse_invocation,
    [NODE_CHOICE] = parse_choice,     [NODE_OFFER] = parse_event_name,
    [NODE_CUE] = parse_cue,           [NODE_ELIF] = parse_test,
};

void parser_row(Parser *parser, Node *node) {
    if (grammar[node->kind]) {
        grammar[node->kind](parser, node);
    }
    parser_options(parser, node);
    parser_expect_end(parser);
    parser_suggest_form(parser, node->kind);
}
