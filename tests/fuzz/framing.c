// Fuzzes the language server's framing. The messages are not acted on, since they can name any
// path.
#include <stdio.h>

#include "base/buffer.h"
#include "fuzz.h"
#include "lsp/channel.h"

StrList fuzz_prepare_framing(const FuzzTarget *target) {
    (void)target;
    static const char *const bodies[] = {
        "{\"id\":1,\"method\":\"initialize\",\"params\":{\"text\":\"\\ud83d \\ud83d\\ude42\"}}",
        "{\"method\":\"exit\"}"};
    Buffer stream = {.arena = support_arena()};
    for (size_t at = 0; at < COUNT_OF(bodies); at++) {
        buffer_printf(&stream, "Content-Type: x\r\nContent-Length: %zu\r\n\r\n%s",
                      str_from(bodies[at]).length, bodies[at]);
    }
    StrList seeds = {0};
    LIST_PUSH(support_arena(), &seeds, buffer_str(&stream));
    return seeds;
}

bool fuzz_framing(Arena *arena, Str input) {
    if (input.length == 0) {
        return false;
    }
    FILE *stream = fmemopen(arena_copy(arena, input.data, input.length), input.length, "rb");
    Channel *channel = channel_open(stream, stdout);
    bool understood = false;
    for (json_t *message = NULL; channel_receive(channel, 1000, &message); json_decref(message)) {
        understood = understood || json_is_object(message);
    }
    channel_close(channel);
    assert_int_equal(fclose(stream), 0);
    return understood;
}
