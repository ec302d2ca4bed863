// The commands that do what a game would: raise events, choose, finish lines, come and go.
#include "player/internal.h"

// The oldest item of a list that is this entity's, or anyone's for 0.
static const PlayerPending *oldest(const Player *self, PlayerList list, wilco_entity entity) {
    const PlayerPendingList *pending = &self->pending[list];
    for (size_t i = 0; i < pending->count; i++) {
        if (!entity || pending->items[i].entity == entity) {
            return &pending->items[i];
        }
    }
    return NULL;
}

static bool read_only_entity(Player *self, wilco_entity *entity) {
    return player_read_entity(self, entity) && player_read_end(self);
}

bool player_do_raise(Player *self) {
    const char *typed = self->at;
    wilco_event event;
    if (!player_read_event(self, &event)) {
        return false;
    }
    self->unstarted = false;
    player_remember_raise(self, typed);
    return player_check(self, wilco_raise(self->world, &event));
}

bool player_do_choose(Player *self) {
    uint64_t number = 0;
    wilco_entity who = 0;
    if (!player_read_count(self, &number) ||
        (player_accept(self, "as") && !player_read_entity(self, &who)) || !player_read_end(self)) {
        return false;
    }
    const PlayerPending *menu = oldest(self, PLAYER_MENUS, who);
    if (!menu) {
        return who ? player_fail(self, "no menu is open for %s",
                                 player_entity_name(self->world, who))
                   : player_fail(self, "no menu is open");
    }
    if (number < 1 || number > menu->choice_count) {
        return player_fail(self, "choose a number from 1 to %u", (unsigned)menu->choice_count);
    }
    return player_check(self, wilco_choose(self->world, menu->handle, (uint32_t)number - 1, who));
}

bool player_do_step(Player *self) {
    bool on = false;
    if (!player_read_switch(self, &on)) {
        return false;
    }
    self->options.step = on;
    return true;
}

// Reads nothing for the oldest line, `X` for X's, or `X 2` when Narrator has several at once.
static bool read_line(Player *self, wilco_line *line) {
    wilco_entity who = 0;
    uint64_t place = 1;
    if ((!player_at_end(self) && !player_read_entity(self, &who)) ||
        (player_at_number(self) && !player_read_count(self, &place)) || !player_read_end(self)) {
        return false;
    }
    const PlayerPendingList *lines = &self->pending[PLAYER_LINES];
    for (size_t i = 0; i < lines->count; i++) {
        if ((!who || lines->items[i].entity == who) && --place == 0) {
            *line = lines->items[i].handle;
            return true;
        }
    }
    return player_fail(self, "%s is %sspeaking%s",
                       who ? player_entity_name(self->world, who) : "nobody", who ? "not " : "",
                       self->options.step ? "" : "; `step on` keeps lines playing");
}

bool player_do_next(Player *self) {
    wilco_line line = 0;
    return read_line(self, &line) && player_check(self, wilco_finish(self->world, line));
}

bool player_do_cue(Player *self) {
    const char *name = player_read_word(self);
    const PlayerPendingList *lines = &self->pending[PLAYER_LINES];
    if (!name) {
        return false;
    }
    if (!player_at_end(self) || lines->count == 0) {
        wilco_line line = 0;
        return read_line(self, &line) && player_check(self, wilco_cue(self->world, line, name));
    }
    // One line's cue may cut another, whose handle is then harmlessly stale.
    size_t count = lines->count;
    wilco_line *playing = player_scratch(self, count * sizeof *playing);
    for (size_t i = 0; i < count; i++) {
        playing[i] = lines->items[i].handle;
    }
    for (size_t i = 0; i < count; i++) {
        wilco_result result = wilco_cue(self->world, playing[i], name);
        if (result != WILCO_STALE && !player_check(self, result)) {
            return false;
        }
        player_drain(self);
    }
    return true;
}

// A game would size its pools for its crowd; a transcript just gets what it asks for.
static wilco_result make_room(Player *self) {
    uint32_t entities = 0;
    for (wilco_entity at = 0; (at = wilco_next_entity(self->world, at)) != 0;) {
        entities++;
    }
    self->capacity.entities = 2 * entities + 16;
    self->capacity.talks = 4 * self->capacity.entities;
    self->capacity.events = 4 * self->capacity.entities;
    return wilco_reserve(self->world, &self->capacity);
}

bool player_do_arrive(Player *self) {
    const char *name = player_read_word(self);
    wilco_name kind = 0;
    if (!name || (player_accept(self, "as") && !player_read_name(self, WILCO_KIND, &kind)) ||
        !player_read_end(self)) {
        return false;
    }
    if (!kind && !wilco_find_entity(self->world, name)) {
        return player_unknown(self, PLAYER_SORT_ENTITY, "character or thing", name);
    }
    wilco_result result = wilco_arrive(self->world, name, kind, NULL);
    if (result == WILCO_FULL && make_room(self) == WILCO_OK) {
        result = wilco_arrive(self->world, name, kind, NULL);
    }
    return player_check(self, result);
}

bool player_do_leave(Player *self) {
    wilco_entity who = 0;
    return read_only_entity(self, &who) && player_check(self, wilco_leave(self->world, who));
}

bool player_do_forget(Player *self) {
    wilco_entity who = 0;
    return read_only_entity(self, &who) && player_check(self, wilco_forget(self->world, who));
}

// A suspended talk is nobody's, so it goes by its place among all talks.
static bool interrupt_by_number(Player *self) {
    uint64_t place = 0;
    if (!player_read_count(self, &place) || !player_read_end(self)) {
        return false;
    }
    wilco_talk talk = player_find_talk(self, place);
    return talk ? player_check(self, wilco_interrupt(self->world, talk))
                : player_fail(self, "there are not that many talks");
}

bool player_do_interrupt(Player *self) {
    wilco_entity who = 0;
    if (player_at_number(self)) {
        return interrupt_by_number(self);
    }
    if (!read_only_entity(self, &who)) {
        return false;
    }
    // Narrator is in no talk, but may be speaking in one.
    const PlayerPending *line = oldest(self, PLAYER_LINES, who);
    const wilco_info *info = wilco_describe_entity(self->world, who);
    wilco_talk talk = info->talk || !line ? info->talk : line->talk;
    if (!talk) {
        return player_fail(self, "%s is not in a talk", info->name);
    }
    return player_check(self, wilco_interrupt(self->world, talk));
}

static bool report(Player *self, wilco_result (*tell)(wilco_world *, wilco_action)) {
    wilco_entity who = 0;
    if (!read_only_entity(self, &who)) {
        return false;
    }
    const PlayerPending *pending = oldest(self, PLAYER_ACTIONS, who);
    if (!pending) {
        return player_fail(self, "%s has no action under way",
                           player_entity_name(self->world, who));
    }
    wilco_action action = pending->handle;
    player_forget(self, PLAYER_ACTIONS, action);
    return player_check(self, tell(self->world, action));
}

bool player_do_done(Player *self) {
    return report(self, wilco_action_done);
}

bool player_do_fail(Player *self) {
    return report(self, wilco_action_failed);
}
