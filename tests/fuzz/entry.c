// libFuzzer's way in. WILCO_FUZZ names the target, and WILCO_CORPUS a folder to put its seeds in.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const FuzzTarget *target;

static void clean_up(void) {
    support_clean_up(NULL);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    const char *name = getenv("WILCO_FUZZ");
    const char *corpus = getenv("WILCO_CORPUS");
    for (size_t at = 0; fuzz_target_at(at); at++) {
        if (!name) {
            puts(fuzz_target_at(at)->name);
        } else if (strcmp(fuzz_target_at(at)->name, name) == 0) {
            target = fuzz_target_at(at);
        }
    }
    if (!target) {
        exit(name ? 2 : 0);
    }
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    StrList seeds = target->prepare(target);
    for (size_t at = 0; corpus && at < seeds.count; at++) {
        support_write_bytes(corpus, str_format(support_arena(), "seed-%zu", at).data,
                            seeds.items[at]);
    }
    return atexit(clean_up);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_create();
    target->run(arena, (Str){(const char *)data, size});
    arena_destroy(arena);
    return 0;
}
