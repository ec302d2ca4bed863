// The screenplay, in Markdown or plain text. docs/screenplay.md describes it.
#ifndef WILCO_READERS_SCREENPLAY_SCREENPLAY_H
#define WILCO_READERS_SCREENPLAY_SCREENPLAY_H

#include "readers/reader.h"

bool screenplay_recognise(Str text);
void screenplay_read(Reader *reader);

#endif
