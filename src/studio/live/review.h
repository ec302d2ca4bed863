// A build's diagnostics and marks: all that `wilco check` would say about it.
#ifndef WILCO_STUDIO_LIVE_REVIEW_H
#define WILCO_STUDIO_LIVE_REVIEW_H

#include "studio/live/snapshot.h"

typedef struct Review Review;

// An edit may be waiting for the build, so translations are read on another thread meanwhile. This
// needs only the build's project, with its catalog.
Review *review_begin(Build *build);
// Once the rows are indexed, fills in the diagnostics and the marks.
void review_finish(Review *review);

#endif
