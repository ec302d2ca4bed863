// What all of a running studio's threads share.
#ifndef WILCO_STUDIO_STATE_H
#define WILCO_STUDIO_STATE_H

#include "base/os.h"
#include "studio/http/throttle.h"
#include "studio/live/events.h"
#include "studio/store/database.h"
#include "studio/studio.h"

struct Studio {
    Arena *arena; // Only for starting.
    const char *address;
    const char *root;    // The story's folder.
    const char *uploads; // Where bodies stream to.
    bool needs_accounts;
    Str public_origin; // Of the reverse proxy; may be empty.
    Str local_name;    // The author of every change, without accounts.

    struct sqlite3 *lock;
    DatabasePool *databases;
    Events *events;
    struct Workspace *workspace;
    struct Runs *runs; // The debugger's.
    struct MHD_Daemon *daemon;

    Mutex *signing_in; // Guards the throttle.
    Throttle throttle;
};

#endif
