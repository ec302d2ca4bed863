// wilco fmt: lays scripts out in the one standard way.
#include "cli/cli.h"

#include "project/project.h"
#include "script/print.h"

static const DiagnosticKind unformatted = {"unformatted", SEVERITY_ERROR,
                                           "A script is not laid out as `wilco fmt` would."};

static void report_unformatted(Diagnostics *diagnostics, const Source *source, Str formatted) {
    uint32_t same = 0;
    while (same < source->text.length && same < formatted.length &&
           source->text.data[same] == formatted.data[same]) {
        same++;
    }
    Diagnostic *error = diagnostics_add(diagnostics, &unformatted, (Span){source, same, same},
                                        "this script is not formatted, starting here");
    diagnostics_set_fix(diagnostics, error, "run `wilco fmt`");
}

static void format_file(const Arguments *arguments, const ProjectFile *file,
                        Diagnostics *diagnostics) {
    const Source *source = file->source;
    Arena *arena = diagnostics->arena;
    Str text =
        str_replace(arena, script_print(arena, file->tree, 0, 0), STR("\n"), source->newline);
    if (str_equal(text, source->text)) {
        return;
    }
    if (cli_flag(arguments, "check")) {
        report_unformatted(diagnostics, source, text);
    } else if (project_rewrite(&(ProjectRewrite){.original = source, .text = text}, 1,
                               diagnostics)) {
        printf("Formatted %s\n", source->path);
    }
}

static int format_project(const Arguments *arguments, Project *project) {
    for (size_t i = 0; i < project->files.count; i++) {
        const ProjectFile *file = &project->files.items[i];
        if (file->reading && project->is_single_file) {
            return cli_fail("%s is not a script; `wilco convert` makes one of it", project->path);
        }
        if (!file->reading && !file->has_syntax_errors) {
            format_file(arguments, file, &project->diagnostics);
        }
    }
    return cli_report(&project->diagnostics, false);
}

static int run(const Arguments *arguments) {
    int status = CLI_OK;
    for (size_t i = 0; i == 0 || i < arguments->operand_count; i++) {
        Project *project =
            project_load(cli_operand(arguments, i, "."),
                         &(ProjectOptions){.skip_catalog = true, .skip_binding = true});
        status = format_project(arguments, project) == CLI_OK ? status : CLI_FAILED;
        project_destroy(project);
    }
    return status;
}

static const CommandOption options[] = {
    {"check", 0, NULL, "Change nothing, and fail if a script is not formatted"},
    {0},
};

const Command fmt_command = {
    .name = "fmt",
    .summary = "Lay scripts out in the standard way",
    .operands = "[PATH...]",
    .description = "Indents by four spaces and evens out the spacing, in a script or in every "
                   "script of a folder. Comments, text, ids, line ends and encoding stay as they "
                   "are. A script with a syntax error is left alone.",
    .example = "wilco fmt my-story\nwilco fmt --check act1.wilco act2.wilco",
    .options = options,
    .run = run,
};
