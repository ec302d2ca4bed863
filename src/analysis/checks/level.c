// Compares the names in a story with the list of the level's entities that wilco.json gives.
#include "analysis/checks/checker.h"
#include "base/json.h"
#include "base/unicode.h"

// After this many comparisons, findings no longer suggest a name.
enum { SUGGESTION_LIMIT = 500000 };

typedef struct Level {
    Checker *checker;
    Map names; // By folded name: a Str, as it is listed.
    size_t compared;
} Level;

static void add_name(Level *level, Str name) {
    Arena *arena = level->checker->arena;
    name = str_trim(name);
    if (name.length > 0 && !str_starts_with(name, STR("//"))) {
        map_put(&level->names, unicode_fold_case(arena, name),
                arena_copy(arena, &name, sizeof name));
    }
}

static bool read_file(Level *level, Str name) {
    Checker *checker = level->checker;
    Arena *arena = checker->findings->arena;
    Str slashed = str_replace(arena, name, STR("\\"), STR("/"));
    const char *path = path_join(arena, checker->project->root, slashed.data);
    const Source *source = diagnostics_read_source(checker->findings, arena, path);
    Str rest = source ? source->text : STR("");
    for (Str line; str_next_line(&rest, &line);) {
        add_name(level, line);
    }
    return source != NULL;
}

static bool read_list(Level *level, const json_t *setting) {
    if (json_string_length(setting) > 0) {
        return read_file(level, json_to_str(setting));
    }
    bool sound = json_is_array(setting);
    for (size_t i = 0; i < json_array_size(setting); i++) {
        sound &= json_is_string(json_array_get(setting, i));
        add_name(level, json_to_str(json_array_get(setting, i)));
    }
    if (!sound) {
        checker_refuse_setting(level->checker, "entities",
                               "a list of names, or a file that has one on each line",
                               "[\"gate_relay\", \"Osk\"]");
    }
    return sound;
}

static void check_name(Level *level, const Node *node, Str name) {
    Checker *checker = level->checker;
    // Source's `!player` and `lamp_*` are not the names of single entities.
    if (str_starts_with(name, STR("!")) || str_ends_with(name, STR("*")) ||
        map_find(&level->names, unicode_fold_case(checker->arena, name))) {
        return;
    }
    Diagnostic *finding = checker_report(
        checker, FINDING_UNKNOWN_ENTITY, node, "correct the name, or add it to the level's list",
        "the level has no entity named `" STR_FMT "`", STR_ARG(name));
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; finding && i < level->names.count && level->compared++ < SUGGESTION_LIMIT;
         i++) {
        suggestion_consider(&suggestion, *(const Str *)level->names.entries[i].value);
    }
    if (suggestion.best.length > 0) {
        diagnostics_set_fix(checker->findings, finding, "did you mean `" STR_FMT "`?",
                            STR_ARG(suggestion.best));
    }
}

static void check_row(Level *level, const Node *row) {
    const Node *first = node_part(row, PART_ARGUMENT);
    if (row->kind == NODE_DO && str_is(row->symbol->name, "fire") && first &&
        first->kind == NODE_STRING) {
        check_name(level, first, first->text);
    }
    for (const Node *tag = node_part(row, PART_TAG); tag; tag = node_next_part(tag)) {
        Str key;
        Str name;
        int64_t number = 0;
        if (str_cut(tag->text, ':', &key, &name) && str_take_prefix(&key, STR("target")) &&
            str_to_int(key, &number)) {
            check_name(level, tag, name);
        }
    }
}

void level_check(Checker *checker) {
    const json_t *setting = json_object_get(checker->project->config.json, "entities");
    Level level = {checker, {checker->arena}};
    if (!setting || !read_list(&level, setting)) {
        return;
    }
    const SymbolList *entities = &checker->story->symbols[SYMBOL_ENTITY];
    for (size_t i = 1; i < entities->count; i++) {
        const Symbol *entity = entities->items[i];
        if (entity->declaration && !(entity->declaration->flags & NODE_IMPLIED) &&
            !(entity->flags & (SYMBOL_PLAYER | SYMBOL_ABSENT))) {
            check_name(&level, node_part(entity->declaration, PART_NAME), entity->name);
        }
    }
    for (size_t i = 0; i < checker->rows.count; i++) {
        check_row(&level, checker->rows.items[i]);
    }
}
