// The views that are not of one conversation: an event's rules, a fact's uses, and behaviour.
#include "studio/graph/outline.h"

#include "script/print.h"

// ---- Rules

// How many kinds lie around whom a rule names. An entity is narrowest, and nobody is widest.
static int narrowness(const Node *rule, Part part) {
    const Node *named = node_part(rule, part);
    const Symbol *symbol = named != NULL ? named->symbol : NULL;
    int depth = symbol != NULL && symbol->sort == SYMBOL_ENTITY ? INT16_MAX : 0;
    for (; symbol != NULL && depth < INT16_MAX; symbol = symbol->owner) {
        depth++;
    }
    return depth;
}

static int compare_rules(const void *left, const void *right) {
    const Rule *a = left;
    const Rule *b = right;
    int also = !node_option(a->node, OPTION_ALSO) - !node_option(b->node, OPTION_ALSO);
    if (also != 0 || node_option(a->node, OPTION_ALSO) != NULL) {
        return also;
    }
    if (a->score != b->score) {
        return a->score > b->score ? -1 : 1;
    }
    int from = narrowness(b->node, PART_FROM) - narrowness(a->node, PART_FROM);
    return from != 0 ? from : narrowness(b->node, PART_TO) - narrowness(a->node, PART_TO);
}

static json_t *list_terms(Arena *arena, const Node *rule) {
    NodeList terms = {0};
    if (node_part(rule, PART_TEST) != NULL) {
        story_terms(arena, node_part(rule, PART_TEST), &terms);
    }
    json_t *tests = json_array();
    for (size_t i = 0; i < terms.count; i++) {
        json_array_append_new(tests, json_from_str(script_print_inline(arena, terms.items[i], 0)));
    }
    return tests;
}

// The rows that name a symbol: those that `wanted` accepts, but not its declaration.
static json_t *list_uses(Outline *outline, const Symbol *symbol, bool (*wanted)(const Node *)) {
    json_t *uses = json_array();
    const Node *last = NULL;
    for (size_t i = 0; symbol != NULL && i < outline->story->files.count; i++) {
        const Node *tree = outline->story->files.items[i];
        for (const Node *node = tree; node; node = node_walk(node, tree)) {
            if (node->kind == NODE_NAME && node->symbol == symbol && node_row(node) != last &&
                wanted(node) && json_array_size(uses) < VIEW_MAX_PAGE) {
                last = node_row(node);
                json_array_append_new(uses, outline_use(outline, last));
            }
        }
    }
    return uses;
}

static bool raises(const Node *name) {
    return name->parent->kind == NODE_RAISE || name->parent->kind == NODE_OFFER;
}

// A reaction, a story or a `wait for`.
static bool listens(const Node *name) {
    return name->part == PART_EVENT && name->parent->kind != NODE_RULE && !raises(name);
}

static bool reads(const Node *name) {
    return !story_is_written(name) && node_row(name)->kind != NODE_FACT;
}

void api_get_rules(Request *request) {
    Outline outline = outline_open(request);
    Str name = request_text(request, "event");
    const Symbol *event = story_find(outline.story, SYMBOL_EVENT, name);
    if (event == NULL && name.length > 0) {
        reply_error(request, 404, "not-found", "there is no event `%.64s`", name.data);
        return;
    }
    RuleList rules = event != NULL ? event->rules : outline.story->whens;
    if (event != NULL && rules.count > 0) {
        rules.items = arena_copy(request->arena, rules.items, rules.count * sizeof(Rule));
        LIST_SORT(&rules, compare_rules);
    }
    json_t *boxes = json_array();
    for (size_t i = 0; i < rules.count; i++) {
        const Node *rule = rules.items[i].node;
        json_t *box = outline_box(&outline, rule);
        if (node_option(rule, OPTION_ALSO) == NULL) {
            json_object_set_new(box, "score", json_real(rules.items[i].score));
        }
        json_object_set_new(box, "tests", list_terms(request->arena, rule));
        json_array_append_new(boxes, box);
    }
    json_t *reply =
        json_pack("{s:o,s:o}", "rules", boxes, "raised", list_uses(&outline, event, raises));
    json_object_set_new(reply, "heard", list_uses(&outline, event, listens));
    if (outline_declared_event(event) != NULL) {
        json_object_set_new(reply, "declaration", outline_box(&outline, event->declaration));
    }
    reply_json(request, 200, reply);
}

// ---- Facts

void api_get_fact(Request *request) {
    Outline outline = outline_open(request);
    Str name = request_text(request, "name");
    const Symbol *fact = story_find(outline.story, SYMBOL_FACT, name);
    fact = fact != NULL ? fact : story_find(outline.story, SYMBOL_ENTITY_FACT, name);
    if (fact == NULL) {
        reply_error(request, 404, "not-found", "there is no fact `%.64s`", name.data);
        return;
    }
    json_t *reply = json_pack("{s:o,s:o}", "set", list_uses(&outline, fact, story_is_written),
                              "read", list_uses(&outline, fact, reads));
    if (fact->declaration != NULL) {
        json_object_set_new(reply, "declaration", outline_box(&outline, fact->declaration));
    }
    reply_json(request, 200, reply);
}

// ---- Behaviour

static json_t *list_declarations(Outline *outline, SymbolSort sort) {
    json_t *boxes = json_array();
    for (size_t i = 0; i < outline->story->symbols[sort].count; i++) {
        const Node *declaration = outline->story->symbols[sort].items[i]->declaration;
        const Node *owner = node_part(declaration, PART_OWNER);
        json_t *box = outline_box(outline, declaration);
        if (owner != NULL) {
            value_set_text(box, "owner", owner->text);
        }
        json_array_append_new(boxes, box);
    }
    return boxes;
}

void api_get_behaviour(Request *request) {
    Outline outline = outline_open(request);
    reply_json(request, 200,
               json_pack("{s:o,s:o,s:o}", "goals", list_declarations(&outline, SYMBOL_GOAL),
                         "tasks", list_declarations(&outline, SYMBOL_TASK), "actions",
                         list_declarations(&outline, SYMBOL_ACTION)));
}
