// Translation memory: the lines most like this one that are already translated.
#include "studio/api/view.h"

#include <stdlib.h>

enum { MOST_SUGGESTIONS = 5, MOST_TERMS = 24, MOST_CANDIDATES = 2000, TERM_BYTES = 6 };

static const double least_likeness = 0.5;

typedef struct Match {
    const Row *row;
    const Translation *translation;
    double likeness;
} Match;

// The distinct runs of three bytes in folded text.
static IntMap runs_of(Arena *arena, Str text) {
    IntMap runs = {.arena = arena};
    text = text_index_fold(arena, text);
    uint32_t run = 0;
    for (size_t i = 0; i < text.length; i++) {
        run = (run << 8 | (unsigned char)text.data[i]) & 0xFFFFFFU;
        int_map_insert(&runs, run, NULL);
    }
    return runs;
}

// Dice's coefficient.
static double likeness_of(const IntMap *a, const IntMap *b) {
    size_t shared = 0;
    for (size_t i = 0; i < a->count; i++) {
        shared += int_map_find(b, a->entries[i].key) != NULL;
    }
    return shared > 0 ? 2.0 * (double)shared / (double)(a->count + b->count) : 0;
}

// For each translated row, how many pieces of the text it holds.
static uint8_t *count_votes(const View *view, Bits translated) {
    Arena *arena = view->request->arena;
    const Build *build = view->snapshot->build;
    Str text = text_index_fold(arena, view->row->line.text);
    uint8_t *votes = ARENA_ARRAY(arena, uint8_t, build->rows.count);
    size_t step = text.length / MOST_TERMS + TERM_BYTES / 2;
    for (size_t at = 0; at == 0 || at + TERM_BYTES <= text.length; at += step) {
        Str term = str_slice(text, at, at + TERM_BYTES);
        Bits found = bits_all(arena, build->rows.count);
        bits_keep(found, translated);
        text_index_narrow(&build->text, &(StrList){&term, 1, 1}, found);
        for (size_t i = bits_next(found, 0); i != BITS_END; i = bits_next(found, i + 1)) {
            votes[i]++;
        }
    }
    return votes;
}

static int compare_matches(const void *a, const void *b) {
    double first = ((const Match *)a)->likeness;
    double second = ((const Match *)b)->likeness;
    return (first < second) - (first > second);
}

typedef LIST(Match) MatchList;

static MatchList find_matches(const View *view) {
    Arena *arena = view->request->arena;
    Search search = {0};
    unsigned shipping = 1U << TRANSLATION_APPROVED | 1U << TRANSLATION_STALE;
    LIST_PUSH(arena, &search.states,
              (LineStateTest){.translations = shipping, .locale = view->locale});
    Bits translated = search_rows(arena, view->snapshot, &search);
    bits_set(translated, view->row->index, false);
    const uint8_t *votes = count_votes(view, translated);
    IntMap own = runs_of(arena, view->row->line.text);
    MatchList matches = {0};
    size_t tried = 0;
    for (int wanted = MOST_TERMS + 1; wanted > 0; wanted--) {
        for (size_t i = 0; i < view->snapshot->build->rows.count && tried < MOST_CANDIDATES; i++) {
            if (votes[i] == wanted) {
                Match match = {.row = snapshot_row(view->snapshot, i)};
                match.translation = catalog_translation(view->locale, match.row->line.id);
                IntMap other = runs_of(arena, match.translation->source);
                match.likeness = likeness_of(&own, &other);
                LIST_PUSH(arena, &matches, match);
                tried++;
            }
        }
    }
    LIST_SORT(&matches, compare_matches);
    return matches;
}

void api_suggest_translations(Request *request) {
    View view;
    if (!view_open_translation(&view, request)) {
        return;
    }
    MatchList matches = find_matches(&view);
    Map offered = {.arena = request->arena};
    json_t *suggestions = json_array();
    for (size_t i = 0; i < matches.count && offered.count < MOST_SUGGESTIONS; i++) {
        const Match *match = &matches.items[i];
        if (match->likeness >= least_likeness &&
            map_find(&offered, match->translation->text) == NULL) {
            map_insert(&offered, match->translation->text, NULL);
            json_array_append_new(
                suggestions,
                json_pack("{s:o,s:o,s:o,s:f}", "id", json_from_str(match->row->line.id), "source",
                          json_from_str(match->translation->source), "text",
                          json_from_str(match->translation->text), "likeness", match->likeness));
        }
    }
    reply_json(request, 200, json_pack("{s:o}", "suggestions", suggestions));
}
