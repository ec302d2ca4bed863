// Writes random stories that use the whole language, and plays them at random.
//
// Conversation or task N holds `inN`, and calls `entered(N)` and `left(N)` from its hooks. Each
// `once` calls `spent(N)` with a number of its own, and `reset world` follows `looped()`.
#ifndef WILCO_TESTS_RUNTIME_TALES_H
#define WILCO_TESTS_RUNTIME_TALES_H

#include "game.h"

enum { TALE_CONVERSATIONS = 4, TALE_TASKS = 2, TALE_ROUTINES = TALE_CONVERSATIONS + TALE_TASKS };

const char *tale_write(uint64_t seed, bool with_goals);

// Gives one random input, and polls. The same seed gives the same input to the same state.
void tale_move(Game *game, uint64_t seed);

#endif
