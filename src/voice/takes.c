// Makes one take's files, from a recording or from scratch speech.
#include "voice/jobs.h"

#include <inttypes.h>

bool voice_is_speech(const Take *take) {
    return take->scratch && str_starts_with(take->recipe, STR(RECIPE_SPEECH));
}

Str voice_describe_target(Arena *arena, const AudioTarget *target) {
    return str_format(arena, "%s %g %g %g %d", audio_format_name(target->format), target->rate,
                      target->loudness, target->peak, target->trim);
}

static bool keep_master(Arena *arena, TakeJob *job, const char *extension) {
    Str bytes;
    if (!files_read(arena, job->source.path, LARGEST_FILE, &bytes, &job->error)) {
        return false;
    }
    // Named for its content, so that it can neither replace another nor be kept twice.
    Str file = str_format(arena, "masters/" STR_FMT ".%08" PRIx32 ".%s", STR_ARG(job->take.id),
                          (uint32_t)str_hash(bytes), extension);
    if (voice_has_file(arena, job->index, file)) {
        return true;
    }
    job->new_master = file;
    return voice_write_file(arena, job->index, file, bytes, &job->error);
}

static Str recipe_of(Arena *arena, const Audio *audio, const AudioTarget *target) {
    Str samples = {(const char *)audio->samples, audio->count * sizeof *audio->samples};
    return str_format(arena, "%016" PRIx64 " %08" PRIx32 "%s", str_hash(samples),
                      (uint32_t)str_hash(voice_describe_target(arena, target)),
                      audio->flaws.clipped ? RECIPE_CLIPPED : "");
}

static bool is_same_sound(const Take *a, const Take *b) {
    Str sound = str_slice(a->recipe, 0, str_span_until(a->recipe, " "));
    return a->scratch == b->scratch && str_starts_with(b->recipe, sound);
}

// A recording that comes again, perhaps with new settings, still says what it said, and is chosen
// only if it was. Returns the take that it would merely repeat, or NULL.
static const Take *recall(Arena *arena, TakeJob *job) {
    Take *take = &job->take;
    const Take *chosen = catalog_chosen_take(job->index, take->id);
    const Take *latest = NULL;
    const Take *twin = NULL;
    for (const Take *old = catalog_takes(job->index, take->id); old; old = old->next) {
        latest = is_same_sound(take, old) ? old : latest;
        if (old == latest && str_equal(old->recipe, take->recipe) &&
            voice_has_file(arena, job->index, old->file)) {
            twin = old;
        }
    }
    if (latest) {
        bool was_chosen = chosen && is_same_sound(take, chosen);
        take->words = was_chosen ? chosen->words : latest->words;
        take->chosen = job->insists || (take->chosen && was_chosen);
        job->insists = take->chosen;
    }
    return twin;
}

static JobOutcome make(Arena *arena, TakeJob *job) {
    const AudioTarget *target = &job->settings->target;
    Audio audio;
    if (job->source.path ? !audio_read(arena, job->source, &audio, &job->error)
                         : !voice_speak(arena, job, &audio, &job->error)) {
        return JOB_BAD_AUDIO;
    }
    if (job->source.path) {
        job->take.recipe = recipe_of(arena, &audio, target);
        if (audio.flaws.silent) {
            job->take.chosen = job->insists = false;
        }
        const Take *twin = job->may_repeat ? NULL : recall(arena, job);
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
    bool is_whole = job->source.path && job->source.range.start == 0 && job->source.range.end == 0;
    return (!is_whole || keep_master(arena, job, audio.extension)) &&
                   voice_write_file(arena, job->index, job->take.file, bytes, &job->error)
               ? JOB_MADE
               : JOB_UNWRITABLE;
}

void voice_make_take(Arena *arena, Arena *scratch, TakeJob *job) {
    job->outcome = make(scratch, job);
    job->error = str_copy(arena, job->error);
    job->new_master = str_copy(arena, job->new_master);
    job->take.recipe = str_copy(arena, job->take.recipe);
}

const Take *voice_add_take(Arena *arena, VoiceIndex *index, const VoiceSettings *settings,
                           const char *path, Take take, bool *unwritable, Str *error) {
    TakeJob job = {index, settings, take, {path}, .may_repeat = true};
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
