// Finds facts that nothing sets, and facts that nothing reads.
#include "analysis/checks/checker.h"
#include "script/words.h"

typedef struct Usage {
    const Node *read; // The first place of each sort.
    const Node *set;
    bool is_held;
} Usage;

typedef struct Usages {
    Checker *checker;
    Usage *of[2];   // Of global facts, then of entity facts.
    Map translated; // The names in translations' placeholders, once they are needed.
    bool has_read_translations;
} Usages;

static Usage *usage_of(const Usages *usages, const Symbol *fact) {
    return &usages->of[fact->sort == SYMBOL_ENTITY_FACT][fact->index];
}

static void note_row(Usages *usages, const Node *row) {
    for (const Node *part = row->parts; part; part = part->next) {
        for (const Node *node = part; node; node = node_walk(node, part)) {
            const Symbol *fact = node->kind == NODE_NAME ? node->symbol : NULL;
            if (!fact || (fact->sort != SYMBOL_FACT && fact->sort != SYMBOL_ENTITY_FACT)) {
                continue;
            }
            Usage *usage = usage_of(usages, fact);
            bool is_written = story_is_written(node);
            const Node **first = is_written ? &usage->set : &usage->read;
            *first = *first ? *first : node;
            usage->is_held |= is_written && row->kind == NODE_HOLD;
        }
    }
}

static void note_translation(Usages *usages, Str text) {
    for (size_t at; (at = str_find_char(text, '{')) != STR_NOT_FOUND;) {
        text = str_skip(text, at + 1);
        Str inside = str_slice(text, 0, str_span_until(text, "{}"));
        while (inside.length > 0) {
            size_t length = words_name_length(inside);
            map_insert(&usages->translated, str_slice(inside, 0, length), NULL);
            inside = str_skip(inside, length > 0 ? length : 1);
        }
    }
}

// A translation may select on a fact, such as a gender, for which the source has no use.
static bool is_read_in_translation(Usages *usages, const Symbol *fact) {
    const Catalog *catalog = usages->checker->project->catalog;
    for (size_t i = 0; !usages->has_read_translations && i < catalog->locale_count; i++) {
        for (size_t j = 0; j < catalog->locales[i]->count; j++) {
            note_translation(usages, catalog->locales[i]->translations[j]->text);
        }
    }
    usages->has_read_translations = true;
    return map_find(&usages->translated, fact->name) != NULL;
}

static void check_fact(Usages *usages, const Symbol *fact) {
    Checker *checker = usages->checker;
    const Usage *usage = usage_of(usages, fact);
    const Node *name = node_part(fact->declaration, PART_NAME);
    // Other formats do not say which of their variables the game sets or reads.
    if (!name || checker_is_foreign(name) || usage->is_held ||
        (fact->sort == SYMBOL_ENTITY_FACT && fact->index == 0)) {
        return;
    }
    if (!usage->read && !is_read_in_translation(usages, fact)) {
        Diagnostic *finding = checker_report(
            checker, FINDING_NEVER_READ, name,
            "test it or remove it; if only the game reads it, add `// allow: never-read`",
            "nothing reads `" STR_FMT "`", STR_ARG(fact->full_name));
        checker_relate(checker, finding, usage->set, "though it is set here");
    } else if (!usage->set && !(fact->flags & SYMBOL_GAME) && fact->starts.count == 0) {
        // Entities that start with values of their own are a table, which need not change.
        Diagnostic *finding = checker_report(
            checker, FINDING_NEVER_SET, name,
            "`set` it; or mark it `[game]` if the game does; or make a constant a `define`",
            "nothing sets `" STR_FMT "`, so it never changes", STR_ARG(fact->full_name));
        checker_relate(checker, finding, usage->read, "though it is read here");
    }
}

void usage_check(Checker *checker) {
    const SymbolList *facts[2] = {&checker->story->symbols[SYMBOL_FACT],
                                  &checker->story->symbols[SYMBOL_ENTITY_FACT]};
    Usages usages = {checker,
                     {ARENA_ARRAY(checker->arena, Usage, facts[0]->count),
                      ARENA_ARRAY(checker->arena, Usage, facts[1]->count)},
                     {checker->arena}};
    for (size_t i = 0; i < checker->rows.count; i++) {
        if (checker->rows.items[i]->kind != NODE_FACT) {
            note_row(&usages, checker->rows.items[i]);
        }
    }
    for (size_t sort = 0; sort < COUNT_OF(facts); sort++) {
        for (size_t i = 0; i < facts[sort]->count; i++) {
            check_fact(&usages, facts[sort]->items[i]);
        }
    }
}
