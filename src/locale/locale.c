// Adds languages, keeps their entries in step with the story, and sets single translations.
#include "catalog/po.h"
#include "compiler/compiler.h"
#include "compiler/plural.h"
#include "locale/exchange.h"

static const DiagnosticKind bad_language = {
    "bad-language", SEVERITY_ERROR, "A language is not one that the story has, or can have."};
static const DiagnosticKind rare_language = {"unknown-language", SEVERITY_WARNING,
                                             "CLDR has no plural rules for a language."};
static const DiagnosticKind unapproved = {"not-approved", SEVERITY_WARNING,
                                          "A translation cannot be read, so it is not approved."};
static const DiagnosticKind unstamped = {
    "unstamped-lines", SEVERITY_WARNING,
    "Some lines have no written id, so rewording them would part them from their translations."};

Str locale_primary_language(Str language) {
    language = str_slice(language, 0, str_find_char(language, '-'));
    return str_slice(language, 0, str_find_char(language, '_'));
}

bool locale_can_add(const LineTable *table, Str language, Diagnostics *diagnostics) {
    Str tag = catalog_language_tag(diagnostics->arena, language);
    const char *fault = NULL;
    if (compiler_is_pseudo_language(language)) {
        fault = "always exists, and has no file: `wilco build --pseudo` makes it from the source";
    } else if (tag.length == 0) {
        fault = "is not a language tag; write one like `de`, `pt-BR` or `zh-Hant`";
    } else if (str_equal(tag, table->source_language)) {
        fault = "is the language that the story is written in";
    }
    if (fault) {
        diagnostics_add_for_file(diagnostics, &bad_language, NULL, "`" STR_FMT "` %s",
                                 STR_ARG(language), fault);
    }
    return !fault;
}

Locale *locale_find(const LineTable *table, Str language, Diagnostics *diagnostics) {
    Locale *locale = catalog_locale(table->catalog, language);
    if (!locale && locale_can_add(table, language, diagnostics)) {
        Diagnostic *added = diagnostics_add_for_file(
            diagnostics, &bad_language, NULL, "the story has no translation into `" STR_FMT "`",
            STR_ARG(language));
        diagnostics_set_fix(diagnostics, added, "start one with `wilco locale add " STR_FMT "`",
                            STR_ARG(language));
    }
    return locale;
}

Locale *locale_add(const LineTable *table, Str language, Diagnostics *diagnostics) {
    if (!locale_can_add(table, language, diagnostics)) {
        return NULL;
    }
    Locale *locale = catalog_add_locale(table->catalog, language);
    if (!plural_knows_language(locale->language)) {
        diagnostics_add_for_file(
            diagnostics, &rare_language, NULL,
            "`" STR_FMT "` is not a language that CLDR knows, so its only plural form is `other`",
            STR_ARG(locale->language));
    }
    return locale;
}

Str locale_on_one_line(Arena *arena, Str text) {
    if (str_find_char(text, '\n') == STR_NOT_FOUND && str_find_char(text, '\r') == STR_NOT_FOUND) {
        return text;
    }
    text =
        str_replace(arena, str_replace(arena, text, STR("\r\n"), STR("\n")), STR("\r"), STR("\n"));
    return str_replace(arena, text, STR("\n"), STR("\\n"));
}

Str locale_keep(Arena *arena, Str kept, Str wanted) {
    return str_equal(kept, wanted) ? kept : str_copy(arena, wanted);
}

Translation *locale_entry(Locale *locale, Str id) {
    Translation *translation = catalog_translation(locale, id);
    return translation ? translation : catalog_add_translation(locale, str_copy(locale->arena, id));
}

static void carry_over(Locale *locale, Translation *old, const Line *line) {
    if (!old || old->text.length == 0 ||
        lines_translation_state(line, locale) != TRANSLATION_MISSING) {
        return;
    }
    Translation *translation = locale_entry(locale, line->id);
    Str id = translation->id;
    *translation = *old;
    translation->id = id;
    *old = (Translation){.id = old->id, .obsolete = true};
}

// A translation follows its line through `[was OLD]`, and through a change to the case of its id.
static void follow_renames(Arena *scratch, const LineTable *table, Locale *locale) {
    for (size_t i = 0; i < table->count; i++) {
        const Line *line = &table->lines[i];
        const Node *node = line->piece->node;
        bool is_name = line->piece->kind == PIECE_NAME;
        bool named = node && node->symbol && (is_name || line->piece->kind == PIECE_PHRASE);
        const StrList *former = named                    ? &node->symbol->former
                                : node && node->identity ? &node->identity->former
                                                         : NULL;
        for (size_t j = 0; former && j < former->count; j++) {
            Str id =
                is_name ? str_concat(scratch, former->items[j], STR(".name")) : former->items[j];
            if (!lines_find(table, id)) {
                carry_over(locale, catalog_translation(locale, id), line);
            }
        }
    }
    for (size_t i = 0; i < locale->count; i++) {
        const Line *line = lines_find(table, locale->translations[i]->id);
        if (line && !str_equal(line->id, locale->translations[i]->id)) {
            carry_over(locale, locale->translations[i], line);
        }
    }
}

LocaleUpdate locale_update(const LineTable *table, Locale *locale, bool retires) {
    LocaleUpdate update = {0};
    Buffer comments = {.arena = arena_create()};
    follow_renames(comments.arena, table, locale);
    size_t known = locale->count;
    for (size_t i = 0; i < known; i++) {
        Translation *translation = locale->translations[i];
        const Line *line = lines_find(table, translation->id);
        bool gone =
            (!line || !str_equal(line->id, translation->id)) && (retires || translation->obsolete);
        update.retired += gone && !translation->obsolete && translation->text.length > 0;
        update.revived += !gone && translation->obsolete && translation->text.length > 0;
        translation->obsolete = gone;
    }
    for (size_t i = 0; i < table->count; i++) {
        const Line *line = &table->lines[i];
        Translation *translation = locale_entry(locale, line->id);
        if (translation->text.length == 0) {
            translation->source = locale_keep(locale->arena, translation->source, line->text);
        }
        locale_set_comments(locale, translation, line,
                            po_comments(comments.arena, translation->comments, ' '), (Str){0},
                            &comments);
    }
    arena_destroy(comments.arena);
    update.added = locale->count - known;
    return update;
}

Translation *locale_set(Locale *locale, const Line *line, Str text, bool draft) {
    Translation *translation = locale_entry(locale, line->id);
    if (text.length == 0 && translation->text.length > 0) {
        locale_note_emptied(locale, translation);
    }
    translation->source = str_copy(locale->arena, line->text);
    translation->text = str_copy(locale->arena, locale_on_one_line(locale->arena, text));
    translation->draft = draft;
    translation->obsolete = false;
    Buffer comments = {.arena = arena_create()};
    locale_set_comments(locale, translation, line,
                        po_comments(comments.arena, translation->comments, ' '), (Str){0},
                        &comments);
    arena_destroy(comments.arena);
    return translation;
}

bool locale_approve(const LineTable *table, Locale *locale, const Line *line,
                    Diagnostics *diagnostics) {
    const Translation *translation = locale_entry(locale, line->id);
    Arena *scratch = arena_create();
    Node *tree = NULL;
    Str fault = locale_find_fault(scratch, table, line, translation->text, &tree);
    if (fault.length > 0) {
        diagnostics_add(diagnostics, &unapproved, translation->span,
                        "`" STR_FMT "` is not approved, because it is broken: " STR_FMT,
                        STR_ARG(line->id), STR_ARG(fault));
    } else {
        locale_set(locale, line, translation->text, false);
    }
    arena_destroy(scratch);
    return fault.length == 0;
}

void locale_warn_unstamped(const LineTable *table, Diagnostics *diagnostics) {
    size_t count = 0;
    for (size_t i = 0; i < table->count; i++) {
        count += !table->lines[i].stamped;
    }
    if (count > 0) {
        Diagnostic *added = diagnostics_add_for_file(
            diagnostics, &unstamped, NULL,
            "%zu %s no written id: fixing a typo there would lose the translations", count,
            count == 1 ? "line has" : "lines have");
        diagnostics_set_fix(diagnostics, added, "run `wilco stamp` before the text is next edited");
    }
}
