// Trims, resamples and normalises speech. Loudness and true peak are those of EBU R128.
#include "voice/audio.h"

#include <ebur128.h>
#include <math.h>
#include <samplerate.h>

enum {
    TRIM_BELOW_PEAK_DB = -40,
    LIMITER_ROUNDS = 8,
    MOST_LIMITING_DB = 12, // past this a take is left quiet rather than crushed
};

// In seconds.
static const double lead_in = 0.03, lead_out = 0.08, fade = 0.005, attack = 0.005, release = 0.04;
static const double loudness_window = 0.4;

double audio_level(double decibels) {
    return pow(10, decibels / 20);
}

static size_t samples_in(const Audio *audio, double seconds) {
    return (size_t)(seconds * audio->rate);
}

static void scale(Audio *audio, double gain) {
    for (size_t i = 0; i < audio->count; i++) {
        audio->samples[i] *= (float)gain;
    }
}

static float sample_peak(const Audio *audio) {
    float peak = 0;
    for (size_t i = 0; i < audio->count; i++) {
        peak = fmaxf(peak, fabsf(audio->samples[i]));
    }
    return peak;
}

// Leaves a little room for breath, and fades what it cuts so that there is no click.
static void trim(Audio *audio) {
    double threshold = sample_peak(audio) * audio_level(TRIM_BELOW_PEAK_DB);
    float *start = audio->samples;
    float *end = start + audio->count;
    float *first = start;
    float *last = end;
    while (fabsf(*first) < threshold) {
        first++;
    }
    while (fabsf(last[-1]) < threshold) {
        last--;
    }
    bool cuts_start = (size_t)(first - start) > samples_in(audio, lead_in);
    bool cuts_end = (size_t)(end - last) > samples_in(audio, lead_out);
    start = cuts_start ? first - samples_in(audio, lead_in) : start;
    end = cuts_end ? last + samples_in(audio, lead_out) : end;
    size_t length = samples_in(audio, fade);
    for (size_t i = 0; i < length; i++) {
        if (cuts_start) {
            start[i] *= (float)i / (float)length;
        }
        if (cuts_end) {
            *(end - 1 - i) *= (float)i / (float)length;
        }
    }
    audio->samples = start;
    audio->count = (size_t)(end - start);
}

static bool resample(Arena *arena, Audio *audio, int rate) {
    if (rate == audio->rate) {
        return true;
    }
    SRC_DATA job = {.data_in = audio->samples,
                    .input_frames = (long)audio->count,
                    .src_ratio = (double)rate / audio->rate};
    job.output_frames = (long)((double)audio->count * job.src_ratio) + 2;
    job.data_out = ARENA_ARRAY(arena, float, (size_t)job.output_frames);
    if (src_simple(&job, SRC_SINC_MEDIUM_QUALITY, 1) != 0) {
        return false;
    }
    audio->samples = job.data_out;
    audio->count = job.output_frames_gen > 0 ? (size_t)job.output_frames_gen : 1;
    audio->rate = rate;
    return true;
}

static ebur128_state *listen_to(const Audio *audio, int mode, size_t repeats) {
    ebur128_state *meter = ebur128_init(1, (unsigned long)audio->rate, mode);
    if (!meter) {
        arena_out_of_memory();
    }
    for (size_t i = 0; i < repeats; i++) {
        ebur128_add_frames_float(meter, audio->samples, audio->count);
    }
    return meter;
}

// R128 says nothing of a sound shorter than its window, so a bark is measured as if on a loop.
static double loudness_of(const Audio *audio) {
    size_t window = samples_in(audio, loudness_window);
    size_t repeats = audio->count > window ? 1 : 4 * window / audio->count + 1;
    ebur128_state *meter = listen_to(audio, EBUR128_MODE_I, repeats);
    double loudness = -HUGE_VAL;
    ebur128_loudness_global(meter, &loudness);
    ebur128_destroy(&meter);
    return loudness;
}

static double true_peak_of(const Audio *audio) {
    ebur128_state *meter = listen_to(audio, EBUR128_MODE_TRUE_PEAK, 1);
    double peak = 0;
    ebur128_true_peak(meter, 0, &peak);
    ebur128_destroy(&meter);
    return peak;
}

// Turns down only the moments around peaks. `gains` has room for every sample.
static void limit(Audio *audio, float ceiling, float *gains) {
    float gain = 1;
    for (size_t i = 0; i < audio->count; i++) {
        gain += (1 - gain) / (float)(release * audio->rate);
        gain = fminf(gain, ceiling / fmaxf(ceiling, fabsf(audio->samples[i])));
        gains[i] = gain;
    }
    for (size_t i = audio->count; i-- > 0;) {
        gain = fminf(gains[i], gain + 1 / (float)(attack * audio->rate));
        audio->samples[i] *= gain;
    }
}

static void normalise(Arena *arena, Audio *audio, const AudioTarget *target) {
    // Rounding to 16 bits moves peaks a little, and Vorbis moves them more.
    double ceiling = audio_level(target->peak - (target->format == AUDIO_OGG ? 1 : 0.1));
    scale(audio, 1 / sample_peak(audio)); // so that R128's gate does not drop a quiet take
    float *gains = ARENA_ARRAY(arena, float, audio->count);
    double limited = 0;
    for (int round = 0; round < LIMITER_ROUNDS && limited < MOST_LIMITING_DB; round++) {
        double lack = target->loudness - loudness_of(audio);
        if (!isfinite(lack) || (round > 0 && lack < 0.1)) {
            break;
        }
        scale(audio, audio_level(lack));
        double peak = true_peak_of(audio);
        if (peak <= ceiling) {
            return;
        }
        double excess = 20 * log10(peak / ceiling);
        double allowed = fmin(excess, MOST_LIMITING_DB - limited);
        limit(audio, sample_peak(audio) * (float)audio_level(-allowed), gains);
        limited += allowed;
    }
    scale(audio, fmin(1, ceiling / true_peak_of(audio)));
    audio->flaws.quiet = loudness_of(audio) < target->loudness - 1;
}

bool audio_prepare(Arena *arena, Audio *audio, const AudioTarget *target) {
    if (target->trim && !audio->flaws.silent) {
        trim(audio);
    }
    if (!resample(arena, audio, (int)target->rate)) {
        return false;
    }
    if (!audio->flaws.silent && sample_peak(audio) > 0) {
        normalise(arena, audio, target);
    }
    return true;
}
