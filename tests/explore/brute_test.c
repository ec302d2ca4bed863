// The explorer beside a plain search that knows nothing of it: one that uses only wilco.h, leaves
// nothing out, and keeps whole saves.
#include "../compiler/stories.h"
#include "analysis/explore/explore.h"
#include "base/buffer.h"
#include "base/json.h"
#include "base/map.h"

enum { PROMISES = 8, RICH_DEPTH = 5, MOST_LINES = 512 };

// ---- Stories ----

// All the state of a plain story can be seen from outside. A rich one also remembers and waits.
typedef struct Writer {
    Buffer out;
    uint64_t seed;
    bool rich;
    unsigned ids;
    const char *tests[PROMISES]; // Even ones are `always`, and odd ones `possible`.
} Writer;

#define ONE_OF(writer, ...)                                                                        \
    ((const char *[]){__VA_ARGS__})[support_random(                                                \
        &(writer)->seed, sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *))]

static const char *some_test(Writer *writer) {
    if (writer->rich && support_random(&writer->seed, 4) == 0) {
        return ONE_OF(writer, "count > 1", "count == 1", "visits(Talk) > 1", "silence >= 1s");
    }
    return ONE_OF(writer, "a", "not a", "b", "not b", "n == 0", "n >= 2", "n != 1", "hour > 1");
}

static const char *some_effect(Writer *writer) {
    if (writer->rich && support_random(&writer->seed, 3) == 0) {
        return ONE_OF(writer, "set count += 1", "set a = true for 2s", "set n = count", "raise F");
    }
    return ONE_OF(writer, "set a = true", "set a = not a", "set b = true", "set b = a",
                  "set n = (n + 1) % 3", "set n = 2", "set a = false");
}

static void write_block(Writer *writer, int depth) {
    Buffer *out = &writer->out;
    int indent = depth * 4;
    for (uint32_t left = 1 + support_random(&writer->seed, 3); left > 0; left--) {
        uint32_t form = support_random(&writer->seed, depth > 1 ? 4 : writer->rich ? 8 : 6);
        if (form < 2) {
            buffer_printf(out, "%*s%s\n", indent, "", some_effect(writer));
        } else if (form < 4) {
            buffer_printf(out, "%*sAbel: Line. #id:line%u\n", indent, "", writer->ids++);
        } else if (form == 5) {
            for (int choice = 0; choice < 2; choice++) {
                buffer_printf(out, "%*s* Choice #id:choice%u\n", indent, "", writer->ids++);
                write_block(writer, depth + 1);
            }
            buffer_printf(out, "%*s%s\n", indent, "", some_effect(writer));
        } else {
            buffer_printf(out, "%*s%s%s\n", indent, "",
                          form == 4 ? "if " : ONE_OF(writer, "once", "pick [cycle]", "pick [last]"),
                          form == 4 ? some_test(writer) : "");
            write_block(writer, depth + 1);
        }
    }
}

static const char *write_story(Writer *writer) {
    Buffer *out = &writer->out;
    buffer_add_c(out, "cast Nora [player]\ncast Abel\nevent E\nevent F\nfact hour = 0 [game]\n"
                      "fact a = false\nfact b = false\nfact n = 0\nfact count = 0\n");
    for (int i = 0; i < PROMISES; i++) {
        const char *first = some_test(writer);
        writer->tests[i] =
            str_format(support_arena(), "%s %s %s", first, i % 2 ? "and" : "or", some_test(writer))
                .data;
        buffer_printf(out, "promise %s %s\n", i % 2 ? "possible" : "always", writer->tests[i]);
    }
    for (int rule = 0; rule < 4; rule++) {
        buffer_printf(out, "on %s if %s ", rule % 2 ? "E" : "F", some_test(writer));
        if (writer->rich) {
            buffer_add_c(
                out, ONE_OF(writer, "", "", "[once]", "[cooldown 2s]", "[priority 1]", "[queue]"));
        } else {
            buffer_printf(out, "[pad %d, priority %u]", rule, support_random(&writer->seed, 2));
        }
        buffer_printf(out, "\n    Abel: Line. #id:line%u\n", writer->ids++);
        write_block(writer, 1);
        buffer_add_c(out, writer->rich && rule < 2 ? "    goto Talk\n" : "");
    }
    if (writer->rich) {
        buffer_printf(out, "conversation Talk [%s]\n    hold b = true\n    Abel: Hm. #id:hm\n",
                      ONE_OF(writer, "resume", "resume 2s", "critical"));
        write_block(writer, 1);
    }
    return out->data;
}

// ---- The plain search ----

typedef struct Spot {
    Str save;
    int depth;
    bool holds[PROMISES];
    LIST(size_t) next;
} Spot;

typedef struct Brute {
    const Writer *story;
    wilco_world *world;
    LIST(Spot) spots;
    Map known;
    bool heard[MOST_LINES];  // By line of the script.
    wilco_output line, menu; // Those that are open.
} Brute;

static void listen(Brute *brute) {
    for (const wilco_output *output; (output = wilco_poll(brute->world)) != NULL;) {
        if (output->kind == WILCO_LINE_STARTED) {
            brute->line = *output;
        } else if (output->kind == WILCO_MENU_OPENED) {
            brute->menu = *output;
        } else if (output->kind == WILCO_LINE_ENDED) {
            brute->line = (wilco_output){0};
        } else if (output->kind == WILCO_MENU_CLOSED) {
            brute->menu = (wilco_output){0};
        }
    }
}

static double evaluate(const Brute *brute, const char *expression) {
    wilco_value value;
    assert_int_equal(wilco_evaluate(brute->world, expression, &value), WILCO_OK);
    return value.number;
}

static size_t find_spot(Brute *brute, int depth) {
    char bytes[4096];
    size_t size;
    listen(brute);
    assert_int_equal(wilco_save(brute->world, bytes, sizeof bytes, &size), WILCO_OK);
    Spot spot = {str_copy(support_arena(), (Str){bytes, size}), depth};
    Str key = brute->story->rich
                  ? spot.save
                  : str_format(support_arena(), "%g %g %g %g %g %u %u", evaluate(brute, "a"),
                               evaluate(brute, "b"), evaluate(brute, "n"), evaluate(brute, "hour"),
                               evaluate(brute, "present(Abel)"), brute->line.file_line,
                               brute->menu.file_line);
    bool is_new;
    MapEntry *entry = map_insert(&brute->known, key, &is_new);
    if (is_new) {
        for (int i = 0; i < PROMISES; i++) {
            spot.holds[i] = evaluate(brute, brute->story->tests[i]) != 0;
        }
        entry->number = brute->spots.count;
        LIST_PUSH(support_arena(), &brute->spots, spot);
    }
    return entry->number;
}

enum { INPUTS = 10 };

// An input that makes no sense is refused by the runtime, and changes nothing.
static wilco_result give(Brute *brute, int input) {
    wilco_world *world = brute->world;
    wilco_entity abel = wilco_find_entity(world, "Abel");
    const wilco_info *info = wilco_describe_entity(world, abel);
    wilco_event event = {wilco_find(world, WILCO_EVENT, input ? "E" : "F")};
    wilco_value hour = {WILCO_NUMBER, 0, input == 7 ? 0 : 5};
    switch (input) {
    case 0:
    case 1:
        return wilco_raise(world, &event);
    case 2:
        brute->heard[brute->line.file_line] = true;
        return wilco_finish(world, brute->line.line);
    case 3:
    case 4:
        return wilco_choose(world, brute->menu.menu, (uint32_t)input - 3, 0);
    case 5:
        return wilco_interrupt(world, info->talk);
    case 6:
        return info->flags & WILCO_IS_PRESENT ? wilco_leave(world, abel)
                                              : wilco_arrive(world, "Abel", 0, NULL);
    case 7:
    case 8:
        return wilco_set(world, wilco_find(world, WILCO_FACT, "hour"), 0, &hour);
    default:
        return wilco_update(world, WILCO_SECOND);
    }
}

static void search_plainly(Brute *brute, const wilco_pack *pack) {
    wilco_options options = {.pace = WILCO_PACE_UNTIMED, .capacity = {1, 8, 8, 4, 64}};
    brute->world = stories_create_world(pack, options);
    brute->known.arena = support_arena();
    find_spot(brute, 0);
    for (size_t at = 0; at < brute->spots.count; at++) {
        Spot spot = brute->spots.items[at];
        bool is_there = false;
        for (int input = 0; input < INPUTS && (!brute->story->rich || spot.depth < RICH_DEPTH);
             input++) {
            if (!is_there) {
                assert_int_equal(wilco_load(brute->world, spot.save.data, spot.save.length), 0);
                listen(brute);
            }
            is_there = give(brute, input) != WILCO_OK;
            if (!is_there) {
                size_t next = find_spot(brute, spot.depth + 1);
                LIST_PUSH(support_arena(), &brute->spots.items[at].next, next);
            }
        }
    }
}

// How many inputs it takes to break a promise, or -1.
static int inputs_to_break(Brute *brute, int promise) {
    Spot *spots = brute->spots.items;
    for (bool changed = promise % 2; changed;) {
        changed = false;
        for (size_t at = 0; at < brute->spots.count; at++) {
            for (size_t i = 0; i < spots[at].next.count && !spots[at].holds[promise]; i++) {
                spots[at].holds[promise] = spots[spots[at].next.items[i]].holds[promise];
                changed |= spots[at].holds[promise];
            }
        }
    }
    for (size_t at = 0; at < brute->spots.count; at++) {
        if (!spots[at].holds[promise]) {
            return spots[at].depth;
        }
    }
    return -1;
}

// ---- Comparing ----

static int inputs_in(Str transcript) {
    int count = -1; // For `step on`.
    for (Str line; str_next_line(&transcript, &line);) {
        count += str_starts_with(line, STR("> "));
    }
    return count;
}

typedef struct Tally {
    int holding, broken, unheard;
} Tally;

static void compare_promises(Brute *brute, const Exploration *found, Tally *tally) {
    for (int i = 0; i < PROMISES; i += brute->story->rich ? 2 : 1) {
        const ExplorePromise *promise = &found->promises.items[i];
        int plain = inputs_to_break(brute, i);
        int own = inputs_in(promise->transcript);
        // A search that stops at some depth can only miss things. And one `wait` may be many ticks.
        bool agrees = brute->story->rich ? plain < 0 || (own >= 0 && own <= plain) : own == plain;
        if (!agrees) {
            fail_msg("promise %d takes %d inputs to break, not %d, in:\n%s", i, plain, own,
                     brute->story->out.data);
        }
        tally->holding += promise->result == EXPLORE_HOLDS;
        tally->broken += plain > 0;
    }
}

static void compare_lines(const Brute *brute, const Exploration *found, Tally *tally) {
    bool unheard[COUNT_OF(brute->heard)] = {0};
    for (size_t i = 0; i < found->findings.count; i++) {
        const ExploreFinding *finding = &found->findings.items[i];
        unheard[finding->place.line] |= finding->kind == FOUND_NEVER_HEARD;
    }
    Str rest = buffer_str(&brute->story->out);
    Str text;
    for (uint32_t line = 1; str_next_line(&rest, &text); line++) {
        bool is_missed = str_contains(text, STR("Abel:")) && !brute->heard[line];
        if (unheard[line] ? !is_missed : is_missed && !brute->story->rich) {
            fail_msg("they differ on line %u of:\n%s", line, brute->story->out.data);
        }
        tally->unheard += unheard[line];
    }
}

static void compare_stories(bool rich, int count) {
    Tally tally = {0};
    for (int seed = 1; seed <= count; seed++) {
        Writer writer = {{.arena = support_arena()}, (uint64_t)seed, rich};
        const wilco_pack *pack =
            stories_open_pack(stories_compile(stories_bind(write_story(&writer))));
        ExploreOptions options = {.story.pack = pack, .memory = 4 << 20, .random_inputs = 1};
        options.settings = json_keep(support_arena(), json_pack("{si}", "tick", 1));
        options.seconds = 1000;
        Exploration found = explore(support_arena(), &options);
        Brute brute = {&writer};
        search_plainly(&brute, pack);
        assert_true(rich || found.gaps.count == 0);
        compare_promises(&brute, &found, &tally);
        compare_lines(&brute, &found, &tally);
        support_clean_up(NULL);
    }
    print_message("%d held, %d were broken, and %d lines were never heard\n", tally.holding,
                  tally.broken, tally.unheard);
    assert_true(tally.holding > 0 && tally.broken > 0 && tally.unheard > 0);
}

static void plain_stories_get_the_same_answers_by_equally_short_paths(void **state) {
    (void)state;
    compare_stories(false, 40);
}

static void rich_stories_lose_nothing_to_the_reductions(void **state) {
    (void)state;
    compare_stories(true, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(plain_stories_get_the_same_answers_by_equally_short_paths),
        TEST(rich_stories_lose_nothing_to_the_reductions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
