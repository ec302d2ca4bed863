// What the files of src/voice share about making one take.
#ifndef WILCO_VOICE_JOBS_H
#define WILCO_VOICE_JOBS_H

#include "voice/voice.h"

#define LARGEST_FILE ((size_t)1 << 30)

// A take's recipe is a hash of what it was made from, and one of these may go with it. For a
// recording there are two hashes: of its sound, then of the settings.
#define RECIPE_SPEECH "speech "   // before it: Wilco made this take, and may make it again
#define RECIPE_CLIPPED " clipped" // after it: normalising hides that the master was clipped

// The batch's settings for a voice, which are read once. NULL after an error.
const VoiceSettings *voice_batch_settings(TakeBatch *batch, Str voice);

// `file` is relative to the voice's folder.
bool voice_has_file(Arena *arena, const VoiceIndex *index, Str file);
bool voice_write_file(Arena *arena, const VoiceIndex *index, Str file, Str bytes, Str *error);

// Gives the job's take the first free number above `after`, and a file.
void voice_name_take(Arena *arena, TakeJob *job, uint32_t after);

// Writes the job's files and sets its outcome. It only reads the index, so many may run at once.
// Results are kept in `arena`, and all else in `scratch`.
void voice_make_take(Arena *arena, Arena *scratch, TakeJob *job);

// Runs the job's speech program. The job's source is not used.
bool voice_speak(Arena *arena, const TakeJob *job, Audio *audio, Str *error);

// Tells apart any two targets that would give different files.
Str voice_describe_target(Arena *arena, const AudioTarget *target);

bool voice_is_speech(const Take *take);
// Going by its extension.
bool voice_is_recording(const char *path);

#endif
