// Turns a CharacterDialogue block into a conversation with a node for each of its own.
#include "readers/keyvalues/dialogue.h"

#include "readers/keyvalues/keyvalues.h"
#include "readers/valve_script.h"

static void warn_unknown(Reader *reader, const KeyValue *pair, const char *hint) {
    reader_report(reader, &reader_not_carried, pair->key.span, "`" STR_FMT "` is left out: %s",
                  STR_ARG(pair->key.text), hint);
}

static bool is_value(const KeyValue *pair, const char *key) {
    return valve_is(&pair->key, key) && !keyvalues_is_block(pair);
}

static bool is_block(const KeyValue *pair, const char *key) {
    return valve_is(&pair->key, key) && keyvalues_is_block(pair);
}

// NULL, after a warning, for a link to nowhere.
static const DialogueNode *find_node(Dialogue *dialogue, const ValveToken *name) {
    const DialogueNode *node = map_get(&dialogue->nodes, valve_lower(dialogue->arena, name->text));
    if (!node) {
        Diagnostic *added = reader_report(dialogue->reader, &reader_broken_link, name->span,
                                          "there is no node `" STR_FMT "`", STR_ARG(name->text));
        // Suggesting costs a pass over the nodes, so a flood of broken links goes without.
        Suggestion suggestion = {.wanted = name->text};
        for (size_t i = 0; i < dialogue->nodes.count && dialogue->reader->diagnostics->count < 100;
             i++) {
            suggestion_consider(&suggestion, dialogue->nodes.entries[i].key);
        }
        diagnostics_suggest(dialogue->reader->diagnostics, added, &suggestion);
    }
    return node;
}

static void add_jump(Dialogue *dialogue, Node *parent, NodeKind kind, const ValveToken *name) {
    const DialogueNode *node = find_node(dialogue, name);
    if (node) {
        Node *jump = node_append(dialogue->arena, parent, kind, name->span);
        node_add_name(dialogue->arena, jump, PART_TARGET, node->name);
    }
}

static void add_triggers(Dialogue *dialogue, Node *parent, const KeyValue *block) {
    for (size_t i = 0; i < block->children.count; i++) {
        const KeyValue *pair = block->children.items[i];
        if (keyvalues_is_block(pair)) {
            warn_unknown(dialogue->reader, pair, "a trigger is an entity, then its input");
        } else {
            valve_fire(dialogue->reader, parent, pair->key.text, pair->value.text, pair->key.span);
        }
    }
}

void dialogue_add_effects(Dialogue *dialogue, Node *parent, const KeyValue *event) {
    for (size_t i = 0; i < event->children.count; i++) {
        const KeyValue *pair = event->children.items[i];
        if (is_block(pair, "Trigger")) {
            add_triggers(dialogue, parent, pair);
        } else if (is_value(pair, "SetEntryNode")) {
            add_jump(dialogue, parent, NODE_START_AT, &pair->value);
        } else if (keyvalues_is_block(pair)) {
            warn_unknown(dialogue->reader, pair, "the only block that belongs here is `Trigger`");
        } else if (!valve_is(&event->key, "OnCompletion")) {
            warn_unknown(dialogue->reader, pair, "choices and `GoTo` belong in `OnCompletion`");
        }
    }
}

static void add_event(Dialogue *dialogue, Node *parent, const KeyValue *block, const char *key) {
    for (size_t i = 0; i < block->children.count; i++) {
        if (is_block(block->children.items[i], key)) {
            dialogue_add_effects(dialogue, parent, block->children.items[i]);
        }
    }
}

static void close_block(Arena *arena, Node *block) {
    if (!block->body) {
        node_append(arena, block, NODE_END, block->span);
    }
}

static void add_choice(Dialogue *dialogue, Node *parent, const DialogueNode *node,
                       const KeyValue *pair) {
    StrList names = {0};
    Str caption = dialogue_words(dialogue, &pair->value, &names);
    caption = caption.length > 0 ? caption : pair->key.text;
    Node *choice = reader_choice(dialogue->reader, parent, caption, pair->value.span);
    if (names.count > 0) {
        tokens_attach(dialogue->tokens, &names, choice, caption, node->name);
    }
    add_jump(dialogue, choice, NODE_GOTO, &pair->key);
    close_block(dialogue->arena, choice);
    reader_tally(dialogue->reader, "choices", 1);
}

static void add_ways_on(Dialogue *dialogue, Node *parent, const DialogueNode *node) {
    const KeyValue *jump = NULL;
    bool has_choices = false;
    for (size_t i = 0; i < node->block->children.count; i++) {
        const KeyValue *event = node->block->children.items[i];
        for (size_t j = 0; is_block(event, "OnCompletion") && j < event->children.count; j++) {
            const KeyValue *pair = event->children.items[j];
            if (is_value(pair, "GoTo") && jump) {
                warn_unknown(dialogue->reader, pair, "the node has one already");
            } else if (is_value(pair, "GoTo")) {
                jump = pair;
            } else if (!keyvalues_is_block(pair) && !valve_is(&pair->key, "SetEntryNode")) {
                add_choice(dialogue, parent, node, pair);
                has_choices = true;
            }
        }
    }
    if (jump && has_choices) {
        warn_unknown(dialogue->reader, jump, "the node's choices decide where to go");
    } else if (jump) {
        add_jump(dialogue, parent, NODE_GOTO, &jump->value);
    }
}

static bool belongs_in_node(const KeyValue *pair) {
    if (keyvalues_is_block(pair)) {
        return is_block(pair, "OnStart") || is_block(pair, "OnInterrupt") ||
               is_block(pair, "OnCompletion") || dialogue_key_number(pair, STR("OnTrigger")) > 0;
    }
    return is_value(pair, "Text") || is_value(pair, "Scene") || is_value(pair, "SetEntryNode") ||
           dialogue_key_number(pair, STR("Target")) > 0;
}

// `marker` is the fact that says which node is playing, if the conversation needs one.
static void add_node(Dialogue *dialogue, Node *conversation, const DialogueNode *node, Str marker) {
    Arena *arena = dialogue->arena;
    const KeyValue *block = node->block;
    Node *parent = node_append(arena, conversation, NODE_NODE, block->key.span);
    node_add_name(arena, parent, PART_NAME, node->name);
    valve_keep_comments(arena, parent, block->key.above);
    if (marker.length > 0) {
        Node *set = node_append(arena, parent, NODE_SET, parent->span);
        node_add_name(arena, set, PART_TARGET, marker);
        node_add(set, PART_VALUE, node_new_string(arena, node->name, parent->span));
    }
    for (size_t i = 0; i < block->children.count; i++) {
        const KeyValue *pair = block->children.items[i];
        if (is_value(pair, "SetEntryNode")) {
            add_jump(dialogue, parent, NODE_START_AT, &pair->value);
        } else if (!belongs_in_node(pair)) {
            warn_unknown(dialogue->reader, pair, "a node has no such key");
        }
    }
    add_event(dialogue, parent, block, "OnStart");
    dialogue_add_lines(dialogue, parent, node);
    add_event(dialogue, parent, block, "OnCompletion");
    add_ways_on(dialogue, parent, node);
    close_block(arena, parent);
}

// OnInterrupt is a node's, and `interrupted` a conversation's, so a fact tells the nodes apart.
// Returns that fact's name, or nothing if no node has anything to do.
static Str add_interruptions(Dialogue *dialogue, Node *conversation) {
    Arena *arena = dialogue->arena;
    Str marker = str_concat(arena, node_name(conversation), STR("_node"));
    while (reader_find(dialogue->reader, NODE_FACT, marker)) {
        marker = str_concat(arena, marker, STR("_"));
    }
    Node *hook = node_new(arena, NODE_INTERRUPTED, conversation->span);
    for (size_t i = 0; i < dialogue->nodes.count; i++) {
        const DialogueNode *node = dialogue->nodes.entries[i].value;
        Span span = node->block->key.span;
        Node *test = node_new(arena, NODE_IF, span);
        add_event(dialogue, test, node->block, "OnInterrupt");
        if (test->body) {
            node_add(test, PART_TEST,
                     node_new_binary(arena, OPERATOR_EQUAL, node_new_name(arena, marker, span),
                                     node_new_string(arena, node->name, span)));
            node_add(hook, PART_BODY, test);
        }
    }
    if (!hook->body) {
        return (Str){0};
    }
    node_add(conversation, PART_BODY, hook);
    node_add(reader_declare(dialogue->reader, NODE_FACT, marker, hook->span), PART_VALUE,
             node_new_string(arena, STR(""), hook->span));
    return marker;
}

static void list_nodes(Dialogue *dialogue, const KeyValue *block) {
    Reader *reader = dialogue->reader;
    Map names = {.arena = dialogue->arena};
    const KeyValue *settings[] = {keyvalues_find(block, "FullName"),
                                  keyvalues_find(block, "EntryNode")};
    for (size_t i = 0; i < block->children.count; i++) {
        const KeyValue *pair = block->children.items[i];
        if (!keyvalues_is_block(pair)) {
            if (pair != settings[0] && pair != settings[1]) {
                warn_unknown(reader, pair,
                             "beside one `FullName` and one `EntryNode`, all keys "
                             "here are nodes, with blocks");
            }
            continue;
        }
        MapEntry *entry =
            map_insert(&dialogue->nodes, valve_lower(dialogue->arena, pair->key.text), NULL);
        if (entry->value) {
            reader_report(reader, &reader_repeated_name, pair->key.span,
                          "there is a node `" STR_FMT "` already, so this one is left out",
                          STR_ARG(pair->key.text));
            continue;
        }
        DialogueNode *node = entry->value = ARENA_NEW(dialogue->arena, DialogueNode);
        node->block = pair;
        node->name =
            reader_unique(reader, &names, syntax_legal_name(reader->arena, pair->key.text));
    }
    reader_tally(reader, "nodes", dialogue->nodes.count);
}

static void add_entry(Dialogue *dialogue, Node *conversation, const KeyValue *block) {
    const KeyValue *entry = keyvalues_find(block, "EntryNode");
    const DialogueNode *node = entry ? find_node(dialogue, &entry->value) : NULL;
    if (!node && dialogue->nodes.count > 0) {
        node = dialogue->nodes.entries[0].value;
    }
    if (node) {
        reader_goto(dialogue->reader, conversation, node->name,
                    entry ? entry->value.span : block->key.span);
    }
    close_block(dialogue->arena, conversation);
}

static void read_dialogue(Reader *reader, Tokens *tokens, const KeyValue *block) {
    Arena *arena = reader->arena;
    Span span = block->key.span;
    Dialogue dialogue = {.reader = reader, .arena = arena, .tokens = tokens};
    dialogue.nodes = dialogue.scenes = (Map){.arena = arena};
    Str title = path_stem(span.source->path);
    const KeyValue *full_name = keyvalues_find(block, "FullName");
    StrList names = {0};
    Str shown = full_name && !keyvalues_is_block(full_name)
                    ? dialogue_words(&dialogue, &full_name->value, &names)
                    : (Str){0};
    dialogue.speaker = reader_speaker(reader, shown.length > 0 ? shown : title, span);
    reader_need_player(reader, span);

    Node *use = reader_rule(reader, STR("Use"), span);
    node_add_name(arena, use, PART_TO, dialogue.speaker);
    Node *conversation = reader_conversation(reader, title, span);
    reader_goto(reader, use, node_name(conversation), span);
    valve_keep_comments(arena, conversation, block->key.above);

    list_nodes(&dialogue, block);
    Str marker = add_interruptions(&dialogue, conversation);
    add_entry(&dialogue, conversation, block);
    for (size_t i = 0; i < dialogue.nodes.count; i++) {
        add_node(&dialogue, conversation, dialogue.nodes.entries[i].value, marker);
    }
}

void keyvalues_read(Reader *reader) {
    const KeyValue *file = keyvalues_parse(reader, reader->source);
    Tokens tokens = {0};
    for (size_t i = 0; i < file->children.count; i++) {
        const KeyValue *block = file->children.items[i];
        if (is_block(block, "lang")) {
            tokens_read_phrases(reader, block);
        } else if (is_block(block, "CharacterDialogue") || keyvalues_find(block, "EntryNode")) {
            tokens = tokens.reader ? tokens : tokens_find(reader);
            read_dialogue(reader, &tokens, block);
        } else {
            warn_unknown(reader, block, "it is neither a `CharacterDialogue` nor a `lang` block");
        }
    }
}
