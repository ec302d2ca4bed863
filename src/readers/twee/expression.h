// The expressions of Harlowe and SugarCube, as far as they use plain variables.
#ifndef WILCO_READERS_TWEE_EXPRESSION_H
#define WILCO_READERS_TWEE_EXPRESSION_H

#include "readers/inference.h"

// The offset of the first of `stops` that is outside quotes and brackets, or the text's length.
size_t expression_extent(Str text, const char *stops);
// Takes the next argument from `rest`, trimmed. False when there is none.
bool expression_next_argument(Str *rest, const char *separators, Str *argument);
// Whether `text` is one string in quotes; if so, gives what it holds.
bool expression_string(Arena *arena, Str text, Str *value);

// A call of `visits` comes without its argument. Its `text` is the passage's name, or empty for the
// passage that it stands in. With this `number`, it is the left side of `> 0`, and today's visit
// must not count.
enum { EXPRESSION_EARLIER_VISITS = 1 };
bool expression_counts_visits(const Node *node);

// The name of the fact for `$gold` or `_gold`.
Node *expression_variable(Reader *reader, Str spelling, Span span);
// These give NULL for what a script cannot say. Every node has the span given.
Node *expression_parse(Reader *reader, Str text, Span span);
// Reads `$a to 1`, `$a += 1`, `$a++` or `1 into $a`, and returns the new value.
Node *expression_assignment(Reader *reader, Str text, Span span, Node **target);

// A copy that has the type `wanted` by Wilco's stricter rules, or NULL. A number or a text that is
// tested for truth is compared with its zero. TYPE_UNKNOWN accepts any type.
Node *expression_conform(const Inference *inference, Reader *reader, const Node *expression,
                         Type wanted);

#endif
