// Carries out an import, and takes it back if the files cannot be saved.
#include "locale/exchange.h"

typedef struct Undo {
    Translation *translation;
    Translation before;
} Undo;

static Undo apply_change(Locale *locale, const Change *change) {
    Arena *arena = locale->arena;
    Translation *translation = locale_entry(locale, change->id);
    Undo undo = {translation, *translation};
    if (change->kind != CHANGE_COMMENT || translation->text.length == 0) {
        translation->source = locale_keep(arena, translation->source, change->source);
    }
    if (change->kind != CHANGE_COMMENT) {
        translation->text = str_copy(arena, change->text);
        translation->draft = change->draft;
        translation->obsolete = !change->line;
    }
    locale_set_comments(locale, translation, change->line, change->comment);
    return undo;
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

bool locale_apply_import(const LineTable *table, const Import *import, Diagnostics *diagnostics) {
    if (import->refused) {
        return false;
    }
    Arena *scratch = arena_create();
    Catalog *changed = catalog_new(table->catalog->arena, table->catalog->root);
    Undo *undos = ARENA_ARRAY(scratch, Undo, import->changes.count);
    size_t count = 0;
    for (size_t i = 0; i < import->changes.count; i++) {
        const Change *change = &import->changes.items[i];
        if (change->kind != CHANGE_KEPT) {
            undos[count++] =
                apply_change(locale_to_change(changed, table->catalog, change->language), change);
        }
    }
    bool saved = catalog_save_locales(changed->locales, changed->locale_count, diagnostics);
    for (size_t i = 0; saved && i < changed->locale_count; i++) {
        catalog_put_locale(table->catalog, changed->locales[i]);
    }
    while (!saved && count-- > 0) {
        *undos[count].translation = undos[count].before;
    }
    arena_destroy(scratch);
    return saved;
}
