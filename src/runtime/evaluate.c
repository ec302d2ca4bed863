// Works out expressions, and notes what a watched test has read so that it runs again only when
// its answer could differ.
#include <math.h>

#include "runtime/machine.h"

static double evaluate_slot(World *world, uint32_t slot) {
    watch_note(world, slot);
    return world->state.values[slot];
}

const Local *evaluate_local(const World *world, const Scope *scope, uint32_t name) {
    const Local *locals = scope->locals;
    uint32_t count = scope->local_count;
    for (uint32_t caller = scope->caller;;) {
        for (uint32_t at = 0; at < count; at++) {
            if (locals[at].name == name) {
                return &locals[at];
            }
        }
        if (!caller) {
            return NULL;
        }
        const Frame *frame = &world->state.frames[caller];
        locals = frame_locals(world, frame);
        count = frame->local_count;
        caller = frame->caller;
    }
}

static bool op_is_clock(uint32_t op) {
    return op == OP_TIME || op == OP_SILENCE || op == OP_SILENCE_OF;
}

// When a clock last read 0, or -1 while it is standing still.
static wilco_time clock_origin(World *world, uint32_t op, double operand) {
    const State *state = &world->state;
    if (op == OP_TIME) {
        return state->epoch;
    }
    if (op == OP_SILENCE) {
        watch_note(world, SLOT_SILENCE);
        return state->speaking ? -1 : state->spoke_at;
    }
    uint32_t entity = entity_from_value(world, operand);
    watch_note(world, silence_slot(world, entity));
    return !entity || state->entities[entity].speaking ? -1 : state->entities[entity].spoke_at;
}

static double clock_reading(wilco_time origin, wilco_time now) {
    return origin < 0 ? 0 : (double)(now - origin) / 1e6;
}

static bool compare_numbers(uint32_t op, double a, double b) {
    switch (op) {
    case OP_EQUAL:
        return a == b;
    case OP_UNEQUAL:
        return a != b;
    case OP_LESS:
        return a < b;
    case OP_AT_MOST:
        return a <= b;
    case OP_MORE:
        return a > b;
    default:
        return a >= b;
    }
}

// A watched comparison with a clock asks to be woken at the microsecond that its answer changes.
static bool compare_clock(World *world, const Scope *scope, const PackExpression *test) {
    const PackExpression *expressions = world->pack->expressions;
    bool first = op_is_clock(expressions[test->a].op);
    const PackExpression *clock = &expressions[first ? test->a : test->b];
    double mark = evaluate(world, scope, first ? test->b : test->a);
    double operand = clock->op == OP_SILENCE_OF ? evaluate(world, scope, clock->a) : 0;
    wilco_time origin = clock_origin(world, clock->op, operand);
    wilco_time passes = origin + timer_from_seconds(mark);
    const wilco_time moments[] = {world->state.now, passes, passes + 1};
    bool holds = false;
    for (int at = 0; at < 3; at++) {
        double reading = clock_reading(origin, moments[at]);
        bool then = compare_numbers(test->op, first ? reading : mark, first ? mark : reading);
        if (at == 0) {
            holds = then;
        } else if (then != holds && moments[at] > world->state.now &&
                   (!world->deadline || moments[at] < world->deadline)) {
            world->deadline = moments[at];
        }
    }
    return holds;
}

static double evaluate_presence(World *world, const Scope *scope, uint32_t op, double operand) {
    uint32_t entity = entity_from_value(world, operand);
    uint32_t talk = world->state.entities[entity].talk;
    watch_note(world, presence_slot(world, entity));
    if (op == OP_PRESENT) {
        return entity_has(world, entity, WILCO_IS_PRESENT);
    }
    if (op == OP_BUSY) {
        return talk != 0;
    }
    // Before a talk has begun, those who could join it count as here.
    bool begun = world->state.threads[scope->thread].talking && entity != PACK_NARRATOR;
    return begun ? talk == scope->thread : entity_is_free(world, entity);
}

static double evaluate_arithmetic(uint32_t op, double a, double b) {
    switch (op) {
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return b != 0 ? a / b : (double)NAN;
    case OP_REMAINDER:
        if (a >= 0 && a < 1e9 && b >= 1 && b < 1e9 && a == (uint32_t)a && b == (uint32_t)b) {
            return (uint32_t)a % (uint32_t)b;
        }
        a = b != 0 ? fmod(a, b) : (double)NAN;
        return a != 0 && (a < 0) != (b < 0) ? a + b : a;
    case OP_MIN:
        return a < b ? a : b;
    case OP_MAX:
        return a > b ? a : b;
    case OP_NEGATE:
        return -a;
    case OP_ABS:
        return fabs(a);
    case OP_FLOOR:
        return floor(a);
    default:
        return round(a);
    }
}

static double evaluate_roll(World *world, const Scope *scope, uint32_t op, uint32_t salt, double a,
                            double b) {
    return op == OP_CHANCE ? dice_chance(world, scope, salt, a)
                           : dice_between(world, scope, salt, a, b);
}

double evaluate_operation(World *world, const Scope *scope, uint32_t op, double a, double b) {
    if (op >= OP_EQUAL && op <= OP_AT_LEAST) {
        return compare_numbers(op, a, b);
    }
    if (op >= OP_ADD && op <= OP_ROUND) {
        double result = evaluate_arithmetic(op, a, b);
        if (isfinite(result)) {
            return result;
        }
        report_problem(world, WILCO_PROBLEM_ARITHMETIC, scope->place, "%s, so it counts as 0",
                       b == 0 ? "this divides by zero" : "this number is too large");
        return 0;
    }
    if (op_is_clock(op)) {
        watch_note(world, SLOT_UPDATE);
        return clock_reading(clock_origin(world, op, a), world->state.now);
    }
    if (op == OP_CHANCE || op == OP_RANDOM) {
        return evaluate_roll(world, scope, op, 0, a, b);
    }
    if (op == OP_SAME_TEXT) {
        return texts_same(world, a, b);
    }
    if (op == OP_IS) {
        return entity_is(world, entity_from_value(world, a), (uint32_t)b);
    }
    return evaluate_presence(world, scope, op, a);
}

static void record_answer(World *world, uint32_t name, const double *arguments, double answer) {
    const wilco_pack *pack = world->pack;
    Writer *writer = world->reading ? NULL : record_begin(world, RECORD_ANSWER);
    if (writer) {
        RowList parameters = pack_list(pack, pack->names[name].parameters);
        writer_string(writer, pack_name(pack, name));
        writer_varint(writer, parameters.count);
        for (uint32_t at = 0; at < parameters.count; at++) {
            value_write(world, pack->locals[parameters.items[at]].type, arguments[at], writer);
        }
        value_write(world, pack->names[name].type, answer, writer);
        record_end(world);
    }
}

double evaluate_query(World *world, const Scope *scope, uint32_t name, const double *arguments) {
    const wilco_pack *pack = world->pack;
    watch_note(world, SLOT_UPDATE);
    if (!world->options.query || world->in_query) {
        return 0;
    }
    RowList parameters = pack_list(pack, pack->names[name].parameters);
    wilco_value values[PACK_MAX_PARAMETERS];
    for (uint32_t at = 0; at < parameters.count; at++) {
        value_export(world, pack->locals[parameters.items[at]].type, arguments[at], &values[at]);
    }
    uint32_t type = pack->names[name].type;
    wilco_value given = {pack_public_type(type), 0, 0, 0, "", "", ""};
    world->in_query = true;
    world->options.query(world->options.query_context, world, names_handle(world, name), values,
                         parameters.count, &given);
    world->in_query = false;
    double answer;
    if (value_import(world, type, &given, pack_name(pack, name), &answer) != WILCO_OK) {
        answer = 0;
        report_problem(world, WILCO_PROBLEM_QUERY, scope->place,
                       "the game's answer was refused: %s", world->error);
    }
    record_answer(world, name, arguments, answer);
    return answer;
}

static double evaluate_call(World *world, const Scope *scope, const PackExpression *call) {
    RowList given = pack_list(world->pack, call->b);
    double arguments[PACK_MAX_PARAMETERS] = {0};
    for (uint32_t at = 0; at < given.count && at < PACK_MAX_PARAMETERS; at++) {
        arguments[at] = evaluate(world, scope, given.items[at]);
    }
    return evaluate_query(world, scope, call->a, arguments);
}

// Stops at the first operand that is `decisive`.
static bool evaluate_either(World *world, const Scope *scope, uint32_t list, bool decisive) {
    RowList operands = pack_list(world->pack, list);
    for (uint32_t at = 0; at < operands.count; at++) {
        if ((evaluate(world, scope, operands.items[at]) != 0) == decisive) {
            return decisive;
        }
    }
    return !decisive;
}

// Most operands are constants and facts, which need no call.
static inline double evaluate_operand(World *world, const Scope *scope, uint32_t expression) {
    const PackExpression *row = &world->pack->expressions[expression];
    if (row->op == OP_CONSTANT) {
        return number_from_bits(pack_join(row->a, row->b));
    }
    return row->op == OP_FACT ? evaluate_slot(world, fact_slot(row->a))
                              : evaluate(world, scope, expression);
}

static double evaluate_operands(World *world, const Scope *scope, const PackExpression *row) {
    const PackExpression *expressions = world->pack->expressions;
    if (world->watcher && row->op >= OP_EQUAL && row->op <= OP_AT_LEAST &&
        (op_is_clock(expressions[row->a].op) || op_is_clock(expressions[row->b].op))) {
        return compare_clock(world, scope, row);
    }
    if (row->op >= OP_EQUAL && row->op <= OP_MAX) {
        double left = evaluate_operand(world, scope, row->a);
        return evaluate_operation(world, scope, row->op, left,
                                  evaluate_operand(world, scope, row->b));
    }
    const char *operands = pack_expression_operands(row->op);
    double a = operands[0] == 'e' ? evaluate(world, scope, row->a) : 0;
    double b = operands[1] == 'e' ? evaluate(world, scope, row->b) : row->b;
    if (row->op == OP_CHANCE || row->op == OP_RANDOM) {
        return evaluate_roll(world, scope, row->op, row->c, a, b);
    }
    return evaluate_operation(world, scope, row->op, a, b);
}

double evaluate(World *world, const Scope *scope, uint32_t expression) {
    const PackExpression *row = &world->pack->expressions[expression];
    const Local *local;
    switch (row->op) {
    case OP_NONE:
        return 0;
    case OP_CONSTANT:
        return number_from_bits(pack_join(row->a, row->b));
    case OP_FACT:
        return evaluate_slot(world, fact_slot(row->a));
    case OP_FIELD:
        return evaluate_slot(world,
                             field_slot(world, evaluate_entity(world, scope, row->b), row->a));
    case OP_LOCAL:
        local = evaluate_local(world, scope, row->a);
        return local ? local->value : 0;
    case OP_SENDER:
        return scope->sender;
    case OP_TARGET:
        return scope->target;
    case OP_SELF:
        return scope->self;
    case OP_SPEAKER:
        return scope->speaker;
    case OP_NOT:
        return evaluate(world, scope, row->a) == 0;
    case OP_AND:
    case OP_OR:
        return evaluate_either(world, scope, row->a, row->op == OP_OR);
    case OP_HEARD:
        watch_note(world, SLOT_HISTORY);
        return mark_was_heard(world, row->a);
    case OP_VISITS:
        watch_note(world, SLOT_HISTORY);
        return (double)mark_get(world, scope, row->a, MARK_VISITS);
    case OP_QUERY:
        return evaluate_call(world, scope, row);
    default:
        return evaluate_operands(world, scope, row);
    }
}

uint32_t evaluate_failing_term(World *world, const Scope *scope, uint32_t terms) {
    RowList list = pack_list(world->pack, terms);
    for (uint32_t at = 0; at < list.count; at++) {
        if (!evaluate_test(world, scope, world->pack->terms[list.items[at]].expression)) {
            return list.items[at];
        }
    }
    return 0;
}

uint32_t evaluate_arguments(World *world, const Scope *scope, RowList parameters,
                            uint32_t arguments, Local *locals) {
    RowList given = pack_list(world->pack, arguments);
    for (uint32_t at = 0; at < parameters.count; at++) {
        locals[at].name = parameters.items[at];
        locals[at].value = evaluate(world, scope, rows_at(given, at));
    }
    return parameters.count;
}
