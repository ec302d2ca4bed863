// What the files of the binder share. The passes are declared in the order that they run.
#ifndef WILCO_STORY_BINDER_H
#define WILCO_STORY_BINDER_H

#include "base/map.h"
#include "script/bounds.h"
#include "story/story.h"

// Names clash only within a space. Two sorts share one where either could be meant.
typedef enum Space {
    SPACE_VALUES, // entities, kinds, boards, global facts, defines and phrases
    SPACE_ENTITY_FACTS,
    SPACE_ENUM_VALUES, // the first of each name
    SPACE_EVENTS,
    SPACE_COMMANDS,
    SPACE_QUERIES,
    SPACE_ROUTINES, // conversations, tasks and actions
    SPACE_GOALS,
    SPACE_ROLES,
    SPACE_BUILTINS,
    SPACE_COUNT
} Space;

// How much an expression comes to once its defines are expanded.
typedef struct Bulk {
    int depth;
    size_t size;
    const Node *roll; // a use of randomness
} Bulk;

typedef struct DefineState {
    enum { DEFINE_UNSEEN, DEFINE_OPEN, DEFINE_BOUND } progress;
    Bulk bulk;
} DefineState;

typedef struct StoryIndex {
    Map spaces[SPACE_COUNT];
    Map entities;   // by folded name
    IntMap members; // by owner and name
    Map ids;        // nodes, by folded id
    DefineState *defines;
    uint32_t *piece_of_place; // one more than the index in story->pieces; or 0
    size_t first_name_piece;
    bool has_former_names;
} StoryIndex;

// The names that can be used in some place, beside the global ones.
typedef struct Scope {
    const Node *declaration; // NULL outside the story
    const Symbol *event;     // whose arguments are in sight
    const Symbol *routine;   // the task or action whose parameters are
    const Node *last_role;   // in a role's test, that role; in a rule's own test, the rule
    bool is_translation;
} Scope;

typedef struct Binder {
    Arena *arena;
    Story *story; // changed only while `is_building`
    Diagnostics *diagnostics;
    bool is_building;
    Scope scope;
    Bulk bulk; // of the expression being bound, so far
    int depth;
    int open_defines;
    size_t names_compared; // to make suggestions
    NodeList id_uses;      // to be bound once there are ids
} Binder;

extern const DiagnosticKind binder_unknown_name;
extern const DiagnosticKind binder_duplicate_name;
extern const DiagnosticKind binder_wrong_type;
extern const DiagnosticKind binder_misplaced;
extern const DiagnosticKind binder_past_limit;

// Reports a mistake at `node`. `fix` may be NULL.
Diagnostic *binder_report(Binder *binder, const DiagnosticKind *kind, const Node *node,
                          const char *fix, const char *format, ...) PRINTF_LIKE(5, 6);

static inline bool binder_is_broken(const Node *node) {
    return (node->flags & NODE_BROKEN) || node->kind == NODE_ERROR;
}

// names.c

Symbol *names_add(Binder *binder, SymbolSort sort, Str name, Symbol *owner, Node *declaration);
// Declares the NAME of `node`, with its `was` options. NULL if the name is taken.
Symbol *names_declare(Binder *binder, SymbolSort sort, Node *node, Symbol *owner);
void names_add_former(Binder *binder, Symbol *symbol, const Node *declaration);
void names_report_duplicate(Binder *binder, const Node *name, const Symbol *first);
Symbol *names_find(const Story *story, Space space, Str name);
Symbol *names_find_member(const Story *story, const Symbol *owner, Str name);
Symbol *names_find_entity(const Story *story, Str name); // in any case
// `text` itself where folding would not change it.
Str names_fold(Arena *arena, Str text);
void *names_find_folded(const Map *map, Str text);

// suggest.c

#define SORT_BIT(sort) (1U << (sort))
// Sets the symbol of `name` to the one of that sort, or reports that there is none.
Symbol *suggest_require(Binder *binder, Node *name, SymbolSort sort);
// Reports that `name` is no `what`, and suggests among `sorts`, and the members of `owner`.
void suggest_unknown(Binder *binder, const Node *name, const char *what, unsigned sorts,
                     const Symbol *owner);
// Offers one name, unless so many have been compared that the build would be slow.
bool suggest_consider(Binder *binder, Suggestion *suggestion, Str name);
// "a fact", "an event"
const char *suggest_article(const char *noun);

// scope.c

Scope scope_of(const Node *node);
bool scope_has_self(const Scope *scope);
bool scope_is_behaviour(const Scope *scope);
// A parameter or a role that is in sight.
Symbol *scope_find_local(const Story *story, const Scope *scope, Str name);

// The passes.

// False if a tree is too deep for the other passes.
bool structure_check(Binder *binder, Node *file);
void structure_check_options(Binder *binder, const Node *node);
// Whether a node of this kind is instant, provided that all inside it is.
bool structure_never_blocks(NodeKind kind);
void declare_all(Binder *binder);
void facts_bind(Binder *binder);
void expression_bind_define(Binder *binder, Symbol *define, const Node *use);
void statement_bind(Binder *binder, Node *row);
void ids_give(Binder *binder);
void ids_bind_uses(Binder *binder);

// Expressions and text.

typedef struct Typed {
    Type type;
    const Symbol *enumeration;
} Typed;

// Binds a whole expression, which must have the wanted type unless that is TYPE_UNKNOWN.
Type expression_bind(Binder *binder, Node *node, Typed wanted);
// The same for a piece of one.
Type expression_expect(Binder *binder, Node *node, Typed wanted);
// Binds a piece without requiring a type; `hint` says whose enum values may be meant.
Type expression_infer(Binder *binder, Node *node, Typed hint);
Typed expression_type(const Node *node);
bool expression_same_values(const Symbol *a, const Symbol *b);

Type reference_bind_name(Binder *binder, Node *name, Typed hint);
Type reference_bind_member(Binder *binder, Node *member);
Type reference_bind_apply(Binder *binder, Node *apply);
// A conversation, or a node of this or another one; also a task if `may_be_task`.
Symbol *reference_bind_place(Binder *binder, Node *place, bool may_be_task);
// Checks the ARGUMENT parts of `node` against the parameters of `callee`, which may be NULL.
void reference_bind_arguments(Binder *binder, Node *node, const Symbol *callee);
void reference_add_builtins(Binder *binder);

void text_bind(Binder *binder, Node *text);

#endif
