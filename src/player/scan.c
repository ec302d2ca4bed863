// Reads the parts of a command: words, names, times, values and events.
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "player/internal.h"

static const char *const sort_words[] = {
    [WILCO_EVENT] = "event", [WILCO_FACT] = "fact", [WILCO_ENTITY_FACT] = "entity fact",
    [WILCO_QUERY] = "query", [WILCO_KIND] = "kind",
};

static const char *const type_words[] = {
    [WILCO_NOTHING] = "nothing", [WILCO_BOOL] = "true or false", [WILCO_NUMBER] = "a number",
    [WILCO_TEXT] = "text",       [WILCO_ENTITY] = "an entity",   [WILCO_ENUM] = "an enum value",
};

// The bytes of space at `at`: a non-breaking one has two.
static size_t space_at(const char *at) {
    if (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n') {
        return 1;
    }
    return at[0] == '\xc2' && at[1] == '\xa0' ? 2 : 0;
}

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

// Ids and language codes may hold '.' and '-' as well.
static bool is_word_at(const char *at) {
    unsigned char byte = (unsigned char)*at;
    bool letter = (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
    return letter || is_digit(*at) || byte == '_' || byte == '.' || byte == '-' ||
           (byte >= 0x80 && space_at(at) == 0);
}

bool player_is_plain_name(const char *name) {
    const char *at = name;
    while (is_word_at(at) && *at != '.' && *at != '-') {
        at++;
    }
    return at > name && !*at && !is_digit(*name) && strcmp(name, "none") != 0;
}

static char *keep(Player *self, const char *text, size_t length) {
    return memcpy(player_scratch(self, length + 1), text, length);
}

bool player_at_end(Player *self) {
    while (space_at(self->at) > 0) {
        self->at += space_at(self->at);
    }
    return *self->at == '\0';
}

bool player_accept(Player *self, const char *word) {
    size_t length = strlen(word);
    if (player_at_end(self) || strncmp(self->at, word, length) != 0 ||
        (is_word_at(word) && is_word_at(self->at + length))) {
        return false;
    }
    self->at += length;
    return true;
}

bool player_usage(Player *self) {
    if (player_at_end(self)) {
        return player_fail(self, "something is missing; write: %s", self->command->usage);
    }
    return player_fail(self, "\"%s\" does not fit here; write: %s", self->at, self->command->usage);
}

bool player_read_end(Player *self) {
    return player_at_end(self) || player_usage(self);
}

// Reads text in quotes, as `get` prints it, and moves `*at` past it. NULL if there is none.
static const char *unquote(Player *self, const char **at) {
    if (**at != '"') {
        return NULL;
    }
    char *text = player_scratch(self, strlen(*at));
    const char *from = *at + 1;
    for (char *to = text; *from && *from != '"'; to++) {
        *to = *from++;
        if (*to == '\\' && *from && strchr("\"\\n", *from)) {
            *to = (char)(*from == 'n' ? '\n' : *from);
            from++;
        } else if (*to == '\\' && *from == 'x' && from[1] && strchr("017", from[1]) &&
                   isxdigit((unsigned char)from[2])) {
            *to = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 3;
        }
    }
    if (!*from) {
        return NULL;
    }
    *at = from + 1;
    return text;
}

// A word in quotes may hold anything, as the names that a game gives to its entities do.
const char *player_read_word(Player *self) {
    const char *quoted = player_at_end(self) ? NULL : unquote(self, &self->at);
    if (quoted) {
        return quoted;
    }
    const char *start = self->at;
    while (is_word_at(self->at)) {
        self->at++;
    }
    if (self->at == start) {
        player_usage(self);
        return NULL;
    }
    return keep(self, start, (size_t)(self->at - start));
}

static const char *read_until(Player *self, const char *end) {
    if (player_at_end(self) || self->at >= end) {
        player_usage(self);
        return NULL;
    }
    const char *start = self->at;
    self->at = end;
    while (space_at(end - 1) == 1 || (end - start > 2 && space_at(end - 2) == 2)) {
        end -= space_at(end - 1) == 1 ? 1 : 2;
    }
    return keep(self, start, (size_t)(end - start));
}

const char *player_read_rest(Player *self) {
    return read_until(self, self->at + strlen(self->at));
}

bool player_at_number(Player *self) {
    return !player_at_end(self) && is_digit(*self->at);
}

bool player_read_count(Player *self, uint64_t *count) {
    if (!player_at_number(self)) {
        return player_usage(self);
    }
    for (*count = 0; is_digit(*self->at); self->at++) {
        uint64_t digit = (uint64_t)(*self->at - '0');
        if (*count > (UINT64_MAX - digit) / 10) {
            return player_fail(self, "that number is too large");
        }
        *count = *count * 10 + digit;
    }
    return true;
}

bool player_read_time(Player *self, wilco_time *time) {
    static const double longest = 1e9;
    const char *text = player_read_rest(self);
    if (!text) {
        return false;
    }
    wilco_value value = {0};
    if (wilco_evaluate(self->world, text, &value) != WILCO_OK || value.type != WILCO_NUMBER ||
        value.number < 0) {
        return player_fail(self, "\"%s\" is not a length of time, such as 3s, 500ms or 2m", text);
    }
    if (value.number > longest) {
        return player_fail(self, "a time can be at most %.0fs", longest);
    }
    *time = (wilco_time)(value.number * (double)WILCO_SECOND + 0.5);
    return true;
}

bool player_read_switch(Player *self, bool *on) {
    *on = player_accept(self, "on");
    return *on || player_accept(self, "off") ? player_read_end(self) : player_usage(self);
}

bool player_read_name(Player *self, int32_t sort, wilco_name *name) {
    const char *word = player_read_word(self);
    if (!word) {
        return false;
    }
    *name = wilco_find(self->world, sort, word);
    return *name || player_unknown(self, sort, sort_words[sort], word);
}

bool player_read_entity(Player *self, wilco_entity *entity) {
    const char *word = player_read_word(self);
    if (!word) {
        return false;
    }
    *entity = wilco_find_entity(self->world, word);
    return *entity || player_unknown(self, PLAYER_SORT_ENTITY, "character or thing", word);
}

// An expression runs to the first comma or closing bracket that is not its own.
static const char *expression_end(const char *at) {
    int depth = 0;
    bool quoted = false;
    for (; *at; at++) {
        if (quoted && at[0] == '\\' && at[1]) {
            at++;
        } else if (*at == '"') {
            quoted = !quoted;
        } else if (!quoted && depth == 0 && (*at == ',' || *at == ')')) {
            break;
        } else if (!quoted) {
            depth += (*at == '(') - (*at == ')');
        }
    }
    return at;
}

// Only its fact says which enum a bare word belongs to.
static bool find_enum_value(const Player *self, wilco_name fact, const char *word,
                            wilco_value *value) {
    const wilco_info *part = NULL;
    for (uint32_t i = 0; fact && (part = wilco_describe_part(self->world, fact, i)) != NULL; i++) {
        if (strcmp(part->name, word) == 0) {
            *value = (wilco_value){.type = WILCO_ENUM, .name = word};
            return true;
        }
    }
    return false;
}

// The forms that a recording needs to be exact: any finite number, any text, and `@"name"` for an
// entity with any name, which need not have arrived yet.
static bool read_literal(Player *self, const char *text, wilco_value *value) {
    const char *end = text + (*text == '@');
    const char *quoted = unquote(self, &end);
    if (quoted && *text == '@') {
        wilco_entity entity = wilco_find_entity(self->world, quoted);
        *value = (wilco_value){.type = WILCO_ENTITY, .entity = entity, .name = quoted};
    } else if (quoted) {
        *value = (wilco_value){.type = WILCO_TEXT, .text = quoted};
    } else {
        char *after = NULL;
        *value = (wilco_value){.type = WILCO_NUMBER, .number = strtod(text, &after)};
        return !*after && is_digit(text[*text == '-']) && isfinite(value->number);
    }
    return !*end;
}

// `fact` is the fact that the value is for, or 0. The value's strings last for this command.
bool player_read_value(Player *self, wilco_name fact, wilco_value *value) {
    const char *text = read_until(self, expression_end(self->at));
    if (!text) {
        return false;
    }
    if (find_enum_value(self, fact, text, value) || read_literal(self, text, value)) {
        return true;
    }
    wilco_value found = {0};
    if (!player_check(self, wilco_evaluate(self->world, text, &found))) {
        return false;
    }
    *value = (wilco_value){.type = found.type, .number = found.number, .entity = found.entity};
    if (found.type == WILCO_TEXT && *found.phrase) {
        value->phrase = keep(self, found.phrase, strlen(found.phrase));
    } else if (found.type == WILCO_TEXT) {
        value->text = keep(self, found.text, strlen(found.text));
    } else if (found.type == WILCO_ENUM || found.type == WILCO_ENTITY) {
        value->name = keep(self, found.name, strlen(found.name));
    }
    return true;
}

// After `name =`, sets `*index` to that parameter. Without it, the argument goes by position.
static bool read_label(Player *self, wilco_name name, uint32_t count, uint32_t *index) {
    const char *start = self->at;
    const char *label =
        !player_at_end(self) && is_word_at(self->at) ? player_read_word(self) : NULL;
    if (!label || !player_accept(self, "=") || *self->at == '=') {
        self->at = start;
        return *index < count ||
               player_fail(self, "%s takes %u argument%s", wilco_describe(self->world, name)->name,
                           (unsigned)count, count == 1 ? "" : "s");
    }
    for (*index = 0; *index < count; ++*index) {
        if (strcmp(wilco_describe_part(self->world, name, *index)->name, label) == 0) {
            return true;
        }
    }
    return player_fail(self, "%s has no argument called %s",
                       wilco_describe(self->world, name)->name, label);
}

// One value for each parameter of `name`; those left out are WILCO_NOTHING.
bool player_read_arguments(Player *self, wilco_name name, wilco_value **values, uint32_t *count) {
    *count = wilco_describe(self->world, name)->part_count;
    *values = player_scratch(self, *count * sizeof(wilco_value));
    if (!player_accept(self, "(") || player_accept(self, ")")) {
        return true;
    }
    uint32_t index = 0;
    do {
        if (!read_label(self, name, *count, &index) ||
            !player_read_value(self, 0, &(*values)[index])) {
            return false;
        }
        const wilco_info *part = wilco_describe_part(self->world, name, index);
        if (part->type != (*values)[index].type) {
            return player_fail(self, "%s must be %s, not %s", part->name, type_words[part->type],
                               type_words[(*values)[index].type]);
        }
        index++;
    } while (player_accept(self, ","));
    return player_accept(self, ")") || player_usage(self);
}

bool player_read_event(Player *self, wilco_event *event) {
    *event = (wilco_event){0};
    wilco_value *values = NULL;
    if (!player_read_name(self, WILCO_EVENT, &event->name) ||
        !player_read_arguments(self, event->name, &values, &event->argument_count)) {
        return false;
    }
    event->arguments = values;
    for (;;) {
        wilco_entity *entity = NULL;
        if (!event->sender && player_accept(self, "from")) {
            entity = &event->sender;
        } else if (!event->target && player_accept(self, "to")) {
            entity = &event->target;
        } else {
            return player_read_end(self);
        }
        if (!player_accept(self, "none") && !player_read_entity(self, entity)) {
            return false;
        }
    }
}
