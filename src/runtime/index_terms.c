// Recognises the terms that the rule index can try by itself.
#include "runtime/index.h"
#include "runtime/pack.h"

#include <math.h>

static bool index_place(IndexBase base, uint64_t place, IndexCheck *check) {
    check->subject = (uint32_t)place << INDEX_PLACE_SHIFT | base;
    return place < UINT32_MAX >> INDEX_PLACE_SHIFT;
}

static bool index_read_field(const wilco_pack *pack, const PackExpression *field,
                             IndexCheck *check) {
    const PackExpression *owner = &pack->expressions[field->b];
    if (owner->op == OP_SENDER || owner->op == OP_TARGET) {
        return index_place(owner->op == OP_SENDER ? INDEX_SENDER : INDEX_TARGET, field->a, check);
    }
    double entity = pack_constant(pack, field->b);
    return entity >= 1 && entity < pack->counts[TABLE_ENTITIES] &&
           index_place(INDEX_ENTITIES, (uint64_t)entity * pack_entity_values(pack) + field->a,
                       check);
}

static bool index_read_argument(const wilco_pack *pack, uint32_t event, uint32_t local,
                                IndexCheck *check) {
    RowList parameters = pack_event_parameters(pack, event);
    for (uint32_t at = 0; at < parameters.count; at++) {
        if (parameters.items[at] == local) {
            return index_place(INDEX_EVENT, INDEX_EVENT_ARGUMENTS + at, check);
        }
    }
    return false;
}

static bool index_read_subject(const wilco_pack *pack, uint32_t event, uint32_t expression,
                               IndexCheck *check) {
    const PackExpression *subject = &pack->expressions[expression];
    switch (subject->op) {
    case OP_FACT:
        return index_place(INDEX_FACTS, subject->a, check);
    case OP_FIELD:
        return index_read_field(pack, subject, check);
    case OP_LOCAL:
        return index_read_argument(pack, event, subject->a, check);
    case OP_SENDER:
        return index_place(INDEX_EVENT, INDEX_EVENT_SENDER, check);
    case OP_TARGET:
        return index_place(INDEX_EVENT, INDEX_EVENT_TARGET, check);
    default:
        return false;
    }
}

static uint32_t index_accepts(uint32_t op) {
    switch (op) {
    case OP_EQUAL:
    case OP_SAME_TEXT:
        return INDEX_EQUAL;
    case OP_UNEQUAL:
        return INDEX_LESS | INDEX_MORE;
    case OP_LESS:
        return INDEX_LESS;
    case OP_AT_MOST:
        return INDEX_LESS | INDEX_EQUAL;
    case OP_MORE:
        return INDEX_MORE;
    case OP_AT_LEAST:
        return INDEX_MORE | INDEX_EQUAL;
    default:
        return 0;
    }
}

// Finds the two sides of a comparison with a constant. Any other test is its own subject, which
// must not be 0.
static void index_read_comparison(const wilco_pack *pack, IndexCheck *check, uint32_t *subject) {
    const PackExpression *test = &pack->expressions[*subject];
    uint32_t accepts = index_accepts(test->op);
    check->accepts = INDEX_LESS | INDEX_MORE;
    check->constant = 0;
    if (accepts && pack->expressions[test->b].op == OP_CONSTANT) {
        check->accepts = accepts;
        check->constant = pack_constant(pack, test->b);
        *subject = test->a;
    } else if (accepts && pack->expressions[test->a].op == OP_CONSTANT) {
        check->accepts = (accepts & INDEX_EQUAL) | (accepts & INDEX_LESS ? INDEX_MORE : 0) |
                         (accepts & INDEX_MORE ? INDEX_LESS : 0);
        check->constant = pack_constant(pack, test->a);
        *subject = test->b;
    }
}

static bool index_is_plain(const wilco_pack *pack, double text) {
    return text >= 0 && text < pack->counts[TABLE_TEXTS] &&
           pack->texts[(uint32_t)text].plain == text;
}

bool index_read_term(const wilco_pack *pack, uint32_t event, uint32_t expression, IndexCheck *check,
                     uint32_t *subject) {
    uint32_t flip = 0;
    for (; pack->expressions[expression].op == OP_NOT; flip ^= INDEX_ANY) {
        expression = pack->expressions[expression].a;
    }
    *subject = expression;
    index_read_comparison(pack, check, subject);
    check->accepts ^= flip;
    if (pack->expressions[expression].op == OP_SAME_TEXT &&
        !index_is_plain(pack, check->constant)) {
        return false;
    }
    return isfinite(check->constant) && index_read_subject(pack, event, *subject, check);
}
