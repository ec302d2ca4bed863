// Threads and their frames. Every way out of a frame passes through frame_leave, which is what
// guarantees one `exit` for each `enter`.
#include "runtime/machine.h"

Thread *thread_add(World *world) {
    State *state = &world->state;
    uint32_t row = POOL_TAKE(state, threads);
    Thread *thread = &state->threads[row];
    thread->row = row;
    thread->job = job_create(world, JOB_THREAD, row);
    thread->order = world_stamp(world);
    thread->previous = state->last_thread;
    *(state->last_thread ? &state->threads[state->last_thread].next : &state->first_thread) = row;
    state->last_thread = row;
    return thread;
}

Thread *thread_create(World *world, const Occasion *occasion, uint32_t origin) {
    if (POOL_ROOM(&world->state, threads) == 0 || POOL_ROOM(&world->state, frames) == 0) {
        report_problem(world, WILCO_PROBLEM_FULL, origin,
                       "too many talks and stories are running, so this one did not start; reserve "
                       "more talks");
        return NULL;
    }
    Thread *thread = thread_add(world);
    thread->origin = origin;
    thread->cause = occasion->event;
    thread->sender = occasion->scope.sender;
    thread->target = occasion->scope.target;
    thread->self = occasion->scope.self;
    thread->priority = (int32_t)world->pack->rules[world_node(world, origin)->a].priority;
    Frame *frame = frame_add(world, thread, origin);
    frame->at = tree_enter(world->pack, origin);
    frame_set_locals(world, frame, occasion->locals, occasion->scope.local_count);
    return thread;
}

void thread_end(World *world, Thread *thread, int32_t reason) {
    State *state = &world->state;
    uint32_t row = thread->row;
    thread_stop(world, thread, reason);
    thread_unwind(world, thread, 0, reason);
    if (thread->self) {
        actor_thread_ended(world, thread, reason);
    }
    job_destroy(world, thread->job);
    *(thread->previous ? &state->threads[thread->previous].next : &state->first_thread) =
        thread->next;
    *(thread->next ? &state->threads[thread->next].previous : &state->last_thread) =
        thread->previous;
    POOL_GIVE(state, threads, row);
}

WILCO_HOT void thread_block(World *world, Thread *thread, Wait wait) {
    thread->wait = wait;
    if (world->running == thread->row) {
        world->running = 0;
    }
    // An actor looks again at its reactions and actions whenever its story stops.
    if (thread->self) {
        job_wake(world, world->state.entities[thread->self].job);
    }
}

static void thread_queue(World *world, Thread *thread) {
    thread_block(world, thread, WAIT_NONE);
    job_cancel(world, thread->job);
    if (thread->self && !thread->talking && !thread->unsent) {
        return;
    }
    uint64_t order = world_stamp(world);
    if (!world->running && !world->state.agenda_count) {
        world->running = thread->row;
    } else {
        job_rank(world, thread->job, PHASE_READY, 0, order);
        job_wake(world, thread->job);
    }
}

// Mostly nothing else is waiting, and then it need not go by way of the agenda.
WILCO_HOT void thread_ready(World *world, Thread *thread) {
    const Ticket *job = &world->state.tickets[thread->job];
    if (thread->self | world->running | world->state.agenda_count | job->links | job->deadline) {
        thread_queue(world, thread);
        return;
    }
    thread->wait = WAIT_NONE;
    world->running = thread->row;
    world_stamp(world);
}

void thread_stop(World *world, Thread *thread, int32_t reason) {
    Frame *frame = thread_frame(world, thread);
    switch (thread->wait) {
    case WAIT_DELAY:
    case WAIT_LINE:
        line_stop(world, thread, reason);
        frame->again = true;
        break;
    case WAIT_TIME:
    case WAIT_UNTIL:
    case WAIT_EVENT:
        frame->remaining =
            thread->timer ? world->state.tickets[thread->timer].rank - world->state.now : -1;
        frame->again = true;
        break;
    case WAIT_ACTION:
        action_drop(world, thread, reason);
        break;
    default:
        break;
    }
    if (thread->options) {
        menu_close(world, thread, reason, 0);
    }
    thread->unsent = false;
    timer_stop(world, &thread->timer);
    job_cancel(world, thread->job);
    thread_block(world, thread, WAIT_NONE);
}

void thread_unwind(World *world, Thread *thread, uint32_t depth, int32_t reason) {
    while (thread_frame(world, thread)->depth > depth) {
        uint32_t row = thread->frame;
        Frame *frame = &world->state.frames[row];
        frame_leave(world, thread, frame, false);
        thread->frame = frame->caller;
        POOL_GIVE(&world->state, frames, row);
    }
    if ((thread->talking || thread->suspended) &&
        (!thread->talk_depth || thread->talk_depth > depth)) {
        talk_close(world, thread, reason);
    }
}

void thread_return(World *world, Thread *thread) {
    uint32_t depth = thread_frame(world, thread)->depth;
    if (depth == 1) {
        thread_end(world, thread, WILCO_NORMAL);
        return;
    }
    bool was_talking = thread->talking;
    thread_unwind(world, thread, depth - 1, WILCO_NORMAL);
    Frame *caller = thread_frame(world, thread);
    if (caller->calling && frame_op(world, caller) != PACK_ACTION) {
        frame_go(caller, tree_after(world->pack, caller->at));
    }
    if (was_talking && !thread->talking) {
        thread_ready(world, thread);
    }
}

uint32_t thread_frames(const World *world, const Thread *thread, Frame *frames[MAX_FRAMES]) {
    EACH_FRAME(world, thread, frame) {
        frames[frame->depth - 1] = frame;
    }
    return thread_frame(world, thread)->depth;
}

// ---- Frames ----

Frame *frame_add(World *world, Thread *thread, uint32_t routine) {
    uint32_t row = POOL_TAKE(&world->state, frames);
    Frame *frame = &world->state.frames[row];
    frame->caller = thread->frame;
    frame->depth = thread_frame(world, thread)->depth + 1;
    frame->routine = routine;
    frame->remaining = -1;
    thread->frame = row;
    return frame;
}

bool frame_make_room(World *world, Thread *thread) {
    const Frame *frame = thread_frame(world, thread);
    if (frame->depth > MAX_CALL_DEPTH) {
        report_problem(world, WILCO_PROBLEM_SCRIPT, frame->at,
                       "calls are nested more than %g deep, so this was ended; use 'goto' for a "
                       "jump that does not come back",
                       (double)MAX_CALL_DEPTH);
    } else if (POOL_ROOM(&world->state, frames) == 0) {
        report_problem(world, WILCO_PROBLEM_FULL, frame->at,
                       "no room for another call, so this was ended; reserve more talks");
    } else {
        return true;
    }
    thread_end(world, thread, WILCO_CUT);
    return false;
}

void frame_set_locals(World *world, Frame *frame, const Local *locals, uint32_t count) {
    frame->local_count = count < world->state.local_room ? count : world->state.local_room;
    memcpy(frame_locals(world, frame), locals, frame->local_count * sizeof(Local));
}

bool frame_has_hold(const World *world, const Frame *frame, uint32_t node) {
    for (uint32_t hold = frame->holds; hold; hold = world->state.holds[hold].next) {
        if (world->state.holds[hold].node == node) {
            return true;
        }
    }
    return false;
}

void frame_take_holds(World *world, Thread *thread, Frame *frame) {
    EACH_PART(world->pack, frame->routine, part) {
        const PackNode *hold = world_node(world, part);
        if (hold->op == PACK_HOLD && !frame_has_hold(world, frame, part)) {
            Scope scope = frame_scope(world, thread, frame);
            scope.place = part;
            dice_shake(world, part);
            uint32_t slot = fact_place(world, &scope, hold->a);
            double value = evaluate(world, &scope, hold->b);
            hold_add(world, frame, part, slot, value, world_stamp(world));
        }
    }
}

static void frame_run_hook(World *world, Thread *thread, const Frame *frame, uint32_t op) {
    uint32_t hook = tree_part(world->pack, frame->routine, op);
    if (hook) {
        Scope scope = frame_scope(world, thread, frame);
        scope.in_hook = true;
        statement_run_block(world, &scope, hook);
    }
}

// Being inside a conversation suspends an actor's story, and a critical one keeps rules away.
static void frame_signal_members(World *world, const Thread *thread, const Frame *frame) {
    if (world->pack->goals.count || (world_node(world, frame->routine)->flags & FLAG_CRITICAL)) {
        EACH_MEMBER(world, thread, member) {
            entity_changed(world, member->entity);
        }
    }
}

void frame_enter(World *world, Thread *thread, Frame *frame) {
    uint32_t op = frame_op(world, frame);
    if (frame->entered || frame->inner || (op != PACK_CONVERSATION && op != PACK_TASK)) {
        return;
    }
    frame->entered = true;
    if (op == PACK_CONVERSATION && world->state.suspended_talks) {
        talk_supersede(world, thread, frame->routine);
    }
    frame_signal_members(world, thread, frame);
    frame_take_holds(world, thread, frame);
    frame_run_hook(world, thread, frame, PACK_ENTER);
}

void frame_leave(World *world, Thread *thread, Frame *frame, bool interrupted) {
    if (!frame->entered) {
        return;
    }
    if (interrupted) {
        frame_run_hook(world, thread, frame, PACK_INTERRUPTED);
    }
    frame_run_hook(world, thread, frame, PACK_EXIT);
    holds_release(world, frame);
    frame->entered = false;
    frame_signal_members(world, thread, frame);
}
