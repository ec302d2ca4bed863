// What the tests of the line table and of translations share: a story made from text.
#ifndef WILCO_TESTS_LOCALE_STORY_H
#define WILCO_TESTS_LOCALE_STORY_H

#include "locale/locale.h"
#include "support/support.h"

// The table of a script in English, which must have no errors. With a NULL catalog it gets an empty
// one, in a new folder.
LineTable *table_of(const char *script, Catalog *catalog);

// Fails the test if there is no such line.
const Line *line_of(const LineTable *table, const char *id);

// Their codes, parted by spaces.
Str codes_of(const Diagnostics *diagnostics);

#endif
