// Where the boxes of a file's conversations stand: NAME.layout, beside NAME.wilco.
// docs/graph-editor.md describes the file.
#ifndef WILCO_PROJECT_LAYOUT_H
#define WILCO_PROJECT_LAYOUT_H

#include "base/map.h"
#include "project/project.h"

enum { LAYOUT_MAX_COORDINATE = 10000000 };

typedef struct Spot {
    int64_t x;
    int64_t y;
    bool collapsed;
} Spot;

typedef struct BoxLayout {
    const char *path;
    Map spots;       // By the id of a box.
    bool is_too_new; // In a later format, so it is neither read nor written.
} BoxLayout;

// Lines that make no sense, such as a merge's markers, are passed over. A file of another format
// starts with the positions that its own tool gave.
BoxLayout layout_read(Arena *arena, const ProjectFile *file);
void layout_put(BoxLayout *layout, Str id, Spot spot);
// Gives the new name the spots of the old, which keeps them, for an undo.
void layout_copy(BoxLayout *layout, Str old_name, Str new_name);
// Forgets the boxes of conversations and nodes that the story does not have.
void layout_prune(BoxLayout *layout, const Story *story);
bool layout_write(const BoxLayout *layout, Str *error);

#endif
