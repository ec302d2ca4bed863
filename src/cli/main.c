// The `wilco` program.
#include "base/os.h"
#include "cli/arguments.h"

#include <errno.h>
#include <string.h>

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
