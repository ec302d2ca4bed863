// Presses keys for a test. A line of input is `tap KEY`, `down KEY`, `up KEY`, `frames N` or
// `screenshot FILE.bmp`, and each takes at least one frame.
#include <stdio.h>

#include "demo.h"

static void push_key(Uint32 type, const char *name) {
    SDL_Event event = {.key = {.type = type, .keysym.scancode = SDL_GetScancodeFromName(name)}};
    SDL_PushEvent(&event);
}

bool pilot_frame(Demo *demo) {
    static long frames_left;
    char line[1100];
    char verb[16];
    char word[1024];
    if (frames_left-- > 1) {
        return true;
    }
    if (!fgets(line, sizeof line, stdin) || sscanf(line, "%15s %1023s", verb, word) != 2) {
        return false;
    }
    if (strcmp(verb, "frames") == 0) {
        frames_left = strtol(word, NULL, 10);
    } else if (strcmp(verb, "screenshot") == 0) {
        return draw_screenshot(demo, word);
    } else {
        if (strcmp(verb, "up") != 0) {
            push_key(SDL_KEYDOWN, word);
        }
        if (strcmp(verb, "down") != 0) {
            push_key(SDL_KEYUP, word);
        }
    }
    return true;
}
