// Turns what someone did in the graph into edits of the scripts' bytes. Nothing here writes a file.
// docs/graph-editor.md lists the actions and their fields.
#ifndef WILCO_STUDIO_GRAPH_PLAN_H
#define WILCO_STUDIO_GRAPH_PLAN_H

#include "base/json.h"
#include "studio/graph/fields.h"
#include "studio/graph/keys.h"
#include "studio/graph/patch.h"
#include "studio/live/rewrite.h"

// A script as it would be after the edits.
typedef struct Draft {
    const ProjectFile *file;
    Str text;
} Draft;

// Typed lines that someone else has changed too. Each line has its end.
typedef struct Conflict {
    Str id;
    size_t line; // In the typed text.
    Str mine;
    Str theirs;
} Conflict;

typedef struct Plan {
    // Given.
    Arena *arena;
    const Project *project;
    const Catalog *catalog;
    const ProjectFile *file; // Which the keys belong to. It need not be among the project's yet.
    const json_t *wish;      // Of the shape GraphEdit.

    // Found.
    LIST(Draft) drafts;
    bool removes_file; // `file` is left empty, and was made by the edit that this undoes.
    StrList new_keys;  // Afterwards, of the rows that were added, moved or changed.
    Str old_name;      // The full names before and after a rename.
    Str new_name;
    Diagnostics refusals;
    bool is_conflict; // It was refused because the file is no longer what the wish was made for.
    LIST(Conflict) conflicts;
    Str merged;     // The typed text with others' changes, even if that was refused.
    Str suggestion; // A name that would do in place of the one that was refused.

    // Private.
    bool is_on_rows; // As against the file's text.
    Keys keys;
    EditList edits;
    Fields meant; // What the row is to hold, if the wish has fields.
    size_t focus; // How many edits there were after the one that `new_keys` are for; or 0.
} Plan;

// False, with refusals, if it cannot be done or a script would no longer parse.
bool plan_make(Plan *plan);

// The rows that the wish's `keys` name, as text to be pasted. False, with refusals, if one is gone.
bool plan_copy(Plan *plan, Str *script);

// ---- For the actions. Each returns false after a refusal.

bool plan_insert(Plan *plan, const Node *row);
bool plan_change(Plan *plan, const Node *row);
bool plan_paste(Plan *plan, const Node *row);
bool plan_move(Plan *plan, const Node *row);
bool plan_link(Plan *plan, const Node *row);
bool plan_add_node(Plan *plan, const Node *row);
bool plan_rename(Plan *plan, const Node *row);
bool plan_rename_to(Plan *plan, const Node *row, Str name);
bool plan_remove(Plan *plan, const Node *row);
bool plan_type(Plan *plan, const Node *row);
bool plan_patch(Plan *plan, const Node *row);

bool plan_refuse_as_conflict(Plan *plan, const char *file_name);
bool plan_refuse(Plan *plan, const char *format, ...) PRINTF_LIKE(2, 3);
Str plan_field(const Plan *plan, const char *name);
// NULL after a refusal.
const Node *plan_find(Plan *plan, Str key);
void plan_add(Plan *plan, Edit edit);
void plan_add_focused(Plan *plan, Edit edit);
// NULL if there is none that can be edited.
const ProjectFile *plan_find_script(const Plan *plan, Str name);
// Whether it is of a kind that a blank line sets apart.
bool plan_is_block(const Node *row);
// The wish's `name`, with `_` for its spaces. False if that is no name.
bool plan_read_name(Plan *plan, Str *name);
// False if a jump in the conversation means something else by that name.
bool plan_check_node_name(Plan *plan, const Node *conversation, Str name);
// Whether a row's id is derived from where it stands, and a translation or a take depends on it.
bool plan_would_lose_id(const Plan *plan, const Node *row);
// Writes those ids on the rows inside this one. Returns whether any of them was ever stamped.
bool plan_keep_ids(Plan *plan, const Node *outer);

// ---- Carrying rows. A set of rows is keyed by their addresses.

// Adds the rows that the wish's `keys` name, unless one is no longer as its `versions` say.
bool plan_find_all(Plan *plan, IntMap *rows);
bool plan_is_within(const IntMap *rows, const Node *row);
// Those in this tree that are inside no other, in source order.
NodeList plan_outermost(Arena *arena, const Node *tree, const IntMap *rows);
// The rows with all that they hold, from the margin, for a conversation or, with NULL, for
// anywhere.
Str plan_excerpt(const Plan *plan, const IntMap *rows, const Node *destination);
// These return whether the copy changed. Jumps to the conversation's own nodes drop its name.
bool plan_shorten_jumps(Node *copy, const Node *conversation);
// It gives up the ids and the node names that its original still has. Links within it follow.
bool plan_make_unlike(const Plan *plan, Node *copy, const Node *conversation);
// `wanted`, or with a number after it if the conversation or `taken` has that name. Adds it there.
Str plan_free_name(Arena *arena, const Node *conversation, Map *taken, Str wanted);
// Both are NULL if there is none.
const Node *plan_node_named(const Node *conversation, Str name);
Node *plan_jump_target(const Node *row);

#endif
