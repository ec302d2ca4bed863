// Reactions: which are live, which one answers an event, and when a waiting one may start.
#include "runtime/machine.h"

Pending *reaction_waiting(const World *world, uint32_t actor, uint32_t rule) {
    const State *state = &world->state;
    for (uint32_t row = state->entities[actor].waiting; row;
         row = state->pendings[row].next_of_actor) {
        if (state->pendings[row].rule == rule) {
            return &state->pendings[row];
        }
    }
    return NULL;
}

// The innermost frame of a story, task or reaction that the actor is running or has suspended.
static const Frame *reaction_find_frame(const World *world, uint32_t actor, uint32_t routine) {
    const State *state = &world->state;
    for (uint32_t row = state->entities[actor].doing; row; row = state->threads[row].below) {
        EACH_FRAME(world, &state->threads[row], frame) {
            if (frame->routine == routine) {
                return frame;
            }
        }
    }
    return NULL;
}

bool reaction_is_live(World *world, Occasion *occasion, uint32_t reaction) {
    uint32_t actor = occasion->scope.self;
    uint32_t host = world_node(world, reaction)->parent;
    occasion->scope.local_count = occasion->argument_count;
    if (world_node(world, host)->op == PACK_GOAL) {
        return actor_has_goal(world, actor, host) && actor_goal_holds(world, actor, host);
    }
    const Frame *frame = reaction_find_frame(world, actor, host);
    for (uint32_t at = 0; frame && at < frame->local_count; at++) {
        occasion_add_local(occasion, frame_locals(world, frame)[at]);
    }
    return frame != NULL;
}

bool reactions_arm(World *world, uint32_t actor, uint32_t host) {
    bool any = false;
    EACH_PART(world->pack, host, part) {
        int64_t *was_true = mark_find(world, part, MARK_TRUE, actor);
        if (was_true) {
            *was_true = 0;
            any = true;
        }
    }
    return any;
}

// ---- Events ----

bool reactions_story_hears(World *world, Occasion *occasion, uint32_t rule) {
    const PackRule *row = &world->pack->rules[rule];
    const PackNode *node = world_node(world, row->node);
    occasion->scope.local_count = occasion->argument_count;
    occasion->scope.place = row->node;
    return node->op == PACK_STORY && actor_has_goal(world, occasion->scope.self, node->parent) &&
           !mark_get(world, &occasion->scope, row->node, MARK_FINISHED) &&
           match_addressed(world, &occasion->scope, row);
}

// A story keeps the latest event that it waits for.
static void reactions_set_off_story(World *world, Occasion *occasion, uint32_t rule) {
    uint32_t actor = occasion->scope.self;
    Pending *earlier = reaction_waiting(world, actor, rule);
    if (earlier) {
        pending_destroy(world, earlier);
    }
    pending_create(world, PENDING_ACTOR, occasion, rule);
    job_wake(world, world->state.entities[actor].job);
}

uint32_t reactions_match(World *world, Occasion *occasion) {
    const wilco_pack *pack = world->pack;
    RowList listeners = pack_list(pack, pack->events[occasion->event].listeners);
    uint32_t *best = world->state.scratch_rules;
    uint32_t count = 0;
    for (uint32_t at = 0; at < listeners.count; at++) {
        uint32_t rule = listeners.items[at];
        const PackRule *row = &pack->rules[rule];
        double lead = count ? pack_score(row) - pack_score(&pack->rules[best[0]]) : 1;
        if (lead >= 0 && pack->nodes[row->node].op == PACK_REACTION &&
            reaction_is_live(world, occasion, row->node) &&
            match_tests_hold(world, occasion, rule) &&
            !match_spent(world, &occasion->scope, rule)) {
            count = lead > 0 ? 0 : count;
            best[count++] = rule;
        }
    }
    return match_break_tie(world, occasion, best, count);
}

void reactions_hear(World *world, const Occasion *occasion) {
    const wilco_pack *pack = world->pack;
    RowList listeners = pack_list(pack, pack->events[occasion->event].listeners);
    Occasion own = *occasion;
    own.scope.locals = own.locals;
    EACH_ENTITY(world, actor) {
        if (!world->state.entities[actor].job) {
            continue;
        }
        own.scope.self = actor;
        for (uint32_t at = 0; at < listeners.count; at++) {
            if (reactions_story_hears(world, &own, listeners.items[at])) {
                reactions_set_off_story(world, &own, listeners.items[at]);
            }
        }
        uint32_t winner = reactions_match(world, &own);
        if (winner && !reaction_waiting(world, actor, winner)) {
            own.scope.place = pack->rules[winner].node;
            pending_create(world, PENDING_ACTOR, &own, winner);
            job_wake(world, world->state.entities[actor].job);
        }
    }
}

// ---- Conditions ----

// A `when` reaction waits from when its test turns true for as long as that holds.
static void reactions_test_whens(World *world, uint32_t actor, uint32_t host) {
    const wilco_pack *pack = world->pack;
    EACH_PART(pack, host, part) {
        int64_t *was_true = mark_find(world, part, MARK_TRUE, actor);
        if (!was_true || pack->nodes[part].op != PACK_REACTION) {
            continue;
        }
        uint32_t rule = pack->nodes[part].a;
        Occasion occasion;
        occasion_begin(world, &occasion, 0, actor, 0);
        occasion.scope.self = actor;
        bool holds =
            reaction_is_live(world, &occasion, part) && match_tests_hold(world, &occasion, rule);
        Pending *waiting = reaction_waiting(world, actor, rule);
        if (!holds && waiting) {
            pending_destroy(world, waiting);
        } else if (holds && !*was_true && !waiting && !match_spent(world, &occasion.scope, rule)) {
            pending_create(world, PENDING_ACTOR, &occasion, rule);
        }
        *was_true = holds;
    }
}

static bool reaction_may_start(const World *world, uint32_t actor, const Pending *waiting) {
    const State *state = &world->state;
    const PackRule *rule = &world->pack->rules[waiting->rule];
    const Thread *top = &state->threads[state->entities[actor].doing];
    if (reaction_find_frame(world, actor, rule->node) ||
        talk_is_inside(world, top, FLAG_CRITICAL)) {
        return false;
    }
    return world_node(world, top->origin)->op != PACK_REACTION ||
           top->priority < (int32_t)rule->priority ||
           (top->priority == (int32_t)rule->priority && !waiting->outranked);
}

// By priority, then as rules compete. Among equals the older, which comes first, stays ahead.
static bool reaction_outranks(const World *world, const Pending *a, const Pending *b) {
    const PackRule *first = &world->pack->rules[a->rule];
    const PackRule *second = &world->pack->rules[b->rule];
    if (first->priority != second->priority) {
        return (int32_t)first->priority > (int32_t)second->priority;
    }
    return !a->event && !b->event && pack_score(first) > pack_score(second);
}

Pending *reactions_review(World *world, uint32_t actor, bool available) {
    State *state = &world->state;
    RowList goals = world->pack->goals;
    for (uint32_t at = 0; at < goals.count; at++) {
        if (actor_has_goal(world, actor, goals.items[at])) {
            reactions_test_whens(world, actor, goals.items[at]);
        }
    }
    for (uint32_t row = state->entities[actor].doing; row; row = state->threads[row].below) {
        EACH_FRAME(world, &state->threads[row], frame) {
            reactions_test_whens(world, actor, frame->routine);
        }
    }
    Pending *best = NULL;
    for (uint32_t row = state->entities[actor].waiting, next; row; row = next) {
        Pending *waiting = &state->pendings[row];
        uint32_t node = world->pack->rules[waiting->rule].node;
        Occasion occasion;
        next = waiting->next_of_actor;
        if (world_node(world, node)->op != PACK_REACTION) {
            continue;
        }
        pending_occasion(world, waiting, &occasion);
        if (!reaction_is_live(world, &occasion, node)) {
            pending_destroy(world, waiting);
        } else if (available && reaction_may_start(world, actor, waiting)) {
            Pending *loser = !best || reaction_outranks(world, waiting, best) ? best : waiting;
            best = loser == best ? waiting : best;
            if (loser) {
                loser->outranked = true;
            }
        }
    }
    return best;
}
