// wilco test: runs `.play` transcripts.
#include "analysis/coverage.h"
#include "base/os.h"
#include "cli/cli.h"
#include "player/suite.h"

typedef struct Run {
    Suite suite;
    Coverage *coverage;
} Run;

static void measure(void *context, const Stage *stage, const Test *test, PlayerOptions *options) {
    (void)test;
    coverage_attach(((Run *)context)->coverage, stage, options);
}

static void show(void *context, const Test *test) {
    static const char *const words[] = {[TEST_PASSED] = "ok",
                                        [TEST_FAILED] = "FAILED",
                                        [TEST_UPDATED] = "updated",
                                        [TEST_BROKEN] = "FAILED"};
    static const char *const colours[] = {"\033[32m", "\033[1;31m", "\033[33m", "\033[1;31m"};
    const Suite *suite = &((const Run *)context)->suite;
    printf("%s%-7s%s %s\n", suite->colour ? colours[test->verdict] : "", words[test->verdict],
           suite->colour ? "\033[0m" : "", test->path);
    if (test->detail.length > 0) {
        printf(STR_FMT "\n", STR_ARG(test->detail));
    }
    (void)fflush(stdout);
}

static int summarize(const Suite *suite) {
    size_t failed = suite_count(suite, TEST_FAILED) + suite_count(suite, TEST_BROKEN);
    printf("%zu passed, %zu failed", suite_count(suite, TEST_PASSED), failed);
    if (suite->update) {
        printf(", %zu updated", suite_count(suite, TEST_UPDATED));
    }
    printf("\n");
    if (suite_count(suite, TEST_FAILED) > 0 && !suite->round_trip) {
        printf("If the story is meant to go this way now, run again with --update.\n");
    }
    return failed > 0 ? CLI_FAILED : CLI_OK;
}

static int run(const Arguments *arguments) {
    Run tests = {.coverage = coverage_create(arguments->arena)};
    Suite *suite = &tests.suite;
    *suite = (Suite){
        .arena = arguments->arena,
        .update = cli_flag(arguments, "update"),
        .round_trip = cli_flag(arguments, "round-trip"),
        .colour = os_wants_colour(stdout),
        .prepare = cli_flag(arguments, "coverage") ? measure : NULL,
        .finished = show,
        .context = &tests,
    };
    for (size_t i = 0; i == 0 || i < arguments->operand_count; i++) {
        Str error = {0};
        if (!suite_add(suite, cli_operand(arguments, i, "."), &error)) {
            return cli_fail(STR_FMT, STR_ARG(error));
        }
    }
    suite_run(suite);
    int status = summarize(suite);
    Str unreached = coverage_report(tests.coverage);
    printf(STR_FMT, STR_ARG(unreached));
    const char *junit = cli_value(arguments, "junit", NULL);
    if (junit && cli_write_output(arguments, junit, suite_junit(suite)) != CLI_OK) {
        return CLI_FAILED;
    }
    return status;
}

static const CommandOption options[] = {
    {"update", 'u', NULL, "Rewrite each test to expect what happens now"},
    {"coverage", 0, NULL, "Also list the lines, choices and rules that no test reaches"},
    {"junit", 0, "FILE", "Also write the results as JUnit XML"},
    {"round-trip", 0, NULL, "After every step, save and go on in a fresh world"},
    {0},
};

const Command test_command = {
    .name = "test",
    .summary = "Check that a story still goes as its .play files say",
    .operands = "[PATH...]",
    .description =
        "Runs the commands of each .play file, or of all those in a folder, and compares "
        "what happens with the rest of the file. NAME.play is played against NAME.wilco "
        "if that is beside it, and otherwise against the story folder around it.",
    .example = "wilco test\nwilco test tests/opening.play --update",
    .options = options,
    .run = run,
};
