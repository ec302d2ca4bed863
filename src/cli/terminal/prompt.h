// Typing a command, with history and completion, while the story goes on around the prompt.
#ifndef WILCO_CLI_TERMINAL_PROMPT_H
#define WILCO_CLI_TERMINAL_PROMPT_H

#include "cli/terminal/screen.h"

typedef struct Prompt Prompt;

// Both are called only while nothing has been typed, so the story waits for a slow typist.
typedef struct PromptCallbacks {
    void *context;
    void (*idle)(void *context);         // Many times a second.
    bool (*key)(void *context, int key); // True if it used the key, which is then not typed.
} PromptCallbacks;

Prompt *prompt_open(Screen *screen, const Player *player, PromptCallbacks callbacks);
void prompt_close(Prompt *prompt);

// The next line, which lasts until the next call. NULL after Ctrl-D or Ctrl-C.
const char *prompt_read(Prompt *prompt);

#endif
