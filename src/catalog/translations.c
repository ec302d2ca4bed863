// One language's translations, and what their PO file means: msgctxt is the id, msgid the source.
#include "catalog/catalog.h"
#include "catalog/po.h"

#include <limits.h>

static const DiagnosticKind broken_entry = {
    "broken-po", SEVERITY_WARNING,
    "Part of a PO file cannot be read. Its lines fall back, and the file is not rewritten."};

Translation *catalog_translation(const Locale *locale, Str id) {
    return locale ? map_get(&locale->by_id, id) : NULL;
}

Translation *catalog_add_translation(Locale *locale, Str id) {
    MapEntry *entry = map_insert(&locale->by_id, id, NULL);
    if (!entry->value) {
        Translation *translation = ARENA_NEW(locale->arena, Translation);
        translation->id = id;
        entry->value = translation;
        locale->translations = arena_grow(locale->arena, locale->translations, &locale->capacity,
                                          locale->count + 1, sizeof(Translation *));
        locale->translations[locale->count++] = translation;
    }
    return entry->value;
}

TranslationState catalog_translation_state(const Translation *translation, Str source) {
    if (!translation || translation->text.length == 0) {
        return TRANSLATION_MISSING;
    }
    if (translation->draft) {
        return TRANSLATION_DRAFT;
    }
    return str_equal(translation->source, source) ? TRANSLATION_APPROVED : TRANSLATION_STALE;
}

const char *catalog_translation_state_name(TranslationState state) {
    static const char *const names[] = {"missing", "draft", "stale", "approved"};
    return names[state];
}

static Diagnostic *refuse(Locale *locale, const PoEntry *entry, Diagnostics *diagnostics,
                          const char *message, const char *fix) {
    Diagnostic *added = diagnostics_add(diagnostics, &broken_entry, entry->span, "%s", message);
    diagnostics_set_fix(diagnostics, added, "%s", fix);
    locale->damaged = true;
    return added;
}

static void adopt(Locale *locale, const PoEntry *entry, Diagnostics *diagnostics) {
    if (entry->context.length == 0) {
        refuse(locale, entry, diagnostics, "this entry has no `msgctxt` to say which line it is",
               "keep the file elsewhere, and bring it in with `wilco locale import`");
        return;
    }
    if (entry->plural) {
        refuse(locale, entry, diagnostics, "this entry uses gettext's plural forms",
               "write one `msgstr` with `{n, plural, one {…} other {…}}` in it");
        return;
    }
    // A merge can leave an id twice. That is harmless unless the two disagree.
    Translation *translation = catalog_add_translation(locale, entry->context);
    if (translation->text.length > 0 && !translation->obsolete) {
        if (entry->text.length > 0 && !entry->obsolete &&
            !str_equal(entry->text, translation->text)) {
            Diagnostic *added = refuse(locale, entry, diagnostics, "this line is translated twice",
                                       "delete one of the two entries");
            diagnostics_set_related(diagnostics, added, translation->span, "this one is used");
        }
        return;
    }
    if (entry->text.length > 0 || translation->text.length == 0) {
        *translation = (Translation){.id = entry->context,
                                     .source = entry->source,
                                     .text = entry->text,
                                     .comments = entry->comments,
                                     .span = entry->span,
                                     .draft = entry->fuzzy,
                                     .obsolete = entry->obsolete};
    }
}

Locale *catalog_read_locale(Arena *arena, Str language, const char *path, Str bytes,
                            Diagnostics *diagnostics) {
    Locale *locale = ARENA_NEW(arena, Locale);
    *locale = (Locale){.arena = arena, .language = language, .path = path, .by_id.arena = arena};
    PoFile file;
    locale->damaged = !po_read(arena, path, bytes, &broken_entry, &file, diagnostics);
    locale->preamble = po_comments(arena, file.header.comments, ' ');
    locale->header = file.header.text;
    const Source *source = file.count > 0 ? file.entries[0].span.source : file.header.span.source;
    locale->crlf = source && str_is(source->newline, "\r\n");
    int64_t version = 0;
    if (str_to_int(po_header_field(locale->header, PO_FORMAT_FIELD), &version) &&
        version > PO_FORMAT_VERSION) {
        refuse(locale, &file.header, diagnostics, "a newer Wilco wrote this file", "update Wilco");
    }
    map_reserve(&locale->by_id, file.count);
    for (size_t i = 0; i < file.count; i++) {
        adopt(locale, &file.entries[i], diagnostics);
    }
    return locale;
}

// The start of the id is kept beside each entry, so that sorting seldom has to look at the entry.
typedef struct SortKey {
    uint64_t start;
    const Translation *translation;
} SortKey;

// Obsolete entries go last, where gettext's tools would move them.
static SortKey sort_key(const Translation *translation) {
    uint64_t start = translation->obsolete;
    for (size_t i = 0; i < sizeof start - 1; i++) {
        start = start << CHAR_BIT |
                (i < translation->id.length ? (unsigned char)translation->id.data[i] : 0U);
    }
    return (SortKey){start, translation};
}

static int compare_keys(const void *a, const void *b) {
    const SortKey *first = a;
    const SortKey *second = b;
    if (first->start != second->start) {
        return first->start < second->start ? -1 : 1;
    }
    return str_compare(first->translation->id, second->translation->id);
}

static void print_translation(const Translation *translation, Buffer *out) {
    Str comments = translation->comments;
    for (Str line; str_next_line(&comments, &line);) {
        line = str_trim(line);
        if (line.length > 0 && !str_starts_with(line, STR("#,")) &&
            !str_starts_with(line, STR("#|")) && !str_starts_with(line, STR("#~"))) {
            buffer_add(out, line);
            buffer_add_char(out, '\n');
        }
    }
    po_write_entry(out, &(PoEntry){.context = translation->id,
                                   .source = translation->source,
                                   .text = translation->text,
                                   .comments = translation->comments,
                                   .has_context = true,
                                   .fuzzy = translation->draft && translation->text.length > 0,
                                   .obsolete = translation->obsolete});
}

void catalog_print_locale(const Locale *locale, Buffer *out) {
    enum { KEYWORD_BYTES = 64 }; // around an entry's texts, with some to spare for escapes
    size_t start = out->length;
    po_write_comment(out, ' ', locale->preamble);
    po_write_header(out, locale->language, locale->header);
    SortKey *keys = ARENA_ARRAY(out->arena, SortKey, locale->count);
    size_t count = 0;
    size_t size = 0;
    for (size_t i = 0; i < locale->count; i++) {
        const Translation *translation = locale->translations[i];
        if (!translation->obsolete || translation->text.length > 0) {
            keys[count++] = sort_key(translation);
            size += KEYWORD_BYTES + translation->id.length + translation->source.length +
                    translation->text.length + translation->comments.length;
        }
    }
    buffer_reserve(out, size);
    arena_sort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++) {
        print_translation(keys[i].translation, out);
    }
    buffer_truncate(out, out->length - 1);
    if (locale->crlf) {
        Str text =
            str_replace(out->arena, str_skip(buffer_str(out), start), STR("\n"), STR("\r\n"));
        buffer_truncate(out, start);
        buffer_add(out, text);
    }
}
