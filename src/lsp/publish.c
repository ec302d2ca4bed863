// Sends a story's errors and findings to the editor.
#include "lsp/session.h"

enum {
    FILE_DIAGNOSTIC_LIMIT = 1000, // Editors show no more than this.
    TAG_UNNECESSARY = 1,
};

json_t *publish_describe(Arena *arena, const Session *session, const Diagnostic *diagnostic) {
    Str message = str_format(arena, STR_FMT "%s" STR_FMT, STR_ARG(diagnostic->message),
                             diagnostic->fix.length > 0 ? "\n" : "", STR_ARG(diagnostic->fix));
    json_t *json = json_pack("{sosissssso}", "range", places_range(diagnostic->span), "severity",
                             (int)diagnostic->severity + 1, "code", diagnostic->code, "source",
                             "wilco", "message", json_from_str(message));
    if (diagnostic->related.source) {
        json_object_set_new(json, "relatedInformation",
                            json_pack("[{soso}]", "location",
                                      places_location(arena, session, diagnostic->related),
                                      "message", json_from_str(diagnostic->related_message)));
    }
    if (strcmp(diagnostic->code, "unreachable") == 0) {
        json_object_set_new(json, "tags", json_pack("[i]", TAG_UNNECESSARY));
    }
    return json;
}

static json_t *list_for(json_t *lists, const char *uri) {
    if (!json_object_get(lists, uri)) {
        json_object_set_new(lists, uri, json_array());
    }
    return json_object_get(lists, uri);
}

// By URI, with an empty list for each open document.
static json_t *sort_by_file(Arena *arena, const Session *session, const OpenStory *story) {
    json_t *lists = json_object();
    const char *any_open = NULL;
    for (const Document *each = session->documents; each; each = each->next) {
        if (each->story == story) {
            list_for(lists, each->uri);
            any_open = each->source->path;
        }
    }
    for (size_t i = 0; story->project && i < story->project->diagnostics.count; i++) {
        const Diagnostic *diagnostic = story->project->diagnostics.items[i];
        const char *path = diagnostic->path ? diagnostic->path : any_open;
        json_t *list = list_for(lists, places_uri(arena, session, path));
        if (json_array_size(list) < FILE_DIAGNOSTIC_LIMIT) {
            json_array_append_new(list, publish_describe(arena, session, diagnostic));
        }
    }
    return lists;
}

static void send_list(const Session *session, const char *uri, json_t *list) {
    json_t *parameters = json_pack("{sssO}", "uri", uri, "diagnostics", list);
    for (const Document *each = session->documents; each; each = each->next) {
        if (strcmp(each->uri, uri) == 0) {
            json_object_set_new(parameters, "version", json_integer(each->version));
        }
    }
    channel_notify(session->channel, "textDocument/publishDiagnostics", parameters);
}

void publish_diagnostics(Session *session, OpenStory *story) {
    Arena *arena = arena_create();
    json_t *lists = json_keep(arena, sort_by_file(arena, session, story));
    for (void *at = json_object_iter(story->marked); at;
         at = json_object_iter_next(story->marked, at)) {
        list_for(lists, json_object_iter_key(at));
    }
    json_object_clear(story->marked);
    for (void *at = json_object_iter(lists); at; at = json_object_iter_next(lists, at)) {
        send_list(session, json_object_iter_key(at), json_object_iter_value(at));
        if (json_array_size(json_object_iter_value(at)) > 0) {
            json_object_set_new(story->marked, json_object_iter_key(at), json_true());
        }
    }
    story->is_published = true;
    arena_destroy(arena);
}
