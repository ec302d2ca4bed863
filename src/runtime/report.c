// Tells the game what went wrong, and fills in the fields that many outputs share.
#include "runtime/world.h"

wilco_result report_error(const World *world, wilco_result result, const char *format, ...) {
    TextBuffer text = text_buffer(((World *)world)->error, sizeof world->error);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    return result;
}

// A loop would otherwise say the same thing thousands of times.
static bool report_is_repeat(World *world, int32_t reason, uint32_t node) {
    uint64_t problem = pack_join(node, (uint32_t)reason);
    for (uint32_t at = 0; at < world->problem_count && at < RECENT_PROBLEMS; at++) {
        if (world->problems[at] == problem) {
            return true;
        }
    }
    world->problems[world->problem_count++ % RECENT_PROBLEMS] = problem;
    return false;
}

void report_problem(World *world, int32_t reason, uint32_t node, const char *format, ...) {
    if (world->reading || !outputs_have_slack(&world->outputs) ||
        report_is_repeat(world, reason, node)) {
        return;
    }
    char message[400];
    TextBuffer text = text_buffer(message, sizeof message);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    wilco_output output = outputs_blank;
    output.kind = WILCO_PROBLEM;
    output.reason = reason;
    output.text = message;
    output.id = pack_string(world->pack, world_node(world, node)->id);
    report_place(world, node, &output);
    outputs_send(&world->outputs, &output, message, sizeof message);
}

void report_place(const World *world, uint32_t node, wilco_output *output) {
    output->file = pack_string(world->pack, world_node(world, node)->file);
    output->file_line = world_node(world, node)->line;
}

void report_entity(const World *world, uint32_t entity, wilco_output *output) {
    output->entity = world->state.entities[entity].handle;
    output->user = world->state.entities[entity].user;
}

void report_name(const World *world, uint32_t name, wilco_output *output) {
    output->name = names_handle(world, name);
    output->label = pack_name(world->pack, name);
}

void report_send(World *world, const wilco_output *output) {
    outputs_send(&world->outputs, output, world->state.scratch_text, MAX_RENDERED);
}

const char *wilco_error(const wilco_world *world) {
    return world ? world->error : "there is no world";
}

const char *wilco_version(void) {
    return WILCO_VERSION;
}

const char *wilco_result_text(wilco_result result) {
    static const char *const texts[] = {
        "fine",
        "an argument is missing or out of range",
        "the story has no such name",
        "a value has the wrong type",
        "that entity, talk, line, menu or action is gone",
        "the story does not allow that now",
        "there is no room; poll the outputs, or reserve more",
        "out of memory",
        "the file is damaged, cut short, or of another kind",
        "the file was written in a newer format; update Wilco to read it"};
    return result >= 0 && result <= WILCO_TOO_NEW ? texts[result] : "an unknown result";
}
