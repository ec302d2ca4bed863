// What the routes share: the request's view of the story, and its rows and problems as JSON.
#ifndef WILCO_STUDIO_API_VIEW_H
#define WILCO_STUDIO_API_VIEW_H

#include "studio/http/routes.h"
#include "studio/live/search.h"
#include "studio/live/workspace.h"
#include "studio/state.h"

enum {
    VIEW_DEFAULT_PAGE = 100,
    VIEW_MAX_PAGE = 1000,
    VIEW_MAX_QUERY_BYTES = 500,
    VIEW_MOST_TRIES = 4, // At a write whose file keeps changing under it.
};

typedef struct View {
    Request *request;
    const Snapshot *snapshot;
    Locale *locale; // That the request's `language` names; NULL for the source language or none.
    Str language;   // That one's, or the source language.
    const Row *row; // That the path's {id} names.
} View;

// Each is false, having answered, if the request names a language or a line that does not exist.
bool view_open(View *view, Request *request);
bool view_open_line(View *view, Request *request);
// The same, and the language must be one that the story is translated into.
bool view_open_translation(View *view, Request *request);
// The rows that fit the request's filters.
bool view_search(const View *view, Bits *rows);
// The request's `offset` and `limit`.
bool view_page(Request *request, size_t *offset, size_t *limit);

// Changes whenever the content does, and only then.
Str view_version(Arena *arena, const Row *row);
Str view_translation_version(Arena *arena, const Row *row, const Locale *locale);

// A new array of the shape Line.
json_t *view_lines(const View *view, const Row *const *rows, size_t count);
json_t *view_line(const View *view, const Row *row);
// Answers with the path's line as it is now.
void view_reply_with_line(Request *request);
// Answers 409, with the line as it is beside what the request wanted it to say.
bool view_reply_conflict(const View *view, const Row *row, Str current_text);

// "name", "foreign" or "broken"; NULL if the row can be edited.
const char *view_why_locked(const Row *row);

// These are true, or else have answered: whether a path stays in the story's folder, links and all;
// and whether the caller is an admin or the `author` of something.
bool view_require_inside(Request *request, const char *path);
bool view_require_author(Request *request, const json_t *thing);
// These answer, and return false.
bool view_reply_no_line(Request *request, Str id);
bool view_reply_busy(Request *request);
// Whether a write failed only because someone else's came first.
bool view_is_changed_file(const Diagnostics *failures);

// With the catalog locked: shows everyone a file of the catalog in which the view's row has
// changed.
void view_show_shelf(const View *view, Shelf *shelf);

// Where a take is heard.
Str view_audio_address(Arena *arena, const VoiceIndex *index, const Take *take);

// A new array of the shape Problem.
json_t *view_problems(Request *request, Diagnostic *const *items, size_t count);
// Answers with the first error as the message, and all as `problems`. Returns false.
bool view_reply_problems(Request *request, unsigned status, const char *code,
                         const Diagnostics *diagnostics);
// The same, with the fields of `details`, whose reference it takes over.
bool view_reply_problems_with(Request *request, unsigned status, const char *code,
                              const Diagnostics *diagnostics, json_t *details);

// A new array of the shape Edit: how to get from one text to the other, word by word.
json_t *diff_words(Str before, Str after);

#endif
