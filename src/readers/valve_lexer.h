// The tokens that the Source engine's text formats share: words, quoted strings, braces, comments.
#ifndef WILCO_READERS_VALVE_LEXER_H
#define WILCO_READERS_VALVE_LEXER_H

#include "readers/reader.h"

typedef enum ValveTokenKind {
    VALVE_END,
    VALVE_WORD,
    VALVE_STRING,
    VALVE_OPEN,
    VALVE_CLOSE,
    VALVE_CONDITION, // [$WIN32]
} ValveTokenKind;

typedef struct ValveToken {
    ValveTokenKind kind;
    Str text; // Without its quotes or brackets, and with any escapes as they are written.
    Span span;
    bool starts_line;
    bool touches_comment; // A word with `//` right behind it.
    Str above;            // The blank lines and comments since the line of the token before.
    Str comment;          // What follows `//` on this token's line, if no other token comes first.
} ValveToken;

typedef enum ValveLexerFlag {
    VALVE_LONG_STRINGS = 1 << 0, // A string may run over several lines.
    VALVE_ESCAPES = 1 << 1,      // `\"` does not end a string.
    VALVE_CONDITIONS = 1 << 2,
} ValveLexerFlag;

typedef struct ValveLexer {
    Reader *reader; // NULL while only peeking at a text: then nothing is reported.
    const Source *source;
    Str text;
    unsigned flags;
    size_t offset;
    ValveToken next;
} ValveLexer;

ValveLexer valve_lexer_open(Reader *reader, const Source *source, unsigned flags);
ValveLexer valve_lexer_peek(Str text, unsigned flags);
// Returns `next` and reads another. At the end it keeps returning VALVE_END.
ValveToken valve_lexer_take(ValveLexer *lexer);
// Whether a word or a string comes next, on the line of the token just taken.
bool valve_lexer_has_more(const ValveLexer *lexer);
// Passes over the rest of a block whose `{` has been taken.
void valve_lexer_skip_block(ValveLexer *lexer);

bool valve_is_text(const ValveToken *token);
// Quoted or not, in any case.
bool valve_is(const ValveToken *token, const char *word);
Str valve_lower(Arena *arena, Str text);
// The number that a text starts with, else 0, as the engine reads it: "2fort" is 2.
double valve_number(Str text);

#endif
