// Commands, and what they all share. Each commands/NAME.c defines one `const Command NAME_command`;
// its parsing, --help, manual and shell completion all come from that description.
//
//     static const CommandOption options[] = {
//         {"output", 'o', "FILE", "Where to write"},
//         {"strict", 0, NULL, "Fail on warnings too"},
//         {0},
//     };
//     const Command graph_command = {
//         .name = "graph", .summary = "Draw a story", .operands = "[STORY]",
//         .example = "wilco graph -o story.dot", .options = options, .run = run,
//     };
#ifndef WILCO_CLI_CLI_H
#define WILCO_CLI_CLI_H

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/str.h"

// The exit status.
enum { CLI_OK = 0, CLI_FAILED = 1, CLI_WRONG_USAGE = 2 };

typedef struct CommandOption {
    const char *name; // Without its dashes. NULL ends a table.
    char letter;      // Or zero.
    // NULL for a flag. Otherwise what help calls the value, such as "FILE"; or the only values
    // allowed, such as "json|csv".
    const char *value;
    const char *help;
} CommandOption;

typedef struct Arguments Arguments;

typedef struct Command {
    const char *name;
    const char *summary; // One line, without a full stop.
    // As help shows them, and what is enforced: "FILE", "[STORY]", "PATH...", "LANG [STORY]".
    const char *operands;
    const char *description;      // Optional paragraphs, which help wraps.
    const char *example;          // One or more lines.
    const CommandOption *options; // May be NULL. Every command also has --help.
    // For `wilco locale update`: a table that ends with NULL. The parent then needs no `run`.
    const struct Command *const *subcommands;
    int (*run)(const Arguments *arguments); // Returns the exit status.
} Command;

typedef struct GivenOption {
    const CommandOption *option;
    const char *value;
} GivenOption;

struct Arguments {
    Arena *arena; // Lives until the program ends.
    const Command *command;
    const char *title; // "wilco locale update"
    const char **operands;
    size_t operand_count;
    LIST(GivenOption) given;
};

extern const Command *const cli_commands[]; // Ends with NULL.
extern const Command cli_program;           // The parent of them all.
extern const char cli_version[];

// These take an option's name, which must be in the command's table.
bool cli_flag(const Arguments *arguments, const char *name);
// The last value given, or `fallback`.
const char *cli_value(const Arguments *arguments, const char *name, const char *fallback);
// Every value given, in order.
StrList cli_values(const Arguments *arguments, const char *name);
// Leaves `value` alone if the option is absent. False, after saying why, if it is not a whole
// number in the range: return CLI_WRONG_USAGE then.
bool cli_integer(const Arguments *arguments, const char *name, int64_t least, int64_t most,
                 int64_t *value);
const char *cli_operand(const Arguments *arguments, size_t index, const char *fallback);

// Each prints to standard error, and returns the exit status that goes with it.
int cli_fail(const char *format, ...) PRINTF_LIKE(1, 2);
int cli_wrong_usage(const Arguments *arguments, const char *format, ...) PRINTF_LIKE(2, 3);
// Sorts and prints diagnostics, and their count. Errors fail; with `strict`, so do warnings.
int cli_report(Diagnostics *diagnostics, bool strict);

// No command's result belongs in such a file, so naming one is a slip that would cost work.
bool cli_holds_a_story(const char *path);

// Prints a JSON object as the command's result, with `"version": 1` first unless it has a version.
// Takes the reference.
void cli_print_json(struct json_t *result);
// Writes a result atomically to a file, or to standard output if `path` is NULL or "-".
// Refuses the name of a script, or of another file that a story is kept in.
int cli_write_output(const Arguments *arguments, const char *path, Str bytes);
// The same without that refusal, for a result that is a script.
int cli_write_script(const Arguments *arguments, const char *path, Str bytes);
// "s" unless the count is one.
const char *cli_plural(size_t count);

#endif
