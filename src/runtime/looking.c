// The calls that only look: they use a world's scratch space, but use up and report nothing.
#include "runtime/machine.h"

wilco_result looking_begin(const wilco_world *world, World **looked_at) {
    *looked_at = (World *)world;
    if (!world) {
        return WILCO_INVALID;
    }
    if (world->in_query) {
        return report_error(world, WILCO_INVALID, "a query may read facts, but not match rules");
    }
    (*looked_at)->reading = true;
    return WILCO_OK;
}

wilco_result looking_end(World *world, wilco_result result) {
    world->reading = false;
    return result;
}

wilco_result wilco_peek(const wilco_world *world, const wilco_event *event, const char **caption) {
    World *own;
    Occasion occasion;
    wilco_result result = caption ? looking_begin(world, &own) : WILCO_INVALID;
    if (result) {
        return result;
    }
    result = input_occasion(own, event, &occasion);
    uint32_t winner = result ? 0 : match_event(own, &occasion);
    uint32_t line = world->pack->rules[winner].caption;
    *caption = winner ? "" : NULL;
    if (line) {
        TextBuffer buffer = words_buffer(own);
        uint32_t characters;
        *caption = words_render(own, &occasion.scope, line, &buffer, &characters);
    }
    return looking_end(own, result);
}

wilco_result wilco_evaluate(const wilco_world *world, const char *expression, wilco_value *value) {
    if (!world || !expression || !value) {
        return WILCO_INVALID;
    }
    World *own = (World *)world;
    Scope scope = scope_empty(0);
    char message[sizeof world->error];
    TextBuffer error = text_buffer(message, sizeof message);
    bool was_reading = own->reading;
    own->reading = true;
    wilco_result result = console_evaluate(own, &scope, expression, value, &error);
    own->reading = was_reading;
    return result ? report_error(world, result, "%s", message) : WILCO_OK;
}

// The scope in which a talk is showing that line or choice.
static void looking_scope(World *world, const Thread *thread, uint32_t line, Occasion *occasion) {
    EACH_OPTION(world, thread, option) {
        if (menu_caption(world, thread, option, occasion) == line) {
            return;
        }
    }
    occasion->scope = frame_scope(world, thread, thread_frame(world, thread));
    occasion->scope.speaker = thread->speaker;
}

wilco_result wilco_placeholders(const wilco_world *world, wilco_talk talk,
                                const wilco_language *language, const char *id,
                                wilco_placeholder *placeholders, uint32_t capacity,
                                uint32_t *count) {
    World *own;
    bool given = language && id && count && (placeholders || !capacity);
    wilco_result result = given ? looking_begin(world, &own) : WILCO_INVALID;
    if (result) {
        return result;
    }
    *count = 0;
    const Thread *thread = input_thread(world, talk, offsetof(Thread, talk), "talk");
    if (!thread) {
        return looking_end(own, WILCO_STALE);
    }
    uint32_t line = pack_find(world->pack, KEY_LINE, id, strlen(id));
    Wording wording;
    if (!line || !language_find(language, pack_key(KEY_LINE, id, strlen(id)), &wording)) {
        return looking_end(own, report_error(world, WILCO_UNKNOWN, "there is no line '%s'", id));
    }
    Occasion occasion;
    looking_scope(own, thread, line, &occasion);
    wilco_placeholder found;
    for (uint32_t at = 0; !wording.plain && (found.name = language_placeholder(&wording, at));
         at++) {
        if (words_placeholder(own, &occasion.scope, line, found.name, &found.value) &&
            (*count)++ < capacity) {
            placeholders[*count - 1] = found;
        }
    }
    return looking_end(own, WILCO_OK);
}
