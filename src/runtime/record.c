// The flight recorder: a save, and then every input, in a buffer that the game owns.
#include "runtime/save.h"

Writer *record_begin(World *world, RecordKind kind) {
    Writer *writer = &world->recording;
    if (!writer->capacity) {
        return NULL;
    }
    if (kind != RECORD_ANSWER) {
        world->recorded_input = writer->length;
    }
    writer_varint(writer, kind);
    return writer;
}

void record_entity(World *world, uint32_t entity) {
    writer_string(&world->recording, entity_name(world, entity));
}

void record_languages(World *world) {
    const wilco_languages *languages = &world->options.languages;
    const wilco_language *const each[] = {languages->text, languages->fallback, languages->voice};
    for (int at = 0; at < 3; at++) {
        writer_string(&world->recording, each[at] ? wilco_language_code(each[at]) : "");
    }
}

void record_capacity(World *world) {
    const wilco_capacity *capacity = &world->state.capacity;
    const uint32_t sizes[] = {capacity->entities, capacity->talks,      capacity->events,
                              capacity->timers,   capacity->text_bytes, capacity->output_bytes};
    for (int at = 0; at < 6; at++) {
        writer_varint(&world->recording, sizes[at]);
    }
}

void record_stop(World *world, const char *why) {
    if (world->recording.capacity) {
        world->recording.capacity = 0;
        report_problem(world, WILCO_PROBLEM_FULL, 0, "the flight recorder has stopped: %s", why);
    }
}

// An input is kept only with all of its answers, so that what is kept replays exactly.
void record_end(World *world) {
    Writer *writer = &world->recording;
    if (writer->capacity && writer->length > writer->capacity) {
        writer->length = world->recorded_input;
        record_stop(world, "its buffer is full");
    }
}

static void record_opening(World *world) {
    Writer *writer = &world->recording;
    writer_bytes(writer, RECORDING_MAGIC, 8);
    writer_varint(writer, RECORDING_FORMAT);
    writer_u64(writer, world->pack->checksum);
    writer_varint(writer, (uint64_t)world->options.pace);
    writer_varint(writer, world->options.reading_speed);
    record_capacity(world);
    record_languages(world);
    writer_varint(writer, world->state.started);
    writer_u64(writer, world->state.seed);
    Writer save = {NULL, 0, 0, 0};
    save_write(world, &save);
    writer_varint(writer, save.length);
    size_t start = writer->length;
    writer->length += save.length;
    if (writer->length <= writer->capacity) {
        Writer within = {writer->bytes + start, save.length, 0, 0};
        save_write(world, &within);
    }
    world->recorded_input = writer->length;
}

wilco_result wilco_record(wilco_world *world, void *buffer, size_t capacity) {
    if (world && !buffer && !world->in_query) {
        world->recording.capacity = 0;
        return WILCO_OK;
    }
    wilco_result result = input_check(world);
    if (result) {
        return result;
    }
    Writer earlier = world->recording;
    Writer fresh = {(uint8_t *)buffer, capacity, 0, 0};
    world->recording = fresh;
    record_opening(world);
    size_t needed = world->recording.length;
    if (needed > capacity) {
        bool overwritten = earlier.bytes == buffer;
        fresh.capacity = 0;
        world->recording = overwritten ? fresh : earlier;
        world->recorded_input = world->recording.length;
        return report_error(world, WILCO_FULL, "a recording needs %g bytes to start",
                            (double)needed);
    }
    // The replay starts with a load, so do here what a load does.
    input_resend_all(world);
    watch_signal(world, SLOT_UPDATE);
    world->steps = 0;
    return input_finish(world);
}

size_t wilco_recorded(const wilco_world *world) {
    return world ? world->recording.length : 0;
}
