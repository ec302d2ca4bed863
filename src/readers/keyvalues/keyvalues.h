// Reads the Source engine's KeyValues dialogue, with its token files and scenes.
#ifndef WILCO_READERS_KEYVALUES_KEYVALUES_H
#define WILCO_READERS_KEYVALUES_KEYVALUES_H

#include "readers/reader.h"

bool keyvalues_recognise(Str text);
void keyvalues_read(Reader *reader);

// A .vcd file by itself, whose speech becomes a conversation.
bool scene_recognise(Str text);
void scene_read(Reader *reader);

#endif
