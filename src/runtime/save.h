// The save format, which docs/formats/save.md describes, and what its writer and reader share.
#ifndef WILCO_RUNTIME_SAVE_H
#define WILCO_RUNTIME_SAVE_H

#include "runtime/machine.h"

#define SAVE_MAGIC "WILCOSAV"
#define SAVE_WORLD SECTION_TAG('W', 'R', 'L', 'D')
#define SAVE_ENTITIES SECTION_TAG('E', 'N', 'T', 'S')
#define SAVE_FACTS SECTION_TAG('F', 'A', 'C', 'T')
#define SAVE_MARKS SECTION_TAG('M', 'A', 'R', 'K')
#define SAVE_HEARD SECTION_TAG('H', 'E', 'R', 'D')
#define SAVE_HEARD_ROWS SECTION_TAG('H', 'R', 'O', 'W')
#define SAVE_DEADLINES SECTION_TAG('D', 'U', 'E', 'S')
#define SAVE_THREADS SECTION_TAG('T', 'A', 'L', 'K')
#define SAVE_PENDING SECTION_TAG('P', 'E', 'N', 'D')

enum {
    SAVE_FORMAT = 2,
    SAVE_SECTION_VERSION = 1,
    SAVE_HEARD_VERSION = 2,                     // Version 1 has whole keys, not short ones.
    SAVE_PLAIN_MARK = 1 + 8 + VARINT_MAX_BYTES, // The most bytes that one takes.
    // How many of the statements that follow a talk's own are named, in each block around it.
    SAVE_MAX_FOLLOWERS = 128
};

enum { SAVED_STARTED = 1, SAVED_OVERRUN = 2, SAVED_HALTED = 4 };

enum {
    SAVED_TALKING = 1,
    SAVED_ANNOUNCED = 2,
    SAVED_SUSPENDED = 4,
    SAVED_PARKED = 8,
    SAVED_COMMITTED = 16
};

enum {
    SAVED_ENTERED = 1,
    SAVED_INNER = 2,
    SAVED_RESUMED = 4,
    SAVED_CALLING = 8,
    SAVED_AGAIN = 16,
    SAVED_NOTED = 32
};

enum { SAVED_ANYONE = 1, SAVED_EVERYONE = 2, SAVED_OUTRANKED = 4 };

static inline uint32_t save_version(uint32_t tag) {
    return tag == SAVE_HEARD ? SAVE_HEARD_VERSION : SAVE_SECTION_VERSION;
}

// The marks that a load report lists when they are lost. Only these carry their id.
enum { SAVE_REPORTED_MARKS = 1 << MARK_SPENT | 1 << MARK_COOLING | 1 << MARK_ROUND };

static inline bool save_mark_is_reported(uint32_t kind) {
    return SAVE_REPORTED_MARKS >> kind & 1;
}

// Those that are saved as a number and no more.
static inline bool save_mark_is_plain(uint32_t kind) {
    return !((SAVE_REPORTED_MARKS | 1 << MARK_START) >> kind & 1);
}

// ---- save.c, save_threads.c ----

void save_write(const World *world, Writer *writer);
void save_timer(const World *world, uint32_t timer, Writer *writer);
void save_locals(const World *world, const Local *locals, uint32_t count, Writer *writer);
void save_thread(const World *world, const Thread *thread, Writer *writer);

// ---- load_read.c ----

// Builds a new state from a save, aside from the world that is playing.
typedef struct Loader {
    World *world;
    Reader reader;
    Outputs report;
    wilco_result result;
    uint32_t *lacking; // With WILCO_FULL: the size in `capacity` that was too small.
    wilco_capacity capacity;
    uint32_t version;   // Of the section.
    uint32_t last_fact; // In the names.
    bool edited;        // The save was made with another pack.
} Loader;

typedef struct SavedValue {
    uint32_t type; // A SavedType.
    double number;
    const char *text;
} SavedValue;

typedef struct SavedTimer {
    uint64_t order; // 0 if there is none.
    wilco_time due;
} SavedTimer;

static inline bool load_going(const Loader *loader) {
    return !loader->result && !loader->reader.failed;
}

// Each of these reads one field, and marks the save as damaged if it is out of range.
uint64_t load_at_most(Loader *loader, uint64_t most);
uint32_t load_small(Loader *loader, uint32_t most);
uint64_t load_order(Loader *loader);
wilco_time load_time(Loader *loader);
const char *load_string(Loader *loader);
SavedValue load_value(Loader *loader);
SavedTimer load_timer(Loader *loader);

// These give 0 for what the story no longer has.
uint32_t load_entity(Loader *loader);
uint32_t load_node(Loader *loader);
uint32_t load_event(Loader *loader);
uint32_t load_locals(Loader *loader, Local *locals);

// False if it is of another type, or names something that is gone.
bool load_fit(Loader *loader, uint32_t type, SavedValue saved, double *value);
void load_start_timer(Loader *loader, SavedTimer saved, uint32_t *timer, TicketKind kind,
                      uint32_t subject);
void load_lack(Loader *loader, uint32_t *size);

// Adds an item to the load report.
TEXT_FORMAT(3) void load_lose(Loader *loader, const char *id, const char *format, ...);

// ---- load_state.c, load_threads.c, load_frames.c ----

void load_state(Loader *loader, const void *save);
void load_thread(Loader *loader);

// Adds a frame to the thread. Returns whether it is still at the very statement that was saved.
bool load_frame(Loader *loader, Thread *thread);

#endif
