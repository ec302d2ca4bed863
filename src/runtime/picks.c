// Chooses the child that a `pick` runs. Each child remembers its own last turn, so adding, removing
// or moving children never confuses a saved pick.
#include "runtime/machine.h"

// The dice of the pick itself, apart from any that a child's test throws.
enum { PICK_SALT = 0x7fffffff };

typedef struct Picker {
    World *world;
    Scope *scope;
    uint32_t pick;
    uint32_t latest; // The child that ran last.
    int64_t since;   // Children whose turn came after this are passed over.
    uint32_t avoided;
} Picker;

// 0 for a child that fails its test or is spent.
static double pick_weight(const Picker *picker, uint32_t child) {
    World *world = picker->world;
    const PackNode *node = world_node(world, child);
    if (node->op != PACK_LINE && node->op != PACK_GROUP) {
        return tree_is_statement(world->pack, child);
    }
    picker->scope->place = child;
    if (mark_get(world, picker->scope, child, MARK_SPENT) ||
        !evaluate_test(world, picker->scope, node->test)) {
        return 0;
    }
    double weight = node->c ? evaluate(world, picker->scope, node->c) : 1;
    return weight > 0 ? weight : 0;
}

static double pick_open_weight(const Picker *picker, uint32_t child) {
    bool open = child != picker->avoided &&
                mark_get(picker->world, picker->scope, child, MARK_TURN) <= picker->since;
    return open ? pick_weight(picker, child) : 0;
}

static uint32_t pick_draw(const Picker *picker) {
    const wilco_pack *pack = picker->world->pack;
    Roll roll = {ROLL_PICK, 0, 0, 0, 0};
    double total = 0;
    EACH_CHILD(pack, picker->pick, child) {
        double weight = pick_open_weight(picker, child);
        total += weight;
        roll.ways += weight > 0;
    }
    picker->scope->place = picker->pick;
    double left = dice_fraction(picker->world, picker->scope, PICK_SALT) * total;
    bool steered = dice_steered(picker->world, picker->scope, PICK_SALT, roll, &left);
    uint32_t drawn = 0;
    EACH_CHILD(pack, picker->pick, child) {
        double weight = left >= 0 ? pick_open_weight(picker, child) : 0;
        drawn = weight > 0 ? child : drawn;
        left -= steered && weight > 0 ? 1 : weight;
    }
    return drawn;
}

static uint32_t pick_shuffled(Picker *picker) {
    World *world = picker->world;
    picker->since = mark_get(world, picker->scope, picker->pick, MARK_ROUND);
    uint32_t drawn = pick_draw(picker);
    if (drawn) {
        return drawn;
    }
    picker->since = (int64_t)world_stamp(world);
    picker->avoided = picker->latest;
    drawn = pick_draw(picker);
    if (!drawn && picker->latest && pick_weight(picker, picker->latest) > 0) {
        drawn = picker->latest;
    }
    if (drawn) {
        mark_set(world, picker->scope, picker->pick, MARK_ROUND, picker->since);
    }
    return drawn;
}

// The first child after the latest; past the end, the first again or the last that still passes.
static uint32_t pick_in_order(const Picker *picker, bool wraps) {
    uint32_t fallback = 0;
    EACH_CHILD(picker->world->pack, picker->pick, child) {
        if (pick_weight(picker, child) > 0) {
            if (child > picker->latest) {
                return child;
            }
            fallback = wraps && fallback ? fallback : child;
        }
    }
    return fallback;
}

static uint32_t pick_fixed(const Picker *picker) {
    double position;
    if (dice_fixed(picker->world, picker->pick, &position)) {
        EACH_CHILD(picker->world->pack, picker->pick, child) {
            if (--position == 0 && pick_weight(picker, child) > 0) {
                return child;
            }
        }
    }
    return 0;
}

uint32_t pick_choose(World *world, Scope *scope, uint32_t pick) {
    uint32_t flags = world_node(world, pick)->flags;
    Picker picker = {world, scope, pick, 0, 0, 0};
    int64_t latest_turn = 0;
    EACH_CHILD(world->pack, pick, child) {
        int64_t turn = mark_get(world, scope, child, MARK_TURN);
        if (turn > latest_turn) {
            latest_turn = turn;
            picker.latest = child;
        }
        dice_shake(world, child);
    }
    uint32_t chosen = pick_fixed(&picker);
    if (!chosen && (flags & (FLAG_CYCLE | FLAG_LAST))) {
        chosen = pick_in_order(&picker, flags & FLAG_CYCLE);
    } else if (!chosen) {
        chosen = flags & FLAG_RANDOM ? pick_draw(&picker) : pick_shuffled(&picker);
    }
    if (chosen) {
        mark_set(world, scope, chosen, MARK_TURN, (int64_t)world_stamp(world));
        // Any pick that has run has a round, which is how a load report knows that it was lost.
        if (!mark_get(world, scope, pick, MARK_ROUND)) {
            mark_set(world, scope, pick, MARK_ROUND, 1);
        }
    }
    return chosen;
}
