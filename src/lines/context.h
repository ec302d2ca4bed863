// Works out what the line table says about a line beyond the line itself.
#ifndef WILCO_LINES_CONTEXT_H
#define WILCO_LINES_CONTEXT_H

#include "lines/lines.h"

// Sets each line's `before` and `after`.
void lines_link_neighbours(LineTable *table);

// Sets each line's `reuses` and `voices`.
void lines_find_voices(LineTable *table);

#endif
