// wilco locale export: writes lines, with their context, for a translator or an engine.
#include "cli/locale/commands.h"

// A file is written as it is made, so that a large one is never in memory whole.
static int write_file(const Arguments *arguments, OpenStory *story, const LocaleExport *export,
                      const char *path) {
    if (!line_table_may_replace(story, path) ||
        (!cli_flag(arguments, "force") && !locale_command_spares_work(story, path, true))) {
        return CLI_FAILED;
    }
    Str error = {0};
    FileWrite write = {path, .print = locale_print_export, .context = export};
    bool written = files_replace_all(arguments->arena, &write, 1, &error);
    cli_report(&story->diagnostics, false);
    if (!written) {
        return error.length > 0 ? cli_fail("%s", error.data) : CLI_FAILED;
    }
    printf("Wrote %zu line%s to %s.\n", export->lines->count, cli_plural(export->lines->count),
           path);
    locale_command_leave_receipt(story, path, RECEIPT_EXPORTED, NULL);
    if (files_info(path).size > SOURCE_SIZE_LIMIT) {
        printf(
            "It is over %zu MiB, too large to import; export it in parts, as with `--section`.\n",
            SOURCE_SIZE_LIMIT >> 20);
    }
    return CLI_OK;
}

static void print_bytes(Drain *drain, Str bytes) {
    (void)drain;
    fwrite(bytes.data, 1, bytes.length, stdout);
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
    LineList lines = {0};
    if (!line_table_select(arguments, &story,
                           locales.count == 1 ? locales.items[0]->language : (Str){0}, &lines)) {
        return cli_report(&story.diagnostics, false);
    }
    locale_warn_unstamped(story.table, &story.diagnostics);
    LocaleExport export = {story.table,   &lines, locales.items,
                           locales.count, format, &story.diagnostics};
    if (output[0] && !str_is(str_from(output), "-") && files_info(output).kind != FILE_OTHER) {
        return write_file(arguments, &story, &export, output);
    }
    // A workbook may yet fail, or be kept from a terminal; anything else can flow out at once.
    bool flows = format != LOCALE_XLSX && (!output[0] || str_is(str_from(output), "-"));
    Buffer out = {.arena = arguments->arena, .drain = flows ? &(Drain){print_bytes} : NULL};
    locale_print_export(&export, &out);
    return line_table_finish(arguments, &story, buffer_str(&out));
}

static const CommandOption options[] = {
    {"lang", 'l', "LANGUAGE", "Which, if the story has several; may repeat for godot and unity"},
    {"format", 'f', "po|xliff12|xliff20|csv|xlsx|godot|unity",
     "What to write; else as the output's name says, or po"},
    {"output", 'o', "FILE", "Where to write; else to standard output"},
    {"force", 0, NULL, "Replace the file even if it holds work that was never imported"},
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
