// The story as the graph's pages show it: nested rows, each with what `check` finds there.
#ifndef WILCO_STUDIO_GRAPH_OUTLINE_H
#define WILCO_STUDIO_GRAPH_OUTLINE_H

#include "studio/api/view.h"
#include "studio/graph/keys.h"

typedef LIST(Diagnostic *) FindingList;

typedef struct Outline {
    Request *request;
    Arena *arena;
    const Project *project;
    const Story *story;
    Diagnostics findings;
    IntMap files;   // ProjectFile by its tree.
    IntMap keys;    // Keys by tree, made when first needed.
    IntMap lines;   // By source, its rows by line, made when first needed.
    IntMap on_row;  // FindingList by row.
    IntMap tallies; // Errors and warnings by row, those of the rows within it included.
} Outline;

// Of the story with every acknowledged edit.
Outline outline_open(Request *request);
// The same for a build that the caller holds.
Outline outline_of_build(Request *request, const Build *build);
// The same, without what is found in translations, for a story that the caller has loaded.
Outline outline_of(Request *request, const Project *project);

// NULL if the story has no such file.
const ProjectFile *outline_find_file(const Project *project, Str name);
// The same, having answered 404.
const ProjectFile *outline_require_file(Request *request, const Project *project, Str name);
const ProjectFile *outline_file_of(const Outline *outline, const Node *node);
// The row on a line, or else the nearest above. NULL if the source is not of the story.
const Node *outline_row_at(Outline *outline, const Source *source, uint32_t line);
Str outline_key(Outline *outline, const Node *row);

// A new object with `errors` and `warnings`, where a row and those within it have any.
json_t *outline_tally(const Outline *outline, const Node *row);
// Adds a row's counts to those that an object has.
void outline_add_tally(const Outline *outline, const Node *row, json_t *object);
// A new string: the text with `\n` for every line end, as a browser has it.
json_t *outline_text(Arena *arena, Str text);
// Sets `file`, and `locked` if the graph cannot edit that.
void outline_set_file(json_t *object, const ProjectFile *file);
// A new object of the shape GraphRow. A conversation's nodes are left out.
json_t *outline_row(Outline *outline, const Node *row);
// A new object of the shape GraphBox, without a position.
json_t *outline_box(Outline *outline, const Node *row);
// A new object of the shape GraphUse.
json_t *outline_use(Outline *outline, const Node *row);
// A new array of the shape GraphFinding.
json_t *outline_findings(const Outline *outline, Diagnostic *const *items, size_t count);
// The conversation or node that a row jumps to, or NULL.
const Symbol *outline_target(const Node *row);
// The `event` row that declares it; NULL for an event that only scripts raise, or none.
const Node *outline_declared_event(const Symbol *event);

#endif
