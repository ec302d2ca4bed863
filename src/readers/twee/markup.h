// What a passage says and does, once Harlowe's or SugarCube's markup has been read.
#ifndef WILCO_READERS_TWEE_MARKUP_H
#define WILCO_READERS_TWEE_MARKUP_H

#include "readers/twee/passages.h"

typedef enum ItemKind {
    ITEM_TEXT,     // `text`
    ITEM_VARIABLE, // `value`, spelled `text` in the prose; it stays text if no such variable is set
    ITEM_PRINT,    // `value`
    ITEM_BREAK,    // the end of a line
    ITEM_COMMENT,  // `text`
    ITEM_LINK,     // `caption`; `body` runs when it is chosen
    ITEM_GOTO,     // `text` names a passage
    ITEM_INCLUDE,  // likewise
    ITEM_SET,      // `target`, `value`
    ITEM_IF,       // `value` (NULL if it cannot be carried over), `body`, `otherwise`
} ItemKind;

typedef struct Item Item;
struct Item {
    ItemKind kind;
    Span span;
    Str text;
    Node *target;
    Node *value;
    Item *caption;
    Item *body;
    Item *otherwise;
    Item *next;
    Node *shown;     // Of a link: a fact that records that play came past it, where one is needed.
    bool is_used_up; // Of a link: it can be clicked only once in a visit.
    double seconds;  // Of a link: above 0 for one with no caption, which is taken after that long.
};

typedef struct Dialect {
    bool harlowe;
    bool sugarcube;
} Dialect;

// The story's own format, and any whose macros it plainly uses.
Dialect markup_dialect(const Tale *tale);
// Whether a list of items always ends in a jump to another passage.
bool markup_leaves(const Item *items);
Item *markup_parse(Passage *passage, Dialect dialect);

#endif
