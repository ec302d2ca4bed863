// The upper floor of the machine: rules, threads, talks, statements and behaviour.
#ifndef WILCO_RUNTIME_MACHINE_H
#define WILCO_RUNTIME_MACHINE_H

#include "runtime/world.h"

// NOLINTBEGIN(bugprone-macro-parentheses): these declare their last argument.
#define EACH_THREAD(world, thread)                                                                 \
    for (Thread *thread = (world)->state.threads + (world)->state.first_thread;                    \
         (thread) != (world)->state.threads; (thread) = (world)->state.threads + (thread)->next)

// Innermost first.
#define EACH_FRAME(world, thread, inside)                                                          \
    for (Frame *inside = (world)->state.frames + (thread)->frame;                                  \
         (inside) != (world)->state.frames; (inside) = (world)->state.frames + (inside)->caller)

#define EACH_MEMBER(world, thread, member)                                                         \
    for (Member *member = (world)->state.members + (thread)->members;                              \
         (member) != (world)->state.members; (member) = (world)->state.members + (member)->next)

#define EACH_OPTION(world, thread, option)                                                         \
    for (MenuOption *option = (world)->state.options + (thread)->options;                          \
         (option) != (world)->state.options; (option) = (world)->state.options + (option)->next)

#define EACH_PENDING(world, pending)                                                               \
    for (Pending *pending = (world)->state.pendings + (world)->state.first_pending;                \
         (pending) != (world)->state.pendings;                                                     \
         (pending) = (world)->state.pendings + (pending)->next)

// NOLINTEND(bugprone-macro-parentheses)

// An event being answered, with its arguments and then the roles of the rule being tried.
typedef struct Occasion {
    Scope scope;
    uint32_t event;
    uint32_t argument_count;
    Local locals[PACK_MAX_LOCALS];
} Occasion;

// Those whom a rule, jump or line needs. There is room for one party at a time.
typedef struct Party {
    uint32_t *entities;
    uint32_t count;
    uint32_t chooser;
    uint32_t unfit; // The expression of a speaker who is `none` or a thing.
} Party;

// ---- match.c ----

// With every argument at its zero.
void occasion_begin(World *world, Occasion *occasion, uint32_t event, uint32_t sender,
                    uint32_t target);
void occasion_add_local(Occasion *occasion, Local local);

// The rule that answers, with its roles cast in `occasion`, or 0. If the scope has a thread, this
// is an `offer` from that talk.
uint32_t match_event(World *world, Occasion *occasion);

// The winner among eligible rules of one score, given in source order. Overwrites `rules`.
uint32_t match_break_tie(World *world, Occasion *occasion, uint32_t *rules, uint32_t count);

// 0 if the rule is eligible, else a verdict. The steps after it make up the same.
int32_t match_judge(World *world, Occasion *occasion, uint32_t rule);
bool match_fits(World *world, const Scope *scope, uint32_t entity, uint32_t expression,
                uint32_t kind);
bool match_addressed(World *world, const Scope *scope, const PackRule *rule);
bool match_tests_hold(World *world, Occasion *occasion, uint32_t rule);
bool match_spent(const World *world, const Scope *scope, uint32_t rule);
bool match_can_cast(World *world, Occasion *occasion, uint32_t rule);

// The first needed role that nobody can fill, or 0.
uint32_t match_cast_roles(World *world, Occasion *occasion, uint32_t rule);
Claim match_claim(const PackNode *rule);

// Notes that a rule or reaction has started.
void match_spend(World *world, const Scope *scope, uint32_t rule);

// ---- index.c ----

// Starts looking through the rule index, which the pack must have.
void index_start(const World *world, const Occasion *occasion, IndexSearch *search);

// Lists the entries that pass all that the index tries and have the best score, below that of the
// last list. Returns how many there are.
uint32_t index_next(World *world, IndexSearch *search, uint32_t *found);

// ---- party.c ----

void party_begin(World *world, Party *party);
void party_add(Party *party, uint32_t entity);

// These fail where waiting would not help: a speaker who cannot speak, a menu with no player.
bool party_add_chooser(World *world, const Scope *scope, Party *party);
bool party_gather(World *world, const Scope *scope, uint32_t cast, Party *party);

// The first of them who cannot be had, or 0. The members of `own` can.
uint32_t party_blocker(const World *world, const Party *party, uint32_t own, int32_t priority,
                       Claim claim);

// Interrupts whatever they are in and makes them members. False, with a problem, if there is no
// room; nothing has changed then.
bool party_claim(World *world, Thread *thread, const Party *party);

// Bystanders join if they are free. Returns whether any did.
bool party_invite(World *world, Thread *thread, const Scope *scope, uint32_t cast);
bool party_may_be_away(World *world, const Scope *scope, uint32_t cast, uint32_t speaker);
Member *party_member(const World *world, const Thread *thread, uint32_t entity);
Member *party_enlist(World *world, Thread *thread, uint32_t entity);

// Frees the members. Unless `keep_needed`, the talk forgets them too.
void party_release(World *world, Thread *thread, bool keep_needed);

// Takes an entity out of its talk, which is interrupted unless they were only a bystander.
void party_withdraw(World *world, uint32_t entity);

// ---- events.c ----

void event_take(World *world, Occasion *occasion);
void event_raise(World *world, const Scope *scope, uint32_t statement);
void whens_declare(World *world);
void when_test(World *world, uint32_t index);

static inline uint32_t when_job(uint32_t index) {
    return index + 1;
}

// ---- pending.c ----

// NULL, with a problem, if there is no room.
Pending *pending_create(World *world, PendingKind kind, const Occasion *occasion, uint32_t rule);
void pending_destroy(World *world, Pending *pending);
void pending_occasion(World *world, const Pending *pending, Occasion *occasion);

// Puts a waiting event or queued rule on the agenda.
void pending_schedule(World *world, Pending *pending);

// Sends on an event from `raise`, now that it is due.
void pending_release(World *world, Pending *pending);

// The job of a waiting event or a queued rule.
void pending_run(World *world, Pending *pending);

static inline Local *pending_locals(const World *world, const Pending *pending) {
    const State *state = &world->state;
    return state->pending_locals + (size_t)(pending - state->pendings) * state->local_room;
}

// ---- threads.c ----

static inline Frame *thread_frame(const World *world, const Thread *thread) {
    return &world->state.frames[thread->frame];
}

static inline Local *frame_locals(const World *world, const Frame *frame) {
    const State *state = &world->state;
    return state->frame_locals + (size_t)(frame - state->frames) * state->local_room;
}

static inline uint32_t frame_op(const World *world, const Frame *frame) {
    return world_node(world, frame->routine)->op;
}

static inline Scope frame_scope(const World *world, const Thread *thread, const Frame *frame) {
    Scope scope = {thread->sender,
                   thread->target,
                   thread->self,
                   0,
                   frame_locals(world, frame),
                   frame->local_count,
                   frame->caller,
                   thread->row,
                   frame->at,
                   0,
                   -1,
                   false};
    return scope;
}

static inline void frame_go(Frame *frame, uint32_t statement) {
    frame->at = statement;
    frame->again = frame->noted = frame->calling = false;
}

// A thread with no frame yet. There must be room.
Thread *thread_add(World *world);

// A thread inside `origin`, not yet ready. NULL, with a problem, if there is no room.
Thread *thread_create(World *world, const Occasion *occasion, uint32_t origin);

// Ends it wherever it is, with its exits.
void thread_end(World *world, Thread *thread, int32_t reason);

// Has it run in its turn.
void thread_ready(World *world, Thread *thread);
void thread_block(World *world, Thread *thread, Wait wait);

// Cuts its line, withdraws its menu, drops its action or pauses its wait, so that the statement can
// be run again.
void thread_stop(World *world, Thread *thread, int32_t reason);

// Leaves frames until `depth` are left, closing the talk if it began above that.
void thread_unwind(World *world, Thread *thread, uint32_t depth, int32_t reason);

// Leaves the innermost frame and goes on in its caller, or ends the thread.
void thread_return(World *world, Thread *thread);

// Fills `frames`, outermost first, and returns how many there are.
enum { MAX_FRAMES = MAX_CALL_DEPTH + 2 };
uint32_t thread_frames(const World *world, const Thread *thread, Frame *frames[MAX_FRAMES]);

// There must be room.
Frame *frame_add(World *world, Thread *thread, uint32_t routine);

// Whether the thread can call deeper. If not, it has been ended, with a problem.
bool frame_make_room(World *world, Thread *thread);
void frame_set_locals(World *world, Frame *frame, const Local *locals, uint32_t count);

bool frame_has_hold(const World *world, const Frame *frame, uint32_t node);

// Takes the holds that the frame does not have yet.
void frame_take_holds(World *world, Thread *thread, Frame *frame);
void frame_enter(World *world, Thread *thread, Frame *frame);
void frame_leave(World *world, Thread *thread, Frame *frame, bool interrupted);

// ---- talks.c ----

// Starts a rule that can get its participants.
void talk_start(World *world, Occasion *occasion, uint32_t rule);

// Tells the game of the talk and its members: that it starts, or that there are more.
void talk_announce(World *world, Thread *thread, int32_t reason);
void talk_describe(const World *world, const Thread *thread, wilco_output *output);
void talk_close(World *world, Thread *thread, int32_t reason);

// Gets the party, and the bystanders of `cast`, into the thread's talk, or opens one for a story.
// If it cannot, the talk has been interrupted or the story waits, to run the statement again.
bool talk_claim(World *world, Thread *thread, const Scope *scope, const Party *party,
                uint32_t cast);

// The same for all that a cast needs.
bool talk_claim_cast(World *world, Thread *thread, const Scope *scope, uint32_t cast);

// For a party that could not be gathered: a story waits for a player; a talk is dropped.
void talk_lack(World *world, Thread *thread, const Scope *scope, const Party *party);

// Suspends the talk if it may resume, and drops it otherwise.
void talk_interrupt(World *world, Thread *thread);
void talk_drop(World *world, Thread *thread);

// Ends the talk normally. A story goes on after it.
void talk_finish(World *world, Thread *thread);
void talk_await_members(World *world, Thread *thread);
void talk_try_resume(World *world, Thread *thread);

// Drops the suspended talks that this one replaces by entering a conversation.
void talk_supersede(World *world, const Thread *thread, uint32_t conversation);
bool talk_is_inside(const World *world, const Thread *thread, uint32_t flags);

// ---- jumps.c ----

void jump_goto(World *world, Thread *thread, uint32_t target);
void jump_call(World *world, Thread *thread, uint32_t statement);
void jump_return(World *world, Thread *thread);

// Goes to the statement of a loaded frame, which an edit has moved to another routine.
void jump_follow_edit(World *world, Thread *thread);

// ---- statements.c ----

// Runs the thread's next statement.
void statement_step(World *world, Thread *thread, Frame *frame);

// Runs a block of instant statements to its end.
void statement_run_block(World *world, Scope *scope, uint32_t owner);

// ---- picks.c ----

// The child to run, or 0.
uint32_t pick_choose(World *world, Scope *scope, uint32_t pick);

// ---- waits.c ----

void wait_begin(World *world, Thread *thread);
void wait_test(World *world, Thread *thread);
void wait_time_out(World *world, Thread *thread);

// Whether the thread is at a `wait for` that this event ends.
bool wait_is_for(World *world, const Thread *thread, const Occasion *occasion);
void waits_hear(World *world, const Occasion *occasion);

// ---- lines.c ----

// For a LINE, or a CHOICE that is said.
void line_begin(World *world, Thread *thread);

// The same in short, for a plain line. False, having done nothing, if its speaker is not here yet.
bool line_begin_plain(World *world, Thread *thread, Frame *frame, uint32_t speaker);

// The menu that opens as this line starts, or 0.
uint32_t line_overlapped_menu(const World *world, uint32_t line);

// Sends the line to the game and starts its clock.
void line_send(World *world, Thread *thread);
void line_describe(const World *world, const Thread *thread, wilco_output *output);
void line_tick(World *world, Thread *thread);
void line_cue(World *world, Thread *thread, const char *name);
void line_finish(World *world, Thread *thread);

// Ends the line, if one is playing, and goes nowhere.
void line_stop(World *world, Thread *thread, int32_t reason);

// Goes on below a line that has stopped.
void line_move_on(World *world, Thread *thread);

// ---- menus.c ----

void menu_begin(World *world, Thread *thread);

// Gives the thread an untested option for each choice. False if there is no room.
bool menu_list(World *world, Thread *thread, uint32_t menu);

// Tests the choices. False, keeping nothing, if there is no room or none is enabled; `*fallback` is
// then the `after` choice, if any.
bool menu_prepare(World *world, Thread *thread, uint32_t menu, uint32_t *fallback);
void menu_send(World *world, Thread *thread);

// The same after a load, when there may be new choices or none left.
void menu_resend(World *world, Thread *thread);

// Waits at a menu that has been sent, from now on.
void menu_await(World *world, Thread *thread);
void menu_describe(const World *world, const Thread *thread, wilco_output *output);
void menu_close(World *world, Thread *thread, int32_t reason, uint32_t chosen);
void menu_time_out(World *world, Thread *thread);

// An option's line, and in `occasion` the scope of its placeholders.
uint32_t menu_caption(World *world, const Thread *thread, const MenuOption *option,
                      Occasion *occasion);

// The option shown at that position, or NULL.
MenuOption *menu_option(const World *world, const Thread *thread, uint32_t index);

// False if it can no longer be taken; the menu has then been opened again.
bool menu_choose(World *world, Thread *thread, const MenuOption *option);

// ---- actions.c ----

// Calls the task or action of a CALL, ACT or NEEDS.
void action_call(World *world, Thread *thread, uint32_t statement);

// The step of a thread whose innermost frame is an action.
void action_plan(World *world, Thread *thread);
void action_send(World *world, Thread *thread);
void action_describe(const World *world, const Thread *thread, wilco_value *values,
                     wilco_output *output);
void action_drop(World *world, Thread *thread, int32_t reason);
void action_report(World *world, Thread *thread, bool done);

// The outermost action that is needless or must be planned again, or NULL.
Frame *action_review(World *world, const Thread *thread, bool *done);
void action_revise(World *world, Thread *thread, Frame *action, bool done);

// ---- reactions.c ----

// Has each actor note an event for its stories and its best live reaction.
void reactions_hear(World *world, const Occasion *occasion);

// Whether the rule is that of a story which the event sets off for the actor in `self`.
bool reactions_story_hears(World *world, Occasion *occasion, uint32_t rule);

// The reaction with which the actor in `self` would answer the event, or 0.
uint32_t reactions_match(World *world, Occasion *occasion);

// Whether a reaction is live for the actor in the occasion's `self`. If so, adds what it can see of
// its host to the occasion.
bool reaction_is_live(World *world, Occasion *occasion, uint32_t reaction);

// Sets off `when` reactions and drops those that are no longer wanted. Returns the waiting one that
// should start now, if any.
Pending *reactions_review(World *world, uint32_t actor, bool available);

// Its `when` reactions become live afresh. Returns whether it has any.
bool reactions_arm(World *world, uint32_t actor, uint32_t host);
Pending *reaction_waiting(const World *world, uint32_t actor, uint32_t rule);

// ---- actors.c ----

bool actor_has_goal(const World *world, uint32_t entity, uint32_t goal);
bool actor_goal_holds(World *world, uint32_t actor, uint32_t goal);

// Gives an entity a job if it has goals, ranked by when it arrived.
void actor_enrol(World *world, uint32_t entity);
void actor_advance(World *world, uint32_t actor);

// Ends all of its stories and reactions, and those that wait.
void actor_dismiss(World *world, uint32_t actor);
void actor_goto(World *world, Thread *thread, uint32_t story);

// A story or reaction has ended and is about to be freed.
void actor_thread_ended(World *world, const Thread *thread, int32_t reason);

// ---- scheduler.c ----

// Runs until nothing more can happen, or there is no room for outputs.
void scheduler_settle(World *world);

// Takes the next step without entering the loop, if that would be to speak a plain line of the
// thread's. Between two lines of a conversation it mostly is.
void scheduler_speak_on(World *world, Thread *thread);

// Gives a new input its own steps.
void scheduler_begin_input(World *world);

// Counts a step at that node. False once there have been too many.
bool scheduler_count_step(World *world, uint32_t node);

// Has a thread send its talk, line, menu or action again.
void scheduler_resend(World *world, Thread *thread);

// ---- inputs.c ----

// WILCO_OK if the world can take an input now.
wilco_result input_check(World *world);
wilco_result input_occasion(World *world, const wilco_event *event, Occasion *occasion);

// The thread whose `field` holds that handle, or NULL, which sets the error.
Thread *input_thread(const World *world, uint64_t handle, size_t field, const char *what);

// Commits to an input that has been found valid. Returns as record_begin does.
Writer *input_begin(World *world, RecordKind kind);

// Starts the story if it has not started, then checks as above.
wilco_result input_start(World *world);

// Has playing lines and open menus sent again.
void input_resend_all(World *world);

// Runs what the input has set off, and returns WILCO_OK.
wilco_result input_finish(World *world);

// ---- looking.c ----

// Between these, tests can be made on a world that the game has given as const.
wilco_result looking_begin(const wilco_world *world, World **looked_at);
wilco_result looking_end(World *world, wilco_result result);

// ---- create.c ----

// Gives an empty state the story's `when` rules, facts and cast.
void world_declare(World *world);

// ---- why.c ----

// Sends a WILCO_TRACE for each rule of the event.
void why_trace(World *world, const Occasion *occasion, uint32_t winner);

// Notes are counted past `capacity`, so there is always one to write to.
typedef struct NoteList {
    wilco_note *notes;
    uint32_t capacity;
    uint32_t count;
    wilco_note spare;
} NoteList;

wilco_note *why_add_note(const World *world, NoteList *list, int32_t kind, uint32_t node,
                         TextBuffer *text);

#endif
