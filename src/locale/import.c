// Works out what a returning file would change, without changing anything.
#include "catalog/po.h"
#include "locale/code_page.h"
#include "locale/merge.h"

static const DiagnosticKind bad_row = {"bad-translation-row", SEVERITY_ERROR,
                                       "A returning translation cannot be matched to one line."};
static const DiagnosticKind skipped_row = {
    "skipped-translation", SEVERITY_WARNING,
    "A returning translation is for a line that the story does not have."};
static const DiagnosticKind conflict = {
    "translation-conflict", SEVERITY_ERROR,
    "A translation was changed both in the file and in the story."};
static const DiagnosticKind held_back = {
    "imported-as-draft", SEVERITY_WARNING,
    "A returning translation is broken, so it is kept as a draft."};
static const DiagnosticKind outdated = {"imported-as-stale", SEVERITY_WARNING,
                                        "A line was rewritten while it was out for translation."};

static const DiagnosticKind restored = {
    "restored-translations", SEVERITY_WARNING,
    "An import into a language with no translations brings back those of an earlier export."};

// The unit that has given a line its text, to tell a harmless copy from a rival.
typedef struct Seen {
    uint32_t hash;
    uint32_t place; // its row, or 1 more than its offset; 0 if there has been none
} Seen;

// A language that the file has units for.
typedef struct Target {
    Str language; // empty if it cannot be told, which has been reported
    const Locale *locale;
    Translation **ours; // these two are parallel to the table's lines
    Seen *seen;
    bool is_blank;   // the story has no translations in it, so none can be newer than the file's
    size_t restored; // units that it had when they were exported
} Target;

typedef struct Planner {
    Intake intake;
    Arena *arena;
    Arena *scratch; // for one unit
    const LineTable *table;
    const char *path;
    const ImportOptions *options;
    Diagnostics *diagnostics;
    LineFinder finder;
    Map by_spelling; // Targets, by the file's word for the language
    Map by_language;
    size_t received;
    Import import;
} Planner;

const char *locale_change_name(ChangeKind kind) {
    static const char *const names[] = {"added",       "reworded", "state",    "comment",
                                        "overwritten", "kept",     "conflict", "retired"};
    return names[kind];
}

PRINTF_LIKE(5, 6)
static void report(Planner *planner, const Incoming *unit, const DiagnosticKind *kind,
                   const char *fix, const char *format, ...) {
    Diagnostics *diagnostics = planner->diagnostics;
    va_list arguments;
    va_start(arguments, format);
    const char *message = str_format_list(planner->scratch, format, arguments).data;
    va_end(arguments);
    Diagnostic *added =
        unit->row == 0
            ? diagnostics_add(diagnostics, kind, unit->span, "%s", message)
            : sheet_report(unit->sheet, &(SheetRow){.number = unit->row, .span = unit->span},
                           diagnostics, kind, "%s", message);
    diagnostics_set_fix(diagnostics, added, "%s", fix);
}

// ---- Which language

static Str choose_language(Planner *planner, const Incoming *unit) {
    const Catalog *catalog = planner->table->catalog;
    Str asked = planner->options->language;
    Str stated = unit->language;
    Str primary = locale_primary_language(stated);
    if (asked.length > 0 && stated.length > 0 &&
        !str_equal_ignoring_case(primary, locale_primary_language(asked))) {
        report(planner, unit, &bad_row, "check that this is the right file",
               "this is a translation into `" STR_FMT "`, not `" STR_FMT "`", STR_ARG(stated),
               STR_ARG(asked));
        return (Str){0};
    }
    // Agencies' tools turn "de" into "de-DE".
    if (!catalog_locale(catalog, stated) && catalog_locale(catalog, primary)) {
        stated = primary;
    }
    Str language = asked.length > 0    ? asked
                   : stated.length > 0 ? stated
                                       : exchange_language_in_name(catalog, planner->path);
    if (language.length == 0) {
        report(planner, unit, &bad_row, "name it, as in `--lang de`",
               "the file does not say which language this is");
        return (Str){0};
    }
    bool usable = locale_can_add(planner->table, language, planner->diagnostics);
    return usable ? catalog_language_tag(planner->arena, language) : (Str){0};
}

static Target *new_target(const Planner *planner, Str language) {
    const LineTable *table = planner->table;
    const Locale *locale = catalog_locale(table->catalog, language);
    Target *target = ARENA_NEW(planner->arena, Target);
    *target = (Target){language, locale, .is_blank = true};
    if (language.length > 0) {
        target->ours = lines_translations(planner->arena, table, NULL, locale);
        target->seen = ARENA_ARRAY(planner->arena, Seen, table->count);
    }
    for (size_t i = 0; locale && i < locale->count && target->is_blank; i++) {
        target->is_blank = locale->translations[i]->text.length == 0;
    }
    return target;
}

static Target *find_target(Planner *planner, const Incoming *unit) {
    // A row that someone added by hand leaves its language empty.
    if (unit->language.length == 0 && planner->by_language.count == 1) {
        return planner->by_language.entries[0].value;
    }
    Target *target = map_get(&planner->by_spelling, unit->language);
    if (!target) {
        Str language = choose_language(planner, unit);
        MapEntry *entry = map_insert(&planner->by_language, language, NULL);
        if (!entry->value) {
            entry->value = new_target(planner, language);
        }
        target = entry->value;
        map_put(&planner->by_spelling, str_copy(planner->arena, unit->language), target);
    }
    return target;
}

// ---- Which line

// The unit's strings are about to go, so the change keeps its own.
static void add_change(Planner *planner, const Target *target, Change change) {
    Arena *arena = planner->arena;
    const Line *line = change.line;
    change.language = target->language;
    change.id = locale_keep(arena, line ? line->id : STR(""), change.id);
    change.source = locale_keep(arena, line ? line->text : STR(""), change.source);
    change.text = locale_keep(arena, change.old_text, change.text);
    change.comment = locale_keep(arena, STR(""), change.comment);
    planner->import.counts[change.kind]++;
    LIST_RESERVE(arena, &planner->import.changes, planner->table->count);
    LIST_PUSH(arena, &planner->import.changes, change);
}

// A line deleted since the export is no mistake, and the work done on it is not thrown away.
static void plan_unknown(Planner *planner, const Target *target, const Incoming *unit, Str cause) {
    Translation *ours = catalog_translation(target->locale, unit->id);
    const Revision *revision = &unit->revision;
    Change change = merge_propose(planner->scratch, NULL, unit, ours);
    if (change.text.length == 0) {
        planner->import.untranslated++;
    } else if (ours && str_equal(ours->text, change.text)) {
        planner->import.unchanged++;
    } else if (ours || (revision->known && revision->id == revision_hash(unit->id))) {
        bool ours_is_newer =
            change.old_text.length > 0 && revision->text != revision_hash(change.old_text);
        change.kind = ours_is_newer ? CHANGE_KEPT : CHANGE_RETIRED;
        add_change(planner, target, change);
        report(planner, unit, &skipped_row,
               "its translation is kept at the end of the PO file, in case it comes back",
               "the line `" STR_FMT "` has been deleted", STR_ARG(unit->id));
    } else if (planner->options->ignore_unknown) {
        report(planner, unit, &skipped_row, "", STR_FMT, STR_ARG(cause));
    } else {
        report(planner, unit, &bad_row, "mend the id, or skip such rows with `--ignore-unknown`",
               STR_FMT, STR_ARG(cause));
    }
}

static const Line *find_line(Planner *planner, Target *target, const Incoming *unit) {
    Str cause = {0};
    const Line *line = lines_find_mangled(&planner->finder, unit->id, unit->source, &cause);
    if (!line) {
        plan_unknown(planner, target, unit, cause);
        return NULL;
    }
    if (unit->revision.known && unit->revision.id != revision_hash(line->id)) {
        report(
            planner, unit, &bad_row,
            "if only some columns were sorted, undo that; if the id is right, empty the revision",
            "this was not exported with the id `" STR_FMT "`", STR_ARG(line->id));
        return NULL;
    }
    Seen *seen = &target->seen[line - planner->table->lines];
    bool has_text = str_trim(unit->text).length > 0;
    uint32_t hash = revision_hash(unit->text);
    if (seen->place == 0) {
        *seen = (Seen){hash, !has_text ? 0 : unit->row ? unit->row : unit->span.start + 1};
        return line;
    }
    if (has_text && hash != seen->hash) {
        report(planner, unit, &bad_row, "delete one of the two",
               "`" STR_FMT "` has another translation in %s %u", STR_ARG(line->id),
               !unit->row                  ? "line"
               : unit->sheet->has_siblings ? "this or an earlier tab's row"
                                           : "row",
               unit->row ? seen->place : source_line_number(unit->span.source, seen->place - 1));
    }
    return NULL;
}

// ---- What changes

static void settle_conflict(Planner *planner, const Incoming *unit, Change *change) {
    OnConflict choice = planner->options->on_conflict;
    if (choice != CONFLICT_REFUSE) {
        change->kind = choice == CONFLICT_KEEP ? CHANGE_KEPT : CHANGE_OVERWRITTEN;
        return;
    }
    report(planner, unit, &conflict,
           "choose with `--overwrite` (the file's text) or `--keep` (the story's)",
           "`" STR_FMT "` %s: the story has \"" STR_FMT "\", and the file \"" STR_FMT "\"",
           STR_ARG(change->id),
           change->old_text.length == 0 ? "has been emptied since this was exported"
           : unit->revision.known       ? "has been changed since this was exported"
                                        : "is already translated",
           STR_ARG(change->old_text), STR_ARG(change->text));
}

// Returns whether there is still a change.
static bool vet(Planner *planner, const Incoming *unit, Change *change, const Translation *ours) {
    Node *tree = NULL;
    Str fault =
        locale_find_fault(planner->scratch, planner->table, change->line, change->text, &tree);
    if (unit->lost_code && fault.length == 0) {
        fault = STR("it has an inline tag, and the file does not say what that stands for");
    }
    if (fault.length > 0) {
        change->draft = true;
        report(planner, unit, &held_back, "it is kept as a draft, and the line falls back",
               "the translation of `" STR_FMT "` is broken: " STR_FMT, STR_ARG(change->id),
               STR_ARG(fault));
    } else if (!str_equal(change->source, change->line->text)) {
        report(planner, unit, &outdated, "the translation is kept, as stale",
               "`" STR_FMT "` now reads \"" STR_FMT "\"", STR_ARG(change->id),
               STR_ARG(change->line->text));
    }
    return !(change->kind == CHANGE_STATE && change->draft && ours->draft);
}

// Sets the change's kind. False if there is nothing to do or to say about the text and its state.
static bool decide(const Planner *planner, Target *target, const Incoming *unit, Change *change) {
    if (change->text.length == 0) {
        return false;
    }
    if (!merge_is_emptied(change, unit)) {
        return merge_decide(planner->scratch, change, unit);
    }
    if (target->is_blank && !locale_was_emptied_of(change->entry, change->text)) {
        target->restored++;
        return merge_decide(planner->scratch, change, unit);
    }
    // Overwriting is how a translation that was emptied by mistake is brought back.
    merge_decide_emptied(change, unit, planner->options->on_conflict == CONFLICT_OVERWRITE);
    return true;
}

static void plan_unit(Planner *planner, Target *target, const Incoming *unit, const Line *line) {
    Arena *scratch = planner->scratch;
    size_t index = (size_t)(line - planner->table->lines);
    catalog_prefetch(target->ours, planner->table->count, index);
    Translation *ours = target->ours[index];
    Change change = merge_propose(scratch, line, unit, ours);
    if (!str_equal(change.text, change.old_text) &&
        code_page_lost_letters(unit->text, line->text, planner->intake.is_narrow) &&
        unit->span.source && line->words > 0) {
        report(planner, unit, &exchange_unreadable, "save the original again as UTF-8, or as .xlsx",
               "the letters of this translation were lost to a local code page");
        return;
    }
    change.draft |= planner->options->as_draft;
    Str comment = ours ? po_comments(scratch, ours->comments, ' ') : (Str){0};
    change.comment = merge_comments(scratch, comment, change.comment);
    if (locale_lacks_flags(scratch, ours, unit->flags)) {
        change.flags = str_to_c(planner->arena, unit->flags);
    }
    bool changes = decide(planner, target, unit, &change);
    if (changes && change.kind == CHANGE_CONFLICT) {
        settle_conflict(planner, unit, &change);
    }
    if (changes && change.kind != CHANGE_KEPT && change.kind != CHANGE_CONFLICT) {
        changes = vet(planner, unit, &change, ours);
    }
    // What a translator says about a line is wanted even where the story's text stays.
    bool is_noted = change.flags || !str_equal(change.comment, comment);
    if (changes) {
        add_change(planner, target, change);
    }
    if (is_noted && (!changes || change.kind == CHANGE_KEPT)) {
        change.kind = CHANGE_COMMENT;
        add_change(planner, target, change);
    } else if (!changes) {
        planner->import.untranslated += change.text.length == 0;
        planner->import.unchanged += change.text.length > 0;
    }
}

// ---- The whole file

static void receive(Intake *intake, const Incoming *unit) {
    enum { UNITS_BETWEEN_RESETS = 32 };
    Planner *planner = (Planner *)intake;
    Target *target = find_target(planner, unit);
    const Line *line = target->language.length > 0 ? find_line(planner, target, unit) : NULL;
    if (line) {
        plan_unit(planner, target, unit, line);
    }
    if (++planner->received % UNITS_BETWEEN_RESETS == 0) {
        arena_reset(planner->scratch);
    }
}

static void report_restored(const Planner *planner) {
    for (size_t i = 0; i < planner->by_language.count; i++) {
        const Target *target = planner->by_language.entries[i].value;
        if (target->restored > 0) {
            diagnostics_add_for_file(planner->diagnostics, &restored, planner->path,
                                     "the story has no `" STR_FMT "` translations, and this brings "
                                     "back %zu that it had when the file was exported",
                                     STR_ARG(target->language), target->restored);
        }
    }
}

Import locale_plan_import(Arena *arena, const LineTable *table, const char *path, Str bytes,
                          const ImportOptions *options, Diagnostics *diagnostics) {
    size_t errors = diagnostics->error_count;
    Arena *scratch = arena_create();
    Planner planner = {{arena, scratch, path, diagnostics, receive},
                       arena,
                       scratch,
                       table,
                       path,
                       options,
                       diagnostics,
                       .finder = {.arena = arena, .table = table},
                       .by_spelling.arena = arena,
                       .by_language.arena = arena};
    exchange_read(&planner.intake, bytes, table, options);
    if (planner.received == 0 && diagnostics->error_count == errors) {
        diagnostics_add_for_file(diagnostics, &exchange_unreadable, path,
                                 "the file holds no lines");
    }
    report_restored(&planner);
    arena_destroy(scratch);
    planner.import.header = planner.intake.header;
    planner.import.preamble = planner.intake.preamble;
    planner.import.is_partial =
        planner.intake.is_partly_read || options->ignore_unknown || options->language.length > 0;
    planner.import.refused = diagnostics->error_count > errors;
    return planner.import;
}
