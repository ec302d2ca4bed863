// Reads response rules, the "talker" scripts of the Source engine.
#ifndef WILCO_READERS_TALKER_TALKER_H
#define WILCO_READERS_TALKER_TALKER_H

#include "readers/reader.h"

bool talker_recognise(Str text);
void talker_read(Reader *reader);

#endif
