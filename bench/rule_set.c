// Generates the benchmarks' response rules: first the facts and tests, then the rules, then text.
#include "rule_set.h"

#include "base/buffer.h"

enum {
    RULES = 9000,
    EVENTS = 1760,
    LINES = 21700,
    FOLLOW_UPS = 5400,
    WRITES = 8400,
    EXPIRING_WRITES = 5200,
    CHANCE_RULES = 1200,
    BUSIEST_EVENT_RULES = 1566,
    BUSY_EVENTS = 174,
    MIDDLING_EVENTS = 600,
    SPEAKERS = 8,
    TEXT_FACTS = 48,
    FLAG_FACTS = 800,
    MEASURE_FACTS = 70,
};

// Tests of one kind. Rules favour the early ones, as real sets lean on a few gates.
typedef LIST(const RuleSetTest *) TestPool;

enum { TEXT_EQUAL, TEXT_UNEQUAL, FLAG_SET, FLAG_UNSET, RANGE, SPEAKER, CHANCE, POOL_COUNT };

typedef struct Generator {
    Arena *arena;
    uint64_t state;
    size_t scale;
    RuleSet set;
    TestPool pools[POOL_COUNT];
    Buffer out;
} Generator;

static size_t roll(Generator *generator, size_t sides) {
    generator->state = generator->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)((generator->state >> 33) % sides);
}

static const RuleSetTest *draw(Generator *generator, size_t pool) {
    const TestPool *tests = &generator->pools[pool];
    size_t reach = roll(generator, 4) == 0 ? tests->count : 1 + roll(generator, tests->count / 16);
    return tests->items[roll(generator, reach)];
}

static size_t add_fact(Generator *generator, const char *stem, bool is_global, bool is_text) {
    size_t index = generator->set.facts.count;
    Str name = index <= RULE_SET_FACT_RANDOM
                   ? str_from(stem)
                   : str_format(generator->arena, "%s%s%zu", is_global ? "world" : "", stem, index);
    LIST_PUSH(generator->arena, &generator->set.facts, (RuleSetFact){name, is_global, is_text});
    return index;
}

static void add_test(Generator *generator, size_t pool, size_t fact, RuleSetComparison comparison,
                     int value) {
    static const char *const stems[] = {"Is", "IsNot", "Has", "HasNot", "Within", "Who", "Chance"};
    static const char *const signs[] = {"", "!=", "<", ">"};
    Arena *arena = generator->arena;
    const RuleSetFact *about = &generator->set.facts.items[fact];
    RuleSetTest *test = ARENA_NEW(arena, RuleSetTest);
    *test = (RuleSetTest){.fact = fact, .comparison = comparison, .number = value};
    test->name = str_format(arena, "%sCondition%zu", stems[pool], generator->pools[pool].count);
    Str written = str_format(arena, "%d", value);
    if (about->is_text) {
        test->text = written = str_concat(arena, pool == SPEAKER ? STR("hero") : STR("v"), written);
    }
    buffer_printf(&generator->out, "criterion \"%s\"\t\"%s\"\t\"%s%s\"\trequired\n",
                  test->name.data, about->name.data, signs[comparison], written.data);
    LIST_PUSH(arena, &generator->pools[pool], test);
}

static void add_facts_and_tests(Generator *generator) {
    add_fact(generator, "who", false, true);
    add_fact(generator, "randomnum", true, false);
    for (int speaker = 0; speaker < SPEAKERS; speaker++) {
        add_test(generator, SPEAKER, RULE_SET_FACT_WHO, RULE_SET_EQUAL, speaker);
    }
    for (int percent = 10; percent < 100; percent += 10) {
        add_test(generator, CHANCE, RULE_SET_FACT_RANDOM, RULE_SET_BELOW, percent);
    }
    for (size_t i = 0; i < TEXT_FACTS * generator->scale; i++) {
        size_t fact = add_fact(generator, "topic", i % 8 == 7, true);
        for (int value = 1; value <= 12; value++) {
            bool is_equal = value <= 10;
            add_test(generator, is_equal ? TEXT_EQUAL : TEXT_UNEQUAL, fact,
                     is_equal ? RULE_SET_EQUAL : RULE_SET_UNEQUAL, is_equal ? value : value - 10);
        }
    }
    for (size_t i = 0; i < FLAG_FACTS * generator->scale; i++) {
        size_t fact = add_fact(generator, "said", i % 3 != 0, false);
        add_test(generator, FLAG_UNSET, fact, RULE_SET_UNEQUAL, 1);
        if (i % 4 == 3) {
            add_test(generator, FLAG_SET, fact, RULE_SET_EQUAL, 1);
        }
    }
    for (size_t i = 0; i < MEASURE_FACTS * generator->scale; i++) {
        size_t fact = add_fact(generator, "distance", false, false);
        for (int step = 1; step <= 5; step++) {
            add_test(generator, RANGE, fact, step == 2 ? RULE_SET_ABOVE : RULE_SET_BELOW,
                     step * 100);
        }
    }
}

// How many rules each event has: one giant, a long tail of busy ones, some middling, the rest 1.
static void share_rules(size_t counts[EVENTS]) {
    static const size_t middling[] = {2, 3, 4, 4, 4, 7};
    size_t total = 0;
    for (size_t event = 1; event < EVENTS; event++) {
        counts[event] = 1;
        if (event <= BUSY_EVENTS) {
            counts[event] = 8 + 460 / event;
        } else if (event <= BUSY_EVENTS + MIDDLING_EVENTS) {
            counts[event] = middling[event % COUNT_OF(middling)];
        }
        total += counts[event];
    }
    counts[0] = BUSIEST_EVENT_RULES;
    counts[1] += RULES - BUSIEST_EVENT_RULES - total;
}

static size_t draw_pool(Generator *generator) {
    // Per cent of the tests that are neither of the event nor of the speaker.
    static const size_t shares[] = {
        [TEXT_EQUAL] = 10, [TEXT_UNEQUAL] = 18, [FLAG_SET] = 17, [FLAG_UNSET] = 41, [RANGE] = 14};
    size_t pool = 0;
    for (size_t left = roll(generator, 100); left >= shares[pool]; pool++) {
        left -= shares[pool];
    }
    return pool;
}

static bool tests_fact(const RuleSetRule *rule, size_t fact) {
    for (size_t i = 0; i < rule->tests.count; i++) {
        if (rule->tests.items[i]->fact == fact) {
            return true;
        }
    }
    return false;
}

static void add_rule(Generator *generator, size_t event, size_t speaker) {
    static const size_t sizes[] = {3, 3, 4, 4, 5, 5, 6, 7, 8, 9, 9, 9, 10, 11, 12, 13, 14, 15, 15};
    Arena *arena = generator->arena;
    RuleSetRule rule = {.event = event};
    rule.name = str_format(arena, "remark%zu_hero%zu", generator->set.rules.count, speaker);
    size_t size = roll(generator, 24) == 0 ? 16 + roll(generator, 4)
                                           : sizes[roll(generator, COUNT_OF(sizes))];
    LIST_PUSH(arena, &rule.tests, generator->pools[SPEAKER].items[speaker]);
    if (roll(generator, RULES) < CHANCE_RULES) {
        const TestPool *chances = &generator->pools[CHANCE];
        LIST_PUSH(arena, &rule.tests, chances->items[roll(generator, chances->count)]);
    }
    while (rule.tests.count + 1 < size) {
        size_t pool = draw_pool(generator);
        const RuleSetTest *test = draw(generator, pool);
        while (tests_fact(&rule, test->fact)) {
            test = draw(generator, pool);
        }
        LIST_PUSH(arena, &rule.tests, test);
    }
    LIST_PUSH(arena, &generator->set.rules, rule);
}

static void add_events_and_rules(Generator *generator) {
    size_t counts[EVENTS];
    share_rules(counts);
    for (size_t event = 0; event < EVENTS * generator->scale; event++) {
        Str name = str_format(generator->arena, "concept%zu", event);
        LIST_PUSH(generator->arena, &generator->set.events, name);
        buffer_printf(&generator->out,
                      "criterion \"OnConcept%zu\"\t\"Concept\"\t\"%s\"\trequired\n", event,
                      name.data);
        size_t count = counts[event % EVENTS];
        size_t first_speaker = roll(generator, SPEAKERS);
        for (size_t i = 0; i < count; i++) {
            // Four parts in 23 of the giant are 272 rules for one speaker.
            size_t turn = count == BUSIEST_EVENT_RULES ? i % 23 / 4 : i;
            add_rule(generator, event, (first_speaker + turn) % SPEAKERS);
        }
    }
}

// The share of `total` things that falls to a rule, when they are spread evenly over all rules.
static size_t share_of(size_t total, size_t rule) {
    rule %= RULES;
    return total * (rule + 1) / RULES - total * rule / RULES;
}

static void write_line(Generator *generator, const RuleSetRule *rule, size_t take) {
    static const char *const words[] = {
        "bridge", "keep", "moving", "the", "lantern", "over",  "there", "we",   "need",  "a",
        "rope",   "is",   "gone",   "I",   "heard",   "water", "stay",  "back", "ahead", "quiet"};
    Buffer *out = &generator->out;
    buffer_printf(out, "\tscene \"scenes/expedition/%s/Take%zu_%02zu.vcd\"",
                  rule->tests.items[0]->text.data, (size_t)(rule - generator->set.rules.items),
                  take + 1);
    // A follow-up leads to a later event, so that no chain of them is endless.
    size_t later = generator->set.events.count - rule->event - 1;
    if (roll(generator, LINES) < FOLLOW_UPS && later > 0) {
        const char *who = roll(generator, 3) == 0 ? "self" : "any";
        Str event = generator->set.events.items[rule->event + 1 + roll(generator, later)];
        buffer_printf(out, " then %s %s foo:0 0.%zu", who, event.data, 1 + roll(generator, 5));
    }
    buffer_add_c(out, "  //Look,");
    for (size_t count = 5 + roll(generator, 8); count > 0; count--) {
        buffer_printf(out, " %s", words[roll(generator, COUNT_OF(words))]);
    }
    buffer_add_c(out, ".\n");
}

static void write_context(Generator *generator, size_t count) {
    if (count == 0) {
        return;
    }
    const TestPool *flags = &generator->pools[FLAG_UNSET];
    const RuleSetTest *test = flags->items[roll(generator, flags->count)];
    const RuleSetFact *fact = &generator->set.facts.items[test->fact];
    Str key = fact->name;
    str_take_prefix(&key, STR("world"));
    buffer_printf(&generator->out, "\tApplyContext \"%s:1:%zu\"\n%s", key.data,
                  roll(generator, WRITES) < EXPIRING_WRITES ? test->fact % 30 + 2 : 0,
                  fact->is_global ? "\tapplycontexttoworld\n" : "");
}

static void write_rule(Generator *generator, size_t index) {
    const RuleSetRule *rule = &generator->set.rules.items[index];
    Buffer *out = &generator->out;
    buffer_printf(out, "\nResponse %s\n{\n", rule->name.data);
    for (size_t take = 0; take < share_of(LINES, index); take++) {
        write_line(generator, rule, take);
    }
    buffer_printf(out, "}\nRule %s\n{\n\tcriteria OnConcept%zu", rule->name.data, rule->event);
    for (size_t i = 0; i < rule->tests.count; i++) {
        buffer_printf(out, " %s", rule->tests.items[i]->name.data);
    }
    buffer_add_char(out, '\n');
    write_context(generator, share_of(WRITES, index));
    buffer_printf(out, "\tResponse %s\n}\n", rule->name.data);
}

RuleSet rule_set_generate(Arena *arena, uint64_t seed, size_t scale) {
    Generator generator = {.arena = arena, .state = seed, .scale = scale, .out = {.arena = arena}};
    add_facts_and_tests(&generator);
    add_events_and_rules(&generator);
    for (size_t index = 0; index < generator.set.rules.count; index++) {
        write_rule(&generator, index);
    }
    generator.set.text = buffer_str(&generator.out);
    return generator.set;
}
