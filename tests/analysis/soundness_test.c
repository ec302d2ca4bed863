// A rule that is called shadowed or impossible must never win in the real runtime, whatever the
// facts, the sender and who is away.
#include "analysis/checks.h"
#include "player/stage.h"
#include "support/support.h"

enum { STORIES = 60, RULES = 10, FIRST_RULE_LINE = 9 };

#define ONE_OF(seed, table) ((table)[support_random(seed, COUNT_OF(table))])

static void add_term(Buffer *out, uint64_t *seed, int depth) {
    static const char *const signs[] = {"==", "!=", "<", "<=", ">", ">="};
    static const char *const moods[] = {"calm", "tense", "angry"};
    static const char *const plain[] = {
        "lit", "not lit", "n in (0, 2)", "sender is Crew", "mood in (calm, angry)", "sender == Bo"};
    const char *sign = ONE_OF(seed, signs);
    switch (support_random(seed, depth > 0 ? 5 : 4)) {
    case 0:
        buffer_printf(out, "n %s %u", sign, (unsigned)support_random(seed, 3));
        break;
    case 1:
        buffer_printf(out, "1 %s n", sign);
        break;
    case 2:
        buffer_printf(out, "mood %s %s", sign, ONE_OF(seed, moods));
        break;
    case 3:
        buffer_add_c(out, ONE_OF(seed, plain));
        break;
    default:
        buffer_add_c(out, "not (");
        add_term(out, seed, depth - 1);
        buffer_add_c(out, support_random(seed, 2) ? " and " : " or ");
        add_term(out, seed, depth - 1);
        buffer_add_char(out, ')');
    }
}

static const char *make_story(uint64_t *seed) {
    static const char *const senders[] = {"", "", " from Bo", " from Crew", " from Cy"};
    static const char *const speakers[] = {"Bo", "Cy", "sender", "Narrator"};
    Buffer out = {.arena = support_arena()};
    buffer_printf(
        &out,
        "cast Bo [kind Crew]\ncast Cy [kind Crew]\ncast Di\nkind Crew\nfact n = 0 [game]\n"
        "fact lit = false [game]\nfact mood: calm | tense | angry [game]\nevent Go%s\n",
        support_random(seed, 2) ? " [ties first]" : "");
    for (int i = 0; i < RULES; i++) {
        buffer_printf(&out, "on Go%s", ONE_OF(seed, senders));
        for (uint32_t term = 0, count = support_random(seed, 4); term < count; term++) {
            buffer_add_c(&out, term > 0 ? " and " : " if ");
            add_term(&out, seed, 1);
        }
        buffer_printf(&out, " [pad %u]", (unsigned)support_random(seed, 3));
        buffer_printf(&out, "\n  %s: rule %d.\n", ONE_OF(seed, speakers), i);
    }
    return out.data;
}

static void find_winners(Stage *stage, bool won[RULES]) {
    static const char *const names[] = {"Bo", "Cy", "Di"};
    static const char *const moods[] = {"calm", "tense", "angry"};
    Arena *arena = support_arena();
    PlayerOptions options = stage_options(stage, ".");
    const char *error = NULL;
    Player *player = player_create(&options, &error);
    player_start(player);
    for (int i = 0; i < 3 * 7 * 3 * 2 * 3; i++) {
        const char *away = names[i / 126];
        player_run(player, str_format(arena, "leave %s", away).data);
        player_run(player, str_format(arena, "set n = %g", i / 3 % 7 * 0.5 - 0.5).data);
        player_run(player, str_format(arena, "set mood = %s", moods[i / 21 % 3]).data);
        player_run(player, i / 63 % 2 ? "set lit = true" : "set lit = false");
        const char *said =
            strstr(player_run(player, str_format(arena, "raise Go from %s", names[i % 3]).data),
                   ": rule ");
        if (said) {
            won[said[strlen(": rule ")] - '0'] = true;
        }
        player_run(player, str_format(arena, "arrive %s", away).data);
    }
    player_destroy(player);
}

static void condemned_rules_never_win(void **state) {
    (void)state;
    uint64_t seed = 1;
    size_t condemned = 0;
    size_t winners = 0;
    for (int i = 0; i < STORIES; i++) {
        const char *script = make_story(&seed);
        Stage *stage = stage_open(support_write(support_folder(), "a.wilco", script), NULL, NULL);
        assert_non_null(stage);
        bool won[RULES] = {0};
        find_winners(stage, won);
        Diagnostics findings = {.arena = support_arena()};
        checks_run(stage_project(stage), &findings);
        for (size_t j = 0; j < findings.count; j++) {
            Span span = findings.items[j]->span;
            uint32_t line = source_line_number(span.source, span.start);
            if (line >= FIRST_RULE_LINE && won[(line - FIRST_RULE_LINE) / 2]) {
                fail_msg("line %u is called %s, but wins:\n%s", line, findings.items[j]->code,
                         script);
            }
            condemned += line >= FIRST_RULE_LINE;
        }
        for (int rule = 0; rule < RULES; rule++) {
            winners += won[rule];
        }
        stage_close(stage);
    }
    assert_true(condemned > STORIES && winners > STORIES);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(condemned_rules_never_win)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
