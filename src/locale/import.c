// Works out what a returning file would change, without changing anything.
#include "base/files.h"
#include "catalog/po.h"
#include "locale/merge.h"

#include <ctype.h>
#include <limits.h>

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

// A language that the file has units for.
typedef struct Target {
    Str language; // empty if it cannot be told, which has been reported
    const Locale *locale;
    const Incoming **seen; // parallel to the table's lines
} Target;

typedef struct Planner {
    Arena *arena;
    Arena *scratch; // for one unit
    const LineTable *table;
    const char *path;
    const ImportOptions *options;
    Diagnostics *diagnostics;
    LineFinder finder;
    Map by_spelling; // Targets, by the file's word for the language
    Map by_language;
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
    Diagnostic *added = unit->row == 0
                            ? diagnostics_add(diagnostics, kind, unit->span, "%s", message)
                            : sheet_report(&(Sheet){.path = planner->path},
                                           &(SheetRow){.number = unit->row, .span = unit->span},
                                           diagnostics, kind, "%s", message);
    diagnostics_set_fix(diagnostics, added, "%s", fix);
}

// ---- Which language

// "de.csv", "lookout.de.xlsx", "lookout-pt-BR.csv"; but only for a language that the story has.
static Str language_in_name(const Planner *planner) {
    for (Str name = path_stem(planner->path); name.length > 0;) {
        if (catalog_locale(planner->table->catalog, name)) {
            return name;
        }
        size_t cut = 0;
        while (cut < name.length && str_find_char(STR(".-_ "), name.data[cut]) == STR_NOT_FOUND) {
            cut++;
        }
        name = str_skip(name, cut + 1);
    }
    return (Str){0};
}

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
                                       : language_in_name(planner);
    if (language.length == 0) {
        report(planner, unit, &bad_row, "name it, as in `--lang de`",
               "the file does not say which language this is");
        return (Str){0};
    }
    bool usable = locale_can_add(planner->table, language, planner->diagnostics);
    return usable ? catalog_language_tag(planner->arena, language) : (Str){0};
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
            Target made = {language, catalog_locale(planner->table->catalog, language),
                           ARENA_ARRAY(planner->arena, const Incoming *,
                                       language.length ? planner->table->count : 0)};
            entry->value = arena_copy(planner->arena, &made, sizeof made);
        }
        target = entry->value;
        map_put(&planner->by_spelling, unit->language, target);
    }
    return target;
}

// ---- Which line

static void add_change(Planner *planner, const Target *target, Change change) {
    change.language = target->language;
    planner->import.counts[change.kind]++;
    LIST_PUSH(planner->arena, &planner->import.changes, change);
}

// A line deleted since the export is no mistake, and the work done on it is not thrown away.
static void plan_unknown(Planner *planner, const Target *target, const Incoming *unit, Str cause) {
    const Translation *ours = catalog_translation(target->locale, unit->id);
    const Revision *revision = &unit->revision;
    Change change = merge_propose(planner->arena, NULL, unit, ours);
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
    const Incoming **seen = &target->seen[line - planner->table->lines];
    Str earlier = *seen ? str_trim((*seen)->text) : (Str){0};
    Str text = str_trim(unit->text);
    if (earlier.length == 0) {
        *seen = unit;
        return line;
    }
    if (text.length > 0 && !str_equal(text, earlier)) {
        Span span = (*seen)->span;
        report(planner, unit, &bad_row, "delete one of the two",
               "`" STR_FMT "` has another translation in %s %u", STR_ARG(line->id),
               unit->row ? "row" : "line",
               unit->row ? (*seen)->row : source_line_number(span.source, span.start));
    }
    return NULL;
}

// ---- Letters lost on the way

// Excel saves plain CSV in the computer's own code page, which the file does not name. Only the
// Western one is read, and letters that a code page lacks were saved as question marks.
static bool has_lost_letters(const Target *target, const Incoming *unit, const Line *line) {
    Str western =
        STR(" af ca da de en es et eu fi fo fr ga gl id is it ms nb nl nn no pt sq sv sw ");
    size_t marks = 0;
    size_t others = 0;
    bool ascii = true;
    for (size_t i = 0; i < unit->text.length; i++) {
        unsigned char byte = (unsigned char)unit->text.data[i];
        marks += byte == '?';
        others += isalnum(byte) || byte > SCHAR_MAX;
        ascii &= byte <= SCHAR_MAX;
    }
    const Source *source = unit->span.source;
    if (source && source->encoding.form == ENCODING_WINDOWS_1252 && !ascii) {
        char word[sizeof " abc "];
        snprintf(word, sizeof word, " " STR_FMT " ",
                 STR_ARG(locale_primary_language(target->language)));
        return !str_contains(western, str_from(word));
    }
    return source && ascii && marks > others && line->words > 0 &&
           str_contains(unit->text, STR("??")) && !str_contains(line->text, STR("??"));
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
           unit->revision.known ? "has been changed since this was exported"
                                : "is already translated",
           STR_ARG(change->old_text), STR_ARG(change->text));
}

// Returns whether there is still a change.
static bool vet(Planner *planner, const Incoming *unit, Change *change, const Translation *ours) {
    Node *tree = NULL;
    Str fault =
        locale_find_fault(planner->scratch, planner->table, change->line, change->text, &tree);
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

// A comment that differs is added to the story's, which may be newer.
static Str merge_comments(Arena *arena, Str ours, Str theirs) {
    theirs = str_find_char(theirs, '\r') == STR_NOT_FOUND
                 ? theirs
                 : str_replace(arena, theirs, STR("\r"), STR(""));
    if (str_contains(theirs, ours)) {
        return theirs;
    }
    Str merged = ours;
    for (Str line; str_next_line(&theirs, &line);) {
        if (!str_contains(ours, str_trim(line))) {
            merged = str_join(arena, (Str[]){merged, line}, 2, STR("\n"));
        }
    }
    return merged;
}

static void plan_unit(Planner *planner, Target *target, const Incoming *unit, const Line *line) {
    Arena *arena = planner->arena;
    const Translation *ours = catalog_translation(target->locale, line->id);
    Change change = merge_propose(arena, line, unit, ours);
    if (!str_equal(change.text, change.old_text) && has_lost_letters(target, unit, line)) {
        report(planner, unit, &exchange_unreadable, "save the original again as UTF-8, or as .xlsx",
               "the letters of this translation were lost to a local code page");
        return;
    }
    change.draft |= planner->options->as_draft;
    Str comment = ours ? po_comments(arena, ours->comments, ' ') : (Str){0};
    change.comment = merge_comments(arena, comment, change.comment);
    bool changes = change.text.length > 0 && merge_decide(planner->scratch, &change, unit, ours);
    if (changes && change.kind == CHANGE_CONFLICT) {
        settle_conflict(planner, unit, &change);
    }
    if (changes && change.kind != CHANGE_KEPT && change.kind != CHANGE_CONFLICT) {
        changes = vet(planner, unit, &change, ours);
    }
    if (!changes && !str_equal(change.comment, comment)) {
        change.kind = CHANGE_COMMENT;
        changes = true;
    }
    if (changes) {
        add_change(planner, target, change);
    } else if (change.text.length == 0) {
        planner->import.untranslated++;
    } else {
        planner->import.unchanged++;
    }
}

// ---- Which format

static void read_units(Planner *planner, Str bytes, IncomingList *units) {
    enum { SNIFFED_BYTES = 4096 };
    Arena *arena = planner->arena;
    const char *path = planner->path;
    Str start = str_trim(
        source_from_bytes(planner->scratch, path, str_slice(bytes, 0, SNIFFED_BYTES))->text);
    bool packed = str_starts_with(bytes, STR("PK\3\4"));
    bool is_po = path_has_extension(path, ".po") || str_starts_with(start, STR("msgid \"")) ||
                 str_starts_with(start, STR("msgctxt \"")) ||
                 (str_starts_with(start, STR("#")) && str_contains(start, STR("\nmsgid \"")));
    if (!packed && (str_starts_with(start, STR("<?xml")) ||
                    (str_starts_with(start, STR("<")) && str_contains(start, STR("xliff"))))) {
        exchange_read_xliff(arena, path, bytes, units, planner->diagnostics);
    } else if (!packed && is_po) {
        exchange_read_po(arena, path, bytes, units, planner->diagnostics);
    } else {
        const Sheet *sheet = sheet_read(arena, path, bytes, planner->diagnostics);
        if (sheet) {
            exchange_read_sheet(arena, planner->table, sheet, planner->options->language, units,
                                planner->diagnostics);
        }
    }
}

Import locale_plan_import(Arena *arena, const LineTable *table, const char *path, Str bytes,
                          const ImportOptions *options, Diagnostics *diagnostics) {
    enum { UNITS_BETWEEN_RESETS = 256 };
    size_t errors = diagnostics->error_count;
    Planner planner = {arena,
                       arena_create(),
                       table,
                       path,
                       options,
                       diagnostics,
                       .finder = {.arena = arena, .table = table},
                       .by_spelling.arena = arena,
                       .by_language.arena = arena};
    IncomingList units = {0};
    read_units(&planner, bytes, &units);
    if (units.count == 0 && diagnostics->error_count == errors) {
        diagnostics_add_for_file(diagnostics, &exchange_unreadable, path,
                                 "the file holds no lines");
    }
    LIST_RESERVE(arena, &planner.import.changes, units.count);
    for (size_t i = 0; i < units.count; i++) {
        Target *target = find_target(&planner, &units.items[i]);
        const Line *line =
            target->language.length > 0 ? find_line(&planner, target, &units.items[i]) : NULL;
        if (line) {
            plan_unit(&planner, target, &units.items[i], line);
        }
        if ((i + 1) % UNITS_BETWEEN_RESETS == 0) {
            arena_reset(planner.scratch);
        }
    }
    arena_destroy(planner.scratch);
    planner.import.refused = diagnostics->error_count > errors;
    return planner.import;
}
