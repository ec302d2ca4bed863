// Plays random charts, and compares each line with a walk along the chart's own arrows.
#include "support/support.h"

#include "player/stage.h"
#include "project/project.h"

enum { MOST_BOXES = 14, MOST_ARROWS = 3, CHARTS = 120, CHOICES = 12 };

// A box says its number. A diamond goes by whether its number and the turn add up to an even one.
typedef struct RandomBox {
    bool is_diamond;
    bool is_menu;
    uint32_t arrow_count;
    uint32_t arrows[MOST_ARROWS];
} RandomBox;

typedef struct RandomChart {
    RandomBox boxes[MOST_BOXES];
    uint32_t count;
} RandomChart;

// Only a menu leads backward, so play always comes to rest.
static RandomChart random_chart(uint64_t *seed) {
    RandomChart chart = {.count = 2 + support_random(seed, MOST_BOXES - 1)};
    for (uint32_t i = 0; i < chart.count; i++) {
        RandomBox *box = &chart.boxes[i];
        uint32_t later = chart.count - i - 1;
        uint32_t kind = i == 0 ? 0 : support_random(seed, 8);
        box->is_menu = kind >= 4 && kind <= 6;
        box->is_diamond = kind == 3 && later > 0;
        box->arrow_count = box->is_menu ? 1 + support_random(seed, MOST_ARROWS)
                                        : (uint32_t)(later > 0 && kind != 7) + box->is_diamond;
        for (uint32_t j = 0; j < box->arrow_count; j++) {
            bool anywhere = box->is_menu && (later == 0 || support_random(seed, 3) == 0);
            box->arrows[j] = anywhere ? 1 + support_random(seed, chart.count - 1)
                                      : i + 1 + support_random(seed, later < 3 ? later : 3);
        }
    }
    return chart;
}

static void open_node(Buffer *out, const char *id, Str label, uint32_t y, const char *shape) {
    buffer_printf(out,
                  "<node id='%s'><data key='n'><ShapeNode><Geometry y='%u'/><Shape type='%s'/>"
                  "<NodeLabel>%s</NodeLabel></ShapeNode></data>",
                  id, y, shape, label.data);
}

static void draw_box(Buffer *out, const RandomBox *box, uint32_t number) {
    Arena *arena = out->arena;
    Str label = box->is_diamond ? str_format(arena, "(turn + %u) %% 2 == 0", number)
                                : str_format(arena, "Ana: %u", number);
    open_node(out, str_format(arena, "%u", number).data, label, number,
              box->is_diamond ? "diamond" : "");
    buffer_add_c(out, "</node>");
    for (uint32_t j = 0; j < box->arrow_count; j++) {
        const char *answer = j == 0 ? "yes" : "no";
        const char *text = box->is_menu      ? str_format(arena, "way %u", j).data
                           : box->is_diamond ? answer
                                             : "";
        buffer_printf(out,
                      "<edge source='%u' target='%u'><data "
                      "key='e'><Edge><EdgeLabel>%s</EdgeLabel></Edge></data></edge>\n",
                      number, box->arrows[j], text);
    }
}

static Str draw(const RandomChart *chart, bool as_behaviour) {
    Buffer out = {.arena = support_arena()};
    buffer_add_c(&out, "<graphml><key id='n' yfiles.type='nodegraphics'/><key id='e' "
                       "yfiles.type='edgegraphics'/><graph>");
    open_node(&out, "outer", as_behaviour ? STR("goal G for Ana") : STR("Outer"), 0, "");
    buffer_add_c(&out, "<graph>");
    open_node(&out, "inner", as_behaviour ? STR("story S on Talk") : STR("Talk"), 0, "");
    buffer_add_c(&out, "<graph>");
    for (uint32_t i = 0; i < chart->count; i++) {
        draw_box(&out, &chart->boxes[i], i);
    }
    buffer_add_c(&out, "</graph></node></graph></node></graph></graphml>");
    return buffer_str(&out);
}

// Checks the lines from box `at` on, and returns the menu at which they stop, or NULL.
static const RandomBox *check_lines(const RandomChart *chart, uint32_t at, uint32_t turn,
                                    Str *heard) {
    for (;;) {
        const RandomBox *box = &chart->boxes[at];
        if (!box->is_diamond &&
            !str_take_prefix(heard, str_format(support_arena(), "Ana: %u\n", at))) {
            fail_msg("box %u should be next, not: " STR_FMT, at, STR_ARG(*heard));
        }
        if (box->is_menu || box->arrow_count == 0) {
            return box->is_menu ? box : NULL;
        }
        at = box->arrows[box->is_diamond ? (turn + at) % 2 : 0];
    }
}

static void walk(const RandomChart *chart, Player *player, uint64_t *seed) {
    Arena *arena = support_arena();
    player_start(player);
    Str heard = str_from(player_run(player, "raise Talk"));
    const RandomBox *menu = check_lines(chart, 0, 0, &heard);
    for (uint32_t turn = 1; menu && turn <= CHOICES; turn++) {
        uint32_t way = support_random(seed, menu->arrow_count);
        size_t at = str_find(heard, str_format(arena, ". way %u\n", way));
        assert_true(at != STR_NOT_FOUND);
        Str choose = str_format(arena, "choose %c", heard.data[at - 1]);
        player_run(player, str_format(arena, "set turn = %u", turn).data);
        heard = str_from(player_run(player, choose.data));
        menu = check_lines(chart, menu->arrows[way], turn, &heard);
    }
    assert_true(menu || heard.length == 0);
}

static void play_random_charts(bool as_behaviour) {
    const char *folder = support_folder();
    support_write(folder, "turn.wilco", "fact turn = 0\n");
    for (uint64_t i = 1; i <= CHARTS; i++) {
        uint64_t seed = i;
        RandomChart chart = random_chart(&seed);
        support_write_bytes(folder, "chart.graphml", draw(&chart, as_behaviour));
        Stage *stage = stage_open(folder, NULL, NULL);
        assert_non_null(stage);
        PlayerOptions options = stage_options(stage, folder);
        const char *error = NULL;
        Player *player = player_create(&options, &error);
        assert_non_null(player);
        walk(&chart, player, &seed);
        player_destroy(player);
        stage_close(stage);
    }
}

static void dialogue_follows_its_arrows(void **state) {
    (void)state;
    play_random_charts(false);
}

static void behaviour_follows_its_arrows(void **state) {
    (void)state;
    play_random_charts(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(dialogue_follows_its_arrows),
                                       TEST(behaviour_follows_its_arrows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
