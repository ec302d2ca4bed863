// Chooses lines by their text, speaker, section, tag, kind and state.
#include "base/unicode.h"
#include "lines/lines.h"

static const DiagnosticKind bad_filter = {"bad-filter", SEVERITY_ERROR,
                                          "A filter names something that the story does not have."};

#define BIT(n) (1U << (n))
static const struct {
    const char *word;
    LineStateTest test;
} state_words[] = {
    {"written", {BIT(false) | BIT(true), 0, 0}},
    {"wired", {BIT(true), 0, 0}},
    {"unwired", {BIT(false), 0, 0}},
    {"spoken", {0, BIT(RECORDING_STATE_COUNT) - 1, 0}},
    {"recorded", {0, BIT(RECORDING_SCRATCH) | BIT(RECORDING_FINAL) | BIT(RECORDING_STALE), 0}},
    {"unrecorded", {0, BIT(RECORDING_MISSING), 0}},
    {"scratch", {0, BIT(RECORDING_SCRATCH), 0}},
    {"final", {0, BIT(RECORDING_FINAL), 0}},
    {"stale", {0, BIT(RECORDING_STALE), BIT(TRANSLATION_STALE)}},
    {"missing", {0, 0, BIT(TRANSLATION_MISSING)}},
    {"draft", {0, 0, BIT(TRANSLATION_DRAFT)}},
    {"approved", {0, 0, BIT(TRANSLATION_APPROVED)}},
    {"pickup", {0, ~BIT(RECORDING_FINAL), 0}},
    {"todo", {0, 0, ~BIT(TRANSLATION_APPROVED)}},
    {"translated", {0, 0, BIT(TRANSLATION_APPROVED) | BIT(TRANSLATION_STALE)}},
    {"untranslated", {0, 0, BIT(TRANSLATION_MISSING) | BIT(TRANSLATION_DRAFT)}},
};

typedef struct Query {
    Arena *scratch;
    const LineTable *table;
    LineFilter filter; // with its text and speaker folded
    const Locale *locale;
    Str voice_language;
    LIST(LineStateTest) states;
} Query;

static bool refuse(Diagnostics *diagnostics, const char *what, const Suggestion *suggestion,
                   const char *otherwise) {
    Diagnostic *added =
        diagnostics_add_for_file(diagnostics, &bad_filter, NULL, "there is no %s `" STR_FMT "`",
                                 what, STR_ARG(suggestion->wanted));
    if (!diagnostics_suggest(diagnostics, added, suggestion)) {
        diagnostics_set_fix(diagnostics, added, "%s", otherwise);
    }
    return false;
}

static bool find_language(const LineTable *table, Str language, const Locale **locale,
                          Diagnostics *diagnostics) {
    *locale = catalog_locale(table->catalog, language);
    return *locale || refuse(diagnostics, "translation into", &(Suggestion){.wanted = language},
                             "`wilco locale status` lists the languages");
}

bool lines_parse_state(const LineTable *table, Str typed, const Locale *locale, LineStateTest *test,
                       Diagnostics *diagnostics) {
    Str subject;
    Str word;
    if (!str_cut(typed, ':', &subject, &word)) {
        word = typed;
        subject = (Str){0};
    }
    bool of_voice = str_is(subject, "voice");
    if (subject.length > 0 && !of_voice && !find_language(table, subject, &locale, diagnostics)) {
        return false;
    }
    word = of_voice && str_is(word, "missing") ? STR("unrecorded") : word;
    Suggestion suggestion = {.wanted = typed};
    *test = (LineStateTest){0};
    for (size_t i = 0; i < COUNT_OF(state_words); i++) {
        suggestion_consider(&suggestion, str_from(state_words[i].word));
        if (str_equal_ignoring_case(word, str_from(state_words[i].word))) {
            *test = state_words[i].test;
        }
    }
    test->locale = locale;
    // With a language, `stale` is about its translation.
    if (of_voice) {
        test->translations = 0;
    } else if (locale && (subject.length > 0 || test->translations)) {
        test->recordings = 0;
    }
    return test->wiring || test->recordings || test->translations ||
           refuse(diagnostics, "state", &suggestion, "`wilco lines --help` lists the states");
}

static bool is_in_state(const Query *query, const Line *line, const LineStateTest *test) {
    const Catalog *catalog = query->table->catalog;
    for (size_t i = 0; test->translations && i < catalog->locale_count; i++) {
        const Locale *locale = catalog->locales[i];
        if ((!test->locale || test->locale == locale) &&
            test->translations & BIT(lines_translation_state(line, locale))) {
            return true;
        }
    }
    return test->wiring & BIT(line->wired) ||
           (test->recordings && line->voices->count > 0 &&
            test->recordings &
                BIT(lines_recording_state(query->table, line, query->voice_language)));
}

static bool has_text(const Query *query, Arena *scratch, const Line *line) {
    const Catalog *catalog = query->table->catalog;
    const Str own[] = {line->text, line->id, line->direction, line->notes};
    for (size_t i = 0; i < COUNT_OF(own) + catalog->locale_count; i++) {
        Str text = i < COUNT_OF(own) ? own[i] : (Str){0};
        const Locale *locale = i < COUNT_OF(own) ? NULL : catalog->locales[i - COUNT_OF(own)];
        if (locale && (!query->locale || query->locale == locale)) {
            text = lines_words(query->table, line, locale->language);
        }
        if (text.length > 0 &&
            str_contains(unicode_fold_accents(scratch, text), query->filter.text)) {
            return true;
        }
    }
    return false;
}

static bool has_speaker(Arena *scratch, const Line *line, Str folded) {
    bool found = str_equal(unicode_fold_case(scratch, line->speaker), folded);
    for (size_t i = 0; !found && i < line->voices->count; i++) {
        found = str_equal(unicode_fold_case(scratch, line->voices->items[i]), folded);
    }
    return found;
}

static bool is_in_section(const Line *line, Str section) {
    Str own = line->piece->section.length > 0 ? line->piece->section : lines_top_section(line);
    return str_equal_ignoring_case(str_slice(own, 0, section.length), section) &&
           (own.length == section.length || own.data[section.length] == '.');
}

static bool has_tag(const Line *line, Str wanted) {
    str_take_prefix(&wanted, STR("#"));
    for (const Node *tag = node_part(line->piece->node, PART_TAG); tag; tag = node_next_part(tag)) {
        if (str_equal_ignoring_case(tag->text, wanted)) {
            return true;
        }
    }
    Str value;
    return lines_tag(line, wanted, &value);
}

static bool matches(const Query *query, Arena *scratch, const Line *line) {
    const LineFilter *filter = &query->filter;
    if ((filter->kind.length && !str_is(filter->kind, story_piece_word(line->piece->kind))) ||
        (filter->section.length && !is_in_section(line, filter->section)) ||
        (filter->tag.length && !has_tag(line, filter->tag)) ||
        (filter->speaker.length && !has_speaker(scratch, line, filter->speaker))) {
        return false;
    }
    for (size_t i = 0; i < query->states.count; i++) {
        if (!is_in_state(query, line, &query->states.items[i])) {
            return false;
        }
    }
    return filter->text.length == 0 || has_text(query, scratch, line);
}

// Nothing matched: is that because of a slip in a name?
static bool check_names(const Query *query, const LineFilter *typed, Diagnostics *diagnostics) {
    Suggestion speaker = {.wanted = typed->speaker};
    Suggestion section = {.wanted = typed->section};
    bool speaker_exists =
        typed->speaker.length == 0 || story_find_speaker(query->table->story, typed->speaker);
    bool section_exists = typed->section.length == 0;
    for (size_t i = 0; i < query->table->count && !(speaker_exists && section_exists); i++) {
        const Line *line = &query->table->lines[i];
        if (!speaker_exists) {
            speaker_exists = has_speaker(query->scratch, line, query->filter.speaker);
            suggestion_consider(&speaker, line->speaker);
        }
        if (!section_exists) {
            section_exists = is_in_section(line, typed->section);
            suggestion_consider(&section, line->piece->section);
        }
    }
    const char *fix = "`wilco lines --progress` lists them";
    return (speaker_exists || refuse(diagnostics, "speaker", &speaker, fix)) &&
           (section_exists || refuse(diagnostics, "section", &section, fix));
}

static bool check_kind(Str kind, Diagnostics *diagnostics) {
    Suggestion suggestion = {.wanted = kind};
    bool known = kind.length == 0;
    for (PieceKind each = PIECE_LINE; each <= PIECE_NAME; each++) {
        known |= str_is(kind, story_piece_word(each));
        suggestion_consider(&suggestion, str_from(story_piece_word(each)));
    }
    return known ||
           refuse(diagnostics, "kind", &suggestion, "use line, choice, caption, phrase or name");
}

static bool prepare(Query *query, Diagnostics *diagnostics) {
    LineFilter *filter = &query->filter;
    query->voice_language = query->table->source_language;
    if (filter->language.length > 0 &&
        !str_equal_ignoring_case(filter->language, query->voice_language)) {
        if (!find_language(query->table, filter->language, &query->locale, diagnostics)) {
            return false;
        }
        query->voice_language = query->locale->language;
    }
    filter->text = unicode_fold_accents(query->scratch, filter->text);
    filter->speaker = unicode_fold_case(query->scratch, filter->speaker);
    for (Str word; str_next_field(&filter->states, ',', &word);) {
        LineStateTest test;
        if (!lines_parse_state(query->table, str_trim(word), query->locale, &test, diagnostics)) {
            return false;
        }
        LIST_PUSH(query->scratch, &query->states, test);
    }
    return check_kind(filter->kind, diagnostics);
}

bool lines_select(Arena *arena, const LineTable *table, const LineFilter *filter, LineList *found,
                  Diagnostics *diagnostics) {
    enum { LINES_BETWEEN_RESETS = 1024 };
    Query query = {.scratch = arena_create(), .table = table, .filter = *filter};
    Arena *scratch = arena_create();
    size_t before = found->count;
    bool sound = prepare(&query, diagnostics);
    for (size_t i = 0; sound && i < table->count; i++) {
        if (matches(&query, scratch, &table->lines[i])) {
            LIST_PUSH(arena, found, &table->lines[i]);
        }
        if ((i + 1) % LINES_BETWEEN_RESETS == 0) {
            arena_reset(scratch);
        }
    }
    sound = sound && (found->count > before || check_names(&query, filter, diagnostics));
    arena_destroy(scratch);
    arena_destroy(query.scratch);
    return sound;
}
