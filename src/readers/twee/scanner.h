// The state of reading one passage, which markup.c shares with the two macro languages.
#ifndef WILCO_READERS_TWEE_SCANNER_H
#define WILCO_READERS_TWEE_SCANNER_H

#include "readers/twee/markup.h"

typedef struct Scanner {
    Reader *reader;
    Passage *passage;
    Dialect dialect;
    Str rest;
    Item **tail;         // Where the next item goes.
    Item *last;          // The item before it, or NULL.
    const Item *open_if; // The last Harlowe (if:) of this hook, while an (else:) may yet follow it.
    int depth;
    int collapsing; // Above 0 where line ends are only spaces.
    int braces;     // Harlowe's open `{`.
    int hooks;      // Harlowe's open `[`.
    int containers; // SugarCube's open <<if>>, <<switch>> and <<link>>.
    bool gave_up;   // On macros, after one that never closes.
} Scanner;

Item *scanner_add(Scanner *scanner, ItemKind kind, Str source);
// Takes `length` bytes from the rest.
Str scanner_take(Scanner *scanner, size_t length);
// Reads items up to what closes the enclosing hook or macro, which is left unread.
void scanner_run(Scanner *scanner);
// The same, but returns them as a list of their own.
Item *scanner_run_apart(Scanner *scanner);
// Reads `text`, a part of the passage, as a link's caption.
Item *scanner_caption(Scanner *scanner, Str text);
// Reads the [[link]] that the rest starts with, if it does.
Item *scanner_link(Scanner *scanner);
// Adds a link that goes to `target`, or nowhere yet if that is NULL. Both are expressions.
Item *scanner_macro_link(Scanner *scanner, Str source, Str caption, const Str *target);
// Adds a goto or an include. `argument` should be a passage's name, in quotes.
void scanner_add_jump(Scanner *scanner, ItemKind kind, Str source, Str argument);
// Adds the assignments in `arguments`.
void scanner_add_sets(Scanner *scanner, Str source, Str arguments);
void scanner_add_print(Scanner *scanner, Str source, Str argument);
// Adds an `if` in place, or as what `previous` does otherwise.
Item *scanner_add_if(Scanner *scanner, Item *previous, Str source, Node *test);
// Reads a test, or warns and returns NULL.
Node *scanner_test(Scanner *scanner, Str source, Str text);
// Warns that `source` is not carried over; `outcome` says what happens instead.
void scanner_drop(Scanner *scanner, Str source, const char *outcome);
// Warns of a macro that never closes. The rest of the passage is then plain text and links.
void scanner_give_up(Scanner *scanner, Str opening);
// Adds a list of items as they are.
void scanner_add_all(Scanner *scanner, Item *items);
// Adds a link that plays `items` in place.
void scanner_add_reveal(Scanner *scanner, Str source, Str caption, Item *items, bool is_used_up);
// Adds items that wait for `time`, such as "2s". If they jump, the links can be chosen till then.
void scanner_add_timed(Scanner *scanner, Str source, Str time, Item *items);

// Each reads one piece of its language from the start of the rest, or returns false.
bool harlowe_scan(Scanner *scanner);
bool sugarcube_scan(Scanner *scanner);
// Whether the rest starts with a macro that ends a part of a container, such as <<else>>.
bool sugarcube_at_divider(const Scanner *scanner);

#endif
