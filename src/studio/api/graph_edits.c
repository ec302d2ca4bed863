// What the graph writes: edits to scripts, the positions of boxes, and converted files.
#include "project/layout.h"
#include "script/parse.h"
#include "studio/graph/outline.h"
#include "studio/graph/plan.h"

// ---- Scripts

// The script that a request names, which may be one that is yet to be made. NULL having answered.
static const ProjectFile *script_to_edit(Request *request, const Project *project) {
    Arena *arena = request->arena;
    Str name = request_field(request, "file");
    const ProjectFile *file = outline_find_file(project, name);
    const char *path = path_inside(arena, request->studio->root, name);
    if (path == NULL || (file == NULL && !path_has_extension(path, ".wilco"))) {
        reply_error(request, 422, "bad-name", "a script is a .wilco file in the story's folder");
        return NULL;
    }
    if (file == NULL && !project_would_include(project, name.data)) {
        reply_error(request, 422, "bad-name", "%s would not be part of this story", name.data);
        return NULL;
    }
    if (file != NULL) {
        return file;
    }
    ProjectFile fresh = {.name = name.data, .source = source_from_text(arena, path, STR(""))};
    fresh.tree = script_parse(arena, fresh.source, &(Diagnostics){.arena = arena});
    return arena_copy(arena, &fresh, sizeof fresh);
}

static bool is_new(const Plan *plan, const ProjectFile *file) {
    return outline_find_file(plan->project, str_from(file->name)) == NULL;
}

static json_t *list_undoing(const Plan *plan) {
    json_t *patches = json_array();
    for (size_t i = 0; i < plan->drafts.count; i++) {
        const Draft *draft = &plan->drafts.items[i];
        json_t *patch = patch_between(plan->arena, source_from_text(plan->arena, "", draft->text),
                                      draft->file->source);
        value_set_text(patch, "file", str_from(draft->file->name));
        if (is_new(plan, draft->file)) {
            json_object_set_new(patch, "removes_file", json_true());
        }
        json_array_append_new(patches, patch);
    }
    return patches;
}

// What `check` would say about the row, if the edit were made.
static json_t *foresee(Request *request, const Plan *plan) {
    if (plan->drafts.count == 0 || plan->new_keys.count == 0 || plan->new_name.length > 0) {
        return json_array();
    }
    ProjectOverlay overlay = {plan->file->source->path, plan->drafts.items[0].text};
    Project *project =
        project_load(request->studio->root, &(ProjectOptions){&overlay, 1, .skip_catalog = true});
    Outline outline = outline_of(request, project);
    const ProjectFile *file = project_find_file(project, overlay.path);
    const FindingList *found = NULL;
    if (file != NULL) {
        Keys keys = keys_make(request->arena, file->tree);
        found =
            int_map_get(&outline.on_row, (uintptr_t)map_get(&keys.rows, plan->new_keys.items[0]));
    }
    json_t *findings =
        found ? outline_findings(&outline, found->items, found->count) : json_array();
    project_destroy(project);
    return findings;
}

static bool write_drafts(Request *request, const Plan *plan, Diagnostics *failures) {
    ScriptWrite *writes = ARENA_ARRAY(request->arena, ScriptWrite, plan->drafts.count);
    for (size_t i = 0; i < plan->drafts.count; i++) {
        const ProjectFile *file = plan->drafts.items[i].file;
        writes[i] = (ScriptWrite){str_from(file->name), is_new(plan, file) ? NULL : file->source,
                                  plan->drafts.items[i].text};
    }
    return plan->drafts.count == 0 ||
           workspace_write_scripts(request->studio->workspace, writes, plan->drafts.count,
                                   (Author){request->account.name}, failures);
}

static bool write_layout(Request *request, const BoxLayout *layout, Str *error) {
    Str name = str_from(path_relative(request->arena, request->studio->root, layout->path));
    *error = str_format(request->arena, "%s lies outside the story's folder", name.data);
    return path_inside(request->arena, request->studio->root, name) && layout_write(layout, error);
}

// Before the script is written, so that nobody sees the new name without its position.
static void carry_positions(Request *request, const Plan *plan) {
    Str name = str_from(plan->file->name);
    workspace_lock_script(request->studio->workspace, name);
    BoxLayout layout = layout_read(request->arena, plan->file);
    if (files_exists(layout.path)) {
        layout_copy(&layout, plan->old_name, plan->new_name);
        write_layout(request, &layout, &(Str){0});
    }
    workspace_unlock_script(request->studio->workspace, name);
}

// Once it has been written empty, so that the history says who took its lines away.
static void remove_script(Request *request, const ProjectFile *file) {
    Arena *arena = request->arena;
    Workspace *workspace = request->studio->workspace;
    workspace_lock_script(workspace, str_from(file->name));
    const Source *left = source_read(arena, file->source->path, NULL);
    if (left != NULL && left->text.length == 0 && files_remove(arena, left->path, NULL)) {
        files_remove(arena, layout_read(arena, file).path, NULL);
    }
    workspace_unlock_script(workspace, str_from(file->name));
    workspace_refresh(workspace, arena);
}

static json_t *list_conflicts(const Plan *plan) {
    json_t *conflicts = json_array();
    for (size_t i = 0; i < plan->conflicts.count; i++) {
        const Conflict *conflict = &plan->conflicts.items[i];
        json_array_append_new(
            conflicts, json_pack("{s:o,s:I,s:o,s:o}", "id", json_from_str(conflict->id), "line",
                                 (json_int_t)conflict->line, "mine", json_from_str(conflict->mine),
                                 "theirs", json_from_str(conflict->theirs)));
    }
    return conflicts;
}

static void reply_refusal(Request *request, const Plan *plan) {
    json_t *details = json_object();
    if (plan->conflicts.count > 0) {
        json_object_set_new(details, "text_conflicts", list_conflicts(plan));
    }
    if (plan->suggestion.length > 0) {
        value_set_text(details, "suggestion", plan->suggestion);
    }
    if (plan->merged.length > 0) {
        json_object_set_new(details, "merged",
                            json_pack("{s:o,s:o}", "was",
                                      outline_text(request->arena, plan->file->source->text),
                                      "script", outline_text(request->arena, plan->merged)));
    }
    view_reply_problems_with(request, plan->is_conflict ? 409 : 422,
                             plan->is_conflict ? "conflict" : "invalid", &plan->refusals, details);
}

static json_t *list_keys(const Plan *plan) {
    json_t *keys = json_array();
    for (size_t i = 0; i < plan->new_keys.count; i++) {
        json_array_append_new(keys, json_from_str(plan->new_keys.items[i]));
    }
    return keys;
}

// False, without an answer, if the files were ahead of the snapshot.
static bool try_editing(Request *request, const Snapshot *snapshot) {
    const Project *project = snapshot->build->project;
    Plan plan = {request->arena, project, snapshot->table.catalog, script_to_edit(request, project),
                 request->body};
    if (plan.file == NULL) {
        return true;
    }
    if (!plan_make(&plan)) {
        reply_refusal(request, &plan);
        return true;
    }
    bool is_trial = json_is_true(json_object_get(request->body, "trial"));
    if (!is_trial && plan.new_name.length > 0) {
        carry_positions(request, &plan);
    }
    Diagnostics failures = {.arena = request->arena};
    if (!is_trial && !write_drafts(request, &plan, &failures)) {
        return !view_is_changed_file(&failures) &&
               !view_reply_problems(request, 507, "cannot-write", &failures);
    }
    if (!is_trial && plan.removes_file) {
        remove_script(request, plan.file);
    }
    reply_json(request, 200,
               json_pack("{s:o,s:o,s:o}", "keys", list_keys(&plan), "undo", list_undoing(&plan),
                         "findings", is_trial ? foresee(request, &plan) : json_array()));
    return true;
}

void api_edit_graph(Request *request) {
    Workspace *workspace = request->studio->workspace;
    const Snapshot *snapshot = workspace_settled(workspace, request->arena);
    for (int tries = 0; tries < VIEW_MOST_TRIES; tries++) {
        if (tries > 0 || project_has_changed(snapshot->build->project)) {
            snapshot = workspace_refresh(workspace, request->arena);
        }
        if (try_editing(request, snapshot)) {
            return;
        }
    }
    view_reply_busy(request);
}

// ---- Positions

void api_place_boxes(Request *request) {
    Workspace *workspace = request->studio->workspace;
    const Project *project = workspace_settled(workspace, request->arena)->build->project;
    Str name = request_field(request, "file");
    const ProjectFile *file = outline_require_file(request, project, name);
    if (file == NULL) {
        return;
    }
    workspace_lock_script(workspace, name);
    BoxLayout layout = layout_read(request->arena, file);
    if (project->diagnostics.error_count == 0) {
        layout_prune(&layout, project->story);
    }
    const json_t *boxes = json_object_get(request->body, "boxes");
    bool has_bad_id = false;
    for (size_t i = 0; i < json_array_size(boxes); i++) {
        const json_t *box = json_array_get(boxes, i);
        Str id = json_to_str(json_object_get(box, "id"));
        has_bad_id |= id.length == 0 || str_span_until(id, " \t\r\n") < id.length;
        layout_put(&layout, id,
                   (Spot){json_integer_value(json_object_get(box, "x")),
                          json_integer_value(json_object_get(box, "y")),
                          json_is_true(json_object_get(box, "collapsed"))});
    }
    Str error = {0};
    if (has_bad_id) {
        reply_error(request, 422, "invalid", "the id of a box is one word");
    } else if (write_layout(request, &layout, &error)) {
        events_publish(request->studio->events, "layout",
                       json_pack("{s:o}", "file", json_from_str(name)));
        reply_nothing(request);
    } else {
        reply_error(request, 507, "cannot-write", STR_FMT, STR_ARG(error));
    }
    workspace_unlock_script(workspace, name);
}

// ---- Converting

// The script takes the file's place only if the story is no worse for it.
static bool swap_for_script(Request *request, const Project *project, const ProjectFile *file) {
    Arena *arena = request->arena;
    const char *original = file->source->path;
    const char *aside = str_format(arena, "%s.converted", original).data;
    const char *name = path_with_extension(arena, file->name, ".wilco");
    const char *path = path_with_extension(arena, original, ".wilco");
    if (files_exists(path) || files_exists(aside)) {
        return reply_error(request, 409, "name-taken", "there is a %s already",
                           path_name(files_exists(path) ? path : aside));
    }
    BoxLayout layout = layout_read(arena, file);
    ProjectOverlay script = {path, project_convert(arena, file)};
    Str error = {0};
    if (!files_rename(arena, original, aside, &error)) {
        return reply_error(request, 507, "cannot-write", STR_FMT, STR_ARG(error));
    }
    Project *trial = project_load(project->root, &(ProjectOptions){&script, 1, true});
    Diagnostics failures = {.arena = arena};
    if (trial->diagnostics.error_count > project->diagnostics.error_count) {
        view_reply_problems(request, 422, "invalid", &trial->diagnostics);
    } else if (workspace_write_script(request->studio->workspace, str_from(name), NULL, script.text,
                                      (Author){request->account.name}, &failures)) {
        reply_json(request, 201, json_pack("{s:o}", "file", json_from_str(str_from(name))));
    } else {
        view_reply_problems(request, 507, "cannot-write", &failures);
    }
    project_destroy(trial);
    if (request->reply.status != 201) {
        return !files_rename(arena, aside, original, NULL);
    }
    return layout.spots.count == 0 || write_layout(request, &layout, &error);
}

void api_convert_file(Request *request) {
    // Converting changes the tree, so it needs a project of its own.
    Project *project = project_load(request->studio->root, &(ProjectOptions){.skip_catalog = true});
    const ProjectFile *file =
        outline_require_file(request, project, request_field(request, "file"));
    if (file != NULL && (file->reading == NULL || file->has_syntax_errors)) {
        reply_error(request, 422, "invalid", "%s %s", file->name,
                    file->reading == NULL ? "is a script already" : "has errors; mend those first");
    } else if (file != NULL && view_require_inside(request, file->source->path)) {
        swap_for_script(request, project, file);
    }
    project_destroy(project);
}
