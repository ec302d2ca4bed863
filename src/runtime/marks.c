// What rules and statements remember: that they are spent, when they fired, how often they ran.
#include "runtime/world.h"

int64_t *marks_of(const World *world, int owner, uint32_t entity) {
    const uint32_t *counts = world->pack->mark_counts;
    return world->state.marks +
           (owner == MARKS_WORLD ? 0 : counts[MARKS_WORLD] + (size_t)entity * counts[MARKS_ENTITY]);
}

int64_t *mark_find(const World *world, uint32_t node, MarkKind kind, uint32_t entity) {
    const NodeInfo *info = &world->pack->info[node];
    uint32_t bit = 1U << kind;
    int owner = info->marks[MARKS_ENTITY] & bit ? MARKS_ENTITY : MARKS_WORLD;
    if (!(info->marks[owner] & bit)) {
        return NULL;
    }
    int64_t *mark = marks_of(world, owner, entity) + info->first_mark[owner];
    for (uint32_t earlier = info->marks[owner] & (bit - 1); earlier; earlier &= earlier - 1) {
        mark++;
    }
    return mark;
}

static int64_t *mark_in_scope(const World *world, const Scope *scope, uint32_t node,
                              MarkKind kind) {
    const PackNode *row = world_node(world, node);
    uint32_t flags = kind == MARK_TURN ? world_node(world, row->parent)->flags : row->flags;
    uint32_t entity = scope->self;
    if (kind != MARK_FIRED && kind != MARK_TRUE && (flags & (FLAG_PER_SENDER | FLAG_PER_TARGET))) {
        entity = flags & FLAG_PER_SENDER ? scope->sender : scope->target;
    }
    return mark_find(world, node, kind, entity);
}

int64_t mark_get(const World *world, const Scope *scope, uint32_t node, MarkKind kind) {
    const int64_t *mark = mark_in_scope(world, scope, node, kind);
    return mark ? *mark : 0;
}

void mark_set(World *world, const Scope *scope, uint32_t node, MarkKind kind, int64_t value) {
    int64_t *mark = mark_in_scope(world, scope, node, kind);
    if (mark) {
        *mark = value;
    }
}

void mark_visit(World *world, uint32_t node) {
    ++*mark_find(world, node, MARK_VISITS, 0);
    watch_signal(world, SLOT_HISTORY);
}

WILCO_HOT void mark_heard(World *world, uint32_t line) {
    if (!mark_was_heard(world, line)) {
        world->state.heard[line / 64] |= (uint64_t)1 << line % 64;
        watch_signal(world, SLOT_HISTORY);
    }
}

void marks_reset(World *world) {
    const wilco_pack *pack = world->pack;
    State *state = &world->state;
    for (uint32_t at = 0; at < pack->mark_counts[MARKS_WORLD]; at++) {
        if (pack->marks[MARKS_WORLD][at].kind != MARK_ROLLS) {
            state->marks[at] = 0;
        }
    }
    memset(marks_of(world, MARKS_ENTITY, 0), 0,
           (size_t)state->entities_pool.used * pack->mark_counts[MARKS_ENTITY] * sizeof(int64_t));
    memset(state->heard, 0, state->sizes.heard * sizeof(uint64_t));
}
