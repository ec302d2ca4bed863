// The manual page and the shells' completions, made from the table of commands.
#ifndef WILCO_PACKAGING_DESCRIBE_H
#define WILCO_PACKAGING_DESCRIBE_H

#include "cli/cli.h"

typedef struct Entry {
    const char *title; // "wilco locale update"
    const Command *command;
} Entry;

// The program, then each command followed by its own subcommands.
typedef LIST(Entry) Entries;

void manual_write(Buffer *out, Entries entries);
void completion_write_bash(Buffer *out, Entries entries);
void completion_write_fish(Buffer *out, Entries entries);
void completion_write_zsh(Buffer *out, Entries entries);

#endif
