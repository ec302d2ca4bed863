// yEd's flowcharts, as dialogue and as behaviour. docs/yed.md describes them.
#ifndef WILCO_READERS_YED_YED_H
#define WILCO_READERS_YED_YED_H

#include "readers/reader.h"

bool yed_recognise(Str text);
void yed_read(Reader *reader);
// Declares what the charts' code uses, once every other file has had its say.
void yed_finish(Reader *const *readers, size_t count);

#endif
