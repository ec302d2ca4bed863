// The story's catalog, held file by file, so that a change to one language reads only that one.
//
// A library and its shelves never change once others can see them: a change makes new ones.
#ifndef WILCO_STUDIO_LIVE_LIBRARY_H
#define WILCO_STUDIO_LIVE_LIBRARY_H

#include "project/project.h"
#include "studio/live/shared.h"
#include "studio/live/text_index.h"
#include "studio/store/database.h"

// One PO file or voice index.
typedef struct Shelf {
    Shared *shared;
    const char *path;
    uint64_t stamp; // Of the file as it was read or written.
    Locale *locale; // One of these two.
    VoiceIndex *voice;
    Diagnostics diagnostics;

    struct Shelf *origin; // The shelf that was read from the file, which may be this one.
    StrList edited;       // The ids whose translations differ from the origin's.
    Mutex *indexing;      // Of an origin: guards `index`, which is built when it is first needed.
    Arena *index_arena;
    TextIndex index;
} Shelf;

typedef LIST(Shelf *) ShelfList;

typedef struct Library {
    Shared *shared;
    Catalog *catalog;
    ShelfList shelves;
} Library;

// Reads what differs from `previous`, which may be NULL, and returns that if nothing does. A
// language that wilco.json lists has a shelf even before it has a file. `holder` holds what these
// return. A damaged file's shelf still has what the file last held.
const Library *library_read(Arena *holder, const Project *project, const Library *previous,
                            Database *database);
// The same library with `shelf` added, or in place of the one with its path.
Library *library_with(Arena *holder, const Library *library, Shelf *shelf);

Shelf *library_find_locale(const Library *library, const Locale *locale);

// Shelves to change, save and then pass to library_with. In the first, only the translation of `id`
// may change. The second is read afresh, and is NULL if the names cannot be a folder's.
Shelf *library_copy_locale(Arena *holder, Shelf *shelf, Str id);
Shelf *library_read_voice(Arena *holder, const Library *library, Str language, Str voice);

// Adds the ids whose translation holds all the terms.
void library_search(Arena *arena, Shelf *shelf, const StrList *terms, StrList *ids);

#endif
