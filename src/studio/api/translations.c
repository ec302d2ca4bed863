// Saving, checking and restoring translations, and starting a language.
#include "studio/api/view.h"

#include "base/files.h"
#include "locale/locale.h"
#include "studio/live/reconcile.h"
#include "studio/live/rewrite.h"

// Returns the text as it would be stored.
static Str check(const View *view, Str typed, Diagnostics *diagnostics) {
    Arena *arena = view->request->arena;
    Str text = rewrite_on_one_line(arena, typed);
    const Source *source = source_from_text(arena, "", text);
    if (text.length > 0) {
        locale_check_text(&view->snapshot->table, &view->row->line, view->language, source->text,
                          span_of(source, source->text), 0, diagnostics);
    }
    return text;
}

static bool check_length(Request *request, Str text) {
    return text.length <= REWRITE_MAX_FIELD_BYTES ||
           reply_error(request, 422, "invalid", "a translation may have at most 16 KiB");
}

void api_check_translation(Request *request) {
    View view;
    Diagnostics found = {.arena = request->arena};
    Str text = request_field(request, "text");
    if (view_open_translation(&view, request) && check_length(request, text)) {
        check(&view, text, &found);
        reply_json(
            request, 200,
            json_pack("{s:o}", "problems", view_problems(request, found.items, found.count)));
    }
}

static bool is_acceptable(const View *view, Rendering *rendering) {
    Request *request = view->request;
    const Row *row = view->row;
    if (!str_equal(request_field(request, "version"),
                   view_translation_version(request->arena, row, view->locale))) {
        return view_reply_conflict(view, row,
                                   lines_words(&view->snapshot->table, &row->line, view->language));
    }
    if (view->locale->damaged) {
        return reply_error(request, 409, "locked", "%s has errors; mend those first",
                           path_name(view->locale->path));
    }
    Diagnostics found = {.arena = request->arena};
    rendering->text = check(view, rendering->text, &found);
    return rendering->draft || found.error_count == 0 ||
           view_reply_problems(request, 422, "invalid", &found);
}

typedef struct Saving {
    const Shelf *shelf;
    const Shelf *old;
} Saving;

// Printing a large file takes long enough for a `git pull` to have come in between.
static bool print_shelf(const void *context, Buffer *out) {
    const Saving *saving = context;
    catalog_print_locale(saving->shelf->locale, out);
    return saving->old->stamp == files_info(saving->old->path).stamp;
}

// With the catalog locked, and a shelf that is what its file holds. If the file changes meanwhile,
// the request is left unanswered, to be tried again.
static void write_translation(const View *view, Shelf *old, Rendering rendering, bool restoring) {
    Request *request = view->request;
    const Line *line = &view->row->line;
    Shelf *shelf = library_copy_locale(request->arena, old, line->id);
    Translation *translation = locale_set(shelf->locale, line, rendering.text, rendering.draft);
    // A restored translation is of the source as it was then, so it may well be stale.
    if (restoring && rendering.text.length > 0) {
        translation->source = str_copy(shelf->locale->arena, rendering.source);
    }
    Str error = {0};
    FileWrite write = {shelf->path, .print = print_shelf, .context = &(Saving){shelf, old}};
    if (!files_replace_all(request->arena, &write, 1, &error)) {
        if (error.length > 0) {
            reply_error(request, 507, "cannot-write", "%s", error.data);
        }
        return;
    }
    shelf->stamp = files_info(shelf->path).stamp;
    Database *database = request_database(request);
    database_begin(database);
    history_record_translation(
        database, view->language, line->id,
        &(Rendering){translation->text, translation->source, translation->draft},
        (Author){request->account.name, restoring});
    reconcile_note_shelf(database, shelf);
    database_commit(database);
    view_show_shelf(view, shelf);
    view_reply_with_line(request);
}

static void translate(Request *request, Rendering rendering, bool restoring) {
    Workspace *workspace = request->studio->workspace;
    Str language = catalog_language_tag(request->arena, request_text(request, "language"));
    if (!accounts_may_translate(&request->account, language)) {
        reply_error(request, 403, "not-allowed", "you may translate only into: %s",
                    request->account.languages.data);
        return;
    }
    for (int tries = 0; tries < VIEW_MOST_TRIES; tries++) {
        View view;
        workspace_lock_catalog(workspace);
        if (check_length(request, rendering.text) && view_open_translation(&view, request)) {
            Shelf *shelf = library_find_locale(view.snapshot->library, view.locale);
            if (shelf->stamp == files_info(shelf->path).stamp &&
                view_require_inside(request, shelf->path) && is_acceptable(&view, &rendering)) {
                write_translation(&view, shelf, rendering, restoring);
            }
        }
        workspace_unlock_catalog(workspace);
        if (request->reply.status != 0) {
            return;
        }
        workspace_refresh(workspace, request->arena);
    }
    view_reply_busy(request);
}

void api_translate(Request *request) {
    Rendering rendering = {.text = request_field(request, "text"),
                           .draft = str_is(request_field(request, "state"), "draft")};
    translate(request, rendering, false);
}

void api_restore_translation(Request *request) {
    Arena *arena = request->arena;
    Database *database = request_database(request);
    Rendering rendering = {0};
    bool found = false;
    Cursor *row = database_query(
        database,
        SQL("SELECT text, source, draft FROM history WHERE number = ? AND id = ? AND language = ?",
            {sql_number(json_integer_value(json_object_get(request->body, "number"))),
             sql_text(request_text(request, "id")),
             sql_text(catalog_language_tag(arena, request_text(request, "language")))}));
    for (; database_next(database, row); found = true) {
        rendering =
            (Rendering){str_copy(arena, database_text(row, 0)),
                        str_copy(arena, database_text(row, 1)), database_integer(row, 2) != 0};
    }
    if (found) {
        translate(request, rendering, true);
    } else {
        reply_error(request, 404, "not-found", "this translation has no such version");
    }
}

void api_add_language(Request *request) {
    Workspace *workspace = request->studio->workspace;
    Diagnostics problems = {.arena = request->arena};
    workspace_lock_catalog(workspace);
    LineTable table = workspace_snapshot(workspace, request->arena)->table;
    const Catalog *known = table.catalog;
    table.arena = request->arena;
    table.catalog = catalog_new(request->arena, request->studio->root);
    Locale *locale = locale_add(&table, request_field(request, "language"), &problems);
    if (locale == NULL) {
        view_reply_problems(request, 422, "invalid", &problems);
    } else if (catalog_locale(known, locale->language) != NULL || files_exists(locale->path)) {
        reply_error(request, 409, "name-taken", "the story already has that language");
    } else if (view_require_inside(request, locale->path)) {
        locale_update(&table, locale, false);
        if (!catalog_save_locale(locale, &problems)) {
            view_reply_problems(request, 507, "cannot-write", &problems);
        }
    }
    workspace_unlock_catalog(workspace);
    if (locale != NULL && request->reply.status == 0) {
        workspace_refresh(workspace, request->arena);
        reply_json(request, 201, json_pack("{s:o}", "language", json_from_str(locale->language)));
    }
}
