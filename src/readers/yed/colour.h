// Colours, however a chart spells them.
#ifndef WILCO_READERS_YED_COLOUR_H
#define WILCO_READERS_YED_COLOUR_H

#include "base/str.h"

// "#RRGGBB" for `#RGB`, `#RRGGBB`, `rgb(…)` or a CSS name such as DARK_ORANGE. Of eight digits,
// yEd Live has the opacity first and yEd last. Empty for no colour; an unknown name stays a name.
Str colour_normalize(Arena *arena, Str spelling, bool opacity_first);

#endif
