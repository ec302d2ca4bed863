// Makes a symbol for everything that a story declares, so that names may be used before their
// declarations. Facts have a file of their own.
#include "story/binder.h"

static const struct {
    bool declares;
    SymbolSort sort;
} sorts[NODE_GOAL + 1] = {
    [NODE_CAST] = {true, SYMBOL_ENTITY},
    [NODE_THING] = {true, SYMBOL_ENTITY},
    [NODE_KIND] = {true, SYMBOL_KIND},
    [NODE_BOARD] = {true, SYMBOL_BOARD},
    [NODE_FACT] = {true, SYMBOL_FACT},
    [NODE_DEFINE] = {true, SYMBOL_DEFINE},
    [NODE_PHRASE] = {true, SYMBOL_PHRASE},
    [NODE_EVENT] = {true, SYMBOL_EVENT},
    [NODE_COMMAND] = {true, SYMBOL_COMMAND},
    [NODE_QUERY] = {true, SYMBOL_QUERY},
    [NODE_CONVERSATION] = {true, SYMBOL_CONVERSATION},
    [NODE_ACTION] = {true, SYMBOL_ACTION},
    [NODE_TASK] = {true, SYMBOL_TASK},
    [NODE_GOAL] = {true, SYMBOL_GOAL},
};

static Type bind_type(Binder *binder, const Node *name) {
    for (Type type = TYPE_BOOL; name && type <= TYPE_ENTITY; type++) {
        if (str_is(name->text, syntax_type_word(type))) {
            return type;
        }
    }
    if (name) {
        binder_report(binder, &binder_unknown_name, name, "write bool, number, text or entity",
                      "there is no type named `" STR_FMT "`", STR_ARG(name->text));
    }
    return TYPE_UNKNOWN;
}

static void declare_parameters(Binder *binder, Symbol *owner, const Node *node) {
    for (Node *each = node_part(node, PART_PARAMETER); each; each = node_next_part(each)) {
        Symbol *parameter = names_declare(binder, SYMBOL_PARAMETER, each, owner);
        if (parameter) {
            parameter->type = bind_type(binder, node_part(each, PART_TYPE));
        }
    }
}

static void describe(Binder *binder, Symbol *symbol, const Node *node) {
    symbol->flags |= node->kind == NODE_CAST ? SYMBOL_SPEAKS : 0;
    symbol->flags |= node_option(node, OPTION_ABSENT) ? SYMBOL_ABSENT : 0;
    symbol->flags |= node_option(node, OPTION_KEEP) ? SYMBOL_KEEP : 0;
    if (node_option(node, OPTION_PLAYER) && !(node->flags & NODE_SPARE_PLAYER)) {
        symbol->flags |= SYMBOL_PLAYER;
    }
    if (symbol->sort == SYMBOL_ENTITY) {
        const Node *display_name = node_part(node, PART_VALUE);
        symbol->display_name = display_name ? display_name->text : symbol->name;
        symbol->type = TYPE_ENTITY;
    } else if (symbol->sort == SYMBOL_PHRASE) {
        symbol->type = TYPE_TEXT;
    } else if (symbol->sort == SYMBOL_QUERY) {
        symbol->type = bind_type(binder, node_part(node, PART_TYPE));
    }
    declare_parameters(binder, symbol, node);
}

// Two foreign files may spell a speaker differently, and only one may know it for the player.
static void yield_entity(Binder *binder, Symbol *entity, const Node *node) {
    Map *values = &binder->story->index->spaces[SPACE_VALUES];
    if (!map_get(values, node_name(node))) {
        map_put(values, node_name(node), entity);
    }
    if (entity->declaration && (entity->declaration->flags & NODE_IMPLIED)) {
        Str display_name = entity->display_name;
        describe(binder, entity, node);
        entity->display_name = str_equal(display_name, entity->name) && node_part(node, PART_VALUE)
                                   ? entity->display_name
                                   : display_name;
    }
}

static void declare_top(Binder *binder, Node *node) {
    if (node->kind > NODE_GOAL || !sorts[node->kind].declares ||
        (node->kind == NODE_FACT && node_part(node, PART_OWNER))) {
        return;
    }
    // A script may declare the narrator once, to give it a display name or a voice.
    Symbol *narrator = binder->story->symbols[SYMBOL_ENTITY].items[0];
    if (node->kind == NODE_CAST && !narrator->declaration && !(node->flags & NODE_IMPLIED) &&
        str_equal(node_name(node), narrator->name)) {
        narrator->declaration = node;
        node->symbol = node_part(node, PART_NAME)->symbol = narrator;
        describe(binder, narrator, node);
        return;
    }
    Symbol *symbol = names_declare(binder, sorts[node->kind].sort, node, NULL);
    if (symbol) {
        describe(binder, symbol, node);
    } else if (node->symbol && node->symbol->sort == SYMBOL_ENTITY && node->kind <= NODE_THING) {
        yield_entity(binder, node->symbol, node);
    }
}

static void declare_role(Binder *binder, Node *node) {
    Node *name = node_part(node, PART_NAME);
    Symbol *role = name ? names_find(binder->story, SPACE_ROLES, name->text) : NULL;
    if (!role) {
        role = names_declare(binder, SYMBOL_ROLE, node, NULL);
    }
    if (!role) {
        return;
    }
    role->type = TYPE_ENTITY;
    node->symbol = name->symbol = role;
    names_add_former(binder, role, node);
    const Node *earlier = node_before(node);
    for (int i = 0; earlier && i < SCRIPT_MAX_ROLES; earlier = node_before(earlier), i++) {
        if (earlier->symbol == role) {
            names_report_duplicate(binder, name, role);
            break;
        }
    }
}

static void declare_inner(Binder *binder, Node *node) {
    Symbol *owner = node->parent->symbol;
    if (node->kind == NODE_NODE && owner && owner->sort == SYMBOL_CONVERSATION) {
        names_declare(binder, SYMBOL_NODE, node, owner);
    } else if (node->kind == NODE_STORY && owner && owner->sort == SYMBOL_GOAL) {
        names_declare(binder, SYMBOL_STORY, node, owner);
    } else if (node->kind == NODE_REACTION && owner) {
        // In a goal, the two would have the same full name.
        const Symbol *story = names_find_member(binder->story, owner, node_name(node));
        if (story && story->sort == SYMBOL_STORY) {
            names_report_duplicate(binder, node_part(node, PART_NAME), story);
        }
        names_declare(binder, SYMBOL_REACTION, node, owner);
    } else if (node->kind == NODE_ROLE) {
        declare_role(binder, node);
    } else if (node->kind == NODE_RAISE || node->kind == NODE_OFFER) {
        const Node *event = node_part(node, PART_EVENT);
        if (event && !node_part(node, PART_ARGUMENT) &&
            !names_find(binder->story, SPACE_EVENTS, event->text)) {
            names_add(binder, SYMBOL_EVENT, event->text, NULL, node)->flags = SYMBOL_UNDECLARED;
        }
    }
}

static void bind_kind(Binder *binder, Symbol *symbol) {
    Node *name = node_part(node_option(symbol->declaration, OPTION_KIND), PART_VALUE);
    symbol->owner = suggest_require(binder, name, SYMBOL_KIND);
}

// Cuts a circle of kinds, or a chain that is too long, so that every walk outwards ends.
static void check_kind_depth(Binder *binder, Symbol *kind) {
    const Symbol *wider = kind->owner;
    for (int depth = 1; wider && wider != kind && depth < SCRIPT_MAX_KIND_DEPTH; depth++) {
        wider = wider->owner;
    }
    const Node *option = node_option(kind->declaration, OPTION_KIND);
    if (wider == kind) {
        binder_report(binder, &binder_wrong_type, option, "remove one `kind` from the circle",
                      "`" STR_FMT "` would be a kind of itself", STR_ARG(kind->name));
    } else if (wider) {
        binder_report(binder, &binder_past_limit, option, "look for a circle of kinds",
                      "kinds may be at most %d deep", SCRIPT_MAX_KIND_DEPTH);
    }
    kind->owner = wider ? NULL : kind->owner;
}

static void inherit(Symbol *symbol) {
    const Node *voice = NULL;
    for (const Symbol *wider = symbol; wider; wider = wider->owner) {
        symbol->flags |= wider->flags & SYMBOL_PLAYER;
        voice = voice ? voice : node_option(wider->declaration, OPTION_VOICE);
    }
    symbol->voice = voice ? voice->text : symbol->name;
}

static void bind_kinds(Binder *binder) {
    const SymbolList *kinds = &binder->story->symbols[SYMBOL_KIND];
    const SymbolList *entities = &binder->story->symbols[SYMBOL_ENTITY];
    bool has_player = false;
    for (size_t i = 0; i < kinds->count; i++) {
        bind_kind(binder, kinds->items[i]);
    }
    for (size_t i = 0; i < kinds->count; i++) {
        check_kind_depth(binder, kinds->items[i]);
    }
    for (size_t i = 0; i < kinds->count; i++) {
        inherit(kinds->items[i]);
        has_player |= (kinds->items[i]->flags & SYMBOL_PLAYER) != 0;
    }
    Symbol *spare = NULL;
    for (size_t i = 0; i < entities->count; i++) {
        Symbol *entity = entities->items[i];
        bind_kind(binder, entity);
        inherit(entity);
        has_player |= (entity->flags & SYMBOL_PLAYER) != 0;
        if (!spare && entity->declaration && (entity->declaration->flags & NODE_SPARE_PLAYER)) {
            spare = entity;
        }
    }
    if (spare && !has_player) {
        spare->flags |= SYMBOL_PLAYER;
    }
}

static void declare_built_in(Binder *binder) {
    reference_add_builtins(binder);
    Symbol *narrator = names_add(binder, SYMBOL_ENTITY, STR("Narrator"), NULL, NULL);
    narrator->flags = SYMBOL_SPEAKS;
    narrator->type = TYPE_ENTITY;
    narrator->display_name = narrator->name;
    names_add(binder, SYMBOL_ENTITY_FACT, STR("name"), NULL, NULL)->type = TYPE_TEXT;
}

void declare_all(Binder *binder) {
    const NodeList *files = &binder->story->files;
    declare_built_in(binder);
    for (int implied = 0; implied <= NODE_IMPLIED; implied += NODE_IMPLIED) {
        for (size_t i = 0; i < files->count; i++) {
            for (Node *node = files->items[i]->body; node; node = node->next) {
                if ((node->flags & NODE_IMPLIED) == implied) {
                    declare_top(binder, node);
                }
            }
        }
    }
    for (size_t i = 0; i < files->count; i++) {
        for (Node *row = files->items[i]->body; row; row = node_walk_rows(row, files->items[i])) {
            declare_inner(binder, row);
        }
    }
    bind_kinds(binder);
}
