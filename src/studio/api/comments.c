// Comments on lines.
#include "studio/api/view.h"

enum { MOST_COMMENT_BYTES = 16 << 10 };

#define COMMENTS                                                                                   \
    "SELECT id, line, nullif(language, '') AS language, author, time, text, "                      \
    "resolved AS \"resolved:boolean\" FROM comments "

// The request keeps it. NULL, having answered, if there is none.
static json_t *find_comment(Request *request, int64_t id) {
    json_t *comment =
        database_row(request_database(request), SQL(COMMENTS "WHERE id = ?", {sql_number(id)}));
    if (comment == NULL) {
        reply_error(request, 404, "not-found", "there is no such comment");
    }
    return json_keep(request->arena, comment);
}

static void announce(Request *request, const json_t *comment) {
    events_publish(request->studio->events, "comments",
                   json_pack("{s:O,s:o}", "id", json_object_get(comment, "line"), "author",
                             json_from_str(request->account.name)));
}

static void announce_and_reply(Request *request, int64_t id, unsigned status) {
    json_t *comment = find_comment(request, id);
    if (comment != NULL) {
        announce(request, comment);
        reply_json(request, status, json_incref(comment));
    }
}

void api_list_comments(Request *request) {
    json_t *comments =
        database_rows(request_database(request), SQL(COMMENTS "WHERE line = ? ORDER BY id",
                                                     {sql_text(request_text(request, "id"))}));
    reply_json(request, 200, json_pack("{s:o}", "comments", comments));
}

void api_add_comment(Request *request) {
    View view;
    Str text = str_trim(request_field(request, "text"));
    if (!view_open_line(&view, request)) {
        return;
    }
    if (text.length == 0 || text.length > MOST_COMMENT_BYTES) {
        reply_error(request, 422, "invalid", "a comment needs some text, and at most 16 KiB");
        return;
    }
    Str language = catalog_language_tag(request->arena, request_field(request, "language"));
    int64_t id = database_number(
        request_database(request),
        SQL("INSERT INTO comments VALUES (NULL, ?, ?, ?, ?, ?, 0) RETURNING id",
            {sql_text(view.row->line.id), sql_text(language), sql_text(request->account.name),
             sql_number(os_time_ms()), sql_text(text)}));
    announce_and_reply(request, id, 201);
}

void api_resolve_comment(Request *request) {
    int64_t id = request_number(request, "comment", 0);
    bool resolved = json_is_true(json_object_get(request->body, "resolved"));
    database_run(request_database(request), SQL("UPDATE comments SET resolved = ? WHERE id = ?",
                                                {sql_number(resolved), sql_number(id)}));
    announce_and_reply(request, id, 200);
}

void api_delete_comment(Request *request) {
    int64_t id = request_number(request, "comment", 0);
    json_t *comment = find_comment(request, id);
    if (comment != NULL && view_require_author(request, comment)) {
        database_run(request_database(request),
                     SQL("DELETE FROM comments WHERE id = ?", {sql_number(id)}));
        announce(request, comment);
        reply_nothing(request);
    }
}
