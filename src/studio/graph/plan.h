// Turns what someone did in the graph into edits of the scripts' bytes. Nothing here writes a file.
// docs/graph-editor.md lists the actions and their fields.
#ifndef WILCO_STUDIO_GRAPH_PLAN_H
#define WILCO_STUDIO_GRAPH_PLAN_H

#include "base/json.h"
#include "studio/graph/keys.h"
#include "studio/graph/patch.h"
#include "studio/live/rewrite.h"

// A script as it would be after the edits.
typedef struct Draft {
    const ProjectFile *file;
    Str text;
} Draft;

typedef struct Plan {
    // Given.
    Arena *arena;
    const Project *project;
    const Catalog *catalog;
    const ProjectFile *file; // Which the keys belong to. It need not be among the project's yet.
    const json_t *wish;      // Of the shape GraphEdit.

    // Found.
    LIST(Draft) drafts;
    Str key;      // Afterwards, of the row that was added or changed; may be empty.
    Str old_name; // The full names before and after a rename.
    Str new_name;
    Diagnostics refusals;
    bool is_conflict; // It was refused because the file is no longer what the wish was made for.

    // Private.
    Keys keys;
    EditList edits;
    size_t focus; // How many edits there were after the one that `key` is for; or 0.
} Plan;

// False, with refusals, if it cannot be done or a script would no longer parse.
bool plan_make(Plan *plan);

// A row with all that it holds, from the margin: what is copied, and what `insert` takes.
Str plan_excerpt(Arena *arena, const Node *row, unsigned print_flags);

// ---- For the actions. Each returns false after a refusal.

bool plan_insert(Plan *plan, const Node *row);
bool plan_move(Plan *plan, const Node *row);
bool plan_link(Plan *plan, const Node *row);
bool plan_add_node(Plan *plan, const Node *row);
bool plan_rename(Plan *plan, const Node *row);
bool plan_remove(Plan *plan, const Node *row);

bool plan_refuse(Plan *plan, const char *format, ...) PRINTF_LIKE(2, 3);
Str plan_field(const Plan *plan, const char *name);
// NULL after a refusal.
const Node *plan_find(Plan *plan, Str key);
void plan_add(Plan *plan, Edit edit);
void plan_add_focused(Plan *plan, Edit edit);
// The row that a row is indented under.
const Node *plan_parent(const Node *row);
// Whether a row's id is derived from where it stands, and a translation or a take depends on it.
bool plan_would_lose_id(const Plan *plan, const Node *row);

#endif
