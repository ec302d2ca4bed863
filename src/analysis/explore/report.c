// The explorer's diagnostics.
#include "analysis/explore/report.h"

#include "base/json.h"
#include "base/map.h"
#include "script/print.h"

static const struct {
    DiagnosticKind kind;
    const char *fix;
} findings[] = {
    [FOUND_BROKEN_PROMISE] = {{"broken-promise", SEVERITY_ERROR, "Some play breaks a promise."},
                              "mend the story; or, if the game never does this, say so under "
                              "\"explore\" in wilco.json"},
    [FOUND_STUCK] = {{"stuck", SEVERITY_WARNING, "A talk or story can get to where it never ends."},
                     "give it a way out, such as a `[timeout]`; if it is meant to last, add `// "
                     "allow: stuck`"},
    [FOUND_REPEATS_EFFECT] = {{"repeats-effect", SEVERITY_WARNING,
                               "A cut makes a command or a `+=` happen twice."},
                              "put it in a `once` block, or beside the `set` that stops the talk "
                              "from starting again"},
    [FOUND_PROBLEM] = {{"runtime-problem", SEVERITY_WARNING,
                        "Some play leads to a runaway loop, a full pool or bad arithmetic."},
                       NULL},
    [FOUND_NEVER_HEARD] =
        {{"never-heard", SEVERITY_WARNING, "No play hears a line to its end."},
         "look at the tests that lead here; a fact that the game sets needs `[game]`"},
};

static const DiagnosticKind undecided = {"undecided-promise", SEVERITY_WARNING,
                                         "A promise was neither proved nor broken."};
static const DiagnosticKind bad_setting = {"bad-setting", SEVERITY_ERROR,
                                           "A setting in wilco.json has the wrong kind of value."};

typedef struct Reporter {
    Arena *arena;
    const Project *project;
    Map rows; // The first on each line, by "file:line".
} Reporter;

static void index_rows(Reporter *reporter) {
    for (size_t i = 0; i < reporter->project->files.count; i++) {
        const ProjectFile *file = &reporter->project->files.items[i];
        Node *tree = file->tree;
        for (Node *row = tree ? tree->body : NULL; row; row = node_walk_rows(row, tree)) {
            const Source *source = row->span.source;
            Str key = str_format(reporter->arena, "%s:%u", file->name,
                                 source ? source_line_number(source, row->span.start) : 0);
            MapEntry *entry = map_insert(&reporter->rows, key, NULL);
            entry->value = entry->value ? entry->value : row;
        }
    }
}

static const Node *row_at(const Reporter *reporter, ExplorePlace place) {
    return map_get(&reporter->rows, str_format(reporter->arena, "%s:%u", place.file, place.line));
}

static const char *promise_test(void *context, ExplorePlace place) {
    const Reporter *reporter = context;
    const Node *test = node_part(row_at(reporter, place), PART_TEST);
    return script_print_inline(reporter->arena, test, 0).data;
}

static void add_complaints(const Reporter *reporter, ExploreReport *report) {
    for (size_t i = 0; i < report->exploration.complaints.count; i++) {
        const ExploreComplaint *complaint = &report->exploration.complaints.items[i];
        Span span = project_config_span(reporter->project, complaint->word);
        diagnostics_add(&report->diagnostics, &bad_setting, span, STR_FMT,
                        STR_ARG(complaint->message))
            ->fix = complaint->fix;
    }
}

static void add_promises(const Reporter *reporter, ExploreReport *report) {
    for (size_t i = 0; i < report->exploration.promises.count; i++) {
        const ExplorePromise *promise = &report->exploration.promises.items[i];
        const Node *row = row_at(reporter, promise->place);
        LIST_PUSH(reporter->arena, &report->promises, row);
        if (promise->result == EXPLORE_UNKNOWN && !node_allows(row, str_from(undecided.code))) {
            diagnostics_add(&report->diagnostics, &undecided, row->span,
                            "this was neither proved nor broken: " STR_FMT,
                            STR_ARG(promise->doubt));
        }
    }
}

// Notes each transcript by the address of its diagnostic.
static void add_findings(const Reporter *reporter, ExploreReport *report, IntMap *transcripts) {
    for (size_t i = 0; i < report->exploration.findings.count; i++) {
        const ExploreFinding *finding = &report->exploration.findings.items[i];
        const DiagnosticKind *kind = &findings[finding->kind].kind;
        const Node *row = row_at(reporter, finding->place);
        if (kind->severity != SEVERITY_ERROR && node_allows(row, str_from(kind->code))) {
            continue;
        }
        Diagnostic *added = diagnostics_add(&report->diagnostics, kind, row ? row->span : (Span){0},
                                            STR_FMT, STR_ARG(finding->message));
        if (findings[finding->kind].fix) {
            added->fix = str_from(findings[finding->kind].fix);
        }
        int_map_put(transcripts, (uintptr_t)added, &finding->transcript);
    }
}

ExploreReport explore_report(Arena *arena, Stage *stage, ExploreOptions options) {
    Reporter reporter = {arena, stage_project(stage), {.arena = arena}};
    index_rows(&reporter);
    options.story = stage_options(stage, reporter.project->root);
    options.settings = json_object_get(reporter.project->config.json, "explore");
    options.context = &reporter;
    options.promise_test = promise_test;
    ExploreReport report = {explore(arena, &options), {.arena = arena}};
    IntMap transcripts = {.arena = arena};
    add_complaints(&reporter, &report);
    add_promises(&reporter, &report);
    add_findings(&reporter, &report, &transcripts);
    diagnostics_sort(&report.diagnostics);
    for (size_t i = 0; i < report.diagnostics.count; i++) {
        const Str *transcript = int_map_get(&transcripts, (uintptr_t)report.diagnostics.items[i]);
        LIST_PUSH(arena, &report.transcripts, transcript ? *transcript : STR(""));
    }
    return report;
}
