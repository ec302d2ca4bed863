// Keeps the editor's text of each open file, and the story that it belongs to.
#include "lsp/session.h"

#include "analysis/checks.h"

#include <stdlib.h>

// As for `wilco test`, a script with a test of its own name is a story by itself; unless the folder
// is marked as one story.
static const char *story_path(Arena *arena, const char *path) {
    const char *folder = project_enclosing(arena, path);
    bool is_marked = files_exists(path_join(arena, folder, PROJECT_CONFIG_NAME));
    bool is_alone = !files_is_folder(path_folder(arena, path)) ||
                    (!is_marked && files_exists(path_with_extension(arena, path, ".play")));
    return is_alone ? path : path_resolve(arena, folder);
}

static OpenStory *join_story(Session *session, const char *file) {
    Arena *arena = arena_create();
    const char *path = story_path(arena, file);
    OpenStory *story = session->stories;
    while (story && strcmp(story->path, path) != 0) {
        story = story->next;
    }
    if (story) {
        arena_destroy(arena);
        return story;
    }
    story = ARENA_NEW(arena, OpenStory);
    *story = (OpenStory){session->stories, arena, str_to_c(arena, str_from(path)),
                         .catalog_arena = arena_create(), .marked = json_object()};
    return session->stories = story;
}

static void outdate(OpenStory *story) {
    project_destroy(story->project);
    story->project = NULL;
    story->is_published = false;
}

static void drop_story(Session *session, OpenStory *story) {
    OpenStory **link = &session->stories;
    while (*link != story) {
        link = &(*link)->next;
    }
    *link = story->next;
    outdate(story);
    json_decref(story->marked);
    arena_destroy(story->catalog_arena);
    arena_destroy(story->arena);
}

static void set_text(Document *document, const char *uri, const char *path, Str text) {
    Arena *arena = arena_create();
    document->uri = str_to_c(arena, str_from(uri));
    document->source = source_from_text(arena, path, str_slice(text, 0, SOURCE_SIZE_LIMIT));
    arena_destroy(document->arena);
    document->arena = arena;
}

static const json_t *field(const json_t *parameters, const char *name) {
    return json_object_get(json_object_get(parameters, "textDocument"), name);
}

Document *documents_find(const Session *session, const json_t *parameters) {
    Document *document = session->documents;
    while (document && !str_is(json_to_str(field(parameters, "uri")), document->uri)) {
        document = document->next;
    }
    return document;
}

void documents_open(Session *session, const json_t *parameters) {
    Str uri = json_to_str(field(parameters, "uri"));
    if (uri.length == 0) {
        return;
    }
    documents_close(session, parameters);
    Document *document = calloc(1, sizeof *document);
    if (!document) {
        arena_out_of_memory();
    }
    document->arena = arena_create();
    set_text(document, uri.data, places_path(document->arena, uri),
             json_to_str(field(parameters, "text")));
    document->version = json_integer_value(field(parameters, "version"));
    document->story = join_story(session, document->source->path);
    document->next = session->documents;
    session->documents = document;
    outdate(document->story);
}

void documents_change(Session *session, const json_t *parameters) {
    Document *document = documents_find(session, parameters);
    const json_t *changes = json_object_get(parameters, "contentChanges");
    for (size_t i = 0; document && i < json_array_size(changes); i++) {
        const json_t *range = json_object_get(json_array_get(changes, i), "range");
        const Source *source = document->source;
        Str text = json_to_str(json_object_get(json_array_get(changes, i), "text"));
        if (json_is_object(range)) {
            uint32_t start = places_offset(source, json_object_get(range, "start"));
            uint32_t end = places_offset(source, json_object_get(range, "end"));
            Str pieces[] = {str_slice(source->text, 0, start), text,
                            str_skip(source->text, end > start ? end : start)};
            text = str_join(document->arena, pieces, COUNT_OF(pieces), STR(""));
        }
        set_text(document, document->uri, source->path, text);
        document->version = json_integer_value(field(parameters, "version"));
        outdate(document->story);
    }
}

// Returns whether its story has other documents.
static bool drop_document(Session *session, Document *document) {
    bool has_others = false;
    for (Document **link = &session->documents; *link;) {
        if (*link == document) {
            *link = document->next;
        } else {
            has_others |= (*link)->story == document->story;
            link = &(*link)->next;
        }
    }
    arena_destroy(document->arena);
    free(document);
    return has_others;
}

void documents_close(Session *session, const json_t *parameters) {
    Document *document = documents_find(session, parameters);
    if (!document) {
        return;
    }
    OpenStory *story = document->story;
    outdate(story);
    if (!drop_document(session, document)) {
        publish_diagnostics(session, story);
        drop_story(session, story);
    }
}

void documents_close_all(Session *session) {
    while (session->documents) {
        drop_document(session, session->documents);
    }
    while (session->stories) {
        drop_story(session, session->stories);
    }
}

Project *documents_load(const Session *session, const OpenStory *story, const ProjectOverlay *more,
                        size_t count) {
    Arena *arena = arena_create();
    LIST(ProjectOverlay) overlays = {0};
    for (const Document *each = session->documents; each; each = each->next) {
        if (each->story == story) {
            LIST_PUSH(arena, &overlays, (ProjectOverlay){each->source->path, each->source->text});
        }
    }
    for (size_t i = 0; i < count; i++) {
        LIST_PUSH(arena, &overlays, more[i]);
    }
    ProjectOptions options = {overlays.items, overlays.count, .skip_catalog = true};
    Project *project = project_load(story->path, &options);
    arena_destroy(arena);
    return project;
}

const Project *documents_project(const Session *session, OpenStory *story) {
    if (story->project) {
        return story->project;
    }
    Project *project = story->project = documents_load(session, story, NULL, 0);
    if (!story->catalog || story->fingerprint != project->fingerprint) {
        Arena *arena = story->catalog_arena;
        arena_reset(arena);
        story->fingerprint = project->fingerprint;
        story->catalog = catalog_load(arena, str_to_c(arena, str_from(project->root)),
                                      &(Diagnostics){.arena = arena});
    }
    project->catalog = story->catalog;
    checks_run(project, &project->diagnostics);
    diagnostics_sort(&project->diagnostics);
    return project;
}

void documents_watch(Session *session) {
    for (OpenStory *story = session->stories; story; story = story->next) {
        if (story->project && project_has_changed(story->project)) {
            outdate(story);
        }
    }
}
