// One web page that plays a story with no server, to send to a playtester.
#ifndef WILCO_PAGE_PAGE_H
#define WILCO_PAGE_PAGE_H

#include "project/project.h"

// Embedded from bindings/page; the player is WebAssembly, in hexadecimal.
extern const char page_markup[];
extern const char page_player[];

// False in a program that was built without WILCO_HTML.
bool page_is_available(void);

// Whether a file's text is a page that page_write made, with any version.
bool page_is_ours(Str text);

Str page_write(Arena *arena, Str name, const Packs *packs);

#endif
