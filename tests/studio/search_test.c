// Finding lines, summing them and taking them away.
#include "client.h"
#include "stories.h"

#include "studio/live/text_index.h"

static const char *found(const char *query) {
    return each(get(format("/lines?%s", query)), "lines", "id");
}

static void start_with_german(void) {
    client_prepare(STORY);
    support_write(client.options.story, "locale/de.po", GERMAN);
    client_serve();
}

static void search_ignores_case_and_accents_in_any_script(void **state) {
    (void)state;
    start_with_german();
    const char *const cases[][2] = {
        {"SMOKE", "smoke"},
        {"cafe", "campers"},
        {"CAF%C3%89", "campers"},
        {"%E7%81%AB", "fire"},                      // 火
        {"%D0%9F%D0%9E%D0%96%D0%90%D0%A0", "fire"}, // ПОЖАР
        {"there%E2%80%99s", "smoke"},               // with a curled apostrophe
        {"ridge+smoke", "smoke"},
        {"%22ridge+smoke%22", ""},
        {"%22east+ridge%22", "smoke"},
        {"sitting", "colour"},
        {"%3F", "colour"},
        {"%27+OR+1%3D1+--", ""},
        {"%25", ""},
        {"%FF%00", ""},
        {"farbung", ""},
        {"farbung&language=de", "colour"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(found(format("q=%s", cases[i][0])), cases[i][1]);
    }
}

static void filters_combine_and_pages_follow_on(void **state) {
    (void)state;
    start_with_german();
    assert_string_equal(found("speaker=Abel&section=Smoke"), "colour|campers");
    assert_string_equal(found("tag=mood"), "colour");
    assert_string_equal(found("tag=mood:high"), "");
    assert_string_equal(found("kind=choice&q="), "white");
    assert_string_equal(found("state=unwired"), "fire");
    assert_string_equal(found("state=de:approved"), "colour");
    assert_string_equal(found("state=unrecorded&state=wired,todo&language=de"), "smoke|campers");
    assert_string_equal(found("id=fire&id=smoke"), "smoke|fire");
    assert_string_equal(found("kind=line&offset=1&limit=2"), "colour|campers");
    assert_string_equal(found("offset=99"), "");
    assert_at(get("/lines?kind=line&limit=0"), "total", "4");
    get("/lines?limit=1000");
    expect(400, "GET", "/lines?limit=1001", NULL);
    expect(400, "GET", "/lines?offset=-1", NULL);
    expect(400, "GET", "/lines?speeker=Abel", NULL);
    expect(404, "GET", "/lines?language=fr", NULL);
    assert_str_contains(expect(400, "GET", "/lines?state=wierd", NULL).body, "`wired`");
}

static void an_edit_is_found_at_once_and_after_the_next_build(void **state) {
    (void)state;
    start_with_german();
    edit(200, "colour", "`text`:`Which hue?`,`tags`:[`late`]");
    translate(200, "smoke", "Rauch am Ostgrat.", "draft");
    for (int built = 0; built < 2; built++) {
        assert_string_equal(found("q=hue"), "colour");
        assert_string_equal(found("q=what"), "");
        assert_string_equal(found("tag=late"), "colour");
        assert_string_equal(found("tag=mood"), "");
        assert_string_equal(found("state=de:stale"), "colour");
        assert_string_equal(found("q=ostgrat&language=de&state=draft"), "smoke");
        assert_string_equal(each(get("/story"), "tags", "name"), "late|urgent");
        get("/pack");
    }
}

static void the_index_agrees_with_looking_at_every_text(void **state) {
    (void)state;
    enum { COUNT = 200 };
    uint64_t seed = 9;
    Str texts[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        Buffer text = {.arena = support_arena()};
        for (uint32_t length = support_random(&seed, 40); length > 0; length--) {
            buffer_add_char(&text, (char)("abz{` \xC3\xA9\xFF"[support_random(&seed, 9)]));
        }
        texts[i] = buffer_str(&text);
    }
    TextIndex index = text_index_build(support_arena(), texts, COUNT);
    for (int round = 0; round < 500; round++) {
        size_t start = support_random(&seed, 20);
        Str term = str_slice(texts[round % COUNT], start, start + 1 + support_random(&seed, 5));
        Bits bits = bits_all(support_arena(), COUNT);
        text_index_narrow(&index, &(StrList){&term, 1, 1}, bits);
        size_t rank = 0;
        for (size_t i = 0; i < COUNT; i++) {
            assert_int_equal(bits_has(bits, i), str_contains(texts[i], term));
            assert_true(!bits_has(bits, i) || bits_nth(bits, rank++) == i);
        }
        assert_int_equal(bits_count(bits), rank);
    }
}

static void each_figure_of_progress_leads_to_its_lines(void **state) {
    (void)state;
    start_with_german();
    Answer progress = get("/progress");
    assert_at(progress, "sections.0.written", "{\"lines\":4,\"words\":14}");
    const char *const figures[][2] = {{"written", "written"},
                                      {"wired", "wired"},
                                      {"recorded.missing", "voice:missing"},
                                      {"translated.de.missing", "de:missing"},
                                      {"translated.de.approved", "de:approved"}};
    const char *const groups[][2] = {
        {"sections.0", "section"}, {"sections.2", "section"}, {"speakers.1", "speaker"}};
    for (size_t i = 0; i < COUNT_OF(figures) * COUNT_OF(groups); i++) {
        const char *const *figure = figures[i / COUNT_OF(groups)];
        const char *const *group = groups[i % COUNT_OF(groups)];
        const char *name = at(progress, format("%s.name", group[0]));
        assert_at(get(format("/lines?%s=%s&state=%s", group[1], name, figure[1])), "total",
                  at(progress, format("%s.%s.lines", group[0], figure[0])));
    }
    assert_at(get("/progress/days"), "days.0.wired", at(progress, "total.wired"));
}

static void a_line_is_shown_wherever_it_is_used(void **state) {
    (void)state;
    client_start(STORY "    if cans > 1\n        reuse colour\n    else\n        end\n");
    Answer context = get("/lines/colour/context");
    assert_string_equal(each(context, "uses", "section"), "Smoke|Unused");
    assert_string_equal(each(context, "uses.0.rows", "line.id"), "|smoke|colour|white|campers");
    assert_string_equal(each(context, "uses.1.rows", "depth"), "0|1|1|2|1|2");
    assert_at(context, "uses.1.rows.3.here", "true");
    assert_at(get("/lines/colour"), "cue.id", "smoke");
}

static void a_view_downloads_with_its_text_kept_as_text(void **state) {
    (void)state;
    client_prepare(STORY);
    support_write(client.options.story, "wilco.json", "{\"name\": \"Tür\"}");
    client_serve();
    edit(200, "colour", "`text`:`=SUM(A1)`");
    Answer csv = get("/downloads/lines?format=csv&speaker=Abel");
    assert_str_contains(csv.body, "'=SUM(A1)");
    assert_false(str_contains(csv.body, STR("ridge")));
    assert_string_equal(header_of(csv, "Content-Disposition"),
                        "attachment; filename*=UTF-8''T%C3%BCr-lines.csv");
    assert_true(str_starts_with(get("/downloads/lines?format=xlsx").body, STR("PK")));
    assert_at(get("/downloads/lines?format=json&q=sum"), "lines.0.tags", "[\"mood:low\"]");
}

static void lists_and_comments_are_kept_and_found(void **state) {
    (void)state;
    client_start(STORY);
    assert_at(expect(201, "POST", "/lists", "{`name`:`Pick-ups`,`add`:[`fire`,`smoke`]}"), "lines",
              "2");
    expect(409, "POST", "/lists", "{`name`:`Pick-ups`}");
    expect(404, "PATCH", "/lists/1", "{`name`:`Lost`,`add`:[`white`,`nothing`]}");
    expect(200, "PATCH", "/lists/1", "{`add`:[`colour`],`remove`:[`smoke`]}");
    expect(201, "POST", "/lines/smoke/comments", "{`text`:`<b>Too long?</b>`}");
    expect(201, "POST", "/lines/fire/comments", "{`text`:`Cut it`}");
    expect(422, "POST", "/lines/fire/comments", "{`text`:` `}");
    expect(200, "PATCH", "/comments/2", "{`resolved`:true}");
    client_stop();
    client_serve();
    assert_string_equal(each(get("/lists"), "lists", "name"), "Pick-ups");
    assert_string_equal(found("list=1"), "colour|fire");
    assert_string_equal(found("state=commented"), "smoke");
    assert_string_equal(each(get("/lines?kind=line"), "lines", "comments"), "1|0|0|0");
    assert_at(get("/lines/smoke/comments"), "comments.0.text", "<b>Too long?</b>");
    expect(204, "DELETE", "/lists/1", NULL);
    assert_string_equal(found("list=1"), "");
}

static void spoken_finds_the_choices_that_are_said_too(void **state) {
    (void)state;
    client_start(STORY_HEAD STORY_SMOKE STORY_MENU "    * [say] Black. #id:black\n");
    assert_string_equal(found("state=spoken"), "smoke|campers|black");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(search_ignores_case_and_accents_in_any_script),
        STUDIO_TEST(filters_combine_and_pages_follow_on),
        STUDIO_TEST(an_edit_is_found_at_once_and_after_the_next_build),
        STUDIO_TEST(the_index_agrees_with_looking_at_every_text),
        STUDIO_TEST(each_figure_of_progress_leads_to_its_lines),
        STUDIO_TEST(a_line_is_shown_wherever_it_is_used),
        STUDIO_TEST(a_view_downloads_with_its_text_kept_as_text),
        STUDIO_TEST(lists_and_comments_are_kept_and_found),
        STUDIO_TEST(spoken_finds_the_choices_that_are_said_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
