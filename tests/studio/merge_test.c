// The three-way merge behind the text pane, and the patches behind undo.
#include "support/support.h"

#include "studio/graph/merge.h"
#include "studio/graph/patch.h"

enum { SEEDS = 400, LINES = 30 };

// In the examples, `|` ends a line.
static const Source *source_of(const char *text) {
    Arena *arena = support_arena();
    return source_from_text(arena, "", str_replace(arena, str_from(text), STR("|"), STR("\n")));
}

static StrList lines_of(const char *text) {
    return merge_lines_of(support_arena(), source_of(text));
}

static Str shown(StrList lines, Stretch stretch) {
    StrList part = merge_slice(lines, stretch);
    return str_join(support_arena(), part.items, part.count, STR("|"));
}

// The merged text, with each conflict as <mine/theirs>.
static const char *merged(const char *base, const char *mine, const char *theirs) {
    Arena *arena = support_arena();
    StrList own = lines_of(mine);
    DifferenceList differences = merge_compare(arena, lines_of(base), own, lines_of(theirs));
    SpliceList splices = {0};
    for (size_t i = 0; i < differences.count; i++) {
        Difference difference = differences.items[i];
        StrList lines = merge_slice(own, difference.mine);
        if (difference.is_conflict) {
            lines = lines_of("");
            lines.items[0] = str_format(arena, "<%s/%s>", shown(own, difference.mine).data,
                                        shown(lines_of(theirs), difference.theirs).data);
        }
        LIST_PUSH(arena, &splices, (Splice){difference.theirs, lines});
    }
    Str text = {0};
    assert_true(merge_apply(arena, source_of(theirs), splices, &text));
    return str_replace(arena, text, STR("\n"), STR("|")).data;
}

static void changes_to_different_lines_merge(void **state) {
    (void)state;
    assert_string_equal(merged("a|b|c|d|e|", "A|b|c|d|E|", "a|b|C|d|e|"), "A|b|C|d|E|");
    assert_string_equal(merged("a|b|c|", "A|b|c|", "a|B|c|"), "A|B|c|");
    assert_string_equal(merged("a|b|c|", "a|c|", "a|b|new|c|"), "a|new|c|");
    assert_string_equal(merged("* a|", "* a|  new|", "* A|"), "* A|  new|");
    assert_string_equal(merged("a|b|", "a|same|b|", "a|same|b|"), "a|same|b|");
    assert_string_equal(merged("a|b", "a|b|", "A|b"), "A|b|");
}

static void a_conflict_holds_only_the_lines_that_both_changed(void **state) {
    (void)state;
    assert_string_equal(merged("a|b|c|", "a|mine|c|", "A|B|C|"), "A|<mine/B>|C|");
    assert_string_equal(merged("Abel: Who is there?|", "Abel: Who is it there?|",
                               "wait 1s|Abel: Who is out there?|end|"),
                        "wait 1s|<Abel: Who is it there?/Abel: Who is out there?>|end|");
    assert_string_equal(merged("a|b|", "a|mine|b|", "a|theirs|b|"), "a|<mine/theirs>|b|");
    assert_string_equal(merged("a|b|c|", "a|B|c|", "a|c|"), "a|<B/>|c|");
}

static void no_line_is_merged_into_another_block(void **state) {
    (void)state;
    const char *base = "node a|  x|node b|  y||end|";
    assert_string_equal(merged(base, "node a|  x|node b|  y||  mine|end|", "node a|  x||end|"),
                        "node a|  x|<node b|  y||  mine/>|end|");
    assert_string_equal(merged(base, "node a|  x||end|", "node a|  x|node b|  y|  theirs||end|"),
                        "node a|  x|</node b|  y|  theirs>||end|");
}

static void untouched_lines_keep_their_ends(void **state) {
    (void)state;
    assert_string_equal(merged("a|b|c|", "a|b|new|c|", "a\r|b|c\r"), "a\r|b|new\r|c\r");
}

// NULL if the undo is refused.
static const char *undone(const char *before, const char *after, const char *later) {
    Arena *arena = support_arena();
    json_t *patch = json_keep(arena, patch_between(arena, source_of(after), source_of(before)));
    Str text = {0};
    return patch_apply(arena, patch, source_of(later), &text)
               ? str_replace(arena, text, STR("\n"), STR("|")).data
               : NULL;
}

static void undo_keeps_what_others_did_and_never_lands_elsewhere(void **state) {
    (void)state;
    assert_string_equal(undone("a|b|c|d|e|", "A|b|c|d|E|", "new|A|B|c|D|E|"), "new|a|B|c|D|e|");
    assert_string_equal(undone("a|b|", "a|b|mine|", "a|b|mine|theirs|"), "a|b|theirs|");
    assert_string_equal(undone("n| a| b|m| c| d| e|z|", "n| a|m| c| d| e|z|", "n| a|z|"),
                        "n| a| b|z|");
    assert_null(undone("a|b|c|", "a|B|c|", "a|theirs|c|"));
    assert_null(undone("a|", "a|node n|", "a|node n|  theirs|"));
    // The node is gone, and its copy is not it.
    assert_null(undone("top|node a|  x|  y|node b|  x|  y|", "top|node a|  x|  Y|node b|  x|  y|",
                       "top|node b|  x|  Y|"));
}

// ---- At random

typedef enum Fate { KEPT, REWORDED, DELETED, FOLLOWED, FATE_COUNT } Fate;

static Fate random_fate(uint64_t *seed) {
    return support_random(seed, 4) == 0 ? (Fate)support_random(seed, FATE_COUNT) : KEPT;
}

// Words that no other line has much of.
static const char *random_words(uint64_t *seed) {
    Buffer words = {.arena = support_arena()};
    while (words.length < 24) {
        buffer_add_char(&words, (char)('a' + support_random(seed, 26)));
    }
    return words.data;
}

static void add_line(Buffer *text, const char *words, Fate fate, const char *who,
                     const char *more) {
    if (fate != DELETED) {
        buffer_printf(text, "%s%s|", words, fate == REWORDED ? who : "");
    }
    if (fate == FOLLOWED) {
        buffer_printf(text, "%s|", more);
    }
}

typedef struct Versions {
    Buffer base;
    Buffer mine;
    Buffer theirs;
    Buffer both; // If they never changed the same line.
} Versions;

// With `apart`, no line is changed by both, and none is added where another is deleted.
static Versions random_versions(uint64_t *seed, bool apart) {
    Buffer empty = {.arena = support_arena()};
    Versions versions = {empty, empty, empty, empty};
    Fate last = KEPT;
    for (size_t i = 0; i < LINES; i++) {
        const char *words = random_words(seed);
        const char *more[] = {random_words(seed), random_words(seed)};
        Fate fates[] = {random_fate(seed), random_fate(seed)};
        size_t who = support_random(seed, 2);
        if (apart) {
            fates[!who] = KEPT;
            fates[who] = last >= DELETED && fates[who] >= DELETED ? KEPT : fates[who];
            last = fates[who];
        }
        add_line(&versions.base, words, KEPT, "", "");
        add_line(&versions.mine, words, fates[0], " 1", more[0]);
        add_line(&versions.theirs, words, fates[1], " 2", more[1]);
        add_line(&versions.both, words, fates[who], who == 0 ? " 1" : " 2", more[who]);
    }
    return versions;
}

static void random_changes_to_different_lines_merge_and_undo(void **state) {
    (void)state;
    for (uint64_t run = 1; run <= SEEDS; run++) {
        uint64_t seed = run;
        Versions text = random_versions(&seed, true);
        assert_string_equal(merged(text.base.data, text.mine.data, text.theirs.data),
                            text.both.data);
        assert_string_equal(merged(text.base.data, text.theirs.data, text.mine.data),
                            text.both.data);
        const char *without_mine = undone(text.base.data, text.mine.data, text.both.data);
        assert_non_null(without_mine);
        assert_string_equal(without_mine, text.theirs.data);
    }
}

// Each line that a side wrote is there once, merged or in a conflict.
static void assert_has_new_lines(Str result, const char *base, const char *side) {
    StrList lines = lines_of(side);
    for (size_t i = 0; i + 1 < lines.count; i++) {
        if (!str_contains(str_from(base), lines.items[i])) {
            size_t at = str_find(result, lines.items[i]);
            assert_int_not_equal(at, STR_NOT_FOUND);
            assert_false(str_contains(str_skip(result, at + 1), lines.items[i]));
        }
    }
}

static void random_conflicts_lose_no_line(void **state) {
    (void)state;
    size_t conflicts = 0;
    for (uint64_t run = 1; run <= SEEDS; run++) {
        uint64_t seed = run;
        Versions text = random_versions(&seed, false);
        Str result = str_from(merged(text.base.data, text.mine.data, text.theirs.data));
        assert_has_new_lines(result, text.base.data, text.mine.data);
        assert_has_new_lines(result, text.base.data, text.theirs.data);
        conflicts += str_contains(result, STR("<"));
    }
    assert_in_range(conflicts, SEEDS / 4, SEEDS - 1);
}

static void a_long_script_merges_line_by_line(void **state) {
    (void)state;
    Buffer base = {.arena = support_arena()};
    for (int i = 0; i < 5000; i++) {
        buffer_printf(&base, "node n%d|  Abel: Yes.|  end||", i);
    }
    Str mine = str_replace(base.arena, buffer_str(&base), STR("Yes"), STR("Yes, yes"));
    Str theirs = str_replace(base.arena, buffer_str(&base), STR("end"), STR("return"));
    assert_str(str_replace(base.arena, mine, STR("end"), STR("return")),
               merged(base.data, mine.data, theirs.data));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(changes_to_different_lines_merge),
        TEST(a_conflict_holds_only_the_lines_that_both_changed),
        TEST(no_line_is_merged_into_another_block),
        TEST(untouched_lines_keep_their_ends),
        TEST(undo_keeps_what_others_did_and_never_lands_elsewhere),
        TEST(random_changes_to_different_lines_merge_and_undo),
        TEST(random_conflicts_lose_no_line),
        TEST(a_long_script_merges_line_by_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
