// Finds what the tests of a story can depend on. Whatever steers the machine matters; a value that
// is only stored matters as much as the place where it is stored.
#include "analysis/explore/model.h"

#include <math.h>

typedef struct Tracer {
    Arena *arena;
    const wilco_pack *pack;
    Relevance *relevance;
    bool *seen; // By expression: it has been found to matter exactly.
    bool changed;
} Tracer;

static void raise_flag(Tracer *tracer, bool *flag) {
    tracer->changed = tracer->changed || !*flag;
    *flag = true;
}

// How many thresholds are less than `value`.
static size_t thresholds_below(const Variable *variable, double value) {
    size_t count = 0;
    while (count < variable->thresholds.count && variable->thresholds.items[count] < value) {
        count++;
    }
    return count;
}

static void add_threshold(Tracer *tracer, Variable *variable, double value) {
    Numbers *list = &variable->thresholds;
    size_t at = thresholds_below(variable, value);
    if (at == list->count || list->items[at] != value) {
        LIST_PUSH(tracer->arena, list, value);
        memmove(list->items + at + 1, list->items + at, (list->count - 1 - at) * sizeof value);
        list->items[at] = value;
        tracer->changed = true;
    }
}

double relevance_group(const Variable *variable, double value) {
    const Numbers *list = &variable->thresholds;
    size_t below = thresholds_below(variable, value);
    bool on = below < list->count && list->items[below] == value;
    if (variable->exact || on) {
        return value;
    }
    if (below == list->count && !variable->falls) {
        return HUGE_VAL;
    }
    if (below == 0 && !variable->rises) {
        return -HUGE_VAL;
    }
    return variable->rises || variable->falls ? value : nextafter(list->items[below], -HUGE_VAL);
}

// The variable that an expression does no more than read, or NULL.
static Variable *variable_of(const Relevance *relevance, const wilco_pack *pack, uint32_t row) {
    const PackExpression *expression = &pack->expressions[row];
    Variable *clocks = (Variable *)relevance->clocks;
    switch (expression->op) {
    case OP_FACT:
        return &relevance->names[pack->facts[expression->a].name];
    case OP_FIELD:
        return &relevance->names[pack->fields[expression->a].name];
    case OP_QUERY:
        return &relevance->names[expression->a];
    case OP_LOCAL:
        return &relevance->locals[expression->a];
    case OP_VISITS:
        return &relevance->visits[expression->a];
    case OP_TIME:
        return &clocks[CLOCK_TIME];
    case OP_SILENCE:
        return &clocks[CLOCK_SILENCE];
    case OP_SILENCE_OF:
        return &clocks[CLOCK_OWN_SILENCE];
    default:
        return NULL;
    }
}

Variable *relevance_of_target(const Relevance *relevance, const wilco_pack *pack, uint32_t node) {
    return variable_of(relevance, pack, pack->nodes[node].a);
}

static bool is_constant(const wilco_pack *pack, uint32_t row) {
    return row == 0 || pack->expressions[row].op == OP_CONSTANT;
}

// ---- Expressions ----

static void use(Tracer *tracer, uint32_t row);

static void use_operands(Tracer *tracer, const char *letters, const uint32_t words[3]) {
    for (int operand = 0; operand < 3; operand++) {
        RowList rows = pack_operand_expressions(tracer->pack, letters[operand], &words[operand]);
        for (uint32_t at = 0; at < rows.count; at++) {
            use(tracer, rows.items[at]);
        }
    }
}

static void use_parts(Tracer *tracer, uint32_t row) {
    const PackExpression *expression = &tracer->pack->expressions[row];
    const uint32_t words[] = {expression->a, expression->b, expression->c};
    use_operands(tracer, pack_expression_operands(expression->op), words);
}

// Notes that an expression is read, and returns its variable if it is no more than one.
static Variable *read_variable(Tracer *tracer, uint32_t row) {
    Variable *variable = variable_of(tracer->relevance, tracer->pack, row);
    if (!variable) {
        use(tracer, row);
        return NULL;
    }
    raise_flag(tracer, &variable->matters);
    use_parts(tracer, row);
    tracer->relevance->samples |= tracer->pack->expressions[row].op == OP_QUERY;
    return variable;
}

static void use(Tracer *tracer, uint32_t row) {
    const wilco_pack *pack = tracer->pack;
    const PackExpression *expression = &pack->expressions[row];
    if (!row || tracer->seen[row]) {
        return;
    }
    tracer->seen[row] = true;
    bool compares = expression->op >= OP_EQUAL && expression->op <= OP_SAME_TEXT;
    if (variable_of(tracer->relevance, pack, row)) {
        raise_flag(tracer, &read_variable(tracer, row)->exact);
    } else if (compares && (is_constant(pack, expression->a) || is_constant(pack, expression->b))) {
        bool first = is_constant(pack, expression->a);
        Variable *variable = read_variable(tracer, first ? expression->b : expression->a);
        if (variable) {
            add_threshold(tracer, variable,
                          pack_constant(pack, first ? expression->a : expression->b));
        }
    } else if (expression->op == OP_HEARD) {
        LIST_PUSH(tracer->arena, &tracer->relevance->heard, expression->a);
    } else {
        use_parts(tracer, row);
    }
}

static void use_terms(Tracer *tracer, uint32_t list) {
    RowList terms = pack_list(tracer->pack, list);
    for (uint32_t at = 0; at < terms.count; at++) {
        use(tracer, tracer->pack->terms[terms.items[at]].expression);
    }
}

// The expression's value is stored in `to`, so whatever tells those values apart tells its own.
static void flow(Tracer *tracer, uint32_t row, const Variable *to) {
    if (!to->matters) {
        return;
    }
    if (to->exact || to->rises || to->falls) {
        use(tracer, row);
        return;
    }
    Variable *from = read_variable(tracer, row);
    for (size_t i = 0; from && i < to->thresholds.count; i++) {
        add_threshold(tracer, from, to->thresholds.items[i]);
    }
}

static void flow_arguments(Tracer *tracer, uint32_t arguments, RowList parameters) {
    RowList given = pack_list(tracer->pack, arguments);
    for (uint32_t at = 0; at < parameters.count; at++) {
        flow(tracer, rows_at(given, at), &tracer->relevance->locals[parameters.items[at]]);
    }
}

// ---- Time ----

static void note_time(Relevance *relevance, wilco_time time) {
    relevance->longest = time > relevance->longest ? time : relevance->longest;
    while (time) {
        wilco_time rest = relevance->grain % time;
        relevance->grain = time;
        time = rest;
    }
}

static void use_duration(Tracer *tracer, uint32_t row) {
    use(tracer, row);
    note_time(tracer->relevance, is_constant(tracer->pack, row)
                                     ? timer_from_seconds(pack_constant(tracer->pack, row))
                                     : WILCO_SECOND);
}

static void survey_clock(Relevance *relevance, Variable *clock) {
    clock->rises = true;
    relevance->samples |= clock->matters;
    note_time(relevance, clock->exact ? WILCO_SECOND : 0);
    for (size_t i = 0; i < clock->thresholds.count; i++) {
        const double *times = clock->thresholds.items;
        wilco_time gap = i > 0 ? timer_from_seconds(times[i] - times[i - 1]) : 0;
        note_time(relevance, timer_from_seconds(times[i]));
        if (gap > 0 && (!relevance->narrowest || gap < relevance->narrowest)) {
            relevance->narrowest = gap;
        }
    }
}

// ---- Statements ----

static void trace_write(Tracer *tracer, uint32_t row) {
    const wilco_pack *pack = tracer->pack;
    const PackNode *node = &pack->nodes[row];
    Variable *fact = relevance_of_target(tracer->relevance, pack, row);
    if (!fact->matters) {
        return;
    }
    use_parts(tracer, node->a);
    use_duration(tracer, node->c);
    if (node->flags & (FLAG_ADD | FLAG_SUBTRACT)) {
        double step = pack_constant(pack, node->b) * (node->flags & FLAG_ADD ? 1 : -1);
        if (step > 0 || !is_constant(pack, node->b)) {
            raise_flag(tracer, &fact->rises);
        }
        if (step < 0 || !is_constant(pack, node->b)) {
            raise_flag(tracer, &fact->falls);
        }
    }
    flow(tracer, node->b, fact);
}

static void use_locals(Tracer *tracer, RowList locals) {
    for (uint32_t at = 0; at < locals.count; at++) {
        raise_flag(tracer, &tracer->relevance->locals[locals.items[at]].matters);
        raise_flag(tracer, &tracer->relevance->locals[locals.items[at]].exact);
    }
}

static void trace_node(Tracer *tracer, uint32_t row) {
    const wilco_pack *pack = tracer->pack;
    const PackNode *node = &pack->nodes[row];
    const uint32_t words[] = {node->a, node->b, node->c};
    Relevance *relevance = tracer->relevance;
    use(tracer, node->test);
    switch (node->op) {
    case PACK_SET:
    case PACK_HOLD:
        trace_write(tracer, row);
        return;
    case PACK_DO:
        return;
    case PACK_RAISE:
        flow_arguments(tracer, node->b, pack_event_parameters(pack, node->a));
        use_operands(tracer, "--E", words);
        use_duration(tracer, rows_at(pack_list(pack, node->c), 2));
        relevance->casts |= (node->flags & (FLAG_ANYONE | FLAG_EVERYONE)) != 0;
        return;
    case PACK_CALL:
    case PACK_ACT:
    case PACK_NEEDS:
        flow_arguments(tracer, node->b, tree_parameters(pack, node->a));
        return;
    case PACK_ACTION:
        // Needs that go round in a circle are noticed by their arguments.
        use_locals(tracer, tree_parameters(pack, row));
        break;
    case PACK_ROLE:
        use_locals(tracer, (RowList){&node->a, 1});
        relevance->casts = true;
        break;
    case PACK_CONVERSATION:
        use_duration(tracer, node->a);
        break;
    case PACK_CHOICE:
    case PACK_WAIT:
    case PACK_WAIT_UNTIL:
    case PACK_WAIT_FOR:
        use_duration(tracer, node->c);
        break;
    case PACK_LINE:
        use(tracer, pack->lines[node->a].speaker);
        relevance->paced |= node->b != 0;
        break;
    case PACK_CUE:
        relevance->paced |= node->a != 0;
        // The words of a line decide when half of it has gone by.
        if (node->flags & FLAG_SHARE) {
            use_terms(tracer, pack->lines[pack->nodes[node->parent].a].placeholders);
        }
        break;
    default:
        break;
    }
    use_operands(tracer, pack_node_operands(node->op), words);
}

static void trace_rule(Tracer *tracer, const PackRule *rule) {
    use(tracer, rule->from);
    use(tracer, rule->to);
    use_terms(tracer, rule->terms);
    use_duration(tracer, rule->cooldown);
    use_duration(tracer, rule->patience);
}

static bool pick_is_cosmetic(const wilco_pack *pack, const bool *asked_about, uint32_t pick) {
    EACH_CHILD(pack, pick, child) {
        const PackNode *node = &pack->nodes[child];
        bool weighs = !node->c || pack_constant(pack, node->c) > 0;
        if (node->op != PACK_LINE || node->flags || node->test || node->b || !weighs ||
            node->end != child + 1 || asked_about[node->a] ||
            pack->lines[node->a].speaker != pack->lines[pack->nodes[pick + 1].a].speaker) {
            return false;
        }
    }
    return true;
}

Relevance relevance_survey(Arena *arena, const wilco_pack *pack) {
    const uint32_t *counts = pack->counts;
    Relevance relevance = {
        .names = ARENA_ARRAY(arena, Variable, counts[TABLE_NAMES]),
        .locals = ARENA_ARRAY(arena, Variable, counts[TABLE_LOCALS]),
        .visits = ARENA_ARRAY(arena, Variable, counts[TABLE_NODES]),
        .cosmetic = ARENA_ARRAY(arena, bool, counts[TABLE_NODES]),
    };
    Tracer tracer = {arena, pack, &relevance, ARENA_ARRAY(arena, bool, counts[TABLE_EXPRESSIONS])};
    for (uint32_t rule = 1; rule < counts[TABLE_RULES]; rule++) {
        trace_rule(&tracer, &pack->rules[rule]);
    }
    do {
        tracer.changed = false;
        for (uint32_t node = 1; node < counts[TABLE_NODES]; node++) {
            trace_node(&tracer, node);
        }
    } while (tracer.changed);
    for (int clock = 0; clock < CLOCK_COUNT; clock++) {
        survey_clock(&relevance, &relevance.clocks[clock]);
    }
    bool *asked_about = ARENA_ARRAY(arena, bool, counts[TABLE_LINES]);
    for (size_t i = 0; i < relevance.heard.count; i++) {
        asked_about[relevance.heard.items[i]] = true;
    }
    for (uint32_t node = 1; node < counts[TABLE_NODES]; node++) {
        relevance.visits[node].rises = true;
        relevance.cosmetic[node] =
            pack->nodes[node].op == PACK_PICK && pick_is_cosmetic(pack, asked_about, node);
    }
    return relevance;
}
