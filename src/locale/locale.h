// The translation pipeline: keeping PO files in step with the story, checking them, and sending
// lines to translators and back. docs/translation.md is its manual.
//
// Nothing here prints. Changes are made to the table's catalog in memory, and are on disk only
// after catalog_save_locale; locale_apply_import alone does both.
#ifndef WILCO_LOCALE_LOCALE_H
#define WILCO_LOCALE_LOCALE_H

#include "lines/lines.h"

// ---- Keeping in step

// Finds a language of the story. NULL, with an error that says how to add it, if there is none.
Locale *locale_find(const LineTable *table, Str language, Diagnostics *diagnostics);

// False, with an error, if it is not a tag, is a pseudo-language or is the source language.
bool locale_can_add(const LineTable *table, Str language, Diagnostics *diagnostics);

// Finds a language, or adds it if it can. Otherwise NULL.
Locale *locale_add(const LineTable *table, Str language, Diagnostics *diagnostics);

typedef struct LocaleUpdate {
    size_t added;
    size_t retired; // translations whose line is gone; they are kept as obsolete entries
    size_t revived;
} LocaleUpdate;

// Gives every line an entry, with today's context. It never changes or drops a translation. It
// `retires` entries that have no line: ask for that only with the whole story, free of errors.
LocaleUpdate locale_update(const LineTable *table, Locale *locale, bool retires);

// Sets one translation, of the line's text as it is today; an empty text clears it. The strings
// are copied, and a line break becomes `\n`. Constant time.
Translation *locale_set(Locale *locale, const Line *line, Str text, bool draft);

// Accepts a line's translation as it is. False, with a warning, if the game could not use it.
bool locale_approve(const LineTable *table, Locale *locale, const Line *line,
                    Diagnostics *diagnostics);

// Warns if some of the lines have ids that a change to their text would change.
void locale_warn_unstamped(const LineTable *table, Diagnostics *diagnostics);

// ---- Checking

enum { LOCALE_READING_SPEED = 25 }; // characters a second, over the length of a line's recording

// Checks text that is meant as a translation of `line`: its syntax and facts, placeholders, markup,
// plural forms, `#max:N`, reading speed, and whether it is only a copy. `where` may be nowhere.
// `reading_speed` 0 is the default.
void locale_check_text(const LineTable *table, const Line *line, Str language, Str text, Span where,
                       unsigned reading_speed, Diagnostics *diagnostics);

// The same for all of a language's translations, and whether each is stale. With a NULL locale,
// checks the source text's own lengths and plural forms.
void locale_check(const LineTable *table, const Locale *locale, unsigned reading_speed,
                  Diagnostics *diagnostics);

// ---- Export

typedef enum LocaleFormat {
    LOCALE_PO,
    LOCALE_XLIFF_1_2,
    LOCALE_XLIFF_2_0,
    LOCALE_CSV,
    LOCALE_XLSX,
    LOCALE_GODOT, // these two hold any number of languages, and only text that ships
    LOCALE_UNITY,
    LOCALE_FORMAT_COUNT
} LocaleFormat;

// "po", "xliff12", "xliff20", "csv", "xlsx", "godot", "unity".
const char *locale_format_name(LocaleFormat format);

// By one of those names, or by a file's extension without its dot. Else LOCALE_FORMAT_COUNT.
LocaleFormat locale_format_named(Str name);

// Appends a file that holds `lines` with their context, and lets `out` drain. False after an error.
bool locale_export(const LineTable *table, const LineList *lines, Locale *const *locales,
                   size_t locale_count, LocaleFormat format, Buffer *out, Diagnostics *diagnostics);

// The same as one value, for the `print` of a FileWrite.
typedef struct LocaleExport {
    const LineTable *table;
    const LineList *lines;
    Locale *const *locales;
    size_t locale_count;
    LocaleFormat format;
    Diagnostics *diagnostics;
} LocaleExport;

bool locale_print_export(const void *export, Buffer *out);

// ---- Import

// What to do where both the file and the story's translation have changed since the export.
typedef enum OnConflict { CONFLICT_REFUSE, CONFLICT_KEEP, CONFLICT_OVERWRITE } OnConflict;

typedef struct ImportOptions {
    Str language; // needed only if the file does not say
    Str encoding; // of a file that is not Unicode, as iconv names it; else it is worked out
    OnConflict on_conflict;
    bool as_draft;       // nothing that changes is approved
    bool ignore_unknown; // an id that the story does not have is a warning, not an error
} ImportOptions;

typedef enum ChangeKind {
    CHANGE_ADDED,
    CHANGE_REWORDED,
    CHANGE_STATE,       // the same words, now approved, or now a draft
    CHANGE_COMMENT,     // only the translator's comment
    CHANGE_OVERWRITTEN, // a conflict, settled for the file
    CHANGE_KEPT,        // the story's is newer, and stays
    CHANGE_CONFLICT,
    CHANGE_RETIRED, // its line was deleted after the export; kept as an obsolete entry
    CHANGE_KIND_COUNT
} ChangeKind;

typedef struct Change {
    ChangeKind kind;
    bool draft;
    const char *flags; // a PO entry's, if the story's lacks some of them; else NULL
    Str language;
    Str id;
    const Line *line;   // NULL if retired
    Translation *entry; // the story's, if it has one
    Str old_text;
    Str text;
    Str source; // what `text` is a translation of
    Str comment;
} Change;

typedef struct Import {
    LIST(Change) changes;
    size_t counts[CHANGE_KIND_COUNT];
    size_t unchanged;
    size_t untranslated;  // an empty text never erases one
    Str header, preamble; // of a PO file, which say who translated it
    bool is_partial;      // the file may hold translations that were not looked at
    bool refused;         // there was an error or a conflict, so nothing may be applied
} Import;

// "added", "reworded", "state", "comment", "overwritten", "kept", "conflict" or "retired".
const char *locale_change_name(ChangeKind kind);

// The dry run: reads a file in any of the formats, told by its content, and works out what it
// would change. Changes nothing. The bytes must outlive the diagnostics.
Import locale_plan_import(Arena *arena, const LineTable *table, const char *path, Str bytes,
                          const ImportOptions *options, Diagnostics *diagnostics);

// Makes the changes and saves every language that has one. All or nothing, on disk and in memory.
// The catalog must be as it was planned against, and keeps texts from the plan's arena.
bool locale_apply_import(const LineTable *table, const Import *import, Diagnostics *diagnostics);

#endif
