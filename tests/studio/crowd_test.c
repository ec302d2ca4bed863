// Many people writing at once, while the story is built again behind them.
#include "client.h"
#include "stories.h"

#include <unistd.h>

enum { FILES = 2, LINES = 8, ROUNDS = 12 };

static const char *line_id(int line) {
    return format("line%d", line);
}

static int send_json(const char *method, const char *target, const char *body) {
    return client_send(method, target,
                       str_replace(support_arena(), str_from(body), STR("`"), STR("\"")));
}

static bool succeeded(int connection) {
    bool fine = str_starts_with(read_until(connection, "\r\n"), STR("HTTP/1.1 200"));
    close(connection);
    return fine;
}

// Two people race for each line, a third translates and a fourth saves in a text editor.
static void race(int round) {
    const char *versions[LINES];
    for (int line = 0; line < LINES; line++) {
        versions[line] = version_of(line_id(line));
    }
    const char *translation = at(get("/lines/smoke?language=de"), "translation.version");
    int racers[LINES][2];
    for (int i = 0; i < LINES * 2; i++) {
        racers[i / 2][i % 2] =
            send_json("PATCH", format("/lines/%s", line_id(i / 2)),
                      format("{`version`:`%s`,`text`:`%d %d`,`notes`:`%s`}", versions[i / 2], round,
                             i % 2, round % 2 ? "" : "Moves what is below"));
    }
    int translator =
        send_json("PUT", "/lines/smoke/translations/de",
                  format("{`version`:`%s`,`text`:`%d`,`state`:`draft`}", translation, round));
    int builder = send_json("GET", "/pack", "");
    support_write(client.options.story, "outside.wilco",
                  format("conversation Outside\n    Abel: %d #id:outside\n", round));
    for (int line = 0; line < LINES; line++) {
        bool first = succeeded(racers[line][0]);
        bool second = succeeded(racers[line][1]);
        assert_true(first != second);
        assert_at(get(format("/lines/%s", line_id(line))), "text", format("%d %d", round, second));
    }
    assert_true(succeeded(translator) && succeeded(builder));
}

static void one_of_two_racing_edits_wins_and_each_is_recorded_once(void **state) {
    (void)state;
    client_prepare(STORY);
    support_write(client.options.story, "locale/de.po", GERMAN);
    for (int file = 0; file < FILES; file++) {
        const char *script = format("conversation Part%d\n", file);
        for (int line = file; line < LINES; line += FILES) {
            script = format("%s    Abel: Start. #id:%s\n", script, line_id(line));
        }
        support_write(client.options.story, format("part%d.wilco", file), script);
    }
    client_serve();
    const char *author = at(get("/session"), "account.name");
    const char *authors = "";
    for (int round = 0; round < ROUNDS; round++) {
        race(round);
        authors = format("%s%s|", authors, author);
    }
    client_stop();
    client_serve();
    for (int line = 0; line < LINES; line++) {
        Answer history = get(format("/history?id=%s", line_id(line)));
        assert_string_equal(each(history, "changes", "author"), authors);
        assert_at(history, "changes.0.text", at(get(format("/lines/%s", line_id(line))), "text"));
    }
    assert_string_equal(
        format("%s|", each(get("/history?id=smoke&language=de"), "changes", "author")), authors);
    assert_at(get("/history?id=outside"), "changes.0.text", format("%d", ROUNDS - 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(one_of_two_racing_edits_wins_and_each_is_recorded_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
