// wilco build: writes the files that a game loads, once or whenever the story changes.
#include "base/os.h"
#include "cli/cli.h"
#include "compiler/compiler.h"
#include "page/page.h"
#include "project/constants.h"
#include "project/project.h"

#include <string.h>

typedef LIST(FileWrite) FileWrites;

// --output is the pack's own path if it has an extension, and otherwise a folder for it.
static const char *pack_path(const Arguments *arguments, const Project *project) {
    const char *output = cli_value(arguments, "output", ".");
    if (path_extension(output)[0] != '\0' && !files_is_folder(output)) {
        return output;
    }
    Str name = str_concat(project->arena, project->config.name, STR(".pack"));
    return path_join(project->arena, output, name.data);
}

static void add_text_pack(Project *project, Str language, Packs *packs) {
    Str bytes = project_text_pack(project->arena, project, language, &project->diagnostics);
    LIST_PUSH(project->arena, &packs->texts, (TextPack){language, bytes});
}

static Str present_text(const Project *project, const char *path) {
    Str text = {0};
    return files_read(project->arena, path, (size_t)1 << 30, &text, NULL) ? text : STR("");
}

// HTML in a story's folder is watched, since Twine writes it. Writing the same page would never
// end.
static void add_page(const Arguments *arguments, const Project *project, FileWrite page,
                     FileWrites *writes) {
    if (!cli_flag(arguments, "watch") || !str_equal(present_text(project, page.path), page.bytes)) {
        LIST_PUSH(project->arena, writes, page);
    }
}

// The story's pack comes last: a game that sees it change finds the text packs ready.
static FileWrites make_outputs(const Arguments *arguments, Project *project) {
    Arena *arena = project->arena;
    Diagnostics *diagnostics = &project->diagnostics;
    FileWrites writes = {0};
    Packs packs;
    if (diagnostics->error_count > 0 || !project_build(arena, project, &packs, diagnostics)) {
        return writes;
    }
    const char *header = cli_value(arguments, "header", NULL);
    if (header) {
        LIST_PUSH(arena, &writes, (FileWrite){header, constants_in_c(arena, project, diagnostics)});
    }
    const char *csharp = cli_value(arguments, "csharp", NULL);
    if (csharp) {
        LIST_PUSH(arena, &writes,
                  (FileWrite){csharp, constants_in_csharp(arena, project, diagnostics)});
    }
    if (cli_flag(arguments, "pseudo")) {
        add_text_pack(project, STR(COMPILER_PSEUDO_ACCENT), &packs);
        add_text_pack(project, STR(COMPILER_PSEUDO_WIDE), &packs);
    }
    const char *html = cli_value(arguments, "html", NULL);
    if (html) {
        add_page(arguments, project,
                 (FileWrite){html, page_write(arena, project->config.name, &packs)}, &writes);
    }
    if (html && !cli_value(arguments, "output", NULL)) {
        return writes;
    }
    const char *path = pack_path(arguments, project);
    for (size_t i = 0; i < packs.texts.count; i++) {
        Str language = i > 0 ? packs.texts.items[i].language : STR("");
        const char *text_path = project_text_pack_path(arena, path, language);
        LIST_PUSH(arena, &writes, (FileWrite){text_path, packs.texts.items[i].bytes});
    }
    LIST_PUSH(arena, &writes, (FileWrite){path, packs.story});
    return writes;
}

// A slip such as `wilco build --header act1.wilco` must not cost a writer their script.
static bool is_writers_file(const Project *project, const char *path) {
    if (path_has_extension(path, ".html") || path_has_extension(path, ".htm")) {
        return files_exists(path) && !page_is_ours(present_text(project, path));
    }
    return project_is_source_path(path) || project_find_file(project, path) ||
           path_has_extension(path, ".play") || path_has_extension(path, ".po") ||
           strcmp(path_name(path), PROJECT_CONFIG_NAME) == 0 ||
           strcmp(path_name(path), PROJECT_LEDGER_NAME) == 0;
}

static int build(const Arguments *arguments, Project *project) {
    FileWrites writes = make_outputs(arguments, project);
    int status = cli_report(&project->diagnostics, cli_flag(arguments, "strict"));
    if (status != CLI_OK) {
        return status;
    }
    for (size_t i = 0; i < writes.count; i++) {
        if (is_writers_file(project, writes.items[i].path)) {
            return cli_wrong_usage(arguments, "%s would be part of the story; name another file",
                                   writes.items[i].path);
        }
    }
    Str error = {0};
    if (!files_replace_all(project->arena, writes.items, writes.count, &error)) {
        return cli_fail("%s", error.data);
    }
    for (size_t i = 0; i < writes.count; i++) {
        printf("%s\n", writes.items[i].path);
    }
    return CLI_OK;
}

static int watch(const Arguments *arguments, const char *story) {
    os_catch_stop();
    for (;;) {
        Project *project = project_load(story, NULL);
        int status = build(arguments, project);
        bool is_hopeless = status == CLI_WRONG_USAGE || !files_exists(project->root);
        if (!is_hopeless) {
            fflush(stdout);
            fprintf(stderr, "%s Watching for changes; Ctrl-C stops.\n",
                    status == CLI_OK ? "Built." : "Not built: the last packs stay.");
        }
        bool has_changed = !is_hopeless && project_wait_for_change(project);
        project_destroy(project);
        if (!has_changed) {
            return is_hopeless ? status : CLI_OK;
        }
    }
}

static int run(const Arguments *arguments) {
    const char *story = cli_operand(arguments, 0, ".");
    if (cli_value(arguments, "html", NULL) && !page_is_available()) {
        return cli_fail("this wilco was built without the player for --html; use scripts/wilco, or "
                        "build it with -DWILCO_HTML=ON");
    }
    if (cli_flag(arguments, "watch") && files_exists(story)) {
        return watch(arguments, story);
    }
    Project *project = project_load(story, NULL);
    int status = build(arguments, project);
    project_destroy(project);
    return status;
}

static const CommandOption options[] = {
    {"output", 'o', "PATH", "The pack to write, or a folder for it (default: the current folder)"},
    {"header", 0, "FILE", "Also write the story's names as constants for C and C++"},
    {"csharp", 0, "FILE", "Also write the story's names as constants for C#"},
    {"html", 0, "FILE", "Write one web page that plays the story, and no packs without --output"},
    {"pseudo", 0, NULL, "Also write the test languages pseudo-accent and pseudo-wide"},
    {"watch", 0, NULL, "Build again whenever the story changes"},
    {"strict", 0, NULL, "Fail on warnings too"},
    {0},
};

const Command build_command = {
    .name = "build",
    .summary = "Make the packs that a game loads",
    .operands = "[STORY]",
    .description =
        "Writes the story as NAME.pack, its words as NAME.text, and each translation as "
        "NAME.LANGUAGE.text, and lists them. Each file is replaced in one step, so a running game "
        "may load it at any time. A story with errors writes nothing.",
    .example = "wilco build my-story -o game/data --header game/story.h --watch",
    .options = options,
    .run = run,
};
