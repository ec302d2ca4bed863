// Fuzzes one source file of a story, which is then loaded, built and played as a user's would be.
#include <stdio.h>

#include "fuzz.h"
#include "project/project.h"
#include "script/print.h"

static const char *story_copy;
static const char *story_file;

static void copy_file(const char *from, const char *to, const char *name) {
    support_write_bytes(to, name, support_read(from, name));
}

StrList fuzz_prepare_source(const FuzzTarget *target) {
    const char *story = support_source_path(target->story);
    story_copy = support_folder();
    story_file = path_join(support_arena(), story_copy, target->file);
    PathList paths = {0};
    Str error;
    assert_true(files_walk(support_arena(), story, NULL, NULL, &paths, &error));
    for (size_t at = 0; at < paths.count; at++) {
        copy_file(story, story_copy, path_relative(support_arena(), story, paths.items[at]));
    }
    StrList seeds = {0};
    LIST_PUSH(support_arena(), &seeds, support_read(story, target->file));
    return seeds;
}

// Whatever builds must open: the compiler and the validator have to agree.
static void build_and_play(Arena *arena, const Project *project) {
    Diagnostics diagnostics = {.arena = arena};
    Str bytes = project_pack(arena, project, &diagnostics);
    Str text = project_text_pack(arena, project, STR(""), &diagnostics);
    wilco_pack *pack;
    wilco_language *language;
    if (diagnostics.error_count == 0) {
        assert_int_equal(wilco_pack_open(bytes.data, bytes.length, NULL, &pack), WILCO_OK);
        assert_int_equal(wilco_language_open(text.data, text.length, NULL, &language), WILCO_OK);
        fuzz_play(arena, pack, language, STR(""), NULL);
        wilco_language_close(language);
        wilco_pack_close(pack);
    }
}

bool fuzz_source(Arena *arena, Str input) {
    FILE *file = fopen(story_file, "wb");
    assert_non_null(file);
    assert_int_equal(input.length ? fwrite(input.data, 1, input.length, file) : 0, input.length);
    assert_int_equal(fclose(file), 0);
    Project *project = project_load(story_copy, NULL);
    bool accepted = project->diagnostics.error_count == 0;
    if (accepted) {
        for (size_t at = 0; at < project->files.count; at++) {
            script_print(arena, project->files.items[at].tree, 0, 0);
        }
        build_and_play(arena, project);
    }
    project_destroy(project);
    return accepted;
}
