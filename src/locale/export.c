// The table of exchange formats, and the context that each gives a translator.
#include "catalog/po.h"
#include "locale/exchange.h"

const DiagnosticKind exchange_unreadable = {"unreadable-translations", SEVERITY_ERROR,
                                            "A file of translations cannot be read."};
static const DiagnosticKind bad_export = {
    "bad-export", SEVERITY_ERROR, "A format that holds one language was given several, or none."};

static const struct {
    const char *name;
    const char *extensions;
    bool (*write)(const Export *export);
} formats[LOCALE_FORMAT_COUNT] = {
    [LOCALE_PO] = {"po", "", exchange_write_po},
    [LOCALE_XLIFF_1_2] = {"xliff12", "xlf|xliff", exchange_write_xliff_1_2},
    [LOCALE_XLIFF_2_0] = {"xliff20", "xlf2|xliff2", exchange_write_xliff_2_0},
    [LOCALE_CSV] = {"csv", "", exchange_write_csv},
    [LOCALE_XLSX] = {"xlsx", "", exchange_write_xlsx},
    [LOCALE_GODOT] = {"godot", "", exchange_write_godot},
    [LOCALE_UNITY] = {"unity", "", exchange_write_unity},
};

const char *const exchange_context_names[CONTEXT_FIELD_COUNT] = {
    "kind", "section", "speaker", "direction",  "notes",
    "tags", "before",  "after",   "old source", "revision"};

const char *locale_format_name(LocaleFormat format) {
    return formats[format].name;
}

LocaleFormat locale_format_named(Str name) {
    LocaleFormat format = 0;
    for (; format < LOCALE_FORMAT_COUNT; format++) {
        Str others = str_from(formats[format].extensions);
        Str word = str_from(formats[format].name);
        do {
            if (str_equal_ignoring_case(name, word)) {
                return format;
            }
        } while (str_next_field(&others, '|', &word));
    }
    return format;
}

void exchange_own_context(const Line *line, Str context[CONTEXT_FIELD_COUNT]) {
    PieceKind kind = line->piece->kind;
    context[CONTEXT_KIND] = kind == PIECE_LINE ? (Str){0} : str_from(story_piece_word(kind));
    context[CONTEXT_SECTION] = line->piece->section;
    context[CONTEXT_SPEAKER] = line->speaker;
    context[CONTEXT_DIRECTION] = line->direction;
    context[CONTEXT_NOTES] = line->notes;
    context[CONTEXT_TAGS] = line->tags;
}

static Str quote(Arena *arena, const Line *line) {
    if (!line) {
        return (Str){0};
    }
    bool chosen = line->piece->kind == PIECE_CHOICE;
    return str_concat(arena, chosen ? STR("* ") : str_concat(arena, line->speaker, STR(": ")),
                      line->text);
}

Outgoing exchange_outgoing(Arena *arena, const Export *export, size_t index) {
    const Line *line = export->lines->items[index];
    const Translation *translation = NULL;
    if (export->locale_count > 0) {
        catalog_prefetch(export->translations[0], export->lines->count, index);
        translation = export->translations[0][index];
    }
    Outgoing unit = {.line = line, .state = catalog_translation_state(translation, line->text)};
    if (translation) {
        unit.text = translation->text;
        unit.po_comments = translation->comments;
        unit.comment = po_comments(arena, translation->comments, ' ');
        if (unit.text.length > 0 && !str_equal(translation->source, line->text)) {
            unit.context[CONTEXT_OLD_SOURCE] = translation->source;
        }
    }
    exchange_own_context(line, unit.context);
    unit.context[CONTEXT_BEFORE] = quote(arena, line->before);
    unit.context[CONTEXT_AFTER] = quote(arena, line->after);
    unit.context[CONTEXT_REVISION] = revision_print(arena, line, unit.text, unit.state);
    return unit;
}

void exchange_print_context(Buffer *out, const char *prefix, const Str *context, ContextField end) {
    for (ContextField field = 0; field < end; field++) {
        Str rest = context[field];
        for (Str line; str_next_line(&rest, &line);) {
            buffer_add_c(out, prefix);
            buffer_add_c(out, exchange_context_names[field]);
            buffer_add_c(out, ": ");
            buffer_add(out, line);
            buffer_add_char(out, '\n');
        }
    }
}

void exchange_each(const Export *export,
                   void (*write)(Buffer *out, Arena *scratch, const Outgoing *unit)) {
    enum { UNITS_BETWEEN_RESETS = 64 };
    Arena *scratch = arena_create();
    for (size_t i = 0; i < export->lines->count; i++) {
        Outgoing unit = exchange_outgoing(scratch, export, i);
        write(export->out, scratch, &unit);
        buffer_drain(export->out);
        if ((i + 1) % UNITS_BETWEEN_RESETS == 0) {
            arena_reset(scratch);
        }
    }
    arena_destroy(scratch);
}

bool locale_export(const LineTable *table, const LineList *lines, Locale *const *locales,
                   size_t locale_count, LocaleFormat format, Buffer *out,
                   Diagnostics *diagnostics) {
    if (format < LOCALE_GODOT && locale_count != 1) {
        Diagnostic *added = diagnostics_add_for_file(
            diagnostics, &bad_export, NULL, "a %s file holds one language", formats[format].name);
        diagnostics_set_fix(diagnostics, added, "name one, and export each to a file of its own");
        return false;
    }
    Arena *arena = arena_create();
    Translation ***translations = ARENA_ARRAY(arena, Translation **, locale_count);
    for (size_t i = 0; i < locale_count; i++) {
        translations[i] = lines_translations(arena, table, lines, locales[i]);
    }
    Export export = {arena, table, lines, locales, locale_count, translations, out, diagnostics};
    bool written = formats[format].write(&export);
    arena_destroy(export.arena);
    return written;
}

bool locale_print_export(const void *export, Buffer *out) {
    const LocaleExport *job = export;
    return locale_export(job->table, job->lines, job->locales, job->locale_count, job->format, out,
                         job->diagnostics);
}
