// Makes up a long branching story, once as a script and once in ink, so that both tell the same.
//
// It has 50 variables and scenes of 20 lines, some with a variable in them. Each scene tests and
// sets variables, offers three choices and leads to the next; the last leads to the first. The
// event Begin starts it.
#ifndef WILCO_BENCH_SAGA_H
#define WILCO_BENCH_SAGA_H

#include "base/str.h"

enum { SAGA_LINES_PER_SCENE = 20, SAGA_CHOICES = 3 };

typedef enum SagaSyntax { SAGA_WILCO, SAGA_INK } SagaSyntax;

Str saga_generate(Arena *arena, SagaSyntax syntax, uint32_t scenes);

#endif
