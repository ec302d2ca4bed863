// Reads an expression and works it out as it goes, by looking its names up in the pack. This serves
// debug consoles, transcripts, and translations that select on facts their source does not mention.
#include "runtime/world.h"

enum { CONSOLE_MAX_DEPTH = 64, CONSOLE_MAX_NAME = 256 };

typedef struct Console {
    World *world;
    const Scope *scope;
    const char *at;
    TextBuffer *error;
    wilco_result result;
    int depth;
} Console;

typedef struct Word {
    const char *start;
    size_t length;
} Word;

// A bare word may be a value of any enum, so it is kept until the other operand says which.
typedef struct Typed {
    uint32_t type;
    double value;
    Word word;
} Typed;

static Typed console_expression(Console *console, int level);

static Typed typed_as(uint32_t type, double value) {
    Typed typed = {type, value, {"", 0}};
    return typed;
}

// Keeps the first error, and reads no further.
static Typed console_fail(Console *console, wilco_result result, const char *before, Word word,
                          const char *after) {
    if (!console->result) {
        console->result = result;
        text_add(console->error, before);
        text_append(console->error, word.start, word.length);
        text_add(console->error, after);
    }
    console->at = "";
    return typed_as(WILCO_NOTHING, 0);
}

static Typed console_unexpected(Console *console) {
    Word rest = {console->at, strlen(console->at)};
    return rest.length
               ? console_fail(console, WILCO_INVALID, "cannot read '", rest, "'")
               : console_fail(console, WILCO_INVALID, "the expression stops short", rest, "");
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_name_byte(char c) {
    return is_digit(c) || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || (c & 0x80);
}

static bool console_accept(Console *console, const char *token) {
    size_t length = strlen(token);
    console->at += strspn(console->at, " \t");
    if (strncmp(console->at, token, length) != 0 ||
        (length && is_name_byte(*token) && is_name_byte(console->at[length]))) {
        return false;
    }
    console->at += length;
    return true;
}

static void console_expect(Console *console, const char *token) {
    if (!console_accept(console, token)) {
        console_unexpected(console);
    }
}

// A name, which may also hold the characters in `also`.
static Word console_word(Console *console, const char *also) {
    console_accept(console, "");
    Word word = {console->at, 0};
    while (*console->at && (is_name_byte(*console->at) || strchr(also, *console->at))) {
        console->at++;
    }
    word.length = (size_t)(console->at - word.start);
    return word;
}

static bool word_is(Word word, const char *name) {
    return strncmp(name, word.start, word.length) == 0 && name[word.length] == 0;
}

static uint32_t console_find(const Console *console, uint32_t space, Word word) {
    return pack_find(console->world->pack, space, word.start, word.length);
}

static double console_as(Console *console, Typed typed, uint32_t type) {
    const wilco_pack *pack = console->world->pack;
    int32_t position = typed.word.length && type >= WILCO_ENUM
                           ? value_enum_position(pack, type, typed.word.start, typed.word.length)
                           : -1;
    if (position >= 0) {
        return position;
    }
    if (typed.type != type) {
        Word none = {"", 0};
        console_fail(console, WILCO_WRONG_TYPE, "these values are of different types", none, "");
    }
    return typed.value;
}

static double console_operand(Console *console, int level, uint32_t type) {
    return console_as(console, console_expression(console, level), type);
}

static Typed console_number(Console *console) {
    double digits = 0;
    double scale = 1;
    for (bool point = false; is_digit(*console->at) || (!point && *console->at == '.');
         console->at++) {
        if (*console->at == '.') {
            point = true;
        } else if (digits < 1e300 && scale < 1e300) {
            digits = digits * 10 + (*console->at - '0');
            scale *= point ? 10 : 1;
        }
    }
    if (is_name_byte(*console->at)) {
        if (console_accept(console, "ms")) {
            scale *= 1000;
        } else if (console_accept(console, "m")) {
            digits *= 60;
        } else {
            console_expect(console, "s");
        }
    }
    return typed_as(WILCO_NUMBER, digits / scale);
}

static Typed console_text(Console *console) {
    char text[WILCO_MAX_TEXT];
    size_t length = 0;
    for (; *console->at && *console->at != '"' && length < sizeof text; console->at++) {
        bool escaped = *console->at == '\\' && console->at[1] && strchr("\"\\n", console->at[1]);
        console->at += escaped;
        text[length++] = (char)(escaped && *console->at == 'n' ? '\n' : *console->at);
    }
    console_expect(console, "\"");
    double value;
    if (!text_is_utf8(text, length) || !texts_intern(console->world, text, length, &value)) {
        Word none = {"", 0};
        return console_fail(console, WILCO_FULL, "that text cannot be stored", none, "");
    }
    return typed_as(WILCO_TEXT, value);
}

// ---- Calls ----

static Typed console_history(Console *console, bool heard) {
    const World *world = console->world;
    Word word = console_word(console, ".-");
    char id[CONSOLE_MAX_NAME];
    TextBuffer text = text_buffer(id, sizeof id);
    text_add(&text, heard ? "" : "@c");
    text_append(&text, word.start, word.length);
    uint32_t row = pack_find(world->pack, heard ? KEY_LINE : KEY_NODE, id, text.length);
    if (!row) {
        return console_fail(console, WILCO_UNKNOWN,
                            heard ? "no line has the id '" : "there is no conversation or node '",
                            word, "'");
    }
    return heard
               ? typed_as(WILCO_BOOL, mark_was_heard(world, row))
               : typed_as(WILCO_NUMBER, (double)mark_get(world, console->scope, row, MARK_VISITS));
}

static Typed console_query(Console *console, uint32_t name) {
    const wilco_pack *pack = console->world->pack;
    RowList parameters = pack_list(pack, pack->names[name].parameters);
    double arguments[PACK_MAX_PARAMETERS] = {0};
    for (uint32_t at = 0; at < parameters.count; at++) {
        console_expect(console, at ? "," : "");
        arguments[at] = console_operand(console, 0, pack->locals[parameters.items[at]].type);
    }
    return typed_as(
        pack->names[name].type,
        console->result ? 0 : evaluate_query(console->world, console->scope, name, arguments));
}

static Typed console_call(Console *console, Word name) {
    static const struct {
        char name[8];
        uint8_t op, takes, gives;
    } functions[] = {{"present", OP_PRESENT, WILCO_ENTITY, WILCO_BOOL},
                     {"busy", OP_BUSY, WILCO_ENTITY, WILCO_BOOL},
                     {"here", OP_HERE, WILCO_ENTITY, WILCO_BOOL},
                     {"min", OP_MIN, WILCO_NUMBER, WILCO_NUMBER},
                     {"max", OP_MAX, WILCO_NUMBER, WILCO_NUMBER},
                     {"abs", OP_ABS, WILCO_NUMBER, WILCO_NUMBER},
                     {"floor", OP_FLOOR, WILCO_NUMBER, WILCO_NUMBER},
                     {"round", OP_ROUND, WILCO_NUMBER, WILCO_NUMBER},
                     {"chance", OP_CHANCE, WILCO_NUMBER, WILCO_BOOL},
                     {"random", OP_RANDOM, WILCO_NUMBER, WILCO_NUMBER}};
    if (word_is(name, "heard") || word_is(name, "visits")) {
        return console_history(console, word_is(name, "heard"));
    }
    for (size_t at = 0; at < sizeof functions / sizeof *functions; at++) {
        uint32_t op = functions[at].op;
        if (!word_is(name, functions[at].name)) {
            continue;
        }
        double a = console_operand(console, 0, functions[at].takes);
        double b = 0;
        if (pack_expression_operands(op)[1] == 'e') {
            console_expect(console, ",");
            b = console_operand(console, 0, functions[at].takes);
        }
        return typed_as(functions[at].gives,
                        evaluate_operation(console->world, console->scope, op, a, b));
    }
    uint32_t query = console_find(console, WILCO_QUERY, name);
    return query ? console_query(console, query)
                 : console_fail(console, WILCO_UNKNOWN, "there is no query '", name, "'");
}

// ---- Names ----

static bool console_built_in(Console *console, Word word, Typed *typed) {
    static const char names[][8] = {"sender", "target", "self", "speaker", "none", "false", "true"};
    const Scope *scope = console->scope;
    const uint32_t values[] = {scope->sender, scope->target, scope->self, scope->speaker, 0, 0, 1};
    for (size_t at = 0; at < sizeof values / sizeof *values; at++) {
        if (word_is(word, names[at])) {
            *typed = typed_as(at < 5 ? WILCO_ENTITY : WILCO_BOOL, values[at]);
            return true;
        }
    }
    return false;
}

static Typed console_fact(const Console *console, uint32_t name, uint32_t entity) {
    const World *world = console->world;
    const PackName *fact = &world->pack->names[name];
    uint32_t slot =
        fact->sort == WILCO_FACT ? fact_slot(fact->row) : field_slot(world, entity, fact->row);
    return typed_as(fact->type, world->state.values[slot]);
}

static Typed console_name(Console *console, Word word) {
    World *world = console->world;
    const wilco_pack *pack = world->pack;
    uint32_t row;
    for (row = 1; row < pack->counts[TABLE_LOCALS]; row++) {
        const Local *local = word_is(word, pack_string(pack, pack->locals[row].name))
                                 ? evaluate_local(world, console->scope, row)
                                 : NULL;
        if (local) {
            return typed_as(pack->locals[row].type, local->value);
        }
    }
    if ((row = console_find(console, WILCO_FACT, word)) != 0) {
        return console_fact(console, row, 0);
    }
    if ((row = entity_named(world, word.start, word.length)) != 0) {
        return typed_as(WILCO_ENTITY, row);
    }
    if ((row = console_find(console, KEY_DEFINE, word)) != 0) {
        const PackDefine *define = &pack->defines[row];
        return typed_as(define->type, evaluate(world, console->scope, define->expression));
    }
    if ((row = console_find(console, KEY_PHRASE, word)) != 0) {
        return typed_as(WILCO_TEXT, row);
    }
    if (word_is(word, "time") || word_is(word, "silence")) {
        uint32_t op = word_is(word, "time") ? OP_TIME : OP_SILENCE;
        return typed_as(WILCO_NUMBER, evaluate_operation(world, console->scope, op, 0, 0));
    }
    for (row = WILCO_ENUM; row < pack->counts[TABLE_TYPES]; row++) {
        int32_t position = value_enum_position(pack, row, word.start, word.length);
        if (position >= 0) {
            return typed_as(row, position);
        }
    }
    return console_fail(console, WILCO_UNKNOWN, "the story has nothing called '", word, "'");
}

static Typed console_named(Console *console) {
    Word word = console_word(console, "");
    Typed typed;
    if (word.length == 0) {
        return console_unexpected(console);
    }
    if (console_accept(console, "(")) {
        typed = console_call(console, word);
        console_expect(console, ")");
        return typed;
    }
    const char *after = console->at;
    if (console_accept(console, ".")) {
        Word on_board = {word.start, word.length + 1 + console_word(console, "").length};
        uint32_t fact = console_find(console, WILCO_FACT, on_board);
        if (fact) {
            return console_fact(console, fact, 0);
        }
        console->at = after;
    }
    if (!console_built_in(console, word, &typed)) {
        typed = console_name(console, word);
    }
    typed.word = word;
    return typed;
}

static Typed console_primary(Console *console) {
    Typed typed;
    if (console_accept(console, "(")) {
        typed = console_expression(console, 0);
        console_expect(console, ")");
    } else if (console_accept(console, "\"")) {
        typed = console_text(console);
    } else {
        typed = is_digit(*console->at) ? console_number(console) : console_named(console);
    }
    while (console_accept(console, ".")) {
        double owner = console_as(console, typed, WILCO_ENTITY);
        Word word = console_word(console, "");
        uint32_t fact = console_find(console, WILCO_ENTITY_FACT, word);
        if (fact) {
            typed = console_fact(console, fact, entity_from_value(console->world, owner));
        } else if (word_is(word, "silence")) {
            typed = typed_as(WILCO_NUMBER, evaluate_operation(console->world, console->scope,
                                                              OP_SILENCE_OF, owner, 0));
        } else {
            typed = console_fail(console, WILCO_UNKNOWN, "entities have no fact '", word, "'");
        }
    }
    return typed;
}

// ---- Operators ----

enum { LEVEL_OR = 1, LEVEL_AND, LEVEL_NOT, LEVEL_COMPARE, LEVEL_SUM, LEVEL_PRODUCT, LEVEL_SIGN };

static bool console_compare(Console *console, uint32_t op, Typed left, Typed right) {
    uint32_t type = left.type < WILCO_ENUM && right.type >= WILCO_ENUM ? right.type : left.type;
    double a = console_as(console, left, type);
    double b = console_as(console, right, type);
    if (type == WILCO_TEXT && (op == OP_EQUAL || op == OP_UNEQUAL)) {
        return texts_same(console->world, a, b) == (op == OP_EQUAL);
    }
    return evaluate_operation(console->world, console->scope, op, a, b) != 0;
}

static Typed console_apply(Console *console, uint32_t op, int level, Typed left) {
    if (op == OP_IS) {
        Word word = console_word(console, "");
        uint32_t kind = console->world->pack->names[console_find(console, WILCO_KIND, word)].row;
        double entity = console_as(console, left, WILCO_ENTITY);
        return kind ? typed_as(WILCO_BOOL,
                               evaluate_operation(console->world, console->scope, op, entity, kind))
                    : console_fail(console, WILCO_UNKNOWN, "there is no kind '", word, "'");
    }
    if (op == OP_NONE) {
        bool among = false;
        console_expect(console, "(");
        do {
            among |= console_compare(console, OP_EQUAL, left, console_expression(console, 0));
        } while (console_accept(console, ","));
        console_expect(console, ")");
        return typed_as(WILCO_BOOL, among);
    }
    Typed right = console_expression(console, level + 1);
    if (level == LEVEL_COMPARE) {
        return typed_as(WILCO_BOOL, console_compare(console, op, left, right));
    }
    uint32_t type = level < LEVEL_COMPARE ? WILCO_BOOL : WILCO_NUMBER;
    double a = console_as(console, left, type);
    double b = console_as(console, right, type);
    return typed_as(type, evaluate_operation(console->world, console->scope, op, a, b));
}

static Typed console_prefixed(Console *console) {
    if (console_accept(console, "not")) {
        return typed_as(WILCO_BOOL, console_operand(console, LEVEL_NOT, WILCO_BOOL) == 0);
    }
    if (console_accept(console, "-")) {
        return typed_as(WILCO_NUMBER, -console_operand(console, LEVEL_SIGN, WILCO_NUMBER));
    }
    return console_primary(console);
}

static Typed console_expression(Console *console, int level) {
    // On bools, `or` is the larger and `and` the smaller. OP_NONE stands for `in`.
    static const struct {
        char token[4];
        uint8_t op, level;
    } operators[] = {{"or", OP_MAX, LEVEL_OR},          {"and", OP_MIN, LEVEL_AND},
                     {"==", OP_EQUAL, LEVEL_COMPARE},   {"!=", OP_UNEQUAL, LEVEL_COMPARE},
                     {"<=", OP_AT_MOST, LEVEL_COMPARE}, {">=", OP_AT_LEAST, LEVEL_COMPARE},
                     {"<", OP_LESS, LEVEL_COMPARE},     {">", OP_MORE, LEVEL_COMPARE},
                     {"in", OP_NONE, LEVEL_COMPARE},    {"is", OP_IS, LEVEL_COMPARE},
                     {"+", OP_ADD, LEVEL_SUM},          {"-", OP_SUBTRACT, LEVEL_SUM},
                     {"*", OP_MULTIPLY, LEVEL_PRODUCT}, {"/", OP_DIVIDE, LEVEL_PRODUCT},
                     {"%", OP_REMAINDER, LEVEL_PRODUCT}};
    if (++console->depth > CONSOLE_MAX_DEPTH) {
        Word none = {"", 0};
        return console_fail(console, WILCO_INVALID, "the expression is nested too deeply", none,
                            "");
    }
    Typed left = console_prefixed(console);
    for (size_t at = 0; at < sizeof operators / sizeof *operators;) {
        if (operators[at].level >= level && console_accept(console, operators[at].token)) {
            left = console_apply(console, operators[at].op, operators[at].level, left);
            at = 0;
        } else {
            at++;
        }
    }
    console->depth--;
    return left;
}

wilco_result console_evaluate(World *world, const Scope *scope, const char *source,
                              wilco_value *value, TextBuffer *error) {
    Console console = {world, scope, source, error, WILCO_OK, 0};
    Typed typed = console_expression(&console, 0);
    if (console_accept(&console, "") && *console.at) {
        console_unexpected(&console);
    }
    value_export(world, console.result ? (uint32_t)WILCO_NOTHING : typed.type, typed.value, value);
    return console.result;
}
