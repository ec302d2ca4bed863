// Reading a snapshot, and making the next one from it.
#include "studio/live/snapshot.h"

const Row *snapshot_row(const Snapshot *snapshot, size_t index) {
    const IntMapEntry *revised = int_map_find(&snapshot->revised, index);
    return revised != NULL ? revised->value : &snapshot->build->rows.items[index];
}

const Row *snapshot_find(const Snapshot *snapshot, Str id) {
    const MapEntry *entry = map_find(&snapshot->build->row_by_id, id);
    return entry != NULL ? snapshot_row(snapshot, entry->number) : NULL;
}

bool snapshot_knows(const Snapshot *snapshot, const StoryFile *file, Str text) {
    const MapEntry *written = map_find(&snapshot->hashes, file->name);
    return str_hash(text) == (written != NULL ? written->number : file->hash);
}

// From 1; 0 for the source language.
static size_t locale_number(const Catalog *catalog, const Locale *locale) {
    for (size_t i = 0; i < catalog->locale_count; i++) {
        if (catalog->locales[i] == locale) {
            return i + 1;
        }
    }
    return 0;
}

size_t snapshot_column_count(const LineTable *table) {
    return COLUMN_RECORDED + 1 + 2 * table->catalog->locale_count;
}

size_t snapshot_recorded_column(const LineTable *table, const Locale *locale) {
    return COLUMN_RECORDED + locale_number(table->catalog, locale);
}

size_t snapshot_translated_column(const LineTable *table, const Locale *locale) {
    return snapshot_recorded_column(table, locale) + table->catalog->locale_count;
}

static void apply(Snapshot *snapshot, const Revision *revision) {
    Arena *arena = snapshot->build->revisions;
    if (revision->kind != REVISION_STATES) {
        map_insert(&snapshot->hashes, str_copy(arena, revision->file), NULL)->number =
            revision->hash;
    }
    const Row *old = snapshot_find(snapshot, revision->id);
    if (old == NULL) {
        return;
    }
    Row *row = revision->kind != REVISION_DELETION ? arena_copy(arena, old, sizeof *old) : NULL;
    if (revision->kind == REVISION_CONTENT) {
        row_set_content(arena, old->file->broken ? NULL : snapshot->table.story, row,
                        &revision->content);
        row->line.stamped = true;
    }
    if (row != NULL) {
        row_work_out_states(arena, &snapshot->table, row, 1);
    }
    int_map_put(&snapshot->revised, old->index, row);
}

Snapshot *snapshot_revise(Arena *holder, const Snapshot *snapshot, const Library *library,
                          const Revision *revisions, size_t count) {
    Shared *shared = shared_create(holder);
    Arena *arena = shared->arena;
    shared_hold(snapshot->build->shared, arena);
    shared_hold(library->shared, arena);
    Snapshot *next = ARENA_NEW(arena, Snapshot);
    *next = (Snapshot){.shared = shared,
                       .build = snapshot->build,
                       .library = library,
                       .table = *snapshot->build->table,
                       .revised.arena = arena,
                       .hashes.arena = arena};
    next->table.catalog = library->catalog;
    for (size_t i = 0; i < snapshot->revised.count; i++) {
        const IntMapEntry *entry = &snapshot->revised.entries[i];
        int_map_put(&next->revised, entry->key, entry->value);
    }
    for (size_t i = 0; i < snapshot->hashes.count; i++) {
        const MapEntry *entry = &snapshot->hashes.entries[i];
        map_insert(&next->hashes, entry->key, NULL)->number = entry->number;
    }
    for (size_t i = 0; i < count; i++) {
        apply(next, &revisions[i]);
    }
    return next;
}
