// The debugger: playing the story, opening someone else's run, and keeping one as a test.
#include "studio/api/view.h"

#include "player/transcript.h"
#include "studio/graph/run.h"

static bool read_commands(Request *request, CommandList *commands) {
    StrList given = request_list(request, "commands");
    if (given.count > RUN_MAX_COMMANDS) {
        return reply_error(request, 413, "too-large", "a run takes at most %d commands at once",
                           RUN_MAX_COMMANDS);
    }
    for (size_t i = 0; i < given.count; i++) {
        Str command = str_trim(given.items[i]);
        if (str_span_until(command, "\r\n") < command.length) {
            return reply_error(request, 422, "invalid", "a command is one line");
        }
        LIST_PUSH(request->arena, commands, str_to_c(request->arena, command));
    }
    return true;
}

// NULL, having answered, if the story cannot be played.
static Run *open_run(Request *request) {
    Str error = {0};
    Run *run = run_open(request->arena, request->studio->root, &error);
    if (run == NULL) {
        reply_error(request, 422, "invalid", "%s", error.data);
    }
    return run;
}

static json_t *play(Request *request, Run *run, const CommandList *commands) {
    const Snapshot *snapshot = workspace_snapshot(request->studio->workspace, request->arena);
    json_t *steps = json_array();
    for (size_t i = 0; i < commands->count; i++) {
        json_array_append_new(steps, run_step(run, &snapshot->table, commands->items[i]));
    }
    return json_pack("{s:o,s:o}", "steps", steps, "state", run_state(request->arena, run));
}

void api_start_run(Request *request) {
    CommandList commands = {0};
    LIST_PUSH(request->arena, &commands, NULL);
    Run *run = read_commands(request, &commands) ? open_run(request) : NULL;
    if (run != NULL) {
        json_t *reply = play(request, run, &commands);
        value_set_number(reply, "id", runs_add(request->studio->runs, run, request->account.name));
        reply_json(request, 201, reply);
    }
}

static Run *borrow_run(Request *request, int64_t *number) {
    Run *run = str_to_int(request_text(request, "run"), number)
                   ? runs_borrow(request->studio->runs, *number, request->account.name)
                   : NULL;
    if (run == NULL) {
        reply_error(request, 404, "not-found", "that run has ended; start it again");
    }
    return run;
}

void api_continue_run(Request *request) {
    int64_t number = 0;
    Run *run = borrow_run(request, &number);
    if (run == NULL) {
        return;
    }
    CommandList commands = {0};
    LIST_PUSH(request->arena, &commands, "reload");
    if (read_commands(request, &commands)) {
        size_t skipped = stage_has_changed(run->stage) ? 0 : 1;
        commands = (CommandList){commands.items + skipped, commands.count - skipped, 0};
        json_t *reply = play(request, run, &commands);
        value_set_number(reply, "id", number);
        reply_json(request, 200, reply);
    }
    runs_give_back(request->studio->runs, number, run);
}

void api_end_run(Request *request) {
    int64_t number = 0;
    Run *run = borrow_run(request, &number);
    if (run != NULL) {
        run_close(run);
        runs_give_back(request->studio->runs, number, NULL);
        reply_nothing(request);
    }
}

// ---- Tests

static void write_test(Request *request, Str name, Str transcript) {
    const char *path = path_inside(request->arena, request->studio->root, name);
    Diagnostics failures = {.arena = request->arena};
    if (path == NULL || files_exists(path)) {
        reply_error(request, 409, "name-taken", "there is a %s already", name.data);
    } else if (project_rewrite(&(ProjectRewrite){NULL, path, transcript}, 1, &failures)) {
        reply_json(request, 201, json_pack("{s:o}", "file", json_from_str(name)));
    } else {
        view_reply_problems(request, 507, "cannot-write", &failures);
    }
}

void api_keep_run(Request *request) {
    Arena *arena = request->arena;
    Str name = str_trim(request_field(request, "name"));
    name.length -= str_ends_with(name, STR(".play")) ? strlen(".play") : 0;
    if (!catalog_is_file_name(name)) {
        reply_error(request, 422, "bad-name", "a test's name must be one that a file can have");
        return;
    }
    CommandList commands = {0};
    Run *run = read_commands(request, &commands) ? open_run(request) : NULL;
    if (run != NULL) {
        PlayerOptions options = run_options(run);
        write_test(request, str_format(arena, "tests/" STR_FMT ".play", STR_ARG(name)),
                   transcript_play(arena, &options, commands, (TranscriptPlay){.echo = true}));
        run_close(run);
    }
}

// ---- Other people's runs

void api_read_run(Request *request) {
    Arena *arena = request->arena;
    Run *run = open_run(request);
    if (run == NULL) {
        return;
    }
    Str bytes = {0};
    files_read(arena, request->upload, ROUTES_SCREENPLAY_LIMIT, &bytes, NULL);
    json_t *runs = json_keep(arena, json_array());
    const char *error = run_read_file(arena, run, bytes, runs);
    if (error != NULL) {
        reply_error(request, 422, "invalid", "%s", error);
    } else {
        reply_json(request, 200, json_pack("{s:O}", "runs", runs));
    }
    run_close(run);
}
