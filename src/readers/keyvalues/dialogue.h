// A CharacterDialogue block while it is being turned into a conversation.
#ifndef WILCO_READERS_KEYVALUES_DIALOGUE_H
#define WILCO_READERS_KEYVALUES_DIALOGUE_H

#include "readers/keyvalues/tokens.h"

// The engine's scenes have this many triggers and targets.
#define DIALOGUE_TRIGGER_LIMIT 16

typedef struct DialogueNode {
    const KeyValue *block;
    Str name; // In the script.
} DialogueNode;

typedef struct Dialogue {
    Reader *reader;
    Arena *arena;
    Tokens *tokens;
    Str speaker;
    Map nodes;  // By lower-case name: a DialogueNode.
    Map scenes; // By path: a Scene.
} Dialogue;

// The N of a key such as "OnTrigger3", or 0.
int dialogue_key_number(const KeyValue *pair, Str prefix);
// The words of a `Text` or a caption, which may be a `#token`; that goes into `names`.
Str dialogue_words(Dialogue *dialogue, const ValveToken *value, StrList *names);
// Appends what an event's block does at once: its triggers and changes of entry.
void dialogue_add_effects(Dialogue *dialogue, Node *parent, const KeyValue *event);
// Appends a node's lines, with its numbered triggers as their cues.
void dialogue_add_lines(Dialogue *dialogue, Node *parent, const DialogueNode *node);

#endif
