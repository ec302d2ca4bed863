// Lists, for each event, the rules that compete for it, that run beside them, and that listen.
#include "compiler/builder.h"

typedef enum Interest { COMPETES, RUNS_ALSO, LISTENS, WAITS } Interest;

typedef struct RankedRule {
    uint32_t row;
    double score;
} RankedRule;

typedef LIST(RankedRule) Ranking;

static Interest interest_of(const Builder *builder, const PackRule *rule) {
    const PackNode *node = &builder->nodes.items[rule->node];
    if (node->op == PACK_RULE) {
        return node->flags & FLAG_ALSO ? RUNS_ALSO : COMPETES;
    }
    return node->op == PACK_WAIT_FOR ? WAITS : LISTENS;
}

static int compare_scores(const void *a, const void *b) {
    double first = ((const RankedRule *)a)->score;
    double second = ((const RankedRule *)b)->score;
    return (first < second) - (first > second);
}

// Lists the rules from row `first` up to `end` that have that interest. `ranking` is for working.
static uint32_t list_rules(Builder *builder, uint32_t first, uint32_t end, Interest interest,
                           Ranking *ranking) {
    ranking->count = 0;
    for (uint32_t row = first; row < end; row++) {
        const PackRule *rule = &builder->rules.items[row];
        if (interest_of(builder, rule) == interest) {
            double score = number_from_bits(rule->score_low | (uint64_t)rule->score_high << 32);
            LIST_PUSH(builder->arena, ranking, (RankedRule){row, score});
        }
    }
    if (interest == COMPETES) {
        LIST_SORT(ranking, compare_scores);
    }
    for (size_t i = 0; i < ranking->count; i++) {
        builder_push(builder, ranking->items[i].row);
    }
    return builder_end_list(builder, 0);
}

static uint32_t ties_of(const Symbol *event) {
    if (node_option(event->declaration, OPTION_TIES_RANDOM)) {
        return TIES_RANDOM;
    }
    return node_option(event->declaration, OPTION_TIES_FIRST) ? TIES_FIRST : TIES_OLDEST;
}

// The row after the last rule of that event.
static uint32_t end_of_rules(const Builder *builder, uint32_t row, uint32_t event) {
    while (row < builder->rules.count && builder->rules.items[row].event == event) {
        row++;
    }
    return row;
}

void events_compile(Builder *builder) {
    const SymbolList *symbols = &builder->story->symbols[SYMBOL_EVENT];
    Ranking ranking = {0};
    uint32_t end = end_of_rules(builder, 1, 0);
    for (uint32_t row = 1; row <= symbols->count; row++) {
        const Symbol *symbol = symbols->items[row - 1];
        PackEvent event = {
            .name = builder_name_row(builder, symbol), .node = row, .ties = ties_of(symbol)};
        uint32_t first = end;
        end = end_of_rules(builder, first, row);
        event.rules = list_rules(builder, first, end, COMPETES, &ranking);
        event.also = list_rules(builder, first, end, RUNS_ALSO, &ranking);
        event.listeners = list_rules(builder, first, end, LISTENS, &ranking);
        LIST_PUSH(builder->arena, &builder->events, event);
    }
}
