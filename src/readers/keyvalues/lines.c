// Turns a node's `Text` and `Scene` into lines, and its numbered triggers into their cues.
#include "readers/keyvalues/dialogue.h"
#include "readers/keyvalues/scene.h"
#include "readers/valve_script.h"
#include "script/bounds.h"

int dialogue_key_number(const KeyValue *pair, Str prefix) {
    Str key = pair->key.text;
    int64_t number;
    bool fits = str_equal_ignoring_case(str_slice(key, 0, prefix.length), prefix) &&
                str_to_int(str_skip(key, prefix.length), &number) && number >= 1 &&
                number <= DIALOGUE_TRIGGER_LIMIT;
    return fits ? (int)number : 0;
}

Str dialogue_words(Dialogue *dialogue, const ValveToken *value, StrList *names) {
    Str text = str_trim(value->text);
    Str name = text;
    if (!str_take_prefix(&name, STR("#")) || name.length == 0 || str_contains(name, STR(" "))) {
        return text;
    }
    LIST_PUSH(dialogue->arena, names, name);
    if (!tokens_text(dialogue->tokens, names, &text) && dialogue->tokens->files.count > 0) {
        reader_report(dialogue->reader, &reader_broken_link, value->span,
                      "no token file in the story's language has `" STR_FMT "`", STR_ARG(name));
    }
    return text;
}

// An empty scene if the file is not there.
static const Scene *load_scene(Dialogue *dialogue, Str path) {
    Reader *reader = dialogue->reader;
    Scene *scene = map_get(&dialogue->scenes, path);
    if (scene) {
        return scene;
    }
    scene = ARENA_NEW(dialogue->arena, Scene);
    map_put(&dialogue->scenes, path, scene);
    const char *folders[] = {valve_game_folder(reader), reader->root,
                             path_folder(dialogue->arena, reader->source->path)};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const Source *source = reader_side_file(reader, folders[i], path);
        if (source) {
            *scene = scene_parse(reader, source);
            break;
        }
    }
    return scene;
}

// A scene's caption, else its path.
static Str caption_of(Dialogue *dialogue, Str path, StrList *names) {
    const Scene *scene = load_scene(dialogue, path);
    for (size_t i = 0; i < scene->speeches.count && i < SCRIPT_MAX_CUES; i++) {
        StrList one = {&scene->speeches.items[i].name, 1, 1};
        Str text;
        if (tokens_text(dialogue->tokens, &one, &text) && text.length > 0) {
            LIST_PUSH(dialogue->arena, names, one.items[0]);
        }
    }
    Str text = path;
    tokens_text(dialogue->tokens, names, &text);
    return text;
}

// Either of `text` and `scene` may be NULL. Returns NULL if there is nothing to say.
static Node *add_line(Dialogue *dialogue, Node *parent, const DialogueNode *node,
                      const ValveToken *text, const ValveToken *scene) {
    StrList names = {0};
    Str words = text ? dialogue_words(dialogue, text, &names) : (Str){0};
    Span span = text ? text->span : (Span){0};
    if (words.length == 0 && scene) {
        names.count = 0;
        words = caption_of(dialogue, str_trim(scene->text), &names);
        span = scene->span;
    }
    if (words.length == 0) {
        return NULL;
    }
    Node *line = node_append_line(dialogue->arena, parent, dialogue->speaker, words, span);
    if (scene) {
        valve_tag_path(dialogue->reader, line, STR("scene"), str_trim(scene->text));
    }
    if (names.count > 0) {
        tokens_attach(dialogue->tokens, &names, line, words, node->name);
    }
    reader_tally(dialogue->reader, "lines", 1);
    return line;
}

static void add_targets(Dialogue *dialogue, Node *line, const KeyValue *block) {
    for (size_t i = 0; i < block->children.count; i++) {
        const KeyValue *pair = block->children.items[i];
        if (dialogue_key_number(pair, STR("Target")) > 0 && !keyvalues_is_block(pair)) {
            reader_tag(dialogue->reader, line, valve_lower(dialogue->arena, pair->key.text),
                       pair->value.text);
        }
    }
}

// Returns the statements of every OnTriggerN, as the body of a cue; NULL if there are none.
static Node *make_cue(Dialogue *dialogue, const KeyValue *block, int number) {
    Node *cue = NULL;
    for (size_t i = 0; i < block->children.count; i++) {
        const KeyValue *pair = block->children.items[i];
        if (dialogue_key_number(pair, STR("OnTrigger")) == number) {
            cue = cue ? cue : node_new(dialogue->arena, NODE_CUE, pair->key.span);
            dialogue_add_effects(dialogue, cue, pair);
        }
    }
    return cue && cue->body ? cue : NULL;
}

static void add_cues(Dialogue *dialogue, Node *line, const KeyValue *block, const Scene *scene) {
    Node *cues[DIALOGUE_TRIGGER_LIMIT + 1] = {0};
    bool is_timed[DIALOGUE_TRIGGER_LIMIT + 1] = {0};
    for (int number = 1; number <= DIALOGUE_TRIGGER_LIMIT; number++) {
        cues[number] = make_cue(dialogue, block, number);
    }
    size_t room = SCRIPT_MAX_CUES - DIALOGUE_TRIGGER_LIMIT;
    for (size_t i = 0; scene && i < scene->triggers.count; i++) {
        const SceneEvent *trigger = &scene->triggers.items[i];
        double named = valve_number(trigger->name);
        int number = named >= 1 && named <= DIALOGUE_TRIGGER_LIMIT ? (int)named : 0;
        if (cues[number] && room-- == 0) {
            reader_report(dialogue->reader, &reader_not_carried, trigger->span,
                          "one line has no room for this trigger and those after it");
            break;
        }
        if (cues[number]) {
            Node *cue = node_add(line, PART_BODY, node_copy(dialogue->arena, cues[number]));
            cue->number = trigger->time > 0 ? trigger->time : 0;
            is_timed[number] = true;
        }
    }
    for (int number = 1; number <= DIALOGUE_TRIGGER_LIMIT; number++) {
        if (cues[number] && !is_timed[number]) {
            cues[number]->form = CUE_NAMED;
            cues[number]->text = str_format(dialogue->arena, "%d", number);
            node_add(line, PART_BODY, cues[number]);
        }
    }
}

// The next value with that key from `*index` on, or NULL.
static const ValveToken *next_value(const KeyValue *block, const char *key, size_t *index) {
    while (*index < block->children.count) {
        const KeyValue *pair = block->children.items[(*index)++];
        if (valve_is(&pair->key, key) && !keyvalues_is_block(pair) && pair->value.text.length > 0) {
            return &pair->value;
        }
    }
    return NULL;
}

// With no line to wait for, the triggers fire at once.
static void add_uncued(Dialogue *dialogue, Node *parent, const KeyValue *block) {
    for (size_t i = 0; i < block->children.count; i++) {
        const KeyValue *pair = block->children.items[i];
        if (dialogue_key_number(pair, STR("OnTrigger")) > 0) {
            dialogue_add_effects(dialogue, parent, pair);
        } else if (dialogue_key_number(pair, STR("Target")) > 0) {
            reader_report(dialogue->reader, &reader_not_carried, pair->key.span,
                          "this node has no `Scene` or `Text` to carry its target");
        }
    }
}

void dialogue_add_lines(Dialogue *dialogue, Node *parent, const DialogueNode *node) {
    size_t text_index = 0;
    size_t scene_index = 0;
    bool has_spoken = false;
    for (;;) {
        const ValveToken *text = next_value(node->block, "Text", &text_index);
        const ValveToken *scene = next_value(node->block, "Scene", &scene_index);
        if (!text && !scene) {
            break;
        }
        Node *line = add_line(dialogue, parent, node, text, scene);
        if (line && !has_spoken) {
            add_targets(dialogue, line, node->block);
            add_cues(dialogue, line, node->block,
                     scene ? load_scene(dialogue, str_trim(scene->text)) : NULL);
            has_spoken = true;
        }
    }
    if (!has_spoken) {
        add_uncued(dialogue, parent, node->block);
    }
}
