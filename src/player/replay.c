// Shortens a recording's commands into a transcript that can be read, and that says the same.
#include "player/replay.h"

#include <string.h>

typedef struct Shortener {
    Arena *arena;
    const PlayerOptions *options;
    CommandList commands;
    Str story; // What the exact commands print.
} Shortener;

static bool try_instead(Shortener *shortener, CommandList commands) {
    Arena *scratch = arena_create();
    Str story = transcript_play(scratch, shortener->options, commands, (TranscriptPlay){0});
    bool same = str_equal(story, shortener->story);
    arena_destroy(scratch);
    shortener->commands = same ? commands : shortener->commands;
    return same;
}

// The time of an `update` command, or -1 for any other.
static wilco_time frame_time(const char *command) {
    Str text = str_from(command);
    double seconds = 0;
    if (!str_take_prefix(&text, STR("update ")) ||
        !str_to_double(str_slice(text, 0, text.length - 1), &seconds) || seconds > 1e6) {
        return -1;
    }
    return (wilco_time)(seconds * (double)WILCO_SECOND + 0.5);
}

// Joins neighbouring frames into waits. If `spoke` is given, a frame that printed stays apart.
static CommandList join_frames(const Shortener *shortener, const bool *spoke) {
    CommandList joined = {0};
    wilco_time waited = -1;
    for (size_t i = 0; i <= shortener->commands.count; i++) {
        const char *command = i < shortener->commands.count ? shortener->commands.items[i] : NULL;
        wilco_time time = command && !(spoke && spoke[i + 1]) ? frame_time(command) : -1;
        if (time >= 0) {
            waited = waited < 0 ? time : waited + time;
            continue;
        }
        if (waited >= 0) {
            LIST_PUSH(shortener->arena, &joined,
                      transcript_time_command(shortener->arena, "wait", waited));
        }
        waited = -1;
        if (command) {
            LIST_PUSH(shortener->arena, &joined, command);
        }
    }
    return joined;
}

// Tries with the first command that starts so left out, or cut off where it holds `tail`.
static void try_without(Shortener *shortener, const char *start, const char *tail) {
    CommandList fewer = {0};
    bool found = false;
    for (size_t i = 0; i < shortener->commands.count; i++) {
        Str command = str_from(shortener->commands.items[i]);
        bool is_it = !found && str_starts_with(command, str_from(start));
        if (is_it && tail) {
            command = str_slice(command, 0, str_find(command, str_from(tail)));
            command = str_copy(shortener->arena, command);
        }
        if (!is_it || tail) {
            LIST_PUSH(shortener->arena, &fewer, command.data);
        }
        found |= is_it;
    }
    if (found) {
        try_instead(shortener, fewer);
    }
}

static void note_printing(void *context, const Player *player, Str printed) {
    bool **next = context;
    (void)player;
    *(*next)++ = printed.length > 0;
}

Str replay_transcript(Arena *arena, const Replay *replay, const PlayerOptions *options) {
    Shortener shortener = {.arena = arena, .options = options, .commands = replay->commands};
    bool *spoke = ARENA_ARRAY(arena, bool, replay->commands.count + 1);
    bool *next = spoke;
    shortener.story = transcript_play(arena, options, replay->commands,
                                      (TranscriptPlay){.after = note_printing, .context = &next});
    if (!try_instead(&shortener, join_frames(&shortener, NULL))) {
        try_instead(&shortener, join_frames(&shortener, spoke));
    }
    try_without(&shortener, "load hex ", NULL);
    try_without(&shortener, "begin ", " room ");
    try_without(&shortener, "begin ", " speed ");
    try_without(&shortener, "seed 0", NULL);
    return transcript_play(arena, options, shortener.commands, (TranscriptPlay){.echo = true});
}
