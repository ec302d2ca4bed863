// Reading the table of lines, and the script around one.
#include "studio/api/view.h"

#include "base/files.h"
#include "script/print.h"

enum { ROWS_AROUND_A_USE = 40, MOST_USES = 50 };

void api_list_lines(Request *request) {
    View view;
    Bits found;
    size_t offset = 0;
    size_t limit = 0;
    if (!view_page(request, &offset, &limit) || !view_open(&view, request) ||
        !view_search(&view, &found)) {
        return;
    }
    const Row **rows = ARENA_ARRAY(request->arena, const Row *, limit);
    size_t count = 0;
    for (size_t i = bits_nth(found, offset); i != BITS_END && count < limit;
         i = bits_next(found, i + 1)) {
        rows[count++] = snapshot_row(view.snapshot, i);
    }
    reply_json(request, 200,
               json_pack("{s:I,s:I,s:o}", "total", (json_int_t)bits_count(found), "offset",
                         (json_int_t)offset, "lines", view_lines(&view, rows, count)));
}

void api_get_line(Request *request) {
    view_reply_with_line(request);
}

// The id of the line that a statement speaks or shows; empty if there is none.
static Str id_shown_by(const Node *node) {
    if (node->kind == NODE_REUSE) {
        const Node *target = node_part(node, PART_TARGET);
        return target != NULL ? target->text : STR("");
    }
    return node_part(node, PART_TEXT) != NULL ? story_id(node) : STR("");
}

static void add_script_row(const View *view, json_t *rows, const Node *node, bool here) {
    Str id = id_shown_by(node);
    const Row *row = snapshot_find(view->snapshot, id);
    if (row == NULL && map_find(&view->snapshot->build->row_by_id, id) != NULL) {
        return; // It was deleted since the build.
    }
    int depth = 0;
    for (const Node *above = node->parent; above && above->kind != NODE_FILE;
         above = above->parent) {
        depth += above->kind != NODE_MENU;
    }
    for (const Node *inner = node; inner != NULL; inner = inner->parent) {
        depth -= inner->parent != NULL && inner->part == PART_BRANCH;
    }
    Str script = script_print_inline(view->request->arena, node, 0);
    json_array_append_new(rows, json_pack("{s:i,s:o,s:b,s:o*}", "depth", depth, "script",
                                          json_from_str(script), "here", here, "line",
                                          row != NULL ? view_line(view, row) : NULL));
}

static json_t *rows_around(const View *view, const Node *use) {
    const Node *top = node_declaration(use);
    NodeList nodes = {0};
    size_t here = 0;
    for (Node *node = (Node *)top; node != NULL; node = node_walk_rows(node, top)) {
        here = node == use ? nodes.count : here;
        if (node->kind != NODE_MENU) {
            LIST_PUSH(view->request->arena, &nodes, node);
        }
    }
    json_t *rows = json_array();
    for (size_t i = 0; i < nodes.count && i <= here + ROWS_AROUND_A_USE; i++) {
        if (i == 0 || i + ROWS_AROUND_A_USE >= here) {
            add_script_row(view, rows, nodes.items[i], i == here);
        }
    }
    return rows;
}

static json_t *use_to_json(const View *view, const Node *use) {
    const Source *source = use->span.source;
    const char *file = path_relative(view->request->arena, view->request->studio->root,
                                     source != NULL ? source->path : view->request->studio->root);
    Str section = use->identity != NULL ? use->identity->container : STR("");
    return json_pack("{s:o,s:o,s:I,s:b,s:o}", "section", json_from_str(section), "file",
                     json_from_str(str_from(file)), "line",
                     (json_int_t)(source ? source_line_number(source, use->span.start) : 0),
                     "reuse", use->kind == NODE_REUSE, "rows", rows_around(view, use));
}

void api_get_context(Request *request) {
    View view;
    if (!view_open_line(&view, request)) {
        return;
    }
    json_t *uses = json_array();
    const Line *line = lines_find(view.snapshot->build->table, view.row->line.id);
    if (line != NULL && line->piece->node != NULL) {
        json_array_append_new(uses, use_to_json(&view, line->piece->node));
        for (size_t i = 0; i < line->reuses->count && i < MOST_USES; i++) {
            json_array_append_new(uses, use_to_json(&view, line->reuses->items[i]));
        }
    }
    reply_json(request, 200, json_pack("{s:o}", "uses", uses));
}
