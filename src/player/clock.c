// Time in a transcript: `wait`, and standing in for the game by finishing actions as it passes.
#include "player/internal.h"

// Every action takes as long as any other, so the one that is due first is the eldest.
static const PlayerPending *eldest_action(const Player *self) {
    const PlayerPendingList *actions = &self->pending[PLAYER_ACTIONS];
    return self->action_time > 0 && actions->count > 0 ? &actions->items[0] : NULL;
}

wilco_time player_next_timer(const Player *self) {
    wilco_time next = wilco_next_timer(self->world);
    const PlayerPending *action = eldest_action(self);
    if (action) {
        wilco_time left = action->age < self->action_time ? self->action_time - action->age : 0;
        next = next < 0 || left < next ? left : next;
    }
    return next;
}

static bool pass_time(Player *self, wilco_time elapsed) {
    self->unstarted = false;
    if (!player_check(self, wilco_update(self->world, elapsed))) {
        return false;
    }
    for (int list = 0; list < PLAYER_LIST_COUNT; list++) {
        for (size_t i = 0; i < self->pending[list].count; i++) {
            self->pending[list].items[i].age += elapsed;
        }
    }
    player_catch_up(self);
    const PlayerPending *due = NULL;
    while ((due = eldest_action(self)) != NULL && due->age >= self->action_time) {
        wilco_action action = due->handle;
        player_forget(self, PLAYER_ACTIONS, action);
        player_check(self, wilco_action_done(self->world, action));
        player_catch_up(self);
    }
    return true;
}

bool player_do_wait(Player *self) {
    wilco_time left = 0;
    if (!player_read_time(self, &left)) {
        return false;
    }
    for (int instant = 0; instant < PLAYER_MAX_INSTANTS; instant++) {
        wilco_time next = player_next_timer(self);
        wilco_time elapsed = next >= 0 && next < left ? next : left;
        if (!pass_time(self, elapsed)) {
            return false;
        }
        left -= elapsed;
        if (left == 0 && player_next_timer(self) != 0) {
            return true;
        }
    }
    return player_fail(self, "timers fired %d times, so this wait ends early", PLAYER_MAX_INSTANTS);
}

// Unlike `wait`, this samples queries and clocks only once, as one frame of a game does.
bool player_do_update(Player *self) {
    wilco_time elapsed = 0;
    return player_read_time(self, &elapsed) && pass_time(self, elapsed);
}

bool player_do_actions(Player *self) {
    wilco_time time = 0;
    if (player_accept(self, "off")) {
        if (!player_read_end(self)) {
            return false;
        }
    } else if (!player_read_time(self, &time)) {
        return false;
    } else if (time == 0) {
        return player_fail(self, "an action must take some time; try `actions 1s`");
    }
    self->action_time = time;
    return true;
}
