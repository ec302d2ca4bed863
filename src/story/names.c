// The story's symbols: making them, and finding them by name.
#include "story/binder.h"

#include "base/unicode.h"
#include "script/words.h"

// Renames multiply, a node's by its conversation's; real stories have a handful.
enum { MOST_FORMER_NAMES = 256 };

// SPACE_COUNT for the sorts that are found through their owner.
static Space space_of(SymbolSort sort) {
    switch (sort) {
    case SYMBOL_ENTITY:
    case SYMBOL_KIND:
    case SYMBOL_BOARD:
    case SYMBOL_FACT:
    case SYMBOL_DEFINE:
    case SYMBOL_PHRASE:
        return SPACE_VALUES;
    case SYMBOL_ENTITY_FACT:
        return SPACE_ENTITY_FACTS;
    case SYMBOL_EVENT:
        return SPACE_EVENTS;
    case SYMBOL_COMMAND:
        return SPACE_COMMANDS;
    case SYMBOL_QUERY:
        return SPACE_QUERIES;
    case SYMBOL_CONVERSATION:
    case SYMBOL_ACTION:
    case SYMBOL_TASK:
        return SPACE_ROUTINES;
    case SYMBOL_GOAL:
        return SPACE_GOALS;
    case SYMBOL_ROLE:
        return SPACE_ROLES;
    case SYMBOL_BUILTIN:
        return SPACE_BUILTINS;
    default:
        return SPACE_COUNT;
    }
}

static bool is_folded(Str text) {
    for (size_t i = 0; i < text.length; i++) {
        unsigned char c = (unsigned char)text.data[i];
        if (c >= 0x80 || (c >= 'A' && c <= 'Z')) {
            return false;
        }
    }
    return true;
}

Str names_fold(Arena *arena, Str text) {
    return is_folded(text) ? text : unicode_fold_case(arena, text);
}

// A bound story may be shared between threads, so this cannot use its arena.
void *names_find_folded(const Map *map, Str text) {
    char lower[SCRIPT_MAX_NAME_BYTES];
    size_t length = 0;
    for (; length < text.length && length < sizeof lower && !(text.data[length] & 0x80); length++) {
        char c = text.data[length];
        lower[length] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
    }
    if (length == text.length) {
        return map_get(map, (Str){lower, length});
    }
    Arena *scratch = arena_create();
    void *found = map_get(map, unicode_fold_case(scratch, text));
    arena_destroy(scratch);
    return found;
}

// A task's parameters and its reactions may share a name, so reactions have keys of their own.
static uint64_t member_key(const Symbol *owner, Str name, bool is_reaction) {
    uint64_t place = ((uint64_t)owner->index * SYMBOL_SORT_COUNT + owner->sort) * 2 + is_reaction;
    return str_hash(name) + place * 0x9E3779B97F4A7C15U;
}

static Symbol *find_member(const Story *story, const Symbol *owner, Str name, bool is_reaction) {
    for (uint64_t key = member_key(owner, name, is_reaction);; key++) {
        Symbol *found = int_map_get(&story->index->members, key);
        if (!found || (found->owner == owner && str_equal(found->name, name))) {
            return found;
        }
    }
}

Symbol *names_find_member(const Story *story, const Symbol *owner, Str name) {
    return owner ? find_member(story, owner, name, false) : NULL;
}

Symbol *names_find(const Story *story, Space space, Str name) {
    return map_get(&story->index->spaces[space], name);
}

Symbol *names_find_entity(const Story *story, Str name) {
    return names_find_folded(&story->index->entities, name);
}

static Str qualified(Arena *arena, Str owner, Str name) {
    return str_join(arena, (Str[]){owner, name}, 2, STR("."));
}

static void add_member(Binder *binder, Symbol *symbol) {
    IntMap *members = &binder->story->index->members;
    Symbol *owner = symbol->owner;
    uint64_t key = member_key(owner, symbol->name, symbol->sort == SYMBOL_REACTION);
    while (int_map_get(members, key)) {
        key++;
    }
    int_map_put(members, key, symbol);
    symbol->full_name = qualified(binder->arena, owner->full_name, symbol->name);
    if (symbol->sort != SYMBOL_REACTION) {
        symbol->position = (uint32_t)owner->members.count;
        LIST_PUSH(binder->arena, &owner->members, symbol);
    }
}

Symbol *names_add(Binder *binder, SymbolSort sort, Str name, Symbol *owner, Node *declaration) {
    Story *story = binder->story;
    Symbol *symbol = ARENA_NEW(binder->arena, Symbol);
    *symbol = (Symbol){.sort = sort,
                       .index = (uint32_t)story->symbols[sort].count,
                       .name = name,
                       .full_name = name,
                       .declaration = declaration,
                       .owner = owner};
    LIST_PUSH(binder->arena, &story->symbols[sort], symbol);
    if (owner) {
        add_member(binder, symbol);
    } else if (space_of(sort) != SPACE_COUNT) {
        map_put(&story->index->spaces[space_of(sort)], name, symbol);
    }
    if (sort == SYMBOL_ENTITY) {
        map_put(&story->index->entities, names_fold(binder->arena, name), symbol);
    }
    return symbol;
}

static void add_former_name(Binder *binder, Symbol *symbol, Str name) {
    bool known = str_equal(name, symbol->full_name) || symbol->former.count >= MOST_FORMER_NAMES;
    for (size_t i = 0; i < symbol->former.count && !known; i++) {
        known = str_equal(name, symbol->former.items[i]);
    }
    if (!known) {
        LIST_PUSH(binder->arena, &symbol->former, name);
        binder->story->index->has_former_names = true;
    }
}

static void add_former_member(Binder *binder, Symbol *symbol, Str name) {
    const Symbol *owner = symbol->owner;
    for (size_t i = 0; i <= owner->former.count; i++) {
        Str owner_name = i == 0 ? owner->full_name : owner->former.items[i - 1];
        add_former_name(binder, symbol, qualified(binder->arena, owner_name, name));
    }
}

void names_add_former(Binder *binder, Symbol *symbol, const Node *declaration) {
    bool is_member = symbol->owner && symbol->full_name.length > symbol->name.length;
    if (is_member && symbol->owner->former.count > 0) {
        add_former_member(binder, symbol, symbol->name);
    }
    for (Node *was = node_part(declaration, PART_OPTION); was; was = node_next_part(was)) {
        if (was->form != OPTION_WAS) {
            continue;
        }
        size_t dot = str_find_last_char(was->text, '.');
        if (is_member && dot == STR_NOT_FOUND) {
            add_former_member(binder, symbol, was->text);
        }
        if (symbol->sort == SYMBOL_ENTITY_FACT && dot != STR_NOT_FOUND) {
            add_former_name(binder, symbol, str_skip(was->text, dot + 1));
        } else if (!is_member || dot != STR_NOT_FOUND || symbol->sort == SYMBOL_FACT) {
            // A fact may have moved onto its board from among the globals.
            add_former_name(binder, symbol, was->text);
        }
    }
}

void names_report_duplicate(Binder *binder, const Node *name, const Symbol *first) {
    const char *noun = story_sort_word(first->sort);
    Diagnostic *error =
        binder_report(binder, &binder_duplicate_name, name, "rename or remove one of them",
                      "there is already %s %s named `" STR_FMT "`", suggest_article(noun), noun,
                      STR_ARG(first->name));
    if (first->declaration) {
        diagnostics_set_related(binder->diagnostics, error, first->declaration->span,
                                "the other is here");
    } else {
        diagnostics_set_fix(binder->diagnostics, error, "it is built in; choose another name");
    }
}

// Whether the name will stand alone in expressions, where some words have a meaning already.
static bool stands_alone(SymbolSort sort, const Symbol *owner) {
    if (sort == SYMBOL_PARAMETER) {
        return owner->sort != SYMBOL_COMMAND && owner->sort != SYMBOL_QUERY;
    }
    return sort == SYMBOL_ROLE || (!owner && space_of(sort) == SPACE_VALUES);
}

static Symbol *find_rival(const Story *story, SymbolSort sort, Str name, const Symbol *owner) {
    if (owner) {
        return find_member(story, owner, name, sort == SYMBOL_REACTION);
    }
    Symbol *rival = names_find(story, space_of(sort), name);
    if (!rival && sort == SYMBOL_ENTITY) {
        return names_find_entity(story, name);
    }
    if (!rival && sort == SYMBOL_ROLE) {
        return names_find(story, SPACE_VALUES, name);
    }
    Symbol *builtin = names_find(story, SPACE_BUILTINS, name);
    bool hides_builtin = sort == SYMBOL_QUERY
                             ? builtin && builtin->index >= BUILTIN_PRESENT
                             : sort == SYMBOL_ENTITY_FACT && str_is(name, "silence");
    return hides_builtin ? builtin : rival;
}

Symbol *names_declare(Binder *binder, SymbolSort sort, Node *node, Symbol *owner) {
    Node *name = node_part(node, PART_NAME);
    if (!name) {
        return NULL;
    }
    if ((stands_alone(sort, owner) && words_is_reserved(name->text)) ||
        (sort == SYMBOL_BOARD && str_is(name->text, "world"))) {
        binder_report(binder, &binder_duplicate_name, name, "choose another name",
                      "`" STR_FMT "` would be read as %s", STR_ARG(name->text),
                      (unsigned char)name->text.data[0] <= '9' ? "a number"
                                                               : "a word of the language");
        return NULL;
    }
    Symbol *rival = find_rival(binder->story, sort, name->text, owner);
    if (rival && !(node->flags & NODE_IMPLIED)) {
        names_report_duplicate(binder, name, rival);
        return NULL;
    }
    Symbol *symbol = rival ? rival : names_add(binder, sort, name->text, owner, node);
    node->symbol = name->symbol = symbol;
    if (rival) {
        return NULL;
    }
    names_add_former(binder, symbol, node);
    return symbol;
}

Symbol *story_find(const Story *story, SymbolSort sort, Str full_name) {
    Str owner;
    Str name;
    Symbol *found = NULL;
    bool is_member = str_cut(full_name, '.', &owner, &name);
    if (is_member && (sort == SYMBOL_FACT || sort == SYMBOL_NODE || sort == SYMBOL_STORY)) {
        Space space = sort == SYMBOL_FACT   ? SPACE_VALUES
                      : sort == SYMBOL_NODE ? SPACE_ROUTINES
                                            : SPACE_GOALS;
        found = names_find_member(story, names_find(story, space, owner), name);
    } else if (space_of(sort) != SPACE_COUNT) {
        found = names_find(story, space_of(sort), full_name);
    } else {
        for (size_t i = 0; i < story->symbols[sort].count && !found; i++) {
            Symbol *symbol = story->symbols[sort].items[i];
            found = str_equal(symbol->full_name, full_name) ? symbol : NULL;
        }
    }
    return found && found->sort == sort ? found : NULL;
}

Symbol *story_find_speaker(const Story *story, Str name) {
    Symbol *entity = names_find_entity(story, name);
    return entity && (entity->flags & SYMBOL_SPEAKS) ? entity : NULL;
}
