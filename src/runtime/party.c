// Who takes part in a talk: whom it needs, whether they can be had, and taking them from others.
#include "runtime/machine.h"

void party_begin(World *world, Party *party) {
    Party empty = {world->state.scratch_party, 0, 0, 0};
    *party = empty;
}

void party_add(Party *party, uint32_t entity) {
    for (uint32_t at = 0; at < party->count; at++) {
        if (party->entities[at] == entity) {
            return;
        }
    }
    if (entity != PACK_NARRATOR) {
        party->entities[party->count++] = entity;
    }
}

static uint32_t party_first_player(const World *world, const Scope *scope, const Party *party) {
    const Thread *thread = &world->state.threads[scope->thread];
    const uint32_t named[] = {thread->chooser, scope->sender, scope->target};
    for (int at = 0; at < 3; at++) {
        if (entity_has(world, named[at], WILCO_IS_PLAYER | WILCO_IS_SPEAKER)) {
            return named[at];
        }
    }
    EACH_MEMBER(world, thread, member) {
        if (!member->bystander && entity_has(world, member->entity, WILCO_IS_PLAYER)) {
            return member->entity;
        }
    }
    for (uint32_t at = 0; at < party->count; at++) {
        if (entity_has(world, party->entities[at], WILCO_IS_PLAYER)) {
            return party->entities[at];
        }
    }
    const Entity *entities = world->state.entities;
    uint32_t first = 0;
    EACH_ENTITY(world, entity) {
        if (entity_has(world, entity, WILCO_IS_PLAYER | WILCO_IS_SPEAKER | WILCO_IS_PRESENT) &&
            (!first || entities[entity].arrived < entities[first].arrived)) {
            first = entity;
        }
    }
    return first;
}

bool party_add_chooser(World *world, const Scope *scope, Party *party) {
    party->chooser = party_first_player(world, scope, party);
    if (party->chooser) {
        party_add(party, party->chooser);
    }
    return party->chooser != 0;
}

bool party_gather(World *world, const Scope *scope, uint32_t cast, Party *party) {
    const wilco_pack *pack = world->pack;
    RowList needed = pack_list(pack, pack->casts[cast].needed);
    party_begin(world, party);
    for (uint32_t at = 0; at < needed.count; at++) {
        uint32_t entity = evaluate_entity(world, scope, needed.items[at]);
        if (entity_has(world, entity, WILCO_IS_SPEAKER)) {
            party_add(party, entity);
        } else if (entity || pack->expressions[needed.items[at]].op != OP_LOCAL) {
            party->unfit = needed.items[at];
            return false;
        }
    }
    return !(pack->casts[cast].flags & CAST_MENU) || party_add_chooser(world, scope, party);
}

static bool party_may_take(const World *world, const Thread *from, int32_t priority, Claim claim) {
    bool outranks =
        from->priority < priority || (from->priority == priority && claim == CLAIM_EQUAL);
    return claim != CLAIM_FREE && outranks && !talk_is_inside(world, from, FLAG_CRITICAL);
}

uint32_t party_blocker(const World *world, const Party *party, uint32_t own, int32_t priority,
                       Claim claim) {
    for (uint32_t at = 0; at < party->count; at++) {
        uint32_t entity = party->entities[at];
        uint32_t talk = world->state.entities[entity].talk;
        if (!entity_has(world, entity, WILCO_IS_PRESENT) ||
            (talk && talk != own &&
             !party_may_take(world, &world->state.threads[talk], priority, claim))) {
            return entity;
        }
    }
    return 0;
}

Member *party_member(const World *world, const Thread *thread, uint32_t entity) {
    EACH_MEMBER(world, thread, member) {
        if (member->entity == entity) {
            return member;
        }
    }
    return NULL;
}

Member *party_enlist(World *world, Thread *thread, uint32_t entity) {
    State *state = &world->state;
    uint32_t *last = &thread->members;
    while (*last && state->members[*last].entity != entity) {
        last = &state->members[*last].next;
    }
    if (!*last && !(*last = POOL_TAKE(state, members))) {
        return NULL;
    }
    state->members[*last].entity = entity;
    state->members[*last].bystander = false;
    return &state->members[*last];
}

static void party_seat(World *world, uint32_t entity, uint32_t talk) {
    if (world->state.entities[entity].talk != talk) {
        world->state.entities[entity].talk = talk;
        entity_changed(world, entity);
    }
}

// The one among them who is in the oldest talk other than this one, or 0.
static uint32_t party_first_taken(const World *world, const Party *party, uint32_t own) {
    const State *state = &world->state;
    uint32_t first = 0;
    for (uint32_t at = 0; at < party->count; at++) {
        uint32_t talk = state->entities[party->entities[at]].talk;
        if (talk && talk != own &&
            (!first ||
             state->threads[talk].order < state->threads[state->entities[first].talk].order)) {
            first = party->entities[at];
        }
    }
    return first;
}

bool party_claim(World *world, Thread *thread, const Party *party) {
    uint32_t own = thread->row;
    if (POOL_ROOM(&world->state, members) < party->count) {
        report_problem(world, WILCO_PROBLEM_FULL, thread_frame(world, thread)->routine,
                       "no room for more participants; reserve more talks");
        return false;
    }
    for (uint32_t taken; (taken = party_first_taken(world, party, own)) != 0;) {
        party_withdraw(world, taken);
    }
    for (uint32_t at = 0; at < party->count; at++) {
        party_enlist(world, thread, party->entities[at]);
        party_seat(world, party->entities[at], own);
    }
    thread->chooser = party->chooser ? party->chooser : thread->chooser;
    thread->talking = true;
    return true;
}

bool party_invite(World *world, Thread *thread, const Scope *scope, uint32_t cast) {
    RowList bystanders = pack_list(world->pack, world->pack->casts[cast].bystanders);
    bool joined = false;
    for (uint32_t at = 0; at < bystanders.count; at++) {
        uint32_t entity = evaluate_entity(world, scope, bystanders.items[at]);
        bool free = entity != PACK_NARRATOR && entity_is_free(world, entity) &&
                    entity_has(world, entity, WILCO_IS_SPEAKER);
        Member *member = free ? party_enlist(world, thread, entity) : NULL;
        if (member) {
            member->bystander = joined = true;
            party_seat(world, entity, thread->row);
        }
    }
    return joined;
}

bool party_may_be_away(World *world, const Scope *scope, uint32_t cast, uint32_t speaker) {
    RowList bystanders = pack_list(world->pack, world->pack->casts[cast].bystanders);
    for (uint32_t at = 0; at < bystanders.count; at++) {
        if (evaluate_entity(world, scope, bystanders.items[at]) == speaker) {
            return true;
        }
    }
    return false;
}

static void party_unlist(World *world, uint32_t *link) {
    uint32_t row = *link;
    *link = world->state.members[row].next;
    POOL_GIVE(&world->state, members, row);
}

void party_release(World *world, Thread *thread, bool keep_needed) {
    for (uint32_t *link = &thread->members; *link;) {
        Member *member = &world->state.members[*link];
        if (thread->talking) {
            party_seat(world, member->entity, 0);
        }
        if (keep_needed && !member->bystander) {
            link = &member->next;
        } else {
            party_unlist(world, link);
        }
    }
    thread->talking = false;
}

void party_withdraw(World *world, uint32_t entity) {
    State *state = &world->state;
    Thread *thread = &state->threads[state->entities[entity].talk];
    uint32_t *link = &thread->members;
    while (state->members[*link].entity != entity) {
        link = &state->members[*link].next;
    }
    if (!state->members[*link].bystander) {
        talk_interrupt(world, thread);
        return;
    }
    party_unlist(world, link);
    party_seat(world, entity, 0);
    if (thread->speaker == entity) {
        line_stop(world, thread, WILCO_CUT);
        line_move_on(world, thread);
    }
}
