// `goto`, `call` and `return`: a jump claims its speakers, leaves, and then enters.
#include "runtime/machine.h"

static uint32_t jump_conversation(const World *world, uint32_t target) {
    const PackNode *node = world_node(world, target);
    return node->op == PACK_NODE ? node->parent : target;
}

// In a `resumed` block, a jump gives up the line that was cut and acts on the block's conversation.
static Frame *jump_abandon_resumed(World *world, Thread *thread) {
    const Frame *block = thread_frame(world, thread);
    uint32_t depth = block->depth;
    EACH_FRAME(world, thread, frame) {
        if (block->resumed && !frame->resumed && frame->routine == block->routine) {
            depth = frame->depth;
            break;
        }
    }
    thread_unwind(world, thread, depth, WILCO_NORMAL);
    return thread_frame(world, thread);
}

// Points the frame at a conversation or node, counts the visit and enters if need be.
static void jump_arrive(World *world, Thread *thread, Frame *frame, uint32_t target) {
    uint32_t conversation = frame->routine;
    if (target == conversation || (!frame->entered && !frame->inner)) {
        mark_visit(world, conversation);
    }
    if (target == conversation) {
        int64_t start = *mark_find(world, conversation, MARK_START, 0);
        target = start ? (uint32_t)start : conversation;
    }
    if (target != conversation) {
        mark_visit(world, target);
    }
    frame_go(frame, tree_enter(world->pack, target));
    frame_enter(world, thread, frame);
}

static void jump_change_routine(World *world, Thread *thread, Frame *frame, uint32_t routine) {
    frame_leave(world, thread, frame, false);
    frame->routine = routine;
    frame->inner = frame->resumed = false;
}

static bool jump_claim(World *world, Thread *thread, uint32_t routine) {
    const Frame *frame = thread_frame(world, thread);
    uint32_t cast = world_node(world, routine)->b;
    if (frame->routine == routine && !world->pack->casts[cast].bystanders) {
        return true;
    }
    Scope scope = frame_scope(world, thread, frame);
    return talk_claim_cast(world, thread, &scope, cast);
}

// A frame for a conversation or rule above the current one, whose speakers have been claimed.
static Frame *jump_push(World *world, Thread *thread, uint32_t routine) {
    bool inner = thread_frame(world, thread)->routine == routine;
    Frame *frame = frame_add(world, thread, routine);
    frame->inner = inner;
    thread->talk_depth = thread->talk_depth ? thread->talk_depth : frame->depth;
    return frame;
}

// The frame that a `goto` to a routine lands in, or NULL if the jump cannot be made now. A story
// cannot become a conversation, so it calls one and then ends.
static Frame *jump_land(World *world, Thread *thread, uint32_t routine) {
    bool from_story = !thread->talk_depth;
    if ((from_story && !frame_make_room(world, thread)) || !jump_claim(world, thread, routine)) {
        return NULL;
    }
    Frame *frame = thread_frame(world, thread);
    if (from_story) {
        frame_go(frame, 0);
        return jump_push(world, thread, routine);
    }
    if (frame->resumed) {
        frame = jump_abandon_resumed(world, thread);
    }
    if (frame->routine != routine) {
        jump_change_routine(world, thread, frame, routine);
    }
    return frame;
}

void jump_goto(World *world, Thread *thread, uint32_t target) {
    if (world_node(world, target)->op == PACK_STORY) {
        actor_goto(world, thread, target);
        return;
    }
    Frame *frame = jump_land(world, thread, jump_conversation(world, target));
    if (frame) {
        jump_arrive(world, thread, frame, target);
    }
}

void jump_call(World *world, Thread *thread, uint32_t statement) {
    uint32_t target = world_node(world, statement)->a;
    uint32_t conversation = jump_conversation(world, target);
    if (world_node(world, conversation)->op != PACK_CONVERSATION) {
        action_call(world, thread, statement);
    } else if (frame_make_room(world, thread) && jump_claim(world, thread, conversation)) {
        thread_frame(world, thread)->calling = true;
        jump_arrive(world, thread, jump_push(world, thread, conversation), target);
    }
}

void jump_return(World *world, Thread *thread) {
    if (thread_frame(world, thread)->resumed) {
        jump_abandon_resumed(world, thread);
    }
    thread_return(world, thread);
}

void jump_follow_edit(World *world, Thread *thread) {
    Frame *frame = thread_frame(world, thread);
    Frame place = *frame;
    uint32_t routine = world->pack->info[place.at].routine;
    uint32_t op = world_node(world, routine)->op;
    if (op == PACK_CONVERSATION || op == PACK_RULE || op == PACK_WHEN) {
        frame = jump_land(world, thread, routine);
    } else {
        jump_change_routine(world, thread, frame, routine);
        if (frame->depth == 1 && thread->self && (op == PACK_STORY || op == PACK_REACTION)) {
            thread->origin = routine;
        }
    }
    if (!frame) {
        return;
    }
    if (op == PACK_CONVERSATION) {
        mark_visit(world, routine);
    }
    frame->at = place.at;
    frame->again = place.again;
    frame->fired = place.fired;
    frame->remaining = place.remaining;
    frame_enter(world, thread, frame);
}
