// The recording pipeline: scripts for actors, and audio files made into takes.
//
// In voice/LANGUAGE/VOICE, a line's chosen take is ID.flac, the others are takes/ID.N.flac, and
// what they were made from is in masters/. Nothing here prints, and only scratch speech runs a
// program. A function with an `error` sets it to a whole message when it fails.
#ifndef WILCO_VOICE_VOICE_H
#define WILCO_VOICE_VOICE_H

#include "base/files.h"
#include "lines/lines.h"
#include "project/project.h"
#include "voice/audio.h"

// ---- Settings

typedef struct VoiceSettings {
    AudioTarget target;
    // For scratch speech: espeak-ng's settings, or else another program and its arguments.
    Str variant, accent;
    double pitch, speed, gap;
    StrList command;
} VoiceSettings;

// The defaults, then wilco.json's "audio", then that voice's entry in "voices". NULL after errors.
const VoiceSettings *voice_settings(Arena *arena, const Project *project, Str voice,
                                    Diagnostics *diagnostics);

// ---- Lines in voices

// One thing to record: a line, in one voice and one language.
typedef struct Utterance {
    const Line *line;
    Str language;
    Str voice;
    Str words; // empty until the line is translated
} Utterance;

typedef LIST(Utterance) UtteranceList;

// The voice that someone means by `name`: a renamed speaker's answers to each of their names.
Str voice_after_renames(const Story *story, Str name);
// Every voice in the story, as keys.
Map voice_all_voices(Arena *arena, const LineTable *table);
// Each line in each voice that may speak it, or in `voice` alone unless that is empty.
UtteranceList voice_utterances(Arena *arena, const LineTable *table, const LineList *lines,
                               Str language, Str voice);
// The line in that voice, whatever its case; an empty `voice` means the line's only one. Otherwise
// false, and `error` says why.
bool voice_cast(Arena *arena, const LineTable *table, const Line *line, Str language, Str voice,
                Utterance *utterance, Str *error);
// NULL if it has none.
const Take *voice_chosen_take(const LineTable *table, const Utterance *utterance);

// ---- Recording scripts

// The columns of a script, which is read back once it is filled in.
enum {
    RECORDING_COLUMN_ID,
    RECORDING_COLUMN_VOICE,
    RECORDING_COLUMN_CUE,
    RECORDING_COLUMN_TEXT,
    RECORDING_COLUMN_DIRECTION,
    RECORDING_COLUMN_NOTES,
    RECORDING_COLUMN_SECTION,
    RECORDING_COLUMN_TAKE,
    RECORDING_COLUMN_CHOSEN,
    RECORDING_COLUMN_COUNT
};
extern const SheetColumn voice_script_columns[RECORDING_COLUMN_COUNT];

// A row for each utterance that has words.
Sheet *voice_script(Arena *arena, const LineTable *table, const UtteranceList *utterances);
// The same sheet as an HTML page to print.
Str voice_script_page(Arena *arena, const Sheet *sheet, Str title);

// ---- One take

// Trims, resamples and normalises a recording, keeps a copy of it as the master, and adds it to
// `index`, in memory. Of `take`, give the id, words, chosen (which silence never is) and scratch.
// NULL on failure, and then `unwritable` tells a fault of the disk from one of the recording.
const Take *voice_add_take(Arena *arena, VoiceIndex *index, const VoiceSettings *settings,
                           const char *path, Take take, bool *unwritable, Str *error);

// Saves an index, and gives each chosen take the name ID.flac. Use it after catalog_choose_take
// too. A kill at any moment leaves an index whose every file holds the take that it says.
bool voice_save_index(VoiceIndex *index, Diagnostics *diagnostics);

// NULL if the file leads out of the voice's folder.
const char *voice_take_path(Arena *arena, const VoiceIndex *index, const Take *take);

// ---- Many takes

typedef enum JobOutcome {
    JOB_NOT_RUN,
    JOB_MADE,
    JOB_ALREADY_THERE,
    JOB_BAD_AUDIO,
    JOB_UNWRITABLE
} JobOutcome;

// A take to be made.
typedef struct TakeJob {
    VoiceIndex *index;
    const VoiceSettings *settings;
    Take take;
    AudioSource source; // with no path for scratch speech; with no range, it is kept as a master
    Str speech;         // what scratch speech says
    bool may_repeat;    // make it even if the line has a take of the same sound
    bool insists;       // choose it even if it was there already
    JobOutcome outcome;
    AudioFlaws flaws;
    Str new_master; // the copy that this job made, in the voice's folder
    Str error;
} TakeJob;

// Start with {.arena, .project, .table, .diagnostics}, plan jobs, then run them.
typedef struct TakeBatch {
    Arena *arena;
    const Project *project;
    const LineTable *table;
    Diagnostics *diagnostics;
    // Called after each job, from any thread but never from two at once. May be NULL.
    void (*progress)(size_t done, size_t total);
    LIST(TakeJob) jobs;
    Map settings; // by voice
} TakeBatch;

// Adds a job, to be filled in before the next is added. NULL after an error.
TakeJob *voice_plan_take(TakeBatch *batch, const Utterance *utterance);

// Plans scratch speech for what has none, or has it from other words or settings.
void voice_plan_speech(TakeBatch *batch, const UtteranceList *utterances, bool allow_command);

// Plans a take for each recording under `folder`, which is named ID.wav or ID.2.wav. Its voice is
// the folder that it lies in, or `voice`, or the line's only one.
void voice_plan_import(TakeBatch *batch, const char *folder, Str language, Str voice);

// Does the jobs on every core, and saves the indexes. A recording that is broken is reported, and
// the rest go on. If a file cannot be written, nothing is added, and the result is false.
bool voice_run_batch(TakeBatch *batch);

// ---- Checking and handing over

typedef enum VoiceFault {
    VOICE_MISSING,
    VOICE_STALE,
    VOICE_ORPHANED,
    VOICE_CLIPPED,
    VOICE_SILENT,
    VOICE_BROKEN,
    VOICE_FAULT_COUNT
} VoiceFault;

typedef struct VoiceFinding {
    VoiceFault fault;
    Str voice, id, detail;
    Str fix; // may be empty
} VoiceFinding;

typedef LIST(VoiceFinding) VoiceFindings;

const char *voice_fault_name(VoiceFault fault);
// Listens to each utterance's chosen take and, until that is final, to its newest.
void voice_check_takes(Arena *arena, const LineTable *table, const UtteranceList *utterances,
                       VoiceFindings *findings);
// Takes of lines that are gone or recast, and files that no take names. `voice` may be empty.
void voice_find_orphans(Arena *arena, const LineTable *table, Str language, Str voice,
                        VoiceFindings *findings);
// Removes the orphans that are scratch speech, and returns how many.
size_t voice_prune_speech(Arena *arena, const LineTable *table, Str language, Str voice,
                          Diagnostics *diagnostics);

typedef enum Middleware { MIDDLEWARE_WWISE, MIDDLEWARE_FMOD } Middleware;

// Writes the chosen takes of utterances in one language as WAV files in `folder`, with the list
// that imports them. Returns those that it wrote.
UtteranceList voice_export(Arena *arena, const LineTable *table, const UtteranceList *utterances,
                           Middleware middleware, const char *folder, Diagnostics *diagnostics);

#endif
