// What one format's reader works with: its file, its side files, and the story's names.
#ifndef WILCO_READERS_READER_H
#define WILCO_READERS_READER_H

#include "base/map.h"
#include "readers/readers.h"

// How deep includes, blocks and expressions may nest in a foreign file.
#define READER_DEPTH_LIMIT 48

struct Reader {
    Arena *arena;
    Diagnostics *diagnostics;
    const Source *source;
    const char *root;              // The folder that side files may not leave.
    const char *include_root;      // The same for includes: a lone file's `scripts`, if it has one.
    const struct json_t *config;   // The object in wilco.json, or NULL.
    const struct json_t *settings; // Its member named for this format, or NULL.
    Reading *reading;              // Push translations and positions onto its lists.
    Node *file;                    // The tree that is being built.
    Readers *story;
    void *state;  // What the format's `read` leaves for its `finish`.
    Map declared; // What this file has declared so far; see story_names.c.
    Map opened;   // The files that it has included.
};

// Warnings that every format shares.
extern const DiagnosticKind reader_not_carried; // Something that Wilco has no way to say.
extern const DiagnosticKind reader_broken_link; // A link to nowhere.
extern const DiagnosticKind reader_malformed;   // A slip in the format's own syntax.
extern const DiagnosticKind reader_repeated_name;

Diagnostic *reader_report(Reader *reader, const DiagnosticKind *kind, Span span, const char *format,
                          ...) PRINTF_LIKE(4, 5);
// Adds to one of the reading's counts. The name must be a literal.
void reader_tally(Reader *reader, const char *name, size_t amount);

// Side files. `relative` is as the foreign file spells it: with either slash, in any case. Both
// functions put what they looked for on the list to watch.
//
// A file that may be missing, such as a scene: NULL, in silence, if it is or lies outside the root.
const Source *reader_side_file(Reader *reader, const char *folder, Str relative);
// A file that `place` includes. NULL, after a warning, if it is missing, lies outside the root or
// was already read for this file, so includes can neither loop nor multiply.
const Source *reader_include(Reader *reader, const char *folder, Str relative, Span place);

// `name`, or `name_2`, `name_3`… if `taken` has it, ignoring case. Adds the result to `taken`.
Str reader_unique(Reader *reader, Map *taken, Str name);
// A legal id like `text` that no other foreign line of the story has.
Str reader_unique_id(Reader *reader, Str text);

// Declarations. Those made here go to the top of the file, and yield to a script's.
//
// The declaration of a cast, thing, kind, fact, event, command, task… in a script or an earlier
// foreign file, or NULL. Whatever an expression can name shares one set of names, so the result may
// be of another kind. A cast is found in any case; an entity's fact is named "any.health".
const Node *reader_find(const Reader *reader, NodeKind kind, Str name);
// "Conversation.node" for a node of that name in a script, or empty.
Str reader_find_script_node(Reader *reader, Str written);
// Declares a legal name, and returns the node for its value or parameters to be added. NULL if a
// script, or this file, has declared it already.
Node *reader_declare(Reader *reader, NodeKind kind, Str name, Span span);
// The name of the cast that has this name or display name, in any case; or empty.
Str reader_find_speaker(Reader *reader, Str written);
// The same, but declares one that is missing: "Osk Brandt" gives Osk_Brandt.
Str reader_speaker(Reader *reader, Str written, Span span);
// The story's kinds. If it has none, declares one: `Character`.
StrList reader_kinds(Reader *reader, Span span);
// Makes a speaker a player, unless a script declares them or names a player of its own.
void reader_make_player(Reader *reader, Str name);
// Gives the story a player, `Player`, if it turns out to have none. A menu needs one.
void reader_need_player(Reader *reader, Span span);

// Appends a conversation named after `title`, and before it the rule by which the event of its name
// starts it. If the story has one of that name, this one gets another, with a warning.
Node *reader_conversation(Reader *reader, Str title, Span span);
// Appends a conversation that no event starts, named `wanted` or as near as is free.
Node *reader_bare_conversation(Reader *reader, Str wanted, Span span);
// Appends `on EVENT`, declaring the event. It loses to a script's rules for that event.
Node *reader_rule(Reader *reader, Str event, Span span);
// "Conversation.node", or the conversation's name for a NULL node.
Str reader_node_path(Reader *reader, const Node *conversation, const Node *node);
// Appends `goto TARGET`.
Node *reader_goto(Reader *reader, Node *parent, Str target, Span span);
// Appends `* caption`, taking the caption literally.
Node *reader_choice(Reader *reader, Node *parent, Str caption, Span span);
// The opposite of a test, as a person would write it. The test becomes part of the result.
Node *reader_negate(Reader *reader, Node *test);
// Drops the empty arms of an `if`, which a script cannot have, and keeps what the others mean.
void reader_tidy_if(Reader *reader, Node *test);
// Gives a line a direction, or adds to the one it has. Nothing happens for an empty one.
void reader_direction(Reader *reader, Node *line, Str direction);
// Adds a `//` comment for each line of `text`.
void reader_comment(Reader *reader, Node *node, Str text);
// The same for all of `comments`, which it empties.
void reader_take_comments(Reader *reader, Node *node, StrList *comments);
// Adds a `///` note for each line of `text`.
void reader_note(Reader *reader, Node *node, Str text);
// Adds `#key:value`, or `#key` for an empty value, changing what a tag cannot hold into `_`.
void reader_tag(Reader *reader, Node *node, Str key, Str value);

#endif
