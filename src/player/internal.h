// What the files of the player's core share. Like the rest of the core, it needs only libc.
#ifndef WILCO_PLAYER_INTERNAL_H
#define WILCO_PLAYER_INTERNAL_H

#include <stdarg.h>

#include "player/player.h"

#if defined(__GNUC__)
#define PLAYER_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define PLAYER_PRINTF(text, first)
#endif

enum { PLAYER_LIST_COUNT = PLAYER_ACTIONS + 1 };

// A growing string. Zero is empty.
typedef struct player_text {
    char *bytes;
    size_t length;
    size_t capacity;
} player_text;

typedef struct player_pending_list {
    player_pending *items;
    size_t count;
} player_pending_list;

// Bytes kept under a name: a save slot, or the answer to a query.
typedef struct player_slot {
    char *name;
    char *bytes;
    size_t size;
    wilco_value value; // For an answer. Its one string is `bytes`.
} player_slot;

typedef struct player_slots {
    player_slot *items;
    size_t count;
} player_slots;

struct player {
    player_options options; // With today's pack, seed and step.
    const wilco_pack *first_pack;
    char *language;
    wilco_languages languages;
    wilco_capacity capacity;
    wilco_world *world;
    bool tracing;
    wilco_time action_time; // How long an action takes when the player stands in, or 0.

    player_pending_list pending[PLAYER_LIST_COUNT];
    player_slots saves;
    player_slots answers;
    player_move *moves;
    size_t move_count;
    player_text last_why; // Taken just before the last `raise`, which may have changed the answer.

    // These last for one command.
    const char *at; // What is left of it to read.
    const player_command_help *command;
    player_text transcript;
    uint32_t lines_started;
    uint32_t problems;
    void **scratch;
    size_t scratch_count;
};

// text.c. Running out of memory ends the program, as it does in every tool.
void *player_resize(void *memory, size_t count, size_t size);
char *player_copy(const char *text, size_t length);
char *player_copy_string(const char *text);
void *player_scratch(player *self, size_t size); // Zeroed; freed when the next command starts.
void player_free_scratch(player *self);
void player_text_clear(player_text *text);
void player_text_add(player_text *text, const char *format, ...) PLAYER_PRINTF(2, 3);
void player_text_add_list(player_text *text, const char *format, va_list arguments)
    PLAYER_PRINTF(2, 0);
void player_text_add_prose(player_text *text, const char *prose);
void player_text_add_number(player_text *text, double number);
void player_text_add_value(player_text *text, const wilco_value *value);
void player_text_add_call(player_text *text, const char *name, const wilco_value *values,
                          uint32_t count);
void player_text_add_event(player_text *text, const wilco_world *world, const wilco_event *event);
const char *player_entity_name(const wilco_world *world, wilco_entity entity);

// player.c
const char *player_new_world(player *self, wilco_world **world);
void player_emit(player *self, player_entry entry);
void player_say(player *self, player_entry_kind kind, const char *format, ...) PLAYER_PRINTF(3, 4);
bool player_fail(player *self, const char *format, ...) PLAYER_PRINTF(2, 3); // Returns false.
bool player_check(player *self, wilco_result result); // Reports anything but WILCO_OK.
void player_catch_up(player *self);
player_slot *player_find_slot(const player_slots *slots, const char *name);
player_slot *player_store(player_slots *slots, const char *name, const void *bytes, size_t size);

// outputs.c
void player_drain(player *self);
void player_forget(player *self, player_list list, uint64_t handle);
void player_forget_all(player *self);
const char *player_pending_id(const wilco_output *output);

// scan.c. Each reads from self->at. One that returns false or NULL has reported why, except
// player_accept and player_at_end.
bool player_accept(player *self, const char *word);
bool player_at_end(player *self);
bool player_read_end(player *self);
bool player_usage(player *self);
const char *player_read_word(player *self);
const char *player_read_rest(player *self);
bool player_read_count(player *self, uint64_t *count);
bool player_read_time(player *self, wilco_time *time);
bool player_read_switch(player *self, bool *on);
bool player_read_name(player *self, int32_t sort, wilco_name *name);
bool player_read_entity(player *self, wilco_entity *entity);
bool player_read_value(player *self, wilco_name fact, wilco_value *value);
bool player_read_arguments(player *self, wilco_name name, wilco_value **values, uint32_t *count);
bool player_read_event(player *self, wilco_event *event);

// suggest.c
bool player_unknown(player *self, int32_t sort, const char *what, const char *word);
enum { PLAYER_SORT_ENTITY = -1, PLAYER_SORT_COMMAND = -2 }; // Beside WILCO_EVENT and the like.

// commands.c
void player_dispatch(player *self);

// Commands, in the files named. Each returns false if it reported a problem instead.
bool player_do_raise(player *self); // inputs.c
bool player_do_choose(player *self);
bool player_do_step(player *self);
bool player_do_next(player *self);
bool player_do_cue(player *self);
bool player_do_arrive(player *self);
bool player_do_leave(player *self);
bool player_do_forget(player *self);
bool player_do_interrupt(player *self);
bool player_do_done(player *self);
bool player_do_fail(player *self);
bool player_do_wait(player *self); // clock.c
bool player_do_actions(player *self);
bool player_do_peek(player *self); // values.c
bool player_do_get(player *self);
bool player_do_set(player *self);
bool player_do_answer(player *self);
bool player_do_seed(player *self);
bool player_do_roll(player *self);
void player_answer_query(void *context, const wilco_world *world, wilco_name query,
                         const wilco_value *arguments, uint32_t count, wilco_value *answer);
bool player_do_save(player *self); // saves.c
bool player_do_load(player *self);
bool player_do_restart(player *self);
bool player_do_reload(player *self);
bool player_do_lang(player *self);
void player_round_trip(player *self);
bool player_do_why(player *self); // explain.c
bool player_do_state(player *self);
bool player_do_trace(player *self);
void player_remember_why(player *self, const wilco_event *event);
void player_show_trace(player *self, const wilco_output *output);
wilco_note *player_why_notes(const wilco_world *world, const wilco_event *event, uint32_t *count);
bool player_do_events(player *self); // moves.c
void player_free_moves(player *self);

#endif
