// Finds `.play` tests and their stories, and runs them.
#include "player/suite.h"

#include "base/os.h"
#include "player/transcript.h"

#include <string.h>

static void add_test(Suite *suite, const char *path) {
    Arena *arena = suite->arena;
    const char *beside = path_with_extension(arena, path, ".wilco");
    const char *story = files_exists(beside) ? beside : project_enclosing(arena, path);
    LIST_PUSH(arena, &suite->tests, (Test){.path = path, .story = story});
}

bool suite_add(Suite *suite, const char *path, Str *error) {
    Arena *arena = suite->arena;
    size_t before = suite->tests.count;
    PathList paths = {0};
    if (!files_exists(path)) {
        *error = str_format(arena, "there is no file or folder %s", path);
        return false;
    }
    if (!files_is_folder(path)) {
        LIST_PUSH(arena, &paths,
                  project_is_source_path(path) ? path_with_extension(arena, path, ".play") : path);
    } else if (!files_walk(arena, path, NULL, NULL, &paths, error)) {
        return false;
    }
    for (size_t i = 0; i < paths.count; i++) {
        if (path_has_extension(paths.items[i], ".play") && files_exists(paths.items[i])) {
            add_test(suite, paths.items[i]);
        }
    }
    *error =
        str_format(arena, "%s has no .play tests; `wilco play --record NAME.play` makes one", path);
    return suite->tests.count > before;
}

// The story that is being tested, and its errors.
typedef struct Bench {
    Suite *suite;
    const char *story;
    Stage *stage;
    Buffer errors;
} Bench;

static void keep_errors(void *context, Diagnostics *diagnostics) {
    Bench *bench = context;
    for (size_t i = 0; i < diagnostics->count; i++) {
        if (diagnostics->items[i]->severity == SEVERITY_ERROR) {
            diagnostics_format(&bench->errors, diagnostics->items[i], bench->suite->colour);
        }
    }
}

static TestVerdict broken(const Suite *suite, Test *test, Str why) {
    test->detail = str_format(suite->arena, "%s: " STR_FMT "\n", test->path, STR_ARG(why));
    return TEST_BROKEN;
}

static TestVerdict judge(const Suite *suite, Test *test, const Transcript *transcript) {
    Buffer diff = {.arena = suite->arena};
    transcript_write_diff(transcript, &diff, suite->colour);
    test->detail = buffer_str(&diff);
    test->line = transcript_first_difference(transcript);
    if (!suite->update) {
        return TEST_FAILED;
    }
    Str error = {0};
    if (!source_write(transcript->arena, transcript->source, transcript_updated(transcript),
                      &error)) {
        return broken(suite, test, error);
    }
    return TEST_UPDATED;
}

static TestVerdict run_test(const Bench *bench, Arena *scratch, Test *test) {
    const Suite *suite = bench->suite;
    Str error = {0};
    const Source *source = source_read(scratch, test->path, &error);
    if (!source || source->damaged) {
        return broken(suite, test, source ? STR("this is not a text file") : error);
    }
    PlayerOptions options = stage_options(bench->stage, path_folder(scratch, test->path));
    options.round_trip = suite->round_trip;
    if (suite->prepare) {
        suite->prepare(suite->context, bench->stage, test, &options);
    }
    const char *refusal = NULL;
    Player *player = player_create(&options, &refusal);
    if (!player) {
        return broken(suite, test, str_from(refusal));
    }
    Transcript transcript = transcript_read(scratch, source);
    bool passed = transcript_run(&transcript, player);
    player_destroy(player);
    return passed ? TEST_PASSED : judge(suite, test, &transcript);
}

static int by_story(const void *a, const void *b) {
    return strcmp(((const Test *)a)->story, ((const Test *)b)->story);
}

void suite_run(Suite *suite) {
    LIST_SORT(&suite->tests, by_story);
    Bench bench = {.suite = suite};
    Arena *scratch = arena_create();
    for (size_t i = 0; i < suite->tests.count; i++) {
        Test *test = &suite->tests.items[i];
        double start = os_clock();
        bench.errors = (Buffer){.arena = suite->arena};
        if (!bench.story || strcmp(bench.story, test->story) != 0) {
            stage_close(bench.stage);
            bench.story = test->story;
            bench.stage = stage_open(test->story, keep_errors, &bench);
        }
        Str problem = str_format(scratch, "not run, because %s has errors", test->story);
        test->verdict =
            bench.stage ? run_test(&bench, scratch, test) : broken(suite, test, problem);
        if (test->verdict != TEST_PASSED) {
            test->detail = str_concat(suite->arena, buffer_str(&bench.errors), test->detail);
        }
        test->seconds = os_clock() - start;
        if (suite->finished) {
            suite->finished(suite->context, test);
        }
        arena_reset(scratch);
    }
    stage_close(bench.stage);
    arena_destroy(scratch);
}

size_t suite_count(const Suite *suite, TestVerdict verdict) {
    size_t count = 0;
    for (size_t i = 0; i < suite->tests.count; i++) {
        count += suite->tests.items[i].verdict == verdict;
    }
    return count;
}
