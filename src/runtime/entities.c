// The cast, things and members of a world: adding, finding and removing them.
#include "runtime/machine.h"

uint32_t entity_next(const World *world, uint32_t entity) {
    const State *state = &world->state;
    while (++entity < state->entities_pool.used) {
        if (state->entities[entity].handle) {
            return entity;
        }
    }
    return 0;
}

static void entity_start(World *world, uint32_t row, uint32_t name, uint32_t kind, uint32_t flags) {
    State *state = &world->state;
    Entity *entity = &state->entities[row];
    entity->name = name;
    entity->kind = kind;
    entity->flags = flags;
    entity->handle = world_new_handle(world, row);
    entity->key = pack_key(KEY_ENTITY, entity_name(world, row), strlen(entity_name(world, row)));
    entity->arrived = row;
    entity->spoke_at = state->epoch;
    uint32_t first = field_slot(world, row, 0);
    memset(state->slots + first, 0, state->columns * sizeof(Slot));
    memset(state->sleepers + state->sizes.beds + first, 0, state->columns * sizeof(uint32_t));
    for (uint32_t slot = first; slot < first + state->columns; slot++) {
        state->values[slot] = fact_start(world, slot);
        index_wake(state, slot);
    }
    memset(marks_of(world, MARKS_ENTITY, row), 0,
           world->pack->mark_counts[MARKS_ENTITY] * sizeof(int64_t));
    actor_enrol(world, row);
}

void entities_declare(World *world) {
    const wilco_pack *pack = world->pack;
    for (uint32_t row = 1; row < pack->counts[TABLE_FACTS]; row++) {
        world->state.values[fact_slot(row)] = pack_constant(pack, pack->facts[row].start);
    }
    for (uint32_t row = 1; row < pack->counts[TABLE_ENTITIES]; row++) {
        const PackEntity *declared = &pack->entities[row];
        uint32_t flags = declared->flags & (WILCO_IS_SPEAKER | WILCO_IS_PLAYER);
        if (!(declared->flags & ENTITY_ABSENT)) {
            flags |= WILCO_IS_PRESENT;
        }
        entity_start(world, POOL_TAKE(&world->state, entities), declared->name, declared->kind,
                     flags);
    }
}

uint32_t entity_add(World *world, const char *name, uint32_t kind) {
    const wilco_pack *pack = world->pack;
    double text;
    if (POOL_ROOM(&world->state, entities) == 0 ||
        !texts_intern(world, name, strlen(name), &text)) {
        return 0;
    }
    uint32_t row = POOL_TAKE(&world->state, entities);
    uint32_t player = pack->names[pack->kinds[kind].name].flags & WILCO_IS_PLAYER;
    entity_start(world, row, (uint32_t)text, kind, WILCO_IS_ADDED | WILCO_IS_SPEAKER | player);
    return row;
}

static void entity_clear_value(World *world, double *value, uint32_t slot, void *context) {
    if (*value != *(const uint32_t *)context) {
        return;
    }
    if (slot) {
        fact_show(world, slot, 0);
    } else {
        *value = 0;
    }
}

static void entity_clear_row(uint32_t *row, uint32_t entity) {
    if (*row == entity) {
        *row = 0;
    }
}

// Nothing may be left that points to its columns, which the next member will reuse.
static void entity_clear_slot(World *world, uint32_t row) {
    State *state = &world->state;
    Slot *slot = &state->slots[row];
    fact_reset(world, row);
    for (; slot->hold; slot->hold = state->holds[slot->hold].older) {
        state->holds[slot->hold].slot = 0;
    }
    while (slot->watchers) {
        uint32_t job = state->links[slot->watchers].job;
        job_cancel(world, job);
        job_wake(world, job);
    }
    // Whether or not it has changed, since entity_start empties this slot's list unread.
    index_wake(state, row);
    slot->written = slot->unreported = false;
}

void entity_remove(World *world, uint32_t entity) {
    State *state = &world->state;
    actor_dismiss(world, entity);
    for (uint32_t row = state->first_thread, next; row; row = next) {
        next = state->threads[row].next;
        if (party_member(world, &state->threads[row], entity)) {
            talk_drop(world, &state->threads[row]);
        }
    }
    EACH_THREAD(world, thread) {
        entity_clear_row(&thread->sender, entity);
        entity_clear_row(&thread->target, entity);
        entity_clear_row(&thread->chooser, entity);
    }
    EACH_PENDING(world, pending) {
        entity_clear_row(&pending->sender, entity);
        entity_clear_row(&pending->target, entity);
    }
    if (state->entities[entity].job) {
        job_destroy(world, state->entities[entity].job);
    }
    for (uint32_t column = 0; column < state->columns; column++) {
        entity_clear_slot(world, field_slot(world, entity, column));
    }
    memset(&state->entities[entity], 0, sizeof(Entity));
    POOL_GIVE(state, entities, entity);
    values_visit(world, WILCO_ENTITY, entity_clear_value, &entity);
    watch_signal(world, SLOT_CAST);
}

uint32_t entity_named(const World *world, const char *name, size_t length) {
    const State *state = &world->state;
    uint64_t key = pack_key(KEY_ENTITY, name, length);
    uint32_t declared = pack_find_key(world->pack, key, TABLE_ENTITIES);
    if (declared) {
        return declared;
    }
    for (uint32_t row = world->pack->counts[TABLE_ENTITIES]; row < state->entities_pool.used;
         row++) {
        if (state->entities[row].key == key) {
            return row;
        }
    }
    return 0;
}

bool entity_from_handle(const World *world, wilco_entity handle, uint32_t *entity) {
    const State *state = &world->state;
    *entity = (uint32_t)(handle & MAX_ROWS);
    if (*entity < state->entities_pool.used && state->entities[*entity].handle == handle) {
        return true;
    }
    // A load may have moved it from the row that its handle names.
    EACH_ENTITY(world, row) {
        if (state->entities[row].handle == handle) {
            *entity = row;
            return true;
        }
    }
    report_error(world, WILCO_STALE, "that is not the handle of an entity in this world");
    return false;
}

const char *entity_name(const World *world, uint32_t entity) {
    return texts_words(world, world->state.entities[entity].name);
}

WILCO_HOT const char *entity_display(const World *world, uint32_t entity) {
    return texts_words(world, world->state.values[field_slot(world, entity, PACK_NAME_FIELD)]);
}

const char *entity_voice(const World *world, uint32_t entity) {
    const wilco_pack *pack = world->pack;
    return pack_string(pack, entity < pack->counts[TABLE_ENTITIES]
                                 ? pack->entities[entity].voice
                                 : pack->kinds[world->state.entities[entity].kind].voice);
}

void entity_changed(World *world, uint32_t entity) {
    watch_signal(world, presence_slot(world, entity));
    watch_signal(world, SLOT_CAST);
}

bool entity_quieter(const World *world, uint32_t a, uint32_t b) {
    const Entity *first = &world->state.entities[a];
    const Entity *second = &world->state.entities[b];
    if ((first->speaking != 0) != (second->speaking != 0)) {
        return !first->speaking;
    }
    return first->spoke != second->spoke ? first->spoke < second->spoke
                                         : first->arrived < second->arrived;
}
