// A player's life: making its world, running one command, and letting lines play out afterwards.
#include <stdlib.h>
#include <string.h>

#include "player/internal.h"

enum { OUTPUT_BYTES = 1 << 18 }; // Ample, since rows of a trace are dropped when there is no room.

const char *player_new_world(Player *self, wilco_world **world) {
    wilco_options options = {
        .size = sizeof options,
        .pace = self->pace,
        .reading_speed = self->reading_speed,
        .seed = self->options.seed,
        .capacity = self->capacity,
        .languages = self->languages,
        .query = player_answer_query,
        .query_context = self,
    };
    wilco_result result = wilco_create(self->options.pack, &options, world);
    if (result != WILCO_OK) {
        return wilco_result_text(result);
    }
    if (self->options.world_made) {
        self->options.world_made(self->options.listener_context, *world);
    }
    return NULL;
}

Player *player_create(const PlayerOptions *options, const char **error) {
    Player *self = player_resize(NULL, 1, sizeof *self);
    *self = (Player){.options = *options, .first_pack = options->pack};
    self->pace = options->paced ? WILCO_PACE_GAME : WILCO_PACE_UNTIMED;
    self->capacity.output_bytes = OUTPUT_BYTES;
    self->language = options->language ? player_copy_string(options->language) : NULL;
    const PlayerHost *host = &options->host;
    *error = NULL;
    if (host->languages) {
        *error = host->languages(host->context, options->pack, self->language, &self->languages);
    }
    if (!*error) {
        *error = player_new_world(self, &self->world);
    }
    if (*error) {
        player_destroy(self);
        return NULL;
    }
    return self;
}

static void free_slots(PlayerSlots *slots) {
    for (size_t i = 0; i < slots->count; i++) {
        free(slots->items[i].name);
        free(slots->items[i].bytes);
    }
    free(slots->items);
}

void player_destroy(Player *self) {
    if (!self) {
        return;
    }
    if (self->world) {
        wilco_destroy(self->world);
    }
    if (self->options.pack != self->first_pack && self->options.host.retire) {
        self->options.host.retire(self->options.host.context, self->options.pack);
    }
    player_forget_all(self);
    player_free_moves(self);
    player_free_scratch(self);
    free_slots(&self->saves);
    free_slots(&self->answers);
    free(self->scratch);
    free(self->language);
    free(self->voice);
    free(self->last_raise.name);
    free(self->last_raise.bytes);
    free(self->transcript.bytes);
    free(self);
}

PlayerSlot *player_find_slot(const PlayerSlots *slots, const char *name) {
    for (size_t i = 0; i < slots->count; i++) {
        if (strcmp(slots->items[i].name, name) == 0) {
            return &slots->items[i];
        }
    }
    return NULL;
}

PlayerSlot *player_store(PlayerSlots *slots, const char *name, const void *bytes, size_t size) {
    PlayerSlot *slot = player_find_slot(slots, name);
    if (!slot) {
        slots->items = player_resize(slots->items, slots->count + 1, sizeof *slot);
        slot = &slots->items[slots->count++];
        *slot = (PlayerSlot){.name = player_copy_string(name)};
    }
    free(slot->bytes);
    slot->bytes = player_copy(bytes, size);
    slot->size = size;
    return slot;
}

// ---- Speaking ----

void player_emit(Player *self, PlayerEntry entry) {
    if (entry.kind != PLAYER_SILENT) {
        player_text_add(&self->transcript, "%s\n", entry.text);
    }
    self->problems += entry.kind == PLAYER_PROBLEM;
    if (self->options.listener) {
        self->options.listener(self->options.listener_context, &entry);
    }
}

static PLAYER_PRINTF(3, 0) void say(Player *self, PlayerEntryKind kind, const char *format,
                                    va_list arguments) {
    PlayerText message = {0};
    player_text_add_list(&message, format, arguments);
    PlayerText line = {0};
    player_text_add(&line, "%c ", kind == PLAYER_PROBLEM ? '?' : kind == PLAYER_VALUE ? '=' : '|');
    player_text_add_prose(&line, message.bytes);
    player_emit(self, (PlayerEntry){.kind = kind, .text = line.bytes});
    free(line.bytes);
    free(message.bytes);
}

void player_say(Player *self, PlayerEntryKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(self, kind, format, arguments);
    va_end(arguments);
}

bool player_fail(Player *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(self, PLAYER_PROBLEM, format, arguments);
    va_end(arguments);
    return false;
}

bool player_check(Player *self, wilco_result result) {
    if (result == WILCO_OK) {
        return true;
    }
    const char *detail = wilco_error(self->world);
    return player_fail(self, "%s", detail && *detail ? detail : wilco_result_text(result));
}

// ---- Running ----

static void take_outputs(Player *self) {
    player_drain(self);
    if (self->options.round_trip) {
        player_round_trip(self);
    }
}

void player_catch_up(Player *self) {
    const PlayerPendingList *lines = &self->pending[PLAYER_LINES];
    if (self->unstarted) {
        return;
    }
    take_outputs(self);
    while (!self->options.step && lines->count > 0) {
        if (self->lines_started >= PLAYER_MAX_LINES) {
            self->options.step = true;
            player_fail(self, "%d lines have played without a pause, so `step` is now on",
                        PLAYER_MAX_LINES);
            return;
        }
        wilco_line oldest = lines->items[0].handle;
        if (!player_check(self, wilco_finish(self->world, oldest))) {
            player_forget(self, PLAYER_LINES, oldest);
        }
        take_outputs(self);
    }
}

static void begin(Player *self) {
    player_free_scratch(self);
    player_text_clear(&self->transcript);
    self->lines_started = 0;
    self->problems = 0;
}

const char *player_settle(Player *self) {
    begin(self);
    player_catch_up(self);
    return self->transcript.bytes;
}

// The runtime starts a story at the first poll.
const char *player_start(Player *self) {
    return player_settle(self);
}

const char *player_run(Player *self, const char *command) {
    // The command may be one of our own strings, such as a move's.
    char *copy = player_copy_string(command);
    begin(self);
    self->at = copy;
    if (strlen(copy) > PLAYER_MAX_COMMAND) {
        player_fail(self, "a command can be at most %d bytes long", PLAYER_MAX_COMMAND);
    } else if (!player_at_end(self)) {
        player_dispatch(self);
    }
    player_catch_up(self);
    self->at = NULL;
    free(copy);
    return self->transcript.bytes;
}

uint32_t player_problem_count(const Player *self) {
    return self->problems;
}

wilco_world *player_world(const Player *self) {
    return self->world;
}

bool player_is_stepping(const Player *self) {
    return self->options.step;
}

const PlayerPending *player_pendings(const Player *self, PlayerList list, size_t *count) {
    *count = self->pending[list].count;
    return self->pending[list].items;
}
