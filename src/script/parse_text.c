// Parses spoken text: escapes, placeholders, plural and select forms, and trailing tags.
#include "script/parser.h"

#include <string.h>

typedef struct Nesting {
    int depth;
    bool in_plural; // # is the count
} Nesting;

static Node *parse_pieces(Parser *parser, Nesting nesting);

static bool is_special(char c, Nesting nesting) {
    return c == '{' || (c == '}' && nesting.depth > 0) || (c == '#' && nesting.in_plural);
}

static Node *parse_literal(Parser *parser, Nesting nesting) {
    Str rest = parser_rest(parser);
    Buffer out = {.arena = parser->arena};
    size_t run = 0;
    size_t at = words_plain_length(rest);
    for (; at < rest.length && !is_special(rest.data[at], nesting); at++) {
        if (rest.data[at] == '\\' && at + 1 < rest.length && strchr("{}#[\\n", rest.data[at + 1])) {
            buffer_add(&out, str_slice(rest, run, at++));
            buffer_add(&out, rest.data[at] == 'n' ? STR("\n") : str_slice(rest, at, at + 1));
            run = at + 1;
        }
    }
    Node *node = parser_open(parser, NODE_LITERAL);
    node->text = str_slice(rest, run, at);
    if (run > 0) {
        buffer_add(&out, node->text);
        node->text = buffer_str(&out);
    }
    if (parser->is_pasted) {
        node->text = parser_unpaste(parser, node->text);
    }
    parser->taken_end = parser->at += at;
    return parser_close(parser, node);
}

// Takes one byte and not the spaces after it, which are text.
static void expect_brace(Parser *parser, const char *brace) {
    if (parser_peek(parser) == brace[0]) {
        parser->taken_end = ++parser->at;
    } else {
        parser_expect(parser, brace);
    }
}

static Node *parse_case(Parser *parser, PlaceholderForm form, Nesting nesting) {
    Node *node = parser_open(parser, NODE_CASE);
    if (form != PLACEHOLDER_SELECT && parser_take(parser, "=")) {
        const Node *number = parser_number(parser, "a number");
        node->flags |= NODE_EXACT;
        node->number = number ? number->number : 0;
        node->text = str_concat(parser->arena, STR("="), number ? number->text : STR(""));
    } else {
        const Node *name = parser_id(parser, "a case such as `other {...}`");
        node->text = name ? name->text : STR("");
    }
    expect_brace(parser, "{");
    node_add(node, PART_TEXT, parse_pieces(parser, nesting));
    parser_expect(parser, "}");
    return parser_close(parser, node);
}

static void parse_cases(Parser *parser, Node *node, Nesting nesting) {
    if (parser_take_words(parser, "plural")) {
        node->form = PLACEHOLDER_PLURAL;
    } else if (parser_take_words(parser, "selectordinal")) {
        node->form = PLACEHOLDER_ORDINAL;
    } else if (parser_take_words(parser, "select")) {
        node->form = PLACEHOLDER_SELECT;
    } else {
        parser_expected(parser, "`plural`, `selectordinal` or `select`");
    }
    parser_expect(parser, ",");
    nesting.in_plural |= node->form != PLACEHOLDER_SELECT;
    if (++nesting.depth > SCRIPT_MAX_TEXT_DEPTH) {
        parser_fail(parser, &parser_past_limit, "split it into several lines",
                    "plurals and selects may be at most %d deep", SCRIPT_MAX_TEXT_DEPTH);
    }
    do {
        node_add(node, PART_ITEM, parse_case(parser, node->form, nesting));
    } while (parser_peek(parser) && parser_peek(parser) != '}');
}

static Node *parse_placeholder(Parser *parser, Nesting nesting) {
    Node *node = parser_open(parser, NODE_PLACEHOLDER);
    parser_advance(parser, 1);
    node_add(node, PART_VALUE, parser_expression(parser));
    if (parser_take(parser, ",")) {
        parse_cases(parser, node, nesting);
    }
    expect_brace(parser, "}");
    if (parser->failed && parser->error->fix.length == 0) {
        diagnostics_set_fix(parser->diagnostics, parser->error,
                            "braces hold a value, as in `{cans}` or `{cans, plural, one {# can} "
                            "other {# cans}}`; for a brace in the text, write `\\{`");
    }
    return parser_close(parser, node);
}

static Node *parse_pieces(Parser *parser, Nesting nesting) {
    Node *text = parser_open(parser, NODE_TEXT);
    while (!parser->failed && parser->at < parser->end) {
        char c = parser->text.data[parser->at];
        if (!is_special(c, nesting)) {
            node_add(text, PART_ITEM, parse_literal(parser, nesting));
        } else if (c == '{') {
            node_add(text, PART_ITEM, parse_placeholder(parser, nesting));
        } else if (c == '#') {
            Node *count = node_add(text, PART_ITEM, parser_open(parser, NODE_COUNT));
            parser->taken_end = ++parser->at;
            parser_close(parser, count);
        } else {
            break;
        }
    }
    return parser_close(parser, text);
}

Node *parser_text(Parser *parser, size_t end) {
    size_t line_end = parser->end;
    parser->end = end;
    parser->is_pasted = parser_is_pasted(parser, end - parser->at);
    Node *text = parse_pieces(parser, (Nesting){0});
    parser->end = line_end;
    return text;
}

static void parse_tag(Parser *parser, Node *node) {
    Str rest = parser_rest(parser);
    size_t length = 1;
    while (length < rest.length && (((unsigned char)rest.data[length] & 0xC0U) == 0x80 ||
                                    words_space_length(str_skip(rest, length)) == 0)) {
        length++;
    }
    Node *tag = parser_open(parser, NODE_TAG);
    tag->text = str_slice(rest, 1, length);
    if (str_take_prefix(&tag->text, STR("id:"))) {
        if (!syntax_is_id(tag->text)) {
            parser_fail(parser, &parser_syntax_error,
                        "an id is up to 255 letters, digits, `_`, `.` and `-`",
                        "this is not an id");
        } else if (node_option(node, OPTION_ID)) {
            parser_fail(parser, &parser_syntax_error, "keep one of them", "this is a second id");
        }
        tag->kind = NODE_OPTION;
        tag->form = OPTION_ID;
    }
    parser_advance(parser, length);
    node_add(node, tag->kind == NODE_TAG ? PART_TAG : PART_OPTION, parser_close(parser, tag));
}

void parser_tags(Parser *parser, Node *node) {
    while (parser_peek(parser) == '#') {
        parse_tag(parser, node);
    }
}

bool parser_text_and_tags(Parser *parser, Node *node) {
    Str rest = parser_rest(parser);
    size_t length = words_trim(str_slice(rest, 0, words_tags_start(rest))).length;
    if (length > 0 && !parser->failed) {
        node_add(node, PART_TEXT, parser_text(parser, parser->at + length));
        parser_advance(parser, 0);
    }
    parser_tags(parser, node);
    return length > 0;
}
