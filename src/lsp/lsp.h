// The language server, which gives editors diagnostics, completion and the rest. docs/editors.md
// describes what it does.
#ifndef WILCO_LSP_LSP_H
#define WILCO_LSP_LSP_H

#include <stdbool.h>
#include <stdio.h>

// Speaks the Language Server Protocol until the editor says `exit` or closes `input`. Returns
// whether it had asked for a shutdown first.
bool lsp_serve(FILE *input, FILE *output, const char *version);

#endif
