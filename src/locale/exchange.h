// What the exchange formats have in common: the units that go out, and those that come back.
#ifndef WILCO_LOCALE_EXCHANGE_H
#define WILCO_LOCALE_EXCHANGE_H

#include "locale/locale.h"

// ---- Revisions
//
// Each exported unit carries a short code for how things stood when it left. On its return that
// tells a translator's edit from a newer one at home, and a deleted line from a damaged id.

typedef struct Revision {
    bool known;
    uint32_t id; // hashes
    uint32_t source;
    uint32_t text;
    TranslationState state;
} Revision;

// Of a text, whatever the white space around it.
uint32_t revision_hash(Str text);
Str revision_print(Arena *arena, const Line *line, Str text, TranslationState state);
// Not `known` if the code is empty or damaged.
Revision revision_read(Str code);

// ---- Going out

typedef enum ContextField {
    CONTEXT_KIND,
    CONTEXT_SECTION,
    CONTEXT_SPEAKER,
    CONTEXT_DIRECTION,
    CONTEXT_NOTES,
    CONTEXT_TAGS,
    CONTEXT_BEFORE, // this and the rest are exported, but not kept in the story's PO files
    CONTEXT_AFTER,
    CONTEXT_OLD_SOURCE,
    CONTEXT_REVISION,
    CONTEXT_FIELD_COUNT
} ContextField;

extern const char *const exchange_context_names[CONTEXT_FIELD_COUNT];

typedef struct Outgoing {
    const Line *line;
    Str text;
    Str comment;     // the translator's own
    Str po_comments; // all of its entry's, as written
    TranslationState state;
    Str context[CONTEXT_FIELD_COUNT];
} Outgoing;

typedef struct Export {
    Arena *arena;
    const LineTable *table;
    const LineList *lines;
    Locale *const *locales;
    size_t locale_count;
    Translation ***translations; // for each locale, parallel to `lines`
    Buffer *out;
    Diagnostics *diagnostics;
} Export;

// Only the fields that the line alone gives, up to its tags.
void exchange_own_context(const Line *line, Str context[CONTEXT_FIELD_COUNT]);
// Of one of the export's lines, in its first language if it has one.
Outgoing exchange_outgoing(Arena *arena, const Export *export, size_t index);

// Writes each unit of one language in turn. What `write` takes from `scratch` does not last.
void exchange_each(const Export *export,
                   void (*write)(Buffer *out, Arena *scratch, const Outgoing *unit));

// Appends "name: value" lines for the fields before `end` that are not empty.
void exchange_print_context(Buffer *out, const char *prefix, const Str *context, ContextField end);

bool exchange_write_po(const Export *export);
bool exchange_write_xliff_1_2(const Export *export);
bool exchange_write_xliff_2_0(const Export *export);
bool exchange_write_csv(const Export *export);
bool exchange_write_xlsx(const Export *export);
bool exchange_write_godot(const Export *export);
bool exchange_write_unity(const Export *export);

// ---- Coming back

// What a file says of a translation. Without a word, a changed text counts as approved.
typedef enum Verdict { VERDICT_NONE, VERDICT_DRAFT, VERDICT_APPROVED } Verdict;

typedef struct Incoming {
    Str language; // as the file spells it; may be empty
    Str id;
    Str source;
    Str text;
    Str comment;
    Str flags; // a PO entry's, parted by commas
    Revision revision;
    Verdict verdict;
    Span span;          // may be nowhere
    const Sheet *sheet; // or NULL
    uint32_t row;       // in a sheet; otherwise 0
    bool lost_code;     // the text had an inline element that stands for nothing known
} Incoming;

// A file on its way in. Its units are handed over one by one, and never held together.
typedef struct Intake {
    Arena *arena;
    Arena *scratch; // for a unit's strings; `receive` may reset it
    const char *path;
    Diagnostics *diagnostics;
    void (*receive)(struct Intake *intake, const Incoming *unit);
    // Set by the readers:
    Str header, preamble; // of a PO file, as a Locale has them
    bool is_partly_read;
    bool is_narrow; // saved in a code page, which has `?` for the letters that it lacks
} Intake;

extern const DiagnosticKind exchange_unreadable;

// Each hands over a file's units, or reports errors.
void exchange_read_po(Intake *intake, Str bytes);
void exchange_read_xliff(Intake *intake, Str bytes);
// A sheet with a column for each language gives only `language`, unless that is empty.
void exchange_read_sheet(Intake *intake, Str bytes, const LineTable *table, Str language);
// Whichever of them the content calls for.
void exchange_read(Intake *intake, Str bytes, const LineTable *table, const ImportOptions *options);

// "de" for "de.csv" or "lookout.de.xlsx", but only if the story has that language; else empty.
Str exchange_language_in_name(const Catalog *catalog, const char *path);

// ---- Shared with locale.c and check.c

// A line break as the script writes it.
Str locale_on_one_line(Arena *arena, Str text);

// The entry with that id, added if need be.
Translation *locale_entry(Locale *locale, Str id);

// A copy of `wanted`, unless `kept` is the same text already.
Str locale_keep(Arena *arena, Str kept, Str wanted);

// Rewrites an entry's comments: the translator's, then today's context of `line`, if not NULL, then
// whatever else was there, with any of `flags` that it lacks. `scratch` is emptied first.
void locale_set_comments(Locale *locale, Translation *translation, const Line *line, Str comment,
                         Str flags, Buffer *scratch);

// Whether any of `flags`, but for `fuzzy`, is not among the entry's. It may be NULL.
bool locale_lacks_flags(Arena *arena, const Translation *translation, Str flags);

// Notes in an entry's comments that its text is about to be taken away; and asks if this was it.
void locale_note_emptied(Locale *locale, Translation *translation);
bool locale_was_emptied_of(const Translation *translation, Str text);

// Why a text cannot be parsed, or bound to the story's facts; empty if it can.
Str locale_find_fault(Arena *arena, const LineTable *table, const Line *line, Str text,
                      Node **tree);

// "pt" for "pt-BR" or "pt_BR".
Str locale_primary_language(Str language);

#endif
