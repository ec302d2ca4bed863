// Trims, resamples and normalises speech. Loudness and true peak are those of EBU R128.
#include "voice/audio.h"

#include <ebur128.h>
#include <math.h>
#include <samplerate.h>

enum {
    ABOVE_ROOM_DB = 8, // a sound stands this far out of the room's noise
    // From the take's peak:
    NOISIEST_ROOM_DB = -30,
    FIRM_DB = -40,  // what is above this is kept wherever it is
    FAINT_DB = -60, // and above this if it is near that, as a soft "f" or "h" is
    LIMITER_ROUNDS = 8,
    MOST_LIMITING_DB = 12, // past this a take is left quiet rather than crushed
};

// In seconds.
static const double lead_in = 0.03, lead_out = 0.08, fade = 0.005, attack = 0.005, release = 0.04;
static const double trim_step = 0.005, faint_reach = 0.25, loudness_window = 0.4;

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

// In samples, from `first` to just before `last`.
typedef struct Stretch {
    size_t first, last;
} Stretch;

// Closes in from both ends, to where the sound reaches `threshold`.
static Stretch narrow(const Audio *audio, Stretch sound, double threshold) {
    size_t step = samples_in(audio, trim_step);
    while (sound.first + step < sound.last &&
           audio_swing(audio->samples + sound.first, step) < threshold) {
        sound.first += step / 2;
    }
    while (sound.first + step < sound.last &&
           audio_swing(audio->samples + sound.last - step, step) < threshold) {
        sound.last -= step / 2;
    }
    return sound;
}

static Stretch widen(const Audio *audio, Stretch sound, double before, double after) {
    size_t back = samples_in(audio, before);
    size_t last = sound.last + samples_in(audio, after);
    return (Stretch){sound.first > back ? sound.first - back : 0,
                     last < audio->count ? last : audio->count};
}

static Stretch find_speech(const Audio *audio, double peak) {
    double room = audio_room(audio);
    double noisiest = peak * audio_level(NOISIEST_ROOM_DB);
    // A take that is never that quiet has no pause in it, and its quietest moment is speech.
    double noise = room < noisiest ? fmin(room * audio_level(ABOVE_ROOM_DB), noisiest) : 0;
    Stretch firm =
        narrow(audio, (Stretch){0, audio->count}, fmax(noise, peak * audio_level(FIRM_DB)));
    return narrow(audio, widen(audio, firm, faint_reach, faint_reach),
                  fmax(noise, peak * audio_level(FAINT_DB)));
}

// An offset wastes headroom, and clicks as the take starts and stops. Speech may be lopsided by
// nature, so it is measured in the quiet around the speech, where there is enough of that.
static void centre(Audio *audio, Stretch speech) {
    if (audio->count - (speech.last - speech.first) < samples_in(audio, lead_out)) {
        speech = (Stretch){0};
    }
    double sum = 0;
    for (size_t i = 0; i < audio->count; i++) {
        sum += i < speech.first || i >= speech.last ? audio->samples[i] : 0;
    }
    float offset = (float)(sum / (double)(audio->count - (speech.last - speech.first)));
    for (size_t i = 0; i < audio->count; i++) {
        audio->samples[i] -= offset;
    }
}

// From the sample at `edge` inwards, which is by steps of 1 or -1.
static void fade_edge(const Audio *audio, float *edge, ptrdiff_t step) {
    size_t length = samples_in(audio, fade);
    for (size_t i = 0; i < length && 2 * length <= audio->count; i++) {
        edge[(ptrdiff_t)i * step] *= (float)i / (float)length;
    }
}

// Leaves a little room for breath. An edge is faded where it would click, but a take that leaps
// from nothing keeps its attack.
static void trim(Audio *audio) {
    double peak = audio_swing(audio->samples, audio->count);
    Stretch speech = find_speech(audio, peak);
    centre(audio, speech);
    Stretch kept = widen(audio, speech, lead_in, lead_out);
    audio->samples += kept.first;
    audio->count = kept.last - kept.first;
    if (kept.first > 0 || fabsf(audio->samples[0]) > peak * audio_level(FIRM_DB)) {
        fade_edge(audio, audio->samples, 1);
    }
    fade_edge(audio, audio->samples + audio->count - 1, -1);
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
