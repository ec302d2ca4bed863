// The command that all others are under.
#include "cli/cli.h"

const Command cli_program = {
    .name = "wilco",
    .summary = "Wilco is a dialogue system for games",
    .description = "Most commands take a STORY: a folder of scripts (the current one if it is left "
                   "out), or one file in any format that Wilco reads. `wilco COMMAND --help` "
                   "explains each.",
    .example = "wilco new my-story\n"
               "wilco play my-story",
    .subcommands = cli_commands,
};
