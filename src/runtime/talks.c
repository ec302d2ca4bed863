// The life of a talk: starting, claiming more speakers, being interrupted, resuming and closing.
#include "runtime/machine.h"

void talk_describe(const World *world, const Thread *thread, wilco_output *output) {
    wilco_entity *handles = world->state.scratch_handles;
    EACH_MEMBER(world, thread, member) {
        handles[output->count++] = world->state.entities[member->entity].handle;
    }
    output->talk = thread->talk;
    output->participants = handles;
    output->id = pack_string(world->pack, world_node(world, thread->origin)->id);
    report_place(world, thread->origin, output);
}

static void talk_report(World *world, const Thread *thread, int32_t kind, int32_t reason) {
    wilco_output output = outputs_blank;
    output.kind = kind;
    output.reason = reason;
    talk_describe(world, thread, &output);
    report_send(world, &output);
}

void talk_announce(World *world, Thread *thread, int32_t reason) {
    bool starts = !thread->talk || reason == WILCO_RESUMED;
    thread->announced = true;
    if (!thread->talk) {
        thread->talk = world_new_handle(world, thread->row);
    }
    talk_report(world, thread, starts ? WILCO_TALK_STARTED : WILCO_TALK_JOINED, reason);
}

void talk_start(World *world, Occasion *occasion, uint32_t rule) {
    uint32_t origin = world->pack->rules[rule].node;
    const PackNode *node = world_node(world, origin);
    Party party;
    Thread *thread = party_gather(world, &occasion->scope, node->b, &party)
                         ? thread_create(world, occasion, origin)
                         : NULL;
    if (!thread) {
        return;
    }
    thread->claim = match_claim(node);
    thread->talk_depth = 1;
    if (!party_claim(world, thread, &party)) {
        thread_end(world, thread, WILCO_CUT);
        return;
    }
    party_invite(world, thread, &occasion->scope, node->b);
    match_spend(world, &occasion->scope, rule);
    if (world->pack->casts[node->b].flags & CAST_TALKS) {
        talk_announce(world, thread, WILCO_NORMAL);
    }
    thread_ready(world, thread);
}

static void talk_stop_waiting(World *world, Thread *thread) {
    world->state.suspended_talks -= thread->suspended;
    thread->suspended = false;
    timer_stop(world, &thread->resume_timer);
}

void talk_close(World *world, Thread *thread, int32_t reason) {
    if (thread->talk && thread->talking) {
        talk_report(world, thread, WILCO_TALK_ENDED, reason);
    }
    party_release(world, thread, false);
    talk_stop_waiting(world, thread);
    thread->talk = 0;
    thread->talk_depth = thread->chooser = 0;
    thread->announced = false;
}

// Leaves the frames of the talk, but not those of the story that called it.
static void talk_leave(World *world, Thread *thread, int32_t reason) {
    if (thread->talk_depth == 1) {
        thread_end(world, thread, reason);
        return;
    }
    thread_stop(world, thread, reason);
    bool own_line = thread->talk_depth == 0;
    thread_unwind(world, thread,
                  own_line ? thread_frame(world, thread)->depth : thread->talk_depth - 1, reason);
    Frame *frame = thread_frame(world, thread);
    if (own_line || frame->calling) {
        frame_go(frame, tree_after(world->pack, frame->at));
    }
    thread_ready(world, thread);
}

void talk_finish(World *world, Thread *thread) {
    talk_leave(world, thread, WILCO_NORMAL);
}

// Cuts what is playing and leaves the conversations, innermost first, but keeps the talk's place.
static void talk_cut(World *world, Thread *thread) {
    uint32_t kept = thread_frame(world, thread)->depth;
    thread_stop(world, thread, WILCO_CUT);
    EACH_FRAME(world, thread, frame) {
        if (thread->talk_depth && frame->depth >= thread->talk_depth) {
            frame_leave(world, thread, frame, true);
            kept = frame->resumed ? frame->depth - 1 : kept;
        }
    }
    if (thread->talk_depth) {
        thread_unwind(world, thread, kept, WILCO_CUT);
    }
}

void talk_drop(World *world, Thread *thread) {
    probe_note(world, PROBE_DROPPED, thread->origin, 0);
    talk_cut(world, thread);
    if (!thread->committed && !thread->self) {
        Scope scope = frame_scope(world, thread, thread_frame(world, thread));
        mark_set(world, &scope, thread->origin, MARK_SPENT, 0);
    }
    talk_leave(world, thread, WILCO_CUT);
}

// The innermost frame whose conversation has all of `flags`.
static const Frame *talk_find_frame(const World *world, const Thread *thread, uint32_t flags) {
    EACH_FRAME(world, thread, frame) {
        const PackNode *routine = world_node(world, frame->routine);
        if (routine->op == PACK_CONVERSATION && (routine->flags & flags) == flags) {
            return frame;
        }
    }
    return NULL;
}

bool talk_is_inside(const World *world, const Thread *thread, uint32_t flags) {
    return thread->talking && talk_find_frame(world, thread, flags);
}

void talk_await_members(World *world, Thread *thread) {
    job_rank(world, thread->job, PHASE_RESUME, 0, ~thread->suspended_order);
    job_wake(world, thread->job);
}

// Returns whether the talk is now suspended, rather than gone.
static bool talk_suspend(World *world, Thread *thread) {
    talk_cut(world, thread);
    if (thread->self && !thread->talk_depth) {
        talk_close(world, thread, WILCO_CUT);
        thread_ready(world, thread);
        return false;
    }
    const Frame *terms = talk_find_frame(world, thread, FLAG_RESUME);
    if (!terms && !thread->self) {
        talk_drop(world, thread);
        return false;
    }
    if (thread->talk) {
        talk_report(world, thread, WILCO_TALK_ENDED, WILCO_SUSPENDED);
    }
    party_release(world, thread, true);
    thread->suspended = true;
    thread->suspended_order = world_stamp(world);
    world->state.suspended_talks++;
    if (terms && world_node(world, terms->routine)->a) {
        Scope scope = frame_scope(world, thread, terms);
        timer_start(world, &thread->resume_timer, TIMER_RESUME, thread->row,
                    evaluate_duration(world, &scope, world_node(world, terms->routine)->a));
    }
    talk_await_members(world, thread);
    return true;
}

void talk_interrupt(World *world, Thread *thread) {
    talk_suspend(world, thread);
}

// ---- Claiming ----

static void talk_wait_for_speakers(World *world, Thread *thread) {
    thread_block(world, thread, WAIT_SPEAKERS);
    job_rank(world, thread->job, PHASE_WAKE, 0, thread->order);
    watch_only(world, thread->job, SLOT_CAST);
}

bool talk_claim(World *world, Thread *thread, const Scope *scope, const Party *party,
                uint32_t cast) {
    uint32_t own = thread->row;
    if (party_blocker(world, party, own, thread->priority, (Claim)thread->claim)) {
        if (!thread->talking) {
            talk_wait_for_speakers(world, thread);
        } else if (talk_suspend(world, thread)) {
            for (uint32_t at = 0; at < party->count; at++) {
                party_enlist(world, thread, party->entities[at]);
            }
        }
        return false;
    }
    bool joined = !thread->talk;
    for (uint32_t at = 0; at < party->count; at++) {
        joined = joined || world->state.entities[party->entities[at]].talk != own;
    }
    if (!party_claim(world, thread, party)) {
        thread_end(world, thread, WILCO_CUT);
        return false;
    }
    if (party_invite(world, thread, scope, cast) || joined) {
        talk_announce(world, thread, WILCO_NORMAL);
    }
    return true;
}

void talk_lack(World *world, Thread *thread, const Scope *scope, const Party *party) {
    if (!party->unfit && !thread->talking) {
        talk_wait_for_speakers(world, thread);
        return;
    }
    report_problem(world, WILCO_PROBLEM_SCRIPT, scope->place, "the talk cannot go on here: %s",
                   party->unfit ? "one of the speakers is nobody, or a thing"
                                : "there is a menu, and no player to choose");
    talk_drop(world, thread);
}

bool talk_claim_cast(World *world, Thread *thread, const Scope *scope, uint32_t cast) {
    Party party;
    if (!party_gather(world, scope, cast, &party)) {
        talk_lack(world, thread, scope, &party);
        return false;
    }
    return talk_claim(world, thread, scope, &party, cast);
}

// ---- Resuming ----

static bool talk_may_resume(World *world, const Thread *thread) {
    const Frame *terms = talk_find_frame(world, thread, FLAG_RESUME);
    if (!terms) {
        return true;
    }
    Scope scope = frame_scope(world, thread, terms);
    scope.place = terms->routine;
    dice_shake(world, terms->routine);
    return evaluate_test(world, &scope, world_node(world, terms->routine)->test);
}

static void talk_play_resumed(World *world, Thread *thread) {
    EACH_FRAME(world, thread, frame) {
        uint32_t block = tree_part(world->pack, frame->routine, PACK_RESUMED);
        if (block && POOL_ROOM(&world->state, frames) > 0 &&
            thread_frame(world, thread)->depth < MAX_FRAMES) {
            Frame *resumed = frame_add(world, thread, frame->routine);
            resumed->inner = resumed->resumed = true;
            resumed->at = tree_enter(world->pack, block);
            return;
        }
    }
}

static void talk_resume(World *world, Thread *thread, const Party *party) {
    Frame *frames[MAX_FRAMES];
    uint32_t count = thread_frames(world, thread, frames);
    if (!party_claim(world, thread, party)) {
        talk_drop(world, thread);
        return;
    }
    talk_stop_waiting(world, thread);
    for (uint32_t at = thread->talk_depth - 1; at < count; at++) {
        Scope scope = frame_scope(world, thread, frames[at]);
        party_invite(world, thread, &scope, tree_cast(world->pack, frames[at]->routine));
    }
    talk_announce(world, thread, WILCO_RESUMED);
    for (uint32_t at = 0; at < count; at++) {
        frame_enter(world, thread, frames[at]);
    }
    talk_play_resumed(world, thread);
    thread_ready(world, thread);
}

void talk_try_resume(World *world, Thread *thread) {
    Party party;
    party_begin(world, &party);
    EACH_MEMBER(world, thread, member) {
        party_add(&party, member->entity);
    }
    if (thread->parked) {
        job_cancel(world, thread->job);
    } else if (party_blocker(world, &party, 0, 0, CLAIM_FREE)) {
        watch_only(world, thread->job, SLOT_CAST);
    } else if (!scheduler_count_step(world, thread_frame(world, thread)->at)) {
        watch_only(world, thread->job, SLOT_INPUT);
    } else if (talk_may_resume(world, thread)) {
        talk_resume(world, thread, &party);
    } else {
        talk_drop(world, thread);
    }
}

static bool talk_is_superseded(const World *world, const Thread *old, const Thread *thread,
                               uint32_t conversation) {
    bool inside = false;
    EACH_FRAME(world, old, frame) {
        inside = inside || frame->routine == conversation;
    }
    EACH_MEMBER(world, old, member) {
        if (inside && world->state.entities[member->entity].talk == thread->row) {
            return true;
        }
    }
    return false;
}

void talk_supersede(World *world, const Thread *thread, uint32_t conversation) {
    for (uint32_t row = world->state.first_thread, next; row; row = next) {
        Thread *old = &world->state.threads[row];
        next = old->next;
        if (old->suspended && talk_is_superseded(world, old, thread, conversation)) {
            talk_drop(world, old);
        }
    }
}
