// Plays a line's recording.
#include <sndfile.h>
#include <stdio.h>

#include "demo.h"

void sound_stop(Demo *demo, int channel) {
    if (demo->speakers[channel]) {
        SDL_CloseAudioDevice(demo->speakers[channel]);
    }
    demo->speakers[channel] = 0;
}

void sound_play(Demo *demo, int channel, const char *asset) {
    char path[1024];
    SF_INFO info = {0};
    snprintf(path, sizeof path, "%s/%s", demo->voices, asset);
    sound_stop(demo, channel);
    SNDFILE *file = *asset ? sf_open(path, SFM_READ, &info) : NULL;
    if (!file) {
        return;
    }
    SDL_AudioSpec wanted = {.freq = info.samplerate,
                            .format = AUDIO_S16SYS,
                            .channels = (Uint8)info.channels,
                            .samples = 1024};
    SDL_AudioDeviceID speaker = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    short samples[4096];
    sf_count_t room = (sf_count_t)SDL_arraysize(samples) / info.channels * info.channels;
    for (sf_count_t count; speaker && (count = sf_read_short(file, samples, room)) > 0;) {
        SDL_QueueAudio(speaker, samples, (Uint32)((size_t)count * sizeof *samples));
    }
    sf_close(file);
    if (speaker) {
        SDL_PauseAudioDevice(speaker, 0);
        printf("~ %s\n", asset);
    }
    demo->speakers[channel] = speaker;
}
