// The helpers that C tests share.
#include "support/support.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

static Arena *test_arena;

int support_clean_up(void **state) {
    (void)state;
    arena_destroy(test_arena);
    test_arena = NULL;
    return 0;
}

static void clean_up_at_exit(void) {
    support_clean_up(NULL);
}

Arena *support_arena(void) {
    static bool registered;
    if (!registered) {
        registered = atexit(clean_up_at_exit) == 0;
    }
    if (!test_arena) {
        test_arena = arena_create();
    }
    return test_arena;
}

static void remove_folder(void *path) {
    Arena *scratch = arena_create();
    files_remove(scratch, path, NULL);
    arena_destroy(scratch);
}

const char *support_folder(void) {
    const char *folder = files_make_temporary_folder(support_arena(), NULL);
    assert_non_null(folder);
    arena_defer(support_arena(), remove_folder, (void *)folder);
    return folder;
}

const char *support_write_bytes(const char *folder, const char *name, Str bytes) {
    const char *path = path_join(support_arena(), folder, name);
    Str error = {0};
    if (!files_replace(support_arena(), path, bytes, &error)) {
        fail_msg("%s", error.data);
    }
    return path;
}

const char *support_write(const char *folder, const char *name, const char *text) {
    return support_write_bytes(folder, name, str_from(text));
}

Str support_read(const char *folder, const char *name) {
    const char *path = path_join(support_arena(), folder, name);
    Str bytes = {0};
    Str error = {0};
    if (!files_read(support_arena(), path, SOURCE_SIZE_LIMIT, &bytes, &error)) {
        fail_msg("%s", error.data);
    }
    return bytes;
}

const char *support_source_path(const char *relative) {
    return path_join(support_arena(), WILCO_SOURCE, relative);
}

// SplitMix64.
uint32_t support_random(uint64_t *seed, uint32_t bound) {
    uint64_t value = *seed += 0x9E3779B97F4A7C15U;
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return (uint32_t)((value ^ (value >> 31)) % bound);
}

const Diagnostic *support_find_diagnostic(const Diagnostics *list, const char *code) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i]->code, code) == 0) {
            return list->items[i];
        }
    }
    return NULL;
}

void support_check_contains(Str text, const char *part, const char *file, int line) {
    if (!str_contains(text, str_from(part))) {
        print_error("\"%s\" is not in:\n" STR_FMT "\n", part, STR_ARG(text));
        _fail(file, line);
    }
}
