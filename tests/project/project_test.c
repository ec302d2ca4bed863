// Finding, loading, watching and rewriting a story folder.
#include "project/project.h"
#include "support/support.h"

#define CAST "cast Abel\nevent Radio\n"
#define RULE "on Radio\n    Abel: Go ahead. #id:go\n"
#define GERMAN "msgctxt \"go\"\nmsgid \"Go ahead.\"\nmsgstr \"Kommen.\"\n"

static void destroy(void *project) {
    project_destroy(project);
}

static Project *load_with(const char *path, const ProjectOptions *options) {
    Project *project = project_load(path, options);
    arena_defer(support_arena(), destroy, project);
    return project;
}

static Project *load(const char *path) {
    return load_with(path, NULL);
}

static const char *story_folder(void) {
    const char *folder = support_folder();
    support_write(folder, "cast.wilco", CAST);
    support_write(folder, "scenes/radio.wilco", RULE);
    return folder;
}

static Str names_of(const Project *project) {
    Buffer names = {.arena = support_arena()};
    for (size_t i = 0; i < project->files.count; i++) {
        buffer_printf(&names, "%s%s", i > 0 ? " " : "", project->files.items[i].name);
    }
    return buffer_str(&names);
}

static void a_folder_is_its_scripts_in_path_order(void **state) {
    (void)state;
    const char *folder = story_folder();
    support_write(folder, "scenes.WILCO", "");
    const char *const left_out[] = {".#cast.wilco", ".wilco/a.wilco", "node_modules/a.wilco",
                                    "other/a.wilco", "notes.md"};
    for (size_t i = 0; i < COUNT_OF(left_out); i++) {
        support_write(folder, left_out[i], "not a script");
    }
    support_write(folder, "other/wilco.json", "{}");
    Project *project = load(folder);
    assert_str(names_of(project), "cast.wilco scenes.WILCO scenes/radio.wilco");
    assert_int_equal(project->diagnostics.count, 0);
    assert_non_null(story_find_piece(project->story, STR("go")));
}

static void one_file_is_a_story_by_itself(void **state) {
    (void)state;
    Project *project = load(support_write(story_folder(), "alone.wilco", CAST RULE));
    assert_str(names_of(project), "alone.wilco");
    assert_str(project->config.name, "alone");
    assert_int_equal(project->diagnostics.count, 0);
}

static void a_missing_story_is_named_with_the_nearest(void **state) {
    (void)state;
    Project *project = load(path_join(support_arena(), story_folder(), "csat.wilco"));
    assert_str_contains(support_find_diagnostic(&project->diagnostics, "no-story")->fix,
                        "cast.wilco");
    project = load(path_join(support_arena(), story_folder(), "elsewhere.wilco"));
    assert_str_contains(project->diagnostics.items[0]->fix, "wilco new");
    assert_non_null(support_find_diagnostic(&load(support_folder())->diagnostics, "no-story"));
    assert_non_null(support_find_diagnostic(&load("")->diagnostics, "no-story"));
}

static void settings_choose_languages_and_sources(void **state) {
    (void)state;
    const char *folder = story_folder();
    support_write(folder, "locale/de.po", GERMAN);
    support_write(folder, "scenes/day-1.md", "# Dawn\nABEL\nMorning.\n");
    support_write(folder, "scenes/notes.md", "To do");
    support_write(folder, "wilco.json",
                  "{\"name\": \"radio\", \"language\": \"EN_gb\", \"languages\": [\"fr\", \"de\"],"
                  " \"sources\": [\"scenes\\\\day*.md\"]}");
    Project *project = load(folder);
    assert_str(names_of(project), "cast.wilco scenes/day-1.md scenes/radio.wilco");
    StrList languages = project_languages(support_arena(), project);
    assert_str(str_join(support_arena(), languages.items, languages.count, STR(" ")),
               "en-GB de fr");
    Packs packs;
    assert_true(project_build(support_arena(), project, &packs, &project->diagnostics));
    assert_true(str_contains(packs.texts.items[1].bytes, STR("Kommen.")));
    assert_true(str_contains(packs.texts.items[2].bytes, STR("Go ahead.")));
}

static void each_bad_setting_is_reported_at_its_line(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"{\n\"language\": \"en\",}", "bad-json"},
        {"{\n\"language\": 3}", "bad-setting"},
        {"{\n\"languages\": \"de\"}", "bad-setting"},
        {"{\n\"name\": \"../up\"}", "bad-setting"},
        {"{\n\"sources\": [\"../a.md\"]}", "bad-setting"},
        {"{\n\"version\": 2}", "bad-setting"},
        {"{\n\"sources\": [\"gone.md\"]}", "missing-source"},
        {"{\n\"langauge\": \"de\"}", "unknown-setting"},
    };
    const char *folder = story_folder();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        support_write(folder, "wilco.json", cases[i][0]);
        const Diagnostics *found = &load(folder)->diagnostics;
        assert_int_equal(found->count, 1);
        assert_string_equal(found->items[0]->code, cases[i][1]);
        assert_int_equal(
            source_line_number(found->items[0]->span.source, found->items[0]->span.start), 2);
    }
}

static void unsaved_text_stands_in_for_files(void **state) {
    (void)state;
    Arena *arena = support_arena();
    const char *folder = story_folder();
    ProjectOverlay overlays[] = {
        {path_join(arena, folder, "scenes/../cast.wilco"), STR("event Radio\n")},
        {path_join(arena, folder, "added.wilco"), STR("cast Abel\n")},
        {path_join(arena, support_folder(), "elsewhere.wilco"), STR("cast Abel\n")},
    };
    Project *project = load_with(folder, &(ProjectOptions){overlays, COUNT_OF(overlays)});
    assert_str(names_of(project), "added.wilco cast.wilco scenes/radio.wilco");
    assert_int_equal(project->diagnostics.count, 0);
    assert_str(project_find_file(project, overlays[0].path)->source->text, "event Radio\n");
    assert_false(project_has_changed(project));
}

static void every_input_is_watched_and_nothing_else(void **state) {
    (void)state;
    const char *const inputs[] = {"cast.wilco", "new/a.wilco",  "wilco.json",
                                  "wilco.ids",  "locale/de.po", "voice/en/Abel/takes.tsv"};
    const char *folder = story_folder();
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        Project *project = load(folder);
        support_write(folder, "story.pack", inputs[i]);
        assert_false(project_has_changed(project));
        const char *path = support_write(folder, inputs[i], "\n");
        assert_true(project_has_changed(project));
        project = load(folder);
        assert_true(files_remove(support_arena(), path, NULL));
        assert_true(project_wait_for_change(project));
    }
}

static void a_file_belongs_to_the_nearest_story_above_it(void **state) {
    (void)state;
    Arena *arena = support_arena();
    const char *folder = story_folder();
    assert_string_equal(project_enclosing(arena, support_write(folder, "tests/a.play", "")),
                        folder);
    support_write(folder, "wilco.json", "");
    assert_string_equal(project_enclosing(arena, path_join(arena, folder, "scenes/radio.wilco")),
                        folder);
}

static void edits_keep_the_encoding(void **state) {
    (void)state;
    const char *folder = support_folder();
    support_write(folder, "a.wilco", "cast Ren\xE9\r\n");
    Project *project = load(folder);
    assert_int_equal(support_find_diagnostic(&project->diagnostics, "old-encoding")->span.start, 8);
    Edit edit = {{project->files.items[0].source, 10, 10}, STR("e")};
    assert_true(project_apply_edits(project, &edit, 1, NULL, &project->diagnostics));
    assert_str(support_read(folder, "a.wilco"), "cast Ren\xE9\x65\r\n");
}

static void someone_elses_edit_is_never_overwritten(void **state) {
    (void)state;
    const char *folder = story_folder();
    Project *project = load(folder);
    Edit edits[] = {{{project->files.items[0].source, 0, 0}, STR("// mine\n")},
                    {{project->files.items[1].source, 0, 0}, STR("// mine\n")}};
    support_write(folder, "scenes/radio.wilco", "// theirs\n");
    assert_false(project_apply_edits(project, edits, 2, project->ledger, &project->diagnostics));
    assert_non_null(support_find_diagnostic(&project->diagnostics, "changed-file"));
    assert_str(support_read(folder, "cast.wilco"), CAST);
    assert_str(support_read(folder, "scenes/radio.wilco"), "// theirs\n");
    assert_false(files_exists(project->ledger_path));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_folder_is_its_scripts_in_path_order),
        TEST(one_file_is_a_story_by_itself),
        TEST(a_missing_story_is_named_with_the_nearest),
        TEST(settings_choose_languages_and_sources),
        TEST(each_bad_setting_is_reported_at_its_line),
        TEST(unsaved_text_stands_in_for_files),
        TEST(every_input_is_watched_and_nothing_else),
        TEST(a_file_belongs_to_the_nearest_story_above_it),
        TEST(edits_keep_the_encoding),
        TEST(someone_elses_edit_is_never_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
