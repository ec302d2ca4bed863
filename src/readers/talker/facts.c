// Writes the tests and the assignments of keys, keeping to `fact OP constant` wherever it can.
#include "readers/talker/fact.h"

#include "script/print.h"

bool talker_is_tested(const TalkerBuilder *builder, Str key) {
    const TalkerFact *fact = map_get(&builder->facts, key);
    return fact && fact->is_tested;
}

static Node *member(Arena *arena, Str owner, Str name, Span span) {
    return node_new_member(arena, node_new_name(arena, owner, span), name, span);
}

static Node *read_fact(Arena *arena, const TalkerFact *fact, Str name, Span span) {
    return fact->is_global ? node_new_name(arena, name, span)
                           : member(arena, STR("sender"), name, span);
}

Node *talker_text_fact(TalkerBuilder *builder, Str key, Span span) {
    const TalkerFact *fact = map_get(&builder->facts, key);
    return read_fact(builder->arena, fact, fact->text_name, span);
}

static Node *compare(Arena *arena, const TalkerFact *fact, Operator form, double value, Span span) {
    return node_new_binary(arena, form, read_fact(arena, fact, fact->number_name, span),
                           node_new_number(arena, value, span));
}

static Node *test_range(Arena *arena, const TalkerFact *fact, const TalkerMatcher *matcher,
                        Span span) {
    double zero = fact->starts_unset ? TALKER_UNSET : 0;
    TalkerBound low = matcher->low;
    TalkerBound high = matcher->high;
    Node *test = NULL;
    if (low.is_set && low.is_inclusive) {
        test = compare(arena, fact, OPERATOR_GREATER_EQUAL, low.value, span);
    } else if (low.is_set) {
        test = compare(arena, fact, OPERATOR_GREATER, low.value == 0 ? zero : low.value, span);
    }
    Node *upper = NULL;
    if (high.is_set && high.is_inclusive) {
        upper =
            compare(arena, fact, OPERATOR_LESS_EQUAL, high.value == 0 ? zero : high.value, span);
    } else if (high.is_set) {
        upper = compare(arena, fact, OPERATOR_LESS, high.value, span);
    }
    return node_join(arena, NODE_AND, test, upper);
}

static Node *test_number(Arena *arena, const TalkerFact *fact, const TalkerMatcher *matcher,
                         Span span) {
    Operator form = matcher->is_negated ? OPERATOR_NOT_EQUAL : OPERATOR_EQUAL;
    Node *test = compare(arena, fact, form, matcher->number, span);
    if (matcher->is_negated && matcher->number == 0 && fact->starts_unset) {
        test = node_join(arena, NODE_AND, test, compare(arena, fact, form, TALKER_UNSET, span));
    } else if (matcher->number == 0 && fact->starts_unset && fact->text_name.length > 0) {
        // A word reads as 0, whether or not the game thought to set the number too.
        Node *is_word = node_new_binary(arena, OPERATOR_NOT_EQUAL,
                                        read_fact(arena, fact, fact->text_name, span),
                                        node_new_string(arena, STR(""), span));
        is_word =
            node_join(arena, NODE_AND, is_word, compare(arena, fact, form, TALKER_UNSET, span));
        test = node_join(arena, NODE_OR, test, is_word);
    }
    return test;
}

static Node *test_text(TalkerBuilder *builder, const TalkerFact *fact, const TalkerMatcher *matcher,
                       Span span) {
    Arena *arena = builder->arena;
    Operator form = matcher->is_negated ? OPERATOR_NOT_EQUAL : OPERATOR_EQUAL;
    Str text = matcher->is_numeric ? str_trim(matcher->text) : matcher->text;
    if (matcher->is_numeric && str_starts_with(text, STR("["))) {
        text = script_print_inline(arena, node_new_number(arena, matcher->number, span), 0);
    }
    Node *test = node_new_binary(arena, form, read_fact(arena, fact, fact->text_name, span),
                                 node_new_string(arena, text, span));
    if (builder->has_follow_ups && str_is(fact->key, "from")) {
        // The engine tells a follow-up who it is from. Here that speaker is its target.
        const TalkerFact *who = map_get(&builder->facts, STR("who"));
        Str name = who && who->text_name.length > 0 ? who->text_name : STR("name");
        Node *other = node_new_binary(arena, form, member(arena, STR("target"), name, span),
                                      node_new_string(arena, text, span));
        test = node_join(arena, matcher->is_negated ? NODE_AND : NODE_OR, test, other);
    }
    return test;
}

static Node *make_test(TalkerBuilder *builder, TalkerCriterion *criterion) {
    const TalkerFact *fact = map_get(&builder->facts, criterion->key);
    const TalkerMatcher *matcher = &criterion->matcher;
    Span span = criterion->name.span;
    Node *test;
    if (talker_is_range(matcher)) {
        test = test_range(builder->arena, fact, matcher, span);
    } else if (matcher->is_numeric && fact->number_name.length > 0) {
        test = test_number(builder->arena, fact, matcher, span);
    } else {
        test = test_text(builder, fact, matcher, span);
    }
    criterion->term_count = test->kind == NODE_AND ? node_count_parts(test, PART_ITEM) : 1;
    return test;
}

Node *talker_test(TalkerBuilder *builder, TalkerCriterion *criterion, Span span) {
    Arena *arena = builder->arena;
    const ValveToken *name = &criterion->name;
    if (name->text.length == 0) {
        return make_test(builder, criterion);
    }
    if (criterion->define.length == 0) {
        criterion->define = talker_new_name(builder, NODE_DEFINE, name->text);
        Node *define = reader_declare(builder->reader, NODE_DEFINE, criterion->define, name->span);
        node_add(define, PART_VALUE, make_test(builder, criterion));
        if (name->comment.length > 0) {
            node_add_comment(arena, define, COMMENT_TRAILING,
                             str_concat(arena, STR(" "), name->comment));
        }
    }
    return node_new_name(arena, criterion->define, span);
}

static Node *append_set(Arena *arena, Node *parent, Node *target, Node *value, double seconds) {
    Node *set = node_append(arena, parent, NODE_SET, target->span);
    node_add(set, PART_TARGET, target);
    node_add(set, PART_VALUE, value);
    if (seconds > 0) {
        node_add(set, PART_TIME, node_new_number(arena, seconds, set->span));
    }
    return set;
}

static Node *apply(Arena *arena, Str name, Node *first, Node *second) {
    Node *call = node_new(arena, NODE_APPLY, first->span);
    node_add_name(arena, call, PART_NAME, name);
    node_add(call, PART_ARGUMENT, first);
    node_add(call, PART_ARGUMENT, second);
    return call;
}

static void write_change(Arena *arena, Node *parent, const TalkerFact *fact,
                         const TalkerContext *context) {
    Span span = context->span;
    Node *target = read_fact(arena, fact, fact->number_name, span);
    Node *whole = apply(arena, STR("floor"), node_copy(arena, target), NULL);
    if (str_is(context->value, "!")) {
        Node *truth = apply(arena, STR("min"), apply(arena, STR("abs"), whole, NULL),
                            node_new_number(arena, 1, span));
        Node *one = node_new_number(arena, 1, span);
        append_set(arena, parent, target, node_new_binary(arena, OPERATOR_SUBTRACT, one, truth),
                   context->seconds);
        return;
    }
    Operator form = context->value.data[0] == '+' ? OPERATOR_ADD : OPERATOR_SUBTRACT;
    Node *step = node_new_number(arena, valve_number(str_skip(context->value, 2)), span);
    if (fact->starts_unset) {
        append_set(arena, parent, target, node_new_binary(arena, form, whole, step),
                   context->seconds);
    } else {
        append_set(arena, parent, target, step, context->seconds)->form = form;
    }
}

void talker_write(TalkerBuilder *builder, Node *parent, const TalkerContext *context) {
    Arena *arena = builder->arena;
    const TalkerFact *fact = map_get(&builder->facts, context->key);
    Span span = context->span;
    if (talker_is_change(context->value)) {
        write_change(arena, parent, fact, context);
        return;
    }
    if (fact->number_name.length > 0) {
        bool unsets = fact->starts_unset && context->value.length == 0;
        double value = unsets ? TALKER_UNSET : valve_number(context->value);
        append_set(arena, parent, read_fact(arena, fact, fact->number_name, span),
                   node_new_number(arena, value, span), context->seconds);
    }
    if (fact->text_name.length > 0) {
        append_set(arena, parent, read_fact(arena, fact, fact->text_name, span),
                   node_new_string(arena, context->value, span), context->seconds);
    }
}

static void append_roll(Arena *arena, Node *rule, const TalkerFact *fact) {
    Node *roll = apply(arena, STR("random"), node_new_number(arena, 0, fact->span),
                       node_new_number(arena, 100, fact->span));
    append_set(arena, rule, read_fact(arena, fact, fact->number_name, fact->span), roll, 0);
}

// All the rules of an event see one number, which is what lets `<=50` and `>50` share out the
// chances. So it is a fact, rolled ahead: tests see the facts from before an `also` rule ran.
void talker_add_rolls(TalkerBuilder *builder) {
    Arena *arena = builder->arena;
    const TalkerFact *fact = map_get(&builder->facts, STR("randomnum"));
    if (!fact || !fact->is_tested || !fact->is_global) {
        return;
    }
    Node *first = node_append(arena, builder->reader->file, NODE_WHEN, fact->span);
    node_add_comment(arena, first, COMMENT_ABOVE,
                     STR(" Each event that tests randomnum leaves a fresh one for the next."));
    node_add(first, PART_TEST, compare(arena, fact, OPERATOR_LESS, 0, fact->span));
    append_roll(arena, first, fact);
    for (size_t i = 0; i < builder->events.count; i++) {
        const TalkerEvent *event = builder->events.entries[i].value;
        if (event->rolls) {
            Node *rule = node_append(arena, builder->reader->file, NODE_RULE, fact->span);
            node_add_name(arena, rule, PART_EVENT, event->name);
            node_add_option(arena, rule, OPTION_ALSO);
            append_roll(arena, rule, fact);
        }
    }
}
