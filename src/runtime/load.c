// Loads and hot reloads. The new world is built aside, and takes the old one's place only when
// nothing can fail any more.
#include "runtime/save.h"

// Reads the save into `next`, growing whichever pool turns out to be too small.
static wilco_result load_build(Loader *loader, const void *save) {
    World *next = loader->world;
    const wilco_allocator *allocator = &next->options.allocator;
    for (;;) {
        wilco_result result = state_create(&next->state, next->pack, &loader->capacity, allocator);
        if (result) {
            return result;
        }
        load_state(loader, save);
        if (loader->result != WILCO_FULL) {
            return loader->result;
        }
        state_destroy(&next->state, allocator);
        outputs_destroy(&loader->report, allocator);
        memset(&loader->report, 0, sizeof loader->report);
        if (*loader->lacking > UINT32_MAX / 2) {
            return WILCO_NO_MEMORY;
        }
        *loader->lacking *= 2;
        loader->result = WILCO_OK;
        loader->reader.failed = false;
    }
}

static void load_carry_entities(World *next, const World *world) {
    EACH_ENTITY(world, row) {
        const char *name = entity_name(world, row);
        uint32_t same = entity_named(next, name, strlen(name));
        if (same) {
            next->state.entities[same].handle = world->state.entities[row].handle;
            next->state.entities[same].user = world->state.entities[row].user;
        }
    }
}

static void load_note_change(World *next, World *world, uint32_t name, uint32_t entity) {
    const PackName *fact = &next->pack->names[name];
    uint32_t slot = entity ? field_slot(next, entity, fact->row) : fact_slot(fact->row);
    wilco_value before;
    wilco_value after;
    value_export(next, fact->type, next->state.values[slot], &after);
    if (wilco_get(world, names_handle(next, name), next->state.entities[entity].handle, &before) ||
        before.type != after.type || before.number != after.number ||
        before.entity != after.entity || strcmp(before.text, after.text) != 0) {
        next->state.slots[slot].unreported = true;
        next->state.unreported++;
    }
}

// The game hears of each watched fact that the load changes, as it would of any other change.
static void load_note_changes(World *next, World *world) {
    for (uint32_t name = 1; name < next->pack->counts[TABLE_NAMES]; name++) {
        uint32_t sort = next->state.watched[name] ? next->pack->names[name].sort : 0;
        if (sort == WILCO_FACT) {
            load_note_change(next, world, name, 0);
        } else if (sort == WILCO_ENTITY_FACT) {
            EACH_ENTITY(next, entity) {
                load_note_change(next, world, name, entity);
            }
        }
    }
}

// Ends, for the game, whatever the old world's thread had started.
static bool load_end_thread(World *next, const World *world, const Thread *thread) {
    static const int32_t kinds[] = {WILCO_LINE_ENDED, WILCO_MENU_CLOSED, WILCO_ACTION_DROPPED,
                                    WILCO_TALK_ENDED};
    const uint64_t handles[] = {thread->line, thread->menu, thread->action,
                                thread->talking ? thread->talk : 0};
    for (int at = 0; at < 4; at++) {
        wilco_value values[PACK_MAX_PARAMETERS];
        wilco_output output = outputs_blank;
        output.kind = kinds[at];
        output.reason = WILCO_REPLACED;
        if (!handles[at]) {
            continue;
        }
        if (output.kind == WILCO_LINE_ENDED) {
            line_describe(world, thread, &output);
        } else if (output.kind == WILCO_MENU_CLOSED) {
            menu_describe(world, thread, &output);
        } else if (output.kind == WILCO_ACTION_DROPPED) {
            action_describe(world, thread, values, &output);
        } else {
            talk_describe(world, thread, &output);
        }
        if (!outputs_keep(&next->outputs, &output, &next->options.allocator)) {
            return false;
        }
    }
    return true;
}

static bool load_gather_outputs(World *next, const World *world, const Outputs *report) {
    const wilco_allocator *allocator = &next->options.allocator;
    bool kept = outputs_fit(&next->outputs, next->pack, &next->state, allocator) &&
                outputs_keep_all(&next->outputs, &world->outputs, allocator);
    EACH_THREAD(world, thread) {
        kept = kept && load_end_thread(next, world, thread);
    }
    return kept && outputs_keep_all(&next->outputs, report, allocator);
}

static wilco_result load_refuse(const World *world, wilco_result result, const void *save) {
    if (result == WILCO_TOO_NEW) {
        return report_error(
            world, result,
            "this save is of a newer format (%g) than this version of Wilco reads (%g)",
            (double)bytes_load32((const uint8_t *)save + 8), (double)SAVE_FORMAT);
    }
    return report_error(world, result, "%s",
                        result == WILCO_DAMAGED
                            ? "this is not a save, or it is damaged or cut short"
                            : wilco_result_text(result));
}

// On success `next` has replaced `world`; either way, whatever is left over has been freed.
static wilco_result load_replace(World *world, World *next, const void *save) {
    wilco_allocator allocator = world->options.allocator;
    Loader loader;
    memset(&loader, 0, sizeof loader);
    memset(&next->outputs, 0, sizeof next->outputs);
    loader.world = next;
    loader.capacity = capacity_resolve(next->pack, &world->options.capacity);
    capacity_raise(&loader.capacity, &world->state.capacity);
    texts_forget_recent(next);
    next->reading = true;
    next->watching_facts = false;
    wilco_result result = load_build(&loader, save);
    if (!result && !load_gather_outputs(next, world, &loader.report)) {
        result = WILCO_NO_MEMORY;
    }
    outputs_destroy(&loader.report, &allocator);
    if (!result) {
        load_carry_entities(next, world);
        names_carry_watches(next, world);
        if (world->watching_facts) {
            load_note_changes(next, world);
        }
        next->reading = false;
        next->watching_facts = world->watching_facts;
        next->steps = next->problem_count = 0;
    }
    World *dropped = result ? next : world;
    state_destroy(&dropped->state, &allocator);
    outputs_destroy(&dropped->outputs, &allocator);
    if (next->names.keys != world->names.keys) {
        memory_release(&allocator, dropped->names.keys, dropped->names.size);
    }
    if (result) {
        return load_refuse(world, result, save);
    }
    *world = *next;
    return WILCO_OK;
}

wilco_result wilco_load(wilco_world *world, const void *save, size_t size) {
    wilco_result result = save ? input_check(world) : WILCO_INVALID;
    if (result) {
        return result;
    }
    if ((result = container_check(save, size, SAVE_MAGIC, SAVE_FORMAT)) != WILCO_OK) {
        return load_refuse(world, result, save);
    }
    World next = *world;
    if ((result = load_replace(world, &next, save)) != WILCO_OK) {
        return result;
    }
    Writer *writer = record_begin(world, RECORD_LOAD);
    if (writer) {
        writer_varint(writer, size);
        writer_bytes(writer, save, size);
    }
    return input_finish(world);
}

wilco_result wilco_reload(wilco_world *world, const wilco_pack *pack,
                          const wilco_languages *languages) {
    wilco_result result = pack ? input_check(world) : WILCO_INVALID;
    if (result) {
        return result;
    }
    wilco_allocator allocator = world->options.allocator;
    Writer measure = {NULL, 0, 0, 0};
    save_write(world, &measure);
    Writer save = {(uint8_t *)memory_allocate(&allocator, measure.length), measure.length, 0, 0};
    World next = *world;
    next.pack = pack;
    next.options.languages = languages ? *languages : world->options.languages;
    if (save.bytes && names_carry(&next, world)) {
        save_write(world, &save);
        result = load_replace(world, &next, save.bytes);
    } else {
        result = load_refuse(world, WILCO_NO_MEMORY, NULL);
    }
    memory_release(&allocator, save.bytes, save.capacity);
    if (result) {
        return result;
    }
    record_stop(world, "the story was reloaded");
    return input_finish(world);
}
