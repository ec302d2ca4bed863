// Everything that a playthrough remembers, as plain data in one block of memory. Things refer to
// each other by row, never by pointer, and row 0 of every pool is zeros and means "none".
#ifndef WILCO_RUNTIME_STATE_H
#define WILCO_RUNTIME_STATE_H

#include "runtime/pack.h"

enum {
    MAX_STEPS = 100000,       // For all that one input or timer instant sets off.
    MAX_CALL_DEPTH = 64,      // Calls within one thread.
    MAX_RENDERED = 16 * 1024, // Bytes in a line, or in a whole menu, that has placeholders.
    MAX_FIXED_ROLLS = 16,
    HANDLE_ROW_BITS = 20, // A handle is a serial number above its row.
    MAX_ROWS = (1 << HANDLE_ROW_BITS) - 1
};

// No clock or duration goes past this (142 years), so that sums cannot overflow.
#define MAX_TIME ((wilco_time)1 << 52)

// Orders of occurrence start here, above those that the story gives its cast and `when` rules.
#define FIRST_STAMP ((uint64_t)1 << 24)

// A freed row keeps the next free one in its first word.
typedef struct Pool {
    uint32_t used; // Rows ever handed out, with row 0.
    uint32_t live;
    uint32_t free;
} Pool;

// ---- Facts ----

// The first slots hold no value: they stand for other things that a watched test can depend on.
enum {
    SLOT_ANYTHING = 1, // For a test that read more than there was room to note.
    SLOT_INPUT,
    SLOT_UPDATE,
    SLOT_CAST, // Anybody came, left, or became busy or free.
    SLOT_SILENCE,
    SLOT_HISTORY, // `heard` and `visits`.
    SLOT_FACTS    // Then the global facts, then a row of columns for each entity.
};

static inline uint32_t state_first_column(const wilco_pack *pack) {
    return SLOT_FACTS + pack->counts[TABLE_FACTS];
}

// All about a fact but its value, which is kept apart so that tests read densely.
typedef struct Slot {
    double under;      // While it is held: the value underneath.
    uint32_t hold;     // The newest.
    uint32_t expiry;   // The timer of `set ... for`.
    uint32_t watchers; // Links.
    bool written;
    bool unreported;
} Slot;

typedef struct Hold {
    uint32_t next;  // In its frame.
    uint32_t older; // On its slot.
    uint32_t slot;
    uint32_t node;
    uint64_t order;
    double value;
} Hold;

// A text that the game gave. As a value it is the number of the pack's texts plus its row.
typedef struct GivenText {
    uint32_t offset;
    uint32_t length; // 0 once it is free.
    bool kept;       // While collecting: something still holds it.
    uint64_t key;
} GivenText;

typedef struct Entity {
    uint32_t kind;
    uint32_t flags; // WILCO_IS_...
    uint32_t name;  // A text.
    uint32_t talk;  // The thread that it is speaking in.
    uint64_t key;   // Of its name.
    wilco_entity handle;
    uint64_t user;
    uint64_t arrived;
    uint64_t spoke; // An order stamp, or 0 for never.
    wilco_time spoke_at;
    uint32_t speaking; // How many lines: the narrator can have several.
    uint32_t job;      // If it has goals.
    uint32_t doing;    // Its topmost story or reaction.
    uint32_t waiting;  // The first of the pending events that it has yet to act on.
} Entity;

// ---- The agenda ----

// Jobs run in the order of their phases.
typedef enum Phase {
    PHASE_READY,
    PHASE_EVENT,
    PHASE_WAKE,
    PHASE_WHEN,
    PHASE_ACTOR,
    PHASE_RESUME,
    PHASE_QUEUE
} Phase;

typedef enum TicketKind {
    JOB_THREAD,
    JOB_PENDING,
    JOB_WHEN,
    JOB_ACTOR,
    TIMER_DEADLINE, // A clock that a job's test compares is about to pass its mark.
    TIMER_LINE,     // A delay, a timed cue or the end of a line.
    TIMER_WAIT,     // A wait, or a wait's or menu's timeout.
    TIMER_RESUME,   // A suspended talk runs out of time.
    TIMER_PENDING,  // A delayed event is due, or a queued rule runs out of time.
    TIMER_FACT
} TicketKind;

// A job or a timer. Both wait in a heap, by `rank` and then by `order`.
typedef struct Ticket {
    uint32_t place; // In its heap, from 1; 0 if it is not there.
    uint32_t kind;
    uint32_t subject; // A row, in the pool that `kind` implies.
    uint32_t links;   // What a job's test read.
    uint32_t deadline;
    int64_t rank; // A job's phase and priority, or a timer's due time.
    uint64_t order;
} Ticket;

// Says that a job must run again when a slot changes.
typedef struct Link {
    uint32_t next_of_job;
    uint32_t job;
    uint32_t slot;
    uint32_t previous, next;
} Link;

// ---- Threads ----

typedef struct Local {
    uint32_t name; // In the pack's locals.
    double value;
} Local;

// One rule, conversation, task or action that a thread is inside.
typedef struct Frame {
    uint32_t caller;
    uint32_t depth; // From 1.
    uint32_t routine;
    uint32_t at; // The statement; 0 means return.
    uint32_t holds;
    uint32_t local_count;
    uint64_t fired;       // A bit for each cue of the line.
    wilco_time remaining; // Of a wait that is paused, or -1.
    bool entered;         // Its `enter` has run, and its `exit` is owed.
    bool inner;           // A call within one conversation, which neither enters nor leaves.
    bool resumed;         // It is playing a `resumed` block.
    bool calling;         // `at` has started, and is done when the frame above returns.
    bool again;           // `at` was cut or paused, and is not tested anew.
    bool noted;           // The event of a paused `wait for` has come.
} Frame;

// Stored in saves.
typedef enum Wait {
    WAIT_NONE,
    WAIT_DELAY,
    WAIT_LINE,
    WAIT_MENU,
    WAIT_TIME,
    WAIT_UNTIL,
    WAIT_EVENT,
    WAIT_ACTION,
    WAIT_SPEAKERS,
    WAIT_KINDS
} Wait;

// Whom a talk may take from other talks. Stored in saves.
typedef enum Claim { CLAIM_FREE, CLAIM_LOWER, CLAIM_EQUAL } Claim;

typedef struct Member {
    uint32_t next;
    uint32_t entity;
    bool bystander;
} Member;

// Stored in saves.
typedef enum OptionState {
    OPTION_HIDDEN,
    OPTION_DISABLED,
    OPTION_ENABLED,
    OPTION_TIMEOUT,
    OPTION_UNTESTED // New since the save was made.
} OptionState;

// A choice or offer of an open menu.
typedef struct MenuOption {
    uint32_t next;
    uint32_t node;
    uint32_t state;
    uint32_t rule; // That an offer found.
} MenuOption;

// Runs statements. A rule's thread is a talk from start to end. A story's or reaction's thread has
// a `self`, and is a talk only while it speaks a line or is inside a conversation.
typedef struct Thread {
    uint32_t next, previous; // Oldest first.
    uint32_t row;            // Its own.
    uint32_t job;
    uint32_t frame;
    uint32_t origin; // The rule, story or reaction.
    uint32_t cause;  // The event that set it off.
    uint32_t sender, target, self, chooser;
    uint32_t below; // The story or reaction that this one has suspended.
    int32_t priority;
    uint32_t claim;
    uint32_t wait;
    uint32_t timer;
    uint64_t order;

    uint32_t members;
    uint32_t talk_depth; // Of the frame whose end closes the talk; 0 for a story's own line.
    uint32_t resume_timer;
    bool talking;   // It has claimed its members.
    bool announced; // The game hears of this talk.
    bool suspended; // The talk was interrupted, and waits for its members.
    bool parked;    // The story waits for a reaction, or for its actor.
    bool committed; // Something has happened, so `once` cannot be given back.
    bool unsent;    // Its line, menu or action has yet to be sent again.
    bool edited;    // It was saved from another edit of the story.
    wilco_talk talk;
    uint64_t suspended_order;

    uint32_t speaker;
    uint32_t line_timer;
    uint32_t line_row; // In the pack's lines, once `line` has been sent.
    wilco_line line;
    wilco_time line_start, line_length;
    uint64_t shown; // When its line, menu or action was sent.

    uint32_t menu_node;
    uint32_t options;
    wilco_menu menu;
    wilco_action action;
} Thread;

// Stored in saves.
typedef enum PendingKind {
    PENDING_WAITING, // Raised by a script.
    PENDING_DELAYED,
    PENDING_QUEUED, // A rule that won and waits for its participants.
    PENDING_ACTOR,  // A reaction or story that has been set off.
    PENDING_KINDS
} PendingKind;

// An event that has come, or will, and has not been acted on.
typedef struct Pending {
    uint32_t next, previous; // Oldest first.
    uint32_t kind;
    uint32_t event;
    uint32_t rule;
    uint32_t place; // The statement that raised it.
    uint32_t flags; // FLAG_ANYONE or FLAG_EVERYONE.
    uint32_t sender, target, self;
    uint32_t next_of_actor;
    uint32_t job;
    uint32_t timer;
    uint32_t local_count;
    bool outranked; // It lost to another reaction, and lets that one finish.
    int64_t rolls;
    uint64_t order;
} Pending;

typedef struct FixedRoll {
    uint32_t node;
    bool used;
    double value;
} FixedRoll;

// ---- The whole ----

// X(row type, name): each is an array, with a Pool called name_pool and a size called name.
#define STATE_POOLS(X)                                                                             \
    X(Entity, entities)                                                                            \
    X(Thread, threads)                                                                             \
    X(Frame, frames)                                                                               \
    X(Pending, pendings)                                                                           \
    X(Ticket, tickets)                                                                             \
    X(Link, links)                                                                                 \
    X(Hold, holds)                                                                                 \
    X(Member, members)                                                                             \
    X(MenuOption, options)                                                                         \
    X(GivenText, texts)

// X(row type, name): plain arrays, with a size called name. They grow only at their ends.
#define STATE_ARRAYS(X)                                                                            \
    X(double, values)                                                                              \
    X(Slot, slots)                                                                                 \
    X(int64_t, marks)                                                                              \
    X(uint64_t, heard)                                                                             \
    X(Dormitory, dormitories)                                                                      \
    X(Bed, beds)                                                                                   \
    X(uint32_t, sleepers)                                                                          \
    X(Local, frame_locals)                                                                         \
    X(Local, pending_locals)                                                                       \
    X(uint32_t, agenda)                                                                            \
    X(uint32_t, timers)                                                                            \
    X(char, text_bytes)                                                                            \
    X(uint8_t, watched)

// X(row type, name): room to work in, which means nothing between steps.
#define STATE_SCRATCH(X)                                                                           \
    X(wilco_choice, scratch_choices)                                                               \
    X(wilco_entity, scratch_handles)                                                               \
    X(uint32_t, scratch_rules)                                                                     \
    X(uint32_t, scratch_also)                                                                      \
    X(uint32_t, scratch_party)                                                                     \
    X(char, scratch_text)

#define STATE_TABLES(X) STATE_POOLS(X) STATE_ARRAYS(X) STATE_SCRATCH(X)

typedef struct StateSizes {
#define X(type, name) uint32_t name;
    STATE_TABLES(X)
#undef X
} StateSizes;

typedef struct State {
#define X(type, name) type *name;
    STATE_TABLES(X)
#undef X
#define X(type, name) Pool name##_pool;
    STATE_POOLS(X)
#undef X
    StateSizes sizes;
    wilco_capacity capacity;
    void *memory;
    size_t memory_size;

    uint32_t first_column; // The slot of the first column of entity 0.
    uint32_t columns;      // The fields, with 0 for its presence and one more for its silence.
    uint32_t local_room;   // For each frame or pending event.

    uint32_t agenda_count, timer_count;
    uint32_t first_thread, last_thread;
    uint32_t first_pending, last_pending;
    uint32_t timed_facts;
    uint32_t suspended_talks;
    uint32_t unreported; // Slots whose change the game has not been told of.
    uint32_t text_used, text_kept;

    uint64_t seed;
    uint64_t stamp;
    wilco_time now;
    wilco_time epoch; // When `time` was 0.
    wilco_time spoke_at;
    uint32_t speaking;
    bool started;
    FixedRoll fixed[MAX_FIXED_ROLLS];
    uint32_t fixed_count;
} State;

// What the story needs, wherever `given` has a zero.
wilco_capacity capacity_resolve(const wilco_pack *pack, const wilco_capacity *given);

// Allocates empty pools for a resolved capacity.
wilco_result state_create(State *state, const wilco_pack *pack, const wilco_capacity *capacity,
                          const wilco_allocator *allocator);
void state_destroy(State *state, const wilco_allocator *allocator);

// For whatever changes `values` wholesale: the rule index forgets what has failed on them.
void state_wake_rules(State *state);

// Copies everything into a state of the same pack that is at least as large.
void state_copy(State *to, const State *from);

// Raises each size in `capacity` to at least that in `least`.
void capacity_raise(wilco_capacity *capacity, const wilco_capacity *least);

// A zeroed row, or 0 if the pool is full.
static inline uint32_t pool_take(Pool *pool, void *rows, size_t row_size, uint32_t size) {
    uint32_t row = pool->free;
    if (row) {
        memcpy(&pool->free, (char *)rows + row * row_size, sizeof pool->free);
    } else if (pool->used < size) {
        row = pool->used++;
    } else {
        return 0;
    }
    memset((char *)rows + row * row_size, 0, row_size);
    pool->live++;
    return row;
}

static inline void pool_give(Pool *pool, void *rows, size_t row_size, uint32_t row) {
    memcpy((char *)rows + row * row_size, &pool->free, sizeof pool->free);
    pool->free = row;
    pool->live--;
}

#define POOL_TAKE(state, name)                                                                     \
    pool_take(&(state)->name##_pool, (state)->name, sizeof *(state)->name, (state)->sizes.name)
#define POOL_GIVE(state, name, row)                                                                \
    pool_give(&(state)->name##_pool, (state)->name, sizeof *(state)->name, row)
#define POOL_ROOM(state, name) ((state)->sizes.name - 1 - (state)->name##_pool.live)

#endif
