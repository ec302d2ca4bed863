// Keeps track of a world's outputs for the tests.
#include "game.h"

#include <stdio.h>
#include <string.h>

Built game_build(const char *script) {
    Story *story = stories_bind(script);
    Diagnostics diagnostics = {.arena = support_arena()};
    Built built = {.bytes = stories_compile(story)};
    built.pack = stories_open_pack(built.bytes);
    built.languages.text = stories_open_language(
        compiler_text_pack(support_arena(), story, NULL, STR("en"), STR("en"), &diagnostics));
    return built;
}

Game *game_create(const Built *built, wilco_options options) {
    Game *game = ARENA_NEW(support_arena(), Game);
    options.languages = built->languages;
    game->world = stories_create_world(built->pack, options);
    game->log.arena = support_arena();
    return game;
}

Game *game_of(const char *script) {
    Built built = game_build(script);
    return game_create(&built, (wilco_options){.pace = WILCO_PACE_UNTIMED});
}

static Live *find_live(const Game *game, int32_t kind, uint64_t handle) {
    for (size_t at = 0; at < game->live.count; at++) {
        if (game->live.items[at].kind == kind && game->live.items[at].handle == handle) {
            return &game->live.items[at];
        }
    }
    return NULL;
}

static Live *start_live(Game *game, const wilco_output *output, uint64_t handle) {
    assert_int_not_equal(handle, 0);
    assert_null(find_live(game, output->kind, handle));
    Live live = {output->kind, handle, output->entity, output->count, {0}, ""};
    (void)snprintf(live.id, sizeof live.id, "%s", output->id);
    LIST_PUSH(support_arena(), &game->live, live);
    return &LIST_LAST(&game->live);
}

static void end_live(Game *game, int32_t kind, uint64_t handle) {
    Live *live = find_live(game, kind, handle);
    assert_non_null(live);
    size_t after = --game->live.count - (size_t)(live - game->live.items);
    memmove(live, live + 1, after * sizeof *live);
}

static void seat(Live *talk, const wilco_output *output) {
    assert_non_null(talk);
    assert_in_range(output->count, 0, COUNT_OF(talk->participants));
    talk->count = output->count;
    memcpy(talk->participants, output->participants, output->count * sizeof(wilco_entity));
}

// One entity speaks one line, and does one action, at a time.
static void expect_idle(const Game *game, const wilco_output *output) {
    for (size_t at = 0; at < game->live.count; at++) {
        const Live *live = &game->live.items[at];
        assert_false(live->kind == output->kind && live->entity == output->entity &&
                     output->entity != wilco_find_entity(game->world, "Narrator"));
    }
}

static void track(Game *game, const wilco_output *output) {
    switch (output->kind) {
    case WILCO_TALK_STARTED:
        seat(start_live(game, output, output->talk), output);
        break;
    case WILCO_TALK_JOINED:
        seat(find_live(game, WILCO_TALK_STARTED, output->talk), output);
        break;
    case WILCO_LINE_STARTED:
    case WILCO_MENU_OPENED:
        assert_non_null(find_live(game, WILCO_TALK_STARTED, output->talk));
        expect_idle(game, output);
        start_live(game, output, output->line | output->menu);
        break;
    case WILCO_ACTION_STARTED:
        expect_idle(game, output);
        start_live(game, output, output->action);
        break;
    case WILCO_TALK_ENDED:
        end_live(game, WILCO_TALK_STARTED, output->talk);
        break;
    case WILCO_LINE_ENDED:
    case WILCO_MENU_CLOSED:
    case WILCO_ACTION_DROPPED:
        end_live(game, output->kind - 1, output->line | output->menu | output->action);
        break;
    case WILCO_PROBLEM:
        game->problems[output->reason]++;
        break;
    default:
        break;
    }
}

static void log_call(Buffer *log, const char *mark, const wilco_output *output) {
    buffer_printf(log, "%s %s(", mark, output->label);
    for (uint32_t at = 0; at < output->count; at++) {
        const wilco_value *value = &output->values[at];
        buffer_add_c(log, at ? ", " : "");
        if (value->type <= WILCO_NUMBER) {
            buffer_printf(log, "%g", value->number);
        } else {
            buffer_add_c(log, value->text);
        }
    }
    buffer_add_c(log, ")\n");
}

static void log_output(Buffer *log, const wilco_output *output) {
    if (output->kind == WILCO_LINE_STARTED) {
        buffer_printf(log, "%s: %s\n", output->label, output->text);
    } else if (output->kind == WILCO_LINE_ENDED && output->reason == WILCO_CUT) {
        buffer_printf(log, "- %s\n", output->label);
    } else if (output->kind == WILCO_MENU_OPENED) {
        for (uint32_t at = 0; at < output->count; at++) {
            buffer_printf(log, "* %s\n", output->choices[at].text);
        }
    } else if (output->kind == WILCO_DO_COMMAND || output->kind == WILCO_ACTION_STARTED) {
        log_call(log, output->kind == WILCO_DO_COMMAND ? "!" : "@", output);
    } else if (output->kind == WILCO_EVENT_HEARD || output->kind == WILCO_FACT_CHANGED) {
        log_call(log, output->kind == WILCO_EVENT_HEARD ? "heard" : "changed", output);
    } else if (output->kind == WILCO_PROBLEM) {
        buffer_add_c(log, "?\n");
    }
}

void game_poll(Game *game) {
    for (const wilco_output *output; (output = wilco_poll(game->world)) != NULL;) {
        track(game, output);
        log_output(&game->log, output);
        if (game->observe) {
            game->observe(game, output);
        }
    }
}

const char *game_said(Game *game) {
    game_poll(game);
    const char *said = str_to_c(support_arena(), buffer_str(&game->log));
    buffer_truncate(&game->log, 0);
    return said;
}

const Live *game_live(const Game *game, int32_t kind, size_t index) {
    for (size_t at = 0; at < game->live.count; at++) {
        if (game->live.items[at].kind == kind && index-- == 0) {
            return &game->live.items[at];
        }
    }
    return NULL;
}

size_t game_count(const Game *game, int32_t kind) {
    size_t count = 0;
    while (game_live(game, kind, count)) {
        count++;
    }
    return count;
}

void game_report(Game *game, wilco_action action, bool done) {
    assert_ok((done ? wilco_action_done : wilco_action_failed)(game->world, action));
    end_live(game, WILCO_ACTION_STARTED, action);
}

wilco_event game_event(const Game *game, const char *name, const char *sender) {
    return (wilco_event){.name = wilco_find(game->world, WILCO_EVENT, name),
                         .sender = wilco_find_entity(game->world, sender)};
}

void game_raise(Game *game, const char *name, const char *sender) {
    wilco_event event = game_event(game, name, sender);
    assert_ok(wilco_raise(game->world, &event));
}

void game_finish_line(Game *game) {
    game_poll(game);
    const Live *line = game_live(game, WILCO_LINE_STARTED, 0);
    assert_non_null(line);
    assert_ok(wilco_finish(game->world, line ? line->handle : 0));
}

double game_number(const Game *game, const char *expression) {
    wilco_value value;
    assert_ok(wilco_evaluate(game->world, expression, &value));
    return value.number;
}

Str game_save(const Game *game) {
    size_t size;
    assert_int_equal(wilco_save(game->world, NULL, 0, &size), WILCO_FULL);
    char *bytes = ARENA_ARRAY(support_arena(), char, size);
    assert_ok(wilco_save(game->world, bytes, size, &size));
    return (Str){bytes, size};
}
