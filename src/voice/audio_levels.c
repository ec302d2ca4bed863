// Tells speech from the quiet around it.
#include "voice/audio.h"

#include <math.h>

enum {
    LOUDEST_ROOM_DB = -45,
    STEADY_DB = 10, // noise keeps within this of its quietest moment, and speech does not
    STEPS_A_MOMENT = 6,
};

// In seconds. A moment is longer than the hush inside a word.
static const double moment = 0.15, shortest_room = 0.5;

double audio_level(double decibels) {
    return pow(10, decibels / 20);
}

float audio_swing(const float *samples, size_t count) {
    float lowest = count > 0 ? samples[0] : 0;
    float highest = lowest;
    for (size_t i = 1; i < count; i++) {
        lowest = samples[i] < lowest ? samples[i] : lowest;
        highest = samples[i] > highest ? samples[i] : highest;
    }
    return (highest - lowest) / 2;
}

float audio_room(const Audio *audio) {
    size_t length = (size_t)(moment * audio->rate);
    float room = audio_swing(audio->samples, audio->count);
    for (size_t at = 0; at + length <= audio->count && room > 0; at += length / STEPS_A_MOMENT) {
        room = fminf(room, audio_swing(audio->samples + at, length));
    }
    return room;
}

bool audio_is_silent(const Audio *audio) {
    float peak = audio_swing(audio->samples, audio->count);
    if (peak < audio_level(AUDIO_SILENCE_DB)) {
        return true;
    }
    return peak < audio_level(LOUDEST_ROOM_DB) &&
           (double)audio->count >= shortest_room * audio->rate &&
           peak < audio_room(audio) * audio_level(STEADY_DB);
}
