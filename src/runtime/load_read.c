// Reads the fields of a save, trusting none of them, and keeps the report of what was lost.
#include <math.h>

#include "runtime/save.h"

WILCO_HOT uint64_t load_at_most(Loader *loader, uint64_t most) {
    uint64_t value = reader_varint(&loader->reader);
    if (value <= most && !loader->reader.failed) {
        return value;
    }
    loader->reader.failed = true;
    return 0;
}

WILCO_HOT uint32_t load_small(Loader *loader, uint32_t most) {
    return (uint32_t)load_at_most(loader, most);
}

uint64_t load_order(Loader *loader) {
    return load_at_most(loader, (uint64_t)1 << 62);
}

wilco_time load_time(Loader *loader) {
    return (wilco_time)load_at_most(loader, (uint64_t)MAX_TIME * 2);
}

WILCO_HOT const char *load_string(Loader *loader) {
    const char *text = reader_string(&loader->reader);
    if (*text && !text_is_utf8(text, (size_t)((const char *)loader->reader.at - 1 - text))) {
        loader->reader.failed = true;
    }
    return loader->reader.failed ? "" : text;
}

SavedValue load_value(Loader *loader) {
    SavedValue saved = {load_small(loader, SAVED_ENUM), 0, ""};
    if (saved.type == SAVED_COUNT) {
        saved.number = load_small(loader, UINT32_MAX);
    } else if (saved.type == SAVED_NUMBER) {
        saved.number = number_from_bits(reader_u64(&loader->reader));
        loader->reader.failed = loader->reader.failed || !isfinite(saved.number);
    } else if (saved.type >= SAVED_TEXT) {
        saved.text = load_string(loader);
    }
    return saved;
}

WILCO_HOT SavedTimer load_timer(Loader *loader) {
    SavedTimer saved = {load_order(loader), 0};
    if (saved.order) {
        saved.due = load_time(loader);
        loader->reader.failed = loader->reader.failed || saved.due < loader->world->state.now;
    }
    return saved;
}

void load_start_timer(Loader *loader, SavedTimer saved, uint32_t *timer, TicketKind kind,
                      uint32_t subject) {
    if (saved.order) {
        timer_restore(loader->world, timer, kind, subject, saved.due, saved.order);
    }
}

uint32_t load_entity(Loader *loader) {
    const char *name = load_string(loader);
    return *name ? entity_named(loader->world, name, strlen(name)) : 0;
}

uint32_t load_node(Loader *loader) {
    return pack_find_key(loader->world->pack, reader_u64(&loader->reader), TABLE_NODES);
}

uint32_t load_event(Loader *loader) {
    const wilco_pack *pack = loader->world->pack;
    const char *name = load_string(loader);
    return pack->names[pack_find(pack, WILCO_EVENT, name, strlen(name))].row;
}

void load_lack(Loader *loader, uint32_t *size) {
    if (!loader->result) {
        loader->result = WILCO_FULL;
        loader->lacking = size;
    }
}

bool load_fit(Loader *loader, uint32_t type, SavedValue saved, double *value) {
    World *world = loader->world;
    size_t length = *saved.text ? strlen(saved.text) : 0;
    *value = saved.number;
    switch (saved.type) {
    case SAVED_FALSE:
    case SAVED_TRUE:
        *value = saved.type == SAVED_TRUE;
        return type == WILCO_BOOL;
    case SAVED_COUNT:
    case SAVED_NUMBER:
        return type == WILCO_NUMBER;
    case SAVED_TEXT:
        if (type == WILCO_TEXT && !texts_intern(world, saved.text, length, value)) {
            load_lack(loader, &loader->capacity.text_bytes);
        }
        return type == WILCO_TEXT;
    case SAVED_PHRASE:
        *value = pack_find(world->pack, KEY_PHRASE, saved.text, length);
        return type == WILCO_TEXT && *value != 0;
    case SAVED_ENTITY:
        *value = length ? entity_named(world, saved.text, length) : 0;
        return type == WILCO_ENTITY && (*value != 0 || length == 0);
    case SAVED_ENUM:
        *value = value_enum_position(world->pack, type, saved.text, length);
        return *value >= 0;
    default:
        return false;
    }
}

uint32_t load_locals(Loader *loader, Local *locals) {
    const wilco_pack *pack = loader->world->pack;
    uint32_t count = 0;
    for (uint32_t left = load_small(loader, PACK_MAX_LOCALS); left > 0; left--) {
        const char *name = load_string(loader);
        SavedValue saved = load_value(loader);
        for (uint32_t row = 1; row < pack->counts[TABLE_LOCALS]; row++) {
            if (strcmp(pack_string(pack, pack->locals[row].name), name) == 0 &&
                load_fit(loader, pack->locals[row].type, saved, &locals[count].value)) {
                locals[count++].name = row;
                break;
            }
        }
    }
    return count;
}

void load_lose(Loader *loader, const char *id, const char *format, ...) {
    char message[400];
    TextBuffer text = text_buffer(message, sizeof message);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    wilco_output output = outputs_blank;
    output.kind = WILCO_PROBLEM;
    output.reason = WILCO_PROBLEM_LOST;
    output.id = id;
    output.text = message;
    if (load_going(loader) &&
        !outputs_keep(&loader->report, &output, &loader->world->options.allocator)) {
        loader->result = WILCO_NO_MEMORY;
    }
}
