// The history of lines and translations, changes made outside, and what is told live.
#include "client.h"
#include "stories.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *actions_of(const char *id) {
    return each(get(format("/history?id=%s", id)), "changes", "action");
}

static void delete_line(const char *id) {
    expect(204, "DELETE", format("/lines/%s?version=%s", id, version_of(id)), NULL);
}

static Answer undelete(const char *id) {
    const char *number = at(get(format("/history?id=%s", id)), "changes.0.number");
    return expect(200, "POST", format("/lines/%s/restore", id), format("{`number`:%s}", number));
}

static void every_version_is_kept_and_can_come_back(void **state) {
    (void)state;
    client_start(STORY);
    assert_string_equal(actions_of("smoke"), "");
    edit(200, "smoke", "`text`:`There's thick smoke on the far hill.`");
    edit(200, "smoke", "`tags`:[]");
    edit(200, "smoke", "`tags`:[]");
    Answer history = get("/history?id=smoke");
    assert_string_equal(each(history, "changes", "changed"), "[\"tags\"]|[\"text\"]|[]");
    assert_string_equal(each(history, "changes.1.diff", "text"),
                        "There's |thick |smoke on the |east ridge|far hill|.");
    assert_at(history, "changes.0.author", at(get("/session"), "account.name"));

    const char *first = at(history, "changes.2.number");
    expect(409, "POST", "/lines/smoke/restore", format("{`number`:%s}", first));
    expect(404, "POST", "/lines/colour/restore", format("{`number`:%s}", first));
    expect(200, "POST", "/lines/smoke/restore",
           format("{`number`:%s,`version`:`%s`}", first, version_of("smoke")));
    assert_file("story.wilco", STORY);
    assert_string_equal(actions_of("smoke"), "restored|changed|changed|found");

    Answer page = get("/history?limit=2");
    assert_string_equal(
        each(get(format("/history?before=%s", at(page, "next"))), "changes", "changed"),
        "[\"text\"]");
}

static void deleted_lines_return_to_their_places_in_any_order(void **state) {
    (void)state;
    client_start(STORY);
    const char *const ids[] = {"smoke", "colour", "campers", "white"};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        delete_line(ids[i]);
        get("/pack");
    }
    assert_string_equal(each(get("/history?deleted=true"), "changes", "id"),
                        "white|campers|colour|smoke");
    undelete("white");
    undelete("smoke");
    undelete("colour");
    undelete("campers");
    assert_file("story.wilco", STORY);
    assert_string_equal(actions_of("colour"), "restored|deleted|found");
    assert_at(get("/history?deleted=true"), "changes", "[]");
}

static void a_deleted_line_returns_with_its_id_even_if_its_file_is_gone(void **state) {
    (void)state;
    client_prepare(STORY);
    support_write(client.options.story, "act/two.wilco",
                  "conversation Two\n    /// Hushed\n    Abel [once]: Gone.\n");
    client_serve();
    const char *id = id_of("gone");
    change_on_disk("act", NULL);
    assert_string_equal(actions_of(id), "deleted|found");
    assert_at(undelete(id), "notes", "Hushed");
    assert_str_contains(support_read(client.options.story, "act/two.wilco"),
                        "Abel [once]: Gone. #id:");
    assert_at(get("/story"), "errors", "0");
}

static void changes_on_disk_are_recorded_whether_or_not_it_was_running(void **state) {
    (void)state;
    client_start(STORY);
    change_on_disk("story.wilco",
                   STORY_HEAD STORY_COLOUR "    Nora: Live. #id:smoke\n" STORY_MENU STORY_TAIL);
    assert_at(get("/lines/smoke"), "text", "Live.");
    client_stop();
    support_write(client.options.story, "story.wilco",
                  STORY_HEAD "    Nora: Pulled. #id:smoke\n" STORY_TAIL);
    support_write(client.options.story, "moved.wilco", "conversation Moved\n" STORY_COLOUR);
    client_serve();
    Answer history = get("/history?id=smoke");
    assert_string_equal(each(history, "changes", "text"),
                        "Pulled.|Live.|There's smoke on the east ridge.");
    assert_string_equal(each(history, "changes", "author"), "||");
    assert_string_equal(actions_of("colour"), "");
    assert_string_equal(actions_of("campers"), "deleted|found");
}

static void a_broken_file_keeps_its_lines_and_is_left_alone(void **state) {
    (void)state;
    const char *const broken[] = {STORY_HEAD "<<<<<<< HEAD\n" STORY_SMOKE "=======\n",
                                  "cast Abel\x01\xff\xfe"};
    client_prepare(STORY);
    support_write(client.options.story, "locale/de.po", GERMAN);
    client_serve();
    const char *pack = header_of(get("/pack"), "ETag");
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        change_on_disk("story.wilco", broken[i]);
        if (i == 0) {
            assert_string_equal(header_of(get("/pack"), "ETag"), pack);
            assert_at(get("/problems"), "problems.0.excerpt", "<<<<<<< HEAD");
        }
        client_stop();
        client_serve();
        assert_string_equal(each(get("/lines?kind=line"), "lines", "id"),
                            "smoke|colour|campers|fire");
        assert_at(get("/lines/colour"), "locked", "broken");
        assert_at(get("/story"), "files.0.broken", "true");
        get("/lines/fire/context");
        get("/downloads/lines?format=csv");
        assert_at(get("/progress?section=Smoke"), "total.written.lines", "4");
        expect(200, "POST", "/lines/fire/translations/de/check", "{`text`:`{cans} {speaker}`}");
        edit(409, "smoke", "`text`:`No`");
        expect(422, "GET", "/pack", NULL);
        assert_file("story.wilco", broken[i]);
    }
    change_on_disk("story.wilco", STORY);
    assert_at(get("/history"), "changes", "[]");
    edit(200, "smoke", "`text`:`Yes`");
}

static void a_translation_is_checked_saved_and_goes_stale(void **state) {
    (void)state;
    client_start(STORY);
    expect(201, "POST", "/languages", "{`language`:`DE`}");
    expect(409, "POST", "/languages", "{`language`:`de`}");
    expect(422, "POST", "/languages", "{`language`:`../x`}");
    assert_at(expect(200, "POST", "/lines/colour/translations/de/check", "{`text`:`{nope}`}"),
              "problems.0.severity", "error");
    translate(422, "colour", "{nope}", "approved");
    assert_at(translate(200, "colour", "{nope}", "draft"), "translation.state", "draft");
    const char *version =
        at(translate(200, "colour", "Welche Farbe?", "approved"), "translation.version");
    assert_str_contains(support_read(client.options.story, "locale/de.po"),
                        "msgstr \"Welche Farbe?\"");

    edit(200, "colour", "`text`:`What shade?`");
    Answer stale = get("/lines/colour?language=de");
    assert_at(stale, "translated.de", "stale");
    assert_string_equal(each(stale, "translation.source_diff", "text"), "What |colour|shade|?");
    expect(409, "PUT", "/lines/colour/translations/de",
           format("{`version`:`%s`,`text`:`Blind`,`state`:`approved`}", version));
    assert_at(translate(200, "colour", "", "draft"), "translation.state", "missing");

    Answer history = get("/history?id=colour&language=de");
    assert_string_equal(each(history, "changes", "action"), "deleted|changed|added");
    Answer restored = expect(200, "POST", "/lines/colour/translations/de/restore",
                             format("{`number`:%s,`version`:`%s`}", at(history, "changes.1.number"),
                                    at(get("/lines/colour?language=de"), "translation.version")));
    assert_at(restored, "translation.text", "Welche Farbe?");
    assert_at(restored, "translation.state", "stale");
}

static void a_po_file_changed_outside_is_recorded_and_a_broken_one_left_alone(void **state) {
    (void)state;
    client_prepare(STORY "    Abel: What colour is it? #id:again\n");
    support_write(client.options.story, "wilco.json", "{\"languages\": [\"de\"]}");
    client_serve();
    translate(200, "smoke", "Rauch.", "approved");
    change_on_disk("locale/de.po", GERMAN);
    assert_string_equal(each(get("/history?language=de"), "changes", "action"),
                        "added|deleted|added");
    assert_at(get("/lines/again/translations/de/suggestions"), "suggestions.0.text",
              "Welche Färbung?");
    assert_at(get("/lines/smoke/translations/de/suggestions"), "suggestions", "[]");

    const char *broken = GERMAN_HEAD "msgctxt \"colour\"\nmsgid \"What\n";
    change_on_disk("locale/de.po", broken);
    translate(409, "smoke", "Qualm.", "approved");
    assert_str_contains(get("/pack/de").body, "Welche Färbung?");
    client_stop();
    client_serve();
    assert_at(get("/lines/colour?language=de"), "translation.text", "Welche Färbung?");
    assert_file("locale/de.po", broken);
    assert_string_equal(each(get("/history?id=colour&language=de"), "changes", "action"), "added");
}

static void listeners_hear_of_changes_and_catch_up_on_what_they_missed(void **state) {
    (void)state;
    client_start(STORY);
    int stream = client_send("GET", "/events", STR(""));
    const char *hello = strstr(read_until(stream, "event: hello").data, "id: ") + strlen("id: ");
    edit(200, "smoke", "`text`:`Heard`");
    read_until(stream, "event: lines\ndata: {\"ids\":[\"smoke\"],\"count\":1,\"author\"");
    close(stream);
    expect(204, "PUT", "/lines/colour/marks/en/Abel", "{`mark`:`again`,`note`:`Slower`}");
    assert_at(get("/lines/colour"), "voices.0.mark.note", "Slower");

    client.headers = format("Last-Event-ID: %.*s\r\n", (int)strcspn(hello, "\n"), hello);
    stream = client_send("GET", "/events", STR(""));
    assert_str_contains(read_until(stream, "\"note\":\"Slower\""), "event: lines");
    client_stop(); // It must not wait for the open stream.
    close(stream);
    client_serve();
    stream = client_send("GET", "/events", STR(""));
    read_until(stream, "event: reset");
    close(stream);
}

static void the_pack_changes_its_tag_only_when_it_changes(void **state) {
    (void)state;
    client_start(STORY);
    client.headers = format("If-None-Match: %s\r\n", header_of(get("/pack/en"), "ETag"));
    expect(304, "GET", "/pack/en", NULL);
    change_on_disk("notes.wilco", "// Nothing to hear.\n");
    expect(304, "GET", "/pack/en", NULL);
    edit(200, "smoke", "`text`:`Hot off the keys`");
    assert_str_contains(get("/pack/en").body, "Hot off the keys");
    get("/pack/pseudo-wide");
    expect(404, "GET", "/pack/fr", NULL);
}

static void a_po_file_keeps_its_line_ends(void **state) {
    (void)state;
    client_prepare(STORY);
    support_write(client.options.story, "locale/de.po",
                  str_replace(support_arena(), STR(GERMAN), STR("\n"), STR("\r\n")).data);
    client_serve();
    translate(200, "smoke", "Rauch.", "approved");
    Str saved = support_read(client.options.story, "locale/de.po");
    assert_str_contains(saved, "msgstr \"Rauch.\"\r\n");
    assert_false(
        str_contains(str_replace(support_arena(), saved, STR("\r\n"), STR("")), STR("\n")));
}

static void a_broken_cast_list_changes_no_line_elsewhere(void **state) {
    (void)state;
    client_prepare("conversation Talk\n    june: Unstamped.\n    June: Stamped. #id:s\n");
    support_write(client.options.story, "cast.wilco", "cast June\n");
    client_serve();
    const char *ids = each(get("/lines?speaker=June"), "lines", "id");
    change_on_disk("cast.wilco", "cats June\n");
    assert_string_equal(each(get("/lines?speaker=June"), "lines", "id"), ids);
    change_on_disk("cast.wilco", "cast June\n");
    assert_at(get("/history"), "changes", "[]");
    edit(200, "s", "`text`:`Free again.`");
}

static void a_story_whose_folder_is_away_is_not_deleted(void **state) {
    (void)state;
    client_start(STORY);
    const char *away = format("%s/away", support_folder());
    assert_int_equal(rename(client.options.story, away), 0);
    edit(503, "smoke", "`text`:`Nowhere to go.`");
    assert_int_equal(rename(away, client.options.story), 0);
    assert_at(get("/history"), "changes", "[]");
    edit(200, "smoke", "`text`:`Back.`");
}

static void a_version_comes_back_with_its_speaker(void **state) {
    (void)state;
    client_start(STORY);
    change_on_disk("story.wilco",
                   STORY_HEAD STORY_SMOKE "    nora: Hue? #id:colour\n" STORY_MENU STORY_TAIL);
    const char *first = at(get("/history?id=colour"), "changes.1.number");
    Answer restored = expect(200, "POST", "/lines/colour/restore",
                             format("{`number`:%s,`version`:`%s`}", first, version_of("colour")));
    assert_at(restored, "speaker", "Abel");
    assert_file("story.wilco", STORY);
}

static void a_deletion_does_not_write_through_a_ledger_that_links_out(void **state) {
    (void)state;
    client_prepare(STORY);
    const char *folder = support_folder();
    const char *outside = support_write(folder, "ids", "");
    assert_int_equal(symlink(outside, format("%s/wilco.ids", client.options.story)), 0);
    client_serve();
    expect(409, "DELETE", format("/lines/smoke?version=%s", version_of("smoke")), NULL);
    assert_str(support_read(folder, "ids"), "");
    assert_file("story.wilco", STORY);
}

static void problems_include_what_the_checks_find(void **state) {
    (void)state;
    client_start(STORY);
    Answer problems = get("/problems");
    assert_str_contains(str_from(each(problems, "problems", "excerpt")), "conversation Unused");
    assert_at(get("/story"), "warnings", at(problems, "total"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(every_version_is_kept_and_can_come_back),
        STUDIO_TEST(deleted_lines_return_to_their_places_in_any_order),
        STUDIO_TEST(a_deleted_line_returns_with_its_id_even_if_its_file_is_gone),
        STUDIO_TEST(changes_on_disk_are_recorded_whether_or_not_it_was_running),
        STUDIO_TEST(a_broken_file_keeps_its_lines_and_is_left_alone),
        STUDIO_TEST(a_translation_is_checked_saved_and_goes_stale),
        STUDIO_TEST(a_po_file_changed_outside_is_recorded_and_a_broken_one_left_alone),
        STUDIO_TEST(listeners_hear_of_changes_and_catch_up_on_what_they_missed),
        STUDIO_TEST(the_pack_changes_its_tag_only_when_it_changes),
        STUDIO_TEST(a_po_file_keeps_its_line_ends),
        STUDIO_TEST(a_broken_cast_list_changes_no_line_elsewhere),
        STUDIO_TEST(a_story_whose_folder_is_away_is_not_deleted),
        STUDIO_TEST(a_version_comes_back_with_its_speaker),
        STUDIO_TEST(a_deletion_does_not_write_through_a_ledger_that_links_out),
        STUDIO_TEST(problems_include_what_the_checks_find),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
