// wilco(1), in the man macros of roff.
#include "describe.h"

#include "base/unicode.h"
#include "cli/help.h"

static void add_line(Buffer *out, Str text) {
    // A line that starts with a dot or an apostrophe would be a request.
    buffer_add(out, STR("\\&"));
    bool is_code = false;
    for (size_t offset = 0; offset < text.length;) {
        uint32_t code_point = unicode_next(text, &offset);
        if (code_point == '`') {
            is_code = !is_code;
            buffer_add_c(out, is_code ? "\\fB" : "\\fR");
        } else if (code_point == '-') {
            buffer_add(out, STR("\\-"));
        } else if (code_point == '\\' || code_point == '\'') {
            buffer_add_c(out, code_point == '\\' ? "\\e" : "\\(aq");
        } else if (code_point >= 0x80) {
            buffer_printf(out, "\\[u%04X]", (unsigned)code_point);
        } else {
            buffer_add_char(out, (char)code_point);
        }
    }
    buffer_add_char(out, '\n');
}

static void add_lines(Buffer *out, const char *text, const char *blank_line) {
    Str rest = str_from(text);
    for (Str line; str_next_line(&rest, &line);) {
        if (line.length > 0) {
            add_line(out, line);
        } else {
            buffer_add_c(out, blank_line);
        }
    }
}

static void add_details(Buffer *out, const Command *command) {
    add_lines(out, command->description, ".PP\n");
    for (const CommandOption *option = command->options; option && option->name; option++) {
        buffer_add(out, STR(".TP\n"));
        add_line(out, str_format(out->arena, "`%s`", help_option_label(out->arena, option).data));
        add_line(out, str_from(option->help));
    }
    if (command->example) {
        buffer_add(out, STR(".PP\nExample:\n.RS\n.EX\n"));
        add_lines(out, command->example, "\n");
        buffer_add(out, STR(".EE\n.RE\n"));
    }
}

void manual_write(Buffer *out, Entries entries) {
    buffer_printf(out,
                  ".TH WILCO 1 \"\" \"Wilco %s\" \"User Commands\"\n"
                  ".nh\n.ad l\n"
                  ".SH NAME\nwilco \\- write, test and build a game's dialogue\n"
                  ".SH SYNOPSIS\n.B wilco\n.I COMMAND\n.RI [ ARGUMENTS ]\n"
                  ".SH DESCRIPTION\n",
                  cli_version);
    add_details(out, entries.items[0].command);
    buffer_add(out, STR(".SH COMMANDS\n"));
    for (size_t i = 1; i < entries.count; i++) {
        const Command *command = entries.items[i].command;
        buffer_add(out, STR(".SS "));
        add_line(out, str_format(out->arena, "%s " STR_FMT, entries.items[i].title,
                                 STR_ARG(help_usage(out->arena, command))));
        add_line(out, str_format(out->arena, "%s.", command->summary));
        buffer_add_c(out, command->description ? ".PP\n" : "");
        add_details(out, command);
    }
    buffer_add(out, STR(".SH \"EXIT STATUS\"\n"
                        ".TP\n0\nAll is well, though there may be warnings.\n"
                        ".TP\n1\nThe input has errors, a test failed, or a file could not be "
                        "written.\n"
                        ".TP\n2\nThe command line is wrong.\n"
                        ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf it is set, nothing is coloured.\n"
                        ".SH \"SEE ALSO\"\nThe guides in\n.IR /usr/share/doc/wilco .\n"));
}
