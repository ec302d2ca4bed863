// Lists the words that could be typed: to complete a command, or to mend a misspelled one.
#include <stdlib.h>
#include <string.h>

#include "player/internal.h"

enum { LONGEST_WORD = 64 };

typedef void (*WordTaker)(void *context, const char *word);

static void list_words(const Player *self, int32_t sort, WordTaker take, void *context) {
    const wilco_world *world = self->world;
    if (sort == PLAYER_SORT_COMMAND) {
        for (size_t i = 0; player_command_at(i); i++) {
            take(context, player_command_at(i)->name);
        }
    } else if (sort == PLAYER_SORT_ENTITY) {
        for (wilco_entity at = 0; (at = wilco_next_entity(world, at)) != 0;) {
            take(context, player_entity_name(world, at));
        }
    } else {
        for (wilco_name name = 1; name <= wilco_name_count(world); name++) {
            const wilco_info *info = wilco_describe(world, name);
            if (info && info->sort == sort) {
                take(context, info->name);
            }
        }
    }
}

// ---- Misspellings ----

typedef struct Nearest {
    const char *typed;
    size_t distance;
    char word[LONGEST_WORD];
} Nearest;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Edits from one word to the other, where a change of case is free.
static size_t distance_between(const char *a, const char *b) {
    size_t row[LONGEST_WORD] = {0};
    size_t length = strlen(b);
    for (size_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + ((*a | 0x20) != (b[j - 1] | 0x20));
            diagonal = row[j];
            row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

static void consider(void *context, const char *word) {
    Nearest *best = context;
    size_t length = strlen(word);
    size_t distance = length < LONGEST_WORD ? distance_between(best->typed, word) : SIZE_MAX;
    if (distance < best->distance) {
        best->distance = distance;
        memcpy(best->word, word, length + 1);
    }
}

bool player_unknown(Player *self, int32_t sort, const char *what, const char *word) {
    Nearest best = {.typed = word, .distance = strlen(word) > 3 ? 3 : 2};
    if (strlen(word) < LONGEST_WORD) {
        list_words(self, sort, consider, &best);
    }
    if (*best.word) {
        return player_fail(self, "there is no %s called %s; did you mean %s?", what, word,
                           best.word);
    }
    return player_fail(self, "there is no %s called %s", what, word);
}

// ---- Completion ----

// What may follow a word: names of a sort, and keywords.
static const struct Follower {
    const char *word;
    int32_t sort;
    const char *keywords[2];
} followers[] = {
    {"raise", WILCO_EVENT, {0}},
    {"peek", WILCO_EVENT, {0}},
    {"why", WILCO_EVENT, {0}},
    {"answer", WILCO_QUERY, {0}},
    {"from", PLAYER_SORT_ENTITY, {0}},
    {"to", PLAYER_SORT_ENTITY, {0}},
    {"next", PLAYER_SORT_ENTITY, {0}},
    {"arrive", PLAYER_SORT_ENTITY, {0}},
    {"leave", PLAYER_SORT_ENTITY, {0}},
    {"forget", PLAYER_SORT_ENTITY, {0}},
    {"interrupt", PLAYER_SORT_ENTITY, {0}},
    {"done", PLAYER_SORT_ENTITY, {0}},
    {"fail", PLAYER_SORT_ENTITY, {0}},
    {"state", PLAYER_SORT_ENTITY, {0}},
    {"step", 0, {"on", "off"}},
    {"trace", 0, {"on", "off"}},
    {"actions", 0, {"off"}},
    {"save", 0, {"file"}},
};

typedef struct FactLister {
    const Player *self;
    WordTaker take;
    void *context;
    const char *fact;
} FactLister;

static void take_owner(void *context, const char *entity) {
    const FactLister *lister = context;
    PlayerText word = {0};
    player_text_add(&word, "%s.%s", entity, lister->fact);
    lister->take(lister->context, word.bytes);
    free(word.bytes);
}

static void take_entity_fact(void *context, const char *fact) {
    FactLister *lister = context;
    char *copy = player_copy_string(fact);
    lister->fact = copy;
    list_words(lister->self, PLAYER_SORT_ENTITY, take_owner, lister);
    free(copy);
}

static bool is_word(const char *start, const char *end, const char *word) {
    return (size_t)(end - start) == strlen(word) && strncmp(start, word, strlen(word)) == 0;
}

static bool list_followers(const Player *self, const char *start, const char *end, WordTaker take,
                           void *context) {
    for (size_t i = 0; i < sizeof followers / sizeof *followers; i++) {
        if (is_word(start, end, followers[i].word)) {
            if (followers[i].sort) {
                list_words(self, followers[i].sort, take, context);
            }
            for (size_t k = 0; k < 2 && followers[i].keywords[k]; k++) {
                take(context, followers[i].keywords[k]);
            }
            return true;
        }
    }
    return false;
}

void player_complete(const Player *self, const char *before,
                     void (*offer)(void *context, const char *word), void *context) {
    const char *first = before + strspn(before, " ");
    const char *first_end = first + strcspn(first, " ");
    const char *last_end = first + strlen(first);
    while (last_end > first && last_end[-1] == ' ') {
        last_end--;
    }
    const char *last = last_end;
    while (last > first && last[-1] != ' ') {
        last--;
    }
    if (first == first_end) {
        list_words(self, PLAYER_SORT_COMMAND, offer, context);
    } else if (is_word(first, first_end, "set") || is_word(first, first_end, "get")) {
        FactLister lister = {self, offer, context, NULL};
        list_words(self, WILCO_FACT, offer, context);
        list_words(self, WILCO_ENTITY_FACT, take_entity_fact, &lister);
    } else if (is_word(last, last_end, "as")) {
        bool arrives = is_word(first, first_end, "arrive");
        list_words(self, arrives ? WILCO_KIND : PLAYER_SORT_ENTITY, offer, context);
    } else if (is_word(first, first_end, "load") && first == last) {
        for (size_t i = 0; i < self->saves.count; i++) {
            offer(context, self->saves.items[i].name);
        }
        offer(context, "file");
    } else if (!list_followers(self, last, last_end, offer, context)) {
        if (is_word(first, first_end, "arrive") || is_word(first, first_end, "choose")) {
            offer(context, "as");
        } else if (is_word(first, first_end, "raise") || is_word(first, first_end, "peek") ||
                   is_word(first, first_end, "why")) {
            offer(context, "from");
            offer(context, "to");
        }
    }
}
