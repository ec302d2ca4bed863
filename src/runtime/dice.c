// Rolls. Each is a pure function of the seed, its place, a saved count and whom it is about, so it
// comes out the same however often, and in whatever order, tests are made.
#include <math.h>

#include "runtime/world.h"

void dice_shake(World *world, uint32_t node) {
    if (world->pack->info[node].marks[MARKS_WORLD] & 1U << MARK_ROLLS) {
        ++*mark_find(world, node, MARK_ROLLS, 0);
    }
}

static uint64_t dice_bits(const World *world, const Scope *scope, uint32_t salt) {
    const Entity *entities = world->state.entities;
    int64_t count =
        scope->rolls >= 0 ? scope->rolls : mark_get(world, scope, scope->place, MARK_ROLLS);
    uint64_t about = entities[scope->sender].key + 3 * entities[scope->self].key +
                     5 * entities[scope->candidate].key;
    uint64_t bits = hash_mix(hash_mix(world->state.seed) ^ tree_key(world->pack, scope->place));
    bits = hash_mix(hash_mix(bits + (uint64_t)count) ^ about);
    return hash_mix(bits + salt);
}

double dice_fraction(const World *world, const Scope *scope, uint32_t salt) {
    return (double)(dice_bits(world, scope, salt) >> 11) / (double)(UINT64_C(1) << 53);
}

bool dice_steered(const World *world, const Scope *scope, uint32_t salt, Roll roll, double *value) {
    double way;
    if (!world->probe.steer || roll.ways < 2) {
        return false;
    }
    roll.place = scope->place;
    roll.key = dice_bits(world, scope, salt);
    if (!world->probe.steer(world->probe.context, &roll, &way)) {
        return false;
    }
    *value = roll.first + way;
    return true;
}

bool dice_chance(World *world, const Scope *scope, uint32_t salt, double probability) {
    double fixed;
    Roll roll = {ROLL_CHANCE, 0, 0, probability > 0 && probability < 1 ? 2.0 : 1.0, 0};
    if (dice_fixed(world, scope->place, &fixed) || dice_steered(world, scope, salt, roll, &fixed)) {
        return fixed != 0;
    }
    return dice_fraction(world, scope, salt) < probability;
}

double dice_between(World *world, const Scope *scope, uint32_t salt, double low, double high) {
    double least = ceil(low < high ? low : high);
    double most = floor(low < high ? high : low);
    double value;
    Roll roll = {ROLL_BETWEEN, 0, 0, most - least + 1, least};
    if (!dice_fixed(world, scope->place, &value) &&
        !dice_steered(world, scope, salt, roll, &value)) {
        value = least + floor(dice_fraction(world, scope, salt) * (most - least + 1));
    }
    value = value < most ? floor(value) : most;
    return value > least ? value : least;
}

bool dice_fixed(World *world, uint32_t place, double *value) {
    for (uint32_t at = 0; at < world->state.fixed_count; at++) {
        FixedRoll *roll = &world->state.fixed[at];
        if (roll->node == place) {
            roll->used = roll->used || !world->reading;
            *value = roll->value;
            return true;
        }
    }
    return false;
}

bool dice_fix(World *world, uint32_t place, double value) {
    State *state = &world->state;
    uint32_t at = 0;
    while (at < state->fixed_count && state->fixed[at].node != place) {
        at++;
    }
    if (at == MAX_FIXED_ROLLS) {
        return false;
    }
    FixedRoll roll = {place, false, value};
    state->fixed[at] = roll;
    state->fixed_count += at == state->fixed_count;
    return true;
}

void dice_forget_used(World *world) {
    State *state = &world->state;
    uint32_t kept = 0;
    for (uint32_t at = 0; at < state->fixed_count; at++) {
        if (!state->fixed[at].used) {
            state->fixed[kept++] = state->fixed[at];
        }
    }
    state->fixed_count = kept;
}
