// Lists the ways in which a rule can match, each with its score.
//
// A Wilco rule needs all of its terms, while an optional criterion or a group may pass in part. So
// each combination becomes a rule of its own. One need not say that the other criteria fail: where
// more pass, a fuller variant outscores it. Only a negative weight calls for `not`.
#include "readers/talker/build.h"

// The engine passes over a rule that scores less.
#define LEAST_SCORE 0.001
// What a rule takes from the budget beyond its terms and statements.
#define COST_OF_A_RULE 4

typedef struct Search {
    TalkerBuilder *builder;
    Arena *arena;
    TalkerEvent *event;
    bool ignores_scores; // The rule's weight is forced.
    bool is_simplified;
} Search;

static bool is_concept(const TalkerCriterion *criterion) {
    return !criterion->is_group && str_is(criterion->key, "concept");
}

static bool is_equality(const TalkerCriterion *criterion) {
    return !talker_is_range(&criterion->matcher) && !criterion->matcher.is_negated;
}

static bool concept_passes(const Search *search, const TalkerCriterion *criterion) {
    const TalkerMatcher *matcher = &criterion->matcher;
    return !talker_is_range(matcher) &&
           str_equal(matcher->text, search->event->concept) != matcher->is_negated;
}

static bool exclude_each_other(const TalkerCriterion *a, const TalkerCriterion *b) {
    if (!is_equality(a) || !is_equality(b) || !str_equal(a->key, b->key) ||
        a->matcher.is_numeric != b->matcher.is_numeric) {
        return false;
    }
    return a->matcher.is_numeric ? a->matcher.number != b->matcher.number
                                 : !str_equal(a->matcher.text, b->matcher.text);
}

static void add_way(Search *search, TalkerVariantList *ways, const TalkerTerm *term, double score) {
    TalkerVariant way = {.score = score};
    if (term) {
        way.terms.items = arena_copy(search->arena, term, sizeof *term);
        way.terms.count = way.terms.capacity = 1;
    }
    LIST_PUSH(search->arena, ways, way);
}

// The term passes, or it may also fail. With `is_exact`, failing is a term too.
static TalkerVariantList ways_of_term(Search *search, TalkerTerm term, double weight,
                                      bool is_required, bool is_exact) {
    TalkerVariantList ways = {0};
    bool matters = is_required || (weight != 0 && !search->ignores_scores);
    if (term.count > 0 && matters) {
        add_way(search, &ways, &term, weight);
    }
    if (!is_required) {
        term.is_negated = true;
        add_way(search, &ways, is_exact && term.count > 0 && matters ? &term : NULL, 0);
    }
    return ways;
}

static bool contradicts(const TalkerVariant *variant, const TalkerVariant *way) {
    if (way->terms.count != 1 || way->terms.items[0].is_negated) {
        return false;
    }
    for (size_t i = 0; i < variant->terms.count; i++) {
        const TalkerTerm *term = &variant->terms.items[i];
        if (!term->is_negated &&
            exclude_each_other(term->members->criterion, way->terms.items[0].members->criterion)) {
            return true;
        }
    }
    return false;
}

static void extend(Search *search, TalkerVariant *variant, const TalkerVariant *way) {
    for (size_t i = 0; i < way->terms.count; i++) {
        LIST_PUSH(search->arena, &variant->terms, way->terms.items[i]);
    }
    variant->score += way->score;
}

// Every variant with every way. Within a group, where terms are single, the impossible are skipped.
static TalkerVariantList combine(Search *search, TalkerVariantList variants, TalkerVariantList ways,
                                 bool is_in_group) {
    if (ways.count == 1) {
        for (size_t i = 0; i < variants.count; i++) {
            extend(search, &variants.items[i], &ways.items[0]);
        }
        return variants;
    }
    TalkerVariantList combined = {0};
    for (size_t i = 0; i < variants.count * ways.count; i++) {
        const TalkerVariant *variant = &variants.items[i / ways.count];
        const TalkerVariant *way = &ways.items[i % ways.count];
        if (!is_in_group || !contradicts(variant, way)) {
            TalkerVariant longer = {0};
            extend(search, &longer, variant);
            extend(search, &longer, way);
            search->builder->budget -= (int64_t)longer.terms.count;
            LIST_PUSH(search->arena, &combined, longer);
        }
    }
    return combined;
}

// A group, once the event has settled its concepts.
typedef struct Group {
    TalkerTerm any; // The members that are left, but for those that weigh nothing.
    double settled_score;
    double lightest;
    bool is_uniform; // At most one member can pass, and all weigh the same.
    bool has_negative;
} Group;

static Group settle_group(Search *search, const TalkerCriterion *criterion) {
    TalkerMember *left = ARENA_ARRAY(search->arena, TalkerMember, criterion->members.count);
    Group group = {.any.members = left, .is_uniform = true, .has_negative = criterion->weight < 0};
    for (size_t i = 0; i < criterion->members.count; i++) {
        TalkerMember member = criterion->members.items[i];
        if (is_concept(member.criterion)) {
            group.settled_score += concept_passes(search, member.criterion) ? member.weight : 0;
        } else if (member.weight != 0) {
            for (size_t other = 0; group.is_uniform && other < group.any.count; other++) {
                group.is_uniform = member.weight == left[other].weight &&
                                   exclude_each_other(member.criterion, left[other].criterion);
            }
            if (group.any.count == 0 || member.weight < group.lightest) {
                group.lightest = member.weight;
            }
            left[group.any.count++] = member;
        }
        group.has_negative |= member.weight < 0;
    }
    return group;
}

// Each subset of the members that can pass together. False if there are more than `room`.
static bool list_subsets(Search *search, const TalkerCriterion *criterion, const Group *group,
                         size_t room, TalkerVariantList *ways) {
    TalkerVariantList subsets = {0};
    add_way(search, &subsets, NULL, group->settled_score);
    for (size_t i = 0; i < group->any.count && subsets.count <= room + 1; i++) {
        TalkerTerm term = {.members = &group->any.members[i], .count = 1};
        TalkerVariantList either =
            ways_of_term(search, term, term.members->weight, false, group->has_negative);
        subsets = combine(search, subsets, either, true);
    }
    for (size_t i = 0; i < subsets.count; i++) {
        if (subsets.items[i].score != 0 || !criterion->is_required) {
            subsets.items[i].score *= criterion->weight;
            LIST_PUSH(search->arena, ways, subsets.items[i]);
        }
    }
    return subsets.count <= room + 1;
}

static TalkerVariantList ways_of_group(Search *search, const TalkerCriterion *criterion,
                                       size_t room) {
    Group group = settle_group(search, criterion);
    bool is_weightless = criterion->weight == 0 || search->ignores_scores;
    bool is_one_term = group.is_uniform || is_weightless;
    TalkerVariantList ways = {0};
    if (!is_one_term || (group.has_negative && !search->ignores_scores)) {
        if (list_subsets(search, criterion, &group, room, &ways)) {
            return ways;
        }
        search->is_simplified = true;
    }
    ways = ways_of_term(search, group.any, group.lightest * criterion->weight,
                        criterion->is_required && group.settled_score == 0, false);
    for (size_t i = 0; i < ways.count; i++) {
        ways.items[i].score += group.settled_score * criterion->weight;
    }
    return ways;
}

static TalkerVariantList ways_of(Search *search, TalkerCriterion *criterion, size_t room) {
    if (criterion->is_group) {
        return ways_of_group(search, criterion, room);
    }
    if (!is_concept(criterion)) {
        criterion->alone = (TalkerMember){criterion, criterion->weight};
        return ways_of_term(search, (TalkerTerm){.members = &criterion->alone, .count = 1},
                            criterion->weight, criterion->is_required, criterion->weight < 0);
    }
    TalkerVariantList ways = {0};
    bool passes = concept_passes(search, criterion);
    if (passes || !criterion->is_required) {
        add_way(search, &ways, NULL, passes ? criterion->weight : 0);
    }
    return ways;
}

static void search_event(Search *search, const TalkerRule *rule, TalkerVariantList *found) {
    TalkerVariantList variants = {0};
    add_way(search, &variants, NULL, 0);
    for (size_t i = 0; i < rule->criteria.count && variants.count > 0; i++) {
        TalkerCriterion *criterion = rule->criteria.items[i];
        size_t room = search->builder->budget > 0 ? TALKER_VARIANT_LIMIT / variants.count : 0;
        TalkerVariantList ways = ways_of(search, criterion, room);
        search->builder->budget -= (int64_t)(criterion->members.count + variants.count);
        if (ways.count > 1 && ways.count > room && !criterion->is_required) {
            search->is_simplified = true;
        } else {
            variants = combine(search, variants, ways, false);
        }
    }
    for (size_t i = 0; i < variants.count; i++) {
        TalkerVariant variant = variants.items[i];
        if (variant.score >= LEAST_SCORE) {
            variant.event = search->event;
            variant.score = rule->forced_weight > 0 ? rule->forced_weight : variant.score;
            search->builder->budget -=
                (int64_t)(COST_OF_A_RULE + rule->contexts.count + rule->responses.count);
            LIST_PUSH(search->arena, found, variant);
        }
    }
}

// The concepts of which a criterion requires one; none if it leaves the concept open.
static TalkerTerm required_concepts(TalkerCriterion *criterion) {
    criterion->alone = (TalkerMember){criterion, criterion->weight};
    TalkerTerm concepts = {&criterion->alone, 1, false};
    if (criterion->is_group) {
        concepts = (TalkerTerm){criterion->members.items, criterion->members.count, false};
    }
    for (size_t i = 0; i < concepts.count; i++) {
        const TalkerCriterion *member = concepts.members[i].criterion;
        if (!criterion->is_required || !is_concept(member) || !is_equality(member)) {
            return (TalkerTerm){0};
        }
    }
    return concepts;
}

static void search_concepts(Search *search, const TalkerRule *rule, TalkerTerm concepts,
                            TalkerVariantList *found) {
    for (size_t i = 0; i < concepts.count; i++) {
        Str concept = concepts.members[i].criterion->matcher.text;
        bool is_new = true;
        for (size_t earlier = 0; earlier < i; earlier++) {
            is_new &= !str_equal(concept, concepts.members[earlier].criterion->matcher.text);
        }
        search->event = map_get(&search->builder->events, concept);
        if (is_new && search->event) {
            search_event(search, rule, found);
        }
    }
}

static void search_all_events(Search *search, const TalkerRule *rule, TalkerVariantList *found) {
    TalkerBuilder *builder = search->builder;
    size_t tried = 0;
    for (; tried < builder->events.count && builder->budget > 0; tried++) {
        search->event = builder->events.entries[tried].value;
        builder->budget--;
        search_event(search, rule, found);
    }
    if (found->count > 0 || tried < builder->events.count) {
        reader_report(builder->reader, &reader_not_carried, rule->name.span,
                      "`" STR_FMT "` requires no concept, so it is copied to %s %zu that the set "
                      "names",
                      STR_ARG(rule->name.text),
                      tried < builder->events.count ? "only the first" : "each of the", tried);
    }
}

// Whether the rule has a score above 0 whenever its required criteria pass.
static bool always_scores(const TalkerRule *rule) {
    bool scores = false;
    for (size_t i = 0; i < rule->criteria.count; i++) {
        const TalkerCriterion *criterion = rule->criteria.items[i];
        bool is_negative = criterion->weight < 0;
        for (size_t member = 0; member < criterion->members.count; member++) {
            is_negative |= criterion->members.items[member].weight < 0;
        }
        if (is_negative) {
            return false;
        }
        scores |= criterion->is_required && criterion->weight > 0;
    }
    return scores;
}

TalkerVariantList talker_variants(TalkerBuilder *builder, const TalkerRule *rule) {
    Search search = {.builder = builder, .arena = builder->arena};
    search.ignores_scores = rule->forced_weight > 0 && always_scores(rule);
    TalkerTerm concepts = {0};
    for (size_t i = 0; i < rule->criteria.count && concepts.count == 0; i++) {
        concepts = required_concepts(rule->criteria.items[i]);
    }
    TalkerVariantList found = {0};
    if (concepts.count > 0) {
        search_concepts(&search, rule, concepts, &found);
    } else {
        search_all_events(&search, rule, &found);
    }
    if (search.is_simplified) {
        reader_report(builder->reader, &reader_not_carried, rule->name.span,
                      "the optional criteria and groups of `" STR_FMT "` combine in too many ways, "
                      "so some of them add less to its score than they should",
                      STR_ARG(rule->name.text));
    }
    if (found.count == 0) {
        reader_report(builder->reader, &reader_not_carried, rule->name.span,
                      "`" STR_FMT "` can never score above 0 for any concept, so it is left out",
                      STR_ARG(rule->name.text));
    }
    return found;
}
