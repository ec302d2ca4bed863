// Plays random sets of response rules against a plain matcher that works as the engine's does, on
// untyped texts, and checks that the same rules win.
#include "support/support.h"

#include "player/player.h"
#include "project/project.h"

#include <stdlib.h>
#include <string.h>

enum { SETS = 50, QUERIES = 10, RAISES = 80, CRITERIA = 14, RULES = 8, LIST_SIZE = 4 };

static const char *const keys[] = {"concept", "p", "q", "r", "worlds"};
static const char *const concepts[] = {"a", "b"};
// The numbers come first. The empty value is a missing key.
static const char *const values[] = {"0", "1", "2", "-1", "0.5", "x", "y", ""};
static const char *const signs[] = {"", "", "", "!=", "!=", "<", "<=", ">", ">="};
static const double weights[] = {1, 1, 1, 1, 0, 2, 0.5, -1};
enum { KEYS = COUNT_OF(keys), NUMBERS = 5 };

typedef struct Criterion {
    size_t key;
    const char *sign;
    const char *value;
    double weight;
    bool is_required;
    size_t member_count; // Above 0 for a group.
    const struct Criterion *members[LIST_SIZE];
} Criterion;

typedef struct PlainRule {
    size_t count;
    const Criterion *criteria[LIST_SIZE];
    double forced_weight;
} PlainRule;

typedef struct PlainSet {
    Criterion criteria[CRITERIA];
    PlainRule rules[RULES];
} PlainSet;

typedef const char *Query[KEYS];

static bool passes(const Criterion *criterion, const Query query) {
    const char *have = query[criterion->key];
    double number = strtod(have, NULL);
    double wanted = strtod(criterion->value, NULL);
    bool is_inclusive = strlen(criterion->sign) == 2;
    bool is_numeric = wanted != 0 || strcmp(criterion->value, "0") == 0;
    bool is_equal = is_numeric ? number == wanted : strcmp(have, criterion->value) == 0;
    switch (criterion->sign[0]) {
    case '<':
        return number < wanted || (is_inclusive && number == wanted);
    case '>':
        return number > wanted || (is_inclusive && number == wanted);
    case '!':
        return !is_equal;
    default:
        return is_equal && have[0] != '\0';
    }
}

static double score_criterion(const Criterion *criterion, const Query query, bool *excludes) {
    double sum = criterion->member_count == 0 && passes(criterion, query);
    for (size_t i = 0; i < criterion->member_count; i++) {
        bool ignored = false;
        sum += score_criterion(criterion->members[i], query, &ignored);
    }
    *excludes |= criterion->is_required && sum == 0;
    return sum * criterion->weight;
}

// A bit for each rule that ties for the best score.
static unsigned best_rules(const PlainSet *set, const Query query) {
    unsigned best = 0;
    double best_score = 0.001;
    for (size_t i = 0; i < RULES; i++) {
        const PlainRule *rule = &set->rules[i];
        bool is_excluded = false;
        double score = 0;
        for (size_t j = 0; j < rule->count; j++) {
            score += score_criterion(rule->criteria[j], query, &is_excluded);
        }
        score = score > 0 && rule->forced_weight > 0 ? rule->forced_weight : score;
        if (!is_excluded && score >= best_score) {
            best = (score > best_score ? 0 : best) | 1U << i;
            best_score = score;
        }
    }
    return best;
}

static void make_criterion(uint64_t *seed, PlainSet *set, uint32_t index, Buffer *out) {
    Criterion *criterion = &set->criteria[index];
    *criterion = (Criterion){.weight = weights[support_random(seed, COUNT_OF(weights))],
                             .is_required = support_random(seed, 3) > 0};
    buffer_printf(out, "criterion C%u ", index);
    if (index >= CRITERIA - 3) {
        criterion->member_count = 1 + support_random(seed, 3);
        buffer_add_c(out, "{");
        for (size_t i = 0; i < criterion->member_count; i++) {
            uint32_t member = support_random(seed, index);
            criterion->members[i] = &set->criteria[member];
            buffer_printf(out, " c%u", member);
        }
        buffer_add_c(out, " }");
    } else {
        // The first criteria name each concept. The key `p` is only ever a number.
        criterion->key = index <= COUNT_OF(concepts) ? 0 : 1 + support_random(seed, KEYS - 1);
        criterion->sign = signs[support_random(seed, criterion->key == 0 ? 4 : COUNT_OF(signs))];
        bool is_number = criterion->key == 1 || strpbrk(criterion->sign, "<>");
        criterion->value =
            criterion->key == 0
                ? concepts[index % COUNT_OF(concepts)]
                : values[support_random(seed, is_number ? NUMBERS : COUNT_OF(values) - 1)];
        buffer_printf(out, "%s \"%s%s\"", keys[criterion->key], criterion->sign, criterion->value);
    }
    buffer_printf(out, " weight %g %s\n", criterion->weight,
                  criterion->is_required ? "required" : "");
}

static void make_rule(uint64_t *seed, PlainSet *set, uint32_t index, Buffer *out) {
    PlainRule *rule = &set->rules[index];
    *rule = (PlainRule){.count = 1 + support_random(seed, LIST_SIZE)};
    buffer_printf(out, "response R%u print won%u\nrule R%u { response R%u\ncriteria", index, index,
                  index, index);
    for (size_t i = 0; i < rule->count; i++) {
        uint32_t criterion = support_random(seed, CRITERIA);
        rule->criteria[i] = &set->criteria[criterion];
        buffer_printf(out, " C%u", criterion);
    }
    if (support_random(seed, 8) == 0) {
        rule->forced_weight = 2;
        buffer_add_c(out, "\nforceweight 2");
    }
    buffer_add_c(out, "\n}\n");
}

typedef struct Game {
    Project *project;
    wilco_pack *pack;
    wilco_language *language;
    Player *player;
} Game;

static const char *give_languages(void *context, const wilco_pack *pack, const char *code,
                                  wilco_languages *languages) {
    (void)pack;
    (void)code;
    *languages = (wilco_languages){.text = ((Game *)context)->language};
    return NULL;
}

static void open_game(Game *game, Str text) {
    Arena *arena = support_arena();
    *game = (Game){.project =
                       project_load(support_write(support_folder(), "set.txt", text.data), NULL)};
    Diagnostics *diagnostics = &game->project->diagnostics;
    assert_int_equal(diagnostics->error_count, 0);
    Str pack = project_pack(arena, game->project, diagnostics);
    Str words = project_text_pack(arena, game->project, STR(""), diagnostics);
    assert_int_equal(wilco_pack_open(pack.data, pack.length, NULL, &game->pack), WILCO_OK);
    assert_int_equal(wilco_language_open(words.data, words.length, NULL, &game->language),
                     WILCO_OK);
    const char *error = NULL;
    PlayerOptions options = {.pack = game->pack,
                             .host = {.context = game, .languages = give_languages}};
    game->player = player_create(&options, &error);
    assert_non_null(game->player);
    player_start(game->player);
}

static void close_game(Game *game) {
    player_destroy(game->player);
    wilco_language_close(game->language);
    wilco_pack_close(game->pack);
    project_destroy(game->project);
}

// As the manual says: a text fact takes the text, and a number fact the number that it reads as.
static void set_fact(Game *game, const char *key, const char *suffix, const char *value) {
    Arena *arena = support_arena();
    bool is_global = strncmp(key, "world", 5) == 0;
    Str name = str_format(arena, "%s%s", key, suffix);
    const Symbol *fact =
        story_find(game->project->story, is_global ? SYMBOL_FACT : SYMBOL_ENTITY_FACT, name);
    if (fact && value[0] != '\0') {
        Str written = fact->type == TYPE_TEXT ? str_format(arena, "\"%s\"", value)
                                              : str_format(arena, "%g", strtod(value, NULL));
        Str command =
            str_format(arena, "set %s%s = %s", is_global ? "" : "X.", name.data, written.data);
        assert_string_equal(player_run(game->player, command.data), "");
    }
}

static unsigned winners(Game *game, const Query query, int raises) {
    player_run(game->player, "restart");
    assert_string_equal(player_run(game->player, "arrive X as talker"), "");
    for (size_t key = 1; key < KEYS; key++) {
        set_fact(game, keys[key], "", query[key]);
        set_fact(game, keys[key], "_text", query[key]);
        set_fact(game, keys[key], "_number", query[key]);
    }
    const char *command = str_format(support_arena(), "raise %s from X", query[0]).data;
    unsigned seen = 0;
    for (int i = 0; i < raises; i++) {
        const char *said = player_run(game->player, command);
        assert_int_equal(player_problem_count(game->player), 0);
        const char *won = strstr(said, "won");
        seen |= won ? 1U << (won[3] - '0') : 0;
    }
    return seen;
}

static void the_same_rules_win(void **state) {
    (void)state;
    size_t answered = 0;
    for (uint64_t number = 1; number <= SETS; number++) {
        uint64_t seed = number;
        PlainSet set;
        Buffer text = {.arena = support_arena()};
        for (uint32_t i = 0; i < CRITERIA; i++) {
            make_criterion(&seed, &set, i, &text);
        }
        for (uint32_t i = 0; i < RULES; i++) {
            make_rule(&seed, &set, i, &text);
        }
        Game game;
        open_game(&game, buffer_str(&text));
        for (int i = 0; i < QUERIES; i++) {
            Query query = {concepts[support_random(&seed, COUNT_OF(concepts))]};
            for (size_t key = 1; key < KEYS; key++) {
                query[key] = values[support_random(&seed, COUNT_OF(values))];
            }
            unsigned expected = best_rules(&set, query);
            // Enough raises to see each of the rules that tie.
            unsigned seen = winners(&game, query, expected & (expected - 1) ? RAISES : 2);
            if (seen != expected) {
                fail_msg("%s\nconcept=%s p=%s q=%s r=%s worlds=%s: rules %#x won, not %#x",
                         text.data, query[0], query[1], query[2], query[3], query[4], seen,
                         expected);
            }
            answered += expected != 0;
        }
        close_game(&game);
    }
    assert_true(answered > SETS * QUERIES / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(the_same_rules_win)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
