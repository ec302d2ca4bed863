// The commands that read and give values: facts, captions, answers to queries, and rolls.
#include <stdlib.h>
#include <string.h>

#include "player/internal.h"

static bool show_value(Player *self, const wilco_value *value) {
    PlayerText text = {0};
    player_text_add_value(&text, value);
    player_say(self, PLAYER_VALUE, "%s", text.bytes);
    free(text.bytes);
    return true;
}

bool player_do_peek(Player *self) {
    wilco_event event;
    const char *caption = NULL;
    if (!player_read_event(self, &event) ||
        !player_check(self, wilco_peek(self->world, &event, &caption))) {
        return false;
    }
    wilco_value value = {.type = caption && *caption ? WILCO_TEXT : WILCO_NOTHING, .text = caption};
    return show_value(self, &value);
}

bool player_do_get(Player *self) {
    const char *expression = player_read_rest(self);
    wilco_value value = {0};
    return expression && player_check(self, wilco_evaluate(self->world, expression, &value)) &&
           show_value(self, &value);
}

// "cans" and "day.greeted" are whole names; "Abel.health" is an entity and a name.
static bool read_fact(Player *self, wilco_name *fact, wilco_entity *entity) {
    const char *start = self->at;
    const char *word = player_read_word(self);
    if (!word) {
        return false;
    }
    *fact = wilco_find(self->world, WILCO_FACT, word);
    if (*fact) {
        return true;
    }
    const char *dot = strchr(word, '.');
    if (dot) {
        size_t length = (size_t)(dot - word);
        char *owner = memcpy(player_scratch(self, length + 1), word, length);
        *entity = wilco_find_entity(self->world, owner);
        self->at = strchr(start, '.');
    } else if (*self->at == '.') {
        *entity = wilco_find_entity(self->world, word);
    }
    if (!*entity) {
        return player_unknown(self, WILCO_FACT, "fact", word);
    }
    self->at++;
    return player_read_name(self, WILCO_ENTITY_FACT, fact);
}

static bool read_assigned(Player *self, wilco_name fact, wilco_value *value) {
    if (!player_accept(self, "=")) {
        return player_usage(self);
    }
    return player_read_value(self, fact, value) && player_read_end(self);
}

bool player_do_set(Player *self) {
    wilco_name fact = 0;
    wilco_entity entity = 0;
    wilco_value value = {0};
    return read_fact(self, &fact, &entity) && read_assigned(self, fact, &value) &&
           player_check(self, wilco_set(self->world, fact, entity, &value));
}

bool player_do_seed(Player *self) {
    uint64_t seed = 0;
    if (!player_read_count(self, &seed) || !player_read_end(self)) {
        return false;
    }
    self->options.seed = seed;
    return player_check(self, wilco_seed(self->world, seed));
}

bool player_do_roll(Player *self) {
    const char *id = player_read_word(self);
    wilco_value value = {0};
    return id && read_assigned(self, 0, &value) &&
           player_check(self, wilco_fix_roll(self->world, id, &value));
}

// ---- Queries ----

// Answers are kept by name rather than by handle, so they outlive the world. A phrase is known by
// its id, so they outlive the language too.
static char *question(const wilco_world *world, wilco_name query, const wilco_value *arguments,
                      uint32_t count) {
    PlayerText text = {0};
    player_text_add(&text, "%s", wilco_describe(world, query)->name);
    for (uint32_t i = 0; i < count; i++) {
        player_text_add(&text, "\n");
        player_text_add_exact_value(&text, &arguments[i]);
    }
    return text.bytes;
}

bool player_do_answer(Player *self) {
    wilco_name query = 0;
    wilco_value *arguments = NULL;
    uint32_t count = 0;
    wilco_value value = {0};
    if (!player_read_name(self, WILCO_QUERY, &query) ||
        !player_read_arguments(self, query, &arguments, &count) ||
        !read_assigned(self, 0, &value)) {
        return false;
    }
    const wilco_info *info = wilco_describe(self->world, query);
    if (value.type != info->type) {
        return player_fail(self, "that is not the type of answer that %s gives", info->name);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (arguments[i].type == WILCO_NOTHING) {
            return player_fail(self, "the argument %s is missing",
                               wilco_describe_part(self->world, query, i)->name);
        }
    }
    const char *string = value.phrase ? value.phrase : value.text ? value.text : value.name;
    string = string ? string : "";
    char *key = question(self->world, query, arguments, count);
    PlayerSlot *slot = player_store(&self->answers, key, string, strlen(string));
    free(key);
    value.text = value.text ? slot->bytes : NULL;
    value.phrase = value.phrase ? slot->bytes : NULL;
    value.name = value.name ? slot->bytes : NULL;
    slot->value = value;
    return true;
}

void player_answer_query(void *context, const wilco_world *world, wilco_name query,
                         const wilco_value *arguments, uint32_t count, wilco_value *answer) {
    const Player *self = context;
    if (self->answers.count == 0) {
        return;
    }
    char *key = question(world, query, arguments, count);
    const PlayerSlot *slot = player_find_slot(&self->answers, key);
    free(key);
    if (slot) {
        *answer = slot->value;
        answer->entity = answer->type == WILCO_ENTITY ? wilco_find_entity(world, slot->bytes) : 0;
    }
}
