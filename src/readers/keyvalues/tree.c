// Parses KeyValues.
#include "readers/keyvalues/tree.h"

#include "readers/keyvalues/keyvalues.h"
#include "readers/prose.h"

#include <jansson.h>

enum { LEXER_FLAGS = VALVE_LONG_STRINGS | VALVE_CONDITIONS };

typedef struct Parser {
    Reader *reader;
    ValveLexer lexer;
    int include_depth;
    bool is_counted;
} Parser;

bool keyvalues_is_block(const KeyValue *pair) {
    return pair->value.kind == VALVE_OPEN;
}

const KeyValue *keyvalues_find(const KeyValue *block, const char *key) {
    for (size_t i = 0; block && i < block->children.count; i++) {
        if (valve_is(&block->children.items[i]->key, key)) {
            return block->children.items[i];
        }
    }
    return NULL;
}

static bool is_directive(const ValveToken *key) {
    return valve_is(key, "#base") || valve_is(key, "#include");
}

// The key of the first block, or VALVE_END if the text does not start with one.
static ValveToken first_block(Str text) {
    ValveLexer lexer = valve_lexer_peek(text, LEXER_FLAGS);
    ValveToken key = valve_lexer_take(&lexer);
    while (is_directive(&key) || key.kind == VALVE_CONDITION) {
        if (key.kind != VALVE_CONDITION) {
            valve_lexer_take(&lexer);
        }
        key = valve_lexer_take(&lexer);
    }
    if (lexer.next.kind == VALVE_CONDITION) {
        valve_lexer_take(&lexer);
    }
    return valve_is_text(&key) && lexer.next.kind == VALVE_OPEN ? key : (ValveToken){0};
}

// A screenplay may open with a name, and a speech under it that starts "{sighs} Fine."
static bool opens_with_speech(Str text) {
    Str name;
    Str speech = {0};
    text = str_trim_start(text);
    str_next_line(&text, &name);
    str_next_line(&text, &speech);
    speech = str_trim(speech);
    return str_take_prefix(&speech, STR("{")) && prose_first_word(speech).length > 0 &&
           str_contains(speech, STR("}")) && !str_contains(name, STR("\"")) &&
           !str_equal_ignoring_case(str_trim(name), STR("CharacterDialogue")) &&
           str_find_char(speech, '}') < str_find_char(speech, '"');
}

bool keyvalues_recognise(Str text) {
    ValveLexer lexer = valve_lexer_peek(text, LEXER_FLAGS);
    return valve_is(&lexer.next, "#base") ||
           (first_block(text).kind != VALVE_END && !opens_with_speech(text));
}

bool keyvalues_is_token_file(Str text) {
    ValveToken key = first_block(text);
    return valve_is(&key, "lang");
}

static Str unescape(Arena *arena, Str text) {
    static const Str letters = STR_INIT("nt\"\\");
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < text.length; i++) {
        bool escapes = text.data[i] == '\\' && i + 1 < text.length;
        size_t index = escapes ? str_find_char(letters, text.data[i + 1]) : STR_NOT_FOUND;
        if (index == STR_NOT_FOUND) {
            buffer_add_char(&out, text.data[i]);
        } else {
            buffer_add_char(&out, "\n\t\"\\"[index]);
            i++;
        }
    }
    return buffer_str(&out);
}

static ValveToken take_value(Parser *parser) {
    Arena *arena = parser->reader->arena;
    ValveToken value = valve_lexer_take(&parser->lexer);
    if (str_find_char(value.text, '\r') != STR_NOT_FOUND) {
        value.text = str_replace(arena, value.text, STR("\r\n"), STR("\n"));
        value.text = str_replace(arena, value.text, STR("\r"), STR("\n"));
    }
    if ((parser->lexer.flags & VALVE_ESCAPES) && str_find_char(value.text, '\\') != STR_NOT_FOUND) {
        value.text = unescape(arena, value.text);
    }
    return value;
}

static void count(Parser *parser, const char *name) {
    if (parser->is_counted) {
        reader_tally(parser->reader, name, 1);
    }
}

// True if no condition comes next.
static bool take_condition(Parser *parser) {
    if (parser->lexer.next.kind != VALVE_CONDITION) {
        return true;
    }
    ValveToken condition = valve_lexer_take(&parser->lexer);
    count(parser, "conditions");
    return keyvalues_condition_holds(parser->reader, &condition);
}

static void parse_pairs(Parser *parser, KeyValue *block, int depth);

static void parse_block(Parser *parser, KeyValue *block, int depth) {
    count(parser, "blocks");
    if (depth >= READER_DEPTH_LIMIT) {
        reader_report(parser->reader, &reader_not_carried, block->key.span,
                      "blocks nest more than %d deep, so this one is left empty",
                      READER_DEPTH_LIMIT);
        valve_lexer_skip_block(&parser->lexer);
        return;
    }
    parse_pairs(parser, block, depth + 1);
    if (valve_lexer_take(&parser->lexer).kind != VALVE_CLOSE) {
        reader_report(parser->reader, &reader_malformed, block->key.span,
                      "`" STR_FMT "` has no closing `}`", STR_ARG(block->key.text));
    }
}

static void parse_pair(Parser *parser, KeyValue *block, int depth) {
    KeyValue *pair = ARENA_NEW(parser->reader->arena, KeyValue);
    pair->key = valve_lexer_take(&parser->lexer);
    bool holds = take_condition(parser);
    if (!valve_is_text(&parser->lexer.next) && parser->lexer.next.kind != VALVE_OPEN) {
        reader_report(parser->reader, &reader_malformed, pair->key.span,
                      "`" STR_FMT "` has no value; is a quote missing before it?",
                      STR_ARG(pair->key.text));
        return;
    }
    pair->value = take_value(parser);
    if (keyvalues_is_block(pair)) {
        parse_block(parser, pair, depth);
    } else {
        count(parser, depth == 0 && is_directive(&pair->key) ? "includes" : "values");
    }
    if (take_condition(parser) && holds) {
        LIST_PUSH(parser->reader->arena, &block->children, pair);
    }
}

static void parse_pairs(Parser *parser, KeyValue *block, int depth) {
    ValveLexer *lexer = &parser->lexer;
    while (lexer->next.kind != VALVE_END && (lexer->next.kind != VALVE_CLOSE || depth == 0)) {
        if (valve_is_text(&lexer->next)) {
            parse_pair(parser, block, depth);
            continue;
        }
        ValveToken stray = valve_lexer_take(lexer);
        reader_report(parser->reader, &reader_malformed, stray.span,
                      "a key belongs here, so this is left out");
        if (stray.kind == VALVE_OPEN) {
            valve_lexer_skip_block(lexer);
        }
    }
}

// Gives `block` the keys of `base` that it lacks, all the way down.
static void merge(Arena *arena, KeyValue *block, const KeyValue *base) {
    Map own = {.arena = arena};
    for (size_t i = block->children.count; i-- > 0;) {
        KeyValue *child = block->children.items[i];
        map_put(&own, valve_lower(arena, child->key.text), child);
    }
    for (size_t i = 0; i < base->children.count; i++) {
        KeyValue *child = base->children.items[i];
        KeyValue *same = map_get(&own, valve_lower(arena, child->key.text));
        if (!same) {
            LIST_PUSH(arena, &block->children, child);
        } else if (keyvalues_is_block(same) && keyvalues_is_block(child)) {
            merge(arena, same, child);
        }
    }
}

static KeyValue *parse_file(Parser parser, const Source *source);

static void follow(const Parser *parser, const KeyValue *directive, KeyValue *file) {
    Reader *reader = parser->reader;
    const ValveToken *path = &directive->value;
    if (parser->include_depth >= READER_DEPTH_LIMIT) {
        reader_report(reader, &reader_not_carried, path->span,
                      "includes nest more than %d deep, so this one is not read",
                      READER_DEPTH_LIMIT);
        return;
    }
    const char *folder = path_folder(reader->arena, path->span.source->path);
    const Source *source = reader_include(reader, folder, path->text, path->span);
    if (!source) {
        return;
    }
    Parser inner = *parser;
    inner.include_depth++;
    const KeyValue *other = parse_file(inner, source);
    for (size_t i = 0; i < other->children.count; i++) {
        // A base's first block fills in this file's first, whatever the two are called.
        if (i == 0 && file->children.count > 0 && valve_is(&directive->key, "#base")) {
            merge(reader->arena, file->children.items[0], other->children.items[0]);
        } else {
            LIST_PUSH(reader->arena, &file->children, other->children.items[i]);
        }
    }
}

static KeyValue *parse_file(Parser parser, const Source *source) {
    Reader *reader = parser.reader;
    bool has_escapes = keyvalues_is_token_file(source->text) ||
                       json_is_true(json_object_get(reader->settings, "escapes"));
    parser.lexer =
        valve_lexer_open(reader, source, LEXER_FLAGS | (has_escapes ? VALVE_ESCAPES : 0));
    KeyValue written = {0};
    parse_pairs(&parser, &written, 0);
    KeyValue *file = ARENA_NEW(reader->arena, KeyValue);
    for (size_t i = 0; i < written.children.count; i++) {
        if (!is_directive(&written.children.items[i]->key)) {
            LIST_PUSH(reader->arena, &file->children, written.children.items[i]);
        }
    }
    for (size_t i = 0; i < written.children.count; i++) {
        if (is_directive(&written.children.items[i]->key)) {
            follow(&parser, written.children.items[i], file);
        }
    }
    return file;
}

KeyValue *keyvalues_parse(Reader *reader, const Source *source) {
    return parse_file((Parser){.reader = reader, .is_counted = source == reader->source}, source);
}
