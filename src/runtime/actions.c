// Actions and tasks: meeting needs, asking the game, and what follows its report.
#include "runtime/machine.h"

static bool action_holds(World *world, const Thread *thread, const Frame *action, uint32_t node) {
    Scope scope = frame_scope(world, thread, action);
    scope.place = node;
    return evaluate_test(world, &scope, world_node(world, node)->test);
}

static bool action_is_needless(World *world, const Thread *thread, const Frame *action) {
    return world_node(world, action->routine)->test &&
           action_holds(world, thread, action, action->routine);
}

static uint32_t action_unmet_need(World *world, const Thread *thread, const Frame *action) {
    EACH_PART(world->pack, action->routine, part) {
        if (world_node(world, part)->op == PACK_NEEDS &&
            !action_holds(world, thread, action, part)) {
            return part;
        }
    }
    return 0;
}

// Passes a failure up to the nearest `else`, or ends the story. `why` is NULL if it has been told.
static void action_fail(World *world, Thread *thread, const char *why) {
    const wilco_pack *pack = world->pack;
    const Frame *failed = thread_frame(world, thread);
    uint32_t place = failed->routine;
    EACH_FRAME(world, thread, frame) {
        if (!frame->calling || !tree_is_statement(pack, frame->at)) {
            continue;
        }
        if (tree_part(pack, frame->at, PACK_ELSE)) {
            thread_unwind(world, thread, frame->depth, WILCO_CUT);
            frame_go(frame, tree_else(pack, frame->at));
            thread_ready(world, thread);
            return;
        }
        place = place == failed->routine ? frame->at : place;
    }
    if (why) {
        report_problem(world, WILCO_PROBLEM_FAILED, place,
                       "%s's '%s' ends here: %s failed, because %s; give it an 'else' block",
                       entity_name(world, thread->self), tree_name(pack, thread->origin),
                       tree_name(pack, failed->routine), why);
    }
    thread_end(world, thread, WILCO_CUT);
}

// Whether the thread is already trying this very action, to meet a need of its own.
static bool action_is_circular(const World *world, const Thread *thread, uint32_t action,
                               const Local *arguments) {
    EACH_FRAME(world, thread, frame) {
        bool same = frame->routine == action;
        for (uint32_t at = 0; same && at < frame->local_count; at++) {
            same = frame_locals(world, frame)[at].value == arguments[at].value;
        }
        if (same) {
            return true;
        }
    }
    return false;
}

void action_call(World *world, Thread *thread, uint32_t statement) {
    const wilco_pack *pack = world->pack;
    Frame *caller = thread_frame(world, thread);
    uint32_t routine = pack->nodes[statement].a;
    bool is_action = pack->nodes[routine].op == PACK_ACTION;
    if (!thread->self || thread->talking) {
        report_problem(world, WILCO_PROBLEM_SCRIPT, statement, "nobody is acting here");
        thread_end(world, thread, WILCO_CUT);
        return;
    }
    frame_go(caller, statement);
    Scope scope = frame_scope(world, thread, caller);
    Local arguments[PACK_MAX_LOCALS] = {{0, 0}};
    dice_shake(world, statement);
    uint32_t count = evaluate_arguments(world, &scope, tree_parameters(pack, routine),
                                        pack->nodes[statement].b, arguments);
    bool circular = is_action && action_is_circular(world, thread, routine, arguments);
    if (!frame_make_room(world, thread)) {
        return;
    }
    caller->calling = true;
    Frame *frame = frame_add(world, thread, routine);
    frame->at = is_action ? routine : tree_enter(pack, routine);
    frame_set_locals(world, frame, arguments, count);
    if (circular) {
        report_problem(world, WILCO_PROBLEM_FAILED, statement,
                       "needs go round in a circle: to do %s, %s would first have to do %s",
                       tree_name(pack, routine), entity_name(world, thread->self),
                       tree_name(pack, routine));
        action_fail(world, thread, NULL);
        return;
    }
    frame_enter(world, thread, frame);
    if (reactions_arm(world, thread->self, routine)) {
        thread_ready(world, thread);
    }
}

void action_describe(const World *world, const Thread *thread, wilco_value *values,
                     wilco_output *output) {
    const wilco_pack *pack = world->pack;
    const Frame *frame = thread_frame(world, thread);
    RowList parameters = tree_parameters(pack, frame->routine);
    Scope scope = frame_scope(world, thread, frame);
    scope.caller = 0;
    for (uint32_t at = 0; at < parameters.count; at++) {
        const Local *argument = evaluate_local(world, &scope, parameters.items[at]);
        value_export(world, pack->locals[parameters.items[at]].type, argument ? argument->value : 0,
                     &values[at]);
    }
    output->action = thread->action;
    output->values = values;
    output->count = parameters.count;
    report_name(world, pack->nodes[frame->routine].a, output);
    report_entity(world, thread->self, output);
    report_place(world, frame->routine, output);
}

static void action_tell(World *world, const Thread *thread, int32_t kind, int32_t reason) {
    wilco_value values[PACK_MAX_PARAMETERS];
    wilco_output output = outputs_blank;
    output.kind = kind;
    output.reason = reason;
    action_describe(world, thread, values, &output);
    report_send(world, &output);
}

void action_send(World *world, Thread *thread) {
    thread->action = world_new_handle(world, thread->row);
    action_tell(world, thread, WILCO_ACTION_STARTED, WILCO_NORMAL);
}

void action_drop(World *world, Thread *thread, int32_t reason) {
    if (thread->action) {
        action_tell(world, thread, WILCO_ACTION_DROPPED, reason);
    }
    thread->action = 0;
}

void action_plan(World *world, Thread *thread) {
    Frame *action = thread_frame(world, thread);
    uint32_t tried = action->calling ? action->at : 0;
    frame_go(action, action->routine);
    if (action_is_needless(world, thread, action)) {
        thread_return(world, thread);
        return;
    }
    if (tried && !action_holds(world, thread, action, tried)) {
        char why[200];
        TextBuffer text = text_buffer(why, sizeof why);
        text_format(&text, "'%s' still does not hold", tree_name(world->pack, tried));
        action_fail(world, thread, why);
        return;
    }
    uint32_t need = action_unmet_need(world, thread, action);
    if (need) {
        action_call(world, thread, need);
        return;
    }
    thread->shown = world_stamp(world);
    thread_block(world, thread, WAIT_ACTION);
    action_send(world, thread);
}

void action_report(World *world, Thread *thread, bool done) {
    Frame *action = thread_frame(world, thread);
    uint32_t then = tree_part(world->pack, action->routine, PACK_THEN);
    thread->action = 0;
    thread->wait = WAIT_NONE;
    if (!done) {
        action_fail(world, thread, "the game said so");
        return;
    }
    if (then) {
        Scope scope = frame_scope(world, thread, action);
        statement_run_block(world, &scope, then);
    }
    action_revise(world, thread, action, true);
}

Frame *action_review(World *world, const Thread *thread, bool *done) {
    Frame *frames[MAX_FRAMES];
    uint32_t count = thread_frames(world, thread, frames);
    for (uint32_t at = 0; at < count; at++) {
        Frame *action = frames[at];
        if (frame_op(world, action) != PACK_ACTION) {
            continue;
        }
        *done = action_is_needless(world, thread, action);
        // A need that someone else meets ends the action that served it. A task runs to its end,
        // since it has usually met the need itself.
        bool served = at + 1 < count && frame_op(world, frames[at + 1]) == PACK_ACTION &&
                      action->calling && action_holds(world, thread, action, action->at);
        bool lost = at + 1 == count && thread->wait == WAIT_ACTION &&
                    action_unmet_need(world, thread, action);
        if (*done || served || lost) {
            return action;
        }
    }
    return NULL;
}

void action_revise(World *world, Thread *thread, Frame *action, bool done) {
    thread_stop(world, thread, WILCO_CUT);
    thread_unwind(world, thread, action->depth, WILCO_CUT);
    frame_go(action, action->routine);
    thread_ready(world, thread);
    if (done) {
        thread_return(world, thread);
    }
}
