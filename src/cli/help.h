// What --help prints.
#ifndef WILCO_CLI_HELP_H
#define WILCO_CLI_HELP_H

#include "cli/cli.h"

void help_print(const Arguments *arguments, FILE *stream);
// What follows a command's title: "[STORY] [OPTIONS]".
Str help_usage(Arena *arena, const Command *command);
// "-o, --output FILE"
Str help_option_label(Arena *arena, const CommandOption *option);

#endif
