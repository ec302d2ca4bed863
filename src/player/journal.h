// Turns a run in real time into a transcript that someone might have written.
//
// Such a run is played with `step on`, and is mostly `wait` and `next`. The journal leaves out
// each of those that makes no difference, which it finds by playing the run again without them.
#ifndef WILCO_PLAYER_JOURNAL_H
#define WILCO_PLAYER_JOURNAL_H

#include "base/arena.h"
#include "base/str.h"
#include "player/player.h"

// A command, or else a wait.
typedef struct JournalEntry {
    const char *command;
    wilco_time wait;
} JournalEntry;

// Start with `Journal journal = {.arena = arena}`.
typedef struct Journal {
    Arena *arena;
    LIST(JournalEntry) entries;
} Journal;

void journal_add(Journal *journal, const char *command);
void journal_add_wait(Journal *journal, wilco_time time);

// The text of a test that passes. `options` gives the story, and the seed and language that the
// run began with. No file is written on the way, whatever the commands say.
Str journal_write(const Journal *journal, PlayerOptions options);

#endif
