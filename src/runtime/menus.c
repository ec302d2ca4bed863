// Menus: testing choices and offers, showing them, and taking the one that is chosen.
#include "runtime/machine.h"

static void offer_occasion(World *world, const Thread *thread, uint32_t offer, Occasion *occasion) {
    occasion_begin(world, occasion, world_node(world, offer)->a, thread->sender, thread->target);
    occasion->scope.thread = thread->row;
    occasion->scope.self = thread->self;
}

static Scope choice_scope(const World *world, const Thread *thread, uint32_t choice) {
    Scope scope = frame_scope(world, thread, thread_frame(world, thread));
    scope.place = choice;
    scope.speaker = thread->chooser;
    return scope;
}

static void option_test(World *world, const Thread *thread, MenuOption *option) {
    const PackNode *node = world_node(world, option->node);
    if (node->op == PACK_OFFER) {
        Occasion occasion;
        offer_occasion(world, thread, option->node, &occasion);
        option->rule = match_event(world, &occasion);
        option->state = option->rule ? OPTION_ENABLED : OPTION_HIDDEN;
        dice_shake(world, world->pack->events[node->a].node);
        return;
    }
    // Most choices have no test and no timeout, and remember nothing.
    if (!(node->test | node->b | node->c) && !tree_has_marks(world->pack, option->node)) {
        option->state = OPTION_ENABLED;
        return;
    }
    Scope scope = choice_scope(world, thread, option->node);
    dice_shake(world, option->node);
    if (mark_get(world, &scope, option->node, MARK_SPENT) ||
        !evaluate_test(world, &scope, node->test)) {
        option->state = OPTION_HIDDEN;
    } else if (evaluate_test(world, &scope, node->b)) {
        option->state = node->c ? OPTION_TIMEOUT : OPTION_ENABLED;
    } else {
        option->state = node->c ? OPTION_HIDDEN : OPTION_DISABLED;
    }
}

// The `after` choice that comes soonest, or 0.
static uint32_t menu_timeout(World *world, const Thread *thread, wilco_time *after) {
    uint32_t soonest = 0;
    *after = 0;
    EACH_OPTION(world, thread, option) {
        if (option->state == OPTION_TIMEOUT) {
            Scope scope = choice_scope(world, thread, option->node);
            wilco_time time = evaluate_duration(world, &scope, world_node(world, option->node)->c);
            if (!soonest || time < *after) {
                soonest = option->node;
                *after = time;
            }
        }
    }
    return soonest;
}

static void menu_discard(World *world, Thread *thread) {
    while (thread->options) {
        uint32_t row = thread->options;
        thread->options = world->state.options[row].next;
        POOL_GIVE(&world->state, options, row);
    }
    thread->menu_node = 0;
}

// Tests what is untested, and returns whether there is anything to choose.
static bool menu_test(World *world, const Thread *thread) {
    bool enabled = false;
    EACH_OPTION(world, thread, option) {
        if (option->state == OPTION_UNTESTED) {
            option_test(world, thread, option);
        }
        enabled = enabled || option->state == OPTION_ENABLED;
    }
    return enabled;
}

bool menu_list(World *world, Thread *thread, uint32_t menu) {
    State *state = &world->state;
    uint32_t *last = &thread->options;
    EACH_CHILD(world->pack, menu, choice) {
        if (!(*last = POOL_TAKE(state, options))) {
            menu_discard(world, thread);
            return false;
        }
        state->options[*last].node = choice;
        state->options[*last].state = OPTION_UNTESTED;
        last = &state->options[*last].next;
    }
    thread->menu_node = menu;
    return true;
}

bool menu_prepare(World *world, Thread *thread, uint32_t menu, uint32_t *fallback) {
    wilco_time after;
    if (!menu_list(world, thread, menu)) {
        report_problem(world, WILCO_PROBLEM_FULL, menu,
                       "too many menus are open, so this one was skipped; reserve more talks");
    }
    if (menu_test(world, thread)) {
        return true;
    }
    *fallback = menu_timeout(world, thread, &after);
    menu_discard(world, thread);
    return false;
}

// ---- Showing ----

void menu_describe(const World *world, const Thread *thread, wilco_output *output) {
    output->talk = thread->talk;
    output->menu = thread->menu;
    report_entity(world, thread->chooser, output);
}

static void menu_report_close(World *world, Thread *thread, int32_t reason, uint32_t chosen) {
    if (thread->menu) {
        wilco_output *output = outputs_add(&world->outputs, WILCO_MENU_CLOSED, 0);
        output->reason = reason;
        output->id = pack_string(world->pack, world_node(world, chosen)->id);
        menu_describe(world, thread, output);
    }
    thread->menu = 0;
}

static bool option_is_shown(const MenuOption *option) {
    return option->state == OPTION_ENABLED || option->state == OPTION_DISABLED;
}

uint32_t menu_caption(World *world, const Thread *thread, const MenuOption *option,
                      Occasion *occasion) {
    if (!option->rule) {
        const PackNode *node = world_node(world, option->node);
        occasion->scope = choice_scope(world, thread, option->node);
        return node->op == PACK_CHOICE ? node->a : 0;
    }
    offer_occasion(world, thread, option->node, occasion);
    match_cast_roles(world, occasion, option->rule);
    return world->pack->rules[option->rule].caption;
}

static void option_show(World *world, const Thread *thread, const MenuOption *option,
                        TextBuffer *buffer, wilco_choice *choice) {
    const wilco_pack *pack = world->pack;
    const PackNode *node = world_node(world, option->node);
    uint32_t line = node->a;
    uint32_t characters;
    choice->text = node->op == PACK_CHOICE ? words_plain(world, line, &characters) : NULL;
    if (!choice->text) {
        Occasion occasion;
        line = menu_caption(world, thread, option, &occasion);
        choice->text = words_render(world, &occasion.scope, line, buffer, &characters);
    }
    choice->id = pack_string(pack, pack->lines[line].id);
    choice->tags = pack_string(pack, pack->lines[line].tags);
    choice->enabled = option->state == OPTION_ENABLED;
    choice->reserved = 0;
}

void menu_send(World *world, Thread *thread) {
    menu_report_close(world, thread, WILCO_REPLACED, 0);
    thread->menu = world_new_handle(world, thread->row);
    TextBuffer buffer = words_buffer(world);
    wilco_output output = outputs_blank;
    output.kind = WILCO_MENU_OPENED;
    output.choices = world->state.scratch_choices;
    EACH_OPTION(world, thread, option) {
        if (option_is_shown(option)) {
            option_show(world, thread, option, &buffer,
                        &world->state.scratch_choices[output.count++]);
        }
    }
    if (thread->timer) {
        output.duration = world->state.tickets[thread->timer].rank - world->state.now;
    } else {
        menu_timeout(world, thread, &output.duration);
    }
    menu_describe(world, thread, &output);
    report_place(world, thread->menu_node, &output);
    outputs_send(&world->outputs, &output, buffer.data, buffer.length ? buffer.capacity : 0);
}

void menu_await(World *world, Thread *thread) {
    wilco_time after;
    frame_go(thread_frame(world, thread), thread->menu_node);
    if (!menu_timeout(world, thread, &after)) {
        timer_stop(world, &thread->timer);
    } else if (!thread->timer) {
        timer_start(world, &thread->timer, TIMER_WAIT, thread->row, after);
    }
    thread_block(world, thread, WAIT_MENU);
}

void menu_close(World *world, Thread *thread, int32_t reason, uint32_t chosen) {
    menu_report_close(world, thread, reason, chosen);
    timer_stop(world, &thread->timer);
    menu_discard(world, thread);
}

// ---- Choosing ----

// Goes on in the block of a choice, or below the menu if there is none.
static void menu_take(World *world, Thread *thread, uint32_t menu, uint32_t choice) {
    const PackNode *node = world_node(world, choice);
    Frame *frame = thread_frame(world, thread);
    Scope scope = choice_scope(world, thread, choice);
    probe_note(world, PROBE_TAKEN, choice, 0);
    mark_set(world, &scope, choice, MARK_SPENT, 1);
    if (node->a && (node->flags & FLAG_SAY)) {
        frame_go(frame, choice);
        return;
    }
    if (node->a) {
        mark_heard(world, node->a);
    }
    frame_go(frame, choice ? tree_enter(world->pack, choice) : tree_after(world->pack, menu));
    if (!thread->talk_depth && thread->talking) {
        talk_close(world, thread, WILCO_NORMAL);
    }
}

static bool menu_get_chooser(World *world, Thread *thread) {
    if (thread->talk && thread->chooser &&
        world->state.entities[thread->chooser].talk == thread->row) {
        return true;
    }
    Scope scope = frame_scope(world, thread, thread_frame(world, thread));
    Party party;
    party_begin(world, &party);
    if (party_add_chooser(world, &scope, &party)) {
        return talk_claim(world, thread, &scope, &party, 0);
    }
    talk_lack(world, thread, &scope, &party);
    return false;
}

void menu_begin(World *world, Thread *thread) {
    uint32_t menu = thread_frame(world, thread)->at;
    uint32_t fallback;
    if (!menu_get_chooser(world, thread)) {
        return;
    }
    if (menu_prepare(world, thread, menu, &fallback)) {
        thread->shown = world_stamp(world);
        menu_await(world, thread);
        menu_send(world, thread);
    } else {
        menu_take(world, thread, menu, fallback);
    }
}

void menu_time_out(World *world, Thread *thread) {
    wilco_time after;
    uint32_t menu = thread->menu_node;
    uint32_t choice = menu_timeout(world, thread, &after);
    menu_close(world, thread, WILCO_TIMED_OUT, choice);
    menu_take(world, thread, menu, choice);
    thread_ready(world, thread);
}

void menu_resend(World *world, Thread *thread) {
    bool waits = thread->wait == WAIT_MENU;
    if (menu_test(world, thread)) {
        if (waits) {
            menu_await(world, thread);
        }
        menu_send(world, thread);
    } else if (waits) {
        menu_time_out(world, thread);
    } else {
        menu_close(world, thread, WILCO_REPLACED, 0);
    }
}

MenuOption *menu_option(const World *world, const Thread *thread, uint32_t index) {
    EACH_OPTION(world, thread, option) {
        if (option_is_shown(option) && index-- == 0) {
            return option;
        }
    }
    return NULL;
}

// The offered rule runs inside this talk, as if called.
static void menu_take_offer(World *world, Thread *thread, const MenuOption *option,
                            Occasion *occasion) {
    uint32_t node = world->pack->rules[option->rule].node;
    Frame *caller = thread_frame(world, thread);
    frame_go(caller, world_node(world, option->node)->parent);
    if (!frame_make_room(world, thread) ||
        !talk_claim_cast(world, thread, &occasion->scope, world_node(world, node)->b)) {
        return;
    }
    frame_go(caller, option->node);
    caller->calling = true;
    Frame *frame = frame_add(world, thread, node);
    frame->at = tree_enter(world->pack, node);
    frame_set_locals(world, frame, occasion->locals, occasion->scope.local_count);
    thread->talk_depth = thread->talk_depth ? thread->talk_depth : frame->depth;
    match_spend(world, &occasion->scope, option->rule);
    thread_ready(world, thread);
}

static void menu_reopen(World *world, Thread *thread) {
    uint32_t menu = thread->menu_node;
    uint32_t fallback;
    menu_close(world, thread, WILCO_REPLACED, 0);
    if (thread->wait == WAIT_MENU) {
        thread_ready(world, thread);
    } else if (menu_prepare(world, thread, menu, &fallback)) {
        menu_send(world, thread);
    }
}

bool menu_choose(World *world, Thread *thread, const MenuOption *option) {
    MenuOption chosen = *option;
    uint32_t menu = thread->menu_node;
    Occasion occasion;
    bool possible;
    if (chosen.rule) {
        offer_occasion(world, thread, chosen.node, &occasion);
        possible = !match_spent(world, &occasion.scope, chosen.rule) &&
                   match_can_cast(world, &occasion, chosen.rule);
    } else {
        occasion.scope = choice_scope(world, thread, chosen.node);
        possible = !mark_get(world, &occasion.scope, chosen.node, MARK_SPENT);
    }
    if (!possible) {
        menu_reopen(world, thread);
        return false;
    }
    line_stop(world, thread, WILCO_CUT);
    menu_close(world, thread, WILCO_NORMAL, chosen.node);
    thread->wait = WAIT_NONE;
    if (chosen.rule) {
        menu_take_offer(world, thread, &chosen, &occasion);
    } else {
        menu_take(world, thread, menu, chosen.node);
        thread_ready(world, thread);
    }
    return true;
}
