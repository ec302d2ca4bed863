// Reads and writes facts: under holds, for a time, and back to their start.
#include "runtime/world.h"

const PackFact *fact_of_slot(const World *world, uint32_t slot, uint32_t *entity) {
    const State *state = &world->state;
    *entity = 0;
    if (slot < state->first_column) {
        return &world->pack->facts[slot < SLOT_FACTS ? 0 : slot - SLOT_FACTS];
    }
    uint32_t field = (slot - state->first_column) % state->columns;
    *entity = (slot - state->first_column) / state->columns;
    return &world->pack->fields[field == state->columns - 1 ? 0 : field];
}

uint32_t fact_place(World *world, const Scope *scope, uint32_t expression) {
    const PackExpression *place = &world->pack->expressions[expression];
    if (!place->a) {
        return 0;
    }
    if (place->op == OP_FACT) {
        return fact_slot(place->a);
    }
    uint32_t entity = evaluate_entity(world, scope, place->b);
    return entity ? field_slot(world, entity, place->a) : 0;
}

double fact_start(const World *world, uint32_t slot) {
    const wilco_pack *pack = world->pack;
    uint32_t entity;
    const PackFact *fact = fact_of_slot(world, slot, &entity);
    if (!entity) {
        return pack_constant(pack, fact->start);
    }
    uint32_t field = (uint32_t)(fact - pack->fields);
    const PackEntity *declared =
        &pack->entities[entity < pack->counts[TABLE_ENTITIES] ? entity : 0];
    RowList starts = pack_list(pack, declared->starts);
    for (uint32_t at = 0; at < starts.count; at += 2) {
        if (starts.items[at] == field) {
            return pack_constant(pack, starts.items[at + 1]);
        }
    }
    if (field == PACK_NAME_FIELD) {
        return declared->display ? declared->display : world->state.entities[entity].name;
    }
    return pack_constant(pack, fact->start);
}

double fact_underneath(const World *world, uint32_t slot) {
    const State *state = &world->state;
    return state->slots[slot].hold ? state->slots[slot].under : state->values[slot];
}

// `reset world` can change more facts than there is room to tell of. Those are told of later.
static void fact_report(World *world, uint32_t slot) {
    State *state = &world->state;
    uint32_t entity;
    uint32_t name = fact_of_slot(world, slot, &entity)->name;
    if (!state->watched[name] || state->slots[slot].unreported) {
        return;
    }
    if (!outputs_have_room(&world->outputs)) {
        state->slots[slot].unreported = true;
        state->unreported++;
        return;
    }
    wilco_value value;
    value_export(world, world->pack->names[name].type, state->values[slot], &value);
    wilco_output output = outputs_blank;
    output.kind = WILCO_FACT_CHANGED;
    output.values = &value;
    output.count = 1;
    report_name(world, name, &output);
    report_entity(world, entity, &output);
    report_send(world, &output);
}

void facts_report_late(World *world) {
    State *state = &world->state;
    uint32_t end = field_slot(world, state->entities_pool.used, 0);
    state->unreported = 0;
    for (uint32_t slot = SLOT_FACTS; slot < end; slot++) {
        if (state->slots[slot].unreported) {
            state->slots[slot].unreported = false;
            fact_report(world, slot);
        }
    }
}

void fact_show(World *world, uint32_t slot, double value) {
    if (world->state.values[slot] == value) {
        return;
    }
    world->state.values[slot] = number_tidy(value);
    index_wake(&world->state, slot);
    watch_signal(world, slot);
    if (world->watching_facts) {
        fact_report(world, slot);
    }
}

void fact_write(World *world, uint32_t slot, double value) {
    Slot *row = &world->state.slots[slot];
    if (row->expiry) {
        timer_stop(world, &row->expiry);
        world->state.timed_facts--;
    }
    row->written = true;
    if (row->hold) {
        row->under = value;
    } else {
        fact_show(world, slot, value);
    }
}

bool fact_write_until(World *world, uint32_t slot, double value, wilco_time due, uint64_t order) {
    State *state = &world->state;
    if (!state->slots[slot].expiry && state->timed_facts >= state->capacity.timers) {
        return false;
    }
    fact_write(world, slot, value);
    timer_restore(world, &state->slots[slot].expiry, TIMER_FACT, slot, due,
                  order ? order : world_stamp(world));
    state->timed_facts++;
    return true;
}

void fact_reset(World *world, uint32_t slot) {
    if (world->state.slots[slot].written) {
        fact_write(world, slot, fact_start(world, slot));
        world->state.slots[slot].written = false;
    }
}

static bool fact_is_the_games(const World *world, const PackFact *fact) {
    return world->pack->names[fact->name].flags & WILCO_IS_GAME;
}

void facts_reset_board(World *world, uint32_t board) {
    for (uint32_t row = 1; row < world->pack->counts[TABLE_FACTS]; row++) {
        const PackFact *fact = &world->pack->facts[row];
        if (fact->board == board && !fact_is_the_games(world, fact)) {
            fact_reset(world, fact_slot(row));
        }
    }
}

void facts_reset_entity(World *world, uint32_t entity) {
    for (uint32_t field = 1; field < world->pack->counts[TABLE_FIELDS]; field++) {
        if (!fact_is_the_games(world, &world->pack->fields[field])) {
            fact_reset(world, field_slot(world, entity, field));
        }
    }
}

void facts_reset_world(World *world) {
    const wilco_pack *pack = world->pack;
    for (uint32_t row = 1; row < pack->counts[TABLE_FACTS]; row++) {
        const PackFact *fact = &pack->facts[row];
        bool kept = pack->boards[fact->board].keep && !world->state.slots[fact_slot(row)].expiry;
        if (!kept && !fact_is_the_games(world, fact)) {
            fact_reset(world, fact_slot(row));
        }
    }
    EACH_ENTITY(world, entity) {
        facts_reset_entity(world, entity);
    }
}

// ---- Holds ----

void hold_add(World *world, Frame *frame, uint32_t node, uint32_t slot, double value,
              uint64_t order) {
    State *state = &world->state;
    uint32_t row = POOL_TAKE(state, holds);
    // Both of its lists are newest first, in whatever order a load brings them.
    uint32_t *sibling = &frame->holds;
    while (*sibling && state->holds[*sibling].order > order) {
        sibling = &state->holds[*sibling].next;
    }
    Hold hold = {*sibling, 0, slot, node, order, value};
    *sibling = row;
    if (slot) {
        state->slots[slot].under = fact_underneath(world, slot);
        uint32_t *newer = &state->slots[slot].hold;
        while (*newer && state->holds[*newer].order > order) {
            newer = &state->holds[*newer].older;
        }
        hold.older = *newer;
        *newer = row;
    }
    state->holds[row] = hold;
    if (slot) {
        fact_show(world, slot, state->holds[state->slots[slot].hold].value);
    }
}

void holds_release(World *world, Frame *frame) {
    State *state = &world->state;
    while (frame->holds) {
        uint32_t row = frame->holds;
        Hold hold = state->holds[row];
        if (hold.slot) {
            Slot *slot = &state->slots[hold.slot];
            uint32_t *newer = &slot->hold;
            while (*newer != row) {
                newer = &state->holds[*newer].older;
            }
            *newer = hold.older;
            fact_show(world, hold.slot, slot->hold ? state->holds[slot->hold].value : slot->under);
        }
        frame->holds = hold.next;
        POOL_GIVE(state, holds, row);
    }
}
