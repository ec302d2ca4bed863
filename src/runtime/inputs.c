// The game's inputs to talks and to the clock, and its poll. Each input is checked in full before
// anything changes, then recorded, then run.
#include "runtime/machine.h"

static wilco_result input_check_in_full(World *world) {
    if (!world) {
        return WILCO_INVALID;
    }
    if (world->in_query) {
        return report_error(world, WILCO_INVALID, "a query may only read the world");
    }
    if (world->paused) {
        scheduler_settle(world);
    }
    if (world->paused || !outputs_have_room(&world->outputs)) {
        return report_error(world, WILCO_FULL,
                            "too many outputs are waiting; poll until there are none, or reserve "
                            "more output_bytes");
    }
    return WILCO_OK;
}

WILCO_HOT wilco_result input_check(World *world) {
    bool is_ready =
        world && !world->in_query && !world->paused && outputs_have_room(&world->outputs);
    return is_ready ? WILCO_OK : input_check_in_full(world);
}

Writer *input_begin(World *world, RecordKind kind) {
    scheduler_begin_input(world);
    return record_begin(world, kind);
}

WILCO_HOT wilco_result input_finish(World *world) {
    record_end(world);
    if (world->state.started) {
        scheduler_settle(world);
    }
    if (world->outputs.used == 0) {
        texts_collect(world);
    }
    return WILCO_OK;
}

wilco_result input_start(World *world) {
    if (world && !world->state.started && input_check(world) == WILCO_OK) {
        input_begin(world, RECORD_START);
        record_end(world);
        world->state.started = true;
        scheduler_settle(world);
    }
    return input_check(world);
}

const wilco_output *wilco_poll(wilco_world *world) {
    if (!world || world->in_query) {
        return NULL;
    }
    outputs_release(&world->outputs);
    if (!world->state.started) {
        input_start(world);
    } else if (world->paused) {
        scheduler_settle(world);
    }
    const wilco_output *output = outputs_take(&world->outputs);
    if (!output) {
        texts_collect(world);
    }
    return output;
}

// ---- Events and time ----

wilco_result input_occasion(World *world, const wilco_event *event, Occasion *occasion) {
    const wilco_pack *pack = world->pack;
    uint32_t sender;
    uint32_t target;
    if (!event || (event->argument_count && !event->arguments)) {
        return report_error(world, WILCO_INVALID, "the event, or its arguments, are missing");
    }
    uint32_t name = names_row(world, event->name, WILCO_EVENT);
    if (!name) {
        return WILCO_UNKNOWN;
    }
    if (!entity_from_handle(world, event->sender, &sender) ||
        !entity_from_handle(world, event->target, &target)) {
        return WILCO_STALE;
    }
    occasion_begin(world, occasion, pack->names[name].row, sender, target);
    if (event->argument_count > occasion->argument_count) {
        return report_error(world, WILCO_INVALID, "'%s' takes at most %g arguments",
                            pack_name(pack, name), (double)occasion->argument_count);
    }
    wilco_result result = WILCO_OK;
    for (uint32_t at = 0; at < event->argument_count && !result; at++) {
        const PackLocal *parameter = &pack->locals[occasion->locals[at].name];
        if (event->arguments[at].type != WILCO_NOTHING) {
            result = value_import(world, parameter->type, &event->arguments[at],
                                  pack_string(pack, parameter->name), &occasion->locals[at].value);
        }
    }
    return result;
}

wilco_result wilco_raise(wilco_world *world, const wilco_event *event) {
    Occasion occasion;
    wilco_result result = input_start(world);
    if (result || (result = input_occasion(world, event, &occasion)) != WILCO_OK) {
        return result;
    }
    const wilco_pack *pack = world->pack;
    Writer *writer = input_begin(world, RECORD_RAISE);
    if (writer) {
        writer_string(writer, pack_name(pack, pack->events[occasion.event].name));
        record_entity(world, occasion.scope.sender);
        record_entity(world, occasion.scope.target);
        writer_varint(writer, occasion.argument_count);
        for (uint32_t at = 0; at < occasion.argument_count; at++) {
            const Local *argument = &occasion.locals[at];
            value_write(world, pack->locals[argument->name].type, argument->value, writer);
        }
    }
    event_take(world, &occasion);
    return input_finish(world);
}

wilco_result wilco_update(wilco_world *world, wilco_time elapsed) {
    wilco_result result = input_start(world);
    if (result) {
        return result;
    }
    if (elapsed < 0 || elapsed > MAX_TIME - world->state.now) {
        return report_error(world, WILCO_INVALID, "time cannot run backwards, or past 142 years");
    }
    Writer *writer = input_begin(world, RECORD_UPDATE);
    if (writer) {
        writer_varint(writer, (uint64_t)elapsed);
    }
    world->update_end = world->state.now + elapsed;
    world->updating = true;
    return input_finish(world);
}

wilco_time wilco_next_timer(const wilco_world *world) {
    const Ticket *timer = world ? timer_first(world) : NULL;
    return timer ? timer->rank - world->state.now : -1;
}

// ---- Talks ----

WILCO_HOT Thread *input_thread(const World *world, uint64_t handle, size_t field,
                               const char *what) {
    const State *state = &world->state;
    uint32_t row = (uint32_t)(handle & MAX_ROWS);
    uint64_t held = 0;
    if (row < state->threads_pool.used) {
        memcpy(&held, (const char *)&state->threads[row] + field, sizeof held);
    }
    if (handle && held == handle) {
        return &state->threads[row];
    }
    report_error(world, WILCO_STALE, "that %s is over, or never was", what);
    return NULL;
}

static inline wilco_result input_about(World *world, uint64_t handle, size_t field,
                                       const char *what, Thread **thread) {
    wilco_result result = input_check(world);
    *thread = result ? NULL : input_thread(world, handle, field, what);
    return result || *thread ? result : WILCO_STALE;
}

static void record_line(World *world, Writer *writer, const Thread *speaking) {
    uint32_t older = 0;
    EACH_THREAD(world, thread) {
        older +=
            thread->line && thread->speaker == speaking->speaker && thread->shown < speaking->shown;
    }
    record_entity(world, speaking->speaker);
    writer_varint(writer, older);
}

wilco_result wilco_finish(wilco_world *world, wilco_line line) {
    Thread *thread;
    wilco_result result = input_about(world, line, offsetof(Thread, line), "line", &thread);
    if (result) {
        return result;
    }
    Writer *writer = input_begin(world, RECORD_FINISH);
    if (writer) {
        record_line(world, writer, thread);
    }
    line_finish(world, thread);
    scheduler_speak_on(world, thread);
    return input_finish(world);
}

wilco_result wilco_cue(wilco_world *world, wilco_line line, const char *name) {
    Thread *thread;
    wilco_result result = input_about(world, line, offsetof(Thread, line), "line", &thread);
    if (result || !name) {
        return result ? result : report_error(world, WILCO_INVALID, "a cue needs a name");
    }
    Writer *writer = input_begin(world, RECORD_CUE);
    if (writer) {
        record_line(world, writer, thread);
        writer_string(writer, name);
    }
    line_cue(world, thread, name);
    return input_finish(world);
}

wilco_result wilco_choose(wilco_world *world, wilco_menu menu, uint32_t index, wilco_entity who) {
    Thread *thread;
    wilco_result result = input_about(world, menu, offsetof(Thread, menu), "menu", &thread);
    if (result) {
        return result;
    }
    const MenuOption *option = menu_option(world, thread, index);
    if (who && who != world->state.entities[thread->chooser].handle) {
        return report_error(world, WILCO_REFUSED, "only %s may choose from that menu",
                            entity_name(world, thread->chooser));
    }
    if (!option) {
        return report_error(world, WILCO_INVALID, "the menu has no such choice");
    }
    if (option->state != OPTION_ENABLED) {
        return report_error(world, WILCO_REFUSED, "that choice is disabled");
    }
    Writer *writer = input_begin(world, RECORD_CHOOSE);
    if (writer) {
        record_entity(world, thread->chooser);
        writer_varint(writer, index);
    }
    bool taken = menu_choose(world, thread, option);
    input_finish(world);
    return taken ? WILCO_OK
                 : report_error(world, WILCO_REFUSED,
                                "another talk has spent that choice, or has its speakers");
}

wilco_result wilco_interrupt(wilco_world *world, wilco_talk talk) {
    Thread *thread;
    wilco_result result = input_about(world, talk, offsetof(Thread, talk), "talk", &thread);
    if (result) {
        return result;
    }
    Writer *writer = input_begin(world, RECORD_INTERRUPT);
    if (writer) {
        // Suspended talks count from the newest, since a replay is never told of those it loads.
        uint32_t before = 0;
        EACH_THREAD(world, other) {
            before += other->talk && (thread->talking ? other->talking && other->talk < talk
                                                      : other->talking || other->talk > talk);
        }
        record_entity(world, thread->talking ? world->state.members[thread->members].entity : 0);
        writer_varint(writer, before);
    }
    talk_drop(world, thread);
    return input_finish(world);
}

static wilco_result input_report(World *world, wilco_action action, bool done) {
    Thread *thread;
    wilco_result result = input_about(world, action, offsetof(Thread, action), "action", &thread);
    if (result) {
        return result;
    }
    if (input_begin(world, done ? RECORD_DONE : RECORD_FAILED)) {
        record_entity(world, thread->self);
    }
    action_report(world, thread, done);
    return input_finish(world);
}

wilco_result wilco_action_done(wilco_world *world, wilco_action action) {
    return input_report(world, action, true);
}

wilco_result wilco_action_failed(wilco_world *world, wilco_action action) {
    return input_report(world, action, false);
}

// ---- Dice and languages ----

wilco_result wilco_seed(wilco_world *world, uint64_t seed) {
    wilco_result result = input_check(world);
    if (result) {
        return result;
    }
    Writer *writer = input_begin(world, RECORD_SEED);
    if (writer) {
        writer_u64(writer, seed);
    }
    world->state.seed = seed;
    return input_finish(world);
}

wilco_result wilco_fix_roll(wilco_world *world, const char *id, const wilco_value *value) {
    wilco_result result = id && value ? input_check(world) : WILCO_INVALID;
    if (result) {
        return result;
    }
    const wilco_pack *pack = world->pack;
    uint32_t place = pack_find(pack, KEY_NODE, id, strlen(id));
    if (!place) {
        place = pack->events[pack->names[pack_find(pack, WILCO_EVENT, id, strlen(id))].row].node;
    }
    if (!place) {
        return report_error(world, WILCO_UNKNOWN, "no rule or statement has the id '%s'", id);
    }
    uint32_t type = value->type == WILCO_BOOL ? WILCO_BOOL : WILCO_NUMBER;
    double fixed;
    if ((result = value_import(world, type, value, id, &fixed)) != WILCO_OK) {
        return result;
    }
    if (!dice_fix(world, place, fixed)) {
        return report_error(world, WILCO_FULL, "at most %g rolls can be fixed at once",
                            (double)MAX_FIXED_ROLLS);
    }
    Writer *writer = input_begin(world, RECORD_ROLL);
    if (writer) {
        writer_string(writer, id);
        value_write(world, type, fixed, writer);
    }
    return input_finish(world);
}

void input_resend_all(World *world) {
    EACH_THREAD(world, thread) {
        if (thread->line || thread->menu) {
            scheduler_resend(world, thread);
        }
    }
}

wilco_result wilco_set_languages(wilco_world *world, const wilco_languages *languages) {
    wilco_result result = languages ? input_check(world) : WILCO_INVALID;
    if (result) {
        return result;
    }
    world->options.languages = *languages;
    texts_forget_recent(world);
    if (input_begin(world, RECORD_LANGUAGES)) {
        record_languages(world);
    }
    input_resend_all(world);
    return input_finish(world);
}
