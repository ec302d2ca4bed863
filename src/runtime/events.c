// Takes up events and `when` rules: who answers, in what order, and who else hears.
#include "runtime/machine.h"

// Starts a rule that has won, or queues it until its participants are free.
static void event_answer(World *world, Occasion *occasion, uint32_t rule) {
    const PackRule *row = &world->pack->rules[rule];
    const PackNode *node = world_node(world, row->node);
    Party party;
    if (!(node->flags & FLAG_QUEUE) || (party_gather(world, &occasion->scope, node->b, &party) &&
                                        !party_blocker(world, &party, 0, 0, CLAIM_FREE))) {
        talk_start(world, occasion, rule);
        return;
    }
    EACH_PENDING(world, queued) {
        if (queued->kind == PENDING_QUEUED && queued->rule == rule &&
            queued->sender == occasion->scope.sender && queued->target == occasion->scope.target) {
            return;
        }
    }
    Pending *pending = pending_create(world, PENDING_QUEUED, occasion, rule);
    if (!pending) {
        return;
    }
    pending_schedule(world, pending);
    if (row->patience) {
        timer_start(world, &pending->timer, TIMER_PENDING,
                    (uint32_t)(pending - world->state.pendings),
                    evaluate_duration(world, &occasion->scope, row->patience));
    }
}

static void event_report(World *world, const Occasion *occasion, uint32_t winner) {
    const wilco_pack *pack = world->pack;
    uint32_t name = pack->events[occasion->event].name;
    if (!world->state.watched[name] && !world->tracing) {
        return;
    }
    wilco_value values[PACK_MAX_PARAMETERS];
    for (uint32_t at = 0; at < occasion->argument_count; at++) {
        const Local *argument = &occasion->locals[at];
        value_export(world, pack->locals[argument->name].type, argument->value, &values[at]);
    }
    wilco_output output = outputs_blank;
    output.kind = WILCO_EVENT_HEARD;
    output.values = values;
    output.count = occasion->argument_count;
    output.target = world->state.entities[occasion->scope.target].handle;
    output.id = pack_string(pack, world_node(world, pack->rules[winner].node)->id);
    report_name(world, name, &output);
    report_entity(world, occasion->scope.sender, &output);
    report_send(world, &output);
    if (world->tracing) {
        why_trace(world, occasion, winner);
    }
}

static void event_run_also(World *world, const Occasion *occasion, uint32_t count) {
    Occasion own = *occasion;
    own.scope.locals = own.locals;
    for (uint32_t at = 0; at < count && !world->resetting; at++) {
        uint32_t rule = world->state.scratch_also[at];
        own.scope.rolls = occasion->scope.rolls;
        match_cast_roles(world, &own, rule);
        match_spend(world, &own.scope, rule);
        own.scope.rolls = -1;
        statement_run_block(world, &own.scope, world->pack->rules[rule].node);
    }
}

// Every test is made before anything changes.
void event_take(World *world, Occasion *occasion) {
    const wilco_pack *pack = world->pack;
    const PackEvent *event = &pack->events[occasion->event];
    RowList also = pack_list(pack, event->also);
    uint32_t running_also = 0;
    for (uint32_t at = 0; at < also.count; at++) {
        if (match_judge(world, occasion, also.items[at]) == 0) {
            world->state.scratch_also[running_also++] = also.items[at];
        }
    }
    uint32_t winner = match_event(world, occasion);
    event_report(world, occasion, winner);
    if (event->listeners) {
        reactions_hear(world, occasion);
    }
    dice_shake(world, event->node);
    if (running_also) {
        event_run_also(world, occasion, running_also);
    }
    if (winner && !world->resetting) {
        event_answer(world, occasion, winner);
    }
    if (pack->needs.waits_for_events) {
        waits_hear(world, occasion);
    }
}

void event_raise(World *world, const Scope *scope, uint32_t statement) {
    const wilco_pack *pack = world->pack;
    const PackNode *node = &pack->nodes[statement];
    RowList address = pack_list(pack, node->c);
    uint32_t from = rows_at(address, 0);
    uint32_t to = rows_at(address, 1);
    uint32_t after = rows_at(address, 2);
    Occasion occasion;
    occasion_begin(world, &occasion, node->a,
                   from ? evaluate_entity(world, scope, from) : scope->sender,
                   to ? evaluate_entity(world, scope, to) : scope->target);
    occasion.scope.place = statement;
    evaluate_arguments(world, scope, pack_event_parameters(pack, node->a), node->b,
                       occasion.locals);
    Pending *pending = pending_create(world, PENDING_DELAYED, &occasion, 0);
    if (!pending) {
        return;
    }
    pending->flags = node->flags & (FLAG_ANYONE | FLAG_EVERYONE);
    if (after) {
        timer_start(world, &pending->timer, TIMER_PENDING,
                    (uint32_t)(pending - world->state.pendings),
                    evaluate_duration(world, scope, after));
    } else {
        pending_release(world, pending);
    }
}

// ---- `when` ----

// Every `when` whose facts have changed is tested before any fires, so that each sees its test turn
// false even if the one that fires first makes it true again.
static void when_rank(World *world, uint32_t index, bool to_fire) {
    job_rank(world, when_job(index), PHASE_WHEN, to_fire ? 0 : 1, index);
}

// Their jobs are the first tickets of a world, in source order.
void whens_declare(World *world) {
    for (uint32_t index = 0; index < world->pack->whens.count; index++) {
        job_create(world, JOB_WHEN, index);
        when_rank(world, index, false);
        job_wake(world, when_job(index));
    }
}

void when_test(World *world, uint32_t index) {
    uint32_t node = world->pack->whens.items[index];
    uint32_t rule = world_node(world, node)->a;
    bool its_turn = world->state.tickets[when_job(index)].rank == job_rank_of(PHASE_WHEN, 0);
    Occasion occasion;
    occasion_begin(world, &occasion, 0, 0, 0);
    watch_begin(world, when_job(index));
    bool holds = match_tests_hold(world, &occasion, rule);
    bool due = holds && !mark_get(world, &occasion.scope, node, MARK_TRUE) && !world->overrun &&
               !match_spent(world, &occasion.scope, rule);
    bool fires = due && its_turn && match_can_cast(world, &occasion, rule);
    if (due && !fires) {
        watch_add(world, SLOT_CAST);
    }
    watch_end(world);
    mark_set(world, &occasion.scope, node, MARK_TRUE, holds && (fires || !due));
    when_rank(world, index, due && !its_turn);
    if (due && !its_turn) {
        job_wake(world, when_job(index));
    } else if (fires && scheduler_count_step(world, node)) {
        event_answer(world, &occasion, rule);
        dice_shake(world, node);
    }
}
