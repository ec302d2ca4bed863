// Finds rules that can never win, because a better one is eligible whenever they are.
//
// An event's rules are taken best first. Each is compared with earlier ones, then filed under the
// rarest of its conditions; a rule that implies it has that condition too, and so looks there.
#include "analysis/checks/checker.h"
#include "analysis/checks/conditions.h"

// How many rules are filed under one condition. This keeps the search linear.
enum { SHELF_LIMIT = 128 };

typedef struct Rival {
    const Node *node;
    double score;
    Conditions conditions;
} Rival;

typedef struct Filed {
    uint64_t keys; // A bit for each condition, so that most rules are dismissed unread.
    const Rival *rival;
} Filed;

typedef struct Shelf {
    LIST(Filed) filed;
    size_t demand; // How many of the event's rules look here.
} Shelf;

typedef struct Contest {
    Checker *checker;
    Arena *arena;
    bool first_wins_ties;
    bool is_offered;
    IntMap shelves; // By condition_key; 0 for rules with no conditions.
} Contest;

static uint64_t key_bit(uint64_t key) {
    return (uint64_t)1 << (key >> 58);
}

static Shelf *shelf_for(Contest *contest, uint64_t key) {
    IntMapEntry *entry = int_map_insert(&contest->shelves, key, NULL);
    if (!entry->value) {
        entry->value = ARENA_NEW(contest->arena, Shelf);
    }
    return entry->value;
}

static const Symbol *end_of(const Node *rule, Part part) {
    const Node *end = node_part(rule, part);
    return end ? end->symbol : NULL;
}

// What `speaker` is, or what stands for it, in a rule that says `from X` or `to X`.
static const Symbol *alias_of(const Story *story, const Node *rule, const Symbol *speaker) {
    const Symbol *sender = story->symbols[SYMBOL_BUILTIN].items[BUILTIN_SENDER];
    const Symbol *target = story->symbols[SYMBOL_BUILTIN].items[BUILTIN_TARGET];
    if (speaker == sender || speaker == target) {
        return end_of(rule, speaker == sender ? PART_FROM : PART_TO);
    }
    if (speaker == end_of(rule, PART_FROM)) {
        return sender;
    }
    return speaker == end_of(rule, PART_TO) ? target : NULL;
}

// How much a rule can take from other talks.
static double strength(const Node *rule) {
    if (node_option(rule, OPTION_QUEUE)) {
        return 1e18;
    }
    return node_option_number(rule, OPTION_PRIORITY, 0) * 2 +
           (node_option(rule, OPTION_INTERRUPT) != NULL);
}

// Whether `better` can get its participants whenever `worse` can. If not, `worse` is its fallback.
static bool is_cast_as_easily(Checker *checker, const Node *better, const Node *worse) {
    Needs wanted = needs_of(checker, better);
    if (wanted.speakers.count == 0 && !wanted.has_menu) {
        return true;
    }
    Needs had = needs_of(checker, worse);
    for (size_t i = 0; i < wanted.speakers.count; i++) {
        const Symbol *speaker = wanted.speakers.items[i];
        if (!needs_speaker(&had, speaker) &&
            !needs_speaker(&had, alias_of(checker->story, worse, speaker))) {
            return false;
        }
    }
    return !had.has_bystanders && (had.has_menu || !wanted.has_menu) &&
           strength(better) >= strength(worse);
}

static bool wins(const Contest *contest, const Rival *better, const Rival *worse) {
    if (better->score > worse->score) {
        return true;
    }
    for (Part part = PART_FROM; part <= PART_TO; part++) {
        const Symbol *end = end_of(better->node, part);
        if (end && end != end_of(worse->node, part)) {
            return false;
        }
    }
    return contest->first_wins_ties;
}

static const Rival *search_shelf(const Contest *contest, uint64_t key, const Rival *rival,
                                 uint64_t keys) {
    const Shelf *shelf = int_map_get(&contest->shelves, key);
    bool needs_caption = contest->is_offered && node_child(rival->node, NODE_CAPTION);
    for (size_t i = 0; shelf && i < shelf->filed.count; i++) {
        const Rival *better = shelf->filed.items[i].rival;
        if ((shelf->filed.items[i].keys & ~keys) != 0) {
            continue;
        }
        if (better->score == rival->score && !contest->first_wins_ties) {
            break;
        }
        if (conditions_imply(&rival->conditions, &better->conditions) &&
            wins(contest, better, rival) &&
            (!needs_caption || node_child(better->node, NODE_CAPTION)) &&
            is_cast_as_easily(contest->checker, better->node, rival->node)) {
            return better;
        }
    }
    return NULL;
}

static const Rival *find_better(const Contest *contest, const Rival *rival) {
    const Condition *conditions = rival->conditions.list.items;
    size_t count = rival->conditions.list.count;
    uint64_t keys = 0;
    for (size_t i = 0; i < count; i++) {
        keys |= key_bit(conditions[i].subject) | key_bit(condition_key(&conditions[i]));
    }
    const Rival *better = search_shelf(contest, 0, rival, keys);
    for (size_t i = 0; i < count && !better; i++) {
        uint64_t key = condition_key(&conditions[i]);
        better = search_shelf(contest, key, rival, keys);
        if (!better && key != conditions[i].subject) {
            better = search_shelf(contest, conditions[i].subject, rival, keys);
        }
    }
    return better;
}

static void shelve(Contest *contest, const Rival *rival) {
    const Node *rule = rival->node;
    if (node_option(rule, OPTION_ONCE) || node_option(rule, OPTION_COOLDOWN) ||
        node_child(rule, NODE_ROLE) || rival->conditions.is_partial) {
        return;
    }
    Filed filed = {.rival = rival};
    Shelf *rarest = NULL;
    for (size_t i = 0; i < rival->conditions.list.count; i++) {
        uint64_t key = condition_key(&rival->conditions.list.items[i]);
        Shelf *shelf = shelf_for(contest, key);
        rarest = !rarest || shelf->demand < rarest->demand ? shelf : rarest;
        filed.keys |= key_bit(key);
    }
    rarest = rarest ? rarest : shelf_for(contest, 0);
    if (rarest->filed.count < SHELF_LIMIT) {
        LIST_PUSH(contest->arena, &rarest->filed, filed);
    }
}

static void report(const Contest *contest, const Rival *rival, const Rival *better) {
    Str fix = STR("give one of them a test, or take `[ties first]` off the event");
    if (better->score > rival->score) {
        fix = str_format(contest->arena,
                         "this scores %g and the other %g: add `pad`, or narrow the other's test",
                         rival->score, better->score);
    }
    Diagnostic *finding = checker_report(contest->checker, FINDING_SHADOWED, rival->node, fix.data,
                                         "this rule can never win");
    checker_relate(contest->checker, finding, better->node,
                   "whenever it fits, this one fits too, and wins");
}

static int best_first(const void *a, const void *b) {
    double first = ((const Rival *)a)->score;
    double second = ((const Rival *)b)->score;
    return (first < second) - (first > second);
}

static void check_event(Contest *contest, const Symbol *event) {
    LIST(Rival) rivals = {0};
    LIST_RESERVE(contest->arena, &rivals, event->rules.count);
    for (size_t i = 0; i < event->rules.count; i++) {
        Rival rival = {event->rules.items[i].node, event->rules.items[i].score, {contest->arena}};
        conditions_add_rule(&rival.conditions, contest->checker->story, rival.node);
        if (node_option(rival.node, OPTION_ALSO) || rival.conditions.clash) {
            continue;
        }
        for (size_t j = 0; j < rival.conditions.list.count; j++) {
            shelf_for(contest, condition_key(&rival.conditions.list.items[j]))->demand++;
        }
        LIST_PUSH(contest->arena, &rivals, rival);
    }
    LIST_SORT(&rivals, best_first);
    for (size_t i = 0; i < rivals.count; i++) {
        const Rival *better = find_better(contest, &rivals.items[i]);
        // The rule that a reader adds to start a conversation is meant to give way.
        if (better && !(rivals.items[i].node->flags & NODE_IMPLIED)) {
            report(contest, &rivals.items[i], better);
        } else if (!better) {
            shelve(contest, &rivals.items[i]);
        }
    }
}

void shadows_check(Checker *checker) {
    const SymbolList *events = &checker->story->symbols[SYMBOL_EVENT];
    bool *offered = ARENA_ARRAY(checker->arena, bool, events->count);
    for (size_t i = 0; i < checker->rows.count; i++) {
        if (checker->rows.items[i]->kind == NODE_OFFER) {
            offered[checker->rows.items[i]->symbol->index] = true;
        }
    }
    Arena *arena = arena_create();
    for (size_t i = 0; i < events->count; i++) {
        const Symbol *event = events->items[i];
        if (event->rules.count > 1) {
            bool first_wins = node_option(event->declaration, OPTION_TIES_FIRST) != NULL;
            Contest contest = {checker, arena, first_wins, offered[i], {arena}};
            check_event(&contest, event);
            arena_reset(arena);
        }
    }
    arena_destroy(arena);
}
