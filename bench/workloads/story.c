// Compiles, plays, saves and loads a story of 10,000 lines, beside inkjs doing the same.
#include "base/buffer.h"
#include "base/os.h"
#include "bench.h"
#include "saga.h"

enum { SCENES = 500, LAPS = 10, SAVES = 200, SAVE_ROOM = 1 << 20 };
enum { COMPILE, PLAY, SAVE, LOAD, STEP_COUNT };

typedef struct Game {
    Str script;
    Arena *compiled;
    wilco_world *world;
    wilco_menu menu;
    uint32_t turn;
    size_t lines;
    Buffer *transcript; // NULL while it is timed.
    char *save;
    size_t save_size;
} Game;

static void compile(void *context) {
    Game *game = context;
    arena_reset(game->compiled);
    bench_build(game->compiled, "saga.wilco", game->script);
}

static void play_to_menu(Game *game) {
    for (const wilco_output *output; (output = wilco_poll(game->world)) != NULL;) {
        if (output->kind == WILCO_LINE_STARTED) {
            game->lines++;
            if (game->transcript) {
                buffer_printf(game->transcript, "%s: %s\n", output->label, output->text);
            }
            wilco_finish(game->world, output->line);
        } else if (output->kind == WILCO_MENU_OPENED) {
            game->menu = output->menu;
            for (uint32_t i = 0; game->transcript && i < output->count; i++) {
                buffer_printf(game->transcript, "* %s\n", output->choices[i].text);
            }
        }
    }
}

static void play_lap(Game *game) {
    for (int menu = 0; menu < SCENES; menu++) {
        if (game->menu) {
            wilco_result result =
                wilco_choose(game->world, game->menu, game->turn++ % SAGA_CHOICES, 0);
            bench_check(result == WILCO_OK, "a choice was refused");
        }
        play_to_menu(game);
    }
}

static void play(void *context) {
    Game *game = context;
    game->lines = 0;
    for (int lap = 0; lap < LAPS; lap++) {
        play_lap(game);
    }
}

static void save(void *context) {
    Game *game = context;
    for (int i = 0; i < SAVES; i++) {
        wilco_result result = wilco_save(game->world, game->save, SAVE_ROOM, &game->save_size);
        bench_check(result == WILCO_OK, "a save failed");
    }
}

static void load(void *context) {
    Game *game = context;
    for (int i = 0; i < SAVES; i++) {
        wilco_result result = wilco_load(game->world, game->save, game->save_size);
        bench_check(result == WILCO_OK, "a load failed");
        play_to_menu(game);
    }
}

// Two laps, with a save and a load between them.
static Str transcribe(Arena *arena, Game *game) {
    Buffer transcript = {.arena = arena};
    wilco_raise(game->world, &(wilco_event){.name = bench_find(game->world, WILCO_EVENT, "Begin")});
    game->transcript = &transcript;
    play_lap(game);
    game->transcript = NULL;
    save(game);
    load(game);
    game->transcript = &transcript;
    play_lap(game);
    game->transcript = NULL;
    return buffer_str(&transcript);
}

// Returns its transcript.
static Str run_inkjs(Arena *arena, double seconds[STEP_COUNT]) {
    const char *command[] = {"node", "bench/ink.mjs", str_format(arena, "%d", SCENES).data, NULL};
    ProcessResult result = {0};
    Str error = {0};
    bool ran = os_run(arena, command, saga_generate(arena, SAGA_INK, SCENES), &result, &error);
    bench_check(ran && result.status == 0, "inkjs did not run: " STR_FMT STR_FMT, STR_ARG(error),
                STR_ARG(result.errors));
    Str times;
    Str time;
    str_next_line(&result.output, &times);
    for (int step = 0; step < STEP_COUNT; step++) {
        bench_check(str_next_field(&times, ' ', &time) && str_to_double(time, &seconds[step]),
                    "inkjs gave no times");
    }
    return result.output;
}

int main(void) {
    Arena *arena = arena_create();
    Game game = {.script = saga_generate(arena, SAGA_WILCO, SCENES),
                 .compiled = arena_create(),
                 .save = ARENA_ARRAY(arena, char, SAVE_ROOM)};
    Built built = bench_build(arena, "saga.wilco", game.script);
    game.world = bench_world(arena, built, &(wilco_options){.pace = WILCO_PACE_GAME});
    Str transcript = transcribe(arena, &game);
    Contender ours[] = {{compile, &game}, {play, &game}, {save, &game}, {load, &game}};
    bench_race(ours, STEP_COUNT, 20);
    double ink[STEP_COUNT];
    bench_check(str_equal(run_inkjs(arena, ink), transcript), "the transcripts differ");

    double lines = (double)game.lines / LAPS;
    bench_report((Row){"Play the 10,000-line story, per line",
                       ours[PLAY].seconds / LAPS / lines * 1e9, "ns", "inkjs",
                       ink[PLAY] / lines * 1e9, .times_as_fast = 150});
    bench_report((Row){"Compile it", ours[COMPILE].seconds * 1e3, "ms", "inkjs", ink[COMPILE] * 1e3,
                       .times_as_fast = 50});
    bench_report((Row){"Save it", ours[SAVE].seconds / SAVES * 1e6, "µs", "inkjs", ink[SAVE] * 1e6,
                       .times_as_fast = 5});
    bench_report((Row){"Load it", ours[LOAD].seconds / SAVES * 1e6, "µs", "inkjs", ink[LOAD] * 1e6,
                       .times_as_fast = 5});
    bench_report((Row){"Its save", (double)game.save_size / 1e3, "kB"});
    bench_report_packs(arena, built);
    arena_destroy(game.compiled);
    arena_destroy(arena);
    return 0;
}
