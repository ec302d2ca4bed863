// Finds out whether a project lacks names only because it is part of a larger story.
#include "project/part.h"

static bool is_unknown_name(const Diagnostic *diagnostic) {
    return str_is(str_from(diagnostic->code), "unknown-name");
}

static bool lacks_names(const Project *project) {
    for (size_t i = 0; i < project->diagnostics.count; i++) {
        if (is_unknown_name(project->diagnostics.items[i])) {
            return true;
        }
    }
    return false;
}

// The folder of the larger story, or NULL. A mere folder of unrelated scripts is not one.
static const char *find_whole(const Project *project) {
    Arena *arena = project->arena;
    const char *whole = project_enclosing(arena, project->path);
    bool is_marked = files_exists(path_join(arena, whole, PROJECT_CONFIG_NAME)) ||
                     files_exists(path_join(arena, whole, PROJECT_LEDGER_NAME));
    bool is_itself =
        str_is(str_from(path_resolve(arena, whole)), path_resolve(arena, project->path));
    return is_marked && !is_itself ? whole : NULL;
}

void part_point_to_whole(Project *project) {
    const char *folder = lacks_names(project) ? find_whole(project) : NULL;
    if (!folder) {
        return;
    }
    Project *whole = project_load(folder, &(ProjectOptions){.skip_catalog = true});
    bool has_the_names =
        project_find_file(whole, project->files.items[0].source->path) && !lacks_names(whole);
    project_destroy(whole);
    for (size_t i = 0; i < project->diagnostics.count && has_the_names; i++) {
        Diagnostic *error = project->diagnostics.items[i];
        if (is_unknown_name(error)) {
            error->replacement = (Str){0};
            diagnostics_set_fix(&project->diagnostics, error,
                                "this is only part of a story; name its whole folder, `%s`",
                                folder);
        }
    }
}
