// Records versions of lines and translations.
#include "studio/store/history.h"

#include "base/os.h"

bool history_same_content(const Content *a, const Content *b) {
    return str_equal(a->text, b->text) && str_equal(a->speaker, b->speaker) &&
           str_equal(a->direction, b->direction) && str_equal(a->notes, b->notes) &&
           str_equal(a->tags, b->tags);
}

Content history_copy_content(Arena *arena, const Content *content) {
    return (Content){str_copy(arena, content->speaker), str_copy(arena, content->text),
                     str_copy(arena, content->direction), str_copy(arena, content->notes),
                     str_copy(arena, content->tags)};
}

Content history_read_content(Cursor *cursor, int first_column) {
    return (Content){database_text(cursor, first_column), database_text(cursor, first_column + 1),
                     database_text(cursor, first_column + 2),
                     database_text(cursor, first_column + 3),
                     database_text(cursor, first_column + 4)};
}

bool history_has_begun(Database *database) {
    return database_number(database, SQL("SELECT value FROM facts WHERE name = 'begun'")) != 0;
}

void history_begin(Database *database) {
    database_run(database, SQL("INSERT OR IGNORE INTO facts VALUES ('begun', ?)",
                               {sql_number(os_time_ms())}));
}

void history_store_line(Database *database, Str id, const Content *content,
                        const Placement *placement) {
    if (placement == NULL) {
        database_run(database, SQL("UPDATE lines SET speaker = ?, text = ?, direction = ?, "
                                   "notes = ?, tags = ? WHERE id = ?",
                                   {sql_text(content->speaker), sql_text(content->text),
                                    sql_text(content->direction), sql_text(content->notes),
                                    sql_text(content->tags), sql_text(id)}));
        return;
    }
    database_run(
        database,
        SQL("REPLACE INTO lines VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
            {sql_text(id), sql_text(placement->file), sql_number(placement->position),
             sql_number(placement->line_number), sql_text(placement->kind),
             sql_text(content->speaker), sql_text(placement->section), sql_text(content->text),
             sql_text(content->direction), sql_text(content->notes), sql_text(content->tags),
             sql_text(placement->script), sql_text(placement->above)}));
}

static void add_line_version(Database *database, Str id, const char *action, Author author) {
    database_run(database,
                 SQL("INSERT INTO history "
                     "(id, language, action, author, time, speaker, text, direction, notes, tags) "
                     "SELECT id, '', ?, ?, ?, speaker, text, direction, notes, tags "
                     "FROM lines WHERE id = ?",
                     {sql_text(str_from(action)), sql_text(author.name), sql_number(os_time_ms()),
                      sql_text(id)}));
}

static void keep_first_line_version(Database *database, Str id) {
    database_run(database,
                 SQL("INSERT INTO history "
                     "(id, language, action, author, time, speaker, text, direction, notes, tags) "
                     "SELECT id, '', 'found', '', (SELECT value FROM facts WHERE name = 'begun'), "
                     "speaker, text, direction, notes, tags FROM lines WHERE id = ?1 "
                     "AND NOT EXISTS (SELECT 1 FROM history WHERE id = ?1 AND language = '')",
                     {sql_text(id)}));
}

bool history_record_line(Database *database, Str id, const Content *content,
                         const Placement *placement, Author author) {
    const char *action = "added";
    Cursor *row = database_query(database, SQL("SELECT speaker, text, direction, notes, tags, "
                                               "deleted FROM lines WHERE id = ?",
                                               {sql_text(id)}));
    while (database_next(database, row)) {
        Content known = history_read_content(row, 0);
        if (database_integer(row, 5) != 0) {
            action = "restored";
        } else if (history_same_content(&known, content)) {
            action = NULL;
        } else {
            action = author.restoring ? "restored" : "changed";
        }
    }
    if (action != NULL) {
        keep_first_line_version(database, id);
    }
    history_store_line(database, id, content, placement);
    if (action != NULL) {
        add_line_version(database, id, action, author);
    }
    return action != NULL;
}

bool history_record_deletion(Database *database, Str id, Author author) {
    if (database_run(database, SQL("UPDATE lines SET deleted = ? WHERE id = ? AND deleted IS NULL",
                                   {sql_number(os_time_ms()), sql_text(id)})) == 0) {
        return false;
    }
    keep_first_line_version(database, id);
    add_line_version(database, id, "deleted", author);
    return true;
}

void history_store_translation(Database *database, Str language, Str id,
                               const Rendering *rendering) {
    if (rendering->text.length == 0) {
        database_run(database, SQL("DELETE FROM translations WHERE language = ? AND id = ?",
                                   {sql_text(language), sql_text(id)}));
        return;
    }
    database_run(database, SQL("REPLACE INTO translations VALUES (?, ?, ?, ?, ?)",
                               {sql_text(language), sql_text(id), sql_text(rendering->text),
                                sql_text(rendering->source), sql_number(rendering->draft)}));
}

bool history_record_translation(Database *database, Str language, Str id,
                                const Rendering *rendering, Author author) {
    enum { UNKNOWN, DIFFERENT, SAME };
    int64_t known = database_number(
        database, SQL("SELECT 1 + (text = ? AND source = ? AND draft = ?) FROM translations "
                      "WHERE language = ? AND id = ?",
                      {sql_text(rendering->text), sql_text(rendering->source),
                       sql_number(rendering->draft), sql_text(language), sql_text(id)}));
    bool cleared = rendering->text.length == 0;
    if (known == SAME || (known == UNKNOWN && cleared)) {
        return false;
    }
    database_run(
        database,
        SQL("INSERT INTO history (id, language, action, author, time, text, source, draft) "
            "SELECT id, language, 'found', '', "
            "(SELECT value FROM facts WHERE name = 'begun'), text, source, draft "
            "FROM translations WHERE language = ?1 AND id = ?2 "
            "AND NOT EXISTS (SELECT 1 FROM history WHERE language = ?1 AND id = ?2)",
            {sql_text(language), sql_text(id)}));
    history_store_translation(database, language, id, rendering);
    const char *action = known == UNKNOWN ? "added" : "changed";
    action = author.restoring ? "restored" : action;
    database_run(
        database,
        SQL("INSERT INTO history (id, language, action, author, time, text, source, draft) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            {sql_text(id), sql_text(language), sql_text(str_from(cleared ? "deleted" : action)),
             sql_text(author.name), sql_number(os_time_ms()), sql_text(rendering->text),
             sql_text(rendering->source), sql_number(rendering->draft)}));
    return true;
}
