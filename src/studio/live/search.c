// Each part of a search narrows a set of rows: by the build's index, and then by looking at each
// row that was revised since, which the index knows only as it was.
#include "studio/live/search.h"

typedef struct Searcher {
    Arena *arena;
    const Snapshot *snapshot;
    const Search *search;
    size_t count;
    Bits found;
} Searcher;

static StrList split_terms(Arena *arena, Str text) {
    StrList terms = {0};
    Str rest = text_index_fold(arena, text);
    bool quoted = false;
    for (Str part; str_next_field(&rest, '"', &part); quoted = !quoted) {
        for (Str term; str_next_field(&part, quoted ? '"' : ' ', &term);) {
            if (term.length > 0) {
                LIST_PUSH(arena, &terms, term);
            }
        }
    }
    return terms;
}

static void add_ids(const Searcher *searcher, Bits bits, const StrList *ids) {
    for (size_t i = 0; i < ids->count; i++) {
        const MapEntry *entry = map_find(&searcher->snapshot->build->row_by_id, ids->items[i]);
        if (entry != NULL) {
            bits_set(bits, entry->number, true);
        }
    }
}

static Bits bits_of(const Searcher *searcher, const uint32_t *indexes, size_t count) {
    Bits bits = bits_none(searcher->arena, searcher->count);
    for (size_t i = 0; i < count; i++) {
        bits_set(bits, indexes[i], true);
    }
    return bits;
}

static void narrow_by_text(const Searcher *searcher, const StrList *terms) {
    const Snapshot *snapshot = searcher->snapshot;
    Arena *arena = searcher->arena;
    Bits bits = bits_all(arena, searcher->count);
    bits_keep(bits, searcher->found);
    text_index_narrow(&snapshot->build->text, terms, bits);
    for (size_t i = 0; i < snapshot->revised.count; i++) {
        const Row *row = snapshot->revised.entries[i].value;
        if (row != NULL && bits_has(searcher->found, row->index)) {
            bits_set(bits, row->index, text_index_matches(row_search_text(arena, row), terms));
        }
    }
    Shelf *shelf = library_find_locale(snapshot->library, searcher->search->locale);
    if (shelf != NULL) {
        StrList ids = {0};
        library_search(arena, shelf, terms, &ids);
        add_ids(searcher, bits, &ids);
    }
    bits_keep(searcher->found, bits);
}

static bool has_name(Arena *arena, const Row *row, Facet facet, Str name) {
    StrList names = {0};
    row_facet_names(arena, row, facet, &names);
    for (size_t i = 0; i < names.count; i++) {
        if (str_equal(names.items[i], name)) {
            return true;
        }
    }
    return false;
}

static void narrow_by_facet(const Searcher *searcher, Facet facet, Str name) {
    const Snapshot *snapshot = searcher->snapshot;
    const IndexList *rows = map_get(&snapshot->build->facets[facet], name);
    Bits bits =
        rows != NULL ? bits_of(searcher, rows->items, rows->count) : bits_of(searcher, NULL, 0);
    for (size_t i = 0; i < snapshot->revised.count; i++) {
        const Row *row = snapshot->revised.entries[i].value;
        if (row != NULL) {
            bits_set(bits, row->index, has_name(searcher->arena, row, facet, name));
        }
    }
    bits_keep(searcher->found, bits);
}

// Adds the rows whose state in that column is one of `states`, which has a bit for each.
static void add_in_states(const Searcher *searcher, Bits bits, size_t column, unsigned states) {
    const Snapshot *snapshot = searcher->snapshot;
    if (states == 0) {
        return;
    }
    Bits own = bits_none(searcher->arena, searcher->count);
    for (unsigned state = 0; state < STATE_LIMIT; state++) {
        if ((states >> state & 1) != 0) {
            bits_add(own, snapshot->build->in_state[column * STATE_LIMIT + state]);
        }
    }
    for (size_t i = 0; i < snapshot->revised.count; i++) {
        const Row *row = snapshot->revised.entries[i].value;
        if (row != NULL) {
            bits_set(own, row->index, (states >> row->states[column] & 1) != 0);
        }
    }
    bits_add(bits, own);
}

static void narrow_by_state(const Searcher *searcher, const LineStateTest *test) {
    const LineTable *table = &searcher->snapshot->table;
    Bits bits = bits_none(searcher->arena, searcher->count);
    add_in_states(searcher, bits, COLUMN_WIRED, test->wiring);
    add_in_states(searcher, bits, snapshot_recorded_column(table, searcher->search->locale),
                  test->recordings);
    for (size_t i = 0; i < table->catalog->locale_count; i++) {
        const Locale *locale = table->catalog->locales[i];
        if (test->locale == NULL || test->locale == locale) {
            add_in_states(searcher, bits, snapshot_translated_column(table, locale),
                          test->translations);
        }
    }
    bits_keep(searcher->found, bits);
}

static void narrow_by_file(const Searcher *searcher, Str name) {
    const StoryFile *file = map_get(&searcher->snapshot->build->files, name);
    bits_keep(searcher->found, file != NULL ? bits_of(searcher, file->rows.items, file->rows.count)
                                            : bits_of(searcher, NULL, 0));
}

Bits search_rows(Arena *arena, const Snapshot *snapshot, const Search *search) {
    size_t count = snapshot->build->rows.count;
    Searcher searcher = {arena, snapshot, search, count, bits_all(arena, count)};
    for (size_t i = 0; i < snapshot->revised.count; i++) {
        const IntMapEntry *entry = &snapshot->revised.entries[i];
        bits_set(searcher.found, entry->key, entry->value != NULL);
    }
    for (Facet facet = 0; facet < FACET_COUNT; facet++) {
        if (search->facets[facet].length > 0) {
            narrow_by_facet(&searcher, facet, search->facets[facet]);
        }
    }
    for (size_t i = 0; i < search->states.count; i++) {
        narrow_by_state(&searcher, &search->states.items[i]);
    }
    for (size_t i = 0; i < search->id_sets.count; i++) {
        Bits bits = bits_none(arena, count);
        add_ids(&searcher, bits, &search->id_sets.items[i]);
        bits_keep(searcher.found, bits);
    }
    if (search->file.length > 0) {
        narrow_by_file(&searcher, search->file);
    }
    StrList terms = split_terms(arena, search->text);
    if (terms.count > 0) {
        narrow_by_text(&searcher, &terms);
    }
    return searcher.found;
}
