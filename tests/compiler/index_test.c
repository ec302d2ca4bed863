// On random stories, the rule index and the plain scan always pick the same rule. Then its corners.
#include "stories.h"

#include "runtime/pack.h"

#include <float.h>
#include <math.h>

enum { STORIES = 30, TURNS = 400, NUMBERS = 6 };

static uint64_t seed;

static uint32_t roll(uint32_t sides) {
    return support_random(&seed, sides);
}

#define ONE_OF(...)                                                                                \
    one_of((const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))

static const char *one_of(const char *const *choices, size_t count) {
    return choices[roll((uint32_t)count)];
}

// `spread` is how many different numbers are compared and set.
static void write_comparison(Buffer *out, uint32_t spread) {
    const char *subject = ONE_OF("n0", "n1", "n2", "n3", "n4", "n5", "sender.level", "target.level",
                                 "S1.level", "amount", "n0 + n1", "owner.level");
    const char *sign = ONE_OF("==", "==", "!=", "!=", "<", "<=", ">", ">=");
    double number = ((double)roll(spread) - 2) / 2;
    switch (roll(6)) {
    case 0:
        buffer_printf(out, "%g %s %s", number, sign, subject);
        break;
    case 1:
        buffer_printf(out, "not (%s %s %g)", subject, sign, number);
        break;
    default:
        buffer_printf(out, "%s %s %g", subject, sign, number);
    }
}

static void write_term(Buffer *out, uint32_t spread) {
    if (roll(2)) {
        write_comparison(out, spread);
        return;
    }
    buffer_add_c(out, ONE_OF("flag", "not flag", "sender.alert", "not not target.alert", "calmish",
                             "mood == tense", "mood > calm", "topic == \"rain\"",
                             "topic != \"snow\"", "topic == \"Fire\"", "topic == fire",
                             "topic == \"Smoke\"", "sender.name == \"S1\"", "sender.name != \"S2\"",
                             "topic != \"\"", "owner == S2", "owner != none", "sender != S0",
                             "target == none", "sender is Guard", "chance(0.7)", "n2 in (0, 1)",
                             "(flag or n3 > 0)", "present(S3)"));
}

// In a keyed story most rules want `n5`, `topic` and the sender to be something, so that buckets
// are split.
static void write_rule(Buffer *out, uint32_t number, uint32_t spread, bool keyed) {
    buffer_printf(out, "on %s", ONE_OF("Oldest", "Oldest", "First", "Random"));
    if (roll(10) < (keyed ? 9 : 2)) {
        buffer_printf(out, " from %s", ONE_OF("S0", "S1", "S2", "S3", "S0", "S1", "S2", "Guard"));
    }
    buffer_add_c(out, ONE_OF("", "", "", " to S0", " to Guard"));
    const char *joint = " if ";
    if (keyed && roll(20)) {
        buffer_printf(out, " if n5 == %g", ((double)roll(spread) - 2) / 2);
        joint = " and ";
    }
    if (keyed && roll(4)) {
        buffer_printf(out, "%stopic == \"%s\"", joint, ONE_OF("Fire", "Fire", "rain", ""));
        joint = " and ";
    }
    for (uint32_t terms = roll(7); terms > 0; terms--, joint = " and ") {
        buffer_add_c(out, joint);
        write_term(out, spread);
    }
    const char *options =
        ONE_OF("", "", "", "", ", once", ", cooldown 2s", ", pad 1.5", ", pad -2");
    buffer_printf(out, " [id r%u%s]\n    %s\n", number, options,
                  ONE_OF("set flag = not flag", "set topic = fire", "set topic = fumes",
                         "set n0 = -n0", "set sender.level = 2 for 3s", "reset sender",
                         "sender: Hello.", "S3: Hi.", "call Holding", "set n1 = 0 for 2s"));
}

static const char *random_script(uint32_t rules, uint32_t spread, bool keyed) {
    Buffer out = {.arena = support_arena()};
    buffer_add_c(&out,
                 "kind Guard\ncast S0\ncast S1 [kind Guard]\ncast S2\ncast S3 [kind Guard]\n"
                 "fact any.level = 2\nfact any.alert = true\nfact flag = false\n"
                 "fact mood: calm | tense | angry\nfact topic = \"\"\nfact owner = none\n"
                 "phrase smoke = \"Smoke\"\nphrase fire = \"Fire\"\nphrase fumes = \"Smoke\"\n"
                 "define calmish = mood < angry and n4 != 0\n"
                 "event Oldest(amount: number)\nevent First(amount: number) [ties first]\n"
                 "event Random(other: text, amount: number) [ties random]\n"
                 "conversation Holding\n    hold n2 = 1\n    hold sender.alert = false\n"
                 "    set n2 = 0.5\n    wait 3s\n"
                 "event Restart\non Restart\n    reset world\n");
    for (int i = 0; i < NUMBERS; i++) {
        buffer_printf(&out, "fact n%d = 0\n", i);
    }
    for (uint32_t i = 0; i < rules; i++) {
        write_rule(&out, i, spread, keyed);
    }
    return out.data;
}

static wilco_entity random_entity(const wilco_world *world) {
    return wilco_find_entity(world, ONE_OF("S0", "S1", "S2", "S3", "Added", "nobody"));
}

static wilco_value random_number(uint32_t spread) {
    double number = ((double)roll(spread + 2) - 3) / 2;
    return (wilco_value){.type = WILCO_NUMBER, .number = number == 0 && roll(2) ? -0.0 : number};
}

static void set(wilco_world *world, const char *name, wilco_entity entity, wilco_value value) {
    wilco_set(world, wilco_find(world, entity ? WILCO_ENTITY_FACT : WILCO_FACT, name), entity,
              &value);
}

static void add_member(wilco_world *world) {
    assert_int_equal(wilco_arrive(world, "Added", wilco_find(world, WILCO_KIND, "Guard"), NULL),
                     WILCO_OK);
}

// What happens to a world seldom, but changes or moves everything that its sleepers depend on.
static void upset(wilco_world *world, const wilco_pack *pack) {
    static char save[1 << 17];
    size_t size = 0;
    wilco_event restart = {wilco_find(world, WILCO_EVENT, "Restart")};
    switch (roll(6)) {
    case 0:
        assert_int_equal(wilco_save(world, save, sizeof save, &size), WILCO_OK);
        assert_int_equal(wilco_load(world, save, size), WILCO_OK);
        break;
    case 1:
        assert_int_equal(wilco_reserve(world, &(wilco_capacity){.entities = 128 + roll(99)}),
                         WILCO_OK);
        break;
    case 2:
        assert_int_equal(wilco_reload(world, pack, NULL), WILCO_OK);
        break;
    case 3:
        assert_int_equal(wilco_raise(world, &restart), WILCO_OK);
        break;
    default:
        assert_int_equal(wilco_forget(world, wilco_find_entity(world, "Added")), WILCO_OK);
        add_member(world);
    }
}

// One at a time, so that most rules stay asleep from one turn to the next.
static void change_a_fact(wilco_world *world, uint32_t spread) {
    const char *text = ONE_OF("", "rain", "snow", "Fire", "Smoke", "unheard of");
    const char *number = ONE_OF("n0", "n1", "n2", "n3", "n4", "n5", "n5");
    wilco_entity entity = random_entity(world);
    switch (roll(9)) {
    case 0:
    case 1:
        set(world, "level", entity, random_number(spread));
        break;
    case 2:
        set(world, "alert", entity, (wilco_value){.type = WILCO_BOOL, .number = roll(2)});
        break;
    case 3:
        set(world, "mood", 0, (wilco_value){.type = WILCO_ENUM, .number = roll(3)});
        break;
    case 4:
        set(world, "owner", 0, (wilco_value){.type = WILCO_ENTITY, .entity = entity});
        break;
    case 5:
        set(world, "topic", 0, (wilco_value){.type = WILCO_TEXT, .text = text});
        break;
    default:
        set(world, number, 0, random_number(spread));
    }
}

// Returns the id of the rule that answered. Each sender has a spell of sending most events.
static const char *take_turn(wilco_world *world, const wilco_pack *pack, uint32_t spread,
                             int turn) {
    static const char *const regulars[] = {"Added", "S1", "Added", "S0"};
    if (roll(12) == 0) {
        upset(world, pack);
    }
    for (uint32_t changes = roll(4); changes > 0; changes--) {
        change_a_fact(world, spread);
    }
    wilco_update(world, WILCO_SECOND);
    const char *name = ONE_OF("Oldest", "First", "Random");
    wilco_value arguments[] = {{0}, random_number(spread)};
    bool has_two = name[0] == 'R';
    wilco_event event = {wilco_find(world, WILCO_EVENT, name), 1U + has_two,
                         .arguments = arguments + !has_two};
    event.sender =
        roll(5) ? wilco_find_entity(world, regulars[turn / 50 % 4]) : random_entity(world);
    event.target = random_entity(world);
    wilco_watch(world, event.name, 1);
    assert_int_equal(wilco_raise(world, &event), WILCO_OK);
    const char *winner = NULL;
    for (const wilco_output *output; (output = wilco_poll(world)) != NULL;) {
        if (output->kind == WILCO_EVENT_HEARD) {
            winner = str_to_c(support_arena(), str_from(output->id));
        }
    }
    assert_non_null(winner);
    return winner;
}

static wilco_world *world_of(const wilco_pack *pack) {
    wilco_world *world = stories_create_world(pack, (wilco_options){.seed = 7});
    add_member(world);
    return world;
}

static void the_index_picks_what_the_scan_picks(void **state) {
    (void)state;
    static const uint32_t sizes[] = {3, 20, 100, 400, 1500};
    size_t answered = 0;
    size_t split = 0;
    size_t winged = 0;
    for (uint32_t story = 0; story < STORIES; story++) {
        seed = story;
        uint32_t spread = story % 3 ? 9 : 90;
        Str bytes = stories_compile(
            stories_bind(random_script(sizes[story % COUNT_OF(sizes)], spread, story % 2)));
        const wilco_pack *indexed = stories_open_pack(bytes);
        assert_non_null(indexed->index.memory);
        split += indexed->index.buckets[1].bits != 0;
        winged += indexed->index.buckets[1].wings != 0;
        wilco_pack *plain = arena_copy(support_arena(), indexed, sizeof *indexed);
        plain->index.memory = NULL;

        wilco_world *worlds[] = {world_of(indexed), world_of(plain)};
        for (int turn = 0; turn < TURNS; turn++) {
            uint64_t start = seed;
            const char *found = take_turn(worlds[0], indexed, spread, turn);
            seed = start;
            assert_string_equal(found, take_turn(worlds[1], plain, spread, turn));
            answered += found[0] != '\0';
        }
        support_clean_up(NULL);
    }
    assert_in_range(answered, STORIES * TURNS / 3, STORIES * TURNS - 100);
    assert_in_range(winged, STORIES / 10, STORIES / 2);
    assert_in_range(split, STORIES / 4, STORIES * 3 / 4);
}

// With no language, a caption is its id.
static const char *answer(wilco_world *world, const char *sender) {
    const char *caption = NULL;
    wilco_event event = {wilco_find(world, WILCO_EVENT, "Go"),
                         .sender = wilco_find_entity(world, sender)};
    assert_int_equal(wilco_peek(world, &event, &caption), WILCO_OK);
    return caption ? caption : "nothing";
}

// Rules that want `sender.level` to be above each number from `least` up to `most`, or a name.
static wilco_world *world_of_levels(int least, int most) {
    Buffer out = {.arena = support_arena()};
    buffer_add_c(&out, "kind Guard\nfact any.level = 2\nevent Go [ties first]\n"
                       "on Go if sender.name == \"Next\"\n    caption Next. #id:next\n    end\n");
    for (int level = most; level >= least; level--) {
        buffer_printf(&out, "on Go if sender.level > %d\n    caption More. #id:%d\n    end\n",
                      level, level);
    }
    return world_of(stories_open_pack(stories_compile(stories_bind(out.data))));
}

static void set_level(wilco_world *world, double level) {
    set(world, "level", wilco_find_entity(world, "Added"),
        (wilco_value){.type = WILCO_NUMBER, .number = level});
}

static void a_new_member_wakes_the_rules_that_failed_on_the_last(void **state) {
    (void)state;
    wilco_world *world = world_of_levels(10, 20);
    for (int i = 0; i < 3; i++) {
        assert_string_equal(answer(world, "Added"), "nothing");
    }
    assert_int_equal(wilco_forget(world, wilco_find_entity(world, "Added")), WILCO_OK);
    assert_int_equal(wilco_arrive(world, "Next", wilco_find(world, WILCO_KIND, "Guard"), NULL),
                     WILCO_OK);
    assert_string_equal(answer(world, "Next"), "next");
}

static void tests_past_the_most_that_can_be_shared_still_count(void **state) {
    (void)state;
    enum { MOST = UINT16_MAX + 100 };
    wilco_world *world = world_of_levels(10, MOST);
    const int levels[] = {MOST, MOST - 50, 500, 20, MOST - 1};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        set_level(world, levels[i] + 0.5);
        assert_string_equal(answer(world, "Added"),
                            str_format(support_arena(), "%d", levels[i]).data);
    }
    set_level(world, 3);
    assert_string_equal(answer(world, "Added"), "nothing");
}

static const char *const signs[] = {"==", "!=", "<", "<=", ">", ">="};
static const double corners[] = {0,  0.1,         -0.1, 1,     -1,      1 + DBL_EPSILON, 2,
                                 -2, 4294967296., 1e15, -1e15, 0x1p-60, -0x1p-60};

// An event for each sign, with a rule for each corner. A rule's caption gives its place in both.
static wilco_world *world_of_corners(void) {
    Buffer out = {.arena = support_arena()};
    buffer_add_c(&out, "kind Guard\nfact x = 0\n");
    for (size_t sign = 0; sign < COUNT_OF(signs); sign++) {
        buffer_printf(&out, "event Go%zu(least: number) [ties first]\n", sign);
        for (size_t at = 0; at < COUNT_OF(corners); at++) {
            buffer_printf(&out,
                          "on Go%zu if x %s %.60f and least <= %zu\n"
                          "    caption Yes. #id:r%zu_%zu\n    end\n",
                          sign, signs[sign], corners[at], at, sign, at);
        }
    }
    return world_of(stories_open_pack(stories_compile(stories_bind(out.data))));
}

// Asks for the first rule that holds from each place on, so that every one is heard from.
static void expect_comparisons(wilco_world *world, double x) {
    set(world, "x", 0, (wilco_value){.type = WILCO_NUMBER, .number = x});
    for (size_t sign = 0; sign < COUNT_OF(signs); sign++) {
        const char *expected = "nothing";
        for (size_t at = COUNT_OF(corners); at-- > 0;) {
            double y = corners[at];
            const bool holds[] = {x == y, x != y, (x < y), x <= y, (x > y), x >= y};
            if (holds[sign]) {
                expected = str_format(support_arena(), "r%zu_%zu", sign, at).data;
            }
            wilco_value least = {.type = WILCO_NUMBER, .number = (double)at};
            const char *name = str_format(support_arena(), "Go%zu", sign).data;
            wilco_event event = {wilco_find(world, WILCO_EVENT, name), 1, .arguments = &least};
            const char *caption = NULL;
            assert_int_equal(wilco_peek(world, &event, &caption), WILCO_OK);
            assert_string_equal(caption ? caption : "nothing", expected);
        }
    }
}

static void a_comparison_is_exact_on_each_side_of_any_constant(void **state) {
    (void)state;
    wilco_world *world = world_of_corners();
    for (size_t at = 0; at < COUNT_OF(corners); at++) {
        double corner = corners[at];
        const double values[] = {nextafter(corner, -DBL_MAX),
                                 corner,
                                 nextafter(corner, DBL_MAX),
                                 DBL_MAX,
                                 -corner,
                                 -DBL_MAX};
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            expect_comparisons(world, values[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_index_picks_what_the_scan_picks),
        TEST(a_new_member_wakes_the_rules_that_failed_on_the_last),
        TEST(a_comparison_is_exact_on_each_side_of_any_constant),
        TEST(tests_past_the_most_that_can_be_shared_still_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
