// Bark sheets: passages that have a `type`, and are picked from when that event is raised.
#ifndef WILCO_READERS_TWEE_BARKS_H
#define WILCO_READERS_TWEE_BARKS_H

#include "readers/twee/passages.h"

// Builds the rules for a story's barks, and takes them out of its passages.
void barks_build(Tale *tale);

#endif
