// The actions that reach every use of a name: renaming, and removing.
#include "studio/graph/plan.h"

// ---- Renaming

static bool is_name_taken(const Plan *plan, const Symbol *symbol, Str full_name) {
    const Symbol *other = story_find(plan->project->story, symbol->sort, full_name);
    return other != NULL && other != symbol;
}

// Ids that nobody wrote come from the name, so those that matter are written first. If any id here
// has been stamped, saves may exist, and they need the old name.
static void keep_identities(Plan *plan, const Node *named, Str name) {
    bool is_stamped = false;
    for (const Node *row = named; row; row = node_walk_rows(row, named)) {
        bool would_lose = plan_would_lose_id(plan, row);
        if (would_lose) {
            plan_add(plan, edit_add_id(plan->arena, row, row->identity->id));
        }
        is_stamped |= would_lose || (row->identity != NULL &&
                                     ledger_find(plan->project->ledger, row->identity->id) != NULL);
    }
    for (const Node *part = named->parts; part; part = part->next) {
        if (part->part == PART_OPTION && part->form == OPTION_WAS && str_equal(part->text, name)) {
            plan_add(plan,
                     (Edit){part->span, str_concat(plan->arena, STR("was "), node_name(named))});
            return;
        }
    }
    if (is_stamped) {
        plan_add(plan, edit_add_option(plan->arena, named,
                                       str_concat(plan->arena, STR("was "), node_name(named))));
    }
}

static bool rename_uses(Plan *plan, const Node *declared, Str name) {
    for (size_t i = 0; i < plan->project->files.count; i++) {
        const ProjectFile *file = &plan->project->files.items[i];
        for (const Node *node = file->tree; node; node = node_walk(node, file->tree)) {
            if (node->kind != NODE_NAME || node->symbol != declared->symbol || node == declared) {
                continue;
            }
            if (file->reading != NULL) {
                return plan_refuse(plan, "%s uses that name, and is not a script", file->name);
            }
            plan_add(plan, (Edit){node->span, name});
        }
    }
    return true;
}

bool plan_rename(Plan *plan, const Node *row) {
    const Node *declared = node_part(row, PART_NAME);
    Str typed = str_trim(plan_field(plan, "name"));
    if (declared == NULL || typed.length == 0) {
        return plan_refuse(plan, declared == NULL ? "that has no name" : "a name cannot be empty");
    }
    Str name = syntax_legal_name(plan->arena, typed);
    const Symbol *symbol = declared->symbol;
    plan_add(plan, (Edit){declared->span, name});
    if (symbol == NULL || symbol->declaration != row || str_equal(name, declared->text)) {
        return true;
    }
    plan->old_name = symbol->full_name;
    plan->key = plan->new_name = str_concat(
        plan->arena,
        str_slice(symbol->full_name, 0, symbol->full_name.length - symbol->name.length), name);
    if (is_name_taken(plan, symbol, plan->new_name)) {
        return plan_refuse(plan, "there is a %s named `" STR_FMT "` already",
                           story_sort_word(symbol->sort), STR_ARG(name));
    }
    keep_identities(plan, row, name);
    return rename_uses(plan, declared, name);
}

// ---- Removing

static bool is_within(const IntMap *rows, const Node *row) {
    while (row != NULL && int_map_find(rows, (uintptr_t)row) == NULL) {
        row = row->parent;
    }
    return row != NULL;
}

// A box takes the arrows that point at it along.
static void doom_links(const Plan *plan, IntMap *doomed) {
    for (size_t i = 0; i < plan->project->files.count; i++) {
        const ProjectFile *file = &plan->project->files.items[i];
        const Node *tree = file->reading == NULL && !file->has_syntax_errors ? file->tree : NULL;
        for (const Node *row = tree; row; row = node_walk_rows(row, tree)) {
            if (row->kind == NODE_GOTO && row->symbol != NULL &&
                is_within(doomed, row->symbol->declaration)) {
                int_map_insert(doomed, (uintptr_t)row, NULL);
            }
        }
    }
}

// A block that is set apart by a blank line takes that along too.
static Edit removal(const Node *row) {
    Edit edit = edit_remove(row);
    const Source *source = row->span.source;
    uint32_t line = source_line_number(source, edit.span.start);
    bool is_block = row->kind == NODE_NODE || row->kind == NODE_STORY ||
                    (row->kind >= NODE_RULE && row->kind <= NODE_GOAL);
    if (is_block && line > 1 && str_trim(source_line(source, line - 1)).length == 0) {
        edit.span.start = source->line_starts[line - 2];
    }
    return edit;
}

bool plan_remove(Plan *plan, const Node *row) {
    (void)row;
    IntMap doomed = {.arena = plan->arena};
    const json_t *keys = json_object_get(plan->wish, "keys");
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const Node *found = plan_find(plan, json_to_str(json_array_get(keys, i)));
        if (found == NULL || found->kind == NODE_FILE) {
            return found != NULL && plan_refuse(plan, "a whole file cannot be deleted here");
        }
        int_map_put(&doomed, (uintptr_t)found, NULL);
    }
    if (!json_is_true(json_object_get(plan->wish, "keep_links"))) {
        doom_links(plan, &doomed);
    }
    const Project *project = plan->project;
    for (size_t i = 0; i < project->files.count; i++) {
        const Node *tree = project->files.items[i].tree;
        for (const Node *at = tree; at != NULL;) {
            bool is_doomed = int_map_find(&doomed, (uintptr_t)at) != NULL;
            if (is_doomed) {
                plan_add(plan, removal(at));
            }
            at = is_doomed ? node_walk_past(at, tree) : node_walk_rows(at, tree);
        }
    }
    return true;
}
