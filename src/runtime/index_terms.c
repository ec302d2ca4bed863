// Recognises the terms that the rule index can try by itself.
#include "runtime/index_builder.h"

#include <math.h>

// How a value can stand to a constant.
enum { INDEX_LESS = 1, INDEX_EQUAL = 2, INDEX_MORE = 4, INDEX_ANY = 7 };

typedef struct IndexComparison {
    uint32_t subject;
    uint32_t accepts;
    double constant;
    bool of_words;
} IndexComparison;

// Any test that is not a comparison with a constant is read as `test != 0`.
static IndexComparison index_read_comparison(const wilco_pack *pack, uint32_t expression) {
    // From OP_EQUAL to OP_SAME_TEXT.
    static const uint8_t accepts[] = {
        INDEX_EQUAL, INDEX_LESS | INDEX_MORE,  INDEX_LESS, INDEX_LESS | INDEX_EQUAL,
        INDEX_MORE,  INDEX_MORE | INDEX_EQUAL, INDEX_EQUAL};
    uint32_t flip = 0;
    for (; pack->expressions[expression].op == OP_NOT; flip ^= INDEX_ANY) {
        expression = pack->expressions[expression].a;
    }
    const PackExpression *test = &pack->expressions[expression];
    IndexComparison read = {expression, INDEX_LESS | INDEX_MORE, 0, test->op == OP_SAME_TEXT};
    if (test->op >= OP_EQUAL && test->op <= OP_SAME_TEXT) {
        uint32_t own = accepts[test->op - OP_EQUAL];
        if (pack->expressions[test->b].op == OP_CONSTANT) {
            read.subject = test->a;
            read.accepts = own;
            read.constant = pack_constant(pack, test->b);
        } else if (pack->expressions[test->a].op == OP_CONSTANT) {
            read.subject = test->b;
            read.accepts = (own & INDEX_EQUAL) | (own & INDEX_LESS) << 2 | (own & INDEX_MORE) >> 2;
            read.constant = pack_constant(pack, test->a);
        }
    }
    read.accepts ^= flip;
    return read;
}

static bool index_place(IndexBase base, uint64_t place, IndexTest *test) {
    test->base = base;
    test->place = (uint32_t)place;
    return place <= UINT32_MAX;
}

static bool index_read_field(const wilco_pack *pack, const PackExpression *field, IndexTest *test) {
    const PackExpression *owner = &pack->expressions[field->b];
    if (owner->op == OP_SENDER || owner->op == OP_TARGET) {
        return index_place(owner->op == OP_SENDER ? INDEX_SENDER : INDEX_TARGET, field->a, test);
    }
    double entity = pack_constant(pack, field->b);
    return entity >= 1 && entity < pack->counts[TABLE_ENTITIES] &&
           index_place(INDEX_WORLD,
                       state_first_column(pack) + (uint64_t)entity * pack_entity_values(pack) +
                           field->a,
                       test);
}

static bool index_read_subject(const wilco_pack *pack, uint32_t event, uint32_t expression,
                               IndexTest *test) {
    const PackExpression *subject = &pack->expressions[expression];
    RowList parameters = pack_event_parameters(pack, event);
    switch (subject->op) {
    case OP_FACT:
        return index_place(INDEX_WORLD, (uint64_t)SLOT_FACTS + subject->a, test);
    case OP_FIELD:
        return index_read_field(pack, subject, test);
    case OP_LOCAL:
        for (uint32_t at = 0; at < parameters.count; at++) {
            if (parameters.items[at] == subject->a) {
                return index_place(INDEX_EVENT, INDEX_EVENT_ARGUMENTS + at, test);
            }
        }
        return false;
    case OP_SENDER:
        return index_place(INDEX_EVENT, INDEX_EVENT_SENDER, test);
    case OP_TARGET:
        return index_place(INDEX_EVENT, INDEX_EVENT_TARGET, test);
    default:
        return false;
    }
}

// Sets the stretch that passes, given how it may stand to the numbers from `least` to `most`.
static void index_set_range(IndexTest *test, uint32_t accepts, double least, double most) {
    const uint64_t sign = (uint64_t)1 << 63;
    // Going round from the stretch that is equal come those farther from 0, and then the rest.
    uint32_t farther = least < 0 ? INDEX_LESS : INDEX_MORE;
    uint64_t starts[] = {number_to_bits(least), number_to_bits(most) + 1, least < 0 ? 0 : sign};
    bool passes[] = {(accepts & INDEX_EQUAL) != 0, (accepts & farther) != 0,
                     (accepts & ~(INDEX_EQUAL | farther)) != 0};
    uint64_t end = 0;
    for (int at = 0; at < 3; at++) {
        if (passes[at] != passes[(at + 2) % 3]) {
            *(passes[at] ? &test->low : &end) = starts[at];
        }
    }
    test->span = end - test->low - 1;
}

// A guess at how good a term is to fail on. `==` mostly fails and `!=` mostly does not, but the
// truth of a flag is stored as `!= 0`, and flags are mostly false. Any one sender's facts change
// less often than the world's.
static uint8_t index_rank(const IndexComparison *read, const IndexTest *test) {
    uint32_t strictest = read->constant == 0 ? INDEX_LESS | INDEX_MORE : INDEX_EQUAL;
    int rank = read->accepts == strictest ? 0 : 2;
    rank += read->accepts == (strictest ^ INDEX_ANY) ? 2 : 0;
    return (uint8_t)(rank + (test->base != INDEX_SENDER));
}

// Adds a term whose subject has been placed. False if it cannot be tried as one range.
static bool index_add_term(IndexBuilder *builder, const IndexComparison *read, IndexTerm **next) {
    const wilco_pack *pack = builder->pack;
    double least = read->constant;
    uint32_t twins = 0;
    if (read->of_words) {
        uint32_t text = least >= 0 && least < pack->counts[TABLE_TEXTS] ? (uint32_t)least : 0;
        twins = index_twins(builder)[text];
        if (pack->texts[text].plain != least || twins == INDEX_SCATTERED) {
            return false;
        }
    }
    if (!isfinite(least)) {
        return false;
    }
    IndexTerm *term = (*next)++;
    index_set_range(&term->test, read->accepts, least, least + twins);
    term->subject = read->subject;
    term->rank = index_rank(read, &term->test);
    bool has_keys = read->accepts == INDEX_EQUAL && (uint32_t)term->test.low == 0 &&
                    (!twins || least + twins < 1 << 21);
    term->keys = has_keys ? (uint8_t)(twins + 1) : 0;
    return true;
}

// ---- Drafting an event's rules ----

bool index_find_twins(IndexBuilder *builder) {
    const wilco_pack *pack = builder->pack;
    uint8_t *twins = index_add_twins(builder, pack->counts[TABLE_TEXTS]);
    for (uint32_t text = 0; twins && text < pack->counts[TABLE_TEXTS]; text++) {
        uint32_t plain = pack->texts[text].plain;
        if (plain != text && twins[plain] != INDEX_SCATTERED) {
            twins[plain] =
                (uint8_t)(text == plain + twins[plain] + 1 ? twins[plain] + 1 : INDEX_SCATTERED);
        }
    }
    return twins != NULL;
}

// False if the index cannot try this `from` or `to`.
static bool index_draft_party(IndexBuilder *builder, uint32_t entity, uint32_t kind, uint32_t place,
                              IndexTerm **next) {
    const wilco_pack *pack = builder->pack;
    if (pack->expressions[entity].op != OP_CONSTANT) {
        return !entity && !kind;
    }
    IndexComparison read = {pack->counts[TABLE_EXPRESSIONS] + place, INDEX_EQUAL,
                            pack_constant(pack, entity), false};
    return index_place(INDEX_EVENT, place, &(*next)->test) &&
           index_add_term(builder, &read, next) && !kind;
}

bool index_draft_rule(IndexBuilder *builder, uint32_t event, uint32_t row) {
    const wilco_pack *pack = builder->pack;
    const PackRule *rule = &pack->rules[row];
    const PackNode *node = &pack->nodes[rule->node];
    RowList terms = pack_list(pack, rule->terms);
    IndexDraft *draft = index_add_drafts(builder, 1);
    IndexTerm *first = index_add_terms(builder, (size_t)terms.count + 2);
    if (!draft || !first) {
        return false;
    }
    IndexTerm *next = first;
    bool settled =
        index_draft_party(builder, rule->from, rule->from_kind, INDEX_EVENT_SENDER, &next);
    settled &= index_draft_party(builder, rule->to, rule->to_kind, INDEX_EVENT_TARGET, &next);
    for (uint32_t at = 0; at < terms.count; at++) {
        IndexComparison read = index_read_comparison(pack, pack->terms[terms.items[at]].expression);
        settled &= index_read_subject(pack, event, read.subject, &next->test) &&
                   index_add_term(builder, &read, &next);
    }
    draft->entry.rule = row;
    draft->entry.cast = node->b & 0x3fffffff;
    draft->entry.settled = settled;
    draft->entry.simple =
        !(node->flags & FLAG_ONCE) && !rule->cooldown && !tree_part(pack, rule->node, PACK_ROLE);
    draft->terms = (uint32_t)(first - index_terms(builder));
    draft->term_count = (uint32_t)(next - first);
    builder->terms.count = draft->terms + draft->term_count;
    return true;
}
