// Makes one take's files, and keeps a voice's folder in step with its index.
#include "voice/jobs.h"

#include <inttypes.h>

#define LARGEST_FILE ((size_t)1 << 30)

static const DiagnosticKind unwritable_take = {"unwritable-take", SEVERITY_ERROR,
                                               "A take's file cannot be moved into its place."};

const char *voice_take_path(Arena *arena, const VoiceIndex *index, const Take *take) {
    return path_inside(arena, index->folder, take->file);
}

bool voice_is_speech(const Take *take) {
    return take->scratch && str_starts_with(take->recipe, STR(RECIPE_SPEECH));
}

Str voice_describe_target(Arena *arena, const AudioTarget *target) {
    return str_format(arena, "%s %g %g %g %d", audio_format_name(target->format), target->rate,
                      target->loudness, target->peak, target->trim);
}

static Str numbered_file(Arena *arena, const char *folder, const Take *take,
                         const char *extension) {
    return str_format(arena, "%s/" STR_FMT ".%u.%s", folder, STR_ARG(take->id), take->number,
                      extension);
}

static bool is_there(Arena *arena, const VoiceIndex *index, Str file) {
    return files_exists(path_join(arena, index->folder, str_to_c(arena, file)));
}

// A file that no take names may be left from a merge or a kill, and is never written over.
void voice_name_take(Arena *arena, TakeJob *job, uint32_t after) {
    Take *take = &job->take;
    take->number = after;
    for (const Take *other = catalog_takes(job->index, take->id); other; other = other->next) {
        take->number = other->number > after ? other->number : after;
    }
    const char *extension = audio_format_name(job->settings->target.format);
    do {
        take->number++;
        take->file = numbered_file(arena, "takes", take, extension);
    } while (is_there(arena, job->index, take->file));
}

static bool write_file(Arena *arena, const VoiceIndex *index, Str file, Str bytes, Str *error) {
    const char *path = path_inside(arena, index->folder, file);
    if (!path) {
        *error = str_format(arena, STR_FMT " leads out of %s", STR_ARG(file), index->folder);
    }
    return path && files_replace(arena, path, bytes, error);
}

static bool keep_master(Arena *arena, const TakeJob *job, const char *extension, Str *error) {
    Str bytes;
    if (!files_read(arena, job->source, LARGEST_FILE, &bytes, error)) {
        return false;
    }
    // Named for its content, so that it can neither replace another nor be kept twice.
    Str file = str_format(arena, "masters/" STR_FMT ".%08" PRIx32 ".%s", STR_ARG(job->take.id),
                          (uint32_t)str_hash(bytes), extension);
    return is_there(arena, job->index, file) || write_file(arena, job->index, file, bytes, error);
}

static Str recipe_of(Arena *arena, const Audio *audio, const AudioTarget *target) {
    Str samples = {(const char *)audio->samples, audio->count * sizeof *audio->samples};
    return str_format(arena, "%016" PRIx64 "%s",
                      str_hash(samples) ^ str_hash(voice_describe_target(arena, target)),
                      audio->flaws.clipped ? RECIPE_CLIPPED : "");
}

static const Take *find_twin(Arena *arena, const TakeJob *job) {
    const Take *take = job->may_repeat ? NULL : catalog_takes(job->index, job->take.id);
    while (take &&
           !(str_equal(take->recipe, job->take.recipe) && take->scratch == job->take.scratch &&
             is_there(arena, job->index, take->file))) {
        take = take->next;
    }
    return take;
}

static JobOutcome make(Arena *arena, TakeJob *job) {
    const AudioTarget *target = &job->settings->target;
    Audio audio;
    if (job->source ? !audio_read(arena, job->source, job->range, &audio, &job->error)
                    : !voice_speak(arena, job, &audio, &job->error)) {
        return JOB_BAD_AUDIO;
    }
    if (job->source) {
        job->take.recipe = recipe_of(arena, &audio, target);
        const Take *twin = find_twin(arena, job);
        if (twin) {
            job->take.number = twin->number;
            return JOB_ALREADY_THERE;
        }
    }
    Str bytes = audio_prepare(arena, &audio, target) ? audio_encode(arena, &audio, target->format)
                                                     : STR("");
    if (bytes.length == 0) {
        job->error = STR("this cannot be encoded in the format and at the rate that are set");
        return JOB_BAD_AUDIO;
    }
    job->flaws = audio.flaws;
    size_t rate = (size_t)audio.rate;
    job->take.milliseconds = (uint32_t)((audio.count * 1000 + rate / 2) / rate);
    bool is_whole = job->source && job->range.start == 0 && job->range.end == 0;
    return (!is_whole || keep_master(arena, job, audio.extension, &job->error)) &&
                   write_file(arena, job->index, job->take.file, bytes, &job->error)
               ? JOB_MADE
               : JOB_UNWRITABLE;
}

void voice_make_take(Arena *arena, Arena *scratch, TakeJob *job) {
    job->outcome = make(scratch, job);
    job->error = str_copy(arena, job->error);
    job->take.recipe = str_copy(arena, job->take.recipe);
}

const Take *voice_add_take(Arena *arena, VoiceIndex *index, const VoiceSettings *settings,
                           const char *path, Take take, bool *unwritable, Str *error) {
    TakeJob job = {index, settings, take, path, .may_repeat = true};
    if (catalog_is_file_name(take.id)) {
        Arena *scratch = arena_create();
        voice_name_take(arena, &job, 0);
        voice_make_take(arena, scratch, &job);
        arena_destroy(scratch);
    } else {
        job.error = STR("this line's id cannot name a file");
    }
    *unwritable = job.outcome == JOB_UNWRITABLE;
    *error = job.error;
    return job.outcome == JOB_MADE ? catalog_put_take(index, job.take) : NULL;
}

// ---- Putting chosen takes in their place

// Where a take belongs, if it is now where the other sort belongs. Empty otherwise: a file that
// someone named by hand stays as it is.
static Str new_place(Arena *arena, const Take *take, bool chosen) {
    const char *extension = path_extension(str_to_c(arena, take->file));
    if (!extension[0]) {
        return STR("");
    }
    Str in_front = str_concat(arena, take->id, str_from(extension));
    Str behind = numbered_file(arena, "takes", take, extension + 1);
    if (!str_equal(take->file, chosen ? behind : in_front)) {
        return STR("");
    }
    return chosen ? in_front : behind;
}

// Copies, saves the index, and only then removes the originals.
static bool move_takes(Arena *arena, VoiceIndex *index, bool chosen, Diagnostics *diagnostics) {
    Arena *scratch = arena_create_child(arena);
    PathList left = {0};
    Str error = {0};
    for (size_t i = 0; i < index->count && error.length == 0; i++) {
        for (Take *take = index->lines[i]; take && error.length == 0; take = take->next) {
            arena_reset(scratch);
            bool is_turn = (take == catalog_chosen_take(index, take->id)) == chosen;
            Str place = is_turn ? new_place(scratch, take, chosen) : STR("");
            const char *path = place.length > 0 ? voice_take_path(arena, index, take) : NULL;
            Str bytes;
            if (path && files_exists(path) && !is_there(scratch, index, place) &&
                files_read(scratch, path, LARGEST_FILE, &bytes, &error) &&
                write_file(scratch, index, place, bytes, &error)) {
                LIST_PUSH(arena, &left, path);
                take->file = str_copy(index->arena, place);
            }
        }
    }
    if (error.length > 0) {
        diagnostics_add_for_file(diagnostics, &unwritable_take, index->path, "%s", error.data);
    }
    if (!catalog_save_voice(index, diagnostics)) {
        return false;
    }
    for (size_t i = 0; i < left.count; i++) {
        files_remove(arena, left.items[i], NULL);
    }
    return error.length == 0;
}

bool voice_save_index(VoiceIndex *index, Diagnostics *diagnostics) {
    Arena *arena = arena_create();
    bool saved = catalog_save_voice(index, diagnostics) &&
                 move_takes(arena, index, false, diagnostics) &&
                 move_takes(arena, index, true, diagnostics);
    arena_destroy(arena);
    return saved;
}
