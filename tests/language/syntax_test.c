// Parsing, printing and editing scripts.
#include "scripts.h"

static Str formatted(Str text) {
    Script script = scripts_parse(text);
    scripts_assert_clean(&script);
    return script_print(support_arena(), script.file, 0, 0);
}

static void every_form_prints_as_it_was_written(void **state) {
    (void)state;
    Str text = scripts_everything();
    assert_str(formatted(text), text.data);
    assert_int_equal(scripts_load(text.data).diagnostics.count, 0);
}

static void a_copy_prints_the_same(void **state) {
    (void)state;
    Script script = scripts_parse(scripts_everything());
    Node *copy = node_copy(support_arena(), script.file);
    assert_str(script_print(support_arena(), copy, 0, 0), script.source->text.data);
}

static void untidy_scripts_are_tidied(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"\n\nfact  a=1+2*  -b\n\n\n\non  E[ once per sender ]\n\n\tend\n\n",
         "fact a = 1 + 2 * -b\n\non E [once, per sender]\n    end\n"},
        {"on E\n A(low)[once] :  Two  spaces. #id:x   #b",
         "on E\n    A [once] (low): Two  spaces. #b #id:x\n"},
        {"conversation C [resume if a, resume 3s]", "conversation C [resume 3s if a]\n"},
        {"on E\n if a\n  end\n  //in if\n //above else\n else  //why\n  end\n\n //in rule\n//last",
         "on E\n    if a\n        end\n        //in if\n    //above else\n    else  //why\n"
         "        end\n\n    //in rule\n//last\n"},
        {"on E\n  end: A speaker named like a keyword.",
         "on E\n    end: A speaker named like a keyword.\n"},
        {"on E\n A\u00A0(a\u00A0b):\u00A0One\u00A0{\"c\u00A0d\"}\u00A0two.\n A\u00A0: Oui\u00A0!",
         "on E\n    A (a b): One {\"c d\"} two.\n    A: Oui\u00A0!\n"},
        {"cast Zoe\xCC\x88", "cast Zo\xC3\xAB\n"},
        {"", ""},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_str(formatted(str_from(pairs[i][0])), pairs[i][1]);
        assert_str(formatted(str_from(pairs[i][1])), pairs[i][1]);
    }
}

static void however_it_was_saved_it_is_the_same_story(void **state) {
    (void)state;
    static const char *const changes[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", " \t\xC2\xA0\n"},
        {"    ", "\t"},
        {"    ", "  "},
        {"    ", "\xC2\xA0 \xC2\xA0 "},
        {" = ", "\xC2\xA0=\xC2\xA0"},
        {"Abel: ", "Abel\xC2\xA0:\xC2\xA0"},
        {" #id", "\xC2\xA0#id"},
        {"\non ", "\n\xEF\xBB\xBFon "},
    };
    Arena *arena = support_arena();
    Str text = scripts_everything();
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        Str saved = str_replace(arena, text, str_from(changes[i][0]), str_from(changes[i][1]));
        assert_str(formatted(saved), text.data);
    }
    for (EncodingForm form = ENCODING_UTF8; form <= ENCODING_WINDOWS_1252; form++) {
        Source like = {.encoding = {form, form != ENCODING_WINDOWS_1252}};
        assert_str(formatted(source_encode(arena, &like, text)), text.data);
    }
}

static void operators_bind_as_documented(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"(a or (b and (not (c == (d + (e * (-f)))))))", "a or b and not c == d + e * -f"},
        {"(a or b) and not (c and d)", "(a or b) and not (c and d)"},
        {"(a - b) - (c - d)", "a - b - (c - d)"},
        {"(not a) == (b in (1,2))", "(not a) == (b in (1, 2))"},
        {"(a.b).c is K", "a.b.c is K"},
        {"1.50 + 500ms + 3m + 007", "1.5 + 0.5 + 180 + 7"},
    };
    Diagnostics diagnostics = {.arena = support_arena()};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Node *node = script_parse_expression(diagnostics.arena, str_from(pairs[i][0]), (Span){0},
                                             &diagnostics);
        assert_str(script_print_inline(diagnostics.arena, node, PRINT_CANONICAL), pairs[i][1]);
    }
    assert_int_equal(diagnostics.count, 0);
}

// What a player would see, where the only placeholders are the printer's quoted spaces.
static Str spoken(const Node *row) {
    Buffer out = {.arena = support_arena()};
    for (const Node *piece = node_part(row, PART_TEXT)->parts; piece; piece = piece->next) {
        buffer_add(&out, piece->kind == NODE_LITERAL ? piece->text : piece->parts->text);
    }
    return buffer_str(&out);
}

static void any_foreign_text_stays_text(void **state) {
    static const char *const bits[] = {"{",      "}", "#",  "\\", "n",    "[",  "]",
                                       " ",      " ", "\n", "a",  "é",    "//", ": ",
                                       "[once]", "*", "\"", "\t", "#id:x"};
    for (uint64_t round = 0; round < 3000; round++) {
        Arena *arena = support_arena();
        uint64_t seed = round;
        Buffer text = {.arena = arena};
        for (uint32_t count = support_random(&seed, 7); count > 0; count--) {
            buffer_add_c(&text, bits[support_random(&seed, COUNT_OF(bits))]);
        }
        Str words = buffer_str(&text);
        Node *rule = node_new(arena, NODE_RULE, (Span){0});
        node_add_name(arena, rule, PART_EVENT, STR("E"));
        node_append_line(arena, rule, STR("A"), words, (Span){0});
        node_add(node_append(arena, rule, NODE_CHOICE, (Span){0}), PART_TEXT,
                 node_new_text(arena, words, (Span){0}));
        node_add(node_append(arena, rule, NODE_IF, (Span){0}), PART_TEST,
                 node_new_string(arena, words, (Span){0}));
        Script script = scripts_parse(script_print(arena, rule, 0, 0));
        scripts_assert_clean(&script);
        assert_str(spoken(scripts_row(&script, 2)), words.data);
        assert_str(spoken(scripts_row(&script, 3)), words.data);
        assert_str(scripts_row(&script, 4)->parts->text, words.data);
        support_clean_up(state);
    }
}

static void menus_that_touch_stay_apart(void **state) {
    (void)state;
    Arena *arena = support_arena();
    Script script = scripts_parse(STR("on E\n  * One\n"));
    Node *menu = node_append(arena, script.file->body, NODE_MENU, (Span){0});
    script_parse_block(arena, menu, STR("* Two"), (Span){0}, &script.diagnostics);
    assert_str(script_print(arena, script.file, 0, 0),
               "on E\n    * One\n    if true // a menu of its own\n        * Two\n");
}

static void nodes_are_found_by_offset_and_comment(void **state) {
    (void)state;
    Script script =
        scripts_parse(STR("// allow: a, b since\non E if x.yy > 1\n  /// one\n  /// two\n"
                          "  A: Hi {zz}. // allow: c\n  end // allow: d\n"));
    Str text = script.source->text;
    assert_str(node_at(script.file, str_find(text, STR("yy")))->text, "yy");
    assert_str(node_at(script.file, str_find(text, STR("zz")) + 1)->text, "zz");
    assert_null(node_at(script.file, 3));
    const Node *line = scripts_row(&script, 5);
    assert_str(node_notes(support_arena(), line), "one\ntwo");
    assert_true(node_allows(line, STR("b")));
    assert_false(node_allows(line, STR("c")) || node_allows(line, STR("d")));
    assert_true(node_allows(scripts_row(&script, 6), STR("d")));
}

static Str edited(const Script *script, Edit edit) {
    Str result = {0};
    assert_true(edit_apply(support_arena(), script->source, &edit, 1, &result));
    return result;
}

static void edits_follow_the_file(void **state) {
    (void)state;
    Arena *arena = support_arena();
    Script script =
        scripts_parse(STR("on E\r\n\t// why\r\n\tif a\r\n\t\tend\r\n\telse\r\n\t\t* Go"));
    const Node *test = scripts_row(&script, 3);
    const Node *choice = scripts_row(&script, 6);
    assert_str(edited(&script, edit_remove(test)), "on E\r\n");
    assert_str_contains(edited(&script, edit_insert_before(arena, test, STR("once\n    end\n"))),
                        "on E\r\n\tonce\r\n\t\tend\r\n\t// why");
    assert_str_contains(edited(&script, edit_append(arena, test, STR("return"))),
                        "\t\tend\r\n\t\treturn\r\n\telse");
    assert_str_contains(edited(&script, edit_insert_after(arena, test, STR("end"))),
                        "Go\r\n\tend\r\n");
    assert_str_contains(edited(&script, edit_append(arena, choice, STR("end"))),
                        "Go\r\n\t\t\tend\r\n");
    assert_str_contains(edited(&script, edit_add_option(arena, choice, STR("once"))),
                        "* [once] Go");
    Str result;
    assert_false(edit_apply(arena, script.source, (Edit[]){edit_remove(test), edit_remove(choice)},
                            2, &result));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_form_prints_as_it_was_written),
        TEST(a_copy_prints_the_same),
        TEST(untidy_scripts_are_tidied),
        TEST(however_it_was_saved_it_is_the_same_story),
        TEST(operators_bind_as_documented),
        TEST(any_foreign_text_stays_text),
        TEST(menus_that_touch_stay_apart),
        TEST(nodes_are_found_by_offset_and_comment),
        TEST(edits_follow_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
