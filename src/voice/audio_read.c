// Decodes audio files to one channel, through libsndfile.
#include "voice/audio.h"

#include "base/files.h"

#include <limits.h>
#include <math.h>
#include <sndfile.h>
#include <stdlib.h>

enum { SAMPLES_AT_ONCE = 8192, CLIPPED_RUN = 3, LOG_SIZE = 16384 };

// Nothing that was ever a sound is 120 dB over full scale.
static const float wildest_sample = 1e6F;

typedef struct Channel {
    float last;
    int run; // samples in a row at full scale
    double energy;
} Channel;

typedef struct Decoder {
    SNDFILE *file;
    SF_INFO info;
    size_t first, used; // the channels that are mixed
    Channel channels[AUDIO_MOST_CHANNELS];
    double energy; // of their sum
    bool clipped;
} Decoder;

// libsndfile reads what there is of a file that was cut off, and only logs the size it should have.
static bool is_cut_off(SNDFILE *file) {
    // For WAV, AIFF, RF64 and Wave64. In the first two, a program that writes to a pipe cannot know
    // the size, and claims nearly 2 or 4 GiB.
    static const struct {
        const char *start;
        long long unknown;
    } sizes[] = {{"data : ", 0x7F000000},
                 {"SSND : ", 0x7F000000},
                 {"Riff size : ", LLONG_MAX},
                 {"riff : ", LLONG_MAX}};
    char log[LOG_SIZE] = "";
    sf_command(file, SFC_GET_LOG_INFO, log, sizeof log);
    Str rest = str_from(log);
    for (Str row; str_next_line(&rest, &row);) {
        row = str_trim(row);
        size_t actual = str_find(row, STR("should be "));
        for (size_t i = 0; i < COUNT_OF(sizes) && actual != STR_NOT_FOUND; i++) {
            if (str_starts_with(row, str_from(sizes[i].start))) {
                long long claimed = strtoll(row.data + strlen(sizes[i].start), NULL, 10);
                return claimed < sizes[i].unknown &&
                       claimed > strtoll(row.data + actual + strlen("should be "), NULL, 10);
            }
        }
    }
    return false;
}

static bool open_decoder(Arena *arena, const AudioSource *source, Decoder *decoder, Str *error) {
    *decoder = (Decoder){0};
    if (files_info(source->path).kind != FILE_REGULAR) {
        *error = STR("there is no such file");
        return false;
    }
    // libsndfile takes the name "-" for standard input.
    const char *path = strcmp(source->path, "-") == 0 ? "./-" : source->path;
    decoder->file = sf_open(path, SFM_READ, &decoder->info);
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
    } else if (info->channels > AUDIO_MOST_CHANNELS) {
        *error = STR("this recording has too many channels; export the voice alone");
    } else if (source->channel > info->channels) {
        *error = str_format(arena, "this recording has no channel %d; it has %d", source->channel,
                            info->channels);
    } else {
        decoder->first = source->channel > 0 ? (size_t)source->channel - 1 : 0;
        decoder->used = source->channel > 0 ? 1 : (size_t)info->channels;
        return true;
    }
    sf_close(decoder->file);
    return false;
}

// Floating-point files go past full scale unharmed, so there only a flat top is clipping.
static void listen(Decoder *decoder, Channel *channel, float sample) {
    const float full_scale = 0.9999F;
    int encoding = decoder->info.format & SF_FORMAT_SUBMASK;
    if (fabsf(sample) < full_scale) {
        channel->run = 0;
    } else if (encoding == SF_FORMAT_FLOAT || encoding == SF_FORMAT_DOUBLE) {
        channel->run = sample == channel->last ? channel->run + 1 : 1;
    } else {
        channel->run++;
    }
    decoder->clipped |= channel->run >= CLIPPED_RUN;
    channel->last = sample;
    channel->energy += (double)sample * sample;
}

// Reads exactly `count` frames, mixed down to one channel.
static bool decode(Decoder *decoder, float *out, size_t count) {
    float block[SAMPLES_AT_ONCE];
    size_t width = (size_t)decoder->info.channels;
    for (size_t frames = 0; count > 0; count -= frames) {
        frames = count < SAMPLES_AT_ONCE / width ? count : SAMPLES_AT_ONCE / width;
        if (sf_readf_float(decoder->file, block, (sf_count_t)frames) != (sf_count_t)frames) {
            return false;
        }
        for (const float *frame = block; frame < block + frames * width; frame += width) {
            float sum = 0;
            for (size_t i = decoder->first; i < decoder->first + decoder->used; i++) {
                listen(decoder, &decoder->channels[i], frame[i]);
                sum += frame[i];
            }
            if (!(fabsf(sum) < wildest_sample)) {
                return false;
            }
            decoder->energy += (double)sum * sum;
            *out++ = sum / (float)decoder->used;
        }
    }
    return true;
}

// As when one microphone is wired the wrong way round. Channels that merely differ add up.
static bool channels_cancel(const Decoder *decoder) {
    for (size_t i = decoder->first; i < decoder->first + decoder->used; i++) {
        if (decoder->energy < decoder->channels[i].energy / 4) {
            return true;
        }
    }
    return false;
}

// Says whether what was decoded can be used.
static bool close_decoder(Decoder *decoder, bool is_whole, Str *error) {
    sf_close(decoder->file);
    if (!is_whole) {
        *error = STR("this recording is damaged or cut off; export it again");
    } else if (channels_cancel(decoder)) {
        *error = STR("this recording's channels cancel each other; pick one with `--channel`");
    } else {
        *error = STR("");
    }
    return error->length == 0;
}

static const char *extension_of(int format) {
    SF_FORMAT_INFO about = {.format = format & SF_FORMAT_TYPEMASK};
    sf_command(NULL, SFC_GET_FORMAT_INFO, &about, sizeof about);
    static const char *const commoner[][2] = {{"oga", "ogg"}, {"rf64", "wav"}, {"m1a", "mp3"}};
    for (size_t i = 0; i < COUNT_OF(commoner); i++) {
        if (str_is(str_from(about.extension), commoner[i][0])) {
            return commoner[i][1];
        }
    }
    return about.extension ? about.extension : "audio";
}

bool audio_read(Arena *arena, AudioSource source, Audio *audio, Str *error) {
    Decoder decoder;
    if (!open_decoder(arena, &source, &decoder, error)) {
        return false;
    }
    int rate = decoder.info.samplerate;
    double frames = (double)decoder.info.frames;
    AudioRange range = source.range;
    sf_count_t start = llround(fmin(range.start * rate, frames));
    sf_count_t end = llround(range.end > 0 ? fmin(range.end * rate, frames) : frames);
    if (end <= start || end - start > (sf_count_t)AUDIO_LONGEST_SECONDS * rate) {
        *error =
            end <= start
                ? STR("this part of the recording is empty")
                : str_format(arena, "a take may last %d minutes; cut this with `wilco voice split`",
                             AUDIO_LONGEST_SECONDS / 60);
        sf_close(decoder.file);
        return false;
    }
    *audio = (Audio){.count = (size_t)(end - start),
                     .rate = rate,
                     .extension = extension_of(decoder.info.format)};
    audio->samples = ARENA_ARRAY(arena, float, audio->count);
    bool is_whole = (start == 0 || sf_seek(decoder.file, start, SEEK_SET) == start) &&
                    decode(&decoder, audio->samples, audio->count);
    audio->flaws = (AudioFlaws){.clipped = decoder.clipped, .silent = audio_is_silent(audio)};
    return close_decoder(&decoder, is_whole, error);
}

bool audio_read_peaks(Arena *arena, AudioSource source, int per_second, AudioPeaks *peaks,
                      Str *error) {
    Decoder decoder;
    if (!open_decoder(arena, &source, &decoder, error)) {
        return false;
    }
    int rate = decoder.info.samplerate;
    size_t step = (size_t)((rate + per_second - 1) / per_second);
    float *samples = ARENA_ARRAY(arena, float, step);
    LIST(float) levels = {0};
    bool is_whole = true;
    for (size_t left = (size_t)decoder.info.frames, count = 0; is_whole && left > 0;
         left -= count) {
        count = left < step ? left : step;
        is_whole = decode(&decoder, samples, count);
        LIST_PUSH(arena, &levels, audio_swing(samples, count));
    }
    *peaks = (AudioPeaks){levels.items, levels.count, (double)step / rate, rate};
    return close_decoder(&decoder, is_whole, error);
}
