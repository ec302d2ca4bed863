// The actions that put rows somewhere: inserting, pasting, moving, linking and adding a node.
#include "studio/graph/plan.h"

#include "script/parse.h"
#include "script/print.h"
#include "studio/graph/fields.h"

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

// A statement goes last among those that can run.
static Edit put_inside(Arena *arena, const Node *block, Str lines) {
    const Node *last = last_step(block);
    if (last != NULL) {
        return leaves_block(last) ? edit_insert_before(arena, last, lines)
                                  : edit_insert_after(arena, last, lines);
    }
    Edit edit = edit_append(arena, block, lines);
    if (block->body != NULL) {
        const Source *source = block->span.source;
        edit.span.start = edit.span.end =
            source->line_starts[source_line_number(source, block->span.start)];
        edit.text = edit_insert_before(arena, block->body, lines).text;
    }
    return edit;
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

static Edit put(const Plan *plan, const Node *row, const Node *first, Str lines) {
    Arena *arena = plan->arena;
    Str place = plan_field(plan, "place");
    bool is_block = first->kind == NODE_NODE || first->kind == NODE_STORY ||
                    (first->kind >= NODE_RULE && first->kind <= NODE_GOAL);
    if (row->kind == NODE_FILE) {
        return put_in_file(arena, row, first, lines);
    }
    if (str_is(place, "before")) {
        return edit_insert_before(arena, row, lines);
    }
    lines = is_block ? set_apart(arena, lines) : lines;
    if (str_is(place, "after")) {
        return edit_insert_after(arena, row, lines);
    }
    const Node *conversation = node_enclosing(row, NODE_CONVERSATION);
    if (first->kind == NODE_NODE && conversation != NULL) {
        return edit_append(arena, conversation, lines);
    }
    if (is_block || first->kind == NODE_REACTION) {
        return edit_append(arena, row, lines);
    }
    bool is_choice =
        first->kind == NODE_MENU || first->kind == NODE_CHOICE || first->kind == NODE_OFFER;
    return !is_choice && !leaves_block(first) && ends_block(last_step(row))
               ? edit_insert_before(arena, last_step(row), lines)
               : put_inside(arena, row, lines);
}

// ---- What

// `wanted`, or with a number after it if the conversation or `taken` has that name. Adds it there.
static Str free_name(Arena *arena, const Node *conversation, Map *taken, Str wanted) {
    for (const Node *row = conversation ? conversation->body : NULL; row; row = row->next) {
        map_insert(taken, node_name(row), NULL);
    }
    Str name = wanted;
    for (unsigned number = 2; map_find(taken, name) != NULL; number++) {
        name = str_format(arena, STR_FMT "_%u", STR_ARG(wanted), number);
    }
    map_insert(taken, name, NULL);
    return name;
}

// A copy gives up the ids and the node names that its original still has. Links among the copies
// follow them. Returns whether anything changed.
static bool make_unlike(const Plan *plan, const Node *conversation, Node *copy) {
    Arena *arena = plan->arena;
    Map taken = {.arena = arena};
    Map renamed = {.arena = arena};
    bool has_changed = false;
    for (Node *row = copy; row; row = node_walk_rows(row, copy)) {
        Node *id = node_option(row, OPTION_ID);
        if (id != NULL && story_find_id(plan->project->story, id->text) != NULL) {
            node_remove(id);
            has_changed = true;
        }
        Node *name = row->kind == NODE_NODE ? node_part(row, PART_NAME) : NULL;
        Str free = name != NULL ? free_name(arena, conversation, &taken, name->text) : STR("");
        if (name != NULL && !str_equal(free, name->text)) {
            map_put(&renamed, name->text, name);
            name->text = free;
            has_changed = true;
            while (node_option(row, OPTION_WAS) != NULL) {
                node_remove(node_option(row, OPTION_WAS));
            }
        }
    }
    for (Node *row = copy; row; row = node_walk_rows(row, copy)) {
        bool jumps = row->kind == NODE_GOTO || row->kind == NODE_CALL || row->kind == NODE_START_AT;
        Node *target = jumps ? node_part(row, PART_TARGET) : NULL;
        const Node *name = target != NULL ? map_get(&renamed, target->text) : NULL;
        if (name != NULL) {
            target->text = name->text;
        }
    }
    return has_changed;
}

static Str wished_lines(const Plan *plan) {
    const json_t *given = json_object_get(plan->wish, "fields");
    if (given == NULL) {
        return str_trim(plan_field(plan, "script"));
    }
    Fields fields = fields_overlay(plan->arena, (Fields){0}, given);
    return fields_print(plan->arena, json_object_get(given, "speaker") ? NODE_LINE : NODE_CHOICE,
                        &fields);
}

bool plan_insert(Plan *plan, const Node *row) {
    Arena *arena = plan->arena;
    Str lines = wished_lines(plan);
    Str place = plan_field(plan, "place");
    bool is_beside = row->kind != NODE_FILE && (str_is(place, "before") || str_is(place, "after"));
    const Node *block = is_beside ? plan_parent(row) : row;
    const Node *conversation = node_enclosing(block, NODE_CONVERSATION);
    // Mistakes are reported when the whole file is read; an `else`, for one, is right only there.
    Diagnostics mistakes = {.arena = arena};
    Node *copy = node_new(arena, conversation != NULL ? NODE_CONVERSATION : block->kind, row->span);
    script_parse_block(arena, copy, lines, row->span, &mistakes);
    if (copy->body == NULL) {
        return plan_refuse(plan, "there is nothing to add");
    }
    if (mistakes.error_count == 0 && make_unlike(plan, conversation, copy)) {
        Buffer printed = {.arena = arena};
        for (const Node *top = copy->body; top; top = top->next) {
            buffer_add(&printed, script_print(arena, top, 0, 0));
        }
        lines = buffer_str(&printed);
    }
    plan_add_focused(plan, put(plan, row, copy->body, lines));
    return true;
}

bool plan_move(Plan *plan, const Node *row) {
    const Node *to = plan_find(plan, plan_field(plan, "to"));
    if (to == NULL) {
        return false;
    }
    for (const Node *above = to; above; above = above->parent) {
        if (above == row) {
            return plan_refuse(plan, "a row cannot be moved into itself");
        }
    }
    unsigned flags = 0;
    for (const Node *inner = row; inner; inner = node_walk_rows(inner, row)) {
        flags |= plan_would_lose_id(plan, inner) ? PRINT_IDS : 0;
    }
    plan_add(plan, edit_remove(row));
    plan_add_focused(plan, put(plan, to, row, plan_excerpt(plan->arena, row, flags)));
    return true;
}

// ---- Links

// Points a jump, or the `goto` that ends a block, at `target`; a block without one gains it.
static Edit link_to(Arena *arena, const Node *row, Str target) {
    bool jumps = row->kind == NODE_GOTO || row->kind == NODE_CALL || row->kind == NODE_START_AT;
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
    Str owner;
    Str node;
    if (str_cut(target, '.', &owner, &node) &&
        str_equal(owner, node_name(node_enclosing(row, NODE_CONVERSATION)))) {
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
    Str wanted = str_trim(plan_field(plan, "name"));
    Str name = free_name(arena, conversation, &(Map){.arena = arena},
                         wanted.length > 0 ? syntax_legal_name(arena, wanted) : STR("untitled"));
    if (json_is_true(json_object_get(plan->wish, "linked"))) {
        plan_add(plan, link_to(arena, row, name));
    }
    plan_add_focused(plan, edit_append(arena, conversation,
                                       str_format(arena, "\nnode " STR_FMT, STR_ARG(name))));
    return true;
}
