// What the commands that work on a story's lines share: opening it, choosing lines, and tables.
#ifndef WILCO_CLI_LINE_TABLE_H
#define WILCO_CLI_LINE_TABLE_H

#include "cli/cli.h"
#include "lines/lines.h"
#include "project/project.h"

// Rows for a command's table of options, which line_table_select reads.
// clang-format off
#define LINE_FILTER_OPTIONS                                                                        \
    {"search", 's', "TEXT", "Only lines with this text, in any case, with or without accents"},    \
    {"speaker", 0, "NAME", "Only the lines of this speaker or voice"},                             \
    {"section", 0, "NAME", "Only this conversation, node, goal or event"},                         \
    {"tag", 0, "TAG", "Only lines with this tag"},                                                 \
    {"kind", 0, "line|choice|caption|phrase|name", "Only this kind of text"},                      \
    {"state", 0, "STATE", "Only lines in this state, such as unwired or de:stale; may repeat"}
// clang-format on

typedef struct OpenStory {
    Project *project; // it lasts as long as the command
    LineTable *table;
    Diagnostics diagnostics; // starts with what is wrong in its PO files and indexes of takes
} OpenStory;

// False, after showing them, if the story has errors.
bool line_table_open(const Arguments *arguments, const char *path, OpenStory *story);

// Adds the lines that the filter options choose; `language` may be empty. False after an error.
bool line_table_select(const Arguments *arguments, OpenStory *story, Str language, LineList *lines);

// Once work has been filed under the lines' ids, writes down those that are only derived, so that
// rewording cannot part them from it. False if some are left: the files cannot be written, or
// stamping would change an id, which only `wilco stamp` may do.
bool line_table_stamp(OpenStory *story);

// Appends a sheet as aligned text. Columns of numbers go to the right.
void line_table_print(const Sheet *sheet, Buffer *out);

// Appends each language's share of a row of progress, as a table.
void line_table_print_languages(const Catalog *catalog, const ProgressRow *row, Buffer *out);

// Whole percents, where only all is 100 and only none is 0; "-" for a share of nothing.
Str line_table_percent(Arena *arena, size_t part, size_t whole);

// False, after saying so, if the path is one of the story's own files.
bool line_table_may_replace(const OpenStory *story, const char *path);

// Shows the story's diagnostics, then writes `bytes` to --output unless one is an error.
int line_table_finish(const Arguments *arguments, OpenStory *story, Str bytes);

#endif
