// Turns a path through the graph into a transcript, and has an ordinary player confirm it.
#include "analysis/explore/search.h"

#include "base/map.h"
#include "base/os.h"
#include "player/transcript.h"

// For finding a seed that makes the dice of one input come out as they should.
enum { SEED_SECONDS = 10, SEEDS_TO_TRY = 1000000 };

bool witness_same_problem(const Problem *a, const Problem *b) {
    return a->place.line == b->place.line && strcmp(a->place.file, b->place.file) == 0;
}

static size_t count_of(const Rows *rows, uint32_t row) {
    size_t count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        count += rows->items[i] == row;
    }
    return count;
}

// ---- From states to inputs ----

Legs witness_path(Arena *arena, const Search *search, uint32_t state) {
    Legs path = {0};
    for (uint32_t at = state; at; at = search->states.items[at].parent) {
        path.count++;
    }
    path.items = ARENA_ARRAY(arena, Leg, path.count);
    for (size_t i = path.count; i-- > 0; state = search->states.items[state].parent) {
        path.items[i].to = state;
    }
    return path;
}

// Without a leg, it is the problem that is wanted.
static bool is_wanted(const Driver *driver, const Search *search, const Leg *leg,
                      const Problem *problem) {
    const Outcome *outcome = &driver->outcome;
    if (!leg) {
        return outcome->problem.text && witness_same_problem(&outcome->problem, problem);
    }
    return (!leg->effect || count_of(&outcome->effects, leg->effect) > 0) &&
           fingerprint_equal(fingerprint_of(driver->model, driver->world),
                             search->states.items[leg->to].print);
}

Steps witness_steps(Driver *driver, const Search *search, Legs path, const Problem *problem) {
    Steps steps = {0};
    driver_restart(driver);
    for (size_t i = 0; i < path.count + (problem != NULL); i++) {
        const Move *move;
        do {
            move = driver_next(driver);
        } while (move &&
                 !is_wanted(driver, search, i < path.count ? &path.items[i] : NULL, problem));
        if (!move) {
            return (Steps){0};
        }
        LIST_PUSH(driver->arena, &steps, (Step){*move, driver->outcome.forks});
        driver_stay(driver);
    }
    return steps;
}

// ---- From inputs to commands ----

typedef struct Scribe {
    Driver *driver;
    CommandList commands;
    CommandList tidy; // The same, with neighbouring waits as one.
    wilco_time waited;
    Map answers; // As the player has them, by question.
} Scribe;

static void write_command(Scribe *scribe, const char *format, ...) PRINTF_LIKE(2, 3);

static void write_command(Scribe *scribe, const char *format, ...) {
    Arena *arena = scribe->driver->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *command = str_format_list(arena, format, arguments).data;
    va_end(arguments);
    LIST_PUSH(arena, &scribe->commands, command);
    LIST_PUSH(arena, &scribe->tidy, command);
    scribe->waited = 0;
}

static void write_wait(Scribe *scribe, wilco_time time) {
    Arena *arena = scribe->driver->arena;
    wilco_time earlier = scribe->waited;
    write_command(scribe, "wait %s", model_seconds(arena, time));
    scribe->waited = earlier + time;
    scribe->tidy.count -= earlier > 0;
    LIST_LAST(&scribe->tidy) =
        str_format(arena, "wait %s", model_seconds(arena, scribe->waited)).data;
}

static void write_raise(Scribe *scribe, const EventForm *form) {
    const World *world = scribe->driver->world;
    const wilco_pack *pack = world->pack;
    RowList parameters = pack_list(pack, pack->names[form->name].parameters);
    Buffer out = {.arena = scribe->driver->arena};
    buffer_add_c(&out, pack_name(pack, form->name));
    for (uint32_t at = 0; at < parameters.count; at++) {
        const PackLocal *local = &pack->locals[parameters.items[at]];
        wilco_value value = model_value(world, local->type, form->arguments[at]);
        buffer_printf(&out, "%s%s = %s%s", at ? ", " : "(", pack_string(pack, local->name),
                      model_value_text(out.arena, &value), at + 1 < parameters.count ? "" : ")");
    }
    if (form->sender) {
        buffer_printf(&out, " from %s", entity_name(world, form->sender));
    }
    if (form->target) {
        buffer_printf(&out, " to %s", entity_name(world, form->target));
    }
    write_command(scribe, "raise %s", out.data);
}

static void write_set(Scribe *scribe, Move move) {
    const Driver *driver = scribe->driver;
    const World *world = driver->world;
    uint32_t owner;
    uint32_t name = fact_of_slot(world, move.subject, &owner)->name;
    wilco_value value = model_value(world, world->pack->names[name].type,
                                    driver->model->relevance.names[name].values.items[move.detail]);
    write_command(scribe, "set %s%s%s = %s", owner ? entity_name(world, owner) : "",
                  owner ? "." : "", pack_name(world->pack, name),
                  model_value_text(driver->arena, &value));
}

// What follows `next` or `cue` to say which line is meant: nothing, if it is the only one.
static const char *which_line(const Driver *driver, const Thread *speaking) {
    const World *world = driver->world;
    unsigned older = 0;
    EACH_THREAD(world, thread) {
        older +=
            thread->line && thread->speaker == speaking->speaker && thread->shown < speaking->shown;
    }
    const char *name = entity_name(world, speaking->speaker);
    if (older) {
        return str_format(driver->arena, " %s %u", name, older + 1).data;
    }
    return world->state.speaking > 1 ? str_format(driver->arena, " %s", name).data : "";
}

static void write_choice(Scribe *scribe, const Thread *choosing, Move move) {
    const World *world = scribe->driver->world;
    bool is_shared = false;
    EACH_THREAD(world, thread) {
        is_shared |= thread->menu && thread != choosing;
    }
    write_command(scribe, "choose %d%s%s", (int)move.detail + 1, is_shared ? " as " : "",
                  is_shared ? entity_name(world, choosing->chooser) : "");
}

// A talk that nobody is in goes by its number: running ones from the oldest, then suspended ones
// from the newest.
static void write_interrupt(Scribe *scribe, const Thread *cut) {
    const World *world = scribe->driver->world;
    if (cut->talking && cut->members) {
        write_command(scribe, "interrupt %s",
                      entity_name(world, world->state.members[cut->members].entity));
        return;
    }
    unsigned place = 1;
    EACH_THREAD(world, other) {
        place += other->talk && (cut->talking ? other->talking && other->talk < cut->talk
                                              : other->talking || other->talk > cut->talk);
    }
    write_command(scribe, "interrupt %u", place);
}

// The world must be as it was before the move.
static void write_move(Scribe *scribe, Move move) {
    const Driver *driver = scribe->driver;
    const World *world = driver->world;
    const Thread *thread = driver_thread(world, move);
    switch (move.kind) {
    case MOVE_START:
        write_command(scribe, "start");
        break;
    case MOVE_FINISH:
        write_command(scribe, "next%s", which_line(driver, thread));
        break;
    case MOVE_CHOOSE:
        write_choice(scribe, thread, move);
        break;
    case MOVE_CUE:
        write_command(scribe, "cue \"%s\"%s",
                      pack_string(world->pack, world_node(world, (uint32_t)move.detail)->b),
                      which_line(driver, thread));
        break;
    case MOVE_DONE:
    case MOVE_FAIL:
        write_command(scribe, "%s %s", move.kind == MOVE_DONE ? "done" : "fail",
                      entity_name(world, thread->self));
        break;
    case MOVE_INTERRUPT:
        write_interrupt(scribe, thread);
        break;
    case MOVE_RAISE:
        write_raise(scribe, &driver->model->events.items[move.subject]);
        break;
    case MOVE_SET:
        write_set(scribe, move);
        break;
    case MOVE_WAIT:
        write_wait(scribe, move.detail);
        break;
    case MOVE_ARRIVE:
    case MOVE_LEAVE:
        write_command(scribe, "%s %s", move.kind == MOVE_ARRIVE ? "arrive" : "leave",
                      entity_name(world, move.subject));
    }
}

static void write_answers(Scribe *scribe, const Forks *forks) {
    for (uint32_t at = 0; at < forks->count; at++) {
        const Fork *fork = &forks->items[at];
        if (!fork->question) {
            continue;
        }
        const char *given = map_get(&scribe->answers, str_from(fork->question));
        if (strcmp(given ? given : "false", fork->answer) != 0) {
            map_put(&scribe->answers, str_from(fork->question), fork->answer);
            write_command(scribe, "answer %s = %s", fork->question, fork->answer);
        }
    }
}

// ---- Making the dice agree ----

// Stands for all that a step has done which any finding could rest on.
static Fingerprint result_of(const Driver *driver) {
    Fingerprint print = fingerprint_of(driver->model, driver->world);
    for (size_t i = 0; i < driver->outcome.effects.count; i++) {
        print.low = hash_mix(print.low + driver->outcome.effects.items[i]);
    }
    print.high += driver->outcome.problem.text != NULL;
    return print;
}

static bool plays_out(Driver *driver, const Step *step, Fingerprint wanted) {
    driver->real_rolls = true;
    driver_play(driver, step->move, &step->forks);
    driver->real_rolls = false;
    return fingerprint_equal(result_of(driver), wanted) && driver->world->state.fixed_count == 0;
}

static const char *roll_id(const wilco_pack *pack, uint32_t place) {
    const PackNode *node = &pack->nodes[place];
    return node->op == PACK_EVENT ? pack_name(pack, pack->events[node->a].name)
                                  : pack_string(pack, node->id);
}

static bool can_be_fixed(const wilco_pack *pack, const Fork *fork) {
    const char *id = roll_id(pack, fork->roll.place);
    return fork->roll.place && fork->roll.kind != ROLL_PICK && *id && *id != '@';
}

// `roll` says what is meant, but fixes only one roll at each place. Failing that, some seed serves.
static bool write_dice(Scribe *scribe, const Step *step, Fingerprint wanted) {
    Driver *driver = scribe->driver;
    World *world = driver->world;
    const Fork *forks = step->forks.items;
    snapshot_restore(&driver->here, world);
    for (uint32_t at = 0; at < step->forks.count; at++) {
        if (can_be_fixed(world->pack, &forks[at])) {
            dice_fix(world, forks[at].roll.place, forks[at].value);
        }
    }
    if (plays_out(driver, step, wanted)) {
        for (uint32_t at = 0; at < step->forks.count; at++) {
            wilco_value value = {forks[at].roll.kind == ROLL_CHANCE ? WILCO_BOOL : WILCO_NUMBER, 0,
                                 forks[at].value};
            if (can_be_fixed(world->pack, &forks[at])) {
                write_command(scribe, "roll %s = %s", roll_id(world->pack, forks[at].roll.place),
                              model_value_text(driver->arena, &value));
            }
        }
        return true;
    }
    // Rolls are known by keys that depend on the seed, but queries are not, so the plan still fits.
    double deadline = os_clock() + SEED_SECONDS;
    for (unsigned seed = 1; seed <= SEEDS_TO_TRY && os_clock() < deadline; seed++) {
        snapshot_restore(&driver->here, world);
        world->state.seed = seed;
        if (plays_out(driver, step, wanted)) {
            write_command(scribe, "seed %u", seed);
            return true;
        }
    }
    return false;
}

// `steered` goes through the steps as the search did; the scribe's driver as a player will.
static bool write_step(Scribe *scribe, Driver *steered, const Step *planned) {
    Driver *driver = scribe->driver;
    Snapshot after = {0};
    driver_play(steered, planned->move, &planned->forks);
    Step step = {planned->move, steered->outcome.forks};
    if (!write_dice(scribe, &step, result_of(steered))) {
        return false;
    }
    write_answers(scribe, &step.forks);
    snapshot_take(driver->arena, &after, driver->world);
    snapshot_restore(&driver->here, driver->world);
    write_move(scribe, step.move);
    driver->here = after;
    snapshot_restore(&after, driver->world);
    return true;
}

static void write_opening(Scribe *scribe) {
    const Model *model = scribe->driver->model;
    write_command(scribe, "begin %s", model->relevance.paced ? "game" : "untimed");
    for (size_t i = 0; i < model->members.count; i++) {
        write_command(scribe, "arrive %s as %s", model->members.items[i].name,
                      pack_name(model->pack, model->members.items[i].kind));
    }
}

// ---- Confirming ----

typedef struct Audience {
    const Model *model;
    Claimed claimed;
    size_t effects;
    Fingerprint print;
    bool is_kept;
} Audience;

static void count_effect(void *context, ProbeNote note, uint32_t node, uint32_t other) {
    Audience *audience = context;
    (void)other;
    audience->effects += note == PROBE_EFFECT && node == audience->claimed.effect;
}

static void watch_player(void *context, const Player *player, Str printed) {
    Audience *audience = context;
    World *world = player_world(player);
    (void)printed;
    world->probe = (Probe){audience, count_effect, NULL};
    audience->print = fingerprint_of(audience->model, world);
    audience->is_kept = audience->claimed.promise && driver_keeps(world, audience->claimed.promise);
}

static Str confirm(const Driver *driver, const ExploreOptions *options, CommandList commands,
                   Claimed claimed) {
    Audience audience = {driver->model, claimed};
    Str transcript = transcript_play(driver->arena, &options->story, commands,
                                     (TranscriptPlay){true, watch_player, &audience});
    bool shows = fingerprint_equal(audience.print, fingerprint_of(driver->model, driver->world)) &&
                 !audience.is_kept && (!claimed.effect || audience.effects >= 2) &&
                 (!claimed.problem || str_contains(transcript, str_from(claimed.problem->text)));
    return shows ? transcript : STR("");
}

Str witness_transcript(Driver *driver, const ExploreOptions *options, Steps steps,
                       Claimed claimed) {
    const wilco_pack *pack = driver->model->pack;
    Scribe scribe = {.driver = driver, .answers = {.arena = driver->arena}};
    Driver *steered = driver_create(driver->arena, driver->model);
    steered->keeps_questions = true;
    driver_restart(driver);
    write_opening(&scribe);
    for (size_t i = 0; i < steps.count; i++) {
        if (!write_step(&scribe, steered, &steps.items[i])) {
            return STR("");
        }
        // Where the start has nothing to it, an ordinary transcript will do.
        if (steps.items[i].move.kind == MOVE_START && scribe.commands.count == 2 &&
            !driver->outcome.spoke && driver->outcome.effects.count == 0 &&
            !driver->model->relevance.paced) {
            scribe.commands.count = scribe.tidy.count = 0;
            write_command(&scribe, "step on");
        }
    }
    if (claimed.promise && options->promise_test) {
        const PackNode *node = &pack->nodes[claimed.promise];
        ExplorePlace place = {pack_string(pack, node->file), node->line};
        write_command(&scribe, "get %s", options->promise_test(options->context, place));
    }
    Str transcript = steps.count > 0 ? confirm(driver, options, scribe.tidy, claimed) : STR("");
    return transcript.length > 0 || steps.count == 0
               ? transcript
               : confirm(driver, options, scribe.commands, claimed);
}
