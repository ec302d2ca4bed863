// The machine's one loop. It does one small thing at a time, always the first that applies, and can
// stop between any two.
#include "runtime/machine.h"

void scheduler_begin_input(World *world) {
    world->steps = world->problem_count = 0;
    world->overrun = world->halted = false;
    watch_signal(world, SLOT_INPUT);
}

bool scheduler_count_step(World *world, uint32_t node) {
    if (++world->steps > MAX_STEPS && !world->overrun) {
        world->overrun = world->halted = true;
        report_problem(world, WILCO_PROBLEM_RUNAWAY, node,
                       "this ran for %g steps without waiting, and was stopped; a loop needs a "
                       "line, a wait or a way out",
                       (double)MAX_STEPS);
    }
    return !world->overrun;
}

// ---- Sending again ----

void scheduler_resend(World *world, Thread *thread) {
    thread->unsent = true;
    job_rank(world, thread->job, PHASE_READY, 1, thread->shown);
    job_wake(world, thread->job);
}

// After an edit, a talk takes its new holds and claims its new speakers. False if it could not.
static bool resend_adapt(World *world, Thread *thread) {
    Frame *frames[MAX_FRAMES];
    uint32_t count = thread_frames(world, thread, frames);
    thread->edited = false;
    for (uint32_t at = 0; at < count; at++) {
        uint32_t cast = tree_cast(world->pack, frames[at]->routine);
        Scope scope = frame_scope(world, thread, frames[at]);
        Party party;
        if (frames[at]->entered) {
            frame_take_holds(world, thread, frames[at]);
        }
        if (thread->talking && cast && party_gather(world, &scope, cast, &party) &&
            !talk_claim(world, thread, &scope, &party, 0)) {
            return false;
        }
    }
    return true;
}

static void resend_run(World *world, Thread *thread) {
    thread->unsent = false;
    if (thread->announced && !thread->talk && thread->talking) {
        talk_announce(world, thread, WILCO_RESUMED);
    } else if (thread->announced && !thread->talk) {
        thread->talk = world_new_handle(world, thread->row);
    }
    if (thread->edited && !resend_adapt(world, thread)) {
        return;
    }
    if (thread->suspended) {
        talk_await_members(world, thread);
    } else if (thread->wait == WAIT_LINE) {
        line_send(world, thread);
    } else if (thread->wait == WAIT_ACTION && !thread->action) {
        action_send(world, thread);
    } else if (thread->wait == WAIT_UNTIL || thread->wait == WAIT_SPEAKERS) {
        job_rank(world, thread->job, PHASE_WAKE, 0, thread->order);
        job_wake(world, thread->job);
    } else if (thread->wait == WAIT_NONE) {
        thread_ready(world, thread);
    }
    if (thread->options) {
        menu_resend(world, thread);
    }
}

// ---- Jobs and timers ----

static void scheduler_run_thread(World *world, Thread *thread) {
    if (thread->unsent) {
        resend_run(world, thread);
    } else if (thread->suspended) {
        talk_try_resume(world, thread);
    } else if (thread->wait == WAIT_UNTIL) {
        wait_test(world, thread);
    } else if (thread->wait == WAIT_SPEAKERS && world->overrun) {
        watch_only(world, thread->job, SLOT_INPUT);
    } else if (thread->wait == WAIT_SPEAKERS) {
        thread_ready(world, thread);
    } else if (thread->wait == WAIT_NONE) {
        world->running = thread->row;
    }
}

static void scheduler_run_job(World *world) {
    const Ticket *job = &world->state.tickets[job_next(world)];
    switch (job->kind) {
    case JOB_THREAD:
        scheduler_run_thread(world, &world->state.threads[job->subject]);
        break;
    case JOB_PENDING:
        pending_run(world, &world->state.pendings[job->subject]);
        break;
    case JOB_WHEN:
        when_test(world, job->subject);
        break;
    default:
        actor_advance(world, job->subject);
    }
}

// Each of these stops the timer that it is given.
static void scheduler_fire_timer(World *world, uint32_t kind, uint32_t subject) {
    State *state = &world->state;
    switch (kind) {
    case TIMER_DEADLINE:
        timer_stop(world, &state->tickets[subject].deadline);
        job_wake(world, subject);
        break;
    case TIMER_LINE:
        line_tick(world, &state->threads[subject]);
        break;
    case TIMER_WAIT:
        (state->threads[subject].options ? menu_time_out : wait_time_out)(world,
                                                                          &state->threads[subject]);
        break;
    case TIMER_RESUME:
        talk_drop(world, &state->threads[subject]);
        break;
    case TIMER_PENDING:
        (state->pendings[subject].kind == PENDING_QUEUED ? pending_destroy : pending_release)(
            world, &state->pendings[subject]);
        break;
    default:
        fact_reset(world, subject);
    }
}

static void scheduler_step_thread(World *world) {
    Thread *thread = &world->state.threads[world->running];
    Frame *frame = thread_frame(world, thread);
    if (scheduler_count_step(world, frame->at ? frame->at : frame->routine)) {
        statement_step(world, thread, frame);
    } else {
        thread_end(world, thread, WILCO_CUT);
    }
}

// ---- `reset world` ----

// Ends one thread, so that each has room for its exits; when none is left, does the rest.
static void scheduler_reset(World *world) {
    State *state = &world->state;
    if (state->first_thread) {
        uint32_t self = state->threads[state->first_thread].self;
        uint32_t row = self ? state->entities[self].doing : state->first_thread;
        thread_end(world, &state->threads[row], WILCO_CUT);
        return;
    }
    while (state->first_pending) {
        pending_destroy(world, &state->pendings[state->first_pending]);
    }
    facts_reset_world(world);
    marks_reset(world);
    state->epoch = state->spoke_at = state->now;
    EACH_ENTITY(world, entity) {
        state->entities[entity].spoke = 0;
        state->entities[entity].spoke_at = state->now;
        job_wake(world, state->entities[entity].job);
    }
    for (uint32_t index = 0; index < world->pack->whens.count; index++) {
        job_wake(world, when_job(index));
    }
    world->resetting = false;
}

// ---- The loop ----

// Moves the clock to the next timer, or to the end of the update.
static void scheduler_advance_clock(World *world) {
    const Ticket *timer = timer_first(world);
    bool reached = !timer || timer->rank > world->update_end;
    wilco_time next = reached ? world->update_end : timer->rank;
    if (next > world->state.now) {
        world->state.now = next;
        world->steps = 0;
        world->overrun = false;
    }
    if (reached) {
        world->updating = false;
        watch_signal(world, SLOT_UPDATE);
    }
}

static inline bool scheduler_timer_is_due(const World *world) {
    return world->state.timer_count && timer_first(world)->rank <= world->state.now;
}

static inline bool scheduler_has_work(const World *world) {
    const State *state = &world->state;
    return (world->running | state->agenda_count | state->unreported) ||
           (world->updating | world->resetting) || scheduler_timer_is_due(world);
}

WILCO_HOT void scheduler_speak_on(World *world, Thread *thread) {
    const State *state = &world->state;
    Frame *frame = thread_frame(world, thread);
    const NodeInfo *info = &world->pack->info[frame->at];
    if (info->speaker && info->routine == frame->routine && world->running == thread->row &&
        !(world->steps | world->resetting | state->unreported | state->fixed_count) &&
        outputs_have_room(&world->outputs)) {
        world->steps += line_begin_plain(world, thread, frame, info->speaker);
    }
}

static void scheduler_loop(World *world) {
    State *state = &world->state;
    do {
        if (!outputs_have_room(&world->outputs)) {
            world->paused = true;
            return;
        }
        if (state->unreported) {
            facts_report_late(world);
        } else if (world->resetting) {
            scheduler_reset(world);
        } else if (world->running) {
            scheduler_step_thread(world);
        } else if (state->agenda_count) {
            scheduler_run_job(world);
        } else if (scheduler_timer_is_due(world)) {
            scheduler_fire_timer(world, timer_first(world)->kind, timer_first(world)->subject);
        } else {
            scheduler_advance_clock(world);
        }
        if (state->fixed_count) {
            dice_forget_used(world);
        }
    } while (scheduler_has_work(world));
}

WILCO_HOT void scheduler_settle(World *world) {
    world->paused = false;
    if (scheduler_has_work(world)) {
        scheduler_loop(world);
    }
}
