// Recognises the terms that the rule index can try by itself.
#include "runtime/index_builder.h"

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

// Reads a term of one of an event's rules as a check, if it is that simple. `subject` is set to the
// expression that it compares.
static bool index_read_term(const wilco_pack *pack, uint32_t event, uint32_t expression,
                            IndexCheck *check, uint32_t *subject) {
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

// ---- Drafting an event's rules ----

// The text that an operand of SAME_TEXT is, if it is a constant; else the empty text.
static uint32_t index_text(const wilco_pack *pack, uint32_t expression) {
    double text = pack_constant(pack, expression);
    return text >= 0 && text < pack->counts[TABLE_TEXTS] ? (uint32_t)text : 0;
}

bool index_find_twins(IndexBuilder *builder) {
    const wilco_pack *pack = builder->pack;
    bool *aliased = index_add_aliased(builder, pack->counts[TABLE_TEXTS]);
    bool *by_words = index_add_by_words(builder, pack->counts[TABLE_EXPRESSIONS]);
    if (!aliased || !by_words) {
        return false;
    }
    for (uint32_t text = 0; text < pack->counts[TABLE_TEXTS]; text++) {
        aliased[pack->texts[text].plain] |= pack->texts[text].plain != text;
    }
    for (uint32_t row = 1; row < pack->counts[TABLE_EXPRESSIONS]; row++) {
        const PackExpression *test = &pack->expressions[row];
        if (test->op == OP_SAME_TEXT) {
            by_words[test->a] |= aliased[index_text(pack, test->b)];
            by_words[test->b] |= aliased[index_text(pack, test->a)];
        }
    }
    return true;
}

// False if the index cannot try this `from` or `to`.
static bool index_draft_party(const wilco_pack *pack, uint32_t entity, uint32_t kind,
                              uint32_t place, IndexTest **next) {
    if (pack->expressions[entity].op != OP_CONSTANT || !isfinite(pack_constant(pack, entity))) {
        return !entity && !kind;
    }
    IndexCheck check = {pack_constant(pack, entity), place << INDEX_PLACE_SHIFT | INDEX_EVENT,
                        INDEX_EQUAL};
    (*next)->check = check;
    (*next)++->subject = pack->counts[TABLE_EXPRESSIONS] + place;
    return !kind;
}

bool index_draft_rule(IndexBuilder *builder, uint32_t event, uint32_t row) {
    const wilco_pack *pack = builder->pack;
    const PackRule *rule = &pack->rules[row];
    const PackNode *node = &pack->nodes[rule->node];
    RowList terms = pack_list(pack, rule->terms);
    IndexEntry *draft = index_add_drafts(builder, 1);
    IndexTest *first = index_add_drafted(builder, (size_t)terms.count + 2);
    if (!draft || !first) {
        return false;
    }
    IndexTest *next = first;
    draft->settled =
        index_draft_party(pack, rule->from, rule->from_kind, INDEX_EVENT_SENDER, &next);
    draft->settled &= index_draft_party(pack, rule->to, rule->to_kind, INDEX_EVENT_TARGET, &next);
    for (uint32_t at = 0; at < terms.count; at++) {
        uint32_t expression = pack->terms[terms.items[at]].expression;
        if (next - first < UINT16_MAX &&
            index_read_term(pack, event, expression, &next->check, &next->subject)) {
            next->check.subject |= index_by_words(builder)[next->subject] ? INDEX_BY_WORDS : 0;
            next++;
        } else {
            draft->settled = false;
        }
    }
    draft->score = pack_score(rule);
    draft->rule = row;
    draft->cast = node->b;
    draft->simple =
        !(node->flags & FLAG_ONCE) && !rule->cooldown && !tree_part(pack, rule->node, PACK_ROLE);
    draft->checks = (uint32_t)(first - index_drafted(builder));
    draft->check_count = (uint16_t)(next - first);
    builder->drafted.count = draft->checks + draft->check_count;
    return true;
}
