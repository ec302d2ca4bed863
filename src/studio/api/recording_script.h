// The lines of a view as a script for actors to read from.
#ifndef WILCO_STUDIO_API_RECORDING_SCRIPT_H
#define WILCO_STUDIO_API_RECORDING_SCRIPT_H

#include "studio/api/view.h"

// A row for each line in each voice that may speak it, or in `voice` alone unless that is empty.
Sheet *recording_script_sheet(const View *view, const LineList *lines, Str voice);
// The same sheet as a page to print.
Str recording_script_page(Arena *arena, const Sheet *sheet, Str title);

#endif
