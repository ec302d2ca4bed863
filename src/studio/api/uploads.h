// Turns an uploaded file into a take.
#ifndef WILCO_STUDIO_API_UPLOADS_H
#define WILCO_STUDIO_API_UPLOADS_H

#include "studio/api/view.h"

// Processes the request's upload into the voice's folder and adds it to `index`, in memory, as a
// take of the view's line. NULL, having answered, if it is not a whole recording or cannot be
// written.
const Take *uploads_add_take(const View *view, VoiceIndex *index);

#endif
