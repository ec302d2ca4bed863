// The terminal player. It is a transcript played with `step on`: the clock on the wall gives the
// `wait` and `next` commands, and single keys give the rest.
#include "cli/terminal/terminal.h"

#include "base/os.h"
#include "base/unicode.h"
#include "cli/terminal/prompt.h"
#include "player/transcript.h"

#include <string.h>

enum { TICK = WILCO_SECOND / 10, MOVES_SHOWN = 16, CHARACTERS_A_SECOND = 15 };

static const double longest_gap = 0.5; // Seconds. A longer one was spent typing, and is not played.
static const double look_interval = 0.25; // Between looks at the files, and at the moves.
// Enter this soon after a number, or Space this soon after the last line was skipped, is habit.
static const double habit_time = 0.8;

// What the numbers mean just now.
typedef enum Offer { OFFER_NOTHING, OFFER_CHOICES, OFFER_MOVES } Offer;

typedef struct Terminal {
    const TerminalOptions *options;
    Journal *journal;
    Arena *scratch; // For one key or tick.
    Player *player;
    Screen screen;
    const PlayerMove *moves;
    size_t move_count;
    bool moves_stale;
    bool paused;   // By Tab, to pick an event.
    bool manual;   // By `step on`: lines wait for a key.
    bool answered; // The last command set something off.
    double last_tick;
    double last_look;
    double last_number;
    double last_skip;
    double owed; // Microseconds of the story's time that have not been played yet.
} Terminal;

static const PlayerPending *first_of(const Terminal *terminal, PlayerList list) {
    size_t count = 0;
    const PlayerPending *items = player_pendings(terminal->player, list, &count);
    return count > 0 ? items : NULL;
}

static Offer offer_of(const Terminal *terminal) {
    if (!terminal->paused && first_of(terminal, PLAYER_MENUS)) {
        return OFFER_CHOICES;
    }
    return terminal->paused || !first_of(terminal, PLAYER_LINES) ? OFFER_MOVES : OFFER_NOTHING;
}

// Menus are drawn in the footer instead.
static void hear(void *context, const PlayerEntry *entry) {
    Terminal *terminal = context;
    terminal->moves_stale = true;
    terminal->answered = true;
    if (entry->kind != PLAYER_SILENT && entry->kind != PLAYER_CHOICE) {
        screen_show(&terminal->screen, entry);
    }
    Speaker *speaker = terminal->options->speaker;
    const char *fault = speaker && entry->output ? speaker_hear(speaker, entry->output) : NULL;
    if (fault) {
        screen_say(&terminal->screen, INK_PROBLEM, "  ? %s", fault);
    }
}

// ---- Giving commands ----

// Looking at the story is no part of a test, nor is a slip of the fingers.
static bool is_worth_recording(const char *command, const char *printed) {
    static const char *const looks[] = {"why", "state", "events", "trace"};
    Str verb = str_slice(str_from(command), 0, strcspn(command, " "));
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        if (str_is(verb, looks[i])) {
            return false;
        }
    }
    return strcmp(command, "reload") != 0 && !str_starts_with(str_from(printed), STR("? there is"));
}

static void give(Terminal *terminal, const char *command) {
    if (terminal->options->speaker && strcmp(command, "restart") == 0) {
        speaker_hush(terminal->options->speaker); // The old world's lines never end.
    }
    terminal->answered = false;
    terminal->moves_stale = true;
    if (is_worth_recording(command, player_run(terminal->player, command))) {
        journal_add(terminal->journal, command);
    }
}

static void pass_time(Terminal *terminal, wilco_time time) {
    player_run(terminal->player, transcript_time_command(terminal->scratch, "wait", time));
    journal_add_wait(terminal->journal, time);
}

static wilco_time length_of(const PlayerPending *line) {
    size_t characters = unicode_count(str_from(line->text));
    return line->duration > 0 ? line->duration
                              : WILCO_SECOND * (wilco_time)characters / CHARACTERS_A_SECOND;
}

static void finish_due_line(Terminal *terminal) {
    size_t count = 0;
    const PlayerPending *lines = player_pendings(terminal->player, PLAYER_LINES, &count);
    for (size_t i = 0; i < count; i++) {
        if (lines[i].age >= length_of(&lines[i])) {
            Str command = str_format(terminal->scratch, "next %s", lines[i].name);
            give(terminal, i == 0 ? "next" : command.data);
            return;
        }
    }
}

static void skip(Terminal *terminal) {
    wilco_time next = player_next_timer(terminal->player);
    if (first_of(terminal, PLAYER_LINES)) {
        give(terminal, "next");
        terminal->last_skip = os_clock();
    } else if (os_clock() - terminal->last_skip < habit_time) {
        terminal->last_skip = os_clock();
    } else if (next >= 0 && !first_of(terminal, PLAYER_MENUS)) {
        pass_time(terminal, (next + TICK - 1) / TICK * TICK);
    }
}

// ---- The footer ----

// A menu's text has a row for each choice, such as "  2. caption".
static Str caption_of(const PlayerPending *menu, size_t index) {
    Str rows = str_from(menu->text);
    Str row = {0};
    for (size_t i = 0; i <= index; i++) {
        str_next_line(&rows, &row);
    }
    return str_skip(row, str_find(row, STR(". ")) + 2);
}

static Str event_of(const PlayerMove *move) {
    return str_skip(str_from(move->command), strlen("raise "));
}

static size_t offer_count(Terminal *terminal) {
    Offer offer = offer_of(terminal);
    if (offer != OFFER_MOVES) {
        return offer == OFFER_CHOICES ? first_of(terminal, PLAYER_MENUS)->choice_count : 0;
    }
    if (terminal->moves_stale) {
        terminal->moves = player_moves(terminal->player, &terminal->move_count);
        terminal->moves_stale = false;
    }
    return terminal->move_count < MOVES_SHOWN ? terminal->move_count : MOVES_SHOWN;
}

static const char *menu_hint(const Terminal *terminal, const PlayerPending *menu) {
    wilco_time left = menu->duration - menu->age;
    if (left <= 0 || first_of(terminal, PLAYER_LINES) || !terminal->screen.can_erase) {
        return "A number chooses. Tab interrupts.";
    }
    return str_format(terminal->scratch, "A number chooses, or say nothing: %ds. Tab interrupts.",
                      (int)((left + WILCO_SECOND - 1) / WILCO_SECOND))
        .data;
}

static const char *moves_hint(const Terminal *terminal) {
    bool any = terminal->move_count > 0;
    bool due = player_next_timer(terminal->player) >= 0;
    if (terminal->paused) {
        return any ? "Paused. A number interrupts; Tab goes on."
                   : "Paused. No event would be answered now; Tab goes on.";
    }
    if (!any && !due) {
        return "Nothing more can happen by itself. Type a command: restart, help, quit.";
    }
    return str_format(terminal->scratch, "%s%sOr type a command: %shelp, quit.",
                      any ? "A number does it. " : "", due ? "Space skips ahead. " : "",
                      terminal->move_count > MOVES_SHOWN ? "events (for more), " : "")
        .data;
}

static void draw(Terminal *terminal) {
    Screen *screen = &terminal->screen;
    Offer offer = offer_of(terminal);
    size_t count = offer_count(terminal);
    const PlayerPending *menu = first_of(terminal, PLAYER_MENUS);
    for (size_t i = 0; i < count; i++) {
        if (offer == OFFER_CHOICES) {
            screen_add_item(screen, i + 1, caption_of(menu, i), STR(""), menu->enabled[i]);
        } else if (*terminal->moves[i].caption) {
            const PlayerMove *move = &terminal->moves[i];
            screen_add_item(screen, i + 1, str_from(move->caption), event_of(move), true);
        } else {
            screen_add_item(screen, i + 1, event_of(&terminal->moves[i]), STR(""), true);
        }
    }
    screen_add_hint(screen, offer == OFFER_CHOICES ? menu_hint(terminal, menu)
                            : offer == OFFER_MOVES ? moves_hint(terminal)
                                                   : "Space skips the line. Tab interrupts.");
    screen_draw_footer(screen);
}

// ---- Time and keys ----

static void look_around(Terminal *terminal) {
    terminal->moves_stale = true;
    if (terminal->options->watched && stage_has_changed(terminal->options->watched)) {
        screen_say(&terminal->screen, INK_FAINT, "  The files have changed; reloading.");
        give(terminal, "reload");
    }
}

static void idle(void *context) {
    Terminal *terminal = context;
    arena_reset(terminal->scratch);
    if (terminal->options->speaker) {
        speaker_pause(terminal->options->speaker, terminal->paused);
    }
    double now = os_clock();
    bool held = terminal->paused || (terminal->manual && first_of(terminal, PLAYER_LINES));
    if (!held && now - terminal->last_tick < longest_gap) {
        terminal->owed += (now - terminal->last_tick) * terminal->options->speed * WILCO_SECOND;
    }
    terminal->last_tick = now;
    while (terminal->owed >= TICK) {
        terminal->owed -= TICK;
        pass_time(terminal, TICK);
        finish_due_line(terminal);
    }
    if (now >= terminal->last_look + look_interval) {
        look_around(terminal);
        draw(terminal);
        // In a very large story, looking may take long enough to be felt.
        terminal->last_look = now + 10 * (os_clock() - now);
    } else {
        draw(terminal);
    }
}

static void pick(Terminal *terminal, size_t number) {
    Screen *screen = &terminal->screen;
    if (number < 1 || number > offer_count(terminal)) {
        screen_say(screen, INK_PROBLEM, "  ? there is no number %zu just now", number);
    } else if (offer_of(terminal) == OFFER_CHOICES) {
        Str caption = caption_of(first_of(terminal, PLAYER_MENUS), number - 1);
        screen_say(screen, INK_FAINT, SCREEN_PROMPT STR_FMT, STR_ARG(caption));
        give(terminal, str_format(terminal->scratch, "choose %zu", number).data);
    } else {
        const PlayerMove *move = &terminal->moves[number - 1];
        Str label = *move->caption ? str_from(move->caption) : event_of(move);
        screen_say(screen, INK_BOLD, "%s", "");
        screen_say(screen, INK_BOLD, SCREEN_PROMPT STR_FMT, STR_ARG(label));
        terminal->paused = false;
        give(terminal, move->command);
    }
}

static bool press(void *context, int key) {
    Terminal *terminal = context;
    bool is_enter = key == '\n' || key == '\r';
    bool is_habit = is_enter && os_clock() - terminal->last_number < habit_time;
    terminal->last_number = -habit_time;
    if (key >= '1' && key <= '9') {
        size_t number = (size_t)(key - '0');
        if (10 * number <= offer_count(terminal)) {
            return false; // It may be the start of a longer number.
        }
        if (offer_of(terminal) != OFFER_NOTHING) {
            pick(terminal, number);
        }
        terminal->last_number = os_clock();
    } else if (key == '\t') {
        terminal->paused = !terminal->paused;
    } else if (key != ' ' && !is_enter) {
        return false;
    } else if (terminal->paused) {
        terminal->paused = false;
    } else if (!is_habit) {
        skip(terminal);
    }
    return true;
}

// ---- Typed commands ----

static void show_help(Screen *screen) {
    static const PlayerCommandHelp keys[] = {
        {"", "1 to 9", "Pick a choice or an event"},
        {"", "Space, Enter", "Skip a line, or on to whatever happens next"},
        {"", "Tab", "Pause and list events; or complete a word"},
        {"", "Up, Down", "Earlier commands"},
        {"", "quit, Ctrl-D", "Leave"},
    };
    for (size_t i = 0; player_command_at(i); i++) {
        const PlayerCommandHelp *help = player_command_at(i);
        if (help->summary) {
            screen_say(screen, INK_PLAIN, "  %-30s %s", help->usage, help->summary);
        }
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        screen_say(screen, INK_BOLD, "  %-30s %s", keys[i].usage, keys[i].summary);
    }
}

// An event's name alone raises it, and from the player's character unless someone else is named.
static const char *raise_command(const Terminal *terminal, Str typed) {
    const wilco_world *world = player_world(terminal->player);
    wilco_entity hero = str_contains(typed, STR(" from ")) ? 0 : player_hero(terminal->player);
    return str_format(terminal->scratch, "raise " STR_FMT "%s%s", STR_ARG(typed),
                      hero ? " from " : "", hero ? wilco_describe_entity(world, hero)->name : "")
        .data;
}

static void obey(Terminal *terminal, Str typed) {
    Screen *screen = &terminal->screen;
    const char *command = str_to_c(terminal->scratch, typed);
    const char *verb = str_to_c(terminal->scratch, str_slice(typed, 0, strcspn(command, " (")));
    int64_t number = 0;
    if (str_to_int(typed, &number) && number >= 0) {
        pick(terminal, (size_t)number);
        return;
    }
    screen_say(screen, INK_BOLD, SCREEN_PROMPT "%s", command);
    if (str_is(typed, "help") || str_is(typed, "?")) {
        show_help(screen);
        return;
    }
    if (strcmp(verb, "step") == 0) {
        terminal->manual = !str_ends_with(typed, STR("off"));
        return;
    }
    if (wilco_find(player_world(terminal->player), WILCO_EVENT, verb)) {
        command = raise_command(terminal, typed);
    }
    give(terminal, command);
    if (str_starts_with(str_from(command), STR("raise "))) {
        terminal->paused = false;
        if (!terminal->answered) {
            screen_say(screen, INK_FAINT, "  Nothing came of that. Type `why` to see why.");
        }
    }
}

static void stand_in_for_the_game(Terminal *terminal) {
    const wilco_world *world = player_world(terminal->player);
    for (wilco_name name = 1; name <= wilco_name_count(world); name++) {
        const wilco_info *info = wilco_describe(world, name);
        if (info && info->sort == WILCO_ACTION) {
            give(terminal,
                 str_format(terminal->scratch, "actions %s", terminal->options->action_time).data);
            return;
        }
    }
}

static void converse(Terminal *terminal) {
    Screen *screen = &terminal->screen;
    os_catch_stop();
    Prompt *prompt =
        prompt_open(screen, terminal->player, (PromptCallbacks){terminal, idle, press});
    screen_say(screen, INK_FAINT, "Playing %s%s. Type `help` for the commands, `quit` to leave.",
               terminal->options->title, terminal->options->watched ? ", and watching it" : "");
    screen_say(screen, INK_PLAIN, "%s", "");
    player_start(terminal->player);
    stand_in_for_the_game(terminal);
    for (const char *line; (line = prompt_read(prompt)) != NULL;) {
        Str typed = str_trim(str_from(line));
        if (str_is(typed, "quit") || str_is(typed, "exit") || str_is(typed, "q")) {
            break;
        }
        obey(terminal, typed);
    }
    screen_clear_footer(screen);
    (void)fflush(stdout);
    prompt_close(prompt);
}

const char *terminal_play(const TerminalOptions *options, Journal *journal) {
    Terminal terminal = {
        .options = options,
        .journal = journal,
        .screen = screen_open(journal->arena),
        .moves_stale = true,
        .last_number = -habit_time,
    };
    PlayerOptions live = options->player;
    live.step = true;
    live.paced = true;
    live.listener = hear;
    live.listener_context = &terminal;
    const char *error = NULL;
    terminal.player = player_create(&live, &error);
    if (terminal.player) {
        terminal.scratch = arena_create();
        converse(&terminal);
        arena_destroy(terminal.scratch);
        player_destroy(terminal.player);
    }
    return error;
}
