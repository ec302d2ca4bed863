// What makes one state differ from another. Rows, handles and counts of rolls never do; times count
// from now, and stamps only by their order. Anything else that the machine reads must be here.
#include "analysis/explore/driver.h"

typedef struct Printer {
    const Model *model;
    World *world;
    const State *state;
    Fingerprint print;
} Printer;

// Two unrelated mixes, so that a collision needs both to collide.
static inline void add(Printer *printer, uint64_t word) {
    uint64_t low = (printer->print.low ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    uint64_t high = (printer->print.high + (word ^ word >> 31)) * UINT64_C(0xd6e8feb86659fd93);
    printer->print.low = (low ^ low >> 29) + 1;
    printer->print.high = (high ^ high >> 32) + 1;
}

static void add_pair(Printer *printer, uint32_t first, uint32_t second) {
    add(printer, pack_join(first, second));
}

static void add_text(Printer *printer, const Variable *variable, double text) {
    if (!variable->exact) {
        for (size_t i = 0; i < variable->thresholds.count; i++) {
            add(printer, texts_same(printer->world, text, variable->thresholds.items[i]));
        }
    } else if (text < printer->model->pack->counts[TABLE_TEXTS]) {
        add(printer, (uint64_t)text);
    } else {
        add(printer, str_hash(str_from(texts_words(printer->world, text))));
    }
}

static inline void add_value(Printer *printer, const Variable *variable, uint32_t type,
                             double value) {
    if (!variable->matters) {
        return;
    }
    if (type == WILCO_TEXT) {
        add_text(printer, variable, value);
        return;
    }
    value = relevance_group(variable, value);
    add(printer, value == 0 ? 0 : number_to_bits(value));
}

static void add_locals(Printer *printer, const Local *locals, uint32_t count) {
    const Model *model = printer->model;
    for (uint32_t at = 0; at < count; at++) {
        uint32_t name = locals[at].name;
        add(printer, name);
        add_value(printer, &model->relevance.locals[name], model->pack->locals[name].type,
                  locals[at].value);
    }
    add(printer, 0);
}

static void add_clock(Printer *printer, Clock clock, wilco_time since) {
    add_value(printer, &printer->model->relevance.clocks[clock], WILCO_NUMBER,
              (double)(printer->state->now - since) / 1e6);
}

// What a job is waiting for a change to, in any order.
static void add_job(Printer *printer, uint32_t job) {
    const State *state = printer->state;
    uint64_t sum = 0;
    for (uint32_t row = state->tickets[job].links; row; row = state->links[row].next_of_job) {
        sum += hash_mix(state->links[row].slot);
    }
    add(printer, sum);
}

// ---- Timers ----

bool fingerprint_counts_timer(const Model *model, const Ticket *timer) {
    return timer->kind != TIMER_FACT || model->relevance.samples ||
           model_slot_variable(model, timer->subject)->matters;
}

// How long it has left, and its turn among those that are due with it.
static void add_running_timer(Printer *printer, uint32_t row) {
    const State *state = printer->state;
    const Ticket *timer = &state->tickets[row];
    uint32_t turn = 0;
    for (uint32_t place = 1; place <= state->timer_count; place++) {
        const Ticket *other = &state->tickets[state->timers[place]];
        turn += other->rank == timer->rank && other->order < timer->order &&
                fingerprint_counts_timer(printer->model, other);
    }
    add_pair(printer, 1 + (timer->order < FIRST_STAMP), turn);
    add(printer, (uint64_t)(timer->rank - state->now));
}

static inline void add_timer(Printer *printer, uint32_t row) {
    if (row) {
        add_running_timer(printer, row);
    } else {
        add(printer, 0);
    }
}

static void add_watcher(Printer *printer, uint32_t job) {
    add_job(printer, job);
    add_timer(printer, printer->state->tickets[job].deadline);
}

// ---- Facts ----

static void add_fact(Printer *printer, uint32_t slot, uint32_t name) {
    const State *state = printer->state;
    const Variable *variable = &printer->model->relevance.names[name];
    uint32_t type = printer->model->pack->names[name].type;
    if (variable->matters) {
        add_value(printer, variable, type, fact_underneath(printer->world, slot));
    }
    if (state->slots[slot].expiry &&
        fingerprint_counts_timer(printer->model, &state->tickets[state->slots[slot].expiry])) {
        add(printer, slot);
        add_timer(printer, state->slots[slot].expiry);
    }
}

static void add_holds(Printer *printer, const Frame *frame) {
    const State *state = printer->state;
    for (uint32_t row = frame->holds; row; row = state->holds[row].next) {
        const Hold *hold = &state->holds[row];
        uint32_t owner;
        uint32_t name = fact_of_slot(printer->world, hold->slot, &owner)->name;
        const Variable *variable = &printer->model->relevance.names[name];
        uint32_t beneath = 0;
        for (uint32_t older = hold->older; older; older = state->holds[older].older) {
            beneath++;
        }
        if (variable->matters) {
            add_pair(printer, hold->slot, beneath);
            add_value(printer, variable, printer->model->pack->names[name].type, hold->value);
        }
    }
    add(printer, 0);
}

// ---- Marks ----

// Which child ran last, and for a shuffle, which have had their turn in this round.
static void add_pick(Printer *printer, uint32_t pick, uint32_t entity) {
    const wilco_pack *pack = printer->model->pack;
    int64_t round = *mark_find(printer->world, pick, MARK_ROUND, entity);
    bool shuffles = !(pack->nodes[pick].flags & (FLAG_CYCLE | FLAG_LAST));
    int64_t latest_turn = 0;
    uint32_t latest = 0;
    EACH_CHILD(pack, pick, child) {
        const int64_t *turn = mark_find(printer->world, child, MARK_TURN, entity);
        if (turn && *turn > latest_turn) {
            latest_turn = *turn;
            latest = child;
        }
        add(printer, turn && shuffles && *turn > round);
    }
    add(printer, latest);
}

// A rule's place in the line of those that it ties with.
static void add_turn(Printer *printer, uint32_t rule, int64_t fired, uint32_t entity) {
    const Model *model = printer->model;
    uint32_t ahead = 0;
    for (size_t i = 0; i < model->tied.count; i++) {
        uint32_t other = model->tied.items[i];
        if (model->tie_groups[other] == model->tie_groups[rule]) {
            int64_t its =
                *mark_find(printer->world, model->pack->rules[other].node, MARK_FIRED, entity);
            ahead += its < fired || (its == fired && other < rule);
        }
    }
    add(printer, ahead);
}

static void add_marks(Printer *printer, int owner, uint32_t entity) {
    const Model *model = printer->model;
    const wilco_pack *pack = model->pack;
    const int64_t *marks = marks_of(printer->world, owner, entity);
    for (uint32_t at = 0; at < pack->mark_counts[owner]; at++) {
        uint32_t node = pack->marks[owner][at].node;
        switch (pack->marks[owner][at].kind) {
        case MARK_ROLLS:
        case MARK_TURN:
            break;
        case MARK_FIRED:
            if (model->tie_groups[pack->nodes[node].a]) {
                add_turn(printer, pack->nodes[node].a, marks[at], entity);
            }
            break;
        case MARK_ROUND:
            if (!model->relevance.cosmetic[node]) {
                add_pick(printer, node, entity);
            }
            break;
        case MARK_COOLING:
            add(printer,
                marks[at] > printer->state->now ? (uint64_t)(marks[at] - printer->state->now) : 0);
            break;
        case MARK_VISITS:
            add_value(printer, &model->relevance.visits[node], WILCO_NUMBER, (double)marks[at]);
            break;
        default:
            add(printer, (uint64_t)marks[at]);
        }
    }
}

// ---- Entities ----

// Actors advance, and players are asked to choose, in the order in which they arrived.
static bool arrival_matters(const Model *model, const Entity *a, const Entity *b) {
    return model->relevance.casts || (a->job && b->job) || (a->flags & b->flags & WILCO_IS_PLAYER);
}

static void add_entity(Printer *printer, uint32_t row) {
    const Model *model = printer->model;
    const State *state = printer->state;
    const Entity *entity = &state->entities[row];
    uint32_t earlier = 0;
    uint32_t quieter = 0;
    if (arrival_matters(model, entity, entity)) {
        for (uint32_t at = 1; at < state->entities_pool.used; at++) {
            const Entity *other = &state->entities[at];
            earlier += other->arrived < entity->arrived && arrival_matters(model, entity, other);
            quieter += model->relevance.casts && other->spoke < entity->spoke;
        }
    }
    add_pair(printer, earlier << 1 | ((entity->flags & WILCO_IS_PRESENT) != 0), quieter);
    add_clock(printer, CLOCK_OWN_SILENCE, entity->speaking ? state->now : entity->spoke_at);
    for (uint32_t field = 1; field < model->pack->counts[TABLE_FIELDS]; field++) {
        add_fact(printer, field_slot(printer->world, row, field), model->pack->fields[field].name);
    }
    add_marks(printer, MARKS_ENTITY, row);
    if (entity->job) {
        add_watcher(printer, entity->job);
    }
}

// ---- Threads ----

static void add_frame(Printer *printer, const Thread *thread, const Frame *frame) {
    const PackNode *node = world_node(printer->world, frame->at);
    bool is_wait = node->op >= PACK_WAIT && node->op <= PACK_WAIT_FOR;
    bool is_paused = is_wait && frame->again &&
                     (frame != thread_frame(printer->world, thread) || thread->wait == WAIT_NONE);
    add_pair(printer, frame->routine,
             printer->model->relevance.cosmetic[node->parent] ? node->parent + 1 : frame->at);
    add(printer, (uint64_t)(frame->entered | frame->inner << 1 | frame->resumed << 2 |
                            frame->calling << 3 | frame->again << 4 | frame->noted << 5));
    add(printer, node->op == PACK_LINE ? frame->fired : is_paused ? (uint64_t)frame->remaining : 0);
    add_locals(printer, frame_locals(printer->world, frame), frame->local_count);
    add_holds(printer, frame);
}

static void add_thread(Printer *printer, const Thread *thread) {
    World *world = printer->world;
    uint32_t below = 0;
    uint32_t suspended_before = 0;
    uint32_t place = 0;
    EACH_THREAD(world, other) {
        place++;
        below = other->row == thread->below ? place : below;
        suspended_before += thread->suspended && other->suspended &&
                            other->suspended_order < thread->suspended_order;
    }
    bool keeps_once = thread->committed && (world_node(world, thread->origin)->flags & FLAG_ONCE);
    add_pair(printer, thread->origin, thread->self);
    add_pair(printer, thread->sender, thread->target);
    add_pair(printer, thread->chooser, thread->speaker);
    add_pair(printer, below, suspended_before);
    add_pair(printer, thread->wait << 8 | thread->claim, thread->talk_depth);
    add(printer, (uint64_t)(thread->talking | (thread->talk != 0) << 1 | thread->suspended << 2 |
                            thread->parked << 3 | keeps_once << 4));
    add_watcher(printer, thread->job);
    add_timer(printer, thread->timer);
    add_timer(printer, thread->resume_timer);
    add_timer(printer, thread->line_timer);
    if (thread->line_timer && thread->wait == WAIT_LINE) {
        add(printer, (uint64_t)(printer->state->now - thread->line_start));
    }
    EACH_MEMBER(world, thread, member) {
        add_pair(printer, member->entity, member->bystander);
    }
    add(printer, 0);
    EACH_OPTION(world, thread, option) {
        add_pair(printer, option->node, option->rule << 3 | option->state);
    }
    add(printer, 0);
    EACH_FRAME(world, thread, frame) {
        add_frame(printer, thread, frame);
    }
    add(printer, 0);
}

static void add_pending(Printer *printer, const Pending *pending) {
    add_pair(printer, 1 + (pending->kind << 1 | pending->outranked), pending->flags);
    add_pair(printer, pending->event, pending->rule);
    add_pair(printer, pending->sender, pending->target);
    add(printer, pending->self);
    add_locals(printer, pending_locals(printer->world, pending), pending->local_count);
    add_watcher(printer, pending->job);
    add_timer(printer, pending->timer);
}

Fingerprint fingerprint_of(const Model *model, World *world) {
    const wilco_pack *pack = model->pack;
    const State *state = &world->state;
    const Relevance *relevance = &model->relevance;
    Printer printer = {model, world, state, {1, 2}};
    // Deadlines that `when` rules ask for at the start of time go before all others.
    bool at_dawn = pack->whens.count > 0 && relevance->samples && state->now == state->epoch;
    add_pair(&printer, state->started, at_dawn);
    add_clock(&printer, CLOCK_TIME, state->epoch);
    add_clock(&printer, CLOCK_SILENCE, state->speaking ? state->now : state->spoke_at);
    for (uint32_t fact = 1; fact < pack->counts[TABLE_FACTS]; fact++) {
        add_fact(&printer, fact_slot(fact), pack->facts[fact].name);
    }
    for (size_t i = 0; i < relevance->heard.count; i++) {
        add(&printer, mark_was_heard(world, relevance->heard.items[i]));
    }
    add_marks(&printer, MARKS_WORLD, 0);
    // Even nobody has marks, for rules that count per sender.
    for (uint32_t entity = 0; entity < state->entities_pool.used; entity++) {
        add_entity(&printer, entity);
    }
    for (uint32_t index = 0; index < pack->whens.count; index++) {
        add_watcher(&printer, when_job(index));
    }
    EACH_THREAD(world, thread) {
        add_thread(&printer, thread);
    }
    add(&printer, 0);
    EACH_PENDING(world, pending) {
        add_pending(&printer, pending);
    }
    return printer.print;
}
