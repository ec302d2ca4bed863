// Builds the rule index, choosing its splits and columns from what the rules test.
#include "runtime/index.h"
#include "runtime/pack.h"

#include <math.h>

enum {
    INDEX_MAX_SPLITS = 3,      // One within another.
    INDEX_LEAST_TO_SPLIT = 4,  // Rules.
    INDEX_SPLIT_GROWTH = 2,    // Rules that fit every part of a split are copied into each.
    INDEX_MAX_CONSTANTS = 32,  // In a column.
    INDEX_BYTES_PER_BYTE = 64, // Of the pack: the most that any one array may take.
};

typedef struct IndexArray {
    void *items;
    size_t count, capacity;
} IndexArray;

// A check, while the index is being built.
typedef struct IndexTest {
    IndexCheck check;
    uint32_t subject; // An expression, or one of the two rows after them for `from` and `to`.
    uint32_t entry;   // In its bucket.
} IndexTest;

// X(row type, name): what is worked on. An event's rules are drafted, as entries whose checks are
// in `drafted`. `members` lists the drafts of each bucket that is open, and `tests` the checks of
// the innermost that no split or column has taken.
#define INDEX_SCRATCH(X)                                                                           \
    X(IndexEntry, drafts)                                                                          \
    X(IndexTest, drafted)                                                                          \
    X(uint32_t, members)                                                                           \
    X(IndexTest, tests)                                                                            \
    X(float, gains)    /* By subject. All 0 between uses. */                                       \
    X(float, survival) /* By entry: its chance of getting through the columns so far. */           \
    X(bool, aliased)   /* By text: a phrase has its words. */                                      \
    X(bool, by_words)  /* By subject: it is compared with such a text. */

typedef struct IndexBuilder {
    const wilco_pack *pack;
    bool out_of_memory;
#define X(type, name) IndexArray name;
    INDEX_TABLES(X)
    INDEX_SCRATCH(X)
#undef X
    IndexTest path[INDEX_MAX_SPLITS]; // What the splits above the open bucket have established.
} IndexBuilder;

// Adds zeroed items, and returns the first. NULL if there is no room for them.
static void *index_extend(IndexBuilder *builder, IndexArray *array, size_t count, size_t size) {
    const wilco_pack *pack = builder->pack;
    uint64_t most = (uint64_t)pack->size * INDEX_BYTES_PER_BYTE;
    uint64_t needed = ((uint64_t)array->count + count) * size;
    if (needed > most || needed > INT32_MAX / 8) {
        return NULL;
    }
    if (needed >= array->capacity) {
        size_t capacity = (size_t)needed * 2 + size;
        void *items = memory_allocate(&pack->allocator, capacity);
        if (!items) {
            builder->out_of_memory = true;
            return NULL;
        }
        if (array->items) {
            memcpy(items, array->items, array->count * size);
            memory_release(&pack->allocator, array->items, array->capacity);
        }
        array->items = items;
        array->capacity = capacity;
    }
    array->count += count;
    return memset((char *)array->items + (array->count - count) * size, 0, count * size);
}

// For each array, index_NAME(builder) gives its items and index_add_NAME(builder, count) adds some.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in parentheses.
#define X(type, name)                                                                              \
    static inline type *index_##name(const IndexBuilder *builder) {                                \
        return (type *)builder->name.items;                                                        \
    }                                                                                              \
    static inline type *index_add_##name(IndexBuilder *builder, size_t count) {                    \
        return (type *)index_extend(builder, &builder->name, count, sizeof(type));                 \
    }
INDEX_TABLES(X)
INDEX_SCRATCH(X)
#undef X
// NOLINTEND(bugprone-macro-parentheses)

// ---- Drafting an event's rules ----

// The text that an operand of SAME_TEXT is, if it is a constant; else the empty text.
static uint32_t index_text(const wilco_pack *pack, uint32_t expression) {
    double text = pack_constant(pack, expression);
    return text >= 0 && text < pack->counts[TABLE_TEXTS] ? (uint32_t)text : 0;
}

// A phrase equals the plain text of its words. Few texts have such a twin, so few subjects need
// more than their value compared.
static bool index_find_twins(IndexBuilder *builder) {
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

static bool index_draft_rule(IndexBuilder *builder, uint32_t event, uint32_t row) {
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

// ---- Choosing subjects ----

// Copies the checks of a bucket's members to `tests`, but for those that its splits have settled.
static bool index_gather(IndexBuilder *builder, size_t members, uint32_t count, uint32_t depth) {
    builder->tests.count = 0;
    for (uint32_t entry = 0; entry < count; entry++) {
        const IndexEntry *draft = &index_drafts(builder)[index_members(builder)[members + entry]];
        IndexTest *next = index_add_tests(builder, draft->check_count);
        if (!next) {
            return false;
        }
        for (uint32_t at = 0; at < draft->check_count; at++) {
            *next = index_drafted(builder)[draft->checks + at];
            next->entry = entry;
            bool is_known = false;
            for (const IndexTest *known = builder->path; known < builder->path + depth; known++) {
                is_known |= known->check.accepts && known->subject == next->subject &&
                            known->check.constant == next->check.constant &&
                            (next->check.accepts & INDEX_EQUAL);
            }
            next += !is_known;
        }
        builder->tests.count = (size_t)(next - index_tests(builder));
    }
    return true;
}

// A guess at how often a check fails: `==` mostly does, and `!=` mostly does not. The truth of a
// flag is stored as `!= 0`, and flags are mostly false.
static float index_strictness(const IndexCheck *check) {
    bool is_flag = check->constant == 0;
    if (check->accepts == INDEX_EQUAL) {
        return is_flag ? 0.2F : 0.8F;
    }
    if (check->accepts == (INDEX_LESS | INDEX_MORE)) {
        return is_flag ? 0.8F : 0.2F;
    }
    return 0.5F;
}

// A test of the subject that would turn away the most rules, and in `gain` how many. For a split,
// that is the subject that the most rules want to be equal to something.
static IndexTest index_best_subject(IndexBuilder *builder, bool for_split, float *gain) {
    const IndexTest *tests = index_tests(builder);
    float *gains = index_gains(builder);
    IndexTest best = {{0, 0, 0}, 0, 0};
    *gain = 0;
    for (const IndexTest *test = tests; test < tests + builder->tests.count; test++) {
        gains[test->subject] +=
            for_split ? (float)(test->check.accepts == INDEX_EQUAL)
                      : index_survival(builder)[test->entry] * index_strictness(&test->check);
        if (gains[test->subject] > *gain) {
            *gain = gains[test->subject];
            best = *test;
        }
    }
    for (size_t at = 0; at < builder->tests.count; at++) {
        gains[tests[at].subject] = 0;
    }
    return best;
}

// Shell's sort, because the C library's may allocate. Returns how many are left without repeats.
static uint32_t index_sort(double *numbers, uint32_t count) {
    for (uint32_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : (uint32_t)((uint64_t)gap * 5 / 11);
        for (uint32_t at = gap; at < count; at++) {
            double number = numbers[at];
            uint32_t place = at;
            for (; place >= gap && numbers[place - gap] > number; place -= gap) {
                numbers[place] = numbers[place - gap];
            }
            numbers[place] = number;
        }
    }
    uint32_t kept = 0;
    for (uint32_t at = 0; at < count; at++) {
        if (kept == 0 || numbers[kept - 1] != numbers[at]) {
            numbers[kept++] = numbers[at];
        }
    }
    return kept;
}

// Adds a column for the subject of `chosen`, with the constants that it is compared with.
static IndexColumn *index_start_column(IndexBuilder *builder, const IndexTest *chosen,
                                       bool for_split) {
    IndexColumn *column = index_add_columns(builder, 1);
    size_t first = builder->constants.count;
    for (size_t at = 0; column && at < builder->tests.count; at++) {
        const IndexTest *test = &index_tests(builder)[at];
        if (test->subject == chosen->subject &&
            (!for_split || test->check.accepts == INDEX_EQUAL)) {
            double *constant = index_add_constants(builder, 1);
            if (!constant) {
                return NULL;
            }
            *constant = test->check.constant;
        }
    }
    uint32_t count = (uint32_t)(builder->constants.count - first);
    if (!column || !index_add_constants(builder, 1)) {
        return NULL;
    }
    double *constants = index_constants(builder) + first;
    count = index_sort(constants, count);
    column->subject = chosen->check.subject;
    column->constants = (uint32_t)first;
    column->count =
        for_split || count < INDEX_MAX_CONSTANTS ? count : (uint32_t)INDEX_MAX_CONSTANTS;
    constants[column->count] = constants[column->count - 1];
    builder->constants.count = first + column->count + 1;
    return column;
}

// ---- Columns and checks ----

// Clears the test's bit in each span that fails it. False if its constant is not in the column.
static bool index_mask_test(IndexBuilder *builder, const IndexColumn *column, size_t words,
                            const IndexTest *test) {
    const double *constants = index_constants(builder) + column->constants;
    uint32_t rank = index_rank(constants, column->count, test->check.constant);
    if (rank == column->count) {
        return false;
    }
    uint64_t *word = index_masks(builder) + column->masks + test->entry / 64;
    for (uint32_t span = 0; span <= 2 * column->count; span++, word += words) {
        if (!(test->check.accepts >> ((span > 2 * rank) + (span > 2 * rank + 1)) & 1)) {
            *word &= ~((uint64_t)1 << test->entry % 64);
        }
    }
    index_survival(builder)[test->entry] *= 1 - index_strictness(&test->check);
    return true;
}

static bool index_make_column(IndexBuilder *builder, const IndexTest *chosen, size_t words) {
    IndexColumn *column = index_start_column(builder, chosen, false);
    size_t size = column ? (2 * (size_t)column->count + 1) * words : 0;
    uint64_t *masks = column ? index_add_masks(builder, size) : NULL;
    if (!masks) {
        return false;
    }
    memset(masks, 0xff, size * sizeof *masks);
    column->masks = (uint32_t)(masks - index_masks(builder));
    IndexTest *tests = index_tests(builder);
    size_t kept = 0;
    for (size_t at = 0; at < builder->tests.count; at++) {
        if (tests[at].subject != chosen->subject ||
            !index_mask_test(builder, column, words, &tests[at])) {
            tests[kept++] = tests[at];
        }
    }
    builder->tests.count = kept;
    return true;
}

// Adds columns for as long as one costs less than the rules that it would turn away.
static bool index_make_columns(IndexBuilder *builder, IndexBucket *bucket) {
    size_t words = (bucket->count + 63) / 64;
    float cost = 2 + 0.03F * (float)words; // In rules checked.
    builder->survival.count = 0;
    float *survival = index_add_survival(builder, bucket->count);
    for (uint32_t entry = 0; survival && entry < bucket->count; entry++) {
        survival[entry] = 1;
    }
    bucket->columns = (uint32_t)builder->columns.count;
    for (; survival && bucket->count > 2 && bucket->column_count < INDEX_MAX_COLUMNS;
         bucket->column_count++) {
        float gain = 0;
        IndexTest chosen = index_best_subject(builder, false, &gain);
        if (gain < cost) {
            break;
        }
        if (!index_make_column(builder, &chosen, words)) {
            return false;
        }
    }
    return survival != NULL;
}

// Gives each entry the tests that are left, the strictest first.
static bool index_make_entries(IndexBuilder *builder, IndexBucket *bucket, size_t members) {
    bucket->first = (uint32_t)builder->entries.count;
    bucket->checks = (uint32_t)builder->checks.count;
    IndexEntry *entries = index_add_entries(builder, bucket->count);
    IndexCheck *check = index_add_checks(builder, builder->tests.count);
    if (!entries || !check) {
        return false;
    }
    const IndexTest *test = index_tests(builder);
    const IndexTest *end = test + builder->tests.count;
    for (uint32_t entry = 0; entry < bucket->count; entry++) {
        const IndexTest *first = test;
        while (test < end && test->entry == entry) {
            test++;
        }
        entries[entry] = index_drafts(builder)[index_members(builder)[members + entry]];
        entries[entry].checks = (uint32_t)(check - index_checks(builder));
        entries[entry].check_count = (uint16_t)(test - first);
        for (int third = 2; third >= 0; third--) {
            for (const IndexTest *own = first; own < test; own++) {
                if ((int)(index_strictness(&own->check) * 3) == third) {
                    *check++ = own->check;
                }
            }
        }
    }
    return true;
}

// ---- Splits ----

static bool index_make_bucket(IndexBuilder *builder, size_t bucket, size_t members, uint32_t count,
                              uint32_t depth);

// The part of a split that a draft belongs in, or 0 if it belongs in them all.
static uint32_t index_part_of(const IndexBuilder *builder, const IndexColumn *column,
                              uint32_t subject, uint32_t row) {
    const IndexEntry *draft = &index_drafts(builder)[row];
    const IndexTest *test = index_drafted(builder) + draft->checks;
    const double *constants = index_constants(builder) + column->constants;
    for (const IndexTest *end = test + draft->check_count; test < end; test++) {
        if (test->subject == subject && test->check.accepts == INDEX_EQUAL) {
            uint32_t rank = index_rank(constants, column->count, test->check.constant);
            return constants[rank] == test->check.constant ? rank + 1 : 0;
        }
    }
    return 0;
}

// Counts the members of each part, or if `store` is set also lists them from the part's `first`.
static void index_deal(IndexBuilder *builder, const IndexBucket *split, uint32_t subject,
                       size_t members, bool store) {
    const IndexColumn *column = &index_columns(builder)[split->columns];
    IndexBucket *parts = index_buckets(builder) + split->first;
    for (uint32_t entry = 0; entry < split->count; entry++) {
        uint32_t draft = index_members(builder)[members + entry];
        uint32_t own = index_part_of(builder, column, subject, draft);
        for (uint32_t part = own; part <= (own ? own : column->count); part++) {
            if (store) {
                index_members(builder)[parts[part].first + parts[part].count] = draft;
            }
            parts[part].count++;
        }
    }
}

static bool index_make_parts(IndexBuilder *builder, IndexBucket *split, const IndexTest *chosen,
                             size_t members, uint32_t depth) {
    IndexColumn column = index_columns(builder)[split->columns];
    size_t open_members = builder->members.count;
    split->first = (uint32_t)builder->buckets.count;
    IndexBucket *parts = index_add_buckets(builder, (size_t)column.count + 1);
    if (!parts) {
        return false;
    }
    index_deal(builder, split, chosen->subject, members, false);
    for (uint32_t part = 0; part <= column.count; part++) {
        parts[part].first = (uint32_t)builder->members.count;
        if (!index_add_members(builder, parts[part].count)) {
            return false;
        }
        parts[part].count = 0;
    }
    index_deal(builder, split, chosen->subject, members, true);
    for (uint32_t part = 0; part <= column.count; part++) {
        IndexBucket dealt = index_buckets(builder)[split->first + part];
        IndexTest *known = &builder->path[depth];
        *known = *chosen;
        known->check.accepts = part ? INDEX_EQUAL : 0;
        known->check.constant = part ? index_constants(builder)[column.constants + part - 1] : 0;
        if (!index_make_bucket(builder, split->first + part, dealt.first, dealt.count, depth + 1)) {
            return false;
        }
    }
    builder->members.count = open_members;
    return true;
}

// Starts a split if one is worth making. False only if there is no room.
static bool index_try_split(IndexBuilder *builder, IndexBucket *bucket, IndexTest *chosen) {
    float wanting = 0;
    *chosen = index_best_subject(builder, true, &wanting);
    if (wanting * 2 <= (float)bucket->count) {
        return true;
    }
    bucket->columns = (uint32_t)builder->columns.count;
    const IndexColumn *column = index_start_column(builder, chosen, true);
    if (!column) {
        return false;
    }
    float copies = ((float)bucket->count - wanting) * (float)column->count;
    bucket->is_split = column->count > 1 && copies <= (float)bucket->count * INDEX_SPLIT_GROWTH;
    if (!bucket->is_split) {
        builder->constants.count = column->constants;
        builder->columns.count--;
    }
    return true;
}

// Fills in a bucket for the `count` drafts that are listed from `members`.
static bool index_make_bucket(IndexBuilder *builder, size_t row, size_t members, uint32_t count,
                              uint32_t depth) {
    IndexBucket bucket = {0, count, 0, 0, 0, false};
    IndexTest chosen;
    bool may_split = depth < INDEX_MAX_SPLITS && count >= INDEX_LEAST_TO_SPLIT;
    if (!index_gather(builder, members, count, depth) ||
        (may_split && !index_try_split(builder, &bucket, &chosen))) {
        return false;
    }
    bool made = bucket.is_split ? index_make_parts(builder, &bucket, &chosen, members, depth)
                                : index_make_columns(builder, &bucket) &&
                                      index_make_entries(builder, &bucket, members);
    index_buckets(builder)[row] = bucket;
    return made;
}

// ---- The whole ----

static bool index_make_event(IndexBuilder *builder, uint32_t event) {
    RowList rules = pack_list(builder->pack, builder->pack->events[event].rules);
    builder->drafts.count = builder->drafted.count = builder->members.count = 0;
    uint32_t *members = index_add_members(builder, rules.count);
    for (uint32_t at = 0; members && at < rules.count; at++) {
        members[at] = at;
        if (!index_draft_rule(builder, event, rules.items[at])) {
            return false;
        }
    }
    return members && index_make_bucket(builder, event, 0, rules.count, 0);
}

static bool index_make_all(IndexBuilder *builder) {
    const wilco_pack *pack = builder->pack;
    bool made = index_find_twins(builder) &&
                index_add_buckets(builder, pack->counts[TABLE_EVENTS]) &&
                index_add_gains(builder, (size_t)pack->counts[TABLE_EXPRESSIONS] + 2) &&
                index_add_masks(builder, 0) && index_add_constants(builder, 0) &&
                index_add_columns(builder, 0);
    for (uint32_t event = 0; made && event < pack->counts[TABLE_EVENTS]; event++) {
        made = index_make_event(builder, event);
    }
    return made;
}

// Moves the tables into one block, with no room to spare.
static bool index_finish(const IndexBuilder *builder, RuleIndex *index) {
#define X(type, name) index->size += builder->name.count * sizeof(type);
    INDEX_TABLES(X)
#undef X
    index->memory = memory_allocate(&builder->pack->allocator, index->size);
    char *next = (char *)index->memory;
    if (!next) {
        return false;
    }
#define X(type, name)                                                                              \
    index->name =                                                                                  \
        (const type *)memcpy(next, builder->name.items, builder->name.count * sizeof(type));       \
    next += builder->name.count * sizeof(type);
    INDEX_TABLES(X)
#undef X
    return next != NULL;
}

bool index_build(RuleIndex *index, const wilco_pack *pack) {
    IndexBuilder builder;
    memset(&builder, 0, sizeof builder);
    memset(index, 0, sizeof *index);
    builder.pack = pack;
    bool enough = index_make_all(&builder) ? index_finish(&builder, index) : !builder.out_of_memory;
#define X(type, name) memory_release(&pack->allocator, builder.name.items, builder.name.capacity);
    INDEX_TABLES(X)
    INDEX_SCRATCH(X)
#undef X
    return enough;
}
