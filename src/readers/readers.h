// Reads the formats that writers already use into the script's syntax tree.
//
// A story's foreign files are read together and after its scripts, because each declares only
// the speakers, facts and events that nothing before it has:
//
//     Readers *readers = readers_create(arena, diagnostics, &options);
//     for (each script) { readers_add_script(readers, tree); }
//     for (each foreign file) { Reading *reading = readers_read(readers, format, source); }
//     readers_finish(readers);
//
// To write a reader, see reader.h.
#ifndef WILCO_READERS_READERS_H
#define WILCO_READERS_READERS_H

#include "base/diagnostics.h"
#include "base/files.h"
#include "base/source.h"
#include "script/syntax.h"

typedef struct Reader Reader;
typedef struct Readers Readers;

typedef struct ReaderFormat {
    const char *name; // "screenplay", "twee": also the key of its settings in wilco.json.
    // Files with these extensions are read wherever they lie in a story folder: ".twee .tw".
    const char *extensions;
    // Whether a text is of this format. Asked about other files, when they are named or listed.
    bool (*recognise)(Str text);
    void (*read)(Reader *reader);
    // For a format whose files link to one another: called once, with all that `read` was given.
    void (*finish)(Reader *const *readers, size_t count);
    // Other files have these extensions too: those that `recognise` turns down are passed over.
    bool shares_extensions;
} ReaderFormat;

// The format that a file in a story folder has by its extension alone, or NULL.
const ReaderFormat *readers_format_of_path(const char *path);
// The format of a file that is named on the command line or listed in wilco.json: by extension,
// else by content. If it has none, reports `unknown-format` and returns NULL.
const ReaderFormat *readers_recognise(const Source *source, Diagnostics *diagnostics);

typedef struct ReadersOptions {
    // The story's folder, which included and side files may not leave. NULL for one file named on
    // the command line: then it is that file's folder, or the game's that holds its `scripts/`.
    const char *root;
    const struct json_t *config; // The object in wilco.json, or NULL.
} ReadersOptions;

// A line's text in another language, from a Source token file.
typedef struct ReaderTranslation {
    Str language; // A code such as "ru".
    Str id;
    Str source_text; // Both texts are escaped as in a script.
    Str text;
    Span span;
} ReaderTranslation;

// Where the writer's own tool showed a box. It seeds the graph editor's layout.
typedef struct ReaderPosition {
    Str container;    // "Conversation" or "Conversation.node".
    const Node *node; // The conversation, node or statement that the box became.
    double x;
    double y;
} ReaderPosition;

// How many of something the file held, in its own format's terms: "passages", "edges".
typedef struct ReaderCount {
    const char *name;
    size_t count;
} ReaderCount;

// What came of one foreign file. It lives in the arena.
typedef struct Reading {
    const ReaderFormat *format;
    Node *tree; // A NODE_FILE. Its spans point into the file, or into one that it includes.
    PathList side_files; // Every other file that was read or looked for: watch them too.
    LIST(ReaderTranslation) translations;
    LIST(ReaderPosition) positions;
    LIST(ReaderCount) counts;
} Reading;

Readers *readers_create(Arena *arena, Diagnostics *diagnostics, const ReadersOptions *options);
// Notes what a script declares. Call it for every script before the first readers_read.
void readers_add_script(Readers *readers, const Node *script);
// Reads one file; call it in path order. What is wrong goes to the diagnostics and the rest is
// read.
Reading *readers_read(Readers *readers, const ReaderFormat *format, const Source *source);

// Call it after the last file. Only then are the readings complete.
void readers_finish(Readers *readers);

// Zero for what was never counted.
size_t reading_count(const Reading *reading, const char *name);

#endif
