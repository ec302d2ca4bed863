// What the terminal player draws. The story scrolls up as ordinary text; under it are a footer of
// things to do and the prompt, which are rubbed out whenever the story has more to say.
#ifndef WILCO_CLI_TERMINAL_SCREEN_H
#define WILCO_CLI_TERMINAL_SCREEN_H

#include "base/buffer.h"
#include "base/map.h"
#include "player/player.h"

#define SCREEN_PROMPT "> "

typedef enum Ink { INK_PLAIN, INK_FAINT, INK_BOLD, INK_KEY, INK_PROBLEM, INK_GOOD } Ink;

typedef struct Screen {
    Arena *arena;
    bool colour;
    bool can_erase;
    Map speakers;    // In order of first line, which decides their colours.
    Buffer next;     // The footer that is being put together.
    Buffer footer;   // The one last drawn.
    int footer_rows; // Above the prompt's own row.
    bool at_prompt;
} Screen;

Screen screen_open(Arena *arena);

// These rub out the footer first.
void screen_show(Screen *screen, const PlayerEntry *entry);
void screen_say(Screen *screen, Ink ink, const char *format, ...) PRINTF_LIKE(3, 4);
void screen_clear_footer(Screen *screen);

// The person has pressed Enter after typing this, so the cursor is on a new row.
void screen_note_typed(Screen *screen, Str typed);
// Something else has printed below the footer, which must now stay where it is.
void screen_abandon_footer(Screen *screen);

// Add rows, then draw them, and the prompt. An unchanged footer is left alone.
void screen_add_item(Screen *screen, size_t number, Str text, Str aside, bool enabled);
void screen_add_hint(Screen *screen, const char *hint);
void screen_draw_footer(Screen *screen);

#endif
