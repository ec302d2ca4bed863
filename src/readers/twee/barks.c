// Turns each type of bark into a shuffled pick, with a rule for each kind that can find partners.
#include "readers/twee/barks.h"

#include "readers/prose.h"
#include "script/parse.h"

#include <jansson.h>

// Who says `1:`, `2:` and so on.
static const Str parts[] = {STR_INIT("sender"),   STR_INIT("partner"),  STR_INIT("partner2"),
                            STR_INIT("partner3"), STR_INIT("partner4"), STR_INIT("partner5"),
                            STR_INIT("partner6"), STR_INIT("partner7"), STR_INIT("partner8")};

typedef LIST(Passage *) PassageList;

static void add_metadata_tag(Reader *reader, Node *line, Str key, const json_t *value) {
    if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            add_metadata_tag(reader, line, key, json_array_get(value, i));
        }
    } else if (json_is_string(value)) {
        reader_tag(reader, line, key, str_from(json_string_value(value)));
    } else {
        size_t flags = JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(12);
        size_t size = json_dumpb(value, NULL, 0, flags);
        char *text = ARENA_ARRAY(reader->arena, char, size);
        reader_tag(reader, line, key, (Str){text, json_dumpb(value, text, size, flags)});
    }
}

static bool names_kind(const Reader *reader, Str name) {
    const Node *found = reader_find(reader, NODE_KIND, name);
    return found && found->kind == NODE_KIND;
}

static void add_tags(Reader *reader, Node *line, const Passage *bark) {
    for (size_t i = 0; i < bark->tags.count; i++) {
        if (!names_kind(reader, bark->tags.items[i])) {
            reader_tag(reader, line, bark->tags.items[i], (Str){0});
        }
    }
    const char *key;
    json_t *value;
    json_object_foreach(bark->metadata, key, value) {
        if (!prose_is_one_of(str_from(key), "type characters position size")) {
            add_metadata_tag(reader, line, str_from(key), value);
        }
    }
}

// A tag that names a kind keeps the bark for its members.
static Node *sender_test(Reader *reader, const Passage *bark) {
    Node *test = NULL;
    for (size_t i = 0; i < bark->tags.count; i++) {
        if (names_kind(reader, bark->tags.items[i])) {
            Node *is = node_new(reader->arena, NODE_IS, bark->span);
            node_add_name(reader->arena, is, PART_LEFT, parts[0]);
            node_add_name(reader->arena, is, PART_TYPE, bark->tags.items[i]);
            test = node_join(reader->arena, NODE_OR, test, is);
        }
    }
    return test;
}

// Takes "2:" from the start of a line, but not from "2:30 already?".
static void take_part(Str *text, size_t *part) {
    Str words = str_skip(*text, 2);
    if (words.length > 0 && text->data[0] >= '1' && text->data[0] <= '9' && text->data[1] == ':' &&
        (words.data[0] < '0' || words.data[0] > '9')) {
        *part = (size_t)(text->data[0] - '1');
        *text = prose_trim(words);
    }
}

// Appends a bark to the pick, and returns how many characters speak in it.
static size_t add_bark(Reader *reader, Node *pick, const Passage *bark) {
    StrList lines = {0};
    Str rest = bark->text;
    for (Str line; str_next_line(&rest, &line);) {
        if (prose_trim(line).length > 0) {
            LIST_PUSH(reader->arena, &lines, prose_trim(line));
        }
    }
    Node *test = sender_test(reader, bark);
    Node *parent =
        lines.count > 1 ? node_append(reader->arena, pick, NODE_GROUP, bark->span) : pick;
    size_t part = 0;
    size_t characters = 1;
    for (size_t i = 0; i < lines.count; i++) {
        Str text = lines.items[i];
        take_part(&text, &part);
        characters = part < characters ? characters : part + 1;
        Node *line =
            node_append_line(reader->arena, parent, parts[part], text, passage_span(bark, text));
        Str id = lines.count > 1
                     ? str_format(reader->arena, STR_FMT ".%zu", STR_ARG(bark->name), i + 1)
                     : bark->name;
        Str unique = reader_unique_id(reader, id);
        if (!str_equal(unique, syntax_legal_id(reader->arena, id))) {
            reader_report(reader, &reader_repeated_name, bark->span,
                          "another bark has this name, so this line's id is `" STR_FMT "`",
                          STR_ARG(unique));
        }
        node_add_option(reader->arena, line, OPTION_ID)->text = unique;
        add_tags(reader, line, bark);
    }
    node_add(node_last(pick->body), PART_TEST, test);
    reader_tally(reader, "barks", 1);
    return characters;
}

// The test that wilco.json asks of every partner, with `partner` standing for this one.
static Node *partner_test(Reader *reader, Str role, Span span) {
    const char *text = json_string_value(json_object_get(reader->settings, "partner_if"));
    if (!text) {
        return NULL;
    }
    size_t before = reader->diagnostics->count;
    Node *test = script_parse_expression(reader->arena, str_from(text), span, reader->diagnostics);
    for (size_t i = before; i < reader->diagnostics->count; i++) {
        diagnostics_set_fix(reader->diagnostics, reader->diagnostics->items[i],
                            "the mistake is in wilco.json, in `partner_if`");
    }
    for (Node *node = test; node; node = node_walk(node, test)) {
        if (node->kind == NODE_NAME && node->part != PART_NAME && str_equal(node->text, parts[1])) {
            node->text = role;
        }
    }
    return test;
}

// A sender of no kind has no partners: that rule only keeps their roles empty.
static void add_chatter_rule(Reader *reader, const Node *chatter, Str event, Str kind,
                             size_t characters, bool kindless) {
    Arena *arena = reader->arena;
    Span span = chatter->span;
    Node *rule = reader_rule(reader, event, span);
    if (!kindless) {
        node_add_name(arena, rule, PART_FROM, kind);
        // `from` scores a point, which must not lift this rule level with a script's.
        Node *pad = node_option(rule, OPTION_PAD);
        if (pad) {
            pad->number -= 0.5;
        }
    }
    for (size_t i = 1; i < characters; i++) {
        Node *role = node_append(arena, rule, NODE_ROLE, span);
        node_add_name(arena, role, PART_NAME, parts[i]);
        node_add_name(arena, role, PART_TYPE, kind);
        node_add(role, PART_TEST,
                 kindless ? node_new_bool(arena, false, span)
                          : partner_test(reader, parts[i], span));
        node_add_option(arena, role, OPTION_OPTIONAL);
    }
    reader_goto(reader, rule, node_name(chatter), span);
}

static void build_type(Reader *reader, Str event, const PassageList *barks) {
    Span span = barks->items[0]->span;
    Node *pick = node_new(reader->arena, NODE_PICK, span);
    size_t characters = 1;
    for (size_t i = 0; i < barks->count; i++) {
        size_t count = add_bark(reader, pick, barks->items[i]);
        characters = count > characters ? count : characters;
    }
    if (characters == 1) {
        node_add(reader_rule(reader, event, span), PART_BODY, pick);
        return;
    }
    Node *chatter = reader_bare_conversation(reader, event, span);
    node_add(chatter, PART_BODY, pick);
    StrList kinds = reader_kinds(reader, span);
    for (size_t i = 0; i < kinds.count; i++) {
        add_chatter_rule(reader, chatter, event, kinds.items[i], characters, false);
    }
    add_chatter_rule(reader, chatter, event, kinds.items[0], characters, true);
}

void barks_build(Tale *tale) {
    Reader *reader = tale->reader;
    Map types = {.arena = reader->arena};
    size_t kept = 0;
    for (size_t i = 0; i < tale->passages.count; i++) {
        Passage *passage = tale->passages.items[i];
        const char *type = json_string_value(json_object_get(passage->metadata, "type"));
        if (!type) {
            tale->passages.items[kept++] = passage;
        } else if (prose_trim(passage->text).length == 0) {
            reader_report(reader, &reader_malformed, passage->span, "this bark has no words");
        } else {
            MapEntry *entry =
                map_insert(&types, syntax_legal_name(reader->arena, str_from(type)), NULL);
            entry->value = entry->value ? entry->value : ARENA_NEW(reader->arena, PassageList);
            PassageList *barks = entry->value;
            LIST_PUSH(reader->arena, barks, passage);
        }
    }
    tale->passages.count = kept;
    for (size_t i = 0; i < types.count; i++) {
        build_type(reader, types.entries[i].key, types.entries[i].value);
    }
}
