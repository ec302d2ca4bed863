// Writes a set's rules as Wilco's, padded so that each scores what the engine gives it.
#include "readers/talker/talker.h"

#include "readers/talker/build.h"

// Far more than a real set needs: a plain rule costs about 1 for each criterion.
enum { BUDGET_FOR_A_SET = 400000, BUDGET_FOR_A_CRITERION = 8 };

typedef struct Plan {
    const TalkerRule *rule;
    TalkerVariantList variants;
    Str id;      // Empty if an earlier rule has this name.
    Str matched; // The fact by which several variants share one `matchonce`.
} Plan;

// Joins a term to the test, and returns how many `and` terms that adds.
static size_t add_term(TalkerBuilder *builder, const TalkerEvent *event, Node **test,
                       const TalkerTerm *term, Span span) {
    Node *any = NULL;
    size_t count = 0;
    for (size_t i = 0; i < term->count; i++) {
        any = node_join(
            builder->arena, NODE_OR, any,
            talker_test_in_event(builder, event, term->members[i].criterion, span, &count));
    }
    if (term->is_negated) {
        any = node_new_unary(builder->arena, OPERATOR_NOT, any);
    }
    *test = node_join(builder->arena, NODE_AND, *test, any);
    return term->count == 1 && !term->is_negated ? count : 1;
}

// Adds the test to a rule, and returns what it scores by Wilco's count.
static size_t add_test(TalkerBuilder *builder, Node *node, const Plan *plan,
                       const TalkerVariant *variant) {
    Node *test = NULL;
    size_t score = 0;
    for (size_t i = 0; i < variant->terms.count; i++) {
        const TalkerTerm *term = &variant->terms.items[i];
        TalkerCriterion *criterion = term->members->criterion;
        bool is_plain = term->count == 1 && !term->is_negated;
        if (!is_plain || criterion->last_node != node) {
            score += add_term(builder, variant->event, &test, term, node->span);
        }
        if (is_plain) {
            criterion->last_node = node;
        }
    }
    if (plan->matched.length > 0) {
        Node *matched = node_new_name(builder->arena, plan->matched, node->span);
        test = node_join(builder->arena, NODE_AND, test,
                         node_new_unary(builder->arena, OPERATOR_NOT, matched));
    } else if (plan->rule->matches_once) {
        node_add_option(builder->arena, node, OPTION_ONCE);
    }
    node_add(node, PART_TEST, test);
    return score + plan->rule->matches_once;
}

static void add_body(TalkerBuilder *builder, Node *node, const Plan *plan) {
    Arena *arena = builder->arena;
    const TalkerRule *rule = plan->rule;
    if (plan->matched.length > 0) {
        Node *set = node_append(arena, node, NODE_SET, node->span);
        node_add_name(arena, set, PART_TARGET, plan->matched);
        node_add(set, PART_VALUE, node_new_bool(arena, true, node->span));
    }
    for (size_t i = 0; i < rule->contexts.count; i++) {
        talker_write(builder, node, &rule->contexts.items[i]);
    }
    if (rule->responses.count == 1) {
        talker_respond(builder, node, rule->responses.items[0]);
    } else if (rule->responses.count > 1) {
        Node *pick = node_append(arena, node, NODE_PICK, node->span);
        node_add_option(arena, pick, OPTION_RANDOM);
        for (size_t i = 0; i < rule->responses.count; i++) {
            Node *group = node_append(arena, pick, NODE_GROUP, node->span);
            talker_respond(builder, group, rule->responses.items[i]);
            talker_close_block(builder, group);
        }
    }
    talker_close_block(builder, node);
}

// Sums of tenths are not exact, and a script should not show the dust.
static double round_pad(double pad) {
    if (pad > 1e9 || pad < -1e9) {
        return pad > 0 ? 1e9 : -1e9;
    }
    return (double)(int64_t)(pad * 1e6 + (pad < 0 ? -0.5 : 0.5)) / 1e6;
}

static Node *add_variant(TalkerBuilder *builder, const Plan *plan, const TalkerVariant *variant,
                         Str id) {
    Arena *arena = builder->arena;
    Node *node = node_append(arena, builder->reader->file, NODE_RULE, plan->rule->name.span);
    node_add_name(arena, node, PART_EVENT, variant->event->name);
    // The event earns a Wilco rule nothing, so every score is 1 less and most rules need no pad.
    double pad = round_pad(variant->score - 1 - (double)add_test(builder, node, plan, variant));
    if (pad != 0) {
        node_add_option(arena, node, OPTION_PAD)->number = pad;
    }
    // The engine's matcher does not ask whether the speaker is busy.
    node_add_option(arena, node, OPTION_INTERRUPT);
    node_add_option(arena, node, OPTION_ID)->text = id;
    add_body(builder, node, plan);
    return node;
}

static Str name_of(TalkerBuilder *builder, const TalkerRule *rule) {
    return valve_lower(builder->arena, talker_short(rule->name.text));
}

// `copies` counts the rules made so far under each name, whose ids are NAME, NAME.2, NAME.3.
static void add_rule(TalkerBuilder *builder, Plan *plan, Map *copies) {
    Arena *arena = builder->arena;
    const TalkerRule *rule = plan->rule;
    Str name = name_of(builder, rule);
    if (rule->matches_once && plan->variants.count > 1) {
        Span span = rule->name.span;
        plan->matched =
            talker_new_name(builder, NODE_FACT, str_concat(arena, name, STR("_matched")));
        node_add(reader_declare(builder->reader, NODE_FACT, plan->matched, span), PART_VALUE,
                 node_new_bool(arena, false, span));
    }
    for (size_t i = 0; i < plan->variants.count; i++) {
        Str id = plan->id;
        if (i > 0 || id.length == 0) {
            unsigned number = (unsigned)++map_find(copies, name)->number + 1;
            id = reader_unique_id(builder->reader, str_format(arena, "%s.%u", name.data, number));
        }
        Node *node = add_variant(builder, plan, &plan->variants.items[i], id);
        if (i == 0 && rule->responses.count == 1 && rule->responses.items[0]->use_count == 1) {
            valve_keep_comments(arena, node, rule->responses.items[0]->name.above);
        }
        if (i == 0) {
            valve_keep_comments(arena, node, rule->name.above);
        }
    }
}

static void note_rolls(const TalkerVariant *variant) {
    for (size_t i = 0; i < variant->terms.count; i++) {
        const TalkerTerm *term = &variant->terms.items[i];
        for (size_t member = 0; member < term->count; member++) {
            variant->event->rolls |= str_is(term->members[member].criterion->key, "randomnum");
        }
    }
}

static Plan plan_rule(TalkerBuilder *builder, const TalkerRule *rule, Map *copies) {
    builder->budget += (int64_t)rule->criteria.count * BUDGET_FOR_A_CRITERION;
    Plan plan = {.rule = rule, .variants = talker_variants(builder, rule)};
    if (plan.variants.count == 0) {
        return plan;
    }
    bool is_first;
    Str name = map_insert(copies, name_of(builder, rule), &is_first)->key;
    if (is_first) {
        plan.id = reader_unique_id(builder->reader, name);
    }
    for (size_t i = 0; i < plan.variants.count; i++) {
        note_rolls(&plan.variants.items[i]);
    }
    for (size_t i = 0; i < rule->responses.count; i++) {
        talker_use_response(builder, rule->responses.items[i], plan.variants.count);
    }
    return plan;
}

void talker_read(Reader *reader) {
    Arena *arena = reader->arena;
    TalkerSet *set = talker_parse(reader);
    TalkerBuilder builder = {.reader = reader, .arena = arena, .set = set};
    Map copies = {.arena = arena};
    builder.events = builder.facts = builder.speakers = copies;
    builder.names = builder.conversations = builder.hints = copies;
    builder.below = node_new(arena, NODE_FILE, reader->file->span);
    builder.budget = BUDGET_FOR_A_SET;
    talker_declare(&builder);

    Plan *plans = ARENA_ARRAY(arena, Plan, set->rules.count);
    for (size_t i = 0; i < set->rules.count; i++) {
        plans[i] = plan_rule(&builder, set->rules.items[i], &copies);
    }
    talker_add_rolls(&builder);
    for (size_t i = 0; i < set->rules.count; i++) {
        add_rule(&builder, &plans[i], &copies);
    }
    talker_finish_responses(&builder);
    while (builder.below->body) {
        Node *conversation = builder.below->body;
        node_remove(conversation);
        node_add(reader->file, PART_BODY, conversation);
    }
    reader_tally(reader, "rules", set->rules.count);
    reader_tally(reader, "criteria", set->criteria.count);
    reader_tally(reader, "responses", set->responses.count);
    reader_tally(reader, "events", builder.events.count);
    reader_tally(reader, "facts", builder.facts.count);
}
