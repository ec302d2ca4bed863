// Builds or reads a story's packs, and answers a player's calls to its host.
#include "player/stage.h"

#include "base/map.h"
#include "compiler/compiler.h"
#include "runtime/container.h"

#define LARGEST_FILE ((size_t)1 << 30)

static const DiagnosticKind unplayable_pack = {"unplayable-pack", SEVERITY_ERROR,
                                               "A built pack is damaged, or in a newer format."};

// One build of the story.
typedef struct Edition {
    Arena *arena; // Owns all of it.
    const char *path;
    Project *project; // NULL for a built pack.
    uint64_t stamp;   // Of a built pack's file.
    Str bytes;
    wilco_pack *pack; // NULL if the build failed.
    Map languages;    // From a code, or "" for the source's.
    struct Edition *older;
} Edition;

struct Stage {
    Arena *arena;
    Arena *scratch; // For what a callback returns.
    Edition *first;
    Edition *newest; // Of those in use.
    Edition *failed; // The last build, if it failed: its files are the ones to watch.
    const char *folder;
    StageReporter report;
    void *context;
};

static void close_project(void *project) {
    project_destroy(project);
}

static void close_pack(void *pack) {
    wilco_pack_close(pack);
}

static void close_language(void *language) {
    wilco_language_close(language);
}

static void destroy_edition(Edition *edition) {
    if (edition) {
        arena_destroy(edition->arena);
    }
}

// A save or a text pack, given by mistake, is refused as a pack rather than read as a script.
static bool read_built_pack(Edition *edition) {
    FileInfo info = files_info(edition->path);
    Str bytes = {0};
    if (info.kind != FILE_REGULAR || project_is_source_path(edition->path) ||
        !files_read(edition->arena, edition->path, LARGEST_FILE, &bytes, NULL)) {
        return false;
    }
    edition->stamp = info.stamp;
    edition->bytes = bytes;
    return path_has_extension(edition->path, ".pack") ||
           (str_starts_with(bytes, STR("WILCO")) && str_find_char(bytes, 0) < CONTAINER_HEADER);
}

static void build(Edition *edition, Diagnostics *diagnostics) {
    if (!read_built_pack(edition)) {
        edition->project = project_load(edition->path, NULL);
        arena_defer(edition->arena, close_project, edition->project);
        diagnostics_append(diagnostics, &edition->project->diagnostics);
        if (diagnostics->error_count == 0) {
            edition->bytes = project_pack(edition->arena, edition->project, diagnostics);
        }
    }
    if (diagnostics->error_count > 0) {
        return;
    }
    wilco_result result =
        wilco_pack_open(edition->bytes.data, edition->bytes.length, NULL, &edition->pack);
    if (result == WILCO_OK) {
        arena_defer(edition->arena, close_pack, edition->pack);
    } else {
        edition->pack = NULL;
        diagnostics_add_for_file(diagnostics, &unplayable_pack, edition->path,
                                 "this cannot be played as a pack: %s", wilco_result_text(result));
    }
}

// `*error` becomes the first error, on one line.
static Edition *make_edition(const Stage *stage, const char *path, const char **error) {
    Arena *arena = arena_create();
    Edition *edition = ARENA_NEW(arena, Edition);
    *edition = (Edition){
        .arena = arena, .path = str_to_c(arena, str_from(path)), .languages.arena = arena};
    Diagnostics diagnostics = {.arena = arena};
    build(edition, &diagnostics);
    diagnostics_sort(&diagnostics);
    *error = NULL;
    for (size_t i = 0; i < diagnostics.count && !*error; i++) {
        if (diagnostics.items[i]->severity == SEVERITY_ERROR) {
            *error = str_format(stage->scratch, "not reloaded: " STR_FMT,
                                STR_ARG(diagnostics.items[i]->message))
                         .data;
        }
    }
    if (stage->report && diagnostics.count > 0) {
        stage->report(stage->context, &diagnostics);
    }
    return edition;
}

Stage *stage_open(const char *path, StageReporter report, void *context) {
    Arena *arena = arena_create();
    Stage *stage = ARENA_NEW(arena, Stage);
    *stage =
        (Stage){.arena = arena, .scratch = arena_create(), .report = report, .context = context};
    const char *error = NULL;
    stage->first = stage->newest = make_edition(stage, path, &error);
    if (error) {
        stage_close(stage);
        return NULL;
    }
    return stage;
}

void stage_close(Stage *stage) {
    if (!stage) {
        return;
    }
    for (Edition *edition = stage->newest; edition;) {
        Edition *older = edition->older;
        destroy_edition(edition);
        edition = older;
    }
    destroy_edition(stage->failed);
    arena_destroy(stage->scratch);
    arena_destroy(stage->arena);
}

const Project *stage_project(const Stage *stage) {
    return stage->first->project;
}

uint64_t stage_checksum(const Stage *stage) {
    return bytes_load64((const uint8_t *)stage->first->bytes.data + CONTAINER_HEADER - 8);
}

bool stage_has_changed(const Stage *stage) {
    const Edition *edition = stage->failed ? stage->failed : stage->newest;
    if (!edition->project) {
        return files_info(edition->path).stamp != edition->stamp;
    }
    return project_has_changed(edition->project) && project_wait_for_change(edition->project);
}

// ---- The host ----

static Edition **link_to(Stage *stage, const wilco_pack *pack) {
    Edition **link = &stage->newest;
    while ((*link)->pack != pack) {
        link = &(*link)->older;
    }
    return link;
}

static Str main_language(Str code) {
    return str_slice(code, 0, str_find_char(code, '-'));
}

static const char *build_text(Stage *stage, Edition *edition, Str code, Str *bytes) {
    if (!edition->project) {
        Str error = {0};
        const char *path = project_text_pack_path(stage->scratch, edition->path, code);
        if (files_read(edition->arena, path, LARGEST_FILE, bytes, &error)) {
            return NULL;
        }
        return str_to_c(stage->scratch, error);
    }
    StrList known = project_languages(stage->scratch, edition->project);
    bool is_known = code.length == 0 || compiler_is_pseudo_language(code);
    for (size_t i = 0; i < known.count; i++) {
        is_known |= str_equal_ignoring_case(main_language(known.items[i]), main_language(code));
    }
    if (!is_known) {
        return str_format(stage->scratch, "the story has no language " STR_FMT "; it has %s",
                          STR_ARG(code),
                          str_join(stage->scratch, known.items, known.count, STR(", ")).data)
            .data;
    }
    Diagnostics diagnostics = {.arena = stage->scratch};
    *bytes = project_text_pack(edition->arena, edition->project, code, &diagnostics);
    if (stage->report && diagnostics.count > 0) {
        stage->report(stage->context, &diagnostics);
    }
    return diagnostics.error_count > 0 ? "that language has errors" : NULL;
}

static const char *open_language(Stage *stage, Edition *edition, Str code,
                                 const wilco_language **found) {
    *found = map_get(&edition->languages, code);
    Str bytes = {0};
    const char *error = *found ? NULL : build_text(stage, edition, code, &bytes);
    if (*found || error) {
        return error;
    }
    wilco_language *language = NULL;
    wilco_result result = wilco_language_open(bytes.data, bytes.length, NULL, &language);
    if (result != WILCO_OK) {
        return str_format(stage->scratch, "the text pack: %s", wilco_result_text(result)).data;
    }
    arena_defer(edition->arena, close_language, language);
    map_put(&edition->languages, str_copy(edition->arena, code), language);
    map_put(&edition->languages, str_from(wilco_language_code(language)), language);
    *found = language;
    return NULL;
}

static const char *find_languages(void *context, const wilco_pack *pack, const char *code,
                                  wilco_languages *languages) {
    Stage *stage = context;
    Edition *edition = *link_to(stage, pack);
    arena_reset(stage->scratch);
    *languages = (wilco_languages){0};
    const char *error = open_language(stage, edition, STR(""), &languages->fallback);
    if (!code) {
        *languages = (wilco_languages){.text = languages->fallback};
        return error;
    }
    return open_language(stage, edition, str_from(code), &languages->text);
}

static const char *reload(void *context, const char *path, const wilco_pack **pack) {
    Stage *stage = context;
    arena_reset(stage->scratch);
    const Edition *first = stage->first;
    const char *folder =
        first->project ? first->project->root : path_folder(stage->scratch, first->path);
    const char *error = NULL;
    Edition *edition = make_edition(
        stage, path ? path_join(stage->scratch, folder, path) : stage->newest->path, &error);
    if (error && path) {
        destroy_edition(edition);
        return error;
    }
    destroy_edition(stage->failed);
    stage->failed = error ? edition : NULL;
    if (!error) {
        edition->older = stage->newest;
        stage->newest = edition;
        *pack = edition->pack;
    }
    return error;
}

static void retire(void *context, const wilco_pack *pack) {
    Stage *stage = context;
    Edition **link = link_to(stage, pack);
    Edition *edition = *link;
    *link = edition->older;
    // The newest is retired when the player could not use it, and must not count as a change.
    if (link == &stage->newest) {
        destroy_edition(stage->failed);
        stage->failed = edition;
    } else {
        destroy_edition(edition);
    }
}

static const char *read_file(void *context, const char *path, const void **bytes, size_t *size) {
    Stage *stage = context;
    arena_reset(stage->scratch);
    Str contents = {0};
    Str error = {0};
    if (!files_read(stage->scratch, path_join(stage->scratch, stage->folder, path), LARGEST_FILE,
                    &contents, &error)) {
        return error.data;
    }
    *bytes = contents.data;
    *size = contents.length;
    return NULL;
}

static const char *write_file(void *context, const char *path, const void *bytes, size_t size) {
    Stage *stage = context;
    arena_reset(stage->scratch);
    Str error = {0};
    bool written = files_replace(stage->scratch, path_join(stage->scratch, stage->folder, path),
                                 (Str){bytes, size}, &error);
    return written ? NULL : error.data;
}

PlayerOptions stage_options(Stage *stage, const char *folder) {
    stage->folder = folder;
    return (PlayerOptions){
        .pack = stage->first->pack,
        .host = {stage, find_languages, reload, retire, read_file, write_file},
    };
}
