// The studio: a web server over one story folder, with a database of its own beside it.
//
// http/ takes requests, api/ answers them, live/ keeps the story in memory and in step with its
// files, and store/ is the database.
#ifndef WILCO_STUDIO_STUDIO_H
#define WILCO_STUDIO_STUDIO_H

#include "base/str.h"

enum { STUDIO_DEFAULT_PORT = 7350 };

typedef struct StudioOptions {
    const char *story;  // Its folder.
    const char *data;   // The folder of the database. NULL: one for this story, in the user's own.
    const char *listen; // A numeric address. NULL: 127.0.0.1.
    uint16_t port;      // Zero: any that is free.
    const char *url;    // Where a reverse proxy serves it, or NULL.
    bool accounts;      // Require them even on loopback.
} StudioOptions;

typedef struct Studio Studio;

// Reads the story and starts serving it on threads of its own. The arena must outlive it.
// NULL, with `error` set, on failure.
Studio *studio_start(Arena *arena, const StudioOptions *options, Str *error);
// Finishes the requests that are under way.
void studio_stop(Studio *studio);
// Such as "http://localhost:7350".
const char *studio_address(const Studio *studio);

// The rest work whether or not that studio is running.

const char *studio_data_folder(Arena *arena, const StudioOptions *options);
// Copies the database to a new file.
bool studio_backup(Arena *arena, const StudioOptions *options, const char *path, Str *error);

typedef struct StudioAccount {
    Str name;
    Str role;          // Empty keeps that of an account that exists.
    StrList languages; // Likewise.
    Str password;      // Empty: one is made up, and left here.
} StudioAccount;

// Adds an account, or resets its password.
bool studio_set_account(Arena *arena, const StudioOptions *options, StudioAccount *account,
                        Str *error);

#endif
