// Compiles one text to what a text pack holds for it. Private to the compiler.
#ifndef WILCO_COMPILER_TEMPLATE_H
#define WILCO_COMPILER_TEMPLATE_H

#include "base/buffer.h"
#include "script/syntax.h"

bool template_is_plain(const Node *text);

// Appends a NODE_TEXT: its final words if it is plain, and otherwise a template. `scratch` holds
// nothing that is needed afterwards.
void template_compile(Arena *scratch, const Node *text, Buffer *out);

typedef enum Pseudo { PSEUDO_NONE, PSEUDO_ACCENT, PSEUDO_WIDE } Pseudo;

Pseudo pseudo_named(Str language);

// A copy of a NODE_TEXT in a pseudo-language.
Node *pseudo_translate(Arena *arena, const Node *text, Pseudo pseudo);

#endif
