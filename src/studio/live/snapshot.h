// The story as a request sees it: one build of all the files, and the few rows revised since.
//
// Reading a large story takes seconds, and an edit cannot wait for that. So an edit rewrites its
// one file and lays a revised row over the last build, and the next build catches up in the
// background. A snapshot never changes, and any number of threads may read one.
#ifndef WILCO_STUDIO_LIVE_SNAPSHOT_H
#define WILCO_STUDIO_LIVE_SNAPSHOT_H

#include "lines/lines.h"
#include "project/project.h"
#include "studio/live/library.h"
#include "studio/store/history.h"

typedef LIST(uint32_t) IndexList;

typedef struct StoryFile {
    Str name;             // Relative to the story's folder.
    const Source *source; // NULL if it could not be read.
    const Node *tree;
    uint64_t hash; // Of its text.
    bool foreign;
    bool broken; // It does not parse, so its rows are those it last had, from the database.
    IndexList rows;
} StoryFile;

typedef struct Row {
    Line line;
    const StoryFile *file;
    uint32_t index; // In the build.
    uint32_t line_number;
    const uint8_t *states; // By column.
} Row;

// A row's states: whether it is wired; its RecordingState in the source language and then in each
// locale; and its TranslationState in each locale.
enum { COLUMN_WIRED, COLUMN_RECORDED };
enum { STATE_UNSPOKEN = RECORDING_STATE_COUNT, STATE_LIMIT };

// The things that a row is found by, by name.
typedef enum Facet {
    FACET_SPEAKER,
    FACET_VOICE,
    FACET_SECTION,
    FACET_TAG,
    FACET_KIND,
    FACET_COUNT
} Facet;

typedef struct Build {
    Shared *shared;
    const Project *project;
    Diagnostics diagnostics; // As `wilco check` gives them.
    Diagnostics
        marks; // The same for the graph, sorted: what is about a translation is on its line.
    const LineTable *table;
    const Library *library;
    Map files; // StoryFile by name, in path order.

    LIST(Row) rows;
    Map row_by_id; // The numbers are indexes.
    TextIndex text;
    Map facets[FACET_COUNT]; // IndexList by name.
    Bits *in_state;          // At column * STATE_LIMIT + state, the rows in it.

    Arena *revisions; // Holds revised rows.
    Mutex *packing;   // Guards the packs, which are compiled when they are first asked for.
    Map packs;
} Build;

typedef struct Snapshot {
    Shared *shared;
    Build *build;
    const Library *library; // As new as the build's, or newer, with the same languages.
    LineTable table;        // The build's, with that library's catalog.
    IntMap revised;         // Row by index; NULL for one that was deleted.
    Map hashes;             // By file name, of the files written since the build.
} Snapshot;

// What an edit did to one row.
typedef struct Revision {
    enum { REVISION_CONTENT, REVISION_DELETION, REVISION_STATES } kind;
    Str id;
    Content content;
    Str file; // For the first two kinds, the file that was written and the hash of its new text.
    uint64_t hash;
} Revision;

// Takes over a project that was loaded without its catalog. `holder` holds what these two return.
Snapshot *snapshot_build(Arena *holder, Project *project, const Library *library,
                         Database *database);
// One thread at a time may revise the snapshots of a build.
Snapshot *snapshot_revise(Arena *holder, const Snapshot *snapshot, const Library *library,
                          const Revision *revisions, size_t count);

// NULL if it was deleted, or there is none.
const Row *snapshot_row(const Snapshot *snapshot, size_t index);
const Row *snapshot_find(const Snapshot *snapshot, Str id);
// Whether the file's text is what the snapshot takes it to be.
bool snapshot_knows(const Snapshot *snapshot, const StoryFile *file, Str text);

size_t snapshot_column_count(const LineTable *table);
// With a NULL locale, the source language's recordings.
size_t snapshot_recorded_column(const LineTable *table, const Locale *locale);
size_t snapshot_translated_column(const LineTable *table, const Locale *locale);

Content row_content(const Row *row);
// Makes the row say this, in new nodes.
void row_set_content(Arena *arena, const Story *story, Row *row, const Content *content);
void row_work_out_states(Arena *arena, const LineTable *table, Row *rows, size_t count);
// All of the row that a search looks through, folded.
Str row_search_text(Arena *arena, const Row *row);
// Adds the names that the row is found by. `Ferry.paid` is also `Ferry`; `mood:low`, also `mood`.
void row_facet_names(Arena *arena, const Row *row, Facet facet, StrList *names);

#endif
