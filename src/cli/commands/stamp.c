// wilco stamp: writes permanent ids into a story, and enters them in wilco.ids.
#include "cli/cli.h"

#include "project/project.h"
#include "script/print.h"
#include "story/stamp.h"

static const DiagnosticKind unstamped = {"unstamped", SEVERITY_ERROR,
                                         "`wilco stamp` has not been run since this was written."};

static void report_unstamped(Diagnostics *diagnostics, const Node *node, const char *problem) {
    Diagnostic *error =
        diagnostics_add(diagnostics, &unstamped, node->span, "this %s %s",
                        node->kind == NODE_RULE ? "rule" : node_keyword(node->kind), problem);
    diagnostics_set_fix(diagnostics, error, "run `wilco stamp`, and commit what it changes");
}

// Rewording a stamped line of a script changes the ledger too, but loses nothing, so it passes.
static int check(Project *project, const Stamp *stamp) {
    Diagnostics *diagnostics = &project->diagnostics;
    for (size_t i = 0; i < stamp->added.count; i++) {
        report_unstamped(diagnostics, stamp->added.items[i], "has no id yet");
    }
    for (size_t i = 0; i < stamp->mended.count && diagnostics->error_count == 0; i++) {
        report_unstamped(diagnostics, stamp->mended.items[i], "has yet to get an id of its own");
    }
    for (size_t i = 0; i < stamp->unrecorded.count; i++) {
        report_unstamped(diagnostics, stamp->unrecorded.items[i],
                         "has an id that is not in " PROJECT_LEDGER_NAME);
    }
    for (size_t i = 0; i < stamp->matched.count; i++) {
        report_unstamped(diagnostics, stamp->matched.items[i].node,
                         "has changed, and has yet to get its id back");
    }
    return cli_report(diagnostics, false);
}

static void print_place(const Node *node) {
    Span span = node->span;
    printf("%s:%u: ", span.source->path, source_line_number(span.source, span.start));
}

static void print_result(Arena *arena, const Stamp *stamp) {
    for (size_t i = 0; i < stamp->mended.count; i++) {
        const Node *node = stamp->mended.items[i];
        print_place(node);
        printf("the copy of " STR_FMT " is now " STR_FMT "\n",
               STR_ARG(node_option(node, OPTION_ID)->text), STR_ARG(node->identity->id));
    }
    for (size_t i = 0; i < stamp->matched.count; i++) {
        const StampMatch *match = &stamp->matched.items[i];
        print_place(match->node);
        printf("matched " STR_FMT " (%.0f%% alike): %s\n", STR_ARG(match->id),
               match->likeness * 100, script_print_inline(arena, match->node, 0).data);
    }
    size_t count = stamp->added.count + stamp->mended.count + stamp->unrecorded.count;
    if (count > 0) {
        printf("Stamped %zu id%s.\n", count, cli_plural(count));
    } else {
        printf("Everything has its id.\n");
    }
}

static bool is_about_twins(const Diagnostic *diagnostic) {
    Str code = str_from(diagnostic->code);
    return str_is(code, "duplicate-id") || str_is(code, "stamped-twice");
}

static int write_stamp(Arena *arena, const Project *project, const Stamp *stamp) {
    Diagnostics diagnostics = {.arena = arena};
    for (size_t i = 0; i < project->diagnostics.count; i++) {
        Diagnostic *diagnostic = project->diagnostics.items[i];
        if (!is_about_twins(diagnostic)) {
            LIST_PUSH(arena, &diagnostics, diagnostic);
            diagnostics.warning_count += diagnostic->severity == SEVERITY_WARNING;
        }
    }
    if (project_apply_edits(project, stamp->edits.items, stamp->edits.count,
                            stamp->ledger->count > 0 ? stamp->ledger : NULL, &diagnostics)) {
        print_result(arena, stamp);
    }
    return cli_report(&diagnostics, false);
}

static size_t count_code(const Diagnostics *diagnostics, const char *code) {
    size_t count = 0;
    for (size_t i = 0; i < diagnostics->count; i++) {
        count += str_is(str_from(diagnostics->items[i]->code), code);
    }
    return count;
}

static int stamp_project(const Arguments *arguments, Project *project) {
    size_t errors = project->diagnostics.error_count;
    if (errors == count_code(&project->diagnostics, "duplicate-id")) {
        Stamp stamp = stamp_plan(arguments->arena, project->story);
        if (cli_flag(arguments, "check")) {
            return check(project, &stamp);
        }
        if (errors + count_code(&project->diagnostics, "stamped-twice") == stamp.mended.count) {
            return write_stamp(arguments->arena, project, &stamp);
        }
    }
    return cli_report(&project->diagnostics, false);
}

static int run(const Arguments *arguments) {
    Project *project =
        project_load(cli_operand(arguments, 0, "."), &(ProjectOptions){.skip_catalog = true});
    int status = stamp_project(arguments, project);
    project_destroy(project);
    return status;
}

static const CommandOption options[] = {
    {"check", 0, NULL, "Change nothing, and fail if anything lacks its id"},
    {0},
};

const Command stamp_command = {
    .name = "stamp",
    .summary = "Give lines their permanent ids",
    .operands = "[STORY]",
    .description =
        "Writes an id onto every line, choice and caption, and onto whatever else remembers "
        "something (once, cooldown, pick), and enters it in wilco.ids. From then on the text can "
        "be "
        "reworded or moved, and keeps its translations, recordings and place in saves. A line that "
        "was pasted with its id gets a new one. Files of other formats are left as they are: their "
        "ids live in wilco.ids alone. A story with other errors is not stamped.",
    .example = "wilco stamp my-story\nwilco stamp --check",
    .options = options,
    .run = run,
};
