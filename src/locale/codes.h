// The parts of a text that a translator moves but must not retype: placeholders and markup.
#ifndef WILCO_LOCALE_CODES_H
#define WILCO_LOCALE_CODES_H

#include "base/str.h"

enum { CODES_MOST = 256 }; // in one text; any more are left as they are

typedef enum CodeRole { CODE_ALONE, CODE_OPENS, CODE_CLOSES } CodeRole;

typedef struct Code {
    Str text;             // a slice of the whole
    CodeRole role;        // pairs never overlap
    struct Code *partner; // the other of its pair
    unsigned number;      // from 1; a translation's code has that of the same one in the source
} Code;

typedef LIST(Code) CodeList;

// Finds the codes of a text in the script's syntax, which need not be sound. The frame of a plural
// or a select is not one, since each language needs its own cases. `source` is NULL, or the codes
// of the text that this one translates.
CodeList codes_find(Arena *arena, Str text, const CodeList *source);

#endif
