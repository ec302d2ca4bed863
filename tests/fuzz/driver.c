// Plays any story a little, through every part of the runtime's interface.
#include <string.h>

#include "fuzz.h"

enum { ROUNDS = 10, MOST_EVENTS = 6, MOST_OUTPUTS = 300 };

typedef struct Driver {
    wilco_world *world;
    const wilco_language *language;
    wilco_output line, menu, action;
    size_t bytes;
    bool ran_away;
} Driver;

// Reads all that an output points to, so that a sanitizer sees any bad pointer.
static size_t output_bytes(const wilco_output *output) {
    size_t bytes = strlen(output->id) + strlen(output->label) + strlen(output->text) +
                   strlen(output->tags) + strlen(output->direction) + strlen(output->asset) +
                   strlen(output->file);
    for (uint32_t at = 0; at < output->count; at++) {
        if (output->choices) {
            bytes += strlen(output->choices[at].text) + strlen(output->choices[at].id);
        } else if (output->values) {
            bytes += strlen(output->values[at].text) + strlen(output->values[at].name);
        } else {
            bytes += output->participants[at] != 0;
        }
    }
    return bytes;
}

static void drain(Driver *driver) {
    const wilco_output *output;
    for (int left = MOST_OUTPUTS; left > 0 && (output = wilco_poll(driver->world)); left--) {
        driver->bytes += output_bytes(output);
        if (output->kind == WILCO_LINE_STARTED) {
            wilco_placeholder values[4];
            uint32_t count;
            char text[40];
            size_t length;
            driver->line = *output;
            if (!wilco_placeholders(driver->world, output->talk, driver->language, output->id,
                                    values, 4, &count)) {
                wilco_render(driver->language, output->id, values, count < 4 ? count : 4, text,
                             sizeof text, &length);
            }
        } else if (output->kind == WILCO_MENU_OPENED) {
            driver->menu = *output;
        } else if (output->kind == WILCO_ACTION_STARTED) {
            driver->action = *output;
        } else if (output->kind == WILCO_PROBLEM && output->reason == WILCO_PROBLEM_RUNAWAY) {
            driver->ran_away = true;
        }
    }
}

// The nth name of a sort, counting round; 0 if there is none.
static wilco_name name_at(const wilco_world *world, int32_t sort, uint32_t index) {
    wilco_name found[MOST_EVENTS];
    uint32_t count = 0;
    for (wilco_name name = 1; name <= wilco_name_count(world) && count < MOST_EVENTS; name++) {
        const wilco_info *info = wilco_describe(world, name);
        if (info && info->sort == sort) {
            found[count++] = name;
        }
    }
    return count ? found[index % count] : 0;
}

static void play_round(Driver *driver, uint32_t round, wilco_entity someone) {
    wilco_world *world = driver->world;
    wilco_event event = {.name = name_at(world, WILCO_EVENT, round), .sender = someone};
    wilco_note notes[8];
    uint32_t count;
    const char *caption;
    wilco_why(world, &event, notes, 8, &count);
    wilco_explain(world, someone, notes, 8, &count);
    wilco_peek(world, &event, &caption);
    wilco_cue(world, driver->line.line, "cue");
    wilco_finish(world, driver->line.line);
    wilco_choose(world, driver->menu.menu, round % 2, 0);
    (round % 4 ? wilco_action_done : wilco_action_failed)(world, driver->action.action);
    wilco_raise(world, &event);
    drain(driver);
    if (round % 3 == 2 && !driver->ran_away) {
        wilco_leave(world, driver->line.entity);
        wilco_update(world, 3 * WILCO_SECOND);
        const wilco_info *info = wilco_describe_entity(world, driver->line.entity);
        wilco_arrive(world, info ? info->name : "", 0, NULL);
        drain(driver);
    }
}

void fuzz_play(Arena *arena, const wilco_pack *pack, const wilco_language *language, Str save,
               bool *loaded) {
    wilco_options options = {.size = sizeof options,
                             .capacity = {.entities = 4, .talks = 24, .events = 32},
                             .languages.text = language};
    Driver driver = {.language = language};
    if (wilco_create(pack, &options, &driver.world) != WILCO_OK) {
        return;
    }
    wilco_world *world = driver.world;
    if (!loaded || (*loaded = wilco_load(world, save.data, save.length) == WILCO_OK)) {
        wilco_entity member = 0;
        wilco_entity someone = 0;
        wilco_watch(world, name_at(world, WILCO_FACT, 0), 1);
        wilco_arrive(world, "Extra", name_at(world, WILCO_KIND, 0), &member);
        drain(&driver);
        for (uint32_t round = 0; round < ROUNDS && !driver.ran_away; round++) {
            someone = wilco_next_entity(world, someone);
            wilco_trace(world, round == 1);
            play_round(&driver, round, someone);
        }
        wilco_forget(world, member);
        wilco_interrupt(world, driver.line.talk);
        size_t size;
        wilco_save(world, NULL, 0, &size);
        char *bytes = ARENA_ARRAY(arena, char, size + 1);
        if (!driver.ran_away && wilco_save(world, bytes, size, &size) == WILCO_OK) {
            wilco_load(world, bytes, size);
        }
        drain(&driver);
    }
    wilco_destroy(world);
}
