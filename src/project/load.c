// Loads a project: its settings, then its scripts, foreign files, ledger, story and catalog.
#include "project/project.h"

#include "base/unicode.h"
#include "project/part.h"
#include "project/survey.h"
#include "project/voices.h"
#include "script/parse.h"

#include <string.h>

static const DiagnosticKind no_story = {"no-story", SEVERITY_ERROR,
                                        "A path is missing, or a folder holds no scripts."};
static const DiagnosticKind old_encoding = {
    "old-encoding", SEVERITY_WARNING,
    "A file is not UTF-8 or UTF-16, and is read as Windows-1252."};

typedef struct Loader {
    Project *project;
    ProjectOptions options;
    Map overlays; // By resolved path.
} Loader;

static const ProjectOverlay *find_overlay(const Loader *loader, const char *path) {
    if (loader->overlays.count == 0) {
        return NULL;
    }
    return map_get(&loader->overlays, str_from(path_resolve(loader->project->arena, path)));
}

static bool is_present(const Loader *loader, const char *path) {
    return files_exists(path) || find_overlay(loader, path);
}

static void warn_of_encoding(Diagnostics *diagnostics, const Source *source) {
    size_t start = 0;
    while (start < source->text.length && (unsigned char)source->text.data[start] < 0x80) {
        start++;
    }
    size_t end = start;
    unicode_next(source->text, &end);
    Diagnostic *added =
        diagnostics_add(diagnostics, &old_encoding, (Span){source, (uint32_t)start, (uint32_t)end},
                        "this file is not UTF-8, so it is read as Windows-1252");
    diagnostics_set_fix(diagnostics, added, "check that this letter is right, and save as UTF-8");
}

// NULL after reporting why.
static const Source *read_source(const Loader *loader, const char *path) {
    Project *project = loader->project;
    const ProjectOverlay *overlay = find_overlay(loader, path);
    if (overlay) {
        const Source *source = source_from_text(project->arena, path, overlay->text);
        return diagnostics_check_source(&project->diagnostics, source) ? source : NULL;
    }
    const Source *source = diagnostics_read_source(&project->diagnostics, project->arena, path);
    if (source && source->encoding.form == ENCODING_WINDOWS_1252) {
        warn_of_encoding(&project->diagnostics, source);
    }
    return source;
}

static const Source *read_optional(const Loader *loader, const char *path) {
    return is_present(loader, path) ? read_source(loader, path) : NULL;
}

static void add_unsaved_sources(const Loader *loader, PathList *sources) {
    const Project *project = loader->project;
    const char *root = path_resolve(project->arena, project->root);
    for (size_t i = 0; i < loader->overlays.count; i++) {
        const char *path = loader->overlays.entries[i].key.data;
        const char *name = path_relative(project->arena, root, path);
        if (!files_exists(path) && project_would_include(project, name)) {
            LIST_PUSH(project->arena, sources, path_join(project->arena, project->root, name));
        }
    }
    LIST_SORT(sources, path_compare_items);
}

static void report_no_story(Project *project) {
    Diagnostics *diagnostics = &project->diagnostics;
    bool is_folder = !project->is_single_file;
    Diagnostic *added = diagnostics_add_for_file(diagnostics, &no_story, project->path, "%s",
                                                 is_folder ? "this folder holds no scripts"
                                                           : "there is no such file or folder");
    PathList neighbours = {0};
    Suggestion suggestion = {.wanted = str_from(path_name(project->path))};
    files_list(project->arena, project->root, &neighbours, NULL);
    for (size_t i = 0; !is_folder && i < neighbours.count; i++) {
        suggestion_consider(&suggestion, str_from(neighbours.items[i]));
    }
    if (!diagnostics_suggest(diagnostics, added, &suggestion)) {
        diagnostics_set_fix(diagnostics, added,
                            "name a story's folder or file, or start one with `wilco new NAME`");
    }
}

static void read_files(const Loader *loader, PathList paths) {
    Project *project = loader->project;
    for (size_t i = 0; i < paths.count; i++) {
        ProjectFile file = {.name = path_relative(project->arena, project->root, paths.items[i]),
                            .source = read_source(loader, paths.items[i])};
        if (file.source) {
            LIST_PUSH(project->arena, &project->files, file);
        }
    }
}

// Scripts come first, because a foreign file declares only what no script has.
static void parse_files(Project *project) {
    ReadersOptions options = {.root = project->is_single_file ? NULL : project->root,
                              .config = project->config.json};
    Readers *readers = readers_create(project->arena, &project->diagnostics, &options);
    size_t count = project->files.count;
    for (size_t i = 0; i < count; i++) {
        ProjectFile *file = &project->files.items[i];
        if (path_has_extension(file->name, ".wilco")) {
            size_t errors = project->diagnostics.error_count;
            file->tree = script_parse(project->arena, file->source, &project->diagnostics);
            file->has_syntax_errors = project->diagnostics.error_count > errors;
            readers_add_script(readers, file->tree);
        }
    }
    project->files.count = 0;
    for (size_t i = 0; i < count; i++) {
        ProjectFile file = project->files.items[i];
        const ReaderFormat *format =
            project->is_single_file ? NULL : readers_format_of_path(file.source->path);
        if (format && format->shares_extensions && !format->recognise(file.source->text)) {
            continue; // A page that merely lies in the folder need not be a Twine story.
        }
        if (!format && !file.tree) {
            format = readers_recognise(file.source, &project->diagnostics);
        }
        if (format) {
            size_t errors = project->diagnostics.error_count;
            file.reading = readers_read(readers, format, file.source);
            file.has_syntax_errors = project->diagnostics.error_count > errors;
            file.tree = file.reading->tree;
        }
        if (file.tree) {
            project->files.items[project->files.count++] = file;
        }
    }
    readers_finish(readers);
}

static void bind_story(Project *project) {
    Node **trees = ARENA_ARRAY(project->arena, Node *, project->files.count);
    for (size_t i = 0; i < project->files.count; i++) {
        trees[i] = project->files.items[i].tree;
    }
    project->story = story_bind(project->arena, trees, project->files.count, project->ledger,
                                &project->diagnostics);
}

void project_adopt_translations(const Project *project, const Reading *reading, Catalog *catalog,
                                Map *changed) {
    for (size_t i = 0; i < reading->translations.count; i++) {
        const ReaderTranslation *brought = &reading->translations.items[i];
        if (str_equal(brought->language, project->config.language)) {
            continue;
        }
        Locale *locale = catalog_add_locale(catalog, brought->language);
        Translation *translation = locale ? catalog_add_translation(locale, brought->id) : NULL;
        if (translation && translation->text.length == 0) {
            translation->source = brought->source_text;
            translation->text = brought->text;
            translation->span = brought->span;
            map_put(changed, locale->language, locale);
        }
    }
}

static void load_catalog(Project *project) {
    project->catalog = catalog_load(project->arena, project->root, &project->diagnostics);
    Map changed = {.arena = project->arena};
    for (size_t i = 0; i < project->files.count; i++) {
        if (project->files.items[i].reading) {
            project_adopt_translations(project, project->files.items[i].reading, project->catalog,
                                       &changed);
        }
    }
}

static Project *create_project(const char *path) {
    Arena *arena = arena_create();
    Project *project = ARENA_NEW(arena, Project);
    project->arena = arena;
    project->diagnostics.arena = arena;
    // Taking ".." out of a path would change where it leads past a link, and "" is not ".".
    bool is_kept = strstr(path, "..") || path[0] == '\0';
    project->path = is_kept ? str_to_c(arena, str_from(path)) : path_normalize(arena, path);
    project->is_single_file = !files_is_folder(project->path);
    project->root = project->is_single_file ? path_folder(arena, project->path) : project->path;
    project->ledger_path = path_join(arena, project->root, PROJECT_LEDGER_NAME);
    project->catalog = catalog_new(arena, project->root);
    return project;
}

Project *project_load(const char *path, const ProjectOptions *options) {
    Project *project = create_project(path);
    Arena *arena = project->arena;
    Loader loader = {project, options ? *options : (ProjectOptions){0}, {.arena = arena}};
    for (size_t i = 0; i < loader.options.overlay_count; i++) {
        const ProjectOverlay *overlay = &loader.options.overlays[i];
        map_put(&loader.overlays, str_from(path_resolve(arena, overlay->path)), overlay);
    }

    // Files are fingerprinted before they are read, so an edit during the load counts as a change.
    const char *config_path = path_join(arena, project->root, PROJECT_CONFIG_NAME);
    project->fingerprint = survey_fingerprint(config_path);
    config_read(project, read_optional(&loader, config_path));
    Survey survey = survey_take(arena, project, &project->diagnostics);
    add_unsaved_sources(&loader, &survey.sources);
    if (survey.sources.count > 0 && is_present(&loader, project->path)) {
        read_files(&loader, survey.sources);
    } else {
        report_no_story(project);
    }
    parse_files(project);
    project->fingerprint += survey.fingerprint + survey_side_files(project);

    project->ledger_source = read_optional(&loader, project->ledger_path);
    project->ledger = ledger_read(arena, project->ledger_source, &project->diagnostics);
    if (!loader.options.skip_binding) {
        bind_story(project);
        voices_follow_renames(project);
        part_point_to_whole(project);
    }
    if (!loader.options.skip_catalog) {
        load_catalog(project);
    }
    diagnostics_sort(&project->diagnostics);
    return project;
}

void project_destroy(Project *project) {
    if (project) {
        arena_destroy(project->arena);
    }
}

const ProjectFile *project_find_file(const Project *project, const char *path) {
    for (size_t i = 0; i < project->files.count; i++) {
        if (strcmp(project->files.items[i].source->path, path) == 0) {
            return &project->files.items[i];
        }
    }
    Arena *scratch = arena_create();
    const char *wanted = path_resolve(scratch, path);
    const ProjectFile *found = NULL;
    for (size_t i = 0; !found && i < project->files.count; i++) {
        if (strcmp(path_resolve(scratch, project->files.items[i].source->path), wanted) == 0) {
            found = &project->files.items[i];
        }
    }
    arena_destroy(scratch);
    return found;
}
