// Checks that a line's options make sense: each by itself, together, and where the line stands.
#include "story/binder.h"

#include "script/words.h"

#include <math.h>

static const DiagnosticKind bad_option = {"bad-option", SEVERITY_ERROR,
                                          "An option's value is wrong, or it contradicts another."};
static const DiagnosticKind idle_option = {"idle-option", SEVERITY_WARNING,
                                           "An option has no effect where it stands."};

static void check_seconds(Binder *binder, const Node *node) {
    if (!(node->number >= 0 && node->number <= SCRIPT_MAX_SECONDS)) {
        binder_report(binder, &bad_option, node, "write a time such as `2s`",
                      "a time must be from 0 to %d seconds", SCRIPT_MAX_SECONDS);
    }
}

static void check_value(Binder *binder, const Node *option) {
    OptionValue value = words_option_value(option->form);
    double number = option->number;
    if (value == VALUE_MAYBE_SECONDS && number == 0 && option->text.length > 0) {
        binder_report(binder, &bad_option, option, "leave the time out for no limit",
                      "`%s` needs a time above zero", syntax_option_word(option->form));
    } else if (value == VALUE_SECONDS || value == VALUE_MAYBE_SECONDS) {
        check_seconds(binder, option);
    } else if (option->form == OPTION_WEIGHT && !(number > 0)) {
        binder_report(binder, &bad_option, option, "to leave something out, give it an `if`",
                      "a weight must be above zero");
    } else if (option->form == OPTION_PRIORITY &&
               (number != floor(number) || fabs(number) > SCRIPT_MAX_PRIORITY)) {
        binder_report(binder, &bad_option, option, "write one such as `priority 2`",
                      "a priority is a whole number from -%d to %d", SCRIPT_MAX_PRIORITY,
                      SCRIPT_MAX_PRIORITY);
    }
}

static void check_rivals(Binder *binder, const Node *node, const Node *option) {
    static const Option rivals[][2] = {
        {OPTION_PER_SENDER, OPTION_PER_TARGET},
        {OPTION_TIES_FIRST, OPTION_TIES_RANDOM},
        {OPTION_CYCLE, OPTION_LAST},
        {OPTION_CYCLE, OPTION_RANDOM},
        {OPTION_LAST, OPTION_RANDOM},
        {OPTION_AFTER, OPTION_SAY},
    };
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        if (option->form == rivals[i][1] && node_option(node, rivals[i][0])) {
            binder_report(binder, &bad_option, option, "keep one of them",
                          "`%s` and `%s` cannot go together", syntax_option_word(rivals[i][0]),
                          syntax_option_word(rivals[i][1]));
        }
    }
}

// Why an option does nothing here, or NULL.
static const char *why_idle(const Node *node, Option option) {
    switch (option) {
    case OPTION_PER_SENDER:
    case OPTION_PER_TARGET:
        return story_is_stamped(node) ? NULL : "without `once` or `cooldown`";
    case OPTION_INTERRUPT:
        return node_option(node, OPTION_QUEUE) ? "beside `queue`, which never interrupts" : NULL;
    case OPTION_WEIGHT:
        return node->parent->kind == NODE_PICK ? NULL : "outside a `pick`";
    default:
        return NULL;
    }
}

static void check_setting(Binder *binder, const Node *node, const Node *option) {
    const char *why = why_idle(node, option->form);
    if (why) {
        binder_report(binder, &idle_option, option, "remove it", "`%s` does nothing %s",
                      syntax_option_word(option->form), why);
    } else if (option->form == OPTION_OVERLAP && (!node->next || node->next->kind != NODE_MENU)) {
        binder_report(binder, &bad_option, option,
                      "put choices right below it, or remove `overlap`",
                      "an `overlap` line must be followed by a menu");
    } else if (option->form == OPTION_AFTER && node_part(node, PART_TEXT)) {
        binder_report(binder, &bad_option, node_part(node, PART_TEXT),
                      "remove the caption; or if the brackets are part of it, write `\\[`",
                      "an `after` choice is never shown, so it has no caption");
    }
}

void structure_check_options(Binder *binder, const Node *node) {
    if (node->kind == NODE_CUE && node->form == CUE_SECONDS) {
        check_seconds(binder, node);
    } else if (node->kind == NODE_CUE && node->form == CUE_PERCENT &&
               !(node->number >= 0 && node->number <= 100)) {
        binder_report(binder, &bad_option, node, "write `at 100%` for the end of the line",
                      "a cue is from 0%% to 100%% of the way through its line");
    }
    for (Node *option = node_part(node, PART_OPTION); option; option = node_next_part(option)) {
        check_value(binder, option);
        check_rivals(binder, node, option);
        check_setting(binder, node, option);
    }
    bool waits = node->kind == NODE_WAIT_UNTIL || node->kind == NODE_WAIT_FOR;
    if (waits && node->branches && !node_option(node, OPTION_TIMEOUT)) {
        binder_report(binder, &binder_misplaced, node->branches, "add `[timeout 10s]` to the wait",
                      "this `else` could never run, since the wait has no timeout");
    }
}
