// Sizes a world's pools from what its story needs, and lays them out in one allocation.
#include "runtime/state.h"

// A world past this is refused rather than asked of the allocator.
#define MAX_STATE_BYTES ((uint64_t)1 << 31)

static uint32_t size_within(uint64_t size, uint32_t most) {
    return size < most ? (uint32_t)size : most;
}

static uint32_t size_of(uint64_t size) {
    return size_within(size, UINT32_MAX);
}

static uint64_t count_actors(const wilco_pack *pack, uint32_t entities) {
    for (uint32_t at = 0; at < pack->goals.count; at++) {
        if (pack->nodes[pack->goals.items[at]].b) {
            return entities;
        }
    }
    return size_within(pack->goals.count, entities);
}

static void capacity_default(uint32_t *size, uint64_t needed) {
    if (*size == 0) {
        *size = size_within(needed, MAX_ROWS / 2);
    }
}

wilco_capacity capacity_resolve(const wilco_pack *pack, const wilco_capacity *given) {
    const PackNeeds *needs = &pack->needs;
    wilco_capacity capacity = *given;
    capacity_default(&capacity.entities, pack->counts[TABLE_KINDS] > 1 ? 128 : 4);
    uint32_t entities = size_of((uint64_t)pack->counts[TABLE_ENTITIES] + capacity.entities);
    uint64_t actors = count_actors(pack, entities);
    uint64_t timed_columns = size_within(needs->timed_fields, pack->counts[TABLE_FIELDS]);
    capacity_default(&capacity.talks, 32 + (uint64_t)entities + actors * 3);
    capacity_default(&capacity.events, 256 + (uint64_t)entities * 2 + needs->delayed_raises +
                                           actors * size_within(needs->listeners, 8));
    capacity_default(&capacity.timers, 16 + (uint64_t)needs->timed_facts +
                                           size_within(timed_columns * entities, 16384));
    capacity_default(&capacity.text_bytes, 8192 + (uint64_t)capacity.entities * 64);
    capacity_default(&capacity.output_bytes, 65536 + (uint64_t)entities * 256);
    return capacity;
}

void capacity_raise(wilco_capacity *capacity, const wilco_capacity *least) {
#define RAISE(size) capacity->size = capacity->size > least->size ? capacity->size : least->size
    RAISE(entities);
    RAISE(talks);
    RAISE(events);
    RAISE(timers);
    RAISE(text_bytes);
    RAISE(output_bytes);
#undef RAISE
}

// Tickets and holds are sized so that they cannot run out.
static StateSizes state_sizes(const State *state, const wilco_pack *pack) {
    const PackNeeds *needs = &pack->needs;
    const wilco_capacity *capacity = &state->capacity;
    uint64_t entities = (uint64_t)pack->counts[TABLE_ENTITIES] + capacity->entities;
    uint64_t threads = (uint64_t)capacity->talks + 1;
    uint64_t pendings = (uint64_t)capacity->events + 1;
    uint64_t frames = threads * 3 + (uint64_t)MAX_CALL_DEPTH * 2;
    uint64_t jobs = pack->whens.count + threads + pendings + entities;
    uint64_t timers = jobs + threads * 3 + capacity->timers;
    StateSizes sizes;
    sizes.entities = size_of(entities);
    sizes.threads = size_of(threads);
    sizes.frames = size_of(frames);
    sizes.pendings = size_of(pendings);
    sizes.tickets = size_of(jobs + timers + 1);
    sizes.links = size_of(jobs * 2 + needs->when_operations + threads * 2 +
                          count_actors(pack, sizes.entities) * 24 + 64);
    sizes.holds = size_of(frames * needs->holds + 1);
    sizes.members = size_of(entities * 2 + threads * 2 + (uint64_t)needs->cast * 4);
    sizes.options = size_of(needs->choices * (4 + threads / 4) + 1);
    sizes.texts = size_of(capacity->text_bytes / 32 + (uint64_t)capacity->entities + 2);
    sizes.values = size_of(state->first_column + entities * state->columns);
    sizes.slots = sizes.values;
    sizes.marks =
        size_of(pack->mark_counts[MARKS_WORLD] + entities * pack->mark_counts[MARKS_ENTITY]);
    sizes.heard = pack->counts[TABLE_LINES] / 64 + 1;
    sizes.dormitories = pack->index.dormitories ? pack->index.dormitories : 1;
    sizes.beds = sizes.dormitories * 64;
    sizes.sleepers = size_of((uint64_t)sizes.beds + sizes.slots);
    sizes.frame_locals = size_of(frames * state->local_room);
    sizes.pending_locals = size_of(pendings * state->local_room);
    sizes.agenda = size_of(jobs + 1);
    sizes.timers = size_of(timers + 1);
    sizes.text_bytes = capacity->text_bytes;
    sizes.watched = pack->counts[TABLE_NAMES];
    sizes.scratch_choices = needs->choices;
    sizes.scratch_handles = sizes.entities;
    sizes.scratch_rules = needs->rules;
    sizes.scratch_also = needs->rules;
    sizes.scratch_party = sizes.entities;
    sizes.scratch_text = MAX_RENDERED;
    return sizes;
}

static uint64_t padded_size(uint32_t count, size_t row_size) {
    return ((uint64_t)count * row_size + 15) / 16 * 16;
}

void state_wake_rules(State *state) {
    size_t slots = state->first_column + (size_t)state->entities_pool.used * state->columns;
    memset(state->dormitories, 0, state->sizes.dormitories * sizeof(Dormitory));
    memset(state->sleepers, 0, (state->sizes.beds + slots) * sizeof(uint32_t));
}

// Only what is in use is cleared, so a large world that is mostly empty is still quick to load.
static void state_clear(State *state, const wilco_pack *pack) {
#define X(type, name)                                                                              \
    memset(state->name, 0, sizeof(type));                                                          \
    state->name##_pool.used = 1;
    STATE_POOLS(X)
#undef X
    size_t slots = (size_t)state->first_column + state->columns;
    memset(state->values, 0, slots * sizeof(double));
    memset(state->slots, 0, slots * sizeof(Slot));
    memset(state->marks, 0, ((size_t)pack->mark_counts[0] + pack->mark_counts[1]) * 8);
    memset(state->heard, 0, (size_t)state->sizes.heard * 8);
    memset(state->watched, 0, state->sizes.watched);
    state->stamp = FIRST_STAMP;
    state_wake_rules(state);
}

wilco_result state_create(State *state, const wilco_pack *pack, const wilco_capacity *capacity,
                          const wilco_allocator *allocator) {
    memset(state, 0, sizeof *state);
    state->capacity = *capacity;
    state->first_column = state_first_column(pack);
    state->columns = pack_entity_values(pack);
    state->local_room = pack->needs.locals;
    state->sizes = state_sizes(state, pack);
    uint64_t size = 0;
#define X(type, name) size += padded_size(state->sizes.name, sizeof(type));
    STATE_TABLES(X)
#undef X
    if (size >= MAX_STATE_BYTES || state->sizes.entities > MAX_ROWS ||
        state->sizes.threads > MAX_ROWS) {
        return WILCO_NO_MEMORY;
    }
    char *memory = (char *)memory_allocate(allocator, (size_t)size);
    if (!memory) {
        return WILCO_NO_MEMORY;
    }
    state->memory = memory;
    state->memory_size = (size_t)size;
#define X(type, name)                                                                              \
    state->name = (type *)(void *)memory;                                                          \
    memory += padded_size(state->sizes.name, sizeof(type));
    STATE_TABLES(X)
#undef X
    state_clear(state, pack);
    return WILCO_OK;
}

void state_destroy(State *state, const wilco_allocator *allocator) {
    memory_release(allocator, state->memory, state->memory_size);
    state->memory = NULL;
}

void state_copy(State *to, const State *from) {
    State room = *to;
    *to = *from;
    to->sizes = room.sizes;
    to->capacity = room.capacity;
    to->memory = room.memory;
    to->memory_size = room.memory_size;
#define X(type, name) to->name = room.name;
    STATE_TABLES(X)
#undef X
#define X(type, name) memcpy(to->name, from->name, from->name##_pool.used * sizeof(type));
    STATE_POOLS(X)
#undef X
#define X(type, name) memcpy(to->name, from->name, from->sizes.name * sizeof(type));
    STATE_ARRAYS(X)
#undef X
}
