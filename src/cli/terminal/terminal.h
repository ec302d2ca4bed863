// Playing a story in real time, at a terminal.
#ifndef WILCO_CLI_TERMINAL_TERMINAL_H
#define WILCO_CLI_TERMINAL_TERMINAL_H

#include "cli/terminal/speaker.h"
#include "player/journal.h"
#include "player/stage.h"

typedef struct TerminalOptions {
    const char *title;
    PlayerOptions player;
    const Stage *watched;    // The story is reloaded when this changes. May be NULL.
    const char *action_time; // As for the `actions` command.
    double speed;
    Speaker *speaker; // NULL for no sound.
} TerminalOptions;

// Plays until the person quits, noting each command in the journal. Returns NULL, or why it could
// not start.
const char *terminal_play(const TerminalOptions *options, Journal *journal);

#endif
