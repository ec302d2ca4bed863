// Encodes sound into memory, so that its file can then be written in one step.
#include "voice/audio.h"

#include "base/buffer.h"

#include <sndfile.h>

enum { SAMPLES_AT_ONCE = 8192 };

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
