// wilco graph: draws a story, or one part of it.
#include "analysis/graph.h"
#include "analysis/checks.h"
#include "base/json.h"
#include "base/os.h"
#include "cli/cli.h"

// The format that is asked for, or that the output's name shows; NULL if neither says.
static const char *format_of(const Arguments *arguments) {
    static const char *const extensions[][2] = {
        {".dot", "dot"},         {".gv", "dot"},  {".mmd", "mermaid"},
        {".mermaid", "mermaid"}, {".svg", "svg"}, {".json", "json"},
    };
    const char *output = cli_value(arguments, "output", "-");
    const char *format = strcmp(output, "-") == 0 ? "dot" : NULL;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        format = path_has_extension(output, extensions[i][0]) ? extensions[i][1] : format;
    }
    return cli_value(arguments, "format", format);
}

// Finds the part, and the view that suits it. In the view of events, an event comes first.
static bool find_part(const Story *story, Str name, bool of_events, GraphOptions *options) {
    static const struct {
        SymbolSort sort;
        GraphView view;
    } parts[] = {
        {SYMBOL_CONVERSATION, GRAPH_CONVERSATIONS},
        {SYMBOL_GOAL, GRAPH_GOALS},
        {SYMBOL_TASK, GRAPH_CONVERSATIONS},
        {SYMBOL_ACTION, GRAPH_GOALS},
        {SYMBOL_EVENT, GRAPH_EVENTS},
    };
    Suggestion suggestion = {.wanted = name};
    size_t first = of_events && story_find(story, SYMBOL_EVENT, name) ? COUNT_OF(parts) - 1 : 0;
    for (size_t i = first; i < COUNT_OF(parts); i++) {
        const Symbol *part = story_find(story, parts[i].sort, name);
        if (part) {
            options->view = parts[i].view;
            options->only = part->sort == SYMBOL_EVENT ? NULL : part->declaration;
            options->only_event = part->sort == SYMBOL_EVENT ? part : NULL;
            return true;
        }
        const SymbolList *others = &story->symbols[parts[i].sort];
        for (size_t j = 0; j < others->count; j++) {
            suggestion_consider(&suggestion, others->items[j]->name);
        }
    }
    bool is_near = suggestion.best.length > 0;
    cli_fail("there is no conversation, goal, task, action or event named `" STR_FMT "`%s" STR_FMT
             "%s",
             STR_ARG(name), is_near ? "; did you mean `" : "", STR_ARG(suggestion.best),
             is_near ? "`?" : "");
    return false;
}

static int write_svg(const Arguments *arguments, Str dot) {
    static const char *const command[] = {"dot", "-Tsvg", NULL};
    ProcessResult result = {0};
    Str error = {0};
    if (!os_run(arguments->arena, command, dot, &result, &error)) {
        return cli_fail("SVG needs Graphviz (" STR_FMT "); install it, or use --format mermaid",
                        STR_ARG(error));
    }
    if (result.status != 0) {
        return cli_fail("Graphviz could not draw this; try one part, with --only\n" STR_FMT,
                        STR_ARG(str_trim(result.errors)));
    }
    return cli_write_output(arguments, cli_value(arguments, "output", NULL), result.output);
}

static int write_graph(const Arguments *arguments, const Graph *graph, Str format) {
    Arena *arena = arguments->arena;
    Str text;
    if (str_is(format, "svg")) {
        return write_svg(arguments, graph_to_dot(arena, graph));
    }
    if (str_is(format, "json")) {
        json_t *json = json_keep(arena, json_pack("{si}", "version", 1));
        json_object_update(json, json_keep(arena, graph_to_json(graph)));
        text = str_concat(arena, json_to_text(arena, json, JSON_INDENT(2)), STR("\n"));
    } else {
        text = (str_is(format, "dot") ? graph_to_dot : graph_to_mermaid)(arena, graph);
    }
    return cli_write_output(arguments, cli_value(arguments, "output", NULL), text);
}

static int draw(const Arguments *arguments, Project *project, const char *format) {
    checks_run(project, &project->diagnostics);
    if (project->diagnostics.error_count > 0) {
        return cli_report(&project->diagnostics, false);
    }
    GraphOptions options = {.findings = &project->diagnostics};
    Str view = str_from(cli_value(arguments, "view", ""));
    const char *only = cli_value(arguments, "only", NULL);
    if (only && !find_part(project->story, str_from(only), str_is(view, "events"), &options)) {
        return CLI_FAILED;
    }
    for (int each = 0; each < GRAPH_VIEW_COUNT; each++) {
        options.view = str_is(view, graph_view_word(each)) ? (GraphView)each : options.view;
    }
    const Graph *graph = graph_build(arguments->arena, project->story, &options);
    if (graph->boxes.count == 0) {
        return cli_fail("there is nothing to draw in the view of %s",
                        graph_view_word(options.view));
    }
    return write_graph(arguments, graph, str_from(format));
}

static int run(const Arguments *arguments) {
    const char *format = format_of(arguments);
    if (!format) {
        return cli_wrong_usage(
            arguments, "end the file's name in .svg, .dot, .mmd or .json, or give --format");
    }
    Project *project = project_load(cli_operand(arguments, 0, "."), NULL);
    int status = draw(arguments, project, format);
    project_destroy(project);
    return status;
}

static const CommandOption options[] = {
    {"view", 0, "conversations|events|goals", "What to draw"},
    {"only", 0, "NAME", "Draw one conversation, goal, task, action or event"},
    {"format", 'f', "dot|mermaid|json|svg", "By default, what the output's name shows, or dot"},
    {"output", 'o', "FILE", "Where to write, in place of standard output"},
    {0},
};

const Command graph_command = {
    .name = "graph",
    .summary = "Draw a story's conversations, events or goals",
    .operands = "[STORY]",
    .description = "Lines are coloured by speaker, and whatever `wilco check` warns of is marked "
                   "in red. SVG needs Graphviz.",
    .example = "wilco graph -o story.svg\nwilco graph --view events --format mermaid\n"
               "wilco graph --only Ferry -o ferry.svg",
    .options = options,
    .run = run,
};
