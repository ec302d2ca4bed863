// Works out which voices may speak each line, which for `sender` depends on the rules that lead to
// it.
#include "lines/context.h"

typedef struct Casting {
    Arena *arena; // the table's
    Arena *scratch;
    const Story *story;
    IntMap callers; // from a declaration or an event to the NodeList of statements that lead to it
    IntMap by_symbol;   // from an entity or a kind to its StrList
    IntMap by_place[2]; // from a rule, conversation or the like to its sender's and target's
    StrList *anyone;
    StrList *players;
    StrList *actors; // those who have a goal, and so may be `self` in a task
} Casting;

static const StrList no_voices;
static const NodeList no_reuses;

static void add_voice(Arena *arena, StrList *voices, Str voice) {
    for (size_t i = 0; i < voices->count; i++) {
        if (str_equal(voices->items[i], voice)) {
            return;
        }
    }
    LIST_PUSH(arena, voices, voice);
}

static void add_voices(Arena *arena, StrList *voices, const StrList *more) {
    for (size_t i = 0; i < more->count; i++) {
        add_voice(arena, voices, more->items[i]);
    }
}

// A kind that only groups other kinds, casts or things needs no recordings of its own.
static bool kind_speaks(const Story *story, const Symbol *kind) {
    const SymbolSort sorts[] = {SYMBOL_KIND, SYMBOL_ENTITY};
    for (size_t i = 0; i < COUNT_OF(sorts); i++) {
        const SymbolList *symbols = &story->symbols[sorts[i]];
        for (size_t j = 0; j < symbols->count; j++) {
            if (symbols->items[j]->owner == kind) {
                return node_option(kind->declaration, OPTION_VOICE) != NULL;
            }
        }
    }
    return true;
}

// The voices within a kind, or if it is NULL within the story, that have all of `flags`.
static StrList *gather(const Casting *casting, const Symbol *kind, unsigned flags) {
    StrList *voices = ARENA_NEW(casting->arena, StrList);
    const SymbolSort sorts[] = {SYMBOL_ENTITY, SYMBOL_KIND};
    for (size_t i = 0; i < COUNT_OF(sorts); i++) {
        const SymbolList *symbols = &casting->story->symbols[sorts[i]];
        for (size_t j = 0; j < symbols->count; j++) {
            const Symbol *symbol = symbols->items[j];
            if (symbol->declaration && (symbol->flags & flags) == flags &&
                (!kind || story_is_within(symbol, kind)) &&
                (sorts[i] == SYMBOL_KIND ? kind_speaks(casting->story, symbol)
                                         : symbol->flags & SYMBOL_SPEAKS)) {
                add_voice(casting->arena, voices, symbol->voice);
            }
        }
    }
    return voices;
}

// Of the entity or kind that a name stands for; anyone's if it is neither.
static const StrList *voices_of(Casting *casting, const Symbol *symbol) {
    if (!symbol || (symbol->sort != SYMBOL_ENTITY && symbol->sort != SYMBOL_KIND)) {
        return casting->anyone;
    }
    StrList *voices = int_map_get(&casting->by_symbol, (uintptr_t)symbol);
    if (!voices && symbol->sort == SYMBOL_KIND) {
        voices = gather(casting, symbol, 0);
    } else if (!voices) {
        voices = ARENA_NEW(casting->arena, StrList);
        add_voice(casting->arena, voices, symbol->voice);
    }
    int_map_put(&casting->by_symbol, (uintptr_t)symbol, voices);
    return voices;
}

static const Symbol *symbol_of(const Node *node, Part part) {
    const Node *name = node_part(node, part);
    return name ? name->symbol : NULL;
}

static bool is_builtin(const Symbol *symbol, Builtin builtin) {
    return symbol && symbol->sort == SYMBOL_BUILTIN && symbol->index == builtin;
}

// What a row's own test, such as `sender is Robot`, says its sender or target is; or NULL.
static const Symbol *tested(const Casting *casting, const Node *row, Builtin who) {
    NodeList terms = {0};
    if (node_part(row, PART_TEST)) {
        story_terms(casting->scratch, node_part(row, PART_TEST), &terms);
    }
    for (size_t i = 0; i < terms.count; i++) {
        const Node *term = terms.items[i];
        bool equal = term->kind == NODE_BINARY && term->form == OPERATOR_EQUAL;
        const Symbol *other = symbol_of(term, equal ? PART_RIGHT : PART_TYPE);
        if (is_builtin(symbol_of(term, PART_LEFT), who) && other && other->sort <= SYMBOL_KIND) {
            return other;
        }
    }
    return NULL;
}

// The same for a rule, which may also say it by `from` or `to`.
static const Symbol *narrowed(const Casting *casting, const Node *rule, Builtin who) {
    const Symbol *known = tested(casting, rule, who);
    return known ? known : symbol_of(rule, who == BUILTIN_SENDER ? PART_FROM : PART_TO);
}

// The nearest node around a statement that gives it a sender, or passes its callers' on.
static const Node *place_of(const Node *node) {
    while (node->parent->kind != NODE_FILE &&
           !(node->kind == NODE_REACTION || node->kind == NODE_STORY)) {
        node = node->parent;
    }
    return node;
}

// Adds the voices that `who` may have in a place, searching back through all that leads there.
static void trace(Casting *casting, const Node *start, Builtin who, StrList *voices) {
    IntMap places = {.arena = casting->scratch};
    int_map_put(&places, (uintptr_t)start, start);
    for (size_t i = 0; i < places.count; i++) {
        const Node *place = places.entries[i].value;
        const Symbol *event = symbol_of(place, PART_EVENT);
        const Symbol *known = narrowed(casting, place, who);
        const NodeList *callers =
            int_map_get(&casting->callers, event ? (uintptr_t)event : (uintptr_t)place);
        if (known || !callers || (event && !(event->flags & SYMBOL_UNDECLARED))) {
            add_voices(casting->arena, voices, voices_of(casting, known));
            continue;
        }
        for (size_t j = 0; j < callers->count; j++) {
            const Node *caller = callers->items[j];
            const Node *given = node_part(caller, who == BUILTIN_SENDER ? PART_FROM : PART_TO);
            bool from_any =
                who == BUILTIN_SENDER && caller->kind == NODE_RAISE && caller->form != RAISE_PLAIN;
            if (given || from_any) {
                add_voices(casting->arena, voices,
                           voices_of(casting, given ? given->symbol : NULL));
            } else {
                int_map_put(&places, (uintptr_t)place_of(caller), place_of(caller));
            }
        }
    }
}

static const StrList *traced_voices(Casting *casting, const Node *node, Builtin who) {
    IntMap *known = &casting->by_place[who == BUILTIN_TARGET];
    const Node *place = place_of(node);
    for (const Node *row = node; row != place; row = row->parent) {
        bool is_guard = row == node || row->kind == NODE_GROUP;
        const Symbol *guarded = is_guard ? tested(casting, row, who) : NULL;
        if (guarded) {
            return voices_of(casting, guarded);
        }
    }
    StrList *voices = int_map_get(known, (uintptr_t)place);
    if (!voices) {
        voices = ARENA_NEW(casting->arena, StrList);
        trace(casting, place, who, voices);
        int_map_put(known, (uintptr_t)place, voices);
    }
    return voices;
}

// A role has the kind that its own rule gives it; in a conversation, the kinds that any rule does.
static const StrList *role_voices(Casting *casting, const Node *node, const Symbol *role) {
    for (const Node *row = place_of(node)->body; row && row->kind <= NODE_CAPTION;
         row = row->next) {
        if (row->kind == NODE_ROLE && str_equal(node_name(row), role->name)) {
            return voices_of(casting, symbol_of(row, PART_TYPE));
        }
    }
    StrList *voices = int_map_get(&casting->by_symbol, (uintptr_t)role);
    return voices ? voices : casting->anyone;
}

// The voices that `speaker` may have where `node` stands.
static const StrList *voices_at(Casting *casting, const Node *node, const Symbol *speaker) {
    if (is_builtin(speaker, BUILTIN_SENDER) || is_builtin(speaker, BUILTIN_TARGET)) {
        return traced_voices(casting, node, (Builtin)speaker->index);
    }
    if (is_builtin(speaker, BUILTIN_SELF)) {
        const Node *goal = node_enclosing(node, NODE_GOAL);
        return goal ? voices_of(casting, symbol_of(goal, PART_OWNER)) : casting->actors;
    }
    return speaker->sort == SYMBOL_ROLE ? role_voices(casting, node, speaker)
                                        : voices_of(casting, speaker);
}

static void *entry_for(IntMap *map, Arena *arena, const void *key, size_t size) {
    IntMapEntry *entry = int_map_insert(map, (uintptr_t)key, NULL);
    if (!entry->value) {
        entry->value = arena_allocate(arena, 1, size);
    }
    return entry->value;
}

static void note_row(Casting *casting, IntMap *reuses, Node *row) {
    const Symbol *event = symbol_of(row, PART_EVENT);
    const Node *target = row->symbol ? row->symbol->declaration : NULL;
    NodeList *list = NULL;
    if ((row->kind == NODE_RAISE || row->kind == NODE_OFFER) && event) {
        list = entry_for(&casting->callers, casting->scratch, event, sizeof *list);
    } else if ((row->kind == NODE_GOTO || row->kind == NODE_CALL) && target) {
        list = entry_for(&casting->callers, casting->scratch, place_of(target), sizeof *list);
    } else if (row->kind == NODE_REUSE && target) {
        list = entry_for(reuses, casting->arena, target, sizeof *list);
    } else if (row->kind == NODE_GOAL) {
        add_voices(casting->arena, casting->actors, voices_of(casting, symbol_of(row, PART_OWNER)));
    } else if (row->kind == NODE_ROLE && row->symbol) {
        const StrList *more = voices_of(casting, symbol_of(row, PART_TYPE));
        add_voices(casting->arena,
                   entry_for(&casting->by_symbol, casting->arena, row->symbol, sizeof *more), more);
    }
    if (list) {
        LIST_PUSH(row->kind == NODE_REUSE ? casting->arena : casting->scratch, list, row);
    }
}

static const StrList *line_voices(Casting *casting, const Line *line) {
    const Piece *piece = line->piece;
    if (piece->kind == PIECE_CHOICE && node_option(piece->node, OPTION_SAY)) {
        return casting->players;
    }
    if (piece->kind != PIECE_LINE || !piece->speaker) {
        return &no_voices;
    }
    const StrList *own = voices_at(casting, piece->node, piece->speaker);
    if (line->reuses->count == 0) {
        return own;
    }
    StrList *all = ARENA_NEW(casting->arena, StrList);
    add_voices(casting->arena, all, own);
    for (size_t i = 0; i < line->reuses->count; i++) {
        add_voices(casting->arena, all, voices_at(casting, line->reuses->items[i], piece->speaker));
    }
    return all;
}

// Who says a choice: the player by name, if the story has just one.
static Str player_name(const Story *story) {
    const SymbolList *entities = &story->symbols[SYMBOL_ENTITY];
    Str name = STR("player");
    size_t players = 0;
    for (size_t i = 0; i < entities->count; i++) {
        if (entities->items[i]->flags & SYMBOL_PLAYER) {
            name = ++players == 1 ? entities->items[i]->name : STR("player");
        }
    }
    return name;
}

void lines_find_voices(LineTable *table) {
    Arena *scratch = arena_create();
    const IntMap empty = {.arena = scratch};
    IntMap reuses = empty;
    Casting casting = {.arena = table->arena,
                       .scratch = scratch,
                       .story = table->story,
                       .callers = empty,
                       .by_symbol = empty,
                       .by_place = {empty, empty},
                       .actors = ARENA_NEW(table->arena, StrList)};
    Str player = player_name(table->story);
    casting.anyone = gather(&casting, NULL, 0);
    casting.players = gather(&casting, NULL, SYMBOL_PLAYER);
    for (size_t i = 0; i < table->story->files.count; i++) {
        Node *file = table->story->files.items[i];
        for (Node *row = file; row; row = node_walk_rows(row, file)) {
            note_row(&casting, &reuses, row);
        }
    }
    for (size_t i = 0; i < table->count; i++) {
        Line *line = &table->lines[i];
        const NodeList *found = int_map_get(&reuses, (uintptr_t)line->piece->node);
        line->reuses = found ? found : &no_reuses;
        line->voices = line_voices(&casting, line);
        if (line->speaker.length == 0 && line->voices->count > 0) {
            line->speaker = player;
        }
    }
    arena_destroy(scratch);
}
