// A pack in the making. Private to the compiler.
//
// It is made in passes: layout.c gives every node and rule its row, declarations.c fills in the
// tables of names, nodes.c the rows that were laid out, and events.c lists the rules of each event.
#ifndef WILCO_COMPILER_BUILDER_H
#define WILCO_COMPILER_BUILDER_H

#include "base/buffer.h"
#include "base/map.h"
#include "runtime/format.h"
#include "story/story.h"

typedef LIST(uint32_t) Words;

// Where a row of NODES came from.
typedef struct Origin {
    const Node *node;     // NULL for an event.
    const Symbol *symbol; // What it declares, or NULL.
    uint32_t rule;        // Its row in RULES, or 0.
} Origin;

typedef struct Builder {
    Arena *arena;
    const Story *story;
    Diagnostics *diagnostics;
    Str root;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define X(name, member, type, tag) LIST(type) member;
    PACK_TABLES(X)
#undef X

    // By sort and index: a symbol's row in NAMES, and in its own table (for a conversation and the
    // like, NODES; for a phrase, TEXTS; for a define, its expression, once it is compiled).
    uint32_t *name_rows[SYMBOL_SORT_COUNT];
    uint32_t *symbol_rows[SYMBOL_SORT_COUNT];
    uint32_t *entity_constants; // By row.
    uint32_t *line_rows;        // By place.
    LIST(Origin) origins;
    LIST(PackEntry) keys;
    LIST(PackEntry) former_keys;
    Words stack; // Lists under construction; see builder_end_list.
    NodeList term_nodes;

    // What has been added already, so that equal things share a row.
    Map known_strings;
    IntMap known_texts, known_lists, known_locals, known_expressions, known_terms, known_casts;
    IntMap enum_types;      // By symbol.
    IntMap terms_by_node;   // Rules share the terms of their defines.
    IntMap conversations;   // Their speakers, by symbol.
    const Source *source;   // The file that the last node came from,
    uint32_t source_string; // its path,
    uint32_t line;          // and the line.

    uint32_t rolls; // So far, in the rule or statement being compiled.
} Builder;

// ---- builder.c ----

void builder_start(Builder *builder);
Str builder_finish(Builder *builder, Arena *arena);

uint32_t builder_string(Builder *builder, Str text);
uint32_t builder_unique_string(Builder *builder, Str text); // For what will not be seen again.
uint32_t builder_plain_text(Builder *builder, Str text);
uint32_t builder_type(Builder *builder, Type type, const Symbol *enumeration);
uint32_t builder_local(Builder *builder, const Symbol *symbol);
uint32_t builder_parameters(Builder *builder, const Symbol *owner);
uint32_t builder_expression(Builder *builder, uint32_t op, uint32_t a, uint32_t b, uint32_t c);
uint32_t builder_term(Builder *builder, PackTerm term);
uint32_t builder_cast(Builder *builder, PackCast cast);

// A list is built by noting `stack.count`, pushing its words, and ending it at the noted count.
void builder_push(Builder *builder, uint32_t word);
uint32_t builder_end_list(Builder *builder, size_t start);

// Enters a name in the directory, and returns its key.
uint64_t builder_key(Builder *builder, uint32_t space, Str name, uint32_t row);
void builder_former_key(Builder *builder, uint32_t space, Str name, uint32_t row);
void builder_former_keys(Builder *builder, uint32_t space, const StrList *names, uint32_t row);

// Both give 0 for NULL.
static inline uint32_t builder_row(const Builder *builder, const Symbol *symbol) {
    return symbol ? builder->symbol_rows[symbol->sort][symbol->index] : 0;
}

static inline uint32_t builder_line_row(const Builder *builder, const Node *line) {
    return line ? builder->line_rows[line->identity->index] : 0;
}

static inline uint32_t builder_name_row(const Builder *builder, const Symbol *symbol) {
    return builder->name_rows[symbol->sort][symbol->index];
}

// ---- The passes ----

void layout_story(Builder *builder);
void declarations_compile(Builder *builder);
void nodes_compile(Builder *builder);
void events_compile(Builder *builder);

// ---- expressions.c ----

// 0 for NULL.
uint32_t expressions_compile(Builder *builder, const Node *expression);
uint32_t expressions_number(Builder *builder, double number);
uint32_t expressions_constant(Builder *builder, const Symbol *fact, Constant value);
// A list of the call's arguments, in the order of the parameters of `callee`.
uint32_t expressions_arguments(Builder *builder, const Node *call, const Symbol *callee);
// Lists of terms.
uint32_t expressions_terms(Builder *builder, Node *test);
uint32_t expressions_placeholders(Builder *builder, const Node *text);

// ---- casts.c ----

// The row in CASTS for a rule, a `when` or a conversation.
uint32_t casts_compile(Builder *builder, const Node *node);

#endif
