// Loads the public Twee, Twine and yEd files in the folder that WILCO_OUTSIDE names, and compares
// what they hold with the counts in its SOURCES.tsv.
#include "support/support.h"

#include "project/project.h"
#include "readers/prose.h"

#include <stdlib.h>

enum { SKIPPED = 77, EXPECTED_COLUMN = 5 };

// The table's word for a count, and the reader's. Where a word occurs twice, the first is meant.
static const struct {
    const char *word;
    const char *count;
} counts[] = {
    {"header_lines=", "headers"},
    {"with_metadata=", "headers with metadata"},
    {"link_matches=", "links"},
    {" passages=", "passages"},
    {"stories=", "stories"},
    {" nodes=", "nodes"},
    {" edges=", "edges"},
    {"nested_graphs=", "groups"},
    {"nonblank_node_labels=", "node labels"},
    {"nonblank_edge_labels=", "edge labels"},
};

static void check_file(const char *path, Str expected) {
    Project *project = project_load(path, NULL);
    assert_int_equal(project->diagnostics.error_count, 0);
    size_t compared = 0;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Str word = str_from(counts[i].word);
        size_t at = str_find(expected, word);
        int64_t number;
        if (at != STR_NOT_FOUND) {
            assert_true(
                str_to_int(prose_first_word(str_skip(expected, at + word.length)), &number));
            size_t found = reading_count(project->files.items[0].reading, counts[i].count);
            if (found != (size_t)number) {
                fail_msg("%s has %d %s, but %zu were read", path, (int)number, counts[i].count,
                         found);
            }
            compared++;
        }
    }
    assert_true(compared >= 3);
    project_destroy(project);
}

static void public_files_load_with_their_counts(void **state) {
    (void)state;
    Arena *arena = support_arena();
    const char *folder = getenv("WILCO_OUTSIDE");
    Str table = support_read(folder, "SOURCES.tsv");
    size_t files = 0;
    for (Str row; str_next_line(&table, &row);) {
        Str fields[EXPECTED_COLUMN + 1] = {0};
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            str_next_field(&row, '\t', &fields[i]);
        }
        if (prose_is_one_of(prose_first_word(fields[0]), "twee twine graphml")) {
            check_file(path_join(arena, folder, str_to_c(arena, fields[0])),
                       fields[EXPECTED_COLUMN]);
            files++;
        }
    }
    assert_true(files > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(public_files_load_with_their_counts)};
    return getenv("WILCO_OUTSIDE") ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
