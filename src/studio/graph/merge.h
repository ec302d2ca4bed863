// A three-way merge of scripts, line by line. Changes to different lines merge even where they
// touch, unless one would put the other's lines into another block.
#ifndef WILCO_STUDIO_GRAPH_MERGE_H
#define WILCO_STUDIO_GRAPH_MERGE_H

#include "base/source.h"
#include "studio/graph/align.h"

// Lines where my text is not theirs, and I am the cause.
typedef struct Difference {
    Stretch base;
    Stretch mine;
    Stretch theirs;
    bool is_conflict; // They changed these too.
} Difference;

typedef LIST(Difference) DifferenceList;

// Puts `lines` in place of some of a file's.
typedef struct Splice {
    Stretch at;
    StrList lines;
} Splice;

typedef LIST(Splice) SpliceList;

// Without their ends. A final line end starts an empty last line.
StrList merge_lines_of(Arena *arena, const Source *source);
StrList merge_slice(StrList lines, Stretch stretch);

DifferenceList merge_compare(Arena *arena, StrList base, StrList mine, StrList theirs);

// The file's text after the splices, which it sorts. Its other lines keep their bytes, and new ones
// get its line end. False if two overlap.
bool merge_apply(Arena *arena, const Source *source, SpliceList splices, Str *text);

#endif
