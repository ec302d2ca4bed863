// Actors: which story each takes up, and when it is suspended and resumed.
#include "runtime/machine.h"

bool actor_has_goal(const World *world, uint32_t entity, uint32_t goal) {
    const PackNode *node = world_node(world, goal);
    return node->a ? node->a == entity : entity_is(world, entity, node->b);
}

bool actor_goal_holds(World *world, uint32_t actor, uint32_t goal) {
    Scope scope = scope_empty(goal);
    scope.self = scope.sender = actor;
    return evaluate_test(world, &scope, world_node(world, goal)->test);
}

void actor_enrol(World *world, uint32_t entity) {
    Entity *actor = &world->state.entities[entity];
    RowList goals = world->pack->goals;
    for (uint32_t at = 0; at < goals.count && !actor->job; at++) {
        if (actor_has_goal(world, entity, goals.items[at])) {
            actor->job = job_create(world, JOB_ACTOR, entity);
        }
    }
    if (actor->job) {
        job_rank(world, actor->job, PHASE_ACTOR, 0, actor->arrived);
        job_wake(world, actor->job);
    }
}

static Thread *actor_top(const World *world, uint32_t actor) {
    uint32_t row = world->state.entities[actor].doing;
    return row ? &world->state.threads[row] : NULL;
}

// Present, and in no conversation but one that its own story called.
static bool actor_is_available(const World *world, uint32_t actor) {
    const Thread *talk = &world->state.threads[world->state.entities[actor].talk];
    return entity_has(world, actor, WILCO_IS_PRESENT) &&
           (talk->self == actor || !talk_is_inside(world, talk, 0));
}

// ---- Suspending ----

static void actor_park(World *world, Thread *thread) {
    if (thread->talking) {
        talk_interrupt(world, thread);
    }
    thread_stop(world, thread, WILCO_CUT);
    thread->parked = true;
    // The outermost of the actions under way will be planned again from its start.
    Frame *outermost = NULL;
    EACH_FRAME(world, thread, frame) {
        if (frame_op(world, frame) != PACK_ACTION) {
            break;
        }
        outermost = frame;
    }
    if (outermost) {
        thread_unwind(world, thread, outermost->depth, WILCO_CUT);
        frame_go(outermost, outermost->routine);
    }
    EACH_FRAME(world, thread, frame) {
        frame_leave(world, thread, frame, false);
    }
}

static void actor_unpark(World *world, Thread *thread) {
    Frame *frames[MAX_FRAMES];
    uint32_t count = thread_frames(world, thread, frames);
    thread->parked = false;
    for (uint32_t at = 0; at < count && at + 1 != thread->talk_depth; at++) {
        frame_enter(world, thread, frames[at]);
    }
    if (thread->suspended) {
        talk_await_members(world, thread);
    }
}

// ---- Starting and ending ----

static void actor_start(World *world, Occasion *occasion, uint32_t routine) {
    Entity *actor = &world->state.entities[occasion->scope.self];
    Thread *top = actor_top(world, occasion->scope.self);
    Thread *thread = thread_create(world, occasion, routine);
    if (!thread) {
        watch_only(world, actor->job, SLOT_INPUT);
        return;
    }
    if (top && !top->parked) {
        actor_park(world, top);
    }
    thread->below = actor->doing;
    actor->doing = thread->row;
    match_spend(world, &occasion->scope, world_node(world, routine)->a);
    dice_shake(world, routine);
    reactions_arm(world, thread->self, routine);
    job_wake(world, actor->job);
}

// A story that no event set off is its own sender, so that what it raises comes from its actor.
static void story_occasion(World *world, uint32_t actor, uint32_t story, Occasion *occasion) {
    uint32_t rule = world_node(world, story)->a;
    const Pending *trigger = reaction_waiting(world, actor, rule);
    if (trigger) {
        pending_occasion(world, trigger, occasion);
    } else {
        occasion_begin(world, occasion, world->pack->rules[rule].event, actor, 0);
        occasion->event = 0;
    }
    occasion->scope.self = actor;
    occasion->scope.place = story;
}

static void story_start(World *world, uint32_t actor, uint32_t story) {
    Occasion occasion;
    story_occasion(world, actor, story, &occasion);
    Pending *trigger = reaction_waiting(world, actor, world_node(world, story)->a);
    if (trigger) {
        pending_destroy(world, trigger);
    }
    actor_start(world, &occasion, story);
}

static bool story_is_ready(World *world, uint32_t actor, uint32_t story) {
    const PackNode *node = world_node(world, story);
    if (node->op != PACK_STORY || (node->flags & FLAG_ASIDE) ||
        *mark_find(world, story, MARK_FINISHED, actor)) {
        return false;
    }
    const PackRule *rule = &world->pack->rules[node->a];
    Occasion occasion;
    story_occasion(world, actor, story, &occasion);
    return occasion.event == rule->event &&
           !evaluate_failing_term(world, &occasion.scope, rule->terms);
}

static uint32_t actor_next_story(World *world, uint32_t actor) {
    RowList goals = world->pack->goals;
    for (uint32_t at = 0; at < goals.count; at++) {
        uint32_t goal = goals.items[at];
        if (actor_has_goal(world, actor, goal) && actor_goal_holds(world, actor, goal)) {
            EACH_CHILD(world->pack, goal, story) {
                if (story_is_ready(world, actor, story)) {
                    return story;
                }
            }
        }
    }
    return 0;
}

static void reaction_start(World *world, Pending *waiting) {
    uint32_t reaction = world->pack->rules[waiting->rule].node;
    Occasion occasion;
    pending_occasion(world, waiting, &occasion);
    pending_destroy(world, waiting);
    reaction_is_live(world, &occasion, reaction);
    occasion.scope.place = reaction;
    actor_start(world, &occasion, reaction);
}

void actor_thread_ended(World *world, const Thread *thread, int32_t reason) {
    Entity *actor = &world->state.entities[thread->self];
    const PackNode *origin = world_node(world, thread->origin);
    uint32_t *link = &actor->doing;
    while (*link != thread->row) {
        link = &world->state.threads[*link].below;
    }
    *link = thread->below;
    if (origin->op == PACK_STORY && !(origin->flags & FLAG_REPEAT)) {
        *mark_find(world, thread->origin, MARK_FINISHED, thread->self) = 1;
    }
    if (reason == WILCO_NORMAL && (origin->flags & FLAG_THEN_SKIP) && thread->below) {
        thread_end(world, &world->state.threads[thread->below], WILCO_CUT);
    }
    job_wake(world, actor->job);
}

static void actor_abandon(World *world, uint32_t actor) {
    for (Thread *top; (top = actor_top(world, actor)) != NULL;) {
        thread_end(world, top, WILCO_CUT);
    }
}

void actor_dismiss(World *world, uint32_t actor) {
    State *state = &world->state;
    actor_abandon(world, actor);
    while (state->entities[actor].waiting) {
        pending_destroy(world, &state->pendings[state->entities[actor].waiting]);
    }
}

void actor_goto(World *world, Thread *thread, uint32_t story) {
    uint32_t actor = thread->self;
    if (!actor) {
        thread_end(world, thread, WILCO_NORMAL);
        return;
    }
    actor_abandon(world, actor);
    story_start(world, actor, story);
}

// ---- Advancing ----

// What an actor has decided to do next. At most one is set.
typedef struct Decision {
    bool park, unpark, run, done;
    Pending *reaction;
    uint32_t story;
    Frame *action;
} Decision;

static Decision actor_decide(World *world, uint32_t actor, const Thread *top) {
    Decision decision = {false, false, false, false, NULL, 0, NULL};
    bool available = actor_is_available(world, actor);
    watch_add(world, presence_slot(world, actor));
    decision.reaction = reactions_review(world, actor, available);
    if (!available) {
        decision.park = top && !top->parked;
    } else if (decision.reaction) {
        return decision;
    } else if (!top && world->halted) {
        watch_add(world, SLOT_INPUT);
    } else if (!top) {
        decision.story = actor_next_story(world, actor);
    } else if (top->parked) {
        decision.unpark = true;
    } else {
        decision.action = action_review(world, top, &decision.done);
        decision.run = !decision.action && top->wait == WAIT_NONE && !top->suspended;
    }
    return decision;
}

// Does one thing, and is woken again to see what follows from it.
void actor_advance(World *world, uint32_t actor) {
    uint32_t job = world->state.entities[actor].job;
    Thread *top = actor_top(world, actor);
    watch_begin(world, job);
    Decision decision = actor_decide(world, actor, top);
    watch_end(world);
    if (decision.run) {
        world->running = top->row;
        return;
    }
    if (!decision.park && !decision.unpark && !decision.reaction && !decision.story &&
        !decision.action) {
        return;
    }
    uint32_t place = decision.reaction ? decision.reaction->place : decision.story;
    if (!scheduler_count_step(world, place || !top ? place : top->origin)) {
        watch_only(world, job, SLOT_INPUT);
    } else if (decision.reaction) {
        reaction_start(world, decision.reaction);
    } else if (decision.story) {
        story_start(world, actor, decision.story);
    } else if (decision.action) {
        action_revise(world, top, decision.action, decision.done);
    } else if (top) {
        (decision.park ? actor_park : actor_unpark)(world, top);
        job_wake(world, job);
    }
}
