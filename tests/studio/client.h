// A studio to test, on a loopback port of its own, and a small HTTP client to talk to it.
#ifndef WILCO_TESTS_STUDIO_CLIENT_H
#define WILCO_TESTS_STUDIO_CLIENT_H

#include "base/json.h"
#include "studio/studio.h"
#include "support/support.h"

// A test that may start a studio.
#define STUDIO_TEST(function) cmocka_unit_test_teardown(function, client_clean_up)
int client_clean_up(void **state);

#define CLIENT_PASSWORD "correct horse"

typedef struct Client {
    StudioOptions options;
    Studio *studio;
    uint16_t port;
    const char *headers; // Sent with each request. A Host is added unless they have one.
} Client;

extern Client client;

// Makes a story folder whose story.wilco is `script`. With client_start, also serves it.
void client_prepare(const char *script);
void client_serve(void);
void client_start(const char *script);
void client_stop(void);
void client_add_account(const char *name, const char *role, const char *language);
// Signs in, and returns the Cookie header to send.
const char *client_sign_in(const char *name);

typedef struct Answer {
    int status; // 0 if the connection failed.
    Str head;
    Str body;
    json_t *json;
} Answer;

// Returns a connected socket, or -1.
int client_send(const char *method, const char *target, Str body);
// `target` is below /api/v1, unless it starts with "//". Checks that a reply fits its route's
// shape.
Answer ask_with_bytes(const char *method, const char *target, Str body);
// In the JSON `body`, which may be NULL, a backtick stands for a double quote.
Answer ask(const char *method, const char *target, const char *body);
// The same, and the status must be this one.
Answer expect(int status, const char *method, const char *target, const char *body);
Answer get(const char *target);

// The value at a path such as "lines.0.text", as text: a string as it is, the rest as JSON.
const char *at(Answer answer, const char *path);
// That field of each item of the list at `path`, joined by "|".
const char *each(Answer answer, const char *path, const char *field);
const char *header_of(Answer answer, const char *name);
const char *format(const char *format, ...) PRINTF_LIKE(1, 2);

#define assert_at(answer, path, expected) assert_string_equal(at((answer), (path)), (expected))
#define assert_file(name, expected) assert_str(support_read(client.options.story, name), expected)

const char *version_of(const char *id);
// The id of the first line that a search finds.
const char *id_of(const char *query);
// Patches a line, from its current version, with `fields` such as "`text`:`Hello`".
Answer edit(int status, const char *id, const char *fields);
Answer translate(int status, const char *id, const char *text, const char *state);
// Changes a file behind the studio's back, and waits for the studio to notice. NULL removes it.
void change_on_disk(const char *name, const char *text);
// Reads from an event stream until it has sent `part`, and returns all that it read.
Str read_until(int stream, const char *part);

#endif
