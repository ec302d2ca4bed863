// Finds the events that would be answered now, for someone who does not know the story.
#include <stdlib.h>
#include <string.h>

#include "player/internal.h"

enum {
    MOST_MOVES = 200,
    SMALL_CAST = 24, // Up to this many entities, every sender is tried with every target.
};

// Those who could send or be sent an event: the hero first, then nobody, then the others.
typedef struct Company {
    wilco_entity *members;
    size_t count;
} Company;

wilco_entity player_hero(const Player *self) {
    const uint32_t wanted = WILCO_IS_PRESENT | WILCO_IS_PLAYER;
    wilco_entity at = wilco_next_entity(self->world, 0);
    while (at && (wilco_describe_entity(self->world, at)->flags & wanted) != wanted) {
        at = wilco_next_entity(self->world, at);
    }
    return at;
}

static Company gather(const wilco_world *world, wilco_entity hero) {
    Company cast = {.members = player_resize(NULL, 2, sizeof(wilco_entity)), .count = 2};
    for (wilco_entity at = 0; (at = wilco_next_entity(world, at)) != 0;) {
        const wilco_info *info = wilco_describe_entity(world, at);
        if (at != hero && (info->flags & WILCO_IS_PRESENT) && strcmp(info->name, "Narrator") != 0) {
            cast.members = player_resize(cast.members, cast.count + 1, sizeof at);
            cast.members[cast.count++] = at;
        }
    }
    cast.members[0] = hero;
    cast.members[1] = 0;
    return cast;
}

// The id of the rule that would win, or else of anything that would take notice; or NULL.
static const char *who_answers(const wilco_world *world, const wilco_event *event,
                               bool only_rules) {
    uint32_t count = 0;
    wilco_note *notes = player_why_notes(world, event, &count);
    const char *id = NULL;
    for (uint32_t i = 0; i < count && !id; i++) {
        int32_t kind = notes[i].kind;
        bool notices = kind == WILCO_RAN_ALSO || kind >= WILCO_IN_GOAL;
        if (kind == WILCO_WON || (notices && !only_rules)) {
            id = notes[i].id;
        }
    }
    free(notes);
    return id;
}

static void add_move(Player *self, const wilco_event *event, const char *rule) {
    PlayerText command = {0};
    player_text_add(&command, "raise ");
    player_text_add_event(&command, self->world, event);
    const char *caption = NULL;
    (void)wilco_peek(self->world, event, &caption);
    PlayerText shown = {0};
    player_text_clear(&shown);
    player_text_add_prose(&shown, caption ? caption : "");
    self->moves = player_resize(self->moves, self->move_count + 1, sizeof(PlayerMove));
    self->moves[self->move_count++] =
        (PlayerMove){command.bytes, shown.bytes, player_copy_string(rule)};
}

static bool is_listed(const Player *self, size_t from, size_t to, const char *rule) {
    for (size_t i = from; i < to; i++) {
        if (strcmp(self->moves[i].rule, rule) == 0) {
            return true;
        }
    }
    return false;
}

// The hero's event is listed for each target that makes a difference to it. Other senders are
// listed only for the sake of a rule that would otherwise be missed.
static void try_event(Player *self, const Company *cast, wilco_name name) {
    size_t first = self->move_count;
    size_t untargeted = first;
    for (size_t s = 0; s < cast->count; s++) {
        for (size_t turn = 0; turn < cast->count && self->move_count < MOST_MOVES; turn++) {
            size_t t = turn < 2 ? 1 - turn : turn;
            wilco_event event = {name, 0, cast->members[s], cast->members[t], NULL};
            if (s > 0 && t > 1 && cast->count > SMALL_CAST) {
                break;
            }
            bool to_self = event.sender && event.sender == event.target;
            bool only_rules = s > 0 && self->move_count > first;
            const char *rule = to_self ? NULL : who_answers(self->world, &event, only_rules);
            if (rule && !is_listed(self, first, s == 0 ? untargeted : self->move_count, rule)) {
                add_move(self, &event, rule);
                untargeted = event.target ? untargeted : self->move_count;
            }
        }
    }
}

// The values worth trying for an argument, in turn from 0. False past the last.
static bool guess_value(const Company *cast, int32_t type, size_t turn, wilco_value *value) {
    static const double numbers[] = {1, 2, 3, 10, 100, 1000, -1};
    *value = (wilco_value){.type = type, .number = 1};
    if (type == WILCO_NUMBER && turn < sizeof numbers / sizeof *numbers) {
        value->number = numbers[turn];
        return true;
    }
    if (type == WILCO_ENTITY && turn < cast->count && turn < SMALL_CAST) {
        value->entity = cast->members[turn];
        return true;
    }
    return type == WILCO_BOOL && turn == 0;
}

// Tries the hero's event with one argument given, for the sake of rules that test it.
static void try_argument(Player *self, const Company *cast, size_t first, wilco_event event,
                         wilco_value *value) {
    int32_t type = wilco_describe_part(self->world, event.name, event.argument_count - 1)->type;
    for (size_t turn = 0; guess_value(cast, type, turn, value); turn++) {
        for (size_t t = 1; t < cast->count && t <= SMALL_CAST && self->move_count < MOST_MOVES;
             t++) {
            event.target = cast->members[t];
            const char *rule = who_answers(self->world, &event, true);
            if (rule && !is_listed(self, first, self->move_count, rule)) {
                value->name = player_entity_name(self->world, value->entity);
                add_move(self, &event, rule);
            }
        }
    }
    *value = (wilco_value){0};
}

static void try_with_arguments(Player *self, const Company *cast, wilco_name name, uint32_t count) {
    size_t first = self->move_count;
    try_event(self, cast, name);
    wilco_value *values = player_resize(NULL, count + 1, sizeof *values);
    for (uint32_t i = 0; i < count; i++) {
        try_argument(self, cast, first, (wilco_event){name, i + 1, cast->members[0], 0, values},
                     &values[i]);
    }
    free(values);
}

void player_free_moves(Player *self) {
    for (size_t i = 0; i < self->move_count; i++) {
        free(self->moves[i].command);
        free(self->moves[i].caption);
        free(self->moves[i].rule);
    }
    free(self->moves);
    self->moves = NULL;
    self->move_count = 0;
}

const PlayerMove *player_moves(Player *self, size_t *count) {
    player_free_moves(self);
    Company cast = gather(self->world, player_hero(self));
    for (wilco_name name = 1; name <= wilco_name_count(self->world); name++) {
        const wilco_info *info = wilco_describe(self->world, name);
        if (info && info->sort == WILCO_EVENT && (info->flags & WILCO_IS_GAME)) {
            try_with_arguments(self, &cast, name, info->part_count);
        }
    }
    free(cast.members);
    *count = self->move_count;
    return self->moves;
}

bool player_do_events(Player *self) {
    if (!player_read_end(self)) {
        return false;
    }
    size_t count = 0;
    const PlayerMove *moves = player_moves(self, &count);
    for (size_t i = 0; i < count; i++) {
        player_say(self, PLAYER_NOTE, "%s%s%s", moves[i].command, *moves[i].caption ? "  " : "",
                   moves[i].caption);
    }
    if (count == 0) {
        player_say(self, PLAYER_NOTE, "No event would be answered now.");
    }
    return true;
}
