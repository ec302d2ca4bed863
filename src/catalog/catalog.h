// What a story folder holds beside its scripts: translations (locale/LANGUAGE.po) and the index of
// recordings (voice/LANGUAGE/VOICE/takes.tsv). Both are keyed by line id.
//
// Everything is allocated from the arena given to catalog_load. Texts are in the script's own
// syntax (placeholders, escapes and markup), without tags. Reading is safe from many threads at
// once; a change needs the catalog to itself.
#ifndef WILCO_CATALOG_CATALOG_H
#define WILCO_CATALOG_CATALOG_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/diagnostics.h"
#include "base/map.h"
#include "base/str.h"

// ---- Translations

typedef enum TranslationState {
    TRANSLATION_MISSING,  // falls back
    TRANSLATION_DRAFT,    // "fuzzy" in the PO file; falls back
    TRANSLATION_STALE,    // approved for a source that has since been rewritten; ships
    TRANSLATION_APPROVED, // ships
    TRANSLATION_STATE_COUNT
} TranslationState;

typedef struct Translation {
    Str id;
    Str source;   // the source text that was translated
    Str text;     // empty while it is missing
    Str comments; // the PO comment lines above it, as written
    Span span;    // of its msgstr in the PO file as it was read; nowhere if it is new
    bool draft;
    bool obsolete; // its line has left the story; it is kept in case the line comes back
} Translation;

// One language's PO file.
typedef struct Locale {
    Arena *arena;
    Str language; // a BCP 47 tag, such as "de" or "pt-BR"
    const char *path;
    Str preamble;   // the comments above the header: credits and the like
    Str header;     // its "Name: value" lines
    Str postscript; // the comments below the last entry
    Translation **translations;
    size_t count, capacity;
    Map by_id;
    bool crlf;    // its lines end as Windows ends them, and will when it is written
    bool damaged; // part of the file could not be read, so it must not be rewritten
} Locale;

// ---- Recordings

typedef enum RecordingState {
    RECORDING_MISSING,
    RECORDING_STALE, // the chosen take says other words than the line now has
    RECORDING_SCRATCH,
    RECORDING_FINAL,
    RECORDING_STATE_COUNT
} RecordingState;

typedef struct Take {
    struct Take *next; // the same line's next take, by rising number
    Str id;
    uint32_t number;       // from 1
    uint32_t milliseconds; // its length
    bool chosen;
    bool scratch; // a stand-in, such as synthesised speech; otherwise final
    Str file;     // relative to the voice's folder, which it never leaves
    Str words;    // the text that it was recorded from
    Str recipe;   // how it was made, for the tool that made it: a hash of settings, a master's name
} Take;

// The takes of one voice in one language.
typedef struct VoiceIndex {
    Arena *arena;
    Str language;
    Str voice;
    const char *folder;
    const char *path;
    Take **lines; // the first take of each line; NULL where all were removed
    size_t count, capacity;
    Map by_id;
    bool damaged; // part of the file could not be read, so it must not be rewritten
} VoiceIndex;

// ---- The whole

typedef struct Catalog {
    Arena *arena;
    const char *root;
    Locale **locales; // sorted by language
    size_t locale_count;
    VoiceIndex **voices;
    size_t voice_count;
} Catalog;

// Reads every PO file and voice index under the story folder `root`. It always gives a catalog:
// what cannot be read is a warning, and falls back.
Catalog *catalog_load(Arena *arena, const char *root, Diagnostics *diagnostics);

// A PO file, or the index of a voice's takes.
typedef struct CatalogFile {
    const char *path;
    Str language; // empty for a PO file that is not named for one
    Str voice;    // empty for a PO file
} CatalogFile;

typedef LIST(CatalogFile) CatalogFileList;

// The files that catalog_load reads. Those that it passes over are warnings.
CatalogFileList catalog_list_files(Arena *arena, const char *root, Diagnostics *diagnostics);

// Reads a voice's index, which need not exist yet, into the catalog. Without a path, it is where a
// new one would be. NULL if the names cannot be a folder's.
VoiceIndex *catalog_load_voice(Catalog *catalog, CatalogFile file, Diagnostics *diagnostics);

// Reads one language's file again, or for the first time, and puts it in the catalog. Its memory
// comes from `arena`. NULL if `path` is not named for a language.
Locale *catalog_load_locale(Catalog *catalog, Arena *arena, const char *path,
                            Diagnostics *diagnostics);

// A catalog with nothing in it yet.
Catalog *catalog_new(Arena *arena, const char *root);

// The usual spelling of a language tag ("PT_br" gives "pt-BR"), or empty if it cannot be one.
Str catalog_language_tag(Arena *arena, Str typed);

// Finds a language however it is spelt, or gives NULL.
Locale *catalog_locale(const Catalog *catalog, Str language);

// Finds a language or adds it, in memory only. NULL if `language` is not a language tag.
Locale *catalog_add_locale(Catalog *catalog, Str language);

// Puts a locale in the catalog, in place of any of its language.
void catalog_put_locale(Catalog *catalog, Locale *locale);

// Reads one PO file's bytes, which must outlive the locale.
Locale *catalog_read_locale(Arena *arena, Str language, const char *path, Str bytes,
                            Diagnostics *diagnostics);

// Appends the locale as a PO file, sorted by id, and lets `out` drain.
void catalog_print_locale(const Locale *locale, Buffer *out);

// Replaces the locale's file atomically. A damaged one is refused.
bool catalog_save_locale(Locale *locale, Diagnostics *diagnostics);

// The same for several at once: all are written, or none.
bool catalog_save_locales(Locale *const *locales, size_t count, Diagnostics *diagnostics);

// NULL if `locale` is NULL or has no entry with that id.
Translation *catalog_translation(const Locale *locale, Str id);

// Finds that id's entry or adds an empty one. Entries never move. `id` must outlive the locale.
Translation *catalog_add_translation(Locale *locale, Str id);

// For a loop that has come to `index`: starts to fetch the next few entries, which may be NULL.
// They lie in the order of their ids, so any other order would wait on memory at each.
void catalog_prefetch(Translation *const *translations, size_t count, size_t index);

// The state of a translation, which may be NULL, given today's source text.
TranslationState catalog_translation_state(const Translation *translation, Str source);

// "missing", "draft", "stale" or "approved".
const char *catalog_translation_state_name(TranslationState state);

// Whether an id or a voice can name a file or folder without leading anywhere else.
bool catalog_is_file_name(Str name);

// NULL if that voice has no index in that language.
VoiceIndex *catalog_voice(const Catalog *catalog, Str language, Str voice);

// Finds a voice's index or adds it, in memory only. NULL if either name cannot be a folder's.
VoiceIndex *catalog_add_voice(Catalog *catalog, Str language, Str voice);

// Reads the bytes of an index into an empty one.
void catalog_read_voice(VoiceIndex *index, Str bytes, Diagnostics *diagnostics);

// Appends the index as text: a row for each take, sorted by id and number.
void catalog_print_voice(const VoiceIndex *index, Buffer *out);

// Replaces the index's file atomically. A damaged one is refused.
bool catalog_save_voice(const VoiceIndex *index, Diagnostics *diagnostics);

// The first of a line's takes. NULL if it has none, or `index` is NULL.
Take *catalog_takes(const VoiceIndex *index, Str id);

// The take that the game plays, or NULL. Where a merge left several chosen, a final one beats a
// scratch one, then the highest number wins.
Take *catalog_chosen_take(const VoiceIndex *index, Str id);

// Stores a copy of `take`, strings included, in place of any with its id and number; number 0
// means the next free one. If it is chosen, the others no longer are. NULL if its id or file could
// lead out of the folder.
Take *catalog_put_take(VoiceIndex *index, Take take);

// Makes this take the chosen one and the line's others alternates. False if there is none such.
bool catalog_choose_take(VoiceIndex *index, Str id, uint32_t number);

// Forgets a take, and leaves its file alone. False if there is none such.
bool catalog_remove_take(VoiceIndex *index, Str id, uint32_t number);

// The state of a line's chosen take, which may be NULL, given the words that it should say.
RecordingState catalog_recording_state(const Take *chosen, Str words);

// "missing", "stale", "scratch" or "final".
const char *catalog_recording_state_name(RecordingState state);

#endif
