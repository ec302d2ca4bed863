// A command's description, laid out for a terminal.
#include "cli/help.h"

#include "base/unicode.h"

enum { LINE_WIDTH = 80, LABEL_WIDTH = 24 };

// Adds a line of text from column `indent` on, breaking it between words.
static void add_wrapped(Buffer *out, Str text, size_t indent) {
    size_t column = indent;
    for (Str word; str_next_field(&text, ' ', &word);) {
        if (column > indent && column + unicode_width(word) > LINE_WIDTH) {
            buffer_truncate(out, out->length - 1);
            buffer_printf(out, "\n%*s", (int)indent, "");
            column = indent;
        }
        buffer_printf(out, STR_FMT "%s", STR_ARG(word), text.length > 0 ? " " : "");
        column += unicode_width(word) + 1;
    }
    buffer_add_char(out, '\n');
}

static void add_row(Buffer *out, Str label, size_t width, const char *text) {
    buffer_printf(out, "  %-*s", (int)width - 2, label.data);
    if (label.length + 4 > width) {
        buffer_printf(out, "\n%*s", (int)width, "");
    }
    add_wrapped(out, str_from(text), width);
}

Str help_usage(Arena *arena, const Command *command) {
    if (!command->run) {
        return STR("COMMAND ...");
    }
    const char *operands = command->operands ? command->operands : "";
    return str_trim(str_format(arena, "%s%s", operands, command->options ? " [OPTIONS]" : ""));
}

Str help_option_label(Arena *arena, const CommandOption *option) {
    Buffer label = {.arena = arena};
    if (option->letter) {
        buffer_printf(&label, "-%c, ", option->letter);
    }
    buffer_printf(&label, "--%s", option->name);
    if (option->value) {
        buffer_printf(&label, " %s", option->value);
    }
    return buffer_str(&label);
}

void help_print(const Arguments *arguments, FILE *stream) {
    const Command *command = arguments->command;
    Buffer out = {.arena = arguments->arena};
    buffer_printf(&out, "%s.\n\nUsage: %s " STR_FMT "\n", command->summary, arguments->title,
                  STR_ARG(help_usage(out.arena, command)));
    Str description = str_from(command->description);
    buffer_add_c(&out, description.length > 0 ? "\n" : "");
    for (Str line; str_next_line(&description, &line);) {
        add_wrapped(&out, line, 0);
    }
    buffer_add_c(&out, command->subcommands ? "\nCommands:\n" : "");
    for (const Command *const *entry = command->subcommands; entry && *entry; entry++) {
        add_row(&out, str_from((*entry)->name), LABEL_WIDTH / 2 + 2, (*entry)->summary);
    }
    buffer_add_c(&out, "\nOptions:\n");
    for (const CommandOption *option = command->options; option && option->name; option++) {
        add_row(&out, help_option_label(out.arena, option), LABEL_WIDTH, option->help);
    }
    add_row(&out, STR("-h, --help"), LABEL_WIDTH, "Show this help");
    if (command->subcommands == cli_commands) {
        add_row(&out, STR("--version"), LABEL_WIDTH, "Show the version");
    }
    Str example = str_from(command->example);
    buffer_add_c(&out, example.length > 0 ? "\nExample:\n" : "");
    for (Str line; str_next_line(&example, &line);) {
        buffer_printf(&out, "  " STR_FMT "\n", STR_ARG(line));
    }
    fputs(out.data, stream);
}
