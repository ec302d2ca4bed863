// A short, repeatable pass over every fuzz target: its seeds, the inputs in found/ that once broke
// it, and seeded mutations.
#include <string.h>

#include "base/buffer.h"
#include "base/files.h"
#include "fuzz.h"

enum { MUTATIONS = 120 };

static Str mutate(Arena *arena, Str input, uint64_t *seed) {
    Buffer out = {.arena = arena};
    uint32_t at = support_random(seed, (uint32_t)input.length);
    uint32_t other = support_random(seed, (uint32_t)input.length);
    size_t length = 1 + support_random(seed, 24);
    length = length < input.length - other ? length : input.length - other;
    buffer_add(&out, str_slice(input, 0, at));
    switch (support_random(seed, 4)) {
    case 0:
        buffer_add(&out, str_slice(input, other, other + length));
        buffer_add(&out, str_skip(input, at));
        break;
    case 1:
        buffer_add(&out, str_skip(input, at + length < input.length ? at + length : at));
        break;
    default:
        for (size_t left = 3; left > 0 && at < input.length; left--, at++) {
            buffer_add_char(&out, (char)support_random(seed, left == 3 ? 128 : 256));
        }
        buffer_add(&out, str_skip(input, at));
    }
    return buffer_str(&out);
}

static bool run(const FuzzTarget *target, Str input) {
    Arena *arena = arena_create();
    bool accepted = target->run(arena, input);
    arena_destroy(arena);
    return accepted;
}

static void survives(void **state) {
    const FuzzTarget *target = *state;
    Arena *arena = support_arena();
    StrList seeds = target->prepare(target);
    for (size_t at = 0; at < seeds.count; at++) {
        assert_true(run(target, seeds.items[at]));
    }
    const char *found = path_join(arena, support_source_path("tests/fuzz/found"), target->name);
    PathList paths = {0};
    Str error;
    files_walk(arena, found, NULL, NULL, &paths, &error);
    for (size_t at = 0; at < paths.count; at++) {
        run(target, support_read(found, path_relative(arena, found, paths.items[at])));
    }
    uint64_t seed = 1;
    for (size_t round = 0; round < MUTATIONS; round++) {
        run(target, mutate(arena, seeds.items[round % seeds.count], &seed));
    }
}

int main(void) {
    int failed = 0;
    for (size_t at = 0; fuzz_target_at(at); at++) {
        const struct CMUnitTest test[] = {{fuzz_target_at(at)->name, survives, NULL,
                                           support_clean_up, (void *)fuzz_target_at(at)}};
        failed += cmocka_run_group_tests(test, NULL, NULL);
    }
    return failed != 0;
}
