// Finding the way to a row of the graph: from words that it says, or from a line of its file.
#include "studio/graph/outline.h"

#include "studio/live/search.h"

enum { MOST_FOUND = 200 };

void api_search_graph(Request *request) {
    Str wanted = request_text(request, "q");
    if (wanted.length > VIEW_MAX_QUERY_BYTES) {
        reply_error(request, 400, "bad-query", "a search is at most %d bytes long",
                    VIEW_MAX_QUERY_BYTES);
        return;
    }
    const Snapshot *snapshot = workspace_settled(request->studio->workspace, request->arena);
    Outline outline = outline_of_build(request, snapshot->build);
    Bits rows = search_rows(request->arena, snapshot, &(Search){.text = wanted});
    json_t *found = json_array();
    int64_t total = 0;
    for (size_t i = bits_next(rows, 0); i < snapshot->build->rows.count;
         i = bits_next(rows, i + 1)) {
        // The row of a broken file comes from the database, and has no place in the story.
        const Line *line = &snapshot_row(snapshot, i)->line;
        const Piece *piece = story_find_piece(outline.story, line->id);
        if (piece != NULL && piece->kind != PIECE_NAME && total++ < MOST_FOUND) {
            json_t *use = outline_use(&outline, piece->node);
            value_set_text(use, "text", line->text);
            json_array_append_new(found, use);
        }
    }
    reply_json(request, 200, json_pack("{s:I,s:o}", "total", (json_int_t)total, "found", found));
}

void api_locate_row(Request *request) {
    Outline outline = outline_open(request);
    const ProjectFile *file =
        outline_require_file(request, outline.project, request_text(request, "file"));
    if (file == NULL) {
        return;
    }
    int64_t line = request_number(request, "line", 0);
    const Node *row = line > 0 && line <= UINT32_MAX
                          ? outline_row_at(&outline, file->source, (uint32_t)line)
                          : NULL;
    if (row == NULL || row == file->tree) {
        reply_error(request, 404, "not-found", "nothing is declared on that line");
    } else {
        reply_json(request, 200, outline_use(&outline, row));
    }
}
