// Finds the rule that answers an event: the eligible one with the highest score.
#include "runtime/machine.h"

void occasion_add_local(Occasion *occasion, Local local) {
    if (occasion->scope.local_count < PACK_MAX_LOCALS) {
        occasion->locals[occasion->scope.local_count++] = local;
    }
}

void occasion_begin(World *world, Occasion *occasion, uint32_t event, uint32_t sender,
                    uint32_t target) {
    uint32_t node = world->pack->events[event].node;
    RowList parameters = pack_event_parameters(world->pack, event);
    occasion->scope = scope_empty(node);
    occasion->scope.sender = sender;
    occasion->scope.target = target;
    occasion->scope.locals = occasion->locals;
    // An event's count of rolls is its only mark.
    occasion->scope.rolls =
        event ? world->state.marks[world->pack->info[node].first_mark[MARKS_WORLD]] : -1;
    occasion->event = event;
    occasion->argument_count = parameters.count;
    for (uint32_t at = 0; at < parameters.count; at++) {
        Local argument = {parameters.items[at], 0};
        occasion_add_local(occasion, argument);
    }
}

bool match_fits(World *world, const Scope *scope, uint32_t entity, uint32_t expression,
                uint32_t kind) {
    return (!expression || evaluate(world, scope, expression) == entity) &&
           (!kind || entity_is(world, entity, kind));
}

bool match_addressed(World *world, const Scope *scope, const PackRule *rule) {
    return match_fits(world, scope, scope->sender, rule->from, rule->from_kind) &&
           match_fits(world, scope, scope->target, rule->to, rule->to_kind);
}

bool match_tests_hold(World *world, Occasion *occasion, uint32_t rule) {
    const PackRule *row = &world->pack->rules[rule];
    occasion->scope.place = row->node;
    return match_addressed(world, &occasion->scope, row) &&
           !evaluate_failing_term(world, &occasion->scope, row->terms);
}

bool match_spent(const World *world, const Scope *scope, uint32_t rule) {
    uint32_t node = world->pack->rules[rule].node;
    return mark_get(world, scope, node, MARK_SPENT) ||
           mark_get(world, scope, node, MARK_COOLING) > world->state.now;
}

void match_spend(World *world, const Scope *scope, uint32_t rule) {
    const PackRule *row = &world->pack->rules[rule];
    probe_note(world, PROBE_TAKEN, row->node, 0);
    mark_set(world, scope, row->node, MARK_FIRED, (int64_t)world_stamp(world));
    mark_set(world, scope, row->node, MARK_SPENT, 1);
    if (row->cooldown) {
        mark_set(world, scope, row->node, MARK_COOLING,
                 world->state.now + evaluate_duration(world, scope, row->cooldown));
    }
}

// ---- Roles ----

static bool role_speaks(const wilco_pack *pack, uint32_t cast, uint32_t local) {
    RowList needed = pack_list(pack, pack->casts[cast].needed);
    for (uint32_t at = 0; at < needed.count; at++) {
        const PackExpression *speaker = &pack->expressions[needed.items[at]];
        if (speaker->op == OP_LOCAL && speaker->a == local) {
            return true;
        }
    }
    return false;
}

// The role being filled is the last of the occasion's locals.
static bool role_is_open_to(const Occasion *occasion, uint32_t entity) {
    for (uint32_t at = occasion->argument_count; at + 1 < occasion->scope.local_count; at++) {
        if (occasion->locals[at].value == entity) {
            return false;
        }
    }
    return entity != occasion->scope.sender && entity != occasion->scope.target;
}

static uint32_t role_fill(World *world, Occasion *occasion, const PackNode *role, uint32_t cast) {
    Local unfilled = {role->a, 0};
    occasion_add_local(occasion, unfilled);
    Local *part = &occasion->locals[occasion->scope.local_count - 1];
    uint32_t wanted = role_speaks(world->pack, cast, role->a) ? WILCO_IS_SPEAKER : 0;
    uint32_t best = 0;
    EACH_ENTITY(world, entity) {
        if (entity_is_free(world, entity) && entity_is(world, entity, role->b) &&
            entity_has(world, entity, wanted) && role_is_open_to(occasion, entity) &&
            (!best || entity_quieter(world, entity, best))) {
            part->value = occasion->scope.candidate = entity;
            best = evaluate_test(world, &occasion->scope, role->test) ? entity : best;
        }
    }
    occasion->scope.candidate = 0;
    part->value = best;
    return best;
}

uint32_t match_cast_roles(World *world, Occasion *occasion, uint32_t rule) {
    const wilco_pack *pack = world->pack;
    uint32_t node = pack->rules[rule].node;
    occasion->scope.place = node;
    occasion->scope.local_count = occasion->argument_count;
    EACH_PART(pack, node, part) {
        const PackNode *role = &pack->nodes[part];
        if (role->op == PACK_ROLE && !role_fill(world, occasion, role, pack->nodes[node].b) &&
            !(role->flags & FLAG_OPTIONAL)) {
            return part;
        }
    }
    return 0;
}

// ---- Eligibility ----

Claim match_claim(const PackNode *rule) {
    if (rule->flags & FLAG_QUEUE) {
        return CLAIM_FREE;
    }
    return rule->flags & FLAG_INTERRUPT ? CLAIM_EQUAL : CLAIM_LOWER;
}

bool match_can_cast(World *world, Occasion *occasion, uint32_t rule) {
    const PackRule *row = &world->pack->rules[rule];
    const PackNode *node = world_node(world, row->node);
    Party party;
    if (match_cast_roles(world, occasion, rule) ||
        !party_gather(world, &occasion->scope, node->b, &party)) {
        return false;
    }
    if (occasion->scope.thread) {
        const Thread *offering = &world->state.threads[occasion->scope.thread];
        return !party_blocker(world, &party, occasion->scope.thread, offering->priority,
                              (Claim)offering->claim);
    }
    return (node->flags & FLAG_QUEUE) ||
           !party_blocker(world, &party, 0, (int32_t)row->priority, match_claim(node));
}

int32_t match_judge(World *world, Occasion *occasion, uint32_t rule) {
    occasion->scope.local_count = occasion->argument_count;
    if (!match_tests_hold(world, occasion, rule)) {
        return WILCO_TEST_FAILED;
    }
    if (match_spent(world, &occasion->scope, rule)) {
        return WILCO_SPENT;
    }
    return match_can_cast(world, occasion, rule) ? 0 : WILCO_NO_CAST;
}

// ---- Ties ----

// Tied rules all fit one entity, so their kinds lie on one chain, where a later row is narrower.
static uint32_t tie_narrowness(const PackRule *rule, bool from) {
    if (from) {
        return rule->from ? UINT32_MAX : rule->from_kind;
    }
    return rule->to ? UINT32_MAX : rule->to_kind;
}

static uint32_t tie_discard_wider(const wilco_pack *pack, uint32_t *rules, uint32_t count,
                                  bool from) {
    uint32_t narrowest = 0;
    for (uint32_t at = 0; at < count; at++) {
        uint32_t narrowness = tie_narrowness(&pack->rules[rules[at]], from);
        narrowest = narrowness > narrowest ? narrowness : narrowest;
    }
    uint32_t kept = 0;
    for (uint32_t at = 0; at < count; at++) {
        uint32_t narrowness = tie_narrowness(&pack->rules[rules[at]], from);
        if (narrowness == 0 || narrowness == narrowest) {
            rules[kept++] = rules[at];
        }
    }
    return kept;
}

uint32_t match_break_tie(World *world, Occasion *occasion, uint32_t *rules, uint32_t count) {
    const wilco_pack *pack = world->pack;
    if (count < 2) {
        return count ? rules[0] : 0;
    }
    count = tie_discard_wider(pack, rules, tie_discard_wider(pack, rules, count, true), false);
    const PackEvent *event = &pack->events[occasion->event];
    if (event->ties == TIES_RANDOM && count > 1) {
        occasion->scope.place = event->node;
        return rules[(uint32_t)dice_between(world, &occasion->scope, 0, 1, count) - 1];
    }
    uint32_t winner = rules[0];
    int64_t oldest = INT64_MAX;
    for (uint32_t at = 0; at < count && event->ties == TIES_OLDEST; at++) {
        int64_t fired = mark_get(world, &occasion->scope, pack->rules[rules[at]].node, MARK_FIRED);
        probe_note(world, PROBE_TIED, rules[at], rules[0]);
        if (fired < oldest) {
            oldest = fired;
            winner = rules[at];
        }
    }
    return winner;
}

// Leaves the eligible rules of the highest score in `best`, and returns how many there are.
static uint32_t match_scan(World *world, Occasion *occasion, uint32_t *best) {
    const wilco_pack *pack = world->pack;
    RowList rules = pack_list(pack, pack->events[occasion->event].rules);
    uint32_t count = 0;
    for (uint32_t at = 0; at < rules.count; at++) {
        const PackRule *rule = &pack->rules[rules.items[at]];
        if (count && pack_score(rule) < pack_score(&pack->rules[best[0]])) {
            break;
        }
        if ((rule->caption || !occasion->scope.thread) &&
            match_judge(world, occasion, rules.items[at]) == 0) {
            best[count++] = rules.items[at];
        }
    }
    return count;
}

// Whether a rule that the index has found is eligible.
static bool match_confirm(World *world, Occasion *occasion, const IndexEntry *entry) {
    Party party;
    if (occasion->scope.thread && !world->pack->rules[entry->rule].caption) {
        return false;
    }
    if (!entry->settled) {
        return match_judge(world, occasion, entry->rule) == 0;
    }
    // Mostly everyone is free, and then the rule's own rows need not be fetched at all.
    occasion->scope.local_count = occasion->argument_count;
    if (entry->simple && party_gather(world, &occasion->scope, entry->cast, &party) &&
        !party_blocker(world, &party, 0, 0, CLAIM_FREE)) {
        return true;
    }
    return !match_spent(world, &occasion->scope, entry->rule) &&
           match_can_cast(world, occasion, entry->rule);
}

// The same as match_scan, which is its reference, but by way of the index.
static uint32_t match_search(World *world, Occasion *occasion, uint32_t *best) {
    IndexSearch search;
    index_start(world, occasion, &search);
    uint32_t count = 0;
    for (uint32_t found; !count && (found = index_next(world, &search, best)) != 0;) {
        for (uint32_t at = 0; at < found; at++) {
            const IndexEntry *entry = &world->pack->index.entries[best[at]];
            if (match_confirm(world, occasion, entry)) {
                best[count++] = entry->rule;
            }
        }
    }
    return count;
}

uint32_t match_event(World *world, Occasion *occasion) {
    uint32_t *best = world->state.scratch_rules;
    uint32_t count = world->pack->index.memory ? match_search(world, occasion, best)
                                               : match_scan(world, occasion, best);
    uint32_t winner = match_break_tie(world, occasion, best, count);
    return winner && !match_cast_roles(world, occasion, winner) ? winner : 0;
}
