// Times `wilco check` beside `wilco build`, the checks as one event's rules grow, and the language
// server from a keystroke to its diagnostics.
#include "analysis/checks.h"
#include "base/os.h"
#include "bench.h"
#include "lsp/channel.h"
#include "lsp/lsp.h"
#include "saga.h"

#include <unistd.h>

enum { LINES = 25000, KEYSTROKES = 21, FEW_RULES = 10000, MANY_RULES = 100000 };

typedef struct Job {
    const char *path;
    bool checks;
    Project *project; // If it is set, only the checks are run.
    size_t findings;
} Job;

static void run_job(void *context) {
    Job *job = context;
    Project *project = job->project ? job->project : project_load(job->path, NULL);
    Diagnostics findings = {.arena = project->arena};
    Packs packs;
    if (job->checks) {
        checks_run(project, &findings);
    }
    job->findings = findings.count;
    if (!job->project) {
        bench_check(project_build(project->arena, project, &packs, &findings), "it did not build");
        project_destroy(project);
    }
}

static const char *write_script(Arena *arena, const char *folder, const char *name, Str text) {
    const char *path = path_join(arena, folder, name);
    bench_check(files_replace(arena, path, text, NULL), "cannot write %s", path);
    return path;
}

static void time_check(const char *path) {
    Job check = {path, true};
    Job build = {path, false};
    Contender contenders[] = {{run_job, &check}, {run_job, &build}};
    bench_race(contenders, 2, 7);
    bench_check(check.findings > 0, "the saga's endless loop was not found");
    bench_report((Row){"Check 25,000 lines", contenders[0].seconds * 1e3, "ms", "building them",
                       contenders[1].seconds * 1e3, .times_the_cost = 3});
}

// Each rule tests two to six of 40 facts, and the scores vary, so that many are shadowed.
static Project *load_rules(Arena *arena, const char *folder, uint32_t count) {
    Buffer out = {.arena = arena};
    uint64_t seed = 1;
    buffer_add_c(&out, "cast Ann\nevent Go\n");
    for (int i = 0; i < 40; i++) {
        buffer_printf(&out, "fact f%d = 0 [game]\n", i);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = bench_random(&seed, 40);
        for (uint32_t term = 0, terms = 2 + bench_random(&seed, 5); term < terms; term++) {
            buffer_printf(&out, "%s f%u %s %u", term ? " and" : "on Go if", (first + term * 7) % 40,
                          term % 2 ? ">" : "==", bench_random(&seed, 20));
        }
        buffer_printf(&out, " [pad %u]\n    Ann: Line %u.\n", bench_random(&seed, 3), i);
    }
    return project_load(write_script(arena, folder, "rules/rules.wilco", buffer_str(&out)), NULL);
}

static void time_rules(Arena *arena, const char *folder) {
    Job many = {NULL, true, load_rules(arena, folder, MANY_RULES)};
    Job few = {NULL, true, load_rules(arena, folder, FEW_RULES)};
    Contender contenders[] = {{run_job, &many}, {run_job, &few}};
    bench_race(contenders, 2, 3);
    bench_check(few.findings > 0 && many.findings > few.findings, "no rule was found shadowed");
    bench_report((Row){"Check one of 100,000 rules for an event",
                       contenders[0].seconds / MANY_RULES * 1e6, "µs", "one of 10,000",
                       contenders[1].seconds / FEW_RULES * 1e6, .times_the_cost = 3});
    project_destroy(many.project);
    project_destroy(few.project);
}

static void serve(void *context) {
    FILE **ends = context;
    lsp_serve(ends[0], ends[1], "");
    (void)fclose(ends[1]);
}

// Returns the code of the first diagnostic.
static Str await_diagnostics(Arena *arena, Channel *editor) {
    for (json_t *message = NULL; channel_receive(editor, 1000, &message);) {
        json_t *list =
            json_object_get(json_object_get(json_keep(arena, message), "params"), "diagnostics");
        if (list) {
            return json_to_str(json_object_get(json_array_get(list, 0), "code"));
        }
    }
    return STR("");
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Each keystroke leaves the story without errors, so that all the checks run too.
static void time_keystrokes(Arena *arena, const char *path, Str script) {
    int there[2] = {0};
    int back[2] = {0};
    bench_check(pipe(there) == 0 && pipe(back) == 0, "cannot make pipes");
    FILE *ends[] = {fdopen(there[0], "r"), fdopen(back[1], "w")};
    Thread *server = os_thread_start(serve, ends);
    Channel *editor = channel_open(fdopen(back[0], "r"), fdopen(there[1], "w"));
    const char *uri = str_format(arena, "file://%s", path).data;
    channel_send(editor, json_pack("{siss}", "id", 1, "method", "initialize"));
    channel_notify(
        editor, "textDocument/didOpen",
        json_pack("{s{ssso}}", "textDocument", "uri", uri, "text", json_from_str(script)));
    await_diagnostics(arena, editor);
    double seconds[KEYSTROKES];
    double work = bench_clock();
    for (int i = 0; i < KEYSTROKES; i++) {
        json_t *place = json_keep(arena, json_pack("{sisi}", "line", 0, "character", 0));
        double start = os_clock();
        channel_notify(editor, "textDocument/didChange",
                       json_pack("{s{ss}s[{s{sOsO}ss}]}", "textDocument", "uri", uri,
                                 "contentChanges", "range", "start", place, "end", place, "text",
                                 "\n"));
        Str code = await_diagnostics(arena, editor);
        seconds[i] = os_clock() - start;
        bench_check(str_is(code, "endless-loop"), "the server found `" STR_FMT "`", STR_ARG(code));
    }
    work = (bench_clock() - work) / KEYSTROKES;
    channel_notify(editor, "exit", json_null());
    os_thread_join(server);
    channel_close(editor);
    arena_sort(seconds, KEYSTROKES, sizeof *seconds, by_size);
    bench_report((Row){"Diagnostics after a keystroke in 25,000 lines (mean, processor)",
                       work * 1e3, "ms", .limit = 200});
    bench_report((Row){"Diagnostics after a keystroke in 25,000 lines (median, wall clock)",
                       seconds[KEYSTROKES / 2] * 1e3, "ms", .limit = 200});
}

int main(void) {
    Arena *arena = arena_create();
    const char *folder = files_make_temporary_folder(arena, NULL);
    Str saga = saga_generate(arena, SAGA_WILCO, LINES / SAGA_LINES_PER_SCENE);
    const char *path = write_script(arena, folder, "saga/saga.wilco", saga);
    time_check(path);
    time_keystrokes(arena, path, saga);
    time_rules(arena, folder);
    files_remove(arena, folder, NULL);
    arena_destroy(arena);
    return 0;
}
