// wilco convert: writes a file of another format as a script, with the same ids.
#include "cli/cli.h"

#include "project/layout.h"
#include "project/project.h"
#include "script/parse.h"

#include <string.h>

static bool has_scripts(const Project *project) {
    for (size_t i = 0; i < project->files.count; i++) {
        if (!project->files.items[i].reading && project->files.items[i].tree->body) {
            return true;
        }
    }
    return false;
}

static bool has_repeated_names(const Project *project) {
    for (size_t i = 0; i < project->diagnostics.count; i++) {
        if (strcmp(project->diagnostics.items[i]->code, "repeated-name") == 0) {
            return true;
        }
    }
    return false;
}

// The story that a file is part of, or NULL. A folder with no wilco.json or wilco.ids may be just a
// heap of files: it counts only if it has scripts and all of it fits together.
static Project *load_enclosing(Arena *arena, const char *path, const char *output) {
    const char *folder = project_enclosing(arena, path);
    bool is_marked = files_exists(path_join(arena, folder, PROJECT_CONFIG_NAME)) ||
                     files_exists(path_join(arena, folder, PROJECT_LEDGER_NAME));
    // What an earlier run wrote is about to be replaced, and would clash with its own original.
    ProjectOverlay emptied = {output, STR("")};
    ProjectOptions options = {&emptied, output && files_exists(output), .skip_catalog = true};
    Project *project = project_load(is_marked ? folder : path_folder(arena, path), &options);
    bool fits = has_scripts(project) && project->diagnostics.error_count == 0 &&
                !has_repeated_names(project);
    if (project_find_file(project, path) && (is_marked || fits)) {
        return project;
    }
    project_destroy(project);
    return NULL;
}

// Warnings about the story's other files are not this command's business.
static int report(Arena *arena, const Project *project, const ProjectFile *file, bool strict) {
    Diagnostics own = {.arena = arena};
    for (size_t i = 0; i < project->diagnostics.count; i++) {
        Diagnostic *diagnostic = project->diagnostics.items[i];
        const ProjectFile *home =
            diagnostic->path ? project_find_file(project, diagnostic->path) : NULL;
        if (diagnostic->severity == SEVERITY_ERROR || !home || home == file) {
            LIST_PUSH(arena, &own, diagnostic);
            own.error_count += diagnostic->severity == SEVERITY_ERROR;
            own.warning_count += diagnostic->severity == SEVERITY_WARNING;
        }
    }
    return cli_report(&own, strict);
}

// Whether the script is written into the story that the file is part of.
static bool stays_in_story(Arena *arena, const Project *project, const char *output) {
    Str relative = str_from(path_relative(arena, project->root, output));
    return !project->is_single_file && path_inside(arena, project->root, relative);
}

// A script reads no token files, so their translations go into the PO files of its story.
static int keep_translations(Arena *arena, const Project *project, const ProjectFile *file,
                             const char *output) {
    const char *root =
        stays_in_story(arena, project, output) ? project->root : path_folder(arena, output);
    Diagnostics problems = {.arena = arena};
    Catalog *catalog = catalog_load(arena, root, &problems);
    Map changed = {.arena = arena};
    project_adopt_translations(project, file->reading, catalog, &changed);
    for (size_t i = 0; i < changed.count; i++) {
        Locale *locale = changed.entries[i].value;
        if (catalog_save_locale(locale, &problems)) {
            fprintf(stderr, "Wrote the token files' translations to %s.\n", locale->path);
        }
    }
    return cli_report(&problems, false);
}

// Boxes that someone has already placed beside the script stay where they are.
static int keep_positions(Arena *arena, const ProjectFile *file, const char *output) {
    BoxLayout layout = layout_read(arena, file);
    const char *own = path_resolve(arena, layout.path);
    layout.path = path_with_extension(arena, output, ".layout");
    Str error;
    if (layout.spots.count == 0 ||
        (files_exists(layout.path) && strcmp(path_resolve(arena, layout.path), own) != 0)) {
        return CLI_OK;
    }
    if (!layout_write(&layout, &error)) {
        return cli_fail(STR_FMT, STR_ARG(error));
    }
    fprintf(stderr, "Wrote the positions of its boxes to %s.\n", layout.path);
    return CLI_OK;
}

// Keeps what the file holds that a script has no place for.
static int keep_the_rest(Arena *arena, const Project *project, const ProjectFile *file,
                         const char *output) {
    bool has_translations = file->reading->translations.count > 0;
    if (!output || files_info(output).kind != FILE_REGULAR) {
        if (has_translations) {
            fputs("The token files' translations are not in the script: give `-o FILE` to have "
                  "them written beside it.\n",
                  stderr);
        }
        return CLI_OK;
    }
    if (!project->is_single_file) {
        fprintf(stderr, "Wrote %s. It takes the place of %s: keep only one of them in the story.\n",
                output, file->source->path);
    }
    int status = has_translations ? keep_translations(arena, project, file, output) : CLI_OK;
    return status == CLI_OK ? keep_positions(arena, file, output) : status;
}

static int convert(const Arguments *arguments, const Project *project, const char *output) {
    Arena *arena = arguments->arena;
    const char *path = arguments->operands[0];
    const ProjectFile *file = project_find_file(project, path);
    int status = report(arena, project, file, cli_flag(arguments, "strict"));
    if (status != CLI_OK) {
        return status;
    }
    if (!file || !file->reading) {
        return cli_fail("%s is a script already; `wilco fmt` tidies one", path);
    }
    Str script = project_convert(arena, file);
    Diagnostics faults = {.arena = arena};
    script_parse(arena, source_from_text(arena, output ? output : "(the script)", script), &faults);
    if (faults.error_count > 0) {
        cli_report(&faults, false);
        return cli_fail("%s holds something that a script cannot say, so nothing was written",
                        path);
    }
    status = cli_write_script(arguments, output, script);
    return status == CLI_OK ? keep_the_rest(arena, project, file, output) : status;
}

static int run(const Arguments *arguments) {
    const char *path = arguments->operands[0];
    const char *output = cli_value(arguments, "output", "-");
    output = strcmp(output, "-") == 0 ? NULL : output;
    if (files_is_folder(path)) {
        return cli_wrong_usage(arguments, "%s is a folder; name one of its files", path);
    }
    if (output && files_exists(path) && files_exists(output) &&
        files_info(output).identity == files_info(path).identity) {
        return cli_wrong_usage(arguments, "the script would overwrite %s; give it another name",
                               path);
    }
    bool alone = cli_flag(arguments, "alone") || !files_exists(path);
    Project *project = alone ? NULL : load_enclosing(arguments->arena, path, output);
    project = project ? project : project_load(path, &(ProjectOptions){.skip_catalog = true});
    int status = convert(arguments, project, output);
    project_destroy(project);
    return status;
}

static const CommandOption options[] = {
    {"output", 'o', "FILE", "Where to write the script, if not to standard output"},
    {"alone", 0, NULL, "Ignore the story around the file, and declare all that it uses"},
    {"strict", 0, NULL, "Write nothing if anything cannot be carried over"},
    {0},
};

const Command convert_command = {
    .name = "convert",
    .summary = "Write a file of another format as a script",
    .operands = "FILE",
    .description =
        "Reads a screenplay, Twee, Twine HTML, a yEd chart, KeyValues dialogue or response rules. "
        "The "
        "script plays the same and has the same ids, so translations, recordings and saves go on "
        "working. If the file is part of a story, the script leaves out what that story's scripts "
        "declare.",
    .example = "wilco convert day3.md -o day3.wilco",
    .options = options,
    .run = run,
};
