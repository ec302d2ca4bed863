// Chooses the action, and proofreads the scripts that come of it.
#include "studio/graph/plan.h"

#include "script/parse.h"

static const DiagnosticKind cannot_edit = {"cannot-edit", SEVERITY_ERROR,
                                           "A change to the graph cannot be made in the script."};

bool plan_refuse(Plan *plan, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_list(&plan->refusals, &cannot_edit, (Span){0}, format, arguments);
    va_end(arguments);
    return false;
}

bool plan_refuse_as_conflict(Plan *plan, const char *file_name) {
    plan->is_conflict = true;
    return plan_refuse(plan, "someone else has changed that part of %s", file_name);
}

Str plan_field(const Plan *plan, const char *name) {
    return json_to_str(json_object_get(plan->wish, name));
}

const Node *plan_find(Plan *plan, Str key) {
    const Node *row = map_get(&plan->keys.rows, key);
    if (row == NULL) {
        plan_refuse_as_conflict(plan, plan->file->name);
    }
    return row;
}

void plan_add(Plan *plan, Edit edit) {
    LIST_PUSH(plan->arena, &plan->edits, edit);
}

void plan_add_focused(Plan *plan, Edit edit) {
    plan_add(plan, edit);
    plan->focus = plan->edits.count;
}

const ProjectFile *plan_find_script(const Plan *plan, Str name) {
    const ProjectFile *found = str_is(name, plan->file->name) ? plan->file : NULL;
    for (size_t i = 0; i < plan->project->files.count; i++) {
        const ProjectFile *file = &plan->project->files.items[i];
        found = str_is(name, file->name) ? file : found;
    }
    return found != NULL && found->reading == NULL ? found : NULL;
}

bool plan_is_block(const Node *row) {
    return row->kind == NODE_NODE || row->kind == NODE_STORY ||
           (row->kind >= NODE_RULE && row->kind <= NODE_GOAL);
}

bool plan_would_lose_id(const Plan *plan, const Node *row) {
    if (row->identity == NULL || !row->identity->stamped || node_option(row, OPTION_ID) != NULL) {
        return false;
    }
    bool is_used = false;
    for (size_t i = 0; i < plan->catalog->locale_count; i++) {
        is_used |= catalog_translation(plan->catalog->locales[i], row->identity->id) != NULL;
    }
    for (size_t i = 0; i < plan->catalog->voice_count; i++) {
        is_used |= catalog_takes(plan->catalog->voices[i], row->identity->id) != NULL;
    }
    return is_used;
}

bool plan_copy(Plan *plan, Str *script) {
    plan->refusals = (Diagnostics){.arena = plan->arena};
    plan->keys = keys_make(plan->arena, plan->file->tree);
    IntMap rows = {.arena = plan->arena};
    bool has_all = plan_find_all(plan, &rows);
    *script = plan_excerpt(plan, &rows, NULL);
    return has_all;
}

// ---- Choosing

typedef struct Action {
    const char *name;
    bool (*plan)(Plan *plan, const Node *row);
    enum { ON_TEXT, ON_FILE_OR_ROW, ON_ROW } works;
} Action;

static const Action actions[] = {
    {"insert", plan_insert, ON_FILE_OR_ROW},
    {"paste", plan_paste, ON_FILE_OR_ROW},
    {"remove", plan_remove, ON_FILE_OR_ROW},
    {"change", plan_change, ON_ROW},
    {"move", plan_move, ON_FILE_OR_ROW},
    {"link", plan_link, ON_ROW},
    {"add_node", plan_add_node, ON_ROW},
    {"rename", plan_rename, ON_ROW},
    {"type", plan_type, ON_TEXT},
    {"patch", plan_patch, ON_TEXT},
};

static bool act(Plan *plan, const Action *action) {
    plan->is_on_rows = action->works != ON_TEXT;
    if (!plan->is_on_rows) {
        return action->plan(plan, NULL);
    }
    if (plan->file->has_syntax_errors) {
        return plan_refuse(plan, "%s has errors; mend them in its text first", plan->file->name);
    }
    plan->keys = keys_make(plan->arena, plan->file->tree);
    const Node *row = plan_find(plan, plan_field(plan, "key"));
    if (row == NULL) {
        return false;
    }
    if (row->kind == NODE_FILE && action->works == ON_ROW) {
        return plan_refuse(plan, "`%s` needs the `key` of a row", action->name);
    }
    const char *fault = fields_fault(json_object_get(plan->wish, "fields"));
    if (fault != NULL) {
        return plan_refuse(plan, "%s", fault);
    }
    return action->plan(plan, row);
}

// ---- Proofreading

// The outermost rows of the new tree that start in the text of the focused edit.
static NodeList focused_rows(const Plan *plan, const Node *tree) {
    Span focus = plan->edits.items[plan->focus - 1].span;
    size_t offset = focus.start;
    for (size_t i = 0; i < plan->edits.count; i++) {
        Edit edit = plan->edits.items[i];
        bool is_earlier =
            edit.span.start < focus.start || (edit.span.end == focus.start && i + 1 < plan->focus);
        if (edit.span.source == focus.source && is_earlier) {
            offset += edit.text.length - (edit.span.end - edit.span.start);
        }
    }
    size_t end = offset + plan->edits.items[plan->focus - 1].text.length;
    NodeList rows = {0};
    for (Node *row = node_walk_rows(tree, tree); row != NULL && row->span.start < end;) {
        bool is_new = row->span.start >= offset && row->kind != NODE_MENU;
        if (is_new) {
            LIST_PUSH(plan->arena, &rows, row);
        }
        row = is_new ? node_walk_past(row, tree) : node_walk_rows(row, tree);
    }
    return rows;
}

// What was typed in one field must not be read back as part of another.
static bool check_fields(Plan *plan, const Node *row) {
    const json_t *given = json_object_get(plan->wish, "fields");
    const char *fault = given != NULL ? fields_misreading(plan->arena, row, &plan->meant) : NULL;
    return fault == NULL || plan_refuse(plan, "%s", fault);
}

static size_t count_syntax_errors(Arena *arena, const Source *source) {
    Diagnostics found = {.arena = arena};
    script_parse(arena, source, &found);
    return found.error_count;
}

// Text that is being typed may pass through any shape, but a row is not put where it cannot stand.
static bool check_placement(Plan *plan, const Node *before, const Node *after) {
    Diagnostics old = {.arena = plan->arena};
    Diagnostics found = {.arena = plan->arena};
    story_check_placement(after, &found);
    if (found.error_count > 0) {
        story_check_placement(before, &old);
    }
    if (found.error_count > old.error_count) {
        diagnostics_append(&plan->refusals, &found);
    }
    return found.error_count <= old.error_count;
}

static bool draft(Plan *plan, const ProjectFile *file) {
    Arena *arena = plan->arena;
    Str text = {0};
    if (!edit_apply(arena, file->source, plan->edits.items, plan->edits.count, &text)) {
        return plan_refuse(plan, "those changes overlap");
    }
    if (file->reading != NULL) {
        return plan_refuse(plan, "that would change %s, which is not a script; convert it first",
                           file->name);
    }
    const Source *source = source_from_text(arena, file->source->path, text);
    Diagnostics found = {.arena = arena};
    diagnostics_check_source(&found, source);
    const Node *tree = script_parse(arena, source, &found);
    // A file that is broken already may be mended one error at a time.
    size_t allowed = file->has_syntax_errors ? count_syntax_errors(arena, file->source) : 0;
    if (found.error_count > allowed) {
        diagnostics_append(&plan->refusals, &found);
        return false;
    }
    if (plan->is_on_rows && !check_placement(plan, file->tree, tree)) {
        return false;
    }
    if (!str_equal(text, file->source->text)) {
        LIST_PUSH(arena, &plan->drafts, (Draft){file, text});
    }
    if (plan->focus == 0 || plan->edits.items[plan->focus - 1].span.source != file->source) {
        return true;
    }
    NodeList rows = focused_rows(plan, tree);
    Keys keys = keys_make(arena, tree);
    for (size_t i = 0; i < rows.count; i++) {
        LIST_PUSH(arena, &plan->new_keys, keys_of(&keys, rows.items[i]));
    }
    return rows.count > 0 ? check_fields(plan, rows.items[0])
                          : plan_refuse(plan, "that is only a comment; type it in the text");
}

static bool is_edited(const Plan *plan, const ProjectFile *file) {
    for (size_t i = 0; i < plan->edits.count; i++) {
        if (plan->edits.items[i].span.source == file->source) {
            return true;
        }
    }
    return false;
}

bool plan_make(Plan *plan) {
    plan->refusals = (Diagnostics){.arena = plan->arena};
    const Action *action = actions;
    while (!str_is(plan_field(plan, "action"), action->name)) {
        if (++action == actions + COUNT_OF(actions)) {
            return plan_refuse(plan, "there is no such action");
        }
    }
    bool is_sound = act(plan, action) && (!is_edited(plan, plan->file) || draft(plan, plan->file));
    for (size_t i = 0; is_sound && i < plan->project->files.count; i++) {
        const ProjectFile *file = &plan->project->files.items[i];
        is_sound = file == plan->file || !is_edited(plan, file) || draft(plan, file);
    }
    return is_sound;
}
