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
typedef struct PlayerText {
    char *bytes;
    size_t length;
    size_t capacity;
} PlayerText;

typedef struct PlayerPendingList {
    PlayerPending *items;
    size_t count;
} PlayerPendingList;

// Bytes kept under a name: a save slot, or the answer to a query.
typedef struct PlayerSlot {
    char *name;
    char *bytes;
    size_t size;
    wilco_value value; // For an answer. Its one string is `bytes`.
} PlayerSlot;

typedef struct PlayerSlots {
    PlayerSlot *items;
    size_t count;
} PlayerSlots;

typedef struct PlayerTalk {
    wilco_talk handle;
    bool suspended; // Then it may have been dropped since, which no output tells.
} PlayerTalk;

struct Player {
    PlayerOptions options; // With today's pack, seed and step.
    const wilco_pack *first_pack;
    char *language;
    char *voice; // NULL for the same as `language`.
    int32_t pace;
    uint32_t reading_speed;
    bool unstarted; // After `begin`: the world must not be polled, since that starts its story.
    wilco_languages languages;
    wilco_capacity capacity;
    wilco_world *world;
    bool tracing;
    wilco_time action_time; // How long an action takes when the player stands in, or 0.

    PlayerPendingList pending[PLAYER_LIST_COUNT];
    PlayerTalk *talks; // Oldest first.
    size_t talk_count;
    PlayerSlots saves;
    PlayerSlots answers;
    PlayerMove *moves;
    size_t move_count;
    PlayerSlot last_raise; // Its event as typed, and a save from just before it, for `why`.

    // These last for one command.
    const char *at; // What is left of it to read.
    const PlayerCommandHelp *command;
    PlayerText transcript;
    uint32_t lines_started;
    uint32_t problems;
    void **scratch;
    size_t scratch_count;
};

// text.c. Running out of memory ends the program, as it does in every tool.
void *player_resize(void *memory, size_t count, size_t size);
char *player_copy(const char *text, size_t length);
char *player_copy_string(const char *text);
void *player_scratch(Player *self, size_t size); // Zeroed; freed when the next command starts.
void player_free_scratch(Player *self);
void player_text_clear(PlayerText *text);
void player_text_add(PlayerText *text, const char *format, ...) PLAYER_PRINTF(2, 3);
void player_text_add_list(PlayerText *text, const char *format, va_list arguments)
    PLAYER_PRINTF(2, 0);
void player_text_add_prose(PlayerText *text, const char *prose);
void player_text_add_number(PlayerText *text, double number);
void player_text_add_value(PlayerText *text, const wilco_value *value);
void player_text_add_exact_value(PlayerText *text, const wilco_value *value);
void player_text_add_name(PlayerText *text, const char *name);
void player_text_add_call(PlayerText *text, const char *name, const wilco_value *values,
                          uint32_t count);
void player_text_add_event(PlayerText *text, const wilco_world *world, const wilco_event *event);
const char *player_entity_name(const wilco_world *world, wilco_entity entity);

// player.c
const char *player_new_world(Player *self, wilco_world **world);
void player_emit(Player *self, PlayerEntry entry);
void player_say(Player *self, PlayerEntryKind kind, const char *format, ...) PLAYER_PRINTF(3, 4);
bool player_fail(Player *self, const char *format, ...) PLAYER_PRINTF(2, 3); // Returns false.
bool player_check(Player *self, wilco_result result); // Reports anything but WILCO_OK.
void player_catch_up(Player *self);
PlayerSlot *player_find_slot(const PlayerSlots *slots, const char *name);
PlayerSlot *player_store(PlayerSlots *slots, const char *name, const void *bytes, size_t size);

// outputs.c
void player_drain(Player *self);
void player_forget(Player *self, PlayerList list, uint64_t handle);
void player_forget_all(Player *self);
void player_track_talk(Player *self, const wilco_output *output);
wilco_talk player_find_talk(const Player *self, uint64_t place);
const char *player_pending_id(const wilco_output *output);

// scan.c. Each reads from self->at. One that returns false or NULL has reported why, except
// player_accept and those that ask what it is at.
bool player_is_plain_name(const char *name);
bool player_accept(Player *self, const char *word);
bool player_at_end(Player *self);
bool player_read_end(Player *self);
bool player_usage(Player *self);
const char *player_read_word(Player *self);
const char *player_read_rest(Player *self);
bool player_at_number(Player *self);
bool player_read_count(Player *self, uint64_t *count);
bool player_read_time(Player *self, wilco_time *time);
bool player_read_switch(Player *self, bool *on);
bool player_read_name(Player *self, int32_t sort, wilco_name *name);
bool player_read_entity(Player *self, wilco_entity *entity);
bool player_read_value(Player *self, wilco_name fact, wilco_value *value);
bool player_read_arguments(Player *self, wilco_name name, wilco_value **values, uint32_t *count);
bool player_read_event(Player *self, wilco_event *event);

// suggest.c
bool player_unknown(Player *self, int32_t sort, const char *what, const char *word);
enum { PLAYER_SORT_ENTITY = -1, PLAYER_SORT_COMMAND = -2 }; // Beside WILCO_EVENT and the like.

// commands.c
void player_dispatch(Player *self);

// Commands, in the files named. Each returns false if it reported a problem instead.
bool player_do_raise(Player *self); // inputs.c
bool player_do_choose(Player *self);
bool player_do_step(Player *self);
bool player_do_next(Player *self);
bool player_do_cue(Player *self);
bool player_do_arrive(Player *self);
bool player_do_leave(Player *self);
bool player_do_forget(Player *self);
bool player_do_interrupt(Player *self);
bool player_do_done(Player *self);
bool player_do_fail(Player *self);
bool player_do_wait(Player *self); // clock.c
bool player_do_update(Player *self);
bool player_do_actions(Player *self);
bool player_do_peek(Player *self); // values.c
bool player_do_get(Player *self);
bool player_do_set(Player *self);
bool player_do_answer(Player *self);
bool player_do_seed(Player *self);
bool player_do_roll(Player *self);
void player_answer_query(void *context, const wilco_world *world, wilco_name query,
                         const wilco_value *arguments, uint32_t count, wilco_value *answer);
bool player_do_save(Player *self); // saves.c
bool player_do_load(Player *self);
bool player_do_restart(Player *self);
bool player_do_begin(Player *self);
bool player_do_start(Player *self);
bool player_do_room(Player *self);
bool player_do_reload(Player *self);
bool player_do_lang(Player *self);
void *player_take_save(Player *self, size_t *size); // To be freed. NULL after reporting why.
wilco_world *player_fresh_world_from(Player *self, const void *save, size_t size); // Likewise.
void player_round_trip(Player *self);
bool player_do_why(Player *self); // explain.c
bool player_do_state(Player *self);
bool player_do_trace(Player *self);
void player_remember_raise(Player *self, const char *event);
void player_show_trace(Player *self, const wilco_output *output);
wilco_note *player_why_notes(const wilco_world *world, const wilco_event *event, uint32_t *count);
bool player_do_events(Player *self); // moves.c
void player_free_moves(Player *self);

#endif
