// wilco lsp: the language server.
#include "lsp/lsp.h"
#include "base/os.h"
#include "cli/cli.h"

static int run(const Arguments *arguments) {
    if (os_is_terminal(stdin)) {
        return cli_wrong_usage(arguments, "this is for an editor to start, not for a terminal");
    }
    return lsp_serve(stdin, stdout, cli_version) ? CLI_OK : CLI_FAILED;
}

static const CommandOption options[] = {
    {"stdio", 0, NULL, "Changes nothing; some editors always pass it"},
    {0},
};

const Command lsp_command = {
    .name = "lsp",
    .summary = "Serve an editor with diagnostics, completion, rename and more",
    .operands = "",
    .description = "Speaks the Language Server Protocol on standard input and output. Set your "
                   "editor to start it for .wilco files.",
    .example = "wilco lsp",
    .options = options,
    .run = run,
};
