// Starts and stops a studio, and does what the command line may do to its database.
#include "studio/state.h"

#include "base/files.h"
#include "studio/graph/run.h"
#include "studio/http/guard.h"
#include "studio/http/server.h"
#include "studio/live/workspace.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { MADE_UP_PASSWORD_BYTES = 15 };

const char *studio_data_folder(Arena *arena, const StudioOptions *options) {
    if (options->data != NULL) {
        return options->data;
    }
    const char *story = path_resolve(arena, options->story);
    const char *base = getenv("XDG_DATA_HOME");
    if (base == NULL || !path_is_absolute(base)) {
        const char *home = getenv("HOME");
        base = path_join(arena, home != NULL ? home : ".", ".local/share");
    }
    return str_format(arena, "%s/wilco/studio/%s-%08" PRIx32, base, path_name(story),
                      (uint32_t)str_hash(str_from(story)))
        .data;
}

static const char *database_path(Arena *arena, const StudioOptions *options) {
    return path_join(arena, studio_data_folder(arena, options), "studio.db");
}

static DatabasePool *open_database(Arena *arena, const StudioOptions *options, Str *error) {
    if (!files_is_folder(options->story)) {
        *error = str_format(arena, "%s is not a folder; the studio needs the story's folder",
                            options->story);
        return NULL;
    }
    if (sodium_init() < 0) {
        *error = STR("cannot start libsodium");
        return NULL;
    }
    return files_make_folder(arena, studio_data_folder(arena, options), error)
               ? database_pool_open(arena, database_path(arena, options), error)
               : NULL;
}

static bool read_url(Studio *studio, const char *url, Str *error) {
    Str origin = str_from(url);
    origin.length -= str_ends_with(origin, STR("/"));
    Str host = origin;
    bool fits =
        (str_take_prefix(&host, STR("https://")) || str_take_prefix(&host, STR("http://"))) &&
        host.length > 0 && !str_contains(host, STR("/"));
    if (url != NULL && !fits) {
        *error = STR("--url must be a scheme and a host, such as https://studio.example.com");
        return false;
    }
    studio->public_origin = str_copy(studio->arena, origin);
    return true;
}

static bool check_admin(Studio *studio, const StudioOptions *options, Str *error) {
    Database *database = database_take(studio->databases);
    bool sound = !studio->needs_accounts || accounts_count_admins(database) > 0;
    database_give_back(database);
    if (!sound) {
        *error =
            str_format(studio->arena,
                       "a studio that others can reach needs accounts, and this one has no "
                       "admin yet; make one with\n  wilco studio account NAME %s --role admin%s%s",
                       options->story, options->data != NULL ? " --data " : "",
                       options->data != NULL ? options->data : "");
    }
    return sound;
}

static bool take_data_folder(Studio *studio, const StudioOptions *options, Str *error) {
    Arena *arena = studio->arena;
    const char *data = studio_data_folder(arena, options);
    studio->lock = database_lock_file(path_join(arena, data, "studio.lock"));
    if (studio->lock == NULL) {
        *error = str_format(arena, "another studio is already using %s", data);
        return false;
    }
    studio->uploads = path_join(arena, data, "studio.uploads");
    return files_remove(arena, studio->uploads, error) &&
           files_make_folder(arena, studio->uploads, error);
}

static bool open_doors(Studio *studio, const char *address, uint16_t port, Str *error) {
    bool is_default = strcmp(address, "localhost") == 0 || strcmp(address, "127.0.0.1") == 0;
    studio->daemon = server_start(studio, is_default ? "127.0.0.1" : address, &port, error);
    bool is_six = strchr(address, ':') != NULL;
    studio->address = str_format(studio->arena, "http://%s%s%s:%u", is_six ? "[" : "",
                                 is_default ? "localhost" : address, is_six ? "]" : "", port)
                          .data;
    return studio->daemon != NULL;
}

Studio *studio_start(Arena *arena, const StudioOptions *options, Str *error) {
    const char *address = options->listen != NULL ? options->listen : "127.0.0.1";
    Str user = str_from(getenv("USER"));
    Studio *studio = ARENA_NEW(arena, Studio);
    studio->arena = arena;
    studio->root = path_resolve(arena, options->story);
    studio->local_name = user.length > 0 ? user : STR("me");
    studio->needs_accounts =
        options->accounts || options->url != NULL || !guard_is_loopback(str_from(address));
    studio->signing_in = os_mutex_create();
    studio->events = events_create();
    studio->databases = open_database(arena, options, error);
    bool started = studio->databases != NULL && read_url(studio, options->url, error) &&
                   check_admin(studio, options, error) && take_data_folder(studio, options, error);
    studio->runs = runs_create(studio->arena);
    studio->workspace = started ? workspace_open(studio, error) : NULL;
    if (studio->workspace == NULL || !open_doors(studio, address, options->port, error)) {
        studio_stop(studio);
        return NULL;
    }
    return studio;
}

void studio_stop(Studio *studio) {
    events_close(studio->events);
    if (studio->daemon != NULL) {
        server_stop(studio->daemon);
    }
    if (studio->workspace != NULL) {
        workspace_close(studio->workspace);
    }
    if (studio->databases != NULL) {
        database_pool_close(studio->databases);
    }
    database_unlock_file(studio->lock);
    events_destroy(studio->events);
    os_mutex_destroy(studio->signing_in);
}

const char *studio_address(const Studio *studio) {
    return studio->address;
}

bool studio_backup(Arena *arena, const StudioOptions *options, const char *path, Str *error) {
    const char *database = database_path(arena, options);
    if (!files_exists(database)) {
        *error = str_format(arena,
                            "there is no database at %s; name the story, and the --data "
                            "that its studio runs with",
                            database);
        return false;
    }
    if (files_exists(path)) {
        *error = str_format(arena, "%s already exists; a backup never replaces a file", path);
        return false;
    }
    return files_make_folder(arena, path_folder(arena, path), error) &&
           database_copy(arena, database, path, error);
}

static const char *save_account(Arena *arena, Database *database, StudioAccount *wanted) {
    Account account = {.name = wanted->name, .role = ROLE_STRANGER};
    accounts_find(database, arena, wanted->name, &account);
    account.role = wanted->role.length > 0 ? accounts_role_named(wanted->role) : account.role;
    if (wanted->password.length == 0) {
        wanted->password = accounts_random_secret(arena, MADE_UP_PASSWORD_BYTES);
    }
    const char *problem = wanted->languages.count > 0
                              ? accounts_set_languages(arena, &account, &wanted->languages)
                              : NULL;
    problem = problem != NULL ? problem : accounts_check(&account);
    problem = problem != NULL ? problem : accounts_check_password(wanted->password);
    if (problem != NULL) {
        return problem;
    }
    Str hash = accounts_hash_password(arena, wanted->password);
    database_begin(database);
    accounts_save(database, &account);
    accounts_set_password(database, account.name, hash);
    database_commit(database);
    return database_failure(database);
}

bool studio_set_account(Arena *arena, const StudioOptions *options, StudioAccount *account,
                        Str *error) {
    DatabasePool *pool = open_database(arena, options, error);
    if (pool == NULL) {
        return false;
    }
    Database *database = database_take(pool);
    *error = str_copy(arena, str_from(save_account(arena, database, account)));
    database_give_back(database);
    database_pool_close(pool);
    return error->length == 0;
}
