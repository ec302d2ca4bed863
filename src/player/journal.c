// Shortens a run in real time, checking each cut by playing the run again.
#include "player/journal.h"

#include "player/transcript.h"

#include <string.h>

// Once the trials have played this many commands, the waits that remain are kept.
enum { TRIAL_BUDGET = 1000000 };

typedef struct Tidier {
    Arena *arena;
    Arena *scratch; // For one trial.
    PlayerOptions options;
    JournalEntry *entries;
    size_t count;
    Str story; // What the whole run prints, which every shorter one must too.
    size_t commands_played;
} Tidier;

void journal_add(Journal *journal, const char *command) {
    const char *copy = str_to_c(journal->arena, str_from(command));
    LIST_PUSH(journal->arena, &journal->entries, (JournalEntry){.command = copy});
}

void journal_add_wait(Journal *journal, wilco_time time) {
    if (journal->entries.count == 0 || LIST_LAST(&journal->entries).command) {
        LIST_PUSH(journal->arena, &journal->entries, (JournalEntry){0});
    }
    LIST_LAST(&journal->entries).wait += time;
}

static CommandList list_commands(Arena *arena, const Tidier *tidier) {
    CommandList commands = {0};
    for (size_t i = 0; i < tidier->count; i++) {
        const JournalEntry *entry = &tidier->entries[i];
        if (entry->command || entry->wait > 0) {
            const char *command = entry->command
                                      ? entry->command
                                      : transcript_time_command(arena, "wait", entry->wait);
            LIST_PUSH(arena, &commands, command);
        }
    }
    return commands;
}

static Str story_of(Arena *arena, const PlayerOptions *options, CommandList commands) {
    return transcript_play(arena, options, commands, (TranscriptPlay){0});
}

// Fills an array with whether a line is playing at the start, and after each command.
static void note_speaking(void *context, const Player *player, Str printed) {
    bool **next = context;
    size_t count = 0;
    (void)printed;
    player_pendings(player, PLAYER_LINES, &count);
    *(*next)++ = count > 0;
}

// ---- Waits ----

static bool tells_same_story(Tidier *tidier) {
    arena_reset(tidier->scratch);
    CommandList commands = list_commands(tidier->scratch, tidier);
    tidier->commands_played += commands.count + 1;
    return str_equal(story_of(tidier->scratch, &tidier->options, commands), tidier->story);
}

// Takes the waits out of a range, giving their time to the wait at `heir`, if that is one.
static bool try_without_waits(Tidier *tidier, size_t first, size_t end, size_t heir) {
    if (tidier->commands_played > TRIAL_BUDGET) {
        return false;
    }
    JournalEntry *before =
        arena_copy(tidier->arena, tidier->entries + first, (end - first) * sizeof(JournalEntry));
    wilco_time total = 0;
    for (size_t i = first; i < end; i++) {
        total += tidier->entries[i].wait;
        tidier->entries[i].wait = 0;
    }
    wilco_time inherited = heir < tidier->count ? total : 0;
    if (inherited) {
        tidier->entries[heir].wait += inherited;
    }
    if (total == 0 || tells_same_story(tidier)) {
        return true;
    }
    memcpy(tidier->entries + first, before, (end - first) * sizeof(JournalEntry));
    if (inherited) {
        tidier->entries[heir].wait -= inherited;
    }
    return false;
}

// Tries ever smaller runs of waits; one that is needed may still be able to join the next.
static void drop_waits(Tidier *tidier) {
    for (size_t width = tidier->count; width > 0; width /= 2) {
        for (size_t first = 0; first < tidier->count; first += width) {
            size_t end = first + width < tidier->count ? first + width : tidier->count;
            try_without_waits(tidier, first, end, tidier->count);
        }
    }
    size_t previous = tidier->count;
    for (size_t i = 0; i < tidier->count; i++) {
        if (tidier->entries[i].wait > 0) {
            if (previous < i) {
                try_without_waits(tidier, previous, previous + 1, i);
            }
            previous = i;
        }
    }
}

// ---- Steps ----

static size_t skip_nexts(CommandList commands, size_t index) {
    while (index < commands.count && strcmp(commands.items[index], "next") == 0) {
        index++;
    }
    return index;
}

static void set_step(Arena *arena, CommandList *out, bool *stepping, bool on) {
    if (*stepping != on) {
        LIST_PUSH(arena, out, on ? "step on" : "step off");
    }
    *stepping = on;
}

// Where `next` is given until nobody speaks, `step off` says the same. `speaking` is from
// note_speaking.
static void fold_nexts(Arena *arena, CommandList *out, CommandList commands, const bool *speaking,
                       bool restart) {
    bool stepping = false;
    size_t first = 0; // Of the `next` commands that follow `command`.
    for (const char *command = restart ? "restart" : NULL;; command = commands.items[first++]) {
        size_t end = skip_nexts(commands, first);
        bool was_speaking = first > 0 && speaking[first - 1];
        set_step(arena, out, &stepping, was_speaking || speaking[end]);
        if (command) {
            LIST_PUSH(arena, out, command);
        }
        for (; speaking[end] && first < end; first++) {
            LIST_PUSH(arena, out, "next");
        }
        set_step(arena, out, &stepping, speaking[end]);
        first = end;
        if (end == commands.count) {
            return;
        }
    }
}

static void add_all(Arena *arena, CommandList *out, CommandList commands) {
    for (size_t i = 0; i < commands.count; i++) {
        LIST_PUSH(arena, out, commands.items[i]);
    }
}

static CommandList exact_commands(const Tidier *tidier, CommandList commands) {
    Arena *arena = tidier->arena;
    bool paced = tidier->options.paced;
    CommandList exact = {0};
    LIST_PUSH(arena, &exact, paced ? "begin game" : "step on");
    add_all(arena, &exact, transcript_preamble(arena, &tidier->options));
    LIST_PUSH(arena, &exact, paced ? "start" : "restart");
    add_all(arena, &exact, commands);
    return exact;
}

static CommandList shortest_commands(const Tidier *tidier, PlayerOptions as_test) {
    Arena *arena = tidier->arena;
    CommandList commands = list_commands(arena, tidier);
    bool *speaking = ARENA_ARRAY(arena, bool, commands.count + 1);
    bool *next = speaking;
    transcript_play(arena, &tidier->options, commands,
                    (TranscriptPlay){.after = note_speaking, .context = &next});
    for (int restart = 0; restart <= 1; restart++) {
        CommandList folded = transcript_preamble(arena, &tidier->options);
        fold_nexts(arena, &folded, commands, speaking, restart);
        Str story = story_of(arena, &as_test, folded);
        if (restart ? str_ends_with(story, tidier->story) : str_equal(story, tidier->story)) {
            return folded;
        }
    }
    return exact_commands(tidier, commands);
}

static const char *write_nothing(void *context, const char *path, const void *bytes, size_t size) {
    (void)context;
    (void)path;
    (void)bytes;
    (void)size;
    return NULL;
}

Str journal_write(const Journal *journal, PlayerOptions options) {
    Arena *arena = journal->arena;
    options.step = true;
    options.listener = NULL;
    options.host.write_file = write_nothing;
    Tidier tidier = {
        .arena = arena,
        .scratch = arena_create(),
        .options = options,
        .entries = arena_copy(arena, journal->entries.items,
                              journal->entries.count * sizeof(JournalEntry)),
        .count = journal->entries.count,
    };
    tidier.story = story_of(arena, &options, list_commands(arena, &tidier));
    // A test keeps delays and timed cues only if they made a difference.
    tidier.options.paced = false;
    tidier.options.paced = options.paced && !tells_same_story(&tidier);
    drop_waits(&tidier);
    arena_destroy(tidier.scratch);
    PlayerOptions as_test = {.pack = options.pack, .host = options.host};
    return transcript_play(arena, &as_test, shortest_commands(&tidier, as_test),
                           (TranscriptPlay){.echo = true});
}
