// Writes a graph as DOT, Mermaid or JSON.
#include "analysis/graph.h"

#include "base/json.h"
#include "base/map.h"
#include "base/unicode.h"

enum {
    WRAP_WIDTH = 36,
    LABEL_LIMIT = 600, // Code points. Graphviz refuses very long strings; JSON has all the text.
};

#define FINDING_COLOUR "#d1242f"

static const struct {
    const char *shape;        // In DOT.
    const char *open, *close; // In Mermaid.
    const char *fill;
} looks[BOX_KIND_COUNT] = {
    [BOX_EVENT] = {"ellipse", "([", "])", "#ffe08a"},
    [BOX_RULE] = {"box", "[", "]", "#d9dde3"},
    [BOX_CONVERSATION] = {"tab", "[[", "]]", "#d9dde3"},
    [BOX_NODE] = {"tab", "[[", "]]", "#eceef1"},
    [BOX_HOOK] = {"note", "[", "]", "#f6f7f9"},
    [BOX_LINE] = {"box", "(", ")", "#ffffff"},
    [BOX_CHOICE] = {"box", "[/", "/]", "#ffffff"},
    [BOX_BRANCH] = {"hexagon", "{{", "}}", "#f6f7f9"},
    [BOX_STEP] = {"box", "[", "]", "#f6f7f9"},
    [BOX_END] = {"ellipse", "([", "])", "#d9dde3"},
    [BOX_GOAL] = {"folder", "[[", "]]", "#d9dde3"},
    [BOX_STORY] = {"box", "(", ")", "#cfe3fa"},
    [BOX_REACTION] = {"box", "(", ")", "#fde2c2"},
    [BOX_TASK] = {"component", "[[", "]]", "#d3eecf"},
    [BOX_ACTION] = {"box", "[", "]", "#e6d7f5"},
};

typedef LIST(uint32_t) Members;

typedef struct Page {
    const Graph *graph;
    Buffer out;
    Map speakers; // Each one's position.
    bool is_dot;
} Page;

static const char *fill_of(Page *page, const Box *box) {
    if (box->speaker.length == 0) {
        return looks[box->kind].fill;
    }
    bool added = false;
    MapEntry *entry = map_insert(&page->speakers, box->speaker, &added);
    entry->number = added ? page->speakers.count - 1 : entry->number;
    return graph_speaker_colour(entry->number);
}

static void add_line_break(Page *page) {
    buffer_add_c(&page->out, page->is_dot ? "\\n" : "<br>");
}

// Both languages have character references, so nothing in a line can be taken for markup.
static void add_character(Page *page, uint32_t character) {
    if (character < ' ') {
        buffer_add_char(&page->out, ' ');
    } else if (page->is_dot && (character == '\\' || character == '"')) {
        buffer_printf(&page->out, "\\%c", (char)character);
    } else if (character < 128 && strchr(page->is_dot ? "&" : "\"#&<>`%$*_\\:|", (int)character)) {
        buffer_printf(&page->out, "%s#%u;", page->is_dot ? "&" : "", (unsigned)character);
        // Mermaid takes even an escaped $$ for mathematics, unless a word joiner parts them.
        buffer_add_c(&page->out, character == '$' ? "#8288;" : "");
    } else {
        buffer_add_code_point(&page->out, character);
    }
}

static void add_text(Page *page, Str text) {
    size_t column = 0;
    for (size_t at = 0, count = 0; at < text.length; count++) {
        uint32_t character = unicode_next(text, &at);
        if (count == LABEL_LIMIT) {
            buffer_add_c(&page->out, "…");
            break;
        }
        bool breaks = character == '\n' || (character == ' ' && column >= WRAP_WIDTH - 6);
        if (breaks || column >= WRAP_WIDTH + 12) {
            add_line_break(page);
            column = 0;
        }
        if (!breaks) {
            add_character(page, character);
            // Mermaid wraps its labels itself.
            column += page->is_dot ? 1 + (character >= 0x2E80) : 0;
        }
    }
}

static void add_label(Page *page, const Box *box) {
    Arena *arena = page->out.arena;
    buffer_add_char(&page->out, '"');
    if (box->detail.length > 0) {
        add_text(page, str_format(arena, "[" STR_FMT "]\n", STR_ARG(box->detail)));
    }
    add_text(page,
             str_format(arena, STR_FMT "%s%s" STR_FMT, STR_ARG(box->speaker),
                        box->speaker.length > 0 ? ": " : "",
                        box->kind == BOX_CHOICE && page->is_dot ? "» " : "", STR_ARG(box->label)));
    for (size_t i = 0; i < box->findings.count && i < 3; i++) {
        add_text(page, str_format(arena, "\n⚠ %s", box->findings.items[i]->code));
    }
    buffer_add_c(&page->out, box->label.length > 0 ? "\"" : " \"");
}

static void add_dot_box(Page *page, uint32_t index) {
    const Box *box = &page->graph->boxes.items[index];
    bool is_round = box->kind == BOX_LINE || box->kind == BOX_CHOICE || box->kind == BOX_STORY ||
                    box->kind == BOX_REACTION;
    buffer_printf(&page->out, "    n%u [shape=%s, style=\"filled%s%s\", fillcolor=\"%s\", %slabel=",
                  (unsigned)index, looks[box->kind].shape, is_round ? ",rounded" : "",
                  box->is_outside ? ",dashed" : "", fill_of(page, box),
                  box->findings.count > 0 ? "color=\"" FINDING_COLOUR "\", penwidth=2.5, " : "");
    add_label(page, box);
    buffer_add_c(&page->out, "];\n");
}

static void add_mermaid_box(Page *page, uint32_t index) {
    const Box *box = &page->graph->boxes.items[index];
    buffer_printf(&page->out, "    n%u%s", (unsigned)index, looks[box->kind].open);
    add_label(page, box);
    buffer_printf(&page->out, "%s\n    style n%u fill:%s,color:#1f2328,stroke:%s%s\n",
                  looks[box->kind].close, (unsigned)index, fill_of(page, box),
                  box->findings.count > 0 ? FINDING_COLOUR ",stroke-width:3px" : "#8c959f",
                  box->is_outside ? ",stroke-dasharray:4" : "");
}

// A conversation's boxes, or a goal's, are framed together.
static void add_boxes(Page *page) {
    const Graph *graph = page->graph;
    Arena *arena = page->out.arena;
    Map groups = {.arena = arena};
    for (uint32_t i = 0; i < graph->boxes.count; i++) {
        const Box *box = &graph->boxes.items[i];
        bool is_framed = graph->view == GRAPH_CONVERSATIONS && !box->is_outside;
        MapEntry *entry = map_insert(&groups, is_framed ? box->group : STR(""), NULL);
        entry->value = entry->value ? entry->value : ARENA_NEW(arena, Members);
        LIST_PUSH(arena, (Members *)entry->value, i);
    }
    for (size_t i = 0; i < groups.count; i++) {
        const Members *members = groups.entries[i].value;
        bool is_framed = groups.entries[i].key.length > 0 && members->count > 1;
        if (is_framed) {
            buffer_printf(&page->out,
                          page->is_dot ? "  subgraph cluster_%zu {\n" : "  subgraph g%zu [\" \"]\n",
                          i);
        }
        for (size_t j = 0; j < members->count; j++) {
            (page->is_dot ? add_dot_box : add_mermaid_box)(page, members->items[j]);
        }
        if (is_framed) {
            buffer_add_c(&page->out, page->is_dot ? "  }\n" : "  end\n");
        }
    }
}

static Str arrow_label(const Graph *graph, const Arrow *arrow) {
    bool is_named = graph->view != GRAPH_CONVERSATIONS && arrow->node &&
                    arrow->node != graph->boxes.items[arrow->to].node;
    return is_named ? str_from(node_keyword(arrow->node->kind)) : arrow->label;
}

static void add_arrows(Page *page) {
    for (size_t i = 0; i < page->graph->arrows.count; i++) {
        const Arrow *arrow = &page->graph->arrows.items[i];
        bool is_solid =
            arrow->kind == ARROW_NEXT || arrow->kind == ARROW_GOTO || arrow->kind == ARROW_TRIGGER;
        const char *style = arrow->kind == ARROW_HAS ? "dotted" : "dashed";
        Str label = arrow_label(page->graph, arrow);
        if (page->is_dot) {
            buffer_printf(&page->out, "  n%u -> n%u [style=%s%s", (unsigned)arrow->from,
                          (unsigned)arrow->to, is_solid ? "solid" : style,
                          label.length > 0 ? ", label=\" " : "");
            add_text(page, label);
            buffer_add_c(&page->out, label.length > 0 ? "\"];\n" : "];\n");
        } else {
            buffer_printf(&page->out, "  n%u %s%s", (unsigned)arrow->from,
                          is_solid ? "-->" : "-.->", label.length > 0 ? "|\"" : "");
            add_text(page, label);
            buffer_printf(&page->out, "%s n%u\n", label.length > 0 ? "\"|" : "",
                          (unsigned)arrow->to);
        }
    }
}

Str graph_to_dot(Arena *arena, const Graph *graph) {
    Page page = {graph, {arena}, {arena}, .is_dot = true};
    buffer_printf(
        &page.out,
        "digraph %s {\n"
        "  graph [rankdir=%s, style=rounded, color=\"#d0d7de\", ranksep=0.35];\n"
        "  node [fontname=Helvetica, fontsize=11, color=\"#8c959f\", margin=\"0.15,0.07\"];\n"
        "  edge [fontname=Helvetica, fontsize=9, color=\"#57606a\", arrowsize=0.7];\n",
        graph_view_word(graph->view), graph->view == GRAPH_CONVERSATIONS ? "TB" : "LR");
    add_boxes(&page);
    add_arrows(&page);
    buffer_add_c(&page.out, "}\n");
    return buffer_str(&page.out);
}

Str graph_to_mermaid(Arena *arena, const Graph *graph) {
    Page page = {graph, {arena}, {arena}, .is_dot = false};
    buffer_printf(&page.out, "flowchart %s\n", graph->view == GRAPH_CONVERSATIONS ? "TB" : "LR");
    add_boxes(&page);
    add_arrows(&page);
    return buffer_str(&page.out);
}

static void set_if_any(json_t *object, const char *key, Str text) {
    if (text.length > 0) {
        json_object_set_new(object, key, json_from_str(text));
    }
}

static json_t *box_to_json(const Box *box) {
    json_t *findings = json_array();
    for (size_t i = 0; i < box->findings.count; i++) {
        const Diagnostic *finding = box->findings.items[i];
        json_array_append_new(findings, json_pack("{ssssso}", "code", finding->code, "severity",
                                                  diagnostics_severity_name(finding->severity),
                                                  "message", json_from_str(finding->message)));
    }
    json_t *json = json_pack("{sosssosbso}", "id", json_from_str(box->id), "kind",
                             graph_box_word(box->kind), "label", json_from_str(box->label),
                             "outside", box->is_outside, "findings", findings);
    set_if_any(json, "detail", box->detail);
    set_if_any(json, "speaker", box->speaker);
    set_if_any(json, "group", box->group);
    const Source *source = box->node ? box->node->span.source : NULL;
    if (source) {
        set_if_any(json, "file", str_from(source->path));
        json_object_set_new(json, "line",
                            json_integer(source_line_number(source, box->node->span.start)));
    }
    return json;
}

json_t *graph_to_json(const Graph *graph) {
    json_t *boxes = json_array();
    json_t *arrows = json_array();
    for (size_t i = 0; i < graph->boxes.count; i++) {
        json_array_append_new(boxes, box_to_json(&graph->boxes.items[i]));
    }
    for (size_t i = 0; i < graph->arrows.count; i++) {
        const Arrow *arrow = &graph->arrows.items[i];
        json_t *json = json_pack(
            "{sososs}", "from", json_from_str(graph->boxes.items[arrow->from].id), "to",
            json_from_str(graph->boxes.items[arrow->to].id), "kind", graph_arrow_word(arrow->kind));
        set_if_any(json, "label", arrow->label);
        json_array_append_new(arrows, json);
    }
    return json_pack("{sssoso}", "view", graph_view_word(graph->view), "boxes", boxes, "arrows",
                     arrows);
}
