// Carries out an import, and takes it back if the files cannot be saved.
#include "locale/merge.h"

// What a change replaced, beside the text that it holds itself.
typedef struct Undo {
    Str source, comments;
    bool draft, obsolete;
} Undo;

static Undo apply_change(Locale *locale, Translation *translation, const Change *change,
                         Buffer *scratch) {
    Undo undo = {translation->source, translation->comments, translation->draft,
                 translation->obsolete};
    if (change->kind != CHANGE_COMMENT || translation->text.length == 0) {
        translation->source = locale_keep(locale->arena, translation->source, change->source);
    }
    if (change->kind != CHANGE_COMMENT) {
        translation->text = change->text;
        translation->draft = change->draft;
        translation->obsolete = !change->line;
    }
    locale_set_comments(locale, translation, change->line, change->comment, str_from(change->flags),
                        scratch);
    return undo;
}

static void take_back(Translation *translation, const Change *change, const Undo *undo) {
    translation->source = undo->source;
    translation->text = change->old_text;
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
    const Change *changes = import->changes.items;
    size_t count = import->changes.count;
    Undo *undos = ARENA_ARRAY(scratch, Undo, count);
    Translation **entries = ARENA_ARRAY(scratch, Translation *, count);
    for (size_t i = 0; i < count; i++) {
        entries[i] = changes[i].kind == CHANGE_KEPT ? NULL : changes[i].entry;
    }
    Buffer comments = {.arena = scratch};
    for (size_t i = 0; i < count; i++) {
        catalog_prefetch(entries, count, i);
        if (changes[i].kind != CHANGE_KEPT) {
            Locale *locale = locale_to_change(changed, table->catalog, changes[i].language);
            entries[i] = entries[i] ? entries[i] : locale_entry(locale, changes[i].id);
            undos[i] = apply_change(locale, entries[i], &changes[i], &comments);
        }
    }
    bool saved = save(scratch, changed, import, diagnostics);
    for (size_t i = 0; saved && i < changed->locale_count; i++) {
        catalog_put_locale(table->catalog, changed->locales[i]);
    }
    while (!saved && count-- > 0) {
        if (entries[count]) {
            take_back(entries[count], &changes[count], &undos[count]);
        }
    }
    arena_destroy(scratch);
    return saved;
}
