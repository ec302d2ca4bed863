// Speaks a line: its test, its speaker, its delay, its cues and its end.
#include "runtime/machine.h"

// A line with no recording lasts this long, and then as long as it takes to read.
#define LINE_LEAD_TIME (WILCO_SECOND * 8 / 10)

static const PackNode *line_node(const World *world, const Thread *thread) {
    return world_node(world, thread_frame(world, thread)->at);
}

uint32_t line_overlapped_menu(const World *world, uint32_t line) {
    if (!(world_node(world, line)->flags & FLAG_OVERLAP)) {
        return 0;
    }
    uint32_t next = tree_after(world->pack, line);
    return world_node(world, next)->op == PACK_MENU ? next : 0;
}

static inline void line_note_speech(World *world, uint32_t speaker) {
    world->state.entities[speaker].spoke = world_stamp(world);
    world->state.entities[speaker].spoke_at = world->state.spoke_at = world->state.now;
    if (world->state.links_pool.live) {
        watch_signal(world, SLOT_SILENCE);
        watch_signal(world, silence_slot(world, speaker));
    }
}

// ---- Cues ----

static bool line_has_cues(const World *world, const Frame *frame) {
    return world_node(world, frame->at)->end > frame->at + 1;
}

// When a cue is due, from the start of the line; -1 if the game fires it.
static wilco_time cue_time(World *world, const Thread *thread, uint32_t cue) {
    const PackNode *node = world_node(world, cue);
    if (!node->a) {
        return -1;
    }
    Scope scope = frame_scope(world, thread, thread_frame(world, thread));
    double at = evaluate(world, &scope, node->a);
    return timer_from_seconds(node->flags & FLAG_SHARE ? at * (double)thread->line_length / 1e6
                                                       : at);
}

// Fires, in written order, the cues that have not fired and are called `name`, or due by `elapsed`,
// or with neither, all of them. Returns when the next timed one is due, or -1.
static wilco_time cues_fire(World *world, Thread *thread, const char *name, wilco_time elapsed) {
    const wilco_pack *pack = world->pack;
    Frame *frame = thread_frame(world, thread);
    wilco_time next = -1;
    uint64_t bit = 1;
    EACH_PART(pack, frame->at, cue) {
        if (pack->nodes[cue].op == PACK_CUE && bit && !(frame->fired & bit) && !world->resetting) {
            wilco_time due = cue_time(world, thread, cue);
            bool named =
                name && due < 0 && strcmp(pack_string(pack, pack->nodes[cue].b), name) == 0;
            if (name ? named : elapsed == MAX_TIME || (due >= 0 && due <= elapsed)) {
                Scope scope = frame_scope(world, thread, frame);
                frame->fired |= bit;
                statement_run_block(world, &scope, cue);
            } else if (due >= 0 && (next < 0 || due < next)) {
                next = due;
            }
        }
        bit <<= 1;
    }
    return next;
}

void line_cue(World *world, Thread *thread, const char *name) {
    cues_fire(world, thread, name, 0);
}

// Sets the timer for the next cue or the end, given when that cue is due.
static void line_set_timer(World *world, Thread *thread, wilco_time next) {
    if (world->options.pace == WILCO_PACE_TIMED && (next < 0 || next > thread->line_length)) {
        next = thread->line_length;
    }
    if (next >= 0) {
        timer_start(world, &thread->line_timer, TIMER_LINE, thread->row,
                    thread->line_start + next - world->state.now);
    }
}

// ---- Starting ----

WILCO_HOT void line_describe(const World *world, const Thread *thread, wilco_output *output) {
    output->talk = thread->talk;
    output->line = thread->line;
    output->id = pack_string(world->pack, world->pack->lines[thread->line_row].id);
    output->label = entity_display(world, thread->speaker);
    report_entity(world, thread->speaker, output);
}

static WILCO_HOT void line_report_end(World *world, Thread *thread, int32_t reason) {
    if (thread->line) {
        wilco_output *output = outputs_add(&world->outputs, WILCO_LINE_ENDED, 0);
        output->reason = reason;
        line_describe(world, thread, output);
        thread->line = 0;
    }
}

// The start of a line that has placeholders, with its text filled in.
static wilco_output *line_render(World *world, const Thread *thread, uint32_t *characters) {
    Scope scope = frame_scope(world, thread, thread_frame(world, thread));
    scope.speaker = thread->speaker;
    TextBuffer buffer = words_buffer(world);
    const char *text = words_render(world, &scope, thread->line_row, &buffer, characters);
    size_t size = buffer.length ? buffer.length + 1 : 0;
    wilco_output *output = outputs_add(&world->outputs, WILCO_LINE_STARTED, size);
    bool copies = size && output != &world->outputs.spare;
    output->text = copies ? (const char *)memcpy(output + 1, text, size) : text;
    return output;
}

// Sends the line to the game and starts its clock.
static WILCO_HOT void line_start(World *world, Thread *thread, const Frame *frame) {
    const wilco_pack *pack = world->pack;
    const wilco_languages *languages = &world->options.languages;
    const PackNode *node = &pack->nodes[frame->at];
    const PackLine *line = &pack->lines[node->a];
    thread->line = world_new_handle(world, thread->row);
    thread->line_row = node->a;
    uint32_t characters;
    const char *text = words_plain(world, node->a, &characters);
    wilco_output *output;
    if (text) {
        output = outputs_add(&world->outputs, WILCO_LINE_STARTED, 0);
        output->text = text;
    } else {
        output = line_render(world, thread, &characters);
    }
    output->tags = pack_string(pack, line->tags);
    output->direction = pack_string(pack, line->direction);
    output->file = pack_string(pack, node->file);
    output->file_line = node->line;
    output->duration = LINE_LEAD_TIME + characters * WILCO_SECOND / world->options.reading_speed;
    line_describe(world, thread, output);
    const wilco_language *voice = languages->voice ? languages->voice : languages->text;
    if (language_has_recordings(voice)) {
        language_recording(voice, pack_join(line->key_low, line->key_high),
                           entity_voice(world, thread->speaker), &output->asset, &output->duration);
    }

    thread->line_start = world->state.now;
    thread->line_length = output->duration > 0 ? output->duration : 1;
    bool has_cues = node->end > frame->at + 1;
    if (world->options.pace == WILCO_PACE_TIMED ||
        (has_cues && world->options.pace != WILCO_PACE_UNTIMED)) {
        line_set_timer(world, thread, has_cues ? cues_fire(world, thread, NULL, -1) : -1);
    }
}

void line_send(World *world, Thread *thread) {
    line_report_end(world, thread, WILCO_REPLACED);
    line_start(world, thread, thread_frame(world, thread));
}

static WILCO_HOT void line_speak_alone(World *world, Thread *thread, Frame *frame) {
    world->state.speaking++;
    world->state.entities[thread->speaker].speaking++;
    line_note_speech(world, thread->speaker);
    thread->shown = world->state.stamp;
    // If an edit moves the line before it ends, it is spoken there without being tested again.
    frame->again = true;
    thread_block(world, thread, WAIT_LINE);
    line_start(world, thread, frame);
}

static void line_speak(World *world, Thread *thread) {
    Frame *frame = thread_frame(world, thread);
    line_speak_alone(world, thread, frame);
    uint32_t menu = line_overlapped_menu(world, frame->at);
    uint32_t fallback;
    if (menu && thread->chooser && menu_prepare(world, thread, menu, &fallback)) {
        menu_send(world, thread);
    }
}

static inline bool line_has_speaker(const World *world, const Thread *thread, uint32_t speaker) {
    return thread->talking && thread->talk &&
           (speaker == PACK_NARRATOR || world->state.entities[speaker].talk == thread->row);
}

WILCO_HOT bool line_begin_plain(World *world, Thread *thread, Frame *frame, uint32_t speaker) {
    if (!line_has_speaker(world, thread, speaker)) {
        return false;
    }
    frame->fired = 0;
    thread->speaker = speaker;
    line_speak_alone(world, thread, frame);
    return true;
}

// A pick has already tested its children, and a line that was cut is not tested again.
static bool line_passes(World *world, const Scope *scope, Frame *frame) {
    const PackNode *node = world_node(world, frame->at);
    if (frame->again) {
        return true;
    }
    frame->fired = 0;
    if (node->op == PACK_CHOICE || world_node(world, node->parent)->op == PACK_PICK) {
        return true;
    }
    dice_shake(world, frame->at);
    return !((node->flags & FLAG_ONCE) && mark_get(world, scope, frame->at, MARK_SPENT)) &&
           evaluate_test(world, scope, node->test);
}

// Whether the speaker is in the talk. If not, the line has been skipped or must be tried again.
static bool line_get_speaker(World *world, Thread *thread, const Scope *scope, uint32_t speaker) {
    Frame *frame = thread_frame(world, thread);
    if (line_has_speaker(world, thread, speaker)) {
        return true;
    }
    if (!entity_has(world, speaker, WILCO_IS_SPEAKER)) {
        if (speaker || !thread->talk_depth) {
            report_problem(world, WILCO_PROBLEM_SCRIPT, frame->at,
                           "this line's speaker is nobody, or a thing");
        }
        talk_finish(world, thread);
        return false;
    }
    uint32_t cast = tree_cast(world->pack, frame->routine);
    if (party_may_be_away(world, scope, cast, speaker)) {
        frame_go(frame, tree_after(world->pack, frame->at));
        return false;
    }
    Party party;
    party_begin(world, &party);
    party_add(&party, speaker);
    if (line_overlapped_menu(world, frame->at)) {
        party_add_chooser(world, scope, &party);
    }
    frame->again = true;
    return talk_claim(world, thread, scope, &party, 0);
}

void line_begin(World *world, Thread *thread) {
    Frame *frame = thread_frame(world, thread);
    const PackNode *node = line_node(world, thread);
    Scope scope = frame_scope(world, thread, frame);
    if (!line_passes(world, &scope, frame)) {
        frame_go(frame, tree_after(world->pack, frame->at));
        return;
    }
    Party party;
    uint32_t speaker;
    if (node->op == PACK_CHOICE) {
        party_begin(world, &party);
        party_add_chooser(world, &scope, &party);
        speaker = party.chooser;
    } else {
        speaker = evaluate_entity(world, &scope, world->pack->lines[node->a].speaker);
    }
    if (!line_get_speaker(world, thread, &scope, speaker)) {
        return;
    }
    thread->speaker = speaker;
    if (node->op == PACK_LINE && node->b && world->options.pace != WILCO_PACE_UNTIMED) {
        timer_start(world, &thread->line_timer, TIMER_LINE, scope.thread,
                    evaluate_duration(world, &scope, node->b));
        thread_block(world, thread, WAIT_DELAY);
    } else {
        line_speak(world, thread);
    }
}

// ---- Ending ----

void line_tick(World *world, Thread *thread) {
    wilco_time elapsed = world->state.now - thread->line_start;
    timer_stop(world, &thread->line_timer);
    if (thread->wait == WAIT_DELAY) {
        line_speak(world, thread);
    } else if (world->options.pace == WILCO_PACE_TIMED && elapsed >= thread->line_length) {
        line_finish(world, thread);
    } else {
        line_set_timer(world, thread, cues_fire(world, thread, NULL, elapsed));
    }
}

WILCO_HOT void line_stop(World *world, Thread *thread, int32_t reason) {
    if (thread->line_timer) {
        timer_stop(world, &thread->line_timer);
    }
    if (thread->wait == WAIT_LINE) {
        line_report_end(world, thread, reason);
        world->state.speaking--;
        world->state.entities[thread->speaker].speaking--;
        line_note_speech(world, thread->speaker);
    }
    thread->speaker = 0;
    thread->wait = WAIT_NONE;
}

WILCO_HOT void line_move_on(World *world, Thread *thread) {
    const wilco_pack *pack = world->pack;
    Frame *frame = thread_frame(world, thread);
    if (thread->options) {
        menu_await(world, thread);
        return;
    }
    bool said = line_node(world, thread)->op == PACK_CHOICE;
    frame_go(frame, said ? tree_enter(pack, frame->at) : tree_after(pack, frame->at));
    if (!thread->talk_depth) {
        talk_close(world, thread, WILCO_NORMAL);
    }
    thread_ready(world, thread);
}

WILCO_HOT void line_finish(World *world, Thread *thread) {
    const Frame *frame = thread_frame(world, thread);
    const PackNode *node = world_node(world, frame->at);
    if (line_has_cues(world, frame)) {
        cues_fire(world, thread, NULL, MAX_TIME);
    }
    mark_heard(world, thread->line_row);
    if (node->flags & FLAG_ONCE) {
        Scope scope = frame_scope(world, thread, frame);
        mark_set(world, &scope, frame->at, MARK_SPENT, 1);
    }
    thread->committed = true;
    line_stop(world, thread, WILCO_NORMAL);
    line_move_on(world, thread);
}
