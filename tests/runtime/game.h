// A stand-in for a game. It keeps what a real one would from the outputs, and fails the test if
// they ever contradict each other: an end with no start, or one entity in two talks.
#ifndef WILCO_TESTS_RUNTIME_GAME_H
#define WILCO_TESTS_RUNTIME_GAME_H

#include "base/buffer.h"
#include "compiler/stories.h"

typedef struct Built {
    Str bytes;
    wilco_pack *pack;
    wilco_languages languages;
} Built;

// A talk, line, menu or action that has started and not ended.
typedef struct Live {
    int32_t kind; // The output that started it.
    uint64_t handle;
    wilco_entity entity;
    uint32_t count;
    wilco_entity participants[16];
    char id[32];
} Live;

typedef struct Game {
    wilco_world *world;
    LIST(Live) live;
    Buffer log; // Lines, menus, commands, actions and problems, much as a transcript has them.
    int problems[16]; // By reason.
    bool has_forgotten;
    void (*observe)(struct Game *game, const wilco_output *output);
    void *context;
} Game;

// All of these last until the test ends.
Built game_build(const char *script);
Game *game_create(const Built *built, wilco_options options);
Game *game_of(const char *script); // Untimed.

void game_poll(Game *game);

// Polls, and returns all that has been logged since the last call.
const char *game_said(Game *game);
#define assert_said(game, expected) assert_string_equal(game_said(game), expected)
#define assert_ok(result) assert_int_equal(result, WILCO_OK)

// The oldest is 0. NULL if there are not that many.
const Live *game_live(const Game *game, int32_t kind, size_t index);
size_t game_count(const Game *game, int32_t kind);

wilco_event game_event(const Game *game, const char *name, const char *sender);
void game_raise(Game *game, const char *name, const char *sender);
void game_finish_line(Game *game);
void game_report(Game *game, wilco_action action, bool done);
double game_number(const Game *game, const char *expression);
Str game_save(const Game *game);

#endif
