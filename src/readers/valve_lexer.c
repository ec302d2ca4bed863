// Splits the Source engine's text formats into tokens.
#include "readers/valve_lexer.h"

static const Str opening_quote = STR_INIT("\xE2\x80\x9C");
static const Str closing_quote = STR_INIT("\xE2\x80\x9D");
static const Str hard_space = STR_INIT("\xC2\xA0");

static char byte_at(const ValveLexer *lexer, size_t offset) {
    if (offset >= lexer->text.length) {
        return '\0';
    }
    return lexer->text.data[offset];
}

static bool is_at(const ValveLexer *lexer, size_t offset, Str wanted) {
    return byte_at(lexer, offset) == wanted.data[0] &&
           str_starts_with(str_skip(lexer->text, offset), wanted);
}

static bool ends_line(const ValveLexer *lexer, size_t offset) {
    char byte = byte_at(lexer, offset);
    return byte == '\n' || byte == '\r' || offset >= lexer->text.length;
}

// The length of the space or line end at an offset; 0 if something else is there.
static size_t space_at(const ValveLexer *lexer, size_t offset) {
    if (offset < lexer->text.length && (unsigned char)lexer->text.data[offset] <= ' ') {
        return 1;
    }
    return is_at(lexer, offset, hard_space) ? hard_space.length : 0;
}

// Passes over spaces and a comment, up to the next token or line end. Returns the comment.
static Str skip_to_line_end(ValveLexer *lexer) {
    while (!ends_line(lexer, lexer->offset) && space_at(lexer, lexer->offset) > 0) {
        lexer->offset += space_at(lexer, lexer->offset);
    }
    if (!is_at(lexer, lexer->offset, STR("//"))) {
        return (Str){0};
    }
    size_t start = lexer->offset + 2;
    while (!ends_line(lexer, lexer->offset)) {
        lexer->offset++;
    }
    return str_trim(str_slice(lexer->text, start, lexer->offset));
}

static void warn(ValveLexer *lexer, size_t start, const char *message) {
    if (lexer->reader) {
        Span span = {lexer->source, (uint32_t)start, (uint32_t)lexer->offset};
        reader_report(lexer->reader, &reader_malformed, span, "%s", message);
    }
}

// Passes over a /* comment */, and returns whether it holds a line end.
static bool skip_block_comment(ValveLexer *lexer) {
    size_t start = lexer->offset;
    bool has_line_end = false;
    for (lexer->offset += 2; !is_at(lexer, lexer->offset, STR("*/")); lexer->offset++) {
        if (lexer->offset >= lexer->text.length) {
            warn(lexer, start, "this comment is never closed");
            return true;
        }
        has_line_end |= ends_line(lexer, lexer->offset);
    }
    lexer->offset += 2;
    return has_line_end;
}

// Reads up to `closer`. A word processor's curly quote closes only what another one opened.
static Str read_enclosed(ValveLexer *lexer, size_t opener_length, char closer, bool may_wrap) {
    size_t start = lexer->offset + opener_length;
    bool is_curly = opener_length > 1;
    for (lexer->offset = start; lexer->offset < lexer->text.length; lexer->offset++) {
        size_t end = lexer->offset;
        bool closes_curly = is_curly && is_at(lexer, end, closing_quote);
        if (byte_at(lexer, end) == closer || closes_curly) {
            lexer->offset += closes_curly ? closing_quote.length : 1;
            return str_slice(lexer->text, start, end);
        }
        if (!may_wrap && ends_line(lexer, end)) {
            break;
        }
        if ((lexer->flags & VALVE_ESCAPES) && byte_at(lexer, end) == '\\' &&
            !ends_line(lexer, end + 1)) {
            lexer->offset++;
        }
    }
    warn(lexer, start - opener_length,
         closer == '"' ? "this quote is never closed" : "this condition has no closing `]`");
    return str_trim_end(str_slice(lexer->text, start, lexer->offset));
}

static void read_word(ValveLexer *lexer, ValveToken *token) {
    size_t start = lexer->offset;
    bool has_quote = false;
    for (; lexer->offset < lexer->text.length; lexer->offset++) {
        char byte = lexer->text.data[lexer->offset];
        // In KeyValues a quote starts the next token. In response rules it is part of the word,
        // which lets a line recover from a quote that was left open earlier on it.
        bool starts_string = byte == '"' && (lexer->flags & VALVE_LONG_STRINGS);
        token->touches_comment = byte == '/' && byte_at(lexer, lexer->offset + 1) == '/';
        if (space_at(lexer, lexer->offset) > 0 || byte == '{' || byte == '}' || starts_string ||
            token->touches_comment) {
            break;
        }
        has_quote |= byte == '"';
    }
    if (has_quote) {
        warn(lexer, start, "the quotes on this line do not pair up");
    }
    token->text = str_slice(lexer->text, start, lexer->offset);
}

static void read_token(ValveLexer *lexer, ValveToken *token) {
    char byte = byte_at(lexer, lexer->offset);
    if (lexer->offset >= lexer->text.length) {
        token->kind = VALVE_END;
    } else if (byte == '{' || byte == '}') {
        token->kind = byte == '{' ? VALVE_OPEN : VALVE_CLOSE;
        token->text = str_slice(lexer->text, lexer->offset, lexer->offset + 1);
        lexer->offset++;
    } else if (byte == '"' || is_at(lexer, lexer->offset, opening_quote)) {
        token->kind = VALVE_STRING;
        token->text = read_enclosed(lexer, byte == '"' ? 1 : opening_quote.length, '"',
                                    lexer->flags & VALVE_LONG_STRINGS);
    } else if (byte == '[' && (lexer->flags & VALVE_CONDITIONS)) {
        token->kind = VALVE_CONDITION;
        token->text = read_enclosed(lexer, 1, ']', false);
    } else {
        token->kind = VALVE_WORD;
        read_word(lexer, token);
    }
}

ValveToken valve_lexer_take(ValveLexer *lexer) {
    ValveToken taken = lexer->next;
    size_t gap = lexer->offset;
    ValveToken token = {.starts_line = gap == 0};
    for (skip_to_line_end(lexer); lexer->offset < lexer->text.length; skip_to_line_end(lexer)) {
        if (is_at(lexer, lexer->offset, STR("/*"))) {
            token.starts_line |= skip_block_comment(lexer);
        } else if (ends_line(lexer, lexer->offset)) {
            token.starts_line = true;
            lexer->offset++;
        } else {
            break;
        }
    }
    size_t start = lexer->offset;
    token.above = str_slice(lexer->text, gap, start);
    read_token(lexer, &token);
    token.span = (Span){lexer->source, (uint32_t)start, (uint32_t)lexer->offset};
    token.comment = skip_to_line_end(lexer);
    lexer->next = token;
    return taken;
}

ValveLexer valve_lexer_open(Reader *reader, const Source *source, unsigned flags) {
    ValveLexer lexer = {.reader = reader, .source = source, .text = source->text, .flags = flags};
    valve_lexer_take(&lexer);
    return lexer;
}

ValveLexer valve_lexer_peek(Str text, unsigned flags) {
    ValveLexer lexer = {.text = text, .flags = flags};
    valve_lexer_take(&lexer);
    return lexer;
}

bool valve_lexer_has_more(const ValveLexer *lexer) {
    return valve_is_text(&lexer->next) && !lexer->next.starts_line;
}

void valve_lexer_skip_block(ValveLexer *lexer) {
    for (size_t depth = 1; depth > 0 && lexer->next.kind != VALVE_END;) {
        ValveTokenKind kind = valve_lexer_take(lexer).kind;
        depth += kind == VALVE_OPEN;
        depth -= kind == VALVE_CLOSE;
    }
}

bool valve_is_text(const ValveToken *token) {
    return token->kind == VALVE_WORD || token->kind == VALVE_STRING;
}

bool valve_is(const ValveToken *token, const char *word) {
    return valve_is_text(token) && str_equal_ignoring_case(token->text, str_from(word));
}

Str valve_lower(Arena *arena, Str text) {
    char *lower = arena_allocate(arena, text.length + 1, 1);
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.data[i];
        lower[i] = (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
    }
    return (Str){lower, text.length};
}

// Moves the digits that start `text` to `*value`, and returns ten to the power of their count.
static double take_digits(Str *text, double *value, size_t most) {
    double scale = 1;
    for (; text->length > 0 && text->data[0] >= '0' && text->data[0] <= '9';
         *text = str_skip(*text, 1)) {
        if (most > 0) {
            most--;
            *value = *value * 10 + (text->data[0] - '0');
            scale *= 10;
        }
    }
    return scale;
}

double valve_number(Str text) {
    text = str_trim_start(text);
    bool is_negative = !str_take_prefix(&text, STR("+")) && str_take_prefix(&text, STR("-"));
    double value = 0;
    take_digits(&text, &value, 30);
    if (str_take_prefix(&text, STR("."))) {
        double scale = take_digits(&text, &value, 9);
        value /= scale;
    }
    return is_negative && value > 0 ? -value : value;
}
