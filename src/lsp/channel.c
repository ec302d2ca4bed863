// Reads and writes framed messages.
#include "lsp/channel.h"

#include "base/os.h"

#include <stdlib.h>

// A file of the largest size, with room for escapes.
#define MESSAGE_SIZE_LIMIT (2 * SOURCE_SIZE_LIMIT)

struct Channel {
    FILE *input;
    FILE *output;
    Thread *reader;
    Mutex *mutex;
    Condition *arrived;
    json_t *queue;
    bool has_ended;
};

// The length of the body, or -1 if there is no more that can be read.
static int64_t read_headers(FILE *input) {
    int64_t length = -1;
    bool has_header = false;
    for (char line[1024]; fgets(line, sizeof line, input);) {
        Str name;
        Str value;
        if (str_cut(str_from(line), ':', &name, &value)) {
            has_header = true;
            if (str_equal_ignoring_case(name, STR("Content-Length")) &&
                !str_to_int(str_trim(value), &length)) {
                length = -1;
            }
        } else if (length >= 0 && (uint64_t)length <= MESSAGE_SIZE_LIMIT) {
            return length;
        } else if (has_header || str_trim(name).length > 0) {
            (void)fputs("wilco lsp: each message must begin with its Content-Length, of at most "
                        "512 MB\n",
                        stderr);
            break;
        }
    }
    return -1;
}

// Half of a surrogate pair is legal in an editor's buffer, but not to jansson. U+FFFD has the same
// length, both as an escape and in UTF-16.
static void mend_surrogates(char *text, size_t length) {
    for (size_t at = 0; at + 6 <= length; at++) {
        if (text[at] != '\\') {
            continue;
        }
        char *escape = text + at++;
        if (escape[1] != 'u' || (escape[2] | 0x20) != 'd' || escape[3] < '8') {
            continue;
        }
        bool is_high = (escape[3] | 0x20) < 'c';
        if (is_high && at + 11 <= length && escape[6] == '\\' && escape[7] == 'u' &&
            (escape[8] | 0x20) == 'd' && (escape[9] | 0x20) >= 'c') {
            at += 10;
        } else {
            escape[2] = escape[3] = escape[4] = 'f';
            escape[5] = 'd';
        }
    }
}

static json_t *read_message(FILE *input) {
    int64_t length = read_headers(input);
    char *body = length >= 0 ? malloc((size_t)length + 1) : NULL;
    json_t *message = NULL;
    if (body && fread(body, 1, (size_t)length, input) == (size_t)length) {
        mend_surrogates(body, (size_t)length);
        message = json_loadb(body, (size_t)length, JSON_ALLOW_NUL, NULL);
        message = message ? message : json_null();
    }
    free(body);
    return message;
}

static void read_all(void *context) {
    Channel *channel = context;
    for (bool has_ended = false; !has_ended;) {
        json_t *message = read_message(channel->input);
        has_ended = !message || str_is(json_to_str(json_object_get(message, "method")), "exit");
        os_mutex_lock(channel->mutex);
        if (has_ended) {
            json_decref(message);
        } else {
            json_array_append_new(channel->queue, message);
        }
        channel->has_ended = has_ended;
        os_condition_wake_all(channel->arrived);
        os_mutex_unlock(channel->mutex);
    }
}

Channel *channel_open(FILE *input, FILE *output) {
    Channel *channel = malloc(sizeof *channel);
    if (!channel) {
        arena_out_of_memory();
    }
    json_object_seed(0); // Before there are two threads.
    *channel =
        (Channel){input, output, NULL, os_mutex_create(), os_condition_create(), json_array()};
    channel->reader = os_thread_start(read_all, channel);
    return channel;
}

void channel_close(Channel *channel) {
    os_thread_join(channel->reader);
    json_decref(channel->queue);
    os_condition_destroy(channel->arrived);
    os_mutex_destroy(channel->mutex);
    free(channel);
}

bool channel_receive(Channel *channel, uint32_t timeout_ms, json_t **message) {
    os_mutex_lock(channel->mutex);
    if (json_array_size(channel->queue) == 0 && !channel->has_ended && timeout_ms > 0) {
        os_condition_wait(channel->arrived, channel->mutex, timeout_ms);
    }
    *message = json_incref(json_array_get(channel->queue, 0));
    json_array_remove(channel->queue, 0);
    bool is_open = *message || !channel->has_ended;
    os_mutex_unlock(channel->mutex);
    return is_open;
}

void channel_send(Channel *channel, json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *text = json_dumps(message, JSON_COMPACT);
    if (!text) {
        arena_out_of_memory();
    }
    (void)fprintf(channel->output, "Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    (void)fflush(channel->output);
    free(text);
    json_decref(message);
}

void channel_notify(Channel *channel, const char *method, json_t *parameters) {
    channel_send(channel, json_pack("{ssso}", "method", method, "params", parameters));
}
