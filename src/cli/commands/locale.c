// wilco locale: the translation pipeline. Its subcommands are in cli/locale.
#include "cli/locale/commands.h"
#include "compiler/compiler.h"

// "de" or "de,pt-BR", as against a story's path.
static bool is_language_list(Arena *arena, const char *operand) {
    Str name = str_slice(str_from(operand), 0, str_find_char(str_from(operand), ','));
    return catalog_language_tag(arena, name).length > 0 || compiler_is_pseudo_language(name);
}

// A language that is named twice counts once.
static void add_locale(Arena *arena, LocaleList *locales, Locale *locale) {
    for (size_t i = 0; i < locales->count; i++) {
        if (locales->items[i] == locale) {
            return;
        }
    }
    LIST_PUSH(arena, locales, locale);
}

bool locale_command_open(const Arguments *arguments, OpenStory *story, LocaleList *locales) {
    const char *first = cli_operand(arguments, 0, ".");
    bool names_language = arguments->operand_count == 2 ||
                          (!files_exists(first) && is_language_list(arguments->arena, first));
    if (!line_table_open(arguments, cli_operand(arguments, names_language, "."), story)) {
        return false;
    }
    const Catalog *catalog = story->table->catalog;
    StrList asked = cli_values(arguments, "lang");
    if (names_language) {
        LIST_PUSH(arguments->arena, &asked, str_from(first));
    }
    Str names = str_join(arguments->arena, asked.items, asked.count, STR(","));
    *locales = (LocaleList){0};
    if (names.length == 0) {
        *locales = (LocaleList){catalog->locales, catalog->locale_count, catalog->locale_count};
    }
    for (Str name; str_next_field(&names, ',', &name);) {
        Locale *locale = locale_find(story->table, str_trim(name), &story->diagnostics);
        if (!locale) {
            cli_report(&story->diagnostics, false);
            return false;
        }
        add_locale(arguments->arena, locales, locale);
    }
    return true;
}

bool locale_command_may_write(OpenStory *story) {
    static const DiagnosticKind changed = {
        "changed-meanwhile", SEVERITY_ERROR,
        "A file of the story changed while a command was working, so nothing was written."};
    if (project_has_changed(story->project)) {
        diagnostics_add_for_file(
            &story->diagnostics, &changed, NULL,
            "the story's files changed while this ran, so nothing was written; run it again");
    }
    return story->diagnostics.error_count == 0;
}

static const Command *const subcommands[] = {
    &locale_add_command,    &locale_update_command, &locale_status_command,  &locale_export_command,
    &locale_import_command, &locale_check_command,  &locale_approve_command, NULL,
};

const Command locale_command = {
    .name = "locale",
    .summary = "Translate a story",
    .description =
        "Translations live in locale/LANGUAGE.po, keyed by line id. Send them out in the format "
        "that your translator likes, and import what comes back.",
    .example = "wilco locale add de\n"
               "wilco locale export de -o de.xlsx\n"
               "wilco locale import de.xlsx --dry-run",
    .subcommands = subcommands,
};
