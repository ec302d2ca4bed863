// Signing in, the limits on requests, and paths that must stay in the story.
#include "client.h"
#include "stories.h"

#include "base/files.h"
#include "studio/http/routes.h"
#include "studio/http/throttle.h"

#include <string.h>
#include <unistd.h>

static Str failure_to_start(StudioOptions options) {
    Str error = {0};
    assert_null(studio_start(support_arena(), &options, &error));
    return error;
}

static void it_will_not_face_a_network_without_an_admin(void **state) {
    (void)state;
    client_prepare(STORY);
    StudioOptions options = client.options;
    options.listen = "0.0.0.0";
    assert_str_contains(failure_to_start(options), "wilco studio account NAME");
    options = client.options;
    options.url = "https://studio.example.com";
    assert_str_contains(failure_to_start(options), "needs accounts");
    options.url = "studio.example.com";
    assert_str_contains(failure_to_start(options), "--url must be");
    client_serve();
    assert_str_contains(failure_to_start(client.options), "another studio is already using");
}

static void a_session_is_a_guarded_cookie_that_ends_when_it_should(void **state) {
    (void)state;
    client_prepare(STORY);
    client.options.url = "https://studio.example.com/";
    client_add_account("ada", "admin", NULL);
    client_serve();
    client.headers = "Origin: https://studio.example.com\r\n";
    Answer welcome =
        expect(200, "POST", "/session", "{`name`:`ADA`,`password`:`" CLIENT_PASSWORD "`}");
    assert_str_contains(str_from(header_of(welcome, "Set-Cookie")),
                        "; HttpOnly; SameSite=Strict; Secure");

    const char *ada = client.headers = client_sign_in("ada");
    expect(422, "POST", "/accounts", "{`name`:`bo`,`role`:`writer`,`password`:`123456789`}");
    expect(422, "POST", "/accounts", "{`name`:`bo`,`role`:`translator`,`password`:`1234567890`}");
    expect(409, "POST", "/accounts", "{`name`:`Ada`,`role`:`viewer`,`password`:`1234567890`}");
    expect(201, "POST", "/accounts",
           "{`name`:`bo`,`role`:`writer`,`password`:`" CLIENT_PASSWORD "`}");
    expect(409, "PATCH", "/accounts/ada", "{`role`:`viewer`}");
    expect(409, "DELETE", "/accounts/ada", NULL);

    const char *bo = client.headers = client_sign_in("bo");
    int stream = client_send("GET", "/events", STR(""));
    read_until(stream, "event: hello");
    client.headers = ada;
    expect(200, "PATCH", "/accounts/bo", "{`role`:`viewer`}");
    client.headers = bo;
    edit(403, "smoke", "`text`:`Demoted`");
    client.headers = ada;
    expect(204, "DELETE", "/accounts/bo", NULL);
    edit(200, "smoke", "`text`:`Not for Bo`");
    assert_false(str_contains(read_until(stream, "0\r\n\r\n"), STR("smoke")));
    close(stream);

    expect(422, "PUT", "/session/password", "{`current`:`wrong`,`password`:`battery staple`}");
    expect(204, "PUT", "/session/password",
           "{`current`:`" CLIENT_PASSWORD "`,`password`:`battery staple`}");
    expect(401, "GET", "/lines", NULL);
    client_stop();
    Str stored = support_read(client.options.data, "studio.db");
    assert_str_contains(stored, "$argon2id$");
    assert_false(str_contains(stored, STR("battery staple")));
}

static void guessing_is_slowed_and_signing_out_ends_the_session(void **state) {
    (void)state;
    client_prepare(STORY);
    client.options.accounts = true;
    client_add_account("ada", "admin", NULL);
    client_serve();
    client.headers = client_sign_in("ada");
    expect(204, "DELETE", "/session", NULL);
    expect(401, "GET", "/lines", NULL);
    for (int i = 0; i < THROTTLE_TRIES_PER_NAME; i++) {
        expect(401, "POST", "/session", "{`name`:`ada`,`password`:`guess`}");
    }
    Answer slowed =
        expect(429, "POST", "/session", "{`name`:`Ada`,`password`:`" CLIENT_PASSWORD "`}");
    assert_string_not_equal(header_of(slowed, "Retry-After"), "");
    expect(401, "POST", "/session", "{`name`:`nobody`,`password`:`guess`}");
}

static void tries_come_back_with_time_and_not_with_a_flood_of_names(void **state) {
    (void)state;
    Throttle *throttle = ARENA_NEW(support_arena(), Throttle);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(throttle_wait(throttle, STR("ada"), 3, 100), 0);
        throttle_count_failure(throttle, STR("ada"), 100);
    }
    for (int i = 0; i < THROTTLE_KEYS + 10; i++) {
        throttle_count_failure(throttle, str_from(format("%d", i)), 101);
    }
    assert_int_equal(throttle_wait(throttle, STR("ada"), 3, 110), THROTTLE_SECONDS_PER_TRY - 10);
    assert_int_equal(throttle_wait(throttle, STR("ada"), 3, 100 + THROTTLE_SECONDS_PER_TRY), 0);
}

static void bodies_stop_at_their_limits(void **state) {
    (void)state;
    client_start(STORY);
    const char *list = "{`name`:`Padded`}";
    expect(413, "POST", "/lists", format("%*s", ROUTES_JSON_LIMIT + 1, list));
    expect(201, "POST", "/lists", format("%*s", ROUTES_JSON_LIMIT, list));
    expect(413, "POST", "/session", format("%*s", ROUTES_STRANGER_LIMIT + 1, "{}"));
    expect(400, "POST", "/session", format("%*s", ROUTES_STRANGER_LIMIT, "{}"));
    client.headers = "Transfer-Encoding: chunked\r\n";
    expect(413, "POST", "/session",
           format("%x\r\n%*s\r\n0\r\n\r\n", ROUTES_STRANGER_LIMIT + 1, ROUTES_STRANGER_LIMIT + 1,
                  "{}"));
    client.headers = format("Content-Length: %d\r\n", ROUTES_SCREENPLAY_LIMIT + 1);
    expect(413, "POST", "/screenplays", NULL);
    client.headers = "";
    expect(200, "POST", "/screenplays/preview", "ABEL\nHello.\n");
    client_stop();
    PathList left = {0};
    assert_true(
        files_list(support_arena(), format("%s/studio.uploads", client.options.data), &left, NULL));
    assert_int_equal(left.count, 0);
}

static void no_path_leaves_the_story(void **state) {
    (void)state;
    const char *outside = support_folder();
    const char *linked = "conversation Far\n    Abel: Away. #id:far\n";
    client_prepare(STORY);
    const char *story = client.options.story;
    assert_int_equal(
        symlink(support_write(outside, "far.wilco", linked), format("%s/far.wilco", story)), 0);
    assert_int_equal(symlink(outside, format("%s/locale", story)), 0);
    client_serve();
    edit(409, "far", "`text`:`Written through a link`");
    expect(409, "POST", "/languages", "{`language`:`de`}");
    assert_str(support_read(outside, "far.wilco"), linked);
    assert_false(files_exists(format("%s/de.po", outside)));
    const char *const targets[] = {"//../story.wilco", "//assets/../../story.wilco",
                                   "//story.wilco", "/lines/colour/takes/en/..%2F..%2F/story.wilco",
                                   "/pack/..%2Fstory.wilco"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        assert_false(str_contains(ask("GET", targets[i], NULL).body, STR("ridge")));
    }
}

static void page_routes_get_the_application_and_the_api_describes_itself(void **state) {
    (void)state;
    client_start(STORY);
    Answer page = get("//graph/Smoke.paid");
    assert_string_equal(page.body.data, get("//").body.data);
    assert_str_contains(page.head, "text/html");
    assert_str_contains(page.head, "frame-ancestors 'none'");
    expect(404, "GET", "//assets/gone.js", NULL);
    expect(404, "GET", "/nothing", NULL);
    assert_string_equal(header_of(expect(405, "PUT", "/lines", NULL), "Allow"), "GET, PATCH");

    Answer api = get("/openapi.json");
    size_t operations = 0;
    json_t *paths = json_object_get(api.json, "paths");
    for (void *path = json_object_iter(paths); path; path = json_object_iter_next(paths, path)) {
        operations += json_object_size(json_object_iter_value(path));
    }
    assert_int_equal(operations, route_count);
    assert_at(api, "paths./lines/{id}.patch.requestBody.content.application/json.schema.required",
              "[\"version\"]");
    assert_at(api, "components.schemas.Line.properties.voices.items.$ref",
              "#/components/schemas/Voice");
}

static void guesses_from_one_address_lock_nobody_else_out(void **state) {
    (void)state;
    client_prepare(STORY);
    client.options.url = "https://studio.example.com";
    client_add_account("ada", "admin", NULL);
    client_serve();
    client.headers = "X-Forwarded-For: 192.0.2.1\r\n";
    for (int i = 0; i < THROTTLE_TRIES_PER_NAME + THROTTLE_TRIES_PER_NAME_IN_ALL; i++) {
        expect(i < THROTTLE_TRIES_PER_NAME ? 401 : 429, "POST", "/session",
               "{`name`:`ada`,`password`:`guess`}");
    }
    client.headers = "X-Forwarded-For: 192.0.2.2\r\n";
    expect(200, "POST", "/session", "{`name`:`ada`,`password`:`" CLIENT_PASSWORD "`}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(it_will_not_face_a_network_without_an_admin),
        STUDIO_TEST(a_session_is_a_guarded_cookie_that_ends_when_it_should),
        STUDIO_TEST(guessing_is_slowed_and_signing_out_ends_the_session),
        STUDIO_TEST(tries_come_back_with_time_and_not_with_a_flood_of_names),
        STUDIO_TEST(bodies_stop_at_their_limits),
        STUDIO_TEST(no_path_leaves_the_story),
        STUDIO_TEST(page_routes_get_the_application_and_the_api_describes_itself),
        STUDIO_TEST(guesses_from_one_address_lock_nobody_else_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
