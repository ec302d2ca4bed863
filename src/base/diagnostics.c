// Collecting diagnostics, and suggesting names.
#include "base/diagnostics.h"

#include "base/unicode.h"

#include <string.h>

// Longer names are compared by their start.
enum { SUGGESTION_LENGTH = 64 };

static const DiagnosticKind unreadable_file = {"unreadable-file", SEVERITY_ERROR,
                                               "A file cannot be read, or is too large."};
static const DiagnosticKind not_text = {"not-text", SEVERITY_ERROR,
                                        "A file holds bytes that are not text."};

static void push(Diagnostics *list, Diagnostic *diagnostic) {
    LIST_PUSH(list->arena, list, diagnostic);
    list->error_count += diagnostic->severity == SEVERITY_ERROR;
    list->warning_count += diagnostic->severity == SEVERITY_WARNING;
}

Diagnostic *diagnostics_add_list(Diagnostics *list, const DiagnosticKind *kind, Span span,
                                 const char *format, va_list arguments) {
    Diagnostic *diagnostic = ARENA_NEW(list->arena, Diagnostic);
    diagnostic->span = span;
    diagnostic->path = span.source ? span.source->path : NULL;
    diagnostic->severity = kind->severity;
    diagnostic->code = kind->code;
    diagnostic->message = str_format_list(list->arena, format, arguments);
    push(list, diagnostic);
    return diagnostic;
}

Diagnostic *diagnostics_add(Diagnostics *list, const DiagnosticKind *kind, Span span,
                            const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = diagnostics_add_list(list, kind, span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

Diagnostic *diagnostics_add_for_file(Diagnostics *list, const DiagnosticKind *kind,
                                     const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = diagnostics_add_list(list, kind, (Span){0}, format, arguments);
    va_end(arguments);
    diagnostic->path = path ? str_to_c(list->arena, str_from(path)) : NULL;
    return diagnostic;
}

void diagnostics_set_fix(Diagnostics *list, Diagnostic *diagnostic, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostic->fix = str_format_list(list->arena, format, arguments);
    va_end(arguments);
}

void diagnostics_set_related(Diagnostics *list, Diagnostic *diagnostic, Span span,
                             const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostic->related = span;
    diagnostic->related_message = str_format_list(list->arena, format, arguments);
    va_end(arguments);
}

void diagnostics_append(Diagnostics *list, const Diagnostics *other) {
    for (size_t i = 0; i < other->count; i++) {
        push(list, other->items[i]);
    }
}

bool diagnostics_check_source(Diagnostics *list, const Source *source) {
    if (source->damaged) {
        Span place = span_of(source, str_slice(source->text, source->damage_offset,
                                               source->damage_offset + strlen("\xEF\xBF\xBD")));
        Diagnostic *added =
            diagnostics_add(list, &not_text, place, "this part of the file is not text");
        diagnostics_set_fix(
            list, added,
            "retype the marked character; or, if this is a document, save it as plain text");
    }
    return !source->damaged;
}

Source *diagnostics_read_source(Diagnostics *list, Arena *arena, const char *path) {
    Str error = {0};
    Source *source = source_read(arena, path, &error);
    if (!source) {
        diagnostics_add_for_file(list, &unreadable_file, path, STR_FMT, STR_ARG(error));
        return NULL;
    }
    return diagnostics_check_source(list, source) ? source : NULL;
}

static int compare_places(const void *first, const void *second) {
    const Diagnostic *a = *(Diagnostic *const *)first;
    const Diagnostic *b = *(Diagnostic *const *)second;
    int order = a->path == b->path ? 0 : str_compare(str_from(a->path), str_from(b->path));
    return order ? order : (a->span.start > b->span.start) - (a->span.start < b->span.start);
}

static int compare_diagnostics(const void *first, const void *second) {
    const Diagnostic *a = *(Diagnostic *const *)first;
    const Diagnostic *b = *(Diagnostic *const *)second;
    int order = compare_places(first, second);
    order = order ? order : (int)a->severity - (int)b->severity;
    order = order ? order : strcmp(a->code, b->code);
    return order ? order : str_compare(a->message, b->message);
}

void diagnostics_sort(Diagnostics *list) {
    LIST_SORT(list, compare_diagnostics);
    size_t count = list->count;
    list->count = list->error_count = list->warning_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (list->count == 0 || compare_diagnostics(&LIST_LAST(list), &list->items[i]) != 0) {
            push(list, list->items[i]);
        }
    }
}

const char *diagnostics_severity_name(Severity severity) {
    static const char *const names[] = {
        [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_NOTE] = "note"};
    return names[severity];
}

typedef struct Letters {
    uint32_t items[SUGGESTION_LENGTH];
    size_t count;
} Letters;

static void spell(Letters *letters, Str name) {
    letters->count = 0;
    for (size_t offset = 0; offset < name.length && letters->count < SUGGESTION_LENGTH;) {
        letters->items[letters->count++] = unicode_to_lower(unicode_next(name, &offset));
    }
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// How many letters must be added, dropped, changed or swapped with a neighbour. Gives up, with
// some greater number, once that is more than `limit`.
static size_t edit_distance(const Letters *a, const Letters *b, size_t limit) {
    size_t rows[3][SUGGESTION_LENGTH + 1];
    for (size_t j = 0; j <= b->count; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a->count; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        size_t least = row[0] = i;
        for (size_t j = 1; j <= b->count; j++) {
            row[j] = smaller(smaller(row[j - 1], above[j]) + 1,
                             above[j - 1] + (a->items[i - 1] != b->items[j - 1]));
            if (i > 1 && j > 1 && a->items[i - 1] == b->items[j - 2] &&
                a->items[i - 2] == b->items[j - 1]) {
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
            least = smaller(least, row[j]);
        }
        if (least > limit) {
            return least;
        }
    }
    return rows[a->count % 3][b->count];
}

void suggestion_consider(Suggestion *suggestion, Str candidate) {
    if (candidate.length == 0 || str_equal(candidate, suggestion->wanted)) {
        return;
    }
    Letters wanted;
    Letters offered;
    spell(&wanted, suggestion->wanted);
    spell(&offered, candidate);
    size_t limit = smaller((wanted.count + 1) / 3, 3);
    if (wanted.count > offered.count + limit || offered.count > wanted.count + limit) {
        return;
    }
    size_t distance = edit_distance(&wanted, &offered, limit);
    if (distance <= limit && (suggestion->best.length == 0 || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

bool diagnostics_suggest(Diagnostics *list, Diagnostic *diagnostic, const Suggestion *suggestion) {
    if (suggestion->best.length == 0) {
        return false;
    }
    diagnostics_set_fix(list, diagnostic, "did you mean `" STR_FMT "`?", STR_ARG(suggestion->best));
    if (str_equal(span_text(diagnostic->span), suggestion->wanted)) {
        diagnostic->replacement = str_copy(list->arena, suggestion->best);
    }
    return true;
}
