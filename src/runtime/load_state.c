// Reads a save's sections into a new state, matching each thing to today's story by name or id.
#include "runtime/save.h"

static void load_world(Loader *loader) {
    World *world = loader->world;
    State *state = &world->state;
    loader->edited = reader_u64(&loader->reader) != world->pack->checksum;
    uint32_t flags = load_small(loader, UINT32_MAX);
    state->started = flags & SAVED_STARTED;
    // An edit may have mended the loop that ran away, so only the same story stays stopped.
    world->overrun = !loader->edited && (flags & SAVED_OVERRUN);
    world->halted = !loader->edited && (flags & SAVED_HALTED);
    state->seed = reader_u64(&loader->reader);
    state->stamp = load_order(loader);
    state->now = (wilco_time)load_at_most(loader, MAX_TIME);
    state->epoch = (wilco_time)load_at_most(loader, (uint64_t)state->now);
    state->spoke_at = (wilco_time)load_at_most(loader, (uint64_t)state->now);
    for (uint32_t left = load_small(loader, MAX_FIXED_ROLLS); left > 0; left--) {
        uint32_t node = load_node(loader);
        SavedValue value = load_value(loader);
        if (node) {
            dice_fix(world, node, value.number);
        }
    }
    loader->reader.failed = loader->reader.failed || state->stamp < FIRST_STAMP;
    world_declare(world);
}

static uint32_t load_member(Loader *loader, const char *name, const char *kind_name) {
    World *world = loader->world;
    const wilco_pack *pack = world->pack;
    uint32_t kind = pack->names[pack_find(pack, WILCO_KIND, kind_name, strlen(kind_name))].row;
    if (!kind) {
        load_lose(loader, name, "%s is lost: there is no longer a kind '%s'", name, kind_name);
        return 0;
    }
    uint32_t row = entity_add(world, name, kind);
    if (!row) {
        bool has_rows = POOL_ROOM(&world->state, entities) > 0;
        load_lack(loader, has_rows ? &loader->capacity.text_bytes : &loader->capacity.entities);
    }
    return row;
}

static void load_entity_state(Loader *loader) {
    World *world = loader->world;
    const char *name = load_string(loader);
    const char *kind = load_string(loader);
    uint32_t presence = load_small(loader, 2);
    uint64_t arrived = load_order(loader);
    uint64_t spoke = load_order(loader);
    wilco_time spoke_at = (wilco_time)load_at_most(loader, (uint64_t)world->state.now);
    uint32_t row = *name ? entity_named(world, name, strlen(name)) : 0;
    if (!row && *name && *kind && load_going(loader)) {
        row = load_member(loader, name, kind);
    }
    if (!row) {
        return;
    }
    Entity *entity = &world->state.entities[row];
    if (presence && row != PACK_NARRATOR) {
        entity->flags &= ~(uint32_t)WILCO_IS_PRESENT;
        entity->flags |= presence == 2 ? WILCO_IS_PRESENT : 0;
    }
    entity->arrived = arrived ? arrived : entity->arrived;
    entity->spoke = spoke;
    entity->spoke_at = spoke_at;
    actor_enrol(world, row);
}

// Facts are saved in the order of their names' rows, so the next is often the one after the last.
static const PackName *load_fact_name(Loader *loader, uint32_t sort, const char *name) {
    const wilco_pack *pack = loader->world->pack;
    uint32_t row = loader->last_fact + 1;
    if (row >= pack->counts[TABLE_NAMES] || pack->names[row].sort != sort ||
        strcmp(pack_name(pack, row), name) != 0) {
        loader->reader.failed = loader->reader.failed || !text_is_utf8(name, strlen(name));
        row = pack_find(pack, sort, name, strlen(name));
    }
    loader->last_fact = row;
    return &pack->names[row];
}

static void load_fact(Loader *loader) {
    World *world = loader->world;
    const char *name = reader_string(&loader->reader);
    const char *owner = load_string(loader);
    SavedValue saved = load_value(loader);
    SavedTimer expiry = load_timer(loader);
    uint32_t entity = *owner ? entity_named(world, owner, strlen(owner)) : 0;
    const PackName *fact = load_fact_name(loader, *owner ? WILCO_ENTITY_FACT : WILCO_FACT, name);
    uint32_t slot = entity ? field_slot(world, entity, fact->row) : fact_slot(fact->row);
    bool exists = fact->row && (entity || !*owner);
    double value;
    if (!exists || !load_fit(loader, fact->type, saved, &value)) {
        char id[200];
        TextBuffer text = text_buffer(id, sizeof id);
        text_format(&text, *owner ? "%s.%s" : "%s%s", owner, name);
        load_lose(loader, id, "the fact '%s' is lost: %s", id,
                  exists ? "it cannot hold the saved value any more"
                         : "it no longer exists; if it was renamed, add [was ...]");
    } else if (!expiry.order) {
        fact_write(world, slot, value);
    } else if (!fact_write_until(world, slot, value, expiry.due, expiry.order)) {
        load_lack(loader, &loader->capacity.timers);
    }
}

static int64_t load_mark_value(Loader *loader, uint32_t kind, uint32_t node) {
    if (kind != MARK_START) {
        return kind == MARK_COOLING ? load_time(loader) : (int64_t)load_order(loader);
    }
    uint32_t start = load_node(loader);
    const PackNode *row = world_node(loader->world, start);
    return row->op == PACK_NODE && row->parent == node ? start : 0;
}

// Most marks are the world's, and just a small number. They are saved in source order, so each is
// soon after the last. Reads them for as long as that is so, and leaves the rest to load_mark.
static void load_marks_in_order(Loader *loader, uint32_t next) {
    enum { REACH = 8, AT_KEY = 1, AT_VALUE = AT_KEY + 8 };
    const wilco_pack *pack = loader->world->pack;
    const MarkInfo *marks = pack->marks[MARKS_WORLD];
    int64_t *values = loader->world->state.marks;
    const uint8_t *at = loader->reader.at;
    const uint8_t *end = loader->reader.end;
    uint32_t count = pack->mark_counts[MARKS_WORLD];
    for (uint32_t last = next; next < count && next - last < REACH && end - at >= SAVE_PLAIN_MARK;
         next++) {
        uint32_t kind = marks[next].kind;
        if (kind * 2 != at[0] || marks[next].key != bytes_load64(at + AT_KEY)) {
            continue;
        }
        // A varint of one byte or two.
        uint32_t value = at[AT_VALUE];
        uint32_t size = AT_VALUE + 1;
        if (value >= 0x80) {
            value += ((uint32_t)at[size++] << 7) - 0x80;
        }
        if (value >= 1 << 14 || !save_mark_is_plain(kind) || values[next]) {
            break;
        }
        values[next] = value;
        at += size;
        last = next;
    }
    loader->reader.at = at;
}

static void load_mark(Loader *loader) {
    World *world = loader->world;
    uint32_t head = load_small(loader, MARK_KINDS * 2 - 1);
    uint32_t kind = head / 2;
    uint32_t node = load_node(loader);
    const char *owner = head % 2 == MARKS_ENTITY ? load_string(loader) : "";
    int64_t value = load_mark_value(loader, kind, node);
    const char *id = save_mark_is_reported(kind) ? load_string(loader) : NULL;
    uint32_t entity = *owner ? entity_named(world, owner, strlen(owner)) : 0;
    int64_t *mark = entity || !*owner ? mark_find(world, node, (MarkKind)kind, entity) : NULL;
    if (mark) {
        *mark = value > *mark ? value : *mark;
    } else if (id) {
        const char *what = kind == MARK_SPENT ? "'once'" : "cooldown";
        load_lose(loader, id, "the %s with the id '%s' is lost: it no longer exists",
                  kind == MARK_ROUND ? "pick" : what, id);
    }
    load_marks_in_order(loader, world->pack->info[node].first_mark[MARKS_WORLD]);
}

// Lines are saved in source order too.
static void load_heard(Loader *loader) {
    World *world = loader->world;
    const wilco_pack *pack = world->pack;
    Reader *reader = &loader->reader;
    int size = loader->version == 1 ? 8 : PACK_SHORT_KEY;
    uint32_t line = 0;
    for (; reader->end - reader->at >= size; reader->at += size) {
        if (++line >= pack->counts[TABLE_LINES] ||
            memcmp(pack->short_keys + (size_t)line * PACK_SHORT_KEY, reader->at, PACK_SHORT_KEY) !=
                0) {
            uint8_t key[8] = {0};
            memcpy(key, reader->at, PACK_SHORT_KEY);
            line = pack_find_bits(pack, bytes_load64(key), UINT64_MAX >> (64 - PACK_SHORT_KEY * 8),
                                  TABLE_LINES);
        }
        world->state.heard[line / 64] |= (uint64_t)(line != 0) << line % 64;
    }
    reader->failed = reader->at != reader->end;
}

static uint32_t load_when_job(const wilco_pack *pack, uint32_t node) {
    uint32_t low = 0;
    for (uint32_t high = pack->whens.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (pack->whens.items[middle] < node) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return node && rows_at(pack->whens, low) == node ? when_job(low) : 0;
}

static void load_deadline(Loader *loader) {
    State *state = &loader->world->state;
    uint32_t job = load_when_job(loader->world->pack, load_node(loader));
    uint32_t actor = load_entity(loader);
    SavedTimer timer = load_timer(loader);
    job = job ? job : state->entities[actor].job;
    if (job) {
        load_start_timer(loader, timer, &state->tickets[job].deadline, TIMER_DEADLINE, job);
    }
}

// The rule that a pending event is for, if it is still of the right sort and event.
static uint32_t load_pending_rule(const World *world, const Pending *saved, const char *id) {
    const PackNode *node = world_node(world, pack_find(world->pack, KEY_NODE, id, strlen(id)));
    bool fits = saved->kind == PENDING_QUEUED
                    ? node->op == PACK_RULE || node->op == PACK_WHEN
                    : (node->op == PACK_STORY || node->op == PACK_REACTION) &&
                          world->state.entities[saved->self].job;
    return fits && world->pack->rules[node->a].event == saved->event ? node->a : 0;
}

static void load_arguments(Loader *loader, Occasion *occasion) {
    Local saved[PACK_MAX_LOCALS];
    for (uint32_t left = load_locals(loader, saved); left-- > 0;) {
        for (uint32_t at = 0; at < occasion->argument_count; at++) {
            if (occasion->locals[at].name == saved[left].name) {
                occasion->locals[at] = saved[left];
            }
        }
    }
}

static void load_pending(Loader *loader) {
    World *world = loader->world;
    Pending saved;
    saved.kind = load_small(loader, PENDING_KINDS - 1);
    saved.flags = load_small(loader, UINT32_MAX);
    saved.order = load_order(loader);
    saved.event = load_event(loader);
    const char *id = load_string(loader);
    saved.place = load_node(loader);
    saved.sender = load_entity(loader);
    saved.target = load_entity(loader);
    saved.self = load_entity(loader);
    Occasion occasion;
    occasion_begin(world, &occasion, saved.event, saved.sender, saved.target);
    occasion.scope.self = saved.self;
    occasion.scope.place = saved.place;
    occasion.scope.rolls = (int64_t)load_order(loader) - 1;
    SavedTimer timer = load_timer(loader);
    load_arguments(loader, &occasion);

    bool for_rule = saved.kind == PENDING_QUEUED || saved.kind == PENDING_ACTOR;
    saved.rule = for_rule ? load_pending_rule(world, &saved, id) : 0;
    if (saved.kind == PENDING_QUEUED && !saved.rule) {
        load_lose(loader, id, "the queued rule '%s' is lost: it no longer exists", id);
    }
    if (!load_going(loader) || !(for_rule ? saved.rule : saved.event)) {
        return;
    }
    Pending *pending = pending_create(world, (PendingKind)saved.kind, &occasion, saved.rule);
    if (!pending) {
        load_lack(loader, &loader->capacity.events);
        return;
    }
    pending->order = saved.order;
    pending->flags = (saved.flags & SAVED_ANYONE ? FLAG_ANYONE : 0) |
                     (saved.flags & SAVED_EVERYONE ? FLAG_EVERYONE : 0);
    pending->outranked = saved.flags & SAVED_OUTRANKED;
    if (saved.kind == PENDING_DELAYED || saved.kind == PENDING_QUEUED) {
        load_start_timer(loader, timer, &pending->timer, TIMER_PENDING,
                         (uint32_t)(pending - world->state.pendings));
    }
    if (saved.kind == PENDING_WAITING || saved.kind == PENDING_QUEUED) {
        pending_schedule(world, pending);
    }
}

// False if the lines must be found by their keys instead.
static bool load_heard_rows(Loader *loader, const void *save) {
    State *state = &loader->world->state;
    Reader rows;
    if (loader->edited || container_section(save, SAVE_HEARD_ROWS, &rows) != SAVE_SECTION_VERSION ||
        (size_t)(rows.end - rows.at) != (size_t)state->sizes.heard * 8) {
        return false;
    }
    for (uint32_t word = 0; word < state->sizes.heard; word++) {
        state->heard[word] = bytes_load64(rows.at + (size_t)word * 8);
    }
    // Neither row 0 nor those past the end are lines.
    state->heard[0] &= ~(uint64_t)1;
    state->heard[state->sizes.heard - 1] &=
        ((uint64_t)1 << loader->world->pack->counts[TABLE_LINES] % 64) - 1;
    return true;
}

// Calls `read` until the section is used up.
static void load_section(Loader *loader, const void *save, uint32_t tag, void (*read)(Loader *)) {
    if (!load_going(loader)) {
        return;
    }
    loader->version = container_section(save, tag, &loader->reader);
    if (loader->version == 0 || loader->version > save_version(tag)) {
        loader->result = loader->version ? WILCO_TOO_NEW : WILCO_DAMAGED;
    } else if (tag == SAVE_WORLD) {
        read(loader);
        return;
    }
    while (load_going(loader) && reader_more(&loader->reader)) {
        read(loader);
    }
}

void load_state(Loader *loader, const void *save) {
    load_section(loader, save, SAVE_WORLD, load_world);
    // Building the state takes stamps of its own, which the saved game never took.
    uint64_t stamp = loader->world->state.stamp;
    load_section(loader, save, SAVE_ENTITIES, load_entity_state);
    load_section(loader, save, SAVE_FACTS, load_fact);
    load_section(loader, save, SAVE_MARKS, load_mark);
    if (!load_heard_rows(loader, save)) {
        load_section(loader, save, SAVE_HEARD, load_heard);
    }
    load_section(loader, save, SAVE_DEADLINES, load_deadline);
    load_section(loader, save, SAVE_THREADS, load_thread);
    load_section(loader, save, SAVE_PENDING, load_pending);
    loader->world->state.stamp = stamp;
    if (!loader->result && loader->reader.failed) {
        loader->result = WILCO_DAMAGED;
    }
}
