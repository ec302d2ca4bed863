// The overview: conversations, and the events that join them.
#include "analysis/graph.h"
#include "studio/graph/outline.h"

// The box that stands for another here: a rule is part of its event, a node of its conversation.
static Str stand_in(Arena *arena, const Box *box) {
    if (box->kind == BOX_EVENT) {
        return box->id;
    }
    const Node *top = node_declaration(box->node);
    const Node *event = node_part(top, PART_EVENT);
    if (top->kind == NODE_WHEN) {
        return str_concat(arena, STR("when:"), keys_script(arena, top));
    }
    return str_format(arena, "%s:" STR_FMT, event != NULL ? "event" : node_keyword(top->kind),
                      STR_ARG(event != NULL ? event->text : node_name(top)));
}

static void add_place(const Outline *outline, Map *seen, json_t *places, Str id) {
    bool is_first = false;
    map_insert(seen, id, &is_first);
    if (!is_first) {
        return;
    }
    Str kind;
    Str name;
    str_cut(id, ':', &kind, &name);
    const Symbol *conversation =
        str_is(kind, "conversation") ? story_find(outline->story, SYMBOL_CONVERSATION, name) : NULL;
    json_t *place =
        conversation ? outline_tally(outline, conversation->declaration) : json_object();
    value_set_text(place, "id", id);
    value_set_text(place, "kind", kind);
    value_set_text(place, "name", name);
    if (conversation != NULL) {
        value_set_number(place, "nodes", (int64_t)conversation->members.count + 1);
        outline_set_file(place, outline_file_of(outline, conversation->declaration));
    }
    json_array_append_new(places, place);
}

void api_get_overview(Request *request) {
    Arena *arena = request->arena;
    Outline outline = outline_open(request);
    const Graph *graph = graph_build(arena, outline.story, &(GraphOptions){.view = GRAPH_EVENTS});
    Map seen = {.arena = arena};
    json_t *places = json_array();
    json_t *links = json_array();
    const SymbolList *conversations = &outline.story->symbols[SYMBOL_CONVERSATION];
    for (size_t i = 0; i < conversations->count; i++) {
        add_place(&outline, &seen, places,
                  str_concat(arena, STR("conversation:"), conversations->items[i]->name));
    }
    for (size_t i = 0; i < graph->arrows.count; i++) {
        Str from = stand_in(arena, &graph->boxes.items[graph->arrows.items[i].from]);
        Str to = stand_in(arena, &graph->boxes.items[graph->arrows.items[i].to]);
        bool is_first = false;
        map_insert(&seen, str_format(arena, "%s\n%s", from.data, to.data), &is_first);
        if (is_first && !str_equal(from, to)) {
            add_place(&outline, &seen, places, from);
            add_place(&outline, &seen, places, to);
            json_array_append_new(links, json_pack("{s:o,s:o}", "from", json_from_str(from), "to",
                                                   json_from_str(to)));
        }
    }
    reply_json(request, 200, json_pack("{s:o,s:o}", "places", places, "links", links));
}
