// Source token files, which hold the text behind each `#token` in each language.
#ifndef WILCO_READERS_KEYVALUES_TOKENS_H
#define WILCO_READERS_KEYVALUES_TOKENS_H

#include "readers/keyvalues/tree.h"

// The token files that a dialogue can see, the nearest first.
typedef struct Tokens {
    Reader *reader;
    LIST(const struct TokenFile *) files;
    Str source_language;
    Map used; // The ids given out so far.
} Tokens;

// Looks in the dialogue's own folder, in the `resource` folders beside it and of its game, and in
// the folders that the setting `tokens` lists.
Tokens tokens_find(Reader *reader);
// The text of the named tokens in the source language, joined by spaces. False if one is missing.
bool tokens_text(const Tokens *tokens, const StrList *names, Str *text);
// Gives a line or a choice, whose text is `text`, the id of its first token and its translations.
// Where the token was used before, the id also names the node, `place`.
void tokens_attach(Tokens *tokens, const StrList *names, Node *node, Str text, Str place);
// Reads a token file that is itself the source, as phrases.
void tokens_read_phrases(Reader *reader, const KeyValue *block);

#endif
