// Reads and writes audio files, through libsndfile.
#include "voice/audio.h"

#include "base/buffer.h"
#include "base/files.h"

#include <math.h>
#include <sndfile.h>
#include <stdlib.h>

enum { SAMPLES_AT_ONCE = 8192, CLIPPED_RUN = 3, LOG_SIZE = 16384, MOST_CHANNELS = 64 };

static const struct {
    const char *name;
    int code;
} formats[AUDIO_FORMAT_COUNT] = {
    {"flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
    {"wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16},
    {"ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
};

const char *audio_format_name(AudioFormat format) {
    return formats[format].name;
}

typedef struct Decoder {
    SNDFILE *file;
    SF_INFO info;
    int runs[MOST_CHANNELS]; // samples in a row at full scale
    bool clipped;
} Decoder;

// libsndfile reads what there is of a WAV or AIFF file that was cut off, and only logs it.
static bool is_cut_off(SNDFILE *file) {
    // A program that writes to a pipe cannot know the size, and claims nearly 2 or 4 GiB.
    const long long unknown_size = 0x7F000000;
    char log[LOG_SIZE] = "";
    sf_command(file, SFC_GET_LOG_INFO, log, sizeof log);
    Str rest = str_from(log);
    for (Str row; str_next_line(&rest, &row);) {
        row = str_trim(row);
        if ((str_take_prefix(&row, STR("data : ")) || str_take_prefix(&row, STR("SSND : "))) &&
            str_contains(row, STR("should be"))) {
            long long claimed = strtoll(row.data, NULL, 10);
            return claimed > 0 && claimed < unknown_size;
        }
    }
    return false;
}

static bool open_decoder(Decoder *decoder, const char *path, Str *error) {
    *decoder = (Decoder){0};
    if (files_info(path).kind != FILE_REGULAR) {
        *error = STR("there is no such file");
        return false;
    }
    // libsndfile takes the name "-" for standard input.
    decoder->file = sf_open(strcmp(path, "-") == 0 ? "./-" : path, SFM_READ, &decoder->info);
    const SF_INFO *info = &decoder->info;
    if (!decoder->file) {
        *error = STR("this cannot be read as a recording; save it as WAV, AIFF, FLAC or Ogg");
        return false;
    }
    if (is_cut_off(decoder->file) || info->frames == SF_COUNT_MAX) {
        *error = STR("this recording is cut off; copy or export it again");
    } else if (info->frames <= 0) {
        *error = STR("this recording is empty");
    } else if (info->samplerate < AUDIO_LOWEST_RATE || info->samplerate > AUDIO_HIGHEST_RATE) {
        *error = STR("this recording's rate is not between 8 and 192 kHz");
    } else if (info->channels > MOST_CHANNELS) {
        *error = STR("this recording has too many channels; export the voice alone");
    } else {
        return true;
    }
    sf_close(decoder->file);
    return false;
}

// Reads exactly `count` frames, mixed down to one channel.
static bool decode(Decoder *decoder, float *out, size_t count) {
    const float full_scale = 0.9999F;
    float block[SAMPLES_AT_ONCE];
    size_t channels = (size_t)decoder->info.channels;
    for (size_t frames = 0; count > 0; count -= frames) {
        frames = count < SAMPLES_AT_ONCE / channels ? count : SAMPLES_AT_ONCE / channels;
        if (sf_readf_float(decoder->file, block, (sf_count_t)frames) != (sf_count_t)frames) {
            return false;
        }
        for (const float *sample = block; sample < block + frames * channels; out++) {
            *out = 0;
            for (size_t i = 0; i < channels; i++, sample++) {
                decoder->runs[i] = fabsf(*sample) >= full_scale ? decoder->runs[i] + 1 : 0;
                decoder->clipped |= decoder->runs[i] >= CLIPPED_RUN;
                *out += *sample / (float)channels;
            }
            if (!isfinite(*out)) {
                return false;
            }
        }
    }
    return true;
}

static float highest(const float *samples, size_t count) {
    float peak = 0;
    for (size_t i = 0; i < count; i++) {
        peak = fmaxf(peak, fabsf(samples[i]));
    }
    return peak;
}

static const char *extension_of(int format) {
    SF_FORMAT_INFO about = {.format = format & SF_FORMAT_TYPEMASK};
    if (about.format == SF_FORMAT_OGG) {
        return "ogg";
    }
    sf_command(NULL, SFC_GET_FORMAT_INFO, &about, sizeof about);
    return about.extension ? about.extension : "audio";
}

static const Str damaged = STR_INIT("this recording is damaged or cut off; export it again");

bool audio_read(Arena *arena, const char *path, AudioRange range, Audio *audio, Str *error) {
    Decoder decoder;
    if (!open_decoder(&decoder, path, error)) {
        return false;
    }
    int rate = decoder.info.samplerate;
    double frames = (double)decoder.info.frames;
    sf_count_t start = (sf_count_t)fmin(range.start * rate, frames);
    sf_count_t end = (sf_count_t)(range.end > 0 ? fmin(range.end * rate, frames) : frames);
    bool whole = false;
    if (end - start > (sf_count_t)AUDIO_LONGEST_SECONDS * rate) {
        *error = str_format(arena, "a take may last %d minutes; cut this with `wilco voice split`",
                            AUDIO_LONGEST_SECONDS / 60);
    } else if (end <= start) {
        *error = STR("this part of the recording is empty");
    } else {
        *audio = (Audio){.count = (size_t)(end - start), .rate = rate};
        audio->samples = ARENA_ARRAY(arena, float, audio->count);
        whole = (start == 0 || sf_seek(decoder.file, start, SEEK_SET) == start) &&
                decode(&decoder, audio->samples, audio->count);
        audio->flaws.clipped = decoder.clipped;
        audio->flaws.silent = highest(audio->samples, audio->count) < audio_level(AUDIO_SILENCE_DB);
        audio->extension = extension_of(decoder.info.format);
        *error = whole ? STR("") : damaged;
    }
    sf_close(decoder.file);
    return whole;
}

bool audio_read_peaks(Arena *arena, const char *path, int per_second, AudioPeaks *peaks,
                      Str *error) {
    Decoder decoder;
    if (!open_decoder(&decoder, path, error)) {
        return false;
    }
    size_t step = (size_t)((decoder.info.samplerate + per_second - 1) / per_second);
    float *samples = ARENA_ARRAY(arena, float, step);
    LIST(float) levels = {0};
    bool whole = true;
    for (size_t left = (size_t)decoder.info.frames, count = 0; whole && left > 0; left -= count) {
        count = left < step ? left : step;
        whole = decode(&decoder, samples, count);
        LIST_PUSH(arena, &levels, highest(samples, count));
    }
    *peaks = (AudioPeaks){levels.items, levels.count, (double)step / decoder.info.samplerate};
    *error = whole ? STR("") : damaged;
    sf_close(decoder.file);
    return whole;
}

AudioMarkers audio_read_cues(Arena *arena, const char *path) {
    AudioMarkers markers = {0};
    Decoder decoder;
    Str error;
    if (!open_decoder(&decoder, path, &error)) {
        return markers;
    }
    uint32_t count = 0;
    sf_command(decoder.file, SFC_GET_CUE_COUNT, &count, sizeof count);
    // SF_CUES has room for a hundred, but the library fills any size that it is given.
    size_t size = offsetof(SF_CUES, cue_points) + count * sizeof(SF_CUE_POINT);
    char *cues = arena_allocate(arena, 1, size);
    bool found = count > 0 && sf_command(decoder.file, SFC_GET_CUE, cues, (int)size);
    for (uint32_t i = 0; found && i < count; i++) {
        SF_CUE_POINT cue;
        memcpy(&cue, cues + offsetof(SF_CUES, cue_points) + i * sizeof cue, sizeof cue);
        Str label = str_copy(arena, (Str){cue.name, strnlen(cue.name, sizeof cue.name)});
        double start = (double)cue.sample_offset / decoder.info.samplerate;
        LIST_PUSH(arena, &markers, (AudioMarker){{start, 0}, label});
    }
    sf_close(decoder.file);
    return markers;
}

// ---- Encoding into memory, so that the file can then be written in one step

typedef struct Tape {
    Buffer bytes;
    sf_count_t at;
} Tape;

static sf_count_t tape_length(void *tape) {
    return (sf_count_t)((Tape *)tape)->bytes.length;
}

static sf_count_t tape_tell(void *tape) {
    return ((Tape *)tape)->at;
}

static sf_count_t tape_seek(sf_count_t offset, int whence, void *context) {
    Tape *tape = context;
    sf_count_t from = whence == SEEK_END ? tape_length(tape) : tape->at;
    tape->at = offset + (whence == SEEK_SET ? 0 : from);
    return tape->at;
}

static sf_count_t tape_write(const void *bytes, sf_count_t count, void *context) {
    Tape *tape = context;
    if (tape->at + count > tape_length(tape)) {
        buffer_extend(&tape->bytes, (size_t)(tape->at + count - tape_length(tape)));
    }
    if (count > 0) {
        memcpy(tape->bytes.data + tape->at, bytes, (size_t)count);
    }
    tape->at += count;
    return count;
}

Str audio_encode(Arena *arena, const Audio *audio, AudioFormat format) {
    SF_VIRTUAL_IO calls = {tape_length, tape_seek, NULL, tape_write, tape_tell};
    SF_INFO info = {.samplerate = audio->rate, .channels = 1, .format = formats[format].code};
    Tape tape = {.bytes.arena = arena};
    SNDFILE *file = sf_open_virtual(&calls, SFM_WRITE, &info, &tape);
    if (!file) {
        return STR("");
    }
    sf_command(file, SFC_SET_CLIPPING, NULL, SF_TRUE);
    bool whole = true;
    // In pieces, because the Vorbis encoder puts what it is given on the stack.
    for (size_t at = 0; whole && at < audio->count; at += SAMPLES_AT_ONCE) {
        size_t left = audio->count - at;
        sf_count_t count = (sf_count_t)(left < SAMPLES_AT_ONCE ? left : SAMPLES_AT_ONCE);
        whole = sf_write_float(file, audio->samples + at, count) == count;
    }
    return sf_close(file) == 0 && whole ? buffer_str(&tape.bytes) : STR("");
}
