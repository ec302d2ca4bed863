// The commands that replace the world or its story: save, load, restart, reload and lang. Also the
// round trip, which shows that a save holds everything by never playing on without one.
#include <stdlib.h>
#include <string.h>

#include "player/internal.h"

void *player_take_save(Player *self, size_t *size) {
    *size = 0;
    (void)wilco_save(self->world, NULL, 0, size);
    void *save = player_resize(NULL, *size, 1);
    if (!player_check(self, wilco_save(self->world, save, *size, size))) {
        free(save);
        return NULL;
    }
    return save;
}

static bool host_agrees(Player *self, const char *error) {
    return !error || player_fail(self, "%s", error);
}

// Reads `NAME` or `file PATH`.
static const char *read_place(Player *self, bool *on_disk) {
    *on_disk = player_accept(self, "file");
    return player_read_rest(self);
}

bool player_do_save(Player *self) {
    const PlayerHost *host = &self->options.host;
    bool on_disk = false;
    const char *place = read_place(self, &on_disk);
    size_t size = 0;
    void *save = place ? player_take_save(self, &size) : NULL;
    if (!save) {
        return false;
    }
    const char *error = NULL;
    if (!on_disk) {
        player_store(&self->saves, place, save, size);
    } else if (host->write_file) {
        error = host->write_file(host->context, place, save, size);
    } else {
        error = "files cannot be written from here; use `save NAME`";
    }
    free(save);
    return host_agrees(self, error);
}

static bool load_hex(Player *self) {
    const char *hex = player_read_rest(self);
    if (!hex) {
        return false;
    }
    size_t size = strlen(hex) / 2;
    if (strspn(hex, "0123456789abcdef") != 2 * size || hex[2 * size]) {
        return player_fail(self, "after `load hex` come pairs of the digits 0-9 and a-f");
    }
    unsigned char *save = player_scratch(self, size);
    for (size_t i = 0; i < size; i++) {
        save[i] = (unsigned char)strtol((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    }
    return player_check(self, wilco_load(self->world, save, size));
}

bool player_do_load(Player *self) {
    const char *start = self->at;
    if (player_accept(self, "hex") && !player_at_end(self)) {
        return load_hex(self);
    }
    self->at = start;
    const PlayerHost *host = &self->options.host;
    bool on_disk = false;
    const char *place = read_place(self, &on_disk);
    if (!place) {
        return false;
    }
    const void *save = NULL;
    size_t size = 0;
    if (!on_disk) {
        const PlayerSlot *slot = player_find_slot(&self->saves, place);
        if (!slot) {
            return player_fail(self, "nothing has been saved as %s", place);
        }
        save = slot->bytes;
        size = slot->size;
    } else if (!host->read_file) {
        return player_fail(self, "files cannot be read from here; use `load NAME`");
    } else if (!host_agrees(self, host->read_file(host->context, place, &save, &size))) {
        return false;
    }
    return player_check(self, wilco_load(self->world, save, size));
}

static void replace_world(Player *self, wilco_world *world) {
    wilco_destroy(self->world);
    self->world = world;
    if (self->tracing) {
        player_check(self, wilco_trace(world, 1));
    }
}

bool player_do_restart(Player *self) {
    wilco_world *world = NULL;
    if (!player_read_end(self) || !host_agrees(self, player_new_world(self, &world))) {
        return false;
    }
    player_forget_all(self);
    replace_world(self, world);
    self->unstarted = false;
    return true;
}

static bool read_size(Player *self, uint32_t *size) {
    enum { LARGEST = 1 << 24 };
    uint64_t count = 0;
    if (!player_read_count(self, &count)) {
        return false;
    }
    *size = count <= LARGEST ? (uint32_t)count : 0;
    return count <= LARGEST || player_fail(self, "a size can be at most %d", LARGEST);
}

static bool read_room(Player *self, wilco_capacity *room) {
    return read_size(self, &room->entities) && read_size(self, &room->talks) &&
           read_size(self, &room->events) && read_size(self, &room->timers) &&
           read_size(self, &room->text_bytes);
}

bool player_do_room(Player *self) {
    wilco_capacity room = self->capacity;
    if (!read_room(self, &room) || !player_read_end(self) ||
        !player_check(self, wilco_reserve(self->world, &room))) {
        return false;
    }
    self->capacity = room;
    return true;
}

// Restarts as a game creates its world: at its own pace, and with time to set the scene.
bool player_do_begin(Player *self) {
    int32_t pace = WILCO_PACE_UNTIMED;
    if (player_accept(self, "timed")) {
        pace = WILCO_PACE_TIMED;
    } else if (player_accept(self, "game")) {
        pace = WILCO_PACE_GAME;
    } else if (!player_accept(self, "untimed")) {
        return player_usage(self);
    }
    uint32_t speed = 0;
    wilco_capacity room = {.output_bytes = self->capacity.output_bytes};
    if ((player_accept(self, "speed") && !read_size(self, &speed)) ||
        (player_accept(self, "room") && !read_room(self, &room)) || !player_read_end(self)) {
        return false;
    }
    self->pace = pace;
    self->reading_speed = speed;
    self->capacity = room;
    self->options.step = true;
    self->unstarted = player_do_restart(self);
    return self->unstarted;
}

bool player_do_start(Player *self) {
    self->unstarted = false;
    return player_read_end(self);
}

static bool find_languages(Player *self, const wilco_pack *pack, const char *code,
                           const char *voice, wilco_languages *languages) {
    const PlayerHost *host = &self->options.host;
    *languages = (wilco_languages){0};
    if (!host->languages) {
        return !code || player_fail(self, "the language cannot be changed from here");
    }
    wilco_languages spoken = {0};
    if ((voice && !host_agrees(self, host->languages(host->context, pack, voice, &spoken))) ||
        !host_agrees(self, host->languages(host->context, pack, code, languages))) {
        return false;
    }
    languages->voice = voice ? spoken.text : languages->voice;
    return true;
}

bool player_do_lang(Player *self) {
    const char *code = player_read_word(self);
    const char *voice = NULL;
    if (code && player_accept(self, "voice")) {
        voice = player_read_word(self);
        code = voice ? code : NULL;
    }
    wilco_languages languages;
    if (!code || !player_read_end(self) ||
        !find_languages(self, self->options.pack, code, voice, &languages) ||
        !player_check(self, wilco_set_languages(self->world, &languages))) {
        return false;
    }
    free(self->language);
    free(self->voice);
    self->language = player_copy_string(code);
    self->voice = voice ? player_copy_string(voice) : NULL;
    self->languages = languages;
    return true;
}

bool player_do_reload(Player *self) {
    const PlayerHost *host = &self->options.host;
    const char *path = player_at_end(self) ? NULL : player_read_rest(self);
    const wilco_pack *pack = NULL;
    if (!host->reload) {
        return player_fail(self, "the story cannot be reloaded from here");
    }
    if (!host_agrees(self, host->reload(host->context, path, &pack))) {
        return false;
    }
    wilco_languages languages;
    bool reloaded = find_languages(self, pack, self->language, self->voice, &languages) &&
                    player_check(self, wilco_reload(self->world, pack, &languages));
    const wilco_pack *unused = pack;
    if (reloaded) {
        unused = self->options.pack;
        self->options.pack = pack;
        self->languages = languages;
        player_drain(self);
    }
    if (unused != self->first_pack && unused != self->options.pack && host->retire) {
        host->retire(host->context, unused);
    }
    return reloaded;
}

// ---- The round trip ----

// Gives the new world's handles to the line, menu or action that it has sent again.
static void adopt(Player *self, PlayerList list, uint64_t handle, const wilco_output *output) {
    const char *name = player_entity_name(self->world, output->entity);
    const char *id = player_pending_id(output);
    for (size_t i = 0; i < self->pending[list].count; i++) {
        PlayerPending *pending = &self->pending[list].items[i];
        if (!pending->handle && strcmp(pending->name, name) == 0 && strcmp(pending->id, id) == 0 &&
            (list != PLAYER_MENUS || pending->choice_count == output->count)) {
            pending->handle = handle;
            pending->talk = output->talk;
            pending->entity = output->entity;
            return;
        }
    }
    player_fail(self, "a save and load brought %s (%s) from nowhere", id, name);
}

static void adopt_outputs(Player *self) {
    self->talk_count = 0;
    for (const wilco_output *output; (output = wilco_poll(self->world)) != NULL;) {
        player_track_talk(self, output);
        if (output->kind == WILCO_LINE_STARTED) {
            adopt(self, PLAYER_LINES, output->line, output);
        } else if (output->kind == WILCO_MENU_OPENED) {
            adopt(self, PLAYER_MENUS, output->menu, output);
        } else if (output->kind == WILCO_ACTION_STARTED) {
            adopt(self, PLAYER_ACTIONS, output->action, output);
        } else if (output->kind == WILCO_PROBLEM || output->kind == WILCO_DO_COMMAND) {
            player_fail(self, "a save and load set off: %s%s", output->label, output->text);
        }
    }
}

static void report_orphans(Player *self, PlayerList list) {
    const PlayerPendingList *pending = &self->pending[list];
    for (size_t i = 0; i < pending->count;) {
        if (pending->items[i].handle) {
            i++;
        } else {
            player_fail(self, "a save and load lost: %s", pending->items[i].text);
            player_forget(self, list, 0);
        }
    }
}

wilco_world *player_fresh_world_from(Player *self, const void *save, size_t size) {
    wilco_world *world = NULL;
    if (!host_agrees(self, player_new_world(self, &world))) {
        return NULL;
    }
    if (wilco_load(world, save, size) != WILCO_OK) {
        player_fail(self, "a save did not load: %s", wilco_error(world));
        wilco_destroy(world);
        return NULL;
    }
    return world;
}

void player_round_trip(Player *self) {
    size_t size = 0;
    void *save = player_take_save(self, &size);
    wilco_world *world = save ? player_fresh_world_from(self, save, size) : NULL;
    free(save);
    if (!world) {
        return;
    }
    replace_world(self, world);
    for (int list = 0; list < PLAYER_LIST_COUNT; list++) {
        for (size_t i = 0; i < self->pending[list].count; i++) {
            self->pending[list].items[i].handle = 0;
        }
    }
    adopt_outputs(self);
    for (int list = 0; list < PLAYER_LIST_COUNT; list++) {
        report_orphans(self, (PlayerList)list);
    }
}
