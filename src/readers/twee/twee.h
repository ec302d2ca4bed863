// Twee 3 and Twine 2 HTML, as branching stories and as bark sheets. docs/twee.md describes them.
#ifndef WILCO_READERS_TWEE_TWEE_H
#define WILCO_READERS_TWEE_TWEE_H

#include "readers/reader.h"

bool twee_recognise(Str text);
void twee_read(Reader *reader);
bool twee_recognise_html(Str text);
void twee_read_html(Reader *reader);
// Builds the stories of all files at once, since their passages share links and variables.
void twee_finish(Reader *const *readers, size_t count);

#endif
