// Writes a save: whatever differs from the start of the story, by name and id.
#include "runtime/save.h"

void save_timer(const World *world, uint32_t timer, Writer *writer) {
    writer_varint(writer, world->state.tickets[timer].order);
    if (timer) {
        writer_varint(writer, (uint64_t)world->state.tickets[timer].rank);
    }
}

void save_locals(const World *world, const Local *locals, uint32_t count, Writer *writer) {
    writer_varint(writer, count);
    for (uint32_t at = 0; at < count; at++) {
        const PackLocal *declared = &world->pack->locals[locals[at].name];
        writer_string(writer, pack_string(world->pack, declared->name));
        value_write(world, declared->type, locals[at].value, writer);
    }
}

static void save_world(const World *world, Writer *writer) {
    const State *state = &world->state;
    writer_u64(writer, world->pack->checksum);
    writer_varint(writer, (state->started ? SAVED_STARTED : 0) |
                              (world->overrun ? SAVED_OVERRUN : 0) |
                              (world->halted ? SAVED_HALTED : 0));
    writer_u64(writer, state->seed);
    writer_varint(writer, state->stamp);
    writer_varint(writer, (uint64_t)state->now);
    writer_varint(writer, (uint64_t)state->epoch);
    writer_varint(writer, (uint64_t)state->spoke_at);
    writer_varint(writer, state->fixed_count);
    for (uint32_t at = 0; at < state->fixed_count; at++) {
        writer_u64(writer, tree_key(world->pack, state->fixed[at].node));
        value_write(world, WILCO_NUMBER, state->fixed[at].value, writer);
    }
}

static void save_entities(const World *world, Writer *writer) {
    const wilco_pack *pack = world->pack;
    EACH_ENTITY(world, row) {
        const Entity *entity = &world->state.entities[row];
        bool added = entity->flags & WILCO_IS_ADDED;
        bool present = entity->flags & WILCO_IS_PRESENT;
        bool moved = added || entity->arrived > FIRST_STAMP ||
                     present == ((pack->entities[row].flags & ENTITY_ABSENT) != 0);
        if (moved || entity->spoke) {
            writer_string(writer, entity_name(world, row));
            writer_string(writer, added ? pack_name(pack, pack->kinds[entity->kind].name) : "");
            writer_varint(writer, moved ? 1U + present : 0);
            writer_varint(writer, entity->arrived > FIRST_STAMP ? entity->arrived : 0);
            writer_varint(writer, entity->spoke);
            writer_varint(writer, (uint64_t)entity->spoke_at);
        }
    }
}

static void save_slots(const World *world, uint32_t first, uint32_t count, Writer *writer) {
    for (uint32_t slot = first; slot < first + count; slot++) {
        if (world->state.slots[slot].written) {
            uint32_t entity;
            uint32_t name = fact_of_slot(world, slot, &entity)->name;
            writer_string(writer, pack_name(world->pack, name));
            writer_string(writer, entity_name(world, entity));
            value_write(world, world->pack->names[name].type, fact_underneath(world, slot), writer);
            save_timer(world, world->state.slots[slot].expiry, writer);
        }
    }
}

static void save_facts(const World *world, Writer *writer) {
    save_slots(world, SLOT_FACTS, world->pack->counts[TABLE_FACTS], writer);
    EACH_ENTITY(world, entity) {
        save_slots(world, field_slot(world, entity, 0), world->state.columns, writer);
    }
}

static void save_mark(const World *world, int owner, uint32_t entity, const MarkInfo *mark,
                      int64_t value, Writer *writer) {
    const wilco_pack *pack = world->pack;
    if (mark->kind == MARK_COOLING && value <= world->state.now) {
        return;
    }
    writer_varint(writer, mark->kind * 2 + (uint32_t)owner);
    writer_u64(writer, mark->key);
    if (owner == MARKS_ENTITY) {
        writer_string(writer, entity_name(world, entity));
    }
    if (mark->kind == MARK_START) {
        writer_u64(writer, tree_key(pack, (uint32_t)value));
    } else {
        writer_varint(writer, (uint64_t)value);
    }
    if (save_mark_is_reported(mark->kind)) {
        writer_string(writer, pack_string(pack, pack->nodes[mark->node].id));
    }
}

static void save_marks_of(const World *world, int owner, uint32_t entity, Writer *writer) {
    const MarkInfo *marks = world->pack->marks[owner];
    const int64_t *values = marks_of(world, owner, entity);
    for (uint32_t at = 0, count = world->pack->mark_counts[owner]; at < count; at++) {
        if (!values[at]) {
            continue;
        }
        if (owner == MARKS_WORLD && save_mark_is_plain(marks[at].kind) &&
            writer_has_room(writer, SAVE_PLAIN_MARK)) {
            // As save_mark would, but asking for room once.
            uint8_t *start = writer->bytes + writer->length;
            start[0] = (uint8_t)(marks[at].kind * 2);
            bytes_store64(start + 1, marks[at].key);
            writer->length += (size_t)(bytes_store_varint(start + 9, (uint64_t)values[at]) - start);
        } else {
            save_mark(world, owner, entity, &marks[at], values[at], writer);
        }
    }
}

static void save_marks(const World *world, Writer *writer) {
    save_marks_of(world, MARKS_WORLD, 0, writer);
    save_marks_of(world, MARKS_ENTITY, 0, writer);
    EACH_ENTITY(world, entity) {
        save_marks_of(world, MARKS_ENTITY, entity, writer);
    }
}

// Most of a long game's save is here. Lines are heard in runs, which are copied whole.
static void save_heard(const World *world, Writer *writer) {
    const uint8_t *keys = world->pack->short_keys;
    const uint8_t *run = NULL;
    for (uint32_t word = 0; word < world->state.sizes.heard; word++) {
        uint64_t heard = world->state.heard[word];
        // The last bit of all stands for no line, so it ends any run.
        for (uint64_t edges = heard ^ (heard << 1 | (run != NULL)); edges; edges &= edges - 1) {
            const uint8_t *edge = keys + ((size_t)word * 64 + bits_lowest(edges)) * PACK_SHORT_KEY;
            if (run) {
                writer_bytes(writer, run, (size_t)(edge - run));
            }
            run = run ? NULL : edge;
        }
    }
}

// The same again as a bit for each line, which only this very pack can read, but far faster.
static void save_heard_rows(const World *world, Writer *writer) {
    for (uint32_t word = 0; word < world->state.sizes.heard; word++) {
        writer_u64(writer, world->state.heard[word]);
    }
}

// A watched test works its deadline out again. Only the order in which they were set needs saving.
static void save_deadline(const World *world, uint32_t job, uint32_t node, uint32_t actor,
                          Writer *writer) {
    uint32_t timer = world->state.tickets[job].deadline;
    if (world->state.tickets[timer].order > FIRST_STAMP) {
        writer_u64(writer, tree_key(world->pack, node));
        writer_string(writer, entity_name(world, actor));
        save_timer(world, timer, writer);
    }
}

static void save_deadlines(const World *world, Writer *writer) {
    for (uint32_t index = 0; index < world->pack->whens.count; index++) {
        save_deadline(world, when_job(index), world->pack->whens.items[index], 0, writer);
    }
    EACH_ENTITY(world, entity) {
        save_deadline(world, world->state.entities[entity].job, 0, entity, writer);
    }
}

static void save_threads(const World *world, Writer *writer) {
    EACH_THREAD(world, thread) {
        save_thread(world, thread, writer);
    }
}

static void save_pending(const World *world, Writer *writer) {
    const wilco_pack *pack = world->pack;
    EACH_PENDING(world, pending) {
        writer_varint(writer, pending->kind);
        writer_varint(writer, (pending->flags & FLAG_ANYONE ? SAVED_ANYONE : 0) |
                                  (pending->flags & FLAG_EVERYONE ? SAVED_EVERYONE : 0) |
                                  (pending->outranked ? SAVED_OUTRANKED : 0));
        writer_varint(writer, pending->order);
        writer_string(writer, pack_name(pack, pack->events[pending->event].name));
        writer_string(writer, pack_string(pack, pack->nodes[pack->rules[pending->rule].node].id));
        writer_u64(writer, tree_key(pack, pending->place));
        writer_string(writer, entity_name(world, pending->sender));
        writer_string(writer, entity_name(world, pending->target));
        writer_string(writer, entity_name(world, pending->self));
        writer_varint(writer, (uint64_t)(pending->rolls + 1));
        save_timer(world, pending->timer, writer);
        save_locals(world, pending_locals(world, pending), pending->local_count, writer);
    }
}

static void save_section(const World *world, uint32_t tag, void (*write)(const World *, Writer *),
                         Writer *writer) {
    container_begin_section(writer, tag, save_version(tag));
    write(world, writer);
    container_end_section(writer);
}

void save_write(const World *world, Writer *writer) {
    container_begin(writer, SAVE_MAGIC, SAVE_FORMAT);
    save_section(world, SAVE_WORLD, save_world, writer);
    save_section(world, SAVE_ENTITIES, save_entities, writer);
    save_section(world, SAVE_FACTS, save_facts, writer);
    save_section(world, SAVE_MARKS, save_marks, writer);
    size_t start = writer->length;
    save_section(world, SAVE_HEARD, save_heard, writer);
    // Only where it adds little: a save grows with what was played, not with the story.
    if ((writer->length - start) / 8 > (size_t)world->state.sizes.heard * 8) {
        save_section(world, SAVE_HEARD_ROWS, save_heard_rows, writer);
    }
    save_section(world, SAVE_DEADLINES, save_deadlines, writer);
    save_section(world, SAVE_THREADS, save_threads, writer);
    save_section(world, SAVE_PENDING, save_pending, writer);
    container_end(writer);
}

wilco_result wilco_save(const wilco_world *world, void *buffer, size_t capacity, size_t *size) {
    if (!world || !size || (capacity && !buffer) || world->in_query) {
        return WILCO_INVALID;
    }
    *size = 0;
    if (world->paused) {
        return report_error(world, WILCO_FULL, "poll the waiting outputs before saving");
    }
    Writer writer = {(uint8_t *)buffer, capacity, 0, 0};
    save_write(world, &writer);
    *size = writer.length;
    if (writer.length > capacity) {
        return report_error(world, WILCO_FULL, "the save needs %g bytes", (double)writer.length);
    }
    return WILCO_OK;
}
