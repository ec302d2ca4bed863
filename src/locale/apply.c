// Carries out an import: on copies of the languages first, so that a failed save changes nothing.
#include "locale/exchange.h"

static void apply_change(Locale *locale, const Change *change) {
    Arena *arena = locale->arena;
    Translation *translation = catalog_translation(locale, change->id);
    if (!translation) {
        translation = catalog_add_translation(locale, str_copy(arena, change->id));
        translation->source = str_copy(arena, change->source);
    }
    if (change->kind != CHANGE_COMMENT) {
        translation->source = str_copy(arena, change->source);
        translation->text = str_copy(arena, change->text);
        translation->draft = change->draft;
        translation->obsolete = !change->line;
    }
    locale_set_comments(locale, translation, change->line, change->comment);
}

static Locale *copy_locale(Catalog *copies, const Catalog *catalog, Str language) {
    Locale *copy = catalog_add_locale(copies, language);
    const Locale *original = catalog_locale(catalog, language);
    if (original) {
        copy->path = original->path;
        copy->preamble = original->preamble;
        copy->header = original->header;
        copy->damaged = original->damaged;
        for (size_t i = 0; i < original->count; i++) {
            *catalog_add_translation(copy, original->translations[i]->id) =
                *original->translations[i];
        }
    }
    return copy;
}

static void apply_changes(Catalog *catalog, const Catalog *originals, const Import *import) {
    for (size_t i = 0; i < import->changes.count; i++) {
        const Change *change = &import->changes.items[i];
        if (change->kind != CHANGE_KEPT) {
            Locale *locale = catalog_locale(catalog, change->language);
            apply_change(locale ? locale : copy_locale(catalog, originals, change->language),
                         change);
        }
    }
}

bool locale_apply_import(const LineTable *table, const Import *import, Diagnostics *diagnostics) {
    if (import->refused) {
        return false;
    }
    Arena *scratch = arena_create();
    Catalog *copies = catalog_new(scratch, table->catalog->root);
    apply_changes(copies, table->catalog, import);
    bool saved = catalog_save_locales(copies->locales, copies->locale_count, diagnostics);
    for (size_t i = 0; saved && i < copies->locale_count; i++) {
        catalog_add_locale(table->catalog, copies->locales[i]->language);
    }
    if (saved) {
        apply_changes(table->catalog, table->catalog, import);
    }
    arena_destroy(scratch);
    return saved;
}
