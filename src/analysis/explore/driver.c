// Stands in for the game: lists its inputs, gives them, and decides rolls and queries.
#include "analysis/explore/driver.h"

#include <math.h>
#include <stdio.h>

uint32_t driver_random(uint64_t *seed, uint32_t bound) {
    *seed += UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)(hash_mix(*seed) % bound);
}

bool driver_keeps(World *world, uint32_t promise) {
    if (!world->state.started) {
        return true;
    }
    Scope scope = scope_empty(promise);
    world->reading = true;
    bool holds = evaluate_test(world, &scope, world_node(world, promise)->test);
    world->reading = false;
    return holds;
}

// ---- Forks ----

// The fork with that key, which is added if the input has not met it yet. NULL if there is no room.
static Fork *meet_fork(Driver *driver, uint64_t key, uint32_t ways) {
    Forks *forks = &driver->outcome.forks;
    for (uint32_t at = 0; at < forks->count; at++) {
        if (forks->items[at].key == key) {
            return &forks->items[at];
        }
    }
    if (forks->count == MAX_FORKS) {
        driver->overflowed = true;
        return NULL;
    }
    Fork *fork = &forks->items[forks->count++];
    *fork = (Fork){key, driver->dice ? driver_random(driver->dice, ways) : 0, ways};
    for (uint32_t at = 0; driver->plan && at < driver->plan->count; at++) {
        fork->way = driver->plan->items[at].key == key ? driver->plan->items[at].way : fork->way;
    }
    return fork;
}

static bool roll_matters(const Model *model, const Roll *roll) {
    const wilco_pack *pack = model->pack;
    const PackNode *node = &pack->nodes[roll->place];
    if (node->op == PACK_SET || node->op == PACK_HOLD) {
        return relevance_of_target(&model->relevance, pack, roll->place)->matters;
    }
    return node->op != PACK_DO && !model->relevance.cosmetic[roll->place];
}

static bool steer(void *context, const Roll *roll, double *way) {
    Driver *driver = context;
    if (driver->real_rolls || !roll_matters(driver->model, roll)) {
        return false;
    }
    uint32_t ways = roll->ways < MAX_WAYS ? (uint32_t)roll->ways : MAX_WAYS;
    Fork *fork = meet_fork(driver, roll->key + ways, ways);
    if (!fork) {
        return false;
    }
    // Of too many, an even spread is tried, with both ends.
    driver->overflowed |= roll->ways > MAX_WAYS;
    *way = round(fork->way * (roll->ways - 1) / (ways - 1));
    fork->roll = *roll;
    fork->value = roll->first + *way;
    return true;
}

static const char *question_text(Arena *arena, const char *query, const wilco_value *arguments,
                                 uint32_t count) {
    Buffer out = {.arena = arena};
    buffer_printf(&out, "%s(", query);
    for (uint32_t at = 0; at < count; at++) {
        buffer_printf(&out, "%s%s", at ? ", " : "", model_value_text(arena, &arguments[at]));
    }
    buffer_add_char(&out, ')');
    return buffer_str(&out).data;
}

static void answer_query(void *context, const wilco_world *world, wilco_name query,
                         const wilco_value *arguments, uint32_t count, wilco_value *answer) {
    Driver *driver = context;
    const Variable *variable = &driver->model->relevance.names[query];
    uint64_t key = hash_mix(query);
    for (uint32_t at = 0; at < count; at++) {
        const wilco_value *value = &arguments[at];
        uint64_t word = value->type == WILCO_TEXT     ? str_hash(str_from(value->text))
                        : value->type == WILCO_ENTITY ? value->entity
                                                      : number_to_bits(value->number);
        key = hash_mix(key + word);
    }
    Fork *fork =
        variable->matters ? meet_fork(driver, key, (uint32_t)variable->values.count) : NULL;
    if (!fork) {
        return;
    }
    *answer = model_value(world, world->pack->names[query].type, variable->values.items[fork->way]);
    if (driver->keeps_questions) {
        fork->question =
            question_text(driver->arena, pack_name(world->pack, query), arguments, count);
        fork->answer = model_value_text(driver->arena, answer);
    }
}

// Turns the forks on by one, like the wheels of a counter. False once they have gone round.
static bool forks_advance(Forks *forks) {
    for (; forks->count > 0; forks->count--) {
        Fork *last = &forks->items[forks->count - 1];
        if (++last->way < last->ways) {
            return true;
        }
    }
    return false;
}

// ---- Watching ----

static bool effect_adds_up(const Model *model, const PackNode *node) {
    return node->op == PACK_DO ? !model->repeatable[node->a]
                               : node->op == PACK_SET && (node->flags & (FLAG_ADD | FLAG_SUBTRACT));
}

static void note(void *context, ProbeNote what, uint32_t node, uint32_t other) {
    Driver *driver = context;
    const Model *model = driver->model;
    Outcome *outcome = &driver->outcome;
    switch (what) {
    case PROBE_EFFECT:
        if (effect_adds_up(model, &model->pack->nodes[node])) {
            LIST_PUSH(driver->arena, &outcome->effects, node);
        }
        break;
    case PROBE_WAIT_ENDED:
        LIST_PUSH(driver->arena, &outcome->ended_waits, node);
        break;
    case PROBE_DROPPED:
        outcome->dropped = true;
        break;
    case PROBE_TIED:
        if (node != other &&
            (!model->tie_groups[node] || model->tie_groups[node] != model->tie_groups[other])) {
            LIST_PUSH(driver->arena, &outcome->ties, node);
            LIST_PUSH(driver->arena, &outcome->ties, other);
        }
        break;
    default:
        break;
    }
}

static void drain(Driver *driver) {
    Outcome *outcome = &driver->outcome;
    for (const wilco_output *output; (output = wilco_poll(driver->world)) != NULL;) {
        outcome->spoke = true;
        bool is_fault = output->kind == WILCO_PROBLEM && output->reason <= WILCO_PROBLEM_ARITHMETIC;
        if (is_fault && !outcome->problem.text) {
            snprintf(driver->problem_text, sizeof driver->problem_text, "%s", output->text);
            outcome->problem = (Problem){{output->file, output->file_line}, driver->problem_text};
        }
    }
}

Driver *driver_create(Arena *arena, const Model *model) {
    Driver *driver = ARENA_NEW(arena, Driver);
    driver->arena = arena;
    driver->model = model;
    driver->world = model_new_world(arena, model);
    driver->world->probe = (Probe){driver, note, steer};
    driver->world->options.query = answer_query;
    driver->world->options.query_context = driver;
    snapshot_take(arena, &driver->origin, driver->world);
    return driver;
}

// ---- Copies ----
//
// A talk that holds nobody (the narrator's, or one that only waits) and a delayed event can be set
// off again and again without end, so the game is assumed to stop at a few.

static bool is_copy(const Thread *a, const Thread *b) {
    return !a->self && !a->members && !b->members && a->origin == b->origin &&
           a->sender == b->sender && a->target == b->target;
}

static uint32_t count_excess(const Driver *driver) {
    const World *world = driver->world;
    uint32_t excess = 0;
    EACH_THREAD(world, thread) {
        uint32_t copies = 0;
        EACH_THREAD(world, other) {
            copies += is_copy(thread, other);
        }
        excess += copies > driver->model->copies;
    }
    EACH_PENDING(world, pending) {
        uint32_t copies = 0;
        EACH_PENDING(world, other) {
            copies += pending->kind == PENDING_DELAYED && pending->place == other->place &&
                      pending->sender == other->sender && pending->target == other->target;
        }
        excess += copies > driver->model->copies;
    }
    return excess;
}

static bool has_overdone(Driver *driver, Move move) {
    bool overdone =
        (move.kind == MOVE_RAISE || move.kind == MOVE_SET) && count_excess(driver) > driver->excess;
    driver->held_back |= overdone;
    return overdone;
}

// ---- Listing moves ----

static void offer(Driver *driver, MoveKind kind, uint32_t subject, int64_t detail) {
    LIST_PUSH(driver->arena, &driver->moves, (Move){kind, subject, detail});
}

static void offer_cues(Driver *driver, const Frame *frame, uint32_t place) {
    const wilco_pack *pack = driver->model->pack;
    uint64_t bit = 1;
    EACH_PART(pack, frame->at, cue) {
        if (pack->nodes[cue].op == PACK_CUE && !pack->nodes[cue].a && !(frame->fired & bit)) {
            offer(driver, MOVE_CUE, place, cue);
        }
        bit <<= 1;
    }
}

static void offer_reports(Driver *driver, const Thread *thread, uint32_t place) {
    const World *world = driver->world;
    const MenuOption *option;
    if (thread->line) {
        offer(driver, MOVE_FINISH, place, 0);
        offer_cues(driver, thread_frame(world, thread), place);
    }
    for (uint32_t at = 0; thread->menu && (option = menu_option(world, thread, at)) != NULL; at++) {
        if (option->state == OPTION_ENABLED) {
            offer(driver, MOVE_CHOOSE, place, at);
        }
    }
    if (thread->action) {
        offer(driver, MOVE_DONE, place, 0);
    }
}

// One tick; and, for the sake of short transcripts, all the time up to the next timer. Unless the
// settings chose the tick, no timer is stepped over, so what holds between two is always seen.
static void offer_waits(Driver *driver) {
    const Model *model = driver->model;
    const State *state = &driver->world->state;
    wilco_time next = MAX_TIME;
    wilco_time next_cue = MAX_TIME;
    for (uint32_t place = 1; place <= state->timer_count; place++) {
        const Ticket *timer = &state->tickets[state->timers[place]];
        wilco_time *soonest = timer->kind == TIMER_LINE ? &next_cue : &next;
        if (fingerprint_counts_timer(model, timer) && timer->rank - state->now < *soonest) {
            *soonest = timer->rank - state->now;
        }
    }
    wilco_time ticks = (next + model->tick - 1) / model->tick * model->tick;
    wilco_time stop = model->stops_at_timers && next > 0 ? next : ticks;
    wilco_time leap = next_cue < stop ? next_cue : stop;
    if (leap < MAX_TIME - state->now) {
        offer(driver, MOVE_WAIT, 0, leap);
    }
    if (leap > model->tick) {
        offer(driver, MOVE_WAIT, 0, model->tick);
    }
}

static void offer_sets(Driver *driver) {
    const Model *model = driver->model;
    for (size_t i = 0; i < model->settable.count; i++) {
        uint32_t slot = model->settable.items[i];
        for (size_t value = 0; value < model_slot_variable(model, slot)->values.count; value++) {
            offer(driver, MOVE_SET, slot, (int64_t)value);
        }
    }
}

static void offer_comings_and_goings(Driver *driver) {
    const Model *model = driver->model;
    for (uint32_t entity = 1; entity < driver->world->state.entities_pool.used; entity++) {
        bool present = entity_has(driver->world, entity, WILCO_IS_PRESENT);
        if ((present ? model->may_leave : model->may_arrive)[entity]) {
            offer(driver, present ? MOVE_LEAVE : MOVE_ARRIVE, entity, 0);
        }
    }
}

// The most ordinary come first, so that of equally short transcripts, theirs is found.
static void list_moves(Driver *driver) {
    const Model *model = driver->model;
    const World *world = driver->world;
    driver->moves.count = driver->next_move = driver->outcomes = 0;
    driver->excess = count_excess(driver);
    if (!world->state.started) {
        offer(driver, MOVE_START, 0, 0);
        // A game sets the scene first, which matters if anything runs of itself at the start.
        if (model->pack->whens.count > 0 || model->pack->goals.count > 0) {
            offer_sets(driver);
            offer_comings_and_goings(driver);
        }
        return;
    }
    uint32_t place = 0;
    EACH_THREAD(world, thread) {
        offer_reports(driver, thread, place++);
    }
    for (uint32_t event = 0; event < model->events.count; event++) {
        offer(driver, MOVE_RAISE, event, 0);
    }
    offer_sets(driver);
    if (model->tick) {
        offer_waits(driver);
    }
    place = 0;
    EACH_THREAD(world, thread) {
        if (thread->action && model->failures) {
            offer(driver, MOVE_FAIL, place, 0);
        }
        if (thread->talk && model->interrupts) {
            offer(driver, MOVE_INTERRUPT, place, 0);
        }
        place++;
    }
    offer_comings_and_goings(driver);
}

void driver_stay(Driver *driver) {
    snapshot_take(driver->arena, &driver->here, driver->world);
    list_moves(driver);
}

void driver_return(Driver *driver) {
    snapshot_restore(&driver->here, driver->world);
    list_moves(driver);
}

void driver_restart(Driver *driver) {
    snapshot_restore(&driver->origin, driver->world);
    driver_stay(driver);
}

// ---- Playing moves ----

Thread *driver_thread(const World *world, Move move) {
    uint32_t row = move.kind <= MOVE_INTERRUPT ? world->state.first_thread : 0;
    for (uint32_t place = 0; row && place < move.subject; place++) {
        row = world->state.threads[row].next;
    }
    return &world->state.threads[row];
}

static void play_raise(World *world, const EventForm *form) {
    const wilco_pack *pack = world->pack;
    RowList parameters = pack_list(pack, pack->names[form->name].parameters);
    wilco_value arguments[PACK_MAX_PARAMETERS];
    for (uint32_t at = 0; at < parameters.count; at++) {
        arguments[at] =
            model_value(world, pack->locals[parameters.items[at]].type, form->arguments[at]);
    }
    wilco_event event = {form->name, parameters.count, world->state.entities[form->sender].handle,
                         world->state.entities[form->target].handle, arguments};
    wilco_raise(world, &event);
}

static void play_set(const Model *model, World *world, Move move) {
    uint32_t owner;
    uint32_t name = fact_of_slot(world, move.subject, &owner)->name;
    wilco_value value = model_value(world, model->pack->names[name].type,
                                    model->relevance.names[name].values.items[move.detail]);
    wilco_set(world, name, world->state.entities[owner].handle, &value);
}

// As `wait` does in a transcript: an update for each timer on the way.
static void play_wait(Driver *driver, wilco_time left) {
    for (int instant = 0; left > 0 && instant < PLAYER_MAX_INSTANTS; instant++) {
        wilco_time next = wilco_next_timer(driver->world);
        wilco_time elapsed = next >= 0 && next < left ? next : left;
        wilco_update(driver->world, elapsed);
        drain(driver);
        left -= elapsed;
    }
}

static void play_move(Driver *driver, Move move) {
    World *world = driver->world;
    const Thread *thread = driver_thread(world, move);
    switch (move.kind) {
    case MOVE_START: // The first poll does it.
        break;
    case MOVE_FINISH:
        driver->outcome.heard = thread_frame(world, thread)->at;
        wilco_finish(world, thread->line);
        break;
    case MOVE_CHOOSE:
        wilco_choose(world, thread->menu, (uint32_t)move.detail, 0);
        break;
    case MOVE_CUE:
        wilco_cue(world, thread->line,
                  pack_string(world->pack, world_node(world, (uint32_t)move.detail)->b));
        break;
    case MOVE_DONE:
        wilco_action_done(world, thread->action);
        break;
    case MOVE_FAIL:
        wilco_action_failed(world, thread->action);
        break;
    case MOVE_INTERRUPT:
        driver->outcome.forced = true;
        wilco_interrupt(world, thread->talk);
        break;
    case MOVE_RAISE:
        play_raise(world, &driver->model->events.items[move.subject]);
        break;
    case MOVE_SET:
        play_set(driver->model, world, move);
        break;
    case MOVE_WAIT:
        play_wait(driver, move.detail);
        break;
    case MOVE_ARRIVE:
        wilco_arrive(world, entity_name(world, move.subject), 0, NULL);
        break;
    case MOVE_LEAVE:
        driver->outcome.forced = world->state.entities[move.subject].talk != 0;
        wilco_leave(world, world->state.entities[move.subject].handle);
    }
}

void driver_play(Driver *driver, Move move, const Forks *plan) {
    Outcome *outcome = &driver->outcome;
    outcome->effects.count = outcome->ended_waits.count = outcome->ties.count = 0;
    outcome->forks.count = outcome->heard = 0;
    outcome->dropped = outcome->forced = outcome->spoke = false;
    outcome->problem.text = NULL;
    driver->plan = plan;
    driver->inputs++;
    play_move(driver, move);
    if (driver->world->state.started || move.kind == MOVE_START) {
        drain(driver);
    }
    driver->plan = NULL;
}

bool driver_try(Driver *driver, Move move, const Forks *plan) {
    driver_play(driver, move, plan);
    if (has_overdone(driver, move)) {
        snapshot_restore(&driver->here, driver->world);
        return false;
    }
    return true;
}

static const Move *play_next(Driver *driver) {
    Forks plan;
    plan.count = 0;
    if (driver->outcomes > 0) {
        plan.count = driver->outcome.forks.count;
        memcpy(plan.items, driver->outcome.forks.items, plan.count * sizeof *plan.items);
        bool has_more = forks_advance(&plan);
        driver->overflowed |= has_more && driver->outcomes == MAX_OUTCOMES;
        if (!has_more || driver->outcomes == MAX_OUTCOMES) {
            plan.count = driver->outcomes = 0;
            driver->next_move++;
        }
    }
    if (driver->next_move == driver->moves.count) {
        return NULL;
    }
    driver->outcomes++;
    snapshot_restore(&driver->here, driver->world);
    driver_play(driver, driver->moves.items[driver->next_move], &plan);
    return &driver->moves.items[driver->next_move];
}

const Move *driver_next(Driver *driver) {
    const Move *move;
    do {
        move = play_next(driver);
    } while (move && has_overdone(driver, *move));
    return move;
}
