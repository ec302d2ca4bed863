// Errors and warnings about users' files: collecting them, and printing them as text or JSON.
//
// Each module keeps its own table of kinds:
//
//     static const DiagnosticKind unknown_fact = {"unknown-fact", SEVERITY_ERROR, "..."};
//     Diagnostic *added = diagnostics_add(list, &unknown_fact, span, "no fact is named ...");
//     diagnostics_set_fix(list, added, "did you mean ...?");
#ifndef WILCO_BASE_DIAGNOSTICS_H
#define WILCO_BASE_DIAGNOSTICS_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/source.h"
#include "base/str.h"

#include <stdio.h>

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct DiagnosticKind {
    const char *code; // Lower case with hyphens. Users match on it, so it never changes.
    Severity severity;
    const char *summary; // What the code means, in one sentence.
} DiagnosticKind;

typedef struct Diagnostic {
    Span span;        // May be nowhere.
    const char *path; // The file, also when there is no span; NULL if there is no file either.
    Severity severity;
    const char *code;
    Str message;
    Str fix;         // What to do about it, in a writer's words. May be empty.
    Str replacement; // If `.data` is set: text that an editor can offer in place of the span.
    Span related;    // A second place, such as the first of two declarations. May be nowhere.
    Str related_message;
} Diagnostic;

// Start with `Diagnostics list = {.arena = arena}`. Sources must outlive the list.
typedef struct Diagnostics {
    Arena *arena;
    Diagnostic **items;
    size_t count;
    size_t capacity;
    size_t error_count;
    size_t warning_count;
} Diagnostics;

Diagnostic *diagnostics_add(Diagnostics *list, const DiagnosticKind *kind, Span span,
                            const char *format, ...) PRINTF_LIKE(4, 5);
Diagnostic *diagnostics_add_list(Diagnostics *list, const DiagnosticKind *kind, Span span,
                                 const char *format, va_list arguments) PRINTF_LIKE(4, 0);
// For a whole file, or one that has no lines, such as a recording.
Diagnostic *diagnostics_add_for_file(Diagnostics *list, const DiagnosticKind *kind,
                                     const char *path, const char *format, ...) PRINTF_LIKE(4, 5);
void diagnostics_set_fix(Diagnostics *list, Diagnostic *diagnostic, const char *format, ...)
    PRINTF_LIKE(3, 4);
void diagnostics_set_related(Diagnostics *list, Diagnostic *diagnostic, Span span,
                             const char *format, ...) PRINTF_LIKE(4, 5);
// Adds all of `other`, whose arena must outlive `list`.
void diagnostics_append(Diagnostics *list, const Diagnostics *other);

// Reports a damaged source as `not-text`, and returns whether the source is sound.
bool diagnostics_check_source(Diagnostics *list, const Source *source);
// source_read and diagnostics_check_source in one: NULL after reporting `unreadable-file` or
// `not-text`.
Source *diagnostics_read_source(Diagnostics *list, Arena *arena, const char *path);

// Orders by file and place, and drops exact repeats.
void diagnostics_sort(Diagnostics *list);
const char *diagnostics_severity_name(Severity severity);

// `path:line:column: error: message [code]`, then the source line, a caret and the fix.
void diagnostics_format(Buffer *out, const Diagnostic *diagnostic, bool colour);
// Prints all, in colour if the stream is a terminal.
void diagnostics_print(const Diagnostics *list, FILE *stream);
// A new jansson array of {file, line, column, end_line, end_column, severity, code, message, fix}.
// The caller owns the reference.
struct json_t *diagnostics_to_json(const Diagnostics *list);

// Finds the name that was probably meant. Offer it every candidate, then read `best`:
//
//     Suggestion suggestion = {.wanted = name};
//     for (...) { suggestion_consider(&suggestion, fact->name); }
//     diagnostics_suggest(list, added, &suggestion);
typedef struct Suggestion {
    Str wanted;
    Str best; // Empty while nothing is near enough.
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, Str candidate);
// If there is a best name, makes "did you mean `best`?" the fix (and the replacement, when the
// span's text is the wanted name), and returns true.
bool diagnostics_suggest(Diagnostics *list, Diagnostic *diagnostic, const Suggestion *suggestion);

#endif
