// Works out the types of the facts that a foreign file uses without declaring.
#ifndef WILCO_READERS_INFERENCE_H
#define WILCO_READERS_INFERENCE_H

#include "readers/reader.h"

// Start with `Inference inference = {.types = {.arena = arena}}`.
typedef struct Inference {
    Map types; // By the fact's name: "gold", or "any.health" for one that every entity has.
} Inference;

// How often to go over a file, so that `a = b` learns from a `b = 1` further on.
#define INFERENCE_PASSES 3

// The type of an expression, as far as it is known. Its operands are not checked.
Type inference_type(const Inference *inference, const Reader *reader, const Node *expression);
// Learns from an expression that should be of type `wanted`, which may be TYPE_UNKNOWN. A fact
// keeps the first type that it is given.
void inference_expect(Inference *inference, Reader *reader, const Node *expression, Type wanted);
// Learns from two expressions of one type, such as the sides of a `set`.
void inference_pair(Inference *inference, Reader *reader, const Node *left, const Node *right);
// Declares the fact that a name or a member stands for, if nothing else has that name. It starts as
// its type's zero, and is a bool if nothing is known.
void inference_declare(const Inference *inference, Reader *reader, const Node *fact);

#endif
