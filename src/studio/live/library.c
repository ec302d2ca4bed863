// Finds, reads and copies the files of the catalog.
#include "studio/live/library.h"

#include "base/files.h"

#include <string.h>

// With those of the languages that wilco.json lists, which may be yet to be made. What is passed
// over is for the review to say.
static CatalogFileList list_files(Arena *arena, const Project *project) {
    CatalogFileList files =
        catalog_list_files(arena, project->root, &(Diagnostics){.arena = arena});
    Catalog *probe = catalog_new(arena, project->root);
    for (size_t i = 0; i < files.count; i++) {
        if (files.items[i].voice.length == 0) {
            catalog_add_locale(probe, files.items[i].language);
        }
    }
    catalog_add_locale(probe, project->config.language);
    for (size_t i = 0; i < project->config.languages.count; i++) {
        Str language = project->config.languages.items[i];
        const Locale *listed =
            catalog_locale(probe, language) == NULL ? catalog_add_locale(probe, language) : NULL;
        if (listed != NULL) {
            LIST_PUSH(arena, &files, (CatalogFile){listed->path, listed->language});
        }
    }
    return files;
}

static Shelf *find_shelf(const Library *library, const char *path) {
    for (size_t i = 0; library != NULL && i < library->shelves.count; i++) {
        if (strcmp(library->shelves.items[i]->path, path) == 0) {
            return library->shelves.items[i];
        }
    }
    return NULL;
}

static Shelf *find_unchanged(const Library *library, const char *path) {
    Shelf *shelf = find_shelf(library, path);
    return shelf != NULL && shelf->stamp == files_info(path).stamp ? shelf : NULL;
}

static Shelf *new_shelf(Arena *holder) {
    Shared *shared = shared_create(holder);
    Shelf *shelf = ARENA_NEW(shared->arena, Shelf);
    *shelf = (Shelf){.shared = shared, .diagnostics.arena = shared->arena, .origin = shelf};
    return shelf;
}

static Shelf *read_locale(Arena *holder, const char *root, const char *path) {
    Shelf *shelf = new_shelf(holder);
    Arena *arena = shelf->shared->arena;
    shelf->path = str_to_c(arena, str_from(path));
    shelf->stamp = files_info(path).stamp;
    Catalog *catalog = catalog_new(arena, root);
    shelf->locale = files_exists(path)
                        ? catalog_load_locale(catalog, arena, shelf->path, &shelf->diagnostics)
                        : catalog_add_locale(catalog, path_stem(shelf->path));
    shelf->indexing = shared_mutex(arena);
    shelf->index_arena = shared_child_arena(arena);
    return shelf;
}

static Shelf *read_voice(Arena *holder, const char *root, CatalogFile file) {
    Shelf *shelf = new_shelf(holder);
    Catalog *catalog = catalog_new(shelf->shared->arena, root);
    const VoiceIndex *usual = catalog_add_voice(catalog, file.language, file.voice);
    if (usual == NULL) {
        return NULL;
    }
    // Before it is read, so that a change meanwhile is noticed.
    shelf->stamp = files_info(file.path != NULL ? file.path : usual->path).stamp;
    shelf->voice = catalog_load_voice(catalog, file, &shelf->diagnostics);
    shelf->path = shelf->voice->path;
    return shelf;
}

Shelf *library_read_voice(Arena *holder, const Library *library, Str language, Str voice) {
    const VoiceIndex *known = catalog_voice(library->catalog, language, voice);
    return read_voice(holder, library->catalog->root,
                      (CatalogFile){known != NULL ? known->path : NULL, language, voice});
}

static int compare_locales(const void *a, const void *b) {
    return str_compare((*(Locale *const *)a)->language, (*(Locale *const *)b)->language);
}

static Library *assemble(Arena *holder, const char *root, const ShelfList *shelves) {
    Shared *shared = shared_create(holder);
    Arena *arena = shared->arena;
    Library *library = ARENA_NEW(arena, Library);
    Catalog *catalog = catalog_new(arena, root);
    *library = (Library){.shared = shared, .catalog = catalog};
    catalog->locales = ARENA_ARRAY(arena, Locale *, shelves->count);
    catalog->voices = ARENA_ARRAY(arena, VoiceIndex *, shelves->count);
    for (size_t i = 0; i < shelves->count; i++) {
        Shelf *shelf = shelves->items[i];
        shared_hold(shelf->shared, arena);
        LIST_PUSH(arena, &library->shelves, shelf);
        if (shelf->locale != NULL) {
            catalog->locales[catalog->locale_count++] = shelf->locale;
        } else if (shelf->voice != NULL) {
            catalog->voices[catalog->voice_count++] = shelf->voice;
        }
    }
    arena_sort(catalog->locales, catalog->locale_count, sizeof(Locale *), compare_locales);
    return library;
}

static void recall_translations(Locale *locale, Database *database) {
    Cursor *row = database_query(
        database, SQL("SELECT id, text, source, draft FROM translations WHERE language = ?",
                      {sql_text(locale->language)}));
    while (database_next(database, row)) {
        Str id = str_copy(locale->arena, database_text(row, 0));
        *catalog_add_translation(locale, id) =
            (Translation){.id = id,
                          .text = str_copy(locale->arena, database_text(row, 1)),
                          .source = str_copy(locale->arena, database_text(row, 2)),
                          .draft = database_integer(row, 3) != 0};
    }
}

static void recall_takes(VoiceIndex *index, const VoiceIndex *last) {
    for (size_t i = 0; i < last->count; i++) {
        for (const Take *take = last->lines[i]; take != NULL; take = take->next) {
            catalog_put_take(index, *take);
        }
    }
}

// What cannot be read of a file, in the middle of a merge perhaps, is not gone.
static void recall(const Shelf *shelf, const Shelf *last, Database *database) {
    if (shelf->locale != NULL && shelf->locale->damaged) {
        recall_translations(shelf->locale, database);
    } else if (shelf->voice != NULL && shelf->voice->damaged && last != NULL) {
        recall_takes(shelf->voice, last->voice);
    }
}

const Library *library_read(Arena *holder, const Project *project, const Library *previous,
                            Database *database) {
    const char *root = project->root;
    ShelfList shelves = {0};
    CatalogFileList entries = list_files(holder, project);
    bool same = previous != NULL && previous->shelves.count == entries.count;
    for (size_t i = 0; i < entries.count; i++) {
        const CatalogFile *entry = &entries.items[i];
        Shelf *shelf = find_unchanged(previous, entry->path);
        if (shelf == NULL) {
            same = false;
            shelf = entry->voice.length > 0 ? read_voice(holder, root, *entry)
                                            : read_locale(holder, root, entry->path);
            recall(shelf, find_shelf(previous, entry->path), database);
        }
        LIST_PUSH(holder, &shelves, shelf);
    }
    return same ? previous : assemble(holder, root, &shelves);
}

Library *library_with(Arena *holder, const Library *library, Shelf *shelf) {
    const Shelf *replaced = find_shelf(library, shelf->path);
    ShelfList shelves = {0};
    for (size_t i = 0; i < library->shelves.count; i++) {
        Shelf *other = library->shelves.items[i];
        LIST_PUSH(holder, &shelves, other == replaced ? shelf : other);
    }
    if (replaced == NULL) {
        LIST_PUSH(holder, &shelves, shelf);
    }
    return assemble(holder, library->catalog->root, &shelves);
}

Shelf *library_find_locale(const Library *library, const Locale *locale) {
    for (size_t i = 0; locale != NULL && i < library->shelves.count; i++) {
        if (library->shelves.items[i]->locale == locale) {
            return library->shelves.items[i];
        }
    }
    return NULL;
}

Shelf *library_copy_locale(Arena *holder, Shelf *shelf, Str id) {
    // The lists are the copy's own. The translations stay in the origin's arena, which only ever
    // grows, and is written by one thread at a time.
    Shelf *copy = new_shelf(holder);
    Arena *arena = copy->shared->arena;
    Arena *lasting = shelf->origin->shared->arena;
    shared_hold(shelf->origin->shared, arena);
    copy->origin = shelf->origin;
    copy->path = shelf->path;
    diagnostics_append(&copy->diagnostics, &shelf->origin->diagnostics);
    Locale *locale = copy->locale = arena_copy(arena, shelf->locale, sizeof(Locale));
    locale->capacity = locale->count + 1;
    locale->translations = ARENA_ARRAY(arena, Translation *, locale->capacity);
    locale->by_id = map_copy(arena, &shelf->locale->by_id);
    MapEntry *entry = map_find(&locale->by_id, id);
    for (size_t i = 0; i < locale->count; i++) {
        Translation *translation = shelf->locale->translations[i];
        if (entry != NULL && translation == entry->value) {
            translation = entry->value = arena_copy(lasting, translation, sizeof *translation);
        }
        locale->translations[i] = translation;
    }
    for (size_t i = 0; i < shelf->edited.count; i++) {
        if (!str_equal(shelf->edited.items[i], id)) {
            LIST_PUSH(arena, &copy->edited, shelf->edited.items[i]);
        }
    }
    LIST_PUSH(arena, &copy->edited, str_copy(lasting, id));
    return copy;
}

static const TextIndex *index_of(Shelf *origin) {
    os_mutex_lock(origin->indexing);
    if (origin->index.texts == NULL) {
        const Locale *locale = origin->locale;
        Str *texts = ARENA_ARRAY(origin->index_arena, Str, locale->count);
        for (size_t i = 0; i < locale->count; i++) {
            texts[i] = text_index_fold(origin->index_arena, locale->translations[i]->text);
        }
        origin->index = text_index_build(origin->index_arena, texts, locale->count);
    }
    os_mutex_unlock(origin->indexing);
    return &origin->index;
}

void library_search(Arena *arena, Shelf *shelf, const StrList *terms, StrList *ids) {
    const Locale *original = shelf->origin->locale;
    Bits found = bits_all(arena, original->count);
    text_index_narrow(index_of(shelf->origin), terms, found);
    for (size_t i = bits_next(found, 0); i != BITS_END; i = bits_next(found, i + 1)) {
        if (shelf->locale->translations[i] == original->translations[i]) {
            LIST_PUSH(arena, ids, original->translations[i]->id);
        }
    }
    for (size_t i = 0; i < shelf->edited.count; i++) {
        const Translation *translation = catalog_translation(shelf->locale, shelf->edited.items[i]);
        if (translation != NULL &&
            text_index_matches(text_index_fold(arena, translation->text), terms)) {
            LIST_PUSH(arena, ids, translation->id);
        }
    }
}
