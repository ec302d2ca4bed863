// Chooses the action, and proofreads the scripts that come of it.
#include "studio/graph/plan.h"

#include "script/parse.h"
#include "script/print.h"
#include "script/words.h"
#include "studio/graph/fields.h"

static const DiagnosticKind cannot_edit = {"cannot-edit", SEVERITY_ERROR,
                                           "A change to the graph cannot be made in the script."};

bool plan_refuse(Plan *plan, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_list(&plan->refusals, &cannot_edit, (Span){0}, format, arguments);
    va_end(arguments);
    return false;
}

static bool refuse_as_conflict(Plan *plan, const char *name) {
    plan->is_conflict = true;
    return plan_refuse(plan, "someone else has changed that part of %s", name);
}

Str plan_field(const Plan *plan, const char *name) {
    return json_to_str(json_object_get(plan->wish, name));
}

const Node *plan_find(Plan *plan, Str key) {
    const Node *row = map_get(&plan->keys.rows, key);
    if (row == NULL) {
        refuse_as_conflict(plan, plan->file->name);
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

const Node *plan_parent(const Node *row) {
    const Node *parent = row->parent;
    return row->part == PART_BRANCH    ? plan_parent(parent)
           : parent->kind == NODE_MENU ? parent->parent
                                       : parent;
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

Str plan_excerpt(Arena *arena, const Node *row, unsigned print_flags) {
    return str_trim_start(script_print(arena, row, 0, print_flags));
}

// ---- The actions that need no file of their own

static bool plan_change(Plan *plan, const Node *row) {
    const json_t *given = json_object_get(plan->wish, "fields");
    Str line = rewrite_on_one_line(plan->arena, plan_field(plan, "script"));
    if (given != NULL && words_has_text(row->kind)) {
        Fields fields = fields_overlay(plan->arena, fields_read(plan->arena, row), given);
        line = fields_reprint(plan->arena, row, &fields);
    }
    if (line.length == 0) {
        return plan_refuse(plan, "a row cannot be empty; delete it instead");
    }
    plan_add_focused(plan, (Edit){row->span, line});
    return true;
}

static bool add_patch(Plan *plan, const ProjectFile *file, const Patch *patch) {
    Edit edit;
    if (!patch_locate(patch, file->source, &edit)) {
        return refuse_as_conflict(plan, file->name);
    }
    plan_add(plan, edit);
    return true;
}

static bool plan_type(Plan *plan, const Node *row) {
    (void)row;
    Patch patch = patch_between(plan_field(plan, "was"), plan_field(plan, "script"));
    Str added = str_replace(plan->arena, patch.added, STR("\r\n"), STR("\n"));
    patch.added = str_replace(plan->arena, added, STR("\n"), plan->file->source->newline);
    return (patch.removed.length == 0 && added.length == 0) || add_patch(plan, plan->file, &patch);
}

static const ProjectFile *find_script(const Plan *plan, Str name) {
    for (size_t i = 0; i < plan->project->files.count; i++) {
        const ProjectFile *file = &plan->project->files.items[i];
        if (str_is(name, file->name) && file->reading == NULL) {
            return file;
        }
    }
    return NULL;
}

static bool plan_patch(Plan *plan, const Node *row) {
    (void)row;
    const json_t *patches = json_object_get(plan->wish, "patches");
    for (size_t i = 0; i < json_array_size(patches); i++) {
        const json_t *given = json_array_get(patches, i);
        Str name = json_to_str(json_object_get(given, "file"));
        const ProjectFile *file = find_script(plan, name);
        Patch patch = {(uint32_t)json_integer_value(json_object_get(given, "line")),
                       json_to_str(json_object_get(given, "before")),
                       json_to_str(json_object_get(given, "removed")),
                       json_to_str(json_object_get(given, "added")),
                       json_to_str(json_object_get(given, "after"))};
        if (file == NULL ? !refuse_as_conflict(plan, name.data) : !add_patch(plan, file, &patch)) {
            return false;
        }
    }
    return true;
}

typedef struct Action {
    const char *name;
    bool (*plan)(Plan *plan, const Node *row);
    enum { ON_TEXT, ON_FILE_OR_ROW, ON_ROW } works;
} Action;

static const Action actions[] = {
    {"insert", plan_insert, ON_FILE_OR_ROW},
    {"remove", plan_remove, ON_FILE_OR_ROW},
    {"change", plan_change, ON_ROW},
    {"move", plan_move, ON_ROW},
    {"link", plan_link, ON_ROW},
    {"node", plan_add_node, ON_ROW},
    {"rename", plan_rename, ON_ROW},
    {"type", plan_type, ON_TEXT},
    {"patch", plan_patch, ON_TEXT},
};

static bool act(Plan *plan, const Action *action) {
    if (action->works == ON_TEXT) {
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
    Str was = plan_field(plan, "was");
    if (was.length > 0 && !str_equal(was, span_text(row->span))) {
        plan->is_conflict = true;
        return plan_refuse(plan, "someone else has changed this to “" STR_FMT "”",
                           STR_ARG(script_print_inline(plan->arena, row, PRINT_CANONICAL)));
    }
    return action->plan(plan, row);
}

// ---- Proofreading

// The first row of the new tree at or after the place where the focused edit landed.
static const Node *focused_row(const Plan *plan, const Node *tree) {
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
    const Node *row = node_walk_rows(tree, tree);
    while (row != NULL && (row->span.start < offset || row->kind == NODE_MENU)) {
        row = node_walk_rows(row, tree);
    }
    return row;
}

// A tag with a full stop in it, say, would silently become part of the text.
static bool check_fields(Plan *plan, const Node *row) {
    const json_t *given = json_object_get(plan->wish, "fields");
    if (given == NULL) {
        return true;
    }
    Fields read = fields_read(plan->arena, row);
    Fields meant = fields_overlay(plan->arena, read, given);
    if (!words_has_text(row->kind) || !str_equal(read.of[FIELD_SPEAKER], meant.of[FIELD_SPEAKER])) {
        return plan_refuse(plan, "a speaker is one name, such as `Abel`");
    }
    return str_ends_with(read.of[FIELD_TAGS], meant.of[FIELD_TAGS]) ||
           plan_refuse(plan, "a tag starts with a letter, as in `#tired` or `#mood:low`");
}

static size_t count_syntax_errors(Arena *arena, const Source *source) {
    Diagnostics found = {.arena = arena};
    script_parse(arena, source, &found);
    return found.error_count;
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
    if (!str_equal(text, file->source->text)) {
        LIST_PUSH(arena, &plan->drafts, (Draft){file, text});
    }
    const Node *row = file == plan->file && plan->focus > 0 ? focused_row(plan, tree) : NULL;
    if (row != NULL) {
        Keys keys = keys_make(arena, tree);
        plan->key = keys_of(&keys, row);
    }
    return row == NULL || check_fields(plan, row);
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
