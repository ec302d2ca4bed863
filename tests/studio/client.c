// Starts studios, and speaks just enough HTTP/1.1 to them.
#include "client.h"

#include "base/files.h"
#include "studio/http/routes.h"
#include "studio/http/shape.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

Client client;

int client_clean_up(void **state) {
    client_stop();
    client = (Client){0};
    return support_clean_up(state);
}

const char *format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str text = str_format_list(support_arena(), format, arguments);
    va_end(arguments);
    return text.data;
}

void client_prepare(const char *script) {
    client.options = (StudioOptions){.story = support_folder(), .data = support_folder()};
    client.headers = "";
    support_write(client.options.story, "story.wilco", script);
}

void client_serve(void) {
    Str error = {0};
    client.studio = studio_start(support_arena(), &client.options, &error);
    if (client.studio == NULL) {
        fail_msg("%s", error.data);
    }
    client.port = (uint16_t)strtol(strrchr(studio_address(client.studio), ':') + 1, NULL, 10);
}

void client_start(const char *script) {
    client_prepare(script);
    client_serve();
}

void client_stop(void) {
    if (client.studio != NULL) {
        studio_stop(client.studio);
        client.studio = NULL;
    }
}

void client_add_account(const char *name, const char *role, const char *language) {
    StudioAccount account = {str_from(name), str_from(role), .password = STR(CLIENT_PASSWORD)};
    if (language != NULL) {
        LIST_PUSH(support_arena(), &account.languages, str_from(language));
    }
    Str error = {0};
    assert_true(studio_set_account(support_arena(), &client.options, &account, &error));
}

const char *client_sign_in(const char *name) {
    Answer answer = expect(200, "POST", "/session",
                           format("{`name`:`%s`,`password`:`" CLIENT_PASSWORD "`}", name));
    const char *cookie = header_of(answer, "Set-Cookie");
    return format("Cookie: %.*s\r\n", (int)strcspn(cookie, ";"), cookie);
}

int client_send(const char *method, const char *target, Str body) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(client.port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connection < 0) {
        return -1;
    }
    struct timeval patience = {.tv_sec = 60};
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (connect(connection, (struct sockaddr *)&address, sizeof address) != 0) {
        close(connection);
        return -1;
    }
    bool is_page = strncmp(target, "//", 2) == 0;
    bool is_framed = strstr(client.headers, "Content-Length") || strstr(client.headers, "chunked");
    Str head = str_from(format(
        "%s %s%s HTTP/1.1\r\nConnection: close\r\n%s%s%s\r\n", method, is_page ? "" : ROUTES_PREFIX,
        target + is_page, strstr(client.headers, "Host:") ? "" : "Host: localhost\r\n",
        is_framed ? "" : format("Content-Length: %zu\r\n", body.length), client.headers));
    Str whole = str_concat(support_arena(), head, body);
    send(connection, whole.data, whole.length, MSG_NOSIGNAL);
    return connection;
}

static bool receive_more(int connection, Buffer *out) {
    char bytes[16384];
    ssize_t count = recv(connection, bytes, sizeof bytes, 0);
    buffer_add_bytes(out, bytes, count > 0 ? (size_t)count : 0);
    return count > 0;
}

Str read_until(int stream, const char *part) {
    Buffer out = {.arena = support_arena()};
    for (int reads = 0; !str_contains(buffer_str(&out), str_from(part)); reads++) {
        if (!receive_more(stream, &out) || reads > 50) {
            fail_msg("the stream never sent %s, only:\n%s", part, buffer_str(&out).data);
        }
    }
    return buffer_str(&out);
}

static void check_shape(const char *method, const char *target, Answer answer) {
    const char *shape = answer.status >= 400 ? "error:Error" : NULL;
    Str path = {target, strcspn(target, "?")};
    json_t *parts = json_keep(support_arena(), json_object());
    for (const Route *route = routes; shape == NULL && route < routes + route_count; route++) {
        if (strcmp(route->method, method) == 0 && routes_match(route, path, parts)) {
            shape = route->reply;
            assert_int_equal(answer.status, route->creates ? 201 : 200);
        }
    }
    Str problem = shape != NULL && strchr(shape, '/') == NULL
                      ? shape_check(support_arena(), str_from(shape), answer.json)
                      : STR("");
    if (problem.length > 0) {
        fail_msg("%s %s: in the reply, %s\n%s", method, target, problem.data, answer.body.data);
    }
}

Answer ask_with_bytes(const char *method, const char *target, Str body) {
    Buffer out = {.arena = support_arena()};
    int connection = client_send(method, target, body);
    while (connection >= 0 && receive_more(connection, &out)) {
    }
    if (connection >= 0) {
        close(connection);
    }
    Str all = buffer_str(&out);
    size_t split = str_find(all, STR("\r\n\r\n"));
    if (split == STR_NOT_FOUND) {
        return (Answer){0};
    }
    Answer answer = {(int)strtol(all.data + strlen("HTTP/1.1 "), NULL, 10),
                     str_slice(all, 0, split + 2), str_skip(all, split + 4)};
    answer.json =
        json_keep(support_arena(), json_loadb(answer.body.data, answer.body.length, 0, NULL));
    if (answer.json != NULL) {
        check_shape(method, target, answer);
    }
    return answer;
}

Answer ask(const char *method, const char *target, const char *body) {
    return ask_with_bytes(method, target,
                          str_replace(support_arena(), str_from(body), STR("`"), STR("\"")));
}

Answer expect(int status, const char *method, const char *target, const char *body) {
    Answer answer = ask(method, target, body);
    if (answer.status != status) {
        fail_msg("%s %s %s gave %d, not %d: " STR_FMT, method, target, body ? body : "",
                 answer.status, status, STR_ARG(answer.body));
    }
    return answer;
}

Answer get(const char *target) {
    return expect(200, "GET", target, NULL);
}

static json_t *follow(json_t *value, const char *path) {
    for (Str rest = str_from(path), step; str_next_field(&rest, '.', &step);) {
        int64_t index = 0;
        value = json_is_array(value) && str_to_int(step, &index)
                    ? json_array_get(value, (size_t)index)
                    : json_object_getn(value, step.data, step.length);
    }
    return value;
}

const char *at(Answer answer, const char *path) {
    json_t *value = follow(answer.json, path);
    if (value == NULL || json_is_string(value)) {
        return json_is_string(value) ? json_string_value(value) : "";
    }
    return json_to_text(support_arena(), value, JSON_COMPACT | JSON_ENCODE_ANY).data;
}

const char *each(Answer answer, const char *path, const char *field) {
    Buffer out = {.arena = support_arena()};
    for (size_t i = 0; i < json_array_size(follow(answer.json, path)); i++) {
        buffer_printf(&out, "%s%s", i > 0 ? "|" : "",
                      at(answer, format("%s.%zu.%s", path, i, field)));
    }
    return buffer_str(&out).data;
}

const char *header_of(Answer answer, const char *name) {
    for (Str rest = answer.head, line; str_next_line(&rest, &line);) {
        if (str_take_prefix(&line, str_from(format("%s: ", name)))) {
            return str_to_c(support_arena(), line);
        }
    }
    return "";
}

const char *version_of(const char *id) {
    return at(get(format("/lines/%s", id)), "version");
}

const char *id_of(const char *query) {
    return at(get(format("/lines?q=%s", query)), "lines.0.id");
}

Answer edit(int status, const char *id, const char *fields) {
    return expect(status, "PATCH", format("/lines/%s", id),
                  format("{`version`:`%s`,%s}", version_of(id), fields));
}

Answer translate(int status, const char *id, const char *text, const char *state) {
    const char *version = at(get(format("/lines/%s?language=de", id)), "translation.version");
    return expect(status, "PUT", format("/lines/%s/translations/de", id),
                  format("{`version`:`%s`,`text`:`%s`,`state`:`%s`}", version, text, state));
}

void change_on_disk(const char *name, const char *text) {
    ask("GET", "/pack", NULL); // Waits for the build that follows an edit, whose event is not ours.
    int stream = client_send("GET", "/events", STR(""));
    read_until(stream, "event: hello");
    if (text != NULL) {
        support_write(client.options.story, name, text);
    } else {
        files_remove(support_arena(), path_join(support_arena(), client.options.story, name), NULL);
    }
    read_until(stream, "event: story");
    close(stream);
}
