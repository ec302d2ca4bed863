// A player's life: making its world, running one command, and letting lines play out afterwards.
#include <stdlib.h>
#include <string.h>

#include "player/internal.h"

const char *player_new_world(player *self, wilco_world **world) {
    wilco_options options = {
        .size = sizeof options,
        .pace = WILCO_PACE_UNTIMED,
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
    return NULL;
}

player *player_create(const player_options *options, const char **error) {
    player *self = player_resize(NULL, 1, sizeof *self);
    *self = (player){.options = *options, .first_pack = options->pack};
    self->language = options->language ? player_copy_string(options->language) : NULL;
    const player_host *host = &options->host;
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

static void free_slots(player_slots *slots) {
    for (size_t i = 0; i < slots->count; i++) {
        free(slots->items[i].name);
        free(slots->items[i].bytes);
    }
    free(slots->items);
}

void player_destroy(player *self) {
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
    free(self->last_why.bytes);
    free(self->transcript.bytes);
    free(self);
}

player_slot *player_find_slot(const player_slots *slots, const char *name) {
    for (size_t i = 0; i < slots->count; i++) {
        if (strcmp(slots->items[i].name, name) == 0) {
            return &slots->items[i];
        }
    }
    return NULL;
}

player_slot *player_store(player_slots *slots, const char *name, const void *bytes, size_t size) {
    player_slot *slot = player_find_slot(slots, name);
    if (!slot) {
        slots->items = player_resize(slots->items, slots->count + 1, sizeof *slot);
        slot = &slots->items[slots->count++];
        *slot = (player_slot){.name = player_copy_string(name)};
    }
    free(slot->bytes);
    slot->bytes = player_copy(bytes, size);
    slot->size = size;
    return slot;
}

// ---- Speaking ----

void player_emit(player *self, player_entry entry) {
    if (entry.kind != PLAYER_SILENT) {
        player_text_add(&self->transcript, "%s\n", entry.text);
    }
    self->problems += entry.kind == PLAYER_PROBLEM;
    if (self->options.listener) {
        self->options.listener(self->options.listener_context, &entry);
    }
}

static PLAYER_PRINTF(3, 0) void say(player *self, player_entry_kind kind, const char *format,
                                    va_list arguments) {
    player_text message = {0};
    player_text_add_list(&message, format, arguments);
    player_text line = {0};
    player_text_add(&line, "%c ", kind == PLAYER_PROBLEM ? '?' : kind == PLAYER_VALUE ? '=' : '|');
    player_text_add_prose(&line, message.bytes);
    player_emit(self, (player_entry){.kind = kind, .text = line.bytes});
    free(line.bytes);
    free(message.bytes);
}

void player_say(player *self, player_entry_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(self, kind, format, arguments);
    va_end(arguments);
}

bool player_fail(player *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(self, PLAYER_PROBLEM, format, arguments);
    va_end(arguments);
    return false;
}

bool player_check(player *self, wilco_result result) {
    if (result == WILCO_OK) {
        return true;
    }
    const char *detail = wilco_error(self->world);
    return player_fail(self, "%s", detail && *detail ? detail : wilco_result_text(result));
}

// ---- Running ----

static void take_outputs(player *self) {
    player_drain(self);
    if (self->options.round_trip) {
        player_round_trip(self);
    }
}

void player_catch_up(player *self) {
    const player_pending_list *lines = &self->pending[PLAYER_LINES];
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

static void begin(player *self) {
    player_free_scratch(self);
    player_text_clear(&self->transcript);
    self->lines_started = 0;
    self->problems = 0;
}

const char *player_settle(player *self) {
    begin(self);
    player_catch_up(self);
    return self->transcript.bytes;
}

// The runtime starts a story at the first poll.
const char *player_start(player *self) {
    return player_settle(self);
}

const char *player_run(player *self, const char *command) {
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

uint32_t player_problem_count(const player *self) {
    return self->problems;
}

wilco_world *player_world(const player *self) {
    return self->world;
}

bool player_is_stepping(const player *self) {
    return self->options.step;
}

const player_pending *player_pendings(const player *self, player_list list, size_t *count) {
    *count = self->pending[list].count;
    return self->pending[list].items;
}
