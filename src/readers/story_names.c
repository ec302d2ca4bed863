// Knows what a story has declared, and declares the rest of what a foreign file uses.
#include "readers/story_names.h"

#include "base/unicode.h"

#include <stdio.h>

// Room for a name at the language's limit, its owner and its set.
enum { KEY_SIZE = 600 };

// Names clash only within a set.
static char name_set(NodeKind kind) {
    switch (kind) {
    case NODE_EVENT:
        return 'e';
    case NODE_COMMAND:
        return 'c';
    case NODE_QUERY:
        return 'q';
    case NODE_CONVERSATION:
    case NODE_TASK:
    case NODE_ACTION:
        return 't';
    case NODE_GOAL:
        return 'g';
    default:
        return 'v';
    }
}

static Str key_of(char storage[KEY_SIZE], NodeKind kind, Str name) {
    snprintf(storage, KEY_SIZE, "%c" STR_FMT, name_set(kind), STR_ARG(name));
    return str_from(storage);
}

static void put_first(Map *map, Str key, const Node *node) {
    if (!map_find(map, key)) {
        map_put(map, str_copy(map->arena, key), node);
    }
}

static void remember(Readers *story, const Node *declaration, Str name) {
    char storage[KEY_SIZE];
    put_first(&story->declarations, key_of(storage, declaration->kind, name), declaration);
    if (declaration->kind == NODE_CAST) {
        put_first(&story->speakers, unicode_fold_case(story->arena, name), declaration);
    }
}

static void remember_display_name(Readers *story, const Node *cast) {
    const Node *shown = node_part(cast, PART_VALUE);
    if (shown) {
        put_first(&story->speakers, unicode_fold_case(story->arena, shown->text), cast);
    }
}

// "health", "any.health" or "day.greeted". Only a board's facts keep their owner's name.
static void remember_fact(Readers *story, const Node *fact) {
    for (const Node *value = node_part(fact, PART_ITEM); value; value = node_next_part(value)) {
        remember(story, value, value->text);
    }
    const Node *owner = node_part(fact, PART_OWNER);
    if (!owner) {
        remember(story, fact, node_name(fact));
        return;
    }
    Str member = str_concat(story->arena, STR("."), node_name(fact));
    remember(story, fact, str_concat(story->arena, owner->text, member));
    char storage[KEY_SIZE];
    const Node *board = map_get(&story->declarations, key_of(storage, NODE_BOARD, owner->text));
    if (!board || board->kind != NODE_BOARD) {
        remember(story, fact, str_concat(story->arena, STR("any"), member));
    }
}

void readers_add_script(Readers *readers, const Node *script) {
    for (const Node *node = script->body; node; node = node->next) {
        const Node *event = node_part(node, PART_EVENT);
        if (node->kind == NODE_RULE && event && !node_option(node, OPTION_ALSO)) {
            map_put(&readers->answered, event->text, node);
        } else if (node->kind == NODE_FACT) {
            remember_fact(readers, node);
        } else if (node_name(node).length > 0) {
            remember(readers, node, node_name(node));
        }
        for (const Node *row = node->body; row; row = row->next) {
            if (row->kind == NODE_NODE) {
                put_first(&readers->script_nodes, node_name(row), row);
            }
        }
        if (node->kind == NODE_CAST) {
            remember_display_name(readers, node);
        }
        if (node->kind == NODE_KIND && node_name(node).length > 0) {
            LIST_PUSH(readers->arena, &readers->kinds, node_name(node));
        }
        if (node_option(node, OPTION_PLAYER)) {
            readers->script_has_player = true;
        }
    }
}

const Node *reader_find(const Reader *reader, NodeKind kind, Str name) {
    char storage[KEY_SIZE];
    const Node *found = map_get(&reader->story->declarations, key_of(storage, kind, name));
    if (!found && kind == NODE_CAST) {
        found = map_get(&reader->story->speakers, unicode_fold_case(reader->arena, name));
    }
    return found;
}

Str reader_find_script_node(Reader *reader, Str written) {
    const Node *node =
        map_get(&reader->story->script_nodes, syntax_legal_name(reader->arena, written));
    return node ? reader_node_path(reader, node->parent, node) : (Str){0};
}

// Each foreign file declares all it needs, even what an earlier one has, so that it can be
// converted alone. The binder keeps the first.
Node *reader_declare(Reader *reader, NodeKind kind, Str name, Span span) {
    char storage[KEY_SIZE];
    Str key = key_of(storage, kind, name);
    const Node *earlier = map_get(&reader->story->declarations, key);
    if (map_find(&reader->declared, key) || (earlier && !(earlier->flags & NODE_IMPLIED))) {
        return NULL;
    }
    Node *node = node_new(reader->arena, kind, span);
    node->flags |= NODE_IMPLIED;
    Str owner;
    Str member;
    bool owned = str_cut(name, '.', &owner, &member);
    if (owned) {
        node_add_name(reader->arena, node, PART_OWNER, owner);
    }
    node_add_name(reader->arena, node, PART_NAME, owned ? member : name);
    put_first(&reader->declared, key, node);
    remember(reader->story, node, name);
    return node;
}

// Declares here what an earlier foreign file implied.
static void repeat_cast(Reader *reader, const Node *cast) {
    Node *again = reader_declare(reader, NODE_CAST, node_name(cast), cast->span);
    for (const Node *part = cast->parts; again && part; part = part->next) {
        if (part->part != PART_NAME) {
            node_add(again, part->part, node_copy(reader->arena, part));
        }
    }
    if (again) {
        again->flags = cast->flags;
    }
}

Str reader_find_speaker(Reader *reader, Str written) {
    Str folded = unicode_fold_case(reader->arena, written);
    const Node *cast = map_get(&reader->story->speakers, folded);
    if (!cast) {
        cast = map_get(&reader->story->speakers, syntax_legal_name(reader->arena, folded));
    }
    if (!cast) {
        return str_is(folded, "narrator") ? STR("Narrator") : (Str){0};
    }
    repeat_cast(reader, cast);
    return node_name(cast);
}

Str reader_speaker(Reader *reader, Str written, Span span) {
    Str name = reader_find_speaker(reader, written);
    if (name.length > 0) {
        return name;
    }
    written = unicode_normalize(reader->arena, written);
    name = syntax_legal_name(reader->arena, written);
    while (reader_find(reader, NODE_CAST, name)) {
        name = str_concat(reader->arena, name, STR("_"));
    }
    Node *cast = reader_declare(reader, NODE_CAST, name, span);
    if (!str_equal(name, written)) {
        node_add(cast, PART_VALUE, node_new_string(reader->arena, written, span));
        remember_display_name(reader->story, cast);
    }
    return name;
}

StrList reader_kinds(Reader *reader, Span span) {
    StrList kinds = reader->story->kinds;
    if (kinds.count == 0) {
        reader_declare(reader, NODE_KIND, STR("Character"), span);
        LIST_PUSH(reader->arena, &kinds, STR("Character"));
    }
    return kinds;
}

static void add_player_option(Reader *reader, Node *cast) {
    if (cast && cast->kind == NODE_CAST && (cast->flags & NODE_IMPLIED) &&
        !node_option(cast, OPTION_PLAYER)) {
        node_add_option(reader->arena, cast, OPTION_PLAYER);
    }
}

void reader_make_player(Reader *reader, Str name) {
    char storage[KEY_SIZE];
    Str key = key_of(storage, NODE_CAST, name);
    if (!reader->story->script_has_player) {
        add_player_option(reader, map_get(&reader->story->declarations, key));
        add_player_option(reader, map_get(&reader->declared, key));
    }
}

void reader_need_player(Reader *reader, Span span) {
    if (reader->story->script_has_player) {
        return;
    }
    for (size_t i = 0; i < reader->declared.count; i++) {
        if (node_option(reader->declared.entries[i].value, OPTION_PLAYER)) {
            return;
        }
    }
    Str name = reader_speaker(reader, STR("Player"), span);
    // A script's own `Player` that is no player cannot be made one from here.
    while (!(reader_find(reader, NODE_CAST, name)->flags & NODE_IMPLIED)) {
        name = reader_speaker(reader, str_concat(reader->arena, name, STR("_")), span);
    }
    reader_make_player(reader, name);
    char storage[KEY_SIZE];
    Node *cast = map_get(&reader->declared, key_of(storage, NODE_CAST, name));
    cast->flags |= NODE_SPARE_PLAYER;
}

void story_names_gather(Reader *reader) {
    Node *file = reader->file;
    Node *rest = file->body;
    file->body = NULL;
    for (int kind = NODE_CAST; kind <= NODE_GOAL; kind++) {
        for (size_t i = 0; i < reader->declared.count; i++) {
            Node *declaration = reader->declared.entries[i].value;
            if (declaration->kind == kind) {
                node_add(file, PART_BODY, declaration);
            }
        }
    }
    while (rest) {
        Node *node = rest;
        rest = rest->next;
        node->next = node->previous = node->parent = NULL;
        node_add(file, PART_BODY, node);
    }
}

Str reader_unique(Reader *reader, Map *taken, Str name) {
    bool added;
    Str key = unicode_fold_case(reader->arena, name);
    Str unique = name;
    map_insert(taken, key, &added);
    // The entry counts the suffixes given out, so a thousand twins cost no more than two.
    while (!added) {
        unsigned suffix = (unsigned)++map_find(taken, key)->number + 1;
        unique = str_format(reader->arena, STR_FMT "_%u", STR_ARG(name), suffix);
        map_insert(taken, unicode_fold_case(reader->arena, unique), &added);
    }
    return unique;
}

Str reader_unique_id(Reader *reader, Str text) {
    return reader_unique(reader, &reader->story->ids, syntax_legal_id(reader->arena, text));
}
