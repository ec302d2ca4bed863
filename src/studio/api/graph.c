// The story's tree, and one conversation as boxes.
#include "project/layout.h"
#include "studio/graph/outline.h"

// ---- The tree

static json_t *branch(const Outline *outline, const Node *node, Str name) {
    json_t *object = outline_tally(outline, node);
    value_set_text(object, "name", name);
    return object;
}

static json_t *file_branch(const Outline *outline, const ProjectFile *file) {
    json_t *conversations = json_array();
    for (const Node *top = file->tree->body; top; top = top->next) {
        if (top->kind != NODE_CONVERSATION || node_name(top).length == 0) {
            continue;
        }
        json_t *conversation = branch(outline, top, node_name(top));
        json_t *nodes = json_array();
        for (const Node *row = top->body; row; row = row->next) {
            if (row->kind == NODE_NODE) {
                json_array_append_new(nodes, branch(outline, row, node_name(row)));
            }
        }
        json_object_set_new(conversation, "branches", nodes);
        json_array_append_new(conversations, conversation);
    }
    json_t *object = branch(outline, file->tree, str_from(file->name));
    outline_set_file(object, file);
    json_object_set_new(object, "branches", conversations);
    return object;
}

// The tally is of its rules, and of its declaration if it has one.
static json_t *rules_branch(const Outline *outline, const RuleList *rules, const Node *declared) {
    json_t *object = declared != NULL ? outline_tally(outline, declared) : json_object();
    for (size_t i = 0; i < rules->count; i++) {
        outline_add_tally(outline, rules->items[i].node, object);
    }
    value_set_number(object, "rules", (int64_t)rules->count);
    return object;
}

static json_t *list_events(const Outline *outline) {
    json_t *events = json_array();
    const SymbolList *symbols = &outline->story->symbols[SYMBOL_EVENT];
    for (size_t i = 0; i < symbols->count; i++) {
        const Symbol *symbol = symbols->items[i];
        json_t *event = rules_branch(outline, &symbol->rules, outline_declared_event(symbol));
        value_set_text(event, "name", symbol->name);
        json_array_append_new(events, event);
    }
    return events;
}

// For completion. A speaker is a sort of its own here.
static json_t *list_names(const Outline *outline) {
    const Story *story = outline->story;
    static const SymbolSort sorts[] = {
        SYMBOL_ENTITY, SYMBOL_KIND,   SYMBOL_FACT,    SYMBOL_ENTITY_FACT, SYMBOL_VALUE,
        SYMBOL_DEFINE, SYMBOL_PHRASE, SYMBOL_COMMAND, SYMBOL_QUERY,       SYMBOL_ACTION,
        SYMBOL_TASK,   SYMBOL_ROLE,   SYMBOL_BUILTIN,
    };
    json_t *names = json_array();
    for (size_t i = 0; i < COUNT_OF(sorts); i++) {
        for (size_t j = 0; j < story->symbols[sorts[i]].count; j++) {
            const Symbol *symbol = story->symbols[sorts[i]].items[j];
            const char *sort = symbol->flags & SYMBOL_SPEAKS        ? "speaker"
                               : symbol->sort == SYMBOL_ENTITY_FACT ? "fact"
                                                                    : story_sort_word(symbol->sort);
            Str name = symbol->sort == SYMBOL_FACT ? symbol->full_name : symbol->name;
            json_t *named = json_pack("{s:o,s:s}", "name", json_from_str(name), "sort", sort);
            if (symbol->declaration != NULL) {
                outline_add_tally(outline, symbol->declaration, named);
            }
            json_array_append_new(names, named);
        }
    }
    return names;
}

void api_get_tree(Request *request) {
    Outline outline = outline_open(request);
    json_t *files = json_array();
    for (size_t i = 0; i < outline.project->files.count; i++) {
        json_array_append_new(files, file_branch(&outline, &outline.project->files.items[i]));
    }
    reply_json(request, 200,
               json_pack("{s:o,s:o,s:o,s:o}", "files", files, "events", list_events(&outline),
                         "whens", rules_branch(&outline, &outline.story->whens, NULL), "names",
                         list_names(&outline)));
}

// ---- A conversation

typedef struct Canvas {
    Outline *outline;
    const Node *conversation;
    BoxLayout layout;
    Map visitors; // The boxes from elsewhere, by id.
    json_t *boxes;
} Canvas;

static void add_box(Canvas *canvas, json_t *box, Str id) {
    const Spot *spot = map_get(&canvas->layout.spots, id);
    value_set_text(box, "id", id);
    if (spot != NULL) {
        value_set_number(box, "x", spot->x);
        value_set_number(box, "y", spot->y);
        json_object_set_new(box, "collapsed", json_boolean(spot->collapsed));
    }
    json_array_append_new(canvas->boxes, box);
}

// A rule that leads here, or with a NULL rule the name of a box that this conversation leads to.
static void add_visitor(Canvas *canvas, const Node *rule, Str name) {
    Str id = str_format(canvas->outline->arena, STR_FMT ">" STR_FMT,
                        STR_ARG(node_name(canvas->conversation)), STR_ARG(name));
    bool is_first = false;
    map_insert(&canvas->visitors, id, &is_first);
    if (is_first) {
        add_box(canvas,
                rule != NULL ? outline_box(canvas->outline, rule)
                             : json_pack("{s:o}", "elsewhere", json_from_str(name)),
                id);
    }
}

static void add_visitors(Canvas *canvas) {
    const NodeList *places = &canvas->outline->story->places;
    for (size_t i = 0; i < places->count; i++) {
        const Symbol *target = outline_target(places->items[i]);
        if (target == NULL || target->declaration == NULL) {
            continue;
        }
        const Node *from = node_declaration(places->items[i]);
        bool leads_here = node_declaration(target->declaration) == canvas->conversation;
        if (from == canvas->conversation && !leads_here) {
            add_visitor(canvas, NULL, target->full_name);
        } else if (leads_here && (from->kind == NODE_RULE || from->kind == NODE_WHEN) &&
                   from->identity != NULL) {
            add_visitor(canvas, from, from->identity->id);
        }
    }
}

void api_get_conversation(Request *request) {
    Outline outline = outline_open(request);
    Str name = request_text(request, "name");
    const Symbol *symbol = story_find(outline.story, SYMBOL_CONVERSATION, name);
    if (symbol == NULL) {
        reply_error(request, 404, "not-found", "there is no conversation `%.64s`", name.data);
        return;
    }
    const Node *conversation = symbol->declaration;
    const ProjectFile *file = outline_file_of(&outline, conversation);
    Canvas canvas = {&outline,
                     conversation,
                     layout_read(request->arena, file),
                     {.arena = request->arena},
                     json_array()};
    add_box(&canvas, outline_box(&outline, conversation), name);
    for (const Node *row = conversation->body; row; row = row->next) {
        if (row->kind == NODE_NODE) {
            add_box(&canvas, outline_box(&outline, row), outline_key(&outline, row));
        }
    }
    add_visitors(&canvas);
    json_t *reply = json_pack("{s:o,s:o}", "name", json_from_str(name), "boxes", canvas.boxes);
    outline_set_file(reply, file);
    reply_json(request, 200, reply);
}

// ---- A file

// The lines that each conversation takes up.
static json_t *list_extents(const ProjectFile *file) {
    json_t *extents = json_array();
    for (const Node *top = file->reading == NULL ? file->tree->body : NULL; top; top = top->next) {
        if (top->kind == NODE_CONVERSATION) {
            Span span = edit_extent(top);
            json_array_append_new(
                extents, json_pack("{s:o,s:i,s:i}", "name", json_from_str(node_name(top)), "first",
                                   (int)source_line_number(span.source, span.start), "last",
                                   (int)source_line_number(span.source, span.end - 1)));
        }
    }
    return extents;
}

void api_get_text(Request *request) {
    Outline outline = outline_open(request);
    const ProjectFile *file =
        outline_require_file(request, outline.project, request_text(request, "file"));
    if (file == NULL || !view_require_inside(request, file->source->path)) {
        return;
    }
    FindingList own = {0};
    for (size_t i = 0; i < outline.findings.count; i++) {
        if (outline.findings.items[i]->span.source == file->source) {
            LIST_PUSH(request->arena, &own, outline.findings.items[i]);
        }
    }
    json_t *reply =
        json_pack("{s:o}", "findings", outline_findings(&outline, own.items, own.count));
    json_object_set_new(reply, "conversations", list_extents(file));
    json_object_set_new(reply, "text", outline_text(request->arena, file->source->text));
    outline_set_file(reply, file);
    reply_json(request, 200, reply);
}
