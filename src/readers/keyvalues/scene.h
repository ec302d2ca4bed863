// A choreographed scene (.vcd): what is spoken in it, and when its numbered triggers fire.
#ifndef WILCO_READERS_KEYVALUES_SCENE_H
#define WILCO_READERS_KEYVALUES_SCENE_H

#include "readers/reader.h"

typedef struct SceneEvent {
    Str actor;
    double time; // Seconds from the start of the scene.
    Str name;    // A speech's caption token, or a trigger's number.
    Span span;
} SceneEvent;

typedef LIST(SceneEvent) SceneEventList;

// Each list is in order of time, and without what is switched off.
typedef struct Scene {
    SceneEventList speeches;
    SceneEventList triggers;
} Scene;

Scene scene_parse(Reader *reader, const Source *source);

#endif
