// A line, a choice or a caption as the fields of a form, and back again.
#ifndef WILCO_STUDIO_GRAPH_FIELDS_H
#define WILCO_STUDIO_GRAPH_FIELDS_H

#include "base/json.h"
#include "script/syntax.h"

// Each is in the script's syntax. Options are without the test and the id; tags have their #.
// In JSON the text is as people type it: only braces are special.
typedef enum Field {
    FIELD_SPEAKER,
    FIELD_TEST,
    FIELD_OPTIONS,
    FIELD_DIRECTION,
    FIELD_TEXT,
    FIELD_TAGS,
    FIELD_COUNT
} Field;

typedef struct Fields {
    Str of[FIELD_COUNT];
} Fields;

Fields fields_read(Arena *arena, const Node *row);
// `fields`, with those that the object gives in their place.
Fields fields_overlay(Arena *arena, Fields fields, const json_t *object);
// Sets those that are not empty.
void fields_to_json(Arena *arena, const Fields *fields, json_t *object);

// Both give the reason, for a writer, or NULL. The first is why no row can hold these fields; the
// second, why `row`, which was written from them and parsed again, does not.
const char *fields_fault(const json_t *object);
const char *fields_misreading(Arena *arena, const Node *row, const Fields *meant);

// The script's line for a new row of that kind.
Str fields_print(Arena *arena, NodeKind kind, const Fields *fields);
// The line that makes a bound row hold these fields. It keeps the row's id, and the bytes of what
// stands before, in and after its text wherever that is unchanged.
Str fields_reprint(Arena *arena, const Node *row, const Fields *fields);

#endif
