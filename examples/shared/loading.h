// Reads packs from files, for the example games.
#ifndef WILCO_EXAMPLES_LOADING_H
#define WILCO_EXAMPLES_LOADING_H

#include <stdbool.h>

#include "wilco.h"

// A pack or a language, with the bytes that it uses in place.
typedef struct Loaded {
    void *bytes;
    wilco_pack *pack;
    wilco_language *language;
} Loaded;

// The whole file, to be freed, or NULL.
void *load_file(const char *path, size_t *size);

// `base` is a path without its ending: "out/ferry" for "out/ferry.pack". `code` is "" for the
// language that the story is written in. On failure these say why, and leave `loaded` empty.
bool load_pack(const char *base, Loaded *loaded);
bool load_language(const char *base, const char *code, Loaded *loaded);
void load_free(Loaded *loaded);

#endif
