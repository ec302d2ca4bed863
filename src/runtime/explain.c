// "Why is she doing that?": an entity's whole stack, from her goal to the line she is speaking.
#include "runtime/machine.h"

static void explain_cause(const World *world, uint32_t event, uint32_t sender, uint32_t routine,
                          TextBuffer *text) {
    const wilco_pack *pack = world->pack;
    const PackNode *node = &pack->nodes[routine];
    RowList terms = pack_list(pack, pack->rules[node->a].terms);
    if (event) {
        text_format(text, "set off by %s", pack_name(pack, pack->events[event].name));
        text_format(text, sender ? " from %s" : "%s", entity_name(world, sender));
    } else if (node->flags & FLAG_ASIDE) {
        text_add(text, "set off by a goto");
    } else if (node->op == PACK_STORY) {
        text_add(text, "its turn came");
    } else {
        text_add(text, "set off when");
        for (uint32_t at = 0; at < terms.count; at++) {
            text_format(text, at ? " and %s" : " %s",
                        pack_string(pack, pack->terms[terms.items[at]].text));
        }
    }
}

static void explain_call(const World *world, const Frame *frame, TextBuffer *text) {
    const wilco_pack *pack = world->pack;
    const Frame *caller = &world->state.frames[frame->caller];
    const Local *arguments = frame_locals(world, frame);
    text_format(text, "%s(", tree_name(pack, frame->routine));
    for (uint32_t at = 0; at < frame->local_count; at++) {
        text_add(text, at ? ", " : "");
        value_print(world, pack->locals[arguments[at].name].type, arguments[at].value, text);
    }
    text_add(text, ")");
    if (world_node(world, caller->at)->op == PACK_NEEDS) {
        text_format(text, ", because %s needs '%s'", tree_name(pack, caller->routine),
                    tree_name(pack, caller->at));
    }
}

static void explain_wait(const World *world, const Thread *thread, TextBuffer *text) {
    static const char *const waits[WAIT_KINDS] = {"",
                                                  "about to speak",
                                                  "speaking",
                                                  "waiting for a choice",
                                                  "waiting",
                                                  "waiting until a test holds",
                                                  "waiting for ",
                                                  "waiting for the game's report",
                                                  "waiting for its speakers to be free"};
    const wilco_pack *pack = world->pack;
    const char *doing = thread->suspended && !thread->parked
                            ? "interrupted, and waiting for its participants"
                            : waits[thread->wait];
    text_format(text, *doing && text->length ? "; %s" : "%s", doing);
    if (thread->wait == WAIT_EVENT) {
        uint32_t rule = world_node(world, thread_frame(world, thread)->at)->a;
        text_add(text, pack_name(pack, pack->events[pack->rules[rule].event].name));
    }
    if (thread->timer) {
        wilco_time left = world->state.tickets[thread->timer].rank - world->state.now;
        text_format(text, " (%gs left)", (double)left / 1e6);
    }
}

static int32_t explain_level(uint32_t op) {
    switch (op) {
    case PACK_STORY:
        return WILCO_IN_STORY;
    case PACK_REACTION:
        return WILCO_IN_REACTION;
    case PACK_TASK:
        return WILCO_IN_TASK;
    case PACK_ACTION:
        return WILCO_IN_ACTION;
    case PACK_CONVERSATION:
        return WILCO_IN_CONVERSATION;
    default:
        return WILCO_IN_RULE;
    }
}

static void explain_thread(const World *world, const Thread *thread, NoteList *list) {
    Frame *frames[MAX_FRAMES];
    uint32_t count = thread_frames(world, thread, frames);
    TextBuffer text;
    // A rule that has gone to a conversation no longer has a frame of its own.
    if (thread->origin && frames[0]->routine != thread->origin) {
        why_add_note(world, list, explain_level(world_node(world, thread->origin)->op),
                     thread->origin, &text)
            ->suspended = thread->parked || thread->suspended;
        explain_cause(world, thread->cause, thread->sender, thread->origin, &text);
    }
    for (uint32_t at = 0; at < count; at++) {
        const Frame *frame = frames[at];
        uint32_t op = frame_op(world, frame);
        wilco_note *note = why_add_note(world, list, explain_level(op), frame->routine, &text);
        note->suspended = thread->parked || thread->suspended;
        if (frame->at != frame->routine) {
            note->at = pack_string(world->pack, world_node(world, frame->at)->id);
            note->at_file_line = world_node(world, frame->at)->line;
        }
        if (op == PACK_TASK || op == PACK_ACTION) {
            explain_call(world, frame, &text);
        } else if (at == 0 && frame->routine == thread->origin && thread->origin) {
            explain_cause(world, thread->cause, thread->sender, thread->origin, &text);
        }
        if (at + 1 == count) {
            explain_wait(world, thread, &text);
        }
    }
}

static void explain_actor(const World *world, uint32_t actor, NoteList *list) {
    const State *state = &world->state;
    TextBuffer text;
    uint32_t last_goal = 0;
    EACH_THREAD(world, thread) {
        if (thread->self != actor) {
            continue;
        }
        uint32_t goal = world_node(world, thread->origin)->parent;
        if (world_node(world, goal)->op == PACK_GOAL && goal != last_goal) {
            why_add_note(world, list, WILCO_IN_GOAL, last_goal = goal, &text);
        }
        explain_thread(world, thread, list);
    }
    for (uint32_t row = state->entities[actor].waiting; row;
         row = state->pendings[row].next_of_actor) {
        const Pending *waiting = &state->pendings[row];
        uint32_t routine = world->pack->rules[waiting->rule].node;
        why_add_note(world, list, WILCO_WAITING, routine, &text);
        explain_cause(world, waiting->event, waiting->sender, routine, &text);
    }
}

wilco_result wilco_explain(const wilco_world *world, wilco_entity entity, wilco_note *notes,
                           uint32_t capacity, uint32_t *count) {
    uint32_t row;
    if (!world || !count || (capacity && !notes)) {
        return WILCO_INVALID;
    }
    *count = 0;
    if (!entity_from_handle(world, entity, &row) || !row) {
        return WILCO_STALE;
    }
    NoteList list;
    list.notes = notes;
    list.capacity = capacity;
    list.count = 0;
    explain_actor(world, row, &list);
    EACH_THREAD(world, thread) {
        // The narrator is nobody's member, but speaks all the same.
        if (thread->self != row && (party_member(world, thread, row) || thread->speaker == row)) {
            explain_thread(world, thread, &list);
        }
    }
    *count = list.count;
    return WILCO_OK;
}
