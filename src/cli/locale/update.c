// wilco locale add, update and approve: the commands that write PO files from the story alone.
#include "cli/locale/commands.h"

static int update_all(const Arguments *arguments, OpenStory *story, const LocaleList *locales) {
    Buffer summary = {.arena = arguments->arena};
    for (size_t i = 0; i < locales->count; i++) {
        Locale *locale = locales->items[i];
        // One file may share its folder's translations with others, whose lines are not gone.
        LocaleUpdate update = locale_update(story->table, locale, !story->project->is_single_file);
        size_t stale = 0;
        for (size_t j = 0; j < story->table->count; j++) {
            stale += lines_translation_state(&story->table->lines[j], locale) == TRANSLATION_STALE;
        }
        buffer_printf(&summary, "%s: %zu new, %zu stale, %zu retired, %zu revived.\n", locale->path,
                      update.added, stale, update.retired, update.revived);
    }
    if (locale_command_may_write(story) &&
        catalog_save_locales(locales->items, locales->count, &story->diagnostics) &&
        !line_table_stamp(story)) {
        locale_warn_unstamped(story->table, &story->diagnostics);
    }
    int status = cli_report(&story->diagnostics, false);
    return status == CLI_OK ? cli_write_output(arguments, NULL, buffer_str(&summary)) : status;
}

static int run_add(const Arguments *arguments) {
    if (arguments->operands[0][0] == '\0') {
        return cli_wrong_usage(arguments, "name a language, as in `add de`");
    }
    OpenStory story;
    if (!line_table_open(arguments, cli_operand(arguments, 1, "."), &story)) {
        return CLI_FAILED;
    }
    LocaleList locales = {0};
    Str names = str_from(arguments->operands[0]);
    for (Str name; str_next_field(&names, ',', &name);) {
        Locale *locale = locale_add(story.table, str_trim(name), &story.diagnostics);
        if (locale) {
            LIST_PUSH(arguments->arena, &locales, locale);
        }
    }
    return update_all(arguments, &story, &locales);
}

static int run_update(const Arguments *arguments) {
    OpenStory story;
    LocaleList locales;
    if (!locale_command_open(arguments, &story, &locales)) {
        return CLI_FAILED;
    }
    if (locales.count == 0) {
        puts("The story has no translations. Start one with `wilco locale add de`.");
        return CLI_OK;
    }
    return update_all(arguments, &story, &locales);
}

// The lines that --id names, or else all that the filters choose.
static bool choose_lines(const Arguments *arguments, OpenStory *story, const Locale *locale,
                         LineList *lines) {
    StrList ids = cli_values(arguments, "id");
    for (size_t i = 0; i < ids.count; i++) {
        const Line *line = lines_find(story->table, ids.items[i]);
        if (!line) {
            cli_fail("no line has the id `" STR_FMT "`", STR_ARG(ids.items[i]));
            return false;
        }
        LIST_PUSH(arguments->arena, lines, line);
    }
    return ids.count > 0 || line_table_select(arguments, story, locale->language, lines);
}

static int run_approve(const Arguments *arguments) {
    if (arguments->given.count == 0) {
        return cli_wrong_usage(arguments, "say which lines, as in `--id k3x9` or `--state stale`");
    }
    OpenStory story;
    if (!line_table_open(arguments, cli_operand(arguments, 1, "."), &story)) {
        return CLI_FAILED;
    }
    Locale *locale = locale_find(story.table, str_from(arguments->operands[0]), &story.diagnostics);
    LineList lines = {0};
    if (!locale || !choose_lines(arguments, &story, locale, &lines)) {
        cli_report(&story.diagnostics, false);
        return CLI_FAILED;
    }
    size_t approved = 0;
    for (size_t i = 0; i < lines.count; i++) {
        TranslationState state = lines_translation_state(lines.items[i], locale);
        if (state == TRANSLATION_DRAFT || state == TRANSLATION_STALE) {
            approved += locale_approve(story.table, locale, lines.items[i], &story.diagnostics);
        }
    }
    if (approved == 0 ||
        (locale_command_may_write(&story) && catalog_save_locale(locale, &story.diagnostics))) {
        printf("%s: approved %zu translation%s.\n", locale->path, approved, cli_plural(approved));
    }
    return cli_report(&story.diagnostics, false);
}

const Command locale_add_command = {
    .name = "add",
    .summary = "Start a translation",
    .operands = "LANGUAGE [STORY]",
    .description = "Writes locale/LANGUAGE.po, with an empty entry for every line. Several "
                   "languages are parted by commas. Lines that have no id yet are stamped.",
    .example = "wilco locale add de,pt-BR",
    .run = run_add,
};

const Command locale_update_command = {
    .name = "update",
    .summary = "Bring the PO files in step with the story",
    .operands = "[LANGUAGE] [STORY]",
    .description = "Adds new lines and refreshes each line's context. The translation of a deleted "
                   "line is kept "
                   "at the end of the file, and comes back if the line does. Lines that have no id "
                   "yet are stamped.",
    .example = "wilco locale update",
    .options = (const CommandOption[]){LANGUAGES_OPTION, {0}},
    .run = run_update,
};

const Command locale_approve_command = {
    .name = "approve",
    .summary = "Accept drafts and stale translations as they are",
    .operands = "LANGUAGE [STORY]",
    .description =
        "For when only a typo was fixed in the source, or a draft has been read and found good.",
    .example = "wilco locale approve de --state stale --section Smoke",
    .options =
        (const CommandOption[]){{"id", 0, "ID", "This line; may repeat"}, LINE_FILTER_OPTIONS, {0}},
    .run = run_approve,
};
