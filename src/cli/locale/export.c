// wilco locale export: writes lines, with their context, for a translator or an engine.
#include "cli/locale/commands.h"

// Whether a file that is already at `path` has been typed in since it was exported, and not
// imported.
static bool holds_unimported_work(Arena *arena, const LineTable *table, const char *path) {
    Str bytes;
    Str error;
    if (files_info(path).kind != FILE_REGULAR ||
        !files_read(arena, path, SOURCE_SIZE_LIMIT, &bytes, &error)) {
        return false;
    }
    Arena *scratch = arena_create();
    Diagnostics unheeded = {.arena = scratch};
    Import import = locale_plan_import(scratch, table, path, bytes, &(ImportOptions){0}, &unheeded);
    size_t work = import.counts[CHANGE_ADDED] + import.counts[CHANGE_REWORDED] +
                  import.counts[CHANGE_CONFLICT];
    arena_destroy(scratch);
    return work > 0;
}

static int run(const Arguments *arguments) {
    const char *output = cli_value(arguments, "output", "");
    Str extension = str_skip(str_from(path_extension(output)), 1);
    const char *asked =
        cli_value(arguments, "format", extension.length > 0 ? extension.data : "po");
    LocaleFormat format = locale_format_named(str_from(asked));
    if (format == LOCALE_FORMAT_COUNT) {
        return cli_wrong_usage(arguments, "the name `%s` does not say which format; add `--format`",
                               output);
    }
    OpenStory story;
    LocaleList locales;
    if (!locale_command_open(arguments, &story, &locales)) {
        return CLI_FAILED;
    }
    if (format < LOCALE_GODOT && locales.count != 1) {
        return locales.count == 0
                   ? cli_fail("the story has no translations; start one with `wilco locale add de`")
                   : cli_wrong_usage(arguments,
                                     "this format holds one language; name it, as in `export de`");
    }
    if (format < LOCALE_GODOT && holds_unimported_work(arguments->arena, story.table, output)) {
        return cli_fail("%s holds translations that the story does not have; import it first, "
                        "remove it, or write to another file",
                        output);
    }
    LineList lines = {0};
    Buffer out = {.arena = arguments->arena};
    if (line_table_select(arguments, &story,
                          locales.count == 1 ? locales.items[0]->language : (Str){0}, &lines)) {
        locale_warn_unstamped(story.table, &story.diagnostics);
        locale_export(story.table, &lines, locales.items, locales.count, format, &out,
                      &story.diagnostics);
    }
    int status = line_table_finish(arguments, &story, buffer_str(&out));
    if (status == CLI_OK && output[0] && !str_is(str_from(output), "-")) {
        printf("Wrote %zu line%s to %s.\n", lines.count, cli_plural(lines.count), output);
    }
    return status;
}

static const CommandOption options[] = {
    {"lang", 'l', "LANGUAGE", "Which, if the story has several; may repeat for godot and unity"},
    {"format", 'f', "po|xliff12|xliff20|csv|xlsx|godot|unity",
     "What to write; else as the output's name says, or po"},
    {"output", 'o', "FILE", "Where to write; else to standard output"},
    LINE_FILTER_OPTIONS,
    {0},
};

const Command locale_export_command = {
    .name = "export",
    .summary = "Write a file for a translator, or for an engine",
    .operands = "[LANGUAGE] [STORY]",
    .description =
        "Lines come in story order, each with its speaker, direction, notes and neighbours.",
    .example = "wilco locale export de -o de.xlsx\n"
               "wilco locale export de --state todo -o de.xlf\n"
               "wilco locale export --format godot -o dialogue.csv",
    .options = options,
    .run = run,
};
