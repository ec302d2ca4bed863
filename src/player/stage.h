// A story on disk, made ready for players: a folder, one file, or a built pack. It is their host,
// building each language when it is first asked for, and the story again when it is reloaded.
#ifndef WILCO_PLAYER_STAGE_H
#define WILCO_PLAYER_STAGE_H

#include "player/player.h"
#include "project/project.h"

typedef struct Stage Stage;

// Hears what each build had to say, if anything. The list lasts until it returns.
typedef void (*StageReporter)(void *context, Diagnostics *diagnostics);

// NULL if the story has errors. `report` may be NULL.
Stage *stage_open(const char *path, StageReporter report, void *context);
// After its players are destroyed. NULL is allowed.
void stage_close(Stage *stage);

// Options with the pack as it was when the stage opened, and the host. Paths in `save file` and
// `load file` start from `folder`, which must outlive the player.
PlayerOptions stage_options(Stage *stage, const char *folder);

// Of the story as it was when the stage opened. The project is NULL for a built pack.
const Project *stage_project(const Stage *stage);
uint64_t stage_checksum(const Stage *stage);

// Whether the files differ from those of the last build, failed or not. If they do, it first waits
// a moment for them to come to rest.
bool stage_has_changed(const Stage *stage);

#endif
