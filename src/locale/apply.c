// Carries out an import, and takes it back if the files cannot be saved.
#include "locale/merge.h"

// What a change replaced.
typedef struct Undo {
    Translation *translation;
    Str source, text, comments;
    bool draft, obsolete;
} Undo;

static Undo apply_change(Locale *locale, const Change *change, Buffer *scratch) {
    Arena *arena = locale->arena;
    Translation *translation = change->entry ? change->entry : locale_entry(locale, change->id);
    Undo undo = {translation,           translation->source, translation->text,
                 translation->comments, translation->draft,  translation->obsolete};
    if (change->kind != CHANGE_COMMENT || translation->text.length == 0) {
        translation->source = locale_keep(arena, translation->source, change->source);
    }
    if (change->kind != CHANGE_COMMENT) {
        translation->text = str_copy(arena, change->text);
        translation->draft = change->draft;
        translation->obsolete = !change->line;
    }
    locale_set_comments(locale, translation, change->line, change->comment, str_from(change->flags),
                        scratch);
    return undo;
}

static void take_back(const Undo *undo) {
    Translation *translation = undo->translation;
    translation->source = undo->source;
    translation->text = undo->text;
    translation->comments = undo->comments;
    translation->draft = undo->draft;
    translation->obsolete = undo->obsolete;
}

// A returning PO file names its last translator, and fills in the fields that the story's lacks.
static Str merge_headers(Arena *arena, Str ours, Str theirs) {
    Buffer merged = {.arena = arena};
    Map fields = {.arena = arena};
    const Str headers[] = {ours, theirs};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        for (Str rest = headers[i], line, name, value; str_next_line(&rest, &line);) {
            if (str_cut(line, ':', &name, &value) && str_trim(value).length > 0 &&
                (str_is(name, "Last-Translator") || !map_find(&fields, name))) {
                map_put(&fields, name, str_to_c(arena, line));
            }
        }
    }
    for (size_t i = 0; i < fields.count; i++) {
        buffer_printf(&merged, "%s\n", (const char *)fields.entries[i].value);
    }
    return buffer_str(&merged);
}

static void take_credits(Locale *locale, const Import *import) {
    Arena *arena = locale->arena;
    locale->header = merge_headers(arena, locale->header, import->header);
    locale->preamble = str_copy(arena, merge_comments(arena, locale->preamble, import->preamble));
}

// A language that the story does not have yet joins it only once its file is written.
static Locale *locale_to_change(Catalog *changed, const Catalog *catalog, Str language) {
    Locale *locale = catalog_locale(changed, language);
    if (!locale) {
        locale = catalog_locale(catalog, language);
        locale = locale ? locale : catalog_add_locale(changed, language);
        catalog_put_locale(changed, locale);
    }
    return locale;
}

static bool save(Arena *scratch, const Catalog *changed, const Import *import,
                 Diagnostics *diagnostics) {
    Locale *before = ARENA_ARRAY(scratch, Locale, changed->locale_count);
    for (size_t i = 0; i < changed->locale_count; i++) {
        before[i] = *changed->locales[i];
        take_credits(changed->locales[i], import);
    }
    bool saved = catalog_save_locales(changed->locales, changed->locale_count, diagnostics);
    for (size_t i = 0; !saved && i < changed->locale_count; i++) {
        *changed->locales[i] = before[i];
    }
    return saved;
}

bool locale_apply_import(const LineTable *table, const Import *import, Diagnostics *diagnostics) {
    if (import->refused) {
        return false;
    }
    Arena *scratch = arena_create();
    Catalog *changed = catalog_new(table->catalog->arena, table->catalog->root);
    Undo *undos = ARENA_ARRAY(scratch, Undo, import->changes.count);
    size_t count = 0;
    Translation **entries = ARENA_ARRAY(scratch, Translation *, import->changes.count);
    for (size_t i = 0; i < import->changes.count; i++) {
        entries[i] = import->changes.items[i].entry;
    }
    Buffer comments = {.arena = scratch};
    for (size_t i = 0; i < import->changes.count; i++) {
        const Change *change = &import->changes.items[i];
        catalog_prefetch(entries, import->changes.count, i);
        if (change->kind != CHANGE_KEPT) {
            Locale *locale = locale_to_change(changed, table->catalog, change->language);
            undos[count++] = apply_change(locale, change, &comments);
        }
    }
    bool saved = save(scratch, changed, import, diagnostics);
    for (size_t i = 0; saved && i < changed->locale_count; i++) {
        catalog_put_locale(table->catalog, changed->locales[i]);
    }
    while (!saved && count-- > 0) {
        take_back(&undos[count]);
    }
    arena_destroy(scratch);
    return saved;
}
