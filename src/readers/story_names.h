// What the readers of one story share. Private to this folder.
#ifndef WILCO_READERS_STORY_NAMES_H
#define WILCO_READERS_STORY_NAMES_H

#include "readers/reader.h"

struct Readers {
    Arena *arena;
    Diagnostics *diagnostics;
    ReadersOptions options;
    Map declarations;  // The first of each name, by the key that story_names.c gives it.
    Map speakers;      // Casts, by their folded names and display names.
    Map answered;      // The events that scripts have rules for.
    Map script_nodes;  // The first node of each name in the scripts' conversations.
    Map conversations; // For reader_unique.
    Map ids;           // Likewise.
    Map listings;      // For each folder searched, a Map from its folded names to those on disk.
    Map side_files;    // Sources by path, so that each is read once.
    Map token_folders; // The Source token files of each folder searched.
    StrList kinds;     // Those of the scripts.
    LIST(Reader *) unfinished;
    bool script_has_player;
};

// Moves the declarations that a reader made to the top of its file, a kind at a time.
void story_names_gather(Reader *reader);

#endif
