// Decoding sources, finding places in them, and showing diagnostics.
#include "base/json.h"
#include "base/unicode.h"
#include "support/support.h"

static const DiagnosticKind mistake = {"mistake", SEVERITY_ERROR, "A mistake."};
static const DiagnosticKind doubt = {"doubt", SEVERITY_WARNING, "A doubt."};

static Source *source_of(Str bytes) {
    return source_from_bytes(support_arena(), "a.wilco", bytes);
}

static void every_encoding_gives_the_same_text(void **state) {
    (void)state;
    const Str saved[] = {
        STR("é€\r\nb"),
        STR("\xEF\xBB\xBFé€\r\nb"),
        STR("\xFF\xFE\xE9\0\xAC\x20\r\0\n\0b\0"),
        STR("\xFE\xFF\0\xE9\x20\xAC\0\r\0\n\0b"),
        STR("\xE9\0\xAC\x20\r\0\n\0b\0"),
        STR("\0\xE9\x20\xAC\0\r\0\n\0b"),
        STR("\xE9\x80\r\nb"),
    };
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        Source *source = source_of(saved[i]);
        assert_str(source->text, "é€\r\nb");
        assert_str(source->newline, "\r\n");
        assert_true(str_equal(source_encode(support_arena(), source, source->text), saved[i]));
    }
}

static void any_bytes_are_written_back_or_marked_damaged(void **state) {
    (void)state;
    const Str pieces[] = {STR("\xFF\xFE"), STR("\xFE\xFF"), STR("\xEF\xBB\xBF"),
                          STR("a\0"),      STR("\n"),       STR("\r"),
                          STR("é"),        STR("\x81"),     STR("\xD8"),
                          STR("\xDC"),     STR("\x93"),     STR("=\xD8=\xDE")};
    uint64_t seed = 4;
    int sound = 0;
    for (int round = 0; round < 5000; round++) {
        Buffer bytes = {.arena = support_arena()};
        for (uint32_t left = support_random(&seed, 8); left > 0; left--) {
            buffer_add(&bytes, pieces[support_random(&seed, COUNT_OF(pieces))]);
        }
        Source *source = source_of(buffer_str(&bytes));
        Str again = source_encode(support_arena(), source, source->text);
        assert_true(unicode_is_valid(source->text));
        assert_int_equal(str_equal(again, buffer_str(&bytes)), !source->damaged);
        sound += !source->damaged;
    }
    assert_in_range(sound, 1000, 4000);
}

static void text_that_outgrows_windows_1252_becomes_utf8(void **state) {
    (void)state;
    assert_str(source_encode(support_arena(), source_of(STR("\xE9")), STR("é日")),
               "\xEF\xBB\xBFé日");
}

static void a_cut_utf8_file_is_damaged_and_never_rewritten(void **state) {
    (void)state;
    const char *folder = support_folder();
    const char *path = support_write(folder, "a.wilco", "éé\n\xC3");
    Diagnostics list = {.arena = support_arena()};
    assert_null(diagnostics_read_source(&list, list.arena, path));
    assert_int_equal(support_find_diagnostic(&list, "not-text")->span.start, 5);
    assert_false(source_write(list.arena, source_read(list.arena, path, NULL), STR("x"), NULL));
    assert_str(support_read(folder, "a.wilco"), "éé\n\xC3");
}

static void positions_count_code_points_and_every_line_end(void **state) {
    (void)state;
    Source *source = source_of(STR("a\r\néx\rb\n"));
    assert_int_equal(source->line_count, 4);
    assert_str(source_line(source, 2), "éx");
    assert_str(source_line(source, 9), "");
    assert_int_equal(source_position(source, 5).line, 2);
    assert_int_equal(source_position(source, 5).column, 2);
    assert_int_equal(source_offset(source, (Position){2, 2}), 5);
    assert_int_equal(source_offset(source, (Position){2, 99}), 6);
    assert_int_equal(source_offset(source, (Position){99, 1}), 9);
}

static Str shown(const Diagnostic *diagnostic) {
    Buffer out = {.arena = support_arena()};
    diagnostics_format(&out, diagnostic, false);
    return buffer_str(&out);
}

static void a_diagnostic_shows_its_place_line_caret_and_fix(void **state) {
    (void)state;
    Source *source = source_of(STR("one\n\t日 Abl: \033[2J\n"));
    Diagnostics list = {.arena = support_arena()};
    Diagnostic *added = diagnostics_add(&list, &mistake, (Span){source, 9, 12}, "no `%s`", "Abl");
    Suggestion suggestion = {.wanted = STR("Abl")};
    suggestion_consider(&suggestion, STR("Nora"));
    assert_false(diagnostics_suggest(&list, added, &suggestion));
    suggestion_consider(&suggestion, STR("Abel"));
    assert_true(diagnostics_suggest(&list, added, &suggestion));
    assert_str(added->replacement, "Abel");
    assert_str(shown(added), "a.wilco:2:4: error: no `Abl` [mistake]\n"
                             "    2 |     日 Abl: \xEF\xBF\xBD[2J\n"
                             "      |        ^~~\n"
                             "  fix: did you mean `Abel`?\n");
    json_t *json = json_keep(list.arena, diagnostics_to_json(&list));
    assert_str_contains(json_to_text(list.arena, json, JSON_COMPACT),
                        "[{\"file\":\"a.wilco\",\"line\":2,\"column\":4,");
}

static void a_long_line_is_quoted_around_the_place(void **state) {
    (void)state;
    Source *source = source_of(str_format(support_arena(), "%9000s%9000s", "here", "end"));
    Diagnostics list = {.arena = support_arena()};
    Str text = shown(diagnostics_add(&list, &mistake, (Span){source, 8996, 18000}, "long"));
    assert_str_contains(text, "here");
    assert_in_range(text.length, 1, 1000);
}

static void sorting_orders_by_place_and_drops_repeats(void **state) {
    (void)state;
    Source *source = source_of(STR("abc"));
    Diagnostics list = {.arena = support_arena()};
    diagnostics_add(&list, &mistake, (Span){source, 2, 3}, "late");
    diagnostics_add(&list, &doubt, (Span){source, 0, 1}, "early");
    diagnostics_add(&list, &mistake, (Span){source, 2, 3}, "late");
    diagnostics_sort(&list);
    assert_int_equal(list.count, 2);
    assert_int_equal(list.error_count, 1);
    assert_str(list.items[0]->message, "early");
}

static void the_nearest_name_wins(void **state) {
    (void)state;
    Suggestion suggestion = {.wanted = STR("konws_fire")};
    suggestion_consider(&suggestion, STR("knows_fir"));
    suggestion_consider(&suggestion, STR("Knows_fire"));
    suggestion_consider(&suggestion, STR("knows_wire"));
    assert_str(suggestion.best, "Knows_fire");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_encoding_gives_the_same_text),
        TEST(any_bytes_are_written_back_or_marked_damaged),
        TEST(text_that_outgrows_windows_1252_becomes_utf8),
        TEST(a_cut_utf8_file_is_damaged_and_never_rewritten),
        TEST(positions_count_code_points_and_every_line_end),
        TEST(a_diagnostic_shows_its_place_line_caret_and_fix),
        TEST(a_long_line_is_quoted_around_the_place),
        TEST(sorting_orders_by_place_and_drops_repeats),
        TEST(the_nearest_name_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
