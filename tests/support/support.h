// What every C test includes: cmocka, an arena, temporary folders and seeded random numbers.
//
//     int main(void) {
//         const struct CMUnitTest tests[] = {TEST(empty_files_have_one_line)};
//         return cmocka_run_group_tests(tests, NULL, NULL);
//     }
#ifndef WILCO_TESTS_SUPPORT_H
#define WILCO_TESTS_SUPPORT_H

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/str.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// A test whose arena and folders are removed when it ends.
#define TEST(function) cmocka_unit_test_teardown(function, support_clean_up)
int support_clean_up(void **state);

Arena *support_arena(void);
// A new, empty folder.
const char *support_folder(void);
// Writes `folder/name`, making the folders between, and returns its path.
const char *support_write(const char *folder, const char *name, const char *text);
const char *support_write_bytes(const char *folder, const char *name, Str bytes);
// Reads `folder/name`, or fails the test.
Str support_read(const char *folder, const char *name);
// The absolute path of a file in the repository.
const char *support_source_path(const char *relative);

// The next number below `bound` in the sequence that `seed` is at.
uint32_t support_random(uint64_t *seed, uint32_t bound);

// The first diagnostic with this code, or NULL.
const Diagnostic *support_find_diagnostic(const Diagnostics *list, const char *code);

#define assert_str(actual, expected)                                                               \
    assert_string_equal(str_to_c(support_arena(), (actual)), (expected))
#define assert_str_contains(text, part) support_check_contains((text), (part), __FILE__, __LINE__)
void support_check_contains(Str text, const char *part, const char *file, int line);

#endif
