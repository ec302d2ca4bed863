// Writes a talk, story or reaction into a save. A frame names its statement and those that follow
// it, so that a load can go on from the first of them that an edit has left.
#include "runtime/save.h"

// A menu has no id of its own: it is known by its choices.
static void save_statement_keys(const wilco_pack *pack, uint32_t node, Writer *writer) {
    if (pack->nodes[node].op == PACK_MENU) {
        EACH_CHILD(pack, node, choice) {
            writer_u64(writer, tree_key(pack, choice));
        }
    } else if (tree_key(pack, node)) {
        writer_u64(writer, tree_key(pack, node));
    }
}

static void save_followers(const wilco_pack *pack, uint32_t at, Writer *writer) {
    uint32_t next = pack->nodes[at].op == PACK_CHOICE ? tree_enter(pack, at) : tree_after(pack, at);
    for (uint32_t block = 0, count = 0; next;) {
        count = pack->nodes[next].parent == block ? count + 1 : 1;
        block = pack->nodes[next].parent;
        save_statement_keys(pack, next, writer);
        next = count < SAVE_MAX_FOLLOWERS ? tree_after(pack, next) : tree_after_block(pack, block);
    }
    writer_u64(writer, 0);
}

static void save_place(const wilco_pack *pack, const Frame *frame, Writer *writer) {
    const PackNode *node = &pack->nodes[frame->at];
    bool by_choice = node->op == PACK_MENU && node->end > frame->at + 1;
    writer_varint(writer, node->op);
    writer_string(writer, pack_string(pack, pack->nodes[frame->at + by_choice].id));
    save_statement_keys(pack, frame->at, writer);
    writer_u64(writer, 0);
    save_followers(pack, frame->at, writer);
    uint64_t fired = node->op == PACK_LINE ? frame->fired : 0;
    EACH_PART(pack, frame->at, cue) {
        if (fired & 1) {
            save_statement_keys(pack, cue, writer);
        }
        fired >>= 1;
    }
    writer_u64(writer, 0);
}

static void save_holds(const World *world, const Frame *frame, Writer *writer) {
    const wilco_pack *pack = world->pack;
    for (uint32_t row = frame->holds; row; row = world->state.holds[row].next) {
        const Hold *hold = &world->state.holds[row];
        uint32_t entity;
        uint32_t name = fact_of_slot(world, hold->slot, &entity)->name;
        writer_varint(writer, hold->order);
        writer_u64(writer, tree_key(pack, hold->node));
        writer_string(writer, entity_name(world, entity));
        value_write(world, pack->names[name].type, hold->value, writer);
    }
    writer_varint(writer, 0);
}

static void save_frame(const World *world, const Frame *frame, Writer *writer) {
    writer_varint(writer, frame_op(world, frame));
    writer_u64(writer, tree_key(world->pack, frame->routine));
    writer_varint(writer, (frame->entered ? SAVED_ENTERED : 0) | (frame->inner ? SAVED_INNER : 0) |
                              (frame->resumed ? SAVED_RESUMED : 0) |
                              (frame->calling ? SAVED_CALLING : 0) |
                              (frame->again ? SAVED_AGAIN : 0) | (frame->noted ? SAVED_NOTED : 0));
    writer_varint(writer, (uint64_t)(frame->remaining + 1));
    save_locals(world, frame_locals(world, frame), frame->local_count, writer);
    save_holds(world, frame, writer);
    save_place(world->pack, frame, writer);
}

static void save_talk(const World *world, const Thread *thread, Writer *writer) {
    writer_varint(writer, (thread->talking ? SAVED_TALKING : 0) |
                              (thread->announced ? SAVED_ANNOUNCED : 0) |
                              (thread->suspended ? SAVED_SUSPENDED : 0) |
                              (thread->parked ? SAVED_PARKED : 0) |
                              (thread->committed ? SAVED_COMMITTED : 0));
    writer_varint(writer, thread->talk_depth);
    writer_varint(writer, thread->suspended_order);
    save_timer(world, thread->resume_timer, writer);
    writer_string(writer, entity_name(world, thread->chooser));
    EACH_MEMBER(world, thread, member) {
        writer_string(writer, entity_name(world, member->entity));
        writer_varint(writer, member->bystander);
    }
    writer_string(writer, "");
}

static void save_wait(const World *world, const Thread *thread, Writer *writer) {
    const wilco_pack *pack = world->pack;
    writer_varint(writer, thread->wait);
    writer_varint(writer, thread->shown);
    writer_string(writer, entity_name(world, thread->speaker));
    save_timer(world, thread->wait == WAIT_DELAY ? thread->line_timer : thread->timer, writer);
    save_timer(world, world->state.tickets[thread->job].deadline, writer);
    EACH_OPTION(world, thread, option) {
        writer_varint(writer, option->state + 1);
        writer_u64(writer, tree_key(pack, option->node));
        writer_u64(writer, tree_key(pack, pack->rules[option->rule].node));
    }
    writer_varint(writer, 0);
}

void save_thread(const World *world, const Thread *thread, Writer *writer) {
    const wilco_pack *pack = world->pack;
    writer_varint(writer, thread->order);
    writer_u64(writer, tree_key(pack, thread->origin));
    writer_string(writer, pack_name(pack, pack->events[thread->cause].name));
    writer_string(writer, entity_name(world, thread->sender));
    writer_string(writer, entity_name(world, thread->target));
    writer_string(writer, entity_name(world, thread->self));
    writer_varint(writer, (uint32_t)thread->priority);
    writer_varint(writer, thread->claim);
    save_talk(world, thread, writer);
    Frame *frames[MAX_FRAMES];
    uint32_t count = thread_frames(world, thread, frames);
    writer_varint(writer, count);
    for (uint32_t at = 0; at < count; at++) {
        save_frame(world, frames[at], writer);
    }
    save_wait(world, thread, writer);
}
