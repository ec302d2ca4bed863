// Handles for names, which outlive reloads, and what the game can ask about them.
#include "runtime/world.h"

wilco_name names_handle(const World *world, uint32_t row) {
    return world->names.keys ? world->names.handles[row] : row;
}

uint32_t wilco_name_count(const wilco_world *world) {
    if (!world) {
        return 0;
    }
    return world->names.keys ? world->names.count : world->pack->counts[TABLE_NAMES] - 1;
}

static uint32_t names_any_row(const World *world, wilco_name handle) {
    if (handle > wilco_name_count(world)) {
        return 0;
    }
    return world->names.keys ? world->names.rows[handle] : handle;
}

uint32_t names_row(const World *world, wilco_name handle, int32_t sort) {
    static const char *const sorts[] = {
        "",          "an event", "a global fact", "an entity's fact",
        "a command", "a query",  "an action",     "a kind"};
    uint32_t row = names_any_row(world, handle);
    const PackName *name = &world->pack->names[row];
    if (!row) {
        report_error(world, WILCO_UNKNOWN, "that is not the handle of %s in this story",
                     sorts[sort]);
    } else if (name->sort != (uint32_t)sort) {
        report_error(world, WILCO_UNKNOWN, "'%s' is %s, not %s", pack_name(world->pack, row),
                     sorts[name->sort], sorts[sort]);
        return 0;
    }
    return row;
}

static uint64_t names_key(const wilco_pack *pack, uint32_t row) {
    return pack_key(pack->names[row].sort, pack_name(pack, row), strlen(pack_name(pack, row)));
}

bool names_carry(World *next, const World *world) {
    uint32_t rows = next->pack->counts[TABLE_NAMES];
    NameHandles names = {NULL, NULL, NULL, wilco_name_count(world), 0};
    size_t most = (size_t)names.count + rows;
    names.size = most * (sizeof *names.keys + sizeof *names.rows) + rows * sizeof *names.handles;
    names.keys = (uint64_t *)memory_allocate(&world->options.allocator, names.size);
    if (!names.keys) {
        return false;
    }
    memset(names.keys, 0, names.size);
    names.rows = (uint32_t *)(names.keys + most);
    names.handles = names.rows + most;
    for (wilco_name handle = 1; handle <= names.count; handle++) {
        uint32_t old = names_any_row(world, handle);
        names.keys[handle] = old ? names_key(world->pack, old) : world->names.keys[handle];
        uint32_t row = pack_find_key(next->pack, names.keys[handle], TABLE_NAMES);
        names.rows[handle] = row;
        if (row && !names.handles[row]) {
            names.handles[row] = handle;
        }
    }
    for (uint32_t row = 1; row < rows; row++) {
        if (!names.handles[row]) {
            names.handles[row] = ++names.count;
            names.rows[names.count] = row;
        }
    }
    next->names = names;
    return true;
}

void names_carry_watches(World *next, const World *world) {
    if (next->pack == world->pack) {
        memcpy(next->state.watched, world->state.watched, world->state.sizes.watched);
        return;
    }
    for (uint32_t row = 1; row < next->pack->counts[TABLE_NAMES]; row++) {
        next->state.watched[row] =
            world->state.watched[names_any_row(world, names_handle(next, row))];
    }
}

wilco_name wilco_find(const wilco_world *world, int32_t sort, const char *name) {
    if (!world || !name || sort < WILCO_EVENT || sort > WILCO_KIND) {
        return 0;
    }
    return names_handle(world, pack_find(world->pack, (uint32_t)sort, name, strlen(name)));
}

wilco_info *names_blank_info(const World *world, const char *name) {
    wilco_info *info = &((World *)world)->info;
    memset(info, 0, sizeof *info);
    info->name = name;
    info->text = "";
    return info;
}

static RowList names_parts(const wilco_pack *pack, const PackName *name) {
    bool is_fact = name->sort == WILCO_FACT || name->sort == WILCO_ENTITY_FACT;
    return pack_list(pack, is_fact ? pack->types[name->type].values : name->parameters);
}

const wilco_info *wilco_describe(const wilco_world *world, wilco_name name) {
    uint32_t row = world ? names_any_row(world, name) : 0;
    if (!row) {
        return NULL;
    }
    const wilco_pack *pack = world->pack;
    const PackName *declared = &pack->names[row];
    wilco_info *info = names_blank_info(world, pack_name(pack, row));
    info->sort = (int32_t)declared->sort;
    info->type = pack_public_type(declared->type);
    info->flags = declared->flags;
    info->part_count = names_parts(pack, declared).count;
    if (declared->sort == WILCO_KIND) {
        info->kind = names_handle(world, pack->kinds[pack->kinds[declared->row].parent].name);
    }
    return info;
}

const wilco_info *wilco_describe_part(const wilco_world *world, wilco_name name, uint32_t index) {
    if (!world) {
        return NULL;
    }
    const wilco_pack *pack = world->pack;
    const PackName *declared = &pack->names[names_any_row(world, name)];
    RowList parts = names_parts(pack, declared);
    if (index >= parts.count) {
        return NULL;
    }
    bool is_value = declared->sort == WILCO_FACT || declared->sort == WILCO_ENTITY_FACT;
    uint32_t part = parts.items[index];
    wilco_info *info =
        names_blank_info(world, pack_string(pack, is_value ? part : pack->locals[part].name));
    info->type = pack_public_type(is_value ? declared->type : pack->locals[part].type);
    return info;
}

wilco_result wilco_watch(wilco_world *world, wilco_name name, int32_t on) {
    if (!world) {
        return WILCO_INVALID;
    }
    uint32_t row = names_any_row(world, name);
    uint32_t sort = world->pack->names[row].sort;
    if (sort != WILCO_EVENT && sort != WILCO_FACT && sort != WILCO_ENTITY_FACT) {
        return report_error(world, WILCO_UNKNOWN, "only events and facts can be watched");
    }
    world->state.watched[row] = on != 0;
    world->watching_facts = world->watching_facts || (on && sort != WILCO_EVENT);
    return WILCO_OK;
}
