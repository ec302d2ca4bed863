// wilco play: plays a story on a terminal, from a list of commands, or from a game's recording.
#include "base/os.h"
#include "cli/cli.h"
#include "cli/terminal/terminal.h"
#include "player/replay.h"

#define LARGEST_RECORDING ((size_t)1 << 30)

typedef struct Play {
    const Arguments *arguments;
    Arena *arena;
    const char *story;
    const char *record; // Where the test goes, or NULL.
    double speed;
    Stage *stage;
    PlayerOptions options;
} Play;

static void show_diagnostics(void *context, Diagnostics *diagnostics) {
    (void)context;
    (void)fflush(stdout);
    cli_report(diagnostics, false);
}

static int write_test(const Play *play, Str text) {
    if (cli_write_output(play->arguments, play->record, text) != CLI_OK) {
        (void)fprintf(stderr, "So that it is not lost, the test was:\n" STR_FMT, STR_ARG(text));
        return CLI_FAILED;
    }
    (void)fprintf(stderr, "Recorded. To run it: wilco test %s\n", play->record);
    return CLI_OK;
}

// ---- Commands from standard input ----

// Lines are answered as they come, except in UTF-16, which can only be split once it is decoded.
static bool read_lines(Arena *arena, Str *text) {
    Buffer bytes = {.arena = arena};
    bool wide = false;
    for (int byte; bytes.length < SOURCE_SIZE_LIMIT && (byte = getchar()) != EOF;) {
        buffer_add_char(&bytes, (char)byte);
        wide |= bytes.length <= 2 && (byte == 0 || (bytes.length == 1 && byte >= 0xFE));
        if (byte == '\n' && !wide) {
            break;
        }
    }
    *text = source_from_bytes(arena, "", buffer_str(&bytes))->text;
    return bytes.length > 0;
}

static void give(const Play *play, Player *player, CommandList *given, Str command) {
    const char *copy = str_to_c(play->arena, command);
    LIST_PUSH(play->arena, given, copy);
    printf("> %s\n", copy);
    (void)fputs(player_run(player, copy), stdout);
    (void)fflush(stdout);
}

static void give_all(const Play *play, Player *player, CommandList *given) {
    Arena *scratch = arena_create();
    for (Str text; read_lines(scratch, &text); arena_reset(scratch)) {
        for (Str line; str_next_line(&text, &line);) {
            Str command = transcript_clean_line(scratch, line);
            str_take_prefix(&command, STR(">"));
            if (cli_flag(play->arguments, "watch") && stage_has_changed(play->stage)) {
                give(play, player, given, STR("reload"));
            }
            if (command.length > 0) {
                give(play, player, given, str_trim(command));
            }
        }
    }
    arena_destroy(scratch);
}

static int play_batch(const Play *play) {
    const char *error = NULL;
    Player *player = player_create(&play->options, &error);
    if (!player) {
        return cli_fail("%s", error);
    }
    (void)fputs(player_start(player), stdout);
    (void)fflush(stdout);
    CommandList given = transcript_preamble(play->arena, &play->options);
    if (given.count > 0) {
        LIST_PUSH(play->arena, &given, "restart");
    }
    const char *actions = cli_value(play->arguments, "actions", NULL);
    if (actions) {
        give(play, player, &given, str_format(play->arena, "actions %s", actions));
    }
    give_all(play, player, &given);
    player_destroy(player);
    if (!play->record) {
        return CLI_OK;
    }
    PlayerOptions as_test = stage_options(play->stage, ".");
    return write_test(
        play, transcript_play(play->arena, &as_test, given, (TranscriptPlay){.echo = true}));
}

// ---- A person at a terminal ----

// The story may have been edited meanwhile, and the test is for the story as it is now.
static int record_journal(const Play *play, const Journal *journal) {
    Stage *today = stage_open(play->story, NULL, NULL);
    PlayerOptions options = stage_options(today ? today : play->stage, ".");
    options.seed = play->options.seed;
    options.language = play->options.language;
    options.paced = true;
    int status = write_test(play, journal_write(journal, options));
    stage_close(today);
    return status;
}

// NULL after saying why. A built pack's recordings are looked for beside it.
static Speaker *open_speaker(const Play *play) {
    const Project *project = stage_project(play->stage);
    const char *root = project ? project->root : path_folder(play->arena, play->story);
    const char *folder = path_join(play->arena, root, "voice");
    Str error = str_format(play->arena,
                           "there are no recordings in %s; `wilco voice synth` makes some", folder);
    Speaker *speaker = files_is_folder(folder) ? speaker_open(play->arena, folder, &error) : NULL;
    if (!speaker) {
        cli_fail("%s", error.data);
    }
    return speaker;
}

static int play_on_terminal(const Play *play) {
    TerminalOptions options = {
        .title = play->story,
        .player = play->options,
        .watched = cli_flag(play->arguments, "watch") ? play->stage : NULL,
        .action_time = cli_value(play->arguments, "actions", "3s"),
        .speed = play->speed,
    };
    if (cli_flag(play->arguments, "audio")) {
        options.speaker = open_speaker(play);
        if (!options.speaker) {
            return CLI_FAILED;
        }
    }
    Journal journal = {.arena = play->arena};
    const char *error = terminal_play(&options, &journal);
    if (error) {
        return cli_fail("%s", error);
    }
    return play->record ? record_journal(play, &journal) : CLI_OK;
}

// ---- A game's recording ----

static void warn_of_idle_options(const Arguments *arguments) {
    static const char *const recorded[] = {"lang", "seed", "actions"};
    for (size_t i = 0; i < COUNT_OF(recorded); i++) {
        if (cli_value(arguments, recorded[i], NULL)) {
            (void)fprintf(stderr,
                          "wilco: warning: --%s is ignored; a replay does as the game did\n",
                          recorded[i]);
        }
    }
}

static int play_recording(const Play *play, const char *path) {
    warn_of_idle_options(play->arguments);
    Str bytes = {0};
    Str unreadable = {0};
    if (!files_read(play->arena, path, LARGEST_RECORDING, &bytes, &unreadable)) {
        return cli_fail(STR_FMT, STR_ARG(unreadable));
    }
    Replay replay = {0};
    const char *error = replay_read(play->arena, bytes, play->options.pack, &replay);
    if (error) {
        return cli_fail("%s: %s", path, error);
    }
    if (replay.pack_checksum != stage_checksum(play->stage)) {
        (void)fprintf(stderr,
                      "%s: warning: the story has changed since this was recorded, so the "
                      "run may go differently\n",
                      path);
    }
    if (replay.cut_short) {
        (void)fprintf(stderr,
                      "%s: warning: this is cut off or damaged, and is replayed as far as "
                      "it can be read\n",
                      path);
    }
    Str transcript = replay_transcript(play->arena, &replay, &play->options);
    printf(STR_FMT, STR_ARG(transcript));
    return play->record ? write_test(play, transcript) : CLI_OK;
}

static bool is_action_time(Str text) {
    double number = 0;
    size_t unit = str_ends_with(text, STR("ms"))                                   ? 2
                  : str_ends_with(text, STR("s")) || str_ends_with(text, STR("m")) ? 1
                                                                                   : 0;
    return str_is(text, "off") ||
           (str_to_double(str_slice(text, 0, text.length - unit), &number) && number > 0);
}

static int run(const Arguments *arguments) {
    Play play = {
        .arguments = arguments,
        .arena = arguments->arena,
        .story = cli_operand(arguments, 0, "."),
        .record = cli_value(arguments, "record", NULL),
    };
    int64_t seed = 0;
    if (!cli_integer(arguments, "seed", 0, INT64_MAX, &seed)) {
        return CLI_WRONG_USAGE;
    }
    if (!str_to_double(str_from(cli_value(arguments, "speed", "1")), &play.speed) ||
        play.speed < 0.1 || play.speed > 100) {
        return cli_wrong_usage(arguments, "--speed must be a number from 0.1 to 100");
    }
    if (!is_action_time(str_from(cli_value(arguments, "actions", "off")))) {
        return cli_wrong_usage(arguments,
                               "--actions must be a time, such as 3s or 500ms, or `off`");
    }
    if (play.record && files_exists(play.record) && !path_has_extension(play.record, ".play")) {
        return cli_wrong_usage(arguments, "--record would overwrite %s, which is not a .play file",
                               play.record);
    }
    bool live = os_is_terminal(stdin) && os_is_terminal(stdout) && !cli_flag(arguments, "batch");
    if (cli_flag(arguments, "audio") && (!live || cli_value(arguments, "replay", NULL))) {
        return cli_wrong_usage(arguments, "--audio needs a terminal, and no --batch or --replay");
    }
    play.stage = stage_open(play.story, show_diagnostics, NULL);
    if (!play.stage) {
        return CLI_FAILED;
    }
    play.options = stage_options(play.stage, ".");
    const char *recording = cli_value(arguments, "replay", NULL);
    int status = CLI_OK;
    if (recording) {
        status = play_recording(&play, recording);
    } else {
        play.options.seed = (uint64_t)seed;
        play.options.language = cli_value(arguments, "lang", NULL);
        status = live ? play_on_terminal(&play) : play_batch(&play);
    }
    stage_close(play.stage);
    return status;
}

static const CommandOption options[] = {
    {"batch", 0, NULL, "Read commands from standard input, and print a transcript"},
    {"record", 0, "FILE", "Save the run as a .play test"},
    {"replay", 0, "FILE", "Reproduce a run that a game recorded"},
    {"watch", 'w', NULL, "Reload the story, in mid-play, whenever a file changes"},
    {"lang", 0, "CODE", "Play in this language"},
    {"audio", 0, NULL, "On a terminal, play each line's recording"},
    {"seed", 0, "N", "Seed the random numbers (default 0)"},
    {"speed", 0, "N", "On a terminal, run this many times as fast"},
    {"actions", 0, "TIME", "Finish each action after this long, or `off` (3s on a terminal)"},
    {0},
};

const Command play_command = {
    .name = "play",
    .summary = "Play a story, with no game needed",
    .operands = "[STORY]",
    .description = "STORY is a folder, one file, or a built pack. On a terminal, a number picks an "
                   "event or a choice, Space skips a line, Tab interrupts, and `help` lists the "
                   "commands. Anywhere else it works as with --batch.",
    .example = "wilco play examples/lookout\n"
               "wilco play --watch --record tests/opening.play\n"
               "echo 'raise Radio from Mara' | wilco play examples/lookout --batch",
    .options = options,
    .run = run,
};
