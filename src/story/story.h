// The story model: the syntax trees of all files with their names bound, types checked and ids
// given, and tables of what they declare. Everything lives in the arena given to story_bind.
//
// What the binder sets on nodes:
// - `symbol` on every NODE_NAME, where declared and where used (but not the words `any`,
// `bool`...).
//   A NODE_MEMBER, a NODE_APPLY, a parameter, an argument and a declaration repeat the symbol of
//   their NAME; a statement or a need repeats that of its TARGET, EVENT or SPEAKER, and a rule that
//   of its EVENT. `Abel.health` is a member whose symbol is an entity fact, and whose OWNER is any
//   expression of type entity; `day.greeted` is a member whose symbol is a fact with a board.
// - `type` on every expression; story_enumeration tells which enum.
// - `identity` on every node that has an id.
// In a story with errors, any of these may be missing.
#ifndef WILCO_STORY_STORY_H
#define WILCO_STORY_STORY_H

#include "base/diagnostics.h"
#include "script/syntax.h"

typedef struct Ledger Ledger;

typedef enum SymbolSort {
    SYMBOL_ENTITY, // a cast or a thing; the first is Narrator
    SYMBOL_KIND,
    SYMBOL_BOARD,
    SYMBOL_FACT,        // global, or on the board that is its `owner`
    SYMBOL_ENTITY_FACT, // one that every entity has; the first is `name`
    SYMBOL_VALUE,       // of the enum fact that is its `owner`
    SYMBOL_DEFINE,
    SYMBOL_PHRASE,
    SYMBOL_EVENT,
    SYMBOL_COMMAND,
    SYMBOL_QUERY,
    SYMBOL_CONVERSATION,
    SYMBOL_NODE, // of the conversation that is its `owner`
    SYMBOL_ACTION,
    SYMBOL_TASK,
    SYMBOL_GOAL,
    SYMBOL_STORY,     // of the goal that is its `owner`
    SYMBOL_REACTION,  // its `owner` is the goal, story, task or reaction it is written in
    SYMBOL_PARAMETER, // of the event, command, query, action or task that is its `owner`
    SYMBOL_ROLE,      // one for each name, however many rules declare it
    SYMBOL_LINE,      // an id that `reuse` or `heard` names; its `declaration` is the line
    SYMBOL_BUILTIN,   // its `index` is a Builtin
    SYMBOL_SORT_COUNT
} SymbolSort;

typedef enum Builtin {
    BUILTIN_SENDER,
    BUILTIN_TARGET,
    BUILTIN_SELF,
    BUILTIN_SPEAKER, // only in translations
    BUILTIN_TIME,
    BUILTIN_SILENCE, // as a name, the world's; as a member, its owner's
    BUILTIN_PRESENT,
    BUILTIN_BUSY,
    BUILTIN_HERE,
    BUILTIN_HEARD,  // its argument's symbol is a SYMBOL_LINE
    BUILTIN_VISITS, // its argument's symbol is a conversation or a node
    BUILTIN_CHANCE,
    BUILTIN_RANDOM,
    BUILTIN_MIN, // two arguments
    BUILTIN_MAX, // two arguments
    BUILTIN_ABS,
    BUILTIN_FLOOR,
    BUILTIN_ROUND,
    BUILTIN_COUNT
} Builtin;

typedef enum SymbolFlag {
    SYMBOL_SPEAKS = 1 << 0,     // an entity that is a cast
    SYMBOL_PLAYER = 1 << 1,     // an entity or a kind, by its own option or a wider kind's
    SYMBOL_ABSENT = 1 << 2,     // an entity
    SYMBOL_KEEP = 1 << 3,       // a board
    SYMBOL_GAME = 1 << 4,       // a fact
    SYMBOL_UNDECLARED = 1 << 5, // an event that only `raise` or `offer` names
    SYMBOL_RANDOM = 1 << 6,     // a define that rolls dice
} SymbolFlag;

// A value known when the story is built. All zero is the zero of every type.
typedef struct Constant {
    double number;  // a number; a bool as 0 or 1; an enum value's position
    Str text;       // text that is not translated
    Symbol *symbol; // an entity (NULL is `none`), an enum value, or the phrase that a text is
} Constant;

// `fact Abel.health = 50`
typedef struct EntityStart {
    Symbol *entity;
    Constant value;
    Node *declaration;
} EntityStart;

// A rule, a reaction or a story, with its score.
typedef struct Rule {
    Node *node;
    double score;
} Rule;

typedef LIST(Symbol *) SymbolList;
typedef LIST(Node *) NodeList;
typedef LIST(Rule) RuleList;

struct Symbol {
    SymbolSort sort;
    unsigned flags;    // SymbolFlag
    uint32_t index;    // in story->symbols[sort]
    uint32_t position; // among its owner's members
    Str name;          // "greeted", "paid"
    Str full_name;  // "day.greeted", "Ferry.paid", "Evening.Dinner"; an entity fact's is its name
    StrList former; // its full names under `[was OLD]`, its own or its owner's
    Node *declaration; // NULL if built in; for an undeclared event, the first statement to name it
    Symbol *owner;     // see the sort; for an entity or a kind, its kind
    // Parameters; an enum's values; a board's facts; a conversation's nodes; a goal's stories.
    SymbolList members;

    Type type;           // of a fact, define, phrase, parameter, role or value; a query's result
    Symbol *enumeration; // for TYPE_ENUM, the fact whose members are the values
    Constant start;      // of a fact; for an entity fact, of the entities not in `starts`
    LIST(EntityStart) starts;

    Str display_name; // of an entity; its text has the id "NAME.name"
    Str voice;        // of an entity or a kind: its own, else a wider kind's, else its name
    RuleList rules;   // an event's `on` rules, in source order
};

typedef enum PieceKind {
    PIECE_LINE,
    PIECE_CHOICE,
    PIECE_CAPTION,
    PIECE_PHRASE,
    PIECE_NAME
} PieceKind;

// A piece of text that is translated. Its tags and direction are parts of `node`; its notes are
// node_notes(node).
typedef struct Piece {
    Str id;
    PieceKind kind;
    Node *node;      // the line, choice, caption, phrase, cast or thing; NULL for Narrator's name
    Node *text;      // a NODE_TEXT
    Symbol *speaker; // of a line: an entity, a role, a parameter, or sender, target or self
    Str section;     // "Ferry.paid", "Evening.Dinner", the event of a rule, "when"; or empty
} Piece;

typedef struct Story {
    Arena *arena;
    NodeList files;
    SymbolList symbols[SYMBOL_SORT_COUNT]; // in source order, implied declarations last
    RuleList whens;
    NodeList promises;
    NodeList places;    // every node that has an id, in source order
    LIST(Piece) pieces; // in source order, the names of entities last
    const Ledger *ledger;
    struct StoryIndex *index;
} Story;

// Binds `files`, which are NODE_FILEs in path order, and reports every mistake. `ledger` may be
// NULL. A tree can be bound once. The story may be compiled only if there was no error.
Story *story_bind(Arena *arena, Node *const *files, size_t count, const Ledger *ledger,
                  Diagnostics *diagnostics);

// Binds an expression that stands outside the story, such as a debugger's. It sees what a
// conversation sees. False after an error. Neither this nor the next changes the story.
bool story_bind_expression(Arena *arena, const Story *story, Node *expression,
                           Diagnostics *diagnostics);

// Binds a translation of `piece`. It sees what the original sees, and `speaker`.
bool story_bind_text(Arena *arena, const Story *story, const Piece *piece, Node *text,
                     Diagnostics *diagnostics);

// Reports just the rows that cannot stand where they do, which needs no story.
void story_check_placement(const Node *file, Diagnostics *diagnostics);

// Finds a symbol by its full name; NULL if there is none.
Symbol *story_find(const Story *story, SymbolSort sort, Str full_name);

// Finds a cast as a line does, in any case.
Symbol *story_find_speaker(const Story *story, Str name);

// These ignore the case of the id.
Node *story_find_id(const Story *story, Str id);
const Piece *story_find_piece(const Story *story, Str id);

// The id of a node, or of the nearest around it that has one: the place of a roll. Else empty.
Str story_id(const Node *node);

// For an expression of TYPE_ENUM, the fact whose members are its values.
Symbol *story_enumeration(const Node *expression);

// Appends the top-level `and` terms of a test, looking through defines and parentheses.
void story_terms(Arena *arena, Node *test, NodeList *terms);

// The score of a rule, a `when` or a reaction.
double story_score(const Node *rule);

// Whether a statement never blocks or jumps.
bool story_is_instant(const Node *statement);

// Whether an entity or a kind is `kind`, or lies within it.
bool story_is_within(const Symbol *symbol, const Symbol *kind);

// Whether a node is the fact that a `set` or a `hold` writes, or that fact's name.
bool story_is_written(const Node *use);

// Whether `wilco stamp` writes this node's id: it has text, or it remembers something.
bool story_is_stamped(const Node *node);

// Words for messages and JSON: "conversation", "fact"; "line", "choice", "caption", "phrase",
// "name".
const char *story_sort_word(SymbolSort sort);
const char *story_piece_word(PieceKind kind);

#endif
