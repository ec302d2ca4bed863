// Decodes a flight recording (runtime/record.h) into transcript commands.
#include "player/replay.h"

#include "base/map.h"
#include "player/internal.h"
#include "runtime/container.h"
#include "runtime/record.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct Decoder {
    Arena *arena;
    Reader reader;
    const wilco_world *world; // Only for the names of parameters.
    CommandList commands;
    const char *input; // The last one. It is held back, since its answers must be given first.
    Map answers;       // From a question to the last answer that was given.
} Decoder;

static const char *take_text(Decoder *decoder, PlayerText *text) {
    const char *copy = str_to_c(decoder->arena, (Str){text->bytes, text->length});
    free(text->bytes);
    return copy;
}

// As a command writes it; "" stays as it is.
static const char *read_name(Decoder *decoder) {
    const char *name = reader_string(&decoder->reader);
    PlayerText text = {0};
    if (*name) {
        player_text_add_name(&text, name);
    }
    return take_text(decoder, &text);
}

// "" for an argument that was left out. An entity may not exist yet if it is `early`.
static const char *read_value(Decoder *decoder, bool early) {
    Reader *reader = &decoder->reader;
    uint64_t type = reader_varint(reader);
    wilco_value value = {.type = WILCO_NUMBER};
    if (type == SAVED_COUNT) {
        value.number = (double)reader_varint(reader);
    } else if (type == SAVED_NUMBER) {
        value.number = number_from_bits(reader_u64(reader));
    } else if (type == SAVED_FALSE || type == SAVED_TRUE) {
        value = (wilco_value){.type = WILCO_BOOL, .number = type == SAVED_TRUE};
    } else if (type == SAVED_TEXT) {
        value = (wilco_value){.type = WILCO_TEXT, .text = reader_string(reader)};
    } else if (type == SAVED_PHRASE) {
        value = (wilco_value){.type = WILCO_TEXT, .phrase = reader_string(reader)};
    } else if (type == SAVED_ENTITY || type == SAVED_ENUM) {
        value = (wilco_value){.type = WILCO_ENTITY, .name = reader_string(reader)};
    } else {
        reader->failed |= type != SAVED_NOTHING;
        return "";
    }
    PlayerText text = {0};
    if (type == SAVED_ENTITY && *value.name && (early || !player_is_plain_name(value.name))) {
        player_text_add(&text, "@");
        value = (wilco_value){.type = WILCO_TEXT, .text = value.name};
    }
    player_text_add_exact_value(&text, &value);
    return take_text(decoder, &text);
}

static void add_arguments(Decoder *decoder, Buffer *out, wilco_name event, bool early) {
    uint32_t count = reader_count(&decoder->reader);
    bool any = false;
    for (uint32_t i = 0; i < count && !decoder->reader.failed; i++) {
        const char *value = read_value(decoder, early);
        const wilco_info *part = event ? wilco_describe_part(decoder->world, event, i) : NULL;
        if (*value) {
            buffer_printf(out, "%s%s%s%s", any ? ", " : "(", part ? part->name : "",
                          part ? " = " : "", value);
            any = true;
        }
    }
    buffer_add_c(out, any ? ")" : "");
}

static void add_part(Buffer *out, const char *before, const char *name) {
    if (*name) {
        buffer_printf(out, "%s%s", before, name);
    }
}

static void add_raise(Decoder *decoder, Buffer *out) {
    const char *event = read_name(decoder);
    const char *sender = read_name(decoder);
    const char *target = read_name(decoder);
    buffer_add_c(out, event);
    add_arguments(decoder, out, wilco_find(decoder->world, WILCO_EVENT, event), false);
    add_part(out, " from ", sender);
    add_part(out, " to ", target);
}

static void add_set(Decoder *decoder, Buffer *out) {
    PlayerText fact = {0};
    player_text_add_prose(&fact, reader_string(&decoder->reader));
    const char *entity = read_name(decoder);
    buffer_printf(out, "%s%s%s = %s", entity, *entity ? "." : "", take_text(decoder, &fact),
                  read_value(decoder, false));
}

static void add_name(Decoder *decoder, Buffer *out) {
    buffer_add_c(out, read_name(decoder));
}

static void add_arrive(Decoder *decoder, Buffer *out) {
    add_name(decoder, out);
    add_part(out, " as ", read_name(decoder));
}

static void add_line(Decoder *decoder, Buffer *out) {
    add_name(decoder, out);
    uint64_t index = reader_varint(&decoder->reader);
    if (index > 0) {
        buffer_printf(out, " %" PRIu64, index + 1);
    }
}

static void add_cue(Decoder *decoder, Buffer *out) {
    Buffer line = {.arena = decoder->arena};
    add_line(decoder, &line);
    buffer_printf(out, "%s %s", read_name(decoder), buffer_str(&line).data);
}

static void add_choose(Decoder *decoder, Buffer *out) {
    const char *chooser = read_name(decoder);
    buffer_printf(out, "%" PRIu64, reader_varint(&decoder->reader) + 1);
    add_part(out, " as ", chooser);
}

static void add_interrupt(Decoder *decoder, Buffer *out) {
    const char *participant = read_name(decoder);
    uint64_t index = reader_varint(&decoder->reader);
    if (*participant) {
        buffer_add_c(out, participant);
    } else {
        buffer_printf(out, "%" PRIu64, index + 1);
    }
}

static void add_seed(Decoder *decoder, Buffer *out) {
    buffer_printf(out, "%" PRIu64, reader_u64(&decoder->reader));
}

static void add_roll(Decoder *decoder, Buffer *out) {
    add_name(decoder, out);
    buffer_printf(out, " = %s", read_value(decoder, false));
}

static void add_languages(Decoder *decoder, Buffer *out) {
    const char *text = read_name(decoder);
    (void)read_name(decoder); // The fallback: a story's own text packs are complete.
    const char *voice = read_name(decoder);
    if (*text) {
        buffer_add_c(out, text);
        add_part(out, " voice ", strcmp(voice, text) != 0 ? voice : "");
    }
}

static void add_save(Decoder *decoder, Buffer *out) {
    uint32_t size = reader_count(&decoder->reader);
    for (uint32_t i = 0; i < size && reader_more(&decoder->reader); i++) {
        buffer_printf(out, "%02x", *decoder->reader.at++);
    }
}

static void add_room(Decoder *decoder, Buffer *out) {
    for (int i = 0; i < 5; i++) {
        buffer_printf(out, "%s%" PRIu64, i > 0 ? " " : "", reader_varint(&decoder->reader));
    }
    (void)reader_varint(&decoder->reader); // The room for outputs changes no story.
}

static const struct RecordForm {
    const char *verb;
    void (*add)(Decoder *decoder, Buffer *out);
} forms[] = {
    [RECORD_RAISE] = {"raise", add_raise},
    [RECORD_SET] = {"set", add_set},
    [RECORD_ARRIVE] = {"arrive", add_arrive},
    [RECORD_LEAVE] = {"leave", add_name},
    [RECORD_FORGET] = {"forget", add_name},
    [RECORD_FINISH] = {"next", add_line},
    [RECORD_CUE] = {"cue", add_cue},
    [RECORD_CHOOSE] = {"choose", add_choose},
    [RECORD_INTERRUPT] = {"interrupt", add_interrupt},
    [RECORD_DONE] = {"done", add_name},
    [RECORD_FAILED] = {"fail", add_name},
    [RECORD_SEED] = {"seed", add_seed},
    [RECORD_ROLL] = {"roll", add_roll},
    [RECORD_LANGUAGES] = {"lang", add_languages},
    [RECORD_LOAD] = {"load hex", add_save},
    [RECORD_RESERVE] = {"room", add_room},
};

// NULL if there is nothing to do.
static const char *read_input(Decoder *decoder, uint64_t kind) {
    if (kind == RECORD_START) {
        return "start";
    }
    if (kind == RECORD_UPDATE) {
        uint64_t elapsed = reader_varint(&decoder->reader);
        decoder->reader.failed |= elapsed > INT64_MAX;
        return transcript_time_command(decoder->arena, "update", (wilco_time)(elapsed & INT64_MAX));
    }
    if (kind >= COUNT_OF(forms) || !forms[kind].verb) {
        decoder->reader.failed = true;
        return NULL;
    }
    Buffer out = {.arena = decoder->arena};
    buffer_printf(&out, "%s ", forms[kind].verb);
    size_t bare = out.length;
    forms[kind].add(decoder, &out);
    return out.length > bare ? buffer_str(&out).data : NULL;
}

static void push_input(Decoder *decoder, const char *input) {
    if (decoder->input) {
        LIST_PUSH(decoder->arena, &decoder->commands, decoder->input);
    }
    decoder->input = input;
}

// A game gives the same answers frame after frame, so only changes become commands.
static void read_answer(Decoder *decoder) {
    bool early = decoder->input && (str_starts_with(str_from(decoder->input), STR("arrive ")) ||
                                    str_starts_with(str_from(decoder->input), STR("load ")));
    Buffer question = {.arena = decoder->arena};
    add_name(decoder, &question);
    add_arguments(decoder, &question, 0, early);
    const char *answer = read_value(decoder, early);
    Str key = str_replace(decoder->arena, buffer_str(&question), STR("@"), STR(""));
    key = str_replace(decoder->arena, key, STR("\""), STR(""));
    const char *command =
        str_format(decoder->arena, "answer %s = %s", buffer_str(&question).data, answer).data;
    const char *before = map_get(&decoder->answers, key);
    if (!decoder->reader.failed && (!before || strcmp(before, command) != 0)) {
        map_put(&decoder->answers, key, command);
        LIST_PUSH(decoder->arena, &decoder->commands, command);
    }
}

static void read_opening(Decoder *decoder) {
    static const char *const paces[] = {"timed", "game", "untimed"};
    Reader *reader = &decoder->reader;
    uint64_t pace = reader_varint(reader);
    reader->failed |= pace >= COUNT_OF(paces);
    Buffer begin = {.arena = decoder->arena};
    buffer_printf(&begin, "begin %s speed %" PRIu64 " room ", paces[pace % COUNT_OF(paces)],
                  reader_varint(reader));
    add_room(decoder, &begin);
    push_input(decoder, buffer_str(&begin).data);
    push_input(decoder, read_input(decoder, RECORD_LANGUAGES));
    bool started = reader_varint(reader) != 0;
    push_input(decoder, read_input(decoder, RECORD_SEED));
    push_input(decoder, read_input(decoder, RECORD_LOAD));
    while (reader_more(reader) && *reader->at == RECORD_ANSWER) {
        reader->at++;
        read_answer(decoder);
    }
    push_input(decoder, started ? "start" : NULL);
}

static void read_records(Decoder *decoder) {
    while (reader_more(&decoder->reader)) {
        uint64_t kind = reader_varint(&decoder->reader);
        if (kind == RECORD_ANSWER) {
            read_answer(decoder);
            continue;
        }
        const char *input = read_input(decoder, kind);
        push_input(decoder, decoder->reader.failed ? NULL : input);
    }
    push_input(decoder, NULL);
}

const char *replay_read(Arena *arena, Str recording, const wilco_pack *pack, Replay *replay) {
    if (!str_take_prefix(&recording, STR(RECORDING_MAGIC))) {
        return "this is not a recording; a game makes one with wilco_record";
    }
    const uint8_t *bytes = (const uint8_t *)recording.data;
    Decoder decoder = {
        .arena = arena,
        .reader = {.at = bytes, .end = bytes + recording.length},
        .answers = {.arena = arena},
    };
    if (reader_varint(&decoder.reader) > RECORDING_FORMAT) {
        return "this recording is in a newer format; replay it with a newer Wilco";
    }
    *replay = (Replay){.pack_checksum = reader_u64(&decoder.reader)};
    wilco_world *world = NULL;
    wilco_result result = wilco_create(pack, NULL, &world);
    if (result != WILCO_OK) {
        return wilco_result_text(result);
    }
    decoder.world = world;
    read_opening(&decoder);
    bool opened = !decoder.reader.failed;
    read_records(&decoder);
    wilco_destroy(world);
    replay->commands = decoder.commands;
    replay->cut_short = decoder.reader.failed;
    return opened ? NULL : "this recording is damaged, or ends before its first input";
}
