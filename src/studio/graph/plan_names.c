// The actions that reach every use of a name: renaming, and removing.
#include "studio/graph/plan.h"

#include "base/unicode.h"
#include "script/words.h"

// ---- Names

// The runs of characters that a name may have, joined by `_`. An apostrophe parts no words.
// `has_lost` is whether anything but spaces was left out.
static Str join_words(Arena *arena, Str typed, bool *has_lost) {
    Buffer name = {.arena = arena};
    bool is_parted = false;
    for (size_t at = 0, start = 0; at < typed.length; start = at) {
        unicode_next(typed, &at);
        Str character = str_slice(typed, start, at);
        if (words_name_length(str_concat(arena, STR("_"), character)) > 1) {
            buffer_add_c(&name, is_parted && name.length > 0 ? "_" : "");
            buffer_add(&name, character);
            is_parted = false;
        } else {
            is_parted |= !str_is(character, "'") && !str_is(character, "’");
            *has_lost |= words_space_length(character) == 0;
        }
    }
    return buffer_str(&name);
}

bool plan_read_name(Plan *plan, Str *name) {
    bool has_lost = false;
    *name = join_words(plan->arena, unicode_normalize(plan->arena, plan_field(plan, "name")),
                       &has_lost);
    if (name->length == 0) {
        return plan_refuse(plan, "a name needs a letter or a digit");
    }
    Str legal = syntax_legal_name(plan->arena, *name);
    if (!has_lost && str_equal(legal, *name)) {
        return true;
    }
    plan->suggestion = legal;
    if (has_lost) {
        return plan_refuse(plan, "a name can have only letters, digits and underscores");
    }
    return plan_refuse(plan, legal.length < name->length ? "that name is too long"
                             : name->data[0] <= '9'      ? "a name cannot start with a digit"
                                                    : "scripts have their own use for that word");
}

bool plan_check_node_name(Plan *plan, const Node *conversation, Str name) {
    if (plan_node_named(conversation, name) != NULL) {
        return plan_refuse(plan, "there is a node named `" STR_FMT "` already", STR_ARG(name));
    }
    for (const Node *row = conversation; row; row = node_walk_rows(row, conversation)) {
        const Node *target = plan_jump_target(row);
        if (target != NULL && row->symbol != NULL && str_equal(target->text, name) &&
            target->kind == NODE_NAME) {
            return plan_refuse(plan, "`" STR_FMT "` would then lead here, and not to the %s",
                               STR_ARG(span_text(row->span)), story_sort_word(row->symbol->sort));
        }
    }
    return true;
}

// ---- Renaming

static bool is_name_taken(const Plan *plan, const Symbol *symbol, Str full_name) {
    const Symbol *other = story_find(plan->project->story, symbol->sort, full_name);
    return other != NULL && other != symbol;
}

bool plan_keep_ids(Plan *plan, const Node *outer) {
    bool is_stamped = false;
    for (const Node *row = outer; row; row = node_walk_rows(row, outer)) {
        bool would_lose = row != outer && plan_would_lose_id(plan, row);
        if (would_lose) {
            plan_add(plan, edit_add_id(plan->arena, row, row->identity->id));
        }
        is_stamped |= would_lose || (row->identity != NULL &&
                                     ledger_find(plan->project->ledger, row->identity->id) != NULL);
    }
    return is_stamped;
}

// Ids that nobody wrote come from the name, so those that matter are written first. If any id here
// has been stamped, saves may exist, and they need the old name.
static void keep_identities(Plan *plan, const Node *named, Str name) {
    bool is_stamped = plan_keep_ids(plan, named);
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
            const Node *conversation = node_enclosing(node, NODE_CONVERSATION);
            if (node == plan_jump_target(node->parent) && plan_node_named(conversation, name)) {
                return plan_refuse(plan, "%s leads here, and has a node of that name",
                                   str_to_c(plan->arena, node_name(conversation)));
            }
            plan_add(plan, (Edit){node->span, name});
        }
    }
    return true;
}

bool plan_rename(Plan *plan, const Node *row) {
    Str name = {0};
    if (node_part(row, PART_NAME) == NULL) {
        return plan_refuse(plan, "that has no name");
    }
    return plan_read_name(plan, &name) && plan_rename_to(plan, row, name);
}

bool plan_rename_to(Plan *plan, const Node *row, Str name) {
    const Node *declared = node_part(row, PART_NAME);
    const Symbol *symbol = declared->symbol;
    plan_add(plan, (Edit){declared->span, name});
    if (symbol == NULL || symbol->declaration != row || str_equal(name, declared->text)) {
        return true;
    }
    plan->old_name = symbol->full_name;
    plan->new_name = str_concat(
        plan->arena,
        str_slice(symbol->full_name, 0, symbol->full_name.length - symbol->name.length), name);
    if (is_name_taken(plan, symbol, plan->new_name)) {
        return plan_refuse(plan, "there is a %s named `" STR_FMT "` already",
                           story_sort_word(symbol->sort), STR_ARG(name));
    }
    if (row->kind == NODE_NODE && !plan_check_node_name(plan, row->parent, name)) {
        return false;
    }
    LIST_PUSH(plan->arena, &plan->new_keys, plan->new_name);
    keep_identities(plan, row, name);
    return rename_uses(plan, declared, name);
}

// ---- Removing

// A box takes the arrows that point at it along. Their entries have the number 1.
static void doom_links(const Plan *plan, IntMap *doomed) {
    for (size_t i = 0; i < plan->project->files.count; i++) {
        const ProjectFile *file = &plan->project->files.items[i];
        const Node *tree = file->reading == NULL && !file->has_syntax_errors ? file->tree : NULL;
        for (const Node *row = tree; row; row = node_walk_rows(row, tree)) {
            if (row->kind == NODE_GOTO && row->symbol != NULL &&
                plan_is_within(doomed, row->symbol->declaration)) {
                bool is_only_a_link = false;
                IntMapEntry *entry = int_map_insert(doomed, (uintptr_t)row, &is_only_a_link);
                entry->number = is_only_a_link;
            }
        }
    }
}

// A block that is set apart by a blank line takes that along too. The comments above a link that
// nobody asked to delete stay.
static Edit removal(const Node *row, bool is_only_a_link) {
    Edit edit = edit_remove(row);
    const Source *source = row->span.source;
    if (is_only_a_link) {
        edit.span.start = source->line_starts[source_line_number(source, row->span.start) - 1];
    }
    uint32_t line = source_line_number(source, edit.span.start);
    if (plan_is_block(row) && line > 1 && str_trim(source_line(source, line - 1)).length == 0) {
        edit.span.start = source->line_starts[line - 2];
    }
    return edit;
}

bool plan_remove(Plan *plan, const Node *row) {
    (void)row;
    IntMap doomed = {.arena = plan->arena};
    if (!plan_find_all(plan, &doomed)) {
        return false;
    }
    if (!json_is_true(json_object_get(plan->wish, "keep_links"))) {
        doom_links(plan, &doomed);
    }
    for (size_t i = 0; i < plan->project->files.count; i++) {
        NodeList rows = plan_outermost(plan->arena, plan->project->files.items[i].tree, &doomed);
        for (size_t j = 0; j < rows.count; j++) {
            const Node *top = rows.items[j];
            plan_add(plan, removal(top, int_map_find(&doomed, (uintptr_t)top)->number == 1));
        }
    }
    return true;
}
