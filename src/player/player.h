// A player drives one world with transcript commands ("raise Radio from Nora", "choose 2") and says
// what happened, both as transcript text and as the runtime's own outputs. It is the driver behind
// `play`, `test`, the explorer and the studio's debugger. It needs only wilco.h and libc: whatever
// touches a disk or a compiler is a callback of its host (player/stage.h has the usual one).
#ifndef WILCO_PLAYER_PLAYER_H
#define WILCO_PLAYER_PLAYER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "wilco.h"

enum {
    PLAYER_MAX_COMMAND = 1 << 26, // Bytes in one command, which may hold a save.
    PLAYER_MAX_LINES = 1000,      // Lines in one command, before `step` turns itself on.
    PLAYER_MAX_INSTANTS = 100000, // Timer instants in one `wait`.
};

typedef struct Player Player;

// ---- The host ----

// Any callback may be NULL, and then the commands that need it report a problem. Each returns NULL
// for success or else a message. Messages and bytes need last only until the next callback.
typedef struct PlayerHost {
    void *context;
    // The text packs for a pack that the host gave. `code` is NULL for the source language.
    const char *(*languages)(void *context, const wilco_pack *pack, const char *code,
                             wilco_languages *languages);
    // Builds the story again, from `path` or, for NULL, from where it last came.
    const char *(*reload)(void *context, const char *path, const wilco_pack **pack);
    // The player no longer uses this pack, which came from `reload`, nor its languages.
    void (*retire)(void *context, const wilco_pack *pack);
    const char *(*read_file)(void *context, const char *path, const void **bytes, size_t *size);
    const char *(*write_file)(void *context, const char *path, const void *bytes, size_t size);
} PlayerHost;

// ---- What happened ----

typedef enum PlayerEntryKind {
    PLAYER_SILENT,  // An output that a transcript does not show; `text` is "".
    PLAYER_LINE,    // Abel Finch: text
    PLAYER_CHOICE,  //   1. caption
    PLAYER_COMMAND, // ! achievement("tidy")
    PLAYER_CUT,     // - Abel Finch is cut off, - menu withdrawn
    PLAYER_ACTION,  // @ June starts Open(FrontDoor)
    PLAYER_PROBLEM, // ? message
    PLAYER_VALUE,   // = 3
    PLAYER_NOTE,    // | a line of `why`, `state` or `trace`
} PlayerEntryKind;

// One line of transcript, or one output that has none. It lasts until the listener returns.
typedef struct PlayerEntry {
    PlayerEntryKind kind;
    uint32_t index;             // For PLAYER_CHOICE: its place in output->choices.
    const char *text;           // Without a line end.
    const wilco_output *output; // NULL if the player itself is speaking.
} PlayerEntry;

// Hears every entry, in order. It may read the world, but must not call the player.
typedef void (*PlayerListener)(void *context, const PlayerEntry *entry);

// ---- A run ----

// Zero means default.
typedef struct PlayerOptions {
    const wilco_pack *pack; // Must outlive the player.
    const char *language;   // As for `lang`.
    uint64_t seed;
    bool step;       // Begin as after `step on`.
    bool paced;      // Delays and timed cues follow the clock, as after `begin game`.
    bool round_trip; // After every input, save, and go on in a fresh world loaded from that save.
    PlayerHost host;
    PlayerListener listener;
    void *listener_context;
    // Told of each world as it is made, with the same context, so that a tool can attach a probe.
    void (*world_made)(void *context, wilco_world *world);
} PlayerOptions;

// Returns NULL and sets `*error` (which lasts as a host's message does) if it cannot be made.
// Nothing happens in the story until player_start.
Player *player_create(const PlayerOptions *options, const char **error);
void player_destroy(Player *self);

// These return the transcript of what happened, each line ending in '\n', without the `> ` echo.
// It lasts until the next of them is called. A bad command is a `? ` line, never a failure.

// Plays whatever the story does before any command.
const char *player_start(Player *self);

// Carries out one command, given without its `> `.
const char *player_run(Player *self, const char *command);

// Catches up after the caller has given the world inputs of its own, such as wilco_load.
const char *player_settle(Player *self);

// How many problems the last of those three reported.
uint32_t player_problem_count(const Player *self);

// ---- What is going on ----
//
// All of it lasts until the next command. `restart` and round trips replace the world.

wilco_world *player_world(const Player *self);
bool player_is_stepping(const Player *self);

// A line that is playing, a menu that is open or an action that is under way.
typedef struct PlayerPending {
    uint64_t handle;     // Its wilco_line, wilco_menu or wilco_action.
    wilco_talk talk;     // 0 for an action.
    wilco_entity entity; // The speaker, chooser or actor.
    wilco_time duration; // As in its output.
    wilco_time age;      // How far the clock has moved since it began.
    char *name;          // The entity's, as scripts write it.
    char *id;            // A line's id, the id of a menu's first choice, an action's name.
    char *text;          // As the transcript showed it; a menu has a line for each choice.
    uint32_t choice_count;
    bool *enabled; // For each choice.
} PlayerPending;

typedef enum PlayerList { PLAYER_LINES, PLAYER_MENUS, PLAYER_ACTIONS } PlayerList;

// Oldest first.
const PlayerPending *player_pendings(const Player *self, PlayerList list, size_t *count);

// How long a `wait` must be for something to happen, or -1 if nothing is due.
wilco_time player_next_timer(const Player *self);

// The first present player character, or 0.
wilco_entity player_hero(const Player *self);

// An event that a rule would answer now.
typedef struct PlayerMove {
    char *command; // "raise Radio from Nora"
    char *caption; // The winner's, or "".
    char *rule;    // The winner's id.
} PlayerMove;

// What a person could try: the story's declared events, from the player's character and to anyone,
// one for each rule that would win, and those that a reaction or a `wait for` may be listening for.
// Arguments are guessed one at a time, and text is not guessed.
const PlayerMove *player_moves(Player *self, size_t *count);

// "wins", "fails", "story": the word for a kind of wilco_note.
const char *player_note_word(int32_t kind);

// ---- The commands, for help and completion ----

typedef struct PlayerCommandHelp {
    const char *name;
    const char *usage;
    const char *summary; // NULL for the commands that only replays need.
} PlayerCommandHelp;

// Each command in turn, from 0; NULL past the last.
const PlayerCommandHelp *player_command_at(size_t index);

// Calls `offer` with each word that could come next after `before`, the start of a command that
// ends between words.
void player_complete(const Player *self, const char *before,
                     void (*offer)(void *context, const char *word), void *context);

#endif
