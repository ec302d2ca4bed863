// Parses a talker script's definitions, includes and rules.
#include "base/unicode.h"
#include "readers/talker/model.h"
#include "readers/talker/talker.h"
#include "readers/valve_script.h"

typedef struct Parser {
    TalkerSet *set;
    Reader *reader;
    const char *scripts_folder;
    Map rule_names;
    int depth;
} Parser;

static void parse_file(Parser *parser, const Source *source);

Str talker_short(Str name) {
    name = str_slice(name, 0, TALKER_NAME_LIMIT);
    return str_slice(name, 0, unicode_valid_length(name));
}

static void warn_repeated(Parser *parser, const ValveToken *name, const ValveToken *first,
                          const char *outcome) {
    Diagnostic *added =
        reader_report(parser->reader, &reader_repeated_name, name->span,
                      "`" STR_FMT "` is defined twice; %s", STR_ARG(name->text), outcome);
    diagnostics_set_related(parser->reader->diagnostics, added, first->span, "first defined here");
}

// Enters a definition, which begins with its name, unless that name is taken.
static void define(Parser *parser, Map *map, const ValveToken *name) {
    bool added;
    MapEntry *entry = map_insert(map, valve_lower(parser->reader->arena, name->text), &added);
    if (added) {
        map_put(map, entry->key, name);
    } else {
        warn_repeated(parser, name, entry->value, "the first definition is used");
    }
}

// A `talker` folder that was copied out of its `scripts` still includes "talker/other.txt".
static Str locate(const Parser *parser, Str written) {
    Arena *arena = parser->reader->arena;
    Str first;
    Str rest;
    Str own = str_from(path_name(path_resolve(arena, parser->scripts_folder)));
    bool names_own =
        str_cut(str_replace(arena, written, STR("\\"), STR("/")), '/', &first, &rest) &&
        str_equal_ignoring_case(first, own);
    return names_own &&
                   !files_exists(path_join(arena, parser->scripts_folder, str_to_c(arena, first)))
               ? rest
               : written;
}

static void parse_include(Parser *parser, ValveLexer *lexer, const ValveToken *name) {
    (void)lexer;
    if (parser->depth >= READER_DEPTH_LIMIT) {
        reader_report(parser->reader, &reader_not_carried, name->span,
                      "includes nest more than %d deep, so this one is not read",
                      READER_DEPTH_LIMIT);
        return;
    }
    const Source *source = reader_include(parser->reader, parser->scripts_folder,
                                          locate(parser, name->text), name->span);
    if (source) {
        parser->depth++;
        parse_file(parser, source);
        parser->depth--;
    }
}

static bool take_open(Parser *parser, ValveLexer *lexer, const ValveToken *name) {
    if (lexer->next.kind != VALVE_OPEN) {
        reader_report(parser->reader, &reader_malformed, name->span,
                      "`" STR_FMT "` needs a `{` after its name, so it is left out",
                      STR_ARG(name->text));
        return false;
    }
    valve_lexer_take(lexer);
    return true;
}

static void take_close(Parser *parser, ValveLexer *lexer, const ValveToken *name) {
    if (lexer->next.kind == VALVE_CLOSE) {
        valve_lexer_take(lexer);
    } else {
        reader_report(parser->reader, &reader_malformed, name->span,
                      "`" STR_FMT "` has no closing `}`", STR_ARG(name->text));
    }
}

static void parse_enumeration(Parser *parser, ValveLexer *lexer, const ValveToken *name) {
    Arena *arena = parser->reader->arena;
    if (!take_open(parser, lexer, name)) {
        return;
    }
    while (valve_is_text(&lexer->next)) {
        Str key = valve_lexer_take(lexer).text;
        Str full = valve_lower(arena, str_format(arena, "[" STR_FMT "::" STR_FMT "]",
                                                 STR_ARG(talker_short(name->text)), STR_ARG(key)));
        double *value = ARENA_NEW(arena, double);
        *value = valve_is_text(&lexer->next) ? valve_number(valve_lexer_take(lexer).text) : 0;
        if (!map_get(&parser->set->enumerations, full)) {
            map_put(&parser->set->enumerations, full, value);
        }
    }
    take_close(parser, lexer, name);
}

static void parse_criterion(Parser *parser, ValveLexer *lexer, const ValveToken *name) {
    TalkerCriterion *criterion = ARENA_NEW(parser->reader->arena, TalkerCriterion);
    criterion->name = *name;
    talker_parse_criterion(parser->set, lexer, criterion);
    define(parser, &parser->set->criteria, &criterion->name);
}

static void parse_response(Parser *parser, ValveLexer *lexer, const ValveToken *name) {
    TalkerResponse *response = ARENA_NEW(parser->reader->arena, TalkerResponse);
    response->name = *name;
    talker_parse_response(parser->set, lexer, response);
    define(parser, &parser->set->responses, &response->name);
}

// The engine cuts a bare name at these characters and runs it into a comment that touches it.
static bool engine_misreads(const ValveToken *name) {
    bool misreads = name->touches_comment;
    for (const char *cut = "'():"; *cut && name->kind == VALVE_WORD; cut++) {
        misreads |= str_find_char(name->text, *cut) != STR_NOT_FOUND;
    }
    return misreads;
}

// What a name in one of a rule's lists stands for. NULL, after a warning, if the rule must go.
static void *look_up(Parser *parser, const TalkerRule *rule, const Map *map,
                     const ValveToken *name) {
    Reader *reader = parser->reader;
    void *found = map_get(map, valve_lower(reader->arena, name->text));
    if (found && !engine_misreads(name)) {
        return found;
    }
    Diagnostic *added = reader_report(reader, &reader_broken_link, name->span,
                                      "%s %s `" STR_FMT "`%s, so the rule `" STR_FMT "` is dropped",
                                      found ? "the engine misreads the" : "no",
                                      map == &parser->set->criteria ? "criterion" : "response",
                                      STR_ARG(name->text), found ? "" : " is defined before this",
                                      STR_ARG(talker_short(rule->name.text)));
    if (found) {
        diagnostics_set_fix(reader->diagnostics, added, "put the name in quotes");
    }
    return NULL;
}

static bool parse_criteria_list(Parser *parser, ValveLexer *lexer, TalkerRule *rule) {
    bool is_sound = true;
    while (valve_lexer_has_more(lexer)) {
        ValveToken name = valve_lexer_take(lexer);
        TalkerCriterion *criterion = look_up(parser, rule, &parser->set->criteria, &name);
        is_sound &= criterion != NULL;
        if (criterion && criterion->last_rule == rule) {
            reader_report(parser->reader, &reader_repeated_name, name.span,
                          "`" STR_FMT "` is listed twice, so its weight counts twice",
                          STR_ARG(name.text));
        }
        if (criterion) {
            criterion->last_rule = rule;
            LIST_PUSH(parser->reader->arena, &rule->criteria, criterion);
        }
    }
    return is_sound;
}

static bool parse_response_list(Parser *parser, ValveLexer *lexer, TalkerRule *rule) {
    bool is_sound = true;
    while (valve_lexer_has_more(lexer)) {
        ValveToken name = valve_lexer_take(lexer);
        TalkerResponse *response = look_up(parser, rule, &parser->set->responses, &name);
        is_sound &= response != NULL;
        LIST_PUSH(parser->reader->arena, &rule->responses, response);
    }
    return is_sound;
}

void talker_parse_contexts(Reader *reader, Str text, Span span, TalkerContextList *contexts) {
    text = valve_lower(reader->arena, text);
    for (Str field; str_next_field(&text, ',', &field);) {
        TalkerContext context = {.span = span};
        Str seconds;
        if (!str_cut(field, ':', &context.key, &field) || context.key.length == 0) {
            reader_report(reader, &reader_malformed, span,
                          "a context is `key:value` or `key:value:seconds`; `" STR_FMT
                          "` is left out",
                          STR_ARG(context.key));
            continue;
        }
        if (context.key.data[0] == ' ') {
            reader_report(reader, &reader_malformed, span,
                          "the space before `" STR_FMT "` is part of the key, as in the engine",
                          STR_ARG(str_trim(context.key)));
        }
        str_cut(field, ':', &context.value, &seconds);
        context.seconds = valve_number(seconds);
        LIST_PUSH(reader->arena, contexts, context);
    }
}

static void parse_inline_criterion(Parser *parser, ValveLexer *lexer, TalkerRule *rule) {
    ValveLexer ahead = *lexer;
    ahead.reader = NULL;
    ValveToken key = valve_lexer_take(&ahead);
    if (key.kind != VALVE_OPEN && !valve_lexer_has_more(&ahead)) {
        reader_report(parser->reader, &reader_malformed, valve_lexer_take(lexer).span,
                      "`" STR_FMT "` means nothing here, and is left out", STR_ARG(key.text));
        return;
    }
    TalkerCriterion *criterion = ARENA_NEW(parser->reader->arena, TalkerCriterion);
    criterion->name.span = key.span;
    talker_parse_criterion(parser->set, lexer, criterion);
    LIST_PUSH(parser->reader->arena, &rule->criteria, criterion);
}

static void send_contexts_to_world(Arena *arena, TalkerRule *rule, bool sends_all) {
    for (size_t i = 0; i < rule->contexts.count; i++) {
        Str *key = &rule->contexts.items[i].key;
        if (str_take_prefix(key, STR("$")) || sends_all) {
            *key = str_concat(arena, STR("world"), *key);
        }
    }
}

static bool take_word(ValveLexer *lexer, const char *word) {
    bool is_next = valve_is(&lexer->next, word);
    if (is_next) {
        valve_lexer_take(lexer);
    }
    return is_next;
}

// Returns whether every name in the rule is known.
static bool parse_rule_body(Parser *parser, ValveLexer *lexer, TalkerRule *rule) {
    bool is_sound = true;
    bool is_for_world = false;
    while (lexer->next.kind != VALVE_CLOSE && lexer->next.kind != VALVE_END) {
        if (take_word(lexer, "criteria") || take_word(lexer, "criterion")) {
            is_sound &= parse_criteria_list(parser, lexer, rule);
        } else if (take_word(lexer, "response")) {
            is_sound &= parse_response_list(parser, lexer, rule);
        } else if (take_word(lexer, "matchonce")) {
            rule->matches_once = true;
        } else if (take_word(lexer, "applycontexttoworld")) {
            is_for_world = true;
        } else if (take_word(lexer, "applycontext")) {
            if (valve_lexer_has_more(lexer) || lexer->next.kind == VALVE_STRING) {
                ValveToken text = valve_lexer_take(lexer);
                talker_parse_contexts(parser->reader, text.text, text.span, &rule->contexts);
            }
        } else if (take_word(lexer, "forceweight")) {
            rule->forced_weight =
                valve_lexer_has_more(lexer) ? valve_number(valve_lexer_take(lexer).text) : 0;
        } else if (talker_starts_definition(&lexer->next)) {
            break;
        } else {
            parse_inline_criterion(parser, lexer, rule);
        }
    }
    send_contexts_to_world(parser->reader->arena, rule, is_for_world);
    return is_sound;
}

static void parse_rule(Parser *parser, ValveLexer *lexer, const ValveToken *name) {
    Arena *arena = parser->reader->arena;
    if (!take_open(parser, lexer, name)) {
        return;
    }
    TalkerRule *rule = ARENA_NEW(arena, TalkerRule);
    rule->name = *name;
    bool is_sound = parse_rule_body(parser, lexer, rule);
    take_close(parser, lexer, name);
    if (!is_sound) {
        return;
    }
    MapEntry *entry = map_insert(&parser->rule_names, valve_lower(arena, name->text), NULL);
    if (entry->value) {
        warn_repeated(parser, name, entry->value, "both rules are kept");
    } else {
        entry->value = &rule->name;
    }
    LIST_PUSH(arena, &parser->set->rules, rule);
}

typedef struct Definition {
    const char *word;
    void (*parse)(Parser *parser, ValveLexer *lexer, const ValveToken *name);
} Definition;

static const Definition *find_definition(const ValveToken *token) {
    static const Definition definitions[] = {
        {"#include", parse_include},    {"enumeration", parse_enumeration},
        {"criterion", parse_criterion}, {"criteria", parse_criterion},
        {"response", parse_response},   {"rule", parse_rule},
    };
    for (size_t i = 0; i < COUNT_OF(definitions); i++) {
        if (valve_is(token, definitions[i].word)) {
            return &definitions[i];
        }
    }
    return NULL;
}

bool talker_starts_definition(const ValveToken *token) {
    return find_definition(token) != NULL;
}

static void skip_to_definition(ValveLexer *lexer, ValveToken taken) {
    for (;; taken = valve_lexer_take(lexer)) {
        if (taken.kind == VALVE_OPEN) {
            valve_lexer_skip_block(lexer);
        }
        if (lexer->next.kind == VALVE_END || talker_starts_definition(&lexer->next)) {
            return;
        }
    }
}

static void parse_file(Parser *parser, const Source *source) {
    ValveLexer lexer = valve_lexer_open(parser->reader, source, 0);
    while (lexer.next.kind != VALVE_END) {
        ValveToken word = valve_lexer_take(&lexer);
        const Definition *definition = find_definition(&word);
        if (definition && valve_is_text(&lexer.next)) {
            ValveToken name = valve_lexer_take(&lexer);
            name.above = word.above;
            definition->parse(parser, &lexer, &name);
        } else {
            reader_report(parser->reader, &reader_malformed, word.span,
                          "expected `criterion`, `response`, `rule`, `enumeration` or `#include`, "
                          "and a name; all up to the next of those is left out");
            skip_to_definition(&lexer, word);
        }
    }
}

TalkerSet *talker_parse(Reader *reader) {
    Arena *arena = reader->arena;
    TalkerSet *set = ARENA_NEW(arena, TalkerSet);
    set->reader = reader;
    set->enumerations = set->criteria = set->responses = (Map){.arena = arena};
    Parser parser = {.set = set, .reader = reader, .rule_names = {.arena = arena}};
    parser.scripts_folder = valve_scripts_folder(reader);
    parse_file(&parser, reader->source);
    return set;
}

bool talker_recognise(Str text) {
    ValveLexer lexer = valve_lexer_peek(text, 0);
    bool has_include = false;
    while (take_word(&lexer, "#include")) {
        has_include = valve_is_text(&lexer.next);
        valve_lexer_take(&lexer);
    }
    if (!talker_starts_definition(&lexer.next)) {
        return has_include && lexer.next.kind == VALVE_END;
    }
    valve_lexer_take(&lexer);
    if (!valve_is_text(&lexer.next)) {
        return false;
    }
    // Prose may start with "Rule" or "Response" too, but it does not go on like this.
    for (int count = 0; count < 8; count++) {
        ValveToken token = valve_lexer_take(&lexer);
        if (token.kind == VALVE_OPEN || token.kind == VALVE_STRING ||
            valve_is(&token, "required") || valve_is(&token, "criterion")) {
            return true;
        }
    }
    return has_include;
}
