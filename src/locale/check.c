// Checks translations: that they can be used at all, that they fit, and that they are up to date.
#include "locale/check.h"

#include "base/unicode.h"
#include "catalog/po.h"
#include "script/parse.h"

static const DiagnosticKind broken = {"unusable-translation", SEVERITY_ERROR,
                                      "A translation cannot be read, so its line falls back."};
static const DiagnosticKind too_long = {"too-long", SEVERITY_ERROR,
                                        "A text is longer than its `#max:N` tag allows."};
static const DiagnosticKind bad_limit = {"bad-max-tag", SEVERITY_WARNING,
                                         "A `#max:N` tag does not hold a whole number."};
static const DiagnosticKind too_fast = {"too-fast", SEVERITY_WARNING,
                                        "A text is not on screen long enough to be read."};
static const DiagnosticKind copied = {"untranslated-copy", SEVERITY_WARNING,
                                      "A translation is the same as its source."};
static const DiagnosticKind stale = {"stale-source", SEVERITY_WARNING,
                                     "A line was rewritten after it was translated."};

void locale_report(const Check *check, const DiagnosticKind *kind, const char *fix,
                   const char *format, ...) {
    size_t allow = str_find(check->allowed, STR("allow:"));
    if (allow != STR_NOT_FOUND && kind != &broken &&
        str_contains(str_skip(check->allowed, allow), str_from(kind->code))) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    Str message = str_format_list(check->arena, format, arguments);
    va_end(arguments);
    Diagnostic *added =
        diagnostics_add(check->diagnostics, kind, check->where, STR_FMT " " STR_FMT ": %s",
                        STR_ARG(check->language), STR_ARG(check->line->id), message.data);
    diagnostics_set_fix(check->diagnostics, added, "%s", fix);
}

Str locale_find_fault(Arena *arena, const LineTable *table, const Line *line, Str text,
                      Node **tree) {
    Diagnostics found = {.arena = arena};
    *tree = script_parse_text(arena, text, (Span){0}, &found);
    if (found.error_count == 0) {
        story_bind_text(arena, table->story, line->piece, *tree, &found);
    }
    for (size_t i = 0; i < found.count; i++) {
        const Diagnostic *fault = found.items[i];
        if (fault->severity == SEVERITY_ERROR) {
            return str_join(arena, (Str[]){fault->message, fault->fix},
                            fault->fix.length > 0 ? 2 : 1, STR("; "));
        }
    }
    return (Str){0};
}

static void check_length(const Check *check, size_t length) {
    Str limit;
    int64_t most = 0;
    if (!lines_tag(check->line, STR("max"), &limit)) {
        return;
    }
    if (str_to_int(limit, &most) && most > 0) {
        if (length > (uint64_t)most) {
            locale_report(check, &too_long, "shorten it",
                          "it has %zu characters, and `#max` allows %lld", length, (long long)most);
        }
    } else if (check->text == check->line->piece->text) {
        locale_report(check, &bad_limit, "write the most characters, as in `#max:40`",
                      "its `#max` tag is not a number");
    }
}

// The length of a line's shortest recording in that language, or 0.
static double recorded_seconds(const Check *check, Str language) {
    enum { MILLISECONDS = 1000 };
    uint32_t shortest = 0;
    for (size_t i = 0; i < check->line->voices->count; i++) {
        const VoiceIndex *index =
            catalog_voice(check->table->catalog, language, check->line->voices->items[i]);
        const Take *take = catalog_chosen_take(index, check->line->id);
        if (take && (shortest == 0 || take->milliseconds < shortest)) {
            shortest = take->milliseconds;
        }
    }
    return (double)shortest / MILLISECONDS;
}

// How long the text is shown; 0 if it stays until it is read. A line with no recording is timed by
// its own length, so is never too fast.
static double seconds_shown(const Check *check) {
    const Piece *piece = check->line->piece;
    for (const Node *choice = piece->kind == PIECE_CHOICE ? piece->node->parent->body : NULL;
         choice; choice = choice->next) {
        if (node_option(choice, OPTION_AFTER)) {
            return node_option_number(choice, OPTION_AFTER, 0);
        }
    }
    double seconds = recorded_seconds(check, check->language);
    return seconds > 0 ? seconds : recorded_seconds(check, check->table->source_language);
}

static void check_fit(const Check *check) {
    size_t length = unicode_count_graphemes(lines_visible_text(check->arena, check->text));
    check_length(check, length);
    unsigned speed = check->reading_speed ? check->reading_speed : LOCALE_READING_SPEED;
    double seconds = seconds_shown(check);
    // A word or two is taken in at a glance, however short the bark.
    if (seconds > 0 && length > speed && (double)length > seconds * speed) {
        locale_report(check, &too_fast, "shorten it",
                      "%zu characters in %.1f s is %.0f a second, and the limit is %u", length,
                      seconds, (double)length / seconds, speed);
    }
}

// Whether a text has a word in it that is not somebody's name.
static bool has_own_word(const Check *check) {
    Str text = lines_visible_text(check->arena, check->text);
    for (size_t at = 0, start = 0; start < text.length;) {
        size_t end = at;
        if (at < text.length && unicode_is_letter(unicode_next(text, &at))) {
            continue;
        }
        Str word = str_slice(text, start, end);
        if (word.length > 0 && !story_find_speaker(check->table->story, word)) {
            return true;
        }
        start = at;
    }
    return false;
}

static void check_copy(const Check *check, Str text) {
    bool dialect = str_equal(locale_primary_language(check->language),
                             locale_primary_language(check->table->source_language));
    if (str_equal(text, check->line->text) && !dialect && check->line->piece->kind != PIECE_NAME &&
        has_own_word(check)) {
        locale_report(check, &copied,
                      "translate it, or give it the comment `allow: untranslated-copy`",
                      "this is the source text, not a translation");
    }
}

static void check_translation(Check check, Str text) {
    Node *tree = NULL;
    Str fault = locale_find_fault(check.arena, check.table, check.line, text, &tree);
    if (fault.length > 0) {
        locale_report(&check, &broken, "until it is mended, the line falls back", STR_FMT,
                      STR_ARG(fault));
        return;
    }
    check.text = tree;
    locale_check_placeholders(&check);
    locale_check_markup(&check);
    locale_check_plurals(&check);
    check_fit(&check);
    check_copy(&check, text);
}

void locale_check_text(const LineTable *table, const Line *line, Str language, Str text, Span where,
                       unsigned reading_speed, Diagnostics *diagnostics) {
    Arena *arena = arena_create();
    const Translation *stored =
        catalog_translation(catalog_locale(table->catalog, language), line->id);
    Str allowed = stored ? po_comments(arena, stored->comments, ' ') : (Str){0};
    check_translation(
        (Check){arena, table, line, language, NULL, where, allowed, reading_speed, diagnostics},
        locale_on_one_line(arena, text));
    arena_destroy(arena);
}

static void check_line(Check check, const Locale *locale) {
    const Line *line = check.line;
    const Translation *translation = catalog_translation(locale, line->id);
    if (!locale) {
        check.text = line->piece->text;
        check.where = line->span;
        locale_check_plurals(&check);
        check_fit(&check);
    } else if (translation && translation->text.length > 0) {
        check.where = translation->span;
        check.allowed = po_comments(check.arena, translation->comments, ' ');
        check_translation(check, translation->text);
        if (!str_equal(translation->source, line->text)) {
            locale_report(&check, &stale,
                          "translate it again, or if it still fits, use `wilco locale approve`",
                          "this translates \"" STR_FMT "\", but the line now reads \"" STR_FMT "\"",
                          STR_ARG(translation->source), STR_ARG(line->text));
        }
    }
}

void locale_check(const LineTable *table, const Locale *locale, unsigned reading_speed,
                  Diagnostics *diagnostics) {
    enum { LINES_BETWEEN_RESETS = 256 };
    Check check = {.arena = arena_create(),
                   .table = table,
                   .language = locale ? locale->language : table->source_language,
                   .reading_speed = reading_speed,
                   .diagnostics = diagnostics};
    for (size_t i = 0; i < table->count; i++) {
        check.line = &table->lines[i];
        check_line(check, locale);
        if ((i + 1) % LINES_BETWEEN_RESETS == 0) {
            arena_reset(check.arena);
        }
    }
    arena_destroy(check.arena);
}
