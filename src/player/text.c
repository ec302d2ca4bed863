// Memory and strings for the player's core, and how values are written in a transcript.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "player/internal.h"

void *player_resize(void *memory, size_t count, size_t size) {
    void *resized = count < SIZE_MAX / size ? realloc(memory, count * size + 1) : NULL;
    if (!resized) {
        (void)fputs("wilco: out of memory\n", stderr);
        abort();
    }
    return resized;
}

char *player_copy(const char *text, size_t length) {
    char *copy = player_resize(NULL, length + 1, 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *player_copy_string(const char *text) {
    return player_copy(text, strlen(text));
}

void *player_scratch(Player *self, size_t size) {
    void *memory = memset(player_resize(NULL, size, 1), 0, size);
    self->scratch = player_resize(self->scratch, self->scratch_count + 1, sizeof(void *));
    self->scratch[self->scratch_count++] = memory;
    return memory;
}

void player_free_scratch(Player *self) {
    while (self->scratch_count > 0) {
        free(self->scratch[--self->scratch_count]);
    }
}

static void reserve(PlayerText *text, size_t more) {
    if (text->length + more >= text->capacity) {
        text->capacity = 2 * (text->length + more) + 64;
        text->bytes = player_resize(text->bytes, text->capacity, 1);
    }
}

static void add_byte(PlayerText *text, char byte) {
    reserve(text, 1);
    text->bytes[text->length++] = byte;
    text->bytes[text->length] = '\0';
}

void player_text_clear(PlayerText *text) {
    text->length = 0;
    reserve(text, 0);
    text->bytes[0] = '\0';
}

void player_text_add_list(PlayerText *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int measured = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t length = measured > 0 ? (size_t)measured : 0;
    reserve(text, length);
    (void)vsnprintf(text->bytes + text->length, length + 1, format, arguments);
    text->length += length;
}

void player_text_add(PlayerText *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    player_text_add_list(text, format, arguments);
    va_end(arguments);
}

// Control characters are spelled out, so that an entry stays one line and cannot drive a terminal.
static void add_escaped(PlayerText *text, const char *prose, const char *also) {
    for (const char *at = prose; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte == '\n') {
            player_text_add(text, "\\n");
        } else if ((byte < ' ' && byte != '\t') || byte == 0x7f) {
            player_text_add(text, "\\x%02x", byte);
        } else if (strchr(also, byte)) {
            player_text_add(text, "\\%c", byte);
        } else {
            add_byte(text, *at);
        }
    }
}

void player_text_add_prose(PlayerText *text, const char *prose) {
    add_escaped(text, prose, "");
}

// The tools never change LC_NUMERIC, so the decimal mark is a point.
void player_text_add_number(PlayerText *text, double number) {
    player_text_add(text, "%.6f", fabs(number) <= 0.0000005 ? 0.0 : number);
    while (text->bytes[text->length - 1] == '0') {
        text->length--;
    }
    text->length -= text->bytes[text->length - 1] == '.';
    text->bytes[text->length] = '\0';
}

void player_text_add_value(PlayerText *text, const wilco_value *value) {
    if (value->type == WILCO_BOOL) {
        player_text_add(text, "%s", value->number != 0 ? "true" : "false");
    } else if (value->type == WILCO_NUMBER) {
        player_text_add_number(text, value->number);
    } else if (value->type == WILCO_TEXT && value->text) {
        add_byte(text, '"');
        add_escaped(text, value->text, "\"\\");
        add_byte(text, '"');
    } else if (value->type == WILCO_TEXT) {
        player_text_add_prose(text, value->phrase);
    } else if (value->type == WILCO_ENUM ||
               (value->type == WILCO_ENTITY && value->name && *value->name)) {
        player_text_add_prose(text, value->name);
    } else {
        player_text_add(text, "none");
    }
}

void player_text_add_name(PlayerText *text, const char *name) {
    if (player_is_plain_name(name)) {
        player_text_add(text, "%s", name);
    } else {
        player_text_add_value(text, &(wilco_value){.type = WILCO_TEXT, .text = name});
    }
}

// As player_read_value reads it back, to the last bit and in any language.
void player_text_add_exact_value(PlayerText *text, const wilco_value *value) {
    if (value->type == WILCO_NUMBER) {
        char shorter[32];
        (void)snprintf(shorter, sizeof shorter, "%.15g", value->number);
        int digits = strtod(shorter, NULL) == value->number ? 15 : 17;
        player_text_add(text, "%.*g", digits, value->number == 0 ? 0.0 : value->number);
    } else if (value->type == WILCO_TEXT && value->phrase && *value->phrase) {
        player_text_add_prose(text, value->phrase);
    } else {
        player_text_add_value(text, value);
    }
}

void player_text_add_call(PlayerText *text, const char *name, const wilco_value *values,
                          uint32_t count) {
    player_text_add(text, "%s(", name);
    for (uint32_t i = 0; i < count; i++) {
        player_text_add(text, "%s", i > 0 ? ", " : "");
        player_text_add_value(text, &values[i]);
    }
    add_byte(text, ')');
}

const char *player_entity_name(const wilco_world *world, wilco_entity entity) {
    const wilco_info *info = entity ? wilco_describe_entity(world, entity) : NULL;
    return info ? info->name : "none";
}

void player_text_add_event(PlayerText *text, const wilco_world *world, const wilco_event *event) {
    const wilco_info *info = wilco_describe(world, event->name);
    player_text_add(text, "%s", info ? info->name : "?");
    bool any = false;
    for (uint32_t i = 0; i < event->argument_count; i++) {
        const wilco_info *part = wilco_describe_part(world, event->name, i);
        if (part && event->arguments[i].type != WILCO_NOTHING) {
            player_text_add(text, "%s%s = ", any ? ", " : "(", part->name);
            player_text_add_value(text, &event->arguments[i]);
            any = true;
        }
    }
    player_text_add(text, "%s", any ? ")" : "");
    if (event->sender) {
        player_text_add(text, " from ");
        player_text_add_name(text, player_entity_name(world, event->sender));
    }
    if (event->target) {
        player_text_add(text, " to ");
        player_text_add_name(text, player_entity_name(world, event->target));
    }
}
