// Writes a syntax tree as script text, which parses back to the same tree.
#ifndef WILCO_SCRIPT_PRINT_H
#define WILCO_SCRIPT_PRINT_H

#include "base/buffer.h"
#include "script/syntax.h"

typedef enum PrintFlag {
    // Also writes the id of each bound node that `wilco stamp` would stamp.
    PRINT_IDS = 1 << 0,
    // No ids, `was` or needless parentheses, and one spelling for each number. Ids are derived from
    // this form, so it is frozen.
    PRINT_CANONICAL = 1 << 1,
} PrintFlag;

// A file, or any node that has a line, with its comments, body and branches; indented `depth`
// levels of four spaces, each line ending in \n. This is the layout of `wilco fmt`.
Str script_print(Arena *arena, const Node *node, int depth, unsigned flags);

// One node without its comments or body and with no line end: a statement's own line, an
// expression, or a NODE_TEXT with its escapes and placeholders (the form translators are given).
Str script_print_inline(Arena *arena, const Node *node, unsigned flags);

// A NODE_TEXT as it must stand on its row, where a final #word would be a tag. `may_open_options`
// is for a choice that has none.
Str script_print_words(Arena *arena, const Node *text, bool may_open_options);

// How to print. If there is a `spell`, it is asked how to write each NODE_NAME.
typedef struct PrintStyle {
    unsigned flags;
    Str (*spell)(const Node *name, void *context);
    void *context;
} PrintStyle;

// script_print_inline, appending to a buffer.
void script_print_into(Buffer *out, const Node *node, const PrintStyle *style);

// The key of a NODE_PLACEHOLDER in a text pack: the canonical form of its expression.
Str script_placeholder_key(Arena *arena, const Node *placeholder);

// A NODE_TEXT for people to read: literals without escapes, and placeholders as they are written.
Str script_plain_text(Arena *arena, const Node *text);

#endif
