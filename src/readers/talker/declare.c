// Surveys how a set uses its keys, and declares its events, facts and speakers.
#include "readers/talker/fact.h"

Str talker_new_name(TalkerBuilder *builder, NodeKind kind, Str wanted) {
    Str legal = syntax_legal_name(builder->arena, talker_short(wanted));
    Str name = legal;
    while (reader_find(builder->reader, kind, name)) {
        name = reader_unique(builder->reader, &builder->names, legal);
    }
    return name;
}

static void add_event(TalkerBuilder *builder, Str concept, Span span) {
    MapEntry *entry = map_insert(&builder->events, concept, NULL);
    if (entry->value) {
        return;
    }
    TalkerEvent *event = entry->value = ARENA_NEW(builder->arena, TalkerEvent);
    *event = (TalkerEvent){.concept = concept, .span = span};
}

// Concepts that are legal names go first, so that `a'b` cannot take the name of `a_b`.
static void declare_events(TalkerBuilder *builder, Map *taken, bool are_legal) {
    for (size_t i = 0; i < builder->events.count; i++) {
        TalkerEvent *event = builder->events.entries[i].value;
        if (syntax_is_name(event->concept) != are_legal) {
            continue;
        }
        Str legal = syntax_legal_name(builder->arena, talker_short(event->concept));
        event->name = reader_unique(builder->reader, taken, legal);
        bool is_first = !reader_find(builder->reader, NODE_EVENT, event->name);
        Node *node = reader_declare(builder->reader, NODE_EVENT, event->name, event->span);
        talker_declare_givens(builder, event, is_first ? node : NULL);
        if (node) {
            node_add_option(builder->arena, node, OPTION_TIES_RANDOM);
        }
        if (!str_equal(event->name, event->concept)) {
            reader_report(builder->reader, &reader_not_carried, event->span,
                          "no event can be named `" STR_FMT "`, so this one is `" STR_FMT "`",
                          STR_ARG(event->concept), STR_ARG(event->name));
        }
    }
}

static void add_speaker(TalkerBuilder *builder, Str written, Span span) {
    if (written.length > 0 && !map_get(&builder->speakers, written)) {
        Str *name = ARENA_NEW(builder->arena, Str);
        *name = reader_speaker(builder->reader, talker_short(written), span);
        map_put(&builder->speakers, written, name);
    }
}

static TalkerFact *fact_of(TalkerBuilder *builder, Str key, Span span) {
    MapEntry *entry = map_insert(&builder->facts, key, NULL);
    if (!entry->value) {
        TalkerFact *fact = entry->value = ARENA_NEW(builder->arena, TalkerFact);
        *fact = (TalkerFact){.key = key, .span = span};
    }
    return entry->value;
}

// A criterion that no rule uses still declares its key, but has no say in the type of a used one.
static void survey_test(TalkerBuilder *builder, const TalkerCriterion *criterion, bool is_used) {
    const TalkerMatcher *matcher = &criterion->matcher;
    bool is_range = talker_is_range(matcher);
    if (str_is(criterion->key, "concept")) {
        if (!is_range && matcher->text.length > 0) {
            add_event(builder, matcher->text, criterion->name.span);
        }
        return;
    }
    TalkerFact *fact = fact_of(builder, criterion->key, criterion->name.span);
    if (fact->is_tested && !is_used) {
        return;
    }
    bool is_number = is_range || matcher->is_numeric;
    bool is_zero = !is_range && is_number && matcher->number == 0;
    fact->is_tested = is_used;
    fact->text_comparisons += !is_number;
    fact->number_comparisons += is_number;
    fact->is_compared_with_zero |= is_zero && !matcher->is_negated;
    fact->needs_arithmetic |= is_range || is_zero;
    if (is_used && !is_number && !matcher->is_negated && str_is(criterion->key, "who")) {
        add_speaker(builder, matcher->text, criterion->name.span);
    }
}

bool talker_is_change(Str value) {
    return str_starts_with(value, STR("++")) || str_starts_with(value, STR("--")) ||
           str_is(value, "!");
}

static void survey_rule(TalkerBuilder *builder, const TalkerRule *rule) {
    for (size_t i = 0; i < rule->criteria.count; i++) {
        const TalkerCriterion *criterion = rule->criteria.items[i];
        for (size_t member = 0; member < criterion->members.count; member++) {
            survey_test(builder, criterion->members.items[member].criterion, true);
        }
        if (!criterion->is_group) {
            survey_test(builder, criterion, true);
        }
    }
}

static void survey_contexts(TalkerBuilder *builder, const TalkerContextList *contexts) {
    for (size_t i = 0; i < contexts->count; i++) {
        const TalkerContext *context = &contexts->items[i];
        TalkerFact *fact = fact_of(builder, context->key, context->span);
        bool is_change = talker_is_change(context->value);
        fact->needs_arithmetic |= is_change;
        fact->is_given_text |= !is_change && !talker_is_numeric(context->value);
    }
}

static void survey_response(TalkerBuilder *builder, const TalkerResponse *response) {
    for (size_t i = 0; i < response->lines.count; i++) {
        const TalkerFollowUp *follow_up = response->lines.items[i].follow_up;
        if (!follow_up) {
            continue;
        }
        builder->has_follow_ups = true;
        add_event(builder, follow_up->concept, follow_up->span);
        talker_note_givens(builder, follow_up);
        if (talker_names_speaker(follow_up)) {
            add_speaker(builder, follow_up->target, follow_up->span);
        } else if (str_is(follow_up->target, "subject")) {
            fact_of(builder, follow_up->target, follow_up->span)->text_comparisons++;
        }
    }
}

// Returns the fact's name. `*node` is NULL if it is built in, or a script declares it.
static Str declare_one(TalkerBuilder *builder, Map *taken, const TalkerFact *fact, Str wanted,
                       Node **node) {
    Str name = reader_unique(builder->reader, taken, syntax_legal_name(builder->arena, wanted));
    Str full = fact->is_global ? name : str_concat(builder->arena, STR("any."), name);
    *node = reader_declare(builder->reader, NODE_FACT, full, fact->span);
    return name;
}

static void declare_number(TalkerBuilder *builder, Map *taken, TalkerFact *fact, Str wanted,
                           bool is_random) {
    Node *node;
    fact->number_name = declare_one(builder, taken, fact, wanted, &node);
    if (!node) {
        return;
    }
    fact->starts_unset = fact->is_compared_with_zero && !is_random;
    double start = fact->starts_unset ? TALKER_UNSET : 0;
    node_add(node, PART_VALUE, node_new_number(builder->arena, is_random ? -1 : start, fact->span));
    if (fact->starts_unset) {
        node_add_comment(builder->arena, node, COMMENT_TRAILING, STR(" not set yet, so not 0"));
    }
}

static void declare_text(TalkerBuilder *builder, Map *taken, TalkerFact *fact, Str wanted) {
    if (str_is(fact->key, "name")) {
        fact->text_name = fact->key;
        return;
    }
    Node *node;
    fact->text_name = declare_one(builder, taken, fact, wanted, &node);
    if (node) {
        node_add(node, PART_VALUE, node_new_string(builder->arena, STR(""), fact->span));
    }
}

static void declare_fact(TalkerBuilder *builder, Map *taken, TalkerFact *fact) {
    bool is_name = str_is(fact->key, "name"); // Every entity has that text already.
    bool is_text = is_name || fact->text_comparisons > 0 ||
                   (fact->is_given_text && fact->number_comparisons == 0);
    bool is_random = !is_text && str_is(fact->key, "randomnum");
    fact->is_global = is_random || str_starts_with(fact->key, STR("world"));
    bool is_mostly_text = is_text && (!fact->needs_arithmetic || is_name ||
                                      fact->text_comparisons >= fact->number_comparisons);
    Str plain = talker_short(fact->key);
    Str other = str_concat(builder->arena, plain, is_mostly_text ? STR("_number") : STR("_text"));
    if (!is_text || fact->needs_arithmetic) {
        declare_number(builder, taken, fact, is_mostly_text ? other : plain, is_random);
    }
    if (is_text) {
        declare_text(builder, taken, fact, is_mostly_text ? plain : other);
    }
    if (is_text && fact->needs_arithmetic && fact->is_tested) {
        reader_report(builder->reader, &reader_not_carried, fact->span,
                      "`" STR_FMT "` is used both as a number and as text, so it is two facts, "
                      "`" STR_FMT "` and `" STR_FMT "`: the game should set both",
                      STR_ARG(fact->key), STR_ARG(fact->number_name), STR_ARG(fact->text_name));
    }
}

static void declare_facts(TalkerBuilder *builder) {
    Map taken = {.arena = builder->arena};
    reader_unique(builder->reader, &taken, STR("name"));
    reader_unique(builder->reader, &taken, STR("silence"));
    for (int are_legal = 1; are_legal >= 0; are_legal--) {
        for (size_t i = 0; i < builder->facts.count; i++) {
            TalkerFact *fact = builder->facts.entries[i].value;
            if (syntax_is_name(fact->key) == are_legal) {
                declare_fact(builder, &taken, fact);
            }
        }
    }
}

// Each member of the cast starts as who they are.
static void introduce_speakers(TalkerBuilder *builder) {
    const TalkerFact *who = map_get(&builder->facts, STR("who"));
    for (size_t i = 0; who && who->text_name.length > 0 && i < builder->speakers.count; i++) {
        const MapEntry *entry = &builder->speakers.entries[i];
        Str full = str_format(builder->arena, STR_FMT "." STR_FMT,
                              STR_ARG(*(const Str *)entry->value), STR_ARG(who->text_name));
        Node *node = reader_declare(builder->reader, NODE_FACT, full, who->span);
        if (node) {
            node_add(node, PART_VALUE, node_new_string(builder->arena, entry->key, who->span));
        }
    }
}

void talker_declare(TalkerBuilder *builder) {
    const TalkerSet *set = builder->set;
    reader_declare(builder->reader, NODE_KIND, STR("talker"), builder->reader->file->span);
    for (size_t i = 0; i < set->rules.count; i++) {
        survey_rule(builder, set->rules.items[i]);
    }
    for (size_t i = 0; i < set->criteria.count; i++) {
        const TalkerCriterion *criterion = set->criteria.entries[i].value;
        if (!criterion->is_group) {
            survey_test(builder, criterion, false);
        }
    }
    for (size_t i = 0; i < set->rules.count; i++) {
        survey_contexts(builder, &set->rules.items[i]->contexts);
    }
    for (size_t i = 0; i < set->responses.count; i++) {
        survey_response(builder, set->responses.entries[i].value);
    }
    Map taken = {.arena = builder->arena};
    declare_events(builder, &taken, true);
    declare_events(builder, &taken, false);
    declare_facts(builder);
    introduce_speakers(builder);
}
