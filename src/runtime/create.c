// Creates, grows and destroys worlds.
#include "runtime/machine.h"

enum { DEFAULT_READING_SPEED = 15 };

void world_declare(World *world) {
    whens_declare(world);
    entities_declare(world);
}

// A game built against an older header gives a shorter struct; the rest keeps its defaults.
static bool options_read(const wilco_options *given, wilco_options *options) {
    memset(options, 0, sizeof *options);
    if (given) {
        memcpy(options, given, given->size < sizeof *options ? given->size : sizeof *options);
    }
    if (!options->reading_speed) {
        options->reading_speed = DEFAULT_READING_SPEED;
    }
    return (!given || given->size >= sizeof given->size) && options->pace >= WILCO_PACE_TIMED &&
           options->pace <= WILCO_PACE_UNTIMED &&
           (options->allocator.allocate || !options->allocator.release);
}

wilco_result wilco_create(const wilco_pack *pack, const wilco_options *options,
                          wilco_world **world) {
    wilco_options chosen;
    if (world) {
        *world = NULL;
    }
    if (!world || !pack || !options_read(options, &chosen)) {
        return WILCO_INVALID;
    }
    World *created = (World *)memory_allocate(&chosen.allocator, sizeof *created);
    if (!created) {
        return WILCO_NO_MEMORY;
    }
    memset(created, 0, sizeof *created);
    created->pack = pack;
    created->options = chosen;
    wilco_capacity capacity = capacity_resolve(pack, &chosen.capacity);
    if (state_create(&created->state, pack, &capacity, &chosen.allocator) != WILCO_OK ||
        !outputs_fit(&created->outputs, pack, &created->state, &chosen.allocator)) {
        wilco_destroy(created);
        return WILCO_NO_MEMORY;
    }
    created->state.seed = chosen.seed;
    world_declare(created);
    *world = created;
    return WILCO_OK;
}

void wilco_destroy(wilco_world *world) {
    if (!world) {
        return;
    }
    wilco_allocator allocator = world->options.allocator;
    state_destroy(&world->state, &allocator);
    outputs_destroy(&world->outputs, &allocator);
    memory_release(&allocator, world->names.keys, world->names.size);
    memory_release(&allocator, world, sizeof *world);
}

wilco_result wilco_reserve(wilco_world *world, const wilco_capacity *capacity) {
    if (!world || !capacity || world->in_query) {
        return WILCO_INVALID;
    }
    const wilco_allocator *allocator = &world->options.allocator;
    // Sizes that the game has never asked for follow from those that it has.
    wilco_capacity asked = world->options.capacity;
    capacity_raise(&asked, capacity);
    wilco_capacity grown = capacity_resolve(world->pack, &asked);
    capacity_raise(&grown, &world->state.capacity);
    State state;
    Outputs outputs;
    memset(&outputs, 0, sizeof outputs);
    if (state_create(&state, world->pack, &grown, allocator) != WILCO_OK ||
        !outputs_fit(&outputs, world->pack, &state, allocator) ||
        !outputs_keep_all(&outputs, &world->outputs, allocator)) {
        state_destroy(&state, allocator);
        outputs_destroy(&outputs, allocator);
        return report_error(world, WILCO_NO_MEMORY, "there is no memory for a world that large");
    }
    state_copy(&state, &world->state);
    state_destroy(&world->state, allocator);
    outputs_destroy(&world->outputs, allocator);
    world->state = state;
    world->outputs = outputs;
    world->options.capacity = asked;
    if (record_begin(world, RECORD_RESERVE)) {
        record_capacity(world);
        record_end(world);
    }
    return WILCO_OK;
}
