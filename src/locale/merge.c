// The three-way comparison that keeps an import from overwriting newer work.
#include "locale/merge.h"

static bool same_words(Arena *arena, Str a, Str b) {
    return str_equal(locale_on_one_line(arena, str_trim(a)),
                     locale_on_one_line(arena, str_trim(b)));
}

// The source text that the translator saw. The revision knows better than a cell that can be
// edited.
static Str source_seen(Arena *arena, const Line *line, const Incoming *unit) {
    bool current = unit->revision.known ? unit->revision.source == revision_hash(line->text)
                                        : str_trim(unit->source).length == 0;
    if (current || same_words(arena, unit->source, line->text)) {
        return line->text;
    }
    return locale_on_one_line(arena, str_trim(unit->source));
}

Change merge_propose(Arena *arena, const Line *line, const Incoming *unit, Translation *ours) {
    // Spaces around a text are a slip, unless the source has some too, as a label may.
    bool padded =
        line && str_trim(line->text).length < line->text.length && str_trim(unit->text).length > 0;
    return (Change){
        .id = line ? line->id : unit->id,
        .line = line,
        .entry = ours,
        .old_text = ours ? ours->text : (Str){0},
        .text = locale_on_one_line(arena, padded ? unit->text : str_trim(unit->text)),
        .source = line ? source_seen(arena, line, unit) : unit->source,
        .comment = unit->comment,
        .draft = unit->verdict == VERDICT_DRAFT,
    };
}

// Whether the translator left the unit as it was exported.
static bool is_untouched(const Change *change, const Incoming *unit) {
    const Revision *revision = &unit->revision;
    bool was_approved = revision->state == TRANSLATION_APPROVED;
    return revision->known && revision->text == revision_hash(change->text) &&
           (unit->verdict == VERDICT_NONE || (unit->verdict == VERDICT_APPROVED) == was_approved);
}

// Whether the story's translation is still as it was exported. Going stale is not work done on it.
static bool is_as_exported(Arena *arena, const Revision *revision, const Translation *ours,
                           TranslationState state) {
    return revision->known &&
           revision->text == revision_hash(locale_on_one_line(arena, ours->text)) &&
           (state == revision->state ||
            (state == TRANSLATION_STALE && revision->state == TRANSLATION_APPROVED));
}

bool merge_decide(Arena *arena, Change *change, const Incoming *unit) {
    const Translation *ours = change->entry;
    TranslationState state = catalog_translation_state(ours, change->line->text);
    bool untouched = is_untouched(change, unit);
    if (state == TRANSLATION_MISSING) {
        change->kind = CHANGE_ADDED;
        change->draft |= untouched && unit->revision.state != TRANSLATION_APPROVED;
        return true;
    }
    bool as_exported = is_as_exported(arena, &unit->revision, ours, state);
    bool of_today = str_equal(change->source, change->line->text);
    if (same_words(arena, change->text, ours->text)) {
        bool approves = !change->draft && (ours->draft || (state == TRANSLATION_STALE && of_today));
        bool withdraws = unit->verdict == VERDICT_DRAFT && state == TRANSLATION_APPROVED;
        bool newer = unit->revision.known ? !as_exported : withdraws;
        change->kind = newer && !(approves && !ours->draft) ? CHANGE_KEPT : CHANGE_STATE;
        return !untouched && unit->verdict != VERDICT_NONE && (approves || withdraws);
    }
    // With no revision, a file is known to be newer only if it has the new source and we have not.
    bool catches_up =
        !unit->revision.known && state == TRANSLATION_STALE && of_today && unit->source.length > 0;
    change->kind = untouched                   ? CHANGE_KEPT
                   : as_exported || catches_up ? CHANGE_REWORDED
                                               : CHANGE_CONFLICT;
    return true;
}

bool merge_is_emptied(const Change *change, const Incoming *unit) {
    return change->old_text.length == 0 &&
           ((unit->revision.known && unit->revision.state != TRANSLATION_MISSING) ||
            locale_was_emptied_of(change->entry, change->text));
}

void merge_decide_emptied(Change *change, const Incoming *unit, bool overwrites) {
    bool untouched = is_untouched(change, unit);
    bool is_old = untouched || locale_was_emptied_of(change->entry, change->text);
    change->kind = is_old && !overwrites ? CHANGE_KEPT : CHANGE_CONFLICT;
    change->draft |= untouched && unit->revision.state != TRANSLATION_APPROVED;
}

Str merge_comments(Arena *arena, Str ours, Str theirs) {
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
