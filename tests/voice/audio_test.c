// Audio files as recorders and editors write them, and what preparing a take does to its sound.
#include "support/support.h"

#include "base/buffer.h"
#include "voice/audio.h"

#include <math.h>

enum { RATE = 48000 };

static const double turn = 6.283185307179586;

// ---- Making files

static Buffer blank(void) {
    return (Buffer){.arena = support_arena()};
}

static void add_words(Buffer *out, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_add_u32(out, words[i]);
    }
}

#define ADD_WORDS(out, ...)                                                                        \
    add_words(out, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)

typedef struct Habits {
    bool rf64, extensible, unpadded, markers_first, position_only;
} Habits;

static void add_chunk(Buffer *out, Habits habits, const char *name, Str body) {
    buffer_add_c(out, name);
    buffer_add_u32(out,
                   habits.rf64 && strcmp(name, "data") == 0 ? UINT32_MAX : (uint32_t)body.length);
    buffer_add(out, body);
    if (body.length % 2 == 1 && !habits.unpadded) {
        buffer_add_char(out, '\0');
    }
}

// A point at 0.75 s, then a region from 0.25 s to 0.5 s.
static void add_markers(Buffer *out, Habits habits) {
    const uint32_t data = 0x61746164;
    Buffer points = blank();
    ADD_WORDS(&points, 2, 7, RATE * 3 / 4, data, 0, 0, habits.position_only ? 0 : RATE * 3 / 4);
    ADD_WORDS(&points, 9, RATE / 4, data, 0, 0, habits.position_only ? 0 : RATE / 4);
    add_chunk(out, habits, "cue ", buffer_str(&points));
    add_chunk(out, habits, "LIST", STR("INFOISFT\2\0\0\0x\0"));
    Buffer notes = blank();
    buffer_add_c(&notes, "adtl");
    add_chunk(&notes, habits, "labl", STR("\7\0\0\0Gr\xFC\xDF\0"));
    add_chunk(&notes, habits, "note", STR("\11\0\0\0good\0"));
    add_chunk(&notes, habits, "ltxt", STR("\11\0\0\0\xE0\x2E\0\0rgn \0\0\0\0\0\0\0\0"));
    add_chunk(&notes, habits, "labl", STR("\11\0\0\0smoke\0"));
    add_chunk(out, habits, "LIST", buffer_str(&notes));
}

// A second and a sample of 24 bits, so that its size is odd, with a broadcast header.
static Str marked_wav(Habits habits) {
    enum { FRAMES = RATE + 1, BROADCAST_HEADER = 602 };
    Buffer format = blank();
    ADD_WORDS(&format, (habits.extensible ? 0xFFFE : 1) | 1 << 16, RATE, 3 * RATE, 3 | 24 << 16);
    if (habits.extensible) {
        ADD_WORDS(&format, 22 | 24 << 16, 4, 1, 0x00100000, 0xAA000080, 0x719B3800);
    }
    Buffer samples = blank();
    for (int i = 0; i < FRAMES; i++) {
        uint32_t sample = (uint32_t)lround(sin(turn * 440 * i / RATE) * (1 << 22));
        buffer_add_u16(&samples, (uint16_t)sample);
        buffer_add_char(&samples, (char)(sample >> 16));
    }
    Buffer chunks = blank();
    add_chunk(&chunks, habits, "bext",
              (Str){ARENA_ARRAY(support_arena(), char, BROADCAST_HEADER), BROADCAST_HEADER});
    add_chunk(&chunks, habits, "fmt ", buffer_str(&format));
    if (habits.markers_first) {
        add_markers(&chunks, habits);
    }
    add_chunk(&chunks, habits, "data", buffer_str(&samples));
    if (!habits.markers_first) {
        add_markers(&chunks, habits);
    }
    Buffer out = blank();
    buffer_add_c(&out, habits.rf64 ? "RF64" : "RIFF");
    buffer_add_u32(&out, habits.rf64 ? UINT32_MAX : (uint32_t)chunks.length + 4);
    buffer_add_c(&out, habits.rf64 ? "WAVEds64" : "WAVE");
    if (habits.rf64) {
        ADD_WORDS(&out, 28, (uint32_t)chunks.length + 40, 0, 3 * FRAMES, 0, FRAMES, 0, 0);
    }
    buffer_add(&out, buffer_str(&chunks));
    return buffer_str(&out);
}

static const char *saved(Str bytes) {
    return support_write_bytes(support_folder(), "take.wav", bytes);
}

// NULL if they are damaged.
static const char *markers_in(const char *path) {
    AudioMarkers markers = {0};
    if (!audio_read_markers(support_arena(), path, RATE, &markers)) {
        return NULL;
    }
    Buffer out = blank();
    for (size_t i = 0; i < markers.count; i++) {
        buffer_printf(&out, "[%g %g " STR_FMT "]", markers.items[i].range.start,
                      markers.items[i].range.end, STR_ARG(markers.items[i].label));
    }
    return str_to_c(support_arena(), buffer_str(&out));
}

// ---- Reading them

static void every_kind_of_wav_has_the_same_sound_and_markers(void **state) {
    (void)state;
    const Habits kinds[] = {{0},
                            {.rf64 = true},
                            {.extensible = true},
                            {.unpadded = true},
                            {.markers_first = true},
                            {.position_only = true},
                            {.rf64 = true, .extensible = true, .unpadded = true}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *path = saved(marked_wav(kinds[i]));
        assert_string_equal(markers_in(path), "[0.75 0 ][0.25 0.5 smoke]");
        Audio audio;
        Str error;
        assert_true(audio_read(support_arena(), (AudioSource){path, {0.25, 0.5}}, &audio, &error));
        assert_int_equal(audio.count, RATE / 4);
        assert_float_equal(audio_swing(audio.samples, audio.count), 0.5, 0.001);
        assert_string_equal(audio.extension, "wav");
    }
}

static void an_aiff_file_has_markers(void **state) {
    (void)state;
    Str aiff = STR("FORM\0\0\0\x28"
                   "AIFFMARK\0\0\0\x16\0\2"
                   "\0\1\0\0\x5D\xC0\2hi\0"
                   "\0\2\0\0\xBB\x80\3odd");
    assert_string_equal(markers_in(saved(aiff)), "[0.5 0 hi][1 0 odd]");
}

static void a_file_that_was_cut_off_is_refused(void **state) {
    (void)state;
    for (int rf64 = 0; rf64 < 2; rf64++) {
        Str whole = marked_wav((Habits){.rf64 = rf64});
        Audio audio;
        Str error;
        const char *half = saved(str_slice(whole, 0, whole.length / 2));
        assert_false(audio_read(support_arena(), (AudioSource){half}, &audio, &error));
        assert_str_contains(error, "cut off");
        assert_null(markers_in(saved(str_slice(whole, 0, whole.length - 20))));
    }
}

static void damaged_markers_are_refused_or_stay_in_bounds(void **state) {
    (void)state;
    Buffer whole = blank();
    buffer_add(&whole, STR("RIFF\0\0\0\0WAVE"));
    add_markers(&whole, (Habits){0});
    const char *folder = support_folder();
    uint64_t seed = 1;
    int refused = 0;
    for (int round = 0; round < 200; round++) {
        char *bytes = arena_copy(support_arena(), whole.data, whole.length);
        bytes[support_random(&seed, (uint32_t)whole.length)] = (char)support_random(&seed, 256);
        const char *path = support_write_bytes(folder, "take.wav", (Str){bytes, whole.length});
        AudioMarkers markers = {0};
        if (audio_read_markers(support_arena(), path, RATE, &markers)) {
            assert_in_range(markers.count, 0, 2);
        } else {
            refused++;
        }
    }
    assert_in_range(refused, 1, 100);
}

// A tenth of a second of a tone, in floating point, at a level for each of two channels.
static AudioSource float_wav(float left, float right, float ceiling) {
    enum { FRAMES = RATE / 10 };
    Buffer out = blank();
    buffer_add_c(&out, "RIFF");
    buffer_add_u32(&out, 36 + 8 * FRAMES);
    buffer_add_c(&out, "WAVEfmt ");
    ADD_WORDS(&out, 16, 3 | 2 << 16, RATE, 8 * RATE, 8 | 32 << 16, 0x61746164, 8 * FRAMES);
    for (int i = 0; i < 2 * FRAMES; i++) {
        int frame = i / 2;
        float sample = fminf(ceiling, (i % 2 ? right : left) * (float)sin(turn * frame / 100));
        uint32_t bits = 0;
        memcpy(&bits, &sample, sizeof bits);
        buffer_add_u32(&out, bits);
    }
    return (AudioSource){saved(buffer_str(&out))};
}

static void floating_point_is_clipped_only_where_it_is_flat(void **state) {
    (void)state;
    Audio audio;
    Str error;
    assert_true(audio_read(support_arena(), float_wav(4, 4, 9), &audio, &error));
    assert_false(audio.flaws.clipped);
    assert_true(audio_read(support_arena(), float_wav(4, 4, 1), &audio, &error));
    assert_true(audio.flaws.clipped);
}

static void channels_that_cancel_must_be_taken_one_at_a_time(void **state) {
    (void)state;
    AudioSource source = float_wav(0.5F, -0.4F, 1);
    Audio audio;
    Str error;
    assert_false(audio_read(support_arena(), source, &audio, &error));
    assert_str_contains(error, "--channel");
    source.channel = 2;
    assert_true(audio_read(support_arena(), source, &audio, &error));
    assert_float_equal(audio_swing(audio.samples, audio.count), 0.4, 0.001);
    source.channel = 3;
    assert_false(audio_read(support_arena(), source, &audio, &error));
    assert_str(error, "this recording has no channel 3; it has 2");
    assert_true(audio_read(support_arena(), float_wav(0, 0.5F, 1), &audio, &error));
}

// ---- Preparing

static Audio silence(double seconds, int rate) {
    size_t count = (size_t)(seconds * rate);
    return (Audio){ARENA_ARRAY(support_arena(), float, count), count, rate};
}

// A tone, or at 0 Hz a hiss.
static void mix(Audio *audio, AudioRange range, double hertz, double decibels) {
    uint64_t seed = 1;
    for (size_t i = (size_t)(range.start * audio->rate); i < (size_t)(range.end * audio->rate);
         i++) {
        double wave = hertz > 0 ? sin(turn * hertz * (double)i / audio->rate)
                                : support_random(&seed, 2001) / 1000.0 - 1;
        audio->samples[i] += (float)(wave * audio_level(decibels));
    }
}

// Returns how many milliseconds are left.
static size_t prepare(Audio *audio) {
    assert_true(
        audio_prepare(support_arena(), audio, &(AudioTarget){AUDIO_FLAC, RATE, -23, -1, true}));
    return audio->count * 1000 / RATE;
}

static void a_soft_onset_is_kept_and_a_distant_rustle_is_not(void **state) {
    (void)state;
    Audio audio = silence(3, RATE);
    mix(&audio, (AudioRange){0.2, 0.3}, 0, -55);
    mix(&audio, (AudioRange){1, 1.15}, 0, -55);
    mix(&audio, (AudioRange){1.15, 1.65}, 220, -6);
    assert_in_range(prepare(&audio), 30 + 650 + 80, 30 + 650 + 80 + 10);
}

static void a_noisy_room_and_an_offset_are_trimmed(void **state) {
    (void)state;
    Audio audio = silence(3, RATE);
    mix(&audio, (AudioRange){0, 3}, 0, -42);
    mix(&audio, (AudioRange){1, 1.5}, 220, -6);
    for (size_t i = 0; i < audio.count; i++) {
        audio.samples[i] += 0.1F;
    }
    assert_in_range(prepare(&audio), 30 + 500 + 80, 30 + 500 + 80 + 10);
    for (size_t i = 0; i < RATE / 50; i++) {
        assert_float_equal(audio.samples[i], 0, 0.003);
    }
}

static void a_take_that_is_cut_in_mid_sound_does_not_click(void **state) {
    (void)state;
    Audio audio = silence(1, RATE);
    mix(&audio, (AudioRange){0, 1}, 100, -6);
    audio.samples += RATE / 400; // to a crest
    audio.count = RATE / 2;
    assert_int_equal(prepare(&audio), 500);
    assert_float_equal(audio.samples[0], 0, 0.001);
    assert_float_equal(audio.samples[audio.count - 1], 0, 0.001);
}

static void resampling_does_not_fold_high_sounds_down(void **state) {
    (void)state;
    Audio audio = silence(0.5, 96000);
    mix(&audio, (AudioRange){0, 0.5}, 1000, -12);
    mix(&audio, (AudioRange){0, 0.5}, 36500, -12);
    prepare(&audio);
    // What is left of a 1 kHz tone after taking away its next cycle.
    for (size_t i = RATE / 10; i < RATE / 5; i++) {
        assert_float_equal(audio.samples[i], audio.samples[i + RATE / 1000], 1e-5);
    }
}

static void the_noise_of_a_room_is_silence_but_a_whisper_is_not(void **state) {
    (void)state;
    Audio audio = silence(2, RATE);
    mix(&audio, (AudioRange){0, 2}, 0, -50);
    assert_true(audio_is_silent(&audio));
    audio = silence(2, RATE);
    mix(&audio, (AudioRange){0, 2}, 0, -70);
    mix(&audio, (AudioRange){0.5, 1.5}, 0, -50);
    assert_false(audio_is_silent(&audio));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_kind_of_wav_has_the_same_sound_and_markers),
        TEST(an_aiff_file_has_markers),
        TEST(a_file_that_was_cut_off_is_refused),
        TEST(damaged_markers_are_refused_or_stay_in_bounds),
        TEST(floating_point_is_clipped_only_where_it_is_flat),
        TEST(channels_that_cancel_must_be_taken_one_at_a_time),
        TEST(a_soft_onset_is_kept_and_a_distant_rustle_is_not),
        TEST(a_noisy_room_and_an_offset_are_trimmed),
        TEST(a_take_that_is_cut_in_mid_sound_does_not_click),
        TEST(resampling_does_not_fold_high_sounds_down),
        TEST(the_noise_of_a_room_is_silence_but_a_whisper_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
