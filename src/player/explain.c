// Lays out the runtime's explanations for people: `why`, `state` and `trace`.
#include <stdlib.h>
#include <string.h>

#include "player/internal.h"

static const char *const kind_words[] = {
    [WILCO_WON] = "wins",
    [WILCO_RAN_ALSO] = "also runs",
    [WILCO_OUTSCORED] = "beaten",
    [WILCO_TEST_FAILED] = "fails",
    [WILCO_SPENT] = "spent",
    [WILCO_NO_CAST] = "no cast",
    [WILCO_IN_GOAL] = "goal",
    [WILCO_IN_STORY] = "story",
    [WILCO_IN_REACTION] = "reaction",
    [WILCO_IN_TASK] = "task",
    [WILCO_IN_ACTION] = "action",
    [WILCO_IN_RULE] = "rule",
    [WILCO_IN_CONVERSATION] = "conversation",
    [WILCO_WAITING] = "waiting",
};

const char *player_note_word(int32_t kind) {
    bool known = kind > 0 && (size_t)kind < sizeof kind_words / sizeof *kind_words;
    return known && kind_words[kind] ? kind_words[kind] : "";
}

static void say_lines(Player *self, const PlayerText *text) {
    for (const char *at = text->length > 0 ? text->bytes : ""; *at;) {
        size_t length = strcspn(at, "\n");
        player_say(self, PLAYER_NOTE, "%.*s", (int)length, at);
        at += length + (at[length] == '\n');
    }
}

static void end_with_reason(PlayerText *text, const char *reason) {
    player_text_add(text, "%s", *reason ? "  " : "");
    player_text_add_prose(text, reason);
    player_text_add(text, "\n");
}

// ---- why ----

wilco_note *player_why_notes(const wilco_world *world, const wilco_event *event, uint32_t *count) {
    enum { USUALLY_ENOUGH = 32 };
    wilco_note *notes = player_resize(NULL, USUALLY_ENOUGH, sizeof *notes);
    *count = 0;
    (void)wilco_why(world, event, notes, USUALLY_ENOUGH, count);
    if (*count > USUALLY_ENOUGH) {
        notes = player_resize(notes, *count, sizeof *notes);
        (void)wilco_why(world, event, notes, *count, count);
    }
    return notes;
}

static void add_verdict(PlayerText *text, const wilco_note *note) {
    player_text_add(text, "  %-9s  ", player_note_word(note->kind));
    if (note->kind < WILCO_IN_GOAL) {
        player_text_add(text, "score ");
        player_text_add_number(text, note->score);
    } else {
        player_text_add(text, "%s", note->id);
    }
    player_text_add(text, "  %s:%u", note->file, (unsigned)note->file_line);
    end_with_reason(text, note->text);
}

static void write_why(const Player *self, const wilco_event *event, PlayerText *text) {
    uint32_t count = 0;
    wilco_note *notes = player_why_notes(self->world, event, &count);
    player_text_clear(text);
    player_text_add_event(text, self->world, event);
    if (count == 0) {
        player_text_add(text, ": no rule is written for this event");
    } else if (notes[0].kind != WILCO_WON && notes[0].kind < WILCO_IN_GOAL) {
        player_text_add(text, ": no rule wins");
    }
    player_text_add(text, "\n");
    for (uint32_t i = 0; i < count; i++) {
        add_verdict(text, &notes[i]);
    }
    free(notes);
}

// Raising an event changes the answer, and explaining costs far more than saving when an event has
// thousands of rules. So the moment is kept, and explained only if someone asks.
void player_remember_raise(Player *self, const char *event) {
    PlayerSlot *last = &self->last_raise;
    free(last->name);
    free(last->bytes);
    last->name = player_copy_string(event);
    last->bytes = player_take_save(self, &last->size);
}

static bool explain_event(Player *self) {
    wilco_event event;
    if (!player_read_event(self, &event)) {
        return false;
    }
    PlayerText text = {0};
    write_why(self, &event, &text);
    say_lines(self, &text);
    free(text.bytes);
    return true;
}

bool player_do_why(Player *self) {
    if (!player_at_end(self)) {
        return explain_event(self);
    }
    const PlayerSlot *last = &self->last_raise;
    if (!last->bytes) {
        return player_fail(self, "nothing has been raised yet; try `why EVENT`");
    }
    wilco_world *then = player_fresh_world_from(self, last->bytes, last->size);
    if (!then) {
        return false;
    }
    wilco_world *now = self->world;
    self->world = then;
    self->at = last->name;
    bool explained = explain_event(self);
    self->world = now;
    wilco_destroy(then);
    return explained;
}

// ---- trace ----

bool player_do_trace(Player *self) {
    bool on = false;
    if (!player_read_switch(self, &on)) {
        return false;
    }
    self->tracing = on;
    return player_check(self, wilco_trace(self->world, on));
}

void player_show_trace(Player *self, const wilco_output *output) {
    PlayerText text = {0};
    if (output->kind == WILCO_EVENT_HEARD) {
        wilco_event event = {output->name, output->count, output->entity, output->target,
                             output->values};
        player_text_add_event(&text, self->world, &event);
        player_text_add(&text, "%s", *output->id ? "" : ": no rule wins");
    } else if (output->kind == WILCO_TRACE) {
        player_text_add(&text, "  %-9s  %s:%u", player_note_word(output->reason), output->file,
                        (unsigned)output->file_line);
        end_with_reason(&text, output->text);
    }
    say_lines(self, &text);
    free(text.bytes);
}

// ---- state ----

static void add_stack(const Player *self, wilco_entity entity, PlayerText *text) {
    uint32_t count = 0;
    (void)wilco_explain(self->world, entity, NULL, 0, &count);
    wilco_note *notes = player_resize(NULL, count, sizeof *notes);
    (void)wilco_explain(self->world, entity, notes, count, &count);
    int depth = 0;
    for (const wilco_note *note = notes; note < notes + count; note++) {
        bool is_root = note->kind == WILCO_IN_GOAL || note->kind == WILCO_IN_RULE ||
                       note->kind == WILCO_WAITING;
        // A story outside its goal is someone else's, in whose talk this entity is.
        is_root |= note->kind == WILCO_IN_STORY && note > notes && note[-1].kind != WILCO_IN_GOAL;
        depth = is_root ? 1 : depth + 1;
        // The text of an action or task opens with its name and arguments.
        bool is_named = strncmp(note->text, note->id, strlen(note->id)) == 0;
        player_text_add(text, "%*s%s %s%s", 2 * depth, "", player_note_word(note->kind),
                        is_named ? "" : note->id, is_named || !*note->text ? "" : ": ");
        player_text_add_prose(text, note->text);
        player_text_add(text, "  [%s%s:%u", note->suspended ? "suspended; " : "", note->file,
                        (unsigned)note->file_line);
        if (note->at_file_line) {
            player_text_add(text, ", at line %u", (unsigned)note->at_file_line);
        }
        player_text_add(text, "]\n");
    }
    free(notes);
}

static bool is_zero(const wilco_value *value) {
    return value->number == 0 && !value->entity && (value->type != WILCO_TEXT || !*value->text);
}

// Global facts for entity 0. Every entity has every entity fact, so zeros can be left out.
static void add_facts(const Player *self, wilco_entity entity, bool zeros, PlayerText *text) {
    for (wilco_name fact = 1; fact <= wilco_name_count(self->world); fact++) {
        const wilco_info *info = wilco_describe(self->world, fact);
        wilco_value value = {0};
        if (!info || info->sort != (entity ? WILCO_ENTITY_FACT : WILCO_FACT) ||
            (entity && !zeros && strcmp(info->name, "name") == 0) ||
            wilco_get(self->world, fact, entity, &value) != WILCO_OK ||
            (!zeros && is_zero(&value))) {
            continue;
        }
        player_text_add(text, "  %s = ", wilco_describe(self->world, fact)->name);
        player_text_add_value(text, &value);
        player_text_add(text, "\n");
    }
}

static void add_doings(const Player *self, wilco_entity entity, PlayerText *text) {
    for (int list = PLAYER_LINES; list <= PLAYER_MENUS; list++) {
        for (size_t i = 0; i < self->pending[list].count; i++) {
            const PlayerPending *pending = &self->pending[list].items[i];
            if (pending->entity == entity && list == PLAYER_LINES) {
                player_text_add(text, "  saying  %s\n", pending->text);
            } else if (pending->entity == entity) {
                player_text_add(text, "  choosing among %u\n", (unsigned)pending->choice_count);
            }
        }
    }
}

// Unless `in_full`, an entity with nothing to tell is left out.
static void show_entity(Player *self, wilco_entity entity, bool in_full) {
    const wilco_info *info = wilco_describe_entity(self->world, entity);
    bool present = (info->flags & WILCO_IS_PRESENT) != 0;
    PlayerText text = {0};
    player_text_add(&text, "%s%s\n", info->name, present ? "" : " (absent)");
    size_t heading = text.length;
    add_stack(self, entity, &text);
    add_doings(self, entity, &text);
    add_facts(self, entity, in_full, &text);
    if (in_full || !present || text.length > heading) {
        say_lines(self, &text);
    }
    free(text.bytes);
}

static void show_world(Player *self) {
    PlayerText text = {0};
    wilco_value time = {0};
    (void)wilco_evaluate(self->world, "time", &time);
    player_text_add(&text, "The world, at ");
    player_text_add_number(&text, time.number);
    player_text_add(&text, "s\n");
    add_facts(self, 0, true, &text);
    say_lines(self, &text);
    free(text.bytes);
}

bool player_do_state(Player *self) {
    wilco_entity entity = 0;
    if (player_at_end(self)) {
        show_world(self);
        while ((entity = wilco_next_entity(self->world, entity)) != 0) {
            show_entity(self, entity, false);
        }
        return true;
    }
    if (!player_read_entity(self, &entity) || !player_read_end(self)) {
        return false;
    }
    show_entity(self, entity, true);
    return true;
}
