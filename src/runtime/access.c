// The game's access to entities and facts.
#include "runtime/machine.h"

wilco_entity wilco_find_entity(const wilco_world *world, const char *name) {
    return world && name ? world->state.entities[entity_named(world, name, strlen(name))].handle
                         : 0;
}

wilco_entity wilco_next_entity(const wilco_world *world, wilco_entity entity) {
    uint32_t row;
    if (!world || !entity_from_handle(world, entity, &row)) {
        return 0;
    }
    return world->state.entities[entity_next(world, row)].handle;
}

const wilco_info *wilco_describe_entity(const wilco_world *world, wilco_entity entity) {
    uint32_t row;
    if (!world || !entity_from_handle(world, entity, &row) || !row) {
        return NULL;
    }
    const Entity *described = &world->state.entities[row];
    wilco_info *info = names_blank_info(world, entity_name(world, row));
    info->type = WILCO_ENTITY;
    info->flags = described->flags;
    info->kind = names_handle(world, world->pack->kinds[described->kind].name);
    info->talk = world->state.threads[described->talk].talk;
    info->user = described->user;
    info->text = entity_display(world, row);
    return info;
}

static wilco_result access_someone(const World *world, wilco_entity entity, uint32_t *row) {
    if (!entity_from_handle(world, entity, row)) {
        return WILCO_STALE;
    }
    return *row ? WILCO_OK : report_error(world, WILCO_INVALID, "this needs an entity, not none");
}

wilco_result wilco_set_user(wilco_world *world, wilco_entity entity, uint64_t user) {
    uint32_t row;
    wilco_result result = world ? access_someone(world, entity, &row) : WILCO_INVALID;
    if (!result) {
        world->state.entities[row].user = user;
    }
    return result;
}

// ---- Coming and going ----

static wilco_result access_newcomer(World *world, const char *name, uint32_t kind, uint32_t *row) {
    const wilco_pack *pack = world->pack;
    size_t length = strlen(name);
    if (length == 0 || length > WILCO_MAX_TEXT || !text_is_utf8(name, length)) {
        return report_error(world, WILCO_INVALID, "a name must be UTF-8, of 1 to %g bytes",
                            (double)WILCO_MAX_TEXT);
    }
    *row = entity_named(world, name, length);
    if (*row && kind && !entity_is(world, *row, kind)) {
        return report_error(world, WILCO_WRONG_TYPE, "%s is not of the kind %s", name,
                            pack_name(pack, pack->kinds[kind].name));
    }
    if (!*row && !kind) {
        return report_error(world, WILCO_UNKNOWN, "there is no '%s'; a new member needs a kind",
                            name);
    }
    if (!*row && !(*row = entity_add(world, name, kind))) {
        return report_error(
            world, WILCO_FULL,
            "no room for '%s'; forget members that are gone, or reserve more entities", name);
    }
    return WILCO_OK;
}

wilco_result wilco_arrive(wilco_world *world, const char *name, wilco_name kind,
                          wilco_entity *entity) {
    wilco_result result = name ? input_check(world) : WILCO_INVALID;
    uint32_t kind_name = !result && kind ? names_row(world, kind, WILCO_KIND) : 0;
    uint32_t row = 0;
    if (entity) {
        *entity = 0;
    }
    if (result || (kind && !kind_name)) {
        return result ? result : WILCO_UNKNOWN;
    }
    if ((result = access_newcomer(world, name, world->pack->names[kind_name].row, &row)) !=
        WILCO_OK) {
        return result;
    }
    Writer *writer = input_begin(world, RECORD_ARRIVE);
    if (writer) {
        record_entity(world, row);
        writer_string(writer, pack_name(world->pack, kind_name));
    }
    Entity *arrival = &world->state.entities[row];
    if (!(arrival->flags & WILCO_IS_PRESENT)) {
        arrival->flags |= WILCO_IS_PRESENT;
        arrival->arrived = world_stamp(world);
        actor_enrol(world, row);
        entity_changed(world, row);
    }
    if (entity) {
        *entity = arrival->handle;
    }
    return input_finish(world);
}

static wilco_result access_depart(World *world, wilco_entity entity, bool for_good) {
    uint32_t row;
    wilco_result result = input_check(world);
    if (result || (result = access_someone(world, entity, &row)) != WILCO_OK) {
        return result;
    }
    if (row == PACK_NARRATOR || (for_good && !entity_has(world, row, WILCO_IS_ADDED))) {
        return report_error(world, WILCO_REFUSED, "%s is part of the story, and cannot %s",
                            entity_name(world, row), for_good ? "be forgotten" : "leave");
    }
    if (input_begin(world, for_good ? RECORD_FORGET : RECORD_LEAVE)) {
        record_entity(world, row);
    }
    world->state.entities[row].flags &= ~(uint32_t)WILCO_IS_PRESENT;
    if (world->state.entities[row].talk) {
        party_withdraw(world, row);
    }
    entity_changed(world, row);
    if (for_good) {
        entity_remove(world, row);
    }
    return input_finish(world);
}

wilco_result wilco_leave(wilco_world *world, wilco_entity entity) {
    return access_depart(world, entity, false);
}

wilco_result wilco_forget(wilco_world *world, wilco_entity entity) {
    return access_depart(world, entity, true);
}

// ---- Facts ----

typedef struct FactAccess {
    uint32_t name, owner, slot;
} FactAccess;

static wilco_result access_fact(const World *world, wilco_name fact, wilco_entity entity,
                                FactAccess *access) {
    access->name = names_row(world, fact, entity ? WILCO_ENTITY_FACT : WILCO_FACT);
    if (!access->name) {
        return WILCO_UNKNOWN;
    }
    if (!entity_from_handle(world, entity, &access->owner)) {
        return WILCO_STALE;
    }
    uint32_t row = world->pack->names[access->name].row;
    access->slot = entity ? field_slot(world, access->owner, row) : fact_slot(row);
    return WILCO_OK;
}

wilco_result wilco_get(const wilco_world *world, wilco_name fact, wilco_entity entity,
                       wilco_value *value) {
    FactAccess access;
    wilco_result result =
        world && value ? access_fact(world, fact, entity, &access) : WILCO_INVALID;
    if (!result) {
        value_export(world, world->pack->names[access.name].type, world->state.values[access.slot],
                     value);
    }
    return result;
}

wilco_result wilco_set(wilco_world *world, wilco_name fact, wilco_entity entity,
                       const wilco_value *value) {
    FactAccess access;
    wilco_result result = value ? input_check(world) : WILCO_INVALID;
    if (result || (result = access_fact(world, fact, entity, &access)) != WILCO_OK) {
        return result;
    }
    uint32_t type = world->pack->names[access.name].type;
    const char *name = pack_name(world->pack, access.name);
    double number;
    if ((result = value_import(world, type, value, name, &number)) != WILCO_OK) {
        return result;
    }
    Writer *writer = input_begin(world, RECORD_SET);
    if (writer) {
        writer_string(writer, name);
        record_entity(world, access.owner);
        value_write(world, type, number, writer);
    }
    fact_write(world, access.slot, number);
    return input_finish(world);
}
