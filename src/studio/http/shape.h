// Shapes: a small notation for JSON, from which requests are checked and the API is described.
//
// A shape is a list of fields, as in TypeScript: "id:string tags?:string[] state:draft|approved".
// A type is string, integer, number, boolean, object, a|b|c, or the name of a shape in
// api/shapes.c; `[]` after it makes an array, and `{}` an object with any keys.
#ifndef WILCO_STUDIO_HTTP_SHAPE_H
#define WILCO_STUDIO_HTTP_SHAPE_H

#include "base/str.h"

#include <jansson.h>

typedef struct ShapeField {
    Str name;
    Str type;
    bool optional;
} ShapeField;

typedef struct NamedShape {
    const char *name;
    const char *fields;
} NamedShape;

extern const NamedShape shapes[];
extern const size_t shape_count;

// Takes the next field from `rest`; false at the end.
bool shape_next_field(Str *rest, ShapeField *field);
// `shape` is a list of fields or a single type. Returns empty, or what is wrong with `value`.
Str shape_check(Arena *arena, Str shape, const json_t *value);
// The value that a query parameter of that type stands for; as text if it cannot be one.
json_t *shape_parse_parameter(Str type, Str text);
// The JSON Schema of a list of fields or a single type.
json_t *shape_to_schema(Arena *arena, Str shape);

#endif
