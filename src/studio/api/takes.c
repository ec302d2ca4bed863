// A line's takes: listing, hearing, adding and choosing them, and the director's marks.
#include "studio/api/uploads.h"

#include "base/files.h"
#include "studio/http/pages.h"
#include "voice/voice.h"

enum { MOST_NOTE_BYTES = 2000 };

// Also checks that the path's {voice} is one that may speak the line.
static bool open_voice(View *view, Request *request) {
    if (!view_open_line(view, request)) {
        return false;
    }
    const StrList *voices = view->row->line.voices;
    for (size_t i = 0; i < voices->count; i++) {
        if (str_equal(voices->items[i], request_text(request, "voice"))) {
            return true;
        }
    }
    return reply_error(request, 404, "not-found", "`%.64s` does not speak this line",
                       request_text(request, "voice").data);
}

static json_t *take_to_json(const View *view, const VoiceIndex *index, const Take *take) {
    Str words = lines_words(&view->snapshot->table, &view->row->line, view->language);
    json_t *json = json_object();
    value_set_text(json, "language", index->language);
    value_set_text(json, "voice", index->voice);
    value_set_number(json, "number", take->number);
    json_object_set_new(json, "chosen", json_boolean(take == catalog_chosen_take(index, take->id)));
    value_set_text(json, "state",
                   str_from(catalog_recording_state_name(catalog_recording_state(take, words))));
    value_set_text(json, "words", take->words);
    value_set_number(json, "milliseconds", take->milliseconds);
    value_set_text(json, "audio", view_audio_address(view->request->arena, index, take));
    return json;
}

void api_list_takes(Request *request) {
    View view;
    if (!view_open_line(&view, request)) {
        return;
    }
    json_t *takes = json_array();
    const Line *line = &view.row->line;
    for (size_t i = 0; i < line->voices->count; i++) {
        const VoiceIndex *index =
            catalog_voice(view.snapshot->table.catalog, view.language, line->voices->items[i]);
        for (const Take *take = catalog_takes(index, line->id); take != NULL; take = take->next) {
            json_array_append_new(takes, take_to_json(&view, index, take));
        }
    }
    reply_json(request, 200, json_pack("{s:o}", "takes", takes));
}

// NULL, having answered, if there is none.
static const Take *find_take(const View *view, const VoiceIndex *index, int64_t number) {
    const Take *take = catalog_takes(index, view->row->line.id);
    while (take != NULL && take->number != number) {
        take = take->next;
    }
    if (take == NULL) {
        reply_error(view->request, 404, "not-found", "there is no such take");
    }
    return take;
}

void api_get_audio(Request *request) {
    View view;
    if (!open_voice(&view, request)) {
        return;
    }
    const VoiceIndex *index =
        catalog_voice(view.snapshot->table.catalog, view.language, request_text(request, "voice"));
    const Take *take = find_take(&view, index, request_number(request, "take", 0));
    if (take == NULL) {
        return;
    }
    const char *path =
        path_join(request->arena, index->folder, str_to_c(request->arena, take->file));
    // The index is a text file in the story, and could name a page or a script.
    const char *type = pages_media_type(path);
    if (view_require_inside(request, path)) {
        reply_file(request,
                   str_starts_with(str_from(type), STR("audio/")) ? type
                                                                  : "application/octet-stream",
                   path);
    }
}

// Lets `change` alter the voice's index, as it is on disk now, and answers with the take it
// returns.
static void change_takes(Request *request, unsigned status,
                         const Take *(*change)(const View *view, VoiceIndex *index)) {
    Workspace *workspace = request->studio->workspace;
    View view;
    workspace_lock_catalog(workspace);
    Shelf *shelf = open_voice(&view, request)
                       ? library_read_voice(request->arena, view.snapshot->library, view.language,
                                            request_text(request, "voice"))
                       : NULL;
    const Take *take = NULL;
    if (shelf != NULL && !shelf->voice->damaged) {
        take = view_require_inside(request, shelf->path) ? change(&view, shelf->voice) : NULL;
    } else if (request->reply.status == 0) {
        reply_error(request, 409, "locked",
                    "this voice's list of takes has errors; mend those first");
    }
    Diagnostics failures = {.arena = request->arena};
    if (take != NULL && voice_save_index(shelf->voice, &failures)) {
        shelf->stamp = files_info(shelf->path).stamp;
        view_show_shelf(&view, shelf);
        reply_json(request, status, take_to_json(&view, shelf->voice, take));
    } else if (take != NULL) {
        view_reply_problems(request, 507, "cannot-write", &failures);
    }
    workspace_unlock_catalog(workspace);
}

static const Take *choose(const View *view, VoiceIndex *index) {
    const Take *take =
        find_take(view, index, json_integer_value(json_object_get(view->request->body, "number")));
    if (take != NULL) {
        catalog_choose_take(index, take->id, take->number);
    }
    return take;
}

void api_choose_take(Request *request) {
    change_takes(request, 200, choose);
}

void api_add_take(Request *request) {
    change_takes(request, 201, uploads_add_take);
}

void api_mark_line(Request *request) {
    View view;
    Str note = str_trim(request_field(request, "note"));
    if (!open_voice(&view, request)) {
        return;
    }
    if (note.length > MOST_NOTE_BYTES) {
        reply_error(request, 422, "invalid", "a note may have at most %d bytes", MOST_NOTE_BYTES);
        return;
    }
    json_t *mark = database_row(
        request_database(request),
        SQL("REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?, ?) "
            "RETURNING line AS id, language, voice, mark, note, author, time",
            {sql_text(view.row->line.id), sql_text(view.language),
             sql_text(request_text(request, "voice")), sql_text(request_field(request, "mark")),
             sql_text(note), sql_text(request->account.name), sql_number(os_time_ms())}));
    if (mark != NULL) {
        events_publish(request->studio->events, "mark", mark);
    }
    reply_nothing(request);
}
