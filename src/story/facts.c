// Declares the facts of boards and entities, and gives every fact its type and its start.
#include "story/binder.h"

#include "script/words.h"

#include <math.h>

static const DiagnosticKind not_constant = {"not-constant", SEVERITY_ERROR,
                                            "A fact's start is not known when the story is built."};

// The entity for which a declaration such as `fact Abel.health = 50` sets the start.
static Symbol *entity_of(const Node *node) {
    const Node *owner = node_part(node, PART_OWNER);
    return owner && owner->symbol && owner->symbol->sort == SYMBOL_ENTITY ? owner->symbol : NULL;
}

static bool bind_owner(Binder *binder, Node *owner) {
    if (str_is(owner->text, "any")) {
        return true;
    }
    Symbol *symbol = names_find(binder->story, SPACE_VALUES, owner->text);
    if (symbol && (symbol->sort == SYMBOL_ENTITY || symbol->sort == SYMBOL_BOARD)) {
        owner->symbol = symbol;
    } else if (symbol && symbol->sort == SYMBOL_KIND) {
        binder_report(binder, &binder_wrong_type, owner, "write `any` for a fact that all have",
                      "a kind has no facts of its own");
    } else {
        suggest_unknown(binder, owner, "entity or board",
                        SORT_BIT(SYMBOL_ENTITY) | SORT_BIT(SYMBOL_BOARD), NULL);
    }
    return owner->symbol != NULL;
}

// `fact owner: entity` reads like a type, as a parameter has, but would be an enum of one value.
static void refuse_type_as_value(Binder *binder, const Node *item) {
    static const char *const types[][2] = {{"bool", "write `= false` in its place"},
                                           {"number", "write `= 0` in its place"},
                                           {"text", "write `= \"\"` in its place"},
                                           {"entity", "write `= none` in its place"}};
    for (size_t at = 0; item && !node_next_part(item) && at < COUNT_OF(types); at++) {
        if (str_is(item->text, types[at][0])) {
            binder_report(binder, &binder_wrong_type, item, types[at][1],
                          "a fact takes its type from the value that it starts with");
        }
    }
}

static void declare_values(Binder *binder, Symbol *fact) {
    Story *story = binder->story;
    refuse_type_as_value(binder, node_part(fact->declaration, PART_ITEM));
    for (Node *item = node_part(fact->declaration, PART_ITEM); item; item = node_next_part(item)) {
        const Symbol *rival = names_find_member(story, fact, item->text);
        if (rival) {
            names_report_duplicate(binder, item, rival);
            continue;
        }
        // `none`, `time` and the like are good values, since the other operand tells what is meant.
        if ((unsigned char)item->text.data[0] <= '9' || str_is(item->text, "true") ||
            str_is(item->text, "false") || words_is_operator(item->text)) {
            binder_report(binder, &binder_duplicate_name, item, "choose another name",
                          "`" STR_FMT "` cannot be the name of a value", STR_ARG(item->text));
        }
        Symbol *value = item->symbol = names_add(binder, SYMBOL_VALUE, item->text, fact, item);
        value->type = fact->type = TYPE_ENUM;
        value->enumeration = fact->enumeration = fact;
        fact->start.symbol = fact->members.items[0];
        if (!names_find(story, SPACE_ENUM_VALUES, item->text)) {
            map_put(&story->index->spaces[SPACE_ENUM_VALUES], item->text, value);
        }
    }
}

static void declare(Binder *binder, Node *node) {
    const Node *owner = node_part(node, PART_OWNER);
    Node *name = node_part(node, PART_NAME);
    Symbol *shared = names_find(binder->story, SPACE_ENTITY_FACTS, name->text);
    if (entity_of(node) && shared && shared->declaration) {
        node->symbol = name->symbol = shared;
        names_add_former(binder, shared, node);
    } else if (owner && owner->symbol && owner->symbol->sort == SYMBOL_BOARD) {
        names_declare(binder, SYMBOL_FACT, node, owner->symbol);
    } else if (owner) {
        names_declare(binder, SYMBOL_ENTITY_FACT, node, NULL);
    }
    if (node->symbol && node->symbol->declaration == node) {
        declare_values(binder, node->symbol);
    }
}

static bool fold(const Node *node, Constant *value);

static bool fold_name(Symbol *symbol, Constant *value) {
    if (symbol->sort == SYMBOL_DEFINE) {
        return symbol->type != TYPE_UNKNOWN &&
               fold(node_part(symbol->declaration, PART_VALUE), value);
    }
    value->symbol = symbol;
    value->number = symbol->sort == SYMBOL_VALUE ? symbol->position : 0;
    return symbol->sort == SYMBOL_ENTITY || symbol->sort == SYMBOL_PHRASE ||
           symbol->sort == SYMBOL_VALUE;
}

static bool fold_arithmetic(const Node *node, Constant *value) {
    Constant right = {0};
    if (node->form > OPERATOR_DIVIDE || !fold(node_part(node, PART_LEFT), value) ||
        !fold(node_part(node, PART_RIGHT), &right)) {
        return false;
    }
    double a = value->number;
    double b = right.number;
    const double results[] = {[OPERATOR_ADD] = a + b,
                              [OPERATOR_SUBTRACT] = a - b,
                              [OPERATOR_MULTIPLY] = a * b,
                              [OPERATOR_DIVIDE] = b != 0 ? a / b : INFINITY};
    value->number = results[node->form];
    return isfinite(value->number);
}

static bool fold(const Node *node, Constant *value) {
    switch (node->kind) {
    case NODE_NUMBER:
    case NODE_BOOL:
    case NODE_NONE:
        value->number = node->number;
        return true;
    case NODE_STRING:
        value->text = node->text;
        return true;
    case NODE_NAME:
        return node->symbol && fold_name(node->symbol, value);
    case NODE_BINARY:
        return fold_arithmetic(node, value);
    case NODE_UNARY:
        if (!fold(node->parts, value)) {
            return false;
        }
        value->number = node->form == OPERATOR_NOT ? value->number == 0 : 0 - value->number;
        return true;
    default:
        return false;
    }
}

static bool bind_start(Binder *binder, Node *node, Typed wanted, Constant *start) {
    size_t errors = binder->diagnostics->error_count;
    expression_bind(binder, node, wanted);
    if (binder->diagnostics->error_count > errors) {
        return false;
    }
    if (!fold(node, start)) {
        binder_report(binder, &not_constant, node,
                      "start it at a plain value and `set` it later, or use `define`",
                      "a fact's start must be known when the story is built");
        return false;
    }
    return true;
}

static bool has_same_values(const Node *node, const Symbol *fact) {
    if (fact->type != TYPE_ENUM) {
        return false;
    }
    const SymbolList *values = &fact->enumeration->members;
    size_t count = 0;
    for (Node *item = node_part(node, PART_ITEM); item; item = node_next_part(item), count++) {
        if (count == values->count || !str_equal(values->items[count]->name, item->text)) {
            return false;
        }
        item->symbol = values->items[count];
    }
    return count == values->count;
}

// The start that a declaration gives. The fact's first declaration also settles its type.
static bool find_start(Binder *binder, Node *node, Constant *start) {
    Symbol *fact = node->symbol;
    Node *value = node_part(node, PART_VALUE);
    if (!value) {
        bool same = has_same_values(node, fact);
        if (!same && fact->type != TYPE_UNKNOWN && fact->declaration != node) {
            binder_report(
                binder, &binder_wrong_type, node, "list the same values, in the same order",
                "`" STR_FMT "` is declared elsewhere with other values", STR_ARG(fact->name));
        }
        start->symbol = same ? fact->enumeration->members.items[0] : NULL;
        return same;
    }
    if (!bind_start(binder, value, (Typed){fact->type, fact->enumeration}, start)) {
        return false;
    }
    if (fact->declaration == node) {
        fact->type = value->type;
        fact->enumeration = story_enumeration(value);
        fact->start.symbol = fact->enumeration ? fact->enumeration->members.items[0] : NULL;
    }
    return true;
}

static void add_entity_start(Binder *binder, Node *node, Constant start, IntMap *started) {
    Symbol *entity = entity_of(node);
    bool is_first;
    int_map_insert(started, (uint64_t)entity->index << 32 | node->symbol->index, &is_first);
    if (is_first) {
        LIST_PUSH(binder->arena, &node->symbol->starts, (EntityStart){entity, start, node});
    } else {
        binder_report(binder, &binder_duplicate_name, node, "remove one of them",
                      "`" STR_FMT "." STR_FMT "` has a start already", STR_ARG(entity->name),
                      STR_ARG(node->symbol->name));
    }
}

static void bind_declaration(Binder *binder, Node *node, IntMap *started) {
    Symbol *fact = node->symbol;
    if (!fact || binder_is_broken(node) || (fact->declaration != node && !entity_of(node)) ||
        (fact->sort != SYMBOL_FACT && fact->sort != SYMBOL_ENTITY_FACT) || !fact->declaration) {
        return;
    }
    // An implied start that disagrees with an earlier declaration yields, with nothing said.
    Diagnostics *diagnostics = binder->diagnostics;
    Diagnostics unheard = {.arena = binder->arena};
    bool yields = (node->flags & NODE_IMPLIED) && fact->declaration != node;
    binder->diagnostics = yields ? &unheard : diagnostics;
    binder->scope = scope_of(node);
    fact->flags |= node_option(node, OPTION_GAME) && !yields ? SYMBOL_GAME : 0;
    Constant start = {0};
    bool found = find_start(binder, node, &start);
    if (found && entity_of(node)) {
        add_entity_start(binder, node, start, started);
    } else if (found) {
        fact->start = start;
    }
    binder->diagnostics = diagnostics;
}

// The declaration that says most about a fact must come first: a script's before an implied one,
// one for all before one for an entity, and a list of values before a use of one.
static int rank(const Node *node) {
    int rank = !entity_of(node) ? 0 : node_part(node, PART_ITEM) ? 1 : 2;
    return rank + (node->flags & NODE_IMPLIED ? 3 : 0);
}

static int compare_ranks(const void *a, const void *b) {
    return rank(*(Node *const *)a) - rank(*(Node *const *)b);
}

void facts_bind(Binder *binder) {
    const NodeList *files = &binder->story->files;
    NodeList facts = {0};
    for (size_t i = 0; i < files->count; i++) {
        for (Node *node = files->items[i]->body; node; node = node->next) {
            Node *owner = node->kind == NODE_FACT ? node_part(node, PART_OWNER) : NULL;
            if (node->kind == NODE_FACT && node_part(node, PART_NAME) &&
                (!owner || bind_owner(binder, owner))) {
                LIST_PUSH(binder->arena, &facts, node);
            }
        }
    }
    LIST_SORT(&facts, compare_ranks);
    for (size_t i = 0; i < facts.count; i++) {
        declare(binder, facts.items[i]);
    }
    IntMap started = {.arena = binder->arena};
    for (size_t i = 0; i < facts.count; i++) {
        bind_declaration(binder, facts.items[i], &started);
    }
}
