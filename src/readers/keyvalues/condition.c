// Decides the conditions that may follow a key: [$WIN32], [!$X360 && ($GERMAN || $FRENCH)].
#include "readers/keyvalues/tree.h"

#include <jansson.h>

typedef struct Condition {
    const Reader *reader;
    Str rest;
    bool is_broken;
} Condition;

// A story builds the same on every machine, so the platform is a setting and not the host.
static bool is_defined(const Reader *reader, Str name) {
    const json_t *defined = json_object_get(reader->settings, "conditions");
    if (!json_is_array(defined)) {
        return str_equal_ignoring_case(name, STR("WIN32")) ||
               str_equal_ignoring_case(name, STR("WINDOWS"));
    }
    for (size_t i = 0; i < json_array_size(defined); i++) {
        Str listed = str_from(json_string_value(json_array_get(defined, i)));
        str_take_prefix(&listed, STR("$"));
        if (str_equal_ignoring_case(name, listed)) {
            return true;
        }
    }
    return false;
}

static bool take(Condition *condition, Str sign) {
    condition->rest = str_trim_start(condition->rest);
    return str_take_prefix(&condition->rest, sign);
}

static Str take_word(Condition *condition) {
    Str rest = condition->rest;
    size_t length = 0;
    while (length < rest.length &&
           str_find_char(STR(" \t()&|!$"), rest.data[length]) == STR_NOT_FOUND) {
        length++;
    }
    condition->rest = str_skip(rest, length);
    return str_slice(rest, 0, length);
}

static bool decide(Condition *condition, int depth);

static bool decide_operand(Condition *condition, int depth) {
    bool is_negated = false;
    while (take(condition, STR("!"))) {
        is_negated = !is_negated;
    }
    bool holds;
    if (depth < READER_DEPTH_LIMIT && take(condition, STR("("))) {
        holds = decide(condition, depth + 1);
        condition->is_broken |= !take(condition, STR(")"));
    } else if (take(condition, STR("$"))) {
        holds = is_defined(condition->reader, take_word(condition));
    } else {
        int64_t number = 0;
        condition->is_broken |= !str_to_int(take_word(condition), &number);
        holds = number != 0;
    }
    return holds != is_negated;
}

// `&&` and `||` bind alike, from left to right.
static bool decide(Condition *condition, int depth) {
    bool holds = decide_operand(condition, depth);
    for (;;) {
        if (take(condition, STR("&&"))) {
            holds &= decide_operand(condition, depth);
        } else if (take(condition, STR("||"))) {
            holds |= decide_operand(condition, depth);
        } else {
            return holds;
        }
    }
}

bool keyvalues_condition_holds(Reader *reader, const ValveToken *condition) {
    Condition state = {.reader = reader, .rest = condition->text};
    bool holds = decide(&state, 0);
    if (state.is_broken || state.rest.length > 0) {
        reader_report(reader, &reader_malformed, condition->span,
                      "a condition looks like [$WIN32 && !$X360]; this one is ignored");
        return true;
    }
    return holds;
}
