// The line table: every line, choice, caption, phrase and name of a story, with its context and
// its state, to search, sum and export.
//
// States are read from the catalog when they are asked for, so a new translation or take shows at
// once. A table is never changed after lines_table, and threads may share it.
#ifndef WILCO_LINES_LINES_H
#define WILCO_LINES_LINES_H

#include "catalog/catalog.h"
#include "lines/sheet.h"
#include "story/story.h"

typedef struct Line {
    const Piece *piece; // its kind, section and node
    Str id;
    Str text;    // in the script's syntax: what translations and takes are compared with
    Str speaker; // as it is declared: "Abel", "sender"; empty if nobody speaks it
    Str direction;
    Str notes;
    Str tags;                  // without their #, parted by spaces: "tired mood:low"
    Span span;                 // nowhere for Narrator's name
    const StrList *voices;     // each that may speak it; empty if it is only ever shown
    const NodeList *reuses;    // the `reuse` statements that speak it; may be empty
    const struct Line *before; // what is heard or chosen just before it: its cue; or NULL
    const struct Line *after;
    uint32_t words;
    bool wired;   // something that the game can raise leads to it
    bool stamped; // its id will survive a change to its text
} Line;

typedef struct LineTable {
    Arena *arena;
    const Story *story;
    Catalog *catalog;
    Str source_language;
    Line *lines; // parallel to story->pieces
    size_t count;
} LineTable;

typedef LIST(const Line *) LineList;

// The story and the catalog must outlive the table. The story may have errors.
LineTable *lines_table(Arena *arena, const Story *story, Catalog *catalog, Str source_language);

// Ignores the case of the id. NULL if there is none.
const Line *lines_find(const LineTable *table, Str id);

// The value of the tag `#key:value`. False if the line has no tag with that key, bare or not.
bool lines_tag(const Line *line, Str key, Str *value);

// ---- States

TranslationState lines_translation_state(const Line *line, const Locale *locale);

// The entries of many lines, or if `lines` is NULL of the whole table, much faster than one by one.
// Each is NULL where there is none.
Translation **lines_translations(Arena *arena, const LineTable *table, const LineList *lines,
                                 const Locale *locale);

// What is said in that language: the source text, or the translation, which may be empty.
Str lines_words(const LineTable *table, const Line *line, Str language);

// The least advanced state among the line's voices. Meaningless for a line that has none.
RecordingState lines_recording_state(const LineTable *table, const Line *line, Str language);

// ---- Text as the player meets it

// A NODE_TEXT without its markup, with the longest case of each plural or select, and with `#` for
// each value.
Str lines_visible_text(Arena *arena, const Node *text);

// Each Chinese or Japanese character counts as one.
uint32_t lines_count_words(Str visible_text);

// ---- Searching

// Every field that is set must match.
typedef struct LineFilter {
    Str text;    // in the text, id, direction, notes or a translation; ignores case and accents
    Str speaker; // a speaker or a voice
    Str section; // "Ferry" also finds "Ferry.paid"
    Str tag;     // "mood" also finds "mood:low"
    Str kind;
    // Words such as "unwired", "voice:stale" or "de:todo", parted by commas. See docs/lines.md.
    Str states;
    Str language; // the only one that `text` and `states` look at; otherwise any
} LineFilter;

// What a state word stands for. A line is in that state if it is in any of the three sets.
typedef struct LineStateTest {
    unsigned wiring;       // bit 0 for unwired, bit 1 for wired
    unsigned recordings;   // a bit for each RecordingState; only spoken lines have one
    unsigned translations; // a bit for each TranslationState
    const Locale *locale;  // NULL for any
} LineStateTest;

// Reads one of a filter's states. `locale` is the filter's, or NULL. False after an error.
bool lines_parse_state(const LineTable *table, Str typed, const Locale *locale, LineStateTest *test,
                       Diagnostics *diagnostics);

// Appends the lines that match, in story order. False, with an error that suggests the right word,
// if the filter names a state, kind, language, speaker or section that does not exist.
bool lines_select(Arena *arena, const LineTable *table, const LineFilter *filter, LineList *found,
                  Diagnostics *diagnostics);

// ---- Progress

typedef struct Tally {
    size_t lines;
    size_t words; // of the source text
} Tally;

typedef struct TranslationTally {
    Tally states[TRANSLATION_STATE_COUNT];
} TranslationTally;

typedef struct ProgressRow {
    Str name;
    Tally written;
    Tally wired;
    Tally recorded[RECORDING_STATE_COUNT]; // of the lines that are spoken
    TranslationTally *translated;          // parallel to the catalog's locales
} ProgressRow;

typedef LIST(ProgressRow) ProgressRows;

typedef struct Progress {
    ProgressRow total;
    ProgressRows sections; // a conversation's nodes count as the conversation
    ProgressRows speakers;
} Progress;

// The section that a line is summed under; "(phrases)" or "(names)" if it has none. Filters know
// these too.
Str lines_top_section(const Line *line);

// Recordings are those in `voice_language`.
Progress lines_progress(Arena *arena, const LineTable *table, const LineList *lines,
                        Str voice_language);

// ---- Output

// Each appends a JSON object, as docs/lines.md describes.
void lines_write_json(const LineTable *table, const LineList *lines, Str voice_language,
                      Buffer *out);
void lines_write_progress_json(const LineTable *table, const Progress *progress, Buffer *out);

// The same as sheets, for sheet_write.
Sheet *lines_sheet(Arena *arena, const LineTable *table, const LineList *lines, Str voice_language);
Sheet *lines_progress_sheet(Arena *arena, const LineTable *table, const Progress *progress);

// ---- Ids that have been through a spreadsheet

// Start with {.arena = arena, .table = table}.
typedef struct LineFinder {
    Arena *arena;
    const LineTable *table;
    Map numbers; // built when it is first needed
    size_t next; // the line after the last one found
} LineFinder;

// Finds the line that an id cell means, even if it was turned into a number: "2743.0", "2.743E3",
// "42" for "0042". Where several ids are the same number, the row's `text` decides. Otherwise NULL,
// and `cause` says why, to follow "row 12: ".
const Line *lines_find_mangled(LineFinder *finder, Str cell, Str text, Str *cause);

#endif
