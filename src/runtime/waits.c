// `wait`, `wait until` and `wait for`, with their timeouts.
#include "runtime/machine.h"

static void wait_end(World *world, Thread *thread, uint32_t next) {
    probe_note(world, PROBE_WAIT_ENDED, thread_frame(world, thread)->at, 0);
    timer_stop(world, &thread->timer);
    frame_go(thread_frame(world, thread), next);
    thread_ready(world, thread);
}

void wait_begin(World *world, Thread *thread) {
    Frame *frame = thread_frame(world, thread);
    const PackNode *node = world_node(world, frame->at);
    Scope scope = frame_scope(world, thread, frame);
    if (frame->noted || (node->op == PACK_WAIT_UNTIL && evaluate_test(world, &scope, node->test))) {
        frame_go(frame, tree_after(world->pack, frame->at));
        return;
    }
    if (node->c || node->op == PACK_WAIT) {
        bool paused = frame->again && frame->remaining >= 0;
        if (!paused) {
            dice_shake(world, frame->at);
        }
        timer_start(world, &thread->timer, TIMER_WAIT, thread->row,
                    paused ? frame->remaining : evaluate_duration(world, &scope, node->c));
    }
    frame->again = true;
    if (node->op != PACK_WAIT_UNTIL) {
        thread_block(world, thread, node->op == PACK_WAIT ? WAIT_TIME : WAIT_EVENT);
        return;
    }
    thread_block(world, thread, WAIT_UNTIL);
    wait_test(world, thread);
}

void wait_test(World *world, Thread *thread) {
    const Frame *frame = thread_frame(world, thread);
    Scope scope = frame_scope(world, thread, frame);
    job_rank(world, thread->job, PHASE_WAKE, 0, thread->order);
    if (world->overrun) {
        watch_only(world, thread->job, SLOT_INPUT);
        return;
    }
    watch_begin(world, thread->job);
    bool holds = evaluate_test(world, &scope, world_node(world, frame->at)->test);
    watch_end(world);
    if (holds) {
        wait_end(world, thread, tree_after(world->pack, frame->at));
    }
}

void wait_time_out(World *world, Thread *thread) {
    wait_end(world, thread, tree_else(world->pack, thread_frame(world, thread)->at));
}

bool wait_is_for(World *world, const Thread *thread, const Occasion *occasion) {
    const Frame *frame = thread_frame(world, thread);
    const PackNode *node = world_node(world, frame->at);
    if (node->op != PACK_WAIT_FOR ||
        !(thread->wait == WAIT_EVENT || (thread->self && frame->again))) {
        return false;
    }
    const PackRule *wanted = &world->pack->rules[node->a];
    Scope scope = frame_scope(world, thread, frame);
    uint32_t sender = occasion->scope.sender;
    uint32_t target = occasion->scope.target;
    return wanted->event == occasion->event &&
           match_fits(world, &scope, sender, wanted->from, wanted->from_kind) &&
           match_fits(world, &scope, target, wanted->to, wanted->to_kind);
}

void waits_hear(World *world, const Occasion *occasion) {
    EACH_THREAD(world, thread) {
        if (!wait_is_for(world, thread, occasion)) {
            continue;
        }
        Frame *frame = thread_frame(world, thread);
        if (thread->wait == WAIT_EVENT) {
            wait_end(world, thread, tree_after(world->pack, frame->at));
        } else {
            frame->noted = true;
        }
    }
}
