// The actions that put rows somewhere: inserting, pasting, moving, linking and adding a node.
#include "studio/graph/plan.h"

#include "script/parse.h"
#include "script/print.h"

// ---- Where

static Str set_apart(Arena *arena, Str lines) {
    return str_concat(arena, STR("\n"), lines);
}

// The last row of a block before its nodes and reactions; NULL if there is none.
static const Node *last_step(const Node *block) {
    const Node *last = node_last(block->body);
    while (last != NULL && (last->kind == NODE_NODE || last->kind == NODE_REACTION)) {
        last = node_before(last);
    }
    return last;
}

static bool leaves_block(const Node *row) {
    return row->kind == NODE_GOTO || row->kind == NODE_END || row->kind == NODE_RETURN;
}

static Edit put_first(Arena *arena, const Node *block, Str lines) {
    Edit edit = edit_append(arena, block, lines);
    if (block->body != NULL) {
        const Source *source = block->span.source;
        edit.span.start = edit.span.end =
            source->line_starts[source_line_number(source, block->span.start)];
        edit.text = edit_insert_before(arena, block->body, lines).text;
    }
    return edit;
}

// A role, a caption, a hold, a hook or a part of an action.
static bool opens_block(const Node *row) {
    return row != NULL && row->kind >= NODE_ROLE && row->kind <= NODE_THEN &&
           row->kind != NODE_NODE;
}

// One of those goes above the statements, in the order that the manual has them.
static Edit put_on_top(Arena *arena, const Node *block, const Node *first, Str lines) {
    const Node *above = NULL;
    for (const Node *row = block->body; opens_block(row); row = row->next) {
        above = row->kind <= first->kind ? row : above;
    }
    return above != NULL ? edit_insert_after(arena, above, lines) : put_first(arena, block, lines);
}

// A statement goes last among those that can run.
static Edit put_inside(Arena *arena, const Node *block, Str lines) {
    const Node *last = last_step(block);
    if (last != NULL) {
        return leaves_block(last) ? edit_insert_before(arena, last, lines)
                                  : edit_insert_after(arena, last, lines);
    }
    return put_first(arena, block, lines);
}

// A menu whose choices all lead away, or are yet to be linked, is the end of its block.
static bool ends_block(const Node *menu) {
    bool ends = menu != NULL && menu->kind == NODE_MENU;
    for (const Node *choice = ends ? menu->body : NULL; choice; choice = choice->next) {
        ends &= choice->body == NULL || leaves_block(node_last(choice->body));
    }
    return ends;
}

// A block goes at the end; a line such as `cast Abel` joins its like, or else the others on top.
static Edit put_in_file(Arena *arena, const Node *file, const Node *first, Str lines) {
    if (file->body == NULL || first->kind > NODE_PROMISE) {
        return edit_append(arena, file, file->span.end > 0 ? set_apart(arena, lines) : lines);
    }
    const Node *like = NULL;
    const Node *on_top = NULL;
    for (const Node *row = file->body; row; row = row->next) {
        like = row->kind == first->kind ? row : like;
        on_top = row->kind <= NODE_PROMISE && node_before(row) == on_top ? row : on_top;
    }
    if (like != NULL || on_top != NULL) {
        return edit_insert_after(arena, like != NULL ? like : on_top, lines);
    }
    return edit_insert_before(arena, file->body,
                              str_concat(arena, str_trim_end(lines), STR("\n\n")));
}

static bool is_beside(const Plan *plan, const Node *row) {
    Str place = plan_field(plan, "place");
    return row->kind != NODE_FILE && (str_is(place, "before") || str_is(place, "after"));
}

// The conversation that whatever is put at `row` will be in, if any.
static const Node *destination(const Plan *plan, const Node *row) {
    return node_enclosing(is_beside(plan, row) ? keys_parent(row) : row, NODE_CONVERSATION);
}

static Edit put(const Plan *plan, const Node *row, const Node *first, Str lines) {
    Arena *arena = plan->arena;
    Str place = plan_field(plan, "place");
    bool is_block = plan_is_block(first);
    if (row->kind == NODE_FILE) {
        return put_in_file(arena, row, first, lines);
    }
    const Node *conversation = node_enclosing(row, NODE_CONVERSATION);
    bool joins_nodes = first->kind == NODE_NODE && conversation != NULL;
    if (joins_nodes && (row->kind != NODE_NODE || !is_beside(plan, row))) {
        return edit_append(arena, conversation, set_apart(arena, lines));
    }
    // Only another branch may come between an `if` and its `else`.
    bool is_branch =
        first->kind == NODE_ELIF || first->kind == NODE_ELSE || first->kind == NODE_ERROR;
    const Node *neighbour = row->part == PART_BRANCH && !is_branch ? row->parent : row;
    if (str_is(place, "before")) {
        return edit_insert_before(arena, neighbour, lines);
    }
    lines = is_block ? set_apart(arena, lines) : lines;
    if (str_is(place, "after")) {
        return is_branch && row->branches != NULL ? edit_insert_before(arena, row->branches, lines)
                                                  : edit_insert_after(arena, neighbour, lines);
    }
    if (is_block || first->kind == NODE_REACTION) {
        return edit_append(arena, row, lines);
    }
    if (opens_block(first)) {
        return put_on_top(arena, row, first, lines);
    }
    bool is_choice =
        first->kind == NODE_MENU || first->kind == NODE_CHOICE || first->kind == NODE_OFFER;
    return !is_choice && !leaves_block(first) && ends_block(last_step(row))
               ? edit_insert_before(arena, last_step(row), lines)
               : put_inside(arena, row, lines);
}

// ---- What

static Str wished_lines(Plan *plan) {
    const json_t *given = json_object_get(plan->wish, "fields");
    if (given == NULL) {
        return str_trim(plan_field(plan, "script"));
    }
    plan->meant = fields_overlay(plan->arena, (Fields){0}, given);
    return fields_print(plan->arena, json_object_get(given, "speaker") ? NODE_LINE : NODE_CHOICE,
                        &plan->meant);
}

static bool check_names_are_new(Plan *plan, const Node *first) {
    static const struct {
        NodeKind kind;
        SymbolSort sort;
    } named[] = {{NODE_CONVERSATION, SYMBOL_CONVERSATION},
                 {NODE_EVENT, SYMBOL_EVENT},
                 {NODE_GOAL, SYMBOL_GOAL},
                 {NODE_TASK, SYMBOL_TASK}};
    for (const Node *row = first; row; row = row->next) {
        for (size_t i = 0; i < COUNT_OF(named); i++) {
            const Symbol *other =
                row->kind == named[i].kind
                    ? story_find(plan->project->story, named[i].sort, node_name(row))
                    : NULL;
            // An event that is only raised has no declaration of its own yet.
            if (other != NULL && other->declaration != NULL &&
                other->declaration->kind == row->kind) {
                return plan_refuse(plan, "the story has `%s " STR_FMT "` already",
                                   node_keyword(row->kind), STR_ARG(other->name));
            }
        }
    }
    return true;
}

static bool add_lines(Plan *plan, const Node *row, Str lines, bool is_pasted) {
    Arena *arena = plan->arena;
    const Node *block = is_beside(plan, row) ? keys_parent(row) : row;
    const Node *conversation = destination(plan, row);
    // Mistakes are reported when the whole file is read; an `else`, for one, is right only there.
    Diagnostics mistakes = {.arena = arena};
    Node *copy = node_new(arena, conversation != NULL ? NODE_CONVERSATION : block->kind, row->span);
    script_parse_block(arena, copy, lines, row->span, &mistakes);
    if (copy->body == NULL) {
        return plan_refuse(plan, "there is nothing to add");
    }
    if (!check_names_are_new(plan, copy->body)) {
        return false;
    }
    if (mistakes.error_count == 0) {
        bool has_changed = plan_make_unlike(plan, copy, conversation);
        // What is pasted may have been indented in any way.
        if (has_changed || is_pasted) {
            plan_shorten_jumps(copy, is_pasted ? conversation : NULL);
            copy->kind = NODE_MENU; // Which has no line of its own.
            lines = script_print(arena, copy, 0, 0);
        }
    }
    plan_add_focused(plan, put(plan, row, copy->body, lines));
    return true;
}

bool plan_insert(Plan *plan, const Node *row) {
    return add_lines(plan, row, wished_lines(plan), false);
}

bool plan_paste(Plan *plan, const Node *row) {
    return add_lines(plan, row, plan_field(plan, "script"), true);
}

// The row that the wish's `to` names, in its `to_file` if it has one. NULL after a refusal.
static const Node *find_destination(Plan *plan) {
    Str name = plan_field(plan, "to_file");
    const ProjectFile *file = name.length > 0 ? plan_find_script(plan, name) : plan->file;
    if (file == NULL || file->has_syntax_errors) {
        plan_refuse(plan, "%s is not a script that can be edited", name.data);
        return NULL;
    }
    Keys keys = file == plan->file ? plan->keys : keys_make(plan->arena, file->tree);
    const Node *to = map_get(&keys.rows, plan_field(plan, "to"));
    if (to == NULL) {
        plan_refuse_as_conflict(plan, file->name);
    }
    return to;
}

bool plan_move(Plan *plan, const Node *row) {
    (void)row;
    IntMap rows = {.arena = plan->arena};
    const Node *to = plan_find_all(plan, &rows) ? find_destination(plan) : NULL;
    if (to == NULL) {
        return false;
    }
    NodeList tops = plan_outermost(plan->arena, plan->file->tree, &rows);
    if (tops.count == 0 || plan_is_within(&rows, to)) {
        return plan_refuse(plan, tops.count == 0 ? "there is nothing to move"
                                                 : "a row cannot be moved into itself");
    }
    for (size_t i = 0; i < tops.count; i++) {
        plan_add(plan, edit_remove(tops.items[i]));
    }
    Str lines = plan_excerpt(plan, &rows, destination(plan, to));
    plan_add_focused(plan, put(plan, to, tops.items[0], lines));
    return true;
}

// ---- Links

// Points a jump, or the `goto` that ends a block, at `target`; a block without one gains it.
static Edit link_to(Arena *arena, const Node *row, Str target) {
    bool jumps = plan_jump_target(row) != NULL;
    const Node *last = jumps ? row : last_step(row);
    Str line = str_concat(arena, STR("goto "), target);
    if (jumps || (last != NULL && last->kind == NODE_GOTO)) {
        return (Edit){node_part(last, PART_TARGET)->span, target};
    }
    return last != NULL && leaves_block(last) ? (Edit){last->span, line}
                                              : put_inside(arena, row, line);
}

bool plan_link(Plan *plan, const Node *row) {
    Str target = rewrite_on_one_line(plan->arena, plan_field(plan, "to"));
    const Node *conversation = node_enclosing(row, NODE_CONVERSATION);
    const Story *story = plan->project->story;
    if (!story_find(story, SYMBOL_CONVERSATION, target) &&
        !story_find(story, SYMBOL_NODE, target)) {
        return plan_refuse(plan, "there is no conversation or node `" STR_FMT "` to link to",
                           STR_ARG(target));
    }
    if (plan_node_named(conversation, target) != NULL) {
        return plan_refuse(plan, "here, `" STR_FMT "` would mean the node of that name; rename it",
                           STR_ARG(target));
    }
    Str owner;
    Str node;
    if (str_cut(target, '.', &owner, &node) && str_equal(owner, node_name(conversation))) {
        target = node;
    }
    plan_add(plan, link_to(plan->arena, row, target));
    return true;
}

bool plan_add_node(Plan *plan, const Node *row) {
    Arena *arena = plan->arena;
    const Node *conversation = node_enclosing(row, NODE_CONVERSATION);
    if (conversation == NULL) {
        return plan_refuse(plan, "only a conversation can have nodes");
    }
    Str name = plan_free_name(arena, conversation, &(Map){.arena = arena}, STR("untitled"));
    if (plan_field(plan, "name").length > 0 &&
        !(plan_read_name(plan, &name) && plan_check_node_name(plan, conversation, name))) {
        return false;
    }
    if (json_is_true(json_object_get(plan->wish, "linked"))) {
        plan_add(plan, link_to(arena, row, name));
    }
    plan_add_focused(plan, edit_append(arena, conversation,
                                       str_format(arena, "\nnode " STR_FMT, STR_ARG(name))));
    return true;
}
