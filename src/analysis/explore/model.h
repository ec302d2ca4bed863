// What is worked out before a search: which parts of a world can matter to a test, and everything
// that the game is assumed able to do.
#ifndef WILCO_ANALYSIS_EXPLORE_MODEL_H
#define WILCO_ANALYSIS_EXPLORE_MODEL_H

#include "analysis/explore/explore.h"
#include "base/buffer.h"
#include "runtime/machine.h"

enum {
    MAX_EVENT_FORMS = 4096, // Senders times targets times arguments, for one event.
    MAX_ADDED_MEMBERS = 16, // Of one kind.
    DEFAULT_COPIES = 2,
    MAX_COPIES = 16
};

typedef LIST(uint32_t) Rows;
typedef LIST(double) Numbers;

// A value that the game can give: as the runtime holds it, or else a text that the story lacks.
typedef struct Given {
    double number;
    const char *text;
} Given;

typedef LIST(Given) Givens;

// A fact, parameter, query, visit count or clock, and what the story's tests can see of it.
typedef struct Variable {
    bool matters;       // Some test depends on it.
    bool exact;         // And by more than comparing it with constants.
    bool rises, falls;  // By `+=` or `-=`.
    Numbers thresholds; // The constants that it is compared with, in order.
    Givens values;      // If the game gives it: what is tried.
} Variable;

typedef enum Clock { CLOCK_TIME, CLOCK_SILENCE, CLOCK_OWN_SILENCE, CLOCK_COUNT } Clock;

typedef struct Relevance {
    Variable *names; // Facts, entity facts and queries, by their row in the pack's names.
    Variable *locals;
    Variable *visits; // By node.
    Variable clocks[CLOCK_COUNT];
    Rows heard;       // The lines that some test asks about.
    bool *cosmetic;   // By node: a `pick` whose lines differ only in their words.
    bool samples;     // Some test may change with no more than a frame going by.
    bool casts;       // Somebody is chosen for being the longest silent, or the first to arrive.
    bool paced;       // Some line has a delay or a timed cue.
    wilco_time grain; // The longest time that divides every duration, or 0 if there are none.
    wilco_time longest;
    wilco_time narrowest; // The least gap between two times that one clock is compared with, or 0.
} Relevance;

// ---- relevance.c ----

Relevance relevance_survey(Arena *arena, const wilco_pack *pack);

// The fact that a SET or HOLD writes.
Variable *relevance_of_target(const Relevance *relevance, const wilco_pack *pack, uint32_t node);

// One number for all those that no test can tell from `value`, now or later.
double relevance_group(const Variable *variable, double value);

// ---- The game ----

typedef enum MoveKind {
    MOVE_START,
    MOVE_FINISH, // Up to MOVE_INTERRUPT, `subject` is a thread's place among them, oldest first.
    MOVE_CHOOSE, // `detail` is the choice's place among those shown.
    MOVE_CUE,    // `detail` is the cue.
    MOVE_DONE,
    MOVE_FAIL,
    MOVE_INTERRUPT,
    MOVE_RAISE, // `subject` is a row of the model's events.
    MOVE_SET,   // `subject` is a slot, and `detail` a row of its fact's values.
    MOVE_WAIT,  // `detail` is how long.
    MOVE_ARRIVE,
    MOVE_LEAVE
} MoveKind;

// One input from the game.
typedef struct Move {
    MoveKind kind;
    uint32_t subject;
    int64_t detail;
} Move;

typedef struct EventForm {
    uint32_t name;
    uint32_t sender, target;
    Given *arguments;
} EventForm;

typedef struct AddedMember {
    const char *name;
    uint32_t kind;
} AddedMember;

typedef struct Model {
    Arena *arena;
    const wilco_pack *pack;
    wilco_languages languages;
    Relevance relevance;
    World *sample; // A world that has not started, for its entities and names.

    LIST(AddedMember) members;
    LIST(EventForm) events;
    Rows settable;    // The slots of the game's facts that matter.
    bool *may_leave;  // By entity.
    bool *may_arrive; // By entity.
    bool *repeatable; // By name: a command that does no harm when it is given twice.
    bool interrupts, failures;
    wilco_time tick;      // 0 if nothing depends on time.
    bool stops_at_timers; // The tick is our own guess, and may be longer than some durations.
    uint32_t copies;      // The most times over that the game sets off one talk or delayed event.
    size_t players;

    // By rule: the lowest of those that it has been seen to tie with, or 0. Which of them fired
    // last is part of a state only from then on.
    uint32_t *tie_groups;
    Rows tied;
} Model;

// ---- model.c ----

// Adds the assumptions, and any complaints and gaps, to `result`.
Model *model_create(Arena *arena, const ExploreOptions *options, Exploration *result);

// A world that has not started, with the members that the game adds. It lasts as long as `arena`.
World *model_new_world(Arena *arena, const Model *model);
void model_tie(Model *model, uint32_t rule, uint32_t other);
wilco_value model_value(const World *world, uint32_t type, Given given);

// As a transcript writes them.
const char *model_value_text(Arena *arena, const wilco_value *value);
const char *model_seconds(Arena *arena, wilco_time time);

static inline Variable *model_slot_variable(const Model *model, uint32_t slot) {
    uint32_t owner;
    return &model->relevance.names[fact_of_slot(model->sample, slot, &owner)->name];
}

// ---- addresses.c ----

// Nobody (0), and one entity of each sort that can make a difference as the event's sender, or as
// its target.
Rows addresses_of(const Model *model, uint32_t event, bool sender);

// ---- settings.c ----

// Reads "explore" in wilco.json, and complains of whatever makes no sense.
typedef struct Settings {
    Model *model;
    const struct json_t *json;
    Exploration *result;
} Settings;

// Checks its shape, and reads what needs no world.
void settings_begin(Settings *settings);

// How many members of a kind the game adds, or -1 if the settings do not say.
int settings_members(Settings *settings, const char *kind);

// These return false, and leave their result alone, if the settings do not say.
bool settings_leavers(Settings *settings, Rows *entities);
bool settings_addresses(Settings *settings, const char *event, const char *side, Rows *entities);
bool settings_values(Settings *settings, const char *name, uint32_t type, Givens *values);
bool settings_forbid_event(const Settings *settings, const char *event);

#endif
