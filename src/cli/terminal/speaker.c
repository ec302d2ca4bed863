// Each recording is decoded to a temporary WAV file, which any player can play.
#include "cli/terminal/speaker.h"

#include "base/files.h"
#include "base/os.h"
#include "voice/audio.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SOUNDS = 8, MOST_WORDS = 6 };

// A player takes a moment to start, so a line that ends this near its end is left to finish.
static const double grace_seconds = 0.2;

static const char *const players[][MOST_WORDS] = {
    {"afplay"},      {"paplay"},     {"pw-play"},
    {"aplay", "-q"}, {"play", "-q"}, {"ffplay", "-nodisp", "-autoexit"},
};

typedef struct Sound {
    wilco_line line;
    Arena *arena; // NULL if the place is free
    Audio audio;
    Process process; // zero while it is paused
    double ends;     // by time_of
} Sound;

struct Speaker {
    Arena *scratch;
    const char *assets;
    const char *temporary;
    const char *command[MOST_WORDS];
    size_t word_count;
    Sound sounds[MOST_SOUNDS];
    size_t next;
    double paused_at;   // by os_clock
    double time_paused; // in all, before that
    bool paused;
    bool has_complained;
};

// A clock that stands still during a pause.
static double time_of(const Speaker *speaker) {
    return (speaker->paused ? speaker->paused_at : os_clock()) - speaker->time_paused;
}

// Returns whether its player had failed.
static bool mute(Sound *sound) {
    bool failed = sound->process != 0 && os_process_stop(sound->process) > 0;
    sound->process = 0;
    return failed;
}

static bool stop(Sound *sound) {
    bool failed = mute(sound);
    if (sound->arena) {
        arena_destroy(sound->arena);
    }
    *sound = (Sound){0};
    return failed;
}

void speaker_hush(Speaker *speaker) {
    for (size_t i = 0; i < MOST_SOUNDS; i++) {
        stop(&speaker->sounds[i]);
    }
}

static void close_speaker(void *context) {
    Speaker *speaker = context;
    speaker_hush(speaker);
    files_remove(speaker->scratch, speaker->temporary, NULL);
    arena_destroy(speaker->scratch);
}

static bool is_installed(Arena *arena, const char *program) {
    Str rest = str_from(getenv("PATH"));
    for (Str folder; str_next_field(&rest, ':', &folder);) {
        if (files_exists(path_join(arena, str_to_c(arena, folder), program))) {
            return true;
        }
    }
    return false;
}

Speaker *speaker_open(Arena *arena, const char *folder, Str *error) {
    Speaker *speaker = ARENA_NEW(arena, Speaker);
    const char *chosen = getenv("WILCO_AUDIO_PLAYER");
    speaker->command[0] = chosen && chosen[0] ? chosen : NULL;
    for (size_t i = 0; !speaker->command[0] && i < COUNT_OF(players); i++) {
        if (is_installed(arena, players[i][0])) {
            memcpy(speaker->command, players[i], sizeof players[i]);
        }
    }
    while (speaker->command[speaker->word_count]) {
        speaker->word_count++;
    }
    if (speaker->word_count == 0) {
        *error = STR("there is nothing to play sound with; install aplay, sox or ffplay, or set "
                     "WILCO_AUDIO_PLAYER to a program that plays a WAV file");
        return NULL;
    }
    speaker->temporary = files_make_temporary_folder(arena, error);
    if (!speaker->temporary) {
        return NULL;
    }
    speaker->assets = folder;
    speaker->scratch = arena_create();
    arena_defer(arena, close_speaker, speaker);
    return speaker;
}

// Starts a player on the last `seconds` of a sound.
static bool play(Speaker *speaker, Sound *sound, double seconds, Str *error) {
    Arena *arena = speaker->scratch;
    Audio rest = sound->audio;
    size_t count = (size_t)llround(seconds * rest.rate);
    rest.count = count < rest.count ? count : rest.count;
    rest.samples += sound->audio.count - rest.count;
    const char *copy =
        str_format(arena, "%s/%td.wav", speaker->temporary, sound - speaker->sounds).data;
    speaker->command[speaker->word_count] = copy;
    return files_replace(arena, copy, audio_encode(arena, &rest, AUDIO_WAV), error) &&
           os_process_start(arena, speaker->command, &sound->process, error);
}

static const char *start(Speaker *speaker, const wilco_output *output) {
    Sound *sound = &speaker->sounds[speaker->next++ % MOST_SOUNDS];
    stop(sound);
    *sound = (Sound){output->line, arena_create()};
    const char *asset = path_inside(speaker->scratch, speaker->assets, str_from(output->asset));
    Str error = STR("it leads out of the story");
    if (asset && audio_read(sound->arena, (AudioSource){asset}, &sound->audio, &error)) {
        double seconds = (double)sound->audio.count / sound->audio.rate;
        if (speaker->paused || play(speaker, sound, seconds, &error)) {
            sound->ends = time_of(speaker) + seconds;
            return NULL;
        }
    }
    Str fault = str_format(speaker->scratch, "cannot play %s: %s", output->asset, error.data);
    stop(sound);
    return fault.data;
}

void speaker_pause(Speaker *speaker, bool paused) {
    if (paused == speaker->paused) {
        return;
    }
    speaker->time_paused += paused ? 0 : os_clock() - speaker->paused_at;
    speaker->paused_at = os_clock();
    speaker->paused = paused;
    for (Sound *sound = speaker->sounds; sound < speaker->sounds + MOST_SOUNDS; sound++) {
        double left = sound->ends - time_of(speaker);
        Str error;
        mute(sound);
        if (!paused && sound->arena && left > 0) {
            play(speaker, sound, left, &error); // if it cannot, the next line says why
        }
    }
}

const char *speaker_hear(Speaker *speaker, const wilco_output *output) {
    arena_reset(speaker->scratch);
    if (output->kind == WILCO_LINE_STARTED && output->asset[0]) {
        return start(speaker, output);
    }
    bool failed = false;
    for (Sound *sound = speaker->sounds; sound < speaker->sounds + MOST_SOUNDS; sound++) {
        double left = sound->ends - time_of(speaker);
        bool is_cut = output->kind == WILCO_LINE_ENDED && sound->line == output->line;
        if ((is_cut && left > grace_seconds) || left < -1) {
            failed |= stop(sound);
        }
    }
    if (!failed || speaker->has_complained) {
        return NULL;
    }
    speaker->has_complained = true;
    return str_format(speaker->scratch, "%s could not play sound; WILCO_AUDIO_PLAYER names another",
                      speaker->command[0])
        .data;
}
