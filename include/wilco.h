// Wilco: dialogue for games. This is the whole interface of the runtime.
//
// Open a pack and a language, create a world, then each frame raise events, call wilco_update and
// call wilco_poll until it returns NULL. The runtime has no globals, files, threads or clock. Packs
// and languages are immutable and may be shared between threads; a world belongs to one thread at a
// time. Only the functions marked "Allocates" do. Strings are UTF-8 and end with a zero byte.
//
// Enumerations only ever gain values, so ignore those that you do not know. Structs that the
// runtime returns by pointer may gain fields at their end; those used in arrays never change.
#ifndef WILCO_H
#define WILCO_H

#include <stddef.h>
#include <stdint.h>

#define WILCO_VERSION "0.1.0"

#ifndef WILCO_API
#if defined(WILCO_EXPORTS) && defined(_WIN32)
#define WILCO_API __declspec(dllexport)
#elif defined(WILCO_EXPORTS) && defined(__GNUC__)
#define WILCO_API __attribute__((visibility("default")))
#else
#define WILCO_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Handles and results ----

typedef struct wilco_pack wilco_pack;         // A built story, without its words.
typedef struct wilco_language wilco_language; // A text pack: one language's words and voices.
typedef struct wilco_world wilco_world;       // One playthrough.

// An event, fact, command, query, action or kind, or 0 for none. It belongs to one world, and stays
// valid through loads, reloads and renames for as long as the story has that name.
typedef uint32_t wilco_name;

// Things that can die, or 0 for none. A handle is never given twice, so using a dead one returns
// WILCO_STALE and does nothing. All are below 2^53, so a double can hold them.
typedef uint64_t wilco_entity;
typedef uint64_t wilco_talk;
typedef uint64_t wilco_line;
typedef uint64_t wilco_menu;
typedef uint64_t wilco_action;

// Microseconds.
typedef int64_t wilco_time;
#define WILCO_SECOND ((wilco_time)1000000)

typedef int32_t wilco_result;
enum {
    WILCO_OK = 0,
    WILCO_INVALID = 1,    // A null pointer, a value out of range, or an input from inside a query.
    WILCO_UNKNOWN = 2,    // The story has no such name, or it names another sort of thing.
    WILCO_WRONG_TYPE = 3, // A value does not have the type that the story declares.
    WILCO_STALE = 4,      // That entity, talk, line, menu or action is gone.
    WILCO_REFUSED = 5,    // The story does not allow it now: a disabled choice, another's menu.
    WILCO_FULL = 6,       // A pool or buffer has no room, or outputs must be polled first.
    WILCO_NO_MEMORY = 7,  // The allocator returned NULL.
    WILCO_DAMAGED = 8,    // Not a pack or save, or a truncated or altered one.
    WILCO_TOO_NEW = 9     // Written in a newer format than this runtime reads.
};

// The version of the linked runtime, to compare with WILCO_VERSION.
WILCO_API const char *wilco_version(void);

// A sentence for any result. It lasts for ever.
WILCO_API const char *wilco_result_text(wilco_result result);

// What exactly was wrong with the last call on this world that failed.
WILCO_API const char *wilco_error(const wilco_world *world);

// ---- Values ----

enum {
    WILCO_NOTHING = 0, // As an argument: left out.
    WILCO_BOOL = 1,
    WILCO_NUMBER = 2,
    WILCO_TEXT = 3,
    WILCO_ENTITY = 4,
    WILCO_ENUM = 5
};

// To give a value, fill in `type` and that type's field, and leave the rest zero: `number` for a
// bool or number, `entity`, `text` or else `phrase` for text, `name` or else `number` for an enum.
// Strings are copied. In values that the runtime gives, no string is NULL.
typedef struct wilco_value {
    int32_t type;
    int32_t reserved;    // Zero.
    double number;       // A bool is 0 or 1; an enum is its position, from 0.
    wilco_entity entity; // 0 is `none`.
    const char *text;    // A text, or an entity's display name, in the current language.
    const char *name;    // An entity or an enum value, as scripts write it.
    const char *phrase;  // The id under which `text` is translated, or "".
} wilco_value;

// The longest text value or entity name that a game can give, in bytes.
#define WILCO_MAX_TEXT 1024

// ---- Packs and languages ----

// `allocate` returns memory aligned for any type, or NULL. With both NULL, malloc and free serve.
typedef struct wilco_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} wilco_allocator;

// Validates a pack and uses it in place: `bytes` must stay as they are until it is closed, and it
// must outlive the worlds that play it. `allocator` may be NULL. Allocates.
WILCO_API wilco_result wilco_pack_open(const void *bytes, size_t size,
                                       const wilco_allocator *allocator, wilco_pack **pack);
WILCO_API void wilco_pack_close(wilco_pack *pack);

// The same for a text pack. Allocates.
WILCO_API wilco_result wilco_language_open(const void *bytes, size_t size,
                                           const wilco_allocator *allocator,
                                           wilco_language **language);
WILCO_API void wilco_language_close(wilco_language *language);

// Its code, such as "pt-BR". This and the strings below last until the language is closed.
WILCO_API const char *wilco_language_code(const wilco_language *language);

// The id of each line, choice, caption and phrase in turn, from 0; NULL past the last.
WILCO_API const char *wilco_language_line(const wilco_language *language, uint32_t index);

// Each voice asset in turn, for precaching, as "LANG/VOICE/ID.flac"; NULL past the last.
WILCO_API const char *wilco_language_asset(const wilco_language *language, uint32_t index);

// The languages that a world speaks. They must outlive their use, unpolled outputs included.
typedef struct wilco_languages {
    const wilco_language *text;     // Without one, a line's text is its id.
    const wilco_language *fallback; // For lines newer than `text`. May be NULL.
    const wilco_language *voice;    // Whose recordings play. NULL means `text`.
} wilco_languages;

// ---- Worlds ----

enum {
    WILCO_PACE_TIMED = 0,  // A line ends after its recording, or a reading-speed estimate.
    WILCO_PACE_GAME = 1,   // A line ends on wilco_finish. Delays and timed cues follow the clock.
    WILCO_PACE_UNTIMED = 2 // As in transcripts: the same, but with no delays and no timed cues.
};

// Answers a `query`. `answer` starts as the zero of the right type. It may read the world but not
// change it, and how often it is asked is not fixed.
typedef void (*wilco_query)(void *context, const wilco_world *world, wilco_name query,
                            const wilco_value *arguments, uint32_t count, wilco_value *answer);

// How much a world can hold at once. Zero means what the story needs, with room to spare.
typedef struct wilco_capacity {
    uint32_t entities;     // Members that the game adds.
    uint32_t talks;        // Talks, stories and reactions, running or suspended.
    uint32_t events;       // Delayed and waiting events, queued rules and waiting reactions.
    uint32_t timers;       // Facts set `for` a time.
    uint32_t text_bytes;   // Text values and names given by the game.
    uint32_t output_bytes; // Outputs not yet polled.
    uint32_t reserved[2];  // Zero.
} wilco_capacity;

// Set `size` to sizeof(wilco_options) and leave zero whatever should keep its default.
typedef struct wilco_options {
    uint32_t size;
    int32_t pace;
    uint64_t seed;
    uint32_t reading_speed; // Characters a second, for lines with no recording. Default 15.
    uint32_t reserved;      // Zero.
    wilco_capacity capacity;
    wilco_languages languages;
    wilco_allocator allocator;
    wilco_query query; // Without one, every query gives its type's zero.
    void *query_context;
} wilco_options;

// The story starts at the first event, update or poll, so facts can be set, members added or a save
// loaded before anything reacts. `options` may be NULL. Allocates.
WILCO_API wilco_result wilco_create(const wilco_pack *pack, const wilco_options *options,
                                    wilco_world **world);
WILCO_API void wilco_destroy(wilco_world *world);

// Grows the pools to at least these sizes. Nothing else changes. Allocates.
WILCO_API wilco_result wilco_reserve(wilco_world *world, const wilco_capacity *capacity);

// Changes language. Playing lines and open menus end as WILCO_REPLACED and are sent again.
WILCO_API wilco_result wilco_set_languages(wilco_world *world, const wilco_languages *languages);

// ---- Names ----

enum {
    WILCO_EVENT = 1,
    WILCO_FACT = 2,        // Global ("cans") or on a board ("day.greeted").
    WILCO_ENTITY_FACT = 3, // One that every entity has ("health").
    WILCO_COMMAND = 4,
    WILCO_QUERY = 5,
    WILCO_ACTION = 6,
    WILCO_KIND = 7
};

// The handle for a name of that sort, or 0. A name given in `[was OLD]` is found too.
WILCO_API wilco_name wilco_find(const wilco_world *world, int32_t sort, const char *name);

enum {
    WILCO_IS_GAME = 1,    // An event that the story declares, or a `[game]` fact.
    WILCO_IS_PLAYER = 2,  // An entity or kind.
    WILCO_IS_SPEAKER = 4, // An entity that can speak.
    WILCO_IS_PRESENT = 8, // An entity.
    WILCO_IS_ADDED = 16   // An entity that the game added.
};

// A description. It lasts until the next call that returns one, or the next input.
typedef struct wilco_info {
    int32_t sort;        // Of a name; 0 for an entity or a part.
    int32_t type;        // Of a fact, a query's answer or a parameter.
    uint32_t flags;      // WILCO_IS_...
    uint32_t part_count; // Parameters, or the values of an enum fact.
    wilco_name kind;     // An entity's kind, or the wider kind of a kind.
    uint32_t reserved;
    wilco_talk talk; // The talk that an entity is in.
    uint64_t user;   // The game's 64 bits for an entity.
    const char *name;
    const char *text; // An entity's display name.
} wilco_info;

// Handles run from 1 to this count. After a reload, those of removed names describe as NULL.
WILCO_API uint32_t wilco_name_count(const wilco_world *world);
WILCO_API const wilco_info *wilco_describe(const wilco_world *world, wilco_name name);

// A parameter of an event, command, query or action, or a value of an enum fact; else NULL.
WILCO_API const wilco_info *wilco_describe_part(const wilco_world *world, wilco_name name,
                                                uint32_t index);

// ---- Entities ----

// The entity with that name, present or not, or 0. Its handle survives loads and reloads.
WILCO_API wilco_entity wilco_find_entity(const wilco_world *world, const char *name);

// The entity after this one, or the first for 0; 0 after the last.
WILCO_API wilco_entity wilco_next_entity(const wilco_world *world, wilco_entity entity);
WILCO_API const wilco_info *wilco_describe_entity(const wilco_world *world, wilco_entity entity);

// Makes an entity present. An unknown name becomes a new member of `kind`; a known one keeps its
// facts, and `kind` is 0 or its own. `entity` may be NULL.
WILCO_API wilco_result wilco_arrive(wilco_world *world, const char *name, wilco_name kind,
                                    wilco_entity *entity);

// Makes it absent, which interrupts its talk.
WILCO_API wilco_result wilco_leave(wilco_world *world, wilco_entity entity);

// Removes a member that the game added, with its facts. Whatever named it now holds `none`.
WILCO_API wilco_result wilco_forget(wilco_world *world, wilco_entity entity);

// Attaches 64 bits of the game's. They are not saved, but last as long as the handle.
WILCO_API wilco_result wilco_set_user(wilco_world *world, wilco_entity entity, uint64_t user);

// ---- Facts ----

// `entity` is 0 for a global fact. Strings in `value` last until the next input or poll.
WILCO_API wilco_result wilco_get(const wilco_world *world, wilco_name fact, wilco_entity entity,
                                 wilco_value *value);
WILCO_API wilco_result wilco_set(wilco_world *world, wilco_name fact, wilco_entity entity,
                                 const wilco_value *value);

// Works out an expression of the script language, such as "visits(Smoke) > 1 and not night". It
// looks names up as it reads, so it suits consoles and tests rather than every frame.
WILCO_API wilco_result wilco_evaluate(const wilco_world *world, const char *expression,
                                      wilco_value *value);

// Turns on or off WILCO_FACT_CHANGED for a fact, or WILCO_EVENT_HEARD for an event.
WILCO_API wilco_result wilco_watch(wilco_world *world, wilco_name name, int32_t on);

// ---- Inputs ----
//
// Each runs the story until nothing more can happen, and leaves the results to be polled. If
// unpolled outputs fill their pool, the story pauses rather than lose one: it goes on as they are
// polled, and until it has caught up, inputs and saves return WILCO_FULL and do nothing.

typedef struct wilco_event {
    wilco_name name;
    uint32_t argument_count; // In declared order. Those left out are their type's zero.
    wilco_entity sender;
    wilco_entity target;
    const wilco_value *arguments;
} wilco_event;

WILCO_API wilco_result wilco_raise(wilco_world *world, const wilco_event *event);

// What raising the event now would do. `*caption` is NULL if no rule would answer, and "" if the
// winner has no caption; it lasts until the next call on this world. Changes nothing.
WILCO_API wilco_result wilco_peek(const wilco_world *world, const wilco_event *event,
                                  const char **caption);

// Moves the clock on. Timers fire in order, each at its own time.
WILCO_API wilco_result wilco_update(wilco_world *world, wilco_time elapsed);

// How long until the next timer is due, or -1 if there is none.
WILCO_API wilco_time wilco_next_timer(const wilco_world *world);

// The line has been heard to its end, or the player skipped it.
WILCO_API wilco_result wilco_finish(wilco_world *world, wilco_line line);

// Fires the line's cues written `at "name"`. It is no error if it has none.
WILCO_API wilco_result wilco_cue(wilco_world *world, wilco_line line, const char *name);

// Picks a choice, counted from 0. `who` must be the menu's chooser, or 0 to skip that check. A
// choice that another talk has made impossible is refused, and the menu opens again.
WILCO_API wilco_result wilco_choose(wilco_world *world, wilco_menu menu, uint32_t index,
                                    wilco_entity who);

// Cuts and drops a talk, even a critical or suspended one.
WILCO_API wilco_result wilco_interrupt(wilco_world *world, wilco_talk talk);

// The game's report on an action that it was asked to start.
WILCO_API wilco_result wilco_action_done(wilco_world *world, wilco_action action);
WILCO_API wilco_result wilco_action_failed(wilco_world *world, wilco_action action);

WILCO_API wilco_result wilco_seed(wilco_world *world, uint64_t seed);

// Fixes the next roll at the rule or statement with that id: a bool for `chance`, a number for
// `random`, or a position from 1 for a `pick`. An event's name stands for its `[ties random]`.
WILCO_API wilco_result wilco_fix_roll(wilco_world *world, const char *id, const wilco_value *value);

// ---- Outputs ----

// Each kind lists the fields of wilco_output that it fills. Whatever starts, ends exactly once.
enum {
    WILCO_TALK_STARTED = 1,   // talk, reason, participants, id (its rule), file, file_line
    WILCO_TALK_JOINED = 2,    // talk, participants (all of them, now that there are more)
    WILCO_TALK_ENDED = 3,     // talk, reason, participants
    WILCO_LINE_STARTED = 4,   // talk, line, entity, user, id, label (the speaker's display name),
                              // text, tags, direction, asset, duration, file, file_line
    WILCO_LINE_ENDED = 5,     // talk, line, entity, user, id, label, reason
    WILCO_MENU_OPENED = 6,    // talk, menu, entity (the chooser), user, choices, duration (until it
                              // times out, or 0), file, file_line
    WILCO_MENU_CLOSED = 7,    // talk, menu, entity, user, reason, id (the choice taken)
    WILCO_DO_COMMAND = 8,     // talk, name, label (its name), values, file, file_line
    WILCO_ACTION_STARTED = 9, // action, entity, user, name, label, values
    WILCO_ACTION_DROPPED = 10, // action, entity, user, name, label, values, reason. Not sent for
                               // an action that the game has reported on.
    WILCO_EVENT_HEARD = 11,    // name, label, entity (the sender), user, target, values, id (the
                               // rule that answered)
    WILCO_FACT_CHANGED = 12,   // name, label, entity, user, values (the new value)
    WILCO_PROBLEM = 13,        // reason (WILCO_PROBLEM_...), text, id, file, file_line
    WILCO_TRACE =
        14 // name, label (the event), entity, target, reason (a verdict), text,
           // id, values (its score), file, file_line: one for each rule that an event considered
};

// Why a talk started, or why anything ended.
enum {
    WILCO_NORMAL = 0,    // A new talk; a talk or line that finished; a choice that was made.
    WILCO_CUT = 1,       // Interrupted, or ended by `reset world` or a runaway loop.
    WILCO_SUSPENDED = 2, // The talk was interrupted and may start again, with the same handle.
    WILCO_RESUMED = 3,
    WILCO_TIMED_OUT = 4,
    WILCO_REPLACED = 5 // By a load, reload, change of language or refused choice.
};

enum {
    WILCO_PROBLEM_RUNAWAY = 1,    // One input set off more than 100,000 steps.
    WILCO_PROBLEM_FULL = 2,       // A pool was full, so something did not happen.
    WILCO_PROBLEM_ARITHMETIC = 3, // A result was not finite, and counted as 0.
    WILCO_PROBLEM_SCRIPT = 4,     // A statement could not be carried out.
    WILCO_PROBLEM_FAILED = 5,     // An action failed and no `else` handled it.
    WILCO_PROBLEM_TEXT = 6,       // A text was missing, too long, or named something unknown.
    WILCO_PROBLEM_QUERY = 7,      // The game's answer had the wrong type.
    WILCO_PROBLEM_LOST = 8        // An item of a load report: `id` names what was dropped.
};

typedef struct wilco_choice {
    const char *id;
    const char *text;
    const char *tags;
    int32_t enabled;
    int32_t reserved;
} wilco_choice;

// Fields that a kind does not use are 0 or "". No string is NULL.
typedef struct wilco_output {
    int32_t kind;
    int32_t reason;
    wilco_name name;
    uint32_t count; // Of `participants`, `choices` or `values`.
    wilco_talk talk;
    wilco_line line;
    wilco_menu menu;
    wilco_action action;
    wilco_entity entity;
    wilco_entity target;
    uint64_t user; // The game's bits for `entity`.
    wilco_time duration;
    uint32_t file_line;
    uint32_t reserved;
    const char *id;
    const char *label;
    const char *text;
    const char *tags; // Without their '#', separated by spaces: "tired mood:low".
    const char *direction;
    const char *asset; // "LANG/VOICE/ID.flac", or "" if the line has no recording.
    const char *file;
    const wilco_entity *participants;
    const wilco_choice *choices;
    const wilco_value *values;
} wilco_output;

// The next output, or NULL. It and its strings last until the next poll, load, reload or reserve;
// inputs may be given meanwhile.
WILCO_API const wilco_output *wilco_poll(wilco_world *world);

// ---- Saves ----

// Writes the whole state, and sets `*size`. Returns WILCO_FULL if that is more than `capacity`, so
// a call with no buffer measures it. Outputs not yet polled are not part of a save.
WILCO_API wilco_result wilco_save(const wilco_world *world, void *buffer, size_t capacity,
                                  size_t *size);

// Replaces the state with a save of this story, or of an earlier or later edit of it. Whatever was
// playing ends as WILCO_REPLACED; then come the load report (WILCO_PROBLEM_LOST) and the saved
// talks, lines, menus and actions. On any error the world is untouched. Allocates.
WILCO_API wilco_result wilco_load(wilco_world *world, const void *save, size_t size);

// Hot reload: saves, changes to `pack` and loads. `languages` may be NULL to keep them. After
// WILCO_OK, the old pack and languages may be closed. Allocates.
WILCO_API wilco_result wilco_reload(wilco_world *world, const wilco_pack *pack,
                                    const wilco_languages *languages);

// ---- Explanations ----

enum {
    // Verdicts on rules.
    WILCO_WON = 1,
    WILCO_RAN_ALSO = 2,    // An `[also]` rule that runs beside the winner.
    WILCO_OUTSCORED = 3,   // Eligible, but beaten on score or on a tie.
    WILCO_TEST_FAILED = 4, // Its `from`, `to` or `if`.
    WILCO_SPENT = 5,       // `once`, or cooling down.
    WILCO_NO_CAST = 6,     // A role is unfilled, or a participant is absent or busy.
    // Levels of what an entity is doing.
    WILCO_IN_GOAL = 16,
    WILCO_IN_STORY = 17,
    WILCO_IN_REACTION = 18,
    WILCO_IN_TASK = 19,
    WILCO_IN_ACTION = 20,
    WILCO_IN_RULE = 21,
    WILCO_IN_CONVERSATION = 22,
    WILCO_WAITING = 23 // A reaction or story that has been set off and has not started.
};

// One row of an explanation. The pointers last as long as the pack.
typedef struct wilco_note {
    int32_t kind;
    int32_t suspended;     // For a level.
    uint32_t file_line;    // Where the rule or level is written.
    uint32_t at_file_line; // The statement that a level has reached, in the same file, or 0.
    double score;          // For a rule.
    const char *id;        // A rule's id, or a level's name.
    const char *at;        // The id of the statement that a level has reached, or "".
    const char *file;
    char text[256]; // The failed test with its values, who was busy, what set a story off.
} wilco_note;

// "Why didn't my line play?": every rule for the event, the winner first, then by score, then the
// reactions, stories and waits that would hear it. Sets `*count` to how many there are and fills up
// to `capacity`. Changes nothing.
WILCO_API wilco_result wilco_why(const wilco_world *world, const wilco_event *event,
                                 wilco_note *notes, uint32_t capacity, uint32_t *count);

// "Why is she doing that?": the entity's goal, stories, reactions, tasks and actions, outermost
// first, then its talks. Counts as above.
WILCO_API wilco_result wilco_explain(const wilco_world *world, wilco_entity entity,
                                     wilco_note *notes, uint32_t capacity, uint32_t *count);

// While on, each event that is taken up gives WILCO_EVENT_HEARD and its WILCO_TRACE outputs.
WILCO_API wilco_result wilco_trace(wilco_world *world, int32_t on);

// The flight recorder. Writes a save into `buffer`, then logs every input and query answer there,
// for `wilco play --replay`. When the buffer is full or the story is reloaded, it stops with a
// problem, and what it holds still replays. Playing lines and open menus are sent again as it
// starts. NULL stops it. The buffer must outlive the recording.
WILCO_API wilco_result wilco_record(wilco_world *world, void *buffer, size_t capacity);

// How many bytes of the buffer make up the recording so far.
WILCO_API size_t wilco_recorded(const wilco_world *world);

// ---- Text without a world ----
//
// A server can send a line's id and values, and each client can show it in its own language.

typedef struct wilco_placeholder {
    const char *name; // As written between the braces: "cans", "sender.gender".
    wilco_value value;
} wilco_placeholder;

// The values that `language` needs for a line or choice that the talk is showing. Counts as for
// wilco_why. Strings last until the next input or poll.
WILCO_API wilco_result wilco_placeholders(const wilco_world *world, wilco_talk talk,
                                          const wilco_language *language, const char *id,
                                          wilco_placeholder *placeholders, uint32_t capacity,
                                          uint32_t *count);

// Renders any id, and sets `*length` without the zero byte. A value whose `phrase` is known is
// translated too. Returns WILCO_FULL, with as much as fits, if `capacity` is too small.
WILCO_API wilco_result wilco_render(const wilco_language *language, const char *id,
                                    const wilco_placeholder *placeholders, uint32_t count,
                                    char *buffer, size_t capacity, size_t *length);

#ifdef __cplusplus
}
#endif

#endif
