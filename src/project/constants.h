// A story's names as constants for a game's code, so that a rename breaks the game's build and not
// its dialogue. Each constant is the string that wilco_find or wilco_find_entity takes.
#ifndef WILCO_PROJECT_CONSTANTS_H
#define WILCO_PROJECT_CONSTANTS_H

#include "project/project.h"

// Both report `constant-clash` if two names would make one constant.
Str constants_in_c(Arena *arena, const Project *project, Diagnostics *diagnostics);
Str constants_in_csharp(Arena *arena, const Project *project, Diagnostics *diagnostics);

#endif
