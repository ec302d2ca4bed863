// Turns tests into conditions, and compares them.
#include "analysis/checks/conditions.h"

#include <math.h>

enum {
    SUBJECT_LIMIT = 256, // Further terms of one test are not understood.
    LISTED_LIMIT = 64,   // Nor is a longer `in`.
};

// ---- Subjects and constants ----

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static uint64_t bits_of(double number) {
    uint64_t bits = 0;
    number += 0.0; // Makes -0 into 0.
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static uint64_t symbol_hash(const Symbol *symbol) {
    return mix(mix(1, symbol->sort), symbol->index);
}

static uint64_t kind_test_hash(uint64_t who, const Symbol *kind) {
    return mix(mix(who, NODE_IS), symbol_hash(kind));
}

static uint64_t subject_hash(const Node *node, bool *rolls) {
    const Symbol *symbol = node->symbol;
    if (node->kind == NODE_NAME && symbol) {
        *rolls |= (symbol->flags & SYMBOL_RANDOM) ||
                  (symbol->sort == SYMBOL_BUILTIN &&
                   (symbol->index == BUILTIN_CHANCE || symbol->index == BUILTIN_RANDOM));
        return symbol_hash(symbol);
    }
    if (node->kind == NODE_IS) {
        return kind_test_hash(subject_hash(node_part(node, PART_LEFT), rolls),
                              node_part(node, PART_TYPE)->symbol);
    }
    uint64_t hash = mix(mix(mix(2, node->kind), node->form), bits_of(node->number));
    hash = node->kind == NODE_NUMBER ? hash : mix(hash, str_hash(node->text));
    for (const Node *part = node->parts; part; part = part->next) {
        hash = mix(hash, subject_hash(part, rolls));
    }
    return hash;
}

static const Node *look_through_defines(const Node *node) {
    while (node->kind == NODE_NAME && node->symbol && node->symbol->sort == SYMBOL_DEFINE) {
        node = node_part(node->symbol->declaration, PART_VALUE);
    }
    return node;
}

static bool read_constant(const Node *node, double *value) {
    node = look_through_defines(node);
    switch (node->kind) {
    case NODE_NUMBER:
    case NODE_BOOL:
    case NODE_NONE:
        *value = node->number;
        return true;
    case NODE_STRING:
        *value = (double)(str_hash(node->text) >> 12);
        return true;
    case NODE_UNARY:
        if (node->form != OPERATOR_NEGATE || !read_constant(node->parts, value)) {
            return false;
        }
        *value = -*value;
        return true;
    case NODE_NAME:
        *value =
            node->symbol->sort == SYMBOL_VALUE ? node->symbol->position : node->symbol->index + 1.0;
        return node->symbol->sort == SYMBOL_VALUE || node->symbol->sort == SYMBOL_ENTITY;
    default:
        return false;
    }
}

// All that the subject's type allows.
static Condition any_value(const Node *subject, const Node *term, bool *rolls) {
    subject = look_through_defines(subject);
    Condition condition = {subject_hash(subject, rolls), -INFINITY, INFINITY, .term = term};
    const Symbol *values = subject->type == TYPE_ENUM ? story_enumeration(subject) : NULL;
    const Symbol *symbol = subject->symbol;
    if (values || subject->type == TYPE_BOOL) {
        condition.low = 0;
        condition.high = values ? (double)values->members.count - 1 : 1;
        condition.is_whole = true;
    } else if (symbol && symbol->sort == SYMBOL_BUILTIN &&
               (symbol->index == BUILTIN_TIME || symbol->index == BUILTIN_SILENCE ||
                symbol->index == BUILTIN_VISITS)) {
        condition.low = 0;
        condition.is_whole = symbol->index == BUILTIN_VISITS;
    }
    return condition;
}

// ---- One condition ----

static bool has_value(const ValueList *list, double value) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == value) {
            return true;
        }
    }
    return false;
}

static bool admits(const Condition *condition, double value) {
    return value >= condition->low && value <= condition->high &&
           (!condition->is_listed || has_value(&condition->only, value)) &&
           !has_value(&condition->except, value);
}

// Narrows the bounds to values that are possible. They cross if there is none.
static void tighten(Condition *condition) {
    if (condition->is_listed) {
        double low = INFINITY;
        double high = -INFINITY;
        for (size_t i = 0; i < condition->only.count; i++) {
            double value = condition->only.items[i];
            low = admits(condition, value) ? fmin(low, value) : low;
            high = admits(condition, value) ? fmax(high, value) : high;
        }
        condition->low = low;
        condition->high = high;
    } else if (condition->is_whole) {
        condition->low = ceil(condition->low);
        condition->high = floor(condition->high);
        for (size_t i = 0; i < condition->except.count; i++) {
            condition->low += has_value(&condition->except, condition->low);
            condition->high -= has_value(&condition->except, condition->high);
        }
    } else if (condition->low == condition->high && !admits(condition, condition->low)) {
        condition->low = INFINITY;
    }
}

static void narrow(Arena *arena, Condition *condition, const Condition *by) {
    condition->low = fmax(condition->low, by->low);
    condition->high = fmin(condition->high, by->high);
    for (size_t i = 0; i < by->except.count; i++) {
        LIST_PUSH(arena, &condition->except, by->except.items[i]);
    }
    if (by->is_listed) {
        ValueList both = {0};
        for (size_t i = 0; i < by->only.count; i++) {
            if (admits(condition, by->only.items[i])) {
                LIST_PUSH(arena, &both, by->only.items[i]);
            }
        }
        condition->only = both;
        condition->is_listed = true;
    }
    condition->term = by->term;
}

static bool implies(const Condition *given, const Condition *then) {
    if (given->low < then->low || given->high > then->high) {
        return false;
    }
    for (size_t i = 0; i < then->except.count; i++) {
        if (admits(given, then->except.items[i])) {
            return false;
        }
    }
    if (!then->is_listed || given->low == given->high) {
        return !then->is_listed || admits(then, given->low);
    }
    for (size_t i = 0; i < given->only.count; i++) {
        if (admits(given, given->only.items[i]) && !admits(then, given->only.items[i])) {
            return false;
        }
    }
    return given->is_listed;
}

uint64_t condition_key(const Condition *condition) {
    return condition->low == condition->high ? mix(condition->subject, bits_of(condition->low))
                                             : condition->subject;
}

// ---- Many ----

static Condition *find(const Conditions *conditions, uint64_t subject) {
    for (size_t i = 0; i < conditions->list.count; i++) {
        if (conditions->list.items[i].subject == subject) {
            return &conditions->list.items[i];
        }
    }
    return NULL;
}

static void add(Conditions *conditions, Condition condition, bool is_unknowable) {
    Condition *merged = find(conditions, condition.subject);
    if (is_unknowable || (!merged && conditions->list.count == SUBJECT_LIMIT) ||
        (merged && merged->except.count + condition.except.count > LISTED_LIMIT)) {
        conditions->is_partial = true;
        return;
    }
    const Node *earlier = merged ? merged->term : condition.term;
    if (merged) {
        narrow(conditions->arena, merged, &condition);
    } else {
        LIST_PUSH(conditions->arena, &conditions->list, condition);
        merged = &LIST_LAST(&conditions->list);
    }
    tighten(merged);
    if (merged->low > merged->high && !conditions->clash) {
        conditions->clash = condition.term;
        conditions->clashes_with = earlier;
    }
}

static void compare(Arena *arena, Condition *condition, Operator form, double value) {
    if (form == OPERATOR_NOT_EQUAL) {
        LIST_PUSH(arena, &condition->except, value);
        return;
    }
    if (form != OPERATOR_LESS && form != OPERATOR_LESS_EQUAL) {
        double low = form == OPERATOR_GREATER ? nextafter(value, INFINITY) : value;
        condition->low = fmax(condition->low, low);
    }
    if (form != OPERATOR_GREATER && form != OPERATOR_GREATER_EQUAL) {
        double high = form == OPERATOR_LESS ? nextafter(value, -INFINITY) : value;
        condition->high = fmin(condition->high, high);
    }
}

static bool add_comparison(Conditions *conditions, const Node *test, bool wanted,
                           const Node *term) {
    static const struct {
        Operator opposite, mirrored;
    } forms[] = {
        [OPERATOR_EQUAL] = {OPERATOR_NOT_EQUAL, OPERATOR_EQUAL},
        [OPERATOR_NOT_EQUAL] = {OPERATOR_EQUAL, OPERATOR_NOT_EQUAL},
        [OPERATOR_LESS] = {OPERATOR_GREATER_EQUAL, OPERATOR_GREATER},
        [OPERATOR_LESS_EQUAL] = {OPERATOR_GREATER, OPERATOR_GREATER_EQUAL},
        [OPERATOR_GREATER] = {OPERATOR_LESS_EQUAL, OPERATOR_LESS},
        [OPERATOR_GREATER_EQUAL] = {OPERATOR_LESS, OPERATOR_LESS_EQUAL},
    };
    const Node *left = node_part(test, PART_LEFT);
    const Node *right = node_part(test, PART_RIGHT);
    double left_value = 0;
    double right_value = 0;
    bool mirror = read_constant(left, &left_value);
    if (mirror == read_constant(right, &right_value)) {
        return false;
    }
    Operator form = wanted ? test->form : forms[test->form].opposite;
    bool rolls = false;
    Condition condition = any_value(mirror ? right : left, term, &rolls);
    compare(conditions->arena, &condition, mirror ? forms[form].mirrored : form,
            mirror ? left_value : right_value);
    add(conditions, condition, rolls);
    return true;
}

static bool add_membership(Conditions *conditions, const Node *test, bool wanted,
                           const Node *term) {
    bool rolls = false;
    Condition condition = any_value(node_part(test, PART_LEFT), term, &rolls);
    ValueList *list = wanted ? &condition.only : &condition.except;
    for (const Node *item = node_part(test, PART_ITEM); item; item = node_next_part(item)) {
        double value = 0;
        if (!read_constant(item, &value) || list->count == LISTED_LIMIT) {
            return false;
        }
        LIST_PUSH(conditions->arena, list, value);
    }
    condition.is_listed = wanted;
    add(conditions, condition, rolls);
    return true;
}

// `term` is the use of a define that is being looked through, if any.
static void add_term(Conditions *conditions, const Node *written, bool wanted, const Node *term) {
    const Node *test = look_through_defines(written);
    const Node *inner = term || test == written ? term : written;
    term = term ? term : written;
    if (test->kind == NODE_UNARY) {
        add_term(conditions, test->parts, !wanted, inner);
    } else if (test->kind == (wanted ? NODE_AND : NODE_OR)) {
        for (const Node *item = test->parts; item; item = item->next) {
            add_term(conditions, item, wanted, inner);
        }
    } else if (!(test->kind == NODE_BINARY && add_comparison(conditions, test, wanted, term)) &&
               !(test->kind == NODE_IN && add_membership(conditions, test, wanted, term)) &&
               !(test->kind == NODE_BOOL && (test->number != 0) == wanted)) {
        bool rolls = false;
        Condition condition = any_value(test, term, &rolls);
        condition.low = condition.high = wanted;
        add(conditions, condition, rolls);
    }
}

void conditions_add_test(Conditions *conditions, const Node *test) {
    if (test) {
        add_term(conditions, test, true, NULL);
    }
}

static void add_end(Conditions *conditions, const Symbol *end, const Node *name) {
    const Symbol *who = name ? name->symbol : NULL;
    if (who && who->sort == SYMBOL_ENTITY) {
        double value = who->index + 1.0;
        add(conditions, (Condition){symbol_hash(end), value, value, .term = name}, false);
        who = who->owner;
    }
    for (; who && who->sort == SYMBOL_KIND; who = who->owner) {
        uint64_t subject = kind_test_hash(symbol_hash(end), who);
        add(conditions, (Condition){subject, 1, 1, .is_whole = true, .term = name}, false);
    }
}

void conditions_add_rule(Conditions *conditions, const Story *story, const Node *rule) {
    Symbol *const *builtins = story->symbols[SYMBOL_BUILTIN].items;
    add_end(conditions, builtins[BUILTIN_SENDER], node_part(rule, PART_FROM));
    add_end(conditions, builtins[BUILTIN_TARGET], node_part(rule, PART_TO));
    conditions_add_test(conditions, node_part(rule, PART_TEST));
}

bool conditions_imply(const Conditions *given, const Conditions *then) {
    for (size_t i = 0; i < then->list.count; i++) {
        const Condition *known = find(given, then->list.items[i].subject);
        if (!known || !implies(known, &then->list.items[i])) {
            return false;
        }
    }
    return !then->is_partial;
}
