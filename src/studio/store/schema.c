// The schema's steps, and running those that a database lacks. Times are milliseconds since 1970.
#include "studio/store/schema.h"

#include "base/str.h"

#include <sqlite3.h>

enum { APPLICATION_ID = 0x57494C43 }; // "WILC"

const char *const schema_migrations[] = {
    // 1: who may come in. Sessions and API tokens are both credentials, kept only as hashes.
    "CREATE TABLE accounts ("
    "  name TEXT PRIMARY KEY COLLATE NOCASE, role TEXT NOT NULL, languages TEXT NOT NULL,"
    "  password TEXT NOT NULL, created INTEGER NOT NULL);"
    "CREATE TABLE credentials ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT NOT NULL UNIQUE,"
    "  account TEXT NOT NULL COLLATE NOCASE REFERENCES accounts ON DELETE CASCADE,"
    "  kind TEXT NOT NULL, name TEXT NOT NULL, created INTEGER NOT NULL, expires INTEGER);",

    // 2: the story as it was last seen, and every version of it. `language` is '' for the source.
    "CREATE TABLE files (path TEXT PRIMARY KEY, digest INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE lines ("
    "  id TEXT PRIMARY KEY, file TEXT NOT NULL, position INTEGER NOT NULL,"
    "  line INTEGER NOT NULL, kind TEXT NOT NULL, speaker TEXT NOT NULL, section TEXT NOT NULL,"
    "  text TEXT NOT NULL, direction TEXT NOT NULL, notes TEXT NOT NULL, tags TEXT NOT NULL,"
    "  script TEXT NOT NULL, above TEXT NOT NULL, deleted INTEGER) WITHOUT ROWID;"
    "CREATE INDEX lines_by_file ON lines (file) WHERE deleted IS NULL;"
    "CREATE INDEX lines_deleted ON lines (deleted) WHERE deleted IS NOT NULL;"
    "CREATE TABLE languages (language TEXT PRIMARY KEY, stamp INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE translations ("
    "  language TEXT NOT NULL, id TEXT NOT NULL, text TEXT NOT NULL, source TEXT NOT NULL,"
    "  draft INTEGER NOT NULL, PRIMARY KEY (language, id)) WITHOUT ROWID;"
    "CREATE TABLE history ("
    "  number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, language TEXT NOT NULL,"
    "  action TEXT NOT NULL, author TEXT NOT NULL, time INTEGER NOT NULL,"
    "  speaker TEXT NOT NULL DEFAULT '', text TEXT NOT NULL, direction TEXT NOT NULL DEFAULT '',"
    "  notes TEXT NOT NULL DEFAULT '', tags TEXT NOT NULL DEFAULT '',"
    "  source TEXT NOT NULL DEFAULT '', draft INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX history_by_line ON history (id, language, number);"
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value) WITHOUT ROWID;",

    // 3: what the team adds that is not part of the story.
    "CREATE TABLE lists ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, author TEXT NOT NULL,"
    "  created INTEGER NOT NULL);"
    "CREATE TABLE list_lines ("
    "  list INTEGER NOT NULL REFERENCES lists ON DELETE CASCADE, line TEXT NOT NULL,"
    "  PRIMARY KEY (list, line)) WITHOUT ROWID;"
    "CREATE TABLE comments ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, line TEXT NOT NULL, language TEXT NOT NULL,"
    "  author TEXT NOT NULL, time INTEGER NOT NULL, text TEXT NOT NULL,"
    "  resolved INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX comments_by_line ON comments (line);"
    "CREATE TABLE marks ("
    "  line TEXT NOT NULL, language TEXT NOT NULL, voice TEXT NOT NULL, mark TEXT NOT NULL,"
    "  note TEXT NOT NULL, author TEXT NOT NULL, time INTEGER NOT NULL,"
    "  PRIMARY KEY (line, language, voice)) WITHOUT ROWID;"
    "CREATE TABLE progress (day TEXT PRIMARY KEY, totals TEXT NOT NULL) WITHOUT ROWID;",
};

const size_t schema_migration_count = COUNT_OF(schema_migrations);

static bool execute(sqlite3 *handle, const char *sql) {
    return sqlite3_exec(handle, sql, NULL, NULL, NULL) == SQLITE_OK;
}

static int64_t ask(sqlite3 *handle, const char *sql) {
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(handle, sql, -1, &statement, NULL);
    int64_t answer = sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    return answer;
}

static const char *last_error(sqlite3 *handle, Arena *arena) {
    return str_to_c(arena, str_from(sqlite3_errmsg(handle)));
}

static const char *run_steps(sqlite3 *handle, const char *const *steps, size_t count,
                             Arena *arena) {
    int64_t version = ask(handle, "PRAGMA user_version");
    bool empty = version == 0 && ask(handle, "SELECT count(*) FROM sqlite_master") == 0;
    if (version < 0 || (!empty && ask(handle, "PRAGMA application_id") != APPLICATION_ID)) {
        return "it belongs to another program";
    }
    if ((size_t)version > count) {
        return "a newer Wilco wrote it; update Wilco, or restore a backup";
    }
    for (size_t step = (size_t)version; step < count; step++) {
        Str mark = str_format(arena, "PRAGMA user_version = %zu; PRAGMA application_id = %d",
                              step + 1, APPLICATION_ID);
        if (!execute(handle, steps[step]) || !execute(handle, mark.data)) {
            return last_error(handle, arena);
        }
    }
    return NULL;
}

const char *schema_migrate(sqlite3 *handle, const char *const *steps, size_t count, Arena *arena) {
    if (!execute(handle, "BEGIN IMMEDIATE")) {
        return last_error(handle, arena);
    }
    const char *problem = run_steps(handle, steps, count, arena);
    if (problem != NULL) {
        execute(handle, "ROLLBACK");
        return problem;
    }
    // With a write-ahead log, readers and backups never wait for a writer.
    return execute(handle, "COMMIT; PRAGMA journal_mode = WAL") ? NULL : last_error(handle, arena);
}
