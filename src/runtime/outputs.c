// Keeps outputs until they are polled. The machine checks for room before each step rather than at
// each output, so leaving a conversation can never fail half-way.
#include "runtime/outputs.h"

typedef struct OutputRecord {
    uint64_t size;
    wilco_output output;
} OutputRecord;

static OutputRecord *ring_record(const Outputs *outputs, size_t at) {
    return (OutputRecord *)(void *)(outputs->bytes + at);
}

// Whether there is room for a record before the head, going on from the start if need be.
static bool ring_wrap(Outputs *outputs, size_t size) {
    if (outputs->head - (outputs->wrap ? outputs->tail : 0) < size) {
        return false;
    }
    if (!outputs->wrap) {
        outputs->wrap = outputs->tail;
        outputs->tail = 0;
    }
    return true;
}

static inline OutputRecord *ring_push(Outputs *outputs, size_t size) {
    if ((outputs->wrap || outputs->capacity - outputs->tail < size) && !ring_wrap(outputs, size)) {
        return NULL;
    }
    OutputRecord *record = ring_record(outputs, outputs->tail);
    record->size = size;
    outputs->tail += size;
    outputs->used += size;
    return record;
}

WILCO_HOT void outputs_release(Outputs *outputs) {
    outputs->used -= outputs->lent;
    outputs->head += outputs->lent;
    outputs->lent = 0;
    if (outputs->used == 0) {
        outputs->head = outputs->tail = outputs->wrap = 0;
    } else if (outputs->head == outputs->wrap) {
        outputs->head = outputs->wrap = 0;
    }
}

WILCO_HOT const wilco_output *outputs_take(Outputs *outputs) {
    if (outputs->used == 0) {
        return NULL;
    }
    const OutputRecord *record = ring_record(outputs, outputs->head);
    outputs->lent = (size_t)record->size;
    return &record->output;
}

WILCO_HOT wilco_output *outputs_add(Outputs *outputs, int32_t kind, size_t extra) {
    OutputRecord *record = ring_push(outputs, sizeof *record + (extra + 7) / 8 * 8);
    wilco_output *output = record ? &record->output : &outputs->spare;
    *output = outputs_blank;
    output->kind = kind;
    return output;
}

// Gathers an output's arrays and strings behind it. With no `bytes` it only measures them.
typedef struct OutputTail {
    char *bytes;
    size_t size;
    uintptr_t from; // Only the strings that start within this range are gathered.
    size_t range;
} OutputTail;

static const void *tail_add(OutputTail *tail, const void *data, size_t size) {
    const void *copy = tail->bytes && size ? memcpy(tail->bytes + tail->size, data, size) : data;
    tail->size += size;
    return copy;
}

static inline void tail_string(OutputTail *tail, const char *const *string) {
    if ((uintptr_t)*string - tail->from < tail->range) {
        const char *copy = (const char *)tail_add(tail, *string, strlen(*string) + 1);
        if (tail->bytes) {
            *(const char **)string = copy;
        }
    }
}

static void tail_gather(OutputTail *tail, wilco_output *output) {
    size_t count = output->count;
    if (output->participants) {
        output->participants = (const wilco_entity *)tail_add(tail, output->participants,
                                                              count * sizeof(wilco_entity));
    } else if (output->choices) {
        output->choices =
            (const wilco_choice *)tail_add(tail, output->choices, count * sizeof(wilco_choice));
        for (size_t at = 0; tail->range && at < count; at++) {
            tail_string(tail, &output->choices[at].id);
            tail_string(tail, &output->choices[at].text);
            tail_string(tail, &output->choices[at].tags);
        }
    } else if (output->values) {
        output->values =
            (const wilco_value *)tail_add(tail, output->values, count * sizeof(wilco_value));
        for (size_t at = 0; at < count; at++) {
            tail_string(tail, &output->values[at].text);
            tail_string(tail, &output->values[at].name);
            tail_string(tail, &output->values[at].phrase);
        }
    }
    if (!tail->range) {
        return;
    }
    tail_string(tail, &output->id);
    tail_string(tail, &output->label);
    tail_string(tail, &output->text);
    tail_string(tail, &output->tags);
    tail_string(tail, &output->direction);
    tail_string(tail, &output->asset);
    tail_string(tail, &output->file);
}

static size_t record_size(const wilco_output *output, OutputTail tail) {
    wilco_output measured = *output;
    tail_gather(&tail, &measured);
    return (sizeof(OutputRecord) + tail.size + 7) / 8 * 8;
}

static bool ring_copy(Outputs *outputs, const wilco_output *output, OutputTail tail) {
    OutputRecord *record = ring_push(outputs, record_size(output, tail));
    if (record) {
        record->output = *output;
        tail.bytes = (char *)(record + 1);
        tail_gather(&tail, &record->output);
    }
    return record != NULL;
}

void outputs_send(Outputs *outputs, const wilco_output *output, const char *scratch, size_t size) {
    OutputTail tail = {NULL, 0, (uintptr_t)scratch, size};
    ring_copy(outputs, output, tail);
}

void outputs_destroy(Outputs *outputs, const wilco_allocator *allocator) {
    memory_release(allocator, outputs->bytes, outputs->capacity);
    outputs->bytes = NULL;
}

static bool ring_grow(Outputs *outputs, size_t capacity, const wilco_allocator *allocator) {
    Outputs grown;
    memset(&grown, 0, sizeof grown);
    grown.bytes = (uint8_t *)memory_allocate(allocator, capacity);
    grown.capacity = capacity;
    grown.reserve = outputs->reserve;
    if (!grown.bytes || !outputs_keep_all(&grown, outputs, allocator)) {
        outputs_destroy(&grown, allocator);
        return false;
    }
    outputs_destroy(outputs, allocator);
    *outputs = grown;
    return true;
}

bool outputs_keep(Outputs *outputs, const wilco_output *output, const wilco_allocator *allocator) {
    OutputTail everything = {NULL, 0, 0, SIZE_MAX};
    size_t needed =
        outputs->used + record_size(output, everything) + outputs->reserve + OUTPUTS_SLACK;
    if (needed > outputs->capacity && !ring_grow(outputs, needed + outputs->used, allocator)) {
        return false;
    }
    return ring_copy(outputs, output, everything);
}

bool outputs_keep_all(Outputs *outputs, const Outputs *from, const wilco_allocator *allocator) {
    Outputs rest = *from;
    for (;;) {
        outputs_release(&rest);
        const wilco_output *output = outputs_take(&rest);
        if (!output) {
            return true;
        }
        if (!outputs_keep(outputs, output, allocator)) {
            return false;
        }
    }
}

static uint64_t smaller_of(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

// At worst, one step interrupts a talk for each participant that it claims, leaves every frame of
// those, runs one burst of commands, and sends a line and a menu. A wrap can waste as much again.
static uint64_t step_bytes(const wilco_pack *pack, const State *state) {
    const PackNeeds *needs = &pack->needs;
    uint64_t talks = smaller_of((uint64_t)needs->cast + 3, state->sizes.threads);
    uint64_t frames = smaller_of(talks * (MAX_CALL_DEPTH + 2), state->sizes.frames);
    uint64_t command = sizeof(OutputRecord) + needs->command_values * sizeof(wilco_value);
    uint64_t shown = MAX_RENDERED + needs->choices * sizeof(wilco_choice);
    return (frames * needs->hook_commands + needs->burst_commands) * command +
           (talks * 4 + 8) * sizeof(OutputRecord) + sizeof(wilco_value) * PACK_MAX_PARAMETERS * 4 +
           sizeof(wilco_entity) * state->sizes.entities * 4 + shown * 3;
}

bool outputs_fit(Outputs *outputs, const wilco_pack *pack, const State *state,
                 const wilco_allocator *allocator) {
    uint64_t reserve = step_bytes(pack, state);
    uint64_t capacity = reserve + OUTPUTS_SLACK + state->capacity.output_bytes + 1024;
    if (capacity > INT32_MAX) {
        return false;
    }
    outputs->reserve = (size_t)reserve;
    return outputs->capacity >= capacity || ring_grow(outputs, (size_t)capacity, allocator);
}
