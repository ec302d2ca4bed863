// Parses a .vcd file: actors hold channels, which hold events. Unknown blocks are skipped.
#include "readers/keyvalues/scene.h"

#include "readers/keyvalues/keyvalues.h"
#include "readers/keyvalues/tokens.h"

typedef struct Parser {
    Reader *reader;
    ValveLexer lexer;
    Scene scene;
    Str actor;
} Parser;

// A word and the first two values on its line. A block may follow.
typedef struct Entry {
    ValveToken word;
    ValveToken first;
    ValveToken second;
    bool has_block;
} Entry;

// False at the end of the block. The entry's own `{` is taken.
static bool take_entry(Parser *parser, Entry *entry) {
    ValveLexer *lexer = &parser->lexer;
    *entry = (Entry){.word = valve_lexer_take(lexer)};
    entry->has_block = entry->word.kind == VALVE_OPEN;
    if (!valve_is_text(&entry->word)) {
        return entry->has_block;
    }
    for (int count = 0; valve_lexer_has_more(lexer); count++) {
        ValveToken value = valve_lexer_take(lexer);
        if (count < 2) {
            *(count == 0 ? &entry->first : &entry->second) = value;
        }
    }
    if (lexer->next.kind == VALVE_OPEN) {
        entry->has_block = true;
        valve_lexer_take(lexer);
    }
    return true;
}

static bool switches_off(const Entry *entry) {
    return valve_is(&entry->word, "active") && valve_number(entry->first.text) == 0;
}

static void count(Parser *parser, const char *name) {
    if (parser->lexer.source == parser->reader->source) {
        reader_tally(parser->reader, name, 1);
    }
}

static void parse_event(Parser *parser, const Entry *head) {
    SceneEvent event = {.actor = parser->actor, .span = head->word.span};
    Str caption = {0};
    bool is_active = true;
    for (Entry entry; take_entry(parser, &entry);) {
        if (entry.has_block) {
            valve_lexer_skip_block(&parser->lexer);
        } else if (valve_is(&entry.word, "time")) {
            event.time = valve_number(entry.first.text);
        } else if (valve_is(&entry.word, "param")) {
            event.name = entry.first.text;
        } else if (valve_is(&entry.word, "cctoken")) {
            caption = entry.first.text;
        }
        // A slave's words are in the caption of its master.
        is_active &= !switches_off(&entry) &&
                     !(valve_is(&entry.word, "cctype") && !valve_is(&entry.first, "cc_master"));
    }
    count(parser, "events");
    if (is_active && valve_is(&head->first, "speak")) {
        event.name = caption.length > 0 ? caption : event.name;
        LIST_PUSH(parser->reader->arena, &parser->scene.speeches, event);
    } else if (is_active && valve_is(&head->first, "firetrigger")) {
        LIST_PUSH(parser->reader->arena, &parser->scene.triggers, event);
    }
}

typedef enum Level { LEVEL_SCENE, LEVEL_ACTOR, LEVEL_CHANNEL } Level;

static void parse_level(Parser *parser, Level level) {
    Scene before = parser->scene;
    bool is_active = true;
    Entry entry;
    while (take_entry(parser, &entry)) {
        is_active &= !switches_off(&entry);
        if (!entry.has_block) {
            continue;
        }
        if (valve_is(&entry.word, "event")) {
            parse_event(parser, &entry);
        } else if (level == LEVEL_SCENE && valve_is(&entry.word, "actor")) {
            count(parser, "actors");
            parser->actor = entry.first.text;
            parse_level(parser, LEVEL_ACTOR);
        } else if (level == LEVEL_ACTOR && valve_is(&entry.word, "channel")) {
            count(parser, "channels");
            parse_level(parser, LEVEL_CHANNEL);
        } else {
            valve_lexer_skip_block(&parser->lexer);
        }
    }
    if ((entry.word.kind == VALVE_END) != (level == LEVEL_SCENE)) {
        reader_report(parser->reader, &reader_malformed, entry.word.span,
                      "the braces of this scene do not pair up");
    }
    if (!is_active) {
        parser->scene.speeches.count = before.speeches.count;
        parser->scene.triggers.count = before.triggers.count;
    }
}

static int compare_times(const void *a, const void *b) {
    double first = ((const SceneEvent *)a)->time;
    double second = ((const SceneEvent *)b)->time;
    return (first > second) - (first < second);
}

Scene scene_parse(Reader *reader, const Source *source) {
    Parser parser = {.reader = reader, .lexer = valve_lexer_open(reader, source, 0)};
    parse_level(&parser, LEVEL_SCENE);
    LIST_SORT(&parser.scene.speeches, compare_times);
    LIST_SORT(&parser.scene.triggers, compare_times);
    return parser.scene;
}

bool scene_recognise(Str text) {
    return str_starts_with(str_trim_start(text), STR("// Choreo version"));
}

void scene_read(Reader *reader) {
    Scene scene = scene_parse(reader, reader->source);
    reader_tally(reader, "speeches", scene.speeches.count);
    reader_tally(reader, "triggers", scene.triggers.count);
    for (size_t i = 0; i < scene.triggers.count; i++) {
        reader_report(reader, &reader_not_carried, scene.triggers.items[i].span,
                      "a trigger does nothing until a dialogue plays this scene");
    }
    if (scene.speeches.count == 0) {
        return;
    }
    Tokens tokens = tokens_find(reader);
    Span start = {reader->source, 0, 0};
    Node *conversation = reader_conversation(reader, path_stem(reader->source->path), start);
    for (size_t i = 0; i < scene.speeches.count; i++) {
        SceneEvent *speech = &scene.speeches.items[i];
        StrList names = {&speech->name, 1, 1};
        Str text = speech->name;
        tokens_text(&tokens, &names, &text);
        if (str_trim(text).length > 0) {
            Str actor = speech->actor.length > 0 ? speech->actor : STR("Narrator");
            Node *line = node_append_line(reader->arena, conversation,
                                          reader_speaker(reader, actor, speech->span),
                                          str_trim(text), speech->span);
            tokens_attach(&tokens, &names, line, str_trim(text), node_name(conversation));
        }
    }
}
