// An upload becomes a take the way an imported recording does.
#include "studio/api/uploads.h"

#include "voice/voice.h"

const Take *uploads_add_take(const View *view, VoiceIndex *index) {
    Request *request = view->request;
    Arena *arena = request->arena;
    const Line *line = &view->row->line;
    Take take = {.id = line->id,
                 .chosen = !json_is_false(json_object_get(request->parameters, "choose")) ||
                           catalog_chosen_take(index, line->id) == NULL,
                 .scratch = request_flag(request, "scratch"),
                 .words = lines_words(&view->snapshot->table, line, view->language)};
    if (take.words.length == 0) {
        reply_error(request, 422, "invalid", "translate this line before recording it");
        return NULL;
    }
    Diagnostics mistakes = {.arena = arena};
    const VoiceSettings *settings =
        voice_settings(arena, view->snapshot->build->project, index->voice, &mistakes);
    if (settings == NULL) {
        view_reply_problems(request, 409, "locked", &mistakes);
        return NULL;
    }
    bool unwritable = false;
    Str error = {0};
    const Take *added =
        voice_add_take(arena, index, settings, request->upload, take, &unwritable, &error);
    if (added == NULL) {
        reply_error(request, unwritable ? 507 : 422, unwritable ? "cannot-write" : "invalid", "%s",
                    error.data);
    }
    return added;
}
