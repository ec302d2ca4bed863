// What the graph asks about rows before it edits them: their text, and where they have gone.
#include "studio/graph/outline.h"
#include "studio/graph/plan.h"
#include "studio/graph/trace.h"

void api_copy_rows(Request *request) {
    const Snapshot *snapshot = workspace_settled(request->studio->workspace, request->arena);
    const Project *project = snapshot->build->project;
    Plan plan = {request->arena, project, snapshot->table.catalog,
                 outline_require_file(request, project, request_field(request, "file")),
                 request->body};
    Str script = {0};
    if (plan.file != NULL && plan_copy(&plan, &script)) {
        reply_json(request, 200, json_pack("{s:o}", "script", json_from_str(script)));
    } else if (plan.file != NULL) {
        view_reply_problems(request, 409, "conflict", &plan.refusals);
    }
}

static void reply_trace(Outline *outline, const Trace *trace) {
    json_t *newcomers = json_array();
    for (size_t i = 0; i < trace->newcomers.count; i++) {
        json_array_append_new(newcomers, outline_row(outline, trace->newcomers.items[i]));
    }
    reply_json(outline->request, 200,
               json_pack("{s:o,s:o,s:s*,s:b,s:o}", "box",
                         json_from_str(outline_key(outline, trace->box)), "row",
                         outline_row(outline, trace->row), "place", trace->place, "certain",
                         trace->is_certain, "newcomers", newcomers));
}

void api_trace_row(Request *request) {
    Outline outline = outline_open(request);
    const ProjectFile *file =
        outline_require_file(request, outline.project, request_field(request, "file"));
    if (file == NULL) {
        return;
    }
    Sighting seen = {request_field(request, "box"), request_list(request, "lines"),
                     (size_t)json_integer_value(json_object_get(request->body, "index"))};
    if (seen.index >= seen.lines.count) {
        reply_error(request, 422, "invalid", "`index` must be that of one of the `lines`");
        return;
    }
    Keys keys = keys_make(request->arena, file->tree);
    Trace trace = trace_row(request->arena, &keys, &seen);
    if (trace.box == NULL) {
        reply_error(request, 404, "not-found", "someone else has deleted the box that this was in");
    } else {
        reply_trace(&outline, &trace);
    }
}
