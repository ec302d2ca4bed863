// The studio's SQLite database: a pool of connections, and short ways to ask things of one.
//
// Users' text reaches SQL only as bound values. A connection remembers its first failure, and from
// then on runs nothing, so a caller may make many calls and check once:
//
//     database_begin(database);
//     database_run(database, SQL("DELETE FROM lists WHERE id = ?", {sql_number(id)}));
//     if (!database_commit(database)) { ... database_failure(database) ... }
#ifndef WILCO_STUDIO_STORE_DATABASE_H
#define WILCO_STUDIO_STORE_DATABASE_H

#include "base/str.h"

#include <jansson.h>

enum { SQL_MAX_VALUES = 14 };

typedef struct SqlValue {
    enum { SQL_NULL, SQL_NUMBER, SQL_TEXT } type;
    int64_t number;
    Str text;
} SqlValue;

typedef struct Sql {
    const char *text; // A literal: prepared statements are kept by its address.
    SqlValue values[SQL_MAX_VALUES];
} Sql;

#define SQL(...) (&(const Sql){.text = __VA_ARGS__})

static inline SqlValue sql_number(int64_t number) {
    return (SqlValue){.type = SQL_NUMBER, .number = number};
}

static inline SqlValue sql_text(Str text) {
    return (SqlValue){.type = SQL_TEXT, .text = text};
}

typedef struct DatabasePool DatabasePool;
typedef struct Database Database;
typedef struct sqlite3_stmt Cursor;

// Opens or creates the file, and brings its schema up to date. NULL, with `error` set, if it is not
// a studio's database or was written by a newer Wilco.
DatabasePool *database_pool_open(Arena *arena, const char *path, Str *error);
void database_pool_close(DatabasePool *pool);
// A connection for one thread, until it is given back. Giving back rolls back what is unfinished.
Database *database_take(DatabasePool *pool);
void database_give_back(Database *database);

// Why the first call that failed did; NULL while none has.
const char *database_failure(const Database *database);

void database_begin(Database *database);
// True once the transaction is on disk.
bool database_commit(Database *database);

// Returns the number of rows changed.
int64_t database_run(Database *database, const Sql *sql);
// The first column of the first row; 0 if there is none.
int64_t database_number(Database *database, const Sql *sql);
// The rows as a new array of objects. NULL columns are left out. A column named "x:boolean" or
// "x:json" becomes the field "x", of that type.
json_t *database_rows(Database *database, const Sql *sql);
// The same for the first row; NULL if there is none.
json_t *database_row(Database *database, const Sql *sql);

// Row by row. A cursor, and the values bound to it, must last until database_next returns false.
Cursor *database_query(Database *database, const Sql *sql);
bool database_next(Database *database, Cursor *cursor);
// Valid until the next row.
Str database_text(Cursor *cursor, int column);
int64_t database_integer(Cursor *cursor, int column);

// Writes a consistent copy of the database at `from` to a new file, while others go on using it.
bool database_copy(Arena *arena, const char *from, const char *to, Str *error);

// Holds a lock on a file until it is unlocked or the process ends. NULL if another holds it.
struct sqlite3 *database_lock_file(const char *path);
void database_unlock_file(struct sqlite3 *lock);

#endif
