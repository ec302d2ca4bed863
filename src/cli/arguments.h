// Reading a command line by the table of commands.
#ifndef WILCO_CLI_ARGUMENTS_H
#define WILCO_CLI_ARGUMENTS_H

#include "cli/cli.h"

// Finds the command under `program` that `words` name, and runs it or explains it. `words` ends
// with NULL, and leaves out the program's own name. Returns the exit status.
int arguments_run(Arena *arena, const Command *program, char **words);

const CommandOption *arguments_find_option(const Command *command, Str name);

#endif
