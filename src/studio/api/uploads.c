// An upload is decoded to its end to prove that it is sound, and is then kept byte for byte.
#include "studio/api/uploads.h"

#include "base/files.h"

#include <sndfile.h>

enum { SAMPLES_AT_ONCE = 8192, MOST_SECONDS = 60 * 60 };

typedef struct Recording {
    const char *extension; // NULL if it is not one.
    int64_t milliseconds;
} Recording;

// Only what every browser plays.
static const char *extension_of(int format) {
    switch (format & SF_FORMAT_TYPEMASK) {
    case SF_FORMAT_WAV:
    case SF_FORMAT_WAVEX:
        return "wav";
    case SF_FORMAT_FLAC:
        return "flac";
    case SF_FORMAT_OGG:
        return "ogg";
    default:
        return NULL;
    }
}

static Recording examine(Arena *arena, const char *path) {
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    if (file == NULL) {
        return (Recording){0};
    }
    const char *extension = extension_of(info.format);
    float *samples = ARENA_ARRAY(arena, float, SAMPLES_AT_ONCE);
    int64_t most = (int64_t)MOST_SECONDS * info.samplerate;
    int64_t frames = 0;
    for (sf_count_t read = 1; extension != NULL && read > 0 && frames <= most; frames += read) {
        read = sf_readf_float(file, samples, SAMPLES_AT_ONCE / info.channels);
    }
    bool whole = frames > 0 && frames <= most && frames == info.frames;
    sf_close(file);
    return whole ? (Recording){extension, frames * 1000 / info.samplerate} : (Recording){0};
}

// A file that no take names may be left from a merge, or from a kill before the index was written.
static Take number_take(Arena *arena, const VoiceIndex *index, Take take, const char *extension) {
    for (const Take *other = catalog_takes(index, take.id); other != NULL; other = other->next) {
        take.number = other->number;
    }
    do {
        take.file = str_format(arena, "takes/" STR_FMT ".%u.%s", STR_ARG(take.id), ++take.number,
                               extension);
    } while (files_exists(path_join(arena, index->folder, take.file.data)));
    return take;
}

const Take *uploads_add_take(const View *view, VoiceIndex *index) {
    Request *request = view->request;
    Arena *arena = request->arena;
    const Line *line = &view->row->line;
    Recording recording = examine(arena, request->upload);
    if (recording.extension == NULL) {
        reply_error(request, 422, "invalid",
                    "this is not a whole WAV, FLAC or Ogg recording of at most an hour");
        return NULL;
    }
    Take take = {.id = line->id,
                 .milliseconds = (uint32_t)recording.milliseconds,
                 .chosen = !json_is_false(json_object_get(request->parameters, "choose")) ||
                           catalog_chosen_take(index, line->id) == NULL,
                 .scratch = request_flag(request, "scratch"),
                 .words = lines_words(&view->snapshot->table, line, view->language)};
    take = number_take(arena, index, take, recording.extension);
    const Take *added = take.words.length > 0 ? catalog_put_take(index, take) : NULL;
    if (added == NULL) {
        reply_error(request, 422, "invalid", "%s",
                    take.words.length > 0 ? "this line's id cannot name a file"
                                          : "translate this line before recording it");
        return NULL;
    }
    const char *path = path_join(arena, index->folder, take.file.data);
    if (!view_require_inside(request, path)) {
        return NULL;
    }
    Str bytes;
    Str error = {0};
    if (!files_read(arena, request->upload, ROUTES_AUDIO_LIMIT, &bytes, &error) ||
        !files_replace(arena, path, bytes, &error)) {
        reply_error(request, 507, "cannot-write", "%s", error.data);
        return NULL;
    }
    return added;
}
