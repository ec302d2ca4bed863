// Finds what is wrong with the takes that a story's lines have, or lack.
#include "voice/jobs.h"

#include "base/os.h"

const char *voice_fault_name(VoiceFault fault) {
    static const char *const names[VOICE_FAULT_COUNT] = {"missing", "stale",  "orphaned",
                                                         "clipped", "silent", "broken"};
    return names[fault];
}

typedef struct Hearing {
    const VoiceIndex *index;
    const Take *chosen; // NULL if there is none
    const Take *newest; // if it is passed over while the line has no final take; else NULL
    const Take *faulty[VOICE_FAULT_COUNT];
} Hearing;

static bool read_flaws(const VoiceIndex *index, const Take *take, AudioFlaws *flaws) {
    Arena *arena = arena_create();
    const char *path = voice_take_path(arena, index, take);
    Audio audio;
    Str error;
    bool is_read = path && audio_read(arena, (AudioSource){path}, &audio, &error);
    *flaws = is_read ? audio.flaws : (AudioFlaws){0};
    flaws->clipped |= str_ends_with(take->recipe, STR(RECIPE_CLIPPED));
    arena_destroy(arena);
    return is_read;
}

static void hear(void *context, size_t index, int worker) {
    (void)worker;
    Hearing *hearing = (Hearing *)context + index;
    const Take *chosen = hearing->chosen;
    AudioFlaws flaws;
    if (chosen) {
        hearing->faulty[VOICE_BROKEN] = read_flaws(hearing->index, chosen, &flaws) ? NULL : chosen;
        hearing->faulty[VOICE_CLIPPED] = flaws.clipped ? chosen : NULL;
        hearing->faulty[VOICE_SILENT] = flaws.silent ? chosen : NULL;
    }
    if (hearing->newest && read_flaws(hearing->index, hearing->newest, &flaws) && flaws.silent) {
        hearing->faulty[VOICE_SILENT] = hearing->newest;
    }
}

static Hearing hearing_for(const LineTable *table, const Utterance *utterance) {
    Hearing hearing = {catalog_voice(table->catalog, utterance->language, utterance->voice),
                       voice_chosen_take(table, utterance)};
    RecordingState state = catalog_recording_state(hearing.chosen, utterance->words);
    hearing.faulty[VOICE_STALE] = state == RECORDING_STALE ? hearing.chosen : NULL;
    const Take *newest = catalog_takes(hearing.index, utterance->line->id);
    while (newest && newest->next) {
        newest = newest->next;
    }
    hearing.newest = state != RECORDING_FINAL && newest != hearing.chosen ? newest : NULL;
    return hearing;
}

void voice_check_takes(Arena *arena, const LineTable *table, const UtteranceList *utterances,
                       VoiceFindings *findings) {
    Hearing *hearings = ARENA_ARRAY(arena, Hearing, utterances->count);
    for (size_t i = 0; i < utterances->count; i++) {
        hearings[i] = hearing_for(table, &utterances->items[i]);
    }
    os_parallel_for(utterances->count, hear, hearings);
    for (size_t i = 0; i < utterances->count; i++) {
        const Utterance *utterance = &utterances->items[i];
        VoiceFinding finding = {VOICE_MISSING, utterance->voice, utterance->line->id,
                                utterance->words};
        if (!hearings[i].chosen) {
            LIST_PUSH(arena, findings, finding);
        }
        for (finding.fault = 0; finding.fault < VOICE_FAULT_COUNT; finding.fault++) {
            const Take *take = hearings[i].faulty[finding.fault];
            if (take) {
                finding.detail = finding.fault == VOICE_STALE ? take->words : take->file;
                LIST_PUSH(arena, findings, finding);
            }
        }
    }
}
