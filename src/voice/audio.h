// Sound in memory: reading it, making it fit for a game, and encoding it. Speech is mono here.
#ifndef WILCO_VOICE_AUDIO_H
#define WILCO_VOICE_AUDIO_H

#include "base/arena.h"
#include "base/str.h"

enum {
    AUDIO_LONGEST_SECONDS = 600, // of one take
    AUDIO_LOWEST_RATE = 8000,
    AUDIO_HIGHEST_RATE = 192000,
    AUDIO_MOST_CHANNELS = 64,
    AUDIO_SILENCE_DB = -60, // a sound that never reaches this is silent
};

typedef struct AudioFlaws {
    bool clipped;
    bool silent;
    bool quiet; // its peaks kept audio_prepare from coming within 1 LU of the target
} AudioFlaws;

typedef struct Audio {
    float *samples; // full scale is 1
    size_t count;
    int rate;
    AudioFlaws flaws;
    const char *extension; // that suits the file that was read
} Audio;

// In seconds. An end of zero is the end of the file.
typedef struct AudioRange {
    double start, end;
} AudioRange;

// What to read.
typedef struct AudioSource {
    const char *path;
    AudioRange range;
    int channel; // from 1; zero mixes them all
} AudioSource;

typedef enum AudioFormat { AUDIO_FLAC, AUDIO_WAV, AUDIO_OGG, AUDIO_FORMAT_COUNT } AudioFormat;

typedef struct AudioTarget {
    AudioFormat format;
    double rate;
    double loudness; // LUFS
    double peak;     // dBTP
    bool trim;
} AudioTarget;

// The swing in each of a file's equal stretches: its waveform.
typedef struct AudioPeaks {
    float *levels;
    size_t count;
    double seconds_each;
    int rate; // the file's
} AudioPeaks;

// A stretch of a long recording, or with no end a point in it.
typedef struct AudioMarker {
    AudioRange range;
    Str label;
} AudioMarker;

typedef LIST(AudioMarker) AudioMarkers;

// These tell a file's format from its content. Their `error` does not name the file.
bool audio_read(Arena *arena, AudioSource source, Audio *audio, Str *error);
// Of the whole file, whatever the source's range.
bool audio_read_peaks(Arena *arena, AudioSource source, int per_second, AudioPeaks *peaks,
                      Str *error);
// The cue points and regions of a WAV or RF64 file, or the markers of an AIFF file. False if they
// are damaged; a file of another format has none.
bool audio_read_markers(Arena *arena, const char *path, int rate, AudioMarkers *markers);

// Trims, resamples and normalises. Silence is only resampled. False if a library fails.
bool audio_prepare(Arena *arena, Audio *audio, const AudioTarget *target);

// A file's bytes; empty on failure.
Str audio_encode(Arena *arena, const Audio *audio, AudioFormat format);
// "flac", "wav" or "ogg", which is also its extension.
const char *audio_format_name(AudioFormat format);

// The amplitude that is so many decibels from full scale.
double audio_level(double decibels);
// The peak, measured from midway between the highest and lowest samples, so that an offset is no
// sound.
float audio_swing(const float *samples, size_t count);
// The swing of the quietest moment, which in a take with any pause is the noise of the room.
float audio_room(const Audio *audio);
// Whether it holds nothing, or nothing but the steady noise of a room.
bool audio_is_silent(const Audio *audio);

#endif
