// Puts each finding on its row, and says what declaration would mend it.
#include "studio/graph/outline.h"

#include "analysis/checks.h"

enum { ERROR_SHIFT = 32 };

const ProjectFile *outline_find_file(const Project *project, Str name) {
    for (size_t i = 0; i < project->files.count; i++) {
        if (str_is(name, project->files.items[i].name)) {
            return &project->files.items[i];
        }
    }
    return NULL;
}

const ProjectFile *outline_require_file(Request *request, const Project *project, Str name) {
    const ProjectFile *file = outline_find_file(project, name);
    if (file == NULL) {
        reply_error(request, 404, "not-found", "the story has no file `%.200s`",
                    str_to_c(request->arena, name));
    }
    return file;
}

// The last row that starts on each line; a file of another format may have several there.
static const IntMap *rows_by_line(Outline *outline, const Source *source) {
    IntMap *rows = int_map_get(&outline->lines, (uintptr_t)source);
    if (rows != NULL) {
        return rows;
    }
    rows = arena_copy(outline->arena, &(IntMap){.arena = outline->arena}, sizeof *rows);
    int_map_put(&outline->lines, (uintptr_t)source, rows);
    for (size_t i = 0; i < outline->project->files.count; i++) {
        const ProjectFile *file = &outline->project->files.items[i];
        const Node *tree = file->source == source || file->reading != NULL ? file->tree : NULL;
        for (const Node *row = tree; row; row = node_walk_rows(row, tree)) {
            if (row->span.source == source && (row != tree || file->source == source)) {
                int_map_put(rows, source_line_number(source, row->span.start), row);
            }
        }
    }
    return rows;
}

const Node *outline_row_at(Outline *outline, const Source *source, uint32_t line) {
    const IntMap *rows = rows_by_line(outline, source);
    uint32_t last = source_line_number(source, (uint32_t)source->text.length);
    const Node *row = NULL;
    for (line = line < last ? line : last; line > 0 && !row; line--) {
        row = int_map_get(rows, line);
    }
    return row;
}

static void place(Outline *outline, Diagnostic *finding) {
    const Source *source = finding->span.source;
    const Node *row =
        outline_row_at(outline, source, source_line_number(source, finding->span.start));
    IntMapEntry *entry = int_map_insert(&outline->on_row, (uintptr_t)row, NULL);
    entry->value = entry->value != NULL ? entry->value : ARENA_NEW(outline->arena, FindingList);
    FindingList *list = entry->value;
    LIST_PUSH(outline->arena, list, finding);
    for (; row != NULL; row = row->parent) {
        int_map_insert(&outline->tallies, (uintptr_t)row, NULL)->number +=
            finding->severity == SEVERITY_ERROR ? (uint64_t)1 << ERROR_SHIFT : 1;
    }
}

static Outline outline_with(Request *request, const Project *project, Diagnostics findings) {
    Arena *arena = request->arena;
    Outline outline = {request,
                       arena,
                       project,
                       project->story,
                       findings,
                       .files.arena = arena,
                       .keys.arena = arena,
                       .lines.arena = arena,
                       .on_row.arena = arena,
                       .tallies.arena = arena};
    for (size_t i = 0; i < project->files.count; i++) {
        const ProjectFile *file = &project->files.items[i];
        int_map_put(&outline.files, (uintptr_t)file->tree, file);
    }
    for (size_t i = 0; i < findings.count; i++) {
        if (findings.items[i]->span.source != NULL) {
            place(&outline, findings.items[i]);
        }
    }
    return outline;
}

Outline outline_of(Request *request, const Project *project) {
    Diagnostics findings = {.arena = request->arena};
    diagnostics_append(&findings, &project->diagnostics);
    checks_run(project, &findings);
    diagnostics_sort(&findings);
    return outline_with(request, project, findings);
}

Outline outline_of_build(Request *request, const Build *build) {
    return outline_with(request, build->project, build->marks);
}

Outline outline_open(Request *request) {
    Workspace *workspace = request->studio->workspace;
    return outline_of_build(request, workspace_settled(workspace, request->arena)->build);
}

static void add_count(json_t *object, const char *name, uint32_t count) {
    value_set_number(object, name, json_integer_value(json_object_get(object, name)) + count);
}

void outline_add_tally(const Outline *outline, const Node *row, json_t *object) {
    const IntMapEntry *entry = int_map_find(&outline->tallies, (uintptr_t)row);
    if (entry != NULL) {
        add_count(object, "errors", (uint32_t)(entry->number >> ERROR_SHIFT));
        add_count(object, "warnings", (uint32_t)entry->number);
    }
}

json_t *outline_tally(const Outline *outline, const Node *row) {
    json_t *object = json_object();
    outline_add_tally(outline, row, object);
    return object;
}

// ---- Remedies

static const char *zero_like(const Node *name) {
    const Node *parent = name->parent;
    const Node *other = node_part(parent, parent->kind != NODE_BINARY ? PART_VALUE
                                          : name->part == PART_LEFT   ? PART_RIGHT
                                                                      : PART_LEFT);
    if (other == NULL || other == name) {
        return parent->kind == NODE_PLACEHOLDER ? "0" : "false";
    }
    return other->type == TYPE_NUMBER ? "0" : other->type == TYPE_TEXT ? "\"\"" : "false";
}

static void add_remedies(Arena *arena, const Node *name, json_t *remedies) {
    const char *text = str_to_c(arena, name->text);
    NodeKind kind = name->parent->kind;
    Str remedy = {0};
    if (name->part == PART_SPEAKER || name->part == PART_FROM || name->part == PART_TO) {
        json_array_append_new(remedies, json_from_str(str_format(arena, "cast %s", text)));
        remedy = str_format(arena, "cast %s [player]", text);
    } else if (name->part == PART_EVENT) {
        remedy = str_format(arena, "event %s", text);
    } else if (kind == NODE_DO && name->part == PART_TARGET) {
        bool is_bare = node_part(name->parent, PART_ARGUMENT) == NULL;
        remedy = is_bare ? str_format(arena, "command %s()", text) : remedy;
    } else if (kind != NODE_MEMBER && kind != NODE_APPLY &&
               (name->part != PART_TARGET || kind == NODE_SET || kind == NODE_HOLD)) {
        remedy = str_format(arena, "fact %s = %s", text, zero_like(name));
    }
    if (remedy.length > 0) {
        json_array_append_new(remedies, json_from_str(remedy));
    }
}

static const Node *unknown_name(const Outline *outline, const Diagnostic *finding) {
    for (size_t i = 0; i < outline->project->files.count; i++) {
        const ProjectFile *file = &outline->project->files.items[i];
        if (file->source == finding->span.source && file->reading == NULL &&
            strcmp(finding->code, "unknown-name") == 0) {
            const Node *node = node_at(file->tree, finding->span.start);
            return node != NULL && node->kind == NODE_NAME ? node : NULL;
        }
    }
    return NULL;
}

json_t *outline_findings(const Outline *outline, Diagnostic *const *items, size_t count) {
    json_t *findings = view_problems(outline->request, items, count);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const Node *name = unknown_name(outline, items[i]);
        if (name != NULL) {
            json_t *remedies = json_array();
            add_remedies(outline->arena, name, remedies);
            json_object_set_new(json_array_get(findings, i), "remedies", remedies);
        }
    }
    return findings;
}
