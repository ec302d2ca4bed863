// Chooses the columns of one bucket of the rule index, and leaves the rest to checks.
#include "runtime/index_builder.h"

// ---- Choosing subjects ----

bool index_gather(IndexBuilder *builder, size_t members, uint32_t count, uint32_t depth) {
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

IndexTest index_best_subject(IndexBuilder *builder, bool for_split, float *gain) {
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

IndexColumn *index_start_column(IndexBuilder *builder, const IndexTest *chosen, bool for_split) {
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

bool index_make_columns(IndexBuilder *builder, IndexBucket *bucket) {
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

bool index_make_entries(IndexBuilder *builder, IndexBucket *bucket, size_t members) {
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
