// Finds a saved frame's place in today's story: its own statement if that survives, wherever it now
// is; else the first that survives of those which followed it; else its end.
#include "runtime/save.h"

typedef enum RoutineSort { ROUTINE_NONE, ROUTINE_TALK, ROUTINE_STORY, ROUTINE_ACTION } RoutineSort;

static RoutineSort routine_sort(uint32_t op) {
    if (op == PACK_RULE || op == PACK_WHEN || op == PACK_CONVERSATION) {
        return ROUTINE_TALK;
    }
    if (op == PACK_STORY || op == PACK_REACTION || op == PACK_TASK) {
        return ROUTINE_STORY;
    }
    return op == PACK_ACTION ? ROUTINE_ACTION : ROUTINE_NONE;
}

// Whether a frame of that sort could be at this node: not in a hook or cue, for one.
static bool load_can_go_to(const wilco_pack *pack, const Frame *frame, RoutineSort sort,
                           uint32_t node) {
    uint32_t routine = pack->info[node].routine;
    uint32_t op = pack->nodes[node].op;
    if (sort == ROUTINE_ACTION) {
        return routine == frame->routine && (op == PACK_ACTION || op == PACK_NEEDS);
    }
    RoutineSort found = routine_sort(pack->nodes[routine].op);
    if ((found != sort && found != ROUTINE_TALK) ||
        !(tree_is_statement(pack, node) || op == PACK_CHOICE || op == PACK_OFFER)) {
        return false;
    }
    uint32_t block = pack->nodes[node].parent;
    while (tree_is_statement(pack, block) || pack->nodes[block].op == PACK_ELSE ||
           pack->nodes[block].op == PACK_CHOICE) {
        block = pack->nodes[block].parent;
    }
    if (frame->resumed) {
        return pack->nodes[block].op == PACK_RESUMED && routine == frame->routine;
    }
    return block == routine || pack->nodes[block].op == PACK_NODE;
}

// Reads a list of keys, and returns the first node among them that the frame can go to.
static uint32_t load_first_survivor(Loader *loader, const Frame *frame, RoutineSort sort) {
    const wilco_pack *pack = loader->world->pack;
    uint32_t found = 0;
    for (uint64_t key; (key = reader_u64(&loader->reader)) != 0;) {
        uint32_t node = found ? 0 : pack_find_key(pack, key, TABLE_NODES);
        found = node && load_can_go_to(pack, frame, sort, node) ? node : found;
    }
    return found;
}

static uint32_t load_statement_of(const wilco_pack *pack, uint32_t node) {
    uint32_t parent = pack->nodes[node].parent;
    return pack->nodes[parent].op == PACK_MENU ? parent : node;
}

static void load_fired_cues(Loader *loader, Frame *frame) {
    const wilco_pack *pack = loader->world->pack;
    for (uint64_t key; (key = reader_u64(&loader->reader)) != 0;) {
        uint32_t fired = pack_find_key(pack, key, TABLE_NODES);
        uint64_t bit = 1;
        EACH_PART(pack, frame->at, cue) {
            frame->fired |= cue == fired ? bit : 0;
            bit <<= 1;
        }
    }
}

static bool load_place(Loader *loader, Frame *frame, RoutineSort sort) {
    const wilco_pack *pack = loader->world->pack;
    uint32_t op = load_small(loader, UINT32_MAX);
    const char *id = load_string(loader);
    uint32_t own = load_first_survivor(loader, frame, sort);
    uint32_t follower = load_first_survivor(loader, frame, sort);
    frame->at = op == PACK_MENU ? load_statement_of(pack, own) : own;
    bool same = pack->nodes[frame->at].op == op;
    if (sort == ROUTINE_ACTION && !same) {
        frame_go(frame, frame->routine);
    } else if (!same) {
        frame_go(frame, load_statement_of(pack, own ? own : follower));
    }
    if (!own && op != PACK_NONE && sort != ROUTINE_ACTION) {
        load_lose(loader, id, "the statement '%s' was running and no longer exists, so %s", id,
                  follower ? "the next one that does will run" : "what it was in has ended");
    }
    load_fired_cues(loader, frame);
    return same && pack->info[frame->at].routine == frame->routine;
}

// A hold that an edit has changed is left out, and is worked out afresh once the load is done.
static void load_holds(Loader *loader, Frame *frame) {
    World *world = loader->world;
    const wilco_pack *pack = world->pack;
    for (uint64_t order; (order = load_order(loader)) != 0;) {
        uint32_t node = load_node(loader);
        uint32_t entity = load_entity(loader);
        SavedValue saved = load_value(loader);
        const PackNode *hold = &pack->nodes[node];
        if (hold->op != PACK_HOLD || hold->parent != frame->routine || !frame->entered ||
            frame_has_hold(world, frame, node)) {
            continue;
        }
        const PackExpression *place = &pack->expressions[hold->a];
        bool global = place->op == OP_FACT;
        uint32_t name = (global ? pack->facts : pack->fields)[place->a].name;
        double value;
        if (saved.type == SAVED_NOTHING) {
            hold_add(world, frame, node, 0, 0, order);
        } else if (name && (global || entity) &&
                   load_fit(loader, pack->names[name].type, saved, &value)) {
            hold_add(world, frame, node,
                     global ? fact_slot(place->a) : field_slot(world, entity, place->a), value,
                     order);
        }
    }
}

bool load_frame(Loader *loader, Thread *thread) {
    World *world = loader->world;
    uint32_t saved_op = load_small(loader, UINT32_MAX);
    uint32_t routine = load_node(loader);
    uint32_t flags = load_small(loader, UINT32_MAX);
    // A frame whose routine an earlier edit removed is as its thread is.
    RoutineSort sort = routine_sort(saved_op);
    if (sort == ROUTINE_NONE) {
        bool in_talk =
            thread->talk_depth && thread_frame(world, thread)->depth + 1 >= thread->talk_depth;
        sort = in_talk ? ROUTINE_TALK : ROUTINE_STORY;
    }
    uint32_t op = world_node(world, routine)->op;
    Frame *frame = frame_add(world, thread, routine_sort(op) == sort ? routine : 0);
    op = frame_op(world, frame);
    frame->inner = flags & SAVED_INNER;
    frame->entered = (flags & SAVED_ENTERED) && (op == PACK_CONVERSATION || op == PACK_TASK);
    frame->resumed =
        (flags & SAVED_RESUMED) && thread->talk_depth && frame->depth > thread->talk_depth;
    frame->calling = flags & SAVED_CALLING;
    frame->again = flags & SAVED_AGAIN;
    frame->noted = flags & SAVED_NOTED;
    frame->remaining = (wilco_time)load_at_most(loader, (uint64_t)MAX_TIME + 1) - 1;
    Local locals[PACK_MAX_LOCALS];
    uint32_t count = load_locals(loader, locals);
    frame_set_locals(world, frame, locals, count);
    load_holds(loader, frame);
    return load_place(loader, frame, sort);
}
