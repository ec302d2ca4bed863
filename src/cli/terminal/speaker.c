// Each recording is decoded to a temporary WAV file, which any player can play.
#include "cli/terminal/speaker.h"

#include "base/files.h"
#include "base/os.h"
#include "voice/audio.h"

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
    Process process; // zero if the place is free
    double ends;     // by os_clock
} Sound;

struct Speaker {
    Arena *scratch;
    const char *assets;
    const char *temporary;
    const char *command[MOST_WORDS];
    size_t word_count;
    Sound sounds[MOST_SOUNDS];
    size_t next;
    bool has_complained;
};

// Returns whether its player had failed.
static bool stop(Sound *sound) {
    bool failed = sound->process != 0 && os_process_stop(sound->process) > 0;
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

static const char *start(Speaker *speaker, const wilco_output *output) {
    Arena *arena = speaker->scratch;
    size_t place = speaker->next++ % MOST_SOUNDS;
    Sound *sound = &speaker->sounds[place];
    stop(sound);
    const char *asset = path_inside(arena, speaker->assets, str_from(output->asset));
    const char *copy = str_format(arena, "%s/%zu.wav", speaker->temporary, place).data;
    speaker->command[speaker->word_count] = copy;
    Audio audio;
    Str error = STR("it leads out of the story");
    if (!asset || !audio_read(arena, (AudioSource){asset}, &audio, &error) ||
        !files_replace(arena, copy, audio_encode(arena, &audio, AUDIO_WAV), &error) ||
        !os_process_start(arena, speaker->command, &sound->process, &error)) {
        return str_format(arena, "cannot play %s: %s", output->asset, error.data).data;
    }
    sound->line = output->line;
    sound->ends = os_clock() + (double)audio.count / audio.rate;
    return NULL;
}

const char *speaker_hear(Speaker *speaker, const wilco_output *output) {
    arena_reset(speaker->scratch);
    if (output->kind == WILCO_LINE_STARTED && output->asset[0]) {
        return start(speaker, output);
    }
    bool failed = false;
    for (Sound *sound = speaker->sounds; sound < speaker->sounds + MOST_SOUNDS; sound++) {
        double left = sound->ends - os_clock();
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
