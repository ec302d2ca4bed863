// What the binder makes of a good story.
#include "scripts.h"

static void scores_count_terms_through_defines(void **state) {
    (void)state;
    Script script = scripts_load("cast A\nevent E\nfact x = true\ndefine both = x and (x and x)\n"
                                 "on E\non E from A to A [once, pad -0.5]\n"
                                 "on E if both and (x or x) and not (x and x)\n");
    const RuleList *rules = &story_find(script.story, SYMBOL_EVENT, STR("E"))->rules;
    assert_int_equal(rules->count, 3);
    assert_true(rules->items[0].score == 0 && rules->items[1].score == 2.5);
    assert_true(rules->items[2].score == 5);
}

static void facts_get_types_and_starts(void **state) {
    (void)state;
    Script script = scripts_load("fact A.mood = cross\nfact A.coins = 2 * -most\ncast A\n"
                                 "fact any.mood: calm | cross\ndefine most = 1m\nfact pal = A\n");
    const Symbol *mood = story_find(script.story, SYMBOL_ENTITY_FACT, STR("mood"));
    assert_str(mood->start.symbol->name, "calm");
    assert_true(mood->starts.items[0].value.number == 1);
    const Symbol *coins = story_find(script.story, SYMBOL_ENTITY_FACT, STR("coins"));
    assert_true(coins->start.number == 0 && coins->starts.items[0].value.number == -120);
    assert_int_equal(story_find(script.story, SYMBOL_FACT, STR("pal"))->type, TYPE_ENTITY);
}

static void the_other_operand_tells_which_enum(void **state) {
    (void)state;
    Script script =
        scripts_load("fact a: low | high\nfact b: none | high | low\nfact c: low | high\n"
                     "when low == b\nwhen b != none\nwhen a == c\n");
    const Node *low = node_part(scripts_row(&script, 4)->parts, PART_LEFT);
    assert_str(low->symbol->full_name, "b.low");
    assert_str(node_part(scripts_row(&script, 5)->parts, PART_RIGHT)->symbol->full_name, "b.none");
}

static void kinds_pass_on_voice_and_player(void **state) {
    (void)state;
    Script script = scripts_load("cast Pip [kind Scout]\nkind Scout [kind Kid]\n"
                                 "kind Kid [player, voice Young]\ncast Narrator \"The Voice\"\n");
    const Symbol *pip = story_find_speaker(script.story, STR("PIP"));
    assert_str(pip->voice, "Young");
    assert_true(pip->flags & SYMBOL_PLAYER);
    assert_true(story_is_within(pip, story_find(script.story, SYMBOL_KIND, STR("Kid"))));
    const Piece *name = story_find_piece(script.story, STR("narrator.name"));
    assert_str(script_plain_text(support_arena(), name->text), "The Voice");
}

static void implied_declarations_yield(void **state) {
    (void)state;
    Script foreign =
        scripts_parse(STR("cast ABEL\ncast NORA\ncast NORA [player]\nfact cans = false\n"
                          "fact any.hurt = 1\nfact any.hurt = 2\nevent E\nevent E\n"));
    Script script = scripts_parse(STR("cast Abel \"Finch\"\nfact cans = 3\n"));
    for (Node *node = foreign.file->body; node; node = node->next) {
        node->flags |= NODE_IMPLIED;
    }
    Story *story = story_bind(support_arena(), (Node *[]){foreign.file, script.file}, 2, NULL,
                              &script.diagnostics);
    scripts_assert_clean(&script);
    assert_int_equal(story->symbols[SYMBOL_ENTITY].count, 3);
    assert_str(story_find_speaker(story, STR("ABEL"))->display_name, "Finch");
    assert_true(story_find_speaker(story, STR("Nora"))->flags & SYMBOL_PLAYER);
    assert_true(story_find(story, SYMBOL_FACT, STR("cans"))->start.number == 3);
    assert_true(story_find(story, SYMBOL_ENTITY_FACT, STR("hurt"))->start.number == 1);
}

static bool binds_as_translation(const Script *script, const char *id, const char *text) {
    Arena *arena = support_arena();
    Diagnostics diagnostics = {.arena = arena};
    Node *node = script_parse_text(arena, str_from(text), (Span){0}, &diagnostics);
    return story_bind_text(arena, script->story, story_find_piece(script->story, str_from(id)),
                           node, &diagnostics);
}

static void translations_see_the_speaker_and_the_line_s_scope(void **state) {
    (void)state;
    Script script = scripts_load(scripts_everything().data);
    const Piece *piece = story_find_piece(script.story, STR("HELLO"));
    assert_str(piece->section, "Use");
    assert_str(piece->speaker->name, "Zoë");
    assert_true(binds_as_translation(&script, "hello",
                                     "{speaker.health, plural, other {#}} {buddy} {heard(plain)}"));
    assert_false(binds_as_translation(&script, "hello", "{amount}"));
    assert_false(binds_as_translation(&script, "hello", "{cans"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(scores_count_terms_through_defines),
        TEST(facts_get_types_and_starts),
        TEST(the_other_operand_tells_which_enum),
        TEST(kinds_pass_on_voice_and_player),
        TEST(implied_declarations_yield),
        TEST(translations_see_the_speaker_and_the_line_s_scope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
