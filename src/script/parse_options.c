// Parses the options in square brackets. Whether they make sense together is the binder's concern.
#include "script/parser.h"

static const DiagnosticKind unknown_option = {"unknown-option", SEVERITY_ERROR,
                                              "An option does not exist, or does not belong here."};

static void fail_unknown(Parser *parser, const Node *node) {
    Str word = parser_peek_word(parser);
    if (word.length == 0) {
        parser_expected(parser, "an option");
        return;
    }
    Buffer fitting = {.arena = parser->arena};
    Suggestion suggestion = {.wanted = word};
    buffer_add_c(&fitting, words_test_is_option(node->kind) ? "if" : "");
    for (int option = OPTION_COUNT; option-- > 0;) {
        if (syntax_option_fits(option, node->kind)) {
            buffer_printf(&fitting, "%s%s", fitting.length ? ", " : "", syntax_option_word(option));
            suggestion_consider(&suggestion, str_from(syntax_option_word(option)));
        }
    }
    parser_fail(parser, &unknown_option, NULL, "`" STR_FMT "` is not an option of this `%s`",
                STR_ARG(word), node_keyword(node->kind));
    if (str_is(word, "if") && syntax_option_fits(OPTION_COOLDOWN, node->kind)) {
        diagnostics_set_fix(parser->diagnostics, parser->error, "put the test before the brackets");
    } else if (!diagnostics_suggest(parser->diagnostics, parser->error, &suggestion)) {
        diagnostics_set_fix(parser->diagnostics, parser->error, "it takes %s",
                            fitting.length ? fitting.data : "no options");
    }
}

static void take_over(Node *option, const Node *value) {
    if (value) {
        option->text = value->text;
        option->number = value->number;
    }
}

static void parse_time_limit(Parser *parser, Node *option) {
    char next = parser_peek(parser);
    if (next == '-' || (next >= '0' && next <= '9')) {
        take_over(option, parser_number(parser, "a time"));
    }
    if (option->form == OPTION_RESUME && parser_take_words(parser, "if")) {
        node_add(option, PART_VALUE, parser_expression(parser));
    }
}

static void parse_value(Parser *parser, Node *option) {
    switch (words_option_value(option->form)) {
    case VALUE_NOTHING:
        break;
    case VALUE_ID:
        take_over(option, parser_id(parser, "a name"));
        break;
    case VALUE_OLD_NAME:
        take_over(option, parser_id(parser, "the old name"));
        break;
    case VALUE_KIND:
        node_add(option, PART_VALUE, parser_name(parser, "a kind's name"));
        break;
    case VALUE_NUMBER:
        take_over(option, parser_number(parser, "a number"));
        break;
    case VALUE_SECONDS:
        take_over(option, parser_number(parser, "a time, such as `2s`"));
        break;
    case VALUE_MAYBE_SECONDS:
        parse_time_limit(parser, option);
        break;
    case VALUE_TEST:
        node_add(option, PART_VALUE, parser_expression(parser));
        break;
    }
}

// `[resume 30s, resume if calm]` is one option with both terms.
static bool merge_resume(Node *first, Node *second) {
    if ((first->parts && second->parts) || (first->text.length > 0 && second->text.length > 0)) {
        return false;
    }
    if (second->text.length > 0) {
        take_over(first, second);
    }
    node_add(first, PART_VALUE, second->parts);
    first->span.end = second->span.end;
    return true;
}

static void fail_repeated(Parser *parser, size_t start, const char *word) {
    parser->at = parser->failed ? parser->at : start;
    parser_fail(parser, &parser_syntax_error, "keep one of them", "`%s` is given twice", word);
}

static void parse_option(Parser *parser, Node *node) {
    size_t start = parser->at;
    if (words_test_is_option(node->kind) && parser_take_words(parser, "if")) {
        if (node_part(node, PART_TEST)) {
            fail_repeated(parser, start, "if");
        }
        node_add(node, PART_TEST, parser_expression(parser));
        return;
    }
    Node *option = parser_open(parser, NODE_OPTION);
    while (!syntax_option_fits(option->form, node->kind) ||
           !parser_take_words(parser, syntax_option_word(option->form))) {
        if (++option->form == OPTION_COUNT) {
            fail_unknown(parser, node);
            return;
        }
    }
    parse_value(parser, option);
    parser_close(parser, option);
    Node *earlier = option->form == OPTION_WAS ? NULL : node_option(node, option->form);
    if (!earlier) {
        node_add(node, PART_OPTION, option);
    } else if (option->form != OPTION_RESUME || !merge_resume(earlier, option)) {
        fail_repeated(parser, start, syntax_option_word(option->form));
    }
}

void parser_options(Parser *parser, Node *node) {
    if (!parser_take(parser, "[")) {
        return;
    }
    // `once per sender` reads so naturally that its comma may be left out.
    do {
        parse_option(parser, node);
    } while (parser_take(parser, ",") || str_is(parser_peek_word(parser), "per"));
    if (!parser_take(parser, "]")) {
        parser_expected(parser, "`,` or `]`");
    }
}
