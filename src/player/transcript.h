// A `.play` file: running its commands, comparing what happens with what it says, and mending it.
#ifndef WILCO_PLAYER_TRANSCRIPT_H
#define WILCO_PLAYER_TRANSCRIPT_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/source.h"
#include "player/player.h"

typedef enum TranscriptMark {
    TRANSCRIPT_SAME,    // The file says it, and it happened.
    TRANSCRIPT_MISSING, // The file says it, and it did not happen.
    TRANSCRIPT_EXTRA,   // It happened, and the file does not say it.
} TranscriptMark;

typedef struct TranscriptLine {
    TranscriptMark mark;
    uint32_t number; // Its line in the file; an extra one belongs after this line, or first for 0.
    Str text;
} TranscriptLine;

typedef LIST(TranscriptLine) TranscriptLines;

// A command and what follows it. The first step has no command: it is the story's start.
typedef struct TranscriptStep {
    uint32_t number;
    Str command;
    TranscriptLines lines;
    bool differs;
} TranscriptStep;

typedef struct Transcript {
    Arena *arena;
    const Source *source;
    LIST(TranscriptStep) steps;
    size_t differing_steps;
} Transcript;

// Reads the steps, with every line marked the same. Any text is a transcript.
Transcript transcript_read(Arena *arena, const Source *source);

// Starts a new player, gives it every command, and marks the lines. Returns whether all agree.
bool transcript_run(Transcript *transcript, Player *player);

// The first few steps that differ, each under its `path:line:`.
void transcript_write_diff(const Transcript *transcript, Buffer *out, bool colour);

// The line of the first difference, or 0.
uint32_t transcript_first_difference(const Transcript *transcript);

// The file's text as it would pass. Comments, blank lines and lines that agree stay as they are.
Str transcript_updated(const Transcript *transcript);

// A line of a transcript or of batch input without the space around it; empty if it is ignored.
Str transcript_clean_line(Arena *arena, Str line);

typedef LIST(const char *) CommandList;

// What a new player prints for these commands: a whole transcript with `echo`, else only the
// story's side of it. `after`, if given, is called at the start and after each command.
typedef struct TranscriptPlay {
    bool echo;
    void (*after)(void *context, const Player *player, Str printed);
    void *context;
} TranscriptPlay;

Str transcript_play(Arena *arena, const PlayerOptions *options, CommandList commands,
                    TranscriptPlay how);

// A test has no options, so these commands stand for the seed and the language, if any.
CommandList transcript_preamble(Arena *arena, const PlayerOptions *options);

// "wait 1.5s" and the like.
const char *transcript_time_command(Arena *arena, const char *verb, wilco_time time);

#endif
