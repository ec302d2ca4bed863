// Finds the runs in a file that someone hands over: a recording, a test or an explorer's report.
#include "studio/graph/run.h"

#include "player/replay.h"
#include "studio/http/request.h"

// Adds the transcript as a run if it has any commands, or if it is `wanted` even without.
static json_t *add_run(Arena *arena, json_t *runs, Str text, bool wanted) {
    Transcript transcript = transcript_read(arena, source_from_text(arena, "", text));
    if (transcript.steps.count < 2 && !wanted) {
        return NULL;
    }
    json_t *commands = json_array();
    for (size_t i = 1; i < transcript.steps.count; i++) {
        json_array_append_new(commands, json_from_str(transcript.steps.items[i].command));
    }
    json_t *run = json_pack("{s:o}", "commands", commands);
    json_array_append_new(runs, run);
    return run;
}

// A report's paths start from wherever it was made, so the longest name that ends one is meant.
static const ProjectFile *file_meant(Arena *arena, const Project *project, Str path) {
    path = str_concat(arena, STR("/"), str_replace(arena, path, STR("\\"), STR("/")));
    const ProjectFile *best = NULL;
    for (size_t i = 0; i < project->files.count; i++) {
        const ProjectFile *file = &project->files.items[i];
        if ((best == NULL || strlen(file->name) > strlen(best->name)) &&
            str_ends_with(path, str_format(arena, "/%s", file->name))) {
            best = file;
        }
    }
    return best;
}

// The story may have lost that file or that line since.
static void set_place(Arena *arena, const Project *project, const json_t *finding, json_t *run) {
    const ProjectFile *file =
        file_meant(arena, project, json_to_str(json_object_get(finding, "file")));
    double line = json_number_value(json_object_get(finding, "line"));
    if (file != NULL && line >= 1 &&
        line <= source_line_number(file->source, (uint32_t)file->source->text.length)) {
        value_set_text(run, "file", str_from(file->name));
        value_set_number(run, "line", (int64_t)line);
        if (path_inside(arena, project->root, str_from(file->name)) != NULL) {
            Str script = str_trim(source_line(file->source, (uint32_t)line));
            value_set_text(run, "script", str_slice(script, 0, str_find(script, STR(" #id:"))));
        }
    }
}

// Each broken promise is among the diagnostics too. Some findings have no run that leads to them.
static const char *read_report(Arena *arena, const Run *run, const json_t *findings, json_t *runs) {
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        Str transcript = json_to_str(json_object_get(finding, "transcript"));
        json_t *added = add_run(arena, runs, transcript, true);
        value_set_text(added, "code", json_to_str(json_object_get(finding, "code")));
        value_set_text(added, "message", json_to_str(json_object_get(finding, "message")));
        set_place(arena, stage_project(run->stage), finding, added);
    }
    return json_array_size(runs) == 0 ? "that report has no findings" : NULL;
}

static const char *read_text(Arena *arena, const Run *run, const Source *source, json_t *runs) {
    const json_t *report = json_parse_source(arena, source, &(Diagnostics){.arena = arena});
    const json_t *findings = json_object_get(report, "diagnostics");
    if (json_is_array(findings)) {
        return read_report(arena, run, findings, runs);
    }
    if (report == NULL && str_find(source->text, STR("\"diagnostics\":")) != STR_NOT_FOUND) {
        return "that report is not whole JSON; save just what `wilco explore --json` prints";
    }
    // Read as one transcript, the explorer's plain report would be all of its runs in a row.
    if (str_find(source->text, STR("\nAssuming that the game")) != STR_NOT_FOUND) {
        return "to open the explorer's findings, save what `wilco explore --json` prints";
    }
    return add_run(arena, runs, source->text, false) == NULL
               ? "that is not a recording, a transcript or an explorer's report"
               : NULL;
}

static const char *read_recording(Arena *arena, Run *run, Str bytes, json_t *runs) {
    PlayerOptions options = run_options(run);
    Replay replay = {0};
    const char *error = replay_read(arena, bytes, options.pack, &replay);
    if (error != NULL) {
        return error;
    }
    StrList doubts = {0};
    if (replay.pack_checksum != stage_checksum(run->stage)) {
        LIST_PUSH(arena, &doubts,
                  STR("the story has changed since this was recorded, so it may go differently"));
    }
    if (replay.cut_short) {
        LIST_PUSH(arena, &doubts, STR("the recording is cut off, and plays as far as it is whole"));
    }
    json_t *added = add_run(arena, runs, replay_transcript(arena, &replay, &options), true);
    if (doubts.count > 0) {
        value_set_text(added, "message", str_join(arena, doubts.items, doubts.count, STR("; ")));
    }
    return NULL;
}

const char *run_read_file(Arena *arena, Run *run, Str bytes, json_t *runs) {
    const Source *source = source_from_bytes(arena, "", bytes);
    return source->damaged ? read_recording(arena, run, bytes, runs)
                           : read_text(arena, run, source, runs);
}
