// Finds a story's files, and tells when they change.
#include "project/survey.h"

#include "base/os.h"

#include <string.h>

enum { POLL_MS = 100, SETTLE_MS = 40, SETTLE_TRIES = 50 };

static const DiagnosticKind unreadable_folder = {"unreadable-folder", SEVERITY_ERROR,
                                                 "A folder of the story cannot be listed."};
static const DiagnosticKind missing_source = {"missing-source", SEVERITY_ERROR,
                                              "A source that wilco.json lists is not there."};

bool project_is_source_path(const char *path) {
    return path_has_extension(path, ".wilco") || readers_format_of_path(path);
}

// `*` stands for any run of characters within one name.
static bool name_matches(Str pattern, Str name) {
    Str piece;
    bool wild = str_cut(pattern, '*', &piece, &pattern);
    if (!str_take_prefix(&name, piece)) {
        return false;
    }
    while (str_cut(pattern, '*', &piece, &pattern)) {
        size_t offset = str_find(name, piece);
        if (offset == STR_NOT_FOUND) {
            return false;
        }
        name = str_skip(name, offset + piece.length);
    }
    return wild ? str_ends_with(name, piece) : name.length == 0;
}

static bool path_matches(Str pattern, Str path) {
    for (Str wanted, name; str_next_field(&pattern, '/', &wanted);) {
        if (!str_next_field(&path, '/', &name) || !name_matches(wanted, name)) {
            return false;
        }
    }
    return path.length == 0;
}

static bool is_source(const Project *project, Str name, bool *pattern_is_used) {
    bool is_listed = false;
    for (size_t i = 0; i < project->config.sources.count; i++) {
        if (path_matches(project->config.sources.items[i], name)) {
            is_listed = true;
            if (pattern_is_used) {
                pattern_is_used[i] = true;
            }
        }
    }
    return is_listed || project_is_source_path(name.data);
}

uint64_t survey_fingerprint(const char *path) {
    const uint64_t parts[] = {str_hash(str_from(path)), files_info(path).stamp};
    return str_hash((Str){(const char *)parts, sizeof parts});
}

uint64_t survey_side_files(const Project *project) {
    uint64_t fingerprint = 0;
    for (size_t i = 0; i < project->files.count; i++) {
        const Reading *reading = project->files.items[i].reading;
        for (size_t j = 0; reading && j < reading->side_files.count; j++) {
            fingerprint += survey_fingerprint(reading->side_files.items[j]);
        }
    }
    return fingerprint;
}

// The paths in a folder, which may be missing.
static PathList paths_in(Arena *arena, const char *folder) {
    PathList paths = {0};
    files_list(arena, folder, &paths, NULL);
    for (size_t i = 0; i < paths.count; i++) {
        paths.items[i] = path_join(arena, folder, paths.items[i]);
    }
    return paths;
}

static uint64_t catalog_fingerprint(Arena *arena, const char *root) {
    uint64_t fingerprint = 0;
    PathList locales = paths_in(arena, path_join(arena, root, "locale"));
    for (size_t i = 0; i < locales.count; i++) {
        if (path_has_extension(locales.items[i], ".po")) {
            fingerprint += survey_fingerprint(locales.items[i]);
        }
    }
    PathList languages = paths_in(arena, path_join(arena, root, "voice"));
    for (size_t i = 0; i < languages.count; i++) {
        PathList voices = paths_in(arena, languages.items[i]);
        for (size_t j = 0; j < voices.count; j++) {
            fingerprint += survey_fingerprint(path_join(arena, voices.items[j], "takes.tsv"));
        }
    }
    return fingerprint;
}

static bool holds(Arena *arena, const char *folder, const char *name) {
    return files_exists(path_join(arena, folder, name));
}

// Leaves out other stories, and the folders that hold many files and never a script.
static bool may_hold_sources(const char *folder, void *arena) {
    return strcmp(path_name(folder), "node_modules") != 0 &&
           !holds(arena, folder, PROJECT_CONFIG_NAME) && !holds(arena, folder, "takes.tsv");
}

bool project_would_include(const Project *project, const char *name) {
    // A leading dot covers both hidden files and those outside the root.
    bool includes = !project->is_single_file && name[0] != '.' && !strstr(name, "/.") &&
                    is_source(project, str_from(name), NULL);
    Arena *arena = arena_create();
    for (const char *end = strchr(name, '/'); end && includes; end = strchr(end + 1, '/')) {
        const char *folder = str_to_c(arena, (Str){name, (size_t)(end - name)});
        includes = may_hold_sources(path_join(arena, project->root, folder), arena);
    }
    arena_destroy(arena);
    return includes;
}

static void report_unused_patterns(const Project *project, const bool *is_used,
                                   Diagnostics *diagnostics) {
    for (size_t i = 0; i < project->config.sources.count; i++) {
        Str pattern = project->config.sources.items[i];
        if (!is_used[i] && !str_contains(pattern, STR("*"))) {
            Diagnostic *added =
                diagnostics_add(diagnostics, &missing_source, project_config_span(project, pattern),
                                "the story's folder has no file `%s`", pattern.data);
            diagnostics_set_fix(diagnostics, added,
                                "give its path from the folder that holds " PROJECT_CONFIG_NAME);
        }
    }
}

static PathList find_sources(Arena *arena, const Project *project, Diagnostics *diagnostics) {
    PathList paths = {0};
    PathList sources = {0};
    Str error = {0};
    if (!files_walk(arena, project->root, may_hold_sources, arena, &paths, &error) && diagnostics) {
        diagnostics_add_for_file(diagnostics, &unreadable_folder, project->root, "%s", error.data);
    }
    size_t root_length = strlen(path_join(arena, project->root, ""));
    bool *is_used = ARENA_ARRAY(arena, bool, project->config.sources.count);
    for (size_t i = 0; i < paths.count; i++) {
        if (is_source(project, str_from(paths.items[i] + root_length), is_used)) {
            LIST_PUSH(arena, &sources, paths.items[i]);
        }
    }
    if (diagnostics) {
        report_unused_patterns(project, is_used, diagnostics);
    }
    LIST_SORT(&sources, path_compare_items);
    return sources;
}

Survey survey_take(Arena *arena, const Project *project, Diagnostics *diagnostics) {
    Survey survey = {0};
    if (project->is_single_file) {
        LIST_PUSH(arena, &survey.sources, project->path);
    } else {
        survey.sources = find_sources(arena, project, diagnostics);
    }
    survey.fingerprint =
        survey_fingerprint(project->ledger_path) + catalog_fingerprint(arena, project->root);
    for (size_t i = 0; i < survey.sources.count; i++) {
        survey.fingerprint += survey_fingerprint(survey.sources.items[i]);
    }
    return survey;
}

static uint64_t fingerprint_now(const Project *project) {
    Arena *arena = arena_create();
    uint64_t fingerprint =
        survey_fingerprint(path_join(arena, project->root, PROJECT_CONFIG_NAME)) +
        survey_take(arena, project, NULL).fingerprint + survey_side_files(project);
    arena_destroy(arena);
    return fingerprint;
}

bool project_has_changed(const Project *project) {
    return fingerprint_now(project) != project->fingerprint;
}

bool project_wait_for_change(const Project *project) {
    while (!os_stop_requested() && !project_has_changed(project)) {
        os_sleep_ms(POLL_MS);
    }
    // An editor's save, or a checkout, is several steps. The story between them is nobody's.
    uint64_t before = project->fingerprint;
    for (int tries = 0; tries < SETTLE_TRIES && !os_stop_requested(); tries++) {
        uint64_t now = fingerprint_now(project);
        if (now == before) {
            break;
        }
        before = now;
        os_sleep_ms(SETTLE_MS);
    }
    return !os_stop_requested();
}

static bool is_marked_as_story(Arena *arena, const char *folder) {
    return holds(arena, folder, PROJECT_CONFIG_NAME) || holds(arena, folder, PROJECT_LEDGER_NAME);
}

static bool holds_a_source(Arena *arena, const char *folder) {
    PathList paths = paths_in(arena, folder);
    for (size_t i = 0; i < paths.count; i++) {
        if (project_is_source_path(paths.items[i]) && !files_is_folder(paths.items[i])) {
            return true;
        }
    }
    return false;
}

// The search ends at the top of a repository, or of the disk.
static const char *nearest_above(Arena *arena, const char *folder,
                                 bool (*test)(Arena *arena, const char *folder)) {
    while (!test(arena, folder)) {
        const char *above = path_normalize(arena, path_join(arena, folder, ".."));
        if (holds(arena, folder, ".git") ||
            strcmp(path_resolve(arena, above), path_resolve(arena, folder)) == 0) {
            return NULL;
        }
        folder = above;
    }
    return folder;
}

const char *project_enclosing(Arena *arena, const char *path) {
    const char *own = files_is_folder(path) ? path : path_folder(arena, path);
    const char *found = nearest_above(arena, own, is_marked_as_story);
    found = found ? found : nearest_above(arena, own, holds_a_source);
    return found ? found : own;
}
