// Reads a talk, story or reaction from a save. If it can no longer wait for what it was waiting
// for, it is left ready to run its statement again.
#include "runtime/save.h"

static void load_members(Loader *loader, Thread *thread) {
    World *world = loader->world;
    for (const char *name; *(name = load_string(loader));) {
        uint32_t row = entity_named(world, name, strlen(name));
        bool bystander = load_small(loader, 1);
        Entity *entity = &world->state.entities[row];
        if (!(entity->flags & WILCO_IS_SPEAKER) || row == PACK_NARRATOR ||
            !(thread->suspended || (thread->talking && !entity->talk))) {
            continue;
        }
        Member *member = party_enlist(world, thread, row);
        if (!member) {
            load_lack(loader, &loader->capacity.talks);
            return;
        }
        member->bystander = bystander && thread->talking;
        entity->talk = thread->talking ? thread->row : entity->talk;
    }
}

static void load_talk(Loader *loader, Thread *thread, bool is_story) {
    uint32_t flags = load_small(loader, UINT32_MAX);
    thread->talking = flags & SAVED_TALKING;
    thread->announced = flags & SAVED_ANNOUNCED;
    thread->suspended = flags & SAVED_SUSPENDED;
    thread->parked = flags & SAVED_PARKED;
    thread->committed = flags & SAVED_COMMITTED;
    thread->talk_depth = load_small(loader, MAX_FRAMES);
    thread->suspended_order = load_order(loader);
    SavedTimer patience = load_timer(loader);
    thread->chooser = load_entity(loader);
    if (thread->suspended) {
        loader->world->state.suspended_talks++;
        load_start_timer(loader, patience, &thread->resume_timer, TIMER_RESUME, thread->row);
    }
    load_members(loader, thread);
    bool sound = (thread->talk_depth ? thread->talking != thread->suspended : !thread->suspended) &&
                 (is_story ? thread->talk_depth != 1 : thread->talk_depth == 1) &&
                 !(thread->parked && (thread->talking || !is_story));
    loader->reader.failed = loader->reader.failed || !sound;
}

// ---- Menus ----

static bool load_option_fits(const wilco_pack *pack, const MenuOption *option) {
    const PackNode *node = &pack->nodes[option->node];
    const PackRule *rule = &pack->rules[option->rule];
    if (option->state == OPTION_HIDDEN) {
        return !option->rule;
    }
    if (node->op == PACK_OFFER) {
        return option->state == OPTION_ENABLED && rule->caption && rule->event == node->a;
    }
    return !option->rule && (option->state == OPTION_TIMEOUT) == (node->c != 0);
}

// Gives each choice of `menu` its saved state, or leaves it to be tested. With no menu, only reads.
static void load_options(Loader *loader, Thread *thread, uint32_t menu) {
    World *world = loader->world;
    if (menu && !menu_list(world, thread, menu)) {
        load_lack(loader, &loader->capacity.talks);
    }
    bool any = false;
    for (uint32_t state; (state = load_small(loader, OPTION_UNTESTED + 1)) != 0; any = true) {
        uint32_t node = load_node(loader);
        const PackNode *offered = world_node(world, load_node(loader));
        EACH_OPTION(world, thread, option) {
            MenuOption saved = {option->next, node, state - 1,
                                offered->op == PACK_RULE ? offered->a : 0};
            if (option->node == node && load_option_fits(world->pack, &saved)) {
                *option = saved;
            }
        }
    }
    if (menu && !any) {
        menu_close(world, thread, WILCO_REPLACED, 0);
    }
}

// ---- Waits ----

static bool load_has_member(const World *world, const Thread *thread, uint32_t entity) {
    return thread->talking && world->state.entities[entity].talk == thread->row;
}

static bool load_speaker_fits(World *world, const Thread *thread, uint32_t speaker) {
    const Frame *frame = thread_frame(world, thread);
    const PackNode *node = world_node(world, frame->at);
    Scope scope = frame_scope(world, thread, frame);
    if (!load_has_member(world, thread, speaker) &&
        !(thread->talking && speaker == PACK_NARRATOR)) {
        return false;
    }
    return node->op == PACK_CHOICE ||
           (node->op == PACK_LINE &&
            evaluate_entity(world, &scope, world->pack->lines[node->a].speaker) == speaker);
}

static bool load_wait_fits(World *world, const Thread *thread, Wait wait, uint32_t speaker) {
    uint32_t op = world_node(world, thread_frame(world, thread)->at)->op;
    switch (wait) {
    case WAIT_DELAY:
    case WAIT_LINE:
        return load_speaker_fits(world, thread, speaker);
    case WAIT_MENU:
        return op == PACK_MENU && load_has_member(world, thread, thread->chooser);
    case WAIT_TIME:
        return op == PACK_WAIT;
    case WAIT_UNTIL:
        return op == PACK_WAIT_UNTIL;
    case WAIT_EVENT:
        return op == PACK_WAIT_FOR;
    case WAIT_ACTION:
        return op == PACK_ACTION && thread->self && !thread->talking;
    default:
        return thread->self && !thread->talking;
    }
}

// The menu that is open, beside the line or by itself, or 0.
static uint32_t load_open_menu(const World *world, const Thread *thread) {
    uint32_t at = thread_frame(world, thread)->at;
    if (thread->wait == WAIT_LINE && load_has_member(world, thread, thread->chooser)) {
        return line_overlapped_menu(world, at);
    }
    return thread->wait == WAIT_MENU ? at : 0;
}

static void load_wait(Loader *loader, Thread *thread, bool in_place) {
    World *world = loader->world;
    Frame *frame = thread_frame(world, thread);
    Wait wait = (Wait)load_small(loader, WAIT_KINDS - 1);
    thread->shown = load_order(loader);
    uint32_t speaker = load_entity(loader);
    SavedTimer timer = load_timer(loader);
    SavedTimer deadline = load_timer(loader);
    uint32_t row = thread->row;
    if (in_place && !thread->suspended && !thread->parked &&
        load_wait_fits(world, thread, wait, speaker)) {
        thread->wait = wait;
    } else if (wait != WAIT_NONE && frame->again) {
        frame->remaining = timer.order ? timer.due - world->state.now : -1;
    }
    if (thread->wait == WAIT_DELAY || thread->wait == WAIT_LINE) {
        thread->speaker = speaker;
        world->state.speaking += thread->wait == WAIT_LINE;
        world->state.entities[speaker].speaking += thread->wait == WAIT_LINE;
    }
    if (thread->wait == WAIT_DELAY) {
        load_start_timer(loader, timer, &thread->line_timer, TIMER_LINE, row);
    } else if (thread->wait >= WAIT_MENU && thread->wait <= WAIT_EVENT) {
        load_start_timer(loader, timer, &thread->timer, TIMER_WAIT, row);
    }
    if (thread->wait == WAIT_UNTIL) {
        load_start_timer(loader, deadline, &world->state.tickets[thread->job].deadline,
                         TIMER_DEADLINE, thread->job);
    }
    load_options(loader, thread, load_open_menu(world, thread));
    if (thread->wait == WAIT_MENU && !thread->options) {
        thread->wait = WAIT_NONE;
    }
}

// ---- Threads ----

// A story whose actor has no goals any more only leaves its frames, with their exits.
static void load_abandon(World *world, Thread *thread) {
    if (thread->suspended) {
        talk_close(world, thread, WILCO_REPLACED);
    }
    thread->parked = false;
    thread->talking = true;
    thread->talk_depth = 1;
    EACH_FRAME(world, thread, frame) {
        frame_go(frame, 0);
        frame->resumed = false;
    }
}

static bool load_frames(Loader *loader, Thread *thread) {
    uint32_t count = load_small(loader, MAX_FRAMES);
    bool in_place = false;
    if (count == 0 || count < thread->talk_depth) {
        loader->reader.failed = true;
    } else if (POOL_ROOM(&loader->world->state, frames) < count) {
        load_lack(loader, &loader->capacity.talks);
    }
    for (; count > 0 && load_going(loader); count--) {
        in_place = load_frame(loader, thread);
    }
    return in_place;
}

void load_thread(Loader *loader) {
    World *world = loader->world;
    if (POOL_ROOM(&world->state, threads) == 0) {
        load_lack(loader, &loader->capacity.talks);
        return;
    }
    Thread *thread = thread_add(world);
    thread->order = load_order(loader);
    uint32_t origin = load_node(loader);
    thread->cause = load_event(loader);
    thread->sender = load_entity(loader);
    thread->target = load_entity(loader);
    const char *self = load_string(loader);
    thread->priority = (int32_t)load_small(loader, UINT32_MAX);
    thread->claim = load_small(loader, CLAIM_EQUAL);
    thread->edited = loader->edited;
    load_talk(loader, thread, *self != 0);
    bool in_place = load_frames(loader, thread);
    if (!load_going(loader)) {
        return;
    }
    uint32_t op = world_node(world, origin)->op;
    bool fits =
        *self ? op == PACK_STORY || op == PACK_REACTION : op == PACK_RULE || op == PACK_WHEN;
    thread->origin = fits ? origin : 0;
    Entity *actor = &world->state.entities[*self ? entity_named(world, self, strlen(self)) : 0];
    if (actor->job) {
        thread->self = (uint32_t)(actor - world->state.entities);
        thread->below = actor->doing;
        actor->doing = thread->row;
    } else if (*self) {
        load_abandon(world, thread);
        in_place = false;
    }
    load_wait(loader, thread, in_place);
    scheduler_resend(world, thread);
}
