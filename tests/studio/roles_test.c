// Every route against every role. The table here is written apart from the server's, on purpose.
#include "client.h"
#include "stories.h"

#include "studio/http/routes.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// a: admin, w: writer, t: translator, v: voice, r: viewer, s: stranger.
static const char *const roles[] = {"admin", "writer", "translator", "voice", "viewer", NULL};
static const char letters[] = "awtvrs";

// Any route that is not listed must be a GET, and is for everyone who is signed in.
static const char *const rights[][2] = {
    {"GET /openapi.json", "awtvrs"},
    {"GET /session", "awtvrs"},
    {"POST /session", "awtvrs"},
    {"DELETE /session", "awtvrs"},
    {"PUT /session/password", "awtvr"},
    {"POST /tokens", "awtvr"},
    {"DELETE /tokens/{token}", "awtvr"},
    {"GET /accounts", "a"},
    {"POST /accounts", "a"},
    {"PATCH /accounts/{name}", "a"},
    {"DELETE /accounts/{name}", "a"},
    {"POST /languages", "a"},
    {"PATCH /lines", "aw"},
    {"PATCH /lines/{id}", "aw"},
    {"DELETE /lines/{id}", "aw"},
    {"POST /lines/{id}/restore", "aw"},
    {"POST /screenplays", "aw"},
    {"POST /screenplays/preview", "aw"},
    {"PUT /lines/{id}/translations/{language}", "at"},
    {"POST /lines/{id}/translations/{language}/restore", "at"},
    {"POST /lines/{id}/translations/{language}/check", "awtvr"},
    {"POST /lines/{id}/takes/{language}/{voice}", "av"},
    {"PUT /lines/{id}/takes/{language}/{voice}/chosen", "av"},
    {"PUT /lines/{id}/marks/{language}/{voice}", "av"},
    {"POST /lines/{id}/comments", "awtv"},
    {"PATCH /comments/{comment}", "awtv"},
    {"DELETE /comments/{comment}", "awtv"},
    {"POST /graph/edits", "aw"},
    {"PATCH /graph/layout", "aw"},
    {"POST /graph/conversions", "aw"},
    {"POST /graph/copies", "awtvr"},
    {"POST /graph/traces", "awtvr"},
    {"POST /runs", "awtvr"},
    {"POST /runs/{run}/commands", "awtvr"},
    {"DELETE /runs/{run}", "awtvr"},
    {"POST /transcripts/read", "awtvr"},
    {"POST /transcripts", "aw"},
    {"POST /lists", "awtv"},
    {"PATCH /lists/{list}", "awtv"},
    {"DELETE /lists/{list}", "awtv"},
};

static const char *who_may(const Route *route) {
    const char *name = format("%s %s", route->method, route->path);
    for (size_t i = 0; i < COUNT_OF(rights); i++) {
        if (strcmp(rights[i][0], name) == 0) {
            return rights[i][1];
        }
    }
    if (strcmp(route->method, "GET") != 0) {
        fail_msg("say in this test's table who may use %s", name);
    }
    return "awtvr";
}

static const char *target_of(const Route *route) {
    const char *const samples[][2] = {
        {"{id}", "colour"}, {"{language}", "de"}, {"{voice}", "Abel"}};
    Str path = str_from(route->path);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        path = str_replace(support_arena(), path, str_from(samples[i][0]), str_from(samples[i][1]));
    }
    return path.data;
}

static int status_of(const Route *route) {
    int connection = client_send(route->method, target_of(route), STR("{}"));
    int status = (int)strtol(read_until(connection, "\r\n").data + strlen("HTTP/1.1 "), NULL, 10);
    close(connection);
    return status;
}

static void start_with_team(void) {
    client_prepare(STORY);
    support_write(client.options.story, "locale/de.po", GERMAN);
    support_write(client.options.story, "locale/fr.po", GERMAN_HEAD);
    client.options.accounts = true;
    for (size_t i = 0; roles[i] != NULL; i++) {
        client_add_account(roles[i], roles[i], "de");
    }
    client_serve();
}

static const char *token_of(const char *name) {
    client.headers = client_sign_in(name);
    Answer token = expect(201, "POST", "/tokens", "{`name`:`test`}");
    return format("Authorization: Bearer %s\r\n", at(token, "secret"));
}

static void each_route_admits_its_roles_and_no_others(void **state) {
    (void)state;
    start_with_team();
    for (size_t role = 0; role < COUNT_OF(roles); role++) {
        client.headers = roles[role] != NULL ? token_of(roles[role]) : "";
        for (const Route *route = routes; route < routes + route_count; route++) {
            int status = status_of(route);
            bool admitted = status != 401 && status != 403 && status < 500;
            bool refused = status == (roles[role] != NULL ? 403 : 401);
            if (strchr(who_may(route), letters[role]) != NULL ? !admitted : !refused) {
                fail_msg("%s %s gave %c a %d", route->method, route->path, letters[role], status);
            }
        }
    }
    assert_file("story.wilco", STORY);
}

static void no_route_answers_another_site(void **state) {
    (void)state;
    client_start(STORY);
    const char *const headers[] = {
        "Host: evil.example\r\n",
        "Host: 127.0.0.1.evil.example\r\n",
        "Origin: http://evil.example\r\n",
        "Origin: http://localhost:1\r\n",
        "Origin: null\r\n",
        "Sec-Fetch-Site: cross-site\r\n",
        "Sec-Fetch-Site: same-site\r\n",
        "X-Forwarded-For: 203.0.113.9\r\n",
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        client.headers = headers[i];
        for (const Route *route = routes; route < routes + route_count; route++) {
            assert_int_equal(status_of(route), 403);
        }
    }
    client.headers = "Host: [::1]:80\r\nOrigin: http://[::1]:80\r\nSec-Fetch-Site: same-origin\r\n";
    get("/story");
    client.headers = "Sec-Fetch-Site: cross-site\r\n";
    get("//lines"); // A link to a page may be followed.
}

static void people_change_only_what_is_theirs(void **state) {
    (void)state;
    start_with_team();
    const char *writer = client.headers = token_of("writer");
    expect(201, "POST", "/lines/smoke/comments", "{`text`:`Mine`}");
    expect(201, "POST", "/lists", "{`name`:`Mine`}");

    client.headers = client_sign_in("translator");
    translate(200, "smoke", "Rauch.", "approved");
    assert_at(get("/history"), "changes.0.author", "translator");
    expect(403, "PUT", "/lines/smoke/translations/fr", "{`version`:``,`text`:`X`,`state`:`draft`}");
    expect(403, "DELETE", "/comments/1", NULL);
    expect(403, "DELETE", "/lists/1", NULL);
    assert_at(get("/tokens"), "tokens", "[]");
    expect(404, "DELETE", "/tokens/2", NULL);

    client.headers = writer;
    expect(204, "DELETE", "/comments/1", NULL);
    expect(204, "DELETE", "/tokens/2", NULL);
    expect(401, "GET", "/lines", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(each_route_admits_its_roles_and_no_others),
        STUDIO_TEST(no_route_answers_another_site),
        STUDIO_TEST(people_change_only_what_is_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
