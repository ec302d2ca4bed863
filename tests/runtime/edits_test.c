// Edits stamped stories at random under a running talk, and checks where the talk goes on.
#include <stdio.h>
#include <string.h>

#include "game.h"

enum { SCENES = 3, MOST_ITEMS = 40, MOST_CHOICES = 6 };

// A line, or a menu of `once` choices.
typedef struct Item {
    int id;
    int wording;
    int choices[MOST_CHOICES];
    int choice_count;
} Item;

typedef struct Scene {
    Item items[MOST_ITEMS];
    int count;
    int name, former_name;
} Scene;

typedef struct Draft {
    Scene scenes[SCENES];
    uint64_t seed;
    int ids;
} Draft;

static int below(Draft *draft, int bound) {
    return (int)support_random(&draft->seed, (uint32_t)bound);
}

static void insert(Scene *scene, int at, Item item) {
    memmove(&scene->items[at + 1], &scene->items[at], (size_t)(scene->count++ - at) * sizeof item);
    scene->items[at] = item;
}

static Item take_out(Scene *scene, int at) {
    Item item = scene->items[at];
    memmove(&scene->items[at], &scene->items[at + 1], (size_t)(--scene->count - at) * sizeof item);
    return item;
}

static Item new_item(Draft *draft) {
    Item item = {.id = ++draft->ids, .choice_count = below(draft, 4) ? 0 : 3};
    for (int at = 0; at < item.choice_count; at++) {
        item.choices[at] = ++draft->ids;
    }
    return item;
}

static void write_item(Buffer *out, const Item *item) {
    if (!item->choice_count) {
        buffer_printf(out, "    %s: Wording %d. #id:i%d\n", item->wording % 2 ? "Ann" : "Bob",
                      item->wording, item->id);
        return;
    }
    buffer_add_c(out, "    if true\n");
    for (int at = 0; at < item->choice_count; at++) {
        buffer_printf(out, "        * [once] Wording %d #id:i%d\n", item->wording,
                      item->choices[at]);
    }
}

static Built build(const Draft *draft) {
    Buffer out = {.arena = support_arena()};
    buffer_printf(&out, "cast Pat [player]\ncast Ann\ncast Bob\nevent Go\nfact inside = 0\n"
                        "command door(step: number)\n");
    for (int at = 0; at < SCENES; at++) {
        const Scene *scene = &draft->scenes[at];
        buffer_printf(&out, "on Go [id go%d]\n    call S%d\nconversation S%d", at, scene->name,
                      scene->name);
        if (scene->former_name != scene->name) {
            buffer_printf(&out, " [was S%d]", scene->former_name);
        }
        buffer_printf(&out,
                      "\n    hold inside = %d\n    enter\n        do door(1)\n    exit\n"
                      "        do door(-1)\n",
                      at + 1);
        for (int index = 0; index < scene->count; index++) {
            write_item(&out, &scene->items[index]);
        }
    }
    return game_build(buffer_str(&out).data);
}

static void edit_choices(Draft *draft, Item *item) {
    int at = below(draft, item->choice_count);
    int moved = item->choices[at];
    item->choices[at] = item->choices[0];
    item->choices[0] = moved;
    if (item->choice_count < MOST_CHOICES && below(draft, 2)) {
        item->choices[item->choice_count++] = ++draft->ids;
    } else if (item->choice_count > 1) {
        item->choice_count--;
    }
}

static void edit(Draft *draft) {
    Scene *scene = &draft->scenes[below(draft, SCENES)];
    Scene *other = &draft->scenes[below(draft, SCENES)];
    int kind = scene->count > 1 ? below(draft, 6) : 0;
    int at = below(draft, scene->count);
    if (kind == 0 && scene->count < MOST_ITEMS) {
        insert(scene, at, new_item(draft));
    } else if (kind == 1) {
        take_out(scene, at);
    } else if (kind == 2 && other->count < MOST_ITEMS) {
        Item item = take_out(scene, at);
        insert(other, below(draft, other->count + 1), item);
    } else if (kind == 3) {
        scene->items[at].wording++;
    } else if (kind == 4) {
        scene->name = ++draft->ids;
    } else if (scene->items[at].choice_count) {
        edit_choices(draft, &scene->items[at]);
    }
}

// The scene that has this line, from 1; 0 if it is gone.
static int scene_of(const Draft *draft, const char *id) {
    for (int at = 0; at < SCENES; at++) {
        for (int index = 0; index < draft->scenes[at].count; index++) {
            char own[16];
            (void)snprintf(own, sizeof own, "i%d", draft->scenes[at].items[index].id);
            if (strcmp(own, id) == 0) {
                return at + 1;
            }
        }
    }
    return 0;
}

typedef struct Witness {
    Buffer chosen; // " id id ... "
    int doors;
} Witness;

static void witness_output(Game *game, const wilco_output *output) {
    Witness *witness = game->context;
    if (output->kind == WILCO_DO_COMMAND) {
        witness->doors += (int)output->values[0].number;
    } else if (output->kind == WILCO_MENU_CLOSED && output->reason == WILCO_NORMAL) {
        buffer_printf(&witness->chosen, " %s ", output->id);
    }
    for (uint32_t at = 0; output->kind == WILCO_MENU_OPENED && at < output->count; at++) {
        Str id = str_format(support_arena(), " %s ", output->choices[at].id);
        assert_false(str_contains(buffer_str(&witness->chosen), id));
    }
}

static void play_on(Game *game, Draft *draft) {
    const Live *menu = game_live(game, WILCO_MENU_OPENED, 0);
    if (menu) {
        uint32_t index = (uint32_t)below(draft, (int)menu->count);
        assert_ok(wilco_choose(game->world, menu->handle, index, 0));
    } else if (game_live(game, WILCO_LINE_STARTED, 0)) {
        game_finish_line(game);
    } else {
        game_raise(game, "Go", "Pat");
    }
    game_poll(game);
    const Witness *witness = game->context;
    bool talking = game_count(game, WILCO_TALK_STARTED) > 0;
    assert_int_equal(witness->doors, talking);
    assert_int_equal(game_number(game, "inside") != 0, talking);
}

// Returns whether a line was playing and survived.
static bool patch(Game *game, Draft *draft) {
    for (int at = 0; at < SCENES; at++) {
        draft->scenes[at].former_name = draft->scenes[at].name;
    }
    for (int left = 1 + below(draft, 8); left > 0; left--) {
        edit(draft);
    }
    const Live *line = game_live(game, WILCO_LINE_STARTED, 0);
    Live playing = line ? *line : (Live){0};
    int lost = game->problems[WILCO_PROBLEM_LOST];
    Built built = build(draft);
    assert_ok(wilco_reload(game->world, built.pack, &built.languages));
    game_poll(game);
    int scene = scene_of(draft, playing.id);
    if (scene) {
        assert_int_equal(game_count(game, WILCO_LINE_STARTED), 1);
        assert_string_equal(game_live(game, WILCO_LINE_STARTED, 0)->id, playing.id);
        assert_int_equal(game_number(game, "inside"), scene);
    } else if (playing.handle) {
        assert_true(game->problems[WILCO_PROBLEM_LOST] > lost);
    }
    return scene != 0;
}

static void a_talk_goes_on_from_its_own_line_whatever_the_edit(void **state) {
    int survivals = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        Draft draft = {.seed = seed};
        for (int at = 0; at < SCENES; at++) {
            draft.scenes[at].name = draft.scenes[at].former_name = ++draft.ids;
            for (int index = 0; index < 6; index++) {
                insert(&draft.scenes[at], index, new_item(&draft));
            }
        }
        Built built = build(&draft);
        Game *game = game_create(&built, (wilco_options){.pace = WILCO_PACE_UNTIMED});
        Witness witness = {.chosen.arena = support_arena()};
        game->observe = witness_output;
        game->context = &witness;
        for (int round = 0; round < 10; round++) {
            for (int left = 1 + below(&draft, 5); left > 0; left--) {
                play_on(game, &draft);
            }
            survivals += patch(game, &draft);
        }
        support_clean_up(state);
    }
    assert_true(survivals > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_talk_goes_on_from_its_own_line_whatever_the_edit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
