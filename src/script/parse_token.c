// The parser's cursor: taking words, names, numbers and strings, and saying what was expected.
#include "script/parser.h"

#include "base/unicode.h"

#include <math.h>
#include <string.h>

const DiagnosticKind parser_syntax_error = {"syntax", SEVERITY_ERROR,
                                            "A line is not written as the language expects."};
const DiagnosticKind parser_past_limit = {"past-limit", SEVERITY_ERROR,
                                          "A script is past one of the language's limits."};

Parser parser_start(Arena *arena, Str text, Span where, Diagnostics *diagnostics) {
    Str there = where.source ? span_text(where) : (Str){0};
    bool same = there.length == text.length && (there.data == text.data || str_equal(there, text));
    return (Parser){.arena = arena,
                    .diagnostics = diagnostics,
                    .text = text.data ? text : STR(""),
                    .where = where,
                    .exact = where.source && same,
                    .end = text.length};
}

Span parser_span(const Parser *parser, size_t start, size_t end) {
    Span span = parser->where;
    if (parser->exact) {
        span.end = span.start + (uint32_t)end;
        span.start += (uint32_t)start;
    }
    return span;
}

#define NO_BREAK_SPACE "\xC2\xA0"

bool parser_is_pasted(const Parser *parser, size_t length) {
    Str piece = {parser->text.data + parser->at, length};
    if (str_find_char(piece, ' ') != STR_NOT_FOUND || !str_contains(piece, STR(NO_BREAK_SPACE))) {
        return false;
    }
    Str before = {parser->text.data, parser->at};
    while (before.length > 0 && !strchr(" \t\r\n", before.data[before.length - 1]) &&
           !str_ends_with(before, STR(NO_BREAK_SPACE))) {
        before.length--;
    }
    return str_ends_with(before, STR(NO_BREAK_SPACE));
}

Str parser_unpaste(const Parser *parser, Str text) {
    return str_replace(parser->arena, text, STR(NO_BREAK_SPACE), STR(" "));
}

Node *parser_open(Parser *parser, NodeKind kind) {
    return node_new(parser->arena, kind, parser_span(parser, parser->at, parser->at));
}

Node *parser_close(const Parser *parser, Node *node) {
    uint32_t end = parser_span(parser, 0, parser->taken_end).end;
    node->span.end = end > node->span.start ? end : node->span.start;
    return node;
}

void parser_advance(Parser *parser, size_t length) {
    parser->at += length;
    parser->taken_end = parser->at;
    for (size_t space; (space = words_space_length(parser_rest(parser))) > 0;) {
        parser->at += space;
    }
}

Str parser_peek_word(const Parser *parser) {
    Str rest = parser_rest(parser);
    return (Str){rest.data, parser->failed ? 0 : words_name_length(rest)};
}

bool parser_take_words(Parser *parser, const char *words) {
    if (parser_peek(parser) != words[0]) {
        return false;
    }
    Parser ahead = *parser;
    Str rest = str_from(words);
    for (Str word; str_next_field(&rest, ' ', &word);) {
        if (!str_equal(parser_peek_word(&ahead), word)) {
            return false;
        }
        parser_advance(&ahead, word.length);
    }
    *parser = ahead;
    return true;
}

static bool is_operator(char c) {
    return str_find_char(STR("=<>!&|+"), c) != STR_NOT_FOUND;
}

static Str next_token(const Parser *parser) {
    Str rest = parser_rest(parser);
    size_t length = words_name_length(rest);
    if (length == 0 && parser_peek(parser)) {
        unicode_next(rest, &length);
        // `==`, `&&` and their like are one thing to whoever typed them.
        while (length < rest.length && is_operator(rest.data[0]) &&
               is_operator(rest.data[length])) {
            length++;
        }
    }
    return (Str){rest.data, length};
}

void parser_fail(Parser *parser, const DiagnosticKind *kind, const char *fix, const char *format,
                 ...) {
    if (parser->failed) {
        return;
    }
    Span span = parser_span(parser, parser->at, parser->at + next_token(parser).length);
    va_list arguments;
    va_start(arguments, format);
    parser->error = diagnostics_add_list(parser->diagnostics, kind, span, format, arguments);
    va_end(arguments);
    if (fix) {
        diagnostics_set_fix(parser->diagnostics, parser->error, "%s", fix);
    }
    parser->failed = true;
}

// Habits from other languages and from word processors.
static const char *fix_for_habit(Str rest) {
    static const struct {
        Str start;
        const char *fix;
    } habits[] = {
        {STR_INIT("&"), "write `and`"},
        {STR_INIT("AND "), "write `and`, in lower case"},
        {STR_INIT("OR "), "write `or`, in lower case"},
        {STR_INIT("||"), "write `or`"},
        {STR_INIT("!"), "write `not`"},
        {STR_INIT("=="), "`==` compares; a single `=` gives a value"},
        {STR_INIT("=>"), "write `>=`"},
        {STR_INIT("=<"), "write `<=`"},
        {STR_INIT("="), "to compare two values, write `==`"},
        {STR_INIT("not "), "put `not` first, as in `not x in (a, b)`"},
        {STR_INIT(":"), "leave out the colon; a block is just indented"},
        {STR_INIT(";"), "leave out the semicolon; each statement has its own line"},
        {STR_INIT("$"), "write the name without a `$`"},
        {STR_INIT("#"), "tags follow text only; elsewhere write `[id NAME]`, or `//` to comment"},
        {STR_INIT("'"), "put text in straight double quotes, \"like this\""},
        {STR_INIT("“"), "put text in straight double quotes, \"like this\""},
        {STR_INIT("‘"), "put text in straight double quotes, \"like this\""},
        {STR_INIT("["), "options go in one pair of brackets at the end, as in `[once, pad 1]`"},
    };
    if (str_starts_with(rest, STR(":")) && !str_starts_with(rest, STR(": //")) &&
        words_trim(rest).length > 1) {
        return NULL; // only a colon that ends the line is meant to open a block
    }
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        if (str_starts_with(rest, habits[i].start)) {
            return habits[i].fix;
        }
    }
    return NULL;
}

void parser_expected(Parser *parser, const char *what) {
    enum { SHOWN = 60 };
    Str token = next_token(parser);
    if (token.length == 0) {
        parser_fail(parser, &parser_syntax_error, NULL, "expected %s, but the line ends", what);
        return;
    }
    token.length = unicode_valid_length(str_slice(token, 0, SHOWN));
    parser_fail(parser, &parser_syntax_error, fix_for_habit(parser_rest(parser)),
                "expected %s, but found `" STR_FMT "`", what, STR_ARG(token));
}

void parser_expect(Parser *parser, const char *symbol) {
    if (!parser->failed && !parser_take(parser, symbol)) {
        parser_expected(parser, str_format(parser->arena, "`%s`", symbol).data);
    }
}

void parser_expect_words(Parser *parser, const char *words) {
    if (!parser->failed && !parser_take_words(parser, words)) {
        parser_expected(parser, str_format(parser->arena, "`%s`", words).data);
    }
}

void parser_expect_end(Parser *parser) {
    if (parser_peek(parser)) {
        parser_expected(parser, "the end of the line");
    }
}

static Node *take_word(Parser *parser, size_t length, const char *what) {
    if (length == 0) {
        parser_expected(parser, what);
    } else if (length > SCRIPT_MAX_NAME_BYTES) {
        parser_fail(parser, &parser_past_limit, "shorten it", "a name may be at most %d bytes long",
                    SCRIPT_MAX_NAME_BYTES);
    }
    if (parser->failed) {
        return NULL;
    }
    Node *node = parser_open(parser, NODE_NAME);
    node->text = (Str){parser->text.data + parser->at, length};
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)node->text.data[i] >= 0x80) {
            node->text = unicode_normalize(parser->arena, node->text);
            break;
        }
    }
    parser_advance(parser, length);
    return parser_close(parser, node);
}

Node *parser_name(Parser *parser, const char *what) {
    return take_word(parser, words_name_length(parser_rest(parser)), what);
}

Node *parser_id(Parser *parser, const char *what) {
    return take_word(parser, words_id_length(parser_rest(parser)), what);
}

Node *parser_place(Parser *parser, const char *what) {
    Node *name = parser_name(parser, what);
    if (!parser_take(parser, ".")) {
        return name;
    }
    Node *member = node_new(parser->arena, NODE_MEMBER, name->span);
    node_add(member, PART_OWNER, name);
    node_add(member, PART_NAME, parser_name(parser, "a node's name"));
    return parser_close(parser, member);
}

Node *parser_string(Parser *parser) {
    if (parser_peek(parser) != '"') {
        parser_expected(parser, "text in double quotes");
        return NULL;
    }
    Str rest = parser_rest(parser);
    Buffer out = {.arena = parser->arena};
    size_t run = 1;
    size_t at = 1;
    for (; at < rest.length && rest.data[at] != '"'; at++) {
        if (rest.data[at] == '\\' && at + 1 < rest.length && strchr("\"\\n", rest.data[at + 1])) {
            buffer_add(&out, str_slice(rest, run, at++));
            buffer_add(&out, rest.data[at] == 'n' ? STR("\n") : str_slice(rest, at, at + 1));
            run = at + 1;
        }
    }
    if (at == rest.length) {
        parser_fail(parser, &parser_syntax_error, "end it with a straight `\"` on the same line",
                    "this quote is never closed");
        return NULL;
    }
    Node *node = parser_open(parser, NODE_STRING);
    node->text = str_slice(rest, run, at);
    if (run > 1) {
        buffer_add(&out, node->text);
        node->text = buffer_str(&out);
    }
    if (parser_is_pasted(parser, at)) {
        node->text = parser_unpaste(parser, node->text);
    }
    parser_advance(parser, at + 1);
    return parser_close(parser, node);
}

static size_t skip_digits(Str text, size_t at) {
    while (at < text.length && text.data[at] >= '0' && text.data[at] <= '9') {
        at++;
    }
    return at;
}

Node *parser_number(Parser *parser, const char *what) {
    Str rest = parser_rest(parser);
    size_t sign = parser_peek(parser) == '-';
    size_t end = skip_digits(rest, sign);
    if (parser->failed || end == sign) {
        parser_expected(parser, what);
        return NULL;
    }
    if (end < rest.length && rest.data[end] == '.' && skip_digits(rest, end + 1) > end + 1) {
        end = skip_digits(rest, end + 1);
    }
    Str unit = str_slice(rest, end, end + words_name_length(str_skip(rest, end)));
    double number = 0;
    bool fits = str_to_double(str_slice(rest, 0, end), &number);
    if (str_is(unit, "ms")) {
        number /= 1000;
    } else if (str_is(unit, "m")) {
        number *= 60;
    } else if (unit.length > 0 && !str_is(unit, "s")) {
        parser_fail(parser, &parser_syntax_error, "write a time as `500ms`, `2s` or `3m`",
                    "this is neither a number nor a time");
    }
    if (!fits || !isfinite(number)) {
        parser_fail(parser, &parser_past_limit, "use fewer digits", "this number does not fit");
    }
    if (parser->failed) {
        return NULL;
    }
    Node *node = parser_open(parser, NODE_NUMBER);
    node->number = number;
    node->text = str_slice(rest, 0, end + unit.length);
    parser_advance(parser, node->text.length);
    return parser_close(parser, node);
}
