// Makes many takes at once, and adds them to their indexes together.
#include "voice/jobs.h"

#include "base/os.h"

// When this many fail before one works, the speech program is at fault rather than the lines.
enum { MOST_FAILURES_AT_FIRST = 4 };

static const DiagnosticKind unrecordable = {
    "unrecordable-line", SEVERITY_ERROR,
    "A line cannot be given a take: it is not translated, or its id or voice cannot name a file."};
static const DiagnosticKind broken_audio = {"broken-audio", SEVERITY_ERROR,
                                            "A recording cannot be read, and was left out."};
static const DiagnosticKind flawed_audio = {
    "flawed-audio", SEVERITY_WARNING,
    "A recording is clipped, silent, or cannot be made loud enough."};
static const DiagnosticKind not_saved = {"takes-not-saved", SEVERITY_ERROR,
                                         "Takes cannot be saved, so none were added."};

const VoiceSettings *voice_batch_settings(TakeBatch *batch, Str voice) {
    bool added = false;
    batch->settings.arena = batch->arena;
    MapEntry *entry = map_insert(&batch->settings, voice, &added);
    if (added) {
        entry->value =
            (void *)voice_settings(batch->arena, batch->project, voice, batch->diagnostics);
    }
    return entry->value;
}

TakeJob *voice_plan_take(TakeBatch *batch, const Utterance *utterance) {
    const Line *line = utterance->line;
    VoiceIndex *index =
        catalog_add_voice(batch->table->catalog, utterance->language, utterance->voice);
    const VoiceSettings *settings = voice_batch_settings(batch, utterance->voice);
    if (!index || !catalog_is_file_name(line->id)) {
        diagnostics_add(batch->diagnostics, &unrecordable, line->span,
                        "`" STR_FMT "/" STR_FMT "` cannot name a file; rename the id or the voice",
                        STR_ARG(utterance->voice), STR_ARG(line->id));
    } else if (index->damaged) {
        diagnostics_add_for_file(batch->diagnostics, &not_saved, index->path,
                                 "mend this index before adding takes to it");
    } else if (utterance->words.length == 0) {
        diagnostics_add(batch->diagnostics, &unrecordable, line->span,
                        "translate this line into " STR_FMT " before recording it",
                        STR_ARG(utterance->language));
    } else if (settings) {
        Take take = {.id = line->id, .words = utterance->words, .chosen = true};
        LIST_PUSH(batch->arena, &batch->jobs, (TakeJob){index, settings, take});
        return &LIST_LAST(&batch->jobs);
    }
    return NULL;
}

// ---- Making

typedef struct Crew {
    TakeBatch *batch;
    Arena **arenas; // one for each worker
    Mutex *mutex;   // for the rest
    size_t done, failures_at_first;
    bool has_spoken, given_up;
} Crew;

static void work(void *context, size_t index, int worker) {
    Crew *crew = context;
    TakeJob *job = &crew->batch->jobs.items[index];
    os_mutex_lock(crew->mutex);
    bool given_up = crew->given_up;
    os_mutex_unlock(crew->mutex);
    if (given_up || os_stop_requested()) {
        return;
    }
    Arena *scratch = arena_create();
    voice_make_take(crew->arenas[worker], scratch, job);
    arena_destroy(scratch);
    if (job->outcome == JOB_BAD_AUDIO && os_stop_requested()) {
        job->outcome = JOB_NOT_RUN; // Ctrl-C reached the speech program too
    }
    os_mutex_lock(crew->mutex);
    crew->has_spoken |= job->outcome == JOB_MADE;
    crew->failures_at_first += !job->source.path && !crew->has_spoken;
    crew->given_up |=
        job->outcome == JOB_UNWRITABLE || crew->failures_at_first >= MOST_FAILURES_AT_FIRST;
    if (crew->batch->progress) {
        crew->batch->progress(++crew->done, crew->batch->jobs.count);
    }
    os_mutex_unlock(crew->mutex);
}

static void make_all(TakeBatch *batch) {
    Arena *arena = batch->arena;
    Map last_numbers = {.arena = arena};
    for (size_t i = 0; i < batch->jobs.count; i++) {
        TakeJob *job = &batch->jobs.items[i];
        Str line = str_concat(arena, str_from(job->index->path), job->take.id);
        MapEntry *last = map_insert(&last_numbers, line, NULL);
        voice_name_take(arena, job, (uint32_t)last->number);
        last->number = job->take.number;
    }
    int cores = os_core_count();
    Crew crew = {batch, ARENA_ARRAY(arena, Arena *, (size_t)cores), os_mutex_create()};
    for (int i = 0; i < cores; i++) {
        crew.arenas[i] = arena_create_child(arena);
    }
    os_parallel_for(batch->jobs.count, work, &crew);
    os_mutex_destroy(crew.mutex);
}

static const char *flaw_of(const TakeJob *job) {
    if (job->flaws.silent) {
        return job->take.chosen ? "silent" : "silent, so it was not chosen";
    }
    if (job->flaws.clipped) {
        return "clipped";
    }
    return job->flaws.quiet ? "too quiet, because of its peaks; lower `loudness` or raise `peak`"
                            : NULL;
}

// False if nothing may be added.
static bool report(const TakeBatch *batch, const TakeJob *job) {
    Diagnostics *list = batch->diagnostics;
    const char *flaw = flaw_of(job);
    if (job->outcome == JOB_UNWRITABLE) {
        diagnostics_add_for_file(list, &not_saved, NULL, "%s", job->error.data);
    } else if (job->outcome == JOB_BAD_AUDIO && job->source.path) {
        diagnostics_add_for_file(list, &broken_audio, job->source.path, "%s", job->error.data);
    } else if (job->outcome == JOB_BAD_AUDIO) {
        diagnostics_add(list, &broken_audio, lines_find(batch->table, job->take.id)->span, "%s",
                        job->error.data);
    } else if (job->outcome == JOB_MADE && flaw) {
        diagnostics_add_for_file(
            list, &flawed_audio, job->source.path ? job->source.path : job->index->path,
            "take %u of `" STR_FMT "` is %s", job->take.number, STR_ARG(job->take.id), flaw);
    }
    return job->outcome != JOB_UNWRITABLE;
}

// ---- Adding

// A stand-in never displaces a final take.
static void choose(const TakeJob *job) {
    const Take *chosen = catalog_chosen_take(job->index, job->take.id);
    if (!job->take.scratch || !chosen || chosen->scratch) {
        catalog_choose_take(job->index, job->take.id, job->take.number);
    }
}

// New speech takes the place of old speech, whose files go to `retired`.
static void enter(Arena *arena, const TakeJob *job, PathList *retired) {
    Take alternate = job->take;
    alternate.chosen = false;
    const Take *stored = catalog_put_take(job->index, alternate);
    if (job->take.chosen) {
        choose(job);
    }
    for (const Take *old = catalog_takes(job->index, stored->id);
         !job->source.path && old != stored; old = old->next) {
        const char *path = voice_take_path(arena, job->index, old);
        if (voice_is_speech(old) && path) {
            LIST_PUSH(arena, retired, path);
            catalog_remove_take(job->index, old->id, old->number);
        }
    }
}

static bool write_indexes(const TakeBatch *batch, const IntMap *indexes) {
    FileWrite *writes = ARENA_ARRAY(batch->arena, FileWrite, indexes->count);
    for (size_t i = 0; i < indexes->count; i++) {
        const VoiceIndex *index = indexes->entries[i].value;
        Buffer text = {.arena = batch->arena};
        catalog_print_voice(index, &text);
        writes[i] = (FileWrite){index->path, buffer_str(&text)};
    }
    Str error = {0};
    if (!files_replace_all(batch->arena, writes, indexes->count, &error)) {
        diagnostics_add_for_file(batch->diagnostics, &not_saved, NULL, "%s", error.data);
    }
    return error.length == 0;
}

// Whether any of the batch's indexes was written by someone else since `stamps` were taken.
static bool has_changed(const TakeBatch *batch, const Map *stamps) {
    for (size_t i = 0; i < stamps->count; i++) {
        const char *path = stamps->entries[i].key.data;
        if (files_info(path).stamp != stamps->entries[i].number) {
            diagnostics_add_for_file(batch->diagnostics, &not_saved, path,
                                     "this changed meanwhile, so nothing was added; run it again");
            return true;
        }
    }
    return false;
}

static bool add_all(const TakeBatch *batch) {
    IntMap indexes = {.arena = batch->arena};
    PathList retired = {0};
    for (size_t i = 0; i < batch->jobs.count; i++) {
        const TakeJob *job = &batch->jobs.items[i];
        if (job->outcome == JOB_MADE) {
            enter(batch->arena, job, &retired);
        } else if (job->outcome == JOB_ALREADY_THERE && job->insists) {
            choose(job);
        } else {
            continue;
        }
        int_map_put(&indexes, (uintptr_t)job->index, job->index);
    }
    if (!write_indexes(batch, &indexes)) {
        return false;
    }
    for (size_t i = 0; i < retired.count; i++) {
        files_remove(batch->arena, retired.items[i], NULL);
    }
    for (size_t i = 0; i < indexes.count; i++) {
        voice_save_index(indexes.entries[i].value, batch->diagnostics);
    }
    return true;
}

static void undo(Arena *arena, TakeJob *job) {
    const char *master = path_inside(arena, job->index->folder, job->new_master);
    if (master) {
        files_remove(arena, master, NULL);
    }
    if (job->outcome == JOB_MADE) {
        files_remove(arena, voice_take_path(arena, job->index, &job->take), NULL);
        job->outcome = JOB_NOT_RUN;
    }
}

bool voice_run_batch(TakeBatch *batch) {
    Map stamps = {.arena = batch->arena};
    for (size_t i = 0; i < batch->jobs.count; i++) {
        const char *path = batch->jobs.items[i].index->path;
        map_insert(&stamps, str_from(path), NULL)->number = files_info(path).stamp;
    }
    make_all(batch);
    bool sound = true;
    for (size_t i = 0; i < batch->jobs.count; i++) {
        sound &= report(batch, &batch->jobs.items[i]);
    }
    if (sound && !has_changed(batch, &stamps) && add_all(batch)) {
        return true;
    }
    for (size_t i = 0; i < batch->jobs.count; i++) {
        undo(batch->arena, &batch->jobs.items[i]);
    }
    return false;
}
