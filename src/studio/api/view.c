// Reads what a request says about the story: its language, line, filters and page.
#include "studio/api/view.h"

#include "base/files.h"

#include <string.h>

bool view_open(View *view, Request *request) {
    *view = (View){request, workspace_snapshot(request->studio->workspace, request->arena)};
    const LineTable *table = &view->snapshot->table;
    Str wanted = request_text(request, "language");
    view->locale = catalog_locale(table->catalog, wanted);
    view->language = view->locale != NULL ? view->locale->language : table->source_language;
    return wanted.length == 0 || view->locale != NULL ||
           str_equal_ignoring_case(wanted, table->source_language) ||
           reply_error(request, 404, "not-found", "the story is not translated into `%.64s`",
                       wanted.data);
}

bool view_open_line(View *view, Request *request) {
    if (!view_open(view, request)) {
        return false;
    }
    Str id = request_text(request, "id");
    view->row = snapshot_find(view->snapshot, id);
    return view->row != NULL || view_reply_no_line(request, id);
}

bool view_open_translation(View *view, Request *request) {
    return view_open_line(view, request) &&
           (view->locale != NULL ||
            reply_error(request, 404, "not-found", "the story is written in that language"));
}

bool view_reply_no_line(Request *request, Str id) {
    return reply_error(request, 404, "not-found",
                       "there is no line `%.255s`; if it was deleted, it is in the history",
                       id.data);
}

bool view_reply_busy(Request *request) {
    return reply_error(request, 503, "busy",
                       "the file keeps changing on disk, so nothing was saved; try again");
}

bool view_is_changed_file(const Diagnostics *failures) {
    return failures->count > 0 && strcmp(failures->items[0]->code, "changed-file") == 0;
}

bool view_require_inside(Request *request, const char *path) {
    const char *root = request->studio->root;
    const char *name = path_relative(request->arena, root, path);
    return path_inside(request->arena, root, str_from(name)) != NULL ||
           reply_error(request, 409, "locked", "%s leads out of the story's folder", name);
}

bool view_require_author(Request *request, const json_t *thing) {
    Str author = json_to_str(json_object_get(thing, "author"));
    return request->account.role == ROLE_ADMIN || str_equal(author, request->account.name) ||
           reply_error(request, 403, "not-allowed", "only %s or an admin may do this", author.data);
}

void view_show_shelf(const View *view, Shelf *shelf) {
    Workspace *workspace = view->request->studio->workspace;
    Revision revision = {.kind = REVISION_STATES, .id = view->row->line.id};
    workspace_lock_script(workspace, view->row->file->name);
    workspace_revise(workspace, &revision, 1, shelf, view->request->account.name);
    workspace_unlock_script(workspace, view->row->file->name);
}

bool view_page(Request *request, size_t *offset, size_t *limit) {
    int64_t first = request_number(request, "offset", 0);
    int64_t most = request_number(request, "limit", VIEW_DEFAULT_PAGE);
    *offset = (size_t)first;
    *limit = (size_t)most;
    return (first >= 0 && most >= 0 && most <= VIEW_MAX_PAGE) ||
           reply_error(request, 400, "bad-query",
                       "`offset` starts at 0, and `limit` goes from 0 to %d", VIEW_MAX_PAGE);
}

static StrList stored_ids(Request *request, const Sql *sql) {
    Database *database = request_database(request);
    StrList ids = {0};
    for (Cursor *row = database_query(database, sql); database_next(database, row);) {
        LIST_PUSH(request->arena, &ids, str_copy(request->arena, database_text(row, 0)));
    }
    return ids;
}

static bool add_states(const View *view, Search *search, Str words) {
    Request *request = view->request;
    Diagnostics diagnostics = {.arena = request->arena};
    for (Str word; str_next_field(&words, ',', &word);) {
        LineStateTest test;
        if (str_is(word, "commented")) {
            LIST_PUSH(request->arena, &search->id_sets,
                      stored_ids(request, SQL("SELECT line FROM comments WHERE NOT resolved")));
        } else if (lines_parse_state(&view->snapshot->table, word, view->locale, &test,
                                     &diagnostics)) {
            LIST_PUSH(request->arena, &search->states, test);
        } else {
            return view_reply_problems(request, 400, "bad-query", &diagnostics);
        }
    }
    return true;
}

bool view_search(const View *view, Bits *rows) {
    Request *request = view->request;
    Search search = {.text = request_text(request, "q"),
                     .locale = view->locale,
                     .facets = {[FACET_SPEAKER] = request_text(request, "speaker"),
                                [FACET_VOICE] = request_text(request, "voice"),
                                [FACET_SECTION] = request_text(request, "section"),
                                [FACET_TAG] = request_text(request, "tag"),
                                [FACET_KIND] = request_text(request, "kind")},
                     .file = request_text(request, "file")};
    str_take_prefix(&search.facets[FACET_TAG], STR("#"));
    if (search.text.length > VIEW_MAX_QUERY_BYTES) {
        return reply_error(request, 400, "bad-query", "a search may have at most %d bytes",
                           VIEW_MAX_QUERY_BYTES);
    }
    StrList states = request_list(request, "state");
    for (size_t i = 0; i < states.count; i++) {
        if (!add_states(view, &search, states.items[i])) {
            return false;
        }
    }
    StrList ids = request_list(request, "id");
    if (ids.count > 0) {
        LIST_PUSH(request->arena, &search.id_sets, ids);
    }
    if (json_object_get(request->parameters, "list") != NULL) {
        LIST_PUSH(request->arena, &search.id_sets,
                  stored_ids(request, SQL("SELECT line FROM list_lines WHERE list = ?",
                                          {sql_number(request_number(request, "list", 0))})));
    }
    *rows = search_rows(request->arena, view->snapshot, &search);
    return true;
}

static json_t *problem_to_json(Request *request, const Diagnostic *problem) {
    const char *root = request->studio->root;
    json_t *json = json_pack("{s:s,s:s}", "severity", diagnostics_severity_name(problem->severity),
                             "code", problem->code);
    value_set_text(json, "message", problem->message);
    if (problem->fix.length > 0) {
        value_set_text(json, "fix", problem->fix);
    }
    bool is_file = problem->path != NULL && path_is_absolute(problem->path);
    Str name = str_from(is_file ? path_relative(request->arena, root, problem->path) : "");
    if (is_file) {
        value_set_text(json, "file", name);
    }
    const Source *other = problem->related.source;
    if (other != NULL && path_is_absolute(other->path)) {
        value_set_text(json, "related_file",
                       str_from(path_relative(request->arena, root, other->path)));
        value_set_number(json, "related_line", source_line_number(other, problem->related.start));
    }
    const Source *source = problem->span.source;
    if (source != NULL) {
        Position start = source_position(source, problem->span.start);
        Position end = source_position(source, problem->span.end);
        value_set_number(json, "line", start.line);
        value_set_number(json, "column", start.column);
        value_set_number(json, "end_line", end.line);
        value_set_number(json, "end_column", end.column);
        if (!is_file || path_inside(request->arena, root, name) != NULL) {
            value_set_text(json, "excerpt",
                           str_slice(source_line(source, start.line), 0, VIEW_MAX_QUERY_BYTES));
        }
    }
    return json;
}

json_t *view_problems(Request *request, Diagnostic *const *items, size_t count) {
    json_t *problems = json_array();
    for (size_t i = 0; i < count && i < VIEW_MAX_PAGE; i++) {
        json_array_append_new(problems, problem_to_json(request, items[i]));
    }
    return problems;
}

bool view_reply_problems(Request *request, unsigned status, const char *code,
                         const Diagnostics *diagnostics) {
    return view_reply_problems_with(request, status, code, diagnostics, json_object());
}

bool view_reply_problems_with(Request *request, unsigned status, const char *code,
                              const Diagnostics *diagnostics, json_t *details) {
    size_t first = 0;
    while (first + 1 < diagnostics->count &&
           diagnostics->items[first]->severity != SEVERITY_ERROR) {
        first++;
    }
    const Diagnostic *error = diagnostics->items[first];
    json_object_set_new(details, "problems",
                        view_problems(request, diagnostics->items, diagnostics->count));
    return reply_error_with(request, status, code, details, STR_FMT "%s" STR_FMT,
                            STR_ARG(error->message), error->fix.length > 0 ? "; " : "",
                            STR_ARG(error->fix));
}
