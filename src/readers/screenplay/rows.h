// A screenplay's lines, each known for what it is.
#ifndef WILCO_READERS_SCREENPLAY_ROWS_H
#define WILCO_READERS_SCREENPLAY_ROWS_H

#include "readers/reader.h"

typedef enum RowKind {
    ROW_BLANK,
    ROW_HEADING,
    ROW_BRANCH, // <<1. caption>>
    ROW_NOTE,   // <<anything else>>, or a scene's slug line under a heading
    ROW_NAME,
    ROW_DIRECTION,
    ROW_WORDS,
    ROW_PROSE, // Outside any speech.
    ROW_TITLE, // Part of the title page.
} RowKind;

typedef struct Row {
    RowKind kind;
    Str text; // Without the marks that told its kind.
    Span span;
    int64_t number; // Of a branch.
} Row;

typedef LIST(Row) RowList;

// With a reader, the story's declared speakers are names in any case; it may be NULL.
RowList screenplay_rows(Arena *arena, const Source *source, Reader *reader);

#endif
