// Events that wait their turn or their time, and rules that wait in the queue.
#include "runtime/machine.h"

Pending *pending_create(World *world, PendingKind kind, const Occasion *occasion, uint32_t rule) {
    State *state = &world->state;
    uint32_t row = POOL_TAKE(state, pendings);
    if (!row) {
        report_problem(world, WILCO_PROBLEM_FULL, occasion->scope.place,
                       "too many events are waiting, so this one was dropped; reserve more events");
        return NULL;
    }
    Pending *pending = &state->pendings[row];
    pending->kind = kind;
    pending->event = occasion->event;
    pending->rule = rule;
    pending->place = occasion->scope.place;
    pending->sender = occasion->scope.sender;
    pending->target = occasion->scope.target;
    pending->rolls = occasion->scope.rolls;
    pending->order = world_stamp(world);
    pending->job = job_create(world, JOB_PENDING, row);
    pending->local_count = occasion->argument_count;
    memcpy(pending_locals(world, pending), occasion->locals, pending->local_count * sizeof(Local));
    pending->previous = state->last_pending;
    *(state->last_pending ? &state->pendings[state->last_pending].next : &state->first_pending) =
        row;
    state->last_pending = row;
    if (kind == PENDING_ACTOR) {
        pending->self = occasion->scope.self;
        uint32_t *last = &state->entities[pending->self].waiting;
        while (*last) {
            last = &state->pendings[*last].next_of_actor;
        }
        *last = row;
    }
    return pending;
}

void pending_destroy(World *world, Pending *pending) {
    State *state = &world->state;
    uint32_t row = (uint32_t)(pending - state->pendings);
    if (pending->kind == PENDING_ACTOR) {
        uint32_t *link = &state->entities[pending->self].waiting;
        while (*link != row) {
            link = &state->pendings[*link].next_of_actor;
        }
        *link = pending->next_of_actor;
    }
    *(pending->previous ? &state->pendings[pending->previous].next : &state->first_pending) =
        pending->next;
    *(pending->next ? &state->pendings[pending->next].previous : &state->last_pending) =
        pending->previous;
    timer_stop(world, &pending->timer);
    job_destroy(world, pending->job);
    POOL_GIVE(state, pendings, row);
}

void pending_occasion(World *world, const Pending *pending, Occasion *occasion) {
    occasion_begin(world, occasion, pending->event, pending->sender, pending->target);
    memcpy(occasion->locals, pending_locals(world, pending), pending->local_count * sizeof(Local));
    occasion->scope.self = pending->self;
    if (pending->rule) {
        // A rule that won on a roll is not made to win it twice.
        occasion->scope.rolls = pending->rolls;
    }
}

void pending_schedule(World *world, Pending *pending) {
    bool queued = pending->kind == PENDING_QUEUED;
    job_rank(world, pending->job, queued ? PHASE_QUEUE : PHASE_EVENT,
             (int32_t)world->pack->rules[pending->rule].priority, pending->order);
    job_wake(world, pending->job);
}

static bool pending_may_come_from(const World *world, const Pending *pending, uint32_t entity) {
    return entity != PACK_NARRATOR && entity != pending->target &&
           entity_has(world, entity, WILCO_IS_SPEAKER | WILCO_IS_PRESENT);
}

// The next to arrive after `last` among those that it may come from.
static uint32_t pending_next_sender(const World *world, const Pending *pending, uint32_t last) {
    const Entity *entities = world->state.entities;
    uint32_t next = 0;
    EACH_ENTITY(world, entity) {
        if (entities[entity].arrived > entities[last].arrived &&
            (!next || entities[entity].arrived < entities[next].arrived) &&
            pending_may_come_from(world, pending, entity)) {
            next = entity;
        }
    }
    return next;
}

void pending_release(World *world, Pending *pending) {
    timer_stop(world, &pending->timer);
    if (!(pending->flags & FLAG_EVERYONE)) {
        pending->kind = PENDING_WAITING;
        pending->order = world_stamp(world);
        pending_schedule(world, pending);
        return;
    }
    Occasion occasion;
    pending_occasion(world, pending, &occasion);
    occasion.scope.place = pending->place;
    for (uint32_t sender = 0; (sender = pending_next_sender(world, pending, sender)) != 0;) {
        occasion.scope.sender = sender;
        Pending *each = pending_create(world, PENDING_WAITING, &occasion, 0);
        if (each) {
            pending_schedule(world, each);
        }
    }
    pending_destroy(world, pending);
}

// Whoever has the best answer. If nobody has one, the longest silent, for reactions and waits.
static uint32_t pending_best_sender(World *world, const Pending *pending, Occasion *occasion) {
    const PackRule *rules = world->pack->rules;
    uint32_t best = 0;
    uint32_t best_rule = 0;
    EACH_ENTITY(world, entity) {
        if (!pending_may_come_from(world, pending, entity)) {
            continue;
        }
        occasion->scope.sender = entity;
        uint32_t rule = match_event(world, occasion);
        double lead = rule && best_rule ? pack_score(&rules[rule]) - pack_score(&rules[best_rule])
                                        : (rule != 0) - (best_rule != 0);
        if (!best || lead > 0 || (lead == 0 && entity_quieter(world, entity, best))) {
            best = entity;
            best_rule = rule;
        }
    }
    return best;
}

static void pending_take_event(World *world, Pending *pending) {
    Occasion occasion;
    pending_occasion(world, pending, &occasion);
    bool taken = scheduler_count_step(world, pending->place);
    if (taken && (pending->flags & FLAG_ANYONE)) {
        occasion.scope.sender = pending_best_sender(world, pending, &occasion);
        taken = occasion.scope.sender != 0;
    }
    pending_destroy(world, pending);
    if (taken) {
        event_take(world, &occasion);
    }
}

static void pending_try_rule(World *world, Pending *pending) {
    uint32_t rule = pending->rule;
    uint32_t node = world->pack->rules[rule].node;
    Occasion occasion;
    Party party;
    pending_occasion(world, pending, &occasion);
    watch_begin(world, pending->job);
    watch_add(world, world->overrun ? SLOT_INPUT : SLOT_CAST);
    bool waits = world->overrun || match_cast_roles(world, &occasion, rule);
    bool fit = waits || party_gather(world, &occasion.scope, world_node(world, node)->b, &party);
    waits =
        waits || (!fit && !party.unfit) || (fit && party_blocker(world, &party, 0, 0, CLAIM_FREE));
    watch_end(world);
    if (waits) {
        return;
    }
    pending_destroy(world, pending);
    if (fit && match_judge(world, &occasion, rule) == 0 && scheduler_count_step(world, node)) {
        talk_start(world, &occasion, rule);
    }
}

void pending_run(World *world, Pending *pending) {
    if (pending->kind == PENDING_QUEUED) {
        pending_try_rule(world, pending);
    } else {
        pending_take_event(world, pending);
    }
}
