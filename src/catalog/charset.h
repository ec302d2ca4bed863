// Decodes a file that names its own character set, as PO and XML files do.
#ifndef WILCO_CATALOG_CHARSET_H
#define WILCO_CATALOG_CHARSET_H

#include "base/source.h"

// Looks for `marker` (such as "charset=") near the start, and decodes the bytes by the name that
// follows it. A file that was since saved as UTF-8 or UTF-16 is read as that, whatever it claims.
// NULL, with `error` set, if the name is unknown or the bytes do not fit it.
Source *charset_decode(Arena *arena, const char *path, Str bytes, const char *marker, Str *error);

#endif
