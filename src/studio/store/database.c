// Connections to the studio's database, with their prepared statements.
#include "studio/store/database.h"

#include "base/files.h"
#include "base/map.h"
#include "base/os.h"
#include "studio/store/schema.h"

#include <assert.h>
#include <sqlite3.h>
#include <string.h>

enum { BUSY_TIMEOUT_MS = 60000 };

struct Database {
    DatabasePool *pool;
    Database *next_idle;
    Arena *arena;
    sqlite3 *handle;
    IntMap statements; // By the address of their text.
    char failure[256];
};

struct DatabasePool {
    const char *path;
    Mutex *mutex;
    Database *idle;
};

static void note_failure(Database *database) {
    if (database->failure[0] == '\0') {
        sqlite3_snprintf(sizeof database->failure, database->failure, "%s",
                         sqlite3_errmsg(database->handle));
    }
}

static Database *open_connection(DatabasePool *pool) {
    Arena *arena = arena_create();
    Database *database = ARENA_NEW(arena, Database);
    *database = (Database){.pool = pool, .arena = arena, .statements = {.arena = arena}};
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(pool->path, &database->handle, flags, NULL) != SQLITE_OK ||
        sqlite3_busy_timeout(database->handle, BUSY_TIMEOUT_MS) != SQLITE_OK ||
        sqlite3_exec(database->handle,
                     "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                     "PRAGMA journal_size_limit = 16777216",
                     NULL, NULL, NULL) != SQLITE_OK) {
        note_failure(database);
    }
    return database;
}

static void close_connection(Database *database) {
    for (size_t i = 0; i < database->statements.count; i++) {
        sqlite3_finalize(database->statements.entries[i].value);
    }
    sqlite3_close(database->handle);
    arena_destroy(database->arena);
}

DatabasePool *database_pool_open(Arena *arena, const char *path, Str *error) {
    DatabasePool *pool = ARENA_NEW(arena, DatabasePool);
    pool->path = str_to_c(arena, str_from(path));
    files_create_private(path);
    Database *first = open_connection(pool);
    const char *problem = database_failure(first);
    if (problem == NULL) {
        problem = schema_migrate(first->handle, schema_migrations, schema_migration_count, arena);
    }
    if (problem != NULL) {
        *error = str_format(arena, "cannot use the database %s: %s", path, problem);
        close_connection(first);
        return NULL;
    }
    pool->mutex = os_mutex_create();
    pool->idle = first;
    return pool;
}

void database_pool_close(DatabasePool *pool) {
    while (pool->idle != NULL) {
        Database *database = pool->idle;
        pool->idle = database->next_idle;
        close_connection(database);
    }
    os_mutex_destroy(pool->mutex);
}

Database *database_take(DatabasePool *pool) {
    os_mutex_lock(pool->mutex);
    Database *database = pool->idle;
    if (database != NULL) {
        pool->idle = database->next_idle;
    }
    os_mutex_unlock(pool->mutex);
    return database != NULL ? database : open_connection(pool);
}

void database_give_back(Database *database) {
    if (database_failure(database) != NULL || !sqlite3_get_autocommit(database->handle)) {
        close_connection(database);
        return;
    }
    DatabasePool *pool = database->pool;
    os_mutex_lock(pool->mutex);
    database->next_idle = pool->idle;
    pool->idle = database;
    os_mutex_unlock(pool->mutex);
}

const char *database_failure(const Database *database) {
    return database->failure[0] != '\0' ? database->failure : NULL;
}

static int bind_value(Cursor *cursor, int position, const SqlValue *value) {
    if (value->type == SQL_NUMBER) {
        return sqlite3_bind_int64(cursor, position, value->number);
    }
    if (value->type == SQL_TEXT) {
        const char *text = value->text.data != NULL ? value->text.data : "";
        return sqlite3_bind_text64(cursor, position, text, value->text.length, SQLITE_STATIC,
                                   SQLITE_UTF8);
    }
    return sqlite3_bind_null(cursor, position);
}

Cursor *database_query(Database *database, const Sql *sql) {
    if (database_failure(database) != NULL) {
        return NULL;
    }
    Cursor *cursor = int_map_get(&database->statements, (uintptr_t)sql->text);
    if (cursor == NULL) {
        if (sqlite3_prepare_v2(database->handle, sql->text, -1, &cursor, NULL) != SQLITE_OK) {
            note_failure(database);
            return NULL;
        }
        int_map_put(&database->statements, (uintptr_t)sql->text, cursor);
    }
    int count = sqlite3_bind_parameter_count(cursor);
    assert(count <= SQL_MAX_VALUES);
    for (int i = 0; i < count; i++) {
        if (bind_value(cursor, i + 1, &sql->values[i]) != SQLITE_OK) {
            note_failure(database);
            return NULL;
        }
    }
    return cursor;
}

bool database_next(Database *database, Cursor *cursor) {
    if (cursor == NULL) {
        return false;
    }
    int result = sqlite3_step(cursor);
    if (result == SQLITE_ROW) {
        return true;
    }
    if (result != SQLITE_DONE) {
        note_failure(database);
    }
    sqlite3_reset(cursor);
    return false;
}

Str database_text(Cursor *cursor, int column) {
    const char *text = (const char *)sqlite3_column_text(cursor, column);
    return (Str){text != NULL ? text : "", (size_t)sqlite3_column_bytes(cursor, column)};
}

int64_t database_integer(Cursor *cursor, int column) {
    return sqlite3_column_int64(cursor, column);
}

int64_t database_number(Database *database, const Sql *sql) {
    int64_t number = 0;
    Cursor *cursor = database_query(database, sql);
    for (bool first = true; database_next(database, cursor); first = false) {
        number = first ? database_integer(cursor, 0) : number;
    }
    return number;
}

int64_t database_run(Database *database, const Sql *sql) {
    database_number(database, sql);
    return database_failure(database) == NULL ? sqlite3_changes(database->handle) : 0;
}

void database_begin(Database *database) {
    database_run(database, SQL("BEGIN IMMEDIATE"));
}

bool database_commit(Database *database) {
    database_run(database, SQL("COMMIT"));
    if (database_failure(database) != NULL) {
        // Other writers must not wait for this connection to be given back.
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
        return false;
    }
    return true;
}

static json_t *column_value(Cursor *cursor, int column, Str type) {
    if (str_is(type, "boolean")) {
        return json_boolean(database_integer(cursor, column) != 0);
    }
    if (sqlite3_column_type(cursor, column) == SQLITE_INTEGER) {
        return json_integer(database_integer(cursor, column));
    }
    Str text = database_text(cursor, column);
    return str_is(type, "json") ? json_loadb(text.data, text.length, 0, NULL)
                                : json_stringn(text.data, text.length);
}

json_t *database_rows(Database *database, const Sql *sql) {
    json_t *rows = json_array();
    Cursor *cursor = database_query(database, sql);
    while (database_next(database, cursor)) {
        json_t *row = json_object();
        for (int column = 0; column < sqlite3_column_count(cursor); column++) {
            Str name;
            Str type;
            str_cut(str_from(sqlite3_column_name(cursor, column)), ':', &name, &type);
            if (sqlite3_column_type(cursor, column) != SQLITE_NULL) {
                json_object_setn_new(row, name.data, name.length,
                                     column_value(cursor, column, type));
            }
        }
        json_array_append_new(rows, row);
    }
    return rows;
}

json_t *database_row(Database *database, const Sql *sql) {
    json_t *rows = database_rows(database, sql);
    json_t *row = json_incref(json_array_get(rows, 0));
    json_decref(rows);
    return row;
}

bool database_copy(Arena *arena, const char *from, const char *to, Str *error) {
    // Written aside, so that an interrupted backup never looks like a whole one.
    const char *aside = str_format(arena, "%s.partial", to).data;
    sqlite3 *handle = NULL;
    sqlite3_stmt *vacuum = NULL;
    bool copied = files_remove(arena, aside, error);
    if (copied) {
        files_create_private(aside);
        copied = sqlite3_open_v2(from, &handle, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
                 sqlite3_busy_timeout(handle, BUSY_TIMEOUT_MS) == SQLITE_OK &&
                 sqlite3_prepare_v2(handle, "VACUUM INTO ?", -1, &vacuum, NULL) == SQLITE_OK &&
                 sqlite3_bind_text(vacuum, 1, aside, -1, SQLITE_STATIC) == SQLITE_OK &&
                 sqlite3_step(vacuum) == SQLITE_DONE;
        if (!copied) {
            *error =
                str_format(arena, "cannot copy %s to %s: %s", from, to, sqlite3_errmsg(handle));
        }
    }
    sqlite3_finalize(vacuum);
    sqlite3_close(handle);
    if (!copied) {
        files_remove(arena, aside, NULL);
    }
    return copied && files_rename(arena, aside, to, error);
}

sqlite3 *database_lock_file(const char *path) {
    sqlite3 *lock = NULL;
    if (sqlite3_open(path, &lock) != SQLITE_OK ||
        sqlite3_exec(lock, "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE", NULL, NULL, NULL) !=
            SQLITE_OK) {
        sqlite3_close(lock);
        return NULL;
    }
    return lock;
}

void database_unlock_file(sqlite3 *lock) {
    sqlite3_close(lock);
}
