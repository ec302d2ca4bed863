// The story in memory, which a thread of its own keeps in step with the files.
//
// To read the story, take a snapshot. To change a script in any way, use workspace_write_script,
// which waits for the next build. Changes to single rows have a quicker way: take a lock, write the
// file and the history, and tell workspace_revise.
#ifndef WILCO_STUDIO_LIVE_WORKSPACE_H
#define WILCO_STUDIO_LIVE_WORKSPACE_H

#include "studio/live/snapshot.h"
#include "studio/studio.h"

typedef struct Workspace Workspace;

// Reads the story, brings the database into step with it, and starts watching.
Workspace *workspace_open(Studio *studio, Str *error);
void workspace_close(Workspace *workspace);

// ---- Reading. Each snapshot lasts as long as `holder`.

// At once. Its rows have every acknowledged edit; the model in its build may lag behind them.
const Snapshot *workspace_snapshot(Workspace *workspace, Arena *holder);
// One whose build has every acknowledged edit too, which may mean waiting for it.
const Snapshot *workspace_settled(Workspace *workspace, Arena *holder);
// Reads the files again now, and waits.
const Snapshot *workspace_refresh(Workspace *workspace, Arena *holder);
// The latest that was built without errors; NULL if there has been none.
const Snapshot *workspace_last_sound(Workspace *workspace, Arena *holder);

// ---- Writing

// Replaces the script `name`, or with a NULL `original` makes it, and returns once the rows, the
// history and the listeners have the change. False, with an error, if the file is no longer
// `original` (its code is `changed-file`) or cannot be written. Hold no lock.
bool workspace_write_script(Workspace *workspace, Str name, const Source *original, Str text,
                            Author author, Diagnostics *diagnostics);

typedef struct ScriptWrite {
    Str name;
    const Source *original;
    Str text;
} ScriptWrite;

// The same for several scripts: all, or none.
bool workspace_write_scripts(Workspace *workspace, const ScriptWrite *writes, size_t count,
                             Author author, Diagnostics *diagnostics);

// A file is written, recorded and shown under its lock. Whoever needs both takes the catalog first.
// Never wait for a build while holding one.
void workspace_lock_catalog(Workspace *workspace);
void workspace_unlock_catalog(Workspace *workspace);
// With an empty name, all scripts and the ledger.
void workspace_lock_script(Workspace *workspace, Str name);
void workspace_unlock_script(Workspace *workspace, Str name);

// With the rows' scripts locked: shows what was just written, and tells the listeners. `shelf` is
// NULL, or what a file of the catalog now holds, which needs that locked too.
void workspace_revise(Workspace *workspace, const Revision *revisions, size_t count, Shelf *shelf,
                      Str author);

#endif
