// Parses and binds scripts that tests hold as strings.
#ifndef WILCO_TESTS_SCRIPTS_H
#define WILCO_TESTS_SCRIPTS_H

#include "script/parse.h"
#include "script/print.h"
#include "story/stamp.h"
#include "support/support.h"

typedef struct Script {
    const Source *source;
    Node *file;
    Story *story; // NULL until it is bound
    Diagnostics diagnostics;
} Script;

Script scripts_parse(Str bytes);
void scripts_bind(Script *script, const Ledger *ledger);

// Both steps; these fail the test if there is an error.
Script scripts_load(const char *text);
Script scripts_load_with(Str text, const Ledger *ledger);

void scripts_assert_clean(const Script *script);

// The node that stands on that line, counting from 1.
Node *scripts_row(const Script *script, uint32_t line);

// Every id in the story, in order, with spaces between.
Str scripts_ids(const Script *script);

// A script that uses every form of the language, laid out as `wilco fmt` does.
Str scripts_everything(void);

#endif
