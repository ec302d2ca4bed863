// The action that makes a row say something else.
#include "studio/graph/plan.h"

#include "script/parse.h"
#include "script/print.h"
#include "script/words.h"

// The row that a line would be, where `row` stands; NULL if it is only a comment.
static const Node *parse_in_place_of(Arena *arena, const Node *row, Str line) {
    const Source *source = source_from_text(arena, "", line);
    Node *block = node_new(arena, keys_parent(row)->kind, row->span);
    script_parse_block(arena, block, source->text, span_of(source, source->text),
                       &(Diagnostics){.arena = arena});
    return block->body != NULL && block->body->kind == NODE_MENU ? block->body->body : block->body;
}

// Whether the given fields can be set although the row is no longer `was`: it is still the same
// line, and whoever changed it left those fields alone.
static bool changed_elsewhere(const Plan *plan, const Node *row, Str was, const json_t *given) {
    Arena *arena = plan->arena;
    const Node *old = parse_in_place_of(arena, row, was);
    if (old == NULL || old->kind != row->kind) {
        return false;
    }
    Fields base = fields_read(arena, old);
    Fields theirs = fields_read(arena, row);
    const Node *ids[] = {node_option(old, OPTION_ID), node_option(row, OPTION_ID)};
    bool merges = str_equal(base.of[FIELD_TEXT], theirs.of[FIELD_TEXT]) ||
                  (ids[0] && ids[1] && str_equal(ids[0]->text, ids[1]->text));
    Fields merged = fields_overlay(arena, theirs, given);
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        merges &= str_equal(theirs.of[i], merged.of[i]) || str_equal(theirs.of[i], base.of[i]);
    }
    return merges;
}

static Str without_name(Arena *arena, const Node *row) {
    const Node *part = node_part(row, PART_NAME);
    Str text = row->span.source->text;
    return str_concat(arena, str_slice(text, row->span.start, part->span.start),
                      str_slice(text, part->span.end, row->span.end));
}

// Whether `typed` is that goal, story or the like under another name.
static bool is_renaming(const Node *row, const Node *typed) {
    return typed != NULL && typed->kind == row->kind && keys_is_named(row) &&
           keys_is_named(typed) && !str_equal(node_name(row), node_name(typed));
}

// A row's id is not shown while it is typed in, and stays unless another is given.
static Str with_id_of(Arena *arena, const Node *row, const Node *typed, Str line) {
    const Node *id = node_option(row, OPTION_ID);
    if (id != NULL && typed != NULL && typed->kind == row->kind && !(typed->flags & NODE_BROKEN) &&
        node_option(typed, OPTION_ID) == NULL) {
        Edit edit = edit_add_id(arena, typed, id->text);
        edit_apply(arena, typed->span.source, &edit, 1, &line);
    }
    return line;
}

// What the ids of the rows inside it are derived from.
static Str title_of(const Node *row) {
    return row != NULL && row->kind == NODE_RULE && node_part(row, PART_EVENT) != NULL
               ? node_part(row, PART_EVENT)->text
               : node_name(row);
}

static bool replace_line(Plan *plan, const Node *row, Str line) {
    const Node *typed = parse_in_place_of(plan->arena, row, line);
    if (is_renaming(row, typed)) {
        return str_equal(without_name(plan->arena, row), without_name(plan->arena, typed))
                   ? plan_rename_to(plan, row, node_name(typed))
                   : plan_refuse(plan, "change the name by itself first, so that its uses follow");
    }
    if (!str_equal(title_of(row), title_of(typed))) {
        plan_keep_ids(plan, row);
    }
    plan_add_focused(plan, (Edit){row->span, line});
    return true;
}

bool plan_change(Plan *plan, const Node *row) {
    const json_t *given = json_object_get(plan->wish, "fields");
    bool has_fields = given != NULL && words_has_text(row->kind);
    Str line = rewrite_on_one_line(plan->arena, plan_field(plan, "script"));
    if (has_fields) {
        plan->meant = fields_overlay(plan->arena, fields_read(plan->arena, row), given);
        line = fields_reprint(plan->arena, row, &plan->meant);
    }
    if (!has_fields && line.length > 0) {
        line = with_id_of(plan->arena, row, parse_in_place_of(plan->arena, row, line), line);
    }
    Str was = plan_field(plan, "was");
    Str now = span_text(row->span);
    if (was.length > 0 && !str_equal(was, now) && !str_equal(line, now) &&
        !(has_fields && changed_elsewhere(plan, row, was, given))) {
        plan->is_conflict = true;
        return plan_refuse(plan, "someone else has changed this to “" STR_FMT "”",
                           STR_ARG(script_print_inline(plan->arena, row, PRINT_CANONICAL)));
    }
    if (line.length == 0) {
        return plan_refuse(plan, "a row cannot be empty; delete it instead");
    }
    return replace_line(plan, row, line);
}
