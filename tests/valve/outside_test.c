// Reads public KeyValues files and scenes, if WILCO_OUTSIDE names the folder that holds them, and
// checks the counts that its SOURCES.tsv gives.
#include "support/support.h"

#include "project/project.h"

#include <stdlib.h>

enum { SKIPPED = 77 };

static void release(void *project) {
    project_destroy(project);
}

static const Reading *load(const char *name) {
    Project *project =
        project_load(path_join(support_arena(), getenv("WILCO_OUTSIDE"), name), NULL);
    arena_defer(support_arena(), release, project);
    assert_int_equal(project->diagnostics.error_count, 0);
    assert_null(support_find_diagnostic(&project->diagnostics, "malformed"));
    return project->files.items[0].reading;
}

// The number after `label` in the file's row.
static size_t expected(const char *name, const char *label) {
    Str table = support_read(getenv("WILCO_OUTSIDE"), "SOURCES.tsv");
    Str row = {0};
    while (str_next_line(&table, &row) && !str_starts_with(row, str_from(name))) {
    }
    size_t at = str_find(row, str_from(label));
    assert_true(str_starts_with(row, str_from(name)) && at != STR_NOT_FOUND);
    return strtoul(row.data + at + str_from(label).length, NULL, 10);
}

static void keyvalues_files_have_their_counts(void **state) {
    (void)state;
    const char *names[] = {"keyvalues/budhud-chat_russian.txt", "keyvalues/budhud-gamemenu.res",
                           "keyvalues/vkv-conditional.vdf"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Reading *reading = load(names[i]);
        size_t includes = reading_count(reading, "includes");
        assert_int_equal(includes, expected(names[i], "#base="));
        assert_int_equal(reading_count(reading, "blocks"), expected(names[i], "blocks:"));
        // The table counts a #base line as a value.
        assert_int_equal(reading_count(reading, "values") + includes,
                         expected(names[i], "values:"));
    }
    assert_int_equal(reading_count(load(names[0]), "tokens"), expected(names[0], "tokens:"));
    // Each of its values has a condition. The table's own figure misses some, such as `[1]`.
    assert_int_equal(reading_count(load(names[2]), "conditions"), expected(names[2], "values:"));
}

static void a_scene_has_its_counts(void **state) {
    (void)state;
    const char *name = "vcd/srctools-sample.vcd";
    const Reading *reading = load(name);
    assert_int_equal(reading_count(reading, "actors"), expected(name, "actors="));
    assert_int_equal(reading_count(reading, "channels"), expected(name, "channels="));
    assert_int_equal(reading_count(reading, "speeches"), expected(name, "speak:"));
    assert_int_equal(reading_count(reading, "triggers"), expected(name, "firetrigger:"));
    const char *types[] = {"firetrigger:", "gesture:", "lookat:", "loop:",
                           "moveto:",      "section:", "speak:",  "stoppoint:"};
    size_t events = 0;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        events += expected(name, types[i]);
    }
    assert_int_equal(reading_count(reading, "events"), events);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(keyvalues_files_have_their_counts),
                                       TEST(a_scene_has_its_counts)};
    return getenv("WILCO_OUTSIDE") ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
