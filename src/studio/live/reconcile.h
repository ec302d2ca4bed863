// Brings the database into step with the files, recording whatever differs as a change.
//
// This is how edits from a text editor or `git pull` enter the history, and also what mends the
// database after a kill between the writing of a file and of its record.
#ifndef WILCO_STUDIO_LIVE_RECONCILE_H
#define WILCO_STUDIO_LIVE_RECONCILE_H

#include "studio/live/snapshot.h"

// What differs for one file.
typedef struct FileChanges {
    Str name;
    const StoryFile *file; // NULL if it is gone.
    int64_t digest;
    LIST(struct RowChange) rows;
    StrList missing;
} FileChanges;

typedef LIST(FileChanges) Reconciliation;

// Compares. This only reads, so edits may go on meanwhile.
Reconciliation reconcile_plan(Arena *arena, Database *database, const Build *build);
// Records one file's changes, inside a transaction, and adds the ids whose content changed.
void reconcile_apply(Arena *arena, Database *database, const Build *build,
                     const FileChanges *changes, Author author, StrList *ids);

// Makes the next plan compare the file row by row.
void reconcile_forget_file(Database *database, Str name);

// The same for translations, in one step and in transactions of its own.
void reconcile_translations(Arena *arena, Database *database, const Library *library, StrList *ids);
// Notes that the database holds what the shelf's file does.
void reconcile_note_shelf(Database *database, const Shelf *shelf);

#endif
