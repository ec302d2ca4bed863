// Carries a follow-up's contexts as arguments of its event, where they stand in for facts.
//
// Every value that can be given is written in the set, so whether it passes a criterion is worked
// out here, and the script has only to ask which one came.
#include "readers/talker/build.h"

// What follow-ups give one event for one key.
typedef struct Given {
    Str parameter;
    Map values;
} Given;

void talker_note_givens(TalkerBuilder *builder, const TalkerFollowUp *follow_up) {
    TalkerEvent *event = map_get(&builder->events, follow_up->concept);
    event->givens.arena = builder->arena;
    for (size_t i = 0; i < follow_up->contexts.count; i++) {
        const TalkerContext *context = &follow_up->contexts.items[i];
        // The format demands a context, so most are dummies such as `foo:0`, which nothing tests.
        if (!talker_is_tested(builder, context->key) || context->value.length == 0) {
            continue;
        }
        Given *given = map_get(&event->givens, context->key);
        if (!given && event->givens.count < TALKER_GIVEN_KEY_LIMIT) {
            given = ARENA_NEW(builder->arena, Given);
            given->values.arena = builder->arena;
            map_put(&event->givens, context->key, given);
        }
        if (given && given->values.count < TALKER_GIVEN_VALUE_LIMIT) {
            map_insert(&given->values, context->value, NULL);
        }
    }
}

void talker_declare_givens(TalkerBuilder *builder, TalkerEvent *event, Node *declaration) {
    Arena *arena = builder->arena;
    Map taken = {.arena = arena};
    if (!declaration) {
        event->givens = taken;
    }
    for (size_t i = 0; i < event->givens.count; i++) {
        Given *given = event->givens.entries[i].value;
        Str wanted = str_concat(arena, STR("given_"), event->givens.entries[i].key);
        given->parameter =
            reader_unique(builder->reader, &taken, talker_new_name(builder, NODE_FACT, wanted));
        Node *parameter =
            node_add(declaration, PART_PARAMETER, node_new(arena, NODE_PARAMETER, event->span));
        node_add_name(arena, parameter, PART_NAME, given->parameter);
        node_add_name(arena, parameter, PART_TYPE, STR("text"));
    }
}

void talker_give(TalkerBuilder *builder, Node *raise, const TalkerFollowUp *follow_up) {
    Arena *arena = builder->arena;
    const TalkerEvent *event = map_get(&builder->events, follow_up->concept);
    Map seen = {.arena = arena};
    // Of two values for one key, the engine keeps the last.
    for (size_t i = follow_up->contexts.count; i-- > 0;) {
        const TalkerContext *context = &follow_up->contexts.items[i];
        const Given *given = map_get(&event->givens, context->key);
        bool is_last;
        map_insert(&seen, context->key, &is_last);
        if (is_last && given && map_find(&given->values, context->value)) {
            Node *argument =
                node_add(raise, PART_ARGUMENT, node_new(arena, NODE_ARGUMENT, raise->span));
            node_add_name(arena, argument, PART_NAME, given->parameter);
            node_add(argument, PART_VALUE, node_new_string(arena, context->value, raise->span));
        } else if (is_last && talker_is_tested(builder, context->key)) {
            Diagnostic *added = reader_report(builder->reader, &reader_not_carried, follow_up->span,
                                              "`" STR_FMT "` is not passed on to the follow-up",
                                              STR_ARG(context->key));
            diagnostics_set_fix(builder->reader->diagnostics, added,
                                "set it with `applycontext` and `applycontexttoworld`");
        }
    }
}

static bool passes(const TalkerMatcher *matcher, Str value) {
    double number = valve_number(value);
    if (!talker_is_range(matcher)) {
        bool same =
            matcher->is_numeric ? number == matcher->number : str_equal(value, matcher->text);
        return same != matcher->is_negated;
    }
    TalkerBound low = matcher->low;
    TalkerBound high = matcher->high;
    return (!low.is_set || number > low.value || (low.is_inclusive && number == low.value)) &&
           (!high.is_set || number < high.value || (high.is_inclusive && number == high.value));
}

static Node *was_given(Arena *arena, const Given *given, Str value, Span span) {
    return node_new_binary(arena, OPERATOR_EQUAL, node_new_name(arena, given->parameter, span),
                           node_new_string(arena, value, span));
}

Node *talker_test_in_event(TalkerBuilder *builder, const TalkerEvent *event,
                           TalkerCriterion *criterion, Span span, size_t *term_count) {
    Arena *arena = builder->arena;
    Node *own = talker_test(builder, criterion, span);
    const Given *given = event->givens.count > 0 ? map_get(&event->givens, criterion->key) : NULL;
    *term_count = criterion->term_count;
    if (!given) {
        return own;
    }
    Node *any = NULL;
    for (size_t i = 0; i < given->values.count; i++) {
        Str value = given->values.entries[i].key;
        if (passes(&criterion->matcher, value)) {
            any = node_join(arena, NODE_OR, any, was_given(arena, given, value, span));
        }
    }
    *term_count = any ? 1 : *term_count + 1;
    own = node_join(arena, NODE_AND, was_given(arena, given, STR(""), span), own);
    return node_join(arena, NODE_OR, any, own);
}
