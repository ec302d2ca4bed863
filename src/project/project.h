// A story as it lies on disk: finding its files, loading them into a story model, building its
// packs, noticing that it has changed, and rewriting it safely.
//
//     Project *project = project_load(path, NULL);
//     if (project->diagnostics.error_count == 0) { ... project->story ... }
//     project_destroy(project);
//
// A project is a snapshot: to see an edit, load another. Threads may read one together.
#ifndef WILCO_PROJECT_PROJECT_H
#define WILCO_PROJECT_PROJECT_H

#include "base/diagnostics.h"
#include "base/files.h"
#include "catalog/catalog.h"
#include "readers/readers.h"
#include "script/edit.h"
#include "story/ledger.h"
#include "story/story.h"

#define PROJECT_CONFIG_NAME "wilco.json"
#define PROJECT_LEDGER_NAME "wilco.ids"

// wilco.json. docs/command-line.md describes it.
typedef struct ProjectConfig {
    // The whole object, never NULL, from which other modules read their own settings.
    struct json_t *json;
    const Source *source; // NULL if there is no such file.
    Str name;             // "name", else the folder's; for a single file, its stem.
    Str language;         // "language": the one that the scripts are written in, else "en".
    StrList languages;    // "languages": those that it is to be translated into.
    StrList sources;      // "sources": patterns for files that are recognised by content.
} ProjectConfig;

// A script, or a file of another format.
typedef struct ProjectFile {
    const char *name; // Relative to the root.
    const Source *source;
    Node *tree;
    Reading *reading;       // NULL for a script.
    bool has_syntax_errors; // Parsing or reading it reported an error.
} ProjectFile;

// An editor's unsaved text, which stands in for a file, whether or not that exists yet.
typedef struct ProjectOverlay {
    const char *path; // Absolute, or relative to the current folder.
    Str text;         // UTF-8. It is copied.
} ProjectOverlay;

// Zero means default.
typedef struct ProjectOptions {
    const ProjectOverlay *overlays;
    size_t overlay_count;
    bool skip_catalog; // Leave `catalog` empty, which is quicker.
    bool skip_binding; // Stop at the syntax trees: `story` is NULL.
} ProjectOptions;

typedef struct Project {
    Arena *arena;     // Owns all of this, the project included.
    const char *path; // What was asked for: a folder or one file.
    const char *root; // That folder, or the file's. Every source's path starts with it, unless ".".
    bool is_single_file;
    ProjectConfig config;
    LIST(ProjectFile) files; // In path order. One that could not be read is left out.
    const char *ledger_path;
    const Source *ledger_source; // NULL if nothing was ever stamped.
    Ledger *ledger;
    Story *story;     // There even if it has errors.
    Catalog *catalog; // With the translations that foreign files bring, where no PO file has one.
    Diagnostics diagnostics;
    uint64_t fingerprint; // Of the files as they were found; see project_has_changed.
} Project;

// ---- Loading

// Loads a story folder, or one file of any format, with the wilco.json, wilco.ids, translations
// and recordings of its folder. Never NULL: what is wrong, even a missing path, is in the
// diagnostics. `options` may be NULL.
Project *project_load(const char *path, const ProjectOptions *options);
// NULL is allowed.
void project_destroy(Project *project);

// The story folder that a file, such as a test or an open script, belongs to: the nearest above
// it with a wilco.json or wilco.ids, else the nearest with a script. Failing that, the file's own.
const char *project_enclosing(Arena *arena, const char *path);
// Whether a file is part of any story folder that it lies in, going by its extension.
bool project_is_source_path(const char *path);
// The file at a path, which is absolute or relative to the current folder; or NULL.
const ProjectFile *project_find_file(const Project *project, const char *path);
// The first place where wilco.json has this key or string, for a diagnostic. Nowhere if it has
// none.
Span project_config_span(const Project *project, Str text);
// The source language, then, sorted, every other that is listed, translated or recorded.
StrList project_languages(Arena *arena, const Project *project);

// ---- Building. These need a project without errors.

typedef struct TextPack {
    Str language;
    Str bytes;
} TextPack;

typedef struct Packs {
    Str story;
    LIST(TextPack) texts; // The source language first.
} Packs;

// Empty after an error.
Str project_pack(Arena *arena, const Project *project, Diagnostics *diagnostics);
// `language` may be a pseudo-language, or empty for the source's.
Str project_text_pack(Arena *arena, const Project *project, Str language, Diagnostics *diagnostics);
// The pack, and a text pack for each of project_languages. False after an error.
bool project_build(Arena *arena, const Project *project, Packs *packs, Diagnostics *diagnostics);
// Where a text pack lies beside "out/ferry.pack": "out/ferry.de.text", or, with an empty
// `language`, that of the source language, "out/ferry.text".
const char *project_text_pack_path(Arena *arena, const char *pack_path, Str language);

// A file of another format as a script with the same ids. It may change the file's tree.
Str project_convert(Arena *arena, const ProjectFile *file);

// Gives a catalog those of a foreign file's translations that it lacks, in memory. Each Locale
// that gains one is put in `changed`, under its language.
void project_adopt_translations(const Project *project, const Reading *reading, Catalog *catalog,
                                Map *changed);

// ---- Watching

// Whether any file that the project was loaded from has been changed, added or removed. It reads
// no file, so it is cheap enough to ask several times a second.
bool project_has_changed(const Project *project);
// Waits until it has, and the files have come to rest. False if os_stop_requested came first.
bool project_wait_for_change(const Project *project);
// Whether a file that does not exist yet would be one of the sources. `name` is from the root.
bool project_would_include(const Project *project, const char *name);

// ---- Rewriting

typedef struct ProjectRewrite {
    // What the new text was made from. The file keeps its encoding. NULL for a new file.
    const Source *original;
    const char *path; // Needed only for a new file.
    Str text;
} ProjectRewrite;

// Replaces files, each atomically. Writes none, and reports why, if any cannot be written or is no
// longer what it was loaded as: someone else's edit is never overwritten.
bool project_rewrite(const ProjectRewrite *rewrites, size_t count, Diagnostics *diagnostics);

// The same for edits in any of the project's files, and with them, unless it is NULL, a new ledger.
bool project_apply_edits(const Project *project, const Edit *edits, size_t count,
                         const Ledger *ledger, Diagnostics *diagnostics);

#endif
