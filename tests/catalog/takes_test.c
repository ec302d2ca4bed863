// The index of takes: choosing among them, its file, and merges of that file.
#include "catalog/catalog.h"
#include "support/support.h"

static Diagnostics diagnostics;

static VoiceIndex *read_index(const char *text) {
    diagnostics = (Diagnostics){.arena = support_arena()};
    VoiceIndex *index =
        catalog_add_voice(catalog_new(support_arena(), support_folder()), STR("en"), STR("Abel"));
    catalog_read_voice(index, str_from(text), &diagnostics);
    return index;
}

static void takes_are_numbered_and_one_is_chosen(void **state) {
    (void)state;
    VoiceIndex *index = read_index("");
    Take take = {.id = STR("a"), .file = STR("a.flac"), .words = STR("Hello."), .chosen = true};
    assert_int_equal(catalog_put_take(index, take)->number, 1);
    take.scratch = true;
    assert_int_equal(catalog_put_take(index, take)->number, 2);
    assert_int_equal(catalog_recording_state(catalog_chosen_take(index, STR("a")), STR("Hello.")),
                     RECORDING_SCRATCH);
    assert_false(catalog_choose_take(index, STR("a"), 3));
    assert_true(catalog_choose_take(index, STR("a"), 1));
    assert_int_equal(catalog_recording_state(catalog_chosen_take(index, STR("a")), STR("Hello.")),
                     RECORDING_FINAL);
    assert_int_equal(catalog_recording_state(catalog_chosen_take(index, STR("a")), STR("Hi.")),
                     RECORDING_STALE);
    assert_true(catalog_remove_take(index, STR("a"), 1));
    assert_null(catalog_chosen_take(index, STR("a")));
    assert_int_equal(catalog_takes(index, STR("a"))->number, 2);
}

static void a_saved_index_is_found_again(void **state) {
    (void)state;
    diagnostics = (Diagnostics){.arena = support_arena()};
    const char *root = support_folder();
    VoiceIndex *index =
        catalog_add_voice(catalog_new(support_arena(), root), STR("pt_br"), STR("Abel"));
    catalog_put_take(index, (Take){.id = STR("b"),
                                   .file = STR("takes/b.1.flac"),
                                   .words = STR("a\\n\tb\n"),
                                   .recipe = STR("x")});
    catalog_put_take(index, (Take){.id = STR("a"),
                                   .file = STR("a.flac"),
                                   .words = STR("Oi."),
                                   .milliseconds = 1250,
                                   .chosen = true});
    assert_true(catalog_save_voice(index, &diagnostics));
    assert_str(support_read(root, "voice/pt-BR/Abel/takes.tsv"),
               "# wilco takes 1\n"
               "# id\ttake\tuse\tquality\tmilliseconds\tfile\twords\trecipe\n"
               "a\t1\tchosen\tfinal\t1250\ta.flac\tOi.\n"
               "b\t1\talternate\tfinal\t0\ttakes/b.1.flac\ta\\\\n\\tb\\n\tx\n");
    index =
        catalog_voice(catalog_load(support_arena(), root, &diagnostics), STR("pt-BR"), STR("Abel"));
    assert_int_equal(diagnostics.count, 0);
    assert_int_equal(catalog_chosen_take(index, STR("a"))->milliseconds, 1250);
    assert_str(catalog_takes(index, STR("b"))->words, "a\\n\tb\n");
}

static void after_a_merge_a_final_take_beats_a_later_scratch_one(void **state) {
    (void)state;
    const VoiceIndex *index = read_index("a\t3\tchosen\tscratch\t9\tc.flac\tHi\r\n"
                                         "a\t1\tchosen\tfinal\t9\ta.flac\tHi\r\n"
                                         "a\t2\tchosen\tfinal\t9\tb.flac\tHi\t\tlater column\r\n");
    assert_false(index->damaged);
    assert_int_equal(catalog_chosen_take(index, STR("a"))->number, 2);
}

static void a_broken_row_is_named_and_the_rest_are_read(void **state) {
    (void)state;
    static const char *const rows[] = {"<<<<<<< ours",
                                       "x\tone\tchosen\tfinal\t9\tx.flac\tHi",
                                       "x\t1\tbest\tfinal\t9\tx.flac\tHi",
                                       "x\t1\tchosen\tfinal\t9\t../x.flac\tHi",
                                       "x\t1\tchosen\tfinal\t9\t/x.flac\tHi",
                                       "..\t1\tchosen\tfinal\t9\tx.flac\tHi",
                                       "a\t1\tchosen\tfinal\t9\tother.flac\tHi",
                                       "# wilco takes 2"};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const VoiceIndex *index = read_index(
            str_format(support_arena(), "a\t1\tchosen\tfinal\t9\ta.flac\tHi\n%s\n", rows[i]).data);
        assert_int_equal(diagnostics.warning_count, 1);
        assert_int_equal(
            source_line_number(diagnostics.items[0]->span.source, diagnostics.items[0]->span.start),
            2);
        assert_str(catalog_chosen_take(index, STR("a"))->file, "a.flac");
        assert_null(catalog_takes(index, STR("x")));
        assert_false(catalog_save_voice(index, &diagnostics));
    }
}

static void no_name_leads_out_of_the_voice_folder(void **state) {
    (void)state;
    Catalog *catalog = catalog_new(support_arena(), "story");
    assert_null(catalog_add_voice(catalog, STR("en"), STR("..")));
    assert_null(catalog_add_voice(catalog, STR("../en"), STR("Abel")));
    VoiceIndex *index = catalog_add_voice(catalog, STR("en"), STR("Abel"));
    assert_null(catalog_put_take(index, (Take){.id = STR("a/b"), .file = STR("a.flac")}));
    assert_null(catalog_put_take(index, (Take){.id = STR("a"), .file = STR("takes/../../a.flac")}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(takes_are_numbered_and_one_is_chosen),
        TEST(a_saved_index_is_found_again),
        TEST(after_a_merge_a_final_take_beats_a_later_scratch_one),
        TEST(a_broken_row_is_named_and_the_rest_are_read),
        TEST(no_name_leads_out_of_the_voice_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
