// Turns the machine's numbers into typed values for the game, for people and for saves, and back.
#include <math.h>

#include "runtime/machine.h"

static const char *value_enum_name(const wilco_pack *pack, uint32_t type, double value) {
    RowList names = pack_list(pack, pack->types[type].values);
    return pack_string(pack, value >= 0 && value < names.count ? names.items[(uint32_t)value] : 0);
}

int32_t value_enum_position(const wilco_pack *pack, uint32_t type, const char *name,
                            size_t length) {
    RowList names = pack_list(pack, pack->types[type].values);
    for (uint32_t at = 0; at < names.count; at++) {
        const char *known = pack_string(pack, names.items[at]);
        if (strncmp(known, name, length) == 0 && known[length] == 0) {
            return (int32_t)at;
        }
    }
    return -1;
}

void value_export(const World *world, uint32_t type, double value, wilco_value *out) {
    wilco_value blank = {pack_public_type(type), 0, 0, 0, "", "", ""};
    *out = blank;
    if (type == WILCO_ENTITY) {
        uint32_t entity = entity_from_value(world, value);
        out->entity = world->state.entities[entity].handle;
        out->name = entity_name(world, entity);
        value = world->state.values[field_slot(world, entity, PACK_NAME_FIELD)];
    }
    if (type == WILCO_ENTITY || type == WILCO_TEXT) {
        out->text = texts_words(world, value);
        out->phrase = texts_phrase(world, value);
        return;
    }
    out->number = value;
    if (type >= WILCO_ENUM) {
        out->name = out->text = value_enum_name(world->pack, type, value);
    }
}

static wilco_result value_import_text(World *world, const wilco_value *given, const char *what,
                                      double *value) {
    const char *text = given->text ? given->text : "";
    if (given->phrase && *given->phrase) {
        *value = pack_find(world->pack, KEY_PHRASE, given->phrase, strlen(given->phrase));
        return *value != 0 ? WILCO_OK
                           : report_error(world, WILCO_UNKNOWN, "there is no phrase called '%s'",
                                          given->phrase);
    }
    size_t length = strlen(text);
    if (length > WILCO_MAX_TEXT || !text_is_utf8(text, length)) {
        return report_error(world, WILCO_INVALID,
                            "the text for '%s' must be UTF-8, at most %g bytes", what,
                            (double)WILCO_MAX_TEXT);
    }
    if (!texts_intern(world, text, length, value)) {
        return report_error(world, WILCO_FULL,
                            "no room for the text of '%s'; poll, or reserve more text_bytes", what);
    }
    return WILCO_OK;
}

static wilco_result value_import_enum(World *world, uint32_t type, const wilco_value *given,
                                      const char *what, double *value) {
    const wilco_pack *pack = world->pack;
    bool by_name = given->name && *given->name;
    *value =
        by_name ? value_enum_position(pack, type, given->name, strlen(given->name)) : given->number;
    if (*value >= 0 && *value < pack->lists[pack->types[type].values] && *value == floor(*value)) {
        return WILCO_OK;
    }
    return report_error(world, WILCO_WRONG_TYPE, "'%s' has no value '%s'", what,
                        by_name ? given->name : "at that position");
}

wilco_result value_import(World *world, uint32_t type, const wilco_value *given, const char *what,
                          double *value) {
    static const char *const names[] = {"nothing", "a bool",    "a number",
                                        "text",    "an entity", "an enum value"};
    uint32_t entity;
    *value = 0;
    if (given->type != pack_public_type(type)) {
        bool known = given->type >= 0 && given->type <= WILCO_ENUM;
        return report_error(world, WILCO_WRONG_TYPE, "'%s' takes %s, not %s", what,
                            names[pack_public_type(type)], known ? names[given->type] : "that");
    }
    switch (type) {
    case WILCO_NOTHING:
        return WILCO_OK;
    case WILCO_BOOL:
        *value = given->number != 0;
        return WILCO_OK;
    case WILCO_NUMBER:
        if (!isfinite(given->number)) {
            return report_error(world, WILCO_INVALID, "'%s' takes a finite number", what);
        }
        *value = given->number;
        return WILCO_OK;
    case WILCO_TEXT:
        return value_import_text(world, given, what, value);
    case WILCO_ENTITY:
        if (!entity_from_handle(world, given->entity, &entity)) {
            return WILCO_STALE;
        }
        *value = entity;
        return WILCO_OK;
    default:
        return value_import_enum(world, type, given, what, value);
    }
}

void value_print(const World *world, uint32_t type, double value, TextBuffer *out) {
    wilco_value typed;
    value_export(world, type, value, &typed);
    if (type == WILCO_BOOL) {
        text_add(out, value != 0 ? "true" : "false");
    } else if (type == WILCO_NUMBER) {
        text_number(out, value, ".");
    } else if (type == WILCO_TEXT) {
        text_format(out, "\"%s\"", typed.text);
    } else {
        text_add(out, *typed.name ? typed.name : "none");
    }
}

static void value_write_string(Writer *writer, SavedType type, const char *string) {
    writer_varint(writer, type);
    writer_string(writer, string);
}

void value_write(const World *world, uint32_t type, double value, Writer *writer) {
    if (type == WILCO_NOTHING) {
        writer_varint(writer, SAVED_NOTHING);
    } else if (type == WILCO_BOOL) {
        writer_varint(writer, value != 0 ? SAVED_TRUE : SAVED_FALSE);
    } else if (type == WILCO_NUMBER && value >= 0 && value <= UINT32_MAX &&
               value == (uint32_t)value) {
        writer_varint(writer, SAVED_COUNT);
        writer_varint(writer, (uint32_t)value);
    } else if (type == WILCO_NUMBER) {
        writer_varint(writer, SAVED_NUMBER);
        writer_u64(writer, number_to_bits(value));
    } else if (type == WILCO_TEXT && *texts_phrase(world, value)) {
        value_write_string(writer, SAVED_PHRASE, texts_phrase(world, value));
    } else if (type == WILCO_TEXT) {
        value_write_string(writer, SAVED_TEXT, texts_words(world, value));
    } else if (type == WILCO_ENTITY) {
        value_write_string(writer, SAVED_ENTITY,
                           entity_name(world, entity_from_value(world, value)));
    } else {
        value_write_string(writer, SAVED_ENUM, value_enum_name(world->pack, type, value));
    }
}

static void values_visit_slot(World *world, uint32_t slot, ValueVisitor visit, void *context) {
    State *state = &world->state;
    for (uint32_t hold = state->slots[slot].hold; hold; hold = state->holds[hold].older) {
        visit(world, &state->holds[hold].value, 0, context);
    }
    if (state->slots[slot].hold) {
        visit(world, &state->slots[slot].under, 0, context);
    }
    visit(world, &state->values[slot], slot, context);
}

static void values_visit_locals(World *world, uint32_t type, Local *locals, uint32_t count,
                                ValueVisitor visit, void *context) {
    for (uint32_t at = 0; at < count; at++) {
        if (world->pack->locals[locals[at].name].type == type) {
            visit(world, &locals[at].value, 0, context);
        }
    }
}

void values_visit(World *world, uint32_t type, ValueVisitor visit, void *context) {
    const wilco_pack *pack = world->pack;
    for (uint32_t row = 1; row < pack->counts[TABLE_NAMES]; row++) {
        const PackName *name = &pack->names[row];
        if (name->type == type && name->sort == WILCO_FACT) {
            values_visit_slot(world, fact_slot(name->row), visit, context);
        } else if (name->type == type && name->sort == WILCO_ENTITY_FACT) {
            EACH_ENTITY(world, entity) {
                values_visit_slot(world, field_slot(world, entity, name->row), visit, context);
            }
        }
    }
    EACH_THREAD(world, thread) {
        EACH_FRAME(world, thread, frame) {
            values_visit_locals(world, type, frame_locals(world, frame), frame->local_count, visit,
                                context);
        }
    }
    EACH_PENDING(world, pending) {
        values_visit_locals(world, type, pending_locals(world, pending), pending->local_count,
                            visit, context);
    }
}
