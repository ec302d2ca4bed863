// The `wilco` program.
#include "base/os.h"
#include "cli/arguments.h"

#include <errno.h>
#include <string.h>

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

int main(int count, char **words) {
    os_start();
    Arena *arena = arena_create();
    int status = arguments_run(arena, &cli_program, words + (count > 0));
    arena_destroy(arena);
    // A result that did not reach a full disk is a failure, whatever the command thought.
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return cli_fail("cannot write the output: %s", strerror(errno));
    }
    return status;
}
