// Pairs today's foreign lines with the ledger's, by text, speaker, container and neighbours.
//
// Lines that binding found are paired from the start. The rest are paired in rounds, the surest
// first, so that each new pair is evidence for the lines beside it.
#include "story/rematch.h"

#include "base/map.h"

enum {
    MOST_COMPARISONS = 4000000, // past this, a line is compared only with those nearest to it
    MOST_CANDIDATES = 64,       // kept for each line
    MOST_TWINS = 32,            // that are told apart by their neighbours
};

// The likeness below which two texts have nothing in common, and above which they are one line.
#define FAINT 0.15
#define CLEAR 0.5

// The evidence that each round asks for.
static const double thresholds[] = {1.3, 1.1, 0.9, 0.7, 0.55, 0.55, 0.55};

typedef struct Line {
    LedgerEntry entry;
    Node *node; // NULL for one of the ledger's
    struct Line *partner;
    // The nearest paired lines of its container. NULL at the container's ends.
    const struct Line *above, *below;
    bool is_first, is_last;
} Line;

typedef LIST(Line) Lines;
typedef LIST(Line *) LinePointers;

typedef struct Candidate {
    Line *today;
    Line *earlier;
    double likeness;
    double evidence;
} Candidate;

typedef struct Matcher {
    Arena *arena;
    const Story *story;
    Lines today;
    Lines earlier;
    LIST(Candidate) candidates;
} Matcher;

// How many lines on each side say one thing, and the last of each.
typedef struct Tally {
    size_t counts[2];
    Line *last[2];
} Tally;

static int compare_places(const void *left, const void *right) {
    const LedgerEntry *a = &((const Line *)left)->entry;
    const LedgerEntry *b = &((const Line *)right)->entry;
    int order = str_compare(a->container, b->container);
    return order != 0 ? order : (a->order > b->order) - (a->order < b->order);
}

static void put_in_order(Lines *lines) {
    LIST_SORT(lines, compare_places);
    for (size_t i = 0; i < lines->count; i++) {
        Line *line = &lines->items[i];
        line->is_first = i == 0 || !str_equal(line[-1].entry.container, line->entry.container);
        line->is_last =
            i + 1 == lines->count || !str_equal(line[1].entry.container, line->entry.container);
    }
}

static bool is_found_by_matching(const Node *node) {
    return node->identity->stamped && !node_option(node, OPTION_ID) &&
           (node_enclosing(node, NODE_FILE)->flags & NODE_FOREIGN);
}

static void gather(Matcher *matcher) {
    const Story *story = matcher->story;
    Map seen = {.arena = matcher->arena};
    for (size_t i = 0; story->ledger && i < story->ledger->count; i++) {
        const LedgerEntry *entry = &story->ledger->items[i];
        const Node *holder = story_find_id(story, entry->id);
        bool is_new;
        map_insert(&seen, entry->id, &is_new); // a merge can leave an id in the ledger twice
        if (entry->foreign && is_new && (!holder || is_found_by_matching(holder))) {
            LIST_PUSH(matcher->arena, &matcher->earlier, (Line){.entry = *entry});
        }
    }
    for (size_t i = 0; matcher->earlier.count > 0 && i < story->places.count; i++) {
        Node *node = story->places.items[i];
        if (is_found_by_matching(node)) {
            LIST_PUSH(matcher->arena, &matcher->today,
                      (Line){ledger_describe(matcher->arena, node), node});
        }
    }
    put_in_order(&matcher->today);
    put_in_order(&matcher->earlier);
}

static void pair(Line *today, Line *earlier) {
    today->partner = earlier;
    earlier->partner = today;
}

static Str words_key(Arena *arena, const LedgerEntry *entry, bool with_container) {
    return str_format(arena, STR_FMT " " STR_FMT " %x " STR_FMT, STR_ARG(entry->kind),
                      STR_ARG(entry->speaker), entry->hash,
                      STR_ARG(with_container ? entry->container : STR("")));
}

static Map tally_unpaired(Matcher *matcher, bool with_container) {
    Map tallies = {.arena = matcher->arena};
    for (int side = 0; side < 2; side++) {
        Lines *lines = side == 0 ? &matcher->today : &matcher->earlier;
        for (size_t i = 0; i < lines->count; i++) {
            Line *line = &lines->items[i];
            if (!line->partner) {
                MapEntry *slot = map_insert(
                    &tallies, words_key(matcher->arena, &line->entry, with_container), NULL);
                Tally *tally = slot->value =
                    slot->value ? slot->value : ARENA_NEW(matcher->arena, Tally);
                tally->counts[side]++;
                tally->last[side] = line;
            }
        }
    }
    return tallies;
}

// Binding deals ids to twins in order, which is wrong if one of them has come or gone.
static void pair_unchanged(Matcher *matcher) {
    Map tallies = tally_unpaired(matcher, true);
    Map by_id = {.arena = matcher->arena};
    for (size_t i = 0; i < matcher->earlier.count; i++) {
        map_put(&by_id, matcher->earlier.items[i].entry.id, &matcher->earlier.items[i]);
    }
    for (size_t i = 0; i < matcher->today.count; i++) {
        Line *line = &matcher->today.items[i];
        Line *earlier = map_get(&by_id, line->entry.id);
        const Tally *twins = map_get(&tallies, words_key(matcher->arena, &line->entry, true));
        if (earlier && (twins->counts[0] == twins->counts[1] || twins->counts[1] == 0 ||
                        twins->counts[0] + twins->counts[1] > MOST_TWINS)) {
            pair(line, earlier);
        }
    }
}

static Str conversation_of(Str container) {
    return str_slice(container, 0, str_find_char(container, '.'));
}

static void pair_moved(Matcher *matcher) {
    Map tallies = tally_unpaired(matcher, false);
    for (size_t i = 0; i < tallies.count; i++) {
        const Tally *tally = tallies.entries[i].value;
        if (tally->counts[0] == 1 && tally->counts[1] == 1) {
            pair(tally->last[0], tally->last[1]);
        }
    }
}

static void add_candidates_of(Matcher *matcher, Line *line, Line *const *lost, size_t count) {
    size_t first = matcher->candidates.count;
    for (size_t i = 0; i < count; i++) {
        Candidate candidate = {line, lost[i],
                               ledger_likeness(&line->entry.sketch, &lost[i]->entry.sketch), 0};
        if (candidate.likeness < FAINT || !str_equal(line->entry.kind, lost[i]->entry.kind)) {
            continue;
        }
        if (matcher->candidates.count - first < MOST_CANDIDATES) {
            LIST_PUSH(matcher->arena, &matcher->candidates, candidate);
            continue;
        }
        Candidate *weakest = &matcher->candidates.items[first];
        for (Candidate *other = weakest; other <= &LIST_LAST(&matcher->candidates); other++) {
            weakest = other->likeness < weakest->likeness ? other : weakest;
        }
        *weakest = candidate.likeness > weakest->likeness ? candidate : *weakest;
    }
}

static LinePointers unpaired(Arena *arena, const Lines *lines) {
    LinePointers found = {0};
    for (size_t i = 0; i < lines->count; i++) {
        if (!lines->items[i].partner) {
            LIST_PUSH(arena, &found, &lines->items[i]);
        }
    }
    return found;
}

static void find_candidates(Matcher *matcher) {
    LinePointers fresh = unpaired(matcher->arena, &matcher->today);
    LinePointers lost = unpaired(matcher->arena, &matcher->earlier);
    for (size_t i = 0; lost.count > 0 && i < fresh.count; i++) {
        size_t reach = MOST_COMPARISONS / fresh.count + MOST_CANDIDATES;
        size_t count = reach < lost.count ? reach : lost.count;
        size_t first = (size_t)((uint64_t)(lost.count - count) * i / fresh.count);
        add_candidates_of(matcher, fresh.items[i], lost.items + first, count);
    }
}

// A file that is stamped by itself shares its ledger with its neighbours, whose lines only seem
// lost. A conversation that it does not have is its own, renamed, only if much of it is still here.
static void set_aside_other_files(Matcher *matcher) {
    Arena *arena = matcher->arena;
    bool *echoed = ARENA_ARRAY(arena, bool, matcher->earlier.count);
    find_candidates(matcher);
    for (size_t i = 0; i < matcher->candidates.count; i++) {
        const Candidate *candidate = &matcher->candidates.items[i];
        echoed[candidate->earlier - matcher->earlier.items] |= candidate->likeness >= CLEAR;
    }
    matcher->candidates.count = 0;
    Map present = {.arena = arena};
    Map lines = {.arena = arena};
    Map echoes = {.arena = arena};
    for (size_t i = 0; i < matcher->today.count; i++) {
        map_insert(&present, conversation_of(matcher->today.items[i].entry.container), NULL);
    }
    for (size_t i = 0; i < matcher->earlier.count; i++) {
        Str conversation = conversation_of(matcher->earlier.items[i].entry.container);
        map_insert(&lines, conversation, NULL)->number++;
        map_insert(&echoes, conversation, NULL)->number += echoed[i];
    }
    for (size_t i = 0; i < matcher->earlier.count; i++) {
        Line *line = &matcher->earlier.items[i];
        Str conversation = conversation_of(line->entry.container);
        uint64_t total = map_find(&lines, conversation)->number;
        uint64_t found = map_find(&echoes, conversation)->number;
        bool renamed = found == total || (found > 1 && 3 * found >= total);
        if (!map_find(&present, conversation) && !renamed) {
            line->partner = line;
        }
    }
}

static void find_neighbours(Lines *lines) {
    for (size_t i = 0; i < lines->count; i++) {
        Line *line = &lines->items[i];
        line->above = line->is_first ? NULL : line[-1].partner ? line - 1 : line[-1].above;
    }
    for (size_t i = lines->count; i-- > 0;) {
        Line *line = &lines->items[i];
        line->below = line->is_last ? NULL : line[1].partner ? line + 1 : line[1].below;
    }
}

// What one side says: most if the two lines touch the same line, less if they only lie toward it.
static double side_evidence(const Candidate *candidate, const Line *today, const Line *earlier,
                            bool same_container) {
    if (!today || !earlier) {
        return !today && !earlier && same_container ? 0.1 : 0;
    }
    bool touching = today - candidate->today == earlier - candidate->earlier;
    return today->partner != earlier ? 0 : touching ? 0.25 : 0.15;
}

static double weigh(const Candidate *candidate) {
    const Line *today = candidate->today;
    const Line *earlier = candidate->earlier;
    bool same_container = str_equal(conversation_of(today->entry.container),
                                    conversation_of(earlier->entry.container));
    double place = side_evidence(candidate, today->above, earlier->above, same_container) +
                   side_evidence(candidate, today->below, earlier->below, same_container) +
                   (same_container ? 0.1 : 0);
    // The same words from someone else are one line only if it has not moved as well.
    double speaker = str_equal(today->entry.speaker, earlier->entry.speaker) ? 0
                     : candidate->likeness > CLEAR                           ? -0.6
                                                                             : -1;
    return candidate->likeness + place + speaker;
}

static int compare_evidence(const void *left, const void *right) {
    double a = ((const Candidate *)left)->evidence;
    double b = ((const Candidate *)right)->evidence;
    return (a < b) - (a > b);
}

static void pair_surest(Matcher *matcher, double threshold) {
    find_neighbours(&matcher->today);
    find_neighbours(&matcher->earlier);
    size_t kept = 0;
    for (size_t i = 0; i < matcher->candidates.count; i++) {
        Candidate candidate = matcher->candidates.items[i];
        if (!candidate.today->partner && !candidate.earlier->partner) {
            candidate.evidence = weigh(&candidate);
            matcher->candidates.items[kept++] = candidate;
        }
    }
    matcher->candidates.count = kept;
    LIST_SORT(&matcher->candidates, compare_evidence);
    for (size_t i = 0; i < kept && matcher->candidates.items[i].evidence >= threshold; i++) {
        const Candidate *candidate = &matcher->candidates.items[i];
        if (!candidate->today->partner && !candidate->earlier->partner) {
            pair(candidate->today, candidate->earlier);
        }
    }
}

// A line that was written afresh is still known by its speaker, between the same two lines.
static void pair_rewritten(Matcher *matcher) {
    for (size_t i = 0; i < matcher->today.count; i++) {
        Line *line = &matcher->today.items[i];
        if (line->partner || line->is_first || line->is_last || !line[-1].partner ||
            line[-1].partner->is_last || line[1].partner != line[-1].partner + 2) {
            continue;
        }
        Line *earlier = line[-1].partner + 1;
        if (!earlier->partner && !earlier->is_last &&
            str_equal(line->entry.kind, earlier->entry.kind) &&
            str_equal(line->entry.speaker, earlier->entry.speaker)) {
            pair(line, earlier);
        }
    }
}

static int compare_matches(const void *left, const void *right) {
    uint32_t a = ((const StampMatch *)left)->node->identity->index;
    uint32_t b = ((const StampMatch *)right)->node->identity->index;
    return (a > b) - (a < b);
}

// A new twin may hold an id that belongs to another line. It takes a fresh one that a line which
// found its own no longer needs.
static StampMatches list_matches(const Matcher *matcher) {
    StampMatches matches = {0};
    StrList spare = {0};
    Map given = {.arena = matcher->arena};
    for (size_t i = 0; i < matcher->today.count; i++) {
        const Line *line = &matcher->today.items[i];
        if (line->partner && !str_equal(line->partner->entry.id, line->entry.id)) {
            const LedgerEntry *earlier = &line->partner->entry;
            LIST_PUSH(matcher->arena, &matches,
                      (StampMatch){line->node, earlier->id,
                                   ledger_likeness(&line->entry.sketch, &earlier->sketch), false});
            map_put(&given, earlier->id, line);
            if (line->node->flags & NODE_DERIVED_ID) {
                LIST_PUSH(matcher->arena, &spare, line->entry.id);
            }
        }
    }
    for (size_t i = 0; i < matcher->today.count && spare.count > 0; i++) {
        const Line *line = &matcher->today.items[i];
        if (!line->partner && map_find(&given, line->entry.id)) {
            Str id = spare.items[--spare.count];
            LIST_PUSH(matcher->arena, &matches, (StampMatch){line->node, id, 0, true});
        }
    }
    LIST_SORT(&matches, compare_matches);
    return matches;
}

StampMatches rematch_find(Arena *arena, const Story *story) {
    Matcher matcher = {.arena = arena, .story = story};
    gather(&matcher);
    pair_unchanged(&matcher);
    if (story->files.count == 1) {
        set_aside_other_files(&matcher);
    }
    pair_moved(&matcher);
    find_candidates(&matcher);
    for (size_t round = 0; round < COUNT_OF(thresholds); round++) {
        pair_surest(&matcher, thresholds[round]);
    }
    pair_rewritten(&matcher);
    return list_matches(&matcher);
}
