// Seeded runs of a game, and of a person at a terminal, come out of a recording as they went in.
#include "../support/support.h"

#include "base/os.h"
#include "player/journal.h"
#include "player/replay.h"
#include "player/stage.h"

#include <stdlib.h>
#include <string.h>

enum { RUNS = 12, FRAMES = 400, RECORDING_BYTES = 1 << 20, SAVE_BYTES = 1 << 16 };

static const char story[] = "cast Ann [player]\n"
                            "cast Bob\n"
                            "kind Bot\n"
                            "fact any.mood: calm | cross\n"
                            "fact level = 0\n"
                            "fact word = \"\"\n"
                            "event Talk\n"
                            "event Hit(amount: number, by_whom: entity)\n"
                            "query sees(who: entity): bool\n"
                            "command flash(level: number)\n"
                            "action Sweep\n"
                            "when level == 0\n"
                            "    Narrator: Level zero.\n"
                            "when sees(Bob)\n"
                            "    Narrator: Seen at {time}.\n"
                            "on Talk\n"
                            "    goto Chat\n"
                            "on Hit [priority 1]\n"
                            "    Bob: {amount * 1000000000} from {by_whom}, {word}.\n"
                            "        at \"wince\"\n"
                            "            do flash(level)\n"
                            "on Hit from Bot if sees(sender) [priority 1]\n"
                            "    sender: Beep, {sender.mood}.\n"
                            "conversation Chat [resume]\n"
                            "    Bob: I rolled {random(1, 1000)}.\n"
                            "    * [say] Good.\n"
                            "        set level += 1\n"
                            "    * [after 1s]\n"
                            "        Bob: Well?\n"
                            "goal Chores for Bot\n"
                            "    story Floor [repeat]\n"
                            "        act Sweep\n"
                            "        else\n"
                            "            self: Jammed.\n"
                            "        self: Swept.\n";

static Stage *open_story(void) {
    Stage *stage = stage_open(support_write(support_folder(), "story.wilco", story), NULL, NULL);
    assert_non_null(stage);
    return stage;
}

// ---- A game ----

typedef struct Game {
    wilco_world *world;
    uint64_t seed;
    bool sees;
    wilco_output last[WILCO_TRACE + 1]; // Of each kind; only the handles are used.
    wilco_entity bot;
    char save[SAVE_BYTES];
    size_t save_size;
    Buffer lines;
} Game;

static void answer(void *context, const wilco_world *world, wilco_name query,
                   const wilco_value *arguments, uint32_t count, wilco_value *value) {
    (void)world, (void)query, (void)arguments, (void)count;
    value->number = ((const Game *)context)->sees;
}

static void hit(Game *game) {
    wilco_value arguments[] = {
        {.type = WILCO_NUMBER, .number = support_random(&game->seed, 1000) / 7.0},
        {.type = WILCO_ENTITY, .entity = game->bot},
    };
    wilco_raise(game->world, &(wilco_event){wilco_find(game->world, WILCO_EVENT, "Hit"), 2,
                                            game->bot, 0, arguments});
}

// Many of these come too late or too early, and are refused, as in any game.
static void give_input(Game *game, uint32_t which) {
    wilco_world *world = game->world;
    const wilco_output *last = game->last;
    if (which == 0) {
        wilco_raise(world, &(wilco_event){.name = wilco_find(world, WILCO_EVENT, "Talk")});
    } else if (which == 1) {
        hit(game);
    } else if (which == 2) {
        wilco_choose(world, last[WILCO_MENU_OPENED].menu, 0, 0);
    } else if (which == 3 || which == 4) {
        wilco_finish(world, last[WILCO_LINE_STARTED].line);
    } else if (which == 5) {
        wilco_cue(world, last[WILCO_LINE_STARTED].line, "wince");
    } else if (which == 6) {
        wilco_arrive(world, "Unit \"7\"", wilco_find(world, WILCO_KIND, "Bot"), &game->bot);
    } else if (which == 7) {
        wilco_leave(world, game->bot);
    } else if (which == 8) {
        (game->sees ? wilco_action_done : wilco_action_failed)(world,
                                                               last[WILCO_ACTION_STARTED].action);
    } else if (which == 9) {
        wilco_set(world, wilco_find(world, WILCO_FACT, "word"), 0,
                  &(wilco_value){.type = WILCO_TEXT, .text = "a \"b\", {c} \\ (d"});
        wilco_set(world, wilco_find(world, WILCO_ENTITY_FACT, "mood"), game->bot,
                  &(wilco_value){.type = WILCO_ENUM, .name = "cross"});
    } else if (which == 10) {
        wilco_interrupt(world, last[WILCO_TALK_STARTED].talk);
    } else if (which == 11) {
        game->sees = !game->sees;
    } else if (which == 12) {
        wilco_save(world, game->save, sizeof game->save, &game->save_size);
    } else if (which == 13 && game->save_size > 0) {
        wilco_load(world, game->save, game->save_size);
    }
}

static void note_line(Buffer *lines, const wilco_output *output) {
    if (output->kind == WILCO_LINE_STARTED || output->kind == WILCO_ACTION_STARTED ||
        output->kind == WILCO_DO_COMMAND) {
        buffer_printf(lines, "%s: %s\n", output->label, output->text);
    }
}

// Odd runs start recording part of the way through.
static Str record_game(Game *game, const PlayerOptions *stage, int run) {
    wilco_options options = {.size = sizeof options,
                             .pace = run % 3,
                             .seed = (uint64_t)run,
                             .reading_speed = 40,
                             .query = answer,
                             .query_context = game};
    assert_null(stage->host.languages(stage->host.context, stage->pack, NULL, &options.languages));
    assert_int_equal(wilco_create(stage->pack, &options, &game->world), WILCO_OK);
    char *buffer = ARENA_ARRAY(support_arena(), char, RECORDING_BYTES);
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == run % 2 * FRAMES / 4) {
            assert_int_equal(wilco_record(game->world, buffer, RECORDING_BYTES), WILCO_OK);
            buffer_truncate(&game->lines, 0);
        }
        give_input(game, support_random(&game->seed, 40));
        wilco_update(game->world, 30000 + support_random(&game->seed, 5000));
        for (const wilco_output *output; (output = wilco_poll(game->world)) != NULL;) {
            game->last[output->kind] = *output;
            note_line(&game->lines, output);
        }
    }
    Str recording = {buffer, wilco_recorded(game->world)};
    wilco_destroy(game->world);
    return recording;
}

static void hear(void *context, const PlayerEntry *entry) {
    if (entry->output) {
        note_line(context, entry->output);
    }
}

// Runs a transcript as a test, and returns what was said and done.
static Str assert_passes(Str text, PlayerOptions options) {
    Buffer lines = {.arena = support_arena()};
    options.listener = hear;
    options.listener_context = &lines;
    const char *error = NULL;
    Player *player = player_create(&options, &error);
    Transcript transcript =
        transcript_read(support_arena(), source_from_text(support_arena(), "run.play", text));
    assert_true(transcript_run(&transcript, player));
    player_destroy(player);
    return buffer_str(&lines);
}

static Game *new_game(int run) {
    Game *game = ARENA_NEW(support_arena(), Game);
    game->seed = (uint64_t)run + 1;
    game->lines.arena = support_arena();
    return game;
}

static void a_replay_says_what_the_game_heard(void **state) {
    (void)state;
    Stage *stage = open_story();
    PlayerOptions options = stage_options(stage, ".");
    for (int run = 0; run < RUNS; run++) {
        Game *game = new_game(run);
        Replay replay = {0};
        Str recording = record_game(game, &options, run);
        assert_null(replay_read(support_arena(), recording, options.pack, &replay));
        assert_false(replay.cut_short);
        assert_int_equal(replay.pack_checksum, stage_checksum(stage));
        Str text = replay_transcript(support_arena(), &replay, &options);
        Str heard = assert_passes(text, options);
        assert_true(game->lines.length > 100);
        // Loading the opening save starts again an action that the game already had in hand.
        if (run % 2 && heard.length > game->lines.length) {
            size_t at = str_find(heard, STR("Sweep: \n"));
            heard = str_concat(support_arena(), str_slice(heard, 0, at),
                               str_skip(heard, at + strlen("Sweep: \n")));
        }
        assert_str(heard, buffer_str(&game->lines).data);
        assert_false(str_contains(text, STR("\n? ")));
    }
    stage_close(stage);
}

static void a_damaged_recording_is_refused_or_replayed(void **state) {
    (void)state;
    Stage *stage = open_story();
    PlayerOptions options = stage_options(stage, ".");
    Game *game = new_game(0);
    Str whole = record_game(game, &options, 0);
    int refused = 0;
    for (size_t length = 0; length < 400; length++) {
        Arena *arena = arena_create();
        char *bytes = arena_copy(arena, whole.data, length);
        if (length % 2) {
            bytes[support_random(&game->seed, (uint32_t)length)] ^= 0x41;
        }
        Replay replay = {0};
        if (replay_read(arena, (Str){bytes, length}, options.pack, &replay)) {
            refused++;
        } else {
            Str text =
                transcript_play(arena, &options, replay.commands, (TranscriptPlay){.echo = true});
            assert_str_contains(text, "> begin ");
        }
        arena_destroy(arena);
    }
    assert_in_range(refused, 16, 300);
    stage_close(stage);
}

static void the_program_turns_a_recording_into_a_test(void **state) {
    (void)state;
    const char *wilco = getenv("WILCO");
    if (!wilco) {
        skip();
    }
    Arena *arena = support_arena();
    Stage *stage = open_story();
    PlayerOptions options = stage_options(stage, ".");
    const char *folder = stage_project(stage)->root;
    const char *test = path_join(arena, folder, "bug.play");
    const char *recording =
        support_write_bytes(folder, "bug.rec", record_game(new_game(0), &options, 0));
    const char *replay[] = {wilco, "play", folder, "--replay", recording, "--record", test, NULL};
    ProcessResult result = {0};
    assert_true(os_run(arena, replay, STR(""), &result, NULL));
    assert_int_equal(result.status, 0);
    assert_str_contains(result.output, "Bob: I rolled");
    assert_false(str_contains(result.errors, STR("warning")));
    assert_true(os_run(arena, (const char *[]){wilco, "test", test, NULL}, STR(""), &result, NULL));
    assert_int_equal(result.status, 0);

    support_write(folder, "more.wilco", "fact later = 1\n");
    assert_true(os_run(arena, replay, STR(""), &result, NULL));
    assert_str_contains(result.errors, "the story has changed");
    stage_close(stage);
}

// ---- A person ----

static void a_journal_is_a_shorter_test_of_the_same_run(void **state) {
    (void)state;
    static const char *const commands[] = {"raise Talk", "raise Hit", "choose 1", "next",
                                           "next",       "next",      "next",     "next"};
    Stage *stage = open_story();
    for (uint64_t run = 0; run < RUNS; run++) {
        uint64_t seed = run + 1;
        Buffer live = {.arena = support_arena()};
        PlayerOptions options = stage_options(stage, ".");
        options.seed = run % 2;
        options.step = true;
        options.listener = hear;
        options.listener_context = &live;
        const char *error = NULL;
        Player *player = player_create(&options, &error);
        Journal journal = {.arena = support_arena()};
        player_start(player);
        for (int i = 0; i < 30; i++) {
            const char *command = commands[support_random(&seed, COUNT_OF(commands))];
            player_run(player, "wait 0.4s");
            journal_add_wait(&journal, 4 * WILCO_SECOND / 10);
            player_run(player, command);
            journal_add(&journal, command);
        }
        player_destroy(player);
        Str text = journal_write(&journal, options);
        assert_true(
            str_ends_with(assert_passes(text, stage_options(stage, ".")), buffer_str(&live)));
        Str without_waits = str_replace(support_arena(), text, STR("> wait"), STR("> wai"));
        assert_in_range(text.length - without_waits.length, 0, 15);
    }
    stage_close(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_replay_says_what_the_game_heard),
        TEST(the_program_turns_a_recording_into_a_test),
        TEST(a_damaged_recording_is_refused_or_replayed),
        TEST(a_journal_is_a_shorter_test_of_the_same_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
