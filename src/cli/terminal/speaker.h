// Plays each line's recording as the line begins, through a program of the system's.
#ifndef WILCO_CLI_TERMINAL_SPEAKER_H
#define WILCO_CLI_TERMINAL_SPEAKER_H

#include "base/str.h"
#include "wilco.h"

typedef struct Speaker Speaker;

// Assets are looked for in `folder`. It falls silent when the arena is destroyed. NULL, with
// `error` set, if there is no program to play them with.
Speaker *speaker_open(Arena *arena, const char *folder, Str *error);

// Give it every output. Returns what went wrong, which lasts until the next call; or NULL.
const char *speaker_hear(Speaker *speaker, const wilco_output *output);

// Holds every sound, or lets each go on from where it was held. It may be told again and again.
void speaker_pause(Speaker *speaker, bool paused);

// Stops every sound.
void speaker_hush(Speaker *speaker);

#endif
