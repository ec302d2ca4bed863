// Colours, word wrapping and the footer of the terminal player.
#include "cli/terminal/screen.h"

#include "base/os.h"
#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { WIDEST = 100, INDENT = 4, ASIDE_COLUMN = 44 };

static const char *const inks[] = {
    [INK_PLAIN] = "\033[0m",    [INK_FAINT] = "\033[0;2m",    [INK_BOLD] = "\033[0;1m",
    [INK_KEY] = "\033[0;1;33m", [INK_PROBLEM] = "\033[0;31m", [INK_GOOD] = "\033[0;32m",
};

static const char *const speaker_inks[] = {
    "\033[36m", "\033[33m", "\033[35m", "\033[32m", "\033[94m",
    "\033[91m", "\033[96m", "\033[93m", "\033[95m", "\033[92m",
};

Screen screen_open(Arena *arena) {
    const char *name = getenv("TERM");
    return (Screen){
        .arena = arena,
        .colour = os_wants_colour(stdout),
        .can_erase = name && strcmp(name, "dumb") != 0,
        .speakers.arena = arena,
        .next.arena = arena,
        .footer.arena = arena,
    };
}

// ---- Wrapped text ----

// Writes text that wraps between words. Rows stop short of the edge, so they can be counted.
typedef struct Pen {
    const Screen *screen;
    Buffer *out;
    size_t width;
    size_t column;
    size_t indent; // Of every row but the first.
} Pen;

static Pen take_pen(const Screen *screen, Buffer *out, size_t indent) {
    int width = os_terminal_width(stdout) - 1;
    width = width > WIDEST ? WIDEST : width < 16 ? 16 : width;
    return (Pen){.screen = screen, .out = out, .width = (size_t)width, .indent = indent};
}

static void dip(const Pen *pen, const char *ink) {
    buffer_add_c(pen->out, pen->screen->colour ? ink : "");
}

static void new_row(Pen *pen) {
    buffer_add_char(pen->out, '\n');
    buffer_add_repeated(pen->out, ' ', pen->indent);
    pen->column = pen->indent;
}

// A story's text must not be able to drive the terminal, so control characters become spaces.
static void write_character(Pen *pen, Str character, uint32_t code) {
    character = code < ' ' || (code >= 0x7F && code < 0xA0) ? STR(" ") : character;
    size_t width = unicode_width(character);
    if (pen->column + width > pen->width) {
        new_row(pen);
    }
    buffer_add(pen->out, character);
    pen->column += width;
}

static void write_text(Pen *pen, Str text) {
    for (size_t at = 0; at < text.length;) {
        size_t start = at;
        uint32_t code = unicode_next(text, &at);
        Str rest = str_slice(text, at, at + 4 * pen->width);
        size_t word = code == ' ' ? unicode_width(str_slice(rest, 0, str_find_char(rest, ' '))) : 0;
        bool wraps =
            code == ' ' && pen->column + 1 + word > pen->width && pen->indent + word <= pen->width;
        if (code == '\n' || wraps) {
            new_row(pen);
        } else {
            write_character(pen, str_slice(text, start, at), code);
        }
    }
}

static void write_in(Pen *pen, Ink ink, Str text) {
    dip(pen, inks[ink]);
    write_text(pen, text);
}

static void end_row(const Pen *pen) {
    dip(pen, inks[INK_PLAIN]);
    buffer_add_char(pen->out, '\n');
}

// ---- The story ----

void screen_abandon_footer(Screen *screen) {
    screen->footer_rows = 0;
}

void screen_clear_footer(Screen *screen) {
    if (screen->can_erase && screen->footer_rows > 0) {
        printf("\033[%dA", screen->footer_rows);
    }
    if (screen->at_prompt || screen->footer_rows > 0) {
        (void)fputs(screen->can_erase ? "\r\033[J" : "\r", stdout);
    }
    screen->footer_rows = 0;
    screen->at_prompt = false;
}

void screen_note_typed(Screen *screen, Str typed) {
    size_t cells = strlen(SCREEN_PROMPT) + unicode_width(typed);
    screen->footer_rows += 1 + (int)(cells / (size_t)os_terminal_width(stdout));
}

static void write_line(Screen *screen, Pen *pen, const wilco_output *output) {
    Str label = str_from(output->label);
    if (str_is(label, "Narrator")) {
        pen->indent = 0;
        dip(pen, "\033[3m");
        write_text(pen, str_from(output->text));
        return;
    }
    const MapEntry *speaker = map_find(&screen->speakers, label);
    if (!speaker) {
        speaker = map_insert(&screen->speakers, str_copy(screen->arena, label), NULL);
    }
    const char *ink =
        speaker_inks[(size_t)(speaker - screen->speakers.entries) % COUNT_OF(speaker_inks)];
    dip(pen, inks[INK_BOLD]);
    dip(pen, ink);
    write_text(pen, label);
    if (*output->direction) {
        write_in(pen, INK_FAINT, str_format(pen->out->arena, " (%s)", output->direction));
    }
    dip(pen, inks[INK_PLAIN]);
    dip(pen, ink);
    write_text(pen, str_format(pen->out->arena, ": %s", output->text));
}

static Ink ink_for(const PlayerEntry *entry) {
    if (entry->kind == PLAYER_NOTE) {
        return str_starts_with(str_from(entry->text), STR("|   wins ")) ? INK_GOOD : INK_PLAIN;
    }
    if (entry->kind == PLAYER_PROBLEM) {
        return INK_PROBLEM;
    }
    return entry->kind == PLAYER_VALUE ? INK_PLAIN : INK_FAINT;
}

static void print(Screen *screen, const Pen *pen) {
    end_row(pen);
    screen_clear_footer(screen);
    (void)fputs(buffer_str(pen->out).data, stdout);
    arena_destroy(pen->out->arena);
}

void screen_show(Screen *screen, const PlayerEntry *entry) {
    Buffer out = {.arena = arena_create()};
    Pen pen = take_pen(screen, &out, INDENT);
    if (entry->kind == PLAYER_NOTE) {
        size_t depth = strspn(entry->text, "| ") + 2;
        pen.indent += depth < pen.width / 3 ? depth : pen.width / 3;
    }
    if (entry->kind == PLAYER_LINE) {
        write_line(screen, &pen, entry->output);
    } else {
        write_text(&pen, STR("  "));
        write_in(&pen, ink_for(entry), str_from(entry->text));
    }
    print(screen, &pen);
}

void screen_say(Screen *screen, Ink ink, const char *format, ...) {
    Buffer out = {.arena = arena_create()};
    Pen pen = take_pen(screen, &out, INDENT);
    va_list arguments;
    va_start(arguments, format);
    write_in(&pen, ink, str_format_list(out.arena, format, arguments));
    va_end(arguments);
    print(screen, &pen);
}

// ---- The footer ----

void screen_add_item(Screen *screen, size_t number, Str text, Str aside, bool enabled) {
    Pen pen = take_pen(screen, &screen->next, 5);
    char key[32];
    (void)snprintf(key, sizeof key, "%3zu. ", number);
    write_in(&pen, enabled ? INK_KEY : INK_FAINT, str_from(key));
    write_in(&pen, enabled ? INK_PLAIN : INK_FAINT, text);
    size_t gap = pen.column + 2 < ASIDE_COLUMN ? ASIDE_COLUMN - pen.column : 2;
    if (aside.length > 0 && pen.column + gap + unicode_width(aside) <= pen.width) {
        buffer_add_repeated(pen.out, ' ', gap);
        pen.column += gap;
        write_in(&pen, INK_FAINT, aside);
    }
    end_row(&pen);
}

void screen_add_hint(Screen *screen, const char *hint) {
    Pen pen = take_pen(screen, &screen->next, 0);
    write_in(&pen, INK_FAINT, str_from(hint));
    end_row(&pen);
}

void screen_draw_footer(Screen *screen) {
    Str next = buffer_str(&screen->next);
    bool changed = !str_equal(next, buffer_str(&screen->footer));
    if (changed || !screen->at_prompt) {
        screen_clear_footer(screen);
        // Where nothing can be rubbed out, a footer is printed only when it is news.
        printf("%s%s" SCREEN_PROMPT, screen->can_erase ? "\n" : "",
               screen->can_erase || changed ? next.data : "");
        screen->footer_rows = 1;
        for (size_t i = 0; i < next.length; i++) {
            screen->footer_rows += next.data[i] == '\n';
        }
        screen->at_prompt = true;
        buffer_truncate(&screen->footer, 0);
        buffer_add(&screen->footer, next);
    }
    buffer_truncate(&screen->next, 0);
    (void)fflush(stdout);
}
