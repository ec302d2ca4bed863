// One language's translations, and what their PO file means: msgctxt is the id, msgid the source.
#include "catalog/catalog.h"
#include "catalog/po.h"

static const DiagnosticKind broken_entry = {
    "broken-po", SEVERITY_WARNING,
    "Part of a PO file cannot be read. Its lines fall back, and the file is not rewritten."};

Translation *catalog_translation(const Locale *locale, Str id) {
    return locale ? map_get(&locale->by_id, id) : NULL;
}

static Translation *append(Locale *locale) {
    locale->translations = arena_grow(locale->arena, locale->translations, &locale->capacity,
                                      locale->count + 1, sizeof(Translation *));
    return locale->translations[locale->count++] = ARENA_NEW(locale->arena, Translation);
}

Translation *catalog_add_translation(Locale *locale, Str id) {
    MapEntry *entry = map_insert(&locale->by_id, id, NULL);
    if (!entry->value) {
        Translation *translation = entry->value = append(locale);
        translation->id = id;
    }
    return entry->value;
}

void catalog_prefetch(Translation *const *translations, size_t count, size_t index) {
    enum { NEAR = 8, FAR = 16, CACHE_LINE = 64 };
    if (index + FAR < count && translations[index + FAR]) {
        PREFETCH(translations[index + FAR]);
        PREFETCH(&translations[index + FAR]->obsolete);
    }
    const Translation *near = index + NEAR < count ? translations[index + NEAR] : NULL;
    if (near) {
        const Str parts[] = {near->comments, near->source, near->text};
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            PREFETCH(parts[i].data);
            PREFETCH(str_skip(parts[i], CACHE_LINE).data);
        }
    }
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

typedef struct Loading {
    Locale *locale;
    Diagnostics *diagnostics;
} Loading;

static Diagnostic *refuse(const Loading *loading, Span span, const char *message, const char *fix) {
    Diagnostic *added = diagnostics_add(loading->diagnostics, &broken_entry, span, "%s", message);
    diagnostics_set_fix(loading->diagnostics, added, "%s", fix);
    loading->locale->damaged = true;
    return added;
}

static void adopt_header(const Loading *loading, const PoEntry *header) {
    Locale *locale = loading->locale;
    locale->preamble = po_comments(locale->arena, header->comments, ' ');
    locale->header = header->text;
    int64_t version = 0;
    if (str_to_int(po_header_field(header->text, PO_FORMAT_FIELD), &version) &&
        version > PO_FORMAT_VERSION) {
        refuse(loading, header->span, "a newer Wilco wrote this file", "update Wilco");
    }
}

static void adopt(void *context, const PoEntry *entry) {
    const Loading *loading = context;
    if (po_is_header(entry)) {
        adopt_header(loading, entry);
    } else if (entry->context.length == 0) {
        refuse(loading, entry->span, "this entry has no `msgctxt` to say which line it is",
               "keep the file elsewhere, and bring it in with `wilco locale import`");
    } else if (entry->plural) {
        refuse(loading, entry->span, "this entry uses gettext's plural forms",
               "write one `msgstr` with `{n, plural, one {…} other {…}}` in it");
    } else {
        *append(loading->locale) = (Translation){.id = entry->context,
                                                 .source = entry->source,
                                                 .text = entry->text,
                                                 .comments = entry->comments,
                                                 .span = entry->span,
                                                 .draft = entry->fuzzy,
                                                 .obsolete = entry->obsolete};
    }
}

// A merge can leave an id twice. That is harmless unless the two disagree.
static void join_twins(const Loading *loading, Translation *first, const Translation *second) {
    Translation dropped = *second;
    if (first->text.length == 0 || (first->obsolete && second->text.length > 0)) {
        dropped = *first;
        *first = *second;
    } else if (second->text.length > 0 && !second->obsolete &&
               !str_equal(second->text, first->text)) {
        Diagnostic *added = refuse(loading, second->span, "this line is translated twice",
                                   "delete one of the two entries");
        diagnostics_set_related(loading->diagnostics, added, first->span, "this one is used");
    }
    Buffer comments = {.arena = loading->locale->arena};
    po_write_comment(&comments, ' ', po_comments(comments.arena, dropped.comments, ' '));
    if (!str_contains(first->comments, str_trim(buffer_str(&comments)))) {
        buffer_add(&comments, first->comments);
        first->comments = buffer_str(&comments);
    }
}

static void index_translations(const Loading *loading) {
    enum { AHEAD = 8 };
    Locale *locale = loading->locale;
    size_t count = locale->count;
    map_reserve(&locale->by_id, count);
    locale->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count) {
            map_prefetch(&locale->by_id, locale->translations[i + AHEAD]->id);
        }
        Translation *translation = locale->translations[i];
        MapEntry *entry = map_insert(&locale->by_id, translation->id, NULL);
        if (entry->value) {
            join_twins(loading, entry->value, translation);
        } else {
            entry->value = locale->translations[locale->count++] = translation;
        }
    }
}

Locale *catalog_read_locale(Arena *arena, Str language, const char *path, Str bytes,
                            Diagnostics *diagnostics) {
    Locale *locale = ARENA_NEW(arena, Locale);
    *locale = (Locale){.arena = arena, .language = language, .path = path, .by_id.arena = arena};
    Loading loading = {locale, diagnostics};
    PoReading reading = {arena, arena, &broken_entry, diagnostics, adopt, &loading};
    if (!po_read(&reading, path, bytes)) {
        locale->damaged = true;
    }
    locale->postscript = po_comments(arena, reading.last_comments, ' ');
    locale->crlf = reading.source && str_is(reading.source->newline, "\r\n");
    index_translations(&loading);
    return locale;
}
