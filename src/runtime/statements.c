// Runs statements, one step at a time.
#include "runtime/machine.h"

// After an effect, a `once` rule is no longer given back.
static void statement_commit(World *world, const Scope *scope) {
    if (scope->thread && !scope->in_hook) {
        world->state.threads[scope->thread].committed = true;
        probe_note(world, PROBE_EFFECT, scope->place, 0);
    }
}

static void statement_set(World *world, const Scope *scope, const PackNode *node) {
    uint32_t slot = fact_place(world, scope, node->a);
    double value = evaluate(world, scope, node->b);
    if (!slot) {
        report_problem(world, WILCO_PROBLEM_SCRIPT, scope->place,
                       "nothing was set, because this is a fact of 'none'");
        return;
    }
    if (node->flags & (FLAG_ADD | FLAG_SUBTRACT)) {
        value = evaluate_operation(world, scope, node->flags & FLAG_ADD ? OP_ADD : OP_SUBTRACT,
                                   fact_underneath(world, slot), value);
    }
    if (!node->c) {
        fact_write(world, slot, value);
    } else if (!fact_write_until(world, slot, value,
                                 world->state.now + evaluate_duration(world, scope, node->c), 0)) {
        report_problem(
            world, WILCO_PROBLEM_FULL, scope->place,
            "too many facts are set for a time, so this one was not; reserve more timers");
    }
}

static void statement_do(World *world, const Scope *scope, const PackNode *node) {
    const wilco_pack *pack = world->pack;
    RowList parameters = pack_list(pack, pack->names[node->a].parameters);
    RowList arguments = pack_list(pack, node->b);
    wilco_value values[PACK_MAX_PARAMETERS];
    for (uint32_t at = 0; at < parameters.count; at++) {
        value_export(world, pack->locals[parameters.items[at]].type,
                     evaluate(world, scope, rows_at(arguments, at)), &values[at]);
    }
    wilco_output output = outputs_blank;
    output.kind = WILCO_DO_COMMAND;
    output.talk = world->state.threads[scope->thread].talk;
    output.values = values;
    output.count = parameters.count;
    report_name(world, node->a, &output);
    report_place(world, scope->place, &output);
    report_send(world, &output);
}

static void statement_start_at(World *world, uint32_t target) {
    const PackNode *node = world_node(world, target);
    bool at_node = node->op == PACK_NODE;
    *mark_find(world, at_node ? node->parent : target, MARK_START, 0) = at_node ? target : 0;
}

// Returns false for a statement that is not an effect.
static bool statement_effect(World *world, const Scope *scope, const PackNode *node) {
    uint32_t entity;
    switch (node->op) {
    case PACK_SET:
        statement_set(world, scope, node);
        return true;
    case PACK_RESET_BOARD:
        facts_reset_board(world, node->a);
        return true;
    case PACK_RESET_ENTITY:
        entity = evaluate_entity(world, scope, node->a);
        if (entity) {
            facts_reset_entity(world, entity);
        }
        return true;
    case PACK_RESET_WORLD:
        world->resetting = true;
        return true;
    case PACK_DO:
        statement_do(world, scope, node);
        return true;
    case PACK_RAISE:
        event_raise(world, scope, scope->place);
        return true;
    case PACK_START_AT:
        statement_start_at(world, node->a);
        return true;
    default:
        return false;
    }
}

// Runs a statement that cannot block, and returns the next.
static uint32_t statement_instant(World *world, Scope *scope, uint32_t statement) {
    const wilco_pack *pack = world->pack;
    const PackNode *node = &pack->nodes[statement];
    bool enters = true;
    scope->place = statement;
    if (node->op != PACK_GROUP) {
        dice_shake(world, statement);
    }
    switch (node->op) {
    case PACK_IF:
        enters = evaluate_test(world, scope, node->test);
        break;
    case PACK_ONCE:
        enters = !mark_get(world, scope, statement, MARK_SPENT);
        mark_set(world, scope, statement, MARK_SPENT, 1);
        break;
    case PACK_GROUP:
        mark_set(world, scope, statement, MARK_SPENT, 1);
        break;
    case PACK_PICK: {
        uint32_t child = pick_choose(world, scope, statement);
        return child ? child : tree_after(pack, statement);
    }
    default:
        if (statement_effect(world, scope, node)) {
            statement_commit(world, scope);
        }
        return tree_after(pack, statement);
    }
    return enters ? tree_enter(pack, statement) : tree_else(pack, statement);
}

void statement_run_block(World *world, Scope *scope, uint32_t owner) {
    uint32_t end = world_node(world, owner)->end;
    for (uint32_t at = tree_enter(world->pack, owner); at > owner && at < end; world->steps++) {
        at = statement_instant(world, scope, at);
    }
}

static void statement_while(World *world, Thread *thread, Frame *frame) {
    Scope scope = frame_scope(world, thread, frame);
    dice_shake(world, frame->at);
    bool holds = evaluate_test(world, &scope, world_node(world, frame->at)->test);
    frame_go(frame,
             holds ? tree_enter(world->pack, frame->at) : tree_after(world->pack, frame->at));
}

void statement_step(World *world, Thread *thread, Frame *frame) {
    const NodeInfo *info = &world->pack->info[frame->at];
    if (info->routine != frame->routine && frame->at) {
        jump_follow_edit(world, thread);
        return;
    }
    if (info->speaker && line_begin_plain(world, thread, frame, info->speaker)) {
        return;
    }
    const PackNode *node = world_node(world, frame->at);
    Scope scope;
    switch (node->op) {
    case PACK_NONE:
        thread_return(world, thread);
        break;
    case PACK_LINE:
    case PACK_CHOICE:
        line_begin(world, thread);
        break;
    case PACK_MENU:
        menu_begin(world, thread);
        break;
    case PACK_WAIT:
    case PACK_WAIT_UNTIL:
    case PACK_WAIT_FOR:
        wait_begin(world, thread);
        break;
    case PACK_WHILE:
        statement_while(world, thread, frame);
        break;
    case PACK_GOTO:
        jump_goto(world, thread, node->a);
        break;
    case PACK_CALL:
    case PACK_ACT:
        jump_call(world, thread, frame->at);
        break;
    case PACK_ACTION:
    case PACK_NEEDS:
        action_plan(world, thread);
        break;
    case PACK_RETURN:
        jump_return(world, thread);
        break;
    case PACK_END:
        if (thread->talk_depth) {
            talk_finish(world, thread);
        } else {
            thread_end(world, thread, WILCO_NORMAL);
        }
        break;
    default:
        scope = frame_scope(world, thread, frame);
        frame_go(frame, statement_instant(world, &scope, frame->at));
    }
}
