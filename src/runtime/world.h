// A world, and the ground floor of the machine: the agenda, facts, entities, values and
// expressions.
#ifndef WILCO_RUNTIME_WORLD_H
#define WILCO_RUNTIME_WORLD_H

#include "runtime/language.h"
#include "runtime/outputs.h"
#include "runtime/probe.h"
#include "runtime/record.h"

// Until the first reload a handle is its row in the pack's names, and this is empty.
typedef struct NameHandles {
    uint64_t *keys;    // By handle: the key of the name that it last stood for.
    uint32_t *rows;    // By handle.
    uint32_t *handles; // By row.
    uint32_t count;
    size_t size;
} NameHandles;

// A text of the pack, as last found in the world's languages. Every line asks for a name.
typedef struct RecentText {
    double value;
    const char *words;
} RecentText;

enum { RECENT_PROBLEMS = 8, RECENT_TEXTS = 32 };

struct wilco_world {
    const wilco_pack *pack;
    State state;
    Outputs outputs;
    wilco_options options;
    NameHandles names;
    RecentText recent_texts[RECENT_TEXTS];
    uint64_t serial; // Of the last handle.

    // The input that is being worked through.
    uint32_t running; // The thread that goes on until it blocks.
    uint32_t steps;
    wilco_time update_end;
    bool updating;
    bool resetting;
    bool overrun; // This instant has used up its steps.
    bool halted;  // No story starts until the next input.
    bool paused;  // For want of room for outputs.
    uint64_t problems[RECENT_PROBLEMS];
    uint32_t problem_count;

    // The test that is being made.
    uint32_t watcher; // The job that must run again when what it reads changes.
    wilco_time deadline;
    bool first_test; // Since the world was created or loaded.
    bool reading;    // The game is only looking, so nothing may be used up or reported.
    bool in_query;

    uint32_t wording_offset; // From the last line's row to that of its wording, modulo 2^32.
    Probe probe;
    bool tracing;
    bool watching_facts;
    Writer recording;      // Its capacity is 0 while nothing is being recorded.
    size_t recorded_input; // Where the last input starts in the recording.
    wilco_info info;
    char error[256];
};

typedef struct wilco_world World;

// What names mean in an expression.
typedef struct Scope {
    uint32_t sender, target, self, speaker;
    const Local *locals;
    uint32_t local_count;
    uint32_t caller; // The frame in which to look further for a role.
    uint32_t thread;
    uint32_t place;     // The node that rolls and problems belong to.
    uint32_t candidate; // Who is being tried for a role.
    int64_t rolls;      // An event's count, or -1 to use the place's own.
    bool in_hook;
} Scope;

static inline Scope scope_empty(uint32_t place) {
    Scope scope = {0, 0, 0, 0, NULL, 0, 0, 0, place, 0, -1, false};
    return scope;
}

static inline uint64_t world_stamp(World *world) {
    return ++world->state.stamp;
}

static inline uint64_t world_new_handle(World *world, uint32_t row) {
    return ++world->serial << HANDLE_ROW_BITS | row;
}

static inline const PackNode *world_node(const World *world, uint32_t node) {
    return &world->pack->nodes[node];
}

static inline void probe_note(const World *world, ProbeNote note, uint32_t node, uint32_t other) {
    if (world->probe.note) {
        world->probe.note(world->probe.context, note, node, other);
    }
}

// ---- report.c ----

// Sets the text of wilco_error and returns `result`.
TEXT_FORMAT(3)
wilco_result report_error(const World *world, wilco_result result, const char *format, ...);

// Tells the game, once for each input, of a problem at a node or at 0.
TEXT_FORMAT(4)
void report_problem(World *world, int32_t reason, uint32_t node, const char *format, ...);

void report_place(const World *world, uint32_t node, wilco_output *output);
void report_entity(const World *world, uint32_t entity, wilco_output *output);
void report_name(const World *world, uint32_t name, wilco_output *output);
void report_send(World *world, const wilco_output *output);

// ---- names.c ----

wilco_name names_handle(const World *world, uint32_t row);

// The row for a handle, or 0, which sets the error, unless it names something of that sort.
uint32_t names_row(const World *world, wilco_name handle, int32_t sort);

// The world's one description, emptied.
wilco_info *names_blank_info(const World *world, const char *name);

// Gives `next`, which has another pack, the handles of `world`.
bool names_carry(World *next, const World *world);
void names_carry_watches(World *next, const World *world);

// ---- agenda.c ----

uint32_t job_create(World *world, TicketKind kind, uint32_t subject);
void job_destroy(World *world, uint32_t job);

static inline int64_t job_rank_of(Phase phase, int32_t priority) {
    return ((int64_t)phase << 40) - priority;
}

// Sets where a job stands on the agenda, and takes it off if it is there.
void job_rank(World *world, uint32_t job, Phase phase, int32_t priority, uint64_t order);
void job_wake(World *world, uint32_t job);

// Takes it off the agenda, and stops watching for it.
void job_cancel(World *world, uint32_t job);

// The first job, taken off the agenda.
uint32_t job_next(World *world);

// Between these, whatever is read wakes the job when it changes, instead of what was read before.
void watch_begin(World *world, uint32_t job);
void watch_end(World *world);
void watch_add(World *world, uint32_t slot);

// Has the job run again at that slot's next change, and for no other reason.
void watch_only(World *world, uint32_t job, uint32_t slot);
void watch_wake_all(World *world, uint32_t slot);

static inline void watch_note(World *world, uint32_t slot) {
    if (world->watcher) {
        watch_add(world, slot);
    }
}

static inline void watch_signal(World *world, uint32_t slot) {
    const State *state = &world->state;
    if (state->links_pool.live &&
        (state->slots[slot].watchers | state->slots[SLOT_ANYTHING].watchers)) {
        watch_wake_all(world, slot);
    }
}

// `*timer` is 0 while it is not running; starting one that runs moves it.
void timer_start(World *world, uint32_t *timer, TicketKind kind, uint32_t subject,
                 wilco_time delay);
void timer_restore(World *world, uint32_t *timer, TicketKind kind, uint32_t subject, wilco_time due,
                   uint64_t order);
void timer_stop(World *world, uint32_t *timer);
wilco_time timer_from_seconds(double seconds);

static inline const Ticket *timer_first(const World *world) {
    return world->state.timer_count ? &world->state.tickets[world->state.timers[1]] : NULL;
}

// ---- marks.c ----

// All the marks of the world, or of one entity, in the order of the pack's.
int64_t *marks_of(const World *world, int owner, uint32_t entity);

// Where a mark is kept, or NULL if that node keeps none of that kind. `entity` matters only for one
// that is kept apart for each.
int64_t *mark_find(const World *world, uint32_t node, MarkKind kind, uint32_t entity);

// These take the entity from the scope, as the node's options say.
int64_t mark_get(const World *world, const Scope *scope, uint32_t node, MarkKind kind);
void mark_set(World *world, const Scope *scope, uint32_t node, MarkKind kind, int64_t value);
void mark_visit(World *world, uint32_t node);
void mark_heard(World *world, uint32_t line);

// Forgets all that was said and spent. The dice keep their counts.
void marks_reset(World *world);

static inline bool mark_was_heard(const World *world, uint32_t line) {
    return world->state.heard[line / 64] >> line % 64 & 1;
}

// ---- dice.c ----

// Gives a place fresh rolls, if it has any.
void dice_shake(World *world, uint32_t node);
bool dice_chance(World *world, const Scope *scope, uint32_t salt, double probability);
double dice_between(World *world, const Scope *scope, uint32_t salt, double low, double high);

// From 0 up to 1. `salt` tells apart the rolls of one place.
double dice_fraction(const World *world, const Scope *scope, uint32_t salt);

// Whether a probe decides this roll, and if so its value. Fills in the place and key.
bool dice_steered(const World *world, const Scope *scope, uint32_t salt, Roll roll, double *value);

// The value that the game fixed for this roll, if it did.
bool dice_fixed(World *world, uint32_t place, double *value);
bool dice_fix(World *world, uint32_t place, double value);
void dice_forget_used(World *world);

// ---- index.c ----

void index_wake_sleepers(State *state, uint32_t slot);

// Wakes the rules that a slot's new value may let through.
static inline void index_wake(State *state, uint32_t slot) {
    if (state->sizes.dormitories > 1) {
        index_wake_sleepers(state, slot);
    }
}

// ---- facts.c ----

static inline uint32_t fact_slot(uint32_t fact) {
    return SLOT_FACTS + fact;
}

static inline uint32_t field_slot(const World *world, uint32_t entity, uint32_t field) {
    return world->state.first_column + entity * world->state.columns + field;
}

static inline uint32_t presence_slot(const World *world, uint32_t entity) {
    return field_slot(world, entity, 0);
}

static inline uint32_t silence_slot(const World *world, uint32_t entity) {
    return field_slot(world, entity, world->state.columns - 1);
}

// The fact that a slot holds, and whose it is. Row 0 of the facts for a slot that holds none.
const PackFact *fact_of_slot(const World *world, uint32_t slot, uint32_t *entity);

// The slot that a FACT or FIELD expression names; 0 for a fact of `none`.
uint32_t fact_place(World *world, const Scope *scope, uint32_t expression);
double fact_start(const World *world, uint32_t slot);
double fact_underneath(const World *world, uint32_t slot);

// Changes what a slot reads as, and tells whatever watches it.
void fact_show(World *world, uint32_t slot, double value);

// As `set` does: under any holds, and for good.
void fact_write(World *world, uint32_t slot, double value);

// False if there is no room for the timer. `order` is 0 for a new one.
bool fact_write_until(World *world, uint32_t slot, double value, wilco_time due, uint64_t order);
void fact_reset(World *world, uint32_t slot);
void facts_reset_board(World *world, uint32_t board);
void facts_reset_entity(World *world, uint32_t entity);
void facts_reset_world(World *world);

// Sends the changes that there was no room for, as far as there now is.
void facts_report_late(World *world);

void hold_add(World *world, Frame *frame, uint32_t node, uint32_t slot, double value,
              uint64_t order);
void holds_release(World *world, Frame *frame);

// ---- entities.c ----

#define EACH_ENTITY(world, row)                                                                    \
    for (uint32_t row = entity_next(world, 0); (row); (row) = entity_next(world, row))

uint32_t entity_next(const World *world, uint32_t entity);

// Adds the story's own cast and things, and starts the global facts.
void entities_declare(World *world);

// A new member, absent, or 0 if there is no room.
uint32_t entity_add(World *world, const char *name, uint32_t kind);
void entity_remove(World *world, uint32_t entity);
uint32_t entity_named(const World *world, const char *name, size_t length);

// False if the handle is neither 0 nor alive, which sets the error.
bool entity_from_handle(const World *world, wilco_entity handle, uint32_t *entity);
const char *entity_name(const World *world, uint32_t entity);
const char *entity_display(const World *world, uint32_t entity);
const char *entity_voice(const World *world, uint32_t entity);

// It came, left, or became busy or free.
void entity_changed(World *world, uint32_t entity);

// Whether `a` has been silent for longer than `b`, or as long and arrived first.
bool entity_quieter(const World *world, uint32_t a, uint32_t b);

static inline uint32_t entity_from_value(const World *world, double value) {
    const State *state = &world->state;
    uint32_t row = value >= 1 && value < state->entities_pool.used ? (uint32_t)value : 0;
    return state->entities[row].handle ? row : 0;
}

static inline bool entity_has(const World *world, uint32_t entity, uint32_t flags) {
    return (world->state.entities[entity].flags & flags) == flags;
}

static inline bool entity_is(const World *world, uint32_t entity, uint32_t kind) {
    return pack_kind_within(world->pack, world->state.entities[entity].kind, kind);
}

static inline bool entity_is_free(const World *world, uint32_t entity) {
    return entity_has(world, entity, WILCO_IS_PRESENT) && !world->state.entities[entity].talk;
}

// ---- texts.c ----

// The value for a plain text. False if there is no room for it.
bool texts_intern(World *world, const char *text, size_t length, double *value);

static inline uint32_t texts_recent_place(double value) {
    return number_low_bits(value) % RECENT_TEXTS;
}

// The words of a text value in the world's language; the id of a phrase, else "".
const char *texts_find_words(const World *world, double value);
const char *texts_phrase(const World *world, double value);
bool texts_same(const World *world, double a, double b);

// For when the pack or the languages change.
void texts_forget_recent(World *world);

static inline const char *texts_words(const World *world, double value) {
    const RecentText *recent = &world->recent_texts[texts_recent_place(value)];
    return number_to_bits(recent->value) == number_to_bits(value) && recent->words
               ? recent->words
               : texts_find_words(world, value);
}

// Frees given texts that nothing holds any more, if they are taking up the room.
void texts_collect(World *world);

// ---- values.c ----

void value_export(const World *world, uint32_t type, double value, wilco_value *out);

// `what` names the receiver in an error.
wilco_result value_import(World *world, uint32_t type, const wilco_value *given, const char *what,
                          double *value);

// The position of an enum's value, or -1.
int32_t value_enum_position(const wilco_pack *pack, uint32_t type, const char *name, size_t length);

// As a script would write it.
void value_print(const World *world, uint32_t type, double value, TextBuffer *out);
void value_write(const World *world, uint32_t type, double value, Writer *writer);

// Calls `visit` for every stored value of a type, with its slot if a fact now reads as it.
typedef void (*ValueVisitor)(World *world, double *value, uint32_t slot, void *context);
void values_visit(World *world, uint32_t type, ValueVisitor visit, void *context);

// ---- evaluate.c ----

double evaluate(World *world, const Scope *scope, uint32_t expression);

// An operation that needs no more than its operands' values. `b` is a row for OP_IS.
double evaluate_operation(World *world, const Scope *scope, uint32_t op, double a, double b);
double evaluate_query(World *world, const Scope *scope, uint32_t name, const double *arguments);
const Local *evaluate_local(const World *world, const Scope *scope, uint32_t name);

// The first of a list of terms that does not hold, or 0.
uint32_t evaluate_failing_term(World *world, const Scope *scope, uint32_t terms);

// Fills `locals` with each parameter and its argument, and returns how many there are.
uint32_t evaluate_arguments(World *world, const Scope *scope, RowList parameters,
                            uint32_t arguments, Local *locals);

static inline bool evaluate_test(World *world, const Scope *scope, uint32_t test) {
    return !test || evaluate(world, scope, test) != 0;
}

static inline uint32_t evaluate_entity(World *world, const Scope *scope, uint32_t expression) {
    return entity_from_value(world, evaluate(world, scope, expression));
}

static inline wilco_time evaluate_duration(World *world, const Scope *scope, uint32_t expression) {
    return timer_from_seconds(evaluate(world, scope, expression));
}

// ---- console.c ----

// Reads and works out an expression by its names. On failure, `error` says why.
wilco_result console_evaluate(World *world, const Scope *scope, const char *source,
                              wilco_value *value, TextBuffer *error);

// ---- words.c ----

// The final text of a line, choice or caption: in a pack if it is plain, else appended to `buffer`.
const char *words_render(World *world, const Scope *scope, uint32_t line, TextBuffer *buffer,
                         uint32_t *characters);

// The same where the first language has it ready, and near where the last one was. Otherwise NULL.
static inline const char *words_plain(const World *world, uint32_t line, uint32_t *characters) {
    const PackLine *row = &world->pack->lines[line];
    return language_plain_at(world->options.languages.text, pack_join(row->key_low, row->key_high),
                             line + world->wording_offset, characters);
}

bool words_find(const World *world, uint64_t key, Wording *wording);
bool words_placeholder(World *world, const Scope *scope, uint32_t line, const char *name,
                       wilco_value *value);

static inline TextBuffer words_buffer(const World *world) {
    return text_buffer(world->state.scratch_text, MAX_RENDERED);
}

// ---- record.c ----

// The writer for a record's fields, or NULL if nothing is being recorded.
Writer *record_begin(World *world, RecordKind kind);
void record_entity(World *world, uint32_t entity);
void record_languages(World *world);
void record_capacity(World *world);

// Stops, with a problem, if what was written did not fit.
void record_end(World *world);
void record_stop(World *world, const char *why);

#endif
