// wilco locale status and check: how far each language has come, and what is wrong in it.
#include "base/json.h"
#include "cli/locale/commands.h"

static json_t *language_json(const Locale *locale, const TranslationTally *tally) {
    json_t *object = json_pack("{ss%}", "language", locale->language.data, locale->language.length);
    for (TranslationState state = 0; state < TRANSLATION_STATE_COUNT; state++) {
        json_object_set_new(object, catalog_translation_state_name(state),
                            json_pack("{sIsI}", "lines", (json_int_t)tally->states[state].lines,
                                      "words", (json_int_t)tally->states[state].words));
    }
    return object;
}

static int run_status(const Arguments *arguments) {
    OpenStory story;
    LocaleList locales;
    if (!locale_command_open(arguments, &story, &locales)) {
        return CLI_FAILED;
    }
    Catalog chosen = {.locales = locales.items, .locale_count = locales.count};
    LineTable table = *story.table;
    table.catalog = &chosen;
    LineList lines = {0};
    lines_select(arguments->arena, &table, &(LineFilter){0}, &lines, &story.diagnostics);
    Progress progress = lines_progress(arguments->arena, &table, &lines, table.source_language);
    if (cli_flag(arguments, "json")) {
        json_t *languages = json_array();
        for (size_t i = 0; i < locales.count; i++) {
            json_array_append_new(languages,
                                  language_json(locales.items[i], &progress.total.translated[i]));
        }
        cli_print_json(json_pack("{so}", "languages", languages));
    } else if (locales.count == 0) {
        puts("The story has no translations. Start one with `wilco locale add de`.");
    } else {
        Buffer out = {.arena = arguments->arena};
        line_table_print_languages(&chosen, &progress.total, &out);
        fputs(out.data, stdout);
    }
    return cli_report(&story.diagnostics, false);
}

static int run_check(const Arguments *arguments) {
    enum { FASTEST = 1000 };
    int64_t speed = LOCALE_READING_SPEED;
    if (!cli_integer(arguments, "reading-speed", 1, FASTEST, &speed)) {
        return CLI_WRONG_USAGE;
    }
    OpenStory story;
    LocaleList locales;
    if (!locale_command_open(arguments, &story, &locales)) {
        return CLI_FAILED;
    }
    if (locales.count == story.table->catalog->locale_count) {
        locale_check(story.table, NULL, (unsigned)speed, &story.diagnostics);
    }
    bool damaged = false;
    for (size_t i = 0; i < locales.count; i++) {
        locale_check(story.table, locales.items[i], (unsigned)speed, &story.diagnostics);
        damaged |= locales.items[i]->damaged;
    }
    int status = cli_report(&story.diagnostics, damaged || cli_flag(arguments, "strict"));
    if (cli_flag(arguments, "json")) {
        cli_print_json(json_pack("{so}", "diagnostics", diagnostics_to_json(&story.diagnostics)));
    } else if (story.diagnostics.count == 0) {
        printf("No problems in %zu translation%s.\n", locales.count, cli_plural(locales.count));
    }
    return status;
}

const Command locale_status_command = {
    .name = "status",
    .summary = "Count each language's approved, stale, draft and missing lines",
    .operands = "[LANGUAGE] [STORY]",
    .example = "wilco locale status",
    .options = (const CommandOption[]){LANGUAGES_OPTION, {"json", 0, NULL, "Print JSON"}, {0}},
    .run = run_status,
};

static const CommandOption check_options[] = {
    LANGUAGES_OPTION,
    {"reading-speed", 0, "N",
     "The most characters a second that a player should have to read; else 25"},
    {"strict", 0, NULL, "Fail on warnings too"},
    {"json", 0, NULL, "Also print the diagnostics as JSON, on standard output"},
    {0},
};

const Command locale_check_command = {
    .name = "check",
    .summary = "Find the mistakes in translations",
    .operands = "[LANGUAGE] [STORY]",
    .description =
        "Checks placeholders, markup, plural forms, `#max:N` limits and reading speed, and finds "
        "untranslated copies and translations of text that has since changed.",
    .example = "wilco locale check ru --strict",
    .options = check_options,
    .run = run_check,
};
