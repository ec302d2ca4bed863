// wilco check: reports everything that is wrong with a story.
#include "analysis/checks.h"
#include "base/json.h"
#include "cli/cli.h"
#include "player/save_check.h"
#include "project/project.h"

static void find_problems(Project *project) {
    if (project->diagnostics.error_count > 0) {
        return;
    }
    checks_run(project, &project->diagnostics);
    // Only compiling shows a broken translation, or a story past the limits of a pack.
    Packs packs;
    project_build(project->arena, project, &packs, &project->diagnostics);
}

static int run(const Arguments *arguments) {
    Project *project = project_load(cli_operand(arguments, 0, "."), NULL);
    find_problems(project);
    Diagnostics *diagnostics = &project->diagnostics;
    const char *saves = cli_value(arguments, "saves", NULL);
    SaveTally tally = {0};
    if (saves && diagnostics->error_count == 0) {
        tally = save_check(project, saves, diagnostics);
    }
    int status = cli_report(diagnostics, cli_flag(arguments, "strict"));
    if (cli_flag(arguments, "json")) {
        cli_print_json(json_pack("{so}", "diagnostics", diagnostics_to_json(diagnostics)));
    } else if (tally.whole + tally.losing + tally.refused > 0) {
        printf("Of the saves, %zu would load whole, %zu would lose something and %zu would not "
               "load.\n",
               tally.whole, tally.losing, tally.refused);
    } else if (diagnostics->count == 0) {
        printf("No problems in %zu file%s.\n", project->files.count,
               cli_plural(project->files.count));
    }
    project_destroy(project);
    return status;
}

static const CommandOption options[] = {
    {"json", 0, NULL, "Also print the diagnostics as JSON, on standard output"},
    {"saves", 0, "DIR", "Also load each save in this folder, and say what it would lose"},
    {"strict", 0, NULL, "Fail on warnings too"},
    {0},
};

const Command check_command = {
    .name = "check",
    .summary = "Find the mistakes in a story",
    .operands = "[STORY]",
    .description =
        "Shows every error and warning, each with its place and its fix. Writes nothing.",
    .example = "wilco check my-story --strict",
    .options = options,
    .run = run,
};
