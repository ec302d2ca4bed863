// Reads wilco.json.
#include "project/survey.h"

#include "base/json.h"

enum { CONFIG_VERSION = 1 };

static const DiagnosticKind bad_setting = {"bad-setting", SEVERITY_ERROR,
                                           "A setting in wilco.json has the wrong kind of value."};
static const DiagnosticKind unknown_setting = {"unknown-setting", SEVERITY_WARNING,
                                               "A name in wilco.json looks like a misspelling."};

// Other modules read settings of their own, so only near misses of these are reported.
static const char *const setting_names[] = {"version", "name",  "language", "languages", "sources",
                                            "voices",  "audio", "entities", "allow",     "explore"};

Span project_config_span(const Project *project, Str text) {
    const Source *source = project->config.source;
    if (!source) {
        return (Span){0};
    }
    Buffer quoted = {.arena = arena_create()};
    buffer_add_json_string(&quoted, text);
    size_t offset = str_find(source->text, buffer_str(&quoted));
    arena_destroy(quoted.arena);
    if (offset == STR_NOT_FOUND) {
        return (Span){source, 0, 0};
    }
    return span_of(source, str_slice(source->text, offset, offset + quoted.length));
}

static void refuse(Project *project, const char *key, const char *wanted, const char *example) {
    Diagnostic *added = diagnostics_add(&project->diagnostics, &bad_setting,
                                        project_config_span(project, str_from(key)),
                                        "`%s` must be %s", key, wanted);
    diagnostics_set_fix(&project->diagnostics, added, "write it like \"%s\": %s", key, example);
}

// Each reader gives a setting's usual spelling, or nothing if it is not allowed.
typedef Str (*SettingReader)(Arena *arena, Str typed);

static Str read_name(Arena *arena, Str typed) {
    return catalog_is_file_name(typed) ? str_copy(arena, typed) : STR("");
}

static Str read_pattern(Arena *arena, Str typed) {
    Str slashed = str_replace(arena, typed, STR("\\"), STR("/"));
    Str pattern = str_from(path_normalize(arena, slashed.data));
    return pattern.data[0] == '.' || path_is_absolute(pattern.data) ? STR("") : pattern;
}

static void read_text(Project *project, const char *key, SettingReader reader, const char *wanted,
                      const char *example, Str *result) {
    const json_t *value = json_object_get(project->config.json, key);
    Str text = reader(project->arena, json_to_str(value));
    if (text.length > 0) {
        *result = text;
    } else if (value) {
        refuse(project, key, wanted, example);
    }
}

static void read_list(Project *project, const char *key, SettingReader reader, const char *wanted,
                      const char *example, StrList *result) {
    const json_t *list = json_object_get(project->config.json, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        Str text = reader(project->arena, json_to_str(json_array_get(list, i)));
        if (text.length > 0) {
            LIST_PUSH(project->arena, result, text);
        }
    }
    if (list && (!json_is_array(list) || result->count < json_array_size(list))) {
        refuse(project, key, wanted, example);
    }
}

static void check_version(Project *project) {
    const json_t *version = json_object_get(project->config.json, "version");
    if (json_number_value(version) > CONFIG_VERSION) {
        Diagnostic *added = diagnostics_add(&project->diagnostics, &bad_setting,
                                            project_config_span(project, STR("version")),
                                            "these settings were written for a newer Wilco");
        diagnostics_set_fix(&project->diagnostics, added, "update Wilco");
    } else if (version && json_number_value(version) < 1) {
        refuse(project, "version", "the number of this file's format", "1");
    }
}

static void check_spelling(Project *project, const char *key) {
    Suggestion suggestion = {.wanted = str_from(key)};
    for (size_t i = 0; i < COUNT_OF(setting_names); i++) {
        if (str_is(suggestion.wanted, setting_names[i])) {
            return;
        }
        suggestion_consider(&suggestion, str_from(setting_names[i]));
    }
    if (suggestion.best.length > 0) {
        Diagnostic *added = diagnostics_add(&project->diagnostics, &unknown_setting,
                                            project_config_span(project, suggestion.wanted),
                                            "there is no setting `%s`", key);
        diagnostics_suggest(&project->diagnostics, added, &suggestion);
    }
}

static json_t *read_object(Project *project, const Source *source) {
    // An empty file is enough to mark a folder as a story.
    if (source && str_trim(source->text).length > 0) {
        json_t *json = json_parse_source(project->arena, source, &project->diagnostics);
        if (json_is_object(json)) {
            return json;
        }
        if (json) {
            Diagnostic *added = diagnostics_add(&project->diagnostics, &bad_setting,
                                                (Span){source, 0, 1}, "settings go between braces");
            diagnostics_set_fix(&project->diagnostics, added, "write {\"language\": \"en\"}");
        }
    }
    return json_keep(project->arena, json_object());
}

void config_read(Project *project, const Source *source) {
    ProjectConfig *config = &project->config;
    config->source = source;
    config->json = read_object(project, source);
    config->name = str_from(path_name(path_resolve(project->arena, project->root)));
    config->language = STR("en");

    check_version(project);
    read_text(project, "name", read_name, "text that can name a file", "\"ferry\"", &config->name);
    read_text(project, "language", catalog_language_tag, "a language's code", "\"en\"",
              &config->language);
    read_list(project, "languages", catalog_language_tag, "a list of languages' codes",
              "[\"de\", \"pt-BR\"]", &config->languages);
    read_list(project, "sources", read_pattern, "a list of paths inside the story's folder",
              "[\"scenes/*.md\"]", &config->sources);
    for (void *entry = json_object_iter(config->json); entry;
         entry = json_object_iter_next(config->json, entry)) {
        check_spelling(project, json_object_iter_key(entry));
    }
    if (project->is_single_file) {
        config->name = str_copy(project->arena, path_stem(project->path));
    }
}
