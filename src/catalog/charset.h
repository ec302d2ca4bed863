// Decodes files that are not in an encoding that base knows, such as PO and XML files that name
// their own.
#ifndef WILCO_CATALOG_CHARSET_H
#define WILCO_CATALOG_CHARSET_H

#include "base/source.h"

// Converts to UTF-8 from a character set that iconv knows by `name`. False, with `error` set, if
// it knows none, or the bytes do not fit it.
bool charset_convert(Arena *arena, Str bytes, Str name, Str *text, Str *error);

// Looks for `marker` (such as "charset=") near the start, and decodes the bytes by the name that
// follows it. A file that was since saved as UTF-8 or UTF-16 is read as that, whatever it claims.
// The bytes are kept as source_around keeps them. NULL, with `error` set, if they cannot be read.
Source *charset_decode(Arena *arena, const char *path, Str bytes, const char *marker, Str *error);

#endif
