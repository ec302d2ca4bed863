// Carries a rename into the placeholders of PO files, where it would otherwise break translations.
#include "lsp/session.h"

#include "script/parse.h"

typedef struct Renaming {
    Request *request;
    const Symbol *symbol;
    Str new_name;
    EditList *edits;
} Renaming;

// How often `word` occurs before `offset`.
static size_t count_before(Str text, Str word, size_t offset) {
    size_t count = 0;
    text = str_slice(text, 0, offset);
    for (size_t at; (at = str_find(text, word)) != STR_NOT_FOUND; count++) {
        text = str_skip(text, at + word.length);
    }
    return count;
}

static Span find_occurrence(Span within, Str word, size_t position) {
    Str rest = span_text(within);
    for (size_t i = 0; i < position; i++) {
        rest = str_skip(rest, str_find(rest, word) + word.length);
    }
    size_t at = str_find(rest, word);
    return span_of(within.source, str_slice(rest, at, at + word.length));
}

// `written` is `text` as the file has it, with its keyword, quotes and escapes. So a use is found
// there by counting the name's occurrences.
static void rename_in(const Renaming *renaming, const Piece *piece, Str text, Span written) {
    Request *request = renaming->request;
    Arena *arena = request->arena;
    Str name = renaming->symbol->name;
    written.start += (uint32_t)str_span_until(span_text(written), "\"");
    const Source *source = source_from_text(arena, "", text);
    Diagnostics ignored = {.arena = arena};
    Node *tree = script_parse_text(arena, source->text, span_of(source, source->text), &ignored);
    if (ignored.error_count > 0) {
        return;
    }
    story_bind_text(arena, request->project->story, piece, tree, &ignored);
    for (const Node *node = tree; node; node = node_walk(node, tree)) {
        bool is_use = node->kind == NODE_NAME && node->symbol == renaming->symbol;
        if (!is_use && !rename_is_case_of(node, renaming->symbol)) {
            continue;
        }
        if (count_before(text, name, SIZE_MAX) !=
            count_before(span_text(written), name, SIZE_MAX)) {
            request->refusal = str_format(
                arena, "Cannot find this name in %s, line %u. Run `wilco locale update` first.",
                path_name(written.source->path),
                (unsigned)source_line_number(written.source, written.start));
            return;
        }
        Span span = find_occurrence(written, name, count_before(text, name, node->span.start));
        LIST_PUSH(arena, renaming->edits, (Edit){span, renaming->new_name});
    }
}

// The lines of the field that begins with `keyword`, at or above `line`.
static Span find_field(const Source *source, uint32_t line, Str keyword) {
    while (line > 1 && !str_starts_with(str_trim(source_line(source, line)), keyword)) {
        line--;
    }
    Span span = span_of(source, source_line(source, line));
    while (str_starts_with(str_trim(source_line(source, ++line)), STR("\""))) {
        span = span_join(span, span_of(source, source_line(source, line)));
    }
    return span;
}

void rename_translations(Request *request, const Symbol *symbol, Str new_name, EditList *edits) {
    Renaming renaming = {request, symbol, new_name, edits};
    const Catalog *catalog = request->project->catalog;
    for (size_t i = 0; i < catalog->locale_count; i++) {
        for (size_t j = 0; j < catalog->locales[i]->count; j++) {
            const Translation *translation = catalog->locales[i]->translations[j];
            const Source *file = translation->span.source;
            bool may_use = str_contains(translation->text, symbol->name) ||
                           str_contains(translation->source, symbol->name);
            const Piece *piece = may_use && file && !translation->obsolete
                                     ? story_find_piece(request->project->story, translation->id)
                                     : NULL;
            if (piece) {
                // The source that was translated changes too, or the translation would go stale.
                uint32_t line = source_line_number(file, translation->span.start);
                rename_in(&renaming, piece, translation->source,
                          find_field(file, line, STR("msgid")));
                rename_in(&renaming, piece, translation->text,
                          find_field(file, line, STR("msgstr")));
            }
        }
    }
}
