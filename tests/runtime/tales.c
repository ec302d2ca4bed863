// Random stories, and random play.
#include "tales.h"

typedef enum Place { IN_RULE, IN_CONVERSATION, IN_STORY, IN_TASK } Place;

typedef struct Author {
    Buffer out;
    uint64_t seed;
    Place place;
    int names;
} Author;

static int below(Author *author, int bound) {
    return (int)support_random(&author->seed, (uint32_t)bound);
}

#define ONE_OF(author, ...)                                                                        \
    ((const char *[]){__VA_ARGS__})[below(author, COUNT_OF(((const char *[]){__VA_ARGS__})))]

PRINTF_LIKE(3, 4) static void row(Author *author, int depth, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_add_repeated(&author->out, ' ', (size_t)depth * 4);
    buffer_printf_list(&author->out, format, arguments);
    buffer_add_char(&author->out, '\n');
    va_end(arguments);
}

static const char *any_test(Author *author) {
    return ONE_OF(author, "a", "not a", "b", "not b", "n > 1", "a and b", "a or n == 0", "in0",
                  "busy(Ann)", "not present(Bob)", "silence > 3s", "time > 7s");
}

static void write_block(Author *author, int depth);

static void write_effect(Author *author, int depth) {
    const char *effect =
        ONE_OF(author, "set a = not a", "set b = true", "set b = false", "set n = (n + 1) % 4",
               "set a = true for 2s", "set in1 = false", "set Ann.mood = not Ann.mood",
               "set n = random(0, 3)", "raise E0 after 1s", "raise E1", "raise E2 from anyone",
               "raise E3 from everyone", "start at C1.side", "reset Ann");
    row(author, depth, "%s", effect);
}

static void write_line(Author *author, int depth) {
    const char *speaker = ONE_OF(author, "Ann", "Bob", "Pat", "Narrator", "sender", "Ann [once]",
                                 "Cy [if here(Cy)]", "Bob [if chance(0.5)]", "Pat [delay 1s]");
    int number = author->names++;
    row(author, depth, "%s: Line %d%s.", speaker, number, number % 2 ? "" : ", {n}");
    if (below(author, 5) == 0) {
        row(author, depth + 1, "%s", ONE_OF(author, "at \"cue\"", "at 50%", "at 0.2s"));
        write_effect(author, depth + 2);
    }
}

static void write_menu(Author *author, int depth) {
    row(author, depth, "Ann%s: Question %d?", ONE_OF(author, "", " [overlap]"), author->names++);
    for (int left = 1 + below(author, 3); left > 0; left--) {
        int option = below(author, 6);
        static const char *const options[] = {"[once] ",         "[say] ", "[if a] ",
                                              "[enabled if b] ", "",       ""};
        row(author, depth, "* %sChoice %d", options[option], ++author->names);
        if (option == 0) {
            row(author, depth + 1, "do spent(%d)", author->names);
        }
        write_block(author, depth + 1);
    }
    if (below(author, 3) == 0) {
        row(author, depth, "%s", ONE_OF(author, "* [after 3s]", "offer E4"));
    }
}

static void write_jump(Author *author, int depth) {
    int target = below(author, TALE_CONVERSATIONS);
    const char *verb = ONE_OF(author, "goto", "call", "call");
    if (author->place >= IN_STORY && below(author, 3) > 0) {
        const char *act = ONE_OF(author, "act Fetch(Ann)", "act Work", "act Walk(Bob)", "act Loop",
                                 "call T4", "call T5");
        row(author, depth, "%s", act);
        if (below(author, 2)) {
            row(author, depth, "else");
            write_line(author, depth + 1);
        }
    } else {
        row(author, depth, "%s C%d%s", verb, target, ONE_OF(author, "", "", ".side"));
    }
}

static void write_nested(Author *author, int depth) {
    int kind = below(author, 5);
    if (kind == 0) {
        write_menu(author, depth);
        write_effect(author, depth);
    } else if (kind == 1) {
        row(author, depth, "once");
        row(author, depth + 1, "do spent(%d)", ++author->names);
    } else if (kind == 2) {
        row(author, depth, "pick %s", ONE_OF(author, "", "[cycle]", "[last]", "[random]"));
        write_line(author, depth + 1);
        write_line(author, depth + 1);
    } else {
        const char *word = ONE_OF(author, "if", "if", "if", "if", "if", "while");
        row(author, depth, "%s %s", word, any_test(author));
        write_block(author, depth + 1);
    }
}

static void write_statement(Author *author, int depth) {
    int kind = below(author, 100);
    if (kind < 35) {
        write_line(author, depth);
    } else if (kind < 50) {
        write_effect(author, depth);
    } else if (kind < 70 && depth < 4) {
        write_nested(author, depth);
    } else if (kind < 88) {
        write_jump(author, depth);
    } else if (kind < 96) {
        row(author, depth, "%s",
            ONE_OF(author, "wait 2s", "wait until a [timeout 4s]", "wait for E1 [timeout 3s]",
                   "wait until silence > 1s", "wait for E2"));
    } else if (kind < 99) {
        row(author, depth, "%s", ONE_OF(author, "return", "end"));
    } else {
        row(author, depth, "do looped()");
        row(author, depth, "reset world");
    }
}

static void write_block(Author *author, int depth) {
    for (int left = 1 + below(author, 3); left > 0; left--) {
        write_statement(author, depth);
    }
}

static void write_hooks(Author *author, int number) {
    row(author, 1, "hold in%d = true", number);
    row(author, 1, "enter\n        do entered(%d)", number);
    row(author, 1, "exit\n        do left(%d)", number);
    if (below(author, 3) == 0) {
        write_effect(author, 2);
    }
}

static void write_conversation(Author *author, int number) {
    author->place = IN_CONVERSATION;
    row(author, 0, "conversation C%d %s", number,
        ONE_OF(author, "", "[resume]", "[resume]", "[resume 5s]", "[resume if a]", "[critical]"));
    write_hooks(author, number);
    if (below(author, 2)) {
        row(author, 1, "resumed");
        write_block(author, 2);
    }
    write_line(author, 1);
    write_block(author, 1);
    row(author, 1, "node side");
    write_line(author, 2);
    write_block(author, 2);
}

static void write_rule(Author *author) {
    const char *options = ONE_OF(author, "", "", "[priority 1]", "[priority 2, cooldown 4s]",
                                 "[interrupt]", "[queue]", "[queue 3s]", "[once]");
    const char *test = any_test(author);
    int event = below(author, 6);
    author->place = IN_RULE;
    if (event == 5) {
        row(author, 0, "when %s %s", test, options);
    } else {
        bool tested = below(author, 2);
        row(author, 0, "on E%d%s%s %s", event, tested ? " if " : "", tested ? test : "", options);
        row(author, 1, "caption Caption %d", author->names++);
    }
    if (str_is(str_from(options), "[once]")) {
        row(author, 1, "do spent(%d)", ++author->names);
    }
    if (below(author, 4) > 0) {
        write_line(author, 1);
    }
    write_block(author, 1);
}

static void write_reaction(Author *author, int depth) {
    const char *trigger = ONE_OF(author, "on E0", "on E1", "on E2 if a", "when b", "when n == 2");
    const char *options = ONE_OF(author, "", "", "[priority 1]", "[then skip]", "[cooldown 2s]");
    row(author, depth, "reaction R%d %s %s", author->names++, trigger, options);
    write_block(author, depth + 1);
    if (below(author, 6) == 0) {
        row(author, depth + 1, "goto S1");
    }
}

static void write_behaviour(Author *author) {
    row(author, 0,
        "action Walk(to: entity)\n    until self.near == to\n    then\n        set self.near = to\n"
        "action Fetch(what: entity)\n    until b\n    needs self.near == what by Walk(what)\n"
        "action Work\n    needs a by Fetch(Bob)\n    needs n < 3 by T5\n"
        "action Idle\naction Loop\n    needs n == 3 by Loop");
    author->place = IN_TASK;
    for (int task = TALE_CONVERSATIONS; task < TALE_ROUTINES; task++) {
        row(author, 0, "task T%d", task);
        write_hooks(author, task);
        row(author, 1, "act Walk(Pat)");
        write_block(author, 1);
    }
    author->place = IN_STORY;
    for (int goal = 0; goal < 2; goal++) {
        row(author, 0, "goal G%d for %s", goal, goal ? "Robot if not b" : "Ann");
        for (int story = 0; story < 3; story++) {
            row(author, 1, "story S%d %s", story,
                ONE_OF(author, "", "[repeat]", "[repeat]", "on E3 [repeat]", "if a"));
            row(author, 2, "%s",
                ONE_OF(author, "act Idle", "act Idle", "wait 1s", "self: Now then."));
            write_block(author, 2);
            if (below(author, 2)) {
                write_reaction(author, 2);
            }
        }
        write_reaction(author, 1);
    }
}

const char *tale_write(uint64_t seed, bool with_goals) {
    Author author = {.out.arena = support_arena(), .seed = seed};
    row(&author, 0,
        "cast Pat [player]\ncast Ann\ncast Bob\ncast Cy\nkind Robot\n"
        "fact a = false\nfact b = false\nfact n = 0\nfact any.mood = false\nfact any.near = none\n"
        "command entered(which: number)\ncommand left(which: number)\n"
        "command spent(which: number)\ncommand looped()");
    for (int number = 0; number < TALE_ROUTINES; number++) {
        row(&author, 0, "fact in%d = false\nevent E%d", number, number);
    }
    for (int rule = 0; rule < 12; rule++) {
        write_rule(&author);
    }
    for (int number = 0; number < TALE_CONVERSATIONS; number++) {
        write_conversation(&author, number);
    }
    if (with_goals) {
        write_behaviour(&author);
    }
    return buffer_str(&author.out).data;
}

// ---- Playing ----

// Handles differ from world to world, so things are picked by whom they belong to.
static const Live *pick_live(const Game *game, int32_t kind, wilco_entity entity) {
    for (size_t at = 0; game_live(game, kind, at); at++) {
        if (game_live(game, kind, at)->entity == entity) {
            return game_live(game, kind, at);
        }
    }
    return game_live(game, kind, 0);
}

static void move_about(Game *game, Author *dice, const char *name) {
    wilco_world *world = game->world;
    wilco_entity entity = wilco_find_entity(world, name);
    int kind = below(dice, 8);
    if (kind < 4) {
        assert_ok(wilco_arrive(world, name,
                               *name == 'R' ? wilco_find(world, WILCO_KIND, "Robot") : 0, NULL));
    } else if (entity && kind == 4 && *name == 'R') {
        assert_ok(wilco_forget(world, entity));
        game->has_forgotten = true;
    } else if (entity && kind < 7) {
        assert_ok(wilco_leave(world, entity));
    } else if (entity && wilco_describe_entity(world, entity)->talk) {
        assert_ok(wilco_interrupt(world, wilco_describe_entity(world, entity)->talk));
    }
}

void tale_move(Game *game, uint64_t seed) {
    Author dice = {.seed = seed};
    wilco_world *world = game->world;
    const char *name = ONE_OF(&dice, "Pat", "Pat", "Ann", "Bob", "Cy", "R1", "R2");
    wilco_entity entity = wilco_find_entity(world, name);
    const Live *line = pick_live(game, WILCO_LINE_STARTED, entity);
    const Live *menu = pick_live(game, WILCO_MENU_OPENED, entity);
    const Live *action = pick_live(game, WILCO_ACTION_STARTED, entity);
    int kind = below(&dice, 100);
    if (kind < 35 && line) {
        assert_ok(kind < 3 ? wilco_cue(world, line->handle, "cue")
                           : wilco_finish(world, line->handle));
    } else if (kind < 48 && menu) {
        uint32_t index = (uint32_t)below(&dice, (int)menu->count);
        wilco_result result = wilco_choose(world, menu->handle, index, menu->entity);
        assert_true(result == WILCO_OK || result == WILCO_REFUSED);
    } else if (kind < 58 && action) {
        game_report(game, action->handle, below(&dice, 5) > 0);
    } else if (kind < 72) {
        game_raise(game, ONE_OF(&dice, "E0", "E1", "E2", "E3", "E4"), name);
    } else if (kind < 84) {
        assert_ok(wilco_update(world, WILCO_SECOND / 2 * below(&dice, 6)));
    } else if (kind < 90) {
        wilco_value value = {.type = WILCO_BOOL, .number = below(&dice, 2)};
        assert_ok(
            wilco_set(world, wilco_find(world, WILCO_FACT, ONE_OF(&dice, "a", "b")), 0, &value));
    } else {
        move_about(game, &dice, name);
    }
    game_poll(game);
}
