// Reading the history, and going back to a version of a line.
#include "studio/api/save.h"
#include "studio/live/placement.h"

#define CHANGES                                                                                    \
    "SELECT this.number, this.id, this.language, this.action, this.author, this.time, "            \
    "this.draft, this.speaker, this.text, this.direction, this.notes, this.tags, "                 \
    "last.draft, last.speaker, last.text, last.direction, last.notes, last.tags, last.action "     \
    "FROM history this LEFT JOIN history last ON last.number = (SELECT max(number) FROM history "  \
    "WHERE id = this.id AND language = this.language AND number < this.number) "                   \
    "WHERE this.number < ?1 AND (?2 = '' OR this.author = ?2) AND "
#define NEWEST_FIRST " ORDER BY this.number DESC LIMIT ?3"

enum {
    NUMBER,
    ID,
    LANGUAGE,
    ACTION,
    AUTHOR,
    TIME,
    DRAFT,
    CONTENT,
    LAST_DRAFT = 12,
    LAST_CONTENT,
    LAST_ACTION = 18
};

static json_t *changed_fields(const Content *now, const Content *last, bool state_changed) {
    const struct {
        const char *name;
        bool changed;
    } fields[] = {{"speaker", !str_equal(now->speaker, last->speaker)},
                  {"text", !str_equal(now->text, last->text)},
                  {"direction", !str_equal(now->direction, last->direction)},
                  {"notes", !str_equal(now->notes, last->notes)},
                  {"tags", !str_equal(now->tags, last->tags)},
                  {"draft", state_changed}};
    json_t *names = json_array();
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (fields[i].changed) {
            json_array_append_new(names, json_string(fields[i].name));
        }
    }
    return names;
}

static json_t *change_to_json(Cursor *row) {
    Content now = history_read_content(row, CONTENT);
    Content last = history_read_content(row, LAST_CONTENT);
    Str action = database_text(row, ACTION);
    json_t *json = json_object();
    value_set_number(json, "number", database_integer(row, NUMBER));
    value_set_text(json, "id", database_text(row, ID));
    if (database_text(row, LANGUAGE).length > 0) {
        value_set_text(json, "language", database_text(row, LANGUAGE));
    }
    value_set_text(json, "action", action);
    if (database_text(row, AUTHOR).length > 0) {
        value_set_text(json, "author", database_text(row, AUTHOR));
    }
    value_set_number(json, "time", database_integer(row, TIME));
    value_set_text(json, "speaker", now.speaker);
    value_set_text(json, "text", now.text);
    value_set_text(json, "direction", now.direction);
    value_set_text(json, "notes", now.notes);
    json_object_set_new(json, "tags", value_from_words(now.tags));
    json_object_set_new(json, "draft", json_boolean(database_integer(row, DRAFT)));
    bool is_first = str_is(action, "found");
    bool redrafted = database_integer(row, DRAFT) != database_integer(row, LAST_DRAFT);
    json_object_set_new(json, "changed",
                        is_first ? json_array() : changed_fields(&now, &last, redrafted));
    Str before = str_is(database_text(row, LAST_ACTION), "deleted") ? STR("") : last.text;
    json_object_set_new(
        json, "diff",
        diff_words(is_first ? now.text : before, str_is(action, "deleted") ? STR("") : now.text));
    return json;
}

void api_list_history(Request *request) {
    size_t offset = 0;
    size_t limit = 0;
    if (!view_page(request, &offset, &limit)) {
        return;
    }
    Str language = catalog_language_tag(request->arena, request_text(request, "language"));
    Sql sql = {CHANGES "this.action != 'found' AND (?4 = '' OR this.language = ?4)" NEWEST_FIRST,
               {sql_number(request_number(request, "before", INT64_MAX)),
                sql_text(request_text(request, "author")), sql_number((int64_t)limit + 1),
                sql_text(language), sql_text(request_text(request, "id"))}};
    if (request_text(request, "id").length > 0) {
        sql.text = CHANGES "this.id = ?5 AND this.language = ?4" NEWEST_FIRST;
    } else if (request_flag(request, "deleted")) {
        sql.text = CHANGES
            "this.number IN (SELECT (SELECT max(number) FROM history WHERE "
            "id = lines.id AND language = '') FROM lines WHERE deleted IS NOT NULL)" NEWEST_FIRST;
    }
    json_t *changes = json_array();
    json_t *reply = json_pack("{s:o}", "changes", changes);
    Database *database = request_database(request);
    for (Cursor *row = database_query(database, &sql); database_next(database, row);) {
        if (json_array_size(changes) < limit) {
            json_array_append_new(changes, change_to_json(row));
        } else {
            value_set_number(reply, "next", database_integer(row, NUMBER) + 1);
        }
    }
    reply_json(request, 200, reply);
}

static bool find_version(Request *request, Content *content) {
    Database *database = request_database(request);
    bool found = false;
    Cursor *row = database_query(
        database, SQL("SELECT speaker, text, direction, notes, tags FROM history "
                      "WHERE number = ? AND id = ? AND language = ''",
                      {sql_number(json_integer_value(json_object_get(request->body, "number"))),
                       sql_text(request_text(request, "id"))}));
    for (; database_next(database, row); found = true) {
        Content stored = history_read_content(row, 0);
        *content = history_copy_content(request->arena, &stored);
    }
    return found || reply_error(request, 404, "not-found", "this line has no such version");
}

static bool undelete(Request *request, Str id) {
    Workspace *workspace = request->studio->workspace;
    for (int tries = 0; tries < VIEW_MOST_TRIES; tries++) {
        const Snapshot *snapshot = workspace_refresh(workspace, request->arena);
        if (snapshot_find(snapshot, id) != NULL) {
            return true;
        }
        Restoration restoration;
        const char *problem = placement_restore(request->arena, request_database(request), snapshot,
                                                id, &restoration);
        if (problem != NULL) {
            return reply_error(request, 409, "locked", "%s", problem);
        }
        Diagnostics failures = {.arena = request->arena};
        if (workspace_write_script(workspace, restoration.file, restoration.original,
                                   restoration.text, (Author){request->account.name, true},
                                   &failures)) {
            return true;
        }
        if (!view_is_changed_file(&failures)) {
            return view_reply_problems(request, 507, "cannot-write", &failures);
        }
    }
    return view_reply_busy(request);
}

static void take_version(Request *request, Content *content, const void *version) {
    (void)request;
    *content = *(const Content *)version;
}

void api_restore_line(Request *request) {
    Wish wish = {request_text(request, "id"), request_field(request, "version")};
    Content content;
    View view;
    if (!find_version(request, &content) || !view_open(&view, request)) {
        return;
    }
    if (snapshot_find(view.snapshot, wish.id) == NULL) {
        if (!undelete(request, wish.id) || !view_open_line(&view, request)) {
            return;
        }
        wish.version = view_version(request->arena, view.row);
    }
    Save save = {&wish, 1, take_version, &content, .restoring = true};
    if (save_lines(request, &save)) {
        view_reply_with_line(request);
    }
}
