// The argument parser: subcommands, then options and operands in any order.
#include "cli/arguments.h"

#include "cli/help.h"

#include <string.h>

const CommandOption *arguments_find_option(const Command *command, Str name) {
    for (const CommandOption *option = command->options; option && option->name; option++) {
        if (str_is(name, option->name)) {
            return option;
        }
    }
    return NULL;
}

static const CommandOption *find_letter(const Command *command, char letter) {
    for (const CommandOption *option = command->options; option && option->name; option++) {
        if (option->letter == letter) {
            return option;
        }
    }
    return NULL;
}

static const Command *find_subcommand(const Command *command, const char *name) {
    for (const Command *const *entry = command->subcommands; entry && name && *entry; entry++) {
        if (strcmp((*entry)->name, name) == 0) {
            return *entry;
        }
    }
    return NULL;
}

static const char *hint(const Arguments *arguments, const char *dashes, Suggestion suggestion) {
    if (suggestion.best.length == 0) {
        return "";
    }
    return str_format(arguments->arena, "; did you mean `%s%s`?", dashes, suggestion.best.data)
        .data;
}

static int refuse_option(const Arguments *arguments, const char *word, Str name) {
    Suggestion suggestion = {.wanted = name};
    for (const CommandOption *option = arguments->command->options; option && option->name;
         option++) {
        suggestion_consider(&suggestion, str_from(option->name));
    }
    return cli_wrong_usage(arguments, "there is no option `%s`%s", word,
                           hint(arguments, "--", suggestion));
}

static int refuse_subcommand(const Arguments *arguments) {
    if (arguments->operand_count == 0) {
        help_print(arguments, stderr);
        return CLI_WRONG_USAGE;
    }
    Suggestion suggestion = {.wanted = str_from(arguments->operands[0])};
    for (const Command *const *entry = arguments->command->subcommands; *entry; entry++) {
        suggestion_consider(&suggestion, str_from((*entry)->name));
    }
    return cli_wrong_usage(arguments, "there is no command `%s`%s", arguments->operands[0],
                           hint(arguments, "", suggestion));
}

static bool allows_value(const CommandOption *option, const char *value) {
    Str choices = str_from(option->value);
    if (!str_contains(choices, STR("|"))) {
        return true;
    }
    for (Str choice; str_next_field(&choices, '|', &choice);) {
        if (str_is(choice, value)) {
            return true;
        }
    }
    return false;
}

// Takes `--name`, `--name=value`, `--name value`, `-n`, `-nvalue` or `-n value` from `*words`.
static int take_option(Arguments *arguments, char ***words) {
    const char *word = *(*words)++;
    bool is_long = word[1] == '-';
    Str name = str_from(word + (is_long ? 2 : 1));
    Str attached = str_skip(name, 1);
    bool has_attached = is_long ? str_cut(name, '=', &name, &attached) : attached.length > 0;
    const CommandOption *option = is_long ? arguments_find_option(arguments->command, name)
                                          : find_letter(arguments->command, word[1]);
    if (!option) {
        return refuse_option(arguments, word, name);
    }
    const char *value = has_attached ? attached.data : NULL;
    if (!option->value && value) {
        return cli_wrong_usage(arguments, "--%s takes no value", option->name);
    }
    if (option->value && !value && **words && strncmp(**words, "--", 2) != 0) {
        value = *(*words)++;
    }
    if (option->value && !value) {
        return cli_wrong_usage(arguments, "--%s needs a value: %s", option->name, option->value);
    }
    if (!allows_value(option, value)) {
        return cli_wrong_usage(arguments, "--%s takes %s, not `%s`", option->name, option->value,
                               value);
    }
    LIST_PUSH(arguments->arena, &arguments->given, (GivenOption){option, value});
    return CLI_OK;
}

static int check_operands(const Arguments *arguments) {
    Str names = str_from(arguments->command->operands);
    bool repeats = str_contains(names, STR("...")) || str_contains(names, STR("…"));
    size_t count = 0;
    for (Str name; str_next_field(&names, ' ', &name); count++) {
        if (count >= arguments->operand_count && !str_starts_with(name, STR("["))) {
            return cli_wrong_usage(arguments, STR_FMT " is missing", STR_ARG(name));
        }
    }
    if (arguments->operand_count > count && !repeats) {
        return cli_wrong_usage(arguments, "`%s` is one argument too many",
                               arguments->operands[count]);
    }
    return CLI_OK;
}

static int take_words(Arguments *arguments, char **words) {
    LIST(const char *) operands = {0};
    int status = CLI_OK;
    for (bool options_ended = false; *words && status == CLI_OK;) {
        if (!options_ended && strcmp(*words, "--") == 0) {
            options_ended = true;
            words++;
        } else if (!options_ended && (*words)[0] == '-' && (*words)[1] != '\0') {
            status = take_option(arguments, &words);
        } else {
            LIST_PUSH(arguments->arena, &operands, *words++);
            // What follows an unknown command cannot be judged.
            options_ended = options_ended || !arguments->command->run;
        }
    }
    arguments->operands = operands.items;
    arguments->operand_count = operands.count;
    return status;
}

static bool has_word(char **words, const char *wanted) {
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (strcmp(*words, wanted) == 0) {
            return true;
        }
    }
    return false;
}

int arguments_run(Arena *arena, const Command *program, char **words) {
    Arguments arguments = {.arena = arena, .command = program, .title = program->name};
    bool wants_help = *words && strcmp(*words, "help") == 0;
    words += wants_help;
    for (const Command *next = NULL; (next = find_subcommand(arguments.command, *words)); words++) {
        arguments.command = next;
        arguments.title = str_format(arena, "%s %s", arguments.title, next->name).data;
    }
    bool is_unknown = !arguments.command->run && *words && (*words)[0] != '-';
    if (!is_unknown && (wants_help || has_word(words, "--help") || has_word(words, "-h"))) {
        help_print(&arguments, stdout);
        return CLI_OK;
    }
    if (has_word(words, "--version") && !arguments_find_option(arguments.command, STR("version"))) {
        printf("%s %s\n", program->name, cli_version);
        return CLI_OK;
    }
    int status = take_words(&arguments, words);
    if (status != CLI_OK) {
        return status;
    }
    if (!arguments.command->run) {
        return refuse_subcommand(&arguments);
    }
    status = check_operands(&arguments);
    return status == CLI_OK ? arguments.command->run(&arguments) : status;
}
