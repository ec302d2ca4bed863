// wilco explore: plays a story in every way that a game could.
#include "analysis/explore/report.h"
#include "base/json.h"
#include "base/os.h"
#include "cli/cli.h"

#include <inttypes.h>

static const char *const result_names[] = {
    [EXPLORE_UNKNOWN] = "unknown", [EXPLORE_HOLDS] = "holds", [EXPLORE_BROKEN] = "broken"};

static void show_progress(const ExploreCounts *counts) {
    if (counts->random_inputs > 0) {
        fprintf(stderr, "\r\033[K%.0f s: playing at random, %" PRIu64 " inputs", counts->seconds,
                counts->random_inputs);
    } else {
        fprintf(stderr, "\r\033[K%.0f s: %" PRIu64 " states, %" PRIu64 " still to play on from",
                counts->seconds, counts->states, counts->waiting);
    }
}

static uint32_t line_of(Span span) {
    return span.source ? source_line_number(span.source, span.start) : 0;
}

// ---- As JSON ----

static json_t *text_or_null(Str text) {
    return text.length > 0 ? json_from_str(text) : json_null();
}

static json_t *texts_to_json(StrList texts) {
    json_t *array = json_array();
    for (size_t i = 0; i < texts.count; i++) {
        json_array_append_new(array, json_from_str(texts.items[i]));
    }
    return array;
}

static void print_json(const ExploreReport *report) {
    const Exploration *found = &report->exploration;
    json_t *diagnostics = diagnostics_to_json(&report->diagnostics);
    json_t *promises = json_array();
    for (size_t i = 0; i < report->transcripts.count; i++) {
        json_object_set_new(json_array_get(diagnostics, i), "transcript",
                            text_or_null(report->transcripts.items[i]));
    }
    for (size_t i = 0; i < report->promises.count; i++) {
        const ExplorePromise *promise = &found->promises.items[i];
        Span span = report->promises.items[i]->span;
        json_array_append_new(
            promises, json_pack("{so si ss so}", "file", json_from_str(str_from(span.source->path)),
                                "line", (int)line_of(span), "result", result_names[promise->result],
                                "transcript", text_or_null(promise->transcript)));
    }
    cli_print_json(json_pack("{so so so so sb sI}", "diagnostics", diagnostics, "promises",
                             promises, "assumptions", texts_to_json(found->assumptions), "gaps",
                             texts_to_json(found->gaps), "exhausted",
                             found->counts.states > 0 && found->gaps.count == 0, "states",
                             (json_int_t)found->counts.states));
}

// ---- As text ----

static void print_transcripts(const ExploreReport *report) {
    for (size_t i = 0; i < report->transcripts.count; i++) {
        const Diagnostic *diagnostic = report->diagnostics.items[i];
        if (report->transcripts.items[i].length > 0) {
            printf("// %s at %s:%u\n" STR_FMT "\n", diagnostic->code,
                   diagnostic->path ? diagnostic->path : "", line_of(diagnostic->span),
                   STR_ARG(report->transcripts.items[i]));
        }
    }
}

static void print_summary(const ExploreReport *report) {
    const Exploration *found = &report->exploration;
    printf("Assuming that the game\n");
    for (size_t i = 0; i < found->assumptions.count; i++) {
        printf("  " STR_FMT "\n", STR_ARG(found->assumptions.items[i]));
    }
    printf("\n");
    for (size_t i = 0; i < report->promises.count; i++) {
        Span span = report->promises.items[i]->span;
        printf("%-8s%s:%u  " STR_FMT "\n%s", result_names[found->promises.items[i].result],
               span.source->path, line_of(span), STR_ARG(span_text(span)),
               i + 1 == report->promises.count ? "\n" : "");
    }
    printf("Searched %s%" PRIu64 " states", found->gaps.count == 0 ? "all " : "",
           found->counts.states - found->counts.waiting);
    if (found->counts.random_inputs > 0) {
        printf(" and played %" PRIu64 " inputs at random", found->counts.random_inputs);
    }
    printf(" in %.1f s.\n", found->counts.seconds);
    for (size_t i = 0; i < found->gaps.count; i++) {
        printf("That is not all: " STR_FMT ".\n", STR_ARG(found->gaps.items[i]));
    }
}

// ---- As tests ----

static int save_transcripts(Arena *arena, const ExploreReport *report, const char *folder) {
    for (size_t i = 0; i < report->transcripts.count; i++) {
        const Diagnostic *diagnostic = report->diagnostics.items[i];
        if (report->transcripts.items[i].length == 0) {
            continue;
        }
        Str stem = path_stem(diagnostic->path ? diagnostic->path : "story");
        Str name = str_format(arena, "%s/" STR_FMT "-%u-%s", folder, STR_ARG(stem),
                              line_of(diagnostic->span), diagnostic->code);
        Str text = str_format(arena, "// %s: " STR_FMT "\n" STR_FMT, diagnostic->code,
                              STR_ARG(diagnostic->message), STR_ARG(report->transcripts.items[i]));
        // An earlier one may have been made into a test by now, so it is left alone.
        Str path = str_concat(arena, name, STR(".play"));
        Str there = {0};
        Str error = {0};
        for (int copy = 2; files_read(arena, path.data, SOURCE_SIZE_LIMIT, &there, &error) &&
                           !str_equal(there, text);
             copy++) {
            path = str_format(arena, "%s-%d.play", name.data, copy);
        }
        if (!files_make_folder(arena, folder, &error) ||
            !files_replace(arena, path.data, text, &error)) {
            return cli_fail(STR_FMT, STR_ARG(error));
        }
        fprintf(stderr, "Wrote %s\n", path.data);
    }
    return CLI_OK;
}

// ---- The command ----

// A story that does not build still gets its one JSON object.
static void report_build(void *context, Diagnostics *diagnostics) {
    const Arguments *arguments = context;
    if (diagnostics->error_count > 0) {
        cli_report(diagnostics, false);
        if (cli_flag(arguments, "json")) {
            print_json(&(ExploreReport){.diagnostics = *diagnostics});
        }
    }
}

static bool read_options(const Arguments *arguments, ExploreOptions *options) {
    const char *seconds = cli_value(arguments, "seconds", NULL);
    int64_t megabytes = EXPLORE_DEFAULT_MEGABYTES;
    int64_t seed = 0;
    if (seconds &&
        (!str_to_double(str_from(seconds), &options->seconds) || options->seconds <= 0)) {
        cli_wrong_usage(arguments, "--seconds takes a number above 0, not `%s`", seconds);
        return false;
    }
    if (!cli_integer(arguments, "memory", 1, (int64_t)(SIZE_MAX >> 24), &megabytes) ||
        !cli_integer(arguments, "seed", 0, INT64_MAX, &seed)) {
        return false;
    }
    options->memory = (size_t)megabytes << 20;
    options->seed = (uint64_t)seed;
    options->progress = os_is_terminal(stderr) ? show_progress : NULL;
    return true;
}

static int explore_stage(const Arguments *arguments, Stage *stage, ExploreOptions options) {
    os_catch_stop();
    ExploreReport report = explore_report(arguments->arena, stage, options);
    if (options.progress) {
        fprintf(stderr, "\r\033[K");
    }
    int status = cli_report(&report.diagnostics, cli_flag(arguments, "strict"));
    const char *folder = cli_value(arguments, "save", NULL);
    if (folder && save_transcripts(arguments->arena, &report, folder) != CLI_OK) {
        status = CLI_FAILED;
    }
    if (cli_flag(arguments, "json")) {
        print_json(&report);
    } else if (report.exploration.complaints.count == 0) {
        print_transcripts(&report);
        print_summary(&report);
    }
    return status;
}

static int run(const Arguments *arguments) {
    ExploreOptions options = {0};
    if (!read_options(arguments, &options)) {
        return CLI_WRONG_USAGE;
    }
    Stage *stage = stage_open(cli_operand(arguments, 0, "."), report_build, (void *)arguments);
    if (!stage) {
        return CLI_FAILED;
    }
    int status = stage_project(stage)
                     ? explore_stage(arguments, stage, options)
                     : cli_wrong_usage(arguments, "give the story's scripts, not a built pack");
    stage_close(stage);
    return status;
}

static const CommandOption options[] = {
    {"seconds", 0, "N", "Stop after about this long (default 60)"},
    {"memory", 0, "MB", "Stop searching at about this much memory (default 2048)"},
    {"seed", 0, "N", "Seed the random play that follows an unfinished search"},
    {"save", 0, "DIR", "Also write each finding's transcript there, as a test"},
    {"json", 0, NULL, "Print the results as JSON"},
    {"strict", 0, NULL, "Fail on warnings too, and so on a promise that is not decided"},
    {0},
};

const Command explore_command = {
    .name = "explore",
    .summary = "Play a story in every possible way, and decide its promises",
    .operands = "[STORY]",
    .description = "Tries every order of events, choices, interruptions, timeouts and rolls. Finds "
                   "broken promises, talks that get stuck, effects that repeat and lines that are "
                   "never heard. A promise holds only if the search was exhausted, under the "
                   "assumptions that it prints.",
    .example = "wilco explore my-story --seconds 300 --save my-story/tests",
    .options = options,
    .run = run,
};
