// What the readers of KeyValues dialogue and of response rules share, beyond their tokens.
#ifndef WILCO_READERS_VALVE_SCRIPT_H
#define WILCO_READERS_VALVE_SCRIPT_H

#include "readers/reader.h"

// The `scripts` folder that holds the reader's file, else the file's own folder.
const char *valve_scripts_folder(Reader *reader);
// The folder above `scripts`, which holds `scenes` and `resource`; else the file's own.
const char *valve_game_folder(Reader *reader);
// Puts the comments in a token's `above` over a node, but for rows of dashes and the like.
void valve_keep_comments(Arena *arena, Node *node, Str above);
// Adds the tag `#key:path`, with forward slashes.
void valve_tag_path(Reader *reader, Node *line, Str key, Str path);
// Appends `do fire("entity", "input")`, and declares that command.
void valve_fire(Reader *reader, Node *parent, Str entity, Str input, Span span);

#endif
