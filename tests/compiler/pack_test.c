// Checks what the compiler writes for the things that no transcript shows.
#include "stories.h"

#include "runtime/pack.h"
#include "script/parse.h"

static const wilco_pack *pack_of(const char *script) {
    return stories_open_pack(stories_compile(stories_bind(script)));
}

static uint32_t find(const wilco_pack *pack, uint32_t space, const char *name) {
    return pack_find(pack, space, name, strlen(name));
}

static const char *names_of(const wilco_pack *pack, uint32_t list) {
    Buffer names = {.arena = support_arena()};
    RowList speakers = pack_list(pack, list);
    for (uint32_t i = 0; i < speakers.count; i++) {
        const PackEntity *entity = &pack->entities[(size_t)pack_constant(pack, speakers.items[i])];
        buffer_printf(&names, "%s ", pack_string(pack, pack->texts[entity->name].words));
    }
    return buffer_str(&names).data;
}

static void a_story_always_gives_the_same_bytes(void **state) {
    (void)state;
    static const char *const cases[] = {"evening", "casting", "offer", "prose", "time-loop"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str script = support_read(support_source_path("tests/cases/acceptance"),
                                  str_format(support_arena(), "%s.wilco", cases[i]).data);
        Str packs[2];
        Str text_packs[2];
        for (int run = 0; run < 2; run++) {
            Story *story = stories_bind(script.data);
            Diagnostics diagnostics = {.arena = support_arena()};
            packs[run] = stories_compile(story);
            text_packs[run] = compiler_text_pack(support_arena(), story, NULL, STR("en"), STR("en"),
                                                 &diagnostics);
        }
        assert_true(str_equal(packs[0], packs[1]));
        assert_true(str_equal(text_packs[0], text_packs[1]));
        stories_open_pack(packs[0]);
    }
}

static void an_empty_story_has_a_pack(void **state) {
    (void)state;
    assert_int_equal(find(pack_of(""), KEY_ENTITY, "Narrator"), PACK_NARRATOR);
}

static void paths_are_within_the_story_folder(void **state) {
    (void)state;
    const wilco_pack *pack = pack_of("event E\non E [id first]\n    Narrator: Hello.\n");
    const PackNode *rule = &pack->nodes[find(pack, KEY_NODE, "first")];
    assert_string_equal(pack_string(pack, rule->file), "story.wilco");
    assert_int_equal(rule->line, 2);
}

static void a_voice_comes_from_the_speaker_or_the_nearest_kind(void **state) {
    (void)state;
    const wilco_pack *pack = pack_of("kind Scout [kind Robot]\nkind Robot [voice tin]\nkind Guest\n"
                                     "cast A [kind Scout, voice own]\ncast B [kind Scout]\n"
                                     "cast C [kind Guest]\n");
    static const char *const expected[][2] = {{"A", "own"}, {"B", "tin"}, {"C", "C"}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const PackEntity *entity = &pack->entities[find(pack, KEY_ENTITY, expected[i][0])];
        assert_string_equal(pack_string(pack, entity->voice), expected[i][1]);
    }
    const PackKind *guest = &pack->kinds[pack->names[find(pack, WILCO_KIND, "Guest")].row];
    assert_string_equal(pack_string(pack, guest->voice), "Guest");
}

static void a_rule_needs_the_speakers_of_the_conversations_it_names(void **state) {
    (void)state;
    const wilco_pack *pack = pack_of("cast A\ncast B\ncast C\ncast D\ncast Far\nevent E\n"
                                     "on E [id r]\n"
                                     "    if here(B) and here(C)\n        B: b\n        C: c\n"
                                     "    else\n        C: c again\n"
                                     "    goto Near.deep\n"
                                     "conversation Near\n"
                                     "    A: a\n    D [if here(D)]: d\n"
                                     "    node deep\n        goto Distant\n"
                                     "conversation Distant\n    Far: f\n");
    const PackCast *cast = &pack->casts[pack->nodes[find(pack, KEY_NODE, "r")].b];
    assert_string_equal(names_of(pack, cast->needed), "C A ");
    assert_string_equal(names_of(pack, cast->bystanders), "B D ");
    assert_int_equal(cast->flags, CAST_TALKS);
}

static void former_names_lead_to_the_same_rows(void **state) {
    (void)state;
    const wilco_pack *pack = pack_of("cast Abel \"A\" [was Al]\nfact cans = 0 [was tins]\n"
                                     "conversation Smoke [was Fire]\n"
                                     "    node topics\n        Abel: Well?\n");
    assert_int_equal(find(pack, KEY_ENTITY, "Al"), 2);
    assert_int_equal(find(pack, KEY_PHRASE, "Al.name"), pack->entities[2].display);
    assert_string_equal(pack_name(pack, find(pack, WILCO_FACT, "tins")), "cans");
    assert_string_equal(pack_string(pack, pack->nodes[find(pack, KEY_NODE, "@cFire.topics")].id),
                        "@cSmoke.topics");
}

static void each_use_of_a_define_rolls_its_own_dice(void **state) {
    (void)state;
    const wilco_pack *pack = pack_of("define lucky = chance(0.5)\nevent E\n"
                                     "on E if lucky and lucky\n    Narrator: Twice.\n");
    RowList terms = pack_list(pack, pack->rules[1].terms);
    assert_int_equal(terms.count, 2);
    for (uint32_t i = 0; i < terms.count; i++) {
        assert_int_equal(pack->expressions[pack->terms[terms.items[i]].expression].c, i);
    }
}

static void a_long_chain_of_elif_compiles(void **state) {
    (void)state;
    Buffer script = {.arena = support_arena()};
    buffer_add_c(&script, "fact n = 0\nevent E\non E\n    if n == 0\n        set n = 1\n");
    for (int i = 1; i < 5000; i++) {
        buffer_printf(&script, "    elif n == %d\n        set n = %d\n", i, i + 1);
    }
    assert_int_equal(pack_of(script.data)->counts[TABLE_NODES], 2 + 3 * 5000);
}

// Each `in` repeats its left side for every item, so nesting them doubles the work each time.
static void the_largest_expression_that_binds_fits_a_pack(void **state) {
    (void)state;
    Arena *arena = support_arena();
    const Story *largest = NULL;
    for (Str test = STR("f");; test = str_format(arena, "(%s in (true, false))", test.data)) {
        Diagnostics diagnostics = {.arena = arena};
        Str script = str_format(arena, "fact f = true\npromise always %s\n", test.data);
        Node *file = script_parse(arena, source_from_text(arena, "a.wilco", script), &diagnostics);
        const Story *story = story_bind(arena, &file, 1, NULL, &diagnostics);
        if (diagnostics.error_count > 0) {
            break;
        }
        largest = story;
    }
    stories_open_pack(stories_compile(largest));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_story_always_gives_the_same_bytes),
        TEST(an_empty_story_has_a_pack),
        TEST(paths_are_within_the_story_folder),
        TEST(a_voice_comes_from_the_speaker_or_the_nearest_kind),
        TEST(a_rule_needs_the_speakers_of_the_conversations_it_names),
        TEST(former_names_lead_to_the_same_rows),
        TEST(each_use_of_a_define_rolls_its_own_dice),
        TEST(a_long_chain_of_elif_compiles),
        TEST(the_largest_expression_that_binds_fits_a_pack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
