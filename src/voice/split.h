// Cutting the long recording of a session into takes, against the script that was read.
#ifndef WILCO_VOICE_SPLIT_H
#define WILCO_VOICE_SPLIT_H

#include "voice/voice.h"

enum { SPLIT_MOST_READS = 999 }; // of one line

// A row of the filled-in script.
typedef struct SplitRow {
    Utterance utterance; // with the words that the script showed
    const Sheet *sheet;
    const SheetRow *row;
    uint32_t reads;  // at least 1: skipped rows are left out
    uint32_t chosen; // from 1
} SplitRow;

typedef LIST(SplitRow) SplitRows;

// Reads the rows of `voice`, or if that is empty all of them, and reports every mistake.
SplitRows split_read_script(Arena *arena, const LineTable *table, const char *path, Str language,
                            Str voice, Diagnostics *diagnostics);

typedef enum SplitMethod { SPLIT_BY_ANY, SPLIT_BY_MARKERS, SPLIT_BY_SILENCE } SplitMethod;

typedef struct SplitOptions {
    SplitMethod method; // "any" is by markers if there are some
    const char *labels; // a file of Audacity's labels, in place of cue points; or NULL
    double gap;         // the seconds of silence that part two reads
    double threshold;   // in dBFS; zero is to judge it from the recording
    int channel;        // as in AudioSource
} SplitOptions;

// The reads in a recording, in order, each with an end.
AudioMarkers split_find_reads(Arena *arena, const char *recording, const SplitOptions *options,
                              Diagnostics *diagnostics);

// As Audacity imports them.
Str split_write_labels(Arena *arena, const AudioMarkers *reads);

// Plans a take for each read. If the counts disagree it plans nothing, and reports where.
void split_plan(TakeBatch *batch, const char *recording, const AudioMarkers *reads,
                const SplitRows *rows);

// "1:02.5"
const char *split_clock(Arena *arena, double seconds);

#endif
