// Definitions, references and the outline.
#include "lsp/session.h"

const Node *navigate_name(const Request *request) {
    const Node *node = node_at(request->file->tree, request->offset);
    return node && node->kind == NODE_NAME && node->symbol ? node : NULL;
}

NodeList navigate_uses(const Request *request, const Symbol *symbol) {
    NodeList uses = {0};
    const NodeList *files = &request->project->story->files;
    for (size_t i = 0; i < files->count; i++) {
        for (Node *node = files->items[i]; node; node = node_walk(node, files->items[i])) {
            if (node->symbol == symbol && node->kind == NODE_NAME && node->span.source) {
                LIST_PUSH(request->arena, &uses, node);
            }
        }
    }
    return uses;
}

// Where a symbol is declared, as closely as can be; or NULL.
static const Node *declared_at(const Request *request, const Symbol *symbol) {
    const Node *declaration = symbol->declaration;
    if (symbol->sort == SYMBOL_ROLE) {
        const Node *top = node_declaration(navigate_name(request));
        for (const Node *role = top->body; role; role = role->next) {
            declaration = role->kind == NODE_ROLE && role->symbol == symbol ? role : declaration;
        }
    }
    const Node *name = node_part(declaration, PART_NAME);
    return name ? name : declaration;
}

static void add_location(const Request *request, json_t *list, const Node *node) {
    if (node && node->span.source) {
        json_array_append_new(list, places_location(request->arena, request->session, node->span));
    }
}

// An event that is raised leads to the rules that answer it.
json_t *navigate_definition(Request *request) {
    const Node *name = navigate_name(request);
    json_t *places = json_array();
    const Symbol *symbol = name ? name->symbol : NULL;
    bool is_raised = name && (name->parent->kind == NODE_RAISE || name->parent->kind == NODE_OFFER);
    for (size_t i = 0; is_raised && i < symbol->rules.count; i++) {
        add_location(request, places, symbol->rules.items[i].node);
    }
    if (symbol && json_array_size(places) == 0) {
        add_location(request, places, declared_at(request, symbol));
    }
    return places;
}

json_t *navigate_references(Request *request) {
    const Node *name = navigate_name(request);
    const json_t *context = json_object_get(request->parameters, "context");
    bool with_declaration = json_is_true(json_object_get(context, "includeDeclaration"));
    NodeList uses = name ? navigate_uses(request, name->symbol) : (NodeList){0};
    json_t *places = json_array();
    // Whatever sets a fact comes before whatever reads it.
    for (int written = 1; name && written >= 0; written--) {
        const Node *declaration = declared_at(request, name->symbol);
        for (size_t i = 0; i < uses.count; i++) {
            if (story_is_written(uses.items[i]) == written &&
                (with_declaration || uses.items[i] != declaration)) {
                add_location(request, places, uses.items[i]);
            }
        }
    }
    return places;
}

json_t *navigate_highlights(Request *request) {
    enum { HIGHLIGHT_READ = 2, HIGHLIGHT_WRITE = 3 };
    const Node *name = navigate_name(request);
    NodeList uses = name ? navigate_uses(request, name->symbol) : (NodeList){0};
    json_t *highlights = json_array();
    for (size_t i = 0; i < uses.count; i++) {
        if (uses.items[i]->span.source == request->file->source) {
            int kind = story_is_written(uses.items[i]) ? HIGHLIGHT_WRITE : HIGHLIGHT_READ;
            json_array_append_new(
                highlights,
                json_pack("{sosi}", "range", places_range(uses.items[i]->span), "kind", kind));
        }
    }
    return highlights;
}

// The protocol's SymbolKind for what the outline shows; 0 for the rest.
static int outline_kind(NodeKind kind) {
    enum {
        MODULE = 2,
        CLASS = 5,
        METHOD = 6,
        FUNCTION = 12,
        VARIABLE,
        CONSTANT,
        OBJECT = 19,
        EVENT = 24
    };
    static const int kinds[NODE_KIND_COUNT] = {
        [NODE_CAST] = OBJECT,     [NODE_THING] = OBJECT,        [NODE_KIND] = CLASS,
        [NODE_BOARD] = MODULE,    [NODE_FACT] = VARIABLE,       [NODE_DEFINE] = CONSTANT,
        [NODE_PHRASE] = CONSTANT, [NODE_EVENT] = EVENT,         [NODE_COMMAND] = FUNCTION,
        [NODE_QUERY] = FUNCTION,  [NODE_PROMISE] = CONSTANT,    [NODE_RULE] = EVENT,
        [NODE_WHEN] = EVENT,      [NODE_CONVERSATION] = MODULE, [NODE_ACTION] = FUNCTION,
        [NODE_TASK] = FUNCTION,   [NODE_GOAL] = MODULE,         [NODE_NODE] = METHOD,
        [NODE_STORY] = METHOD,    [NODE_REACTION] = EVENT,
    };
    return kinds[kind];
}

// From a row's first byte to the last of all that is under it.
static Span extent_of(const Node *row) {
    const Node *last = row;
    while (last->branches || last->body) {
        last = node_last(last->branches ? last->branches : last->body);
    }
    return (Span){row->span.source, row->span.start,
                  last->span.end > row->span.end ? last->span.end : row->span.end};
}

static json_t *outline_of(const Node *owner) {
    json_t *list = json_array();
    for (const Node *row = owner->body; row; row = row->next) {
        const Node *name = node_part(row, PART_NAME);
        Span title = name ? name->span : row->span;
        if (row->kind == NODE_FACT && name && node_part(row, PART_OWNER)) {
            title = span_join(node_part(row, PART_OWNER)->span, title);
        }
        if (outline_kind(row->kind) != 0 && title.end > title.start) {
            json_array_append_new(
                list,
                json_pack("{sosssisososo}", "name", json_from_str(span_text(title)), "detail",
                          name ? node_keyword(row->kind) : "", "kind", outline_kind(row->kind),
                          "range", places_range(extent_of(row)), "selectionRange",
                          places_range(title), "children", outline_of(row)));
        }
    }
    return list;
}

json_t *navigate_outline(Request *request) {
    return outline_of(request->file->tree);
}
