// Derived ids, former ids, stamping and the ledger.
#include "scripts.h"

#define CAST "cast Abel\ncast Nora [player]\nevent Use\n"

static Str id_at(const char *text, uint32_t line) {
    Script script = scripts_load(text);
    return scripts_row(&script, line)->identity->id;
}

// Saves, translations and recordings hold these. If this test fails, the change is wrong.
static void derived_ids_are_frozen(void **state) {
    (void)state;
    Script script = scripts_load(scripts_everything().data);
    Str pinned = support_read(support_source_path("tests/language"), "everything.ids.txt");
    assert_str(str_replace(support_arena(), scripts_ids(&script), STR(" "), STR("\n")),
               str_to_c(support_arena(), str_trim(pinned)));
}

static void an_id_depends_on_its_own_words_alone(void **state) {
    (void)state;
    const char *id = id_at(CAST "on Use\n  Abel [delay 0.5s]: Hi {1 + 2}.\n", 5).data;
    assert_str(id_at(CAST
                     "on Use if true [once, id x]\n\tend\n\tif true\n"
                     "\t\tABEL [ delay 500ms ]: Hi {(1+2)}.\n\t\t\tat 1s\n\t\t\t\treset Abel\n",
                     7),
               id);
    assert_string_not_equal(id_at(CAST "on Use\n  Nora [delay 0.5s]: Hi {1 + 2}.\n", 5).data, id);
    assert_string_not_equal(
        id_at(CAST "conversation C\n  Abel [delay 0.5s]: Hi {1 + 2}.\n", 5).data, id);
}

typedef struct Stamped {
    Str text;
    Ledger *ledger;
    Stamp plan;
} Stamped;

// The ledger goes through its file each time.
static Stamped stamp(Script script, const Ledger *ledger) {
    Arena *arena = support_arena();
    scripts_bind(&script, ledger);
    Stamped result = {.plan = stamp_plan(arena, script.story)};
    assert_int_equal(script.diagnostics.error_count, result.plan.mended.count);
    assert_true(edit_apply(arena, script.source, result.plan.edits.items, result.plan.edits.count,
                           &result.text));
    Source *file = source_from_text(arena, "wilco.ids", ledger_print(arena, result.plan.ledger));
    result.ledger = ledger_read(arena, file, &script.diagnostics);
    assert_null(support_find_diagnostic(&script.diagnostics, "bad-ledger"));
    return result;
}

static void check_stamping_changes_no_id(Str text, const Ledger *ledger) {
    Arena *arena = support_arena();
    Script before = scripts_load_with(text, ledger);
    Stamped first = stamp(scripts_parse(text), ledger);
    Script after = scripts_load_with(first.text, first.ledger);
    assert_str(scripts_ids(&after), scripts_ids(&before).data);
    Stamped second = stamp(scripts_parse(first.text), first.ledger);
    assert_int_equal(second.plan.edits.count, 0);
    assert_str(ledger_print(arena, second.ledger), ledger_print(arena, first.ledger).data);
    Script printed = scripts_load_with(script_print(arena, before.file, 0, PRINT_IDS), ledger);
    assert_str(scripts_ids(&printed), scripts_ids(&before).data);
}

static void stamping_changes_no_id(void **state) {
    (void)state;
    check_stamping_changes_no_id(scripts_everything(), NULL);
}

static Str random_story(uint64_t *seed) {
    static const char *const rows[] = {
        "  Abel: Yes.\n",
        "  Abel: No.\n",
        "  end\n",
        "on Use\n",
        "on Use [once] // why\n",
        "  once\n    Abel: Yes.\n",
        "  * [after 1s]// so\n  end\n",
        "  pick [cycle]\n    group [if 1 in (1)]\n      end\n",
    };
    Buffer out = {.arena = support_arena()};
    buffer_add_c(&out, CAST "on Use\n");
    for (int i = 0; i < 20; i++) {
        buffer_add_c(&out, rows[support_random(seed, COUNT_OF(rows))]);
    }
    return buffer_str(&out);
}

static void twins_keep_their_ids_and_old_ones_never_return(void **state) {
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        const Ledger *old = stamp(scripts_parse(random_story(&seed)), NULL).ledger;
        Str text = random_story(&seed);
        check_stamping_changes_no_id(text, old);
        const NodeList *places = &scripts_load_with(text, old).story->places;
        for (size_t i = 0; i < places->count; i++) {
            assert_null(ledger_find(old, places->items[i]->identity->id));
        }
        support_clean_up(state);
    }
}

static void the_copy_that_matches_the_ledger_keeps_the_id(void **state) {
    (void)state;
    const Ledger *ledger =
        stamp(scripts_parse(STR(CAST "on Use\n  Abel: Mind the step. #id:x\n")), NULL).ledger;
    static const char *const cases[][2] = {
        {"on Use\n  Abel: Mind the gap. #id:x\n  Abel: Mind the step. #id:x\n", "step. #id:x"},
        {"when true\n  Abel: Mind the step. #id:x\non Use\n  Abel: Mind the step. #id:x #b\n",
         "#id:x #b"},
        {"on Use\n  Abel [id X]: Good day.\n  Abel: Mind the steps! #id:x\n", "steps! #id:x"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str text = str_concat(support_arena(), STR(CAST), str_from(cases[i][0]));
        Stamped mended = stamp(scripts_parse(text), ledger);
        assert_int_equal(mended.plan.mended.count, 1);
        assert_str_contains(mended.text, cases[i][1]);
        scripts_load_with(mended.text, mended.ledger);
    }
}

static Script foreign(const char *text) {
    Script script = scripts_parse(str_from(text));
    script.file->flags |= NODE_FOREIGN;
    return script;
}

static void foreign_lines_find_their_ids_in_the_ledger(void **state) {
    (void)state;
    const char *text = CAST "on Use\n  Abel: Yes.\n  Nora: No.\n  Abel: Yes.\n";
    Stamped first = stamp(foreign(text), NULL);
    assert_int_equal(first.plan.edits.count, 0);
    Script again = foreign(text);
    scripts_bind(&again, first.ledger);
    Script unstamped = scripts_load(text);
    assert_str(scripts_ids(&again), scripts_ids(&unstamped).data);

    Stamped cut = stamp(foreign(CAST "on Use\n  Abel: Yes.\n"), first.ledger);
    Script restored = foreign(text);
    scripts_bind(&restored, cut.ledger);
    assert_str(scripts_row(&restored, 5)->identity->id, id_at(text, 5).data);
    assert_false(str_equal(scripts_row(&restored, 6)->identity->id, id_at(text, 6)));
}

static void check_all_ids_survive(const char *before_text, const Script *after) {
    Script before = scripts_load(before_text);
    for (size_t i = 0; i < before.story->places.count; i++) {
        Str old = before.story->places.items[i]->identity->id;
        const Identity *now = after->story->places.items[i]->identity;
        bool found = str_equal(now->id, old);
        for (size_t j = 0; j < now->former.count; j++) {
            found |= str_equal(now->former.items[j], old);
        }
        assert_true(found);
    }
}

static Str story_named(const char *event, const char *who, const char *talk, const char *node,
                       bool with_was) {
    return str_format(support_arena(),
                      "event %s%s\ncast %s%s\non %s from %s [once]\n  goto %s.%s\n"
                      "conversation %s%s\n  node %s%s\n    %s: Hi.\n    %s: Hi.\n    end\n",
                      event, with_was ? " [was Use]" : "", who,
                      with_was ? " [was Al, was Abe]" : "", event, who, talk, node, talk,
                      with_was ? " [was Old]" : "", node, with_was ? " [was first]" : "", who, who);
}

static void former_ids_cover_every_mix_of_old_names(void **state) {
    (void)state;
    Str today = story_named("Press", "Abel", "New", "start", true);
    Stamped stamped = stamp(scripts_parse(today), NULL);
    Script versions[] = {scripts_load(today.data), scripts_load_with(stamped.text, stamped.ledger)};
    for (int mix = 0; mix < 8 * 3; mix++) {
        const char *who = (const char *[]){"Al", "Abe", "Abel"}[mix / 8];
        Str old = story_named(mix & 1 ? "Use" : "Press", who, mix & 2 ? "Old" : "New",
                              mix & 4 ? "first" : "start", false);
        check_all_ids_survive(old.data, &versions[0]);
        check_all_ids_survive(old.data, &versions[1]);
    }
}

static double likeness(const char *a, const char *b) {
    Sketch first = ledger_sketch(str_from(a));
    Sketch second = ledger_sketch(str_from(b));
    return ledger_likeness(&first, &second);
}

static void sketches_tell_rewording_from_new_text(void **state) {
    (void)state;
    const char *line = "There is smoke on the east ridge.";
    assert_true(likeness(line, "there is SMOKE, on the east ridge") == 1);
    assert_true(likeness(line, "There is some smoke on the west ridge.") > 0.4);
    assert_true(likeness(line, "Two coins to cross, and mind your feet.") < 0.2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(derived_ids_are_frozen),
        TEST(an_id_depends_on_its_own_words_alone),
        TEST(stamping_changes_no_id),
        TEST(twins_keep_their_ids_and_old_ones_never_return),
        TEST(the_copy_that_matches_the_ledger_keeps_the_id),
        TEST(foreign_lines_find_their_ids_in_the_ledger),
        TEST(former_ids_cover_every_mix_of_old_names),
        TEST(sketches_tell_rewording_from_new_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
