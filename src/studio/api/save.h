// Saves changes to lines: to their scripts, then to the history, then to everyone's view.
#ifndef WILCO_STUDIO_API_SAVE_H
#define WILCO_STUDIO_API_SAVE_H

#include "studio/api/view.h"

typedef struct Wish {
    Str id;
    Str version; // That it is based on.
} Wish;

typedef struct Save {
    const Wish *wishes;
    size_t count;
    // Turns what a line holds into what it should. NULL deletes the lines.
    void (*change)(Request *request, Content *content, const void *context);
    const void *context;
    bool restoring;
    size_t changed; // Set to the number of lines that were not already as wished.
} Save;

// All or nothing. True once it is on disk; false having answered.
bool save_lines(Request *request, Save *save);

#endif
