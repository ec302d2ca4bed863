// The server's life, and the table of what it answers.
#include "lsp/lsp.h"

#include "lsp/session.h"

enum {
    WATCH_INTERVAL_MS = 500,
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_NO_METHOD = -32601,
    ERROR_NOT_INITIALIZED = -32002,
    ERROR_REQUEST_FAILED = -32803,
};

typedef struct Server {
    Session session;
    const char *version;
    enum { SERVER_NEW, SERVER_RUNNING, SERVER_SHUT_DOWN } state;
} Server;

static const struct {
    const char *method;
    json_t *(*answer)(Request *request);
} requests[] = {
    {"textDocument/codeAction", fixes_offer},
    {"textDocument/completion", complete_word},
    {"textDocument/definition", navigate_definition},
    {"textDocument/documentHighlight", navigate_highlights},
    {"textDocument/documentSymbol", navigate_outline},
    {"textDocument/formatting", fixes_format},
    {"textDocument/hover", hover_describe},
    {"textDocument/prepareRename", rename_prepare},
    {"textDocument/references", navigate_references},
    {"textDocument/rename", rename_symbol},
};

static const struct {
    const char *method;
    void (*take)(Session *session, const json_t *parameters);
} notifications[] = {
    {"textDocument/didChange", documents_change},
    {"textDocument/didClose", documents_close},
    {"textDocument/didOpen", documents_open},
};

static const char capabilities[] =
    "{\"textDocumentSync\": {\"openClose\": true, \"change\": 2},"
    " \"codeActionProvider\": {\"codeActionKinds\": [\"quickfix\"]},"
    " \"completionProvider\": {\"triggerCharacters\": [\".\", \"[\", \"{\"]},"
    " \"definitionProvider\": true, \"documentFormattingProvider\": true,"
    " \"documentHighlightProvider\": true, \"documentSymbolProvider\": true,"
    " \"hoverProvider\": true, \"referencesProvider\": true,"
    " \"renameProvider\": {\"prepareProvider\": true}}";

static void reply(Server *server, json_t *id, json_t *result) {
    channel_send(server->session.channel, json_pack("{sOso?}", "id", id, "result", result));
}

static void refuse(Server *server, json_t *id, int code, Str why) {
    channel_send(server->session.channel, json_pack("{sO?s{siso}}", "id", id, "error", "code", code,
                                                    "message", json_from_str(why)));
}

// A request about a file that is not an open script has no result.
static void answer(Server *server, json_t *id, const json_t *parameters,
                   json_t *(*handler)(Request *)) {
    Request request = {arena_create(), &server->session, parameters,
                       documents_find(&server->session, parameters)};
    json_t *result = NULL;
    if (request.document) {
        request.project = documents_project(request.session, request.document->story);
        request.file = project_find_file(request.project, request.document->source->path);
    }
    if (request.file && !request.file->reading) {
        const json_t *position = json_object_get(parameters, "position");
        const json_t *start = json_object_get(json_object_get(parameters, "range"), "start");
        request.offset = places_offset(request.file->source, position ? position : start);
        result = handler(&request);
    }
    if (request.refusal.length > 0) {
        refuse(server, id, ERROR_REQUEST_FAILED, request.refusal);
    } else {
        reply(server, id, result);
    }
    arena_destroy(request.arena);
}

static void take_request(Server *server, json_t *id, Str method, const json_t *parameters) {
    if (server->state == SERVER_NEW && str_is(method, "initialize")) {
        server->state = SERVER_RUNNING;
        reply(server, id,
              json_pack("{sos{ssss}}", "capabilities", json_loads(capabilities, 0, NULL),
                        "serverInfo", "name", "wilco", "version", server->version));
    } else if (server->state == SERVER_NEW) {
        refuse(server, id, ERROR_NOT_INITIALIZED, STR("send `initialize` first"));
    } else if (server->state == SERVER_SHUT_DOWN) {
        refuse(server, id, ERROR_INVALID_REQUEST, STR("the server has been shut down"));
    } else if (str_is(method, "shutdown")) {
        server->state = SERVER_SHUT_DOWN;
        reply(server, id, NULL);
    } else {
        for (size_t i = 0; i < COUNT_OF(requests); i++) {
            if (str_is(method, requests[i].method)) {
                answer(server, id, parameters, requests[i].answer);
                return;
            }
        }
        refuse(server, id, ERROR_NO_METHOD, STR("the server has no such method"));
    }
}

static void take_message(Server *server, const json_t *message) {
    json_t *id = json_object_get(message, "id");
    Str method = json_to_str(json_object_get(message, "method"));
    const json_t *parameters = json_object_get(message, "params");
    if (json_is_null(message)) {
        refuse(server, NULL, ERROR_PARSE, STR("the message is not JSON"));
    } else if (method.length == 0) {
        refuse(server, id, ERROR_INVALID_REQUEST, STR("the message has no method"));
    } else if (id) {
        take_request(server, id, method, parameters);
    }
    for (size_t i = 0; !id && server->state == SERVER_RUNNING && i < COUNT_OF(notifications); i++) {
        if (str_is(method, notifications[i].method)) {
            notifications[i].take(&server->session, parameters);
        }
    }
}

static OpenStory *find_unpublished(const Server *server) {
    OpenStory *story = server->session.stories;
    while (story && story->is_published) {
        story = story->next;
    }
    return story;
}

// Diagnostics wait until no message does, so a burst of keystrokes costs one load.
bool lsp_serve(FILE *input, FILE *output, const char *version) {
    Server server = {.session = {.channel = channel_open(input, output)}, .version = version};
    Session *session = &server.session;
    json_t *message = NULL;
    while (channel_receive(session->channel, find_unpublished(&server) ? 0 : WATCH_INTERVAL_MS,
                           &message)) {
        OpenStory *story = find_unpublished(&server);
        if (message) {
            take_message(&server, message);
            json_decref(message);
        } else if (story) {
            documents_project(session, story);
            publish_diagnostics(session, story);
        } else {
            documents_watch(session);
        }
    }
    documents_close_all(session);
    channel_close(session->channel);
    return server.state == SERVER_SHUT_DOWN;
}
