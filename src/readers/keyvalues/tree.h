// KeyValues as a tree: keys that ignore case and may repeat, each with a value or a block.
#ifndef WILCO_READERS_KEYVALUES_TREE_H
#define WILCO_READERS_KEYVALUES_TREE_H

#include "readers/valve_lexer.h"

typedef struct KeyValue KeyValue;

struct KeyValue {
    ValveToken key;
    ValveToken value; // With its escapes resolved; VALVE_OPEN for a block.
    LIST(KeyValue *) children;
};

// Returns a block of the file's outer keys, with `#include` appended, `#base` merged in and those
// whose condition is false left out. Only the reader's own file and its includes are counted.
KeyValue *keyvalues_parse(Reader *reader, const Source *source);
// The first child of that name, or NULL. The block may be NULL.
const KeyValue *keyvalues_find(const KeyValue *block, const char *key);
bool keyvalues_is_block(const KeyValue *pair);
// Whether a text starts as a token file does, with `lang {`.
bool keyvalues_is_token_file(Str text);

// Whether a condition such as `$WIN32 && !$X360` holds.
bool keyvalues_condition_holds(Reader *reader, const ValveToken *condition);

#endif
