// What the files of the parser share: a cursor over one line, and the rules of the grammar.
//
// The cursor always rests on a token, past any spaces. Only the first mistake on a line is
// reported; after it nothing more is taken, so the rules need not check for failure as they go.
#ifndef WILCO_SCRIPT_PARSER_H
#define WILCO_SCRIPT_PARSER_H

#include "base/diagnostics.h"
#include "script/bounds.h"
#include "script/words.h"

typedef struct Parser {
    Arena *arena;
    Diagnostics *diagnostics;
    Str text;
    Span where;
    bool exact;       // `text` is the bytes at `where`
    size_t at;        // the next token
    size_t end;       // of the line, or of the text within it
    size_t taken_end; // of the last token taken
    int depth;        // of the expression
    bool is_pasted;   // the text being read; see parser_is_pasted
    bool failed;
    Diagnostic *error; // the line's mistake
} Parser;

extern const DiagnosticKind parser_syntax_error;
extern const DiagnosticKind parser_past_limit;
extern const DiagnosticKind parser_not_a_line;

Parser parser_start(Arena *arena, Str text, Span where, Diagnostics *diagnostics);
Span parser_span(const Parser *parser, size_t start, size_t end);

static inline Str parser_rest(const Parser *parser) {
    return (Str){parser->text.data + parser->at, parser->end - parser->at};
}

// Whether the non-breaking spaces in the `length` bytes at the cursor came from a web page or a
// word processor rather than from the writer: there is no ordinary space among them, or just
// before.
bool parser_is_pasted(const Parser *parser, size_t length);
Str parser_unpaste(const Parser *parser, Str text);

// A node that starts at the cursor; parser_close ends it at the last token taken.
Node *parser_open(Parser *parser, NodeKind kind);
Node *parser_close(const Parser *parser, Node *node);

// Takes `length` bytes and the spaces after them.
void parser_advance(Parser *parser, size_t length);

// The next byte; 0 at the end of the line, at a comment, or after a mistake.
static inline char parser_peek(const Parser *parser) {
    Str rest = parser_rest(parser);
    if (parser->failed || rest.length == 0 ||
        (rest.length > 1 && rest.data[0] == '/' && rest.data[1] == '/')) {
        return 0;
    }
    return rest.data[0];
}

Str parser_peek_word(const Parser *parser);

// These take the token if it is next. `words` may be several, with one space between.
static inline bool parser_take(Parser *parser, const char *symbol) {
    if (parser_peek(parser) != symbol[0] ||
        !str_starts_with(parser_rest(parser), str_from(symbol))) {
        return false;
    }
    parser_advance(parser, strlen(symbol));
    return true;
}

bool parser_take_words(Parser *parser, const char *words);

// Reports a mistake at the next token, unless the line has one. `fix` may be NULL.
void parser_fail(Parser *parser, const DiagnosticKind *kind, const char *fix, const char *format,
                 ...) PRINTF_LIKE(4, 5);
void parser_expected(Parser *parser, const char *what);
void parser_expect(Parser *parser, const char *symbol);
void parser_expect_words(Parser *parser, const char *words);
void parser_expect_end(Parser *parser);

// These return NULL after a mistake. `what` says what was wanted: "the event's name".
Node *parser_name(Parser *parser, const char *what);
Node *parser_id(Parser *parser, const char *what);
Node *parser_place(Parser *parser, const char *what);
Node *parser_string(Parser *parser);
Node *parser_number(Parser *parser, const char *what);

// Never NULL.
Node *parser_expression(Parser *parser);
Node *parser_operand(Parser *parser);
// `(a, b)`
void parser_arguments(Parser *parser, Node *parent, Part part);

// The text from the cursor up to `end`.
Node *parser_text(Parser *parser, size_t end);
// The rest of the line, as the text and the tags of `node`. False if there was no text.
bool parser_text_and_tags(Parser *parser, Node *node);
void parser_tags(Parser *parser, Node *node);

// Options in brackets, if there are any.
void parser_options(Parser *parser, Node *node);

// Tells what kind of node the line is, and takes its keyword; then reads the rest into `node`.
NodeKind parser_row_kind(Parser *parser, const Node *parent);
void parser_row(Parser *parser, Node *node);
// Gives the line's mistake, if it has no fix yet, an example of that kind of line.
void parser_suggest_form(Parser *parser, NodeKind kind);

// The length of the brackets or parentheses that start `text`, or 0 if they are never closed.
size_t parser_group_length(Str text);

#endif
