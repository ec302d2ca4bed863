// Plays a flight recording from wilco_record. Its records are turned into transcript commands, so
// what a replay prints is also a test.
#ifndef WILCO_PLAYER_REPLAY_H
#define WILCO_PLAYER_REPLAY_H

#include "player/transcript.h"

typedef struct Replay {
    CommandList commands;
    uint64_t pack_checksum; // Of the pack that the game was playing.
    bool cut_short;         // The last record was incomplete or damaged, and is left out.
} Replay;

// `pack` is today's story, which names the arguments of events. Returns NULL, or what is wrong.
const char *replay_read(Arena *arena, Str recording, const wilco_pack *pack, Replay *replay);

// The transcript of the run. Frames are joined into waits, and the opening save is left out,
// wherever playing it again shows that this makes no difference.
Str replay_transcript(Arena *arena, const Replay *replay, const PlayerOptions *options);

#endif
