// Compares a build and a library with the tables `lines` and `translations`.
#include "studio/live/reconcile.h"

#include "base/files.h"
#include "studio/live/placement.h"

typedef struct RowChange {
    const Row *row;
    Placement placement;
} RowChange;

static int64_t digest_of(const Build *build, const StoryFile *file) {
    uint64_t digest = file->hash;
    for (size_t i = 0; i < file->rows.count; i++) {
        // Ids depend on other files too, and a foreign file's text may come from another.
        const Line *line = &build->rows.items[file->rows.items[i]].line;
        digest = digest * 31 + str_hash(line->id) + (file->foreign ? str_hash(line->text) : 0);
    }
    return (int64_t)(digest >> 1) | 1;
}

static bool is_stored(Database *database, const Row *row, const Placement *place) {
    const Line *line = &row->line;
    return database_number(
               database,
               SQL("SELECT 1 FROM lines WHERE id = ? AND (file, position, line, kind, section, "
                   "script, above, speaker, text, direction, notes, tags) = "
                   "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) AND deleted IS NULL",
                   {sql_text(line->id), sql_text(place->file), sql_number(place->position),
                    sql_number(place->line_number), sql_text(place->kind), sql_text(place->section),
                    sql_text(place->script), sql_text(place->above), sql_text(line->speaker),
                    sql_text(line->text), sql_text(line->direction), sql_text(line->notes),
                    sql_text(line->tags)})) != 0;
}

static void find_differences(Arena *arena, Database *database, const Build *build,
                             FileChanges *changes) {
    for (size_t i = 0; changes->file != NULL && i < changes->file->rows.count; i++) {
        RowChange change = {.row = &build->rows.items[changes->file->rows.items[i]]};
        change.placement = placement_describe(arena, change.row, (int64_t)i);
        if (!is_stored(database, change.row, &change.placement)) {
            LIST_PUSH(arena, &changes->rows, change);
        }
    }
    Cursor *stored =
        database_query(database, SQL("SELECT id FROM lines WHERE file = ? AND deleted IS NULL",
                                     {sql_text(changes->name)}));
    while (database_next(database, stored)) {
        if (map_find(&build->row_by_id, database_text(stored, 0)) == NULL) {
            LIST_PUSH(arena, &changes->missing, str_copy(arena, database_text(stored, 0)));
        }
    }
}

// An editor may save by emptying a file, or by removing it, and then writing it. A build that saw
// it in between must not be taken at its word.
static bool has_moved_on(Arena *arena, const Build *build, const FileChanges *changes) {
    const char *path = path_join(arena, build->project->root, changes->name.data);
    if (changes->missing.count == 0 || changes->name.length == 0) {
        return false;
    }
    const Source *now = source_read(arena, path, NULL);
    return changes->file != NULL ? now == NULL || str_hash(now->text) != changes->file->hash
                                 : now != NULL && project_has_changed(build->project);
}

Reconciliation reconcile_plan(Arena *arena, Database *database, const Build *build) {
    database_run(database, SQL("BEGIN"));
    Map known = {.arena = arena};
    for (Cursor *row = database_query(database, SQL("SELECT path, digest FROM files"));
         database_next(database, row);) {
        map_insert(&known, str_copy(arena, database_text(row, 0)), NULL)->number =
            (uint64_t)database_integer(row, 1);
    }
    for (size_t i = 0; i < build->files.count; i++) {
        map_insert(&known, build->files.entries[i].key, NULL);
    }
    Reconciliation plan = {0};
    for (size_t i = 0; i < known.count; i++) {
        FileChanges changes = {.name = known.entries[i].key};
        changes.file = map_get(&build->files, changes.name);
        changes.digest = changes.file != NULL ? digest_of(build, changes.file) : 0;
        if ((changes.file == NULL || !changes.file->broken) &&
            (uint64_t)changes.digest != known.entries[i].number) {
            find_differences(arena, database, build, &changes);
            if (!has_moved_on(arena, build, &changes)) {
                LIST_PUSH(arena, &plan, changes);
            }
        }
    }
    database_commit(database);
    return plan;
}

void reconcile_forget_file(Database *database, Str name) {
    // Digests are odd, and zero stands for a file that is gone.
    database_run(database, SQL("REPLACE INTO files VALUES (?, 2)", {sql_text(name)}));
}

// A line that was moved into a file that is broken is not deleted, but waits there.
static bool follow_into_broken_file(Arena *arena, Database *database, const Build *build, Str id) {
    const Line *moved = lines_find(build->table, id);
    if (moved == NULL || moved->span.source == NULL || !str_equal(moved->id, id)) {
        return false;
    }
    Str name = str_from(path_relative(arena, build->project->root, moved->span.source->path));
    database_run(database,
                 SQL("UPDATE lines SET file = ? WHERE id = ?", {sql_text(name), sql_text(id)}));
    reconcile_forget_file(database, name);
    return true;
}

void reconcile_apply(Arena *arena, Database *database, const Build *build,
                     const FileChanges *changes, Author author, StrList *ids) {
    bool begun = history_has_begun(database);
    for (size_t i = 0; i < changes->rows.count; i++) {
        const RowChange *change = &changes->rows.items[i];
        Str id = change->row->line.id;
        Content content = row_content(change->row);
        if (!begun) {
            history_store_line(database, id, &content, &change->placement);
        } else if (history_record_line(database, id, &content, &change->placement, author)) {
            LIST_PUSH(arena, ids, id);
        }
    }
    for (size_t i = 0; i < changes->missing.count; i++) {
        Str id = changes->missing.items[i];
        if (!follow_into_broken_file(arena, database, build, id) &&
            history_record_deletion(database, id, author)) {
            LIST_PUSH(arena, ids, id);
        }
    }
    database_run(database,
                 changes->file != NULL
                     ? SQL("REPLACE INTO files VALUES (?, ?)",
                           {sql_text(changes->name), sql_number(changes->digest)})
                     : SQL("DELETE FROM files WHERE path = ?", {sql_text(changes->name)}));
}

// ---- Translations

static Rendering rendering_of(const Translation *translation) {
    return translation != NULL
               ? (Rendering){translation->text, translation->source, translation->draft}
               : (Rendering){0};
}

// The ids whose translation is not as it is stored. `locale` is NULL if its file is gone.
static StrList differing_translations(Arena *arena, Database *database, Str language,
                                      const Locale *locale) {
    StrList ids = {0};
    IntMap seen = {.arena = arena};
    Cursor *row = database_query(
        database, SQL("SELECT id, text, source, draft FROM translations WHERE language = ?",
                      {sql_text(language)}));
    while (database_next(database, row)) {
        const Translation *translation = catalog_translation(locale, database_text(row, 0));
        Rendering now = rendering_of(translation);
        int_map_insert(&seen, (uintptr_t)translation, NULL);
        if (!str_equal(now.text, database_text(row, 1)) ||
            !str_equal(now.source, database_text(row, 2)) ||
            now.draft != database_integer(row, 3)) {
            LIST_PUSH(arena, &ids, str_copy(arena, database_text(row, 0)));
        }
    }
    for (size_t i = 0; locale != NULL && i < locale->count; i++) {
        const Translation *translation = locale->translations[i];
        if (translation->text.length > 0 && int_map_find(&seen, (uintptr_t)translation) == NULL) {
            LIST_PUSH(arena, &ids, translation->id);
        }
    }
    return ids;
}

void reconcile_note_shelf(Database *database, const Shelf *shelf) {
    database_run(database,
                 SQL("REPLACE INTO languages VALUES (?, ?)",
                     {sql_text(shelf->locale->language), sql_number((int64_t)shelf->stamp)}));
}

static void reconcile_language(Arena *arena, Database *database, Str language, const Shelf *shelf,
                               StrList *ids) {
    const Locale *locale = shelf != NULL ? shelf->locale : NULL;
    Arena *scratch = arena_create();
    StrList differing = differing_translations(scratch, database, language, locale);
    bool begun = history_has_begun(database);
    database_begin(database);
    for (size_t i = 0; i < differing.count; i++) {
        Str id = differing.items[i];
        Rendering rendering = rendering_of(catalog_translation(locale, id));
        if (!begun) {
            history_store_translation(database, language, id, &rendering);
        } else if (history_record_translation(database, language, id, &rendering, (Author){0})) {
            LIST_PUSH(arena, ids, str_copy(arena, id));
        }
    }
    if (shelf != NULL) {
        reconcile_note_shelf(database, shelf);
    } else {
        database_run(database,
                     SQL("DELETE FROM languages WHERE language = ?", {sql_text(language)}));
    }
    database_commit(database);
    arena_destroy(scratch);
}

void reconcile_translations(Arena *arena, Database *database, const Library *library,
                            StrList *ids) {
    const Catalog *catalog = library->catalog;
    Map known = {.arena = arena};
    for (Cursor *row = database_query(database, SQL("SELECT language, stamp FROM languages"));
         database_next(database, row);) {
        map_insert(&known, str_copy(arena, database_text(row, 0)), NULL)->number =
            (uint64_t)database_integer(row, 1);
    }
    for (size_t i = 0; i < catalog->locale_count; i++) {
        map_insert(&known, catalog->locales[i]->language, NULL);
    }
    for (size_t i = 0; i < known.count; i++) {
        Str language = known.entries[i].key;
        const Shelf *shelf = library_find_locale(library, catalog_locale(catalog, language));
        if (shelf == NULL || (!shelf->locale->damaged && shelf->stamp != known.entries[i].number &&
                              shelf->stamp == files_info(shelf->path).stamp)) {
            reconcile_language(arena, database, language, shelf, ids);
        }
    }
}
