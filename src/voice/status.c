// Finds what is wrong with a story's recordings.
#include "voice/jobs.h"

#include "base/os.h"

const char *voice_fault_name(VoiceFault fault) {
    static const char *const names[VOICE_FAULT_COUNT] = {"missing", "stale",  "orphaned",
                                                         "clipped", "silent", "broken"};
    return names[fault];
}

typedef struct Hearing {
    const VoiceIndex *index;
    const Take *take; // NULL if there is none
    AudioFlaws flaws;
    bool broken;
} Hearing;

static void hear(void *context, size_t index, int worker) {
    (void)worker;
    Hearing *hearing = (Hearing *)context + index;
    if (!hearing->take) {
        return;
    }
    Arena *arena = arena_create();
    const char *path = voice_take_path(arena, hearing->index, hearing->take);
    Audio audio = {0};
    Str error;
    hearing->broken = !path || !audio_read(arena, path, (AudioRange){0}, &audio, &error);
    hearing->flaws = hearing->broken ? (AudioFlaws){0} : audio.flaws;
    hearing->flaws.clipped |= str_ends_with(hearing->take->recipe, STR(RECIPE_CLIPPED));
    arena_destroy(arena);
}

void voice_check_takes(Arena *arena, const LineTable *table, const UtteranceList *utterances,
                       VoiceFindings *findings) {
    Hearing *hearings = ARENA_ARRAY(arena, Hearing, utterances->count);
    for (size_t i = 0; i < utterances->count; i++) {
        const Utterance *utterance = &utterances->items[i];
        hearings[i].index = catalog_voice(table->catalog, utterance->language, utterance->voice);
        hearings[i].take = voice_chosen_take(table, utterance);
    }
    os_parallel_for(utterances->count, hear, hearings);
    for (size_t i = 0; i < utterances->count; i++) {
        const Utterance *utterance = &utterances->items[i];
        const Take *take = hearings[i].take;
        const bool has[VOICE_FAULT_COUNT] = {
            [VOICE_MISSING] = !take,
            [VOICE_STALE] = catalog_recording_state(take, utterance->words) == RECORDING_STALE,
            [VOICE_CLIPPED] = hearings[i].flaws.clipped,
            [VOICE_SILENT] = hearings[i].flaws.silent,
            [VOICE_BROKEN] = hearings[i].broken,
        };
        for (VoiceFault fault = 0; fault < VOICE_FAULT_COUNT; fault++) {
            if (has[fault]) {
                Str detail = !take                  ? utterance->words
                             : fault == VOICE_STALE ? take->words
                                                    : take->file;
                LIST_PUSH(arena, findings,
                          (VoiceFinding){fault, utterance->voice, utterance->line->id, detail});
            }
        }
    }
}

static void find_orphans_in(Arena *arena, const LineTable *table, const VoiceIndex *index,
                            VoiceFindings *findings) {
    Map named = {.arena = arena};
    for (size_t i = 0; i < index->count; i++) {
        for (const Take *take = index->lines[i]; take; take = take->next) {
            const Line *line = lines_find(table, take->id);
            Utterance utterance;
            Str why;
            map_insert(&named, take->file, NULL);
            if (!line ||
                !voice_cast(arena, table, line, index->language, index->voice, &utterance, &why)) {
                LIST_PUSH(arena, findings,
                          (VoiceFinding){VOICE_ORPHANED, index->voice, take->id, take->file});
            }
        }
    }
    PathList paths = {0};
    files_walk(arena, index->folder, NULL, NULL, &paths, NULL);
    for (size_t i = 0; i < paths.count; i++) {
        Str file = str_from(path_relative(arena, index->folder, paths.items[i]));
        if (voice_is_recording(paths.items[i]) && !map_find(&named, file) &&
            !str_starts_with(file, STR("masters/"))) {
            LIST_PUSH(arena, findings, (VoiceFinding){VOICE_ORPHANED, index->voice, STR(""), file});
        }
    }
}

void voice_find_orphans(Arena *arena, const LineTable *table, Str language, Str voice,
                        VoiceFindings *findings) {
    for (size_t i = 0; i < table->catalog->voice_count; i++) {
        const VoiceIndex *index = table->catalog->voices[i];
        if (str_equal_ignoring_case(index->language, language) &&
            (voice.length == 0 || str_equal_ignoring_case(index->voice, voice))) {
            find_orphans_in(arena, table, index, findings);
        }
    }
}
