// The scan that the rule index is measured against.
#include "baseline.h"

#include <math.h>

// Every comparison is a range and a sense, so that a test takes one branch.
typedef struct Check {
    uint16_t fact;
    bool is_global;
    bool inside;
    float low, high;
} Check;

typedef struct Entry {
    int rule;
    uint32_t score; // Also how many checks it has.
    const Check *checks;
} Entry;

typedef LIST(Entry) Bucket;

struct Baseline {
    const RuleSet *set;
    Bucket *buckets;
    float *facts; // The world's, then each speaker's.
};

static Check check_for(const RuleSet *set, const RuleSetTest *test) {
    float number = (float)test->number;
    Check check = {(uint16_t)test->fact, set->facts.items[test->fact].is_global,
                   test->comparison != RULE_SET_UNEQUAL, number, number};
    if (test->comparison == RULE_SET_BELOW) {
        check.low = -INFINITY;
        check.high = nextafterf(number, -INFINITY);
    } else if (test->comparison == RULE_SET_ABOVE) {
        check.low = nextafterf(number, INFINITY);
        check.high = INFINITY;
    }
    return check;
}

static int leniency(const Check *check) {
    return check->inside ? check->low != check->high : 2;
}

// The tests that are likeliest to fail go first, as they do in the index.
static int compare_checks(const void *a, const void *b) {
    return leniency(a) - leniency(b);
}

static int compare_entries(const void *a, const void *b) {
    return (int)((const Entry *)b)->score - (int)((const Entry *)a)->score;
}

// Lays a bucket's checks end to end, in the order that they will be read.
static void fill_bucket(Arena *arena, const RuleSet *set, Bucket *bucket) {
    LIST_SORT(bucket, compare_entries);
    size_t total = 0;
    for (size_t i = 0; i < bucket->count; i++) {
        total += bucket->items[i].score;
    }
    Check *checks = ARENA_ARRAY(arena, Check, total);
    for (size_t i = 0; i < bucket->count; i++) {
        Entry *entry = &bucket->items[i];
        for (uint32_t at = 0; at < entry->score; at++) {
            checks[at] = check_for(set, set->rules.items[entry->rule].tests.items[at + 1]);
        }
        arena_sort(checks, entry->score, sizeof *checks, compare_checks);
        entry->checks = checks;
        checks += entry->score;
    }
}

Baseline *baseline_create(Arena *arena, const RuleSet *set) {
    Baseline *baseline = ARENA_NEW(arena, Baseline);
    size_t buckets = set->events.count * BASELINE_SPEAKERS;
    baseline->set = set;
    baseline->buckets = ARENA_ARRAY(arena, Bucket, buckets);
    baseline->facts = ARENA_ARRAY(arena, float, set->facts.count *(BASELINE_SPEAKERS + 1));
    for (size_t i = 0; i < set->rules.count; i++) {
        const RuleSetRule *rule = &set->rules.items[i];
        size_t bucket = rule->event * BASELINE_SPEAKERS + (size_t)rule->tests.items[0]->number;
        LIST_PUSH(arena, &baseline->buckets[bucket],
                  (Entry){(int)i, (uint32_t)rule->tests.count - 1});
    }
    for (size_t i = 0; i < buckets; i++) {
        fill_bucket(arena, set, &baseline->buckets[i]);
    }
    return baseline;
}

void baseline_set(Baseline *baseline, size_t fact, uint32_t speaker, float value) {
    size_t owner = baseline->set->facts.items[fact].is_global ? 0 : speaker + 1;
    baseline->facts[owner * baseline->set->facts.count + fact] = value;
}

static bool holds(const Entry *entry, const float *const facts[2]) {
    for (const Check *check = entry->checks; check < entry->checks + entry->score; check++) {
        float value = facts[check->is_global][check->fact];
        if (((value >= check->low) & (value <= check->high)) != check->inside) {
            return false;
        }
    }
    return true;
}

int baseline_match(const Baseline *baseline, size_t event, uint32_t speaker, uint32_t *ties) {
    const Bucket *bucket = &baseline->buckets[event * BASELINE_SPEAKERS + speaker];
    const float *facts[] = {baseline->facts + (speaker + 1) * baseline->set->facts.count,
                            baseline->facts};
    const Entry *best = NULL;
    *ties = 0;
    for (size_t i = 0; i < bucket->count; i++) {
        const Entry *entry = &bucket->items[i];
        if (best && entry->score < best->score) {
            break;
        }
        if (holds(entry, facts)) {
            best = best ? best : entry;
            ++*ties;
        }
    }
    return best ? best->rule : BASELINE_NO_RULE;
}
