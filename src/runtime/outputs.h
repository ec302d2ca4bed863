// The ring in which outputs wait to be polled.
#ifndef WILCO_RUNTIME_OUTPUTS_H
#define WILCO_RUNTIME_OUTPUTS_H

#include "runtime/state.h"

// Each record is its size, a wilco_output, and then whatever that points to outside the packs.
typedef struct Outputs {
    uint8_t *bytes;
    size_t capacity;
    size_t head, tail;
    size_t wrap; // Where the records stop before going on from the start, or 0.
    size_t used;
    size_t reserve; // The most that one step of the machine can send.
    size_t lent;    // The size of the record at `head`, if the game is still looking at it.
    wilco_output spare;
} Outputs;

// Room for problems and other remarks, on top of the reserve, before the machine pauses.
enum { OUTPUTS_SLACK = 8192 };

static const wilco_output outputs_blank = {0, 0, 0,  0,  0,  0,  0,  0,  0,  0,    0,    0,
                                           0, 0, "", "", "", "", "", "", "", NULL, NULL, NULL};

// Sets the reserve for that story and state, and grows the ring to suit them.
bool outputs_fit(Outputs *outputs, const wilco_pack *pack, const State *state,
                 const wilco_allocator *allocator);
void outputs_destroy(Outputs *outputs, const wilco_allocator *allocator);

// Whether the machine can take another step and be sure to lose nothing.
static inline bool outputs_have_room(const Outputs *outputs) {
    return outputs->capacity - outputs->used >= outputs->reserve + OUTPUTS_SLACK;
}

// Whether an output that no step has reserved room for can be sent.
static inline bool outputs_have_slack(const Outputs *outputs) {
    return outputs->capacity - outputs->used >= outputs->reserve + 1024;
}

// A blank output to fill in, followed by `extra` bytes. It may point to those and into the packs.
// If there is no room it is `spare`, which goes nowhere and has no such bytes.
wilco_output *outputs_add(Outputs *outputs, int32_t kind, size_t extra);

// Adds a copy, with its arrays and those of its strings that lie in `scratch`.
void outputs_send(Outputs *outputs, const wilco_output *output, const char *scratch, size_t size);

// Adds a copy that points to nothing outside the ring, growing it if need be.
bool outputs_keep(Outputs *outputs, const wilco_output *output, const wilco_allocator *allocator);

// Likewise for everything in another ring that has not been polled.
bool outputs_keep_all(Outputs *outputs, const Outputs *from, const wilco_allocator *allocator);

// Lets go of the output that the game last polled.
void outputs_release(Outputs *outputs);
const wilco_output *outputs_take(Outputs *outputs);

#endif
