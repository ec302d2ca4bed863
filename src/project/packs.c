// Builds a project's packs.
#include "project/project.h"

#include "base/os.h"
#include "compiler/compiler.h"

#include <assert.h>

StrList project_languages(Arena *arena, const Project *project) {
    Map seen = {.arena = arena};
    map_insert(&seen, project->config.language, NULL);
    for (size_t i = 0; i < project->config.languages.count; i++) {
        map_insert(&seen, project->config.languages.items[i], NULL);
    }
    for (size_t i = 0; i < project->catalog->locale_count; i++) {
        map_insert(&seen, project->catalog->locales[i]->language, NULL);
    }
    for (size_t i = 0; i < project->catalog->voice_count; i++) {
        map_insert(&seen, project->catalog->voices[i]->language, NULL);
    }
    Str *languages = ARENA_ARRAY(arena, Str, seen.count);
    for (size_t i = 0; i < seen.count; i++) {
        languages[i] = seen.entries[i].key;
    }
    arena_sort(languages + 1, seen.count - 1, sizeof *languages, str_compare_items);
    return (StrList){languages, seen.count, seen.count};
}

Str project_pack(Arena *arena, const Project *project, Diagnostics *diagnostics) {
    assert(project->story);
    return compiler_pack(arena, project->story, project->root, diagnostics);
}

Str project_text_pack(Arena *arena, const Project *project, Str language,
                      Diagnostics *diagnostics) {
    Str source = project->config.language;
    return compiler_text_pack(arena, project->story, project->catalog, source,
                              language.length > 0 ? language : source, diagnostics);
}

// One pack to make: a language's, or with no language the story's.
typedef struct Job {
    const Project *project;
    Str language;
    Diagnostics diagnostics; // Its arena is the job's own, and holds the bytes too.
    Str bytes;
} Job;

static void run_job(void *jobs, size_t index, int worker) {
    (void)worker;
    Job *job = (Job *)jobs + index;
    Arena *arena = job->diagnostics.arena;
    job->bytes = job->language.length > 0
                     ? project_text_pack(arena, job->project, job->language, &job->diagnostics)
                     : project_pack(arena, job->project, &job->diagnostics);
}

bool project_build(Arena *arena, const Project *project, Packs *packs, Diagnostics *diagnostics) {
    StrList languages = project_languages(arena, project);
    size_t count = 1 + languages.count;
    Job *jobs = ARENA_ARRAY(arena, Job, count);
    for (size_t i = 0; i < count; i++) {
        jobs[i] = (Job){.project = project,
                        .language = i > 0 ? languages.items[i - 1] : STR(""),
                        .diagnostics.arena = arena_create_child(arena)};
    }
    os_parallel_for(count, run_job, jobs);

    size_t errors_before = diagnostics->error_count;
    *packs = (Packs){.story = jobs[0].bytes};
    for (size_t i = 0; i < count; i++) {
        diagnostics_append(diagnostics, &jobs[i].diagnostics);
        if (i > 0) {
            LIST_PUSH(arena, &packs->texts, (TextPack){jobs[i].language, jobs[i].bytes});
        }
    }
    return diagnostics->error_count == errors_before;
}

const char *project_text_pack_path(Arena *arena, const char *pack_path, Str language) {
    const char *bare = path_has_extension(pack_path, ".pack")
                           ? path_with_extension(arena, pack_path, "")
                           : pack_path;
    const char *dot = language.length > 0 ? "." : "";
    return str_format(arena, "%s%s" STR_FMT ".text", bare, dot, STR_ARG(language)).data;
}
