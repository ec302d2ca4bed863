// What joins jansson to Wilco's strings, arenas and diagnostics.
#ifndef WILCO_BASE_JSON_H
#define WILCO_BASE_JSON_H

#include "base/diagnostics.h"

#include <jansson.h>

// A new JSON string. Unlike json_string it cannot fail: bytes that are not UTF-8 become U+FFFD.
json_t *json_from_str(Str text);
// The text of a JSON string, which lives as long as the value. Empty for anything else, or NULL.
Str json_to_str(const json_t *value);
// Hands the caller's reference to the arena, and returns the value.
json_t *json_keep(Arena *arena, json_t *value);
// The value as text, with jansson's flags, such as JSON_COMPACT or JSON_INDENT(2).
Str json_to_text(Arena *arena, const json_t *value, size_t flags);
// Parses a source into a value that the arena owns. NULL after reporting `bad-json` at its place.
json_t *json_parse_source(Arena *arena, const Source *source, Diagnostics *diagnostics);

#endif
