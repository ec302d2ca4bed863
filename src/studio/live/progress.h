// Sums rows by their states, and keeps each day's totals.
#ifndef WILCO_STUDIO_LIVE_PROGRESS_H
#define WILCO_STUDIO_LIVE_PROGRESS_H

#include "studio/live/snapshot.h"

// What lines_progress gives, from the states that the rows already hold, as JSON. Recordings are
// those in `locale`, or with NULL in the source language.
Str progress_print(Arena *arena, const Snapshot *snapshot, Bits rows, const Locale *locale);

// Stores today's totals, by the UTC calendar.
void progress_record_day(Arena *arena, Database *database, const Snapshot *snapshot);

#endif
