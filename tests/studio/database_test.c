// Migrations, and backups of a running studio.
#include "client.h"
#include "stories.h"

#include "base/files.h"
#include "studio/store/database.h"
#include "studio/store/schema.h"

#include <sqlite3.h>

static void close_handle(void *handle) {
    sqlite3_close(handle);
}

static sqlite3 *open_raw(const char *path, const char *sql) {
    sqlite3 *handle = NULL;
    assert_int_equal(sqlite3_open(path, &handle), SQLITE_OK);
    arena_defer(support_arena(), close_handle, handle);
    assert_int_equal(sqlite3_exec(handle, sql, NULL, NULL, NULL), SQLITE_OK);
    return handle;
}

static const char *first_value(sqlite3 *handle, const char *sql) {
    sqlite3_stmt *statement = NULL;
    assert_int_equal(sqlite3_prepare_v2(handle, sql, -1, &statement, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_step(statement), SQLITE_ROW);
    const char *value = str_to_c(support_arena(), database_text(statement, 0));
    sqlite3_finalize(statement);
    return value;
}

static void released_steps_never_change(void **state) {
    (void)state;
    static const uint64_t released[] = {0xCB469313C2A0A3C8, 0x15AB0F5FD49DB1D1, 0xBA9AD069AE136B66};
    assert_int_equal(schema_migration_count, COUNT_OF(released));
    for (size_t i = 0; i < COUNT_OF(released); i++) {
        assert_int_equal(str_hash(str_from(schema_migrations[i])), released[i]);
    }
}

static void a_database_of_any_version_is_brought_up_to_date_with_its_data(void **state) {
    (void)state;
    for (size_t version = 1; version <= schema_migration_count; version++) {
        client_prepare(STORY);
        sqlite3 *old = open_raw(format("%s/studio.db", client.options.data), "");
        assert_null(schema_migrate(old, schema_migrations, version, support_arena()));
        assert_int_equal(
            sqlite3_exec(old, "INSERT INTO accounts VALUES ('jo', 'translator', 'de fr', '', 1)",
                         NULL, NULL, NULL),
            SQLITE_OK);
        client_serve();
        assert_at(get("/accounts"), "accounts.0.languages", "[\"de\",\"fr\"]");
        edit(200, "smoke", "`text`:`Migrated`");
        expect(201, "POST", "/lists", "{`name`:`New`}");
        client_stop();
        assert_string_equal(first_value(old, "PRAGMA user_version"),
                            format("%zu", schema_migration_count));
    }
}

static void a_step_that_fails_leaves_the_database_as_it_was(void **state) {
    (void)state;
    const char *const steps[] = {"CREATE TABLE a (x)", "CREATE TABLE b (x)",
                                 "DROP TABLE a; NONSENSE"};
    sqlite3 *handle = open_raw(format("%s/test.db", support_folder()), "");
    assert_null(schema_migrate(handle, steps, 1, support_arena()));
    assert_non_null(schema_migrate(handle, steps, 3, support_arena()));
    assert_string_equal(first_value(handle, "SELECT group_concat(name) FROM sqlite_master"), "a");
    assert_string_equal(first_value(handle, "PRAGMA user_version"), "1");
}

static void other_databases_are_refused_and_left_alone(void **state) {
    (void)state;
    const char *folder = support_folder();
    const char *const cases[][2] = {{"newer.db", "a newer Wilco"},
                                    {"other.db", "another program"},
                                    {"text.db", "not a database"}};
    open_raw(format("%s/newer.db", folder),
             "PRAGMA application_id = 0x57494C43; PRAGMA user_version = 999");
    open_raw(format("%s/other.db", folder), "CREATE TABLE recipes (name)");
    support_write(folder, "text.db", STORY);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str before = support_read(folder, cases[i][0]);
        Str error = {0};
        assert_null(
            database_pool_open(support_arena(), format("%s/%s", folder, cases[i][0]), &error));
        assert_str_contains(error, cases[i][1]);
        assert_true(str_equal(support_read(folder, cases[i][0]), before));
    }
}

static void a_backup_of_a_running_studio_can_be_served(void **state) {
    (void)state;
    client_start(STORY);
    edit(200, "smoke", "`text`:`Before the backup`");
    expect(201, "POST", "/lines/smoke/comments", "{`text`:`Kept`}");
    const char *restored = support_folder();
    const char *path = format("%s/studio.db", restored);
    Str error = {0};
    assert_true(studio_backup(support_arena(), &client.options, path, &error));
    assert_false(studio_backup(support_arena(), &client.options, path, &error));
    edit(200, "smoke", "`text`:`After the backup`");
    client_stop();

    client.options.data = restored;
    client_serve();
    assert_at(get("/lines/smoke/comments"), "comments.0.text", "Kept");
    assert_string_equal(each(get("/history"), "changes", "text"),
                        "After the backup|Before the backup");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(released_steps_never_change),
        STUDIO_TEST(a_database_of_any_version_is_brought_up_to_date_with_its_data),
        STUDIO_TEST(a_step_that_fails_leaves_the_database_as_it_was),
        STUDIO_TEST(other_databases_are_refused_and_left_alone),
        STUDIO_TEST(a_backup_of_a_running_studio_can_be_served),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
