// What the parts of the language server share: open documents, their stories, and one request.
#ifndef WILCO_LSP_SESSION_H
#define WILCO_LSP_SESSION_H

#include "lsp/channel.h"
#include "project/project.h"

// A story that has an open document.
typedef struct OpenStory {
    struct OpenStory *next;
    Arena *arena;
    const char *path;
    Project *project; // With the editor's unsaved text. NULL while it is out of date.
    Arena *catalog_arena;
    Catalog *catalog;     // Kept from one keystroke to the next,
    uint64_t fingerprint; // for as long as the files on disk have this.
    json_t *marked;       // The URIs that have diagnostics from it, as keys.
    bool is_published;
} OpenStory;

typedef struct Document {
    struct Document *next;
    Arena *arena; // Holds all but the document itself, and is replaced at each change.
    const char *uri;
    const Source *source; // Its path is resolved.
    json_int_t version;
    OpenStory *story;
} Document;

typedef struct Session {
    Channel *channel;
    Document *documents;
    OpenStory *stories;
} Session;

typedef struct Request {
    Arena *arena; // Lasts until it is answered.
    Session *session;
    const json_t *parameters;
    const Document *document;
    const Project *project;
    const ProjectFile *file; // A script.
    uint32_t offset;         // Of the cursor, or of the start of the range.
    Str refusal;             // Set to answer with an error.
} Request;

// ---- documents.c

void documents_open(Session *session, const json_t *parameters);
void documents_change(Session *session, const json_t *parameters);
void documents_close(Session *session, const json_t *parameters);
// The one that the parameters name, or NULL.
Document *documents_find(const Session *session, const json_t *parameters);
void documents_close_all(Session *session);

// The story as the editor has it now.
const Project *documents_project(const Session *session, OpenStory *story);
// The same with `more` in place of some files, as a new project.
Project *documents_load(const Session *session, const OpenStory *story, const ProjectOverlay *more,
                        size_t count);
// Notices files that other programs have changed.
void documents_watch(Session *session);

// ---- places.c: the protocol counts lines from 0, and columns in UTF-16 units

const char *places_path(Arena *arena, Str uri);
// As the editor spells it, if the file is open.
const char *places_uri(Arena *arena, const Session *session, const char *path);
uint32_t places_offset(const Source *source, const json_t *position);
json_t *places_range(Span span);
json_t *places_location(Arena *arena, const Session *session, Span span);
// A WorkspaceEdit.
json_t *places_edits(const Request *request, const Edit *edits, size_t count);

// ---- publish.c

// Sends the diagnostics of a story, and clears those that are gone: all, if it has no project.
void publish_diagnostics(Session *session, OpenStory *story);
json_t *publish_describe(Arena *arena, const Session *session, const Diagnostic *diagnostic);

// ---- Requests. Each returns its result, or NULL for none.

// The bound name at the cursor, or NULL; and every name that means the same, in source order.
const Node *navigate_name(const Request *request);
NodeList navigate_uses(const Request *request, const Symbol *symbol);

typedef LIST(Edit) EditList;

// Adds the edits that rename `symbol` in PO files, or sets the refusal.
void rename_translations(Request *request, const Symbol *symbol, Str new_name, EditList *edits);

json_t *navigate_definition(Request *request);
json_t *navigate_references(Request *request);
json_t *navigate_highlights(Request *request);
json_t *navigate_outline(Request *request);
json_t *hover_describe(Request *request);
json_t *complete_word(Request *request);
json_t *rename_prepare(Request *request);
json_t *rename_symbol(Request *request);
// Whether a node is the case of a `select` that stands for that enum value.
bool rename_is_case_of(const Node *node, const Symbol *symbol);
json_t *fixes_offer(Request *request);
json_t *fixes_format(Request *request);

#endif
