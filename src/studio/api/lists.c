// Named lists of lines, which the whole team shares.
#include "studio/api/view.h"

enum { MOST_NAME_BYTES = 200 };

#define LISTS                                                                                      \
    "SELECT id, name, author, created, (SELECT count(*) FROM list_lines JOIN lines "               \
    "ON lines.id = list_lines.line AND deleted IS NULL WHERE list = lists.id) AS lines FROM "      \
    "lists "

// The request keeps it. NULL, having answered, if there is none.
static json_t *find_list(Request *request, int64_t id) {
    json_t *list =
        database_row(request_database(request), SQL(LISTS "WHERE id = ?", {sql_number(id)}));
    if (list == NULL) {
        reply_error(request, 404, "not-found", "there is no such list");
    }
    return json_keep(request->arena, list);
}

static void announce(Request *request) {
    events_publish(request->studio->events, "lists",
                   json_pack("{s:o}", "author", json_from_str(request->account.name)));
}

static bool check_name(Request *request, Str name, int64_t id) {
    if (name.length == 0 || name.length > MOST_NAME_BYTES) {
        return reply_error(request, 422, "bad-name", "a list needs a name of at most %d bytes",
                           MOST_NAME_BYTES);
    }
    return database_number(request_database(request),
                           SQL("SELECT 1 FROM lists WHERE name = ? AND id != ?",
                               {sql_text(name), sql_number(id)})) == 0 ||
           reply_error(request, 409, "name-taken", "there is already a list of that name");
}

// Adds and removes the body's lines, commits, and answers.
static void finish(Request *request, int64_t id, unsigned status) {
    Database *database = request_database(request);
    const Snapshot *snapshot = workspace_snapshot(request->studio->workspace, request->arena);
    StrList added = request_list(request, "add");
    for (size_t i = 0; i < added.count; i++) {
        if (snapshot_find(snapshot, added.items[i]) == NULL) {
            view_reply_no_line(request, added.items[i]);
            return;
        }
        database_run(database, SQL("INSERT OR IGNORE INTO list_lines VALUES (?, ?)",
                                   {sql_number(id), sql_text(added.items[i])}));
    }
    StrList removed = request_list(request, "remove");
    for (size_t i = 0; i < removed.count; i++) {
        database_run(database, SQL("DELETE FROM list_lines WHERE list = ? AND line = ?",
                                   {sql_number(id), sql_text(removed.items[i])}));
    }
    json_t *list = find_list(request, id);
    if (database_commit(database)) {
        announce(request);
        reply_json(request, status, json_incref(list));
    }
}

void api_list_lists(Request *request) {
    json_t *lists = database_rows(request_database(request), SQL(LISTS "ORDER BY name"));
    reply_json(request, 200, json_pack("{s:o}", "lists", lists));
}

void api_create_list(Request *request) {
    Database *database = request_database(request);
    Str name = str_trim(request_field(request, "name"));
    database_begin(database);
    if (check_name(request, name, 0)) {
        int64_t id = database_number(
            database,
            SQL("INSERT INTO lists VALUES (NULL, ?, ?, ?) RETURNING id",
                {sql_text(name), sql_text(request->account.name), sql_number(os_time_ms())}));
        finish(request, id, 201);
    }
}

void api_change_list(Request *request) {
    Database *database = request_database(request);
    int64_t id = request_number(request, "list", 0);
    Str name = str_trim(request_field(request, "name"));
    bool renaming = request_has(request, "name");
    database_begin(database);
    if (find_list(request, id) == NULL || (renaming && !check_name(request, name, id))) {
        return;
    }
    if (renaming) {
        database_run(database, SQL("UPDATE lists SET name = ? WHERE id = ?",
                                   {sql_text(name), sql_number(id)}));
    }
    finish(request, id, 200);
}

void api_delete_list(Request *request) {
    int64_t id = request_number(request, "list", 0);
    json_t *list = find_list(request, id);
    if (list != NULL && view_require_author(request, list)) {
        database_run(request_database(request),
                     SQL("DELETE FROM lists WHERE id = ?", {sql_number(id)}));
        announce(request);
        reply_nothing(request);
    }
}
