// Turns the runtime's outputs into transcript lines, and keeps track of what is still going on.
#include <stdlib.h>
#include <string.h>

#include "player/internal.h"

static void free_pending(PlayerPending *pending) {
    free(pending->name);
    free(pending->id);
    free(pending->text);
    free(pending->enabled);
}

void player_forget(Player *self, PlayerList list, uint64_t handle) {
    PlayerPendingList *pending = &self->pending[list];
    for (size_t i = 0; i < pending->count; i++) {
        if (pending->items[i].handle == handle) {
            free_pending(&pending->items[i]);
            pending->count--;
            memmove(&pending->items[i], &pending->items[i + 1],
                    (pending->count - i) * sizeof(PlayerPending));
            return;
        }
    }
}

void player_forget_all(Player *self) {
    for (int list = 0; list < PLAYER_LIST_COUNT; list++) {
        for (size_t i = 0; i < self->pending[list].count; i++) {
            free_pending(&self->pending[list].items[i]);
        }
        free(self->pending[list].items);
        self->pending[list] = (PlayerPendingList){0};
    }
    free(self->talks);
    self->talks = NULL;
    self->talk_count = 0;
}

void player_track_talk(Player *self, const wilco_output *output) {
    bool ends = output->kind == WILCO_TALK_ENDED;
    if (!ends && output->kind != WILCO_TALK_STARTED) {
        return;
    }
    size_t i = 0;
    while (i < self->talk_count && self->talks[i].handle != output->talk) {
        i++;
    }
    if (i == self->talk_count) {
        self->talks = player_resize(self->talks, ++self->talk_count, sizeof(PlayerTalk));
    }
    self->talks[i] = (PlayerTalk){output->talk, ends};
    if (ends && output->reason != WILCO_SUSPENDED) {
        self->talk_count--;
        memmove(&self->talks[i], &self->talks[i + 1], (self->talk_count - i) * sizeof(PlayerTalk));
    }
}

static bool is_alive(const Player *self, wilco_talk talk) {
    uint32_t count = 0;
    return wilco_placeholders(self->world, talk, self->languages.text, "", NULL, 0, &count) !=
           WILCO_STALE;
}

// From 1: running talks oldest first, then suspended ones newest first. 0 past the last.
wilco_talk player_find_talk(const Player *self, uint64_t place) {
    for (size_t i = 0; i < self->talk_count; i++) {
        if (!self->talks[i].suspended && --place == 0) {
            return self->talks[i].handle;
        }
    }
    for (size_t i = self->talk_count; i-- > 0;) {
        if (self->talks[i].suspended && is_alive(self, self->talks[i].handle) && --place == 0) {
            return self->talks[i].handle;
        }
    }
    return 0;
}

const char *player_pending_id(const wilco_output *output) {
    if (output->kind == WILCO_MENU_OPENED) {
        return output->count > 0 ? output->choices[0].id : "";
    }
    return output->kind == WILCO_ACTION_STARTED ? output->label : output->id;
}

static PlayerPending *remember(Player *self, PlayerList list, uint64_t handle,
                               const wilco_output *output, const char *text) {
    PlayerPendingList *pending = &self->pending[list];
    pending->items = player_resize(pending->items, pending->count + 1, sizeof(PlayerPending));
    pending->items[pending->count] = (PlayerPending){
        .handle = handle,
        .talk = output->talk,
        .entity = output->entity,
        .duration = output->duration,
        .name = player_copy_string(player_entity_name(self->world, output->entity)),
        .id = player_copy_string(player_pending_id(output)),
        .text = player_copy_string(text),
    };
    return &pending->items[pending->count++];
}

// The entity may have been forgotten by now, so its name comes from when the action started.
static const char *actor_name(const Player *self, const wilco_output *output) {
    const PlayerPendingList *actions = &self->pending[PLAYER_ACTIONS];
    for (size_t i = 0; i < actions->count; i++) {
        if (actions->items[i].handle == output->action) {
            return actions->items[i].name;
        }
    }
    return player_entity_name(self->world, output->entity);
}

static void show_menu(Player *self, const wilco_output *output, PlayerText *line) {
    PlayerText all = {0};
    player_text_clear(&all);
    bool *enabled = player_resize(NULL, output->count, sizeof(bool));
    for (uint32_t i = 0; i < output->count; i++) {
        enabled[i] = output->choices[i].enabled != 0;
        player_text_clear(line);
        player_text_add(line, "  %u. ", (unsigned)i + 1);
        player_text_add_prose(line, output->choices[i].text);
        player_text_add(line, "%s", enabled[i] ? "" : " (disabled)");
        player_text_add(&all, "%s\n", line->bytes);
        player_emit(self, (PlayerEntry){PLAYER_CHOICE, i, line->bytes, output});
    }
    PlayerPending *menu = remember(self, PLAYER_MENUS, output->menu, output, all.bytes);
    menu->choice_count = output->count;
    menu->enabled = enabled;
    free(all.bytes);
}

static PlayerEntryKind take_line(Player *self, const wilco_output *output, PlayerText *line) {
    if (output->kind == WILCO_LINE_STARTED) {
        player_text_add_prose(line, output->label);
        player_text_add(line, ": ");
        player_text_add_prose(line, output->text);
        remember(self, PLAYER_LINES, output->line, output, line->bytes);
        self->lines_started++;
        return PLAYER_LINE;
    }
    player_forget(self, PLAYER_LINES, output->line);
    if (output->reason == WILCO_NORMAL || output->reason == WILCO_REPLACED) {
        return PLAYER_SILENT;
    }
    player_text_add(line, "- ");
    player_text_add_prose(line, output->label);
    player_text_add(line, " is cut off");
    return PLAYER_CUT;
}

static PlayerEntryKind take_action(Player *self, const wilco_output *output, PlayerText *line) {
    bool starts = output->kind == WILCO_ACTION_STARTED;
    if (starts || output->reason != WILCO_REPLACED) {
        player_text_add(line, "@ ");
        player_text_add_prose(line, actor_name(self, output));
        player_text_add(line, " %s ", starts ? "starts" : "drops");
        player_text_add_call(line, output->label, output->values, output->count);
    }
    if (starts) {
        remember(self, PLAYER_ACTIONS, output->action, output, line->bytes);
    } else {
        player_forget(self, PLAYER_ACTIONS, output->action);
    }
    return line->length > 0 ? PLAYER_ACTION : PLAYER_SILENT;
}

static PlayerEntryKind take_problem(const wilco_output *output, PlayerText *line) {
    player_text_add(line, "? ");
    if (*output->file) {
        player_text_add_prose(line, output->file);
        player_text_add(line, ":%u: ", (unsigned)output->file_line);
    }
    player_text_add_prose(line, output->text);
    return PLAYER_PROBLEM;
}

// Notes what an output starts or ends, and writes its transcript line, if it has one.
static PlayerEntryKind take(Player *self, const wilco_output *output, PlayerText *line) {
    switch (output->kind) {
    case WILCO_LINE_STARTED:
    case WILCO_LINE_ENDED:
        return take_line(self, output, line);
    case WILCO_MENU_CLOSED:
        player_forget(self, PLAYER_MENUS, output->menu);
        if (output->reason == WILCO_NORMAL || output->reason == WILCO_REPLACED) {
            return PLAYER_SILENT;
        }
        player_text_add(line, "- menu withdrawn");
        return PLAYER_CUT;
    case WILCO_DO_COMMAND:
        player_text_add(line, "! ");
        player_text_add_call(line, output->label, output->values, output->count);
        return PLAYER_COMMAND;
    case WILCO_ACTION_STARTED:
    case WILCO_ACTION_DROPPED:
        return take_action(self, output, line);
    case WILCO_PROBLEM:
        return take_problem(output, line);
    default:
        return PLAYER_SILENT;
    }
}

void player_drain(Player *self) {
    PlayerText line = {0};
    for (const wilco_output *output; (output = wilco_poll(self->world)) != NULL;) {
        player_text_clear(&line);
        player_track_talk(self, output);
        if (output->kind == WILCO_MENU_OPENED) {
            show_menu(self, output, &line);
            continue;
        }
        PlayerEntryKind kind = take(self, output, &line);
        player_emit(self, (PlayerEntry){.kind = kind, .text = line.bytes, .output = output});
        if (self->tracing) {
            player_show_trace(self, output);
        }
    }
    free(line.bytes);
}
