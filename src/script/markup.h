// Finds markup in text. It reaches the game untouched, but tools must not count, speak or alter it.
#ifndef WILCO_SCRIPT_MARKUP_H
#define WILCO_SCRIPT_MARKUP_H

#include "base/str.h"

// The first piece of markup, such as `<i>`, `</color>` or `[b]`, as a slice of `text`; if there is
// none, the empty slice at its end. Square brackets count only around a BBCode tag, in lower case,
// since `[Lie]` is text.
Str markup_next(Str text);

// The markup that starts `text`, or an empty slice.
Str markup_at(Str text);

#endif
