// Completion of commands, options and their values for bash, fish and zsh.
#include "describe.h"

// The values that an option allows, with spaces between; NULL if it takes none, or any.
static const char *choices_of(Arena *arena, const CommandOption *option) {
    Str value = str_from(option->value);
    return str_contains(value, STR("|")) ? str_replace(arena, value, STR("|"), STR(" ")).data
                                         : NULL;
}

// The arms of a `case` on the words typed so far. They set `choices` to what must come next, and
// `flags`. Deeper commands come first, since a parent's pattern would match them too.
static void add_cases(Buffer *out, Entries entries) {
    for (size_t i = entries.count; i-- > 0;) {
        const Command *command = entries.items[i].command;
        buffer_printf(out, "    '%s '*)\n        flags='", entries.items[i].title);
        for (const CommandOption *option = command->options; option && option->name; option++) {
            buffer_printf(out, "--%s ", option->name);
        }
        buffer_printf(out, "--help%s'\n        choices='", i == 0 ? " --version" : "");
        for (const Command *const *part = command->subcommands; part && *part; part++) {
            buffer_printf(out, "%s%s", part == command->subcommands ? "" : " ", (*part)->name);
        }
        buffer_add(out, STR("'\n"));
        for (const CommandOption *option = command->options; option && option->name; option++) {
            const char *choices = choices_of(out->arena, option);
            if (choices) {
                buffer_printf(out, "        [[ $previous == --%s ]] && choices='%s'\n",
                              option->name, choices);
            }
        }
        buffer_add(out, STR("        ;;\n"));
    }
}

void completion_write_bash(Buffer *out, Entries entries) {
    buffer_add(out, STR("# Completion of wilco for bash.\n"
                        "_wilco() {\n"
                        "    local current=$2 previous=$3 flags choices IFS=' '\n"
                        "    case \"wilco ${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n"));
    add_cases(out, entries);
    buffer_add(out, STR("    esac\n"
                        "    [[ $current == -* ]] && choices=$flags\n"
                        "    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$current\")\n"
                        "}\n"
                        "complete -o default -F _wilco wilco\n"));
}

void completion_write_zsh(Buffer *out, Entries entries) {
    buffer_add(out, STR("#compdef wilco\n"
                        "local previous=$words[CURRENT-1] flags choices\n"
                        "case \"wilco ${words[2,CURRENT-1]} \" in\n"));
    add_cases(out, entries);
    buffer_add(out, STR("esac\n"
                        "[[ $PREFIX == -* ]] && choices=$flags\n"
                        "if [[ -n $choices ]]; then compadd -- ${=choices}; else _files; fi\n"));
}

static const char *fish_escaped(Arena *arena, const char *text) {
    Str doubled = str_replace(arena, str_from(text), STR("\\"), STR("\\\\"));
    return str_replace(arena, doubled, STR("'"), STR("\\'")).data;
}

void completion_write_fish(Buffer *out, Entries entries) {
    Arena *arena = out->arena;
    buffer_add(out,
               STR("# Completion of wilco for fish.\n"
                   "function __wilco_after\n"
                   "    set -l words (commandline -opc)\n"
                   "    string match -q -- $argv[1] (string join ' ' -- wilco $words[2..] '')\n"
                   "end\n"));
    for (size_t i = 0; i < entries.count; i++) {
        const char *title = entries.items[i].title;
        const Command *command = entries.items[i].command;
        for (const Command *const *part = command->subcommands; part && *part; part++) {
            buffer_printf(out, "complete -c wilco -f -n '__wilco_after \"%s \"' -a %s -d '%s'\n",
                          title, (*part)->name, fish_escaped(arena, (*part)->summary));
        }
        for (const CommandOption *option = command->options; option && option->name; option++) {
            const char *choices = choices_of(arena, option);
            buffer_printf(out, "complete -c wilco -n '__wilco_after \"%s *\"' -l %s -d '%s'", title,
                          option->name, fish_escaped(arena, option->help));
            if (choices) {
                buffer_printf(out, " -x -a '%s'", choices);
            }
            buffer_add_c(out, option->value && !choices ? " -r\n" : "\n");
        }
    }
}
