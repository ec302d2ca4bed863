// Every version of every line and translation.
//
// The tables `lines` and `translations` hold what the files last said. Recording a change moves
// them on and adds to `history`. What was there before the studio enters `history` only once it
// changes, so a large story does not cost its size again in every language.
#ifndef WILCO_STUDIO_STORE_HISTORY_H
#define WILCO_STUDIO_STORE_HISTORY_H

#include "studio/store/database.h"

// What a version of a line holds.
typedef struct Content {
    Str speaker;
    Str text;
    Str direction;
    Str notes;
    Str tags; // Separated by spaces.
} Content;

// What a version of a translation holds.
typedef struct Rendering {
    Str text;
    Str source;
    bool draft;
} Rendering;

// Where a line stands: enough to list it while its file is broken, and to put it back if deleted.
typedef struct Placement {
    Str file;
    int64_t position; // Among its file's rows.
    int64_t line_number;
    Str kind;
    Str section;
    Str script; // Its whole lines as they were written, with their ids.
    Str above;  // The line above those: "#ID" if it has an id, else its text.
} Placement;

// Who made a change. The name is empty for one made outside the studio.
typedef struct Author {
    Str name;
    bool restoring;
} Author;

bool history_same_content(const Content *a, const Content *b);
Content history_copy_content(Arena *arena, const Content *content);
// Reads five columns: speaker, text, direction, notes and tags.
Content history_read_content(Cursor *cursor, int first_column);

// The rest belong inside a transaction.

// Whether the studio has seen the story before. Until then, nothing counts as a change.
bool history_has_begun(Database *database);
void history_begin(Database *database);

// Each returns whether that was a change. `placement` may be NULL for a line that is known.
bool history_record_line(Database *database, Str id, const Content *content,
                         const Placement *placement, Author author);
bool history_record_deletion(Database *database, Str id, Author author);
bool history_record_translation(Database *database, Str language, Str id,
                                const Rendering *rendering, Author author);

// These store without recording a change.
void history_store_line(Database *database, Str id, const Content *content,
                        const Placement *placement);
void history_store_translation(Database *database, Str language, Str id,
                               const Rendering *rendering);

#endif
